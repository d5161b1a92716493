/* SPDX-License-Identifier: MIT */

/* Properties that hold between the driver's own results (§7.18.16.3), with no reference sampler. */

#include <float.h>
#include <string.h>

#include "scene.h"

#define ROUNDS 8

/* Four units in the last place of a float near 1. */
#define ROUNDING 0x1p-21

/* One for each kind of arithmetic: fixed point, a transfer curve, and floats. */
static const DXGI_FORMAT formats[] = {DXGI_FORMAT_R8G8B8A8_UNORM, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
                                      DXGI_FORMAT_R16G16B16A16_FLOAT};

#define FORMAT_COUNT (sizeof(formats) / sizeof(*formats))
#define WIDTH        13
#define HEIGHT       7

static struct random generator = {1};

static void
start_noise(uint32_t filter, DXGI_FORMAT format, unsigned levels)
{
   scene_start(filter, format, REFERENCE_2D, WIDTH, HEIGHT, levels);
   scene.instruction = INSTRUCTION_SAMPLE_D;
   scene.d3d10.address[0] = REFERENCE_WRAP;
   scene.d3d10.address[1] = REFERENCE_MIRROR;
   noise_fill(&scene, &generator);
   operands_generate(&scene, &generator);
}

static void
draw_into(uint32_t filter, union pixel pixels[TRIAL_PIXELS])
{
   scene.d3d10.filter = filter;
   scene_draw();
   memcpy(pixels, scene_pixels, sizeof(scene_pixels));
}

static bool
same_colour(const union pixel *a, const union pixel *b)
{
   for (unsigned c = 0; c < 4; c++) {
      if (!(fabsf(a->f[c] - b->f[c]) <= ROUNDING * fabsf(b->f[c])))
         return false;
   }
   return true;
}

static void
point_sampling_gives_one_texel(void **state)
{
   for (unsigned round = 0; round < ROUNDS * FORMAT_COUNT; round++) {
      union pixel sampled[TRIAL_PIXELS], loaded[TRIAL_PIXELS];
      start_noise(FILTER_POINT, formats[round / ROUNDS], 1);
      draw_into(FILTER_POINT, sampled);

      /* Texel centres give every texel; `ld` may decode sRGB by another route. */
      for (unsigned y = 0, i = 0; y < HEIGHT; y++) {
         for (unsigned x = 0; x < WIDTH; x++)
            scene.operands[i++] = (struct operands){{(x + 0.5f) / WIDTH, (y + 0.5f) / HEIGHT}};
      }
      draw_into(FILTER_POINT, loaded);

      for (unsigned i = 0; i < TRIAL_PIXELS; i++) {
         unsigned texel = 0;
         while (texel < WIDTH * HEIGHT &&
                memcmp(sampled[i].u, loaded[texel].u, sizeof(loaded->u)) != 0)
            texel++;
         assert_in_range(texel, 0, WIDTH * HEIGHT - 1);
      }
   }
}

static void
constant_texture_gives_its_colour(void **state)
{
   for (unsigned round = 0; round < ROUNDS * FORMAT_COUNT; round++) {
      union pixel point[TRIAL_PIXELS], trilinear[TRIAL_PIXELS], anisotropic[TRIAL_PIXELS];
      start_noise(FILTER_ANISOTROPIC, formats[round / ROUNDS], 4);
      for (size_t i = scene.format->block_B; i < scene.texels_B; i++)
         scene.texels[i] = scene.texels[i - scene.format->block_B];

      draw_into(FILTER_POINT, point);
      draw_into(FILTER_TRILINEAR, trilinear);
      draw_into(FILTER_ANISOTROPIC, anisotropic);
      for (unsigned i = 0; i < TRIAL_PIXELS; i++) {
         assert_true(same_colour(&trilinear[i], &point[0]));
         assert_true(same_colour(&anisotropic[i], &point[0]));
      }
   }
}

