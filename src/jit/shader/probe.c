/* SPDX-License-Identifier: MIT */

/* Strict mode's probes, each a call of the stages before the instruction that it is about. */

#include "jit/shader/choice.h"
#include "jit/shader/translator.h"

/* Rounding lends a neighbour 1/256 of the weight where a program aims at a texel's centre. */
#define LEAST_UNDEFINED_WEIGHT (1.0f / 64)

#define FLOAT_EXPONENT 0x7f800000

struct request {
   enum probe_kind kind;
   unsigned slot, detail;
   ir_value values[PROBE_VALUES]; /* NULL for those that are not used */
};

#define PROBE_MEMBER(member) IR_MEMBER(g, t->thread, struct jit_thread, probe.member)

/* For the lanes whose results count, or those of them that meet a condition. */
static void
send(struct translator *t, const struct request *request, ir_value condition)
{
   struct gallivm_state *g = t->g;
   ir_value lanes = condition ? ir_and(g, effective_lanes(t), condition) : effective_lanes(t);
   LLVMTypeRef parameters[] = {ir_pointer_type(g), ir_pointer_type(g)};
   struct ir_branch branch;

   ir_if(g, &branch, ir_any(g, lanes));
   ir_store(g, ir_int(g, request->kind), PROBE_MEMBER(kind));
   ir_store(g, ir_int(g, t->info->stage), PROBE_MEMBER(stage));
   ir_store(g, ir_int(g, t->line), PROBE_MEMBER(line));
   ir_store(g, ir_int(g, request->slot), PROBE_MEMBER(slot));
   ir_store(g, ir_int(g, request->detail), PROBE_MEMBER(detail));
   ir_store(g, t->vector, PROBE_MEMBER(vector));
   ir_store(g, ir_zero_extend(g, ir_mask_to_bits(g, lanes)), PROBE_MEMBER(lanes));
   for (unsigned i = 0; i < PROBE_VALUES; i++) {
      if (request->values[i])
         ir_store(g, to_lanes(t, request->values[i]), PROBE_MEMBER(values[i]));
   }
   LLVMBuildCall2(g->builder,
                  LLVMFunctionType(LLVMVoidTypeInContext(g->context), parameters, 2, false),
                  IR_READ(g, t->thread, struct jit_thread, receive_probe),
                  (ir_value[]){t->thread, t->call}, 2, "");
   ir_end(&branch);
}

static ir_value
watch(const struct translator *t)
{
   return ir_at(t->g, IR_READ(t->g, t->thread, struct jit_thread, watches),
                t->info->stage * sizeof(struct jit_watch));
}

static void
read_all(const struct translator *t, nir_src source, ir_value *values)
{
   for (unsigned c = 0; c < nir_src_num_components(source); c++)
      values[c] = source_int(t, source, c);
}

static ir_value
is_suspect_output(const struct translator *t, const struct request *request)
{
   struct gallivm_state *g = t->g;
   ir_value exponent = ir_int(g, FLOAT_EXPONENT), suspect = LLVMConstNull(lanes_type(t, 1));

   for (unsigned c = 0; c < 4; c++) {
      suspect = ir_or(g, suspect, ir_not(g, ir_nonzero(g, request->values[4 + c])));
      if (t->info->stage == MESA_SHADER_FRAGMENT || request->detail >> c & 1)
         suspect =
            ir_or(g, suspect, ir_equal(g, ir_and(g, request->values[c], exponent), exponent));
   }
   return suspect;
}

void
emit_given_probe(struct translator *t, nir_intrinsic_instr *probe)
{
   struct request request = {nir_intrinsic_base(probe), nir_src_as_uint(probe->src[2]),
                             nir_src_as_uint(probe->src[3])};

   if (request.kind == PROBE_INSTRUCTION) {
      t->line = request.slot;
      t->checks_constants = request.detail;
      return;
   }

   read_all(t, probe->src[0], request.values);
   read_all(t, probe->src[1], request.values + 4);
   send(t, &request,
        request.kind == PROBE_OUTPUT
           ? is_suspect_output(t, &request)
           : ir_not(t->g, ir_unsigned_less(t->g, request.values[0], request.values[1])));
}

