/* SPDX-License-Identifier: MIT */

#include <stdlib.h>
#include <string.h>

#include <weft/weft.h>

#include "canvas.h"
#include "ddi.h"

#define MAX_LEVELS 14
#define CUBE_FACES 6

struct ddi {
   struct canvas base;
   struct weft_device *device;
   D3D10DDI_HRESOURCE target, staging_pixel, constant;
   D3D10DDI_HRENDERTARGETVIEW target_view;
   D3D10DDI_HDEPTHSTENCILVIEW depth_view, shadow_view;
   D3D10DDI_HSHADERRESOURCEVIEW views[CANVAS_MAX_TEXTURES];
   D3D10DDI_HSAMPLER samplers[CANVAS_MAX_TEXTURES];
   D3D10DDI_HBLENDSTATE blends[CANVAS_MODE_COUNT];
   D3D10DDI_HDEPTHSTENCILSTATE depths[CANVAS_MODE_COUNT];
};

/* Direct3D's first row is at y = 1, and its near plane at z = 0. */
static const char vertex_shader[] = "vs_4_0\n"
                                    "dcl_input v0.xyzw\n"
                                    "dcl_input v1.xyzw\n"
                                    "dcl_output_siv o0.xyzw, position\n"
                                    "dcl_output o1.xyzw\n"
                                    "mul o0.xyw, v0.xyxw, l(1.0, -1.0, 0.0, 1.0)\n"
                                    "dp2 o0.z, v0.zwzz, l(0.5, 0.5, 0.0, 0.0)\n"
                                    "mov o1.xyzw, v1.xyzw\n"
                                    "ret\n";

static const DXGI_FORMAT formats[PIPE_FORMAT_COUNT] = {
   [PIPE_FORMAT_R8G8B8A8_UNORM] = DXGI_FORMAT_R8G8B8A8_UNORM,
   [PIPE_FORMAT_R8G8B8A8_SRGB] = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
   [PIPE_FORMAT_R16G16B16A16_FLOAT] = DXGI_FORMAT_R16G16B16A16_FLOAT,
   [PIPE_FORMAT_Z32_FLOAT] = DXGI_FORMAT_R32_FLOAT,
   [PIPE_FORMAT_DXT1_RGBA] = DXGI_FORMAT_BC1_UNORM,
   [PIPE_FORMAT_DXT1_SRGBA] = DXGI_FORMAT_BC1_UNORM_SRGB,
   [PIPE_FORMAT_DXT5_RGBA] = DXGI_FORMAT_BC3_UNORM,
   [PIPE_FORMAT_BPTC_RGB_UFLOAT] = DXGI_FORMAT_BC6H_UF16,
   [PIPE_FORMAT_BPTC_RGBA_UNORM] = DXGI_FORMAT_BC7_UNORM,
};

static void
check(void)
{
   if (weft_last_result() != S_OK)
      bench_die("%s", weft_last_error());
}

static D3D10DDI_HRESOURCE
create_staging(struct weft_device *device, unsigned size_px)
{
   const D3D10DDIARG_CREATERESOURCE desc = {
      .pMipInfoList = &(D3D10DDI_MIPINFO){size_px, size_px, 1, size_px, size_px, 1},
      .ResourceDimension = D3D10DDIRESOURCE_TEXTURE2D,
      .Usage = D3D10_DDI_USAGE_STAGING,
      .MapFlags = D3D10_DDI_CPU_ACCESS_READ,
      .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
      .SampleDesc = {.Count = 1},
      .MipLevels = 1,
      .ArraySize = 1,
   };

   return weft_create_resource(device, &desc);
}

static D3D10DDI_HRESOURCE
create_target(struct weft_device *device, UINT bind, DXGI_FORMAT format)
{
   return weft_create_texture_2d(device, bind, format, BENCH_SIZE_PX, BENCH_SIZE_PX, NULL, 0);
}

static D3D10DDI_HDEPTHSTENCILVIEW
create_depth_view(struct weft_device *device, D3D10DDI_HRESOURCE texture, DXGI_FORMAT format)
{
   const D3D10DDIARG_CREATEDEPTHSTENCILVIEW desc = {texture, format, D3D10DDIRESOURCE_TEXTURE2D,
                                                    .Tex2D = {0, 0, 1}};

   return weft_create_depth_stencil_view(device, &desc);
}

