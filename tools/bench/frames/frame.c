/* SPDX-License-Identifier: MIT */

/* The device, and the job that draws a workload's frames on it. */

#include "frame.h"

#include <stdlib.h>
#include <string.h>

struct frame frame;

static struct {
   const struct frame_workload *workload;
   ID3D11Buffer *constants;
   ID3D11Asynchronous *event;
   struct surface pixel;
   unsigned frame_count;
} state;

static struct kept {
   IUnknown *object;
   struct kept *next;
} *kept;

void
frame_check(HRESULT result, const char *call)
{
   if (FAILED(result))
      bench_die("%s failed with %#x", call, (unsigned)result);
}

void *
frame_keep(void *object)
{
   struct kept *newest = bench_alloc(sizeof(*newest));

   *newest = (struct kept){object, kept};
   kept = newest;
   return object;
}

void
frame_release_all(void)
{
   for (struct kept *next; kept; kept = next) {
      next = kept->next;
      IUnknown_Release(kept->object);
      free(kept);
   }
}

void
frame_use(const struct program *program)
{
   DO(IASetInputLayout, program->layout);
   DO(VSSetShader, program->vertex, NULL, 0);
   DO(PSSetShader, program->pixel, NULL, 0);
}

void
frame_bind(const struct surface *target, const struct surface *depth)
{
   ID3D11ShaderResourceView *const none[4] = {0};
   const float size_px = (target ? target : depth)->size_px;

   DO(PSSetShaderResources, 0, COUNT(none), none);
   DO(OMSetRenderTargets, !!target, target ? &target->target : NULL, depth ? depth->depth : NULL);
   DO(RSSetViewports, 1, &(D3D11_VIEWPORT){0, 0, size_px, size_px, 0, 1});
}

void
frame_clear(const struct surface *target, const struct surface *depth)
{
   if (target)
      DO(ClearRenderTargetView, target->target, world_sky);
   if (depth)
      DO(ClearDepthStencilView, depth->depth, D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 1, 0);
}

void
frame_set_constants(const void *data, size_t size_B)
{
   D3D11_MAPPED_SUBRESOURCE mapped;

   CHECK(frame.context, Map, (ID3D11Resource *)state.constants, 0, D3D11_MAP_WRITE_DISCARD, 0,
         &mapped);
   memcpy(mapped.pData, data, size_B);
   DO(Unmap, (ID3D11Resource *)state.constants, 0);
}

void
frame_bind_mesh(const struct mesh *mesh)
{
   DO(IASetVertexBuffers, 0, 1, &mesh->vertices, &(UINT){sizeof(struct world_vertex)}, &(UINT){0});
   DO(IASetIndexBuffer, mesh->indices, DXGI_FORMAT_R16_UINT, 0);
}

void
frame_draw_object(const struct mesh *mesh, const struct world_object *object)
{
   frame_set_constants(object, sizeof(*object));
   DO(DrawIndexed, mesh->index_count, 0, 0);
}

void
frame_draw_screen(const struct program *program, ID3D11ShaderResourceView *view,
                  const float constants[8])
{
   frame_use(program);
   if (constants)
      frame_set_constants(constants, sizeof(float[8]));
   DO(PSSetShaderResources, 0, 1, &view);
   DO(Draw, 3, 0);
}

void
frame_show(const struct surface *surface, float scale, unsigned cell, unsigned side)
{
   const struct program stretch = frame_program("vs_screen", "ps_stretch");
   const unsigned size_px = BENCH_SIZE_PX / side, x = cell % side * size_px,
                  y = cell / side * size_px;

   frame_bind(&frame.target, NULL);
   DO(RSSetViewports, 1, &(D3D11_VIEWPORT){x, y, size_px, size_px, 0, 1});
   frame_draw_screen(&stretch, surface->view, (float[8]){scale, scale, scale, 1});
}

static struct surface
create_staging(unsigned size_px)
{
   const D3D11_TEXTURE2D_DESC desc = {size_px,
                                      size_px,
                                      1,
                                      1,
                                      RGBA8,
                                      {1},
                                      D3D11_USAGE_STAGING,
                                      .CPUAccessFlags = D3D11_CPU_ACCESS_READ};

   return frame_surface_from(&desc, NULL);
}

static void
read_back(const struct surface *staging, uint8_t *pixels)
{
   const size_t size_px = staging->size_px;
   D3D11_MAPPED_SUBRESOURCE mapped;

   DO(CopySubresourceRegion, staging->texture, 0, 0, 0, 0, frame.target.texture, 0,
      &(D3D11_BOX){0, 0, 0, size_px, size_px, 1});
   CHECK(frame.context, Map, staging->texture, 0, D3D11_MAP_READ, 0, &mapped);
   for (size_t y = 0; y < size_px; y++)
      memcpy(pixels + y * size_px * 4, (char *)mapped.pData + y * mapped.RowPitch, size_px * 4);
   DO(Unmap, staging->texture, 0);
}

/* The pixel waits without spinning, and the event covers work that the pixel does not need. */
static void
frame_run(struct job *job)
{
   uint8_t pixel[4];
   HRESULT result;

   state.workload->draw();
   DO(End, state.event);
   read_back(&state.pixel, pixel);
   do
      result = DO(GetData, state.event, NULL, 0, 0);
   while (result == S_FALSE);
   frame_check(result, "GetData");
   state.frame_count++;
}

static void
frame_prepare(struct job *job)
{
   if (state.workload->renew)
      state.workload->renew(state.frame_count);
}

static void
frame_read(struct job *job, uint8_t *picture)
{
   const struct surface staging = create_staging(BENCH_SIZE_PX);

   if (state.workload->show)
      state.workload->show();
   read_back(&staging, picture);
}

static void
frame_destroy(struct job *job)
{
   DO(ClearState);
   frame_release_all();
}

struct job *
frame_start(const void *workload, struct error *error)
{
   static struct job job = {frame_run, frame_destroy, frame_prepare, frame_read, .units = 1};
   const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;

   frame_check(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, &level, 1,
                                 D3D11_SDK_VERSION, &frame.device, NULL, &frame.context),
               "D3D11CreateDevice");
   frame_keep(frame.device);
   frame_keep(frame.context);
   frame.target = frame_surface(BENCH_SIZE_PX, RGBA8, 1);
   frame.depth = frame_surface(BENCH_SIZE_PX, DXGI_FORMAT_D24_UNORM_S8_UINT, 1);

   state.workload = workload;
   state.constants = frame_buffer(D3D11_BIND_CONSTANT_BUFFER, sizeof(struct world_object), NULL);
   state.event = CREATE(CreateQuery, &(D3D11_QUERY_DESC){D3D11_QUERY_EVENT});
   state.pixel = create_staging(1);

   ID3D11Buffer *const constants[] = {
      frame_buffer(D3D11_BIND_CONSTANT_BUFFER, sizeof(world_view), &world_view), state.constants};

   DO(VSSetConstantBuffers, 0, 2, constants);
   DO(HSSetConstantBuffers, 0, 2, constants);
   DO(DSSetConstantBuffers, 0, 2, constants);
   DO(PSSetConstantBuffers, 0, 2, constants);
   DO(CSSetConstantBuffers, 0, 2, constants);
   DO(IASetPrimitiveTopology, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
   frame_set_sampler(D3D11_FILTER_MIN_MAG_MIP_LINEAR, D3D11_TEXTURE_ADDRESS_WRAP);
   frame_bind(&frame.target, &frame.depth);
   frame_clear(&frame.target, &frame.depth);

   state.workload->set_up();
   return &job;
}
