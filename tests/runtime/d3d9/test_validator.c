/* SPDX-License-Identifier: MIT */

/* The validator of D3DX's assembler, and shaders that only look wrong. */

#include "support/api9.h"

struct validator {
   const struct {
      void *unknown[3];
      HRESULT(WINAPI *Begin)(struct validator *, void *listener, void *context, DWORD_PTR flags);
      HRESULT(WINAPI *Instruction)(struct validator *, const char *, int, const DWORD *, UINT);
      HRESULT(WINAPI *End)(struct validator *);
   } *methods;
};

struct validator *WINAPI Direct3DShaderValidatorCreate9(void);

static HRESULT WINAPI
note_line(const char *file, int line, DWORD_PTR kind, DWORD_PTR id, const char *text, void *context)
{
   *(int *)context = line;
   return S_OK;
}

/* Gives the line of the complaint, or 0. */
static int
validate(struct validator *validator, DWORD version, DWORD input)
{
   const DWORD mov[] = {D3DSIO_MOV | 2 << 24, 0x800f0000, 0x90e40000 | input};
   const DWORD comment[] = {D3DSHADER_COMMENT(1), 0};
   int line = 0;

   OK(validator->methods->Begin(validator, note_line, &line, 0));
   OK(validator->methods->Instruction(validator, "", 1, &version, 1));
   OK(validator->methods->Instruction(validator, "", 2, comment, ARRAYSIZE(comment)));
   OK(validator->methods->Instruction(validator, "", 3, mov, ARRAYSIZE(mov)));
   OK(validator->methods->Instruction(validator, "", 4, &(DWORD){D3DSIO_END}, 1));
   assert_result(validator->methods->End(validator), line ? E_FAIL : S_OK);
   return line;
}

static void
eleventh_input_is_refused_by_its_line(void **state)
{
   struct validator *validator = keep(Direct3DShaderValidatorCreate9());

   assert_int_equal(validate(validator, D3DPS_VERSION(3, 0), 10), 3);
   assert_int_equal(validate(validator, D3DPS_VERSION(3, 0), 9), 0);
   assert_int_equal(validate(validator, D3DPS_VERSION(3, 0xff), 10), 3);
   assert_int_equal(validate(validator, D3DVS_VERSION(3, 0), 10), 0);
}

static void
calls_out_of_order_fail(void **state)
{
   struct validator *validator = keep(Direct3DShaderValidatorCreate9());
   int line = 7;

   OK(validator->methods->Begin(validator, note_line, &line, 0));
   assert_result(validator->methods->End(validator), E_FAIL);
   assert_int_equal(line, 0);
}

static void
odd_shaders_run(void **state)
{
   static const char *const texts[] = {
      "ps_1_0\ndef c0, 0, 1, 0, 1\nmov r0, c0\n",
      "ps_1_4\ndef c7, 0, 9, 0, 9\nphase\nmov r0, c7\n",
      "ps_2_0\ndef c0, 1, 0, 0, 1\ndef c0, 0, 1, 0, 1\ndcl_cube s15\ndcl t7\nmov oC0, c0\n",
      ("ps_2_x\ndef c0, 0, 1, 0, 1\ndefi i0, 0, 0, 0, 0\nmov r31, c0\nrep i0\nmov r31, c1\nendrep\n"
       "mov oC0, r31\n"),
      "ps_3_0\ndef c223, 0, 1, 0, 1\ndcl_position1 v9\nmov oC0, c223\nret\nlabel l2047\nret\n",
      "ps_3_0\ndef c0, 0, 1, 0, 1\ndcl_color v0.xy\ndcl_fog v0.z\nmov_pp_sat oC0, c0\n",
   };

   for (size_t i = 0; i < ARRAYSIZE(texts); i++) {
      CALL(Clear, 0, NULL, D3DCLEAR_TARGET, BLACK, 0, 0);
      set_pixel_shader(texts[i]);
      draw_color(RED, 0);
      expect_center(GREEN);
   }
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      TEST(eleventh_input_is_refused_by_its_line),
      TEST(calls_out_of_order_fail),
      TEST(odd_shaders_run),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
