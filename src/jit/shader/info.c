/* SPDX-License-Identifier: MIT */

/* Finds what a shader uses, and marks the part of it that must run in order. */

#include "nir_builder.h"

#include "jit/shader/translator.h"

/* Constants at a fixed place within Direct3D's largest buffer are read without a check. */
#define MAX_UNCHECKED_REGISTERS 4096

struct atomics {
   uint32_t kinds;
   bool result_is_used;
};

bool
instr_is_atomic(const nir_instr *instr)
{
   if (instr->type != nir_instr_type_intrinsic)
      return false;

   switch (nir_instr_as_intrinsic(instr)->intrinsic) {
   case nir_intrinsic_atomic_counter_inc:
   case nir_intrinsic_atomic_counter_pre_dec:
   case nir_intrinsic_image_atomic:
   case nir_intrinsic_image_atomic_swap:
   case nir_intrinsic_ssbo_atomic:
   case nir_intrinsic_ssbo_atomic_swap:
      return true;
   default:
      return false;
   }
}

static void
note_constants(struct jit_shader_info *info, const nir_intrinsic_instr *load)
{
   const unsigned slot = nir_src_as_uint(load->src[0]);

   info->constants |= BITFIELD_BIT(slot);
   if (nir_src_is_const(load->src[1]) && nir_src_as_uint(load->src[1]) < MAX_UNCHECKED_REGISTERS) {
      info->constants_B[slot] =
         MAX2(info->constants_B[slot], (nir_src_as_uint(load->src[1]) + 1) * JIT_REGISTER_B);
   } else {
      info->indexed_constants |= BITFIELD_BIT(slot);
   }
}

static void
note_input(struct jit_shader_info *info, const nir_intrinsic_instr *load)
{
   const nir_variable *variable = nir_intrinsic_get_var(load, 0);
   const int first = info->stage == MESA_SHADER_VERTEX ? VERT_ATTRIB_GENERIC0 : VARYING_SLOT_VAR0;
   const unsigned number = variable->data.location - first;

   if (variable->data.mode == nir_var_shader_in && glsl_type_is_array(variable->type))
      info->input_vertices = MAX2(info->input_vertices, glsl_get_length(variable->type));
   if (variable->data.mode != nir_var_shader_in || number >= JIT_REGISTERS)
      return;

   info->inputs |= BITFIELD_BIT(number);
   info->input_components[number] |= nir_def_components_read(&load->def);
   if (variable->data.interpolation == INTERP_MODE_FLAT)
      info->flat_inputs |= BITFIELD_BIT(number);
   if (variable->data.interpolation == INTERP_MODE_NOPERSPECTIVE)
      info->linear_inputs |= BITFIELD_BIT(number);
}

static void
note_output(struct jit_shader_info *info, const nir_variable *variable)
{
   const int location = variable->data.location;

   if (variable->data.mode != nir_var_shader_out || variable->data.patch)
      return;

   if (info->stage == MESA_SHADER_FRAGMENT) {
      info->writes_depth |= location == FRAG_RESULT_DEPTH;
      info->writes_stencil |= location == FRAG_RESULT_STENCIL;
      info->writes_coverage |= location == FRAG_RESULT_SAMPLE_MASK;
      if (location >= FRAG_RESULT_DATA0)
         info->outputs |= BITFIELD_BIT(location - FRAG_RESULT_DATA0);
      return;
   }

   if (location >= VARYING_SLOT_VAR0)
      info->outputs |= BITFIELD_BIT(location - VARYING_SLOT_VAR0);
   if (location == VARYING_SLOT_POS)
      info->rasterized_stream = variable->data.stream;
   info->writes_position |= location == VARYING_SLOT_POS;
   info->writes_clip_position |= location == VARYING_SLOT_CLIP_VERTEX;
   info->writes_layer |= location == VARYING_SLOT_LAYER;
   info->writes_viewport |= location == VARYING_SLOT_VIEWPORT;
   info->writes_primitive |= location == VARYING_SLOT_PRIMITIVE_ID;
   info->writes_point_size |= location == VARYING_SLOT_PSIZ;
   info->first_output = MIN2(info->first_output, jit_vertex_offset_B(location) >> 4);
}

