/* SPDX-License-Identifier: MIT */

/* llvmpipe's rasterizer and compute threads, under a limit on address space and across fork(). */

#include "llvmpipe/lp_cs_tpool.h"
#include "llvmpipe/lp_fence.h"
#include "llvmpipe/lp_rast_priv.h"
#include "llvmpipe/lp_screen.h"

#include "base/limit.h"
#include "jit/compiler.h"
#include "vgpu/vgpu_screen.h"

/* The usual stack, once in each of the two pools. */
#define ROOM_PER_THREAD_B ((size_t)16 << 20)

/* The contexts have finished, but the last thread to say so may still hold the fence's lock. */
static void
wait_for_threads(void *data)
{
   const struct llvmpipe_screen *screen = data;

   if (screen->late_init_done && screen->rast->last_fence)
      lp_fence_wait(screen->rast->last_fence);
}

/* Both pools then work on the caller's thread. */
static void
forget_threads(void *data)
{
   struct llvmpipe_screen *screen = data;

   if (!screen->late_init_done)
      return;

   screen->rast->num_threads = 0;
   screen->cs_tpool->num_threads = 0;

   /* Destroying the old ones would wait for the threads that were asleep on them. */
   mtx_init(&screen->cs_tpool->m, mtx_plain);
   cnd_init(&screen->cs_tpool->new_work);
}

void
vgpu_threads_init(struct vgpu_screen *screen)
{
   struct llvmpipe_screen *llvmpipe = llvmpipe_screen(screen->inner);

   /* Threads only add speed, so they must not take the room that compiling needs. */
   while (llvmpipe->num_threads &&
          !limit_allows_memory(2 * JIT_COMPILER_ROOM_B + llvmpipe->num_threads * ROOM_PER_THREAD_B))
      llvmpipe->num_threads /= 2;

   screen->fork_hook = (struct guest_fork_hook){wait_for_threads, forget_threads, llvmpipe};
   guest_add_fork_hook(&screen->fork_hook);
}
