/* SPDX-License-Identifier: MIT */

/* Draws into an integer target, so that results arrive bit for bit. */

#include <stdlib.h>
#include <string.h>
#include <weft/weft.h>

#include "d3d10_shaders.h"
#include "draw.h"

#define ROW_B (TRIAL_SIDE * sizeof(union pixel))

_Static_assert(sizeof(struct reference_d3d10_state) == sizeof(D3D10_DDI_SAMPLER_DESC),
               "one is copied to the other");

struct d3d10_rig {
   struct weft_device *device;
   D3D10DDI_HRESOURCE operands, target, staging;
   D3D10DDI_HSHADERRESOURCEVIEW operands_view;
   D3D10DDI_HRENDERTARGETVIEW target_view;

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
   default:
      return (struct stage_funcs){0};
   }
}

static bool
driver_is_content(struct error *error)
{
   return weft_last_result() == S_OK || error_set(error, "%s", weft_last_error());
}

static void
create_fixtures(struct d3d10_rig *rig)
{
   struct weft_device *device = rig->device;
   const DXGI_FORMAT format = DXGI_FORMAT_R32G32B32A32_UINT;

   rig->operands = weft_create_texture_2d(device, D3D10_DDI_BIND_SHADER_RESOURCE, format,
                                          TRIAL_SIDE, D3D10_OPERAND_BLOCKS * TRIAL_SIDE, NULL, 0);
   rig->target = weft_create_texture_2d(device, D3D10_DDI_BIND_RENDER_TARGET, format, TRIAL_SIDE,
                                        TRIAL_SIDE, NULL, 0);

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

   const D3D10DDIARG_CREATESHADERRESOURCEVIEW operands = {
      rig->operands, format, D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {.MipLevels = 1, .ArraySize = 1}};
   const D3D10DDIARG_CREATERENDERTARGETVIEW target = {
      rig->target, format, D3D10DDIRESOURCE_TEXTURE2D, .Tex2D.ArraySize = 1};
   rig->operands_view = weft_create_shader_resource_view(device, &operands);
   rig->target_view = weft_create_render_target_view(device, &target);

   const D3D10_DDI_VIEWPORT viewport = {0, 0, TRIAL_SIDE, TRIAL_SIDE, 0, 1};
   device->funcs.pfnSetViewports(device->handle, 1, 0, &viewport);
   device->funcs.pfnSetRenderTargets(device->handle, &rig->target_view, 1, 0,
                                     (D3D10DDI_HDEPTHSTENCILVIEW){0});
}

struct d3d10_rig *
d3d10_rig_create(unsigned shader_model, struct error *error)
{
   struct d3d10_rig *rig = calloc(1, sizeof(*rig));
   if (!rig) {
      error_set(error, "out of memory");
      return NULL;
   }

   weft_clear_error();
   rig->device = weft_create_device(&(struct weft_options){.present = "none"});
   if (rig->device)
      create_fixtures(rig);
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
      return error_set(error, "out of memory");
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
   D3D10DDIARG_CREATESHADERRESOURCEVIEW desc = {texture, trial->format->code, dimension_of(trial)};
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
      desc.TexCube = (D3D10DDIARG_TEXCUBE_SHADERRESOURCEVIEW){level, levels};
      break;
   }
   return weft_create_shader_resource_view(rig->device, &desc);
}

static void
draw(struct d3d10_rig *rig, const struct trial *trial, D3D10DDI_HSHADERRESOURCEVIEW view,
     D3D10DDI_HSAMPLER sampler)
{
   const D3D10DDI_DEVICEFUNCS *funcs = &rig->device->funcs;
   D3D10DDI_HDEVICE handle = rig->device->handle;
   struct stage_funcs stage = stage_funcs(rig, trial->stage);
   bool triangle = trial->stage == STAGE_PIXEL;

   union pixel operands[D3D10_OPERAND_BLOCKS][TRIAL_PIXELS];
   d3d10_pack_operands(trial, operands);
   funcs->pfnResourceUpdateSubresourceUP(handle, rig->operands, 0, NULL, operands, ROW_B,
                                         sizeof(operands));

   /* As a float this is beyond any texture's range, so a pixel that is not drawn fails. */
   FLOAT undrawn[4] = {0x7e000000, 0x7e000000, 0x7e000000, 0x7e000000};
   funcs->pfnClearRenderTargetView(handle, rig->target_view, undrawn);

   stage.set_views(handle, 0, 2, (D3D10DDI_HSHADERRESOURCEVIEW[]){view, rig->operands_view});
   stage.set_samplers(handle, 0, 1, &sampler);
   funcs->pfnSetTextFilterSize(handle, trial->kernel_width, trial->kernel_height);
   funcs->pfnIaSetTopology(handle, triangle ? D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLELIST
                                            : D3D10_DDI_PRIMITIVE_TOPOLOGY_POINTLIST);
   funcs->pfnDraw(handle, triangle ? 3 : TRIAL_PIXELS, 0);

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
