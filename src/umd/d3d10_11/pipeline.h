/* SPDX-License-Identifier: MIT */

/* The bound state. Setters record it and mark it dirty; drawing hands it to Gallium. */

#pragma once

#include "pipe/p_state.h"
#include "shader/shader.h"
#include "weft/d3d10umddi.h"

#define D3D10_RENDER_TARGET_SLOTS 8
#define D3D10_STREAM_OUTPUT_SLOTS 4
#define D3D10_VERTEX_BUFFER_SLOTS 32
#define D3D10_VIEWPORT_SLOTS      16

#define D3D10_MAX_CONSTANTS             4096
#define D3D10_MAX_STREAM_OUTPUT_ENTRIES 512

struct d3d10_device;

enum d3d10_dirty {
   D3D10_DIRTY_SHADERS = 1 << 0, /* which are bound, or what their variants depend on */
   D3D10_DIRTY_TOPOLOGY = 1 << 1,
   D3D10_DIRTY_TARGETS = 1 << 2,
   D3D10_DIRTY_BLEND = 1 << 3,
   D3D10_DIRTY_DEPTH_STENCIL = 1 << 4,
   D3D10_DIRTY_RASTERIZER = 1 << 5,
   D3D10_DIRTY_VIEWPORTS = 1 << 6, /* or scissors */
   D3D10_DIRTY_VERTEX_ELEMENTS = 1 << 7,
   D3D10_DIRTY_VERTEX_BUFFERS = 1 << 8,
   D3D10_DIRTY_ALL = (1 << 9) - 1,
};

enum d3d10_stage_dirty {
   D3D10_STAGE_DIRTY_SHADER = 1 << 0,
   D3D10_STAGE_DIRTY_CONSTANTS = 1 << 1,
   D3D10_STAGE_DIRTY_VIEWS = 1 << 2,
   D3D10_STAGE_DIRTY_SAMPLERS = 1 << 3,
   D3D10_STAGE_DIRTY_UAVS = 1 << 4,
};

struct d3d10_constants {
   struct d3d10_resource *buffer;
   unsigned first, count;
};

struct d3d10_stage {
   unsigned dirty;
   uint32_t dirty_constants;

   struct d3d10_shader *shader;
   struct d3d10_constants constants[SHADER_CONSTANT_BUFFERS];
   struct d3d10_sampler *samplers[SHADER_SAMPLERS];
   struct d3d10_view *views[SHADER_VIEWS];

   unsigned class_instance_count;
   struct shader_class_instance class_instances[SHADER_INTERFACES];

   /* What Gallium has. These are references, so that no other view can take their addresses. */
   unsigned emitted_view_count;
   struct pipe_sampler_view *emitted_views[SHADER_VIEWS];
   unsigned emitted_uav_count;
};

/* The graphics stages share theirs. */
struct d3d10_uavs {
   struct d3d10_view *views[SHADER_UAVS];
   uint64_t bound;
};

struct d3d10_vertex_buffer {
   struct d3d10_resource *buffer;
   unsigned stride_B, offset_B;
};

struct d3d10_pipeline {
   unsigned dirty;
   struct d3d10_stage stages[SHADER_STAGES];
   struct d3d10_uavs graphics_uavs, compute_uavs;

   struct d3d10_layout *layout;
   struct d3d10_vertex_buffer vertex_buffers[D3D10_VERTEX_BUFFER_SLOTS];
   struct d3d10_resource *index_buffer;
   unsigned index_size_B, index_offset_B;
   enum mesa_prim topology; /* MESA_PRIM_UNKNOWN until set */
   unsigned control_points;

   struct d3d10_resource *stream_output[D3D10_STREAM_OUTPUT_SLOTS];

   struct d3d10_rasterizer *rasterizer;
   D3D10_DDI_VIEWPORT viewports[D3D10_VIEWPORT_SLOTS];
   struct pipe_scissor_state scissors[D3D10_VIEWPORT_SLOTS];

   struct d3d10_view *targets[D3D10_RENDER_TARGET_SLOTS];
   struct d3d10_view *depth_target;
   struct d3d10_blend *blend;
   struct pipe_blend_color blend_factor;
   unsigned sample_mask;
   struct d3d10_depth_stencil *depth_stencil;
   uint8_t stencil_reference;

   struct d3d10_query *predicate;
   bool predicate_value;

   unsigned text_filter_width, text_filter_height;

   /* Derived while emitting. */
   unsigned vertex_buffer_mask;
   unsigned forced_samples, samples; /* the second is the rasterizer's */
   bool center_pattern, uses_scissors;
};

static inline struct d3d10_uavs *
d3d10_pipeline_uavs(struct d3d10_pipeline *pipeline, enum shader_stage stage)
{
   return stage == SHADER_COMPUTE ? &pipeline->compute_uavs : &pipeline->graphics_uavs;
}

void d3d10_pipeline_init(struct d3d10_pipeline *pipeline);

/* Drops every reference. */
void d3d10_pipeline_fini(struct d3d10_pipeline *pipeline);

void d3d10_pipeline_dirty_stages(struct d3d10_pipeline *pipeline, enum d3d10_stage_dirty dirty);

/* A resource has other storage than before. Outputs are affected only if it can be one. */
void d3d10_pipeline_dirty_storage(struct d3d10_pipeline *pipeline, bool outputs);

/* These report what is missing or inconsistent, and leave it dirty. */
bool d3d10_emit_graphics(struct d3d10_device *device);
bool d3d10_emit_compute(struct d3d10_device *device);

/* The constants, views, samplers and UAVs that a stage's shader declares. */
bool d3d10_emit_stage(struct d3d10_device *device, enum shader_stage stage);
