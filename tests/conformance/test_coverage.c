/* SPDX-License-Identifier: MIT */

/* What the generator's default cases contain. Nothing is drawn. */

#include "conformance/judge.h"
#include "reference/near.h"

static struct trial trial;

static bool
occurs(enum reference_api api, unsigned variants, bool (*matches)(uint32_t), uint32_t wanted)
{
   for (unsigned variant = 0; variant < variants; variant++) {
      variant_choose(&trial, api, 1, variant * TRIALS_PER_VARIANT);
      if (matches(wanted))
         return true;
   }
   return false;
}

static void
expect_each(enum reference_api api, bool (*matches)(uint32_t), uint32_t first, uint32_t last)
{
   for (uint32_t wanted = first; wanted <= last; wanted++) {
      if (!occurs(api, variant_default_count(api), matches, wanted))
         fail_msg("%s has no case for %u", name_of(api_names, api), wanted);
   }
}

static bool
has_format(uint32_t code)
{
   return trial.format->code == code;
}

static void
every_format(void **state)
{
   for (const struct reference_format *format = reference_d3d10_formats; format->name; format++)
      expect_each(REFERENCE_D3D10, has_format, format->code, format->code);
   for (const struct reference_format *format = reference_d3d9_formats; format->name; format++)
      expect_each(REFERENCE_D3D9, has_format, format->code, format->code);
}

static bool
has_d3d10_filter(uint32_t filter)
{
   return trial.d3d10.filter == filter && trial.family < FAMILY_GATHER;
}

static bool
has_d3d9_filter(uint32_t filter)
{
   return trial.d3d9[STATE_MINFILTER] == filter || trial.d3d9[STATE_MAGFILTER] == filter;
}

static void
slice_has_every_filter(void **state)
{
   static const uint32_t d3d10[] = {0x00, 0x01, 0x04, 0x05, 0x10, 0x11, 0x14, 0x15, 0x55};
   static const uint32_t d3d9[] = {0, 1, 2, 3, 6, 7, 8};
   unsigned size = variant_slice_size(REFERENCE_D3D10);

   for (unsigned i = 0; i < 36; i++)
      assert_true(occurs(REFERENCE_D3D10, size, has_d3d10_filter, i / 9 << 7 | d3d10[i % 9]));
   assert_true(occurs(REFERENCE_D3D10, size, has_d3d10_filter, 0x80000000));
   for (unsigned i = 0; i < 7; i++)
      assert_true(
         occurs(REFERENCE_D3D9, variant_slice_size(REFERENCE_D3D9), has_d3d9_filter, d3d9[i]));
}

static bool
has_d3d9_combination(uint32_t n)
{
   static const uint32_t filters[] = {0, 1, 2, 3, 6, 7};
   return trial.d3d9[STATE_MINFILTER] == filters[n % 6] &&
          trial.d3d9[STATE_MAGFILTER] == filters[n / 6 % 6] &&
          trial.d3d9[STATE_MIPFILTER] == n / 36;
}

static void
every_d3d9_combination(void **state)
{
   expect_each(REFERENCE_D3D9, has_d3d9_combination, 0, 107);
}

static bool
has_kind_and_reduction(uint32_t n)
{
   return trial.kind == n / 4 && (trial_sampler(&trial).reduction == n % 4 ||
                                  n == REFERENCE_3D * 4 + REFERENCE_COMPARISON);
}

static bool
has_mode_on_axis(uint32_t n)
{
   return !trial_is_cube(&trial) && n / 5 < trial_axes(&trial) &&
          trial_sampler(&trial).address[n / 5] == n % 5 + 1;
}

static bool
has_comparison(uint32_t comparison)
{
   return trial.family == FAMILY_COMPARISON && trial.d3d10.comparison == comparison;
}

static void
every_kind_mode_and_comparison(void **state)
{
   expect_each(REFERENCE_D3D10, has_kind_and_reduction, 0, REFERENCE_CUBE_ARRAY * 4 + 3);
   expect_each(REFERENCE_D3D10, has_mode_on_axis, 0, 14);
   expect_each(REFERENCE_D3D9, has_mode_on_axis, 0, 14);
   expect_each(REFERENCE_D3D10, has_comparison, REFERENCE_NEVER, REFERENCE_ALWAYS);
}

static bool
has_instruction(uint32_t instruction)
{
   return trial.instruction == instruction;
}

static bool
has_stage(uint32_t stage)
{
   return trial.stage == stage;
}

static void
every_instruction_and_stage(void **state)
{
   expect_each(REFERENCE_D3D10, has_instruction, INSTRUCTION_SAMPLE, INSTRUCTION_SAMPLE_C);
   expect_each(REFERENCE_D3D9, has_instruction, INSTRUCTION_PROJECT, INSTRUCTION_PROJECT);
   expect_each(REFERENCE_D3D10, has_instruction, INSTRUCTION_LOD, INSTRUCTION_LD);
   expect_each(REFERENCE_D3D10, has_stage, STAGE_PIXEL, STAGE_COMPUTE);
   expect_each(REFERENCE_D3D9, has_stage, STAGE_PIXEL, STAGE_VERTEX);
   expect_each(REFERENCE_D3D9, has_stage, STAGE_FIXED, STAGE_FIXED);
}

static void
every_one_bit_kernel(void **state)
{
   for (enum reference_api api = 0; api < 2; api++) {
      uint64_t kernels = 0;
      for (uint32_t number = 0; number < variant_default_count(api) * TRIALS_PER_VARIANT;
           number++) {
         variant_choose(&trial, api, 1, number);
         if (trial.family != FAMILY_ONE_BIT)
            continue;
         assert_true(trial_generate(&trial));
         kernels |= UINT64_C(1) << ((trial.kernel_width - 1) * 7 + trial.kernel_height - 1);
         trial_finish(&trial);
      }
      assert_int_equal(kernels, (UINT64_C(1) << 49) - 1);
   }
}

static void
every_ideal_result_is_allowed(void **state)
{
   for (enum reference_api api = 0; api < 2; api++) {
      for (uint32_t number = 0; number < variant_default_count(api) * TRIALS_PER_VARIANT;
           number += 7) {
         variant_choose(&trial, api, 1, number);
         assert_true(trial_generate(&trial));
         for (unsigned pixel = 0; pixel < TRIAL_PIXELS; pixel += 3) {
            struct reference_result result;
            judge_reference(&trial, pixel, &result, NULL);
            if (!reference_allows(&result, result.ideal))
               fail_msg("%s case %u, pixel %u", name_of(api_names, api), number, pixel);
         }
         trial_finish(&trial);
      }
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_format),
      cmocka_unit_test(slice_has_every_filter),
      cmocka_unit_test(every_d3d9_combination),
      cmocka_unit_test(every_kind_mode_and_comparison),
      cmocka_unit_test(every_instruction_and_stage),
      cmocka_unit_test(every_one_bit_kernel),
      cmocka_unit_test(every_ideal_result_is_allowed),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
