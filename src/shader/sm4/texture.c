/* SPDX-License-Identifier: MIT */

/* Sampling, loading and querying shader resource views, and evaluating inputs (§22.4). */

#include "shader/sm4/translator.h"

#define MAX_TEX_SOURCES 9

struct request {
   nir_texop op;
   const struct sm4_operand *view, *sampler;
   nir_tex_src sources[MAX_TEX_SOURCES];
   unsigned source_count;
   bool is_sparse;
};

struct sm4_geometry
sm4_geometry_of(enum shader_dimension dimension)
{
   static const struct sm4_geometry geometries[] = {
      [SHADER_DIMENSION_BUFFER] = {GLSL_SAMPLER_DIM_BUF, 1},
      [SHADER_DIMENSION_1D] = {GLSL_SAMPLER_DIM_1D, 1},
      [SHADER_DIMENSION_2D] = {GLSL_SAMPLER_DIM_2D, 2},
      [SHADER_DIMENSION_2D_MS] = {GLSL_SAMPLER_DIM_MS, 2},
      [SHADER_DIMENSION_3D] = {GLSL_SAMPLER_DIM_3D, 3},
      [SHADER_DIMENSION_CUBE] = {GLSL_SAMPLER_DIM_CUBE, 3},
      [SHADER_DIMENSION_1D_ARRAY] = {GLSL_SAMPLER_DIM_1D, 1, true},
      [SHADER_DIMENSION_2D_ARRAY] = {GLSL_SAMPLER_DIM_2D, 2, true},
      [SHADER_DIMENSION_2D_MS_ARRAY] = {GLSL_SAMPLER_DIM_MS, 2, true},
      [SHADER_DIMENSION_CUBE_ARRAY] = {GLSL_SAMPLER_DIM_CUBE, 3, true},
      [SHADER_DIMENSION_RAW] = {GLSL_SAMPLER_DIM_BUF, 1},
      [SHADER_DIMENSION_STRUCTURED] = {GLSL_SAMPLER_DIM_BUF, 1},
   };
   return geometries[dimension];
}

static struct sm4_geometry
geometry_of_operand(const struct sm4_translator *t, const struct sm4_operand *operand)
{
   return sm4_geometry_of(sm4_find_resource(t->shader, t->instruction, operand).dimension);
}

static void
add_source(struct request *request, nir_tex_src_type type, nir_def *value)
{
   request->sources[request->source_count++] = nir_tex_src_for_ssa(type, value);
}

/* Returns the constant part of a slot. */
static unsigned
add_slot(struct sm4_translator *t, struct request *request, nir_tex_src_type type,
         const struct sm4_operand *operand)
{
   if (!operand->index[0].address)
      return operand->index[0].offset;

   add_source(request, type, sm4_index_value(t, &operand->index[0]));
   return 0;
}

static nir_alu_type
result_type(const struct sm4_translator *t, const struct request *request)
{
   if (request->op == nir_texop_txs || request->op == nir_texop_query_levels ||
       request->op == nir_texop_texture_samples)
      return nir_type_int32;
   if (request->op == nir_texop_lod)
      return nir_type_float32;

   unsigned type = sm4_find_resource(t->shader, t->instruction, request->view).return_type;
   return type == SM4_RETURN_SINT   ? nir_type_int32
          : type == SM4_RETURN_UINT ? nir_type_uint32
                                    : nir_type_float32;
}

static nir_def *
issue(struct sm4_translator *t, struct request *request)
{
   const struct sm4_operand *sampler = request->sampler;
   struct sm4_geometry geometry = geometry_of_operand(t, request->view);
   unsigned view_slot = add_slot(t, request, nir_tex_src_texture_offset, request->view);
   unsigned sampler_slot = sampler ? add_slot(t, request, nir_tex_src_sampler_offset, sampler) : 0;
   nir_tex_instr *tex = nir_tex_instr_create(t->b->shader, request->source_count);

   tex->op = request->op;
   tex->sampler_dim = geometry.dim;
   tex->is_array = geometry.is_array && tex->op != nir_texop_lod;
   tex->is_sparse = request->is_sparse;
   tex->dest_type = result_type(t, request);
   tex->texture_index = view_slot;
   tex->sampler_index = sampler_slot;
   if (sampler && tex->op == nir_texop_tg4)
      tex->component = sampler->swizzle[0];

   for (unsigned i = 0; i < request->source_count; i++) {
      tex->src[i] = request->sources[i];
      if (tex->src[i].src_type == nir_tex_src_coord)
         tex->coord_components = tex->src[i].src.ssa->num_components;
      if (tex->src[i].src_type == nir_tex_src_comparator) {
         tex->is_shadow = true;
         tex->is_new_style_shadow = tex->op != nir_texop_tg4;
         tex->component = 0;
      }
   }

   nir_def_init(&tex->instr, &tex->def, nir_tex_instr_dest_size(tex), 32);
   nir_builder_instr_insert(t->b, &tex->instr);
   return &tex->def;
}

