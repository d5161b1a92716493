/* SPDX-License-Identifier: MIT */

/* Text and tokens of shader models 1 to 3: round trips, and what is refused at each step. */

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "shader/buffer.h"
#include "shader/sm1/sm1.h"
#include "shader/text.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define END          0x0000ffff

struct sample {
   const char *text;
   const char *other; /* How it prints if that differs, or part of the message that refuses it. */
   uint32_t tokens[12];
};

/* The tokens are worked out from the WDK's description of the format. */
static const struct sample encodings[] = {
   {"vs_1_1\ndcl_position v0\n", NULL, {0xfffe0101, 0x1f, 0x80000000, 0x900f0000, END}},
   {"vs_1_1\nmov oT1.xy, -c7[a0.x].wzyx\n", NULL, {0xfffe0101, 1, 0xe0030001, 0xa11b2007, END}},
   {"vs_2_0\nmov oFog, c3[a0.y].x\n",
    NULL,
    {0xfffe0200, 0x03000001, 0xc00f0001, 0xa0002003, 0xb0550000, END}},
   {"vs_2_sw\nmov r0, c4097\n", NULL, {0xfffe02ff, 0x02000001, 0x800f0000, 0xc0e40801, END}},
   {"vs_2_x\ncallnz l2, !b1\n", NULL, {0xfffe0201, 0x0200001a, 0xa0e41002, 0xede40801, END}},
   {"vs_3_0\nmov o2[aL], r0\n",
    NULL,
    {0xfffe0300, 0x03000001, 0xe00f2002, 0xf0e40800, 0x80e40000, END}},
   {"vs_3_0\ndefi i1, 1, -2, 3, 0\n",
    NULL,
    {0xfffe0300, 0x05000030, 0xf00f0001, 1, -2u, 3, 0, END}},
   {"vs_3_0\ndefb b2, true\n", NULL, {0xfffe0300, 0x0200002f, 0xe00f0802, 1, END}},
   {"ps_1_1\n+mul_d2_sat r0.w, 1-t0, -v1_bx2\n",
    NULL,
    {0xffff0101, 0x40000005, 0x8f180000, 0xb6e40000, 0x95e40001, END}},
   {"ps_1_4\nphase\ntexld r1, t2_dw.xyww\n",
    NULL,
    {0xffff0104, 0xfffd, 0x42, 0x800f0001, 0xbaf40002, END}},
   {"ps_2_0\ndcl_cube s3\n", NULL, {0xffff0200, 0x0200001f, 0x98000000, 0xa00f0803, END}},
   {"ps_2_0\ntexldp_pp r0, t0, s1\n",
    NULL,
    {0xffff0200, 0x03010042, 0x802f0000, 0xb0e40000, 0xa0e40801, END}},
   {"ps_3_0\ndcl_texcoord3_centroid v1.xy\n",
    NULL,
    {0xffff0300, 0x0200001f, 0x80030005, 0x90430001, END}},
   {"ps_3_0\n(!p0.z) mov oDepth, -r1_abs.x\n",
    NULL,
    {0xffff0300, 0x13000001, 0x900f0800, 0xbdaa1000, 0x8c000001, END}},
   {"ps_3_0\nif_le vFace, c0.x\n  nop\nendif\n",
    NULL,
    {0xffff0300, 0x02060029, 0x90e41001, 0xa0000000, 0, 0x2b, END}},
   {"ps_3_0\ncomment 0x42415443, 0x0000ffff\n",
    "// The names cannot be read: a record lies outside the table.\n"
    "ps_3_0\ncomment 0x42415443, 0x0000ffff\n",
    {0xffff0300, 0x0002fffe, 0x42415443, END, END}},
   {"\xef\xbb\xbf; old\r\nVS.1.1\r\n MOV oPos.RG , c[ 2 + A0.x + 1 ].xy // new\r\nend\r\n",
    "vs_1_1\nmov oPos.xy, c3[a0.x].xyyy\n",
    {0xfffe0101, 1, 0xc0030000, 0xa0542003, END}},
};

