/* SPDX-License-Identifier: MIT */

/*
 * Where llvmpipe's own sampler departs from Direct3D. Each draw must be right on Weft. With
 * WEFT_DEBUG=stock each must be wrong, which shows that it tests what it claims to.
 */

#include <string.h>

#include "base/debug.h"
#include "scene.h"
#include "util/format/u_format.h"

#define LOD_TOLERANCE (2.0 / 256)
#define ONE_UNIT      (1.0 / 255)
#define TEXEL         (1.0f / 64) /* of scene_start_levels' texture */

#define D3DFMT_R32F          114
#define D3DTEXF_GAUSSIANQUAD 7

static void
start_row(uint32_t filter, float left, float right)
{
   scene_start(filter, DXGI_FORMAT_R32_FLOAT, REFERENCE_2D, 2, 2, 1);
   memcpy(scene_image(0), (float[]){left, right, left, right}, 4 * sizeof(float));
   scene_place((struct operands){{0.5f, 0.5f}});
}

/* Eight taps around u = 0.5 land on texel centres, and just one of them on the bright column. */
static void
start_column(uint32_t filter, unsigned width, unsigned height)
{
   scene_start(filter, DXGI_FORMAT_R32_FLOAT, REFERENCE_2D, width, height, 1);
   for (unsigned y = 0; y < height; y++)
      ((float *)scene_image(0))[y * width + width / 2 + 2] = 1;
}

static bool
minimum_spans_levels(void)
{
   scene_start_levels(FILTER_MINIMUM | FILTER_TRILINEAR, REFERENCE_2D);
   scene.instruction = INSTRUCTION_SAMPLE_L;
   scene_place((struct operands){.lod = 1.5f});
   return scene_gives(1, 0);
}

static bool
maximum_spans_taps(void)
{
   start_column(FILTER_MAXIMUM | FILTER_ANISOTROPIC, 64, 64);
   scene_place((struct operands){{0.5f, 0.5f}, .ddx = {8 * TEXEL}, .ddy = {0, TEXEL}});
   return scene_gives(1, 0);
}

static bool
minimum_of_a_point_beside_linear_pixels(void)
{
   start_row(FILTER_MINIMUM | FILTER_MIN_LINEAR, 0.25f, 0.75f);
   scene.instruction = INSTRUCTION_SAMPLE_L;
   for (unsigned i = 0; i < TRIAL_PIXELS; i++)
      scene.operands[i] = (struct operands){{0.6f, 0.5f}, .lod = i % 2 ? 1 : -1};
   return scene_gives(0.75, 0);
}

static bool
maximum_in_a_plain_2d_draw(void)
{
   uint32_t stripes[TRIAL_PIXELS], result[TRIAL_PIXELS] = {0};
   for (unsigned i = 0; i < TRIAL_PIXELS; i++)
      stripes[i] = i % 2 ? 0xffffffff : 0xff000000;

   scene_blit(FILTER_MAXIMUM | FILTER_BILINEAR, 0.5f, stripes, result);
   return result[4] == 0xffffffff;
}

static bool
minimum_discards_nan(void)
{
   start_row(FILTER_MINIMUM | FILTER_BILINEAR, NAN, 0.5f);
   bool first = scene_gives(0.5, 0);
   start_row(FILTER_MINIMUM | FILTER_BILINEAR, 0.5f, NAN);
   return scene_gives(0.5, 0) && first;
}

/* The three texels at each corner hold 1, and all others 0. */
static bool
minimum_at_cube_corners(void)
{
   scene_start(FILTER_MINIMUM | FILTER_BILINEAR, DXGI_FORMAT_R32_FLOAT, REFERENCE_CUBE, 4, 4, 1);
   bool right = true;

   for (unsigned corner = 0; corner < 3 * 8; corner++) {
      struct operands at = {0};
      for (unsigned axis = 0; axis < 3; axis++)
         at.coordinates[axis] = (axis == corner / 8 ? 1 : 0.95f) * (corner >> axis & 1 ? 1 : -1);

      struct reference_result result;
      struct reference_account account;

      scene_place(at);
      judge_reference(&scene, 0, &result, &account);
      memset(scene.texels, 0, scene.texels_B);
      for (unsigned i = 0; i < account.texel_count; i++) {
         const struct reference_texel *texel = &account.texels[i];
         ((float *)scene_image(texel->layer))[4 * texel->y + texel->x] = 1;
      }
      right &= scene_gives(1, 0);
   }
   return right;
}

static bool
anisotropic_lod_is(double lod, float xu, float xv, float yu, float yv)
{
   scene_start_levels(FILTER_ANISOTROPIC, REFERENCE_2D);
   scene_place((struct operands){.ddx = {xu * TEXEL, xv * TEXEL}, .ddy = {yu * TEXEL, yv * TEXEL}});
   return scene_gives(lod, LOD_TOLERANCE);
}

static bool
anisotropy_blends_levels(void)
{
   return anisotropic_lod_is(log2(3), 12, 0, 0, 3);
}

static bool
anisotropy_past_its_limit(void)
{
   return anisotropic_lod_is(2, 64, 0, 0, 1);
}

