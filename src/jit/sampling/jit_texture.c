/* SPDX-License-Identifier: MIT */

/* Reads the sizes and the layout of the bound view, which are data and not part of the variant. */

#include "jit/sampling/jit_sample.h"

#include "gallivm/lp_bld_intr.h"
#include "util/u_cpu_detect.h"

#include "jit/tiles.h"

#define TEXTURE_ARGUMENTS(s) \
   (s)->g, (s)->params->resources_type, (s)->params->resources_ptr, (s)->params->texture_index, NULL

void
jit_texture_init(struct jit_sample *s)
{
   s->base = s->tiled.tiling ? tiles_memory(s->g, s->tiled.tiling)
                             : s->dynamic->base_ptr(TEXTURE_ARGUMENTS(s));
   s->size[0] = s->dynamic->width(TEXTURE_ARGUMENTS(s));
   s->size[1] = ir_zero_extend(s->g, s->dynamic->height(TEXTURE_ARGUMENTS(s)));
   s->size[2] = ir_zero_extend(s->g, s->dynamic->depth(TEXTURE_ARGUMENTS(s)));

   if (s->texture->level_zero_only) {
      s->first_level = s->last_level = ir_int(s->g, 0);
   } else {
      s->first_level = ir_zero_extend(s->g, s->dynamic->first_level(TEXTURE_ARGUMENTS(s)));
      s->last_level = ir_zero_extend(s->g, s->dynamic->last_level(TEXTURE_ARGUMENTS(s)));
   }
}

ir_value
jit_texture_size(const struct jit_sample *s, unsigned axis, ir_value level)
{
   return ir_max(s->g, ir_ushr(s->g, s->size[s->cube ? 0 : axis], level), ir_int(s->g, 1));
}

static ir_value
look_up(const struct jit_sample *s, ir_value table, ir_value level, bool per_quad)
{
   struct gallivm_state *g = s->g;
   LLVMTypeRef i32 = LLVMInt32TypeInContext(g->context);

   if (ir_length(level) == 1)
      return LLVMBuildLoad2(g->builder, i32, LLVMBuildGEP2(g->builder, i32, table, &level, 1, ""),
                            "");

   /* The whole table fits in one register. */
   if (util_get_cpu_caps()->has_avx512f) {
      LLVMTypeRef type = LLVMVectorType(i32, PIPE_MAX_TEXTURE_LEVELS);
      ir_value entries = LLVMBuildLoad2(g->builder, type, table, "");

      LLVMSetAlignment(entries, 4);
      entries = lp_build_intrinsic_binary(g->builder, "llvm.x86.avx512.permvar.si.512", type,
                                          entries, ir_repeat(g, level, PIPE_MAX_TEXTURE_LEVELS));
      return ir_part(g, entries, 0, PIPE_MAX_TEXTURE_LEVELS / s->lanes);
   }

   /* LLVM drops the loads of the lanes that a quad does not use. */
   ir_value entries = jit_load(s, table, ir_shl(g, level, ir_int(g, 2)), 4);
   return per_quad ? ir_quad_corner(g, entries, 0) : entries;
}

void
jit_texture_level(const struct jit_sample *s, ir_value level, bool per_quad, struct jit_level *out)
{
   out->number = level;
   for (unsigned axis = 0; axis < s->dims; axis++)
      out->size[axis] = jit_texture_size(s, axis, level);

   out->offset_B = look_up(s, s->dynamic->mip_offsets(TEXTURE_ARGUMENTS(s), NULL), level, per_quad);
   out->row_B = look_up(s, s->dynamic->row_stride(TEXTURE_ARGUMENTS(s), NULL), level, per_quad);
   out->image_B = NULL;
   if (s->layer || s->cube || s->dims == 3)
      out->image_B =
         look_up(s, s->dynamic->img_stride(TEXTURE_ARGUMENTS(s), NULL), level, per_quad);
}

/*
 * Reads the operands of ld. Returns whether the level and the layer exist, and gives the first of
 * each where they do not. The other indices are not checked.
 */
ir_value
jit_texture_locate(const struct jit_sample *s, struct jit_level *level, struct jit_texels *texels)
{
   struct gallivm_state *g = s->g;
   ir_value count = ir_add(g, ir_sub(g, s->last_level, s->first_level), ir_int(g, 1));
   ir_value number = s->params->lod ? ir_as_int(g, s->params->lod) : ir_int(g, 0);
   ir_value exists = ir_unsigned_less(g, number, count), index[3] = {0};

   number = ir_add(g, s->first_level, ir_select(g, exists, number, ir_int(g, 0)));
   jit_texture_level(s, number, false, level);
   for (unsigned axis = 0; axis < s->dims; axis++) {
      index[axis] = ir_as_int(g, s->coord[axis]);
      if (s->params->offsets && s->params->offsets[axis])
         index[axis] = ir_add(g, index[axis], s->params->offsets[axis]);
   }

   if (s->layer) {
      ir_value layer = ir_as_int(g, s->params->coords[2]);

      exists = ir_and(g, exists, ir_unsigned_less(g, layer, s->size[2]));
      index[2] = ir_select(g, exists, layer, ir_int(g, 0));
   }
   *texels = (struct jit_texels){index[0], index[1], index[2]};
   return exists;
}