/* Every footprint on a cube of one texel a face has a corner, whose texel is a mean of three. */
static void
constant_cube_gives_its_colour_at_corners(void **state)
{
   static const uint32_t reductions[] = {0, FILTER_MINIMUM, FILTER_MAXIMUM};

   for (unsigned round = 0; round < 3 * 8 * ROUNDS; round++) {
      const float colour = round < 3 ? FLT_MAX : (float)random_real(&generator, -1, 1);

      scene_start(reductions[round % 3] | FILTER_BILINEAR, DXGI_FORMAT_R32_FLOAT, REFERENCE_CUBE, 1,
                  1, 1);
      for (unsigned face = 0; face < 6; face++)
         scene_fill(face, colour);
      scene_place((struct operands){{1, 0.9f, -0.9f}});
      assert_true(scene_gives(colour, 0));
   }
}

static void
average_lies_between_minimum_and_maximum(void **state)
{
   for (unsigned round = 0; round < 2 * ROUNDS * FORMAT_COUNT; round++) {
      uint32_t filter = round % 2 ? FILTER_ANISOTROPIC : FILTER_TRILINEAR;
      union pixel least[TRIAL_PIXELS], average[TRIAL_PIXELS], most[TRIAL_PIXELS];

      start_noise(filter, formats[round / 2 / ROUNDS], 4);
      draw_into(FILTER_MINIMUM | filter, least);
      draw_into(filter, average);
      draw_into(FILTER_MAXIMUM | filter, most);
      for (unsigned i = 0; i < 4 * TRIAL_PIXELS; i++) {
         float value = average[i / 4].f[i % 4];
         assert_near(value, fminf(fmaxf(value, least[i / 4].f[i % 4]), most[i / 4].f[i % 4]),
                     2 * ROUNDING);
      }
   }
}

/* From one texel centre to the next, at any fixed place along the other axis. */
static void
bilinear_is_monotonic(void **state)
{
   for (unsigned round = 0; round < 4 * ROUNDS * FORMAT_COUNT; round++) {
      unsigned axis = round % 2;
      start_noise(FILTER_BILINEAR, formats[round / 4 / ROUNDS], 1);

      float across = random_real(&generator, 0, 1),
            first = random_int(&generator, 0, HEIGHT - 2) + 0.5f;
      for (unsigned i = 0; i < TRIAL_PIXELS; i++) {
         scene.operands[i] = (struct operands){{across, across}};
         scene.operands[i].coordinates[axis] = (first + (float)i / TRIAL_PIXELS) / scene.size[axis];
      }
      scene_draw();

      for (unsigned c = 0; c < 4; c++) {
         float sign = scene_pixels[TRIAL_PIXELS - 1].f[c] < scene_pixels[0].f[c] ? -1 : 1;
         for (unsigned i = 1; i < TRIAL_PIXELS; i++) {
            float step = sign * (scene_pixels[i].f[c] - scene_pixels[i - 1].f[c]);
            assert_near(step, fmaxf(step, 0), ROUNDING);
         }
      }
   }
}

/* §7.18.6: reducing the range changes no result. */
static void
tiling_is_periodic(void **state)
{
   for (unsigned round = 0; round < ROUNDS * FORMAT_COUNT; round++) {
      union pixel near[TRIAL_PIXELS], far[TRIAL_PIXELS];
      start_noise(FILTER_TRILINEAR, formats[round / ROUNDS], 4);

      for (unsigned i = 0; i < 2 * TRIAL_PIXELS; i++)
         scene.operands[i / 2].coordinates[i % 2] = random_int(&generator, 0, 2047) / 1024.0f;
      draw_into(FILTER_TRILINEAR, near);

      for (unsigned i = 0; i < 2 * TRIAL_PIXELS; i++)
         scene.operands[i / 2].coordinates[i % 2] += 2.0f * random_int(&generator, 0, 4000);
      draw_into(FILTER_TRILINEAR, far);
      assert_memory_equal(far, near, sizeof(near));
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(point_sampling_gives_one_texel),
      cmocka_unit_test(constant_texture_gives_its_colour),
      cmocka_unit_test(constant_cube_gives_its_colour_at_corners),
      cmocka_unit_test(average_lies_between_minimum_and_maximum),
      cmocka_unit_test(bilinear_is_monotonic),
      cmocka_unit_test(tiling_is_periodic),
   };
   return cmocka_run_group_tests(tests, NULL, scene_teardown);
}
