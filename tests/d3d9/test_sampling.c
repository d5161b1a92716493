/* SPDX-License-Identifier: MIT */

#include "d3d9/fixture.h"

static void
quad_shifted_by_half_a_pixel_copies_exactly(void **state)
{
   D3DCOLOR texels[TARGET_SIZE * TARGET_SIZE], pixels[TARGET_SIZE * TARGET_SIZE];

   for (unsigned i = 0; i < COUNT(texels); i++)
      texels[i] = i * 2654435761u;
   CALL(SetTexture, 0,
        new_texture(D3DDDIFMT_A8R8G8B8, TARGET_SIZE, TARGET_SIZE, texels, 4 * TARGET_SIZE,
                    TARGET_SIZE));

   for (UINT filter = D3DTEXF_POINT; filter <= D3DTEXF_LINEAR; filter++) {
      clear(D3DCLEAR_TARGET, BACKGROUND, 0, 0);
      set_filters(0, filter, filter, D3DTEXF_NONE);
      draw_rect(-0.5f, -0.5f, TARGET_SIZE - 0.5f, TARGET_SIZE - 0.5f, 1);
      assert_true(weft_d3d9_read(device, target, 0, pixels, 4 * TARGET_SIZE, TARGET_SIZE, 1));
      assert_memory_equal(pixels, texels, sizeof(texels));
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      D3D9_TEST(quad_shifted_by_half_a_pixel_copies_exactly),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
