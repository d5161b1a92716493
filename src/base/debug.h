/* SPDX-License-Identifier: MIT */

#pragma once

#include <stdbool.h>

/* The flags of WEFT_DEBUG. */
enum debug_flag {
   DEBUG_FLAG_ERRORS = 1 << 0,
   DEBUG_FLAG_SAMPLERS = 1 << 1,
   DEBUG_FLAG_SHADERS = 1 << 2,
   DEBUG_FLAG_STOCK = 1 << 3,
   DEBUG_FLAG_INFO = 1 << 4,
   DEBUG_FLAG_COMPILE = 1 << 5,
   DEBUG_FLAG_INTERPRET = 1 << 6,
   DEBUG_FLAG_LAYER = 1 << 7,
   DEBUG_FLAG_STRICT = 1 << 8,
};

/* The variable is read at the first call. */
bool debug_enabled(enum debug_flag flag);