bool
sm4_wants_status(const struct sm4_translator *t)
{
   return t->instruction->has_status &&
          t->instruction->operands[SM4_STATUS_OPERAND].file != SM4_FILE_NULL;
}

void
sm4_store_read(struct sm4_translator *t, nir_def *value, nir_def *status,
               const struct sm4_operand *resource)
{
   sm4_store(t, 0, sm4_swizzle(t, value, resource));
   if (sm4_wants_status(t))
      sm4_store(t, SM4_STATUS_OPERAND, status ? status : nir_imm_int(t->b, 0));
}

static void
issue_and_store(struct sm4_translator *t, struct request *request)
{
   request->is_sparse = sm4_wants_status(t);

   nir_def *result = issue(t, request);
   const unsigned count = result->num_components - request->is_sparse;

   sm4_store_read(t, nir_trim_vector(t->b, result, count),
                  request->is_sparse ? nir_channel(t->b, result, count) : NULL, request->view);
}

nir_def *
sm4_element_status(struct sm4_translator *t, const struct sm4_operand *view, nir_def *index)
{
   struct request request = {nir_texop_txf, view, .is_sparse = true};

   add_source(&request, nir_tex_src_coord, index);
   return nir_channel(t->b, issue(t, &request), 4);
}

static nir_def *
immediate_offsets(struct sm4_translator *t, struct sm4_geometry geometry)
{
   const int8_t *offsets = t->instruction->offsets;

   return nir_trim_vector(t->b, nir_imm_ivec3(t->b, offsets[0], offsets[1], offsets[2]),
                          geometry.axes);
}

static nir_def *
sign_extend(nir_builder *b, nir_def *value, unsigned bits)
{
   return nir_ishr_imm(b, nir_ishl_imm(b, value, 32 - bits), 32 - bits);
}

/* Adds what the operands after the sampler say. */
static void
add_sample_arguments(struct sm4_translator *t, struct request *request, unsigned first,
                     unsigned axes)
{
   enum sm4_opcode opcode = t->instruction->opcode;
   nir_builder *b = t->b;

   if (opcode == SM4_OP_SAMPLE_D) {
      add_source(request, nir_tex_src_ddx, nir_trim_vector(b, sm4_source(t, first), axes));
      add_source(request, nir_tex_src_ddy, nir_trim_vector(b, sm4_source(t, first + 1), axes));
   } else if (first < t->instruction->operand_count) {
      nir_tex_src_type type = opcode == SM4_OP_SAMPLE_L   ? nir_tex_src_lod
                              : opcode == SM4_OP_SAMPLE_B ? nir_tex_src_bias
                                                          : nir_tex_src_comparator;
      add_source(request, type, sm4_scalar(t, first));
   }

   if (opcode == SM4_OP_SAMPLE_C_LZ)
      add_source(request, nir_tex_src_lod, nir_imm_float(b, 0));

   /* A literal 0 stands for no clamp (§5.9.4.6). */
   const struct sm4_operand *clamp = &t->instruction->operands[SM4_CLAMP_OPERAND];
   if (t->instruction->has_clamp && (clamp->file != SM4_FILE_IMMEDIATE32 || clamp->value[0]))
      add_source(request, nir_tex_src_min_lod, sm4_scalar(t, SM4_CLAMP_OPERAND));
}

