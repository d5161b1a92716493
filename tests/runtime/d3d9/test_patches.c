/* SPDX-License-Identifier: MIT */

/* Patches and displacement maps. Pixel (x, y) is at (x / 8 - 1, 1 - y / 8) in clip space. */

#include "support/api9.h"

#define DIAGONAL 0.70710678f

struct point {
   float x, y, z, normal[3], u, v;
};

#define POSITION {0, 0, D3DDECLTYPE_FLOAT3, D3DDECLMETHOD_DEFAULT, D3DDECLUSAGE_POSITION}
#define NORMAL   {0, 12, D3DDECLTYPE_FLOAT3, D3DDECLMETHOD_DEFAULT, D3DDECLUSAGE_NORMAL}

static const D3DRECTPATCH_INFO cubic = {0, 0, 4, 4, 4, D3DBASIS_BEZIER, D3DDEGREE_CUBIC};
static const D3DTRIPATCH_INFO flat = {0, 3, D3DBASIS_BEZIER, D3DDEGREE_LINEAR};
static const float fine[] = {16, 16, 16, 16}, coarse[] = {1, 1, 1, 1};

static void
clear(void)
{
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, BLACK, 1, 0);
}

static void
bind_points(const struct point *points, UINT count)
{
   CALL(SetStreamSource, 0, new_buffer(points, count * sizeof(*points), 0), 0, sizeof(*points));
}

static void
show_white(void)
{
   STATE(LIGHTING, FALSE);
   set_declaration((D3DVERTEXELEMENT9[]){POSITION, NORMAL, D3DDECL_END()});
}

/* The colour is the magnitude of what the method makes. */
static void
show_method(D3DDECLMETHOD method, D3DDECLTYPE type, WORD offset_B)
{
   set_declaration((D3DVERTEXELEMENT9[]){
      POSITION, {0, offset_B, type, method, D3DDECLUSAGE_SAMPLE}, D3DDECL_END()});
   set_vertex_shader("vs_2_0\ndcl_position v0\ndcl_sample v1\nmov oPos, v0\nabs oD0, v1");
}

/* Every basis spreads evenly spaced points evenly. These then just cover the target. */
static void
bind_plane(UINT side, float inset)
{
   struct point points[8 * 8];

   for (UINT y = 0; y < side; y++) {
      for (UINT x = 0; x < side; x++)
         points[y * side + x] = (struct point){2 * (x - inset) / (side - 1 - 2 * inset) - 1,
                                               1 - 2 * (y - inset) / (side - 1 - 2 * inset)};
   }
   bind_points(points, side * side);
}

static void
every_basis_and_degree_spans_its_parameters(void **state)
{
   static const struct {
      D3DBASISTYPE basis;
      D3DDEGREETYPE degree;
      UINT side, inset;
   } cases[] = {
      {D3DBASIS_BEZIER, 1, 2},     {D3DBASIS_BEZIER, 3, 4},     {D3DBASIS_BEZIER, 3, 7},
      {D3DBASIS_BEZIER, 5, 6},     {D3DBASIS_BSPLINE, 1, 3},    {D3DBASIS_BSPLINE, 3, 4, 1},
      {D3DBASIS_BSPLINE, 3, 6, 1}, {D3DBASIS_BSPLINE, 5, 8, 2}, {D3DBASIS_INTERPOLATE, 3, 5, 1},
   };

   show_method(D3DDECLMETHOD_UV, D3DDECLTYPE_UNUSED, 0);
   for (size_t i = 0; i < sizeof(cases) / sizeof(*cases); i++) {
      const UINT side = cases[i].side;

      clear();
      bind_plane(side, cases[i].inset);
      CALL(DrawRectPatch, 0, (float[]){3, 5, 3, 5},
           &(D3DRECTPATCH_INFO){0, 0, side, side, side, cases[i].basis, cases[i].degree});
      expect_pixel(4, 12, 0xff40bf00, 1);
      expect_pixel(15, 1, 0xffef1000, 1);
   }
}