/* The lanes that use a read are those that are chosen, or all for NULL. */
static ir_value
among(struct gallivm_state *g, ir_value chosen, ir_value lanes)
{
   return chosen ? ir_and(g, lanes, chosen) : lanes;
}

static void
probe_constant(struct translator *t, nir_intrinsic_instr *load, ir_value chosen)
{
   struct gallivm_state *g = t->g;
   const unsigned slot = nir_src_as_uint(load->src[0]);
   ir_value index = source_int(t, load->src[1], 0);

   /* The stages look once for each draw at the constants that have a fixed place. */
   ir_value limit = nir_src_is_const(load->src[1])
                       ? IR_READ(g, watch(t), struct jit_watch, sound_registers[slot])
                       : IR_READ(g, watch(t), struct jit_watch, unwatched_registers[slot]);

   send(t,
        &(struct request){PROBE_CONSTANT,
                          slot,
                          PROBE_ACCESS(PROBE_READS, nir_def_components_read(&load->def)),
                          {index}},
        among(g, chosen, ir_not(g, ir_unsigned_less(g, index, limit))));
}

/* Pixels that do not run an instruction still have their inputs and constants (§16.8). */
static bool
is_known_to_all_pixels(nir_src source)
{
   for (unsigned c = 0; c < nir_src_num_components(source); c++) {
      nir_scalar value = nir_scalar_resolved(source.ssa, c);

      while (nir_scalar_is_alu(value) &&
             (nir_scalar_alu_op(value) == nir_op_fneg || nir_scalar_alu_op(value) == nir_op_fabs))
         value = nir_scalar_chase_movs(nir_scalar_chase_alu_src(value, 0));

      const bool is_input =
         nir_scalar_is_intrinsic(value) &&
         nir_scalar_intrinsic_op(value) == nir_intrinsic_load_deref &&
         nir_intrinsic_get_var(nir_instr_as_intrinsic(value.def->parent_instr), 0)->data.mode ==
            nir_var_shader_in;

      if (value.def->divergent && !is_input)
         return false;
   }
   return true;
}

static void
probe_derivative(struct translator *t, nir_instr *instr, nir_src source)
{
   struct gallivm_state *g = t->g;

   if (t->info->stage != MESA_SHADER_FRAGMENT ||
       instr->block->cf_node.parent->type == nir_cf_node_function || is_known_to_all_pixels(source))
      return;

   ir_value running = ir_zero_extend(g, slot_load(t, &t->running)), all = running;

   for (unsigned corner = 0; corner < 4; corner++)
      all = ir_and(g, all, ir_quad_corner(g, running, corner));
   send(t, &(struct request){PROBE_DERIVATIVE}, ir_not(g, ir_nonzero(g, all)));
}

