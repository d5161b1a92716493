/* SPDX-License-Identifier: MIT */

#include "stages/shader.h"

#include "nir.h"
#include "nir_xfb_info.h"
#include "util/hash_table.h"

#include "jit/compiler.h"
#include "stages/context.h"

#define MAX_VARIANTS 64
#define MAX_STEPS    1024

struct variant {
   struct list_head link;
   struct jit_code code;
   union jit_slot_key key[];
};

struct step {
   struct jit_step_key key;
   struct jit_code code;
};

static void
drop_oldest(struct context *context, struct stages_shader *shader)
{
   struct variant *variant = list_last_entry(&shader->variants, struct variant, link);

   scene_wait(context, shader->last_scene);
   list_del(&variant->link);
   shader->variant_count--;
   jit_code_fini(&variant->code);
   free(variant);
}

static void
delete_shader(struct pipe_context *pipe, void *object)
{
   struct stages_shader *shader = object;

   while (shader->variant_count)
      drop_oldest(context_of(pipe), shader);
   jit_shader_fini(&shader->jit);
   free(shader->stream_output);
   free(shader->listing);
   free(shader);
}

static void *
create_from_nir(struct pipe_context *pipe, nir_shader *nir)
{
   const size_t stream_output_B =
      nir->xfb_info ? nir_xfb_info_size(nir->xfb_info->output_count) : 0;
   struct stages_shader *shader = calloc(1, sizeof(*shader));

   if (shader) {
      list_inithead(&shader->variants);
      shader->stream_output = stream_output_B ? malloc(stream_output_B) : NULL;
      if (shader->stream_output)
         memcpy(shader->stream_output, nir->xfb_info, stream_output_B);

      if (nir->info.label) {
         shader->listing = strdup(nir->info.label);
         shader->name = _mesa_hash_string(nir->info.label);
      }

      /* The code does not depend on it. */
      nir->xfb_info = NULL;
      if ((stream_output_B && !shader->stream_output) || !jit_shader_init(&shader->jit, nir)) {
         delete_shader(pipe, shader);
         shader = NULL;
      }
   }
   ralloc_free(nir);
   return shader;
}

static void *
create_shader(struct pipe_context *pipe, const struct pipe_shader_state *description)
{
   return create_from_nir(pipe, description->ir.nir);
}

static void *
create_compute_shader(struct pipe_context *pipe, const struct pipe_compute_state *description)
{
   return create_from_nir(pipe, (nir_shader *)description->prog);
}

static void
bind(struct pipe_context *pipe, enum pipe_shader_type type, void *shader, enum dirty dirty)
{
   struct state *state = context_of(pipe)->state;

   state->stages[type].shader = shader;
   state->stages[type].dirty = DIRTY_TABLES | DIRTY_VARIANT;
   state->dirty |= dirty;
}

#define BINDER(name, type, dirty)                            \
   static void name(struct pipe_context *pipe, void *shader) \
   {                                                         \
      bind(pipe, type, shader, dirty);                       \
   }

BINDER(bind_vertex, PIPE_SHADER_VERTEX, DIRTY_VERTEX_INPUT | DIRTY_SETUP)
BINDER(bind_hull, PIPE_SHADER_TESS_CTRL, DIRTY_SETUP)
BINDER(bind_domain, PIPE_SHADER_TESS_EVAL, DIRTY_SETUP)
BINDER(bind_geometry, PIPE_SHADER_GEOMETRY, DIRTY_SETUP)
BINDER(bind_pixel, PIPE_SHADER_FRAGMENT, DIRTY_SETUP | DIRTY_OUTPUT)
BINDER(bind_compute, PIPE_SHADER_COMPUTE, 0)

void
shader_init_context(struct pipe_context *pipe)
{
   pipe->create_vs_state = pipe->create_tcs_state = pipe->create_tes_state = create_shader;
   pipe->create_gs_state = pipe->create_fs_state = create_shader;
   pipe->create_compute_state = create_compute_shader;
   pipe->delete_vs_state = pipe->delete_tcs_state = pipe->delete_tes_state = delete_shader;
   pipe->delete_gs_state = pipe->delete_fs_state = pipe->delete_compute_state = delete_shader;
   pipe->bind_vs_state = bind_vertex;
   pipe->bind_tcs_state = bind_hull;
   pipe->bind_tes_state = bind_domain;
   pipe->bind_gs_state = bind_geometry;
   pipe->bind_fs_state = bind_pixel;
   pipe->bind_compute_state = bind_compute;
}