static void
any_segments_cover_each_pixel_once(void **state)
{
   static const float segments[][4] = {
      {1, 7, 3, 2}, {2.5f, 2.5f, 2.5f, 2.5f}, {300, 1, 300, 1}, {100, 0, -4, 9}};
   IDirect3DQuery9 *query;
   DWORD count;

   show_white();
   bind_plane(4, 0);
   CALL(CreateQuery, D3DQUERYTYPE_OCCLUSION, &query);
   keep(query);
   for (UINT i = 0; i < 8; i++) {
      STATE(PATCHEDGESTYLE, i % 2);
      OK(IDirect3DQuery9_Issue(query, D3DISSUE_BEGIN));
      CALL(DrawRectPatch, 0, segments[i / 2], &cubic);
      OK(IDirect3DQuery9_Issue(query, D3DISSUE_END));
      OK(IDirect3DQuery9_GetData(query, &count, sizeof(count), D3DGETDATA_FLUSH));
      assert_int_equal(count, SIDE * SIDE);
   }
}

/* The top edge rises from the middle row to 3/4 of its control points' height: row 2. */
static void
bind_arch(void)
{
   struct point points[16];

   for (UINT i = 0; i < 16; i++)
      points[i] = (struct point){i % 4 / 1.5f - 1, i == 1 || i == 2 ? 1 : (i >> 2) / -3.0f};
   bind_points(points, 16);
}

static void
expect_arch(bool is_round)
{
   expect_pixel(8, 1, BLACK, 0);
   expect_pixel(8, 3, is_round ? WHITE : BLACK, 0);
   expect_pixel(8, 12, WHITE, 0);
   clear();
}

static void
a_handle_keeps_points_and_segments(void **state)
{
   show_white();
   bind_arch();
   CALL(DrawRectPatch, UINT32_MAX, fine, &cubic);
   expect_arch(true);

   CALL(SetStreamSource, 0, NULL, 0, 0);
   CALL(DrawRectPatch, UINT32_MAX, NULL, NULL);
   expect_arch(true);
   CALL(DrawRectPatch, UINT32_MAX, coarse, NULL);
   expect_arch(false);
   CALL(DrawRectPatch, UINT32_MAX, (float[]){16, 1, 1, 1}, NULL);
   expect_arch(true);
   CALL(DrawRectPatch, UINT32_MAX, (float[]){1, 16, 16, 16}, NULL);
   expect_pixel(8, 1, BLACK, 0);

   CALL(DeletePatch, UINT32_MAX);
   INVALID(TRY(DeletePatch, UINT32_MAX));
   INVALID(TRY(DrawRectPatch, UINT32_MAX, fine, NULL));

   CALL(DrawRectPatch, 1, fine, &cubic);
   CALL(DrawTriPatch, 1, fine, &flat);
   INVALID(TRY(DrawRectPatch, 1, fine, NULL));
   CALL(DrawTriPatch, 1, fine, NULL);
}

static void
the_level_follows_depth(void **state)
{
   show_white();
   bind_arch();
   STATE(ENABLEADAPTIVETESSELLATION, TRUE);
   STATE(MAXTESSELLATIONLEVEL, float_bits(16));
   STATE(ADAPTIVETESS_W, float_bits(2));
   CALL(DrawRectPatch, 0, fine, &cubic);
   expect_arch(true);
   STATE(ADAPTIVETESS_W, float_bits(9));
   CALL(DrawRectPatch, 0, fine, &cubic);
   expect_arch(false);
}

