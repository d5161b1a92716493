/* SPDX-License-Identifier: MIT */

/*
 * The state of one translation from NIR to LLVM IR. A value that is the same in all lanes is a
 * scalar, and a branch on one is a real branch. Other control flow runs under a mask of lanes, and
 * arithmetic is done for all of them, which is what gives helper pixels their derivatives.
 */

#pragma once

#include "nir.h"

#include "jit/block.h"
#include "jit/shader/shader.h"

/* A variable: in a register, or in the vector's frame if it must outlast a pause. */
struct slot {
   LLVMTypeRef type;
   ir_value variable;
   unsigned offset_B;
};

struct definition {
   ir_value values[5];  /* a sparse load has a status after its texel */
   struct slot kept[5]; /* if it outlasts a pause */
   struct slot phi[4];
   unsigned region;
   bool outlasts_pause;
   bool bits_are_seen; /* by something other than float arithmetic */
};

/* Where in a pixel its inputs are evaluated. */
struct pixel_point {
   ir_value offset[2];
   ir_value linear[2], perspective[2]; /* the shares of vertices 1 and 2 */
   ir_value depth, inverse_w;
};

struct translator {
   struct gallivm_state *g;
   nir_shader *nir;
   const struct jit_shader_info *info;
   const union jit_slot_key *key;
   struct definition *definitions;

   ir_value call, bindings, thread;
   ir_value vector; /* the number of the one that is running */
   ir_value frame;
   unsigned frame_B;

   struct slot running;   /* the lanes that control flow has brought here */
   struct slot effective; /* those whose stores count */
   struct loop *loop;
   struct watch {
      struct slot work, time;
   } watches[2]; /* for loops without a pause, and with one */

   LLVMBasicBlockRef end, next_vector;
   ir_value resume_switch;
   struct slot pauses; /* why vectors have paused in this call */
   unsigned resume_points;

   /* In strict mode: what the last PROBE_INSTRUCTION said. */
   unsigned line;
   bool checks_constants;

   /* A geometry shader's. */
   struct slot emitted, starts_strip;

   /* A pixel shader's. */
   struct block block;
   struct pixel_point center, centroid, sample;
   struct slot coverage;
   bool needs_helpers; /* for derivatives */
};

#define CALL(t, type, member) IR_READ((t)->g, (t)->call, struct type, member)

/* values.c. A source is an integer, a float or a condition, as the name says. */
LLVMTypeRef lanes_type(const struct translator *t, unsigned bits);
ir_value to_lanes(const struct translator *t, ir_value value);
struct slot slot_create(struct translator *t, LLVMTypeRef type, bool outlasts_pause);
ir_value slot_address(const struct translator *t, const struct slot *slot);
ir_value slot_load(const struct translator *t, const struct slot *slot);
void slot_store(const struct translator *t, const struct slot *slot, ir_value value);
ir_value source_int(const struct translator *t, nir_src source, unsigned component);
ir_value source_float(const struct translator *t, nir_src source, unsigned component);
void value_define(struct translator *t, nir_def *def, unsigned component, ir_value value);
void value_define_all(struct translator *t, nir_def *def, const ir_value *values);
ir_value effective_lanes(const struct translator *t);

/* shader.c */
ir_value vector_count(const struct translator *t);

/* analyze.c */
void analyze_shader(struct translator *t);
bool instr_is_pause(const nir_instr *instr);
bool node_contains(nir_cf_node *node, bool (*test)(const nir_instr *instr));

/* flow.c */
bool instr_takes_derivatives(const nir_instr *instr);
void emit_body(struct translator *t);
void emit_pause(struct translator *t, enum jit_pause reason);

/* alu.c and math.c */
void emit_alu(struct translator *t, nir_alu_instr *alu);
ir_value math_round_even(struct gallivm_state *g, ir_value x);
ir_value math_exp2(struct gallivm_state *g, ir_value x);
ir_value math_log2(struct gallivm_state *g, ir_value x);
ir_value math_sine(struct gallivm_state *g, ir_value x, bool cosine);

