/* SPDX-License-Identifier: MIT */

/* Shader text of models 4 and 5. Expected tokens are worked out from the token format. */

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shader/sm4/container.h"
#include "shader/sm4/tokens.h"
#include "shader/text.h"

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof(*(array)))

static const struct encoding {
   const char *line;
   uint32_t tokens[16];
} encodings[] = {
   /* clang-format off */
   {"ret", {0x0100003e}},
   {"mov_sat o1.xz, -|v2.wzyx|", {0x06002036, 0x00102052, 1, 0x801011b6, 0xc1, 2}},
   {"add [precise(xy)] r0.xy, r1.x, l(1.500000)", {0x07180000, 0x00100032, 0, 0x0010000a, 1, 0x4001, 0x3fc00000}},
   {"mov r0.xyzw, l(0, -1, 1.000000, 0x7fc00000)", {0x08000036, 0x001000f2, 0, 0x4002, 0, 0xffffffff, 0x3f800000, 0x7fc00000}},
   {"exp r0.x, l(1.0000001)", {0x05000019, 0x00100012, 0, 0x4001, 0x3f800001}},
   {"mov r0.x, cb1[r2.y + 3].w", {0x08000036, 0x00100012, 0, 0x0620803a, 1, 3, 0x0010001a, 2}},
   {"mov r0.x, v[r1.x + 0][2].x", {0x07000036, 0x00100012, 0, 0x00a0100a, 0x0010000a, 1, 2}},
   {"mov r0.x {min16f}, vPrim", {0x05000036, 0x80100012, 0x4001, 0, 0x0000b001}},
   {"dmov r0.xy, d(0.500000)", {0x060000c7, 0x00100032, 0, 0x5001, 0, 0x3fe00000}},
   {"discard_nz r0.w", {0x0304000d, 0x0010003a, 0}},
   {"imul null, r0.x, r0.x, r0.y", {0x08000026, 0xd000, 0x00100012, 0, 0x0010000a, 0, 0x0010001a, 0}},
   {"sample_aoffimmi(-1,2,0) r0.x, v0.xyxx, t3.xyzw, s1", {0x8a000045, 0x00005e01, 0x00100012, 0, 0x00101046, 0, 0x00107e46, 3, 0x00106000, 1}},
   {"resinfo_indexable(texture2d)(float,float,float,float)_uint r0.x, l(0), t0.x", {0x8900103d, 0x800000c2, 0x00155543, 0x00100012, 0, 0x4001, 0, 0x0010700a, 0}},
   {"sync_uglobal_g_t", {0x010058be}},
   {"fcall fp1[2][3]", {0x05000078, 3, 0x00213000, 1, 2}},
   {"dcl_globalFlags refactoringAllowed | forceEarlyDepthStencil", {0x0100286a}},
   {"dcl_constantbuffer CB2[7], dynamicIndexed", {0x04000859, 0x00208e46, 2, 7}},
   {"dcl_sampler s1, mode_mono", {0x0300105a, 0x00106000, 1}},
   {"dcl_resource_texture2dms(4) (uint,uint,uint,uint) t2", {0x04042058, 0x00107000, 2, 0x4444}},
   {"dcl_input_ps_siv linear noperspective centroid v0.xy, position", {0x04002864, 0x00101032, 0, 1}},
   {"dcl_input_ps_sgv v1.x, is_front_face", {0x04000063, 0x00101012, 1, 9}},
   {"dcl_indexableTemp x1[8], 4", {0x04000069, 1, 8, 4}},
   {"dcl_indexrange o0.x 3", {0x0400005b, 0x00102012, 0, 3}},
   {"dcl_uav_structured_glc_opc u1, 16", {0x0481009e, 0x0011e000, 1, 16}},
   {"dcl_hs_max_tessfactor l(64.000000)", {0x02000098, 0x42800000}},
   {"dcl_function_table ft1 = {fb2, fb3}", {0x05000091, 1, 2, 2, 3}},
   {"dcl_interface_dynamicindexed fp1[3][2] = {ft4}", {0x05000892, 1, 2, 0x00030001, 4}},
   {"dcl_immediateConstantBuffer { { 1.000000, 2, 0, 0} }", {0x1835, 6, 0x3f800000, 2, 0, 0}},
   {"tokens 0x00000035, 0x00000003, 0x00006968 // custom data", {0x35, 3, 0x6968}},
   {"tokens 0x0200003e, 0x00000007 // ret", {0x0200003e, 7}},
   /* clang-format on */
};

