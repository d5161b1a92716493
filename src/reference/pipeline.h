/* SPDX-License-Identifier: MIT */

/*
 * A scalar Direct3D, written from the Direct3D 11.3 Functional Specification, which "§" cites. A
 * draw or a dispatch turns surfaces into the sets of values that Direct3D allows them to have
 * afterwards. Enumerations have Direct3D 11's numbers, and the state must be valid.
 *
 * Unordered access takes effect in one of the orders that are allowed: that of the invocations. It
 * is the only one for rasterizer-ordered views.
 */

#pragma once

#include "reference/shader.h"

#define REFERENCE_TARGETS   8
#define REFERENCE_VIEWPORTS 16

/* Chapter 8. */
struct reference_element {
   const struct reference_format *format; /* NULL for a register that is not fetched */
   unsigned slot;
   uint32_t offset_B;
   bool per_instance;
   uint32_t step_rate;
};

struct reference_input {
   enum reference_topology topology;
   struct reference_element elements[REFERENCE_REGISTERS]; /* by register */
   struct reference_vertex_buffer {
      struct reference_buffer buffer;
      uint32_t offset_B, stride_B;
   } slots[32];

   struct reference_buffer indices;
   uint32_t index_offset_B, index_size_B;
   bool no_cuts; /* Direct3D 9: the greatest index is one like any other */
};

/* Chapter 14. */
#define REFERENCE_GAP UINT32_MAX

struct reference_stream_entry {
   unsigned stream, slot;
   uint32_t output; /* a register, or REFERENCE_GAP */
   unsigned mask;
};

struct reference_stream_output {
   const struct reference_stream_entry *entries;
   unsigned entry_count;
   uint32_t strides_B[4];
   struct reference_surface *buffers[4]; /* each goes on from its counter */
   uint32_t rasterized_stream;           /* none, if there is no such stream */
};

/* Chapter 15. */
struct reference_viewport {
   float x, y, width, height, min_depth, max_depth;
};

struct reference_rectangle {
   int32_t left, top, right, bottom;
};

enum reference_fill {
   REFERENCE_FILL_POINTS = 1, /* Direct3D 9's */
   REFERENCE_FILL_WIREFRAME,
   REFERENCE_FILL_SOLID,
};

enum reference_cull {
   REFERENCE_CULL_NONE = 1,
   REFERENCE_CULL_FRONT,
   REFERENCE_CULL_BACK,
};

/* §15.14.1 */
enum reference_lines {
   REFERENCE_ALIASED_LINES,
   REFERENCE_ANTIALIASED_LINES,
   REFERENCE_QUADRILATERAL_LINES,
};

/* What Direct3D 9 does otherwise. Flat shading is an input that is REFERENCE_CONSTANT. */
struct reference_legacy {
   bool integer_centres; /* §3.3.1; a pixel shader's position has them too */
   bool window_space;    /* positions are x and y in pixels, depth, and 1/w */
   bool last_pixel;      /* an aliased line also covers the pixel in whose diamond it ends */

   /* In units of depth. It is added to that of §15.10. */
   float depth_bias;

   /* No page says at which step that is added, or that the sum keeps to the viewport's range. */
   bool loose_depth;

   /* The size stands in for an output named REFERENCE_POINT_SIZE. With no maximum, all are 1. */
   float point_size, min_point_size, max_point_size;
   uint32_t sprite_registers; /* in a point, these run from (0, 0, 0, 1) to (1, 1, 0, 1) */
};

struct reference_rasterizer {
   enum reference_fill fill;
   enum reference_cull cull;
   enum reference_lines lines;
   bool front_counterclockwise, depth_clip, scissor;
   int32_t depth_bias;
   float depth_bias_clamp, slope_scaled_depth_bias;
   unsigned forced_samples;
   bool conservative; /* at tier 3, for triangles */

   /* All samples lie at the centre: that pattern, or multisampling turned off before 10.1. */
   bool centred;

