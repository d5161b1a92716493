/* SPDX-License-Identifier: MIT */

/* Keeping the state, and passing each change on to the driver. */

#include "runtime/d3d9/device.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/d3d9/resource.h"
#include "runtime/d3d9/shader.h"

#define MAX_LIGHTS 65536

#define SLOTS(member, type) offsetof(struct api9_state, member), sizeof(type)

static const struct {
   uint32_t offset_B, size_B;
   bool holds_object;
} kinds[API9_KIND_COUNT] = {
   [API9_RENDER_STATE] = {SLOTS(render, DWORD)},
   [API9_STAGE_STATE] = {SLOTS(stage, DWORD)},
   [API9_SAMPLER_STATE] = {SLOTS(sampler, DWORD)},
   [API9_TEXTURE] = {SLOTS(textures, void *), true},
   [API9_TRANSFORM] = {SLOTS(transforms, D3DMATRIX)},
   [API9_MATERIAL] = {SLOTS(material, D3DMATERIAL9)},
   [API9_LIGHT] = {offsetof(struct api9_light, properties), sizeof(D3DLIGHT9)},
   [API9_LIGHT_ENABLE] = {offsetof(struct api9_light, enabled), sizeof(BOOL)},
   [API9_CLIP_PLANE] = {SLOTS(clip_planes, float[4])},
   [API9_VIEWPORT] = {SLOTS(viewport, D3DVIEWPORT9)},
   [API9_SCISSOR] = {SLOTS(scissor, RECT)},
   [API9_STREAM] = {SLOTS(streams, struct api9_stream), true},
   [API9_FREQUENCY] = {SLOTS(frequencies, UINT)},
   [API9_INDICES] = {SLOTS(indices, void *), true},
   [API9_DECLARATION] = {SLOTS(declaration, void *), true},
   [API9_VERTEX_SHADER] = {SLOTS(vertex_shader, void *), true},
   [API9_PIXEL_SHADER] = {SLOTS(pixel_shader, void *), true},
   [API9_VERTEX_FLOAT] = {SLOTS(vertex_floats, float[4])},
   [API9_VERTEX_INTEGER] = {SLOTS(vertex_integers, int[4])},
   [API9_VERTEX_BOOLEAN] = {SLOTS(vertex_booleans, BOOL)},
   [API9_PIXEL_FLOAT] = {SLOTS(pixel_floats, float[4])},
   [API9_PIXEL_INTEGER] = {SLOTS(pixel_integers, int[4])},
   [API9_PIXEL_BOOLEAN] = {SLOTS(pixel_booleans, BOOL)},
};

size_t
api9_kind_size_B(enum api9_kind kind)
{
   return kinds[kind].size_B;
}

struct com_object *
api9_value_object(enum api9_kind kind, const void *value)
{
   void *object = NULL;

   if (kinds[kind].holds_object)
      memcpy(&object, value, sizeof(object));
   return object;
}

/* Where the light is, or would be. */
static size_t
light_position(const struct api9_state *state, DWORD index)
{
   size_t low = 0, high = state->light_count;

   while (low < high) {
      const size_t middle = (low + high) / 2;

      if (state->lights[middle].index < index)
         low = middle + 1;
      else
         high = middle;
   }
   return low;
}

static bool
add_light(struct api9_device *device, DWORD index)
{
   struct api9_state *state = &device->state;
   const size_t count = state->light_count, position = light_position(state, index);
   struct api9_light *lights =
      count < MAX_LIGHTS ? realloc(state->lights, (count + 1) * sizeof(*lights)) : NULL;

   if (!lights)
      return false;

   state->lights = lights;
   if (FAILED(device->ddi->pfnCreateLight(device->handle, &(D3DDDIARG_CREATELIGHT){index})))
      return false;

   memmove(lights + position + 1, lights + position, (count - position) * sizeof(*lights));
   lights[position] = (struct api9_light){
      index, {.Type = D3DLIGHT_DIRECTIONAL, .Diffuse = {1, 1, 1, 0}, .Direction = {0, 0, 1}}};
   state->light_count++;
   return true;
}

