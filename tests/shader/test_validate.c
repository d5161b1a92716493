/* SPDX-License-Identifier: MIT */

/* Bytecode that must be refused, with the cause; and the largest that must not be. */

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pipe/p_screen.h"
#include "util/macros.h"
#include "util/ralloc.h"

#include "shader/buffer.h"
#include "shader/shader.h"
#include "shader/text.h"
#include "vgpu/vgpu.h"

#include <cmocka.h>

#define PS            "ps_5_0\ndcl_temps 1\n"
#define GS            "gs_5_0\ndcl_inputprimitive point\ndcl_outputtopology pointlist\ndcl_maxout 1\n"
#define CS            "cs_5_0\ndcl_thread_group 1, 1, 1\ndcl_temps 1\n"
#define T0(dimension) "dcl_resource_" dimension " (float,float,float,float) t0\n"

static const struct refusal {
   const char *text, *message;
} refusals[] = {
   /* clang-format off */
   {PS "tokens 0x010007ff", "token 4: unknown opcode 2047"},
   {PS "tokens 0x0000003e", "ret has the impossible length 0"},
   {PS "tokens 0x0500003e", "ret runs past the end of the shader"},
   {PS "tokens 0x35, 0xffffffff", "custom data runs past the end"},
   {PS "tokens 0x03000036, 0x001000f2, 0", "mov: the instruction is too short"},
   {PS "tokens 0x0200001f, 0x000ff001", "unknown register type 255"},
   {PS "tokens 0x0200001f, 0x0000000a", "the register r has 0 indices instead of 1"},
   {PS "tokens 0x0300285a, 0x00106000, 0", "dcl_sampler: unknown mode 5"},
   {PS "tokens 0x03000091, 0, 0xffffffff", "dcl_function_table: the instruction is too short"},
   {PS "mov r4096, r0", "mov: r4096 is not declared"},
   {PS "mov r0, v3", "v3 is not declared"},
   {PS "mov o0, r0", "o0 is not declared"},
   {PS "mov r0, cb14[0]", "cb14 is not declared"},
   {PS "mov r0, x0[0]", "x0 is not declared"},
   {PS "mov r0, icb[0]", "icb is not declared"},
   {PS "ld r0, r0, t200", "t200 is not declared"},
   {PS T0("texture2d") "sample r0, r0, t0, s16", "s16 is not declared"},
   {PS T0("buffer") "dcl_sampler s0, mode_default\nsample r0, r0, t0, s0", "cannot use t0, which is a buffer"},
   {PS T0("texture2d") T0("texture3d"), "the slot is declared twice"},
   {PS "mov l(0), r0", "the register l is not allowed here"},
   {PS "dcl_output o0\nmov r0, o0", "the register o is not allowed here"},
   {PS "mov r[r0.x], r0", "cannot be chosen by another register"},
   {PS "mov r0, vThreadID", "a ps shader has no register vThreadID"},
   {PS "emit", "emit: not allowed in a ps shader"},
   {"vs_4_1\ndcl_temps 1\nrcp r0, r0", "rcp: needs shader model 5.0"},
   {PS "dcl_temps 4097", "the count is 4097, outside the range 0 to 4096"},
   {PS "dcl_indexableTemp x0[4000], 4\ndcl_indexableTemp x1[97], 4", "all indexable temporaries is 4097"},
   {PS "dcl_output o8", "the register is 8"},
   {PS "dcl_input_ps linear v32", "the register is 32"},
   {PS "dcl_constantbuffer cb14[1], immediateIndexed", "the slot is 14"},
   {PS "dcl_sampler t0, mode_default", "expected a register s#, not t#"},
   {PS "dcl_uav_structured u0, 6", "the stride 6 is not a multiple of 4"},
   {PS "dcl_uav_typed_texturecube (uint,uint,uint,uint) u0", "a UAV cannot be a texturecube"},
   {PS "else", "else has no matching if"},
   {PS "loop\nendif", "endif has no matching if"},
   {PS "if_z r0.x\nendloop", "endloop has no matching loop"},
   {PS "break", "break has no matching loop or switch"},
   {PS "switch r0.x\ncase l(0)\ncontinue\nendswitch", "continue has no matching loop"},
   {PS "switch r0.x\ndefault\ndefault\nendswitch", "two defaults"},
   {PS "loop\nlabel l0\nendloop", "loop is never closed"},
   {PS "call l1", "the label l1 is not defined"},
   {PS "call l0\nlabel l0\ncall l1\nlabel l1\ncall l0", "a subroutine calls itself"},
   {PS "label l0\nlabel l0", "l0 is defined twice"},
   {PS "dcl_interface fp0[1][1] = {ft0}\nfcall fp0[0][0]", "ft0 has no function body for call site 0"},
   {PS "dcl_interface fp0[1][1] = {ft0}\nfcall fp0[1][0]", "past its array of interfaces"},
   {"vs_4_0\ndcl_output_siv o0, clip_distance\ndcl_output_siv o1, clip_distance\ndcl_output_siv o2.x, cull_distance", "clip and cull distances is 9"},
   {"gs_4_0\ndcl_inputprimitive point\ndcl_maxout 1", "lacks dcl_outputtopology"},
   {GS "emit_stream m1", "m1 is not declared"},
   {"hs_5_0\nhs_decls\nhs_join_phase\nhs_fork_phase", "cannot follow hs_join_phase"},
   {"cs_5_0\ndcl_thread_group 32, 32, 2", "the number of threads is 2048"},
   {"cs_4_0\ndcl_thread_group 32, 32, 1", "the number of threads is 1024"},
   {"cs_4_1\ndcl_thread_group 1, 1, 2", "a side is 2"},
   {CS "dcl_tgsm_structured g0, 32768, 131072", "the size of all shared memory is 4294967296"},
   /* clang-format on */
};

