/* SPDX-License-Identifier: MIT */

/* Passing each kind of state on to the driver. */

#include "runtime/d3d9/resource.h"
#include "runtime/d3d9/shader.h"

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

/* Programs that began in Direct3D 8 still set these two, which only the DDI has kept. */
static HRESULT
send_render_state(struct api9_device *device, UINT state, DWORD value)
{
   return state == D3DDDIRS_PATCHSEGMENTS || state == D3DDDIRS_DELETERTPATCH
             ? D3D_OK
             : device->ddi->pfnSetRenderState(device->handle,
                                              &(D3DDDIARG_RENDERSTATE){state, value});
}

/* The API has one current palette, and the DDI one for each texture. */
static HRESULT
send_palette(struct api9_device *device, const struct api9_image *texture)
{
   if (!texture || !texture->has_palette || !texture->video)
      return D3D_OK;

   const D3DDDIARG_SETPALETTE args = {
      api9_palette_handle(device->state.palette),
      D3DDDISETPALETTE_256 | D3DDDISETPALETTE_ALLOW256 | D3DDDISETPALETTE_ALPHA, texture->video};
   return device->ddi->pfnSetPalette(device->handle, &args);
}

static HRESULT
send_palettes(struct api9_device *device)
{
   HRESULT result = D3D_OK;

   for (UINT i = 0; i < API9_SAMPLERS && SUCCEEDED(result); i++)
      result = send_palette(device, device->state.textures[i]);
   return result;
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

   const HRESULT result = device->ddi->pfnSetTexture(device->handle, driver_sampler(sampler),
                                                     texture ? texture->video : NULL);
   return FAILED(result) ? result : send_palette(device, texture);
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

   /* Windows tells the driver of an empty stream when the scene ends, and programs draw on. */
   if (!stream->buffer && device->in_scene) {
      device->lingering_streams |= 1u << index;
      return D3D_OK;
   }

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

HRESULT
api9_state_send_values(struct api9_device *device, struct api9_span span, const void *value)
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
      return send_render_state(device, index, *word);
   case API9_STAGE_STATE:
      return send_stage_state(device, index / API9_STAGE_STATES, index % API9_STAGE_STATES);
   case API9_SAMPLER_STATE:
      return send_sampler_state(device, index / API9_SAMPLER_STATES, index % API9_SAMPLER_STATES);
   case API9_TEXTURE:
      return send_texture(device, index);
   case API9_PALETTE:
      return send_palettes(device);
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
   case API9_PATCH_SEGMENTS:
      return ddi->pfnSetRenderState(handle,
                                    &(D3DDDIARG_RENDERSTATE){D3DDDIRS_PATCHSEGMENTS, *word});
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
