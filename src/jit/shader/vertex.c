/* SPDX-License-Identifier: MIT */

/*
 * Inputs and outputs of the stages before the rasterizer. A lane is a vertex, a patch, a point of
 * the domain or one instance of a primitive. Each has memory of its own for its outputs, so storing
 * them needs no mask.
 */

#include "jit/shader/translator.h"

#define VERTEX_CALL(member) CALL(t, jit_vertex_call, member)

#define SCALAR_B(member) \
   (JIT_VERTEX_SCALARS * JIT_REGISTER_B + (int)offsetof(struct jit_vertex_scalars, member))

int
jit_vertex_offset_B(unsigned location)
{
   switch (location) {
   case VARYING_SLOT_POS:
      return JIT_VERTEX_POSITION * JIT_REGISTER_B;
   case VARYING_SLOT_CLIP_VERTEX:
      return JIT_VERTEX_CLIP_POSITION * JIT_REGISTER_B;
   case VARYING_SLOT_CLIP_DIST0:
   case VARYING_SLOT_CLIP_DIST1:
      return (JIT_VERTEX_DISTANCES + (int)location - VARYING_SLOT_CLIP_DIST0) * JIT_REGISTER_B;
   case VARYING_SLOT_LAYER:
      return SCALAR_B(layer);
   case VARYING_SLOT_VIEWPORT:
      return SCALAR_B(viewport);
   case VARYING_SLOT_PRIMITIVE_ID:
      return SCALAR_B(primitive);
   case VARYING_SLOT_PSIZ:
      return SCALAR_B(point_size);
   default:
      return (JIT_VERTEX_GENERIC + (int)location - VARYING_SLOT_VAR0) * JIT_REGISTER_B;
   }
}

static int
patch_offset_B(unsigned location)
{
   if (location == VARYING_SLOT_TESS_LEVEL_OUTER)
      return offsetof(struct jit_patch, outer_factors);
   if (location == VARYING_SLOT_TESS_LEVEL_INNER)
      return offsetof(struct jit_patch, inner_factors);
   return offsetof(struct jit_patch, constants[location - VARYING_SLOT_PATCH0]);
}

/* This vector's part of an array of words. */
static ir_value
load_lanes(const struct translator *t, ir_value array)
{
   return ir_read(t->g, lanes_type(t, 32), ir_element(t->g, array, t->vector, 4 * JIT_LANES));
}

static ir_value
vertex_number(const struct translator *t, const nir_intrinsic_instr *access)
{
   ir_value number = source_int(t, nir_src_as_deref(access->src[0])->arr.index, 0);

   return ir_call(t->g, "llvm.umin", number,
                  ir_int(t->g, glsl_get_length(nir_intrinsic_get_var(access, 0)->type) - 1));
}

static ir_value
input_offset_B(const struct translator *t, ir_value vertex)
{
   struct gallivm_state *g = t->g;
   const bool uniform = t->info->stage == MESA_SHADER_TESS_EVAL;
   ir_value row_B = ir_mul(g, vertex, ir_int(g, 4 * JIT_LANES));

   if (ir_length(vertex) == 1) {
      return ir_read(g, uniform ? ir_int_type(g, 32) : lanes_type(t, 32),
                     ir_offset(g, VERTEX_CALL(input_offsets_B), row_B));
   }
   if (!uniform)
      row_B = ir_mad(g, ir_lane_numbers(g, JIT_LANES), ir_int(g, 4), row_B);
   return ir_gather(g, VERTEX_CALL(input_offsets_B), row_B, ir_int_type(g, 32));
}

/* Where this vector's outputs start, and from there each lane's vertex. */
static ir_value
outputs(const struct translator *t)
{
   struct gallivm_state *g = t->g;

   return ir_element(g, VERTEX_CALL(outputs), ir_mul(g, t->vector, VERTEX_CALL(lane_B)), JIT_LANES);
}

static ir_value
output_offset_B(const struct translator *t, ir_value vertex)
{
   struct gallivm_state *g = t->g;
   ir_value lane_B = VERTEX_CALL(lane_B), offset_B = LLVMGetPoison(lanes_type(t, 32));

   /* A lane at a time, since that is how they are used. */
   for (int lane = 0; lane < JIT_LANES; lane++) {
      ir_value start_B = ir_mul(g, lane_B, ir_int(g, lane));

      if (vertex)
         start_B = ir_mad(g, ir_lane(g, vertex, ir_int(g, lane)), VERTEX_CALL(vertex_B), start_B);
      offset_B = LLVMBuildInsertElement(g->builder, offset_B, start_B, ir_int(g, lane), "");
   }
   return offset_B;
}

static void
locate_output(const struct translator *t, const nir_intrinsic_instr *access, ir_value *base,
              ir_value *offset_B)
{
   const nir_variable *variable = nir_intrinsic_get_var(access, 0);
   int start_B =
      (variable->data.patch ? patch_offset_B : jit_vertex_offset_B)(variable->data.location);
   ir_value vertex = NULL;

   if (t->info->stage == MESA_SHADER_GEOMETRY) {
      vertex = slot_load(t, &t->emitted);
   } else if (t->info->stage == MESA_SHADER_TESS_CTRL && !variable->data.patch) {
      vertex = vertex_number(t, access);
      start_B += sizeof(struct jit_patch);
   }
   *base = ir_at(t->g, outputs(t), start_B);
   *offset_B = output_offset_B(t, vertex);
}

