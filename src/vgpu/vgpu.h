/* SPDX-License-Identifier: MIT */

/*
 * The virtual GPU: a Gallium driver that wraps llvmpipe and samples with src/jit. Clients use the
 * ordinary pipe_screen and pipe_context, and build sampler states with sampler_to_pipe().
 */

#pragma once

#include <stddef.h>

#include "base/error.h"

struct pipe_screen;
struct sw_winsys;

/* The window system must outlive the screen. NULL makes a headless screen. */
struct pipe_screen *vgpu_screen_create(struct sw_winsys *winsys);

/*
 * Gallium's calls cannot report that the compiler lacks memory or has been shut down. So ask before
 * creating a screen, with 0, and before creating a shader, with its count of NIR instructions.
 */
bool vgpu_can_compile(size_t instruction_count, struct error *error);

/* The instruction set that generated code uses on this CPU, such as "AVX2" or "NEON". */
const char *vgpu_cpu_path(void);
