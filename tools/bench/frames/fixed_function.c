/* SPDX-License-Identifier: MIT */

/* The usual scene in Direct3D 9 with no shaders: three lights, highlights, two textures and fog. */

#include "workloads.h"

#include <d3d9.h>
#include <stdlib.h>
#include <string.h>

#define SIDE   8
#define FORMAT D3DFMT_A8R8G8B8

struct buffers {
   IDirect3DVertexBuffer9 *vertices;
   IDirect3DIndexBuffer9 *indices;
   unsigned vertex_count, triangle_count;
};

static IDirect3DDevice9 *device;
static IDirect3DSurface9 *target, *pixel, *staging_pixel;
static struct buffers torus, floor_mesh;
static struct world_object objects[SIDE * SIDE];

static struct buffers
create_buffers(struct world_mesh mesh)
{
   const UINT vertices_B = mesh.vertex_count * sizeof(*mesh.vertices);
   const UINT indices_B = mesh.index_count * sizeof(*mesh.indices);
   struct buffers made = {.vertex_count = mesh.vertex_count,
                          .triangle_count = mesh.index_count / 3};
   void *data;

   CHECK(device, CreateVertexBuffer, vertices_B, D3DUSAGE_WRITEONLY, 0, D3DPOOL_MANAGED,
         &made.vertices, NULL);
   CHECK(made.vertices, Lock, 0, 0, &data, 0);
   memcpy(data, mesh.vertices, vertices_B);
   CHECK(made.vertices, Unlock);

   CHECK(device, CreateIndexBuffer, indices_B, D3DUSAGE_WRITEONLY, D3DFMT_INDEX16, D3DPOOL_MANAGED,
         &made.indices, NULL);
   CHECK(made.indices, Lock, 0, 0, &data, 0);
   memcpy(data, mesh.indices, indices_B);
   CHECK(made.indices, Unlock);

   frame_keep(made.vertices);
   frame_keep(made.indices);
   free(mesh.vertices);
   free(mesh.indices);
   return made;
}

static void
set_stage(DWORD stage, unsigned size_px, D3DTEXTUREOP operation)
{
   uint32_t *texels = world_texels(size_px), *row = texels;
   IDirect3DTexture9 *texture;

   CHECK(device, CreateTexture, size_px, size_px, 0, 0, FORMAT, D3DPOOL_MANAGED, &texture, NULL);
   for (size_t level = 0, side = size_px; side; level++, side /= 2) {
      D3DLOCKED_RECT locked;

      CHECK(texture, LockRect, level, &locked, NULL, 0);
      for (size_t y = 0; y < side; y++, row += side)
         memcpy((char *)locked.pBits + y * locked.Pitch, row, side * sizeof(*row));
      CHECK(texture, UnlockRect, level);
   }
   free(texels);

   CHECK(device, SetTexture, stage, frame_keep(texture));
   CHECK(device, SetTextureStageState, stage, D3DTSS_COLOROP, operation);
   CHECK(device, SetTextureStageState, stage, D3DTSS_TEXCOORDINDEX, 0);
   for (unsigned filter = D3DSAMP_MAGFILTER; filter <= D3DSAMP_MIPFILTER; filter++)
      CHECK(device, SetSamplerState, stage, filter, D3DTEXF_LINEAR);
}

/* From rows that are meant for dp4. */
static void
set_transform(D3DTRANSFORMSTATETYPE which, const float (*rows)[4], unsigned count)
{
   D3DMATRIX matrix = {.m[3][3] = 1};

   for (unsigned i = 0; i < 4 * count; i++)
      matrix.m[i % 4][i / 4] = rows[i / 4][i % 4];
   CHECK(device, SetTransform, which, &matrix);
}

/* Lighting and fog need the eye's own space, which world_view's one matrix passes through. */
static void
set_camera(void)
{
   const float(*whole)[4] = world_view.projection;
   const float zoom = whole[0][0], depth_scale = whole[2][2] / whole[3][2];
   const float projection[4][4] = {
      {zoom}, {0, zoom}, {0, 0, depth_scale, whole[2][3] - depth_scale * whole[3][3]}, {0, 0, 1}};
   float view[3][4];

   for (unsigned i = 0; i < 4; i++) {
      view[0][i] = whole[0][i] / zoom;
      view[1][i] = whole[1][i] / zoom;
      view[2][i] = whole[3][i];
   }
   set_transform(D3DTS_VIEW, view, 3);
   set_transform(D3DTS_PROJECTION, projection, 4);
}