/* Each is the same shader as the first. */
static const char *const spellings[] = {
   "ps_4_0\nmov_sat o0.xy, -v0.xyyy\nmul r0.xyzw, r0.xyzw, l(0.5)\n",
   "\xef\xbb\xbfps_4_0\r\n\r\nmov_sat o0.xy, -v0.xyyy\r\nmul r0.xyzw, r0.xyzw, l(0.5)",
   "ps_4_0\rmov_sat o0.xy, -v0.xyyy\rmul r0.xyzw, r0.xyzw, l(0.5)\r",
   "PS_4_0 \n\tMOV_SAT\tO0.XY,-V0.XYYY  \nMul R0, R0, L( 5E-1F )\n\n",
   "// caf\xc3\xa9\nps_4_0 ; model\nmov_sat /* one\n two */ o0.rg, - v0.rg // end\nmul r0, r0, l(.5)",
   "ps_4_0\n   0: mov_sat o0.xy, -v0.xy\n   1: mul r0, r0, l(0x3f000000)\n",
};

static const struct mistake {
   const char *text, *message;
} mistakes[] = {
   /* clang-format off */
   {"", "line 1, column 1: the text is empty"},
   {"\xff\xfep", "the text is UTF-16"},
   {"ps_6_0", "line 1, column 1: expected a version"},
   {"ps_4_0\r\n  smaple r0, v0, t0, s0", "line 2, column 3: unknown instruction 'smaple'; did you mean 'sample'?"},
   {"ps_4_0\nmov r0", "line 2, column 7: expected ',' before the end of the line"},
   {"ps_4_0\nmov r0, r1, r2", "column 11: expected the end of the line"},
   {"ps_4_0\nmov q0, r1", "column 5: unknown register 'q0'"},
   {"ps_4_0\nmov r0.yx, r1", "the mask 'yx' is not in the order"},
   {"ps_4_0\nmov r0, r1.xyzq", "'xyzq' is not a choice"},
   {"ps_4_0\nmov -r0, r1", "only a source value"},
   {"ps_4_0\nmov r0, cb0", "the register 'cb' takes 2 indices"},
   {"ps_4_0\nmov r0, l(1, 2, 3, 4, 5)", "too many values"},
   {"ps_4_0\nmov r0, l(4294967296)", "outside the range"},
   {"ps_4_0\niadd_sat r0, r0, r0", "iadd does not take the suffix '_sat'"},
   {"ps_4_0\nif r0.x", "needs the suffix _z or _nz"},
   {"ps_4_0\nld_aoffimmi(8,0,0) r0, r0, t0", "8 is outside the range -8 to 7"},
   {"ps_4_0\ndcl_resource (float,float,float,float) t0", "needs a dimension"},
   {"ps_4_0\ndcl_input_ps linaer v0", "did you mean 'linear'?"},
   {"vs_4_0\ndcl_output_siv o0, postion", "did you mean 'position'?"},
   {"ps_4_0\ndcl_immediateConstantBuffer { {1, 2, 3} }", "needs four values"},
   {"ps_4_0\ndcl_immediateConstantBuffer { {1, 2, 3, 4}", "before the end of the line"},
   {"// Input signature:\n// ---\n// A 0 xy 0 NONE flaot xy\nps_4_0", "line 3, column 18: unknown format 'flaot'"},
   {"// Output signature:\n// ---\n// m4:A 0 xy 0 NONE float xy\ngs_5_0", "a stream is one of m0 to m3"},
   {"// Input signature:\n// ---\n// A\x7f 0 xy 0 NONE float xy\nps_4_0", "not the byte 0x7f"},
   /* clang-format on */
};

static struct shader_code
assemble(const char *text, enum shader_packaging packaging)
{
   struct shader_code code;
   struct error error;

   if (!shader_assemble(text, strlen(text), packaging, &code, &error))
      fail_msg("%s", error.message);
   return code;
}

static char *
disassemble(struct shader_code code)
{
   struct error error;
   char *text = shader_disassemble(code.tokens, code.count * sizeof(uint32_t), &error);

   if (!text)
      fail_msg("%s", error.message);
   return text;
}

static void
assert_contains(const char *text, const char *part)
{
   if (!strstr(text, part))
      fail_msg("'%s' lacks '%s'", text, part);
}

static void
test_encoding(void **state)
{
   const struct encoding *encoding = *state;
   char text[256];

   snprintf(text, sizeof(text), "gs_5_0\n%s\n", encoding->line);
   struct shader_code code = assemble(text, SHADER_TOKENS);
   size_t length =
      encoding->tokens[0] >> 24 ? encoding->tokens[0] >> 24 & 0x7f : encoding->tokens[1];

   assert_int_equal(code.count, 2 + length);
   assert_int_equal(code.tokens[0], 0x00020050);
   assert_int_equal(code.tokens[1], code.count);
   assert_memory_equal(code.tokens + 2, encoding->tokens, length * sizeof(uint32_t));

   char *listing = disassemble(code);
   assert_string_equal(listing, text);
   free(listing);
   free(code.tokens);
}

