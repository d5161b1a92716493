/* SPDX-License-Identifier: MIT */

/*
 * The part of a case that costs a compilation. Filters and formats are taken in turn, so that a
 * short run has them all; the rest is random.
 */

#include <string.h>

#include "trial.h"

#define DXGI_R8G8B8A8_UNORM 28
#define DXGI_B8G8R8A8_UNORM 87
#define D3DFMT_A8R8G8B8     21
#define D3DFMT_X8R8G8B8     22

#define FILTER_TEXT_1BIT        0x80000000u
#define D3DTEXF_POINT           1
#define D3DTEXF_LINEAR          2
#define D3DTEXF_CONVOLUTIONMONO 8

/* A round of Direct3D 10 variants: 36 filters, the one-bit filter, and then these. */
enum {
   SLOT_ONE_BIT = 36,
   SLOT_GATHER,
   SLOT_GATHER_COMPARE,
   SLOT_LOD,
   SLOT_LOAD,
   SLOT_LOAD_INTEGER,
   D3D10_ROUND = SLOT_LOAD_INTEGER + 4,
};

/* A round for Direct3D 9: three special kinds, 6 x 6 x 3 filters, and more of the special kinds. */
enum {
   SLOT_COMBINATIONS = 3,
   COMBINATION_COUNT = 108,
   D3D9_ROUND = 128,
};

const struct name api_names[] = {{"d3d10", REFERENCE_D3D10}, {"d3d9", REFERENCE_D3D9}, {NULL}};

const struct name family_names[] = {
   {"point", FAMILY_POINT},
   {"linear", FAMILY_LINEAR},
   {"anisotropic", FAMILY_ANISOTROPIC},
   {"comparison", FAMILY_COMPARISON},
   {"minimum", FAMILY_MINIMUM},
   {"maximum", FAMILY_MAXIMUM},
   {"one-bit", FAMILY_ONE_BIT},
   {"tent", FAMILY_TENT},
   {"gaussian", FAMILY_GAUSSIAN},
   {"gather", FAMILY_GATHER},
   {"lod", FAMILY_LOD},
   {"load", FAMILY_LOAD},
   {NULL},
};

static const uint32_t d3d10_filters[9] = {0x00, 0x01, 0x04, 0x05, 0x10, 0x11, 0x14, 0x15, 0x55};

static bool
is_one_bit(const struct reference_format *format)
{
   return format->layout == REFERENCE_BITS;
}

static bool
is_comparable(const struct reference_format *format)
{
   return format->flags & REFERENCE_FORMAT_COMPARE;
}

static bool
is_filterable(const struct reference_format *format)
{
   return !reference_format_is_integer(format) && !is_one_bit(format);
}

static bool
is_d3d9_colour(const struct reference_format *format)
{
   return is_filterable(format) && !is_comparable(format);
}

static bool
has_fetch4(const struct reference_format *format)
{
   return format->flags & REFERENCE_FORMAT_FETCH4;
}

/* Counts round and round the formats that suit. */
static const struct reference_format *
nth_format(enum reference_api api, bool (*suits)(const struct reference_format *), uint32_t n)
{
   const struct reference_format *table =
      api == REFERENCE_D3D9 ? reference_d3d9_formats : reference_d3d10_formats;
   const struct reference_format *found[128];
   unsigned count = 0;

   for (const struct reference_format *format = table; format->name; format++) {
      if (suits(format))
         found[count++] = format;
   }
   return count ? found[n % count] : NULL;
}

/* Every third is one of the two formats that most draws use, and that have the most paths. */
static const struct reference_format *
colour_format(const struct trial *trial, uint32_t n, struct random *random)
{
   static const uint32_t common[2][2] = {
      [REFERENCE_D3D10] = {DXGI_R8G8B8A8_UNORM, DXGI_B8G8R8A8_UNORM},
      [REFERENCE_D3D9] = {D3DFMT_A8R8G8B8, D3DFMT_X8R8G8B8},
   };
   if (n % 3 == (n / 27 + trial->seed) % 3)
      return reference_format_find(trial->api, RANDOM_PICK(random, common[trial->api]));

   uint32_t others = n / 3 * 2 + (n % 3 > (n / 27 + trial->seed) % 3 ? n % 3 - 1 : n % 3);
   return nth_format(trial->api, trial->api == REFERENCE_D3D9 ? is_d3d9_colour : is_filterable,
                     others + trial->seed);
}

