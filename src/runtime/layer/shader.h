/* SPDX-License-Identifier: MIT */

/* What a draw needs to know of shaders and input layouts, found when they are created. */

#pragma once

#include "runtime/layer/check.h"

#include "check/shader_facts.h"

struct layer_vertex_slot {
   UINT number, end_B, alignment_B, step;
   bool is_instanced;
};

struct layer_layout {
   struct layer_vertex_slot slots[D3D11_VERTEX_SLOTS]; /* those that feed a register */
   unsigned slot_count;
   struct layer_signature outputs;
   struct signature_element elements[];
};

/* An input that the pipeline makes up, if nothing feeds it. */
bool layer_is_generated(const struct signature_element *input, enum d3d11_stage stage);

/* The parts of the check of a draw or a dispatch. */
void layer_check_slots(struct d3d11_context *context, enum d3d11_stage stage);
void layer_check_stages(struct d3d11_context *context);
void layer_check_mapped(const struct d3d11_context *context, bool is_dispatch);

/* The shader is the last before the rasterizer. */
void layer_check_outputs(struct d3d11_context *context, const struct d3d11_shader *last);
