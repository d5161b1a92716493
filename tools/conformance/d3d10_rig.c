/* SPDX-License-Identifier: MIT */

/* Draws into an integer target, so that results arrive bit for bit. */

#include <stdlib.h>
#include <string.h>
#include <weft/weft_d3d11.h>

#include "d3d10_shaders.h"
#include "draw.h"

#define ROW_B (TRIAL_SIDE * sizeof(union pixel))

_Static_assert(sizeof(struct reference_d3d10_state) == sizeof(D3D10_DDI_SAMPLER_DESC),
               "one is copied to the other");

struct d3d10_rig {
   struct weft_device *device;
   const D3DWDDM1_3DDI_DEVICEFUNCS *d3d11; /* NULL for shader model 4.0 */
   D3D10DDI_HRESOURCE operands, target, staging;
   D3D10DDI_HSHADERRESOURCEVIEW operands_view;
   D3D10DDI_HRENDERTARGETVIEW target_view;
   D3D11DDI_HUNORDEREDACCESSVIEW unordered_view;

   char *texts[D3D10_STAGE_COUNT];
   D3D10DDI_HSHADER shaders[D3D10_STAGE_COUNT];
};

struct stage_funcs {
   PFND3D10DDI_SETSHADER set_shader;
   PFND3D10DDI_SETSHADERRESOURCES set_views;
   PFND3D10DDI_SETSAMPLERS set_samplers;
};

static struct stage_funcs
stage_funcs(const struct d3d10_rig *rig, enum stage stage)
{
   const D3D10DDI_DEVICEFUNCS *f = &rig->device->funcs;
   const D3DWDDM1_3DDI_DEVICEFUNCS *g = rig->d3d11;

   switch (stage) {
   case STAGE_PIXEL:
      return (struct stage_funcs){f->pfnPsSetShader, f->pfnPsSetShaderResources,
                                  f->pfnPsSetSamplers};
   case STAGE_VERTEX:
      return (struct stage_funcs){f->pfnVsSetShader, f->pfnVsSetShaderResources,
                                  f->pfnVsSetSamplers};
   case STAGE_GEOMETRY:
      return (struct stage_funcs){f->pfnGsSetShader, f->pfnGsSetShaderResources,
                                  f->pfnGsSetSamplers};
   case STAGE_HULL:
      return (struct stage_funcs){g->pfnHsSetShader, g->pfnHsSetShaderResources,
                                  g->pfnHsSetSamplers};
   case STAGE_DOMAIN:
      return (struct stage_funcs){g->pfnDsSetShader, g->pfnDsSetShaderResources,
                                  g->pfnDsSetSamplers};
   default:
      return (struct stage_funcs){g->pfnCsSetShader, g->pfnCsSetShaderResources,
                                  g->pfnCsSetSamplers};
   }
}

static D3D10DDI_HSHADERRESOURCEVIEW
create_shader_view(struct d3d10_rig *rig, const D3D11DDIARG_CREATESHADERRESOURCEVIEW *desc)
{
   if (rig->d3d11)
      return weft_d3d11_create_shader_resource_view(rig->device, desc);

   /* The older description differs only in that a cube's ends sooner. */
   D3D10DDIARG_CREATESHADERRESOURCEVIEW older = {desc->hDrvResource, desc->Format,
                                                 desc->ResourceDimension, .Tex2D = desc->Tex2D};
   return weft_create_shader_resource_view(rig->device, &older);
}

/* A compute shader writes the same texture as the other stages draw into. */
static void
bind_target(struct d3d10_rig *rig, bool compute)
{
   D3D10DDI_HDEVICE handle = rig->device->handle;
   const D3D10DDI_HDEPTHSTENCILVIEW no_depth = {0};
   const D3D11DDI_HUNORDEREDACCESSVIEW none = {0};

   if (!rig->d3d11) {
      rig->device->funcs.pfnSetRenderTargets(handle, &rig->target_view, 1, 0, no_depth);
      return;
   }
   rig->d3d11->pfnSetRenderTargets(handle, &rig->target_view, !compute, compute, no_depth, NULL,
                                   NULL, 1, 0, 1, 0);
   rig->d3d11->pfnCsSetUnorderedAccessViews(handle, 0, 1, compute ? &rig->unordered_view : &none,
                                            NULL);
}