static bool
kind_suits(const struct trial *trial)
{
   const struct reference_format *format = trial->format;
   bool line = trial_axes(trial) == 1, volume = trial->kind == REFERENCE_3D;
   bool depth = format->flags & REFERENCE_FORMAT_DEPTH;

   if (is_one_bit(format) || format->layout == REFERENCE_PAIRED)
      return trial->kind == REFERENCE_2D;
   if (trial->api == REFERENCE_D3D9) {
      return trial->kind == REFERENCE_2D ||
             (!line && !trial_is_array(trial) && !depth && !trial->fetch4);
   }
   if ((line && format->layout >= REFERENCE_BC1) || (volume && depth))
      return false;

   switch (trial->family) {
   case FAMILY_COMPARISON:
      return !volume;
   case FAMILY_GATHER:
      return !line && !volume;
   case FAMILY_LOAD:
      return !trial_is_cube(trial);
   default:
      return true;
   }
}

static void
choose_kind(struct trial *trial, bool anisotropic, struct random *random)
{
   do {
      bool plain = random_one_in(random, anisotropic ? 2 : 4);
      trial->kind = plain ? REFERENCE_2D : random_int(random, REFERENCE_1D, REFERENCE_CUBE_ARRAY);
   } while (!kind_suits(trial));
}

static void
choose_addressing(uint32_t modes[3], struct random *random)
{
   bool alike = random_one_in(random, 3);
   for (unsigned axis = 0; axis < 3; axis++)
      modes[axis] = alike && axis ? modes[0] : (uint32_t)random_int(random, 1, 5);
}

/* The size is only data, but taking it in turn brings all 49 within four variants. */
static void
choose_kernel(struct trial *trial, uint32_t turn)
{
   uint32_t n = turn * TRIALS_PER_VARIANT + trial->number % TRIALS_PER_VARIANT;
   trial->kernel_width = 1 + n % 7;
   trial->kernel_height = 1 + (n + n / 7) % 7;
}

static void
choose_d3d10_filter(struct trial *trial, uint32_t round, uint32_t slot, struct random *random)
{
   static const enum instruction plain[] = {INSTRUCTION_SAMPLE, INSTRUCTION_SAMPLE_D,
                                            INSTRUCTION_SAMPLE_B, INSTRUCTION_SAMPLE_L};
   static const enum instruction comparing[] = {INSTRUCTION_SAMPLE_C, INSTRUCTION_SAMPLE_C,
                                                INSTRUCTION_SAMPLE_C_LZ};
   unsigned reduction = slot / 9, base = d3d10_filters[slot % 9];

   trial->d3d10.filter = reduction << 7 | base;
   if (reduction == REFERENCE_COMPARISON) {
      trial->family = FAMILY_COMPARISON;
      trial->instruction = comparing[(round + slot) % 3];
      trial->format = nth_format(trial->api, is_comparable, random_next(random));
      trial->d3d10.comparison = 1 + (round + slot) % 8;
      return;
   }

   trial->family = reduction == REFERENCE_MINIMUM   ? FAMILY_MINIMUM
                   : reduction == REFERENCE_MAXIMUM ? FAMILY_MAXIMUM
                   : base == 0x55                   ? FAMILY_ANISOTROPIC
                   : base == 0                      ? FAMILY_POINT
                                                    : FAMILY_LINEAR;
   trial->instruction = plain[(round + slot) % 4];
   trial->format = colour_format(trial, round * 27 + (reduction ? slot - 9 : slot), random);
}

