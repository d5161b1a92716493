/* SPDX-License-Identifier: MIT */

/* What pipe_sampler_state cannot say, in its five spare bits. */

#pragma once

#include "sampler/sampler.h"

enum sampler_extension {
   SAMPLER_EXTENSION_RULES_MASK = 3, /* enum sampler_rules */

   /* These two replace the linear filter's weights. The tent's weights are the linear ones. */
   SAMPLER_EXTENSION_MIN_GAUSSIAN = 1 << 2,
   SAMPLER_EXTENSION_MAG_GAUSSIAN = 1 << 3,

   /* The border is always zero, so its red and green hold the kernel's width and height. */
   SAMPLER_EXTENSION_MONO = 1 << 4,
};

/* Returns zero for a PIPE_TEX_WRAP mode that only GL has. */
enum sampler_address sampler_address_from_pipe(unsigned wrap);
