/* SPDX-License-Identifier: MIT */

/* Texture instructions. Samples go through gallivm, whose hook leads to src/jit/sampling. */

#include "gallivm/lp_bld_nir.h"

#include "jit/sampling/jit_tiled.h"
#include "jit/shader/translator.h"
#include "jit/texel.h"

/* In a shader with more, equal samples share a function. */
#define MAX_INLINE_SAMPLES 8

/* llvmpipe's own sampler takes no more. */
#define STOCK_LANES 8

#define VIEW_READER(name, member)                                                     \
   static ir_value name(struct gallivm_state *g, LLVMTypeRef type, ir_value bindings, \
                        unsigned rank, ir_value unused)                               \
   {                                                                                  \
      return IR_READ(g, view_address(g, bindings, rank), struct jit_view, member);    \
   }

#define VIEW_TABLE(name, member)                                                      \
   static ir_value name(struct gallivm_state *g, LLVMTypeRef type, ir_value bindings, \
                        unsigned rank, ir_value unused, LLVMTypeRef *table_type)      \
   {                                                                                  \
      if (table_type)                                                                 \
         *table_type = LLVMArrayType(ir_int_type(g, 32), PIPE_MAX_TEXTURE_LEVELS);    \
      return IR_MEMBER(g, view_address(g, bindings, rank), struct jit_view, member);  \
   }

#define SAMPLER_READER(name, access, member)                                                      \
   static ir_value name(struct gallivm_state *g, LLVMTypeRef type, ir_value bindings,             \
                        unsigned rank)                                                            \
   {                                                                                              \
      ir_value samplers = IR_READ(g, bindings, struct jit_bindings, samplers);                    \
      return access(g, ir_at(g, samplers, rank * sizeof(struct jit_sampler)), struct jit_sampler, \
                    member);                                                                      \
   }

VIEW_READER(read_data, data)
VIEW_READER(read_width, size[0])
VIEW_READER(read_height, size[1])
VIEW_READER(read_depth, size[2])
VIEW_READER(read_first_level, first_level)
VIEW_READER(read_last_level, last_level)
VIEW_TABLE(find_offsets, offset_B)
VIEW_TABLE(find_rows, row_B)
VIEW_TABLE(find_images, image_B)
SAMPLER_READER(read_min_lod, IR_READ, min_lod)
SAMPLER_READER(read_max_lod, IR_READ, max_lod)
SAMPLER_READER(read_lod_bias, IR_READ, lod_bias)
SAMPLER_READER(find_border, IR_MEMBER, border)

static ir_value
find_scratch(struct gallivm_state *g, LLVMTypeRef type, ir_value thread)
{
   return IR_MEMBER(g, thread, struct jit_thread, sampler_scratch);
}

static const struct lp_sampler_dynamic_state readers = {
   .base_ptr = read_data,
   .width = read_width,
   .height = read_height,
   .depth = read_depth,
   .first_level = read_first_level,
   .last_level = read_last_level,
   .mip_offsets = find_offsets,
   .row_stride = find_rows,
   .img_stride = find_images,
   .min_lod = read_min_lod,
   .max_lod = read_max_lod,
   .lod_bias = read_lod_bias,
   .border_color = find_border,
   .scratch_ptr = find_scratch,
};

/* The operands as gallivm wants them, for one of so many parts of the lanes. */
struct operands {
   unsigned part, parts;
   ir_value coordinates[5], offsets[3], lod, min_lod;
   struct lp_derivatives derivatives;
};

static void
read_source(const struct translator *t, const nir_tex_instr *tex, nir_tex_src_type type,
            const struct operands *operands, ir_value *values)
{
   const int index = nir_tex_instr_src_index(tex, type);

   for (unsigned i = 0; index >= 0 && i < nir_src_num_components(tex->src[index].src); i++) {
      const bool is_float = nir_tex_instr_src_type(tex, index) == nir_type_float;
      ir_value value = (is_float ? source_float : source_int)(t, tex->src[index].src, i);

      values[i] = ir_part(t->g, to_lanes(t, value), operands->part, operands->parts);
   }
}