static void
sample(struct sm4_translator *t, nir_texop op)
{
   const struct sm4_instruction *instruction = t->instruction;
   bool has_offset_operand = sm4_operand_kind(instruction->opcode, 2) == 'i';
   unsigned view = has_offset_operand ? 3 : 2;
   struct request request = {op, &instruction->operands[view], &instruction->operands[view + 1]};
   struct sm4_geometry geometry = geometry_of_operand(t, request.view);
   nir_builder *b = t->b;

   if (geometry.dim == GLSL_SAMPLER_DIM_3D &&
       (instruction->opcode == SM4_OP_SAMPLE_C || instruction->opcode == SM4_OP_SAMPLE_C_LZ)) {
      sm4_store_read(t, nir_imm_zero(b, 4, 32), NULL, request.view);
      return;
   }

   unsigned coordinates = geometry.axes + (geometry.is_array && op != nir_texop_lod);
   add_source(&request, nir_tex_src_coord, nir_trim_vector(b, sm4_source(t, 1), coordinates));
   add_sample_arguments(t, &request, view + 2, geometry.axes);

   if (has_offset_operand)
      add_source(&request, nir_tex_src_offset,
                 sign_extend(b, nir_trim_vector(b, sm4_source(t, 2), geometry.axes), 6));
   else if (instruction->extensions & BITFIELD_BIT(SM4_EXTENSION_OFFSETS) &&
            geometry.dim != GLSL_SAMPLER_DIM_CUBE && op != nir_texop_lod)
      add_source(&request, nir_tex_src_offset, immediate_offsets(t, geometry));

   issue_and_store(t, &request);
}

static void
load(struct sm4_translator *t, nir_texop op)
{
   struct request request = {op, &t->instruction->operands[2]};
   struct sm4_geometry geometry = geometry_of_operand(t, request.view);
   nir_builder *b = t->b;
   nir_def *address = sm4_source(t, 1);
   nir_def *moved =
      nir_iadd(b, address, nir_pad_vector_imm_int(b, immediate_offsets(t, geometry), 0, 4));

   add_source(&request, nir_tex_src_coord,
              nir_trim_vector(b, moved, geometry.axes + geometry.is_array));
   if (op == nir_texop_txf_ms)
      add_source(&request, nir_tex_src_ms_index, sm4_scalar(t, 3));
   else if (geometry.dim != GLSL_SAMPLER_DIM_BUF)
      add_source(&request, nir_tex_src_lod, nir_channel(b, address, 3));

   issue_and_store(t, &request);
}

nir_def *
sm4_resource_size(struct sm4_translator *t, const struct sm4_operand *operand)
{
   struct sm4_geometry geometry = geometry_of_operand(t, operand);
   struct request request = {nir_texop_txs, operand};
   nir_builder *b = t->b;

   if (operand->file == SM4_FILE_UAV)
      return nir_image_size(b, geometry.axes + geometry.is_array, 32,
                            sm4_index_value(t, &operand->index[0]), nir_imm_int(b, 0),
                            .image_dim = geometry.dim, .image_array = geometry.is_array);

   if (geometry.dim != GLSL_SAMPLER_DIM_BUF && geometry.dim != GLSL_SAMPLER_DIM_MS)
      add_source(&request, nir_tex_src_lod, nir_imm_int(b, 0));
   return issue(t, &request);
}

/* 1 if anything is bound, else 0. */
static nir_def *
count_bound(struct sm4_translator *t, const struct sm4_operand *operand)
{
   return nir_umin_imm(t->b, nir_channel(t->b, sm4_resource_size(t, operand), 0), 1);
}

static void
resource_info(struct sm4_translator *t)
{
   const struct sm4_operand *operand = &t->instruction->operands[2];
   struct sm4_geometry geometry = geometry_of_operand(t, operand);
   uint32_t controls = t->instruction->controls;
   nir_builder *b = t->b;

   nir_def *level = sm4_scalar(t, 1), *size = sm4_resource_size(t, operand);
   nir_def *zero = nir_imm_int(b, 0), *result[4] = {zero, zero, zero};
   result[3] = operand->file == SM4_FILE_UAV || geometry.dim == GLSL_SAMPLER_DIM_MS
                  ? count_bound(t, operand)
                  : issue(t, &(struct request){nir_texop_query_levels, operand});

   unsigned sides = size->num_components - geometry.is_array;
   for (unsigned i = 0; i < size->num_components; i++) {
      nir_def *length = nir_channel(b, size, i);
      if (i < sides)
         length = nir_umax_imm(b, nir_ushr(b, length, level), 1);
      result[i] = nir_bcsel(b, nir_ult(b, level, result[3]), length, zero);
   }

   for (unsigned i = 0; i < 4 && !(controls & SM4_RESINFO_UINT); i++) {
      result[i] = nir_u2f32(b, result[i]);
      if (controls & SM4_RESINFO_RECIPROCAL && i < sides)
         result[i] = nir_frcp(b, result[i]);
   }
   sm4_store(t, 0, sm4_swizzle(t, nir_vec(b, result, 4), operand));
}