static void
note_slot(struct jit_shader_info *info, const nir_intrinsic_instr *intrinsic)
{
   const unsigned slot = intrinsic_slot(intrinsic);

   if (intrinsic_reads_view(intrinsic)) {
      BITSET_SET(info->views, slot);
      return;
   }
   info->images |= BITFIELD64_BIT(slot);
   if (nir_intrinsic_has_image_dim(intrinsic))
      info->typed_images |= BITFIELD64_BIT(slot);
}

static void
note_intrinsic(struct jit_shader_info *info, nir_intrinsic_instr *intrinsic,
               struct atomics *atomics)
{
   if (instr_is_atomic(&intrinsic->instr)) {
      note_slot(info, intrinsic);
      info->writes_memory = true;
      atomics->result_is_used |= !nir_def_is_unused(&intrinsic->def);
      atomics->kinds |=
         BITFIELD_BIT(nir_intrinsic_has_atomic_op(intrinsic) ? nir_intrinsic_atomic_op(intrinsic)
                                                             : nir_atomic_op_iadd);
   }

   switch (intrinsic->intrinsic) {
   case nir_intrinsic_load_ubo_vec4:
      note_constants(info, intrinsic);
      break;
   case nir_intrinsic_load_deref:
   case nir_intrinsic_interp_deref_at_centroid:
   case nir_intrinsic_interp_deref_at_offset:
   case nir_intrinsic_interp_deref_at_sample:
      note_input(info, intrinsic);
      break;
   case nir_intrinsic_store_deref:
      note_output(info, nir_intrinsic_get_var(intrinsic, 0));
      break;
   case nir_intrinsic_image_store:
   case nir_intrinsic_store_ssbo:
      info->writes_memory = true;
      FALLTHROUGH;
   case nir_intrinsic_image_load:
   case nir_intrinsic_image_sparse_load:
   case nir_intrinsic_image_size:
   case nir_intrinsic_load_ssbo:
      note_slot(info, intrinsic);
      break;
   case nir_intrinsic_emit_vertex:
      info->streams |= BITFIELD_BIT(nir_intrinsic_stream_id(intrinsic));
      break;
   case nir_intrinsic_store_buffer_amd:
      info->has_probes = true;
      break;
   case nir_intrinsic_barrier:
      info->has_global_fence |= nir_intrinsic_memory_scope(intrinsic) == SCOPE_DEVICE;
      break;
   case nir_intrinsic_terminate_if:
      info->discards = true;
      break;
   default:
      break;
   }
}

static void
note_texture(struct jit_shader_info *info, const nir_tex_instr *tex)
{
   BITSET_SET(info->views, tex->texture_index);
   if (!nir_tex_instr_is_query(tex) || tex->op == nir_texop_lod)
      BITSET_SET(info->typed_views, tex->texture_index);
   if (nir_tex_instr_need_sampler(tex)) {
      info->samplers |= BITFIELD_BIT(tex->sampler_index);
      info->sample_instructions++;
   }
}

/* One kind of atomic alone gives the same memory in any order, unless it replaces. */
static bool
order_matters(const struct atomics *atomics)
{
   return atomics->result_is_used || util_bitcount(atomics->kinds) > 1 ||
          atomics->kinds & (BITFIELD_BIT(nir_atomic_op_xchg) | BITFIELD_BIT(nir_atomic_op_cmpxchg));
}