/* double.c. For operands that are doubles; NULL if a denormal makes no difference. */
ir_value double_operation(const struct translator *t, nir_op op, const ir_value *s);

/* intrinsic.c */
void emit_intrinsic(struct translator *t, nir_intrinsic_instr *intrinsic);

/* view.c. A slot's place in its table, its struct jit_view, and where a texel lies. */
unsigned view_rank(const struct translator *t, unsigned slot);
ir_value view_address(struct gallivm_state *g, ir_value bindings, unsigned rank);
ir_value image_address(const struct translator *t, unsigned slot);
const struct util_format_description *image_format(const struct translator *t, unsigned slot);
bool image_is_tiled(const struct translator *t, unsigned slot);

#define VIEW(t, view, member) IR_READ((t)->g, view, struct jit_view, member)

struct texel_place {
   ir_value data;
   ir_value offset_B, inside; /* where it is not inside, the offset can only be read */
   ir_value missing;          /* inside the view, but in no mapped tile; NULL unless it is tiled */
};

/* Where a byte of a tiled buffer's view lies. One that is not inside may have any offset. */
struct texel_place view_locate_tiled_byte(struct gallivm_state *g, ir_value view, ir_value offset_B,
                                          ir_value inside);

/* The last component of a sparse load. The lanes that miss a tile may be NULL. */
ir_value view_status(const struct translator *t, ir_value missing);

/* The level and the sample may be NULL. An array's layer follows the other coordinates. */
struct texel_place view_locate(const struct translator *t, ir_value view, bool is_tiled,
                               nir_src coordinates, enum glsl_sampler_dim dim, bool is_array,
                               ir_value level, ir_value sample, unsigned size_B);

/* For every lane. */
void load_scattered(const struct translator *t, ir_value data, ir_value offset_B, unsigned size_B,
                    ir_value words[4]);
void store_scattered(const struct translator *t, ir_value data, ir_value offset_B, unsigned size_B,
                     const ir_value words[4]);

void view_load(const struct translator *t, struct texel_place place,
               const struct util_format_description *format, ir_value rgba[4]);
void view_define_size(struct translator *t, nir_def *def, ir_value view, enum glsl_sampler_dim dim,
                      bool is_array);

/* probe.c. The first is for those in the NIR, and the second adds any that an instruction needs. */
void emit_given_probe(struct translator *t, nir_intrinsic_instr *probe);
void emit_probes(struct translator *t, nir_instr *instr);

/* texture.c. The first takes a view with a format, and returns the lanes that miss a tile, or NULL.
 */
ir_value read_texels(struct translator *t, nir_tex_instr *tex, unsigned rank, ir_value texel[4]);
void emit_texture(struct translator *t, nir_tex_instr *tex);

/* memory.c. The first returns false if the intrinsic is not its own. */
bool emit_memory(struct translator *t, nir_intrinsic_instr *intrinsic);
unsigned intrinsic_slot(const nir_intrinsic_instr *intrinsic);
bool intrinsic_reads_view(const nir_intrinsic_instr *intrinsic);

/* array.c */
void begin_arrays(struct translator *t);
void emit_array_access(struct translator *t, nir_intrinsic_instr *intrinsic);

/* vertex.c. */
void begin_vertices(struct translator *t);
void end_vertices(struct translator *t);
void emit_vertex_intrinsic(struct translator *t, nir_intrinsic_instr *intrinsic);

/* pixel.c */
void begin_pixels(struct translator *t, const struct ir_loop *vectors);
void end_pixels(struct translator *t);
void emit_pixel_intrinsic(struct translator *t, nir_intrinsic_instr *intrinsic);

/* info.c */
bool instr_is_atomic(const nir_instr *instr);
void gather_shader_info(nir_shader *nir, struct jit_shader_info *info);