/* The same instruction, on the twin that is 1 where the texture is undefined and 0 elsewhere. */
static void
probe_texels(struct translator *t, nir_tex_instr *tex, ir_value chosen)
{
   struct gallivm_state *g = t->g;
   const struct jit_shader_info *info = t->info;
   const unsigned rank = view_rank(t, tex->texture_index);
   union jit_slot_key key[JIT_TWIN_RANK + PIPE_MAX_SHADER_SAMPLER_VIEWS];
   struct lp_static_texture_state *view = &key[JIT_TWIN_RANK + rank].view;
   struct translator twin = *t;
   struct ir_branch branch;
   ir_value texel[4];

   if (t->key[rank].view.format == PIPE_FORMAT_NONE || t->key[rank].view.tiled)
      return;

   memcpy(key, t->key, jit_shader_key_B(info));
   *view = key[rank].view;
   view->format = view->res_format = PIPE_FORMAT_R8_UNORM;
   view->swizzle_r = view->swizzle_g = view->swizzle_b = view->swizzle_a = PIPE_SWIZZLE_X;
   for (unsigned i = 0; i < info->sampler_count; i++) {
      struct lp_static_sampler_state *sampler =
         &key[info->view_count + info->image_count + i].sampler;

      sampler->compare_mode = PIPE_TEX_COMPARE_NONE;
      sampler->reduction_mode = PIPE_TEX_REDUCTION_WEIGHTED_AVERAGE;
   }
   twin.key = key;
   twin.bindings = IR_MEMBER(g, watch(t), struct jit_watch, twins);

   ir_value data = VIEW(t, view_address(g, twin.bindings, JIT_TWIN_RANK + rank), data);
   ir_value undefined = LLVMConstNull(lanes_type(t, 1));

   ir_seldom(g, &branch, LLVMBuildIsNotNull(g->builder, data, ""));
   read_texels(&twin, tex, JIT_TWIN_RANK + rank, texel);
   u_foreach_bit(c, nir_def_components_read(&tex->def) &
                       BITFIELD_MASK(nir_tex_instr_result_size(tex))) {
      undefined = ir_or(g, undefined,
                        ir_less(g, ir_float(g, LEAST_UNDEFINED_WEIGHT), ir_as_float(g, texel[c])));
   }
   send(t, &(struct request){PROBE_TEXELS, tex->texture_index}, among(g, chosen, undefined));
   ir_end(&branch);
}

static void
probe_texture(struct translator *t, nir_tex_instr *tex)
{
   const int index = nir_tex_instr_src_index(tex, nir_tex_src_coord);

   if (index < 0)
      return;

   const nir_src coordinates = tex->src[index].src;

   if (nir_tex_instr_has_implicit_derivative(tex) || tex->op == nir_texop_lod)
      probe_derivative(t, &tex->instr, coordinates);

   if (tex->sampler_dim == GLSL_SAMPLER_DIM_BUF) {
      send(t,
           &(struct request){PROBE_VIEW_ELEMENT,
                             tex->texture_index,
                             PROBE_ACCESS(PROBE_READS, 1),
                             {source_int(t, coordinates, 0)}},
           NULL);
   }
}

/* The data is the source that a store writes. */
static void
probe_access(struct translator *t, nir_intrinsic_instr *intrinsic, struct request *request,
             unsigned data)
{
   if (nir_intrinsic_has_atomic_op(intrinsic)) {
      const bool exchanges = nir_intrinsic_atomic_op(intrinsic) == nir_atomic_op_xchg &&
                             nir_def_is_unused(&intrinsic->def);

      request->detail = PROBE_ACCESS(exchanges ? PROBE_EXCHANGES : PROBE_UPDATES, 1);
   } else if (nir_intrinsic_infos[intrinsic->intrinsic].has_dest) {
      request->detail = PROBE_ACCESS(PROBE_READS, nir_def_components_read(&intrinsic->def));
   } else {
      request->detail = PROBE_ACCESS(PROBE_WRITES, BITFIELD_MASK(intrinsic->num_components));
      read_all(t, intrinsic->src[data], request->values + 4);
   }
   send(t, request, NULL);
}

static void
probe_words(struct translator *t, nir_intrinsic_instr *intrinsic, enum probe_kind kind,
            unsigned address)
{
   struct request request = {kind, kind == PROBE_SHARED_WORDS ? 0 : intrinsic_slot(intrinsic)};

   request.values[0] = source_int(t, intrinsic->src[address], 0);
   probe_access(t, intrinsic, &request, 0);
}

static void
probe_image(struct translator *t, nir_intrinsic_instr *intrinsic)
{
   const unsigned axes =
      glsl_get_sampler_dim_coordinate_components(nir_intrinsic_image_dim(intrinsic));
   ir_value zero = ir_int(t->g, 0);
   struct request request = {PROBE_UAV_ELEMENT, intrinsic_slot(intrinsic), 0, {zero, zero, zero}};

   for (unsigned i = 0; i < axes + nir_intrinsic_image_array(intrinsic); i++)
      request.values[i < axes ? i : 2] = source_int(t, intrinsic->src[1], i);
   probe_access(t, intrinsic, &request, 3);
}

