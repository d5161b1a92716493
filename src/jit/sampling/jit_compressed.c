/* SPDX-License-Identifier: MIT */

/*
 * Reads a compressed texture that has no decoded copy. The texels come as the copy would hold
 * them, and from there on the code is the same as for the copy.
 */

#include "jit/sampling/jit_sample.h"

#include "gallivm/lp_bld_format.h"
#include "gallivm/lp_bld_swizzle.h"

#include "jit/sampling/jit_decode.h"

static unsigned
texel_size_B(const struct jit_sample *s)
{
   return MAX2(s->format->block.bits / 8, 4);
}

/* Returns the address of the texels, which lie one after another on the stack. */
static ir_value
call_decoder(const struct jit_sample *s, const struct jit_level *level,
             const struct jit_texels *texels)
{
   struct gallivm_state *g = s->g;
   struct jit_sample blocks = *s;

   blocks.format = s->compressed;

   ir_value place = ir_shl(g, jit_block_offset(&blocks, level, texels), ir_int(g, 1));

   place = ir_add(g, place, ir_bits(g, texels->x, 0, 2));
   if (texels->y)
      place = ir_mad(g, ir_bits(g, texels->y, 0, 2), ir_int(g, JIT_BLOCK_SIDE), place);

   const unsigned count = ir_length(place);
   LLVMTypeRef i32 = LLVMInt32TypeInContext(g->context);
   ir_value places = lp_build_alloca_undef(g, LLVMArrayType(i32, count), "");
   ir_value words = lp_build_alloca_undef(g, LLVMArrayType(i32, count * texel_size_B(s) / 4), "");
   ir_value args[] = {ir_int(g, util_format_linear(s->compressed->format)), s->base, places,
                      ir_int(g, count), words};
   LLVMTypeRef pointer = LLVMTypeOf(words), types[] = {i32, pointer, pointer, i32, pointer};
   LLVMTypeRef type =
      LLVMFunctionType(LLVMVoidTypeInContext(g->context), types, ARRAY_SIZE(types), false);
   ir_value decoder = LLVMGetNamedFunction(g->module, JIT_DECODE_TEXELS_SYMBOL);

   if (!decoder)
      decoder = LLVMAddFunction(g->module, JIT_DECODE_TEXELS_SYMBOL, type);
   LLVMSetAlignment(LLVMBuildStore(g->builder, place, places), 4);
   LLVMBuildCall2(g->builder, type, decoder, args, ARRAY_SIZE(args), "");
   return words;
}

/* From 5 or 6 bits to 8, by repeating the top ones. */
static ir_value
widen_channel(struct gallivm_state *g, ir_value endpoints, unsigned first, unsigned bits)
{
   ir_value value = ir_bits(g, endpoints, first, bits);

   return ir_or(g, ir_shl(g, value, ir_int(g, 8 - bits)),
                ir_ushr(g, value, ir_int(g, 2 * bits - 8)));
}

