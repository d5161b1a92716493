/* SPDX-License-Identifier: MIT */

/* A pixel shader's inputs, outputs and derivatives (chapter 16). A vector is one block. */

#include "jit/shader/translator.h"

/* Each vertex's share comes from weights that are not negative inside, so nothing cancels. */
static struct pixel_point
point_at(const struct translator *t, const ir_value offset[2])
{
   struct gallivm_state *g = t->g;
   const struct block *b = &t->block;
   struct pixel_point point = {{ir_float(g, 0), ir_float(g, 0)}};
   ir_value weights[3], divided[3], scale = BLOCK_PRIMITIVE(b, weight_scale);

   if (offset)
      memcpy(point.offset, offset, sizeof(point.offset));
   block_weights(b, offset, weights);
   for (unsigned i = 0; i < 3; i++)
      divided[i] = ir_mul(g, weights[i], BLOCK_PRIMITIVE(b, perspective[i]));

   ir_value sum = ir_add(g, ir_add(g, divided[0], divided[1]), divided[2]);
   ir_value affine = ir_nonzero(g, BLOCK_PRIMITIVE(b, affine));
   ir_value inverse = ir_select(g, affine, scale, ir_div(g, ir_float(g, 1), sum));

   for (unsigned i = 0; i < 2; i++) {
      point.linear[i] = ir_mul(g, weights[i + 1], scale);
      point.perspective[i] = ir_mul(g, divided[i + 1], inverse);
   }
   point.depth = block_depth(b, weights);
   point.inverse_w = ir_mul(g, ir_select(g, affine, ir_float(g, 1), ir_mul(g, sum, scale)),
                            BLOCK_PRIMITIVE(b, largest_inverse_w));
   return point;
}

/* The centre if all samples are covered, and otherwise the first that is (§3.5.5). */
static void
find_centroid(struct translator *t, ir_value offset[2])
{
   struct gallivm_state *g = t->g;
   const struct block *b = &t->block;
   const struct slot all = slot_create(t, lanes_type(t, 1), false);
   struct slot first[2];
   struct ir_loop loop;

   slot_store(t, &all, LLVMConstAllOnes(all.type));
   for (unsigned axis = 0; axis < 2; axis++) {
      first[axis] = slot_create(t, LLVMVectorType(ir_float_type(g), JIT_LANES), false);
      slot_store(t, &first[axis], BLOCK_STATE(b, uncovered_centroid[axis]));
   }

   ir_value samples = BLOCK_STATE(b, raster_samples);
   ir_value sample = ir_add(g, samples, ir_not(g, ir_for(g, &loop, samples)));
   ir_value covered = block_covered(b, sample);

   block_sample_offset(b, sample, offset);
   slot_store(t, &all, ir_and(g, slot_load(t, &all), covered));
   for (unsigned axis = 0; axis < 2; axis++)
      slot_store(t, &first[axis], ir_select(g, covered, offset[axis], slot_load(t, &first[axis])));
   ir_loop_end(&loop);

   for (unsigned axis = 0; axis < 2; axis++)
      offset[axis] = ir_select(g, slot_load(t, &all), ir_float(g, 0), slot_load(t, &first[axis]));
}

static ir_value
merge_lanes(const struct ir_branch *branch, ir_value taken, ir_value other)
{
   return ir_merge(branch, taken, LLVMIsConstant(other) ? ir_const(taken, 0) : other);
}

/* With one sample it is the centre, at no cost. */
static struct pixel_point
centroid(struct translator *t)
{
   struct gallivm_state *g = t->g;
   const struct pixel_point *center = &t->center;
   struct ir_branch branch;
   ir_value offset[2];

   ir_if(g, &branch, ir_nonzero(g, BLOCK_STATE(&t->block, has_centroid)));
   find_centroid(t, offset);
   struct pixel_point point = point_at(t, offset);
   ir_end(&branch);

   for (unsigned i = 0; i < 2; i++) {
      point.offset[i] = merge_lanes(&branch, point.offset[i], center->offset[i]);
      point.linear[i] = ir_merge(&branch, point.linear[i], center->linear[i]);
      point.perspective[i] = ir_merge(&branch, point.perspective[i], center->perspective[i]);
   }
   point.depth = ir_merge(&branch, point.depth, center->depth);
   point.inverse_w = ir_merge(&branch, point.inverse_w, center->inverse_w);
   return point;
}

