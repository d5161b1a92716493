/* SPDX-License-Identifier: MIT */

/*
 * The methods that set and get plain state. Windows does not check the numbers of render, stage
 * and sampler states, and programs pass stale ones: those are ignored, and read as 0.
 */

#include "runtime/d3d9/device.h"

#include "runtime/d3d9/layer.h"

#define NO_SLOT         UINT32_MAX
#define MAX_KERNEL_SIDE 7

#define SAMPLERS_TEXT "0 to 15, D3DDMAPSAMPLER and D3DVERTEXTEXTURESAMPLER0 to 3"

/* What GetLightEnable gives for a light that is on. */
#define LIGHT_ON 128

static UINT
sampler_slot(DWORD sampler)
{
   if (sampler < API9_PIXEL_SAMPLERS)
      return sampler;
   return sampler - D3DDMAPSAMPLER < API9_SAMPLERS - API9_PIXEL_SAMPLERS
             ? sampler - D3DDMAPSAMPLER + API9_PIXEL_SAMPLERS
             : NO_SLOT;
}

static struct api9_span
render_state(UINT state)
{
   return api9_slot(API9_RENDER_STATE, state < API9_RENDER_STATES ? state : NO_SLOT);
}

/* On Windows, a stage that is too large means the last. */
static struct api9_span
stage_state(DWORD stage, UINT state)
{
   const UINT first = API9_MIN(stage, API9_STAGES - 1) * API9_STAGE_STATES;

   return api9_slot(API9_STAGE_STATE, state < API9_STAGE_STATES ? first + state : NO_SLOT);
}

static struct api9_span
sampler_state(DWORD sampler, UINT state)
{
   const UINT slot = sampler_slot(sampler);

   return api9_slot(API9_SAMPLER_STATE, slot != NO_SLOT && state < API9_SAMPLER_STATES
                                           ? slot * API9_SAMPLER_STATES + state
                                           : NO_SLOT);
}

static HRESULT
set_word(struct api9_device *device, struct api9_span span, DWORD value)
{
   if (span.first != NO_SLOT)
      return api9_state_set(device, span, &value);
   if (!device->layer)
      api9_report(device, API9_BY_METHOD, NULL, "there is no such state; ignored");
   return D3D_OK;
}

static bool
check_index(struct api9_device *device, const char *what, DWORD index, bool exists,
            const char *range)
{
   if (!exists)
      api9_mistake(device, STATE_UNKNOWN, NULL, "there is no %s %u; they are %s", what, index,
                   range);
   return exists;
}

__attribute__((cold)) static void
check_word(struct api9_device *device, enum check9_state_kind kind, DWORD index, UINT state,
           DWORD value)
{
   static const char *const types[] = {"D3DRENDERSTATETYPE's", "D3DTEXTURESTAGESTATETYPE's",
                                       "D3DSAMPLERSTATETYPE's"};
   const struct check9_sink sink = api9_layer_sink(device);

   if (kind == CHECK9_STAGE_STATE)
      check_index(device, "stage", index, index < API9_STAGES, "0 to 7");
   if (kind == CHECK9_SAMPLER_STATE)
      check_index(device, "sampler", index, sampler_slot(index) != NO_SLOT, SAMPLERS_TEXT);
   if (check_index(device, "state", state, check9_state_exists(kind, state), types[kind]))
      check9_state_value(&sink, kind, state, value);
}

static HRESULT
get_word(struct api9_device *device, struct api9_span span, DWORD *value)
{
   return span.first == NO_SLOT ? api9_answer(device, value, &(DWORD){0}, sizeof(*value))
                                : api9_state_get(device, span, value);
}

static HRESULT WINAPI
Device_SetRenderState(IDirect3DDevice9Ex *iface, D3DRENDERSTATETYPE state, DWORD value)
{
   API9_DEVICE_METHOD(iface);

   if (device->layer)
      check_word(device, CHECK9_RENDER_STATE, 0, state, value);
   return set_word(device, render_state(state), value);
}

static HRESULT WINAPI
Device_GetRenderState(IDirect3DDevice9Ex *iface, D3DRENDERSTATETYPE state, DWORD *value)
{
   API9_DEVICE_METHOD(iface);

   return get_word(device, render_state(state), value);
}

static HRESULT WINAPI
Device_SetTextureStageState(IDirect3DDevice9Ex *iface, DWORD stage, D3DTEXTURESTAGESTATETYPE state,
                            DWORD value)
{
   API9_DEVICE_METHOD(iface);

   if (device->layer)
      check_word(device, CHECK9_STAGE_STATE, stage, state, value);
   return set_word(device, stage_state(stage, state), value);
}