static bool
accesses_unordered(const nir_instr *instr)
{
   if (instr->type != nir_instr_type_intrinsic)
      return false;

   const nir_intrinsic_instr *intrinsic = nir_instr_as_intrinsic(instr);
   switch (intrinsic->intrinsic) {
   case nir_intrinsic_image_load:
   case nir_intrinsic_image_sparse_load:
   case nir_intrinsic_image_store:
   case nir_intrinsic_load_ssbo:
   case nir_intrinsic_store_ssbo:
      return !intrinsic_reads_view(intrinsic);
   default:
      return instr_is_atomic(instr);
   }
}

/* Outside all control flow, so that every vector passes both marks once. */
static void
mark_ordered_part(nir_function_impl *impl, bool (*belongs)(const nir_instr *instr))
{
   nir_cursor begin = nir_after_impl(impl), end = begin;
   bool found = false;

   foreach_list_typed(nir_cf_node, node, node, &impl->body)
   {
      if (node->type == nir_cf_node_block) {
         nir_foreach_instr(instr, nir_cf_node_as_block(node)) {
            if (belongs(instr)) {
               begin = found ? begin : nir_before_instr(instr);
               end = nir_after_instr(instr);
               found = true;
            }
         }
      } else if (node_contains(node, belongs)) {
         begin = found ? begin : nir_before_cf_node(node);
         end = nir_after_cf_node_and_phis(node);
         found = true;
      }
   }

   nir_builder b = nir_builder_at(end);
   nir_end_invocation_interlock(&b);
   b.cursor = begin;
   nir_begin_invocation_interlock(&b);
}

static void
describe_stage(const shader_info *nir, struct jit_shader_info *info)
{
   info->clip_distances = nir->clip_distance_array_size;
   info->cull_distances = nir->cull_distance_array_size;

   switch (nir->stage) {
   case MESA_SHADER_TESS_CTRL:
      info->output_vertices = nir->tess.tcs_vertices_out;
      info->domain = nir->tess._primitive_mode;
      info->spacing = nir->tess.spacing;
      info->counterclockwise = nir->tess.ccw;
      info->makes_points = nir->tess.point_mode;
      break;
   case MESA_SHADER_GEOMETRY:
      info->first_output = JIT_VERTEX_EMITTED;
      info->output_vertices = nir->gs.vertices_out;
      info->output_primitive = nir->gs.output_primitive;
      info->instances = nir->gs.invocations;
      break;
   case MESA_SHADER_FRAGMENT:
      info->tests_early = nir->fs.early_fragment_tests;
      info->has_ordered_views = nir->fs.pixel_interlock_ordered;
      break;
   case MESA_SHADER_COMPUTE:
      for (unsigned i = 0; i < 3; i++)
         info->group_size[i] = nir->workgroup_size[i];
      info->shared_B = nir->shared_size;
      break;
   default:
      break;
   }
}

void
gather_shader_info(nir_shader *nir, struct jit_shader_info *info)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(nir);
   struct atomics atomics = {0};

   info->stage = nir->info.stage;
   describe_stage(&nir->info, info);

   nir_foreach_block(block, impl) {
      nir_foreach_instr(instr, block) {
         info->instructions++;
         info->pauses |= instr_is_pause(instr);
         if (instr->type == nir_instr_type_intrinsic)
            note_intrinsic(info, nir_instr_as_intrinsic(instr), &atomics);
         else if (instr->type == nir_instr_type_tex)
            note_texture(info, nir_instr_as_tex(instr));
      }
   }

   info->view_count = BITSET_COUNT(info->views);
   info->image_count = util_bitcount64(info->images);
   info->sampler_count = util_bitcount(info->samplers);

   info->ordered = order_matters(&atomics);
   if (info->ordered &&
       (info->stage == MESA_SHADER_FRAGMENT || info->stage == MESA_SHADER_COMPUTE)) {
      /* Blocks run in the order of their primitives between pauses, which is all that
       * rasterizer-ordered views need. So no pause may come between their accesses.
       */
      mark_ordered_part(impl, info->has_ordered_views ? accesses_unordered : instr_is_atomic);
      info->pauses = true;
   }
}
