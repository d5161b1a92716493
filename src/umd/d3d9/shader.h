/* SPDX-License-Identifier: MIT */

#pragma once

#include "umd/d3d9/device.h"

struct d3d9_shader {
   struct sm1_shader *code;
   const struct sm1_info *info;
   struct umd_variants variants;
};

void d3d9_shader_destroy(struct d3d9_device *device, struct d3d9_shader *shader);
