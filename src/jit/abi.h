/* SPDX-License-Identifier: MIT */

/*
 * The memory that generated code shares with the stages that call it. Code works on vectors of
 * JIT_LANES vertices, primitives, pixels or threads on every CPU, so that results repeat.
 */

#pragma once

#include "gallivm/lp_bld_sample.h"
#include "pipe/p_state.h"

#include "jit/probe.h"

#define JIT_LANES       16
#define JIT_MAX_SAMPLES 16
#define JIT_REGISTER_B  16
#define JIT_REGISTERS   32

/* One register for each lane, a component at a time. */
#define JIT_VECTOR_REGISTER_B (JIT_LANES * JIT_REGISTER_B)

/* At least the shader's constants_B can be read, and at least one register. */
struct jit_constants {
   const void *data;
   uint32_t registers;
};

#define JIT_TILE_B (1 << 16)

/*
 * A tiled resource. Each tile holds a box of one level's blocks, by sample, slice, row and column,
 * and small levels share a tile. An array's layers count as slices, and a buffer's blocks are
 * bytes.
 */
struct jit_tiling {
   uint8_t *const *memory; /* it starts with a tile of zeros */
   uint32_t *tiles_B;      /* where in it each tile lies, or 0 */
   struct jit_tiled_level {
      uint32_t first_tile, row_tiles, slab_tiles;
      uint32_t start_B; /* within a tile */
      uint32_t shape;   /* a byte for each axis, with the logarithm of the box's side */
   } levels[PIPE_MAX_TEXTURE_LEVELS];
};

/* A texture, a buffer or an image. Its first 16 bytes can be read even if it is empty. */
struct jit_view {
   uint8_t *data;
   uint32_t size[3]; /* of level 0; a buffer's elements; an array's layers are the third */
   uint32_t size_B;  /* of a buffer */
   uint32_t first_level, last_level;
   uint32_t samples, sample_positions, sample_B;
   uint32_t offset_B[PIPE_MAX_TEXTURE_LEVELS];
   uint32_t row_B[PIPE_MAX_TEXTURE_LEVELS];
   uint32_t image_B[PIPE_MAX_TEXTURE_LEVELS];
   uint32_t origin;   /* of a tiled one: its first layer or slice, or a buffer's first byte */
   uint32_t *counter; /* of an image, or NULL */
   const struct jit_tiling *tiling; /* or NULL; it takes the place of the data and its layout */
};

struct jit_sampler {
   float min_lod, max_lod, lod_bias;
   float border[4];
};

/* Each table has only the slots that the shader uses, in their order. */
struct jit_bindings {
   const struct jit_constants *constants;
   const struct jit_view *views, *images;
   const struct jit_sampler *samplers;
};

enum jit_double_op {
   JIT_DOUBLE_ADD,
   JIT_DOUBLE_MULTIPLY,
   JIT_DOUBLE_DIVIDE,
   JIT_DOUBLE_FMA,
};

#define JIT_CONSTANT_SLOTS 16

/* The twin of the view of rank N has rank N plus this, which no other slot of a key has. */
#define JIT_TWIN_RANK (PIPE_MAX_SHADER_SAMPLER_VIEWS + PIPE_MAX_SHADER_IMAGES + PIPE_MAX_SAMPLERS)

/* What a stage's probes need to know in strict mode. */
struct jit_watch {
   /* The views' twins, which have no data if all is defined, and samplers with a border of 0. */
   struct jit_bindings twins;

   /* Constants below these need no probe: the first if their place is fixed, else the second. */
   uint32_t sound_registers[JIT_CONSTANT_SLOTS], unwatched_registers[JIT_CONSTANT_SLOTS];
};

/* probe.h says what these hold. */
struct jit_probe {
   uint32_t values[PROBE_VALUES][JIT_LANES];
   uint32_t kind, stage, line, slot, detail, vector, lanes;
};

struct jit_thread {
   alignas(64) uint8_t sampler_scratch[LP_SAMPLE_SCRATCH_SIZE];

   /*
    * Loops call this now and then, and the shader ends at once if it returns true. The time starts
    * as zero and is the function's own. So many vectors have taken turns since the last call.
    */
   bool (*timed_out)(struct jit_thread *thread, int64_t *time, uint32_t vectors);

   /* jit_compute_doubles(), and its operands. */
   void (*compute_doubles)(struct jit_thread *thread, enum jit_double_op op);
   double doubles[3][JIT_LANES];

   /* For each stage. NULL except during a program's draw or dispatch in strict mode. */
   const struct jit_watch *watches;
   void (*receive_probe)(void *thread, void *call); /* this, and a struct jit_call */
   struct jit_probe probe;
};

/* With denormals, which the thread's float mode flushes. The result replaces the first operand. */
void jit_compute_doubles(struct jit_thread *thread, enum jit_double_op op);

/*
 * A shader returns 0 when it has ended, or the reasons why its vectors have paused. It is then to
 * be called again, and goes on from what it left in their frames.
 */
enum jit_pause {
   JIT_PAUSE_BARRIER = 1 << 0,
   JIT_PAUSE_BEFORE_ORDERED = 1 << 1,
   JIT_PAUSE_AFTER_ORDERED = 1 << 2,
};

/* How every shader's call begins. */
struct jit_call {
   struct jit_bindings bindings;
   struct jit_thread *thread;
   uint32_t count; /* lanes; for pixels, blocks */
   uint32_t resumes;
   uint8_t *frames;
   uint32_t frame_B; /* from one vector's to the next; may be 0 unless the shader pauses */
};