   struct reference_viewport viewports[REFERENCE_VIEWPORTS];
   struct reference_rectangle scissors[REFERENCE_VIEWPORTS];
   struct reference_legacy legacy;
};

/* Chapter 17. */
enum reference_factor {
   REFERENCE_ZERO = 1,
   REFERENCE_ONE,
   REFERENCE_SOURCE,
   REFERENCE_INVERSE_SOURCE,
   REFERENCE_SOURCE_ALPHA,
   REFERENCE_INVERSE_SOURCE_ALPHA,
   REFERENCE_DESTINATION_ALPHA,
   REFERENCE_INVERSE_DESTINATION_ALPHA,
   REFERENCE_DESTINATION,
   REFERENCE_INVERSE_DESTINATION,
   REFERENCE_SATURATED_ALPHA,
   REFERENCE_BLEND_FACTOR = 14,
   REFERENCE_INVERSE_BLEND_FACTOR,
   REFERENCE_SECOND,
   REFERENCE_INVERSE_SECOND,
   REFERENCE_SECOND_ALPHA,
   REFERENCE_INVERSE_SECOND_ALPHA,
};

enum reference_blend_op {
   REFERENCE_BLEND_ADD = 1,
   REFERENCE_BLEND_SUBTRACT,
   REFERENCE_BLEND_REVERSE_SUBTRACT,
   REFERENCE_BLEND_MIN,
   REFERENCE_BLEND_MAX,
};

struct reference_equation {
   enum reference_factor source, destination;
   enum reference_blend_op op;
};

struct reference_target {
   struct reference_surface *surface; /* may be NULL */
   unsigned write_mask;
   bool blend, logic;
   struct reference_equation colour, alpha;
   unsigned logic_op;
};

enum reference_stencil_op {
   REFERENCE_KEEP = 1,
   REFERENCE_SET_ZERO,
   REFERENCE_REPLACE,
   REFERENCE_INCREMENT_SATURATED,
   REFERENCE_DECREMENT_SATURATED,
   REFERENCE_INVERT,
   REFERENCE_INCREMENT,
   REFERENCE_DECREMENT,
};

struct reference_face {
   enum reference_stencil_op fail, depth_fail, pass;
   enum reference_comparison comparison;
};

/* A read-only view is one whose depth_write or write_mask is clear (§17.13). */
struct reference_depth_stencil {
   struct reference_surface *surface; /* may be NULL */
   bool depth_test, depth_write, stencil_test;
   enum reference_comparison comparison;
   uint8_t read_mask, write_mask, reference;
   struct reference_face front, back;

   /* Direct3D 9's NVDB: a sample ends, before any test, unless the buffer's depth is within. */
   bool bounds_test;
   float bounds[2];
};

struct reference_merger {
   struct reference_target targets[REFERENCE_TARGETS];
   struct reference_depth_stencil depth_stencil;
   float blend_factor[4];
   uint32_t sample_mask;
   bool alpha_to_coverage;
};

/* One step, for a debugger. Pointers last as long as the call. */
struct reference_step {
   enum reference_step_kind {
      REFERENCE_STEP_INSTRUCTION,
      REFERENCE_STEP_SAMPLE,
      REFERENCE_STEP_LOAD,       /* from a buffer or a multisampled texture */
      REFERENCE_STEP_INVOCATION, /* one has ended */
      REFERENCE_STEP_PRIMITIVE,  /* one reaches the clipper */
      REFERENCE_STEP_FRAGMENT,   /* one sample has left the output merger */
   } kind;

   /* For the first four. */
   const struct reference_shader *shader;
   const struct reference_invocation *invocation;