static void
probe_intrinsic(struct translator *t, nir_intrinsic_instr *intrinsic)
{
   switch (intrinsic->intrinsic) {
   case nir_intrinsic_load_ssbo:
   case nir_intrinsic_ssbo_atomic:
   case nir_intrinsic_ssbo_atomic_swap:
      probe_words(t, intrinsic,
                  intrinsic_reads_view(intrinsic) ? PROBE_VIEW_WORDS : PROBE_UAV_WORDS, 1);
      break;
   case nir_intrinsic_store_ssbo:
      probe_words(t, intrinsic, PROBE_UAV_WORDS, 2);
      break;
   case nir_intrinsic_load_shared:
   case nir_intrinsic_shared_atomic:
   case nir_intrinsic_shared_atomic_swap:
      probe_words(t, intrinsic, PROBE_SHARED_WORDS, 0);
      break;
   case nir_intrinsic_store_shared:
      probe_words(t, intrinsic, PROBE_SHARED_WORDS, 1);
      break;
   case nir_intrinsic_image_load:
   case nir_intrinsic_image_store:
   case nir_intrinsic_image_atomic:
   case nir_intrinsic_image_atomic_swap:
      probe_image(t, intrinsic);
      break;
   case nir_intrinsic_barrier:
      if (instr_is_pause(&intrinsic->instr))
         send(t, &(struct request){PROBE_BARRIER}, NULL);
      break;
   default:
      if (instr_takes_derivatives(&intrinsic->instr))
         probe_derivative(t, &intrinsic->instr, intrinsic->src[0]);
      break;
   }
}

static bool
reads_texels(const nir_instr *instr)
{
   const nir_tex_instr *tex = instr->type == nir_instr_type_tex ? nir_instr_as_tex(instr) : NULL;

   return tex && nir_tex_instr_src_index(tex, nir_tex_src_coord) >= 0 &&
          tex->sampler_dim != GLSL_SAMPLER_DIM_BUF && tex->op != nir_texop_lod;
}

static bool
reads_texels_or_constants(const nir_instr *instr)
{
   return reads_texels(instr) ||
          (instr->type == nir_instr_type_intrinsic &&
           nir_instr_as_intrinsic(instr)->intrinsic == nir_intrinsic_load_ubo_vec4);
}

static void
probe_read(struct translator *t, nir_instr *read, ir_value chosen)
{
   if (reads_texels(read))
      probe_texels(t, nir_instr_as_tex(read), chosen);
   else if (t->checks_constants)
      probe_constant(t, nir_instr_as_intrinsic(read), chosen);
}

/* The reads that only this selection uses have waited for its condition. */
static void
probe_chosen_reads(struct translator *t, nir_alu_instr *select)
{
   const unsigned line = t->line;
   const bool checks_constants = t->checks_constants;
   nir_instr *read = &select->instr;
   struct choice choice;

   for (unsigned i = 0; i < CHOICE_REACH && (read = nir_instr_prev(read)); i++) {
      if (!reads_texels_or_constants(read) || !choice_find(read, &choice) ||
          choice.select != select)
         continue;

      ir_value condition = source_int(t, select->src[0].src, select->src[0].swizzle[0]);

      emit_given_probe(t, choice.marker);
      probe_read(t, read, choice.when ? condition : ir_not(t->g, condition));
   }
   t->line = line;
   t->checks_constants = checks_constants;
}

void
emit_probes(struct translator *t, nir_instr *instr)
{
   struct choice choice;

   if (instr->type == nir_instr_type_tex)
      probe_texture(t, nir_instr_as_tex(instr));
   else if (instr->type == nir_instr_type_intrinsic)
      probe_intrinsic(t, nir_instr_as_intrinsic(instr));
   else if (instr->type == nir_instr_type_alu && nir_instr_as_alu(instr)->op == nir_op_bcsel)
      probe_chosen_reads(t, nir_instr_as_alu(instr));

   if (reads_texels_or_constants(instr) && !choice_find(instr, &choice))
      probe_read(t, instr, NULL);
}
