/* SPDX-License-Identifier: MIT */

/* Hands each intrinsic to its file, and keeps those that any stage may have, and compute's. */

#include "jit/shader/translator.h"

static void
load_constants(struct translator *t, nir_intrinsic_instr *load)
{
   struct gallivm_state *g = t->g;
   const unsigned slot = nir_src_as_uint(load->src[0]);
   ir_value buffer =
      ir_at(g, IR_READ(g, t->bindings, struct jit_bindings, constants),
            util_bitcount(t->info->constants & BITFIELD_MASK(slot)) * sizeof(struct jit_constants));
   ir_value data = IR_READ(g, buffer, struct jit_constants, data);
   ir_value index = source_int(t, load->src[1], 0), zero = ir_int(g, 0), words[4];
   const bool checked =
      !nir_src_is_const(load->src[1]) ||
      nir_src_as_uint(load->src[1]) >= t->info->constants_B[slot] / JIT_REGISTER_B;
   ir_value inside =
      ir_unsigned_less(g, index, IR_READ(g, buffer, struct jit_constants, registers));
   ir_value offset_B =
      ir_mul(g, checked ? ir_select(g, inside, index, zero) : index, ir_int(g, JIT_REGISTER_B));

   if (ir_length(index) > 1)
      ir_load_words(g, data, offset_B, JIT_REGISTER_B, words);
   for (int c = 0; c < load->def.num_components; c++) {
      if (ir_length(index) == 1)
         words[c] = ir_read(g, ir_int_type(g, 32), ir_at(g, ir_offset(g, data, offset_B), 4 * c));
      value_define(t, &load->def, c, checked ? ir_select(g, inside, words[c], zero) : words[c]);
   }
}

/* Zero for a sample that does not exist (§22.4.22). */
static void
load_sample_position(struct translator *t, nir_intrinsic_instr *load)
{
   struct gallivm_state *g = t->g;
   ir_value sample = source_int(t, load->src[0], 0), count = source_int(t, load->src[1], 0);
   ir_value entry =
      ir_select(g, ir_unsigned_less(g, sample, count), ir_add(g, count, sample), ir_int(g, 0));

   for (unsigned axis = 0; axis < 2; axis++) {
      ir_value position = ir_float(g, 0);

      for (unsigned i = 0; i < ARRAY_SIZE(jit_sample_patterns); i++) {
         position = ir_select(g, ir_equal(g, entry, ir_int(g, i)),
                              ir_float(g, jit_sample_patterns[i][axis] / 16.0f), position);
      }
      value_define(t, &load->def, axis, position);
   }
}

static ir_value
thread_index(const struct translator *t)
{
   return ir_mad(t->g, t->vector, ir_int(t->g, JIT_LANES), ir_lane_numbers(t->g, JIT_LANES));
}

/* Where a row is whole vectors, the lanes differ only in x. */
static void
load_thread_id(struct translator *t, nir_def *def)
{
   struct gallivm_state *g = t->g;
   const bool whole_rows = t->info->group_size[0] % JIT_LANES == 0;
   ir_value index = whole_rows ? ir_mul(g, t->vector, ir_int(g, JIT_LANES)) : thread_index(t);

   for (unsigned axis = 0; axis < 3; axis++) {
      ir_value size = ir_int(g, t->info->group_size[axis]);
      ir_value id = ir_binary(g, LLVMURem, index, size);

      value_define(t, def, axis,
                   whole_rows && !axis ? ir_add(g, id, ir_lane_numbers(g, JIT_LANES)) : id);
      index = ir_binary(g, LLVMUDiv, index, size);
   }
}

static void
emit_barrier(struct translator *t, nir_intrinsic_instr *barrier)
{
   if (nir_intrinsic_memory_scope(barrier) == SCOPE_DEVICE)
      LLVMBuildFence(t->g->builder, LLVMAtomicOrderingSequentiallyConsistent, false, "");
   if (instr_is_pause(&barrier->instr))
      emit_pause(t, JIT_PAUSE_BARRIER);
}

static bool
emit_general(struct translator *t, nir_intrinsic_instr *intrinsic)
{
   switch (intrinsic->intrinsic) {
   case nir_intrinsic_load_deref:
   case nir_intrinsic_store_deref:
      if (nir_intrinsic_get_var(intrinsic, 0)->data.mode != nir_var_function_temp)
         return false;
      emit_array_access(t, intrinsic);
      return true;
   case nir_intrinsic_load_ubo_vec4:
      load_constants(t, intrinsic);
      return true;
   case nir_intrinsic_load_sample_positions_amd:
      load_sample_position(t, intrinsic);
      return true;
   case nir_intrinsic_load_local_invocation_index:
      value_define(t, &intrinsic->def, 0, thread_index(t));
      return true;
   case nir_intrinsic_load_local_invocation_id:
      load_thread_id(t, &intrinsic->def);
      return true;
   case nir_intrinsic_load_workgroup_id:
      for (unsigned axis = 0; axis < 3; axis++)
         value_define(t, &intrinsic->def, axis, CALL(t, jit_compute_call, group[axis]));
      return true;
   case nir_intrinsic_store_buffer_amd:
      emit_given_probe(t, intrinsic);
      return true;
   case nir_intrinsic_barrier:
      emit_barrier(t, intrinsic);
      return true;
   case nir_intrinsic_begin_invocation_interlock:
      emit_pause(t, JIT_PAUSE_BEFORE_ORDERED);
      return true;
   case nir_intrinsic_end_invocation_interlock:
      emit_pause(t, JIT_PAUSE_AFTER_ORDERED);
      return true;
   default:
      return emit_memory(t, intrinsic);
   }
}

void
emit_intrinsic(struct translator *t, nir_intrinsic_instr *intrinsic)
{
   if (emit_general(t, intrinsic))
      return;

   if (t->info->stage == MESA_SHADER_FRAGMENT)
      emit_pixel_intrinsic(t, intrinsic);
   else
      emit_vertex_intrinsic(t, intrinsic);
}
