/* SPDX-License-Identifier: MIT */

/* Bindings that can be swapped in and out of the immediate context. */

#include "runtime/d3d10_11/context.h"

#include "runtime/layer/layer.h"

struct d3d11_context_state {
   struct d3d11_child child;
   bool serves_d3d11, serves_d3d10;
   struct d3d11_bindings bound; /* empty while the context has them */
};

static void
destroy_state(struct com_object *object)
{
   d3d11_bindings_clear(&((struct d3d11_context_state *)object)->bound);
   d3d11_child_destroy(object);
}

static struct d3d11_context_state *
create_state(struct d3d11_device *device, bool serves_d3d11, bool serves_d3d10)
{
   static const struct com_interface interfaces[] = {
      {&IID_ID3DDeviceContextState, offsetof(struct d3d11_child, d3d11)},
      D3D11_ROW(DeviceChild),
      {0}};
   static const struct com_class state_class = {"context state", interfaces, destroy_state};
   struct d3d11_context_state *state =
      d3d11_child_create(device, sizeof(*state), &state_class, &d3d11_child_vtable, NULL);

   if (state) {
      state->serves_d3d11 = serves_d3d11;
      state->serves_d3d10 = serves_d3d10;
      d3d11_bindings_init(&state->bound);
   }
   return state;
}

static bool
is_d3d11_device(REFIID iid)
{
   const IID *const versions[] = {&IID_ID3D11Device,  &IID_ID3D11Device1, &IID_ID3D11Device2,
                                  &IID_ID3D11Device3, &IID_ID3D11Device4, &IID_ID3D11Device5};

   for (size_t i = 0; i < COM_COUNT(versions); i++) {
      if (IsEqualIID(iid, versions[i]))
         return true;
   }
   return false;
}

static HRESULT WINAPI
CreateDeviceContextState(struct d3d11_port *port, UINT flags, const D3D_FEATURE_LEVEL *levels,
                         UINT count, UINT sdk_version, REFIID emulated, D3D_FEATURE_LEVEL *chosen,
                         void **out)
{
   const D3D_FEATURE_LEVEL level = levels ? d3d11_choose_level(levels, count) : 0;

   d3d11_clear_result(out);
   if (chosen)
      *chosen = 0;
   if (!level)
      return LAYER_FAULT(
         CREATEDEVICECONTEXTSTATE_FEATURELEVELS_NOT_SUPPORTED,
         com_reject(E_INVALIDARG, __func__, "none of the feature levels is offered"));
   if (flags & ~D3D11_1_CREATE_DEVICE_CONTEXT_STATE_SINGLETHREADED || !emulated)
      return LAYER_FAULT(CREATEDEVICECONTEXTSTATE_INVALIDFLAGS,
                         com_reject(E_INVALIDARG, __func__,
                                    "flags 0x%x do not exist, or the interface is null", flags));

   const bool is_d3d10 =
      IsEqualIID(emulated, &IID_ID3D10Device) || IsEqualIID(emulated, &IID_ID3D10Device1);

   if (!is_d3d10 && !is_d3d11_device(emulated))
      return LAYER_FAULT(CREATEDEVICECONTEXTSTATE_INVALIDREFIID,
                         com_reject(E_INVALIDARG, __func__, "%s is not a device's interface",
                                    com_interface_name(emulated).text));

   struct d3d11_context_state *state = create_state(port->device, !is_d3d10, is_d3d10);

   if (state && chosen)
      *chosen = level;
   if (state && out) {
      port->device->offers_d3d10 = true;
      if (level > port->device->level)
         port->device->level = level;
   }
   return d3d11_child_return(port, state, out);
}

static void WINAPI
SwapDeviceContextState(struct d3d11_port *port, void *face, void **previous)
{
   struct d3d11_context *context = port->context;
   struct d3d11_context_state *state = com_object_of(face);
   COM_LOCKED(&context->lock);

   d3d11_clear_result(previous);
   if (!state)
      return;
   if (context->is_deferred || state->child.device != port->device) {
      com_reject(E_INVALIDARG, __func__,
                 "the context is deferred, or the state is another device's");
      return;
   }

   if (!context->state) {
      /* Wine's Direct2D uses Direct3D 11 on a Direct3D 10 device as it finds it. */
      context->state = create_state(port->device, true, port->device->made_for_d3d10);
      if (!context->state) {
         com_reject(E_OUTOFMEMORY, __func__, "out of memory");
         return;
      }
      com_hold(&context->state->child.object);
      com_unref(&context->state->child.object);
   }
   if (previous)
      *previous = d3d11_child_give(port, context->state);

   context->state->bound = context->bound;
   context->bound = state->bound;
   d3d11_bindings_init(&state->bound);
   d3d11_bind(&context->state, state);
   d3d11_activate_faces(port->device, state->serves_d3d11, state->serves_d3d10);
   d3d11_emit_all(context);
}

D3D11_ADD(context, SwapDeviceContextState);
D3D11_ADD(device, CreateDeviceContextState);
