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

/* Blocks until the caller may use the driver. */
void d3d11_catch_up(struct d3d11_context *context);

/* For the device's end: what still waits for a fence never runs. */
void d3d11_queue_cancel(struct d3d11_context *context);

/* Map and Unmap start with these, which return whether they have done the job. */
bool d3d11_queue_map(struct d3d11_context *context, struct d3d11_resource *resource, D3D11_MAP type,
                     UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped, HRESULT *result);
bool d3d11_queue_unmap(struct d3d11_context *context, struct d3d11_resource *resource);
