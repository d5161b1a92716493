/* SPDX-License-Identifier: MIT */

#pragma once

#include "pipe/p_context.h"
#include "pipe/p_state.h"
#include "util/list.h"

#include "base/guest.h"

/* A slot that holds a compressed view, with a reference, and what the stages have in its place. */
struct vgpu_binding {
   enum pipe_shader_type stage;
   unsigned slot;
   struct pipe_sampler_view *view, *bound;
};

struct vgpu_context {
   struct pipe_context base;
   struct pipe_context *inner;
   struct guest_fork_hook fork_hook;

   struct list_head views_of_copies;
   unsigned evictions; /* the screen's count when that list was last checked */
   unsigned binding_count;
   struct vgpu_binding bindings[PIPE_SHADER_MESH_TYPES * PIPE_MAX_SHADER_SAMPLER_VIEWS];
};

static inline struct vgpu_context *
vgpu_context(struct pipe_context *context)
{
   return (struct vgpu_context *)context;
}

/* The context behind ours. NULL stays NULL, since screen functions accept it. */
static inline struct pipe_context *
vgpu_context_unwrap(struct pipe_context *context)
{
   return context ? vgpu_context(context)->inner : NULL;
}

struct pipe_context *vgpu_context_create(struct pipe_screen *screen, void *priv, unsigned flags);

/* Waits for all the work so far. */
void vgpu_context_finish(struct vgpu_context *context);

void vgpu_context_forget_views(struct vgpu_context *context, enum pipe_shader_type stage,
                               unsigned start, unsigned count);

void vgpu_context_init_sampler_functions(struct pipe_context *context);
void vgpu_context_init_view_functions(struct pipe_context *context);
void vgpu_context_init_write_functions(struct pipe_context *context);