void
api9_state_remove_lights(struct api9_device *device)
{
   struct api9_state *state = &device->state;

   for (size_t i = 0; i < state->light_count; i++)
      device->ddi->pfnDestroyLight(device->handle,
                                   &(D3DDDIARG_DESTROYLIGHT){state->lights[i].index});
   free(state->lights);
   state->lights = NULL;
   state->light_count = 0;
}

void *
api9_state_find(struct api9_device *device, enum api9_kind kind, UINT index)
{
   struct api9_state *state = &device->state;

   if (kind != API9_LIGHT && kind != API9_LIGHT_ENABLE)
      return (char *)state + kinds[kind].offset_B + (size_t)index * kinds[kind].size_B;

   const size_t position = light_position(state, index);

   return position < state->light_count && state->lights[position].index == index
             ? (char *)&state->lights[position] + kinds[kind].offset_B
             : NULL;
}

static UINT
driver_sampler(UINT sampler)
{
   return sampler < API9_PIXEL_SAMPLERS ? sampler : D3DDMAPSAMPLER + sampler - API9_PIXEL_SAMPLERS;
}

/* The DDI keeps the sampler states among the stage states, where Direct3D 8 had them. */
static HRESULT
send_sampler_state(struct api9_device *device, UINT sampler, UINT state)
{
   static const D3DDDITEXTURESTAGESTATETYPE names[API9_SAMPLER_STATES] = {
      [D3DSAMP_ADDRESSU] = D3DDDITSS_ADDRESSU,
      [D3DSAMP_ADDRESSV] = D3DDDITSS_ADDRESSV,
      [D3DSAMP_ADDRESSW] = D3DDDITSS_ADDRESSW,
      [D3DSAMP_BORDERCOLOR] = D3DDDITSS_BORDERCOLOR,
      [D3DSAMP_MAGFILTER] = D3DDDITSS_MAGFILTER,
      [D3DSAMP_MINFILTER] = D3DDDITSS_MINFILTER,
      [D3DSAMP_MIPFILTER] = D3DDDITSS_MIPFILTER,
      [D3DSAMP_MIPMAPLODBIAS] = D3DDDITSS_MIPMAPLODBIAS,
      [D3DSAMP_MAXMIPLEVEL] = D3DDDITSS_MAXMIPLEVEL,
      [D3DSAMP_MAXANISOTROPY] = D3DDDITSS_MAXANISOTROPY,
      [D3DSAMP_SRGBTEXTURE] = D3DDDITSS_SRGBTEXTURE,
      [D3DSAMP_ELEMENTINDEX] = D3DDDITSS_ELEMENTINDEX,
      [D3DSAMP_DMAPOFFSET] = D3DDDITSS_DMAPOFFSET,
   };
   D3DDDIARG_TEXTURESTAGESTATE args = {driver_sampler(sampler), names[state],
                                       device->state.sampler[sampler][state]};

   if (state == D3DSAMP_MAXMIPLEVEL)
      args.Value -= API9_MIN(args.Value, device->sampler_lods[sampler]);
   return state ? device->ddi->pfnSetTextureStageState(device->handle, &args) : D3D_OK;
}

static HRESULT
send_stage_state(struct api9_device *device, UINT stage, UINT state)
{
   const bool exists = (state >= D3DTSS_COLOROP && state <= D3DTSS_TEXCOORDINDEX) ||
                       (state >= D3DTSS_BUMPENVLSCALE && state <= D3DTSS_TEXTURETRANSFORMFLAGS) ||
                       (state >= D3DTSS_COLORARG0 && state <= D3DTSS_RESULTARG) ||
                       state == D3DTSS_CONSTANT;
   const D3DDDIARG_TEXTURESTAGESTATE args = {stage, state, device->state.stage[stage][state]};

   return exists ? device->ddi->pfnSetTextureStageState(device->handle, &args) : D3D_OK;
}

static HRESULT
send_texture(struct api9_device *device, UINT sampler)
{
   const struct api9_image *texture = device->state.textures[sampler];
   const UINT lod = texture ? texture->lod : 0;

   if (texture && texture->video_is_stale)
      device->stale_samplers |= 1u << sampler;
   if (device->sampler_lods[sampler] != lod) {
      device->sampler_lods[sampler] = lod;
      send_sampler_state(device, sampler, D3DSAMP_MAXMIPLEVEL);
   }
   return device->ddi->pfnSetTexture(device->handle, driver_sampler(sampler),
                                     texture ? texture->video : NULL);
}