static void
create_fixtures(struct d3d10_rig *rig, bool unordered)
{
   struct weft_device *device = rig->device;
   const DXGI_FORMAT format = DXGI_FORMAT_R32G32B32A32_UINT;

   rig->operands = weft_create_texture_2d(device, D3D10_DDI_BIND_SHADER_RESOURCE, format,
                                          TRIAL_SIDE, D3D10_OPERAND_BLOCKS * TRIAL_SIDE, NULL, 0);
   rig->target = weft_create_texture_2d(
      device, D3D10_DDI_BIND_RENDER_TARGET | (unordered ? D3D11_DDI_BIND_UNORDERED_ACCESS : 0),
      format, TRIAL_SIDE, TRIAL_SIDE, NULL, 0);

   const D3D10DDI_MIPINFO level = {TRIAL_SIDE, TRIAL_SIDE, 1, TRIAL_SIDE, TRIAL_SIDE, 1};
   const D3D10DDIARG_CREATERESOURCE staging = {
      .pMipInfoList = &level,
      .ResourceDimension = D3D10DDIRESOURCE_TEXTURE2D,
      .Usage = D3D10_DDI_USAGE_STAGING,
      .MapFlags = D3D10_DDI_CPU_ACCESS_READ,
      .Format = format,
      .SampleDesc.Count = 1,
      .MipLevels = 1,
      .ArraySize = 1,
   };
   rig->staging = weft_create_resource(device, &staging);
   if (weft_last_result() != S_OK)
      return;

   const D3D11DDIARG_CREATESHADERRESOURCEVIEW operands = {
      rig->operands, format, D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {.MipLevels = 1, .ArraySize = 1}};
   const D3D10DDIARG_CREATERENDERTARGETVIEW target = {
      rig->target, format, D3D10DDIRESOURCE_TEXTURE2D, .Tex2D.ArraySize = 1};
   rig->operands_view = create_shader_view(rig, &operands);
   rig->target_view = weft_create_render_target_view(device, &target);
   if (unordered) {
      const D3D11DDIARG_CREATEUNORDEREDACCESSVIEW desc = {
         rig->target, format, D3D10DDIRESOURCE_TEXTURE2D, .Tex2D.ArraySize = 1};
      rig->unordered_view = weft_d3d11_create_unordered_access_view(device, &desc);
   }

   const D3D10_DDI_VIEWPORT viewport = {0, 0, TRIAL_SIDE, TRIAL_SIDE, 0, 1};
   device->funcs.pfnSetViewports(device->handle, 1, 0, &viewport);
}

struct d3d10_rig *
d3d10_rig_create(unsigned shader_model, struct error *error)
{
   struct d3d10_rig *rig = calloc(1, sizeof(*rig));
   if (!rig) {
      error_no_memory(error);
      return NULL;
   }

   weft_clear_error();
   const struct weft_options options = {.present = "none"};
   D3D11DDI_3DPIPELINELEVEL level =
      shader_model == 41 ? D3D11DDI_3DPIPELINELEVEL_10_1 : D3D11DDI_3DPIPELINELEVEL_11_0;
   rig->device =
      shader_model == 40 ? weft_create_device(&options) : weft_d3d11_create_device(&options, level);
   if (rig->device) {
      rig->d3d11 = weft_d3d11_funcs(rig->device);
      create_fixtures(rig, shader_model == 50);
   }
   if (driver_is_content(error))
      return rig;

   d3d10_rig_destroy(rig);
   return NULL;
}

void
d3d10_rig_destroy(struct d3d10_rig *rig)
{
   if (!rig)
      return;

   weft_destroy_device(rig->device);
   for (unsigned stage = 0; stage < D3D10_STAGE_COUNT; stage++)
      free(rig->texts[stage]);
   free(rig);
}

static bool
bind_shader(struct d3d10_rig *rig, const struct trial *trial, enum stage stage, struct error *error)
{
   char *text = d3d10_shader_text(trial, stage);
   if (!text)
      return error_no_memory(error);
   if (strcmp(text, rig->texts[stage] ? rig->texts[stage] : "") == 0) {
      free(text);
      return true;
   }

   D3D10DDI_HSHADER shader =
      *text ? weft_create_shader_from_text(rig->device, text) : (D3D10DDI_HSHADER){0};
   if (!driver_is_content(error)) {
      free(text);
      return false;
   }

   stage_funcs(rig, stage).set_shader(rig->device->handle, shader);
   weft_destroy(rig->device, rig->shaders[stage].pDrvPrivate);
   free(rig->texts[stage]);
   rig->shaders[stage] = shader;
   rig->texts[stage] = text;
   return true;
}

