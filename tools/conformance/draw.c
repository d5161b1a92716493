/* SPDX-License-Identifier: MIT */

#include "draw.h"

#include <weft/weft.h>

bool
driver_is_content(struct error *error)
{
   return weft_last_result() == S_OK || error_set(error, "%s", weft_last_error());
}

bool
rigs_draw(struct rigs *rigs, const struct trial *trial, union pixel pixels[TRIAL_PIXELS],
          struct error *error)
{
   if (trial->api == REFERENCE_D3D9) {
      if (!rigs->d3d9)
         rigs->d3d9 = d3d9_rig_create(error);
      return rigs->d3d9 && d3d9_rig_draw(rigs->d3d9, trial, pixels, error);
   }

   unsigned model = trial_shader_model(trial);
   struct d3d10_rig **rig = &rigs->d3d10[model == 40 ? 0 : model == 41 ? 1 : 2];
   if (!*rig)
      *rig = d3d10_rig_create(model, error);
   return *rig && d3d10_rig_draw(*rig, trial, pixels, error);
}

void
rigs_finish(struct rigs *rigs)
{
   for (unsigned i = 0; i < 3; i++)
      d3d10_rig_destroy(rigs->d3d10[i]);
   d3d9_rig_destroy(rigs->d3d9);
   *rigs = (struct rigs){0};
}