static void
test_mistake(void **state)
{
   const struct mistake *mistake = *state;
   struct shader_code code;
   struct error error;

   assert_false(
      shader_assemble(mistake->text, strlen(mistake->text), SHADER_CONTAINER, &code, &error));
   assert_contains(error.message, mistake->message);
}

static void
test_spellings(void **state)
{
   struct shader_code clean = assemble(spellings[0], SHADER_TOKENS);

   for (size_t i = 1; i < COUNT(spellings); i++) {
      struct shader_code code = assemble(spellings[i], SHADER_TOKENS);
      assert_int_equal(code.count, clean.count);
      assert_memory_equal(code.tokens, clean.tokens, code.count * sizeof(uint32_t));
      free(code.tokens);
   }
   free(clean.tokens);
}

static void
test_special_values(void **state)
{
   struct shader_code code =
      assemble("ps_4_0\nmov r0, l(1.#INF00, -1.#INF, -1.#IND00, 1.#QNAN0)\n", SHADER_TOKENS);

   assert_memory_equal(code.tokens + code.count - 4,
                       ((uint32_t[]){0x7f800000, 0xff800000, 0xffc00000, 0x7fc00000}), 16);
   free(code.tokens);
}

/* No mnemonic may be mistaken for a shorter one with a suffix. */
static void
test_every_mnemonic(void **state)
{
   static const char *const samples[128] = {
      [','] = ", ",   ['F'] = "r0.x", ['I'] = "r0.x", ['D'] = "r0.xy", ['f'] = "r1.y",
      ['i'] = "r1.y", ['d'] = "r1.y", ['x'] = "r1.y", ['t'] = "t0.x",  ['s'] = "s0",
      ['l'] = "l0",   ['m'] = "m0",   ['r'] = "u0.x", ['W'] = "u0.x",  ['c'] = "fp0[0][0]",
   };

   for (unsigned opcode = 0; opcode < SM4_OP_COUNT; opcode++) {
      const struct sm4_opcode_info *info = &sm4_opcodes[opcode];
      struct buffer text = {0};

      if (!info->name || sm4_is_declaration(opcode))
         continue;

      buffer_printf(&text, "ps_5_0\n%s%s%s", info->name,
                    info->suffixes & SM4_SUFFIXES_TEST ? "_z" : "", *info->form ? " " : "");
      for (const char *form = info->form; *form; form++)
         buffer_printf(&text, "%s", samples[(int)*form]);
      buffer_printf(&text, "\n");

      struct shader_code code = assemble(text.data, SHADER_TOKENS);
      char *listing = disassemble(code);
      assert_int_equal(code.tokens[2] & SM4_OPCODE_MASK, opcode);
      assert_string_equal(listing, text.data);
      free(listing);
      free(code.tokens);
      free(text.data);
   }
}

static void
test_long_function_table(void **state)
{
   struct buffer text = {0};

   buffer_printf(&text, "ps_5_0\ndcl_function_table ft0 = {fb0");
   for (unsigned i = 1; i < 200; i++)
      buffer_printf(&text, ", fb%u", i);
   buffer_printf(&text, "}\n");

   struct shader_code code = assemble(text.data, SHADER_TOKENS);
   char *listing = disassemble(code);
   assert_int_equal(code.tokens[2], 0x80000091);
   assert_int_equal(code.tokens[3], 204);
   assert_string_equal(listing, text.data);
   free(listing);
   free(code.tokens);
   free(text.data);
}

/* Whatever assembles must be small enough to be read again. */
static void
test_bytecode_limit(void **state)
{
   static const char *const starts[][2] = {{"vs_2_0\n", "comment 0"}, {"vs_4_0\n", "tokens 0"}};
   const unsigned line_tokens = 1024;

   for (size_t i = 0; i < COUNT(starts); i++) {
      struct buffer text = {0};
      struct shader_code code;
      struct error error;

      buffer_printf(&text, "%s", starts[i][0]);
      for (unsigned line = 0; line < SHADER_MAX_CODE_BYTES / 4 / line_tokens; line++) {
         buffer_printf(&text, "%s", starts[i][1]);
         for (unsigned token = 1; token < line_tokens; token++)
            buffer_append(&text, ",0", 2);
         buffer_printf(&text, "\n");
      }
      assert_false(shader_assemble(text.data, text.size_bytes, SHADER_TOKENS, &code, &error));
      assert_contains(error.message, "the bytecode passes its limit");
      free(text.data);
   }
}