static D3D10DDIRESOURCE_TYPE
dimension_of(const struct trial *trial)
{
   return trial_is_cube(trial)     ? D3D10DDIRESOURCE_TEXTURECUBE
          : trial_axes(trial) == 1 ? D3D10DDIRESOURCE_TEXTURE1D
          : trial_axes(trial) == 2 ? D3D10DDIRESOURCE_TEXTURE2D
                                   : D3D10DDIRESOURCE_TEXTURE3D;
}

/* The depth formats are views of a typeless one. */
static DXGI_FORMAT
resource_format(const struct reference_format *format)
{
   if (!(format->flags & REFERENCE_FORMAT_DEPTH))
      return format->code;
   return format->block_B == 8 ? DXGI_FORMAT_R32G8X24_TYPELESS : DXGI_FORMAT_R24G8_TYPELESS;
}

static D3D10DDI_HRESOURCE
create_texture(struct d3d10_rig *rig, const struct trial *trial)
{
   D3D10DDI_MIPINFO levels[TRIAL_MAX_LEVELS];
   D3D10_DDIARG_SUBRESOURCE_UP data[TRIAL_MAX_LAYERS * TRIAL_MAX_LEVELS];

   for (unsigned level = 0; level < trial->level_count; level++) {
      const struct reference_image *image = &trial->images[level];
      levels[level] = (D3D10DDI_MIPINFO){
         .TexelWidth = trial_level_size(trial, level, 0),
         .TexelHeight = trial_level_size(trial, level, 1),
         .TexelDepth = trial_level_size(trial, level, 2),
         .PhysicalWidth =
            image->row_pitch_B / trial->format->block_B * reference_block_width(trial->format),
         .PhysicalHeight =
            image->slice_pitch_B / image->row_pitch_B * reference_block_height(trial->format),
         .PhysicalDepth = trial_level_size(trial, level, 2),
      };
   }
   for (unsigned i = 0; i < trial->layer_count * trial->level_count; i++) {
      const struct reference_image *image = &trial->images[i];
      data[i] =
         (D3D10_DDIARG_SUBRESOURCE_UP){image->data, image->row_pitch_B, image->slice_pitch_B};
   }

   const D3D10DDIARG_CREATERESOURCE desc = {
      .pMipInfoList = levels,
      .pInitialDataUP = data,
      .ResourceDimension = dimension_of(trial),
      .BindFlags = D3D10_DDI_BIND_SHADER_RESOURCE,
      .Format = resource_format(trial->format),
      .SampleDesc.Count = 1,
      .MipLevels = trial->level_count,
      .ArraySize = trial->layer_count,
   };
   return weft_create_resource(rig->device, &desc);
}

static D3D10DDI_HSHADERRESOURCEVIEW
create_view(struct d3d10_rig *rig, const struct trial *trial, D3D10DDI_HRESOURCE texture)
{
   D3D11DDIARG_CREATESHADERRESOURCEVIEW desc = {texture, trial->format->code, dimension_of(trial)};
   UINT level = trial->first_level, levels = trial->view_levels;

   switch (desc.ResourceDimension) {
   case D3D10DDIRESOURCE_TEXTURE1D:
      desc.Tex1D = (D3D10DDIARG_TEX1D_SHADERRESOURCEVIEW){level, trial->first_layer, levels,
                                                          trial->view_layers};
      break;
   case D3D10DDIRESOURCE_TEXTURE2D:
      desc.Tex2D = (D3D10DDIARG_TEX2D_SHADERRESOURCEVIEW){level, trial->first_layer, levels,
                                                          trial->view_layers};
      break;
   case D3D10DDIRESOURCE_TEXTURE3D:
      desc.Tex3D = (D3D10DDIARG_TEX3D_SHADERRESOURCEVIEW){level, levels};
      break;
   default:
      desc.TexCube = (D3D10_1DDIARG_TEXCUBE_SHADERRESOURCEVIEW){level, levels, trial->first_layer,
                                                                trial->view_layers / 6};
      break;
   }
   return create_shader_view(rig, &desc);
}

static void
upload_operands(struct d3d10_rig *rig, const struct trial *trial)
{
   D3D10DDI_HDEVICE handle = rig->device->handle;
   union pixel blocks[D3D10_OPERAND_BLOCKS][TRIAL_PIXELS];

   d3d10_pack_operands(trial, blocks);
   if (rig->d3d11)
      rig->d3d11->pfnResourceUpdateSubresourceUP(handle, rig->operands, 0, NULL, blocks, ROW_B,
                                                 sizeof(blocks), 0);
   else
      rig->device->funcs.pfnResourceUpdateSubresourceUP(handle, rig->operands, 0, NULL, blocks,
                                                        ROW_B, sizeof(blocks));
}

