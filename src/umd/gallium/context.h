/* SPDX-License-Identifier: MIT */

/* The Gallium objects behind one device of any Direct3D generation. */

#pragma once

#include <fenv.h>

#include "base/error.h"
#include "base/guest.h"
#include "pipe/p_context.h"
#include "pipe/p_screen.h"
#include "pipe/p_state.h"
#include "stages/strict/strict.h"
#include "util/u_atomic.h"

struct cso_context;

/* Each device has a screen and threads of its own. */
struct umd_context {
   struct pipe_screen *screen;
   struct pipe_context *pipe;
   struct strict *strict; /* NULL outside strict mode */

   /* The bounded cache of blend, depth, rasterizer, sampler and vertex element states. */
   struct cso_context *cso;

   /* Counts the times that a resource got new storage, after which its views need binding again. */
   unsigned renames;

   /* Memory that only queued rendering still needs, since the last flush for that reason. */
   uint64_t retired_B;
   struct pipe_fence_handle *retired_fence;

   void *shaders[PIPE_SHADER_TYPES]; /* that are bound */

   bool has_failed;
   struct error failure;
};

#define UMD_REMOVED_MESSAGE \
   "the device was removed, because a shader ran for longer than WEFT_TIMEOUT_MS allows"

static inline bool
umd_context_is_removed(const struct umd_context *context)
{
   return context->pipe->get_device_reset_status(context->pipe) != PIPE_NO_RESET;
}

/* The context must not move. */
bool umd_context_init(struct umd_context *context, struct error *error);

/* Every resource, view, shader and query must be gone first. */
void umd_context_fini(struct umd_context *context);

/* Gallium's calls return nothing. This gives the failure of any since the last check. */
bool umd_context_check(struct umd_context *context, struct error *error);

/* Starts the queued rendering. */
void umd_context_flush(struct umd_context *context);

/* The same, unless that would have to wait for the rendering that is under way. */
void umd_context_flush_if_idle(struct umd_context *context);

/* Also waits for it. */
void umd_context_finish(struct umd_context *context);

/*
 * Counts memory that lives on until queued rendering has read it. Every few megabytes this flushes,
 * and waits for the flush before, so a program that never waits cannot pile up more.
 */
void umd_context_retire(struct umd_context *context, uint64_t size_B);

/* Takes no references from the caller. */
void umd_context_set_vertex_buffers(struct umd_context *context, unsigned count,
                                    const struct pipe_vertex_buffer *buffers);

/* Binds slots 0 to count - 1, and empties those up to previous_count. */
void umd_context_set_sampler_views(struct umd_context *context, enum pipe_shader_type stage,
                                   unsigned count, unsigned previous_count,
                                   struct pipe_sampler_view **views);

/* Copies the constants, and fails for lack of memory. NULL empties the slot. */
bool umd_context_set_constants(struct umd_context *context, enum pipe_shader_type stage,
                               unsigned slot, const void *data, unsigned size_B);

/*
 * Programs change the rounding mode and unmask exceptions, while LLVM and our conversions need the
 * defaults. Entry points that compute anything run between these two, which fork() waits for.
 */
static inline void
umd_float_mode_enter(femode_t *saved)
{
   guest_enter();
   fegetmode(saved);
   fesetmode(FE_DFL_MODE);
}

static inline void
umd_float_mode_leave(const femode_t *saved)
{
   fesetmode(saved);
   guest_leave();
}
