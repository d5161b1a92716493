/* SPDX-License-Identifier: MIT */

/* Degenerate draws, and vertices and indices at the edge of their memory. */

#include "support/api9.h"

#include <string.h>

static void
bind_corners(D3DCOLOR color)
{
   const struct corner corners[] = CORNERS(0, color);

   STATE(LIGHTING, FALSE);
   CALL(SetFVF, CORNER_FVF);
   CALL(SetStreamSource, 0, new_buffer(corners, sizeof(corners), 0), 0, sizeof(corners[0]));
}

static void
bind_indices(const DWORD *indices, UINT size_B)
{
   IDirect3DIndexBuffer9 *buffer;
   void *memory;

   CALL(CreateIndexBuffer, size_B, 0, D3DFMT_INDEX32, D3DPOOL_DEFAULT, &buffer, NULL);
   OK(IDirect3DIndexBuffer9_Lock(buffer, 0, 0, &memory, 0));
   memcpy(memory, indices, size_B);
   OK(IDirect3DIndexBuffer9_Unlock(buffer));
   CALL(SetIndices, keep(buffer));
}

/* The second element has four floats, of which the stride holds two. */
static const float short_vertices[] = {-1, 1, 0, 1, 1, 1, 0, 1, -1, -1, 0, 1, 1, -1, 0, 1};

static void
use_overhanging_layout(void)
{
   set_declaration((D3DVERTEXELEMENT9[]){{0, 0, D3DDECLTYPE_FLOAT2, 0, D3DDECLUSAGE_POSITION},
                                         {0, 8, D3DDECLTYPE_FLOAT4, 0, D3DDECLUSAGE_COLOR},
                                         D3DDECL_END()});
   set_vertex_shader("vs_2_0\ndcl_position v0\ndcl_color v1\nmov oPos, v0\nmov oD0, v1.xyxy\n");
}

static void
last_vertex_of_a_buffer_outlasts_a_short_stride(void **state)
{
   use_overhanging_layout();
   CALL(SetStreamSource, 0, new_buffer(short_vertices, sizeof(short_vertices), 0), 0, 16);
   CALL(DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2);
   expect_pixel(SIDE - 1, SIDE - 1, GREEN, 0);
}

/* One of the draws ends exactly where the driver's megabyte of uploads does. */
static void
last_user_vertex_outlasts_a_short_stride(void **state)
{
   use_overhanging_layout();
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET, WHITE, 0, 0);
   CALL(SetViewport, &(D3DVIEWPORT9){0, 0, 4, 4, 0, 1});
   STATE(ALPHABLENDENABLE, TRUE);
   STATE(BLENDOP, D3DBLENDOP_MIN);
   for (size_t i = 0; i <= (1 << 20) / sizeof(short_vertices); i++)
      CALL(DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, short_vertices, 16);
   expect_pixel(3, 3, GREEN, 0);
}

static void
indices_past_the_buffer_are_zero(void **state)
{
   bind_corners(GREEN);
   bind_indices((DWORD[]){1, 3, 2, 1, 2}, 5 * sizeof(DWORD));
   CALL(DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, 4, UINT32_MAX, 2);
   expect_center(BLACK);
   CALL(DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, 4, 0, 1000);
   expect_pixel(1, 1, GREEN, 0);
   expect_pixel(SIDE - 1, SIDE - 1, GREEN, 0);
}

static void
far_vertices_do_not_wrap_to_the_first(void **state)
{
   const DWORD turn = (1ull << 32) / sizeof(struct corner);

   bind_corners(RED);
   bind_indices((DWORD[]){turn, turn + 1, turn + 2, 0, 1, 2}, 6 * sizeof(DWORD));
   CALL(DrawPrimitive, D3DPT_TRIANGLELIST, turn, 1);
   CALL(DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, 4, 0, 1);
   CALL(DrawIndexedPrimitive, D3DPT_TRIANGLELIST, turn, 0, 4, 3, 1);
   expect_pixel(1, 1, BLACK, 0);
}

static void
negative_base_and_a_wrong_range_still_draw(void **state)
{
   bind_corners(GREEN);
   bind_indices((DWORD[]){100, 101, 102, 103}, 4 * sizeof(DWORD));
   CALL(DrawIndexedPrimitive, D3DPT_TRIANGLESTRIP, -100, 0, 1, 0, 2);
   expect_pixel(SIDE - 1, SIDE - 1, GREEN, 0);
}

static void
user_indices_may_start_above_zero(void **state)
{
   const struct corner corners[] = {
      {0}, {0}, {-1, 1, 0, GREEN}, {3, 1, 0, GREEN}, {-1, -3, 0, GREEN}};

   bind_corners(RED);
   CALL(DrawIndexedPrimitiveUP, D3DPT_TRIANGLELIST, 2, 3, 1, (WORD[]){2, 3, 4}, D3DFMT_INDEX16,
        corners, sizeof(corners[0]));
   expect_center(GREEN);
}

