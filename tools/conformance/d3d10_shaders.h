/* SPDX-License-Identifier: MIT */

/*
 * The shaders that run one instruction for each pixel. The texture is t0 and the sampler s0. The
 * operands are in t1, as three blocks of TRIAL_SIDE rows: the address; ddx and the LOD; ddy and
 * the comparison's reference.
 */

#pragma once

#include "trial.h"

#define D3D10_STAGE_COUNT    (STAGE_COMPUTE + 1)
#define D3D10_OPERAND_BLOCKS 3

/* Returns text to free, which is empty for a stage that the case leaves off; or NULL. */
char *d3d10_shader_text(const struct trial *trial, enum stage stage);

void d3d10_pack_operands(const struct trial *trial,
                         union pixel blocks[D3D10_OPERAND_BLOCKS][TRIAL_PIXELS]);