static const char pixel_shader[] = "ps_4_0\n"
                                   "dcl_input_ps_siv linear noperspective v0.xy, position\n"
                                   "dcl_input_ps linear v1.xz\n"
                                   "dcl_output o2.xyzw\n"
                                   "dcl_output oDepth\n"
                                   "if_z v1.x\n"
                                   "  ret\n"
                                   "endif\n";

static void
test_container_signatures(void **state)
{
   struct shader_code code = assemble(pixel_shader, SHADER_CONTAINER);
   char *listing = disassemble(code);

   assert_memory_equal(code.tokens, "DXBC", 4);
   assert_contains(listing,
                   "// SV_Position              0   xy          0      POS   float   xy  \n");
   assert_contains(listing,
                   "// TEXCOORD                 1   x z         1     NONE   float   x z \n");
   assert_contains(listing,
                   "// SV_Target                2   xyzw        2   TARGET   float   xyzw\n");
   assert_contains(listing,
                   "// SV_Depth                 0    N/A   oDepth    DEPTH   float    YES\n");
   assert_contains(listing, pixel_shader);

   /* The table wins over the declarations. */
   *strstr(listing, "TEXCOORD") = 't';
   struct shader_code edited = assemble(listing, SHADER_CONTAINER);
   char *again = disassemble(edited);
   assert_string_equal(again, listing);

   /* With any line ends. */
   for (char *end = listing; (end = strchr(end, '\n'));)
      *end = '\r';
   struct shader_code saved = assemble(listing, SHADER_CONTAINER);
   assert_int_equal(saved.count, edited.count);
   assert_memory_equal(saved.tokens, edited.tokens, saved.count * sizeof(uint32_t));

   free(saved.tokens);
   free(again);
   free(edited.tokens);
   free(listing);
   free(code.tokens);
}

/* An empty table is listed as "no Output", which must not swallow a semantic of that name. */
static void
test_semantic_called_no(void **state)
{
   struct shader_code code = assemble("// Input signature:\n// ---\n"
                                      "// NO 0 x 0 NONE float x\n"
                                      "// YES 0 x 1 NONE float x\n"
                                      "// Output signature:\n// ---\n"
                                      "// no Output\n"
                                      "vs_4_0\n",
                                      SHADER_CONTAINER);
   struct container_chunk chunk;

   /* A signature's chunk starts with its number of elements. */
   assert_true(container_find(code.tokens, "ISGN", &chunk));
   assert_memory_equal(chunk.data, &(uint32_t){2}, 4);
   assert_true(container_find(code.tokens, "OSGN", &chunk));
   assert_memory_equal(chunk.data, &(uint32_t){0}, 4);
   free(code.tokens);
}

static void
test_damaged_containers(void **state)
{
   struct shader_code code = assemble(pixel_shader, SHADER_CONTAINER);
   size_t size_bytes = code.count * sizeof(uint32_t);
   uint8_t *bytes = (uint8_t *)code.tokens;
   struct error error;

   for (size_t i = 0; i < size_bytes; i++) {
      assert_null(shader_disassemble(bytes, i, &error));
      bytes[i] ^= 0x40;
      assert_null(shader_disassemble(bytes, size_bytes, &error));
      bytes[i] ^= 0x40;
   }
   assert_contains(error.message, "checksum");
   free(code.tokens);
}

int
main(void)
{
   struct CMUnitTest tests[8 + COUNT(encodings) + COUNT(mistakes)] = {
      cmocka_unit_test(test_spellings),           cmocka_unit_test(test_every_mnemonic),
      cmocka_unit_test(test_long_function_table), cmocka_unit_test(test_container_signatures),
      cmocka_unit_test(test_damaged_containers),  cmocka_unit_test(test_special_values),
      cmocka_unit_test(test_semantic_called_no),  cmocka_unit_test(test_bytecode_limit),
   };
   struct CMUnitTest *next = tests + 8;

   for (const struct encoding *e = encodings; e < encodings + COUNT(encodings); e++)
      *next++ = (struct CMUnitTest){e->line, test_encoding, .initial_state = (void *)e};
   for (const struct mistake *m = mistakes; m < mistakes + COUNT(mistakes); m++)
      *next++ = (struct CMUnitTest){m->message, test_mistake, .initial_state = (void *)m};
   return cmocka_run_group_tests(tests, NULL, NULL);
}
