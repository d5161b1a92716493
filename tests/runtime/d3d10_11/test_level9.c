/* SPDX-License-Identifier: MIT */

/* A device of feature level 9 runs a shader's model 2 code, through the tables that come with it.
 */

#include "support/level9.h"

#include <float.h>
#include <string.h>

#include "conformance/random.h"
#include "reference/d3d9/program.h"
#include "shader/sm4/container.h"

#define PASS_ON                                                   \
   LEVEL_9("", "ps_2_0\ndcl t0\nmov oC0, t0",                     \
           "ps_4_0\ndcl_input_ps linear v1.xyzw\ndcl_output o0\n" \
           "mov o0, v1\n")

static void
set_constants(UINT slot, const void *data, UINT size_B)
{
   const D3D11_BUFFER_DESC desc = {size_B, .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
   ID3D11Buffer *buffer = CREATE(CreateBuffer, &desc, &(D3D11_SUBRESOURCE_DATA){data});

   CONTEXT(VSSetConstantBuffers, slot, 1, &buffer);
   CONTEXT(PSSetConstantBuffers, slot, 1, &buffer);
}

static void
which_program_runs(void **state)
{
   use_level(LEVEL(9_1));
   assert_int_equal(draw_and_read(), GREEN);
   use_level(LEVEL(10_0));
   assert_int_equal(draw_and_read(), BLUE);
}

static void
constants_are_converted_and_count_loops(void **state)
{
   const union {
      float f;
      int32_t i;
   } data[3][4] = {{{0}}, {{.f = 0.2f}, {.i = 7}, {.i = -3}, {.i = 4}}, {{0}, {.i = 2}}};

   use_level(LEVEL(9_3));
   set_constants(2, data, sizeof(data));
   rig_set_pixel_shader(&rig, rig.context,
                        LEVEL_9(TABLE("// c3 cb2 1 1 ( FLT,BOOL, INT,UINT)\n")
                                   TABLE("// i1 cb2 2 1\n"),
                                "ps_2_x\ndef c0, 0.5, 0.1, -0.1, 0.1\nmov r0, c0\nmul r0, r0, c3\n"
                                "mov r1, c9\nrep i1\nadd r1, r1, r0\nendrep\nmov oC0, r1",
                                PS_HEAD));
   assert_int_equal(draw_and_read(), 0xcc993333);
}

static void *
new_sampled(UINT side, const uint32_t *texels)
{
   void *texture = keep(rig_texture(&rig, side, D3D11_BIND_SHADER_RESOURCE, 0, texels));

   return CREATE(CreateShaderResourceView, texture, NULL);
}

static void
samplers_pair_a_texture_with_a_state(void **state)
{
   use_level(LEVEL(9_1));

   ID3D11ShaderResourceView *view = new_sampled(2, (uint32_t[]){0x10, 0x2000, 0, 0});
   ID3D11SamplerState *samplers[] = {
      CREATE(CreateSamplerState, (&(D3D11_SAMPLER_DESC){0, 1, 1, 1, .MaxLOD = FLT_MAX})),
      CREATE(CreateSamplerState, (&(D3D11_SAMPLER_DESC){0, 3, 3, 3, .MaxLOD = FLT_MAX}))};

   CONTEXT(PSSetShaderResources, 20, 1, &view);
   CONTEXT(PSSetSamplers, 5, 2, samplers);
   rig_set_pixel_shader(&rig, rig.context,
                        LEVEL_9(TABLE("// s0 s5 t20\n// s1 s6 t20\n"),
                                "ps_2_0\ndef c0, 2.5, 0.5, 0, 2\ndcl_2d s0\ndcl_2d s1\nmov r0, c0\n"
                                "texldp r1, r0, s0\ntexldp r2, r0, s1\nadd r0, r1, r2\nmov oC0, r0",
                                PS_HEAD));
   assert_int_equal(draw_and_read(), 0x2010);
}

static void
a_shadow_map_compares(void **state)
{
   use_level(LEVEL(9_1));

   void *texture = new_texture(2, DXGI_FORMAT_R16_TYPELESS, 1,
                               D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_SHADER_RESOURCE);
   const D3D11_DEPTH_STENCIL_VIEW_DESC depth = {DXGI_FORMAT_D16_UNORM,
                                                D3D11_DSV_DIMENSION_TEXTURE2D};
   const D3D11_SHADER_RESOURCE_VIEW_DESC color = {
      DXGI_FORMAT_R16_UNORM, D3D11_SRV_DIMENSION_TEXTURE2D, .Texture2D = {0, 1}};
   const D3D11_SAMPLER_DESC desc = {D3D11_FILTER_COMPARISON_MIN_MAG_MIP_POINT,
                                    3,
                                    3,
                                    3,
                                    .ComparisonFunc = D3D11_COMPARISON_LESS_EQUAL,
                                    .MaxLOD = FLT_MAX};
   ID3D11ShaderResourceView *view = CREATE(CreateShaderResourceView, texture, &color);
   ID3D11SamplerState *sampler = CREATE(CreateSamplerState, &desc);

   CONTEXT(ClearDepthStencilView, CREATE(CreateDepthStencilView, texture, &depth),
           D3D11_CLEAR_DEPTH, 0.5f, 0);
   CONTEXT(PSSetShaderResources, 0, 1, &view);
   rig_set_pixel_shader(
      &rig, rig.context,
      LEVEL_9(TABLE("// s0 s0 t0\n"),
              "ps_2_0\ndef c0, 0, 0, 0.4, 0\ndef c1, 0, 0, 0.6, 0\ndcl_2d s0\nmov r0, c0\n"
              "mov r1, c1\ntexld r0, r0, s0\ntexld r1, r1, s0\nmov r0.xz, r1.x\nmov oC0, r0",
              PS_HEAD "dcl_sampler s0, mode_comparison\n"
                      "dcl_resource_texture2d (float,float,float,float) t0\n"
                      "sample_c o0, l(0, 0, 0, 0), t0.xxxx, s0, l(0)\n"));
   assert_int_equal(draw_and_read(), 0);
   CONTEXT(PSSetSamplers, 0, 1, &sampler);
   assert_int_equal(draw_and_read(), GREEN);
}

/* What our compiler makes for a level 9 profile. */
static void
set_marked_pixel_shader(const char *text)
{
   const struct shader_code code = rig_assemble(text);
   struct container_chunk chunks[] = {{0}, {0}, {"Lvl9", &(uint32_t){1}, sizeof(uint32_t)}};
   struct buffer marked = {0};

   assert_true(container_find(code.tokens, "SHDR", &chunks[0]));
   assert_true(container_find(code.tokens, "ISGN", &chunks[1]));
   container_write(chunks, COUNT(chunks), &marked);
   CONTEXT(PSSetShader, CREATE(CreatePixelShader, marked.data, marked.size_bytes, NULL), NULL, 0);
   free(marked.data);
   free(code.tokens);
}

/* fxc turns the pair in z and w round, and leaves the position's register out of the count. */
static void
either_kind_of_code_links_with_the_other(void **state)
{
   use_level(LEVEL(9_1));
   set_vertex_shader(
      LEVEL_9(TABLE("// c0 Vertex Shader position offset\n"),
              "vs_2_0\ndef c1, 0.2, 0.4, 0.6, 0.8\ndcl_texcoord v0\n"
              "mad oPos.xy, v0.w, c0, v0\nmov oPos.zw, v0\nmov oT0, c1.xywz",
              "// Output signature:\n//\n// Name Index Mask Register SysValue Format Used\n"
              "// ----\n// SV_Position 0 xyzw 0 POS float xyzw\n"
              "// A 0 xy 1 NONE float xy\n// B 0 zw 1 NONE float zw\n//\n" VS_HEAD));
   set_marked_pixel_shader("ps_4_0\ndcl_input_ps linear v1.xyzw\ndcl_output o0\nmov o0, v1\n");
   assert_int_equal(draw_and_read(), 0xcc996633);
}

static void
faulty_code_is_refused(void **state)
{
   static const char *const listings[] = {
      LEVEL_9("", "vs_2_0\ndef c0, 0, 0, 0, 0\nmov oPos, c0", PS_HEAD),
      LEVEL_9("", "ps_3_0\nmov oC0, c0", PS_HEAD),
      LEVEL_9("", "ps_2_0\ndcl_2d s0\ntexld r0, r0, s0", PS_HEAD),
      LEVEL_9("", "ps_2_x\nendrep", PS_HEAD),
      LEVEL_9("", "ps_2_x\nif b0", PS_HEAD),
      LEVEL_9(TABLE("// c0 cb14 0 1 (FLT,FLT,FLT,FLT)\n"), "ps_2_0\nmov oC0, c0", PS_HEAD),
      LEVEL_9(TABLE("// s16 s0 t0\n"), "ps_2_0\nmov oC0, c0", PS_HEAD),
   };

   use_level(LEVEL(9_3));
   for (size_t i = 0; i < COUNT(listings); i++)
      assert_result(try_shader(listings[i], true, NULL), E_INVALIDARG);
}

static void
any_changed_byte_is_taken_or_refused(void **state)
{
   const struct shader_code code = rig_assemble(LEVEL_9(
      TABLE("// c3 cb2 1 1 (FLT,BOOL,INT,UINT)\n") TABLE("// i1 cb2 2 1\n") TABLE("// s0 s5 t2\n"),
      "ps_2_x\ndef c0, 1, 1, 1, 1\ndefi i0, 1, 0, 0, 0\ndefb b0, true\ndcl t0\ndcl_2d s0\n"
      "rep i1\ntexld r0, t0, s0\nendrep\nm4x4 r1, r0, c3\nmov oC0, r1",
      PS_HEAD));
   struct container_chunk chunks[2];
   size_t refused = 0;

   use_level(LEVEL(9_3));
   assert_true(container_find(code.tokens, "Aon9", &chunks[0]));
   assert_true(container_find(code.tokens, "SHDR", &chunks[1]));
   for (size_t bit = 0; bit < 8 * chunks[0].size_bytes; bit++) {
      uint8_t *byte = (uint8_t *)chunks[0].data + bit / 8;
      struct buffer changed = {0};

      *byte ^= 1 << bit % 8;
      container_write(chunks, COUNT(chunks), &changed);
      *byte ^= 1 << bit % 8;

      const HRESULT result =
         DEVICE(CreatePixelShader, changed.data, changed.size_bytes, NULL, NULL);

      assert_true(result == S_FALSE || result == E_INVALIDARG);
      refused += result == E_INVALIDARG;
      free(changed.data);
   }
   assert_in_range(refused, chunks[0].size_bytes, 7 * chunks[0].size_bytes);
   free(code.tokens);
}

/* Random programs. c0 to c7 come from two buffers, and c8 is defined. */

#define FLOATS 8

static void
write_source(struct random *random, struct buffer *text, bool is_scalar, bool in_loop)
{
   const int kind = random_int(random, 0, 5), index = random_int(random, 0, 3);

   buffer_printf(text, ", %s", random_one_in(random, 4) ? "-" : "");
   if (kind == 0)
      buffer_printf(text, "c%d[%s].", index + 2, in_loop ? "aL" : "a0.y");
   else
      buffer_printf(text, "%c%d.", kind < 3 ? 'c' : 'r', kind == 1 ? index + 5 : index);
   for (int i = 0; i < (is_scalar ? 1 : 4); i++)
      buffer_printf(text, "%c", "xyzw"[random_int(random, 0, 3)]);
}

static void
write_statement(struct random *random, struct buffer *text, bool in_loop)
{
   /* In the sources, v is a vector and s a scalar. */
   static const struct {
      const char *name, *mask, *sources, *rest;
   } forms[] = {
      {"mov", "xz", "v"},
      {"add", "xyzw", "vv"},
      {"sub", "yw", "vv"},
      {"mul", "xyzw", "vv"},
      {"mad", "xyz", "vvv"},
      {"lrp", "xyzw", "vvv"},
      {"dp3", "xy", "vv"},
      {"dp4", "zw", "vv"},
      {"min", "xyzw", "vv"},
      {"max", "xyzw", "vv"},
      {"slt", "xyzw", "vv"},
      {"sge", "xyzw", "vv"},
      {"abs", "xyzw", "v"},
      {"frc", "xyzw", "v"},
      {"rcp", "x", "s"},
      {"rsq", "y", "s"},
      {"exp", "z", "s"},
      {"log", "w", "s"},
      {"pow", "x", "ss"},
      {"lit", "xyzw", "v"},
      {"dst", "xyzw", "vv"},
      {"nrm", "xyzw", "v"},
      {"crs", "xyz", "vv"},
      {"add_sat", "xyzw", "vv"},
      {"sgn", "xyzw", "v", ", r10, r11"},
      {"sincos", "xy", "s", ", c0, c1"},
      {"m4x4", "xyzw", "v", ", c2"},
      {"m3x2", "xy", "v", ", c7"},
   };
   const size_t f = random_int(random, 0, COUNT(forms) - 1);
   const int target = random_int(random, 0, 3);

   buffer_printf(text, "mov r4, r%d\n%s r4.%s", target, forms[f].name, forms[f].mask);
   for (const char *source = forms[f].sources; *source; source++)
      write_source(random, text, *source == 's', in_loop);
   buffer_printf(text, "%s\n%smov r%d, r4\n", forms[f].rest ? forms[f].rest : "",
                 random_one_in(random, 5) ? "(!p0) " : "", target);
}

/* The result is clamped, since an infinity does not survive interpolation. */
static void
write_program(struct random *random, struct buffer *text)
{
   static const char *const blocks[][2] = {
      {"", ""},
      {"loop aL, i0\n", "endloop\n"},
      {"rep i0\n", "break_gt r0.x, r1.y\nendrep\n"},
      {"if_le r2.x, c3.y\n", "else\ncall l0\nendif\n"},
      {"if b0\n", "callnz l0, p0.z\nendif\n"},
   };

   buffer_printf(text, "vs_2_x\ndef c8, 0.5, 2.6, -1, 0\ndefi i0, 3, 1, 1, 0\ndefb b0, true\n"
                       "dcl_texcoord v0\nmov oPos, v0\nmova a0, c8\nmov r0, c0\nmov r1, c1\n"
                       "mov r2, c2\nmov r3, c3\nsetp_lt p0, r0, r1\n");
   for (int i = 0; i < 6; i++) {
      const size_t block = random_int(random, 0, COUNT(blocks) - 1);

      buffer_printf(text, "%s", blocks[block][0]);
      write_statement(random, text, block == 1);
      buffer_printf(text, "%s", blocks[block][1]);
   }
   buffer_printf(text,
                 "add r0, r0, r1\nadd r2, r2, r3\nadd r0, r0, r2\n"
                 "def c20, 1000, 0, 0, 0\nmin r0, r0, c20.x\nmax oT0, r0, -c20.x\nret\nlabel l0\n");
   write_statement(random, text, false);
   buffer_printf(text, "ret\n");
}

/* Fails if the reference cannot tell which way a branch goes. */
static bool
run_reference(const struct buffer *text, const float floats[FLOATS][4], struct vector *result)
{
   static struct reference_d3d9_stage stage;
   static struct machine machine;
   struct reference_invocation invocation = {0};
   struct reference_batch batch = {&(struct reference_stage){0}, NULL, &invocation, 1};
   const struct shader_code code = rig_assemble(text->data);
   const char *refusal;
   struct reference_d3d9_program *program =
      reference_d3d9_program_create(code.tokens, code.count, &refusal);

   assert_non_null(program);
   stage.program = program;
   memcpy(stage.floats, floats, sizeof(float[FLOATS][4]));
   reference9_machine_init(&machine, &stage, &(struct sampling){NULL, &batch});
   reference9_run(&machine);
   *result = *reference9_register(machine.lanes, FILE_OUTPUT, 0);
   reference_d3d9_program_destroy(program);
   free(code.tokens);
   return !invocation.lost;
}

static void
random_programs_agree_with_the_reference(void **state)
{
   const D3D11_TEXTURE2D_DESC desc = {RIG_SIZE,
                                      RIG_SIZE,
                                      1,
                                      1,
                                      DXGI_FORMAT_R32G32B32A32_FLOAT,
                                      {1},
                                      D3D11_USAGE_STAGING,
                                      0,
                                      D3D11_CPU_ACCESS_READ};
   const unsigned count = 80;
   unsigned decided = 0;

   use_level(LEVEL(9_3));

   void *texture = new_texture(RIG_SIZE, desc.Format, 1, D3D11_BIND_RENDER_TARGET);
   void *staging = CREATE(CreateTexture2D, &desc, NULL);
   ID3D11RenderTargetView *target = CREATE(CreateRenderTargetView, texture, NULL);

   CONTEXT(OMSetRenderTargets, 1, &target, NULL);
   CONTEXT(IASetPrimitiveTopology, D3D11_PRIMITIVE_TOPOLOGY_POINTLIST);
   rig_set_pixel_shader(&rig, rig.context, PASS_ON);

   for (unsigned seed = 0; seed < count; seed++) {
      struct random random = random_start(seed, 0, 0);
      struct buffer program = {0}, listing = {0};
      D3D11_MAPPED_SUBRESOURCE mapped;
      float floats[FLOATS][4];
      struct vector expected;

      for (int i = 0; i < FLOATS * 4; i++)
         floats[i / 4][i % 4] = random_one_in(&random, 8) ? 0 : random_real(&random, -2, 2);
      set_constants(1, floats, sizeof(floats));
      set_constants(3, floats[4], sizeof(floats) / 2);
      write_program(&random, &program);
      buffer_printf(
         &listing,
         LEVEL_9(TABLE("// c0 cb1 0 5 (FLT,FLT,FLT,FLT)\n// c5 cb3 1 3 (FLT,FLT,FLT,FLT)\n"), "%s",
                 VS_HEAD "dcl_output o1.xyzw\n"),
         (const char *)program.data);
      set_vertex_shader(listing.data);
      CONTEXT(Draw, 1, 3);
      CONTEXT(CopyResource, staging, texture);
      assert_ok(CONTEXT(Map, staging, 0, D3D11_MAP_READ, 0, &mapped));

      const bool is_decided = run_reference(&program, floats, &expected);

      for (int i = 0; i < 4 && is_decided; i++) {
         const struct reference_span span = reference_span_of(expected.c[i]);

         if (!reference_word_allows(expected.c[i], ((uint32_t *)mapped.pData)[i]))
            fail_msg("seed %u: component %d is %g, not %g, in\n%s", seed, i,
                     ((float *)mapped.pData)[i], span.ideal, (const char *)program.data);
         decided += span.high - span.low < 0.01;
      }
      CONTEXT(Unmap, staging, 0);
      free(program.data);
      free(listing.data);
   }
   assert_true(decided > 3 * count);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      CASE(which_program_runs),
      CASE(constants_are_converted_and_count_loops),
      CASE(samplers_pair_a_texture_with_a_state),
      CASE(a_shadow_map_compares),
      CASE(either_kind_of_code_links_with_the_other),
      CASE(faulty_code_is_refused),
      CASE(any_changed_byte_is_taken_or_refused),
      CASE(random_programs_agree_with_the_reference),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
