/* SPDX-License-Identifier: MIT */

#include "umd/gallium/variant.h"

#include "nir.h"

#define DEFAULT_LIMIT 64

struct variant {
   struct list_head link;
   void *shader;
   size_t key_size_B;
   uint8_t key[];
};

struct stage_functions {
   void *(*create)(struct pipe_context *, const struct pipe_shader_state *);
   void (*bind)(struct pipe_context *, void *);
   void (*destroy)(struct pipe_context *, void *);
};

static void *
create_compute(struct pipe_context *pipe, const struct pipe_shader_state *state)
{
   const struct pipe_compute_state compute = {
      .ir_type = PIPE_SHADER_IR_NIR,
      .prog = state->ir.nir,
   };
   return pipe->create_compute_state(pipe, &compute);
}

static struct stage_functions
stage_functions(const struct pipe_context *p, enum pipe_shader_type stage)
{
   switch (stage) {
   case PIPE_SHADER_VERTEX:
      return (struct stage_functions){p->create_vs_state, p->bind_vs_state, p->delete_vs_state};
   case PIPE_SHADER_TESS_CTRL:
      return (struct stage_functions){p->create_tcs_state, p->bind_tcs_state, p->delete_tcs_state};
   case PIPE_SHADER_TESS_EVAL:
      return (struct stage_functions){p->create_tes_state, p->bind_tes_state, p->delete_tes_state};
   case PIPE_SHADER_GEOMETRY:
      return (struct stage_functions){p->create_gs_state, p->bind_gs_state, p->delete_gs_state};
   case PIPE_SHADER_FRAGMENT:
      return (struct stage_functions){p->create_fs_state, p->bind_fs_state, p->delete_fs_state};
   default:
      return (struct stage_functions){create_compute, p->bind_compute_state,
                                      p->delete_compute_state};
   }
}

static void
bind_shader(struct umd_context *context, enum pipe_shader_type stage, void *shader)
{
   if (context->shaders[stage] != shader) {
      stage_functions(context->pipe, stage).bind(context->pipe, shader);
      context->shaders[stage] = shader;
   }
}

void
umd_variants_init(struct umd_variants *variants, enum pipe_shader_type stage)
{
   *variants = (struct umd_variants){.stage = stage, .limit = DEFAULT_LIMIT};
   list_inithead(&variants->list);
}

static void
drop_oldest(struct umd_context *context, struct umd_variants *variants)
{
   struct variant *variant = list_last_entry(&variants->list, struct variant, link);

   if (context->shaders[variants->stage] == variant->shader)
      umd_variants_unbind(context, variants->stage);

   stage_functions(context->pipe, variants->stage).destroy(context->pipe, variant->shader);
   list_del(&variant->link);
   variants->count--;
   free(variant);
}

void
umd_variants_fini(struct umd_context *context, struct umd_variants *variants)
{
   while (variants->count)
      drop_oldest(context, variants);
}

bool
umd_variants_bind(struct umd_context *context, struct umd_variants *variants, const void *key,
                  size_t key_size_B)
{
   list_for_each_entry(struct variant, variant, &variants->list, link) {
      if (variant->key_size_B == key_size_B && !memcmp(variant->key, key, key_size_B)) {
         list_move_to(&variant->link, &variants->list);
         bind_shader(context, variants->stage, variant->shader);
         return true;
      }
   }
   return false;
}

bool
umd_variants_add(struct umd_context *context, struct umd_variants *variants, const void *key,
                 size_t key_size_B, struct nir_shader *nir, struct error *error)
{
   struct pipe_shader_state state = {.type = PIPE_SHADER_IR_NIR, .ir.nir = nir};

   struct variant *variant = malloc(sizeof(*variant) + key_size_B);
   if (!variant) {
      ralloc_free(nir);
      return error_no_memory(error);
   }

   variant->shader = stage_functions(context->pipe, variants->stage).create(context->pipe, &state);
   if (!variant->shader) {
      free(variant);
      return error_no_memory(error);
   }

   variant->key_size_B = key_size_B;
   memcpy(variant->key, key, key_size_B);
   list_add(&variant->link, &variants->list);
   bind_shader(context, variants->stage, variant->shader);

   if (++variants->count > variants->limit)
      drop_oldest(context, variants);
   return true;
}

void
umd_variants_unbind(struct umd_context *context, enum pipe_shader_type stage)
{
   bind_shader(context, stage, NULL);
}
