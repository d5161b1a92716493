/* SPDX-License-Identifier: MIT */

/* Variants are kept up to the limits of docs/limits.md. WEFT_DEBUG=shaders shows each new one. */

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/ddi9.h"

typedef void variant_chooser(unsigned number);

static bool
is_translated(variant_chooser *choose, unsigned number)
{
   FILE *messages = tmpfile();
   const int saved = dup(STDERR_FILENO);
   struct vertex quad[4];

   assert_non_null(messages);
   assert_true(saved >= 0);
   choose(number);
   clear(D3DCLEAR_TARGET, BACKGROUND, 0, 0);
   make_quad(quad, 0, GREEN);
   use_vertex_layout(false);

   dup2(fileno(messages), STDERR_FILENO);
   const HRESULT result = try_vertices(D3DPT_TRIANGLESTRIP, 2, quad, sizeof(*quad));
   dup2(saved, STDERR_FILENO);
   close(saved);

   const bool printed = lseek(fileno(messages), 0, SEEK_END) > 0;

   fclose(messages);
   assert_int_equal(result, S_OK);
   expect_center(GREEN, 0);
   return printed;
}

static void
expect_kept(variant_chooser *choose, unsigned limit)
{
   for (unsigned i = 0; i < limit; i++)
      assert_true(is_translated(choose, i));
   assert_false(is_translated(choose, 0));
   assert_true(is_translated(choose, limit));
   assert_false(is_translated(choose, 0));
   assert_true(is_translated(choose, 1));
}

static HANDLE texture;

static void
choose_textures(unsigned number)
{
   for (UINT i = 0; i < 7; i++)
      CALL(SetTexture, i, number >> i & 1 ? texture : NULL);
}

/* What differs is never used, so that the variants are quick to compile. */
static void
shader_keeps_64(void **state)
{
   texture = new_image(D3DDDIFMT_A8R8G8B8, {.Texture = 1}, 1, 1);
   set_pixel_shader(
      "ps_2_0\ndcl v0\ndcl_2d s0\ndcl_2d s1\ndcl_2d s2\ndcl_2d s3\ndcl_2d s4\ndcl_2d s5\ndcl_2d s6\n"
      "texld r0, r1, s0\ntexld r0, r1, s1\ntexld r0, r1, s2\ntexld r0, r1, s3\n"
      "texld r0, r1, s4\ntexld r0, r1, s5\ntexld r0, r1, s6\nmov oC0, v0\n");
   expect_kept(choose_textures, 64);
}

static void
choose_operations(unsigned number)
{
   for (UINT i = 0; i < 4; i++) {
      set_stage(i, D3DDDITSS_COLOROP, D3DTOP_MODULATE + (number >> 3 * i) % 8);
      set_stage(i, D3DDDITSS_COLORARG1, D3DTA_DIFFUSE);
      set_stage(i, D3DDDITSS_RESULTARG, D3DTA_TEMP);
   }
}

static void
fixed_stage_keeps_512(void **state)
{
   expect_kept(choose_operations, 512);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      D3D9_TEST(shader_keeps_64),
      D3D9_TEST(fixed_stage_keeps_512),
   };

   setenv("WEFT_DEBUG", "shaders", 1);
   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
