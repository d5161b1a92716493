/* SPDX-License-Identifier: MIT */

/* Finds a view's description, and the texel at whole coordinates. */

#include "jit/shader/translator.h"
#include "jit/texel.h"
#include "jit/tiles.h"

unsigned
view_rank(const struct translator *t, unsigned slot)
{
   unsigned rank = 0;

   for (unsigned i = 0; i < slot; i++)
      rank += BITSET_TEST(t->info->views, i);
   return rank;
}

static unsigned
image_rank(const struct translator *t, unsigned slot)
{
   return util_bitcount64(t->info->images & BITFIELD64_MASK(slot));
}

ir_value
view_address(struct gallivm_state *g, ir_value bindings, unsigned rank)
{
   return ir_at(g, IR_READ(g, bindings, struct jit_bindings, views),
                rank * sizeof(struct jit_view));
}

ir_value
image_address(const struct translator *t, unsigned slot)
{
   return ir_at(t->g, IR_READ(t->g, t->bindings, struct jit_bindings, images),
                image_rank(t, slot) * sizeof(struct jit_view));
}

const struct util_format_description *
image_format(const struct translator *t, unsigned slot)
{
   const enum pipe_format format = t->key[t->info->view_count + image_rank(t, slot)].view.format;

   return format == PIPE_FORMAT_NONE ? NULL : util_format_description(format);
}

bool
image_is_tiled(const struct translator *t, unsigned slot)
{
   return t->key[t->info->view_count + image_rank(t, slot)].view.tiled;
}

static ir_value
level_entry(struct gallivm_state *g, ir_value table, ir_value level)
{
   if (ir_length(level) == 1)
      return ir_read(g, ir_int_type(g, 32), ir_element(g, table, level, 4));
   return ir_gather(g, table, ir_mul(g, level, ir_int(g, 4)), ir_int_type(g, 32));
}

#define LEVEL_ENTRY(table) level_entry(g, IR_MEMBER(g, view, struct jit_view, table), level)

static ir_value
level_size(const struct translator *t, ir_value view, unsigned axis, ir_value level)
{
   ir_value size = VIEW(t, view, size[axis]);

   /* An empty slot's size stays zero. */
   return ir_max(t->g, ir_ushr(t->g, size, level), ir_min(t->g, size, ir_int(t->g, 1)));
}

static struct texel_place
locate_tiled(struct gallivm_state *g, ir_value view, struct tiled_block block, unsigned block_B,
             ir_value inside)
{
   ir_value tiling = IR_READ(g, view, struct jit_view, tiling);
   ir_value *const parts[] = {&block.x, &block.y, &block.z, &block.sample};

   for (unsigned i = 0; i < ARRAY_SIZE(parts); i++)
      *parts[i] = *parts[i] ? ir_select(g, inside, *parts[i], ir_int(g, 0)) : NULL;

   ir_value offset_B = tiles_locate(g, tiling, block, block_B);
   ir_value is_mapped = tiles_is_mapped(g, offset_B);

   return (struct texel_place){tiles_memory(g, tiling), offset_B, ir_and(g, inside, is_mapped),
                               ir_and(g, inside, ir_not(g, is_mapped))};
}

struct texel_place
view_locate_tiled_byte(struct gallivm_state *g, ir_value view, ir_value offset_B, ir_value inside)
{
   ir_value byte = ir_add(g, offset_B, IR_READ(g, view, struct jit_view, origin));

   return locate_tiled(g, view, (struct tiled_block){.x = byte}, 1, inside);
}

ir_value
view_status(const struct translator *t, ir_value missing)
{
   ir_value zero = ir_float(t->g, 0);

   return missing ? ir_select(t->g, missing, ir_float(t->g, 1), zero) : zero;
}

struct texel_place
view_locate(const struct translator *t, ir_value view, bool is_tiled, nir_src coordinates,
            enum glsl_sampler_dim dim, bool is_array, ir_value level, ir_value sample,
            unsigned size_B)
{
   struct gallivm_state *g = t->g;
   const unsigned axes = glsl_get_sampler_dim_coordinate_components(dim);
   ir_value zero = ir_int(g, 0), first = VIEW(t, view, first_level);

   level = level ? level : zero;
   sample = sample ? sample : zero;

   ir_value inside =
      ir_not(g, ir_unsigned_less(g, ir_sub(g, VIEW(t, view, last_level), first), level));
   level = ir_add(g, first, ir_select(g, inside, level, zero));
   inside = ir_and(g, inside, ir_unsigned_less(g, sample, VIEW(t, view, samples)));

   ir_value offset_B = ir_mad(g, sample, VIEW(t, view, sample_B), LEVEL_ENTRY(offset_B));
   ir_value position[3] = {zero, zero, zero};

   for (unsigned i = 0; i < axes + is_array; i++) {
      const unsigned axis = i < axes ? i : 2;
      ir_value coordinate = position[axis] = source_int(t, coordinates, i);
      ir_value step_B = axis == 0   ? ir_int(g, size_B)
                        : axis == 1 ? LEVEL_ENTRY(row_B)
                                    : LEVEL_ENTRY(image_B);

      inside = ir_and(
         g, inside,
         ir_unsigned_less(g, coordinate, level_size(t, view, axis, i < axes ? level : zero)));
      offset_B = ir_mad(g, coordinate, step_B, offset_B);
   }

   if (!is_tiled) {
      return (struct texel_place){VIEW(t, view, data),
                                  to_lanes(t, ir_select(g, inside, offset_B, zero)),
                                  to_lanes(t, inside)};
   }
   if (dim == GLSL_SAMPLER_DIM_BUF)
      return view_locate_tiled_byte(g, view, offset_B, to_lanes(t, inside));

   const struct tiled_block block = {level, position[0], position[1],
                                     ir_add(g, position[2], VIEW(t, view, origin)), sample};
   return locate_tiled(g, view, block, size_B, to_lanes(t, inside));
}

