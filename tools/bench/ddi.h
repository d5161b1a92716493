/* SPDX-License-Identifier: MIT */

/* A struct fill, of a 2D RGBA8 texture with a linear filter, through each driver's DDI. */

#pragma once

#include "bench.h"

struct job *ddi_d3d10_start(const void *fill, struct error *error);
struct job *ddi_d3d9_start(const void *fill, struct error *error);
