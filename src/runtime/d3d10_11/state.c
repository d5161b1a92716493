/* SPDX-License-Identifier: MIT */

#include "runtime/d3d10_11/state.h"

#include <search.h>
#include <string.h>

#include "runtime/d3d10_11/level.h"
#include "runtime/layer/create.h"

static const struct d3d11_state_key *
key_of(const void *face)
{
   return &((const struct d3d11_state *)com_object_of(face))->key;
}

static void WINAPI
sampler_GetDesc(void *face, D3D11_SAMPLER_DESC *desc)
{
   com_copy_out("GetDesc", desc, &key_of(face)->sampler, sizeof(*desc));
}

static void WINAPI
depth_stencil_GetDesc(void *face, D3D11_DEPTH_STENCIL_DESC *desc)
{
   com_copy_out("GetDesc", desc, &key_of(face)->depth_stencil, sizeof(*desc));
}

static void WINAPI
rasterizer_GetDesc(void *face, D3D11_RASTERIZER_DESC *desc)
{
   com_copy_out("GetDesc", desc, &key_of(face)->rasterizer, sizeof(*desc));
}

static void WINAPI
rasterizer_GetDesc1(void *face, D3D11_RASTERIZER_DESC1 *desc)
{
   com_copy_out("GetDesc", desc, &key_of(face)->rasterizer, sizeof(*desc));
}

static void WINAPI
rasterizer_GetDesc2(void *face, D3D11_RASTERIZER_DESC2 *desc)
{
   com_copy_out("GetDesc", desc, &key_of(face)->rasterizer, sizeof(*desc));
}

/* What a render target's blending has in Direct3D 11.0 and 11.1 alike. */
#define BLENDING(from)                                                                            \
   .BlendEnable = (from).BlendEnable, .SrcBlend = (from).SrcBlend, .DestBlend = (from).DestBlend, \
   .BlendOp = (from).BlendOp, .SrcBlendAlpha = (from).SrcBlendAlpha,                              \
   .DestBlendAlpha = (from).DestBlendAlpha, .BlendOpAlpha = (from).BlendOpAlpha,                  \
   .RenderTargetWriteMask = (from).RenderTargetWriteMask

void WINAPI
d3d11_blend_GetDesc(void *face, D3D11_BLEND_DESC *desc)
{
   const D3D11_BLEND_DESC1 *blend = &key_of(face)->blend;

   if (!com_check_pointer("GetDesc", desc))
      return;

   desc->AlphaToCoverageEnable = blend->AlphaToCoverageEnable;
   desc->IndependentBlendEnable = blend->IndependentBlendEnable;
   for (size_t i = 0; i < COM_COUNT(desc->RenderTarget); i++)
      desc->RenderTarget[i] = (D3D11_RENDER_TARGET_BLEND_DESC){BLENDING(blend->RenderTarget[i])};
}

static void WINAPI
blend_GetDesc1(ID3D11BlendState1 *face, D3D11_BLEND_DESC1 *desc)
{
   com_copy_out("GetDesc", desc, &key_of(face)->blend, sizeof(*desc));
}

static int
compare(const void *a, const void *b)
{
   const size_t offset_B = offsetof(struct d3d11_state, key);

   return memcmp((const char *)a + offset_B, (const char *)b + offset_B,
                 sizeof(struct d3d11_state_key));
}

static void
destroy(struct com_object *object)
{
   struct d3d11_state *state = (struct d3d11_state *)object;
   struct d3d11_device *device = state->child.device;

   pthread_mutex_lock(&device->states_lock);

   struct d3d11_state **found = tfind(state, &device->states, compare);

   /* Another thread may have replaced it since its last hold ended. */
   if (found && *found == state)
      tdelete(state, &device->states, compare);
   pthread_mutex_unlock(&device->states_lock);
   d3d11_child_destroy(object);
}

static COM_VTABLE(ID3D11SamplerState, sampler_vtable, {
   D3D11_CHILD_METHODS,
   .GetDesc = sampler_GetDesc,
});