static void
read_operands(const struct translator *t, const nir_tex_instr *tex, struct operands *operands)
{
   ir_value *coordinates = operands->coordinates;

   read_source(t, tex, nir_tex_src_coord, operands, coordinates);
   if (tex->is_array && tex->sampler_dim == GLSL_SAMPLER_DIM_1D)
      coordinates[2] = coordinates[1];
   for (unsigned i = 1; i < ARRAY_SIZE(operands->coordinates); i++)
      coordinates[i] = coordinates[i] ? coordinates[i] : ir_const(coordinates[0], 0);

   read_source(t, tex, nir_tex_src_comparator, operands, &coordinates[4]);
   read_source(t, tex, nir_tex_src_offset, operands, operands->offsets);
   read_source(t, tex, nir_tex_src_bias, operands, &operands->lod);
   read_source(t, tex, nir_tex_src_lod, operands, &operands->lod);
   read_source(t, tex, nir_tex_src_min_lod, operands, &operands->min_lod);
   read_source(t, tex, nir_tex_src_ddx, operands, operands->derivatives.ddx);
   read_source(t, tex, nir_tex_src_ddy, operands, operands->derivatives.ddy);
}

static struct jit_tiled_sample
describe_tiles(const struct translator *t, const nir_tex_instr *tex, unsigned rank,
               ir_value min_lod, ir_value *missing)
{
   ir_value view = view_address(t->g, t->bindings, rank);

   if (!t->key[rank].view.tiled)
      return (struct jit_tiled_sample){.min_lod = min_lod};
   return (struct jit_tiled_sample){VIEW(t, view, tiling), VIEW(t, view, origin), min_lod,
                                    tex->is_sparse ? missing : NULL};
}

/* This and the next return the lanes that miss a tile, or NULL. */
static ir_value
sample(struct translator *t, nir_tex_instr *tex, unsigned rank, ir_value texel[4])
{
   const unsigned sampler_rank =
      util_bitcount(t->info->samplers & BITFIELD_MASK(tex->sampler_index));
   const struct lp_static_texture_state *view = &t->key[rank].view;
   struct lp_static_sampler_state sampler = {0};
   struct lp_sampler_dynamic_state dynamic = readers;
   const unsigned count = nir_tex_instr_result_size(tex);
   ir_value results[4][JIT_LANES / STOCK_LANES], missing[JIT_LANES / STOCK_LANES];

   if (nir_tex_instr_need_sampler(tex))
      sampler = t->key[t->info->view_count + t->info->image_count + sampler_rank].sampler;

   const unsigned parts = sampler.extension ? 1 : JIT_LANES / STOCK_LANES;

   for (unsigned part = 0; part < parts; part++) {
      struct operands operands = {part, parts};

      read_operands(t, tex, &operands);

      const struct lp_sampler_params p = {
         .type = lp_type_float_vec(32, 32 * JIT_LANES / parts),
         .texture_index = rank,
         .sampler_index = sampler_rank,
         .sample_key = lp_build_nir_sample_key(t->info->stage, tex) & ~LP_SAMPLER_RESIDENCY,
         .resources_ptr = t->bindings,
         .thread_data_ptr = t->thread,
         .coords = operands.coordinates,
         .offsets = operands.offsets,
         .lod = operands.lod,
         .derivs = tex->op == nir_texop_txd ? &operands.derivatives : NULL,
         .texel = texel,
      };

      missing[part] = LLVMConstNull(LLVMVectorType(ir_int_type(t->g, 1), JIT_LANES / parts));
      if (view->tiled || operands.min_lod) {
         const struct jit_tiled_sample tiled =
            describe_tiles(t, tex, rank, operands.min_lod, &missing[part]);

         jit_sample_tiled(view, &sampler, &dynamic, t->g, &p, &tiled);
      } else if (sampler.extension && t->info->sample_instructions <= MAX_INLINE_SAMPLES) {
         lp_build_sample_soa_code(t->g, view, &sampler, &dynamic, p.type, p.sample_key, rank,
                                  sampler_rank, NULL, t->bindings, NULL, t->thread, p.coords,
                                  p.offsets, p.derivs, p.lod, NULL, texel);
      } else {
         lp_build_sample_soa(view, &sampler, &dynamic, t->g, &p);
      }
      for (unsigned c = 0; c < count; c++)
         results[c][part] = texel[c];
   }

   for (unsigned c = 0; c < count; c++)
      texel[c] = ir_join(t->g, results[c], parts);
   return tex->is_sparse ? ir_join(t->g, missing, parts) : NULL;
}