static D3D10DDI_HSAMPLER
create_sampler(struct weft_device *device, const struct fill *fill)
{
   D3D10_DDI_SAMPLER_DESC desc = sampler_d3d10_defaults;

   desc.Filter = fill->filter == SAMPLER_FILTER_ANISOTROPIC ? D3D10_DDI_FILTER_ANISOTROPIC
                 : fill->filter == SAMPLER_FILTER_POINT     ? D3D10_DDI_FILTER_MIN_MAG_MIP_POINT
                 : fill->mip == SAMPLER_MIP_POINT ? D3D10_DDI_FILTER_MIN_MAG_LINEAR_MIP_POINT
                                                  : D3D10_DDI_FILTER_MIN_MAG_MIP_LINEAR;
   desc.Filter += fill->reduction * D3D10_DDI_FILTER_COMPARISON_MIN_MAG_MIP_POINT;
   desc.AddressU = desc.AddressV = desc.AddressW = (D3D10_DDI_TEXTURE_ADDRESS_MODE)fill->address;
   desc.MaxAnisotropy = SAMPLER_MAX_ANISOTROPY;
   desc.ComparisonFunc = D3D10_DDI_COMPARISON_LESS_EQUAL;
   memset(desc.BorderColor, 0, sizeof(desc.BorderColor));
   return weft_create_sampler(device, &desc);
}

static void
add_texture(struct ddi *ddi, const struct fill *fill,
            const D3D10DDIARG_CREATESHADERRESOURCEVIEW *view)
{
   struct weft_device *device = ddi->device;
   const unsigned slot = ddi->base.texture_count++;

   ddi->views[slot] = weft_create_shader_resource_view(device, view);
   ddi->samplers[slot] = create_sampler(device, fill);
   check();
   device->funcs.pfnPsSetShaderResources(device->handle, slot, 1, &ddi->views[slot]);
   device->funcs.pfnPsSetSamplers(device->handle, slot, 1, &ddi->samplers[slot]);
}

static void
ddi_add_noise(struct canvas *canvas, const struct fill *fill)
{
   struct ddi *ddi = (struct ddi *)canvas;
   const bool cube = fill->target == PIPE_TEXTURE_CUBE, volume = fill->target == PIPE_TEXTURE_3D;
   D3D10DDI_MIPINFO levels[MAX_LEVELS];
   D3D10_DDIARG_SUBRESOURCE_UP data[CUBE_FACES * MAX_LEVELS];
   const D3D10DDIARG_CREATERESOURCE desc = {
      .pMipInfoList = levels,
      .pInitialDataUP = data,
      .ResourceDimension = cube     ? D3D10DDIRESOURCE_TEXTURECUBE
                           : volume ? D3D10DDIRESOURCE_TEXTURE3D
                                    : D3D10DDIRESOURCE_TEXTURE2D,
      .BindFlags = D3D10_DDI_BIND_SHADER_RESOURCE,
      .Format = formats[fill->format],
      .SampleDesc = {.Count = 1},
      .MipLevels = fill_level_count(fill),
      .ArraySize = cube ? CUBE_FACES : 1,
   };

   for (unsigned i = 0; i < desc.MipLevels; i++) {
      const struct noise noise = fill_noise(fill, i);
      const unsigned depth = cube ? 1 : noise.depth;

      levels[i] =
         (D3D10DDI_MIPINFO){noise.width, noise.height, depth, noise.width, noise.height, depth};
      for (size_t face = 0; face < desc.ArraySize; face++) {
         data[face * desc.MipLevels + i] = (D3D10_DDIARG_SUBRESOURCE_UP){
            (char *)noise.texels + face * noise.slice_B, noise.row_B, noise.slice_B};
      }
   }

   D3D10DDIARG_CREATESHADERRESOURCEVIEW view = {weft_create_resource(ddi->device, &desc),
                                                desc.Format, desc.ResourceDimension};

   if (cube)
      view.TexCube.MipLevels = desc.MipLevels;
   else if (volume)
      view.Tex3D.MipLevels = desc.MipLevels;
   else
      view.Tex2D =
         (D3D10DDIARG_TEX2D_SHADERRESOURCEVIEW){.MipLevels = desc.MipLevels, .ArraySize = 1};
   for (unsigned i = 0; i < desc.MipLevels; i++)
      free((void *)data[i].pSysMem);
   add_texture(ddi, fill, &view);
}