static bool
uses_centroid(const nir_instr *instr)
{
   if (instr->type == nir_instr_type_deref)
      return nir_deref_instr_get_variable(nir_instr_as_deref(instr))->data.centroid;
   return instr->type == nir_instr_type_intrinsic &&
          nir_instr_as_intrinsic(instr)->intrinsic == nir_intrinsic_interp_deref_at_centroid;
}

/* Every pixel of a quad runs if any of them is drawn (§3.5.7). */
static ir_value
whole_quads(struct gallivm_state *g, ir_value pixels)
{
   ir_value bits = ir_zero_extend(g, ir_mask_to_bits(g, pixels));

   bits = ir_or(g, bits, ir_ushr(g, bits, ir_int(g, 1)));
   bits = ir_or(g, bits, ir_ushr(g, bits, ir_int(g, 2)));
   return ir_mask_from_bits(g, ir_mul(g, ir_and(g, bits, ir_int(g, 0x1111)), ir_int(g, 0xf)),
                            JIT_LANES);
}

void
begin_pixels(struct translator *t, const struct ir_loop *vectors)
{
   struct gallivm_state *g = t->g;
   const struct block *b = &t->block;
   ir_value offset[2];

   block_enter(&t->block, vectors);

   ir_value pixels = block_pixels(b);
   slot_store(t, &t->effective, pixels);
   slot_store(t, &t->running, whole_quads(g, pixels));

   t->coverage = slot_create(t, lanes_type(t, 32), false);
   slot_store(t, &t->coverage, ir_int(g, -1));

   /* LLVM drops what is not used of these. */
   t->center = point_at(t, NULL);
   block_sample_offset(b, CALL(t, jit_pixel_call, sample), offset);
   t->sample = point_at(t, offset);
   if (node_contains(&nir_shader_get_entrypoint(t->nir)->cf_node, uses_centroid))
      t->centroid = centroid(t);
}

void
end_pixels(struct translator *t)
{
   struct gallivm_state *g = t->g;
   const struct block *b = &t->block;
   struct ir_loop loop;
   ir_value alive;

   if (!t->info->discards && !t->info->writes_coverage)
      return;

   ir_value narrowing = block_begin_narrowing(b);
   ir_value sample = block_for_each_sample(b, &loop, &alive);
   ir_value kept = ir_nonzero(g, ir_bits(g, ir_ushr(g, slot_load(t, &t->coverage), sample), 0, 1));

   block_narrow(b, narrowing, sample,
                ir_and(g, ir_and(g, alive, kept), slot_load(t, &t->effective)));
   ir_loop_end(&loop);
   block_end_narrowing(b, narrowing);
}

static ir_value
screen_position(const struct translator *t, const struct pixel_point *point, unsigned axis)
{
   struct gallivm_state *g = t->g;
   ir_value first = axis ? BLOCK_READ(&t->block, y) : BLOCK_READ(&t->block, x);
   ir_value within = ir_add(g, block_lane_position(g, axis), ir_float(g, 0.5f));

   return ir_add(g, ir_add(g, within, ir_to_float(g, first)), point->offset[axis]);
}

static ir_value
interpolate(const struct translator *t, const nir_variable *variable, unsigned component,
            const struct pixel_point *point)
{
   struct gallivm_state *g = t->g;
   const struct block *b = &t->block;
   const int number = variable->data.location - VARYING_SLOT_VAR0 - (ffs(t->info->inputs) - 1);
   const ir_value *shares = variable->data.interpolation == INTERP_MODE_NOPERSPECTIVE
                               ? point->linear
                               : point->perspective;
   ir_value value = BLOCK_PRIMITIVE(b, attributes[number][0][component]);

   for (unsigned i = 0; i < 2 && variable->data.interpolation != INTERP_MODE_FLAT; i++)
      value = ir_mad(g, shares[i], BLOCK_PRIMITIVE(b, attributes[number][i + 1][component]), value);
   return value;
}