/* Neighbouring pixels, or threads, mostly use neighbouring texels. */
static ir_value
view_reorder(const struct translator *t, ir_value lanes)
{
   return t->info->stage == MESA_SHADER_FRAGMENT ? block_reorder(t->g, lanes) : lanes;
}

static void
prefetch_runs(const struct translator *t, ir_value data, ir_value offset_B, unsigned size_B)
{
   struct gallivm_state *g = t->g;

   if (t->info->stage == MESA_SHADER_FRAGMENT) {
      ir_value first_B = ir_lane(g, offset_B, ir_int(g, 0));
      ir_value row_B = ir_sub(g, ir_lane(g, offset_B, ir_int(g, IR_RUN_LANES)), first_B);

      block_prefetch(&t->block, ir_offset(g, data, first_B), row_B, size_B);
   }
}

void
load_scattered(const struct translator *t, ir_value data, ir_value offset_B, unsigned size_B,
               ir_value words[4])
{
   struct gallivm_state *g = t->g;
   const unsigned count = DIV_ROUND_UP(size_B, 4);
   ir_value ordered_B = view_reorder(t, offset_B), quick[4];
   struct ir_branch branch;

   ir_if(g, &branch, ir_is_runs(g, ordered_B, size_B));
   ir_load_runs(g, data, ordered_B, size_B, quick);
   prefetch_runs(t, data, ordered_B, size_B);
   for (unsigned word = 0; word < count; word++)
      quick[word] = view_reorder(t, quick[word]);
   ir_otherwise(&branch);
   ir_load_words(g, data, offset_B, size_B, words);
   ir_end(&branch);

   for (unsigned word = 0; word < count; word++)
      words[word] = ir_merge(&branch, quick[word], words[word]);
}

void
store_scattered(const struct translator *t, ir_value data, ir_value offset_B, unsigned size_B,
                const ir_value words[4])
{
   struct gallivm_state *g = t->g;
   ir_value ordered_B = view_reorder(t, offset_B), ordered[4];
   struct ir_branch branch;

   ir_if(g, &branch, ir_is_runs(g, ordered_B, size_B));
   for (unsigned word = 0; word < DIV_ROUND_UP(size_B, 4); word++)
      ordered[word] = view_reorder(t, words[word]);
   ir_store_runs(g, data, ordered_B, size_B, ordered);
   prefetch_runs(t, data, ordered_B, size_B);
   ir_otherwise(&branch);
   ir_store_words(g, data, offset_B, size_B, words);
   ir_end(&branch);
}

/* Outside, the channels that the format has are zero, and the others have their default (§22.4.6).
 */
void
view_load(const struct translator *t, struct texel_place place,
          const struct util_format_description *format, ir_value rgba[4])
{
   struct gallivm_state *g = t->g;
   const unsigned size_B = format->block.bits / 8;
   ir_value words[4];

   load_scattered(t, place.data, place.offset_B, size_B, words);
   for (unsigned word = 0; word < DIV_ROUND_UP(size_B, 4); word++)
      words[word] = ir_select(g, place.inside, words[word], ir_int(g, 0));
   texel_decode(g, format, words, rgba);
}

/* Of the view's first level. */
void
view_define_size(struct translator *t, nir_def *def, ir_value view, enum glsl_sampler_dim dim,
                 bool is_array)
{
   struct gallivm_state *g = t->g;
   const unsigned axes = def->num_components - is_array;

   for (unsigned axis = 0; axis < axes; axis++)
      value_define(t, def, axis, level_size(t, view, axis, VIEW(t, view, first_level)));
   if (is_array) {
      value_define(t, def, axes,
                   ir_binary(g, LLVMUDiv, VIEW(t, view, size[2]),
                             ir_int(g, dim == GLSL_SAMPLER_DIM_CUBE ? 6 : 1)));
   }
}
