/* SPDX-License-Identifier: MIT */

/* Extreme indices, offsets and coordinates, with guard pages around every resource. */

#include <math.h>

#include "support/ddi9.h"
#include "support/guard.h"

#define QUAD_B (4 * sizeof(struct vertex))

static const UINT numbers[] = {4,         5,          0xffff,     0x10000,    0xffffff,
                               0x71c71c7, 0x7fffffff, 0x80000000, 0xfffffffd, 0xffffffff};
static const float reals[] = {-2,      8192,  65536,    0x1p28f,   0x1p31f, -0x1p31f,
                              0x1p32f, 3e38f, INFINITY, -INFINITY, NAN};

static int
set_up(void **state)
{
   guard_resources(*(enum guard_side *)*state);
   return fixture_set_up(state);
}

static int
tear_down(void **state)
{
   fixture_tear_down(state);
   return guard_overruns() != 0;
}

/* The quad's colours come from stream 1, so that what is fetched there shows. */
static void
bind_two_streams(HANDLE colors, UINT offset_B, UINT stride_B)
{
   static const D3DDDIVERTEXELEMENT elements[] = {
      {0, 0, D3DDECLTYPE_FLOAT4, 0, D3DDECLUSAGE_POSITION},
      {1, 0, D3DDECLTYPE_D3DCOLOR, 0, D3DDECLUSAGE_COLOR},
   };
   struct vertex quad[4];

   make_quad(quad, 0, 0);
   set_declaration(elements, COUNT(elements));
   CALL(SetStreamSource, &(D3DDDIARG_SETSTREAMSOURCE){
                            0, weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, QUAD_B, quad),
                            0, sizeof(*quad)});
   CALL(SetStreamSource, &(D3DDDIARG_SETSTREAMSOURCE){1, colors, offset_B, stride_B});
}

static void
offsets_past_a_buffer_read_zeros(void **state)
{
   HANDLE colors = weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, 4, &(D3DCOLOR){WHITE});

   for (unsigned i = 0; i < COUNT(numbers) + 1; i++) {
      clear(D3DCLEAR_TARGET, BACKGROUND, 0, 0);
      bind_two_streams(colors, i ? numbers[i - 1] : 1, i % 2 ? 0 : UINT16_MAX);
      CALL(DrawPrimitive, &(D3DDDIARG_DRAWPRIMITIVE){D3DPT_TRIANGLESTRIP, 0, 2}, NULL);
      expect_center(0, 0);
   }
}

/* A product that wraps around may land inside the buffer, which has only white. */
static void
expect_processed_color(UINT first)
{
   const D3DDDIVERTEXELEMENT element = {0, 0, D3DDECLTYPE_D3DCOLOR, 0, D3DDECLUSAGE_COLOR};
   D3DCOLOR color = RED;

   assert_int_equal(
      weft_d3d9_process_vertices(device->handle,
                                 &(struct weft_d3d9_vertices){first, 1, &element, 1, &color, 4}),
      S_OK);
   assert_true(color == 0 || color == WHITE);
}

static void
vertex_numbers_stay_inside_the_buffers(void **state)
{
   HANDLE colors = weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, 16,
                                           (D3DCOLOR[]){WHITE, WHITE, WHITE, WHITE});

   bind_two_streams(colors, 0, 4);
   for (unsigned i = 0; i < COUNT(numbers); i++) {
      const UINT n = numbers[i];
      HANDLE indices = weft_d3d9_create_buffer(device, D3DDDIFMT_INDEX32, 12, (UINT[]){n, n, n});

      expect_processed_color(n);
      CALL(DrawPrimitive, &(D3DDDIARG_DRAWPRIMITIVE){D3DPT_TRIANGLELIST, n, 1}, NULL);
      for (UINT size_B = 2; size_B <= 4; size_B += 2) {
         CALL(SetIndices, &(D3DDDIARG_SETINDICES){indices, size_B});
         for (unsigned j = 0; j < COUNT(numbers); j++) {
            const D3DDDIARG_DRAWINDEXEDPRIMITIVE draw = {
               D3DPT_TRIANGLELIST, (INT)numbers[j], n, n, 0, 1};

            CALL(DrawIndexedPrimitive, &draw);
         }
      }
      CALL(DrawIndexedPrimitive,
           &(D3DDDIARG_DRAWINDEXEDPRIMITIVE){D3DPT_TRIANGLELIST, 0, 0, 4, n, 1});
   }
}

