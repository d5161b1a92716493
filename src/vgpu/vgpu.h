/* SPDX-License-Identifier: MIT */

/*
 * The virtual GPU: a Gallium driver that wraps llvmpipe and samples with src/jit. Clients use the
 * ordinary pipe_screen and pipe_context, and build sampler states with sampler_to_pipe().
 */

#pragma once

struct pipe_screen;
struct sw_winsys;

/* The window system must outlive the screen. NULL makes a headless screen. */
struct pipe_screen *vgpu_screen_create(struct sw_winsys *winsys);

/* The instruction set that generated code uses on this CPU, such as "AVX2" or "NEON". */
const char *vgpu_cpu_path(void);