static void
faulty_patches_are_refused(void **state)
{
   static const D3DRECTPATCH_INFO faulty[] = {
      {0, 0, 3, 3, 3, D3DBASIS_BEZIER, D3DDEGREE_QUADRATIC},
      {0, 0, 3, 4, 4, D3DBASIS_BSPLINE, D3DDEGREE_CUBIC},
      {0, 0, 2, 2, 2, D3DBASIS_INTERPOLATE, D3DDEGREE_LINEAR},
      {0, 0, 4, 4, 4, 3, D3DDEGREE_CUBIC},
      {0, 0, 257, 4, 257, D3DBASIS_BSPLINE, D3DDEGREE_CUBIC},
      {0, UINT32_MAX, 4, 4, UINT32_MAX, D3DBASIS_BEZIER, D3DDEGREE_CUBIC},
   };

   INVALID(TRY(DrawRectPatch, 0, fine, &cubic));
   show_method(D3DDECLMETHOD_PARTIALU, D3DDECLTYPE_FLOAT3, 0);
   for (size_t i = 0; i < sizeof(faulty) / sizeof(*faulty); i++)
      INVALID(TRY(DrawRectPatch, 1, fine, &faulty[i]));
   INVALID(TRY(DeletePatch, 1));
   INVALID(TRY(DrawRectPatch, 0, fine, NULL));
   INVALID(TRY(DrawTriPatch, 0, fine, &flat));

   show_white();
   INVALID(TRY(DrawTriPatch, 0, fine, &(D3DTRIPATCH_INFO){0, 9, D3DBASIS_BEZIER, D3DDEGREE_CUBIC}));
   INVALID(
      TRY(DrawTriPatch, 0, fine, &(D3DTRIPATCH_INFO){0, 10, D3DBASIS_BSPLINE, D3DDEGREE_CUBIC}));
}

/* As in the figure of D3DTRIPATCH_INFO, which faces the viewer. */
static void
a_triangle_has_barycentric_coordinates(void **state)
{
   bind_points((struct point[]){{0, 1}, {-1, -1}, {1, -1}}, 3);
   show_method(D3DDECLMETHOD_UV, D3DDECLTYPE_UNUSED, 0);
   CALL(DrawTriPatch, 0, fine, &flat);
   expect_pixel(10, 12, 0xff804000, 1);
   expect_pixel(1, 1, BLACK, 0);
}

static void
a_pole_has_a_normal_too(void **state)
{
   const D3DRECTPATCH_INFO linear = {0, 0, 2, 2, 2, D3DBASIS_BEZIER, D3DDEGREE_LINEAR};

   bind_points((struct point[]){{0, 1}, {0, 1}, {-1, -1}, {1, -1}}, 4);
   show_method(D3DDECLMETHOD_CROSSUV, D3DDECLTYPE_FLOAT3, 0);
   CALL(DrawRectPatch, 0, coarse, &linear);
   expect_pixel(8, 2, BLUE, 0);

   show_method(D3DDECLMETHOD_PARTIALU, D3DDECLTYPE_FLOAT3, 0);
   CALL(DrawRectPatch, 0, fine, &linear);
   expect_pixel(8, 4, 0xff800000, 1);
}

/* The normals lift the middle of the top edge by a quarter, to row 6. */
static void
expect_bulge(bool bulges)
{
   static const struct point points[] = {
      {-1, 0, 0, {-DIAGONAL, DIAGONAL}}, {1, 0, 0, {DIAGONAL, DIAGONAL}}, {0, -1, 0, {0, 0, -1}}};

   clear();
   CALL(DrawPrimitiveUP, D3DPT_TRIANGLELIST, 1, points, sizeof(*points));
   expect_pixel(8, 5, BLACK, 0);
   expect_pixel(8, 7, bulges ? WHITE : BLACK, 0);
   expect_pixel(8, 10, WHITE, 0);
}

static void
normals_curve_a_triangle(void **state)
{
   IDirect3DStateBlock9 *block;

   show_white();
   CALL(SetRenderState, 164, float_bits(8)); /* Direct3D 8's way */
   expect_bulge(false);

   CALL(SetNPatchMode, 8);
   CALL(CreateStateBlock, D3DSBT_VERTEXSTATE, &block);
   expect_bulge(true);
   STATE(POSITIONDEGREE, D3DDEGREE_LINEAR);
   expect_bulge(false);

   CALL(SetNPatchMode, 0);
   keep(block);
   OK(IDirect3DStateBlock9_Apply(block));
   assert_true(TRY(GetNPatchMode) == 8);
   expect_bulge(true);
}

static IDirect3DTexture9 *
bind_map(UINT width, UINT height, UINT levels, D3DFORMAT format)
{
   IDirect3DTexture9 *map =
      new_texture(width, height, levels, D3DUSAGE_DMAP, format, D3DPOOL_MANAGED);

   CALL(SetTexture, D3DDMAPSAMPLER, (IDirect3DBaseTexture9 *)map);
   return map;
}