static void
load_variable(struct translator *t, nir_intrinsic_instr *load)
{
   struct gallivm_state *g = t->g;
   const nir_variable *variable = nir_intrinsic_get_var(load, 0);
   const unsigned location = variable->data.location;
   ir_value base, offset_B = ir_int(g, 0), words[4];

   if (t->info->stage == MESA_SHADER_VERTEX) {
      const unsigned rank =
         util_bitcount(t->info->inputs & BITFIELD_MASK(location - VERT_ATTRIB_GENERIC0));

      base = ir_element(g, VERTEX_CALL(inputs), t->vector,
                        util_bitcount(t->info->inputs) * JIT_VECTOR_REGISTER_B);
      for (unsigned c = 0; c < 4; c++)
         words[c] = ir_read(g, lanes_type(t, 32), ir_at(g, base, (4 * rank + c) * 4 * JIT_LANES));
      value_define_all(t, &load->def, words);
      return;
   }

   if (variable->data.mode == nir_var_shader_out) {
      locate_output(t, load, &base, &offset_B);
   } else if (variable->data.patch) {
      base = ir_at(g, VERTEX_CALL(patch), patch_offset_B(location));
   } else {
      base = ir_at(g, VERTEX_CALL(inputs), jit_vertex_offset_B(location));
      offset_B = input_offset_B(t, vertex_number(t, load));
   }

   if (ir_length(offset_B) > 1)
      ir_load_words(g, base, offset_B, JIT_REGISTER_B, words);
   for (int c = 0; c < 4 && ir_length(offset_B) == 1; c++)
      words[c] = ir_read(g, ir_int_type(g, 32), ir_at(g, ir_offset(g, base, offset_B), 4 * c));
   value_define_all(t, &load->def, words);
}

static void
store_variable(struct translator *t, nir_intrinsic_instr *store)
{
   ir_value base, offset_B, words[4];

   locate_output(t, store, &base, &offset_B);
   for (unsigned c = 0; c < store->num_components; c++)
      words[c] = to_lanes(t, source_int(t, store->src[1], c));
   ir_store_words(t->g, base, offset_B, 4 * store->num_components, words);
}

/* Every lane has written its next vertex. It counts in those that run, up to the limit (§22.3.5).
 */
static void
emit_vertex(struct translator *t, unsigned stream)
{
   struct gallivm_state *g = t->g;
   ir_value count = slot_load(t, &t->emitted), starts = slot_load(t, &t->starts_strip);
   ir_value limit = ir_int(g, t->info->output_vertices);
   ir_value emits = ir_and(g, slot_load(t, &t->running), ir_less(g, count, limit));
   ir_value flags = ir_select(g, starts, ir_int(g, stream | JIT_STARTS_STRIP), ir_int(g, stream));

   ir_store_words(g, ir_at(g, outputs(t), JIT_VERTEX_EMITTED * JIT_REGISTER_B),
                  output_offset_B(t, count), 4, (ir_value[4]){flags});
   count = ir_add(g, count, ir_zero_extend(g, emits));
   slot_store(t, &t->emitted, count);
   slot_store(t, &t->effective, ir_and(g, slot_load(t, &t->effective), ir_less(g, count, limit)));
   slot_store(t, &t->starts_strip, ir_and(g, starts, ir_not(g, emits)));
}

void
begin_vertices(struct translator *t)
{
   if (t->info->stage != MESA_SHADER_GEOMETRY)
      return;

   t->emitted = slot_create(t, lanes_type(t, 32), false);
   t->starts_strip = slot_create(t, lanes_type(t, 1), false);
   slot_store(t, &t->emitted, ir_int(t->g, 0));
   slot_store(t, &t->starts_strip, LLVMConstAllOnes(t->starts_strip.type));
}

void
end_vertices(struct translator *t)
{
   if (t->info->stage == MESA_SHADER_GEOMETRY)
      ir_store(t->g, slot_load(t, &t->emitted), VERTEX_CALL(emitted));
}

static void
load_domain_point(struct translator *t, nir_def *def)
{
   struct gallivm_state *g = t->g;
   ir_value point[3] = {NULL, NULL, ir_float(g, 0)};

   for (unsigned axis = 0; axis < 2; axis++)
      point[axis] = ir_as_float(g, load_lanes(t, VERTEX_CALL(domain[axis])));
   if (t->nir->info.tess._primitive_mode == TESS_PRIMITIVE_TRIANGLES)
      point[2] = ir_sub(g, ir_sub(g, ir_float(g, 1), point[0]), point[1]);
   value_define_all(t, def, point);
}

void
emit_vertex_intrinsic(struct translator *t, nir_intrinsic_instr *intrinsic)
{
   struct gallivm_state *g = t->g;

   switch (intrinsic->intrinsic) {
   case nir_intrinsic_load_deref:
      load_variable(t, intrinsic);
      break;
   case nir_intrinsic_store_deref:
      store_variable(t, intrinsic);
      break;
   case nir_intrinsic_load_vertex_id_zero_base:
   case nir_intrinsic_load_primitive_id:
      value_define(t, &intrinsic->def, 0,
                   t->info->stage == MESA_SHADER_TESS_EVAL
                      ? ir_read(g, ir_int_type(g, 32), VERTEX_CALL(ids))
                      : load_lanes(t, VERTEX_CALL(ids)));
      break;
   case nir_intrinsic_load_instance_id:
   case nir_intrinsic_load_invocation_id:
      value_define(t, &intrinsic->def, 0, load_lanes(t, VERTEX_CALL(instances)));
      break;
   case nir_intrinsic_load_tess_coord:
      load_domain_point(t, &intrinsic->def);
      break;
   case nir_intrinsic_emit_vertex:
      emit_vertex(t, nir_intrinsic_stream_id(intrinsic));
      break;
   case nir_intrinsic_end_primitive:
      slot_store(t, &t->starts_strip,
                 ir_or(g, slot_load(t, &t->starts_strip), slot_load(t, &t->running)));
      break;
   default:
      unreachable("src/shader makes no other intrinsic in these stages");
   }
}
