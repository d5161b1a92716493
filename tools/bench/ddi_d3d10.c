/* SPDX-License-Identifier: MIT */

#include "ddi.h"

#include <stdlib.h>
#include <string.h>

#include <weft/weft.h>

#include "fill.h"

#define MAX_LEVELS 14

struct ddi {
   struct job job;
   struct fill fill;
   struct weft_device *device;
   D3D10DDI_HRESOURCE target, staging_pixel;
   D3D10DDI_HSAMPLER samplers[2];
   unsigned vertex_count;
};

/* Direct3D's first row is at y = 1. */
static const char vertex_shader[] = "vs_4_0\n"
                                    "dcl_input v0.xyzw\n"
                                    "dcl_input v1.xyzw\n"
                                    "dcl_output_siv o0.xyzw, position\n"
                                    "dcl_output o1.xyzw\n"
                                    "mul o0.xyzw, v0.xyzw, l(1.0, -1.0, 1.0, 1.0)\n"
                                    "mov o1.xyzw, v1.xyzw\n"
                                    "ret\n";

static const char pixel_shader[] = "ps_4_0\n"
                                   "dcl_sampler s0, mode_default\n"
                                   "dcl_resource_texture2d (float,float,float,float) t0\n"
                                   "dcl_input_ps linear v1.xy\n"
                                   "dcl_output o0.xyzw\n"
                                   "sample o0.xyzw, v1.xyxx, t0.xyzw, s0\n"
                                   "ret\n";

static D3D10DDIARG_CREATERESOURCE
describe_texture(const D3D10DDI_MIPINFO *levels, unsigned level_count)
{
   return (D3D10DDIARG_CREATERESOURCE){
      .pMipInfoList = levels,
      .ResourceDimension = D3D10DDIRESOURCE_TEXTURE2D,
      .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
      .SampleDesc = {.Count = 1},
      .MipLevels = level_count,
      .ArraySize = 1,
   };
}

static D3D10DDI_HRESOURCE
create_staging(struct weft_device *device, unsigned size_px)
{
   const D3D10DDI_MIPINFO size = {size_px, size_px, 1, size_px, size_px, 1};
   D3D10DDIARG_CREATERESOURCE staging = describe_texture(&size, 1);

   staging.Usage = D3D10_DDI_USAGE_STAGING;
   staging.MapFlags = D3D10_DDI_CPU_ACCESS_READ;
   return weft_create_resource(device, &staging);
}

static void
bind_target(struct ddi *ddi)
{
   struct weft_device *device = ddi->device;
   const D3D10DDI_MIPINFO size = {BENCH_SIZE_PX, BENCH_SIZE_PX, 1, BENCH_SIZE_PX, BENCH_SIZE_PX, 1};
   D3D10DDIARG_CREATERESOURCE target = describe_texture(&size, 1);

   target.BindFlags = D3D10_DDI_BIND_RENDER_TARGET;
   ddi->target = weft_create_resource(device, &target);
   ddi->staging_pixel = create_staging(device, 1);

   const D3D10DDIARG_CREATERENDERTARGETVIEW desc = {ddi->target, target.Format,
                                                    target.ResourceDimension, .Tex2D = {0, 0, 1}};
   const D3D10DDI_HRENDERTARGETVIEW view = weft_create_render_target_view(device, &desc);
   const D3D10_DDI_VIEWPORT viewport = {0, 0, BENCH_SIZE_PX, BENCH_SIZE_PX, 0, 1};

   device->funcs.pfnSetRenderTargets(device->handle, &view, 1, 0, (D3D10DDI_HDEPTHSTENCILVIEW){0});
   device->funcs.pfnSetViewports(device->handle, 1, 0, &viewport);
}

