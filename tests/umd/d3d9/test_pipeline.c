/* SPDX-License-Identifier: MIT */

#include "umd/d3d9/fixture.h"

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
pixel_centres_are_whole_numbers(void **state)
{
   HANDLE query = begin_occlusion();

   draw_rect(2, 2, 4.1f, 4, 0);
   assert_int_equal(end_occlusion(query), 3 * 2);
   expect_pixel(2, 2, WHITE);
   expect_pixel(4, 3, WHITE);
   expect_pixel(4, 4, BACKGROUND);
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
culling_follows_the_winding(void **state)
{
   set_render(D3DDDIRS_CULLMODE, D3DCULL_CW);
   draw_quad(0, RED);
   expect_center(BACKGROUND, 0);
   set_render(D3DDDIRS_CULLMODE, D3DCULL_CCW);
   draw_quad(0, RED);
   expect_center(RED, 0);
}

static void
depth_range_and_bias_move_depth(void **state)
{
   static const D3DDDIFORMAT formats[] = {D3DDDIFMT_D16, D3DDDIFMT_D24S8, D3DDDIFMT_D32F_LOCKABLE};

   set_render(D3DDDIRS_ZENABLE, TRUE);
   CALL(SetZRange, &(D3DDDIARG_ZRANGE){0.5f, 1});
   for (unsigned i = 0; i < COUNT(formats); i++) {
      new_depth_buffer(formats[i]);
      clear(D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, BLACK, 0.5f, 0);
      set_render(D3DDDIRS_DEPTHBIAS, float_bits(-0.24f));
      draw_quad(0.5f, RED);
      expect_center(BLACK, 0);
      set_render(D3DDDIRS_DEPTHBIAS, float_bits(-0.26f));
      draw_quad(0.5f, GREEN);
      expect_center(GREEN, 0);

      /* Below zero, depth clamps rather than wraps. */
      set_render(D3DDDIRS_DEPTHBIAS, float_bits(-2));
      draw_quad(0.5f, BLUE);
      expect_center(BLUE, 0);
   }
}

static void
stencil_counts_and_tests(void **state)
{
   new_depth_buffer(D3DDDIFMT_D24S8);
   clear(D3DCLEAR_STENCIL, 0, 0, 255);
   set_render(D3DDDIRS_STENCILENABLE, TRUE);
   set_render(D3DDDIRS_STENCILPASS, D3DSTENCILOP_INCR);
   draw_rect(0, 0, 8, 16, 0);
   set_render(D3DDDIRS_STENCILFUNC, D3DCMP_EQUAL);
   draw_quad(0, GREEN);
   expect_pixel(7, 0, GREEN);
   expect_pixel(8, 0, BACKGROUND);
}

static void
alpha_test_blending_and_srgb_writes(void **state)
{
   set_render(D3DDDIRS_ALPHATESTENABLE, TRUE);
   set_render(D3DDDIRS_ALPHAFUNC, D3DCMP_EQUAL);
   set_render(D3DDDIRS_ALPHAREF, 0xff80);
   draw_quad(0, 0x81ffffff);
   expect_center(BACKGROUND, 0);

   set_render(D3DDDIRS_ALPHABLENDENABLE, TRUE);
   set_render(D3DDDIRS_SRCBLEND, D3DBLEND_BOTHSRCALPHA);
   draw_quad(0, 0x80000000);
   expect_center(0x80201008, 1);

   set_render(D3DDDIRS_SRCBLEND, D3DBLEND_BLENDFACTOR);
   set_render(D3DDDIRS_BLENDFACTOR, 0xff7f7f7f);
   set_render(D3DDDIRS_SRGBWRITEENABLE, TRUE);
   draw_quad(0, 0x80ffffff);
   expect_center(0x80bbbbbb, 1);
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
constants_reach_both_stages(void **state)
{
   set_vertex_shader(
      "vs_2_0\ndcl_position v0\nmov oPos, v0\nmov r0, c1\nif b1\nrep i1\nadd r0, r0, c255\nendrep\nendif\nmov oD0, r0\n");
   set_pixel_shader(
      "ps_3_0\ndcl_color v0\nmov r0, v0\nif b2\nrep i2\nadd r0, r0, c223\nendrep\nendif\nmov oC0, r0\n");
   CALL(SetVertexShaderConst, &(D3DDDIARG_SETVERTEXSHADERCONST){255, 1}, (float[4]){0.2f});
   CALL(SetVertexShaderConstI, &(D3DDDIARG_SETVERTEXSHADERCONST){1, 1}, (INT[4]){2});
   CALL(SetVertexShaderConstB, &(D3DDDIARG_SETVERTEXSHADERCONST){1, 1}, &(BOOL){TRUE});
   CALL(SetPixelShaderConst, &(D3DDDIARG_SETPIXELSHADERCONST){223, 1}, (float[4]){0, 0.2f});
   CALL(SetPixelShaderConstI, &(D3DDDIARG_SETPIXELSHADERCONST){2, 1}, (INT[4]){3});
   CALL(SetPixelShaderConstB, &(D3DDDIARG_SETPIXELSHADERCONST){2, 1}, &(BOOL){TRUE});
   draw_quad(0, WHITE);
   expect_center(0x00669900, 0);
}

static void
each_target_gets_its_own_output(void **state)
{
   HANDLE second = new_image(D3DDDIFMT_A8R8G8B8, {.RenderTarget = 1}, TARGET_SIZE, TARGET_SIZE);

   CALL(SetRenderTarget, &(D3DDDIARG_SETRENDERTARGET){1, second});
   clear(D3DCLEAR_TARGET, BLUE, 0, 0);
   draw_quad(0, RED);
   expect_color(read_pixel(second, 0, 8, 8), BLUE, 0);

   set_pixel_shader("ps_2_0\ndef c0, 1, 1, 0, 1\nmov oC0, c0\nmov oC1, c0\n");
   set_render(D3DDDIRS_COLORWRITEENABLE1, D3DCOLORWRITEENABLE_GREEN);
   draw_quad(0, RED);
   expect_center(0xffffff00, 0);
   expect_color(read_pixel(second, 0, 8, 8), 0xff00ffff, 0);
}

static void
four_targets_differ_in_format_and_blend(void **state)
{
   static const D3DDDIFORMAT formats[] = {D3DDDIFMT_G16R16, D3DDDIFMT_R32F, D3DDDIFMT_A8B8G8R8};
   HANDLE others[COUNT(formats)];

   for (UINT i = 0; i < COUNT(formats); i++) {
      others[i] = new_image(formats[i], {.RenderTarget = 1}, TARGET_SIZE, TARGET_SIZE);
      CALL(SetRenderTarget, &(D3DDDIARG_SETRENDERTARGET){i + 1, others[i]});
   }
   clear(D3DCLEAR_TARGET, RED, 0, 0);
   set_render(D3DDDIRS_ALPHABLENDENABLE, TRUE);
   set_render(D3DDDIRS_DESTBLEND, D3DBLEND_ONE);
   set_pixel_shader("ps_3_0\ndef c0, 0, 0, 1, 0\nmov oC0, c0\nmov oC1, c0.xzxx\n"
                    "mov oC2, c0.z\nmov oC3, c0.xzxx\n");
   draw_quad(0, WHITE);
   expect_center(0xffff00ff, 0);
   assert_int_equal(read_pixel(others[0], 0, 8, 8), 0xffffffff);
   assert_int_equal(read_pixel(others[1], 0, 8, 8), float_bits(2));
   assert_int_equal(read_pixel(others[2], 0, 8, 8), 0xff00ffff);
}

static HANDLE
use_multisampled_target(D3DDDIFORMAT format)
{
   HANDLE surface = new_image(format, {.RenderTarget = 1}, TARGET_SIZE, TARGET_SIZE,
                              .samples = D3DDDIMULTISAMPLE_4_SAMPLES);

   set_target(surface, TARGET_SIZE, TARGET_SIZE);
   clear(D3DCLEAR_TARGET, 0, 0, 0);
   return surface;
}

static void
resolve(HANDLE surface)
{
   CALL(Blt, &(D3DDDIARG_BLT){surface, 0, {0, 0, 16, 16}, target, 0, {0, 0, 16, 16}});
}

static void
multisampling_covers_masks_and_resolves(void **state)
{
   HANDLE surface = use_multisampled_target(D3DDDIFMT_A8R8G8B8);

   draw_rect(-0.5f, -0.5f, 8, 16, 0);
   resolve(surface);
   expect_pixel(0, 0, WHITE);
   expect_center(0x80808080, 1);

   clear(D3DCLEAR_TARGET, 0, 0, 0);
   set_render(D3DDDIRS_MULTISAMPLEMASK, 4);
   draw_quad(0, WHITE);
   resolve(surface);
   expect_center(0x40404040, 1);

   clear(D3DCLEAR_TARGET, 0, 0, 0);
   set_render(D3DDDIRS_MULTISAMPLEMASK, ~0u);
   set_render(D3DDDIRS_POINTSIZE, WEFT_D3D9_ALPHA_TO_COVERAGE_ON);
   draw_quad(0, 0x7fffffff);
   resolve(surface);
   expect_center(0x40808080, 1);
}

/* One sample of the pixel is covered, and its centre is not. */
static void
centroid_stays_inside_the_primitive(void **state)
{
   HANDLE surface = use_multisampled_target(D3DDDIFMT_A8R8G8B8);

   set_pixel_shader("ps_3_0\ndef c0, 1, 0, 0, 0\ndcl_texcoord v0\nadd r0, c0.x, -v0.x\n"
                    "cmp oC0, r0, c0.yxyy, c0.xyyy\n");
   draw_rect(-0.5f, -0.5f, 7.75f, 16, 1);
   resolve(surface);
   expect_center(0x00400000, 1);

   set_pixel_shader("ps_3_0\ndef c0, 1, 0, 0, 0\ndcl_texcoord_centroid v0\nadd r0, c0.x, -v0.x\n"
                    "cmp oC0, r0, c0.yxyy, c0.xyyy\n");
   draw_rect(-0.5f, -0.5f, 7.75f, 16, 1);
   resolve(surface);
   expect_center(0x00004000, 1);
}

static void
null_target_and_resz_give_a_depth_texture(void **state)
{
   HANDLE texture = new_depth_buffer(WEFT_D3DFMT_INTZ);

   use_multisampled_target(WEFT_D3DFMT_NULL);
   CALL(SetDepthStencil, &(D3DDDIARG_SETDEPTHSTENCIL){
                            new_image(D3DDDIFMT_D24S8, {.ZBuffer = 1}, TARGET_SIZE, TARGET_SIZE,
                                      .samples = D3DDDIMULTISAMPLE_4_SAMPLES)});
   clear(D3DCLEAR_ZBUFFER, 0, 1, 0);
   set_render(D3DDDIRS_ZENABLE, TRUE);
   draw_quad(0.25f, RED);
   CALL(SetTexture, 0, texture);
   set_render(D3DDDIRS_POINTSIZE, WEFT_D3D9_RESOLVE_DEPTH);

   set_target(target, TARGET_SIZE, TARGET_SIZE);
   set_render(D3DDDIRS_ZENABLE, FALSE);
   draw_quad(0, WHITE);
   expect_center(0x40404040, 0);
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
instances_step_through_their_stream(void **state)
{
   const D3DDDIVERTEXELEMENT elements[] = {{0, 0, D3DDECLTYPE_FLOAT4, 0, D3DDECLUSAGE_POSITION},
                                           {3, 0, D3DDECLTYPE_D3DCOLOR, 0, D3DDECLUSAGE_COLOR}};
   struct vertex quad[4];

   make_quad(quad, 0, 0);
   set_declaration(elements, COUNT(elements));
   CALL(SetStreamSourceUm, &(D3DDDIARG_SETSTREAMSOURCEUM){0, sizeof(*quad)}, quad);
   CALL(SetStreamSource,
        &(D3DDDIARG_SETSTREAMSOURCE){3,
                                     weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, 12,
                                                             (D3DCOLOR[]){0x1, 0x100, 0x10000}),
                                     0, 4});
   CALL(SetStreamSourceFreq, &(D3DDDIARG_SETSTREAMSOURCEFREQ){0, D3DSTREAMSOURCE_INDEXEDDATA | 5});
   CALL(SetStreamSourceFreq, &(D3DDDIARG_SETSTREAMSOURCEFREQ){3, D3DSTREAMSOURCE_INSTANCEDATA | 2});
   set_render(D3DDDIRS_ALPHABLENDENABLE, TRUE);
   set_render(D3DDDIRS_DESTBLEND, D3DBLEND_ONE);
   CALL(SetIndicesUm, 4, (UINT[]){0, 1, 2, 3});
   CALL(DrawIndexedPrimitive,
        &(D3DDDIARG_DRAWINDEXEDPRIMITIVE){D3DPT_TRIANGLESTRIP, 0, 0, 4, 0, 2});
   expect_center(BACKGROUND + 0x010202, 0);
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

/* Both coordinates go from 0.8 to 0.2: through the texture's middle, or else across its edge. */
static void
draw_seam(D3DPRIMITIVETYPE type, UINT primitives)
{
   struct vertex quad[4];

   make_quad(quad, 0, WHITE);
   for (unsigned i = 0; i < 4; i++) {
      quad[i].position[1] *= 0.5f;
      quad[i].coordinates[0] = quad[i].coordinates[1] = i & 1 ? 0.2f : 0.8f;
   }
   clear(D3DCLEAR_TARGET, 0, 0, 0);
   use_vertex_layout(false);
   assert_int_equal(try_vertices(type, primitives, quad, sizeof(*quad)), S_OK);
}

static void
coordinates_wrap_the_short_way(void **state)
{
   set_pixel_shader("ps_2_0\ndcl t1\nfrc r0, t1\nmov oC0, r0\n");
   set_stage(1, D3DDDITSS_TEXCOORDINDEX, 0);
   set_render(D3DDDIRS_WRAP1, D3DWRAPCOORD_0);
   draw_seam(D3DPT_TRIANGLESTRIP, 2);
   expect_color(read_pixel(target, 0, 4, 8) & 0xffff00, 0xa6a600, 1);

   set_render(D3DDDIRS_WRAP0, D3DWRAPCOORD_1);
   set_render(D3DDDIRS_CULLMODE, D3DCULL_CCW);
   CALL(SetClipPlane, &(D3DDDIARG_SETCLIPPLANE){0, {-1, 0, 0, 0.7f}});
   set_render(D3DDDIRS_CLIPPLANEENABLE, 1);
   draw_seam(D3DPT_TRIANGLESTRIP, 2);
   expect_color(read_pixel(target, 0, 4, 8) & 0xffff00, 0xa6e600, 1);
   expect_color(read_pixel(target, 0, 12, 10) & 0xffff00, 0x591a00, 1);
   expect_pixel(15, 8, 0);

   set_vertex_shader("vs_2_0\ndcl_position v0\ndcl_texcoord v1\nmov oPos, v0\nmov oT1, v1\n");
   draw_seam(D3DPT_LINELIST, 1);
   expect_color(read_pixel(target, 0, 4, 4) & 0xffff00, 0xe6a600, 1);
   draw_seam(D3DPT_POINTLIST, 1);
   expect_color(read_pixel(target, 0, 0, 4) & 0xffff00, 0xcccc00, 1);
}

static void
lines_end_with_their_last_pixel(void **state)
{
   static const struct vertex corners[] = {{{2, 2, 0, 1}, 1},
                                           {{9, 2, 0, 1}, 1},
                                           {{9, 12, 0, 1}, 1},
                                           {{4, 7, 0, 1}, 1},
                                           {{4, 4, 0, 1}, 1}};

   use_vertex_layout(true);
   set_render(D3DDDIRS_ALPHABLENDENABLE, TRUE);
   set_render(D3DDDIRS_DESTBLEND, D3DBLEND_ONE);
   for (int last = 1; last >= 0; last--) {
      for (unsigned i = 0; i + 1 < COUNT(corners); i++) {
         HANDLE query = begin_occlusion();
         static const DWORD lengths[] = {7, 10, 5, 3};

         assert_int_equal(try_vertices(D3DPT_LINELIST, 1, corners + i, sizeof(*corners)), S_OK);
         assert_int_equal(end_occlusion(query), lengths[i] + last);
      }
      clear(D3DCLEAR_TARGET, 0, 0, 0);
      assert_int_equal(try_vertices(D3DPT_LINESTRIP, 4, corners, sizeof(*corners)), S_OK);
      for (unsigned i = 0; i < COUNT(corners); i++)
         expect_pixel(corners[i].position[0], corners[i].position[1], i < 4 || last);
      set_render(D3DDDIRS_LASTPIXEL, FALSE);
   }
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
      D3D9_TEST(pixel_centres_are_whole_numbers),
      D3D9_TEST(viewport_and_scissor_bound_draws_and_clears),
      D3D9_TEST(culling_follows_the_winding),
      D3D9_TEST(depth_range_and_bias_move_depth),
      D3D9_TEST(stencil_counts_and_tests),
      D3D9_TEST(alpha_test_blending_and_srgb_writes),
      D3D9_TEST(clip_planes_cut_in_world_space),
      D3D9_TEST(lights_come_and_go),
      D3D9_TEST(constants_reach_both_stages),
      D3D9_TEST(each_target_gets_its_own_output),
      D3D9_TEST(four_targets_differ_in_format_and_blend),
      D3D9_TEST(multisampling_covers_masks_and_resolves),
      D3D9_TEST(centroid_stays_inside_the_primitive),
      D3D9_TEST(null_target_and_resz_give_a_depth_texture),
      D3D9_TEST(every_draw_call_finds_its_vertices),
      D3D9_TEST(instances_step_through_their_stream),
      D3D9_TEST(processed_vertices_are_in_window_coordinates),
      D3D9_TEST(processed_vertices_ignore_point_size_and_wrapping),
      D3D9_TEST(coordinates_wrap_the_short_way),
      D3D9_TEST(lines_end_with_their_last_pixel),
      D3D9_TEST(three_byte_texels_sample_and_stretch),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