static void
ddi_add_shadow_map(struct canvas *canvas, const struct fill *fill)
{
   struct ddi *ddi = (struct ddi *)canvas;
   const D3D10DDIARG_CREATESHADERRESOURCEVIEW view = {
      create_target(ddi->device, D3D10_DDI_BIND_DEPTH_STENCIL | D3D10_DDI_BIND_SHADER_RESOURCE,
                    DXGI_FORMAT_R32_TYPELESS),
      DXGI_FORMAT_R32_FLOAT,
      D3D10DDIRESOURCE_TEXTURE2D,
      .Tex2D = {.MipLevels = 1, .ArraySize = 1},
   };

   ddi->shadow_view = create_depth_view(ddi->device, view.hDrvResource, DXGI_FORMAT_D32_FLOAT);
   add_texture(ddi, fill, &view);
}

static void
ddi_bind_texture(struct canvas *canvas, unsigned index)
{
   struct ddi *ddi = (struct ddi *)canvas;
   const D3D10DDI_HSHADERRESOURCEVIEW views[CANVAS_MAX_TEXTURES] = {ddi->views[index]};

   ddi->device->funcs.pfnPsSetShaderResources(ddi->device->handle, 0, canvas->texture_count, views);
}

static void
ddi_set_shader(struct canvas *canvas, unsigned index, const struct canvas_shader *text)
{
   struct weft_device *device = ((struct ddi *)canvas)->device;

   if (!text) {
      device->funcs.pfnPsSetShader(device->handle, (D3D10DDI_HSHADER){0});
      weft_destroy(device, canvas->shaders[index]);
   }
   canvas->shaders[index] = text && text->direct3d
                               ? weft_create_shader_from_text(device, text->direct3d).pDrvPrivate
                               : NULL;
   check();
}

static void
ddi_bind_shader(struct canvas *canvas, unsigned index)
{
   const struct weft_device *device = ((struct ddi *)canvas)->device;

   device->funcs.pfnPsSetShader(device->handle, (D3D10DDI_HSHADER){canvas->shaders[index]});
}

static void
ddi_set_vertices(struct canvas *canvas, const struct vertex *vertices, unsigned count)
{
   struct weft_device *device = ((struct ddi *)canvas)->device;
   const UINT stride_B = sizeof(*vertices), offset_B = 0;
   const D3D10DDI_HRESOURCE buffer =
      weft_create_buffer(device, D3D10_DDI_BIND_VERTEX_BUFFER, count * stride_B, vertices);

   device->funcs.pfnIaSetVertexBuffers(device->handle, 0, 1, &buffer, &stride_B, &offset_B);
}

static void
ddi_set_constant(struct canvas *canvas, const float value[4])
{
   struct ddi *ddi = (struct ddi *)canvas;

   ddi->device->funcs.pfnDefaultConstantBufferUpdateSubresourceUP(
      ddi->device->handle, ddi->constant, 0, NULL, value, 0, 0);
}

static void
ddi_set_mode(struct canvas *canvas, enum canvas_mode mode)
{
   struct ddi *ddi = (struct ddi *)canvas;
   struct weft_device *device = ddi->device;

   device->funcs.pfnSetBlendState(device->handle, ddi->blends[mode], (float[]){1, 1, 1, 1}, ~0u);
   device->funcs.pfnSetDepthStencilState(device->handle, ddi->depths[mode], 0);
}

static void
ddi_set_viewport(struct canvas *canvas, unsigned size_px)
{
   const struct weft_device *device = ((struct ddi *)canvas)->device;

   device->funcs.pfnSetViewports(device->handle, 1, 0,
                                 &(D3D10_DDI_VIEWPORT){0, 0, size_px, size_px, 0, 1});
}