static ir_value
load_component(const struct translator *t, const nir_variable *variable, unsigned component,
               const struct pixel_point *point)
{
   struct gallivm_state *g = t->g;
   const struct block *b = &t->block;

   if (variable->data.location == VARYING_SLOT_POS) {
      return component < 2    ? screen_position(t, point, component)
             : component == 2 ? point->depth
                              : point->inverse_w;
   }
   if (variable->data.location != VARYING_SLOT_PNTC)
      return interpolate(t, variable, component, point);
   if (component >= 2)
      return ir_float(g, component == 3);

   return ir_mul(
      g,
      ir_sub(g, screen_position(t, point, component), BLOCK_PRIMITIVE(b, sprite_origin[component])),
      BLOCK_PRIMITIVE(b, sprite_scale));
}

static struct pixel_point
point_of(const struct translator *t, const nir_intrinsic_instr *load, const nir_variable *variable)
{
   struct gallivm_state *g = t->g;
   ir_value offset[2];

   if (load->intrinsic == nir_intrinsic_interp_deref_at_offset) {
      for (unsigned axis = 0; axis < 2; axis++)
         offset[axis] = source_float(t, load->src[1], axis);
      return point_at(t, offset);
   }

   if (load->intrinsic == nir_intrinsic_interp_deref_at_sample) {
      ir_value sample =
         ir_bits(g, source_int(t, load->src[1], 0), 0, util_logbase2(JIT_MAX_SAMPLES));

      if (ir_length(sample) == 1) {
         block_sample_offset(&t->block, sample, offset);
      } else {
         ir_value words[4];

         ir_load_words(g, IR_MEMBER(g, t->block.state, struct jit_pixel_state, sample_offsets),
                       ir_mul(g, sample, ir_int(g, sizeof(float[2]))), sizeof(float[2]), words);
         for (unsigned axis = 0; axis < 2; axis++)
            offset[axis] = ir_as_float(g, words[axis]);
      }
      return point_at(t, offset);
   }

   if (load->intrinsic == nir_intrinsic_interp_deref_at_centroid || variable->data.centroid)
      return t->centroid;
   return variable->data.sample ? t->sample : t->center;
}

static void
load_input(struct translator *t, nir_intrinsic_instr *load)
{
   const nir_variable *variable = nir_intrinsic_get_var(load, 0);
   const struct pixel_point point = point_of(t, load, variable);
   const bool settles = t->definitions[load->def.index].bits_are_seen &&
                        variable->data.interpolation != INTERP_MODE_FLAT;

   for (unsigned c = 0; c < load->def.num_components; c++) {
      ir_value value = load_component(t, variable, c, &point);

      value_define(t, &load->def, c, settles ? ir_canonical_nan(t->g, value) : value);
   }
}

static void
store_output(struct translator *t, nir_intrinsic_instr *store)
{
   struct gallivm_state *g = t->g;
   const int location = nir_intrinsic_get_var(store, 0)->data.location;

   for (unsigned c = 0; c < store->num_components; c++) {
      ir_value value = to_lanes(t, source_int(t, store->src[1], c));

      if (location >= FRAG_RESULT_DATA0)
         ir_store(g, value,
                  block_color_output(&t->block, ir_int(g, location - FRAG_RESULT_DATA0), c));
      else if (location == FRAG_RESULT_DEPTH)
         ir_store(g, value, IR_MEMBER(g, t->block.outputs, struct jit_pixel_outputs, depth));
      else if (location == FRAG_RESULT_STENCIL)
         ir_store(g, value,
                  IR_MEMBER(g, t->block.outputs, struct jit_pixel_outputs, stencil_reference));
      else if (location == FRAG_RESULT_SAMPLE_MASK)
         slot_store(t, &t->coverage, value);
   }
}