static void
empty_draws_succeed(void **state)
{
   const struct corner corners[] = CORNERS(0, RED);
   const WORD indices[] = {0, 1, 2};

   bind_corners(RED);
   for (D3DPRIMITIVETYPE type = D3DPT_POINTLIST; type <= D3DPT_TRIANGLEFAN; type++)
      CALL(DrawPrimitive, type, 0, 0);
   CALL(DrawIndexedPrimitiveUP, D3DPT_TRIANGLELIST, 0, 0, 1, indices, D3DFMT_INDEX16, corners,
        sizeof(corners[0]));
   expect_pixel(1, 1, BLACK, 0);
}

/* test_tools.py reads what these print. */
static void
refused_draws_are_told(void **state)
{
   INVALID(TRY(DrawPrimitive, D3DPT_POINTLIST, 0, 1));
   bind_corners(RED);
   CALL(DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, 4, 0, 1);
   for (UINT i = 0; i < 1000; i++)
      INVALID(TRY(DrawPrimitive, D3DPT_POINTLIST, 0, 6000000 + i / 2));
   expect_center(BLACK);
}

static void
many_queries_run_at_once(void **state)
{
   IDirect3DQuery9 *queries[100];

   bind_corners(GREEN);
   for (size_t i = 0; i < ARRAYSIZE(queries); i++) {
      CALL(CreateQuery, D3DQUERYTYPE_OCCLUSION, &queries[i]);
      assert_result(IDirect3DQuery9_Issue(queries[i], D3DISSUE_BEGIN), S_OK);
      CALL(DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2);
   }
   for (size_t i = 0; i < ARRAYSIZE(queries); i++)
      assert_result(IDirect3DQuery9_Issue(queries[i], D3DISSUE_END), S_OK);
   expect_center(GREEN);

   for (size_t i = 0; i < ARRAYSIZE(queries); i++) {
      DWORD samples;

      assert_result(
         IDirect3DQuery9_GetData(queries[i], &samples, sizeof(samples), D3DGETDATA_FLUSH), S_OK);
      assert_int_equal(samples, (ARRAYSIZE(queries) - i) * SIDE * SIDE);
      IDirect3DQuery9_Release(queries[i]);
   }
}

static void
stride_of_zero_repeats_one_vertex(void **state)
{
   bind_corners(RED);
   set_declaration((D3DVERTEXELEMENT9[]){{0, 0, D3DDECLTYPE_FLOAT3, 0, D3DDECLUSAGE_POSITION},
                                         {5, 0, D3DDECLTYPE_D3DCOLOR, 0, D3DDECLUSAGE_COLOR},
                                         D3DDECL_END()});
   CALL(SetStreamSource, 5, new_buffer((D3DCOLOR[]){RED, GREEN}, 8, 0), 4, 0);
   CALL(DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2);
   expect_center(GREEN);
}

static void
emptied_stream_lasts_until_the_scene_ends(void **state)
{
   CALL(BeginScene);
   bind_corners(GREEN);
   CALL(SetStreamSource, 0, NULL, 0, 0);
   CALL(DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2);
   CALL(EndScene);
   expect_center(GREEN);

   CALL(Clear, 0, NULL, D3DCLEAR_TARGET, BLACK, 0, 0);
   CALL(DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2);
   expect_center(BLACK);
}

static void
user_vertices_do_not_outlast_their_draw(void **state)
{
   static const struct corner corners[] = CORNERS(0, RED);

   bind_corners(BLUE);
   CALL(BeginScene);
   CALL(DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, corners, sizeof(corners[0]));
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET, BLACK, 0, 0);
   CALL(DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2);
   expect_center(BLACK);
}

static void
methods_of_the_tessellator_are_declared(void **state)
{
   const D3DVERTEXELEMENT9 elements[] = {
      {0, 0, D3DDECLTYPE_FLOAT3, D3DDECLMETHOD_DEFAULT, D3DDECLUSAGE_POSITION},
      {0, 0, D3DDECLTYPE_FLOAT3, D3DDECLMETHOD_PARTIALU, D3DDECLUSAGE_TANGENT},
      {0, 0, D3DDECLTYPE_FLOAT3, D3DDECLMETHOD_CROSSUV, D3DDECLUSAGE_NORMAL},
      {0, 0, D3DDECLTYPE_UNUSED, D3DDECLMETHOD_UV, D3DDECLUSAGE_TEXCOORD},
      {0, 12, D3DDECLTYPE_D3DCOLOR, D3DDECLMETHOD_DEFAULT, D3DDECLUSAGE_COLOR},
      D3DDECL_END(),
   };
   IDirect3DVertexDeclaration9 *declaration;

   bind_corners(GREEN);
   set_declaration(elements);
   CALL(DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2);
   expect_center(GREEN);

   CALL(GetVertexDeclaration, &declaration);
   INVALID(TRY(ProcessVertices, 0, 0, 1, new_buffer(elements, 16, 0), keep(declaration), 0));
   assert_result(TRY(CreateVertexDeclaration, (D3DVERTEXELEMENT9[]){{0, 0, 0, 7}, D3DDECL_END()},
                     &declaration),
                 E_FAIL);
}

