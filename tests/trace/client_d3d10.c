/* SPDX-License-Identifier: MIT */

/* Every way that Direct3D 10 has of handing data to the driver, and of getting it back. */

#include <signal.h>
#include <string.h>

#include "client.h"

#define FORMAT       DXGI_FORMAT_R8G8B8A8_UNORM
#define TEXTURE_SIZE 20
#define PITCH        32 /* texels; wider than the texture */

static const char vertex_shader[] = "vs_4_0\n dcl_input v0.xyzw\n"
                                    "dcl_output_siv o0.xyzw, position\n dcl_output o1.xy\n"
                                    "mov o0.xy, v0.xyxx\n mov o0.zw, l(0, 0, 0, 1.0)\n"
                                    "mov o1.xy, v0.zwzz\n ret\n";
static const char pixel_shader[] = "ps_4_0\n dcl_sampler s0, mode_default\n"
                                   "dcl_resource_texture2d (float,float,float,float) t0\n"
                                   "dcl_input_ps linear v1.xy\n dcl_output o0.xyzw\n"
                                   "sample o0.xyzw, v1.xyxx, t0.xyzw, s0\n ret\n";

struct scene {
   struct weft_device *device;
   D3D10DDI_HRESOURCE target, texture, vertices, staging;
   D3D10DDI_HRENDERTARGETVIEW target_view;
   D3D10DDI_HQUERY query;
};

static D3D10DDI_HRESOURCE
create(struct weft_device *device, D3D10DDIARG_CREATERESOURCE desc, UINT width, UINT height)
{
   const D3D10DDI_MIPINFO level = {width, height, 1, width, height, 1};

   desc.pMipInfoList = &level;
   desc.SampleDesc.Count = desc.MipLevels = desc.ArraySize = 1;
   desc.ResourceDimension = desc.Format ? D3D10DDIRESOURCE_TEXTURE2D : D3D10DDIRESOURCE_BUFFER;
   return weft_create_resource(device, &desc);
}

