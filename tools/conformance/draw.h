/* SPDX-License-Identifier: MIT */

/* Drawing a case through the driver's interfaces. */

#pragma once

#include "base/error.h"
#include "trial.h"

/* Each keeps the shaders of the last case, which the next is likely to share. */
struct d3d10_rig;
struct d3d9_rig;

struct d3d10_rig *d3d10_rig_create(unsigned shader_model, struct error *error);
void d3d10_rig_destroy(struct d3d10_rig *rig);
bool d3d10_rig_draw(struct d3d10_rig *rig, const struct trial *trial,
                    union pixel pixels[TRIAL_PIXELS], struct error *error);

struct d3d9_rig *d3d9_rig_create(struct error *error);
void d3d9_rig_destroy(struct d3d9_rig *rig);
bool d3d9_rig_draw(struct d3d9_rig *rig, const struct trial *trial,
                   union pixel pixels[TRIAL_PIXELS], struct error *error);

/* The values are indexed by D3DSAMPLERSTATETYPE. */
struct weft_d3d9_device;
void d3d9_set_sampler(struct weft_d3d9_device *device, uint32_t stage, const uint32_t *values);

/* The devices that have been needed so far. Starts as zeros. */
struct rigs {
   struct d3d10_rig *d3d10[3]; /* for shader models 4.0, 4.1 and 5.0 */
   struct d3d9_rig *d3d9;
};

bool rigs_draw(struct rigs *rigs, const struct trial *trial, union pixel pixels[TRIAL_PIXELS],
               struct error *error);
void rigs_finish(struct rigs *rigs);

/* For the rigs: whether no call has failed since weft_clear_error(). */
bool driver_is_content(struct error *error);
