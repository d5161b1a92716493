/* SPDX-License-Identifier: MIT */

/* Strict mode's findings, as X(name after "STRICT_", severity). What Direct3D defines is a warning.
 * Microsoft has no number for any of them.
 */

#pragma once

#define STRICT_IDS(X)                \
   X(UNWRITTEN_READ, ERROR)          \
   X(DISCARDED_READ, ERROR)          \
   X(TARGET_SAMPLED, ERROR)          \
   X(BUFFER_OUT_OF_RANGE, WARNING)   \
   X(CONSTANT_OUT_OF_RANGE, WARNING) \
   X(ARRAY_OUT_OF_RANGE, ERROR)      \
   X(SHARED_OUT_OF_RANGE, ERROR)     \
   X(SHARED_RACE, ERROR)             \
   X(UAV_RACE, ERROR)                \
   X(NO_OVERWRITE_VIOLATED, ERROR)   \
   X(UNWRITTEN_OUTPUT, ERROR)        \
   X(POSITION_NOT_FINITE, WARNING)   \
   X(TARGET_NOT_FINITE, WARNING)     \
   X(DIVERGENT_DERIVATIVE, ERROR)    \
   X(EMPTY_FRAME, INFO)
