/* SPDX-License-Identifier: MIT */

/* Implemented by what count_entries.py writes. */

#pragma once

#include "weft/weft_d3d11.h"

/* Every entry of Direct3D 10's and DXGI's tables, and those that WDDM 1.3 adds or changes. */
extern const char *const entry_names[];
extern _Atomic bool entry_was_called[];

void count_entries(struct weft_device *device);
