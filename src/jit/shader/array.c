/* SPDX-License-Identifier: MIT */

/* Local arrays that are indexed as the shader runs: vector registers in the frame. */

#include "util/u_cpu_detect.h"

#include "jit/shader/translator.h"

#define COMPONENT_B (4 * JIT_LANES)

/* What was never written reads as zero. Each array has a spare register after its last. */
void
begin_arrays(struct translator *t)
{
   struct gallivm_state *g = t->g;

   nir_foreach_function_temp_variable(variable, nir_shader_get_entrypoint(t->nir))
   {
      const unsigned size_B = glsl_get_length(variable->type) * JIT_VECTOR_REGISTER_B;

      variable->data.driver_location = align(t->frame_B, COMPONENT_B);
      t->frame_B = variable->data.driver_location + size_B + JIT_VECTOR_REGISTER_B;
      LLVMBuildMemSet(g->builder, ir_at(g, t->frame, variable->data.driver_location),
                      LLVMConstNull(ir_int_type(g, 8)), ir_int(g, size_B), 1);
   }
}

/* Without an instruction for it, LLVM's time over a scatter is quadratic in a block's stores. */
static void
store_by_lane(struct translator *t, nir_intrinsic_instr *store, ir_value array, ir_value offset_B)
{
   struct gallivm_state *g = t->g;
   const unsigned mask = nir_intrinsic_write_mask(store);
   ir_value offsets = ir_spill(g, offset_B), values[4];
   struct ir_loop loop;

   u_foreach_bit(c, mask)
      values[c] = ir_spill(g, to_lanes(t, source_int(t, store->src[1], c)));

   ir_value lane = ir_for_each_lane(g, &loop, slot_load(t, &t->running));
   ir_value element = ir_offset(g, array, ir_spilled_lane(g, offsets, lane));

   u_foreach_bit(c, mask)
      ir_store(g, ir_spilled_lane(g, values[c], lane), ir_at(g, element, c * COMPONENT_B));
   ir_loop_end(&loop);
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
   const bool scatters = !loads && !uniform && util_get_cpu_caps()->has_avx512f;

   /* Many loops are slow to compile too. A scatter has none, as idle lanes take the spare. */
   if (scatters)
      index = ir_select(g, running, index, ir_int(g, glsl_get_length(variable->type)));

   ir_value offset_B = ir_mul(g, index, ir_int(g, JIT_VECTOR_REGISTER_B));

   if (!uniform)
      offset_B = ir_mad(g, ir_lane_numbers(g, JIT_LANES), ir_int(g, 4), offset_B);
   if (!loads && !uniform && !scatters) {
      store_by_lane(t, intrinsic, ir_at(g, t->frame, variable->data.driver_location), offset_B);
      return;
   }

   u_foreach_bit(c, loads ? nir_def_components_read(&intrinsic->def)
                          : nir_intrinsic_write_mask(intrinsic)) {
      ir_value base = ir_at(g, t->frame, variable->data.driver_location + c * COMPONENT_B);

      if (scatters) {
         ir_scatter(g, source_int(t, intrinsic->src[1], c), base, offset_B);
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