static void
run_shaders(struct d3d10_rig *rig, enum stage stage)
{
   static const D3D10_DDI_PRIMITIVE_TOPOLOGY topologies[] = {
      [STAGE_PIXEL] = D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLELIST,
      [STAGE_VERTEX] = D3D10_DDI_PRIMITIVE_TOPOLOGY_POINTLIST,
      [STAGE_GEOMETRY] = D3D10_DDI_PRIMITIVE_TOPOLOGY_POINTLIST,
      [STAGE_HULL] = D3D11_DDI_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST,
      [STAGE_DOMAIN] = D3D11_DDI_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST,
   };
   D3D10DDI_HDEVICE handle = rig->device->handle;

   bind_target(rig, stage == STAGE_COMPUTE);
   if (stage == STAGE_COMPUTE) {
      rig->d3d11->pfnDispatch(handle, 1, 1, 1);
   } else {
      rig->device->funcs.pfnIaSetTopology(handle, topologies[stage]);
      rig->device->funcs.pfnDraw(handle, stage == STAGE_PIXEL ? 3 : TRIAL_PIXELS, 0);
   }
}

static void
draw(struct d3d10_rig *rig, const struct trial *trial, D3D10DDI_HSHADERRESOURCEVIEW view,
     D3D10DDI_HSAMPLER sampler)
{
   const D3D10DDI_DEVICEFUNCS *funcs = &rig->device->funcs;
   D3D10DDI_HDEVICE handle = rig->device->handle;
   struct stage_funcs stage = stage_funcs(rig, trial->stage);

   /* As a float this is beyond any texture's range, so a pixel that is not drawn fails. */
   FLOAT undrawn[4] = {0x7e000000, 0x7e000000, 0x7e000000, 0x7e000000};
   funcs->pfnClearRenderTargetView(handle, rig->target_view, undrawn);

   stage.set_views(handle, 0, 2, (D3D10DDI_HSHADERRESOURCEVIEW[]){view, rig->operands_view});
   stage.set_samplers(handle, 0, 1, &sampler);
   funcs->pfnSetTextFilterSize(handle, trial->kernel_width, trial->kernel_height);
   upload_operands(rig, trial);
   run_shaders(rig, trial->stage);

   stage.set_views(handle, 0, 2, (D3D10DDI_HSHADERRESOURCEVIEW[2]){0});
   stage.set_samplers(handle, 0, 1, &(D3D10DDI_HSAMPLER){0});
}

static void
read_target(struct d3d10_rig *rig, union pixel pixels[TRIAL_PIXELS])
{
   const D3D10DDI_DEVICEFUNCS *funcs = &rig->device->funcs;
   D3D10DDI_MAPPED_SUBRESOURCE mapped = {0};

   funcs->pfnResourceCopy(rig->device->handle, rig->staging, rig->target);
   funcs->pfnStagingResourceMap(rig->device->handle, rig->staging, 0, D3D10_DDI_MAP_READ, 0,
                                &mapped);
   if (!mapped.pData)
      return;

   for (unsigned y = 0; y < TRIAL_SIDE; y++)
      memcpy(&pixels[y * TRIAL_SIDE], (const uint8_t *)mapped.pData + y * mapped.RowPitch, ROW_B);
   funcs->pfnStagingResourceUnmap(rig->device->handle, rig->staging, 0);
}

bool
d3d10_rig_draw(struct d3d10_rig *rig, const struct trial *trial, union pixel pixels[TRIAL_PIXELS],
               struct error *error)
{
   weft_clear_error();
   for (enum stage stage = 0; stage < D3D10_STAGE_COUNT; stage++) {
      if (!bind_shader(rig, trial, stage, error))
         return false;
   }

   D3D10_DDI_SAMPLER_DESC desc;
   memcpy(&desc, &trial->d3d10, sizeof(desc));
   D3D10DDI_HSAMPLER sampler = weft_create_sampler(rig->device, &desc);
   D3D10DDI_HRESOURCE texture = create_texture(rig, trial);
   D3D10DDI_HSHADERRESOURCEVIEW view = {0};

   if (texture.pDrvPrivate)
      view = create_view(rig, trial, texture);
   if (view.pDrvPrivate && sampler.pDrvPrivate) {
      draw(rig, trial, view, sampler);
      read_target(rig, pixels);
   }

   weft_destroy(rig->device, view.pDrvPrivate);
   weft_destroy(rig->device, texture.pDrvPrivate);
   weft_destroy(rig->device, sampler.pDrvPrivate);
   return driver_is_content(error);
}