/* The primitive's coverage, whether pixels or samples are shaded (§16.3.2). */
static ir_value
input_coverage(struct translator *t)
{
   struct gallivm_state *g = t->g;
   const struct slot mask = slot_create(t, lanes_type(t, 32), false);
   struct ir_loop loop;

   slot_store(t, &mask, ir_int(g, 0));

   ir_value sample = ir_for(g, &loop, BLOCK_STATE(&t->block, raster_samples));
   ir_value bit = ir_shl(g, ir_zero_extend(g, block_covered(&t->block, sample)), sample);

   slot_store(t, &mask, ir_or(g, slot_load(t, &mask), bit));
   ir_loop_end(&loop);
   return slot_load(t, &mask);
}

static ir_value
inner_coverage(const struct translator *t)
{
   struct gallivm_state *g = t->g;
   ir_value pixels = ir_element(g, CALL(t, jit_pixel_call, inner_pixels), t->vector, 2);

   return ir_mask_from_bits(g, ir_load(g, ir_int_type(g, JIT_LANES), pixels), JIT_LANES);
}

/* A coarse derivative is that of the quad's top row or left column. */
static void
derivative(struct translator *t, nir_intrinsic_instr *intrinsic, unsigned axis, bool coarse)
{
   for (unsigned c = 0; c < intrinsic->def.num_components; c++) {
      ir_value step = ir_quad_step(t->g, to_lanes(t, source_float(t, intrinsic->src[0], c)), axis);

      if (t->definitions[intrinsic->def.index].bits_are_seen)
         step = ir_canonical_nan(t->g, step);
      value_define(t, &intrinsic->def, c, coarse ? ir_quad_corner(t->g, step, 0) : step);
   }
}

/* A discarded pixel goes on as a helper (§16.13). */
static void
discard(struct translator *t, ir_value condition)
{
   struct gallivm_state *g = t->g;
   ir_value left = ir_xor(g, slot_load(t, &t->effective), ir_and(g, effective_lanes(t), condition));

   slot_store(t, &t->effective, left);
   ir_jump_if(g, ir_not(g, ir_any(g, left)), t->end);
}

void
emit_pixel_intrinsic(struct translator *t, nir_intrinsic_instr *intrinsic)
{
   const struct block *b = &t->block;

   switch (intrinsic->intrinsic) {
   case nir_intrinsic_load_deref:
   case nir_intrinsic_interp_deref_at_centroid:
   case nir_intrinsic_interp_deref_at_offset:
   case nir_intrinsic_interp_deref_at_sample:
      load_input(t, intrinsic);
      break;
   case nir_intrinsic_store_deref:
      store_output(t, intrinsic);
      break;
   case nir_intrinsic_load_front_face:
      value_define(t, &intrinsic->def, 0,
                   ir_not(t->g, ir_nonzero(t->g, BLOCK_PRIMITIVE(b, back_facing))));
      break;
   case nir_intrinsic_load_primitive_id:
      value_define(t, &intrinsic->def, 0, BLOCK_PRIMITIVE(b, id));
      break;
   case nir_intrinsic_load_sample_id:
      value_define(t, &intrinsic->def, 0, CALL(t, jit_pixel_call, sample));
      break;
   case nir_intrinsic_load_sample_mask_in:
      value_define(t, &intrinsic->def, 0, input_coverage(t));
      break;
   case nir_intrinsic_load_fully_covered:
      value_define(t, &intrinsic->def, 0, inner_coverage(t));
      break;
   case nir_intrinsic_ddx:
   case nir_intrinsic_ddx_fine:
   case nir_intrinsic_ddx_coarse:
      derivative(t, intrinsic, 0, intrinsic->intrinsic == nir_intrinsic_ddx_coarse);
      break;
   case nir_intrinsic_ddy:
   case nir_intrinsic_ddy_fine:
   case nir_intrinsic_ddy_coarse:
      derivative(t, intrinsic, 1, intrinsic->intrinsic == nir_intrinsic_ddy_coarse);
      break;
   case nir_intrinsic_terminate_if:
      discard(t, source_int(t, intrinsic->src[0], 0));
      break;
   default:
      unreachable("src/shader makes no other intrinsic in a pixel shader");
   }
}
