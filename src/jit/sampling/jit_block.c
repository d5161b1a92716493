/* SPDX-License-Identifier: MIT */

/* Finds a texel's block, and fetches from formats that are not simply packed. */

#include "jit/sampling/jit_sample.h"

#include "gallivm/lp_bld_format.h"

#include "jit/tiles.h"

static ir_value
block_index(struct gallivm_state *g, ir_value index, unsigned block_size)
{
   return LLVMBuildUDiv(g->builder, index, ir_const(index, block_size), "");
}

static ir_value
index_in_block(struct gallivm_state *g, ir_value index, unsigned block_size)
{
   return LLVMBuildURem(g->builder, index, ir_const(index, block_size), "");
}

static ir_value
tiled_offset(const struct jit_sample *s, const struct util_format_block *block,
             const struct jit_level *level, const struct jit_texels *texels)
{
   struct gallivm_state *g = s->g;
   const struct tiled_block place = {
      level->number,
      block_index(g, texels->x, block->width),
      texels->y ? block_index(g, texels->y, block->height) : NULL,
      texels->z ? ir_add(g, texels->z, s->tiled.first_layer) : s->tiled.first_layer,
   };

   return tiles_locate(g, s->tiled.tiling, place, block->bits / 8);
}

ir_value
jit_block_is_mapped(const struct jit_sample *s, const struct jit_level *level,
                    const struct jit_texels *texels)
{
   const struct util_format_description *stored = s->compressed ? s->compressed : s->format;

   return tiles_is_mapped(s->g, tiled_offset(s, &stored->block, level, texels));
}

ir_value
jit_block_offset(const struct jit_sample *s, const struct jit_level *level,
                 const struct jit_texels *texels)
{
   struct gallivm_state *g = s->g;
   const struct util_format_block *block = &s->format->block;
   ir_value offset_B = level->offset_B;

   if (s->tiled.tiling)
      return tiled_offset(s, block, level, texels);
   if (texels->z)
      offset_B = ir_mad(g, texels->z, level->image_B, offset_B);
   offset_B =
      ir_mad(g, block_index(g, texels->x, block->width), ir_int(g, block->bits / 8), offset_B);
   if (texels->y)
      offset_B = ir_mad(g, block_index(g, texels->y, block->height), level->row_B, offset_B);
   return offset_B;
}

/* gallivm decodes one texel for each pixel at a time. */
static void
fetch_with_gallivm(const struct jit_sample *s, ir_value offset_B, ir_value i, ir_value j,
                   struct jit_color *out)
{
   struct gallivm_state *g = s->g;
   const unsigned count = ir_length(offset_B) / s->lanes;
   ir_value parts[4][4], texel[4];

   for (unsigned k = 0; k < count; k++) {
      lp_build_fetch_rgba_soa(g, s->format, lp_build_texel_type(s->params->type, s->format), true,
                              s->base, ir_part(g, offset_B, k, count), ir_part(g, i, k, count),
                              ir_part(g, j, k, count), NULL, texel);
      jit_foreach_channel(c, s)
         parts[c][k] = texel[c];
   }

   jit_foreach_channel(c, s)
      out->channel[c] = ir_as_float(g, ir_join(g, parts[c], count));
}

void
jit_block_fetch(const struct jit_sample *s, const struct jit_level *level,
                const struct jit_texels *texels, struct jit_color *out)
{
   struct gallivm_state *g = s->g;
   ir_value offset_B = jit_block_offset(s, level, texels);
   ir_value i = index_in_block(g, texels->x, s->format->block.width);
   ir_value j = texels->y ? index_in_block(g, texels->y, s->format->block.height) : ir_const(i, 0);

   if (s->format->format == PIPE_FORMAT_R1_UNORM) {
      /* The leftmost texel is the top bit. */
      ir_value byte = jit_load(s, s->base, offset_B, 1);
      out->channel[0] = ir_to_float(g, ir_bits(g, ir_shl(g, byte, i), 7, 1));
   } else {
      fetch_with_gallivm(s, offset_B, i, j, out);
   }
}
