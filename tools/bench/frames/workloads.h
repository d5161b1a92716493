/* SPDX-License-Identifier: MIT */

#pragma once

#include "frame.h"

/* geometry.c */
extern const struct frame_workload frame_dense, frame_skinned, frame_depth_only, frame_terrain,
   frame_small_objects, frame_foliage;

/* scenes.c */
extern const struct frame_workload frame_four_targets, frame_multisampled, frame_stencil_shadows,
   frame_post_processing;

/* screen.c */
extern const struct frame_workload frame_layers, frame_lighting, frame_loads, frame_interface;

/* compute.c */
extern const struct frame_workload frame_blur, frame_reduction, frame_particles;

/* transfers.c */
extern const struct frame_workload frame_mips, frame_clears, frame_copies, frame_resolves;

/* waits.c. Each has something new for this many frames after its first. */
#define FRAME_NEW_STATES 19
extern const struct frame_workload frame_new_shader, frame_new_blend, frame_new_depth,
   frame_new_stencil, frame_new_format;

/* A floor with 64 textured tori, which the first makes and the second draws with what is bound. */
void scene_set_up(void);
void scene_draw(bool with_floor);

/* Clears and binds both, and draws the scene with its usual shaders. */
void scene_render(const struct surface *target, const struct surface *depth);

/* A contender's start, which takes no workload. */
struct job *fixed_function_start(const void *unused, struct error *error);
