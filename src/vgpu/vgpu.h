/* SPDX-License-Identifier: MIT */

/*
 * The virtual GPU: a Gallium driver that samples with src/jit, over Direct3D's stages or
 * llvmpipe's. Clients use the ordinary pipe_screen and pipe_context, and build sampler states with
 * sampler_to_pipe().
 */

#pragma once

#include "base/error.h"

struct pipe_context;
struct pipe_screen;
struct strict;
struct sw_winsys;

/* The window system must outlive the screen. NULL makes a headless screen. */
struct pipe_screen *vgpu_create_for_gl(struct sw_winsys *winsys);

/* stages/stages.h says what this one takes, and what the other two do. */
struct pipe_screen *vgpu_create_for_direct3d(void);
void vgpu_set_depth_ranges(struct pipe_context *context, unsigned count, const float (*ranges)[2]);
bool vgpu_share(struct pipe_context *context, unsigned count, size_t scratch_B,
                void (*function)(void *data, unsigned piece, void *scratch), void *data);

/* For stages/strict/strict.h. NULL outside strict mode. */
struct strict *vgpu_strict(struct pipe_context *context);

/* Whether the compiler has the memory for a screen, and has not been shut down. */
bool vgpu_can_compile(struct error *error);

/* The instruction set that generated code uses on this CPU, such as "AVX2" or "NEON". */
const char *vgpu_cpu_path(void);