static void
choose_d3d10(struct trial *trial, uint32_t variant, struct random *random)
{
   uint32_t round = variant / D3D10_ROUND, slot = variant % D3D10_ROUND;

   trial->d3d10.filter = RANDOM_PICK(random, d3d10_filters);
   trial->d3d10.comparison = REFERENCE_NEVER;
   choose_addressing(trial->d3d10.address, random);

   if (slot < SLOT_ONE_BIT) {
      choose_d3d10_filter(trial, round, slot, random);
   } else if (slot == SLOT_ONE_BIT) {
      trial->family = FAMILY_ONE_BIT;
      trial->instruction = INSTRUCTION_SAMPLE_L;
      trial->d3d10.filter = FILTER_TEXT_1BIT;
      choose_kernel(trial, round);
      trial->format = nth_format(trial->api, is_one_bit, 0);
   } else if (slot == SLOT_GATHER) {
      trial->family = FAMILY_GATHER;
      trial->instruction = INSTRUCTION_GATHER;
      trial->format = nth_format(trial->api, is_filterable, random_next(random));
      trial->channel = round % 4;
   } else if (slot == SLOT_GATHER_COMPARE) {
      trial->family = FAMILY_GATHER;
      trial->instruction = INSTRUCTION_GATHER_C;
      trial->format = nth_format(trial->api, is_comparable, round);
      trial->d3d10.filter |= REFERENCE_COMPARISON << 7;
      trial->d3d10.comparison = random_int(random, REFERENCE_LESS, REFERENCE_GREATER_EQUAL);
   } else if (slot == SLOT_LOD) {
      trial->family = FAMILY_LOD;
      trial->instruction = INSTRUCTION_LOD;
      trial->d3d10.filter = round % 2 ? 0x55 : trial->d3d10.filter | 1;
      trial->format = reference_format_find(trial->api, DXGI_R8G8B8A8_UNORM);
   } else {
      trial->family = FAMILY_LOAD;
      trial->instruction = INSTRUCTION_LD;
      trial->format = slot == SLOT_LOAD ? nth_format(trial->api, is_filterable, random_next(random))
                                        : nth_format(trial->api, reference_format_is_integer,
                                                     4 * round + slot - SLOT_LOAD_INTEGER);
   }

   choose_kind(trial, trial->d3d10.filter & 0x40, random);

   /* §22.3.34 keeps the one-bit filter to the pixel stage. */
   if (trial->family == FAMILY_ONE_BIT)
      return;
   if (!trial_uses_quads(trial) && random_one_in(random, 2))
      trial->stage = random_int(random, STAGE_VERTEX, STAGE_COMPUTE);
   if (!trial_is_cube(trial) && trial->family != FAMILY_LOD && random_one_in(random, 4)) {
      for (unsigned axis = 0; axis < trial_axes(trial); axis++)
         trial->offset[axis] = random_int(random, -8, 7);
   }
}

static void
choose_d3d9_filter(struct trial *trial, uint32_t round, uint32_t n, struct random *random)
{
   static const uint32_t filters[6] = {0, 1, 2, 3, 6, 7};
   static const enum family families[6] = {FAMILY_POINT,       FAMILY_POINT, FAMILY_LINEAR,
                                           FAMILY_ANISOTROPIC, FAMILY_TENT,  FAMILY_GAUSSIAN};
   unsigned min = n % 6, mag = (n + n / 6) % 6;

   trial->d3d9[STATE_MINFILTER] = filters[min];
   trial->d3d9[STATE_MAGFILTER] = filters[mag];
   trial->d3d9[STATE_MIPFILTER] = (n + n / 36) % 3;
   trial->d3d9[STATE_SRGBTEXTURE] = random_one_in(random, 4);
   trial->format = colour_format(trial, round * COMBINATION_COUNT + n, random);

   /* A case is counted under its rarer filter. An anisotropic mag filter is only linear. */
   if (families[mag] == FAMILY_ANISOTROPIC)
      mag--;
   trial->family = families[min] == FAMILY_ANISOTROPIC || min > mag ? families[min] : families[mag];
   if (trial->family == FAMILY_POINT && trial->d3d9[STATE_MIPFILTER] == D3DTEXF_LINEAR)
      trial->family = FAMILY_LINEAR;

   /* Whether other formats have an sRGB form is up to the device. */
   if (!(trial->format->flags & REFERENCE_FORMAT_SRGB_STATE))
      trial->d3d9[STATE_SRGBTEXTURE] = 0;
}

/* The fixed pipeline clamps its colours, and has its own defaults for missing channels. */
static bool
suits_fixed_pipeline(const struct trial *trial)
{
   const struct reference_format *format = trial->format;
   return format->channels[0].type == REFERENCE_UNORM &&
          !(format->flags & REFERENCE_FORMAT_DEPTH) && !trial_is_cube(trial) && !trial->fetch4;
}