/* BC1 costs less to decode for each texel than to look up. The values are those of jit_decode.c. */
static ir_value
decode_bc1(const struct jit_sample *s, const struct jit_level *level,
           const struct jit_texels *texels)
{
   struct gallivm_state *g = s->g;
   struct jit_sample blocks = *s;
   ir_value block[4], number = ir_bits(g, texels->x, 0, 2);

   blocks.format = s->compressed;
   jit_load_texels(&blocks, jit_block_offset(&blocks, level, texels), block);
   if (texels->y)
      number = ir_mad(g, ir_bits(g, texels->y, 0, 2), ir_int(g, JIT_BLOCK_SIDE), number);

   /* For each of the four codes, a byte has the endpoints' weights in sixths (19.5.6). */
   ir_value code = ir_bits(g, ir_ushr(g, block[1], ir_add(g, number, number)), 0, 2);
   ir_value has_four = ir_less(g, ir_bits(g, block[0], 16, 16), ir_bits(g, block[0], 0, 16));
   ir_value weights =
      ir_ushr(g, ir_select(g, has_four, ir_int(g, 0x42246006), ir_int(g, 0x00336006)),
              ir_shl(g, code, ir_int(g, 3)));
   ir_value color = ir_int(g, (int32_t)0xff000000);

   if (util_format_has_alpha(s->compressed->format))
      color = ir_select(g, ir_nonzero(g, ir_bits(g, weights, 0, 8)), color, ir_int(g, 0));

   for (unsigned c = 0; c < 3; c++) {
      const unsigned first = c == 0 ? 11 : c == 1 ? 5 : 0, bits = c == 1 ? 6 : 5;
      ir_value sum = ir_mul(g, widen_channel(g, block[0], first, bits), ir_bits(g, weights, 0, 4));

      sum = ir_mad(g, widen_channel(g, block[0], 16 + first, bits), ir_bits(g, weights, 4, 4), sum);
      sum = ir_ushr(g, ir_mul(g, sum, ir_int(g, DIV_ROUND_UP(1 << 16, 6))), ir_int(g, 16));
      color = ir_or(g, color, ir_shl(g, sum, ir_int(g, 8 * c)));
   }
   return color;
}

void
jit_compressed_fetch(const struct jit_sample *s, const struct jit_level *level,
                     const struct jit_texels *texels, ir_value words[4])
{
   if (s->compressed->layout != UTIL_FORMAT_LAYOUT_S3TC || s->compressed->block.bits != 64) {
      jit_load_array(s->g, call_decoder(s, level, texels), ir_length(texels->x),
                     texel_size_B(s) / 4, words);
      return;
   }

   /* In this format alone, the zeros of a tile that is not mapped would be opaque. */
   words[0] = decode_bc1(s, level, texels);
   if (s->tiled.tiling)
      words[0] = ir_select(s->g, jit_block_is_mapped(s, level, texels), words[0], ir_int(s->g, 0));
}

/* The ld instruction. gallivm converts the texels, as it does those of a copy. */
void
jit_compressed_load(const struct jit_sample *s, ir_value out[4])
{
   struct gallivm_state *g = s->g;
   const struct lp_static_texture_state *view = s->texture;
   const unsigned char swizzles[] = {view->swizzle_r, view->swizzle_g, view->swizzle_b,
                                     view->swizzle_a};
   struct jit_texels texels;
   struct jit_level level;
   ir_value exists = jit_texture_locate(s, &level, &texels);
   ir_value *const index[3] = {&texels.x, &texels.y, &texels.z};

   for (unsigned axis = 0; axis < s->dims; axis++)
      exists = ir_and(g, exists, ir_unsigned_less(g, *index[axis], level.size[axis]));
   for (unsigned axis = 0; axis < s->dims; axis++)
      *index[axis] = ir_select(g, exists, *index[axis], ir_int(g, 0));

   if (s->tiled.tiling) {
      ir_value is_mapped = jit_block_is_mapped(s, &level, &texels);

      if (s->tiled.missing)
         *s->tiled.missing = ir_and(g, exists, ir_not(g, is_mapped));
      exists = ir_and(g, exists, is_mapped);
   }

   ir_value offsets_B[LP_MAX_VECTOR_LENGTH], zero = ir_const(texels.x, 0);
   struct lp_build_context floats;

   for (unsigned lane = 0; lane < s->lanes; lane++)
      offsets_B[lane] = ir_int(g, lane * texel_size_B(s));
   lp_build_fetch_rgba_soa(g, s->format, s->params->type, true, call_decoder(s, &level, &texels),
                           LLVMConstVector(offsets_B, s->lanes), zero, zero, NULL, out);

   /* Out of range is zero in each channel that the format has (22.4.6). */
   for (unsigned c = 0; c < 4; c++) {
      if (s->format->swizzle[c] <= PIPE_SWIZZLE_W)
         out[c] = ir_select(g, exists, out[c], ir_float(g, 0));
   }
   lp_build_context_init(&floats, g, s->params->type);
   lp_build_swizzle_soa_inplace(&floats, out, swizzles);
}
