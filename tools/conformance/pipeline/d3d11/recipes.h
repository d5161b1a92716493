/* SPDX-License-Identifier: MIT */

/* Each builds a case of one family, given its number. */

#pragma once

#include "writer.h"

/* family_shaders.c */
void build_arithmetic(struct scene *scene, uint32_t number);
void build_control_flow(struct scene *scene, uint32_t number);
void build_resources(struct scene *scene, uint32_t number);

/*
 * A program of any stage, whose 64 invocations hand back their eight result registers. Its
 * resources are declared after the first of these, and its statements follow the second, which
 * leaves the invocation's number in r9.x. The last adds the pass.
 */
void program_begin(struct writer *writer);
void program_enter(struct writer *writer);
void program_end(struct writer *writer);

/* family_numbers.c */
void build_precision(struct scene *scene, uint32_t number);

/* family_vertices.c */
void build_input_assembly(struct scene *scene, uint32_t number);
void build_stream_output(struct scene *scene, uint32_t number);

/* family_primitives.c */
void build_geometry(struct scene *scene, uint32_t number);
void build_tessellation(struct scene *scene, uint32_t number);
void build_indices(struct scene *scene, uint32_t number);

/* family_raster.c */
void build_triangles(struct scene *scene, uint32_t number);
void build_lines(struct scene *scene, uint32_t number);
void build_points(struct scene *scene, uint32_t number);
void build_clipping(struct scene *scene, uint32_t number);
void build_interpolation(struct scene *scene, uint32_t number);
void build_multisampling(struct scene *scene, uint32_t number);
void build_conservative(struct scene *scene, uint32_t number);

/* family_output.c */
void build_depth_stencil(struct scene *scene, uint32_t number);
void build_stencil_reference(struct scene *scene, uint32_t number);
void build_blending(struct scene *scene, uint32_t number);
void build_formats(struct scene *scene, uint32_t number);
void build_typed_loads(struct scene *scene, uint32_t number);

/* family_memory.c */
void build_unordered(struct scene *scene, uint32_t number);
void build_stage_unordered(struct scene *scene, uint32_t number);
void build_compute(struct scene *scene, uint32_t number);

/* family_ordered.c */
void build_ordered(struct scene *scene, uint32_t number);

/* family_tiled.c */
void build_tiled_sampling(struct scene *scene, uint32_t number);
void build_tiled_loads(struct scene *scene, uint32_t number);
void build_tiled_output(struct scene *scene, uint32_t number);

/*
 * Ends a stage that the writer has started, and draws so that all of r0 to r7 come back. The
 * declarations are those of its resources, and may be NULL.
 */
void write_program(struct writer *writer, const char *declarations,
                   void (*body)(struct writer *writer));

/* Streams whole registers, from the first on, to a new buffer for so many vertices. */
void stream_registers(struct scene *scene, unsigned first, unsigned count, unsigned vertices);

/* Mostly the newest. */
void choose_model(struct scene *scene);

/* How a geometry shader names the topology's primitives. Returns the number of their vertices. */
unsigned input_primitive(enum reference_topology topology, const char **name);