static HRESULT WINAPI
Device_GetTextureStageState(IDirect3DDevice9Ex *iface, DWORD stage, D3DTEXTURESTAGESTATETYPE state,
                            DWORD *value)
{
   API9_DEVICE_METHOD(iface);

   return get_word(device, stage_state(stage, state), value);
}

static HRESULT WINAPI
Device_SetSamplerState(IDirect3DDevice9Ex *iface, DWORD sampler, D3DSAMPLERSTATETYPE state,
                       DWORD value)
{
   API9_DEVICE_METHOD(iface);

   if (device->layer)
      check_word(device, CHECK9_SAMPLER_STATE, sampler, state, value);
   return set_word(device, sampler_state(sampler, state), value);
}

static HRESULT WINAPI
Device_GetSamplerState(IDirect3DDevice9Ex *iface, DWORD sampler, D3DSAMPLERSTATETYPE state,
                       DWORD *value)
{
   API9_DEVICE_METHOD(iface);

   return get_word(device, sampler_state(sampler, state), value);
}

static HRESULT WINAPI
Device_SetTexture(IDirect3DDevice9Ex *iface, DWORD sampler, IDirect3DBaseTexture9 *texture)
{
   API9_DEVICE_METHOD(iface);
   const UINT slot = sampler_slot(sampler);

   if (slot != NO_SLOT)
      return api9_state_set_object(device, API9_TEXTURE, slot, texture);
   api9_report(device, CHECK9_STATE_UNKNOWN, NULL,
               "there is no sampler %u; they are " SAMPLERS_TEXT, sampler);
   return D3D_OK;
}

static HRESULT WINAPI
Device_GetTexture(IDirect3DDevice9Ex *iface, DWORD sampler, IDirect3DBaseTexture9 **texture)
{
   API9_DEVICE_METHOD(iface);
   const UINT slot = sampler_slot(sampler);

   return slot == NO_SLOT ? api9_answer(device, texture, &(void *){NULL}, sizeof(void *))
                          : api9_state_get_object(device, API9_TEXTURE, slot, texture);
}

static HRESULT WINAPI
Device_SetConvolutionMonoKernel(IDirect3DDevice9Ex *iface, UINT width, UINT height, float *rows,
                                float *columns)
{
   API9_DEVICE_METHOD(iface);

   if (rows || columns)
      return api9_invalid(device, "the weights must be null, since they are all 1");
   if (width - 1 >= MAX_KERNEL_SIDE || height - 1 >= MAX_KERNEL_SIDE)
      return api9_invalid(device, "the sides of a kernel are 1 to %d, not %ux%u", MAX_KERNEL_SIDE,
                          width, height);
   return api9_result(device,
                      device->ddi->pfnSetConvolutionKernelMono(
                         device->handle, &(D3DDDIARG_SETCONVOLUTIONKERNELMONO){width, height}));
}

static HRESULT
no_such_transform(struct api9_device *device, UINT type)
{
   return api9_invalid(device, "there is no transform %u; the last is D3DTS_WORLDMATRIX(255)",
                       type);
}

static HRESULT WINAPI
Device_SetTransform(IDirect3DDevice9Ex *iface, D3DTRANSFORMSTATETYPE type, const D3DMATRIX *matrix)
{
   API9_DEVICE_METHOD(iface);

   return type < API9_TRANSFORMS ? api9_state_set(device, api9_slot(API9_TRANSFORM, type), matrix)
                                 : no_such_transform(device, type);
}

static HRESULT WINAPI
Device_GetTransform(IDirect3DDevice9Ex *iface, D3DTRANSFORMSTATETYPE type, D3DMATRIX *matrix)
{
   API9_DEVICE_METHOD(iface);

   return type < API9_TRANSFORMS ? api9_state_get(device, api9_slot(API9_TRANSFORM, type), matrix)
                                 : no_such_transform(device, type);
}

/* State blocks do not record this. */
static HRESULT WINAPI
Device_MultiplyTransform(IDirect3DDevice9Ex *iface, D3DTRANSFORMSTATETYPE type,
                         const D3DMATRIX *matrix)
{
   API9_DEVICE_METHOD(iface);
   D3DMATRIX product = {0};

   if (!matrix)
      return api9_null_argument(device);
   if (type >= API9_TRANSFORMS)
      return no_such_transform(device, type);

   for (UINT i = 0; i < 4 * 4; i++) {
      for (UINT k = 0; k < 4; k++)
         product.m[i / 4][i % 4] +=
            matrix->m[i / 4][k] * device->state.transforms[type].m[k][i % 4];
   }
   return api9_state_write(device, api9_slot(API9_TRANSFORM, type), &product);
}

