/* SPDX-License-Identifier: MIT */

#pragma once

#include "pipe/p_screen.h"

#include "base/guest.h"
#include "sampler/sampler_options.h"
#include "vgpu/vgpu_decoded.h"

struct vgpu_screen {
   struct pipe_screen base;
   struct pipe_screen *inner; /* our stages, or llvmpipe */
   struct sw_winsys *own_winsys;
   bool is_llvmpipe;
   char name[128];

   struct sampler_options overrides;
   struct vgpu_decoded_set decoded;
   struct guest_fork_hook fork_hook;
};

static inline struct vgpu_screen *
vgpu_screen(struct pipe_screen *screen)
{
   return (struct vgpu_screen *)screen;
}

/* Before the first context, which starts them. Adds the fork hook. */
void vgpu_threads_init(struct vgpu_screen *screen);