static const struct sample bad_text[] = {
   {"vs_1_2", "line 1, column 1: unknown shader version vs_1_2"},
   {"ps_1_1\ndp4 r0, r0, r0", "ps_1_1 has no instruction dp4"},
   {"ps_2_0\nmov r0, c32", "line 2, column 1: mov: ps_2_0 has no register c32"},
   {"ps_3_0\nmov r0, oPos", "has no register opos"},
   {"ps_3_0\nmov r0, c99999999999999999999", "has no register"},
   {"ps_3_0\nmov c0, r0", "kind c cannot stand here"},
   {"ps_3_0\nmov r0.yx, r0", "in the order xyzw"},
   {"ps_3_0\nmov r0, r0.xq", "not one to four of xyzw"},
   {"ps_3_0\nmov r0, r0_bias", "does not allow the modifier \"_bias\""},
   {"ps_3_0\nmov_x2 r0, r0", "cannot scale"},
   {"ps_3_0\nmov_big r0, r0", "suffix \"_big\""},
   {"ps_3_0\nsetp p0, r0, r0", "needs a comparison"},
   {"ps_3_0\nmov r0, c0[aL]", "cannot be indexed"},
   {"ps_3_0\n+mov r0, r0", "co-issued"},
   {"ps_3_0\n(p0) endif", "cannot be predicated"},
   {"ps_3_0\nm4x4 r0, r1, c221", "no register c224"},
   {"ps_3_0\ndcl_texcoord16 v0", "suffix"},
   {"ps_1_1\ntex r0", "wrong kind of register"},
   {"vs_1_1\nmov r0, c0[a0.y]", "only with a0.x"},
   {"vs_3_0\ndefi i16, 1, 1, 1, 1", "no register i16"},
   {"vs_3_0\nend\nnop", "after the end"},
};

static const struct sample bad_programs[] = {
   {"vs_2_0\nmov oPos, v0", "instruction 1, mov: v0 is not declared"},
   {"ps_2_0\ndcl t0\ntexld r0, t0, s0", "s0 is not declared"},
   {"ps_3_0\nmov r0, vFace", "vFace is not declared"},
   {"ps_3_0\ndcl_position v0", "from vPos"},
   {"ps_1_1\ntex t0\ntexm3x3pad t1, t0\ntexm3x3tex t2, t0", "needs a pad"},
   {"ps_3_0\nif b0", "endif is missing"},
   {"ps_3_0\nrep i0\nendloop", "endrep is missing"},
   {"ps_3_0\nelse", "nothing is open"},
   {"ps_3_0\nbreak", "no loop to leave"},
   {"ps_3_0\nrep i0\ncall l0\nendrep\nret\nlabel l0\nbreak\nret", "no loop to leave"},
   {"ps_3_0\nrep i0\nrep i0\nrep i0\nrep i0\nrep i0", "more than 4 deep"},
   {"ps_3_0\ncall l1", "no label l1"},
   {"ps_3_0\ncall l0\nret\nlabel l0\ncall l0\nret", "must come after"},
   {"ps_3_0\nret\nlabel l0\nret\nlabel l0\nret", "two labels"},
   {"ps_3_0\ncall l0\nret\nlabel l0", "ret is missing"},
};

static const struct sample bad_tokens[] = {
   {"a version of model 4", "not the version", {0xffff0400, END}},
   {"an unknown opcode", "token 1: unknown opcode 60", {0xffff0300, 60, END}},
   {"a parameter for an instruction", "not an instruction", {0xffff0300, 0x800f0000, END}},
   {"a wrong length", "claims 3 tokens", {0xffff0300, 0x03000001, 0x800f0000, 0x80e40000, END}},
   {"a missing operand", "too few operands", {0xffff0101, 1, 0x800f0000, END}},
   {"a long comment", "runs past the end", {0xffff0300, 0x7ffffffe, END}},
   {"an unknown comparison", "unknown control 7", {0xffff0300, 0x02070029, END}},
   {"an unknown register", "of type 31", {0xffff0300, 0x02000001, 0x800f0000, 0xf0e41800, END}},
   {"an unknown usage", "unknown usage 31", {0xfffe0300, 0x0200001f, 0x8000001f, 0x900f0000, END}},
   {"an empty mask", "mask is empty", {0xffff0300, 0x02000001, 0x80000000, 0x80e40000, END}},
};

static size_t
token_count(const struct sample *sample)
{
   size_t count = COUNT(sample->tokens);
   while (!sample->tokens[count - 1])
      count--;
   return count;
}

static struct shader_code
assemble(const char *text)
{
   struct shader_code code = {0};
   struct error error;
   if (!shader_assemble(text, strlen(text), SHADER_TOKENS, &code, &error))
      fail_msg("%s", error.message);
   return code;
}

static void
assert_mentions(const struct error *error, const char *part)
{
   if (!strstr(error->message, part))
      fail_msg("\"%s\" does not say \"%s\"", error->message, part);
}

