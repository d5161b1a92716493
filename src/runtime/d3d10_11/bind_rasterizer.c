/* SPDX-License-Identifier: MIT */

#include "runtime/d3d10_11/context.h"

#include <math.h>
#include <string.h>

#include "runtime/d3d10_11/level.h"

static void WINAPI
RSSetState(struct d3d11_port *port, void *state)
{
   struct d3d11_context *context = port->context;
   COM_LOCKED(&context->lock);

   if (d3d11_bind(&context->bound.rasterizer, com_object_of(state)))
      d3d11_emit_rasterizer(context);
}

static void WINAPI
RSGetState(struct d3d11_port *port, void **state)
{
   COM_LOCKED(&port->context->lock);

   if (com_check_pointer(__func__, state))
      *state = d3d11_child_give(port, port->context->bound.rasterizer);
}

/* Section 15.6. Windows ignores the whole call, and programs go on with the earlier viewports. */
static bool
check_viewports(UINT count, const D3D11_VIEWPORT *viewports)
{
   for (UINT i = 0; i < count; i++) {
      const D3D11_VIEWPORT *v = &viewports[i];

      if (!(isgreaterequal(v->Width, 0) && isgreaterequal(v->Height, 0) &&
            isgreaterequal(v->MinDepth, 0) && islessequal(v->MinDepth, v->MaxDepth) &&
            islessequal(v->MaxDepth, 1)))
         return !com_reject(
            E_INVALIDARG, "RSSetViewports",
            "viewport %u has a negative side, or its depths do not rise within 0 to 1", i);
   }
   return true;
}

static void WINAPI
RSSetViewports(struct d3d11_port *port, UINT count, const D3D11_VIEWPORT *viewports)
{
   struct d3d11_bindings *bound = &port->context->bound;
   COM_LOCKED(&port->context->lock);

   if (!d3d11_check_slots(__func__, 0, count, D3D11_VIEWPORT_SLOTS, viewports) ||
       !check_viewports(count, viewports) ||
       !d3d11_level_allows_viewports(port->context, count, viewports))
      return;

   for (UINT i = 0; i < count; i++)
      bound->viewports[i] = viewports[i];
   bound->viewport_count = count;
   d3d11_emit_viewports(port->context);
}

static void WINAPI
RSSetScissorRects(struct d3d11_port *port, UINT count, const D3D11_RECT *rects)
{
   struct d3d11_bindings *bound = &port->context->bound;
   COM_LOCKED(&port->context->lock);

   if (!d3d11_check_slots(__func__, 0, count, D3D11_VIEWPORT_SLOTS, rects) ||
       (count > 1 &&
        !d3d11_level_needs(port->context, D3D_FEATURE_LEVEL_10_0, __func__, "a second rectangle")))
      return;

   for (UINT i = 0; i < count; i++)
      bound->scissors[i] = rects[i];
   bound->scissor_count = count;
   d3d11_emit_scissors(port->context);
}

static void
get_list(const char *method, const void *items, UINT bound, size_t item_B, UINT *count, void *out)
{
   if (!com_check_pointer(method, count))
      return;
   if (out) {
      bound = bound < *count ? bound : *count;
      memset(out, 0, *count * item_B);
      memcpy(out, items, bound * item_B);
   }
   *count = bound;
}

static void WINAPI
RSGetViewports(struct d3d11_port *port, UINT *count, D3D11_VIEWPORT *viewports)
{
   const struct d3d11_bindings *bound = &port->context->bound;
   COM_LOCKED(&port->context->lock);

   get_list(__func__, bound->viewports, bound->viewport_count, sizeof(*viewports), count,
            viewports);
}

static void WINAPI
RSGetScissorRects(struct d3d11_port *port, UINT *count, D3D11_RECT *rects)
{
   const struct d3d11_bindings *bound = &port->context->bound;
   COM_LOCKED(&port->context->lock);

   get_list(__func__, bound->scissors, bound->scissor_count, sizeof(*rects), count, rects);
}

D3D11_BOTH(context, RSSetState);
D3D11_BOTH(context, RSGetState);
D3D11_ADD(context, RSSetViewports);
D3D11_ADD(context, RSGetViewports);
D3D11_BOTH(context, RSSetScissorRects);
D3D11_BOTH(context, RSGetScissorRects);