static void
eight_clip_planes_cut_apart(void **state)
{
   bind_corners(GREEN);
   CALL(SetClipPlane, 5, (float[]){1, 0, 0, 0.55f});
   CALL(SetClipPlane, 6, (float[]){-1, 0, 0, 0.55f});
   CALL(SetClipPlane, 7, (float[]){0, 1, 0, 0.55f});
   STATE(CLIPPLANEENABLE, 0xe0);
   CALL(DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2);
   expect_center(GREEN);
   expect_pixel(1, 8, BLACK, 0);
   expect_pixel(14, 8, BLACK, 0);
   expect_pixel(8, 14, BLACK, 0);
}

static void
expect_clip_status(DWORD some, DWORD all)
{
   D3DCLIPSTATUS9 status;

   CALL(GetClipStatus, &status);
   assert_int_equal(status.ClipUnion, some);
   assert_int_equal(status.ClipIntersection, all);
   CALL(SetClipStatus, &(D3DCLIPSTATUS9){0, UINT32_MAX});
}

static void
software_vertices_leave_a_clip_status(void **state)
{
   const struct corner corners[] = {{-2, 2, -1}, {0, 2, 2}, {2, -2, 0.5f}};
   const D3DMATRIX swap_and_move = {.m = {{0, 1}, {1}, {0, 0, 1}, {0.5f, 0, 0, 1}}};
   D3DPRESENT_PARAMETERS parameters = usual_parameters();
   IDirect3D9 *factory;

   CALL(GetDirect3D, &factory);
   keep(device);
   keep(factory);
   OK(IDirect3D9_CreateDevice(factory, 0, D3DDEVTYPE_HAL, NULL, D3DCREATE_SOFTWARE_VERTEXPROCESSING,
                              &parameters, (IDirect3DDevice9 **)&device));
   CALL(SetFVF, CORNER_FVF);
   CALL(SetStreamSource, 0, new_buffer(corners, sizeof(corners), 0), 0, sizeof(corners[0]));
   CALL(ProcessVertices, 2, 0, 1, new_buffer(corners, 16, D3DFVF_XYZRHW), NULL, 0);
   expect_clip_status(D3DCS_RIGHT | D3DCS_BOTTOM, D3DCS_RIGHT | D3DCS_BOTTOM);

   CALL(DrawPrimitiveUP, D3DPT_LINELIST, 1, corners, sizeof(corners[0]));
   expect_clip_status(D3DCS_LEFT | D3DCS_TOP | D3DCS_FRONT | D3DCS_BACK, D3DCS_TOP);

   /* The plane is in world space, where only the last of these points is outside it. */
   CALL(SetTransform, D3DTS_VIEW, &swap_and_move);
   CALL(SetClipPlane, 1, (float[]){-1, 0, 0, 0.1f});
   STATE(CLIPPLANEENABLE, 2);
   CALL(DrawPrimitiveUP, D3DPT_POINTLIST, 1, &(struct corner){0, 0.3f}, sizeof(corners[0]));
   expect_clip_status(0, 0);
   CALL(DrawPrimitiveUP, D3DPT_POINTLIST, 1, &(struct corner){0.2f, -0.9f}, sizeof(corners[0]));
   expect_clip_status(D3DCS_PLANE1, D3DCS_PLANE1);
}

struct processed {
   float position[4];
   D3DCOLOR color;
   float u, v;
};

/* The destination starts blue, with coordinates of 7. */
static void
expect_processed(DWORD flags, D3DCOLOR color, float u)
{
   const struct processed before = {{0}, BLUE, 7, 7}, *after;
   IDirect3DVertexBuffer9 *buffer =
      new_buffer(&before, sizeof(before), D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_TEX1);

   CALL(ProcessVertices, 0, 0, 1, buffer, NULL, flags);
   OK(IDirect3DVertexBuffer9_Lock(buffer, 0, 0, (void **)&after, D3DLOCK_READONLY));
   assert_int_equal(float_bits(after->position[0]), float_bits(SIDE / 2.0f));
   assert_int_equal(after->color, color);
   assert_int_equal(float_bits(after->u), float_bits(u));
   OK(IDirect3DVertexBuffer9_Unlock(buffer));
}

