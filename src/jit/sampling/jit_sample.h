/* SPDX-License-Identifier: MIT */

/*
 * One sampling instruction while its code is generated, and the steps that generate it:
 *
 *    jit_lod      derivatives  -> levels, and the taps of an anisotropic filter
 *    jit_address  coordinates  -> positions -> texel indices
 *    jit_fetch    indices      -> decoded texels
 *    jit_filter   texels       -> a colour
 *
 * Section numbers cite the Direct3D 11.3 Functional Specification.
 */

#pragma once

#include "gallivm/lp_bld_sample.h"
#include "util/format/u_format.h"

#include "jit/ir_flow.h"
#include "jit/ir_memory.h"
#include "jit/sampling/jit_tiled.h"
#include "jit/texel.h"
#include "sampler/sampler.h"

/* Texel positions and the LOD are fixed point, with the 8 bits that 7.18.16.1 requires. */
#define JIT_FRACTION_BITS 8
#define JIT_ONE           (1 << JIT_FRACTION_BITS)

/*
 * Red, green, blue and alpha before the view's swizzle. A channel is NULL unless the format stores
 * it. Normalized formats stay in whole steps, such as 0 to 255, until filtering is done.
 */
struct jit_color {
   ir_value channel[5];
};

/* For residency feedback, a fifth channel is above zero where a texel is not mapped. */
#define JIT_CHANNEL_MISSING 4

#define jit_foreach_channel(c, sample) u_foreach_bit(c, (sample)->channels)

struct jit_sample {
   struct gallivm_state *g;
   const struct lp_sampler_params *params;
   const struct lp_static_texture_state *texture;
   const struct util_format_description *format;     /* for BC1 to BC7, what they decode to */
   const struct util_format_description *compressed; /* and then the view's own; or NULL */
   struct lp_sampler_dynamic_state *dynamic;
   struct jit_tiled_sample tiled;

   /* Known now, and simplified for this instruction and this texture. */
   unsigned lanes;
   unsigned dims;     /* filtered axes: a cube has two */
   unsigned channels; /* a bit for each channel that is read */
   bool cube, seamless, unnormalized, mono;
   bool per_quad_derivatives; /* taken between neighbouring pixels */
   enum lp_sampler_op_type op;
   enum lp_sampler_lod_control lod_control;
   enum sampler_rules rules;
   enum sampler_filter min, mag; /* point, linear or Gaussian */
   enum sampler_mip mip;
   enum sampler_reduction reduction;
   enum sampler_address address[3];
   unsigned compare_func, max_anisotropy;

   /* Scalars that the code reads as it runs. */
   ir_value base, first_level, last_level;
   ir_value size[3]; /* of the resource's level 0 */

   /* A lane for each pixel. A cube's are on its face. */
   ir_value coord[3], ddx[3], ddy[3];
   ir_value layer; /* or NULL; a cube's is that of its first face */
   ir_value face;  /* or NULL */
   ir_value reference;
};

struct jit_lod {
   ir_value level;
   ir_value next_weight; /* of level + 1; NULL without linear mip filtering */
   ir_value minifies;    /* NULL unless min and mag differ */
   ir_value taps;        /* NULL unless anisotropic */
   ir_value long_axis[2];
   bool per_quad;
};

struct jit_level {
   ir_value number;
   ir_value size[3];
   ir_value offset_B, row_B, image_B;
};

/* Texel indices. Each is NULL past the last axis, except that z holds a layer or a face too. */
struct jit_texels {
   ir_value x, y, z;
};

/* Texels that are loaded together, and the one among them at which each footprint starts. */
struct jit_window {
   ir_value offset_B, row_B, index;
};

/* jit_state.c */
void jit_state_resolve(struct jit_sample *s, const struct lp_static_sampler_state *sampler);
void jit_state_read_operands(struct jit_sample *s);
ir_value jit_state_border(const struct jit_sample *s, unsigned channel);