static bool
can_compile(struct context *context, size_t instructions)
{
   struct error error;

   if (!context->has_opened_cache && jit_compiler_can_run(0, &error)) {
      context->cache = jit_open_cache();
      context->has_opened_cache = true;
   }
   return jit_compiler_can_run(instructions, &error) || context_fail(context, &error);
}

static void
describe_slots(const struct stage *stage, union jit_slot_key *key)
{
   const struct jit_shader_info *info = stage_info(stage);
   unsigned slot;

   memset(key, 0, jit_shader_key_B(info));
   BITSET_FOREACH_SET(slot, info->views, PIPE_MAX_SHADER_SAMPLER_VIEWS)
   {
      if (stage->views[slot] && BITSET_TEST(info->typed_views, slot))
         memcpy(key, &((struct sampler_view *)stage->views[slot])->key, sizeof(key->view));
      else if (stage->views[slot])
         key->view.tiled = ((struct sampler_view *)stage->views[slot])->key.tiled;
      key++;
   }
   u_foreach_bit64(image, info->images) {
      if (stage->images[image].resource && info->typed_images & BITFIELD64_BIT(image))
         key->view.format = stage->images[image].format;
      if (stage->images[image].resource)
         key->view.tiled = stages_resource(stage->images[image].resource)->tiling != NULL;
      key++;
   }
   u_foreach_bit(sampler, info->samplers) {
      if (stage->samplers[sampler])
         memcpy(key, &stage->samplers[sampler]->key, sizeof(key->sampler));
      key++;
   }
}

static struct variant *
find_variant(struct context *context, struct stages_shader *shader, const union jit_slot_key *key)
{
   const size_t key_B = jit_shader_key_B(&shader->jit.info);

   list_for_each_entry(struct variant, variant, &shader->variants, link) {
      if (!memcmp(variant->key, key, key_B)) {
         list_move_to(&variant->link, &shader->variants);
         return variant;
      }
   }
   if (!can_compile(context, shader->jit.info.instructions))
      return NULL;

   struct variant *variant = malloc(sizeof(*variant) + key_B);
   if (variant)
      memcpy(variant->key, key, key_B);
   if (!variant || !jit_variant_init(&variant->code, context->cache, &shader->jit, variant->key)) {
      free(variant);
      context_no_memory(context);
      return NULL;
   }

   list_add(&variant->link, &shader->variants);
   if (++shader->variant_count > MAX_VARIANTS)
      drop_oldest(context, shader);
   return variant;
}

bool
shader_choose_variant(struct context *context, struct stage *stage)
{
   union jit_slot_key key[JIT_MAX_SLOT_KEYS];

   if (!stage->shader || !(stage->dirty & DIRTY_VARIANT))
      return true;

   describe_slots(stage, key);

   struct variant *variant = find_variant(context, stage->shader, key);
   if (variant) {
      stage->code = &variant->code;
      stage->dirty &= ~DIRTY_VARIANT;
   }
   return variant;
}

static uint32_t
hash_step(const void *key)
{
   return _mesa_hash_data(key, sizeof(struct jit_step_key));
}

static bool
steps_are_equal(const void *a, const void *b)
{
   return !memcmp(a, b, sizeof(struct jit_step_key));
}

static void
free_step(struct hash_entry *entry)
{
   struct step *step = entry->data;

   jit_code_fini(&step->code);
   free(step);
}

struct jit_code *
shader_find_step(struct context *context, const struct jit_step_key *key)
{
   if (!context->steps)
      context->steps = _mesa_hash_table_create(NULL, hash_step, steps_are_equal);

   const struct hash_entry *entry =
      context->steps ? _mesa_hash_table_search(context->steps, key) : NULL;
   if (entry)
      return &((struct step *)entry->data)->code;
   if (!can_compile(context, 0))
      return NULL;

   struct step *step = context->steps ? calloc(1, sizeof(*step)) : NULL;
   if (step) {
      memcpy(&step->key, key, sizeof(*key));
      if (jit_step_init(&step->code, context->cache, &step->key) &&
          _mesa_hash_table_insert(context->steps, &step->key, step))
         return &step->code;
      free_step(&(struct hash_entry){.data = step});
   }
   context_no_memory(context);
   return NULL;
}

void
shader_drop_steps(struct context *context)
{
   scene_wait_for_all(context);
   _mesa_hash_table_destroy(context->steps, free_step);
   context->steps = NULL;
}

void
shader_trim_steps(struct context *context)
{
   if (context->steps && context->steps->entries > MAX_STEPS) {
      shader_drop_steps(context);
      context->state->dirty = DIRTY_ALL;
   }
}