static void
processing_can_leave_what_it_would_only_copy(void **state)
{
   const struct {
      struct corner corner;
      float u, v;
   } source = {{0, 0, 0, RED}, 1, 1};

   CALL(SetFVF, CORNER_FVF | D3DFVF_TEX1);
   CALL(SetStreamSource, 0, new_buffer(&source, sizeof(source), 0), 0, sizeof(source));
   STATE(LIGHTING, FALSE);
   expect_processed(0, RED, 1);
   expect_processed(D3DPV_DONOTCOPYDATA, BLUE, 7);

   STATE(LIGHTING, TRUE);
   CALL(SetMaterial, &(D3DMATERIAL9){.Emissive.g = 1});
   expect_processed(D3DPV_DONOTCOPYDATA, GREEN, 7);

   CALL(SetTransform, D3DTS_TEXTURE0, &(D3DMATRIX){.m = {{2}, {0, 2}}});
   CALL(SetTextureStageState, 0, D3DTSS_TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT2);
   expect_processed(D3DPV_DONOTCOPYDATA, GREEN, 2);
}

static IDirect3DSurface9 *
new_target(UINT side, D3DFORMAT format)
{
   IDirect3DSurface9 *target;

   CALL(CreateRenderTarget, side, side, format, 0, 0, FALSE, &target, NULL);
   return keep(target);
}

static void
stale_small_target_does_not_cut_the_picture(void **state)
{
   CALL(SetRenderTarget, 1, new_target(4, D3DFMT_A8R8G8B8));
   draw_color(GREEN, 0);
   expect_pixel(SIDE - 1, SIDE - 1, GREEN, 0);
}

static void
small_depth_buffer_takes_no_part(void **state)
{
   CALL(SetRenderTarget, 0, new_target(2 * SIDE, D3DFMT_A8R8G8B8));
   STATE(ZFUNC, D3DCMP_NEVER);
   STATE(LIGHTING, FALSE);
   draw_corners(GREEN, 0);
   expect_pixel(2 * SIDE - 1, 2 * SIDE - 1, GREEN, 0);
}

static void
fixed_pipeline_ignores_the_w_of_a_position(void **state)
{
   const float strip[4][4] = {{-0.5f, 0.5f, 0, 0.5f},
                              {0.5f, 0.5f, 0, 0.5f},
                              {-0.5f, -0.5f, 0, 0.5f},
                              {0.5f, -0.5f, 0, 0.5f}};

   draw_color(RED, 1);
   STATE(LIGHTING, FALSE);
   CALL(SetFVF, D3DFVF_XYZW);
   CALL(DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, strip, sizeof(*strip));
   expect_center(WHITE);
   expect_pixel(2, 2, RED, 0);
}

static void
vertex_fog_takes_z_before_the_division(void **state)
{
   STATE(LIGHTING, FALSE);
   STATE(FOGENABLE, TRUE);
   STATE(FOGVERTEXMODE, D3DFOG_LINEAR);
   CALL(SetTransform, D3DTS_VIEW, &(D3DMATRIX){._11 = 2, ._22 = 2, ._33 = 1, ._44 = 2});
   draw_corners(BLUE, 0.75f);
   expect_pixel(8, 8, 0xff000040, 1);
}

static void
halfway_colors_round_to_even(void **state)
{
   set_pixel_shader("ps_2_0\ndef c0, 0.3, 0.5, 0.7, 1\nmov oC0, c0");
   draw_color(RED, 0);
   expect_center(0xff4c80b2);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      TEST(last_vertex_of_a_buffer_outlasts_a_short_stride),
      TEST(last_user_vertex_outlasts_a_short_stride),
      TEST(indices_past_the_buffer_are_zero),
      TEST(far_vertices_do_not_wrap_to_the_first),
      TEST(negative_base_and_a_wrong_range_still_draw),
      TEST(user_indices_may_start_above_zero),
      TEST(empty_draws_succeed),
      TEST(refused_draws_are_told),
      TEST(many_queries_run_at_once),
      TEST(stride_of_zero_repeats_one_vertex),
      TEST(emptied_stream_lasts_until_the_scene_ends),
      TEST(user_vertices_do_not_outlast_their_draw),
      TEST(methods_of_the_tessellator_are_declared),
      TEST(eight_clip_planes_cut_apart),
      TEST(software_vertices_leave_a_clip_status),
      TEST(processing_can_leave_what_it_would_only_copy),
      TEST(stale_small_target_does_not_cut_the_picture),
      TEST(small_depth_buffer_takes_no_part),
      TEST(fixed_pipeline_ignores_the_w_of_a_position),
      TEST(halfway_colors_round_to_even),
      TEST(vertex_fog_takes_z_before_the_division),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