static void
ddi_begin_pass(struct canvas *canvas, const float *colour)
{
   struct ddi *ddi = (struct ddi *)canvas;
   const D3D10DDI_DEVICEFUNCS *funcs = &ddi->device->funcs;
   const D3D10DDI_HDEVICE device = ddi->device->handle;

   if (colour) {
      funcs->pfnSetRenderTargets(device, &ddi->target_view, 1, 0, ddi->depth_view);
      funcs->pfnPsSetShaderResources(device, 0, canvas->texture_count, ddi->views);
      funcs->pfnClearRenderTargetView(device, ddi->target_view, (float *)colour);
      funcs->pfnClearDepthStencilView(device, ddi->depth_view,
                                      D3D10_DDI_CLEAR_DEPTH | D3D10_DDI_CLEAR_STENCIL, 1, 0);
   } else {
      ddi_bind_texture(canvas, 0);
      funcs->pfnSetRenderTargets(device, NULL, 0, 1, ddi->shadow_view);
      funcs->pfnClearDepthStencilView(device, ddi->shadow_view, D3D10_DDI_CLEAR_DEPTH, 1, 0);
   }
}

static void
ddi_draw(struct canvas *canvas, unsigned first, unsigned count)
{
   const struct weft_device *device = ((struct ddi *)canvas)->device;

   device->funcs.pfnDraw(device->handle, count, first);
}

static void
read_back(const struct ddi *ddi, D3D10DDI_HRESOURCE staging, unsigned size_px, uint8_t *pixels)
{
   const struct weft_device *device = ddi->device;
   const D3D10_DDI_BOX box = {.right = size_px, .bottom = size_px, .back = 1};
   D3D10DDI_MAPPED_SUBRESOURCE mapped;

   device->funcs.pfnResourceCopyRegion(device->handle, staging, 0, 0, 0, 0, ddi->target, 0, &box);
   device->funcs.pfnStagingResourceMap(device->handle, staging, 0, D3D10_DDI_MAP_READ, 0, &mapped);
   check();
   for (size_t y = 0; y < size_px; y++)
      memcpy(pixels + y * size_px * 4, (char *)mapped.pData + y * mapped.RowPitch, size_px * 4);
   device->funcs.pfnStagingResourceUnmap(device->handle, staging, 0);
}

