/* SPDX-License-Identifier: MIT */

#include "jit/tiles.h"

ir_value
tiles_memory(struct gallivm_state *g, ir_value tiling)
{
   return ir_read(g, ir_pointer_type(g), IR_READ(g, tiling, struct jit_tiling, memory));
}

static ir_value
read_word(struct gallivm_state *g, ir_value table, ir_value offset_B)
{
   if (ir_length(offset_B) == 1)
      return ir_read(g, ir_int_type(g, 32), ir_offset(g, table, offset_B));
   return ir_gather(g, table, offset_B, ir_int_type(g, 32));
}

#define LEVEL_WORD(member) \
   read_word(g, IR_MEMBER(g, tiling, struct jit_tiling, levels[0].member), level_B)

ir_value
tiles_locate(struct gallivm_state *g, ir_value tiling, struct tiled_block block, unsigned block_B)
{
   ir_value zero = ir_int(g, 0);
   ir_value level_B =
      block.level ? ir_mul(g, block.level, ir_int(g, sizeof(struct jit_tiled_level))) : zero;
   const ir_value index[3] = {block.x, block.y, block.z};
   const ir_value steps[3] = {ir_int(g, 1), LEVEL_WORD(row_tiles), LEVEL_WORD(slab_tiles)};
   ir_value tile = LEVEL_WORD(first_tile), shape = LEVEL_WORD(shape);
   ir_value within = block.sample ? block.sample : zero;

   for (int axis = 2; axis >= 0; axis--) {
      ir_value bits = ir_bits(g, shape, 8 * axis, 8), position = index[axis] ? index[axis] : zero;
      ir_value tiles = ir_ushr(g, position, bits);

      tile = ir_mad(g, tiles, steps[axis], tile);
      within = ir_add(g, ir_shl(g, ir_sub(g, within, tiles), bits), position);
   }

   ir_value start_B = read_word(g, IR_READ(g, tiling, struct jit_tiling, tiles_B),
                                ir_mul(g, tile, ir_int(g, sizeof(uint32_t))));
   return ir_mad(g, within, ir_int(g, block_B), ir_add(g, start_B, LEVEL_WORD(start_B)));
}

ir_value
tiles_is_mapped(struct gallivm_state *g, ir_value offset_B)
{
   return ir_less(g, ir_int(g, JIT_TILE_B - 1), offset_B);
}