static void
draw_square(float u)
{
   const struct point points[] = {
      {-1, 1, .u = u}, {1, 1, .u = u}, {-1, -1, .u = u}, {1, -1, .u = u}};

   CALL(DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, points, sizeof(*points));
}

static void
the_map_is_filtered(void **state)
{
   IDirect3DCubeTexture9 *cube;

   INVALID(TRY(CreateCubeTexture, 4, 1, D3DUSAGE_DMAP, D3DFMT_L16, D3DPOOL_MANAGED, &cube, NULL));
   write_level(bind_map(2, 1, 1, D3DFMT_L16), 0, (WORD[]){0x2020, 0xa0a0}, 4);
   show_method(D3DDECLMETHOD_LOOKUP, D3DDECLTYPE_FLOAT2, offsetof(struct point, u));
   CALL(SetNPatchMode, 2);
   draw_square(0.375f);
   expect_center(0xff202020);

   CALL(SetSamplerState, D3DDMAPSAMPLER, D3DSAMP_MAGFILTER, D3DTEXF_LINEAR);
   draw_square(0.375f);
   expect_center(0xff404040);
}

/* At a depth of 1, the LOD is log2 of the greatest level over the segments. */
static void
the_level_chooses_the_mip(void **state)
{
   IDirect3DTexture9 *map = bind_map(4, 4, 3, D3DFMT_A8R8G8B8);

   for (UINT level = 0; level < 3; level++)
      fill_level(map, level, (D3DCOLOR[]){RED, GREEN, BLUE}[level], 0);
   show_method(D3DDECLMETHOD_LOOKUP, D3DDECLTYPE_FLOAT2, offsetof(struct point, u));
   STATE(ADAPTIVETESS_W, float_bits(1));
   STATE(MAXTESSELLATIONLEVEL, float_bits(8));
   CALL(SetNPatchMode, 2);
   draw_square(0);
   expect_center(RED);

   CALL(SetSamplerState, D3DDMAPSAMPLER, D3DSAMP_MIPFILTER, D3DTEXF_POINT);
   draw_square(0);
   expect_center(BLUE);

   CALL(SetSamplerState, D3DDMAPSAMPLER, D3DSAMP_MIPFILTER, D3DTEXF_LINEAR);
   CALL(SetNPatchMode, 8 * DIAGONAL);
   draw_square(0);
   expect_pixel(8, 8, 0xff808000, 1);
}

/* Two segments make six vertices of a triangle. */
static void
a_presampled_map_has_a_texel_for_each_vertex(void **state)
{
   D3DCOLOR texels[4 * 4];

   for (UINT i = 0; i < 4 * 4; i++)
      texels[i] = i < 3 ? WHITE : i < 9 ? RED : GREEN;
   write_level(bind_map(4, 4, 1, D3DFMT_A8R8G8B8), 0, texels, sizeof(D3DCOLOR[4]));
   show_method(D3DDECLMETHOD_LOOKUPPRESAMPLED, D3DDECLTYPE_UNUSED, 0);
   CALL(SetSamplerState, D3DDMAPSAMPLER, D3DSAMP_MAGFILTER, D3DTEXF_GAUSSIANQUAD);
   CALL(SetSamplerState, D3DDMAPSAMPLER, D3DSAMP_DMAPOFFSET, 3);
   CALL(SetNPatchMode, 2);
   draw_square(0);
   expect_pixel(1, 1, RED, 0);
   expect_pixel(2, 12, RED, 0);
   expect_pixel(14, 14, GREEN, 0);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      TEST(every_basis_and_degree_spans_its_parameters),
      TEST(any_segments_cover_each_pixel_once),
      TEST(a_handle_keeps_points_and_segments),
      TEST(the_level_follows_depth),
      TEST(faulty_patches_are_refused),
      TEST(a_triangle_has_barycentric_coordinates),
      TEST(a_pole_has_a_normal_too),
      TEST(normals_curve_a_triangle),
      TEST(the_map_is_filtered),
      TEST(the_level_chooses_the_mip),
      TEST(a_presampled_map_has_a_texel_for_each_vertex),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
