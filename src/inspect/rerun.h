/* SPDX-License-Identifier: MIT */
/* The draw in hand of a live inspector, as the reference takes it. It reads the driver's memory. */
#pragma once

#include "inspect/contents.h"
#include "reference/d3d9.h"

/* About how many instructions the reference may run for one draw. */
#define RERUN_BUDGET (UINT64_C(1) << 25)

#define RERUN_STREAMED_MESSAGE "only the driver knows how many vertices were streamed out"

/* Steps before the pixel shader that can be left out, to learn which of them ended a fragment. */
enum waiver {
   WAIVE_CULLING = 1 << 0,
   WAIVE_SCISSOR = 1 << 1,
   WAIVE_DEPTH_CLIP = 1 << 2,
   WAIVE_SAMPLE_MASK = 1 << 3,
   WAIVE_DISTANCES = 1 << 4,
   WAIVE_ALL = (1 << 5) - 1,
};

/* Every texture that the reference is given is the start of one of these. */
struct rerun_texture {
   struct reference_texture base;
   struct view view;
   unsigned slot;
};

/* The same goes for its surfaces of buffers and multisampled textures, and for Direct3D 10's
 * samplers. */
struct rerun_surface {
   struct reference_surface base;
   struct view view;
   unsigned slot;
};

struct rerun_sampler {
   struct reference_sampler base;
   unsigned slot;
   double own_min_lod; /* before a resource's clamp raised it */
};

/* A ralloc context, which lasts no longer than the call. */
struct rerun {
   const struct inspector *inspector;
   bool has_pixels, has_instances;
   bool has_tiles;  /* it has read a tiled resource, with zeros where no tile is mapped */
   uint64_t budget; /* what is left */

   struct reference_pipeline *pipeline; /* from Direct3D 10 on */
   struct reference_draw draw;
   struct reference_d3d9_state *d3d9;
   struct reference_d3d9_draw d3d9_draw;

   bool shares_primitive_ids; /* the driver numbers them as the reference does */
   bool count_is_bound;       /* DrawAuto has at most so many vertices */
};

/* The surfaces may be NULL. No other target is drawn. */
struct rerun_targets {
   struct reference_surface *colour, *depth;
   unsigned slot;
};

/* Fails, with the cause, for what the reference cannot follow. */
struct rerun *rerun_create(const struct inspector *inspector, bool has_pixels, struct error *error);
bool rerun_draw(struct rerun *rerun, const struct rerun_targets *targets, unsigned waivers,
                struct reference_observer observer, struct error *error);

/* Such as "v1", or a usage of Direct3D 9's. A register between stages is an input of pixels. */
enum rerun_file {
   RERUN_VERTEX_INPUT,
   RERUN_VERTEX_OUTPUT,
   RERUN_PIXEL_INPUT,
};
/* Returns false for a register that is the reference's own. */
bool rerun_name_register(const struct rerun *rerun, enum rerun_file file, unsigned index,
                         char name[static 32]);
bool rerun_fetches(const struct rerun *rerun, unsigned index);

/* The bytes that are fetched from a vertex or index buffer, which is known by where its data lies.
 */
struct rerun_span {
   uint64_t start, end;
};
struct rerun_span rerun_fetched(const struct rerun *rerun, const void *data);

/* Between rerun.c and the file of each API. All take what is not bound. */
bool rerun_buffer(struct rerun *rerun, const struct item *item, struct reference_buffer *buffer,
                  struct error *error);
const struct reference_texture *rerun_texture(struct rerun *rerun, const struct view *view,
                                              const struct reference_format *format,
                                              enum reference_kind kind, unsigned slot,
                                              struct error *error);
/* Reads only the cells that are asked for, and keeps what is written to itself. */
struct reference_surface *rerun_surface(struct rerun *rerun, const struct view *view, unsigned slot,
                                        struct error *error);
bool rerun_program(struct item *shader, const void **program, struct error *error);

/* For a stage whose views and samplers are set. */
bool rerun_clamp_lods(struct rerun *rerun, enum stage kind, struct error *error);

bool rerun_prepare_d3d10(struct rerun *rerun, struct error *error);
bool rerun_draw_d3d10(struct rerun *rerun, const struct rerun_targets *targets, unsigned waivers,
                      const struct reference_observer *observer);
bool rerun_prepare_d3d9(struct rerun *rerun, struct error *error);
bool rerun_draw_d3d9(struct rerun *rerun, const struct rerun_targets *targets, unsigned waivers,
                     const struct reference_observer *observer);
