/* SPDX-License-Identifier: MIT */

#pragma once

#include "umd/d3d10_11/device.h"

bool d3d10_predicate_fails(struct d3d10_device *device);

/* Whether predication skips the call. The device must be locked. */
static inline bool
d3d10_predicated_off(struct d3d10_device *device)
{
   return device->pipeline.predicate && d3d10_predicate_fails(device);
}
