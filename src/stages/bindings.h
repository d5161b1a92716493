/* SPDX-License-Identifier: MIT */

/* The tables through which a shader's code finds what is in its slots. */

#pragma once

#include "stages/scene.h"
#include "stages/state.h"

struct resource_use {
   struct pipe_resource *resource;
   enum scene_access access;
};

#define MAX_STAGE_RESOURCES (PIPE_MAX_SHADER_SAMPLER_VIEWS + 2 * PIPE_MAX_SHADER_IMAGES)

/* Lists the views, images and counters that the shader uses, and returns their number. */
unsigned bindings_list_resources(const struct stage *stage, struct resource_use *uses);

/* Writes the tables of a mask of enum stage_dirty. Constants are copied, for pixels that wait. */
bool bindings_record(const struct stage *stage, unsigned tables, struct arena *arena,
                     struct jit_bindings *bindings);

/* For a stage that runs at once. It waits for the pixels that it reads, and reports a failure. */
bool bindings_prepare(struct context *context, struct stage *stage, struct jit_bindings *bindings);
