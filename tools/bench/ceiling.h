/* SPDX-License-Identifier: MIT */

#pragma once

#include "bench.h"

/* A bare loop that only fetches and blends the texels of a struct fill. */
struct job *ceiling_start(const void *fill, struct error *error);