static HRESULT
send_transform(struct api9_device *device, UINT type, const D3DMATRIX *matrix)
{
   const bool exists = type == D3DTS_VIEW || type == D3DTS_PROJECTION ||
                       type - D3DTS_TEXTURE0 < API9_STAGES || type >= D3DTS_WORLD;

   return exists ? device->ddi->pfnSetTransform(device->handle,
                                                &(D3DDDIARG_SETTRANSFORM){type, *matrix})
                 : D3D_OK;
}

static HRESULT
send_viewport(struct api9_device *device, const D3DVIEWPORT9 *viewport)
{
   device->ddi->pfnSetZRange(device->handle, &(D3DDDIARG_ZRANGE){viewport->MinZ, viewport->MaxZ});
   return device->ddi->pfnSetViewport(
      device->handle,
      &(D3DDDIARG_VIEWPORTINFO){viewport->X, viewport->Y, viewport->Width, viewport->Height});
}

static HRESULT
send_stream(struct api9_device *device, UINT index, const struct api9_stream *stream)
{
   D3DDDIARG_SETSTREAMSOURCE args = {index};

   if (stream->buffer)
      args = (D3DDDIARG_SETSTREAMSOURCE){index, stream->buffer->handle, stream->offset_B,
                                         stream->stride_B};
   return device->ddi->pfnSetStreamSource(device->handle, &args);
}

static HRESULT
send_indices(struct api9_device *device, const struct api9_buffer *buffer)
{
   const D3DDDIARG_SETINDICES args = {buffer ? buffer->handle : NULL,
                                      buffer && buffer->format == D3DFMT_INDEX32 ? 4 : 2};

   return device->ddi->pfnSetIndices(device->handle, &args);
}

/* A mixed device cannot run a software shader in hardware. Windows fails one draw for that, and
 * uses the fixed pipeline from then on.
 */
static HRESULT
send_vertex_shader(struct api9_device *device, const struct api9_shader *shader)
{
   device->vertex_shader_refused = shader && shader->software_only && !device->software_processing;
   return device->ddi->pfnSetVertexShaderFunc(
      device->handle, shader && !device->vertex_shader_refused ? shader->handle : NULL);
}

