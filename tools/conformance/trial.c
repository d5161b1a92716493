/* SPDX-License-Identifier: MIT */

/* The part of a case that is only data to the driver: sizes, views, bias, clamps and border. */

#include "trial.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FOURCC_GET4 0x34544547

struct reference_sampler
trial_sampler(const struct trial *trial)
{
   struct reference_sampler sampler = trial->api == REFERENCE_D3D9
                                         ? reference_sampler_from_d3d9(trial->d3d9)
                                         : reference_sampler_from_d3d10(&trial->d3d10);
   sampler.fetch4 = trial->fetch4;
   sampler.kernel_width = trial->kernel_width;
   sampler.kernel_height = trial->kernel_height;
   return sampler;
}

unsigned
trial_shader_model(const struct trial *trial)
{
   const struct reference_format *format = trial->format;
   bool gather = trial->instruction == INSTRUCTION_GATHER;

   if (trial->stage >= STAGE_HULL || format->layout >= REFERENCE_BC6H_UNSIGNED ||
       trial->instruction == INSTRUCTION_GATHER_C ||
       (gather && (trial->channel || strcmp(format->swizzle, "r001") != 0)))
      return 50;

   bool depth_cube = trial_is_cube(trial) && format->flags & REFERENCE_FORMAT_DEPTH;
   return gather || depth_cube || trial->instruction == INSTRUCTION_LOD ||
                trial->kind == REFERENCE_CUBE_ARRAY
             ? 41
             : 40;
}

static unsigned
round_up(unsigned value, unsigned multiple)
{
   return (value + multiple - 1) / multiple * multiple;
}

bool
trial_allocate(struct trial *trial)
{
   const struct reference_format *format = trial->format;
   unsigned block_width = reference_block_width(format),
            block_height = reference_block_height(format);
   size_t offsets_B[TRIAL_MAX_LAYERS * TRIAL_MAX_LEVELS], total_B = 0;
   unsigned count = trial->layer_count * trial->level_count;

   for (unsigned i = 0; i < count; i++) {
      struct reference_image *image = &trial->images[i];
      unsigned level = i % trial->level_count;

      image->row_pitch_B =
         round_up(trial_level_size(trial, level, 0), block_width) / block_width * format->block_B;
      image->slice_pitch_B = round_up(trial_level_size(trial, level, 1), block_height) /
                             block_height * image->row_pitch_B;
      offsets_B[i] = total_B;
      total_B += image->slice_pitch_B * trial_level_size(trial, level, 2);
   }

   trial->texels = total_B ? calloc(total_B, 1) : NULL;
   trial->texels_B = total_B;
   for (unsigned i = 0; i < count && trial->texels; i++)
      trial->images[i].data = trial->texels + offsets_B[i];
   return trial->texels != NULL;
}

void
trial_finish(struct trial *trial)
{
   free(trial->texels);
   trial->texels = NULL;
}

static void
choose_size(struct trial *trial, struct random *random)
{
   const struct reference_format *format = trial->format;
   unsigned axes = trial_is_cube(trial) ? 1 : trial_axes(trial);
   bool powers = random_one_in(random, 3) || format->layout == REFERENCE_PAIRED;

   /* Where a position is lost the reference reads whole levels, so extreme cases stay small. */
   int bits = trial->pattern == PATTERN_EXTREME ? 3 : trial_axes(trial) == 3 ? 4 : 6;
   int long_axis =
      trial->pattern != PATTERN_EXTREME && !trial_is_cube(trial) && random_one_in(random, 8)
         ? random_int(random, 0, axes - 1)
         : -1;

   for (int axis = 0; axis < 3; axis++) {
      int most_bits = axis == long_axis ? (axes == 3 ? 8 : 11) : long_axis >= 0 ? 3 : bits;
      unsigned size =
         powers ? 1 << random_int(random, 0, most_bits) : random_int(random, 1, 1 << most_bits);
      trial->size[axis] = (unsigned)axis < axes ? size : 1;
   }

   if (format->layout != REFERENCE_BITS) {
      trial->size[0] = round_up(trial->size[0], reference_block_width(format));
      trial->size[1] = round_up(trial->size[1], reference_block_height(format));
   }
   if (trial_is_cube(trial))
      trial->size[1] = trial->size[0];
}