static struct pipe_screen *screen;

static struct shader *
create(const char *text, struct error *error)
{
   struct shader_code code;

   if (!shader_assemble(text, strlen(text), SHADER_TOKENS, &code, error))
      fail_msg("%s", error->message);

   struct shader *shader = shader_create(code.tokens, code.count * sizeof(uint32_t), error);
   free(code.tokens);
   return shader;
}

/* A NULL message means that the shader must translate. */
static void
expect(const char *text, const char *message)
{
   struct error error = {"no error"};
   struct shader *shader = create(text, &error);
   struct nir_shader *nir = shader ? shader_translate(shader, NULL, screen, &error) : NULL;

   if (message ? shader || !strstr(error.message, message) : !nir)
      fail_msg("expected '%s', but got '%s'", message ? message : "no error", error.message);
   ralloc_free(nir);
   shader_destroy(shader);
}

static void
test_refusal(void **state)
{
   const struct refusal *refusal = *state;

   expect(refusal->text, refusal->message);
}

static void
test_counters_and_patches(void **state)
{
   char text[4096] = CS;

   for (unsigned i = 0; i < 64; i++)
      snprintf(text + strlen(text), sizeof(text) - strlen(text),
               "dcl_uav_structured u%u, 4\nimm_atomic_alloc null, u%u\n", i, i);
   expect(text, NULL);
   expect(GS "dcl_inputprimitive patch3", NULL);
}

static void
test_headers(void **state)
{
   struct error error;

   assert_null(shader_create((uint32_t[]){0x40}, 4, &error));
   assert_string_equal(error.message, "the shader ends inside its header");
   assert_null(shader_create((uint32_t[]){0x40, 3}, 8, &error));
   assert_string_equal(error.message, "the shader claims 3 tokens, but has 2");
   assert_null(shader_create((uint32_t[]){0x51, 2}, 8, &error));
   assert_non_null(strstr(error.message, "0x00000051 is not the version token"));
   assert_null(shader_create((uint32_t[]){0x40, UINT32_MAX}, (size_t)UINT32_MAX * 4, &error));
   assert_non_null(strstr(error.message, "the limit is"));
}

static void
expect_repeated(const char *opening, const char *closing, unsigned count, const char *message)
{
   struct buffer text = {0};

   buffer_printf(&text, PS "dcl_input_ps constant v0\ndcl_output o0\n");
   for (unsigned i = 0; i < 2 * count; i++)
      buffer_printf(&text, "%s\n", i < count ? opening : closing);
   buffer_printf(&text, "mov o0, r0\n");
   expect(text.data, message);
   free(text.data);
}

static void
test_nesting_limit(void **state)
{
   expect_repeated("loop\nadd r0, r0, v0\nretc_z r0.x", "breakc_z r0.y\nendloop", 72, NULL);
   expect_repeated("if_z v0.x", "endif", 73, "nest more than 72 deep");
}

static void
test_length_limit(void **state)
{
   expect_repeated("mad r0, r0, v0, v0", "", 10000, NULL);
   expect_repeated("retc_z v0.x", "", 8193, "more than 8192 branches");
   expect_repeated("nop", "", 131072, "more than 131072 instructions");
}

/* Each subroutine calls the next twice. */
static void
test_expansion_limit(void **state)
{
   struct buffer text = {0};

   buffer_printf(&text, PS);
   for (unsigned i = 0; i < 60; i++)
      buffer_printf(&text, "call l%u\ncall l%u\nret\nlabel l%u\n", i, i, i);
   expect(text.data, "with its calls expanded");
   free(text.data);
}

static int
set_up(void **state)
{
   screen = vgpu_create_for_direct3d();
   return !screen;
}

static int
tear_down(void **state)
{
   screen->destroy(screen);
   return 0;
}

int
main(void)
{
   struct CMUnitTest tests[5 + ARRAY_SIZE(refusals)] = {
      cmocka_unit_test(test_headers),         cmocka_unit_test(test_counters_and_patches),
      cmocka_unit_test(test_nesting_limit),   cmocka_unit_test(test_length_limit),
      cmocka_unit_test(test_expansion_limit),
   };

   for (size_t i = 0; i < ARRAY_SIZE(refusals); i++)
      tests[5 + i] = (struct CMUnitTest){refusals[i].message, test_refusal,
                                         .initial_state = (void *)&refusals[i]};
   return cmocka_run_group_tests(tests, set_up, tear_down);
}
