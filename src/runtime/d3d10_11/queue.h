/* SPDX-License-Identifier: MIT */

/*
 * Wait must not block its caller, who may be the one to signal the fence. So from a Wait on, the
 * immediate context records its commands, and a thread runs them once the fence allows.
 */

#pragma once

#include "runtime/d3d10_11/context.h"

HRESULT d3d11_queue_wait(struct d3d11_context *context, struct d3d11_fence *fence, UINT64 value);

/* Returns whether commands still wait for a fence. If not, the caller may use the driver. */
bool d3d11_is_stalled(struct d3d11_context *context);

/* Whether those commands name the query or resource. */
bool d3d11_holds_back(struct d3d11_context *context, const struct d3d11_child *child);

void d3d11_queue_lock(struct d3d11_queue *queue);
void d3d11_queue_unlock(struct d3d11_queue *queue);

static inline void
d3d11_return_driver(struct d3d11_queue *const *queue)
{
   if (*queue)
      d3d11_queue_unlock(*queue);
}

/* To the end of the block, a call that does not depend on those commands may overtake them. */
#define D3D11_BORROW_DRIVER(context)                                                  \
   __attribute__((cleanup(d3d11_return_driver))) struct d3d11_queue *const borrowed = \
      (context)->queue;                                                               \
   if (borrowed)                                                                      \
   d3d11_queue_lock(borrowed)

/* Blocks until the caller may use the driver. */
void d3d11_catch_up(struct d3d11_context *context);

/* For the device's end: what still waits for a fence never runs. */
void d3d11_queue_cancel(struct d3d11_context *context);

/* Map and Unmap start with these, which return whether they have done the job. */
bool d3d11_queue_map(struct d3d11_context *context, struct d3d11_resource *resource, D3D11_MAP type,
                     UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped, HRESULT *result);
bool d3d11_queue_unmap(struct d3d11_context *context, struct d3d11_resource *resource);