static void
choose_view(struct trial *trial, struct random *random)
{
   const struct reference_format *format = trial->format;
   bool d3d9 = trial->api == REFERENCE_D3D9;
   unsigned faces = trial_is_cube(trial) ? 6 : 1, chain = 1;

   while ((trial->size[0] | trial->size[1] | trial->size[2]) >> chain)
      chain++;
   if (format->layout == REFERENCE_BITS || (d3d9 && format->flags & REFERENCE_FORMAT_DEPTH))
      chain = 1;

   trial->level_count = random_one_in(random, 5) ? (unsigned)random_int(random, 1, chain) : chain;
   trial->view_levels = trial->level_count;
   trial->layer_count =
      faces * (trial_is_array(trial) ? random_int(random, 1, faces == 6 ? 3 : 5) : 1);
   trial->view_layers = trial->layer_count;

   if (!d3d9 && random_one_in(random, 3)) {
      trial->first_level = random_int(random, 0, trial->level_count / 2);
      trial->view_levels -= trial->first_level;
      trial->view_levels -= random_int(random, 0, trial->view_levels / 2);
      trial->first_layer = faces * random_int(random, 0, trial->layer_count / faces - 1);
      trial->view_layers =
         faces * random_int(random, 1, (trial->layer_count - trial->first_layer) / faces);
   }
}

static float
choose_bias(struct random *random)
{
   if (random_one_in(random, 2))
      return 0;
   return random_one_in(random, 8) ? random_real(random, -16, 15.99) : random_real(random, -2, 2);
}

static float
choose_clamp(const struct trial *trial, float unclamped, struct random *random)
{
   if (!random_one_in(random, 5))
      return unclamped;

   double lod = random_real(random, -1, trial->view_levels);
   return random_one_in(random, 2) ? round(lod) : lod;
}

static void
choose_sampler(struct trial *trial, struct random *random)
{
   unsigned anisotropy = random_one_in(random, 3) ? 16 : random_int(random, 0, 16);
   float bias = choose_bias(random);

   if (trial->api == REFERENCE_D3D9) {
      memcpy(&trial->d3d9[STATE_MIPMAPLODBIAS], &bias, sizeof(bias));
      if (trial->fetch4)
         trial->d3d9[STATE_MIPMAPLODBIAS] = FOURCC_GET4;
      trial->d3d9[STATE_MAXANISOTROPY] = anisotropy;
      trial->d3d9[STATE_BORDERCOLOR] = random_next(random);
      if (random_one_in(random, 5))
         trial->d3d9[STATE_MAXMIPLEVEL] = random_int(random, 0, trial->level_count);
      return;
   }

   trial->d3d10.max_anisotropy = anisotropy;
   trial->d3d10.lod_bias = bias;
   trial->d3d10.min_lod = choose_clamp(trial, random_one_in(random, 2) ? 0 : -FLT_MAX, random);
   trial->d3d10.max_lod = choose_clamp(trial, FLT_MAX, random);
   for (unsigned c = 0; c < 4; c++)
      trial->d3d10.border[c] =
         random_one_in(random, 4) ? random_real(random, -1.5, 1.5) : random_real(random, 0, 1);
}

bool
trial_generate(struct trial *trial)
{
   struct random random = random_start(trial->seed, 2 + trial->api, trial->number);
   unsigned position = trial->number % TRIALS_PER_VARIANT;

   trial->pattern = position % 2 ? PATTERN_SCATTERED : PATTERN_PLANE;
   if (position == 3 && trial->family != FAMILY_LOD && trial->stage != STAGE_FIXED)
      trial->pattern = PATTERN_EXTREME;

   choose_size(trial, &random);
   choose_view(trial, &random);
   choose_sampler(trial, &random);
   if (!trial_allocate(trial))
      return false;

   noise_fill(trial, &random);
   operands_generate(trial, &random);
   return true;
}

void
trial_print(FILE *stream, const struct trial *trial)
{
   static const char *const patterns[] = {"scattered", "plane", "extreme"};
   struct reference_sampler sampler = trial_sampler(trial);

   fprintf(stream, "%ux%ux%u, levels %u+%u of %u, layers %u+%u of %u, %s operands, ",
           trial->size[0], trial->size[1], trial->size[2], trial->first_level, trial->view_levels,
           trial->level_count, trial->first_layer, trial->view_layers, trial->layer_count,
           patterns[trial->pattern]);
   fprintf(stream,
           "bias %g, LOD %g to %g, anisotropy %u, comparison %u, kernel %ux%u, border %g %g %g %g",
           sampler.lod_bias, sampler.min_lod, sampler.max_lod, sampler.max_anisotropy,
           sampler.comparison, sampler.kernel_width, sampler.kernel_height, sampler.border[0],
           sampler.border[1], sampler.border[2], sampler.border[3]);
}