static ir_value
optional_source(const struct translator *t, const nir_tex_instr *tex, nir_tex_src_type type)
{
   const int index = nir_tex_instr_src_index(tex, type);

   return index < 0 ? NULL : source_int(t, tex->src[index].src, 0);
}

static ir_value
load(struct translator *t, nir_tex_instr *tex, unsigned rank, ir_value texel[4])
{
   const struct lp_static_texture_state *key = &t->key[rank].view;
   const struct util_format_description *format = util_format_description(key->format);
   const unsigned swizzle[] = {key->swizzle_r, key->swizzle_g, key->swizzle_b, key->swizzle_a};
   ir_value view = view_address(t->g, t->bindings, rank), rgba[4];
   const struct texel_place place = view_locate(
      t, view, key->tiled, tex->src[nir_tex_instr_src_index(tex, nir_tex_src_coord)].src,
      tex->sampler_dim, tex->is_array, optional_source(t, tex, nir_tex_src_lod),
      optional_source(t, tex, nir_tex_src_ms_index), format->block.bits / 8);

   view_load(t, place, format, rgba);
   for (unsigned c = 0; c < 4; c++)
      texel[c] =
         swizzle[c] > PIPE_SWIZZLE_W ? texel_constant(t->g, format, swizzle[c]) : rgba[swizzle[c]];
   return place.missing;
}

static bool
is_plain_load(const nir_tex_instr *tex, enum pipe_format format)
{
   return !nir_tex_instr_need_sampler(tex) && texel_is_packed(util_format_description(format));
}

ir_value
read_texels(struct translator *t, nir_tex_instr *tex, unsigned rank, ir_value texel[4])
{
   return (is_plain_load(tex, t->key[rank].view.format) ? load : sample)(t, tex, rank, texel);
}

/* An empty slot has no levels and no samples. */
static void
query(struct translator *t, nir_tex_instr *tex, ir_value view)
{
   struct gallivm_state *g = t->g;
   ir_value samples = VIEW(t, view, samples);

   if (tex->op == nir_texop_txs) {
      view_define_size(t, &tex->def, view, tex->sampler_dim, tex->is_array);
   } else if (tex->op == nir_texop_texture_samples) {
      value_define(t, &tex->def, 0, tex->backend_flags ? VIEW(t, view, sample_positions) : samples);
   } else {
      value_define(t, &tex->def, 0,
                   ir_add(g, ir_sub(g, VIEW(t, view, last_level), VIEW(t, view, first_level)),
                          ir_min(g, samples, ir_int(g, 1))));
   }
}

/* Whether a filter's arithmetic can give a NaN whose bits are seen. */
static bool
makes_nan(const struct translator *t, const nir_tex_instr *tex, enum pipe_format format)
{
   return t->definitions[tex->def.index].bits_are_seen && tex->op != nir_texop_tg4 &&
          !is_plain_load(tex, format) && (tex->op == nir_texop_lod || util_format_is_float(format));
}

void
emit_texture(struct translator *t, nir_tex_instr *tex)
{
   const unsigned rank = view_rank(t, tex->texture_index);
   const enum pipe_format format = t->key[rank].view.format;
   const unsigned count = nir_tex_instr_result_size(tex);
   ir_value zero = ir_float(t->g, 0), texel[5] = {zero, zero, zero, zero}, missing = NULL;

   if (nir_tex_instr_is_query(tex) && tex->op != nir_texop_lod) {
      query(t, tex, view_address(t->g, t->bindings, rank));
      return;
   }

   if (format != PIPE_FORMAT_NONE) {
      missing = read_texels(t, tex, rank, texel);
      for (unsigned c = 0; c < count && makes_nan(t, tex, format); c++)
         texel[c] = ir_canonical_nan(t->g, texel[c]);
   }
   texel[count] = view_status(t, missing);
   value_define_all(t, &tex->def, texel);
}