static void
bind_geometry(struct ddi *ddi)
{
   struct weft_device *device = ddi->device;
   const D3D10DDI_DEVICEFUNCS *funcs = &device->funcs;
   const D3D10DDIARG_INPUT_ELEMENT_DESC elements[] = {
      {0, offsetof(struct vertex, position), DXGI_FORMAT_R32G32B32A32_FLOAT, .InputRegister = 0},
      {0, offsetof(struct vertex, texcoord), DXGI_FORMAT_R32G32B32A32_FLOAT, .InputRegister = 1},
   };
   const D3D10DDIARG_CREATEELEMENTLAYOUT layout = {elements, 2};
   const UINT stride_B = sizeof(struct vertex), offset_B = 0;
   struct vertex *vertices = fill_vertices(&ddi->fill, &ddi->vertex_count);
   const D3D10DDI_HRESOURCE buffer = weft_create_buffer(device, D3D10_DDI_BIND_VERTEX_BUFFER,
                                                        ddi->vertex_count * stride_B, vertices);

   free(vertices);
   funcs->pfnIaSetVertexBuffers(device->handle, 0, 1, &buffer, &stride_B, &offset_B);
   funcs->pfnIaSetInputLayout(device->handle, weft_create_element_layout(device, &layout));
   funcs->pfnIaSetTopology(device->handle, D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
   funcs->pfnVsSetShader(device->handle, weft_create_shader_from_text(device, vertex_shader));
   funcs->pfnPsSetShader(device->handle, weft_create_shader_from_text(device, pixel_shader));
}

static void
bind_texture(struct ddi *ddi)
{
   struct weft_device *device = ddi->device;
   const unsigned level_count = fill_level_count(&ddi->fill);
   D3D10DDI_MIPINFO levels[MAX_LEVELS];
   D3D10_DDIARG_SUBRESOURCE_UP data[MAX_LEVELS];
   D3D10DDIARG_CREATERESOURCE texture = describe_texture(levels, level_count);

   for (unsigned i = 0; i < level_count; i++) {
      const struct noise noise = fill_noise(&ddi->fill, i);

      levels[i] = (D3D10DDI_MIPINFO){noise.width, noise.height, 1, noise.width, noise.height, 1};
      data[i] = (D3D10_DDIARG_SUBRESOURCE_UP){noise.texels, noise.row_B, noise.slice_B};
   }
   texture.pInitialDataUP = data;
   texture.BindFlags = D3D10_DDI_BIND_SHADER_RESOURCE;

   const D3D10DDIARG_CREATESHADERRESOURCEVIEW desc = {
      weft_create_resource(device, &texture),
      texture.Format,
      texture.ResourceDimension,
      .Tex2D = {.MipLevels = level_count, .ArraySize = 1},
   };
   const D3D10DDI_HSHADERRESOURCEVIEW view = weft_create_shader_resource_view(device, &desc);

   device->funcs.pfnPsSetShaderResources(device->handle, 0, 1, &view);
   for (unsigned i = 0; i < level_count; i++)
      free((void *)data[i].pSysMem);
}

static void
create_samplers(struct ddi *ddi)
{
   D3D10_DDI_SAMPLER_DESC sampler = sampler_d3d10_defaults;

   sampler.AddressU = sampler.AddressV = sampler.AddressW = D3D10_DDI_TEXTURE_ADDRESS_WRAP;
   sampler.Filter = D3D10_DDI_FILTER_MIN_MAG_LINEAR_MIP_POINT;
   ddi->samplers[1] = weft_create_sampler(ddi->device, &sampler);
   if (ddi->fill.mip == SAMPLER_MIP_LINEAR)
      sampler.Filter = D3D10_DDI_FILTER_MIN_MAG_MIP_LINEAR;
   ddi->samplers[0] = weft_create_sampler(ddi->device, &sampler);
}

/* Reading back even one pixel waits for the drawing. */
static void
read_back(const struct ddi *ddi, D3D10DDI_HRESOURCE staging, unsigned size_px, uint8_t *pixels)
{
   const struct weft_device *device = ddi->device;
   const D3D10_DDI_BOX box = {.right = size_px, .bottom = size_px, .back = 1};
   D3D10DDI_MAPPED_SUBRESOURCE mapped;

   device->funcs.pfnResourceCopyRegion(device->handle, staging, 0, 0, 0, 0, ddi->target, 0, &box);
   device->funcs.pfnStagingResourceMap(device->handle, staging, 0, D3D10_DDI_MAP_READ, 0, &mapped);
   if (weft_last_result() != S_OK)
      bench_die("%s", weft_last_error());
   for (size_t y = 0; y < size_px; y++)
      memcpy(pixels + y * size_px * 4, (char *)mapped.pData + y * mapped.RowPitch, size_px * 4);
   device->funcs.pfnStagingResourceUnmap(device->handle, staging, 0);
}

static void
ddi_run(struct job *job)
{
   const struct ddi *ddi = (struct ddi *)job;
   const struct weft_device *device = ddi->device;
   const unsigned count = ddi->fill.small_draws ? FILL_CELL_VERTICES : ddi->vertex_count;
   uint8_t pixel[4];

   for (unsigned i = 0; i < ddi->vertex_count / count; i++) {
      device->funcs.pfnPsSetSamplers(device->handle, 0, 1, &ddi->samplers[i % 2]);
      device->funcs.pfnDraw(device->handle, count, i * count);
   }
   read_back(ddi, ddi->staging_pixel, 1, pixel);
}

static void
ddi_read(struct job *job, uint8_t *picture)
{
   const struct ddi *ddi = (struct ddi *)job;

   read_back(ddi, create_staging(ddi->device, BENCH_SIZE_PX), BENCH_SIZE_PX, picture);
}

static void
ddi_destroy(struct job *job)
{
   weft_destroy_device(((struct ddi *)job)->device);
   free(job);
}

struct job *
ddi_d3d10_start(const void *fill, struct error *error)
{
   const D3D10_DDI_RASTERIZER_DESC no_culling = {D3D10_DDI_FILL_SOLID, D3D10_DDI_CULL_NONE,
                                                 .DepthClipEnable = true};
   struct ddi *ddi = bench_alloc(sizeof(*ddi));

   ddi->fill = fill_resolve(fill);
   ddi->job = (struct job){ddi_run, ddi_destroy, .read = ddi_read, .units = fill_units(&ddi->fill)};
   ddi->device = weft_create_device(NULL);
   if (ddi->device) {
      bind_target(ddi);
      bind_geometry(ddi);
      bind_texture(ddi);
      create_samplers(ddi);
      ddi->device->funcs.pfnSetRasterizerState(
         ddi->device->handle, weft_create_rasterizer_state(ddi->device, &no_culling));
   }
   if (weft_last_result() == S_OK)
      return &ddi->job;

   error_set(error, "%s", weft_last_error());
   ddi_destroy(&ddi->job);
   return NULL;
}
