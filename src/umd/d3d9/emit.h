/* SPDX-License-Identifier: MIT */

/* The steps that bring Gallium's state up to date, in the order that a draw takes them. */

#pragma once

#include "umd/d3d9/device.h"

/* Of all instances together, or after tessellation. At the limit, a draw takes some seconds. */
#define D3D9_MAX_PRIMITIVES_IN_ALL (1u << 26)

/* A draw, whichever entry point it came through. */
struct d3d9_draw {
   D3DPRIMITIVETYPE type;
   unsigned primitive_count;

   /* The vertices that it may read. Only those in user memory depend on this being true. */
   int64_t first_vertex;
   unsigned vertex_count;
   int64_t stream_0_offset_B;

   const struct d3d9_indices *indices;
   unsigned first_index;
   int base_vertex;

   bool is_tessellated; /* Its triangles have come out of the tessellator. */
};

/* Fills in the vertex count of a draw without indices. */
HRESULT d3d9_draw(struct d3d9_device *device, struct d3d9_draw *draw);

/* The method of the API that has led to it, for findings. */
const char *d3d9_draw_name(const struct d3d9_device *device, const struct d3d9_draw *draw);

bool d3d9_draws_npatches(const struct d3d9_device *device, const struct d3d9_draw *draw);
HRESULT d3d9_draw_npatches(struct d3d9_device *device, const struct d3d9_draw *draw);

HRESULT d3d9_emit_framebuffer(struct d3d9_device *device);
void d3d9_emit_viewport(struct d3d9_device *device);
HRESULT d3d9_emit_shaders(struct d3d9_device *device);
HRESULT d3d9_emit_textures(struct d3d9_device *device, struct d3d9_stage *stage);
bool d3d9_emit_constants(struct d3d9_device *device);
HRESULT d3d9_emit_rasterizer(struct d3d9_device *device);
HRESULT d3d9_emit_depth_stencil(struct d3d9_device *device);
HRESULT d3d9_emit_blend(struct d3d9_device *device);
HRESULT d3d9_emit_vertex_elements(struct d3d9_device *device);

/* Binds the streams so that the draw's first vertex becomes vertex 0; with NULL, as they are. */
HRESULT d3d9_emit_vertex_buffers(struct d3d9_device *device, const struct d3d9_draw *draw);

/* The pixels that draws and clears may touch: the viewport, cut by the scissor if that is on. */
struct pipe_scissor_state d3d9_drawable_area(const struct d3d9_device *device);

void d3d9_area_intersect(struct pipe_scissor_state *area, const RECT *rect);

/* The viewport's range of depths. */
D3DDDIARG_ZRANGE d3d9_depth_range(const struct d3d9_device *device);

/* Whether the depth buffer is at least as large as render target 0, with as many samples. */
bool d3d9_depth_stencil_fits(const struct d3d9_device *device);

/* Each unbinds a resource that is about to go. */
void d3d9_framebuffer_forget(struct d3d9_device *device, const struct d3d9_resource *resource);
void d3d9_input_forget(struct d3d9_device *device, const struct d3d9_resource *resource);
void d3d9_texture_forget(struct d3d9_device *device, const struct d3d9_resource *resource);

/* The sampler half of SetTextureStageState, for which the index may also name a vertex sampler. */
HRESULT d3d9_set_sampler_state(struct d3d9_device *device, unsigned index,
                               enum sampler_d3d9_state state, uint32_t value);

/* A render state that holds a float. What is not a finite number acts as 0. */
static inline float
d3d9_render_float(const struct d3d9_device *device, D3DDDIRENDERSTATETYPE state)
{
   const uint32_t bits = device->state.render[state];

   return (bits >> 23 & 0xff) == 0xff ? 0.0f : uif(bits);
}
