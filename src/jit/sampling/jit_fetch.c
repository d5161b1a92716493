/* SPDX-License-Identifier: MIT */

/*
 * Fetches the footprint of every pixel on one level. A linear footprint is one long vector: all the
 * top left texels, then the top right, the bottom left and the bottom right.
 *
 * Nearly all footprints lie inside their level. Those need no address mode, and each of their rows
 * is one load. Everything that happens at an edge is behind one branch.
 */

#include "jit/sampling/jit_sample.h"

static void
spread_footprint(const struct jit_sample *s, struct jit_texels *texels)
{
   struct gallivm_state *g = s->g;
   ir_value one = ir_int(g, 1);

   texels->x = ir_concat(g, texels->x, ir_add(g, texels->x, one));
   if (texels->y) {
      ir_value row = ir_repeat(g, texels->y, 2 * s->lanes);

      texels->x = ir_repeat(g, texels->x, 4 * s->lanes);
      texels->y = ir_concat(g, row, ir_add(g, row, one));
   }
}

/* The image that holds a texel: a volume's slice, a layer, a face, or a face of a layer. */
static ir_value
image_index(const struct jit_sample *s, ir_value slice_or_face)
{
   if (slice_or_face && s->layer)
      return ir_add(s->g, slice_or_face, s->layer);
   return slice_or_face ? slice_or_face : s->layer;
}

static struct jit_texels
map_texels(const struct jit_sample *s, const struct jit_level *level, struct jit_texels texels)
{
   if (s->seamless) {
      jit_cube_cross_edges(s, level->size[0], &texels);
   } else {
      texels.x = jit_address_map(s, 0, texels.x, level->size[0]);
      if (texels.y)
         texels.y = jit_address_map(s, 1, texels.y, level->size[1]);
      texels.z = texels.z ? jit_address_map(s, 2, texels.z, level->size[2]) : s->face;
   }
   texels.z = image_index(s, texels.z);
   return texels;
}

static ir_value
any_at_edge(const struct jit_sample *s, const struct jit_level *level,
            const struct jit_texels *first)
{
   struct gallivm_state *g = s->g;
   ir_value one = ir_int(g, 1);
   ir_value inside = ir_unsigned_less(g, first->x, ir_sub(g, level->size[0], one));

   if (first->y)
      inside = ir_and(g, inside, ir_unsigned_less(g, first->y, ir_sub(g, level->size[1], one)));
   if (first->z)
      inside = ir_and(g, inside, ir_unsigned_less(g, first->z, level->size[2]));
   return ir_any(g, ir_not(g, inside));
}

static void
load_pairs(const struct jit_sample *s, const struct jit_level *level,
           const struct jit_texels *first, ir_value words[4])
{
   ir_value offset_B = jit_block_offset(s, level, first);

   if (first->y)
      offset_B = ir_concat(s->g, offset_B, ir_add(s->g, offset_B, level->row_B));
   jit_load_pairs(s, offset_B, words);
   jit_load_ahead(s, level, offset_B);
}

static void
load_inside(const struct jit_sample *s, const struct jit_level *level, struct jit_texels first,
            ir_value words[4])
{
   ir_value scattered[4] = {0};
   struct jit_window window;
   struct ir_branch branch;

   first.z = image_index(s, first.z ? first.z : s->face);
   if (!jit_window_applies(s)) {
      load_pairs(s, level, &first, words);
      return;
   }

   ir_seldom(s->g, &branch, ir_not(s->g, jit_window_find(s, level, &first, &window)));
   load_pairs(s, level, &first, scattered);
   ir_otherwise(&branch);
   jit_window_load(s, level, &window, words);
   ir_end(&branch);
   for (unsigned w = 0; w < 4 && scattered[w]; w++)
      words[w] = ir_merge(&branch, scattered[w], words[w]);
}

static void
load_mapped(const struct jit_sample *s, const struct jit_level *level,
            const struct jit_texels *texels, ir_value words[4])
{
   const struct jit_texels mapped = map_texels(s, level, *texels);

   if (s->compressed)
      jit_compressed_fetch(s, level, &mapped, words);
   else if (ir_length(mapped.x) == s->lanes)
      jit_load_points(s, level, jit_block_offset(s, level, &mapped), words);
   else
      jit_load_texels(s, jit_block_offset(s, level, &mapped), words);
}

/* Each texel is compared first, and the zeros and ones are then filtered (22.4.19). */
static void
compare(const struct jit_sample *s, struct jit_color *color)
{
   if (!s->reference)
      return;

   ir_value passes = ir_compare(s->g, s->compare_func, s->reference, color->channel[0]);
   color->channel[0] = ir_select(s->g, passes, ir_float(s->g, 1), ir_float(s->g, 0));
}

static bool
has_border(const struct jit_sample *s)
{
   bool border = false;

   for (unsigned axis = 0; axis < s->dims; axis++)
      border |= s->address[axis] == SAMPLER_ADDRESS_BORDER;
   return border;
}

static void
apply_border(const struct jit_sample *s, const struct jit_level *level,
             const struct jit_texels *texels, struct jit_color *color)
{
   const ir_value index[3] = {texels->x, texels->y, texels->z};
   struct jit_color border;

   jit_format_border(s, &border);
   compare(s, &border);

   for (unsigned axis = 0; axis < s->dims; axis++) {
      if (s->address[axis] != SAMPLER_ADDRESS_BORDER)
         continue;

      ir_value inside = ir_unsigned_less(s->g, index[axis], level->size[axis]);
      jit_foreach_channel(c, s)
         color->channel[c] = ir_select(s->g, inside, color->channel[c], border.channel[c]);
   }
}