/* The area is 32 and the long axis 16, though each derivative is over 11 long. */
static bool
anisotropy_along_a_diagonal(void)
{
   return anisotropic_lod_is(1, 8 * M_SQRT2, M_SQRT2, -8 * M_SQRT2, M_SQRT2);
}

static bool
taps_on_a_wide_texture(void)
{
   start_column(FILTER_ANISOTROPIC, 256, 4);
   scene_place((struct operands){{0.5f, 0.5f}, .ddx = {0, 1 / 4.0f}, .ddy = {8 / 256.0f}});
   return scene_gives(1 / 8.0, ONE_UNIT);
}

static bool
anisotropy_at_a_constant_coordinate(void)
{
   start_row(FILTER_ANISOTROPIC, 0.5f, 0.5f);
   return scene_gives(0.5, 0);
}

static bool
anisotropy_from_given_derivatives(void)
{
   start_column(FILTER_ANISOTROPIC, 64, 64);
   scene.instruction = INSTRUCTION_SAMPLE_D;
   for (unsigned i = 0; i < TRIAL_PIXELS; i++) {
      float v = 0.5f + (i % 2 ? TEXEL : 0);
      scene.operands[i] = (struct operands){{0.5f, v}, .ddx = {8 * TEXEL}, .ddy = {0, TEXEL}};
   }
   return scene_gives(1 / 8.0, ONE_UNIT);
}

static bool
anisotropy_across_a_cube_seam(void)
{
   scene_start_levels(FILTER_ANISOTROPIC, REFERENCE_CUBE);
   scene_place((struct operands){{1 - TEXEL / 2, 0, 1}, .ddx = {TEXEL}, .ddy = {0, TEXEL}});
   return scene_gives(0, LOD_TOLERANCE);
}

static bool
gather_with_an_anisotropic_sampler(void)
{
   start_row(FILTER_ANISOTROPIC, 0.25f, 0.75f);
   scene.instruction = INSTRUCTION_GATHER;
   return scene_gives(0.25, 0) && scene_pixels[0].f[1] == 0.75f;
}

static bool
reference_rounds_to_the_format(void)
{
   scene_start(FILTER_COMPARISON | FILTER_POINT, DXGI_FORMAT_R16_UNORM, REFERENCE_2D, 1, 1, 1);
   *(uint16_t *)scene_image(0) = 1000;
   scene.instruction = INSTRUCTION_SAMPLE_C_LZ;
   scene.d3d10.comparison = REFERENCE_EQUAL;
   scene_place((struct operands){.compare = 1000.3f / 65535});
   return scene_gives(1, 0);
}

static bool
mip_point_rounds_halves_up(void)
{
   scene_start_levels(FILTER_POINT, REFERENCE_2D);
   scene.instruction = INSTRUCTION_SAMPLE_L;
   scene_place((struct operands){.lod = 0.5f});
   bool first = scene_gives(1, 0);
   scene_place((struct operands){.lod = 2.5f});
   return scene_gives(3, 0) && first;
}

static bool
infinite_texels_stay_infinite(void)
{
   start_row(FILTER_BILINEAR, INFINITY, INFINITY);
   return scene_gives(INFINITY, 0);
}

static bool
infinite_derivatives_reach_the_last_level(void)
{
   scene_start_levels(FILTER_TRILINEAR, REFERENCE_2D);
   scene.instruction = INSTRUCTION_SAMPLE_D;
   scene_place((struct operands){.ddx = {INFINITY}, .ddy = {0, INFINITY}});
   return scene_gives(6, 0);
}

static bool
wrap_after_a_million_tiles(void)
{
   scene_start(FILTER_BILINEAR, DXGI_FORMAT_R8G8B8A8_UNORM, REFERENCE_2D, 64, 1, 1);
   memset((uint32_t *)scene_image(0) + 23, 0xff, 8);
   scene.d3d10.address[0] = REFERENCE_WRAP;
   scene_place((struct operands){{0x1p20f + 24 * TEXEL}});
   return scene_gives(1, ONE_UNIT);
}

static bool
lod_query_between_equal_clamps(void)
{
   scene_start_levels(FILTER_TRILINEAR, REFERENCE_2D);
   scene.instruction = INSTRUCTION_LOD;
   scene.d3d10.min_lod = scene.d3d10.max_lod = 1;
   scene_place((struct operands){.ddx = {8 * TEXEL}, .ddy = {0, 8 * TEXEL}});
   return scene_gives(1, 0) && fabsf(scene_pixels[0].f[1] - 3) <= LOD_TOLERANCE;
}

#define BITS 0x53c9

/* Each pixel of a row is at the centre of one of sixteen texels. */
static void
start_bits(void)
{
   scene_start(D3D10_DDI_FILTER_TEXT_1BIT, DXGI_FORMAT_R1_UNORM, REFERENCE_2D, 16, 1, 1);
   memcpy(scene_image(0), (uint8_t[]){BITS >> 8, BITS & 0xff}, 2);
   scene.instruction = INSTRUCTION_SAMPLE_L;
   for (unsigned i = 0; i < TRIAL_PIXELS; i++)
      scene.operands[i] = (struct operands){{(i % 16 + 0.5f) / 16, 0.5f}};
}

