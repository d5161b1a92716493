/* SPDX-License-Identifier: MIT */

/* One draw on its way through the stages. Each hands a primitive to the next, and waits (§4.2). */

#pragma once

#include "reference/pipeline.h"

struct reference_run {
   const struct reference_pipeline *pipeline;
   struct reference_counts *counts;
   const struct reference_declaration *outputs; /* those that the rasterizer gets */
   bool no_memory;
   bool forgotten; /* the results are undecided, so there is no more to do */
};

/* The leading vertex comes first, and the others follow in the order of winding (§8.14). */
struct reference_primitive {
   const struct reference_vertex *vertices[REFERENCE_CONTROL_POINTS];
   unsigned count;
   uint32_t id;
};

void reference_count(struct reference_run *run, enum reference_counter counter, uint64_t low,
                     uint64_t high);

/* Makes everything that the draw writes undecided. */
void reference_forget(struct reference_run *run);

/* Fills in the batch's stage and observer, and leaves the results of a lost invocation undecided.
 */
void reference_invoke(struct reference_run *run, enum reference_stage_kind kind,
                      struct reference_batch *batch);

/* The first component with the name, counted through all registers, or -1. */
int reference_find_name(const struct reference_declaration *declarations, enum reference_name name);

void reference_assemble(struct reference_run *run, const struct reference_draw *draw);
void reference_tessellate(struct reference_run *run, const struct reference_vertex *control_points,
                          unsigned count, uint32_t id);
void reference_shade_geometry(struct reference_run *run,
                              const struct reference_primitive *primitive);
void reference_stream_out(struct reference_run *run, unsigned stream,
                          const struct reference_primitive *primitive);
void reference_rasterize(struct reference_run *run, const struct reference_primitive *primitive);

/* The fixed tessellator. Its arrays last until it is finished. */
struct reference_mesh {
   void *tessellator;
   const float *u, *v;
   const uint32_t *indices;
   unsigned point_count, index_count;
};

void reference_mesh_init(struct reference_mesh *mesh, const struct reference_tessellation *state,
                         const float edges[4], const float inside[2]);
void reference_mesh_finish(struct reference_mesh *mesh);

struct reference_tests {
   enum reference_truth stencil, depth;
};

/*
 * Tests and updates one sample's cells, which are NULL with no buffer. Depth is clamped already.
 * The low 8 bits of the stencil value are the reference, in place of the state's.
 */
struct reference_tests
reference_test_sample(const struct reference_depth_stencil *state, struct reference_word *cells,
                      enum reference_truth arrives, enum reference_truth front,
                      struct reference_word depth, struct reference_word stencil);

/* Blends the pixel shader's outputs into one sample's cells. */
void reference_write_sample(const struct reference_merger *merger, unsigned target,
                            const struct reference_vertex *outputs, enum reference_truth arrives,
                            struct reference_word cells[4]);
