/* SPDX-License-Identifier: MIT */

/* Sampler states. */

#include "base/debug.h"
#include "message/message.h"
#include "vgpu/vgpu_context.h"
#include "vgpu/vgpu_screen.h"

static void *
vgpu_create_sampler_state(struct pipe_context *context, const struct pipe_sampler_state *template)
{
   GUEST_CALL();
   struct pipe_context *inner = vgpu_context_unwrap(context);
   struct pipe_sampler_state state = *template;
   struct sampler_desc desc;
   struct error reason;

   if (sampler_from_pipe(template, &desc, &reason)) {
      sampler_options_override(&vgpu_screen(context->screen)->overrides, &desc);
      sampler_to_pipe(&desc, &state);
   }

   if (debug_enabled(DEBUG_FLAG_STOCK)) {
      state.pad = 0;
      error_set(&reason, "WEFT_DEBUG=stock");
   }

   if (state.pad)
      message_send(MESSAGE_SAMPLER_CHOSEN, NULL, "sampler: ours");
   else
      message_send(MESSAGE_SAMPLER_CHOSEN, NULL, "sampler: llvmpipe's (%s)", reason.message);
   return inner->create_sampler_state(inner, &state);
}

void
vgpu_context_init_sampler_functions(struct pipe_context *context)
{
   context->create_sampler_state = vgpu_create_sampler_state;
}