/* Under AddressSanitizer the array has its own guard. */
static void
indices_stay_inside_user_vertices(void **state)
{
   struct vertex quad[4];

   make_quad(quad, 0, RED);
   use_vertex_layout(false);
   CALL(SetStreamSourceUm, &(D3DDDIARG_SETSTREAMSOURCEUM){0, sizeof(*quad)}, quad);
   for (unsigned i = 0; i < COUNT(numbers); i++) {
      const UINT indices[] = {numbers[i], numbers[i], numbers[i]};

      CALL(SetIndicesUm, 4, indices);
      CALL(DrawIndexedPrimitive,
           &(D3DDDIARG_DRAWINDEXEDPRIMITIVE){D3DPT_TRIANGLELIST, 0, 0, 4, 0, 1});
   }
   expect_center(BACKGROUND, 0);
   expect_invalid(TRY(DrawIndexedPrimitive,
                      &(D3DDDIARG_DRAWINDEXEDPRIMITIVE){D3DPT_TRIANGLELIST, -1, 0, 4, 0, 1}),
                  "before the first");
   expect_invalid(
      TRY(DrawPrimitive, &(D3DDDIARG_DRAWPRIMITIVE){D3DPT_TRIANGLELIST, UINT32_MAX, 1}, NULL),
      "user memory");
}

static void
instances_past_their_buffer_read_zeros(void **state)
{
   bind_two_streams(weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, 4, &(D3DCOLOR){WHITE}), 0,
                    UINT16_MAX);
   CALL(SetStreamSourceFreq, &(D3DDDIARG_SETSTREAMSOURCEFREQ){0, D3DSTREAMSOURCE_INDEXEDDATA | 99});
   CALL(SetStreamSourceFreq, &(D3DDDIARG_SETSTREAMSOURCEFREQ){1, D3DSTREAMSOURCE_INSTANCEDATA | 1});
   CALL(SetIndicesUm, 4, (UINT[]){0, 1, 2, 3});
   CALL(DrawIndexedPrimitive,
        &(D3DDDIARG_DRAWINDEXEDPRIMITIVE){D3DPT_TRIANGLESTRIP, 0, 0, 4, 0, 2});
   expect_center(0, 0);
}

static void
addresses_outside_the_constants_read_zeros(void **state)
{
   CALL(SetVertexShaderConst, &(D3DDDIARG_SETVERTEXSHADERCONST){1, 1}, (float[]){1, 1, 1, 1});
   set_vertex_shader("vs_2_0\ndcl_position v0\ndcl_texcoord v1\ndef c2, 0, 1, 0, 1\nmov oPos, v0\n"
                     "mova a0.x, v1.x\nadd oD0, c2, c1[a0.x]\n");
   draw_sample(0, 0, 0);
   expect_center(WHITE, 0);
   for (unsigned i = 0; i < COUNT(reals); i++) {
      draw_sample(reals[i], 0, 0);
      expect_center(GREEN, 0);
   }
}

static void
counters_outside_the_registers_touch_nothing(void **state)
{
   set_vertex_shader("vs_3_0\ndcl_position v0\ndcl_color v1\ndcl_position o0\ndcl_color o1\n"
                     "mov o0, v0\nmov o1, v1\nloop aL, i0\nmov o0[aL], v0[aL]\nendloop\n");
   set_pixel_shader(
      "ps_3_0\ndcl_color v0\nmov r0, v0\nloop aL, i0\nadd r0, r0, -v0[aL]\nendloop\nmov oC0, r0\n");
   for (unsigned i = 2; i < COUNT(numbers); i++) {
      const INT loop[4] = {1, (INT)numbers[i], (INT)numbers[i]};

      CALL(SetVertexShaderConstI, &(D3DDDIARG_SETVERTEXSHADERCONST){0, 1}, loop);
      CALL(SetPixelShaderConstI, &(D3DDDIARG_SETPIXELSHADERCONST){0, 1}, loop);
      draw_quad(0, BLACK + i);
      expect_center(BLACK + i, 0);
   }
}

/* Every world matrix is the identity. */
static void
matrix_indices_stay_among_the_matrices(void **state)
{
   const D3DDDIVERTEXELEMENT elements[] = {
      {0, 0, D3DDECLTYPE_FLOAT4, 0, D3DDECLUSAGE_POSITION},
      {0, offsetof(struct vertex, color), D3DDECLTYPE_D3DCOLOR, 0, D3DDECLUSAGE_COLOR},
      {0, offsetof(struct vertex, coordinates), D3DDECLTYPE_FLOAT1, 0, D3DDECLUSAGE_BLENDINDICES},
   };
   struct vertex quad[4];

   set_declaration(elements, COUNT(elements));
   set_render(D3DDDIRS_VERTEXBLEND, D3DVBF_0WEIGHTS);
   set_render(D3DDDIRS_INDEXEDVERTEXBLENDENABLE, TRUE);
   for (unsigned i = 0; i < COUNT(reals); i++) {
      make_quad(quad, 0, BLACK + i);
      for (unsigned j = 0; j < 4; j++)
         quad[j].coordinates[0] = reals[i];
      assert_int_equal(try_vertices(D3DPT_TRIANGLESTRIP, 2, quad, sizeof(*quad)), S_OK);
      expect_center(BLACK + i, 0);
   }
}