/*
 * A vertex is an array of registers, and its address is that of its position. What only fixed
 * stages read lies before that, and takes room only in the shaders that write it.
 */
enum jit_vertex_register {
   JIT_VERTEX_EMITTED = -5, /* by a geometry shader: the stream, and JIT_STARTS_STRIP */
   JIT_VERTEX_CLIP_POSITION = -4,
   JIT_VERTEX_DISTANCES = -3, /* two registers: clip distances, then cull distances */
   JIT_VERTEX_SCALARS = -1,
   JIT_VERTEX_POSITION = 0,
   JIT_VERTEX_GENERIC = 1,
};

#define JIT_STARTS_STRIP 4

struct jit_vertex_scalars {
   uint32_t layer, viewport, primitive;
   float point_size;
};

/* What a hull shader writes for a patch. Its control points follow as vertices. */
struct jit_patch {
   float outer_factors[4], inner_factors[4];
   uint32_t constants[JIT_REGISTERS][4];
};

/* For all stages before the rasterizer. Arrays and outputs have room for whole vectors. */
struct jit_vertex_call {
   struct jit_call base;

   /* A vertex shader's are vector registers. For the others they are vertices. */
   const uint8_t *inputs;

   /* Where each of a primitive's vertices is. A domain shader reads only the first lane's. */
   const uint32_t (*input_offsets_B)[JIT_LANES];

   const uint32_t *ids;       /* of vertices or primitives; a domain shader has one */
   const uint32_t *instances; /* of the draw, or of a geometry shader */
   const struct jit_patch *patch;
   const float *domain[2];

   uint8_t *outputs;
   uint32_t vertex_B, lane_B; /* from one output vertex to the next, and from lane to lane */
   uint32_t *emitted;         /* a geometry shader's count of vertices for each lane */
};

struct jit_compute_call {
   struct jit_call base;
   uint32_t group[3];
   uint8_t *shared;
};

struct jit_fetch_call {
   const uint8_t *data; /* of element 0, or of 16 zeros */
   uint32_t stride_B, elements;
   const uint32_t *indices;
   uint32_t vectors;
   uint8_t *outputs;
   uint32_t vector_B;
};

/*
 * A primitive as pixels see it. Each of its three vertices has a weight at each point of the
 * screen. For a triangle that is the opposite edge's function, which is exact for small ones.
 */
struct jit_primitive {
   float weight_steps[2][4]; /* from pixel to pixel */
   float perspective[4];     /* 1 / w, over the largest of them */
   float depth[4];           /* at vertex 0, and then for each unit of the other two weights */
   float weight_scale;       /* makes their sum 1 */
   float largest_inverse_w;
   float depth_range[2];
   float sprite_origin[2], sprite_scale;
   uint32_t affine; /* all w are equal */
   uint32_t id, back_facing;
   const void *shape; /* the stages' own */

   /* The registers from the first that the shader reads: at vertex 0, and from there to the others.
    */
   float attributes[][3][4];
};

/* 4x4 pixels of one primitive. Lanes and bits go by 2x2 quads, both in reading order. */
struct jit_block {
   float weights[4]; /* at the centre of the first pixel */
   const struct jit_primitive *primitive;
   uint16_t x, y;
   uint16_t pixels, touched; /* in which any sample is alive, and in which any is covered */
};

/* The same two masks for each sample of a block, if there are several. */
struct jit_samples {
   uint16_t alive[JIT_MAX_SAMPLES], covered[JIT_MAX_SAMPLES];
};

static inline unsigned
jit_block_lane(unsigned x, unsigned y)
{
   return (x & 1) | (y & 1) << 1 | (x & 2) << 1 | (y & 2) << 2;
}

/* Whole blocks can be read and written. */
struct jit_target {
   uint8_t *data;
   uint32_t row_B, layer_B, sample_B;

   /* Of a tiled one, as in a struct jit_view. */
   uint32_t level, origin;
   const struct jit_tiling *tiling;
};

enum jit_target_layout {
   JIT_TARGET_LINEAR,
   JIT_TARGET_TILED_TEXTURE,
   JIT_TARGET_TILED_BUFFER,
};

struct jit_pixel_state {
   uint32_t samples, raster_samples; /* those that can be alive, and those that can be covered */
   float sample_offsets[JIT_MAX_SAMPLES][2]; /* from the pixel's centre */
   uint32_t has_centroid;                    /* that can be off the centre */
   float uncovered_centroid[2];
   float blend_color[4];
   float alpha_reference;
   float depth_bounds[2];
   struct jit_stencil_face {
      uint32_t reference, read_mask, write_mask;
   } stencil[2];
   struct jit_target colors[PIPE_MAX_COLOR_BUFS], depth;
};

/* A pixel shader's results for one block. There is room for the colours that it writes. */
struct jit_pixel_outputs {
   float depth[JIT_LANES];
   uint32_t stencil_reference[JIT_LANES];
   float colors[][4][JIT_LANES];
};

/* For pixel shaders and for the fixed steps around them. */
struct jit_pixel_call {
   struct jit_call base;
   const struct jit_pixel_state *state;
   struct jit_block *blocks;
   struct jit_samples *samples;
   const uint16_t *inner_pixels; /* for each block, those that lie wholly in the primitive */
   uint8_t *outputs;
   uint32_t outputs_B; /* for each block */
   uint32_t layer;
   uint32_t sample; /* that is being shaded, if each is */
   uint32_t target; /* that is being merged */
};

/* The standard patterns (§19.2.4) in sixteenths from the centre: sample S of N is at N + S. */
extern const int8_t jit_sample_patterns[2 * JIT_MAX_SAMPLES][2];
