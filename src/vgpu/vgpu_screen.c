/* SPDX-License-Identifier: MIT */

/*
 * The screen and the context wrap the inner ones rather than patch their tables, because blitters
 * and draw stages call back through those tables with objects of their own.
 */

#include "vgpu/vgpu_screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "frontend/sw_winsys.h"
#include "llvmpipe/lp_public.h"
#include "llvmpipe/lp_screen.h"
#include "llvmpipe/lp_texture.h"
#include "pipe/p_state.h"
#include "sw/null/null_sw_winsys.h"
#include "util/u_cpu_detect.h"

#include "base/debug.h"
#include "jit/compiler.h"
#include "jit/sampling/jit.h"
#include "message/message.h"
#include "stages/stages.h"
#include "stages/strict/strict.h"
#include "vgpu/vgpu.h"
#include "vgpu/vgpu_context.h"
#include "vgpu/vgpu_forward.h"

static const char *
vgpu_screen_get_name(struct pipe_screen *screen)
{
   return vgpu_screen(screen)->name;
}

/* Resources are the inner screen's own. Naming our screen in them routes their destruction through
 * it. */
static struct pipe_resource *
vgpu_resource_create(struct pipe_screen *base, const struct pipe_resource *template)
{
   GUEST_CALL();
   struct vgpu_screen *screen = vgpu_screen(base);
   struct pipe_resource tuned = *template;

   if (screen->is_llvmpipe && (tuned.bind & PIPE_BIND_SAMPLER_VIEW) &&
       !debug_enabled(DEBUG_FLAG_STOCK))
      tuned.flags |= LP_RESOURCE_FLAG_PAD_ROWS;

   struct pipe_resource *resource = screen->inner->resource_create(screen->inner, &tuned);

   /* Padding must not put a texture of the very largest size past the limit. */
   if (!resource && tuned.flags != template->flags)
      resource = screen->inner->resource_create(screen->inner, template);

   if (resource) {
      resource->screen = base;
      vgpu_decoded_add(&screen->decoded, screen->inner, resource);
   }
   return resource;
}

static void
vgpu_resource_destroy(struct pipe_screen *base, struct pipe_resource *resource)
{
   struct vgpu_screen *screen = vgpu_screen(base);

   vgpu_decoded_remove(&screen->decoded, resource);
   screen->inner->resource_destroy(screen->inner, resource);
}

static void
vgpu_screen_destroy(struct pipe_screen *base)
{
   GUEST_CALL();
   struct vgpu_screen *screen = vgpu_screen(base);

   vgpu_decoded_finish(&screen->decoded);
   if (screen->is_llvmpipe)
      guest_remove_fork_hook(&screen->fork_hook);
   if (screen->inner)
      screen->inner->destroy(screen->inner);
   if (screen->own_winsys)
      screen->own_winsys->destroy(screen->own_winsys);
   free(screen);
}

static void
vgpu_screen_read_overrides(struct vgpu_screen *screen)
{
   const char *text = getenv("WEFT_SAMPLER");
   struct error error;

   if (text && !sampler_options_parse(&screen->overrides, text, &error)) {
      message_send(MESSAGE_BAD_VARIABLE, NULL, "WEFT_SAMPLER is ignored: %s", error.message);
      screen->overrides.given = 0;
   }
}

static struct pipe_screen *
vgpu_screen_wrap(struct vgpu_screen *screen)
{
   if (!vgpu_decoded_init(&screen->decoded) || !screen->inner) {
      vgpu_screen_destroy(&screen->base);
      return NULL;
   }

   jit_install();
   vgpu_screen_read_overrides(screen);
   snprintf(screen->name, sizeof(screen->name), "weft " WEFT_VERSION " on %s",
            screen->inner->get_name(screen->inner));

   memcpy((void *)&screen->base.caps, &screen->inner->caps, sizeof(screen->base.caps));
   vgpu_forward_screen(&screen->base, screen->inner);
   screen->base.destroy = vgpu_screen_destroy;
   screen->base.get_name = vgpu_screen_get_name;
   screen->base.context_create = vgpu_context_create;
   screen->base.resource_create = vgpu_resource_create;
   screen->base.resource_destroy = vgpu_resource_destroy;
   return &screen->base;
}

struct pipe_screen *
vgpu_create_for_gl(struct sw_winsys *winsys)
{
   GUEST_CALL();
   struct vgpu_screen *screen = calloc(1, sizeof(*screen));
   if (!screen)
      return NULL;

   jit_compiler_init();
   if (!winsys)
      winsys = screen->own_winsys = null_sw_create();
   screen->inner = winsys ? llvmpipe_create_screen(winsys) : NULL;
   screen->is_llvmpipe = screen->inner;
   if (screen->inner) {
      vgpu_threads_init(screen);
      llvmpipe_screen(screen->inner)->trim_rast_state = !debug_enabled(DEBUG_FLAG_STOCK);
   }
   return vgpu_screen_wrap(screen);
}

struct pipe_screen *
vgpu_create_for_direct3d(void)
{
   GUEST_CALL();
   struct vgpu_screen *screen = calloc(1, sizeof(*screen));
   if (!screen)
      return NULL;

   jit_compiler_init();
   screen->inner = stages_screen_create();
   return vgpu_screen_wrap(screen);
}

void
vgpu_set_depth_ranges(struct pipe_context *context, unsigned count, const float (*ranges)[2])
{
   stages_set_depth_ranges(vgpu_context_unwrap(context), count, ranges);
}

struct strict *
vgpu_strict(struct pipe_context *context)
{
   return strict_of(vgpu_context_unwrap(context));
}

bool
vgpu_share(struct pipe_context *context, unsigned count, size_t scratch_B,
           void (*function)(void *data, unsigned piece, void *scratch), void *data)
{
   GUEST_CALL();

   return stages_share(vgpu_context_unwrap(context), count, scratch_B, function, data);
}

bool
vgpu_can_compile(struct error *error)
{
   return jit_compiler_can_run(0, error);
}

const char *
vgpu_cpu_path(void)
{
   const struct util_cpu_caps_t *cpu = util_get_cpu_caps();

   if (cpu->has_avx512bw)
      return "AVX-512";
   if (cpu->has_avx2)
      return "AVX2";
   if (cpu->has_avx)
      return "AVX";
   if (cpu->has_sse4_1)
      return "SSE4.1";
   if (cpu->has_sse2)
      return "SSE2";
   return cpu->has_neon ? "NEON" : "scalar";
}