static void
assert_refused(const char *text, const char *part)
{
   struct shader_code code = assemble(text);
   struct error error;
   assert_null(sm1_shader_create(code.tokens, code.count * sizeof(uint32_t), &error));
   assert_mentions(&error, part);
   free(code.tokens);
}

static void
test_encoding(void **state)
{
   const struct sample *sample = *state;
   struct shader_code code = assemble(sample->text);
   assert_int_equal(code.count, token_count(sample));
   assert_memory_equal(code.tokens, sample->tokens, code.count * sizeof(uint32_t));

   struct error error;
   char *text = shader_disassemble(sample->tokens, code.count * sizeof(uint32_t), &error);
   assert_non_null(text);
   assert_string_equal(text, sample->other ? sample->other : sample->text);
   free(text);
   free(code.tokens);

   for (size_t count = 0; count < code.count; count++)
      assert_null(sm1_shader_create(sample->tokens, count * sizeof(uint32_t), &error));
}

static void
test_bad_text(void **state)
{
   const struct sample *sample = *state;
   struct shader_code code;
   struct error error;
   assert_false(shader_assemble(sample->text, strlen(sample->text), SHADER_TOKENS, &code, &error));
   assert_mentions(&error, sample->other);
}

static void
test_bad_program(void **state)
{
   const struct sample *sample = *state;
   assert_refused(sample->text, sample->other);
}

static void
test_bad_tokens(void **state)
{
   const struct sample *sample = *state;
   struct error error;
   assert_null(sm1_shader_create(sample->tokens, token_count(sample) * sizeof(uint32_t), &error));
   assert_mentions(&error, sample->other);
}

static void
test_floats_keep_their_bits(void **state)
{
   const uint32_t tokens[] = {0xffff0200, 0x05000051, 0xa00f0000, 0x7fc12345,
                              0x80000000, 0x00000001, 0x3dcccccd, END};
   struct error error;
   char *text = shader_disassemble(tokens, sizeof(tokens), &error);
   assert_non_null(text);
   struct shader_code code = assemble(text);
   assert_memory_equal(code.tokens, tokens, sizeof(tokens));
   free(code.tokens);
   free(text);
}

static void
assert_repetition_refused(const char *line, unsigned count, const char *part)
{
   struct buffer text = {0};
   buffer_printf(&text, "ps_3_0\n");
   for (unsigned i = 0; i < count; i++)
      buffer_printf(&text, "%s\n", line);
   assert_refused(text.data, part);
   free(text.data);
}

static void
test_limits(void **state)
{
   assert_repetition_refused("nop", 32769, "more than 32768 instructions");
   assert_repetition_refused("if b0", 30000, "more than 64 deep");

   /* Each subroutine calls the next twice. */
   struct buffer text = {0};
   buffer_printf(&text, "ps_3_0\n");
   for (unsigned i = 0; i < 60; i++)
      buffer_printf(&text, "call l%u\ncall l%u\nret\nlabel l%u\n", i, i, i);
   buffer_printf(&text, "ret\n");
   assert_refused(text.data, "calls expand to more than");
   free(text.data);
}

/* Each is named after its text, made to fit one line. */
static struct CMUnitTest *
add_samples(struct CMUnitTest *next, CMUnitTestFunction function, const struct sample *samples,
            size_t count)
{
   static char names[100][60];
   static size_t used;
   for (size_t i = 0; i < count; i++) {
      char *name = names[used++];
      for (size_t j = 0; j + 1 < sizeof(names[0]) && samples[i].text[j]; j++)
         name[j] =
            (char)(samples[i].text[j] >= ' ' && samples[i].text[j] <= '~' ? samples[i].text[j]
                                                                          : ' ');
      *next++ = (struct CMUnitTest){name, function, .initial_state = (void *)&samples[i]};
   }
   return next;
}

int
main(void)
{
   struct CMUnitTest
      tests[2 + COUNT(encodings) + COUNT(bad_text) + COUNT(bad_programs) + COUNT(bad_tokens)] = {
         cmocka_unit_test(test_floats_keep_their_bits),
         cmocka_unit_test(test_limits),
      };
   struct CMUnitTest *next = add_samples(tests + 2, test_encoding, encodings, COUNT(encodings));
   next = add_samples(next, test_bad_text, bad_text, COUNT(bad_text));
   next = add_samples(next, test_bad_program, bad_programs, COUNT(bad_programs));
   add_samples(next, test_bad_tokens, bad_tokens, COUNT(bad_tokens));
   return cmocka_run_group_tests(tests, NULL, NULL);
}