static COM_VTABLE(ID3D11BlendState1, blend_vtable, {
   D3D11_CHILD_METHODS,
   .GetDesc = d3d11_blend_GetDesc,
   .GetDesc1 = blend_GetDesc1,
});

static COM_VTABLE(ID3D11DepthStencilState, depth_stencil_vtable, {
   D3D11_CHILD_METHODS,
   .GetDesc = depth_stencil_GetDesc,
});

static COM_VTABLE(ID3D11RasterizerState2, rasterizer_vtable, {
   D3D11_CHILD_METHODS,
   .GetDesc = rasterizer_GetDesc,
   .GetDesc1 = rasterizer_GetDesc1,
   .GetDesc2 = rasterizer_GetDesc2,
});

static COM_VTABLE(ID3D10SamplerState, d3d10_sampler_vtable, {
   D3D11_CHILD_METHODS,
   .GetDesc = sampler_GetDesc,
});

static COM_VTABLE(ID3D10DepthStencilState, d3d10_depth_stencil_vtable, {
   D3D11_CHILD_METHODS,
   .GetDesc = depth_stencil_GetDesc,
});

static COM_VTABLE(ID3D10RasterizerState, d3d10_rasterizer_vtable, {
   D3D11_CHILD_METHODS,
   .GetDesc = rasterizer_GetDesc,
});

#define CLASS(name, abandon, ...)                                                             \
   {name, (const struct com_interface[]){__VA_ARGS__, D3D11_ROWS(DeviceChild), {0}}, destroy, \
    abandon}

static const struct kind {
   const char *method;
   const void *vtable, *d3d10_vtable;
   struct com_class class;
} kinds[] = {
   [D3D11_STATE_SAMPLER] = {"CreateSamplerState", &sampler_vtable, &d3d10_sampler_vtable,
                            CLASS("sampler", d3d11_unbind_abandoned, D3D11_ROWS(SamplerState))},
   [D3D11_STATE_BLEND] = {"CreateBlendState", &blend_vtable, &d3d10_blend_vtable,
                          CLASS("blend state", NULL, D3D11_ROWS(BlendState),
                                D3D11_ROWS(BlendState1))},
   [D3D11_STATE_DEPTH_STENCIL] = {"CreateDepthStencilState", &depth_stencil_vtable,
                                  &d3d10_depth_stencil_vtable,
                                  CLASS("depth-stencil state", NULL,
                                        D3D11_ROWS(DepthStencilState))},
   [D3D11_STATE_RASTERIZER] = {"CreateRasterizerState", &rasterizer_vtable,
                               &d3d10_rasterizer_vtable,
                               CLASS("rasterizer state", NULL, D3D11_ROWS(RasterizerState),
                                     D3D11_ROW(RasterizerState1), D3D11_ROW(RasterizerState2))},
};

/* Returns the device's object for the candidate's key with a hold, or NULL. */
static struct d3d11_state *
find_or_add(struct d3d11_device *device, struct d3d11_state *candidate, HRESULT *result)
{
   struct d3d11_state **found = tsearch(candidate, &device->states, compare);

   if (!found) {
      *result = E_OUTOFMEMORY;
      return NULL;
   }
   if (*found != candidate && com_try_hold(&(*found)->child.object))
      return *found;

   candidate->child.handle = d3d11_state_create_in_driver(device->driver, &candidate->key);
   if (!candidate->child.handle) {
      *result = d3d11_driver_failed(kinds[candidate->key.kind].method);
      tdelete(candidate, &device->states, compare);
      return NULL;
   }
   *found = candidate;
   com_hold(&candidate->child.object);
   return candidate;
}