static void
set_states(void)
{
   static const D3DLIGHT9 lights[] = {
      {D3DLIGHT_DIRECTIONAL, {0.7f, 0.7f, 0.6f}, {0.6f, 0.6f, 0.6f}, .Direction = {-3, -5, 2}},
      {D3DLIGHT_POINT, {1, 0.3f, 0.2f}, .Position = {-3, 3, 0}, .Range = 20, .Attenuation1 = 0.5f},
      {D3DLIGHT_SPOT,
       {0.2f, 0.4f, 1},
       .Position = {3, 6, 0},
       .Direction = {0, -1, 0},
       .Range = 20,
       .Falloff = 1,
       .Attenuation0 = 1,
       .Theta = 0.5f,
       .Phi = 1.2f},
   };
   static const struct {
      D3DRENDERSTATETYPE state;
      union {
         DWORD bits;
         float number;
      };
   } states[] = {
      {D3DRS_AMBIENT, {0x303030}},      {D3DRS_SPECULARENABLE, {TRUE}},
      {D3DRS_NORMALIZENORMALS, {TRUE}}, {D3DRS_FOGENABLE, {TRUE}},
      {D3DRS_FOGCOLOR, {0x336699}},     {D3DRS_FOGVERTEXMODE, {D3DFOG_LINEAR}},
      {D3DRS_FOGSTART, {.number = 12}}, {D3DRS_FOGEND, {.number = 30}},
   };

   for (unsigned i = 0; i < COUNT(lights); i++) {
      CHECK(device, SetLight, i, &lights[i]);
      CHECK(device, LightEnable, i, TRUE);
   }
   for (unsigned i = 0; i < COUNT(states); i++)
      CHECK(device, SetRenderState, states[i].state, states[i].bits);
   CHECK(device, SetFVF, D3DFVF_XYZ | D3DFVF_NORMAL | D3DFVF_TEX1);
   set_stage(0, 512, D3DTOP_MODULATE);
   set_stage(1, 128, D3DTOP_MODULATE2X);
   set_camera();
}

static void
draw_objects(const struct buffers *mesh, const struct world_object *object, unsigned count)
{
   CHECK(device, SetStreamSource, 0, mesh->vertices, 0, sizeof(struct world_vertex));
   CHECK(device, SetIndices, mesh->indices);
   for (; count; count--, object++) {
      const D3DCOLORVALUE colour = {object->colour[0], object->colour[1], object->colour[2], 1};

      set_transform(D3DTS_WORLD, object->matrix, 3);
      CHECK(device, SetMaterial, &(D3DMATERIAL9){colour, colour, {1, 1, 1, 1}, .Power = 24});
      CHECK(device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, mesh->vertex_count, 0,
            mesh->triangle_count);
   }
}

static IDirect3DSurface9 *
create_staging(unsigned size_px)
{
   IDirect3DSurface9 *surface;

   CHECK(device, CreateOffscreenPlainSurface, size_px, size_px, FORMAT, D3DPOOL_SYSTEMMEM, &surface,
         NULL);
   return frame_keep(surface);
}

static void
read_back(IDirect3DSurface9 *from, IDirect3DSurface9 *staging, size_t size_px, uint8_t *pixels)
{
   static const unsigned from_bgra[4] = {2, 1, 0, 3};
   D3DLOCKED_RECT locked;

   CHECK(device, GetRenderTargetData, from, staging);
   CHECK(staging, LockRect, &locked, NULL, D3DLOCK_READONLY);
   for (size_t y = 0; y < size_px; y++) {
      for (size_t i = 0; i < 4 * size_px; i++)
         *pixels++ = ((uint8_t *)locked.pBits)[y * locked.Pitch + i / 4 * 4 + from_bgra[i % 4]];
   }
   CHECK(staging, UnlockRect);
}

static void
fixed_run(struct job *job)
{
   uint8_t corner[4];

   CHECK(device, Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL, 0xff336699,
         1, 0);
   CHECK(device, BeginScene);
   draw_objects(&torus, objects, COUNT(objects));
   draw_objects(&floor_mesh, &world_floor, 1);
   CHECK(device, EndScene);
   CHECK(device, StretchRect, target, &(RECT){0, 0, 1, 1}, pixel, NULL, D3DTEXF_NONE);
   read_back(pixel, staging_pixel, 1, corner);
}

static void
fixed_read(struct job *job, uint8_t *picture)
{
   read_back(target, create_staging(BENCH_SIZE_PX), BENCH_SIZE_PX, picture);
}

static void
fixed_destroy(struct job *job)
{
   frame_release_all();
}

struct job *
fixed_function_start(const void *unused, struct error *error)
{
   static struct job job = {fixed_run, fixed_destroy, .read = fixed_read, .units = 1};
   D3DPRESENT_PARAMETERS parameters = {
      BENCH_SIZE_PX,
      BENCH_SIZE_PX,
      FORMAT,
      .SwapEffect = D3DSWAPEFFECT_DISCARD,
      .hDeviceWindow = frame.window,
      .Windowed = TRUE,
      .EnableAutoDepthStencil = TRUE,
      .AutoDepthStencilFormat = D3DFMT_D24S8,
   };
   IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);

   if (!direct3d)
      bench_die("Direct3DCreate9 failed");
   frame_keep(direct3d);
   CHECK(direct3d, CreateDevice, 0, D3DDEVTYPE_HAL, frame.window,
         D3DCREATE_HARDWARE_VERTEXPROCESSING | D3DCREATE_FPU_PRESERVE, &parameters, &device);
   frame_keep(device);
   CHECK(device, GetRenderTarget, 0, &target);
   CHECK(device, CreateRenderTarget, 1, 1, FORMAT, D3DMULTISAMPLE_NONE, 0, FALSE, &pixel, NULL);
   frame_keep(target);
   frame_keep(pixel);
   staging_pixel = create_staging(1);

   torus = create_buffers(world_torus(12));
   floor_mesh = create_buffers(world_plane(32));
   for (unsigned i = 0; i < COUNT(objects); i++)
      objects[i] = world_place(i, SIDE);
   set_states();
   return &job;
}
