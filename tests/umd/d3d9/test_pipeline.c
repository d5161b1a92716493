/* SPDX-License-Identifier: MIT */

#include "support/ddi9.h"

static HANDLE
begin_occlusion(void)
{
   D3DDDIARG_CREATEQUERY args = {D3DDDIQUERYTYPE_OCCLUSION};

   CALL(CreateQuery, &args);
   CALL(IssueQuery, &(D3DDDIARG_ISSUEQUERY){args.hQuery, {.Begin = 1}});
   return args.hQuery;
}

static DWORD
end_occlusion(HANDLE query)
{
   DWORD count;

   assert_int_equal(TRY(GetQueryData, &(D3DDDIARG_GETQUERYDATA){query, &count}), S_FALSE);
   CALL(IssueQuery, &(D3DDDIARG_ISSUEQUERY){query, {.End = 1}});
   CALL(GetQueryData, &(D3DDDIARG_GETQUERYDATA){query, &count});
   CALL(DestroyQuery, query);
   return count;
}

static void
viewport_and_scissor_bound_draws_and_clears(void **state)
{
   CALL(SetViewport, &(D3DDDIARG_VIEWPORTINFO){4, 4, 8, 8});
   HANDLE query = begin_occlusion();
   draw_quad(0, RED);
   draw_rect(0, 0, 16, 16, 0);
   assert_int_equal(end_occlusion(query), 2 * 64);

   CALL(SetScissorRect, &(RECT){-5, -5, 6, 100});
   set_render(D3DDDIRS_SCISSORTESTENABLE, TRUE);
   clear(D3DCLEAR_TARGET, GREEN, 0, 0);
   expect_pixel(3, 4, BACKGROUND);
   expect_pixel(5, 11, GREEN);
   expect_pixel(6, 11, WHITE);

   CALL(Clear, &(D3DDDIARG_CLEAR){D3DCLEAR_TARGET, RED}, 0, NULL);
   CALL(Clear, &(D3DDDIARG_CLEAR){D3DCLEAR_TARGET, BLUE}, 1, &(RECT){15, 15, 99, 99});
   expect_pixel(5, 11, GREEN);
   expect_pixel(15, 15, BLUE);
}

static void
clip_planes_cut_in_world_space(void **state)
{
   const D3DMATRIX shift = {{{1}, {0, 1}, {0, 0, 1}, {0.25f, 0, 0, 1}}};

   CALL(SetTransform, &(D3DDDIARG_SETTRANSFORM){D3DTS_VIEW, shift});
   CALL(MultiplyTransform, &(D3DDDIARG_MULTIPLYTRANSFORM){D3DTS_VIEW, shift});
   CALL(UpdateWInfo, &(D3DDDIARG_WINFO){1, 1});
   CALL(SetClipPlane, &(D3DDDIARG_SETCLIPPLANE){2, {1, 0, 0, 0.01f}});
   draw_quad(0, BLUE);
   set_render(D3DDDIRS_CLIPPLANEENABLE, 1 << 2);
   draw_quad(0, RED);
   expect_pixel(11, 8, BLUE);
   expect_pixel(12, 8, RED);
}

static void
lights_come_and_go(void **state)
{
   set_render(D3DDDIRS_LIGHTING, TRUE);
   CALL(SetMaterial, &(D3DDDIARG_SETMATERIAL){.Ambient = {1, 1, 1, 1}});
   for (UINT i = 0; i < 2; i++) {
      CALL(CreateLight, &(D3DDDIARG_CREATELIGHT){i * 0xffffffff});
      CALL(SetLight, &(D3DDDIARG_SETLIGHT){i * 0xffffffff, D3DDDISETLIGHT_ENABLE}, NULL);
      CALL(SetLight, &(D3DDDIARG_SETLIGHT){i * 0xffffffff, D3DDDISETLIGHT_DATA},
           &(D3DDDI_LIGHT){D3DLIGHT_DIRECTIONAL, .Ambient = {i, !i}, .Direction = {0, 0, 1}});
   }
   draw_quad(0, BLACK);
   expect_center(0xffffff00, 0);

   CALL(DestroyLight, &(D3DDDIARG_DESTROYLIGHT){0});
   draw_quad(0, BLACK);
   expect_center(RED, 0);
}