static void
set_up(struct scene *scene)
{
   struct weft_device *device = scene->device;
   const D3D10DDI_DEVICEFUNCS *funcs = &device->funcs;
   const D3D10DDIARG_INPUT_ELEMENT_DESC element = {.Format = DXGI_FORMAT_R32G32B32A32_FLOAT};
   const D3D10_DDI_VIEWPORT viewport = {0, 0, CLIENT_SIZE, CLIENT_SIZE, 0, 1};
   uint32_t texels[TEXTURE_SIZE * PITCH];

   client_fill(texels, TEXTURE_SIZE * PITCH, 0);
   scene->texture = weft_create_texture_2d(device, D3D10_DDI_BIND_SHADER_RESOURCE, FORMAT,
                                           TEXTURE_SIZE, TEXTURE_SIZE, texels, PITCH * 4);
   scene->target =
      weft_create_texture_2d(device, D3D10_DDI_BIND_RENDER_TARGET | D3D10_DDI_BIND_PRESENT, FORMAT,
                             CLIENT_SIZE, CLIENT_SIZE, NULL, 0);
   scene->vertices = create(device,
                            (D3D10DDIARG_CREATERESOURCE){.Usage = D3D10_DDI_USAGE_DYNAMIC,
                                                         .BindFlags = D3D10_DDI_BIND_VERTEX_BUFFER,
                                                         .MapFlags = D3D10_DDI_CPU_ACCESS_WRITE},
                            4096, 1);
   scene->staging = create(device,
                           (D3D10DDIARG_CREATERESOURCE){.Usage = D3D10_DDI_USAGE_STAGING,
                                                        .MapFlags = D3D10_DDI_CPU_ACCESS_MASK,
                                                        .Format = FORMAT},
                           5, 5);
   scene->query = weft_create_query(device, &(D3D10DDIARG_CREATEQUERY){D3D10DDI_QUERY_OCCLUSION});
   scene->target_view = weft_create_render_target_view(
      device, &(D3D10DDIARG_CREATERENDERTARGETVIEW){
                 scene->target, FORMAT, D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {0, 0, 1}});

   D3D10DDI_HSHADERRESOURCEVIEW view = weft_create_shader_resource_view(
      device, &(D3D10DDIARG_CREATESHADERRESOURCEVIEW){
                 scene->texture, FORMAT, D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {0, 0, 1, 1}});
   D3D10DDI_HSAMPLER sampler = weft_create_sampler(
      device, &(D3D10_DDI_SAMPLER_DESC){D3D10_DDI_FILTER_MIN_MAG_MIP_POINT, 1, 1, 1, 0, 1,
                                        D3D10_DDI_COMPARISON_NEVER});

   funcs->pfnSetRenderTargets(device->handle, &scene->target_view, 1, 0,
                              (D3D10DDI_HDEPTHSTENCILVIEW){0});
   funcs->pfnSetViewports(device->handle, 1, 0, &viewport);
   funcs->pfnIaSetVertexBuffers(device->handle, 0, 1, &scene->vertices, &(UINT){16}, &(UINT){0});
   funcs->pfnIaSetInputLayout(
      device->handle,
      weft_create_element_layout(device, &(D3D10DDIARG_CREATEELEMENTLAYOUT){&element, 1}));
   funcs->pfnIaSetTopology(device->handle, D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
   funcs->pfnVsSetShader(device->handle, weft_create_shader_from_text(device, vertex_shader));
   funcs->pfnPsSetShader(device->handle, weft_create_shader_from_text(device, pixel_shader));
   funcs->pfnPsSetShaderResources(device->handle, 0, 1, &view);
   funcs->pfnPsSetSamplers(device->handle, 0, 1, &sampler);
}

static void
draw_triangle(const struct scene *scene, D3D10_DDI_MAP map, UINT first, float x)
{
   const struct weft_device *device = scene->device;
   const float vertices[3][4] = {{x, 1, 0, 0}, {x + 1, 1, 1, 0}, {x, -1, 0, 1}};
   D3D10DDI_MAPPED_SUBRESOURCE mapped;

   (map == D3D10_DDI_MAP_WRITE_DISCARD ? device->funcs.pfnDynamicIABufferMapDiscard
                                       : device->funcs.pfnDynamicIABufferMapNoOverwrite)(
      device->handle, scene->vertices, 0, map, 0, &mapped);
   memcpy((char *)mapped.pData + first * sizeof(*vertices), vertices, sizeof(vertices));
   device->funcs.pfnDynamicIABufferUnmap(device->handle, scene->vertices, 0);
   device->funcs.pfnDraw(device->handle, 3, first);
}

/* Part of the picture goes through the program, and into the next frame's texture. */
static void
feed_back(const struct scene *scene)
{
   const struct weft_device *device = scene->device;
   D3D10DDI_MAPPED_SUBRESOURCE mapped;

   device->funcs.pfnResourceCopyRegion(device->handle, scene->staging, 0, 0, 0, 0, scene->target, 0,
                                       &(D3D10_DDI_BOX){20, 2, 0, 25, 7, 1});
   device->funcs.pfnStagingResourceMap(device->handle, scene->staging, 0, D3D10_DDI_MAP_READWRITE,
                                       0, &mapped);
   ((uint8_t *)mapped.pData)[3 * mapped.RowPitch + 4] ^= 0xff;
   device->funcs.pfnStagingResourceUnmap(device->handle, scene->staging, 0);
   device->funcs.pfnResourceCopyRegion(device->handle, scene->texture, 0, 1, 7, 0, scene->staging,
                                       0, NULL);
}

static void
draw_frame(const struct scene *scene, unsigned frame)
{
   const struct weft_device *device = scene->device;
   uint32_t texels[4 * PITCH];
   UINT64 samples;

   client_fill(texels, 4 * PITCH, frame + 1);
   device->funcs.pfnResourceUpdateSubresourceUP(
      device->handle, scene->texture, 0, &(D3D10_DDI_BOX){2, 1, 0, 9, 5, 1}, texels, PITCH * 4, 0);
   device->funcs.pfnClearRenderTargetView(device->handle, scene->target_view,
                                          (FLOAT[]){0, 0, 1, 1});
   device->funcs.pfnQueryBegin(device->handle, scene->query);
   draw_triangle(scene, D3D10_DDI_MAP_WRITE_DISCARD, 0, -1);
   draw_triangle(scene, D3D10_DDI_MAP_WRITE_NOOVERWRITE, 100, (float)(frame % 8) / 16);
   device->funcs.pfnQueryEnd(device->handle, scene->query);
   feed_back(scene);
   do {
      weft_clear_error();
      device->funcs.pfnQueryGetData(device->handle, scene->query, &samples, sizeof(samples), 0);
   } while (weft_last_result() == DXGI_DDI_ERR_WASSTILLDRAWING);
}

bool
client_d3d10(unsigned frames, bool killed)
{
   struct scene scene = {weft_create_device(NULL)};

   if (!scene.device)
      return false;
   set_up(&scene);

   /* The driver refuses this before it looks at the array, and so must capture. */
   bool good = SUCCEEDED(weft_last_result());

   scene.device->funcs.pfnPsSetSamplers(scene.device->handle, 0, 1u << 30, &(D3D10DDI_HSAMPLER){0});
   good &= FAILED(weft_last_result());

   for (unsigned frame = 0; good && frame < frames; frame++) {
      draw_frame(&scene, frame);
      good = weft_present(scene.device, scene.target);
   }
   if (killed) {
      draw_frame(&scene, frames);
      raise(SIGKILL);
   }
   weft_destroy_device(scene.device);
   return good;
}

/* One device writes a texture, and another presents it. */
bool
client_shared(void)
{
   struct weft_device *writer = weft_create_device(NULL), *reader = weft_create_device(NULL);
   uint32_t texels[TEXTURE_SIZE * TEXTURE_SIZE];

   if (!writer || !reader)
      return false;

   D3D10DDI_HRESOURCE texture =
      create(writer,
             (D3D10DDIARG_CREATERESOURCE){.BindFlags = D3D10_DDI_BIND_RENDER_TARGET,
                                          .MiscFlags = D3D10_DDI_RESOURCE_MISC_SHARED,
                                          .Format = FORMAT},
             TEXTURE_SIZE, TEXTURE_SIZE);
   D3D10DDI_HRESOURCE opened = weft_open_resource(reader, texture);

   client_fill(texels, TEXTURE_SIZE * TEXTURE_SIZE, 1);
   writer->funcs.pfnResourceUpdateSubresourceUP(writer->handle, texture, 0, NULL, texels,
                                                TEXTURE_SIZE * 4, 0);
   writer->funcs.pfnFlush(writer->handle);

   bool good = weft_present(reader, opened);

   weft_destroy_device(reader);
   weft_destroy_device(writer);
   return good;
}