static HRESULT WINAPI
Device_SetViewport(IDirect3DDevice9Ex *iface, const D3DVIEWPORT9 *viewport)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_set(device, api9_slot(API9_VIEWPORT, 0), viewport);
}

static HRESULT WINAPI
Device_GetViewport(IDirect3DDevice9Ex *iface, D3DVIEWPORT9 *viewport)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_get(device, api9_slot(API9_VIEWPORT, 0), viewport);
}

static HRESULT WINAPI
Device_SetScissorRect(IDirect3DDevice9Ex *iface, const RECT *rect)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_set(device, api9_slot(API9_SCISSOR, 0), rect);
}

static HRESULT WINAPI
Device_GetScissorRect(IDirect3DDevice9Ex *iface, RECT *rect)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_get(device, api9_slot(API9_SCISSOR, 0), rect);
}

static HRESULT WINAPI
Device_SetMaterial(IDirect3DDevice9Ex *iface, const D3DMATERIAL9 *material)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_set(device, api9_slot(API9_MATERIAL, 0), material);
}

static HRESULT WINAPI
Device_GetMaterial(IDirect3DDevice9Ex *iface, D3DMATERIAL9 *material)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_get(device, api9_slot(API9_MATERIAL, 0), material);
}

static HRESULT WINAPI
Device_SetLight(IDirect3DDevice9Ex *iface, DWORD index, const D3DLIGHT9 *light)
{
   API9_DEVICE_METHOD(iface);

   if (!light)
      return api9_null_argument(device);
   /* A light of no known type is accepted, and is dark. */
   if ((light->Type == D3DLIGHT_POINT || light->Type == D3DLIGHT_SPOT) &&
       (light->Attenuation0 < 0 || light->Attenuation1 < 0 || light->Attenuation2 < 0))
      return api9_invalid(device, "an attenuation is negative; each must be 0 or more");
   check_index(device, "type of light", light->Type,
               light->Type >= D3DLIGHT_POINT && light->Type <= D3DLIGHT_DIRECTIONAL,
               "D3DLIGHTTYPE's");
   return api9_state_set(device, api9_slot(API9_LIGHT, index), light);
}

static HRESULT WINAPI
Device_GetLight(IDirect3DDevice9Ex *iface, DWORD index, D3DLIGHT9 *light)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_get(device, api9_slot(API9_LIGHT, index), light);
}

static HRESULT WINAPI
Device_LightEnable(IDirect3DDevice9Ex *iface, DWORD index, BOOL enable)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_set(device, api9_slot(API9_LIGHT_ENABLE, index),
                         &(BOOL){enable ? LIGHT_ON : FALSE});
}

static HRESULT WINAPI
Device_GetLightEnable(IDirect3DDevice9Ex *iface, DWORD index, BOOL *enabled)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_get(device, api9_slot(API9_LIGHT_ENABLE, index), enabled);
}

/* On Windows, an index that is too large means the last plane. */
static struct api9_span
clip_plane(DWORD index)
{
   return api9_slot(API9_CLIP_PLANE, API9_MIN(index, api9_adapter_caps()->MaxUserClipPlanes - 1));
}

static HRESULT WINAPI
Device_SetClipPlane(IDirect3DDevice9Ex *iface, DWORD index, const float *plane)
{
   API9_DEVICE_METHOD(iface);

   check_index(device, "clip plane", index, index < API9_CLIP_PLANES, "0 to 7");
   return api9_state_set(device, clip_plane(index), plane);
}

static HRESULT WINAPI
Device_GetClipPlane(IDirect3DDevice9Ex *iface, DWORD index, float *plane)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_get(device, clip_plane(index), plane);
}

API9_ADD(SetRenderState);
API9_ADD(GetRenderState);
API9_ADD(SetTextureStageState);
API9_ADD(GetTextureStageState);
API9_ADD(SetSamplerState);
API9_ADD(GetSamplerState);
API9_ADD(SetTexture);
API9_ADD(GetTexture);
API9_ADD(SetConvolutionMonoKernel);
API9_ADD(SetTransform);
API9_ADD(GetTransform);
API9_ADD(MultiplyTransform);
API9_ADD(SetViewport);
API9_ADD(GetViewport);
API9_ADD(SetScissorRect);
API9_ADD(GetScissorRect);
API9_ADD(SetMaterial);
API9_ADD(GetMaterial);
API9_ADD(SetLight);
API9_ADD(GetLight);
API9_ADD(LightEnable);
API9_ADD(GetLightEnable);
API9_ADD(SetClipPlane);
API9_ADD(GetClipPlane);