static void
every_draw_call_finds_its_vertices(void **state)
{
   static const uint16_t indices[] = {9, 9, 1, 2, 3, 4};
   struct vertex vertices[4][4];
   const UINT stride_B = sizeof(struct vertex);
   const D3DPRIMITIVETYPE strip = D3DPT_TRIANGLESTRIP;

   for (unsigned i = 0; i < 4; i++)
      make_quad(vertices[i], 0, BLACK + i);
   use_vertex_layout(false);

   for (unsigned user = 0; user < 2; user++) {
      if (user) {
         CALL(SetStreamSourceUm, &(D3DDDIARG_SETSTREAMSOURCEUM){0, stride_B}, vertices);
         CALL(SetIndicesUm, 2, indices);
      } else {
         CALL(SetStreamSource,
              &(D3DDDIARG_SETSTREAMSOURCE){
                 0,
                 weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, sizeof(vertices), vertices),
                 0, stride_B});
         CALL(SetIndices,
              &(D3DDDIARG_SETINDICES){
                 weft_d3d9_create_buffer(device, D3DDDIFMT_INDEX16, sizeof(indices), indices), 2});
      }
      CALL(DrawPrimitive2, &(D3DDDIARG_DRAWPRIMITIVE2){strip, 8 * stride_B, 2});
      expect_pixel(15, 15, BLACK + 2);
      CALL(DrawPrimitive, &(D3DDDIARG_DRAWPRIMITIVE){strip, 4, 2}, NULL);
      expect_pixel(15, 15, BLACK + 1);
      CALL(DrawIndexedPrimitive, &(D3DDDIARG_DRAWINDEXEDPRIMITIVE){strip, 11, 1, 4, 2, 2});
      expect_pixel(15, 15, BLACK + 3);
      CALL(DrawIndexedPrimitive2,
           &(D3DDDIARG_DRAWINDEXEDPRIMITIVE2){strip, -(INT)stride_B, 1, 4, 4, 2}, 2, indices, NULL);
      expect_pixel(15, 15, BLACK);
   }
}

static void
processed_vertices_are_in_window_coordinates(void **state)
{
   const D3DDDIVERTEXELEMENT elements[] = {{0, 0, D3DDECLTYPE_FLOAT4, 0, D3DDECLUSAGE_POSITIONT},
                                           {0, 16, D3DDECLTYPE_D3DCOLOR, 0, D3DDECLUSAGE_COLOR}};
   struct vertex quad[4], results[2] = {0};
   const struct weft_d3d9_vertices args = {2, 2, elements, 2, results, sizeof(*results)};

   make_quad(quad, 0.5f, 0x11223344);
   quad[3].position[0] = 3;
   use_vertex_layout(false);
   CALL(SetStreamSourceUm, &(D3DDDIARG_SETSTREAMSOURCEUM){0, sizeof(*quad)}, quad);
   assert_int_equal(weft_d3d9_process_vertices(device->handle, &args), S_OK);
   assert_memory_equal(&results[1], (&(struct vertex){{32, 16, 0.5f, 1}, 0x11223344}),
                       sizeof(*results));
   expect_pixel(0, 15, BACKGROUND);

   draw_quad(0, RED);
   expect_center(RED, 0);
}

static void
processed_vertices_ignore_point_size_and_wrapping(void **state)
{
   const D3DDDIVERTEXELEMENT position = {0, 0, D3DDECLTYPE_FLOAT4, 0, D3DDECLUSAGE_POSITIONT};
   float result[4] = {0};
   const struct weft_d3d9_vertices args = {3, 1, &position, 1, result, sizeof(result)};
   struct vertex quad[4];

   make_quad(quad, 0.5f, WHITE);
   use_vertex_layout(false);
   set_pixel_shader("ps_2_0\ndcl t0\nmov oC0, t0\n");
   set_render(D3DDDIRS_WRAP0, D3DWRAPCOORD_0);
   set_render(D3DDDIRS_POINTSIZE_MIN, float_bits(0));
   set_render(D3DDDIRS_POINTSIZE, float_bits(0));
   CALL(SetStreamSourceUm, &(D3DDDIARG_SETSTREAMSOURCEUM){0, sizeof(*quad)}, quad);
   assert_int_equal(weft_d3d9_process_vertices(device->handle, &args), S_OK);
   assert_memory_equal(result, ((float[]){16, 16, 0.5f, 1}), sizeof(result));
}

static void
three_byte_texels_sample_and_stretch(void **state)
{
   static const uint8_t texels[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18};
   HANDLE texture = new_texture(D3DDDIFMT_R8G8B8, 3, 2, texels, 9, 2);

   CALL(SetTexture, 0, texture);
   draw_quad(0, WHITE);
   expect_pixel(0, 0, 0xff030201);
   expect_pixel(15, 15, 0xff121110);

   CALL(Blt, &(D3DDDIARG_BLT){texture, 0, {1, 0, 2, 2}, target, 0, {0, 0, 16, 16}});
   expect_pixel(0, 0, 0xff060504);
   expect_pixel(15, 15, 0xff0f0e0d);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      D3D9_TEST(viewport_and_scissor_bound_draws_and_clears),
      D3D9_TEST(clip_planes_cut_in_world_space),
      D3D9_TEST(lights_come_and_go),
      D3D9_TEST(every_draw_call_finds_its_vertices),
      D3D9_TEST(processed_vertices_are_in_window_coordinates),
      D3D9_TEST(processed_vertices_ignore_point_size_and_wrapping),
      D3D9_TEST(three_byte_texels_sample_and_stretch),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