   union {
      struct {
         unsigned index;      /* in the listing, from 0, counting declarations */
         unsigned write_mask; /* there is a step for each destination */
         const struct reference_word *result;
      } instruction;
      struct {
         const struct reference_request *request;
         const struct reference_account *account;
         const struct reference_result *result;
         const struct reference_texture *texture;
         const struct reference_sampler *sampler; /* NULL for a load */
      } sample;
      struct {
         const struct reference_surface *surface;
         const uint32_t *address; /* x, y and the layer */
         uint32_t sample;
         const struct reference_word *result;
      } load;
      struct {
         uint32_t id;
         unsigned count, position; /* of vertices, and the register of their position */
         const struct reference_vertex *const *vertices;
         const struct reference_declaration *outputs;
      } primitive;
      struct {
         unsigned x, y, layer, sample;
         bool front;
         /* Kept means that neither a mask nor a discard took it. */
         enum reference_truth covered, kept, stencil_passed, depth_passed;
         struct reference_word depth;
         const struct reference_merger *merger;
      } fragment;
   };
};

struct reference_observer {
   void (*step)(void *user, const struct reference_step *step); /* may be NULL */
   void *user;

   /* Only this pixel is drawn, with its helpers; or of a dispatch, only this group is run. */
   bool only_one;
   unsigned x, y, z;

   /* May be NULL. The input assembler passes over the primitives that this does not want. */
   bool (*wants)(void *user, uint32_t primitive_id, uint32_t instance);

   /* May be NULL. It counts down by about one for each instruction, and at 0 the draw fails. */
   uint64_t *budget;

   /* To learn what clipped a primitive: the near and far planes, or clip and cull distances. */
   bool waives_depth_clip, waives_distances;
};

struct reference_pipeline {
   struct reference_stage stages[REFERENCE_STAGE_COUNT];
   struct reference_input input;
   struct reference_stream_output stream_output;
   struct reference_rasterizer rasterizer;
   struct reference_merger merger;
   const struct reference_observer *observer; /* may be NULL */
};

/* §20.4.6 to §20.4.10. The statistics come first, in the order of the DDI's structure. */
enum reference_counter {
   REFERENCE_INPUT_VERTICES,
   REFERENCE_INPUT_PRIMITIVES,
   REFERENCE_VERTEX_INVOCATIONS,
   REFERENCE_GEOMETRY_INVOCATIONS,
   REFERENCE_GEOMETRY_PRIMITIVES,
   REFERENCE_CLIPPER_INVOCATIONS,
   REFERENCE_CLIPPER_PRIMITIVES,
   REFERENCE_PIXEL_INVOCATIONS,
   REFERENCE_HULL_INVOCATIONS,
   REFERENCE_DOMAIN_INVOCATIONS,
   REFERENCE_COMPUTE_INVOCATIONS,
   REFERENCE_SAMPLES_PASSED,
   REFERENCE_PRIMITIVES_WRITTEN, /* one for each stream, like the next */
   REFERENCE_PRIMITIVES_NEEDED = REFERENCE_PRIMITIVES_WRITTEN + REFERENCE_STREAMS,
   REFERENCE_COUNTER_COUNT = REFERENCE_PRIMITIVES_NEEDED + REFERENCE_STREAMS,
};

struct reference_counts {
   uint64_t low[REFERENCE_COUNTER_COUNT], high[REFERENCE_COUNTER_COUNT];
   bool undecided; /* something that all else hangs on was, such as a position */
};

struct reference_draw {
   bool indexed;
   uint32_t count, first; /* vertices or indices */
   int32_t base_vertex;
   uint32_t instance_count, first_instance;
   uint32_t earlier_instances; /* that Direct3D 9 has drawn apart; only an observer is told */
};

/* Both add to the counts, and return false if memory or an observer's budget runs out. */
bool reference_draw(const struct reference_pipeline *pipeline, const struct reference_draw *draw,
                    struct reference_counts *counts);
bool reference_dispatch(const struct reference_pipeline *pipeline, const uint32_t groups[3],
                        struct reference_counts *counts);

/* Direct3D 11's default state, with nothing bound and one viewport of this size. */
void reference_pipeline_init(struct reference_pipeline *pipeline, unsigned width, unsigned height);

/* Both take an observer that is NULL. The first says whether any budget is left. */
bool reference_spend(const struct reference_observer *observer, uint64_t cost);
void reference_report(const struct reference_observer *observer, const struct reference_step *step);
