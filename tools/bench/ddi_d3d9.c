/* SPDX-License-Identifier: MIT */

#include "ddi.h"

#include <stdlib.h>

#include <weft/weft_d3d9.h>

#include "fill.h"
#include "util/macros.h"

struct ddi {
   struct job job;
   struct weft_d3d9_device *device;
   HANDLE target;
   unsigned vertex_count;
};

static const char vertex_shader[] = "vs_3_0\n"
                                    "dcl_position v0\n"
                                    "dcl_texcoord v1\n"
                                    "dcl_position o0\n"
                                    "dcl_texcoord o1\n"
                                    "mov o0, v0\n"
                                    "mov o1, v1\n";

static const char pixel_shader[] = "ps_3_0\n"
                                   "dcl_texcoord v0.xy\n"
                                   "dcl_2d s0\n"
                                   "texld r0, v0, s0\n"
                                   "mov oC0, r0\n";

static void
bind_target(struct ddi *ddi)
{
   struct weft_d3d9_device *device = ddi->device;
   const struct weft_d3d9_image image = {
      D3DDDIFMT_A8B8G8R8, {.RenderTarget = true}, BENCH_SIZE_PX, BENCH_SIZE_PX};
   const D3DDDIARG_VIEWPORTINFO viewport = {0, 0, BENCH_SIZE_PX, BENCH_SIZE_PX};

   ddi->target = weft_d3d9_create_image(device, &image);
   device->funcs.pfnSetRenderTarget(device->handle, &(D3DDDIARG_SETRENDERTARGET){0, ddi->target});
   device->funcs.pfnSetViewport(device->handle, &viewport);
}

static void
bind_geometry(struct ddi *ddi, const struct fill *fill)
{
   struct weft_d3d9_device *device = ddi->device;
   const D3DDDI_DEVICEFUNCS *funcs = &device->funcs;
   const D3DDDIVERTEXELEMENT elements[] = {
      {0, offsetof(struct vertex, position), D3DDECLTYPE_FLOAT4, .Usage = D3DDECLUSAGE_POSITION},
      {0, offsetof(struct vertex, texcoord), D3DDECLTYPE_FLOAT4, .Usage = D3DDECLUSAGE_TEXCOORD},
   };
   struct vertex *vertices = fill_vertices(fill, &ddi->vertex_count);

   /* The first row is at y = 1 here, and pixel centres lie half a pixel up and left. */
   for (unsigned i = 0; i < ddi->vertex_count; i++) {
      vertices[i].position[0] -= 1.0f / BENCH_SIZE_PX;
      vertices[i].position[1] = 1.0f / BENCH_SIZE_PX - vertices[i].position[1];
   }

   const D3DDDIARG_SETSTREAMSOURCE stream = {
      .hVertexBuffer = weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA,
                                               ddi->vertex_count * sizeof(*vertices), vertices),
      .Stride = sizeof(*vertices),
   };

   free(vertices);
   funcs->pfnSetStreamSource(device->handle, &stream);
   funcs->pfnSetVertexShaderDecl(device->handle, weft_d3d9_create_declaration(device, elements, 2));
   funcs->pfnSetVertexShaderFunc(device->handle,
                                 weft_d3d9_create_shader_from_text(device, vertex_shader));
   funcs->pfnSetPixelShader(device->handle,
                            weft_d3d9_create_shader_from_text(device, pixel_shader));
   funcs->pfnSetRenderState(device->handle,
                            &(D3DDDIARG_RENDERSTATE){D3DDDIRS_CULLMODE, D3DCULL_NONE});
}

static void
bind_texture(struct weft_d3d9_device *device, const struct fill *fill)
{
   const struct weft_d3d9_image image = {
      D3DDDIFMT_A8B8G8R8,     {.Texture = true}, fill->size[0], fill->size[1], 1,
      fill_level_count(fill),
   };
   const D3DDDIARG_TEXTURESTAGESTATE states[] = {
      {0, D3DDDITSS_MINFILTER, D3DDDITEXF_LINEAR},
      {0, D3DDDITSS_MAGFILTER, D3DDDITEXF_LINEAR},
      {0, D3DDDITSS_MIPFILTER,
       fill->mip == SAMPLER_MIP_LINEAR ? D3DDDITEXF_LINEAR : D3DDDITEXF_POINT},
   };
   HANDLE texture = weft_d3d9_create_image(device, &image);

   for (unsigned level = 0; level < image.levels; level++) {
      const struct noise noise = fill_noise(fill, level);

      weft_d3d9_write(device, texture, level, noise.texels, noise.row_B, noise.height, 1);
      free(noise.texels);
   }
   device->funcs.pfnSetTexture(device->handle, 0, texture);
   for (unsigned i = 0; i < ARRAY_SIZE(states); i++)
      device->funcs.pfnSetTextureStageState(device->handle, &states[i]);
}

/* Reading back even one pixel waits for the drawing. */
static void
read_back(const struct ddi *ddi, unsigned size_px, uint8_t *pixels)
{
   if (weft_last_result() != S_OK ||
       !weft_d3d9_read(ddi->device, ddi->target, 0, pixels, size_px * 4, size_px, 1))
      bench_die("%s", weft_last_error());
}

static void
ddi_run(struct job *job)
{
   const struct ddi *ddi = (struct ddi *)job;
   const D3DDDIARG_DRAWPRIMITIVE draw = {D3DPT_TRIANGLELIST, 0, ddi->vertex_count / 3};
   uint8_t pixel[4];

   ddi->device->funcs.pfnDrawPrimitive(ddi->device->handle, &draw, NULL);
   read_back(ddi, 1, pixel);
}

static void
ddi_read(struct job *job, uint8_t *picture)
{
   read_back((struct ddi *)job, BENCH_SIZE_PX, picture);
}

static void
ddi_destroy(struct job *job)
{
   weft_d3d9_destroy_device(((struct ddi *)job)->device);
   free(job);
}

struct job *
ddi_d3d9_start(const void *workload, struct error *error)
{
   const struct fill fill = fill_resolve(workload);
   struct ddi *ddi = bench_alloc(sizeof(*ddi));

   ddi->job = (struct job){ddi_run, ddi_destroy, .read = ddi_read, .units = fill_units(&fill)};
   ddi->device = weft_d3d9_create_device(NULL);
   if (ddi->device) {
      bind_target(ddi);
      bind_geometry(ddi, &fill);
      bind_texture(ddi->device, &fill);
   }
   if (weft_last_result() == S_OK)
      return &ddi->job;

   error_set(error, "%s", weft_last_error());
   ddi_destroy(&ddi->job);
   return NULL;
}