static void
positions_and_point_sizes_stay_inside_the_target(void **state)
{
   struct vertex quad[4];

   new_depth_buffer(D3DDDIFMT_D24S8);
   set_render(D3DDDIRS_ZENABLE, TRUE);
   set_render(D3DDDIRS_ZFUNC, D3DCMP_ALWAYS);
   for (unsigned i = 0; i < 4 * COUNT(reals); i++) {
      const float real = reals[i / 4];

      make_quad(quad, 0, RED);
      quad[1].position[i % 4] = real;
      set_render(D3DDDIRS_POINTSIZE, float_bits(real));
      set_render(D3DDDIRS_POINTSIZE_MAX, float_bits(real));
      for (UINT type = D3DPT_POINTLIST; type <= D3DPT_TRIANGLELIST; type++) {
         for (int pretransformed = 0; pretransformed < 2; pretransformed++) {
            use_vertex_layout(pretransformed);
            assert_int_equal(
               try_vertices(type, type == D3DPT_TRIANGLELIST ? 1 : 2, quad, sizeof(*quad)), S_OK);
         }
      }
   }
   draw_quad(0, GREEN);
   expect_center(GREEN, 0);
}

/* Weights may be NaN, which hides a stray read. So the texels are zeros, and the filler is not. */
static void
expect_only_zeros(UINT sampler)
{
   for (unsigned i = 0; i < COUNT(reals); i++) {
      clear(D3DCLEAR_TARGET, BACKGROUND, 0, 0);
      set_stage(sampler, D3DDDITSS_MAXMIPLEVEL, numbers[i % COUNT(numbers)]);
      draw_sample(reals[i], reals[(i + 5) % COUNT(reals)], reals[(i + 7) % COUNT(reals)]);
      expect_center(0, 0);
   }
}

static void
coordinates_stay_inside_textures(void **state)
{
   static const D3DDDI_RESOURCEFLAGS kinds[] = {{.Texture = 1}, {.CubeMap = 1}, {.Volume = 1}};

   for (int vertex = 0; vertex < 2; vertex++) {
      const UINT sampler = vertex ? D3DVERTEXTEXTURESAMPLER0 : 0;

      set_vertex_shader(
         vertex ? "vs_3_0\ndcl_position v0\ndcl_texcoord v1\ndcl_position o0\ndcl_color o1\n"
                  "dcl_2d s0\nmov o0, v0\ntexldl o1, v1.xyzx, s0\n"
                : NULL);
      set_pixel_shader(vertex ? NULL
                              : "ps_2_0\ndcl t0\ndcl_2d s0\ntexldb r0, t0.xyzx, s0\nmov oC0, r0\n");
      CALL(SetTexture, 0, NULL);
      set_filters(sampler, D3DTEXF_LINEAR, D3DTEXF_LINEAR, D3DTEXF_LINEAR);
      for (unsigned i = 0; i < COUNT(kinds); i++) {
         CALL(SetTexture, sampler,
              new_image(D3DDDIFMT_A8R8G8B8, kinds[i], 5, 5, kinds[i].Volume ? 3 : 1, 3));
         expect_only_zeros(sampler);
      }

      set_stage(sampler, D3DDDITSS_MIPMAPLODBIAS, WEFT_D3D9_FETCH4_ON);
      CALL(SetTexture, sampler, new_image(D3DDDIFMT_L8, {.Texture = 1}, 5, 3));
      expect_only_zeros(sampler);
   }
}

#define GUARDED(test, side)                                         \
   {                                                                \
      #test ", " #side, test, set_up, tear_down, &(enum guard_side) \
      {                                                             \
         side                                                       \
      }                                                             \
   }
#define BOTH_SIDES(test) GUARDED(test, GUARD_BEFORE), GUARDED(test, GUARD_AFTER)

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      BOTH_SIDES(offsets_past_a_buffer_read_zeros),
      BOTH_SIDES(vertex_numbers_stay_inside_the_buffers),
      BOTH_SIDES(indices_stay_inside_user_vertices),
      BOTH_SIDES(instances_past_their_buffer_read_zeros),
      BOTH_SIDES(addresses_outside_the_constants_read_zeros),
      BOTH_SIDES(counters_outside_the_registers_touch_nothing),
      BOTH_SIDES(matrix_indices_stay_among_the_matrices),
      BOTH_SIDES(positions_and_point_sizes_stay_inside_the_target),
      BOTH_SIDES(coordinates_stay_inside_textures),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