static HRESULT
create(const struct d3d11_port *port, enum d3d11_state_kind index, const void *desc, void **out)
{
   const struct kind *kind = &kinds[index];
   struct d3d11_device *device = port->device;
   HRESULT result = out ? S_OK : S_FALSE;

   d3d11_clear_result(out);

   struct d3d11_state_key key;

   if (desc)
      d3d11_state_key_init(&key, index, desc);
   if (device->layer)
      layer_check_state(index, desc ? &key : NULL);
   if (!desc)
      return com_reject(E_INVALIDARG, kind->method, "the description is null");

   const char *fault = d3d11_state_key_check(&key);

   if (!fault)
      fault = d3d11_level_check_state(device, &key);
   if (fault)
      return com_reject(E_INVALIDARG, kind->method, "%s", fault);

   struct d3d11_state *candidate = d3d11_child_create(device, sizeof(*candidate), &kind->class,
                                                      kind->vtable, kind->d3d10_vtable);

   if (!candidate)
      return E_OUTOFMEMORY;
   memcpy(&candidate->key, &key, sizeof(key));

   pthread_mutex_lock(&device->states_lock);

   struct d3d11_state *state = find_or_add(device, candidate, &result);

   pthread_mutex_unlock(&device->states_lock);
   if (state == candidate && device->layer)
      layer_check_new_state(state);
   if (state) {
      if (out)
         *out = d3d11_child_give(port, state);
      com_drop(&state->child.object);
   }
   com_unref(&candidate->child.object);
   return result;
}

static HRESULT WINAPI
CreateSamplerState(struct d3d11_port *port, const D3D11_SAMPLER_DESC *desc, void **out)
{
   return create(port, D3D11_STATE_SAMPLER, desc, out);
}

static HRESULT WINAPI
CreateDepthStencilState(struct d3d11_port *port, const D3D11_DEPTH_STENCIL_DESC *desc, void **out)
{
   return create(port, D3D11_STATE_DEPTH_STENCIL, desc, out);
}

/* Each version of the description begins with the one before. */
static HRESULT
create_rasterizer(const struct d3d11_port *port, const void *desc, size_t size_B, void **out)
{
   D3D11_RASTERIZER_DESC2 full = {0};

   return create(port, D3D11_STATE_RASTERIZER, desc ? memcpy(&full, desc, size_B) : NULL, out);
}

static HRESULT WINAPI
CreateRasterizerState(struct d3d11_port *port, const D3D11_RASTERIZER_DESC *desc, void **out)
{
   return create_rasterizer(port, desc, sizeof(*desc), out);
}

static HRESULT WINAPI
CreateRasterizerState1(struct d3d11_port *port, const D3D11_RASTERIZER_DESC1 *desc, void **out)
{
   return create_rasterizer(port, desc, sizeof(*desc), out);
}

static HRESULT WINAPI
CreateRasterizerState2(struct d3d11_port *port, const D3D11_RASTERIZER_DESC2 *desc, void **out)
{
   return create_rasterizer(port, desc, sizeof(*desc), out);
}

static HRESULT WINAPI
CreateBlendState1(struct d3d11_port *port, const D3D11_BLEND_DESC1 *desc, void **out)
{
   return create(port, D3D11_STATE_BLEND, desc, out);
}

static HRESULT WINAPI
CreateBlendState(struct d3d11_port *port, const D3D11_BLEND_DESC *desc, void **out)
{
   if (!desc)
      return create(port, D3D11_STATE_BLEND, NULL, out);

   D3D11_BLEND_DESC1 full = {desc->AlphaToCoverageEnable, desc->IndependentBlendEnable};

   for (size_t i = 0; i < COM_COUNT(full.RenderTarget); i++)
      full.RenderTarget[i] = (D3D11_RENDER_TARGET_BLEND_DESC1){BLENDING(desc->RenderTarget[i])};
   return create(port, D3D11_STATE_BLEND, &full, out);
}

D3D11_BOTH(device, CreateSamplerState);
D3D11_BOTH(device, CreateDepthStencilState);
D3D11_BOTH(device, CreateRasterizerState);
D3D11_ADD(device, CreateRasterizerState1);
D3D11_ADD(device, CreateRasterizerState2);
D3D11_ADD(device, CreateBlendState);
D3D11_ADD(device, CreateBlendState1);
D3D11_ADD_AS(d3d10, CreateBlendState1, CreateBlendState);
