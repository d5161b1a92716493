/* SPDX-License-Identifier: MIT */

#pragma once

#include "pipe/p_context.h"

struct vgpu_context {
   struct pipe_context base;
   struct pipe_context *llvmpipe;
};

/* llvmpipe's context behind ours. NULL stays NULL, since screen functions accept it. */
static inline struct pipe_context *
vgpu_context_unwrap(struct pipe_context *context)
{
   return context ? ((struct vgpu_context *)context)->llvmpipe : NULL;
}

struct pipe_context *vgpu_context_create(struct pipe_screen *screen, void *priv, unsigned flags);

void vgpu_context_init_sampler_functions(struct pipe_context *context);
void vgpu_context_init_write_functions(struct pipe_context *context);