static void
choose_d3d9(struct trial *trial, uint32_t variant, struct random *random)
{
   static const enum instruction instructions[] = {INSTRUCTION_SAMPLE, INSTRUCTION_SAMPLE_B,
                                                   INSTRUCTION_PROJECT, INSTRUCTION_SAMPLE_D,
                                                   INSTRUCTION_SAMPLE_L};
   uint32_t round = variant / D3D9_ROUND, slot = variant % D3D9_ROUND;
   uint32_t *state = trial->d3d9;

   choose_addressing(&state[STATE_ADDRESSU], random);
   trial->instruction = RANDOM_PICK(random, instructions);
   state[STATE_MINFILTER] = state[STATE_MAGFILTER] =
      random_int(random, D3DTEXF_POINT, D3DTEXF_LINEAR);

   if (slot >= SLOT_COMBINATIONS && slot < SLOT_COMBINATIONS + COMBINATION_COUNT) {
      choose_d3d9_filter(trial, round, slot - SLOT_COMBINATIONS, random);
   } else if (slot % 3 == 0) {
      trial->family = FAMILY_ONE_BIT;
      trial->format = nth_format(trial->api, is_one_bit, 0);
      state[random_int(random, STATE_MAGFILTER, STATE_MINFILTER)] = D3DTEXF_CONVOLUTIONMONO;
      state[STATE_MIPFILTER] = random_int(random, 0, 2);
      choose_kernel(trial, slot / 3);
   } else if (slot % 3 == 1) {
      trial->family = FAMILY_COMPARISON;
      trial->format = nth_format(trial->api, is_comparable, round + slot / 3);
   } else {
      trial->family = FAMILY_GATHER;
      trial->format = nth_format(trial->api, has_fetch4, round + slot / 3);
      trial->fetch4 = true;
      state[STATE_MAGFILTER] = D3DTEXF_POINT;
   }

   choose_kind(trial, trial->family == FAMILY_ANISOTROPIC, random);

   if (trial->instruction == INSTRUCTION_SAMPLE_L && random_one_in(random, 2))
      trial->stage = STAGE_VERTEX;
   if (trial->instruction == INSTRUCTION_SAMPLE && suits_fixed_pipeline(trial) &&
       !random_one_in(random, 3))
      trial->stage = STAGE_FIXED;
}

unsigned
variant_slice_size(enum reference_api api)
{
   return api == REFERENCE_D3D9 ? SLOT_COMBINATIONS + 6 : SLOT_LOAD + 1;
}

unsigned
variant_default_count(enum reference_api api)
{
   return api == REFERENCE_D3D9 ? D3D9_ROUND : 7 * D3D10_ROUND;
}

void
variant_choose(struct trial *trial, enum reference_api api, uint32_t seed, uint32_t number)
{
   uint32_t variant = number / TRIALS_PER_VARIANT;
   struct random random = random_start(seed, api, variant);

   memset(trial, 0, sizeof(*trial));
   trial->api = api;
   trial->seed = seed;
   trial->number = number;
   trial->kernel_width = trial->kernel_height = 1;

   if (api == REFERENCE_D3D9)
      choose_d3d9(trial, variant, &random);
   else
      choose_d3d10(trial, variant, &random);
}

void
variant_print(FILE *stream, const struct trial *trial)
{
   static const char *const kinds[] = {"1D", "1D array", "2D",        "2D array",
                                       "3D", "cube",     "cube array"};
   static const char *const stages[] = {"pixel",  "vertex",  "geometry", "hull",
                                        "domain", "compute", "fixed"};
   static const char *const instructions[] = {"sample",  "sample_b",  "sample_c", "texldp",
                                              "lod",     "sample_d",  "sample_l", "sample_c_lz",
                                              "gather4", "gather4_c", "ld"};
   static const char *const modes[] = {NULL, "wrap", "mirror", "clamp", "border", "mirror-once"};
   struct reference_sampler sampler = trial_sampler(trial);

   fprintf(stream, "%s, ", name_of(family_names, trial->family));
   if (trial->api == REFERENCE_D3D9) {
      fprintf(stream, "min %u mag %u mip %u%s", trial->d3d9[STATE_MINFILTER],
              trial->d3d9[STATE_MAGFILTER], trial->d3d9[STATE_MIPFILTER],
              sampler.srgb ? " sRGB" : "");
   } else {
      fprintf(stream, "filter 0x%x", trial->d3d10.filter);
   }
   fprintf(stream, ", %s, %s, %s, %s stage,", trial->format->name, kinds[trial->kind],
           instructions[trial->instruction], stages[trial->stage]);
   for (unsigned axis = 0; axis < trial_axes(trial); axis++) {
      fprintf(stream, " %s", modes[sampler.address[axis]]);
      if (trial->offset[axis])
         fprintf(stream, "%+d", trial->offset[axis]);
   }
}
