/* SPDX-License-Identifier: MIT */

/* Frames whose work is mostly vertices, triangles or draws. */

#include "workloads.h"

#define SMALL_SIDE 64
#define PATCH_SIDE 24
#define CARDS      1500

static struct program program;
static struct mesh mesh;
static struct surface shadow_map;
static struct world_object objects[SMALL_SIDE * SMALL_SIDE];
static unsigned object_count;

static void
place_tori(unsigned rings, unsigned side)
{
   mesh = frame_mesh(world_torus(rings));
   object_count = side * side;
   for (unsigned i = 0; i < object_count; i++)
      objects[i] = world_place(i, side);
}

static void
draw_objects(void)
{
   frame_use(&program);
   frame_bind_mesh(&mesh);
   for (unsigned i = 0; i < object_count; i++)
      frame_draw_object(&mesh, &objects[i]);
}

static void
draw_to_target(void)
{
   frame_clear(&frame.target, &frame.depth);
   draw_objects();
}

static void
set_up_dense(void)
{
   program = frame_program("vs_mesh", "ps_diffuse");
   place_tori(WORLD_DENSE_RINGS, WORLD_DENSE_SIDE);
}

const struct frame_workload frame_dense = {set_up_dense, draw_to_target};

static void
set_up_skinned(void)
{
   float bones[WORLD_BONES][3][4];

   world_pose(bones);

   ID3D11Buffer *buffer = frame_buffer(D3D11_BIND_CONSTANT_BUFFER, sizeof(bones), bones);

   DO(VSSetConstantBuffers, 2, 1, &buffer);
   program = frame_program("vs_skinned", "ps_diffuse");
   place_tori(WORLD_DENSE_RINGS, WORLD_DENSE_SIDE);
}

const struct frame_workload frame_skinned = {set_up_skinned, draw_to_target};

static void
set_up_depth_only(void)
{
   program = frame_program("vs_depth", NULL);
   shadow_map = frame_surface(BENCH_SIZE_PX, DXGI_FORMAT_R32_TYPELESS, 1);
   place_tori(WORLD_DENSE_RINGS, WORLD_DENSE_SIDE);
}

static void
draw_depth_only(void)
{
   frame_bind(NULL, &shadow_map);
   frame_clear(NULL, &shadow_map);
   draw_objects();
}

static void
show_depth(void)
{
   frame_show(&shadow_map, 1, 0, 1);
}

const struct frame_workload frame_depth_only = {set_up_depth_only, draw_depth_only, show_depth};

static void
set_up_small_objects(void)
{
   program = frame_program("vs_mesh", "ps_diffuse");
   place_tori(3, SMALL_SIDE);
}

const struct frame_workload frame_small_objects = {set_up_small_objects, draw_to_target};

static void
set_up_terrain(void)
{
   const struct surface heights = frame_texture(512);
   struct world_mesh patches = world_plane(PATCH_SIDE);

   patches.index_count = 4 * PATCH_SIDE * PATCH_SIDE;
   for (unsigned i = 0; i < patches.index_count; i++) {
      const unsigned column = i / 4 % PATCH_SIDE + i % 2, row = i / 4 / PATCH_SIDE + i / 2 % 2;

      patches.indices[i] = row * (PATCH_SIDE + 1) + column;
   }
   mesh = frame_mesh(patches);
   objects[object_count++] = world_floor;

   program = frame_program("vs_patch", "ps_diffuse");
   DO(HSSetShader, frame_shader("hs_terrain"), NULL, 0);
   DO(DSSetShader, frame_shader("ds_terrain"), NULL, 0);
   DO(DSSetShaderResources, 0, 1, &heights.view);
   DO(IASetPrimitiveTopology, D3D11_PRIMITIVE_TOPOLOGY_4_CONTROL_POINT_PATCHLIST);
}

const struct frame_workload frame_terrain = {set_up_terrain, draw_to_target};

static void
set_up_foliage(void)
{
   const D3D11_RASTERIZER_DESC two_sided = {D3D11_FILL_SOLID, D3D11_CULL_NONE,
                                            .DepthClipEnable = TRUE};
   const struct surface leaves = frame_texture(256);
   struct world_mesh card = world_plane(1);
   float places[CARDS][4];

   for (unsigned i = 0; i < card.vertex_count; i++) {
      card.vertices[i].position[0] /= 2;
      card.vertices[i].position[2] /= 2;
      card.vertices[i].texcoord[0] /= 2;
      card.vertices[i].texcoord[1] /= 2;
   }
   for (unsigned i = 0; i < CARDS; i++) {
      places[i][0] = 16 * world_random(4 * i) - 8;
      places[i][1] = 0.5f + world_random(4 * i + 1);
      places[i][2] = 20 * world_random(4 * i + 2) - 7;
      places[i][3] = 2 * world_random(4 * i + 3) - 1;
   }

   ID3D11Buffer *instances = frame_buffer(D3D11_BIND_VERTEX_BUFFER, sizeof(places), places);

   mesh = frame_mesh(card);
   program = frame_program("vs_cards", "ps_cutout");
   DO(IASetVertexBuffers, 1, 1, &instances, &(UINT){sizeof(*places)}, &(UINT){0});
   DO(RSSetState, CREATE(CreateRasterizerState, &two_sided));
   DO(PSSetShaderResources, 0, 1, &leaves.view);
}

static void
draw_foliage(void)
{
   frame_clear(&frame.target, &frame.depth);
   frame_use(&program);
   frame_bind_mesh(&mesh);
   DO(DrawIndexedInstanced, mesh.index_count, CARDS, 0, 0, 0);
}

const struct frame_workload frame_foliage = {set_up_foliage, draw_foliage};
