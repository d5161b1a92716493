/* SPDX-License-Identifier: MIT */
/*
 * SetResourceMinLOD (§5.8). The reference's textures have no clamp, but to a filtered sample it is
 * the same as the sampler's. That serves as long as all of a sampler's textures agree.
 */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "inspect/rerun.h"

/* The number of an operand such as ", t3" in the line, or the limit. */
static unsigned long
operand_of(const char *line, size_t length, const char *start, unsigned long limit)
{
   const char *found = memmem(line, length, start, strlen(start));
   char *end;
   const unsigned long number = found ? strtoul(found + strlen(start), &end, 10) : limit;

   return number < limit && end != found + strlen(start) ? number : limit;
}

/* Within the view's levels. */
static double
clamp_of(const struct rerun_texture *texture)
{
   return fmax((double)texture->view.resource->min_lod - texture->view.level, 0);
}

static bool
has_clamps(const struct reference_stage *stage)
{
   for (unsigned i = 0; i < ARRAY_SIZE(stage->resources); i++) {
      if (stage->resources[i].texture && clamp_of((const void *)stage->resources[i].texture) > 0)
         return true;
   }
   return false;
}

bool
rerun_clamp_lods(struct rerun *rerun, enum stage kind, struct error *error)
{
   const struct reference_stage *stage = &rerun->pipeline->stages[kind];
   double clamps[ARRAY_SIZE(stage->samplers)];
   uint32_t seen = 0;

   if (!has_clamps(stage))
      return true;

   const char *line = item_listing(inspector_bound(rerun->inspector, GROUP_SHADER, kind, 0))->text;
   for (size_t length; *line; line += length + (line[length] != '\0')) {
      line += strspn(line, " ");
      length = strcspn(line, "\n");

      const unsigned view = operand_of(line, length, ", t", ARRAY_SIZE(stage->resources));
      const unsigned slot = operand_of(line, length, ", s", ARRAY_SIZE(clamps));
      const struct rerun_texture *texture =
         view < ARRAY_SIZE(stage->resources) ? (const void *)stage->resources[view].texture : NULL;
      if (!texture || !strncmp(line, "resinfo", strlen("resinfo")))
         continue;

      const double clamp = clamp_of(texture);
      const bool filters = !strncmp(line, "sample", strlen("sample")) &&
                           slot < ARRAY_SIZE(clamps) && stage->samplers[slot];
      if (clamp > (filters ? texture->view.levels - 1 : 0) ||
          (filters && seen >> slot & 1 && clamps[slot] != clamp)) {
         return error_set(error,
                          "it cannot apply the clamps of SetResourceMinLOD where @%" PRIu64
                          ", which has %g, is read",
                          texture->view.resource->id, texture->view.resource->min_lod);
      }
      if (!filters)
         continue;

      struct reference_sampler *sampler = (struct reference_sampler *)stage->samplers[slot];
      seen |= 1u << slot;
      clamps[slot] = clamp;
      sampler->min_lod = clamp > 0 ? fmax(sampler->min_lod, clamp) : sampler->min_lod;
   }
   return true;
}