/* How many samples there are, or how many places they have. */
static nir_def *
sample_count(struct sm4_translator *t, const struct sm4_operand *operand, bool places)
{
   if (operand->file == SM4_FILE_RASTERIZER)
      return nir_imm_int(
         t->b, places && t->key->center_pattern ? 1 : MAX2(t->key->rasterizer_samples, 1));

   nir_def *count = issue(t, &(struct request){nir_texop_texture_samples, operand});
   nir_instr_as_tex(count->parent_instr)->backend_flags = places;
   return count;
}

static void
sample_info(struct sm4_translator *t)
{
   const struct sm4_operand *operand = &t->instruction->operands[1];
   nir_def *count = sample_count(t, operand, false);

   if (!(t->instruction->controls & SM4_SAMPLE_INFO_UINT))
      count = nir_u2f32(t->b, count);
   sm4_store(t, 0, sm4_swizzle(t, nir_pad_vector_imm_int(t->b, count, 0, 4), operand));
}

static void
sample_position(struct sm4_translator *t)
{
   const struct sm4_operand *operand = &t->instruction->operands[1];
   nir_def *count = sample_count(t, operand, true);

   sm4_store(
      t, 0,
      sm4_swizzle(t, nir_load_sample_positions_amd(t->b, 32, sm4_scalar(t, 2), count), operand));
}

static void
evaluate(struct sm4_translator *t, nir_intrinsic_op op, nir_def *argument)
{
   struct sm4_evaluation evaluation = {op, argument};

   t->evaluation = &evaluation;
   nir_def *value = sm4_source(t, 1);
   t->evaluation = NULL;
   sm4_store(t, 0, value);
}

bool
sm4_translate_texture(struct sm4_translator *t)
{
   nir_builder *b = t->b;

   switch (t->instruction->opcode) {
   case SM4_OP_SAMPLE:
   case SM4_OP_SAMPLE_C:
      sample(t, nir_texop_tex);
      return true;
   case SM4_OP_SAMPLE_L:
   case SM4_OP_SAMPLE_C_LZ:
      sample(t, nir_texop_txl);
      return true;
   case SM4_OP_SAMPLE_B:
      sample(t, nir_texop_txb);
      return true;
   case SM4_OP_SAMPLE_D:
      sample(t, nir_texop_txd);
      return true;
   case SM4_OP_LOD:
      sample(t, nir_texop_lod);
      return true;
   case SM4_OP_GATHER4:
   case SM4_OP_GATHER4_C ... SM4_OP_GATHER4_PO_C:
      sample(t, nir_texop_tg4);
      return true;
   case SM4_OP_LD:
      load(t, nir_texop_txf);
      return true;
   case SM4_OP_LD_MS:
      load(t, nir_texop_txf_ms);
      return true;
   case SM4_OP_CHECK_ACCESS_FULLY_MAPPED:
      sm4_store(t, 0, nir_ineg(b, nir_b2i32(b, nir_ieq_imm(b, sm4_scalar(t, 1), 0))));
      return true;
   case SM4_OP_RESINFO:
      resource_info(t);
      return true;
   case SM4_OP_SAMPLE_INFO:
      sample_info(t);
      return true;
   case SM4_OP_SAMPLE_POS:
      sample_position(t);
      return true;
   case SM4_OP_EVAL_CENTROID:
      evaluate(t, nir_intrinsic_interp_deref_at_centroid, NULL);
      return true;
   case SM4_OP_EVAL_SAMPLE_INDEX:
      evaluate(t, nir_intrinsic_interp_deref_at_sample, sm4_scalar(t, 2));
      return true;
   case SM4_OP_EVAL_SNAPPED: {
      nir_def *sixteenths = sign_extend(b, nir_trim_vector(b, sm4_source(t, 2), 2), 4);
      evaluate(t, nir_intrinsic_interp_deref_at_offset,
               nir_fmul_imm(b, nir_i2f32(b, sixteenths), 1.0 / 16));
      return true;
   }
   default:
      return false;
   }
}