static HRESULT
send(struct api9_device *device, struct api9_span span, const void *value)
{
   const D3DDDI_DEVICEFUNCS *ddi = device->ddi;
   const struct api9_state *state = &device->state;
   const D3DDDIARG_SETVERTEXSHADERCONST vertex = {span.first, span.count};
   const D3DDDIARG_SETPIXELSHADERCONST pixel = {span.first, span.count};
   const UINT index = span.first;
   const float *floats = value;
   const DWORD *word = value;
   HANDLE handle = device->handle;

   switch (span.kind) {
   case API9_RENDER_STATE:
      return ddi->pfnSetRenderState(handle, &(D3DDDIARG_RENDERSTATE){index, *word});
   case API9_STAGE_STATE:
      return send_stage_state(device, index / API9_STAGE_STATES, index % API9_STAGE_STATES);
   case API9_SAMPLER_STATE:
      return send_sampler_state(device, index / API9_SAMPLER_STATES, index % API9_SAMPLER_STATES);
   case API9_TEXTURE:
      return send_texture(device, index);
   case API9_TRANSFORM:
      return send_transform(device, index, value);
   case API9_MATERIAL:
      return ddi->pfnSetMaterial(handle, value);
   case API9_LIGHT:
      return ddi->pfnSetLight(handle, &(D3DDDIARG_SETLIGHT){index, D3DDDISETLIGHT_DATA}, value);
   case API9_LIGHT_ENABLE:
      return ddi->pfnSetLight(
         handle,
         &(D3DDDIARG_SETLIGHT){index, *word ? D3DDDISETLIGHT_ENABLE : D3DDDISETLIGHT_DISABLE},
         NULL);
   case API9_CLIP_PLANE:
      return ddi->pfnSetClipPlane(
         handle, &(D3DDDIARG_SETCLIPPLANE){index, {floats[0], floats[1], floats[2], floats[3]}});
   case API9_VIEWPORT:
      return send_viewport(device, value);
   case API9_SCISSOR:
      return ddi->pfnSetScissorRect(handle, value);
   case API9_STREAM:
      return send_stream(device, index, value);
   case API9_FREQUENCY:
      return ddi->pfnSetStreamSourceFreq(handle, &(D3DDDIARG_SETSTREAMSOURCEFREQ){index, *word});
   case API9_INDICES:
      return send_indices(device, state->indices);
   case API9_DECLARATION:
      return ddi->pfnSetVertexShaderDecl(handle,
                                         state->declaration ? state->declaration->handle : NULL);
   case API9_VERTEX_SHADER:
      return send_vertex_shader(device, state->vertex_shader);
   case API9_PIXEL_SHADER:
      return ddi->pfnSetPixelShader(handle,
                                    state->pixel_shader ? state->pixel_shader->handle : NULL);
   case API9_VERTEX_FLOAT:
      return ddi->pfnSetVertexShaderConst(handle, &vertex, value);
   case API9_VERTEX_INTEGER:
      return ddi->pfnSetVertexShaderConstI(handle, &vertex, value);
   case API9_VERTEX_BOOLEAN:
      return ddi->pfnSetVertexShaderConstB(handle, &vertex, value);
   case API9_PIXEL_FLOAT:
      return ddi->pfnSetPixelShaderConst(handle, &pixel, value);
   case API9_PIXEL_INTEGER:
      return ddi->pfnSetPixelShaderConstI(handle, &pixel, value);
   default:
      return ddi->pfnSetPixelShaderConstB(handle, &pixel, value);
   }
}

HRESULT
api9_state_send(struct api9_device *device, struct api9_span span)
{
   return api9_result(send(device, span, api9_state_find(device, span.kind, span.first)));
}

/* A value that has not changed goes to the driver too: some are commands, and it drops the rest. */
HRESULT
api9_state_write(struct api9_device *device, struct api9_span span, const void *values)
{
   void *slot = api9_state_find(device, span.kind, span.first);

   if (!slot && add_light(device, span.first))
      slot = api9_state_find(device, span.kind, span.first);
   if (!slot)
      return api9_fail(device, E_OUTOFMEMORY, "there is no room for light %u", span.first);

   struct com_object *old = api9_value_object(span.kind, slot);
   struct com_object *new = api9_value_object(span.kind, values);

   memcpy(slot, values, (size_t)span.count * kinds[span.kind].size_B);

   const HRESULT result = send(device, span, slot);

   if (new != old) {
      com_hold(new);
      com_drop(old);
   }
   return api9_result(result);
}

HRESULT
api9_state_set(struct api9_device *device, struct api9_span span, const void *values)
{
   if (!values)
      return api9_null_argument(device);
   if (!device->is_recording)
      return api9_state_write(device, span, values);

   api9_records_add(&device->recording, span, values);
   return D3D_OK;
}

HRESULT
api9_state_get(struct api9_device *device, struct api9_span span, void *values)
{
   const void *slot = api9_state_find(device, span.kind, span.first);

   return slot ? api9_answer(device, values, slot, (size_t)span.count * kinds[span.kind].size_B)
               : api9_invalid(device, "light %u has not been set", span.first);
}

HRESULT
api9_state_set_object(struct api9_device *device, enum api9_kind kind, UINT index,
                      const void *iface)
{
   const struct api9_child *child = com_object_of(iface);

   if (child && child->device != device)
      return api9_invalid(device, "the %s is another device's", child->object.class->name);
   return api9_state_set(device, api9_slot(kind, index), &child);
}

HRESULT
api9_state_get_object(struct api9_device *device, enum api9_kind kind, UINT index, void *iface_out)
{
   struct api9_child *child =
      (struct api9_child *)api9_value_object(kind, api9_state_find(device, kind, index));

   if (!iface_out)
      return api9_null_argument(device);

   *(void **)iface_out = child ? com_give(&child->face) : NULL;
   return D3D_OK;
}
