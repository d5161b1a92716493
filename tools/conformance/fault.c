/* SPDX-License-Identifier: MIT */

#include "judge.h"

#include <math.h>
#include <string.h>

#define LOD_FAULT 0.05f

const struct name fault_names[] = {
   {"swapped-filters", FAULT_SWAPPED_FILTERS},
   {"half-texel", FAULT_HALF_TEXEL},
   {"lod", FAULT_LOD},
   {"dropped-tap", FAULT_DROPPED_TAP},
   {NULL},
};

static void
swap_filters(struct trial *trial)
{
   uint32_t filter = trial->d3d10.filter, min = trial->d3d9[STATE_MINFILTER];

   trial->d3d10.filter = (filter & ~0x14u) | (filter & 0x04) << 2 | (filter & 0x10) >> 2;
   trial->d3d9[STATE_MINFILTER] = trial->d3d9[STATE_MAGFILTER];
   trial->d3d9[STATE_MAGFILTER] = min;
}

static void
raise_lod(struct trial *trial)
{
   float bias;
   memcpy(&bias, &trial->d3d9[STATE_MIPMAPLODBIAS], sizeof(bias));
   bias += LOD_FAULT;
   memcpy(&trial->d3d9[STATE_MIPMAPLODBIAS], &bias, sizeof(bias));
   trial->d3d10.lod_bias = fminf(trial->d3d10.lod_bias + LOD_FAULT, 15.99f);
}

void
fault_before(enum fault fault, struct trial *trial)
{
   if (fault == FAULT_SWAPPED_FILTERS)
      swap_filters(trial);
   if (fault == FAULT_LOD)
      raise_lod(trial);

   for (unsigned i = 0; i < TRIAL_PIXELS && fault == FAULT_HALF_TEXEL; i++)
      trial->operands[i].coordinates[0] += 0.5f / trial_level_size(trial, trial->first_level, 0);
}

/* No state makes a driver drop a tap, so the last tap's share is taken back out of an average. */
void
fault_after(enum fault fault, const struct trial *trial, union pixel pixels[TRIAL_PIXELS])
{
   if (fault != FAULT_DROPPED_TAP || trial->family != FAMILY_ANISOTROPIC)
      return;

   for (unsigned i = 0; i < TRIAL_PIXELS; i++) {
      struct reference_result result;
      struct reference_account account;
      judge_reference(trial, i, &result, &account);

      unsigned taps = account.tap_count;
      for (unsigned c = 0; c < 4 && taps > 1; c++) {
         double share = 0;
         for (unsigned t = 0; t < account.texel_count; t++) {
            if (account.texels[t].tap == taps - 1)
               share += account.texels[t].weight * account.texels[t].value[c];
         }
         if (reference_channel_of(trial->format, c))
            pixels[i].f[c] = (pixels[i].f[c] - share) * taps / (taps - 1);
      }
   }
}