/* Reading back even one pixel waits for the drawing. */
static void
ddi_wait(struct canvas *canvas)
{
   struct ddi *ddi = (struct ddi *)canvas;
   uint8_t pixel[4];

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

static void
bind_targets(struct ddi *ddi, bool with_depth)
{
   struct weft_device *device = ddi->device;
   const DXGI_FORMAT colour = DXGI_FORMAT_R8G8B8A8_UNORM, depth = DXGI_FORMAT_D24_UNORM_S8_UINT;

   ddi->target = create_target(device, D3D10_DDI_BIND_RENDER_TARGET, colour);
   ddi->staging_pixel = create_staging(device, 1);
   ddi->target_view = weft_create_render_target_view(
      device, &(D3D10DDIARG_CREATERENDERTARGETVIEW){ddi->target, colour, D3D10DDIRESOURCE_TEXTURE2D,
                                                    .Tex2D = {0, 0, 1}});
   if (with_depth) {
      ddi->depth_view = create_depth_view(
         device, create_target(device, D3D10_DDI_BIND_DEPTH_STENCIL, depth), depth);
   }
   device->funcs.pfnClearRenderTargetView(device->handle, ddi->target_view, (float[4]){0});
   device->funcs.pfnSetRenderTargets(device->handle, &ddi->target_view, 1, 0, ddi->depth_view);
   ddi_set_viewport(&ddi->base, BENCH_SIZE_PX);
}

static void
create_mode(struct ddi *ddi, enum canvas_mode mode)
{
   const D3D10_DDI_DEPTH_STENCILOP_DESC keep = {
      D3D10_DDI_STENCIL_OP_KEEP, D3D10_DDI_STENCIL_OP_KEEP, D3D10_DDI_STENCIL_OP_KEEP,
      D3D10_DDI_COMPARISON_ALWAYS};
   const D3D10_DDI_DEPTH_STENCIL_DESC depth = {
      .DepthEnable = mode >= CANVAS_SOLID,
      .DepthWriteMask = mode == CANVAS_SOLID,
      .DepthFunc = D3D10_DDI_COMPARISON_LESS,
      .FrontFace = keep,
      .BackFace = keep,
   };
   const D3D10_DDI_BLEND_DESC blend = {
      .BlendEnable = {mode == CANVAS_BLENDED || mode == CANVAS_TRANSLUCENT},
      .SrcBlend = D3D10_DDI_BLEND_SRC_ALPHA,
      .DestBlend = D3D10_DDI_BLEND_INV_SRC_ALPHA,
      .BlendOp = D3D10_DDI_BLEND_OP_ADD,
      .SrcBlendAlpha = D3D10_DDI_BLEND_ONE,
      .DestBlendAlpha = D3D10_DDI_BLEND_INV_SRC_ALPHA,
      .BlendOpAlpha = D3D10_DDI_BLEND_OP_ADD,
      .RenderTargetWriteMask = {mode == CANVAS_RED_ONLY ? 0x1 : 0xf},
   };

   ddi->depths[mode] = weft_create_depth_stencil_state(ddi->device, &depth);
   ddi->blends[mode] = weft_create_blend_state(ddi->device, &blend);
}

static void
bind_plain_state(struct ddi *ddi)
{
   struct weft_device *device = ddi->device;
   const D3D10DDI_DEVICEFUNCS *funcs = &device->funcs;
   const D3D10DDIARG_INPUT_ELEMENT_DESC elements[] = {
      {0, offsetof(struct vertex, position), DXGI_FORMAT_R32G32B32A32_FLOAT, .InputRegister = 0},
      {0, offsetof(struct vertex, texcoord), DXGI_FORMAT_R32G32B32A32_FLOAT, .InputRegister = 1},
   };
   const D3D10DDIARG_CREATEELEMENTLAYOUT layout = {elements, 2};
   const D3D10_DDI_RASTERIZER_DESC no_culling = {D3D10_DDI_FILL_SOLID, D3D10_DDI_CULL_NONE,
                                                 .DepthClipEnable = true};

   for (unsigned mode = 0; mode < CANVAS_MODE_COUNT; mode++)
      create_mode(ddi, mode);
   ddi->constant =
      weft_create_buffer(device, D3D10_DDI_BIND_CONSTANT_BUFFER, sizeof(float[4]), NULL);

   ddi_set_mode(&ddi->base, CANVAS_PLAIN);
   funcs->pfnPsSetConstantBuffers(device->handle, 0, 1, &ddi->constant);
   funcs->pfnIaSetInputLayout(device->handle, weft_create_element_layout(device, &layout));
   funcs->pfnIaSetTopology(device->handle, D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
   funcs->pfnVsSetShader(device->handle, weft_create_shader_from_text(device, vertex_shader));
   funcs->pfnSetRasterizerState(device->handle, weft_create_rasterizer_state(device, &no_culling));
}

struct canvas *
canvas_create_d3d10(bool with_depth)
{
   struct ddi *ddi = bench_alloc(sizeof(*ddi));

   ddi->base = (struct canvas){
      .job = {.destroy = ddi_destroy, .read = ddi_read},
      .add_noise = ddi_add_noise,
      .add_shadow_map = ddi_add_shadow_map,
      .bind_texture = ddi_bind_texture,
      .set_shader = ddi_set_shader,
      .bind_shader = ddi_bind_shader,
      .set_vertices = ddi_set_vertices,
      .set_constant = ddi_set_constant,
      .set_mode = ddi_set_mode,
      .set_viewport = ddi_set_viewport,
      .begin_pass = ddi_begin_pass,
      .draw = ddi_draw,
      .wait = ddi_wait,
   };
   ddi->device = weft_create_device(NULL);
   check();
   bind_targets(ddi, with_depth);
   bind_plain_state(ddi);
   check();
   return &ddi->base;
}

static void
run_small_draws(struct job *job)
{
   struct ddi *ddi = (struct ddi *)job;
   const struct weft_device *device = ddi->device;

   for (unsigned i = 0; i < ddi->base.vertex_count / FILL_CELL_VERTICES; i++) {
      device->funcs.pfnPsSetSamplers(device->handle, 0, 1, &ddi->samplers[i % 2]);
      ddi_draw(&ddi->base, i * FILL_CELL_VERTICES, FILL_CELL_VERTICES);
   }
   ddi_wait(&ddi->base);
}

struct job *
ddi_d3d10_start(const void *workload, struct error *error)
{
   struct ddi *ddi = (struct ddi *)canvas_fill_on_weft(workload, error);
   struct fill fill = fill_resolve(workload);

   if (fill.small_draws) {
      fill.mip = SAMPLER_MIP_POINT;
      ddi->samplers[1] = create_sampler(ddi->device, &fill);
      ddi->base.job.run = run_small_draws;
   }
   return &ddi->base.job;
}