/* jit_instruction.c */
void jit_instruction_emit(struct jit_sample *s, ir_value out[4]);

/* jit_texture.c */
void jit_texture_init(struct jit_sample *s);
ir_value jit_texture_size(const struct jit_sample *s, unsigned axis, ir_value level);
void jit_texture_level(const struct jit_sample *s, ir_value level, bool per_quad,
                       struct jit_level *out);
ir_value jit_texture_locate(const struct jit_sample *s, struct jit_level *level,
                            struct jit_texels *texels);

/* jit_cube.c */
void jit_cube_project(struct jit_sample *s);
void jit_cube_cross_edges(const struct jit_sample *s, ir_value size, struct jit_texels *texels);

/* jit_lod.c */
void jit_lod_derivatives(struct jit_sample *s);
void jit_lod_select(const struct jit_sample *s, struct jit_lod *out);
void jit_lod_query(const struct jit_sample *s, ir_value out[2]);

/* jit_address.c */
ir_value jit_address_reduce(const struct jit_sample *s, unsigned axis, ir_value coord);
ir_value jit_address_fix(const struct jit_sample *s, unsigned axis, ir_value coord, ir_value size,
                         ir_value shift);
ir_value jit_address_position(const struct jit_sample *s, unsigned axis, ir_value coord,
                              ir_value size, ir_value point);
ir_value jit_address_map(const struct jit_sample *s, unsigned axis, ir_value index, ir_value size);

/* jit_load.c */
ir_value jit_load(const struct jit_sample *s, ir_value base, ir_value offset_B, unsigned size_B);
void jit_load_texels(const struct jit_sample *s, ir_value offset_B, ir_value words[4]);
void jit_load_array(struct gallivm_state *g, ir_value address, unsigned count, unsigned words_each,
                    ir_value words[4]);
void jit_load_points(const struct jit_sample *s, const struct jit_level *level, ir_value offset_B,
                     ir_value words[4]);
void jit_load_pairs(const struct jit_sample *s, ir_value offset_B, ir_value words[4]);
void jit_load_ahead(const struct jit_sample *s, const struct jit_level *level, ir_value offset_B);
ir_value jit_load_distance(const struct jit_sample *s, const struct jit_level *level);

/* jit_window.c */
bool jit_window_applies(const struct jit_sample *s);
ir_value jit_window_find(const struct jit_sample *s, const struct jit_level *level,
                         const struct jit_texels *first, struct jit_window *out);
void jit_window_load(const struct jit_sample *s, const struct jit_level *level,
                     const struct jit_window *window, ir_value words[4]);

/* jit_format.c */
void jit_format_border(const struct jit_sample *s, struct jit_color *out);
ir_value jit_format_reference(const struct jit_sample *s, ir_value reference);

/* jit_block.c */
ir_value jit_block_offset(const struct jit_sample *s, const struct jit_level *level,
                          const struct jit_texels *texels);
void jit_block_fetch(const struct jit_sample *s, const struct jit_level *level,
                     const struct jit_texels *texels, struct jit_color *out);
ir_value jit_block_is_mapped(const struct jit_sample *s, const struct jit_level *level,
                             const struct jit_texels *texels);

/* jit_compressed.c */
void jit_compressed_fetch(const struct jit_sample *s, const struct jit_level *level,
                          const struct jit_texels *texels, ir_value words[4]);
void jit_compressed_load(const struct jit_sample *s, ir_value out[4]);

/* jit_fetch.c */
void jit_fetch(const struct jit_sample *s, const struct jit_level *level,
               const struct jit_texels *first, bool linear, struct jit_color *out);

/* jit_filter.c */
void jit_filter(const struct jit_sample *s, struct jit_color *out);
void jit_filter_gather(const struct jit_sample *s, struct jit_color *out);

/* jit_mono.c */
ir_value jit_mono_filter(const struct jit_sample *s);
ir_value jit_mono_load(const struct jit_sample *s);
