/* SPDX-License-Identifier: MIT */

/* Local arrays that are indexed as the shader runs: vector registers in the frame. */

#include "jit/shader/translator.h"

#define COMPONENT_B (4 * JIT_LANES)

/* What was never written reads as zero. */
void
begin_arrays(struct translator *t)
{
   struct gallivm_state *g = t->g;

   nir_foreach_function_temp_variable(variable, nir_shader_get_entrypoint(t->nir))
   {
      const unsigned size_B = glsl_get_length(variable->type) * JIT_VECTOR_REGISTER_B;

      variable->data.driver_location = align(t->frame_B, COMPONENT_B);
      t->frame_B = variable->data.driver_location + size_B;
      LLVMBuildMemSet(g->builder, ir_at(g, t->frame, variable->data.driver_location),
                      LLVMConstNull(ir_int_type(g, 8)), ir_int(g, size_B), 1);
   }
}

void
emit_array_access(struct translator *t, nir_intrinsic_instr *intrinsic)
{
   struct gallivm_state *g = t->g;
   const nir_variable *variable = nir_intrinsic_get_var(intrinsic, 0);
   const bool loads = intrinsic->intrinsic == nir_intrinsic_load_deref;
   ir_value index = source_int(t, nir_src_as_deref(intrinsic->src[0])->arr.index, 0);
   ir_value running = slot_load(t, &t->running);

   index = ir_call(g, "llvm.umin", index, ir_int(g, glsl_get_length(variable->type) - 1));

   const bool uniform = ir_length(index) == 1;
   ir_value offset_B = ir_mul(g, index, ir_int(g, JIT_VECTOR_REGISTER_B));

   if (!uniform)
      offset_B = ir_mad(g, ir_lane_numbers(g, JIT_LANES), ir_int(g, 4), offset_B);

   u_foreach_bit(c, loads ? nir_def_components_read(&intrinsic->def)
                          : nir_intrinsic_write_mask(intrinsic)) {
      ir_value base = ir_at(g, t->frame, variable->data.driver_location + c * COMPONENT_B);

      if (!loads && !uniform) {
         ir_store_words_if(g, running, base, offset_B, 4,
                           (ir_value[4]){source_int(t, intrinsic->src[1], c)});
         continue;
      }

      ir_value old = uniform ? ir_load(g, lanes_type(t, 32), ir_offset(g, base, offset_B))
                             : ir_gather(g, base, offset_B, ir_int_type(g, 32));
      if (loads)
         value_define(t, &intrinsic->def, c, old);
      else
         ir_store(g, ir_select(g, running, source_int(t, intrinsic->src[1], c), old),
                  ir_offset(g, base, offset_B));
   }
}