static bool
one_bit_texels_can_be_read(void)
{
   /* No draw reaches llvmpipe with this format, so look for the routine that it would call. */
   if (debug_enabled(DEBUG_FLAG_STOCK))
      return util_format_fetch_rgba_func(PIPE_FORMAT_R1_UNORM) != NULL;

   start_bits();
   scene_draw();
   for (unsigned x = 0; x < 16; x++) {
      if (scene_pixels[x].f[0] != (BITS >> (15 - x) & 1))
         return false;
   }
   return true;
}

static bool
one_bit_kernel(void)
{
   start_bits();
   scene.kernel_width = 7;
   return scene_gives(2 / 7.0, ONE_UNIT);
}

static bool
gaussian_kernel(void)
{
   start_row(FILTER_BILINEAR, 0, 1);
   scene_use_d3d9(D3DFMT_R32F, D3DTEXF_GAUSSIANQUAD);
   scene_place((struct operands){{0.375f, 0.5f}});
   return scene_gives(0.2022, ONE_UNIT);
}

/* Five levels in steps of 1/51, with the footprint turning as it grows. */
static bool
lod_is_accurate(void)
{
   scene_start_levels(FILTER_TRILINEAR, REFERENCE_2D);
   scene.instruction = INSTRUCTION_SAMPLE_D;
   for (unsigned i = 0; i < TRIAL_PIXELS; i++) {
      float c = exp2(i / 51.0) * TEXEL * cos(i), s = exp2(i / 51.0) * TEXEL * sin(i);
      scene.operands[i] = (struct operands){.ddx = {c, s}, .ddy = {-s, c}};
   }
   scene_draw();

   double worst = 0;
   for (unsigned i = 0; i < TRIAL_PIXELS; i++)
      worst = isnan(scene_pixels[i].f[0]) ? INFINITY
                                          : fmax(worst, fabs(scene_pixels[i].f[0] - i / 51.0));
   print_message("# the LOD is off by at most %.2f/256\n", worst * 256);
   return worst <= LOD_TOLERANCE;
}

/* A shear's long axis is the golden ratio times its side, and longer than either derivative. */
static bool
lod_follows_the_ellipse(void)
{
   scene_start_levels(FILTER_TRILINEAR, REFERENCE_2D);
   scene_place((struct operands){.ddx = {4 * TEXEL}, .ddy = {4 * TEXEL, 4 * TEXEL}});
   return scene_gives(2 + log2((1 + sqrt(5)) / 2), LOD_TOLERANCE);
}

#define DEFECT(name) {#name, name}

static const struct defect {
   const char *name;
   bool (*is_right)(void);
   bool stock_is_right; /* llvmpipe's source suggests the defect, but not on Direct3D's path */
} defects[] = {
   DEFECT(minimum_spans_levels),
   DEFECT(maximum_spans_taps),
   DEFECT(minimum_of_a_point_beside_linear_pixels),
   {"maximum_in_a_plain_2d_draw", maximum_in_a_plain_2d_draw, .stock_is_right = true},
   DEFECT(minimum_discards_nan),
   {"minimum_at_cube_corners", minimum_at_cube_corners, .stock_is_right = true},
   DEFECT(anisotropy_blends_levels),
   DEFECT(anisotropy_past_its_limit),
   DEFECT(anisotropy_along_a_diagonal),
   DEFECT(taps_on_a_wide_texture),
   DEFECT(anisotropy_at_a_constant_coordinate),
   DEFECT(anisotropy_from_given_derivatives),
   DEFECT(anisotropy_across_a_cube_seam),
   DEFECT(gather_with_an_anisotropic_sampler),
   DEFECT(reference_rounds_to_the_format),
   DEFECT(mip_point_rounds_halves_up),
   DEFECT(infinite_texels_stay_infinite),
   DEFECT(infinite_derivatives_reach_the_last_level),
   DEFECT(wrap_after_a_million_tiles),
   DEFECT(lod_query_between_equal_clamps),
   DEFECT(one_bit_texels_can_be_read),
   DEFECT(one_bit_kernel),
   DEFECT(gaussian_kernel),
   DEFECT(lod_is_accurate),
   DEFECT(lod_follows_the_ellipse),
};

#define DEFECT_COUNT (sizeof(defects) / sizeof(*defects))

static void
check(void **state)
{
   const struct defect *defect = *state;

   if (debug_enabled(DEBUG_FLAG_STOCK) && !defect->stock_is_right)
      assert_false(defect->is_right());
   else
      assert_true(defect->is_right());
}

int
main(void)
{
   struct CMUnitTest tests[DEFECT_COUNT];

   for (unsigned i = 0; i < DEFECT_COUNT; i++)
      tests[i] = (struct CMUnitTest){defects[i].name, check, .initial_state = (void *)&defects[i]};
   return cmocka_run_group_tests(tests, NULL, scene_teardown);
}