static ir_value
reduce_footprint(struct gallivm_state *g, ir_value texels,
                 ir_value (*combine)(struct gallivm_state *, ir_value, ir_value))
{
   for (unsigned halving = 0; halving < 2; halving++)
      texels = combine(g, ir_part(g, texels, 0, 2), ir_part(g, texels, 1, 2));
   return texels;
}

/* Only three texels meet at a cube's corner, and the fourth is their mean (7.18.12). */
static void
fill_corners(const struct jit_sample *s, const struct jit_level *level,
             const struct jit_texels *texels, struct jit_color *color)
{
   struct gallivm_state *g = s->g;
   ir_value exists = ir_or(g, ir_unsigned_less(g, texels->x, level->size[0]),
                           ir_unsigned_less(g, texels->y, level->size[0]));

   jit_foreach_channel(c, s) {
      ir_value four = color->channel[c];
      ir_value three = ir_select(g, exists, four, ir_float(g, 0));
      ir_value thirds = ir_mul(g, three, ir_float(g, 1.0f / 3));
      ir_value mean = reduce_footprint(g, thirds, ir_add);

      /* Rounding must not carry it past the three (7.18.16.3). In this order NaN stays NaN. */
      mean = ir_max(g, reduce_footprint(g, four, ir_min), mean);
      mean = ir_min(g, reduce_footprint(g, four, ir_max), mean);
      color->channel[c] = ir_select(g, exists, four, mean);
   }
}

/* Replaces the texels that the texture does not have. */
static void
fill_outside(const struct jit_sample *s, const struct jit_level *level,
             const struct jit_texels *texels, struct jit_color *color)
{
   if (has_border(s))
      apply_border(s, level, texels, color);
   else if (s->seamless && !util_format_is_pure_integer(s->format->format))
      fill_corners(s, level, texels, color);
}

static void
fetch_pairs(const struct jit_sample *s, const struct jit_level *level,
            const struct jit_texels *first, struct jit_color *out)
{
   ir_value at_edge = any_at_edge(s, level, first), mapped[4] = {0}, words[4] = {0};
   struct jit_texels texels = *first;
   struct ir_branch branch;

   ir_seldom(s->g, &branch, at_edge);
   spread_footprint(s, &texels);
   load_mapped(s, level, &texels, mapped);
   ir_otherwise(&branch);
   load_inside(s, level, *first, words);
   ir_end(&branch);
   for (unsigned w = 0; w < 4 && words[w]; w++)
      words[w] = ir_merge(&branch, mapped[w], words[w]);

   texel_decode_steps(s->g, s->format, words, s->channels, out->channel);
   compare(s, out);
   if (!has_border(s) && !s->seamless)
      return;

   struct jit_color filled = *out;

   texels = *first;
   ir_seldom(s->g, &branch, at_edge);
   spread_footprint(s, &texels);
   fill_outside(s, level, &texels, &filled);
   ir_end(&branch);
   jit_foreach_channel(c, s)
      out->channel[c] = ir_merge(&branch, filled.channel[c], out->channel[c]);
}

static void
fetch_color(const struct jit_sample *s, const struct jit_level *level,
            const struct jit_texels *first, bool linear, struct jit_color *out)
{
   const bool packed = texel_is_packed(s->format);
   struct jit_texels texels = *first;

   if (linear && packed && !s->compressed && !s->tiled.tiling && s->format->block.bits <= 64) {
      fetch_pairs(s, level, first, out);
      return;
   }

   if (linear)
      spread_footprint(s, &texels);

   if (packed) {
      ir_value words[4];

      load_mapped(s, level, &texels, words);
      texel_decode_steps(s->g, s->format, words, s->channels, out->channel);
   } else {
      const struct jit_texels mapped = map_texels(s, level, texels);

      jit_block_fetch(s, level, &mapped, out);
   }
   compare(s, out);
   fill_outside(s, level, &texels, out);
}

/* The border lies in no tile, and a cube's corner stands for the three texels around it. */
static void
fetch_missing(const struct jit_sample *s, const struct jit_level *level, struct jit_texels texels,
              bool linear, struct jit_color *out)
{
   struct gallivm_state *g = s->g;

   if (linear)
      spread_footprint(s, &texels);

   const struct jit_texels mapped = map_texels(s, level, texels);
   const ir_value index[3] = {texels.x, texels.y, texels.z};
   ir_value missing = ir_not(g, jit_block_is_mapped(s, level, &mapped));

   for (unsigned axis = 0; axis < s->dims; axis++) {
      if (s->address[axis] == SAMPLER_ADDRESS_BORDER)
         missing = ir_and(g, missing, ir_unsigned_less(g, index[axis], level->size[axis]));
   }
   out->channel[JIT_CHANNEL_MISSING] = ir_select(g, missing, ir_float(g, 1), ir_float(g, 0));
   if (s->seamless)
      fill_corners(s, level, &texels, out);
}

/* FIRST holds indices before any address mode, and its z is a volume's slice or NULL. */
void
jit_fetch(const struct jit_sample *s, const struct jit_level *level, const struct jit_texels *first,
          bool linear, struct jit_color *out)
{
   struct jit_sample part = *s;

   part.channels = s->channels & PIPE_MASK_RGBA;
   fetch_color(&part, level, first, linear, out);

   part.channels = s->channels & ~PIPE_MASK_RGBA;
   if (part.channels)
      fetch_missing(&part, level, *first, linear, out);
}
