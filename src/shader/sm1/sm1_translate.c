/* SPDX-License-Identifier: MIT */

/* A whole shader: its inputs into registers, its body, and its registers into outputs. */

#include "shader/sm1/sm1_translate.h"

static struct sm1_translator
begin(nir_builder *b, const struct sm1_shader *shader, const uint8_t *textures)
{
   struct sm1_translator t = {
      .b = b,
      .shader = shader,
      .model = shader->version->model,
      .textures = textures,
   };
   sm1_registers_init(&t);
   if (probe_is_on())
      sm1_strict_begin(&t);
   return t;
}

static void
set_register(struct sm1_translator *t, enum sm1_file file, unsigned index, nir_def *value)
{
   nir_store_deref(t->b, sm1_register(t, file, index), value, SM1_MASK_ALL);
}

static nir_def *
get_result(struct sm1_translator *t, enum sm1_file file, unsigned index)
{
   sm1_strict_last_writer(t, file, index);
   return nir_load_deref(t->b, sm1_register(t, file, index));
}

static nir_def *
load_vertex_input(struct sm1_translator *t, unsigned element)
{
   nir_def *value = sm1_nir_load_attribute(t->b, element);

   if (!t->lookups[element])
      return value;

   const unsigned sampler = SM1_LOOKUP_SAMPLER(t->lookups[element]);
   return sm1_nir_sample(t->b,
                         &(struct sm1_lookup){sampler, t->textures[sampler], value,
                                              .lod = nir_flog2(t->b, nir_channel(t->b, value, 3))});
}

static nir_def *
load_declared(struct sm1_translator *t, const struct sm1_instruction *dcl)
{
   nir_builder *b = t->b;
   if (dcl->destination.file != SM1_FILE_MISC) {
      uint8_t semantic = sm1_input_semantic(t->shader, dcl);
      if (t->model & SM1_VS)
         return load_vertex_input(t, sm1_signature_find(&t->shader->info.inputs, semantic));
      if (t->model & SM1_PS_2 && dcl->destination.file == SM1_FILE_INPUT)
         return sm1_nir_load_color(b, &t->raster, semantic);
      return sm1_nir_load_varying(b, &t->raster, semantic,
                                  dcl->destination.flags & SM1_RESULT_CENTROID);
   }

   if (dcl->destination.index == SM1_MISC_FACE) {
      nir_def *sign =
         nir_bcsel(b, nir_load_front_face(b, 1), nir_imm_float(b, 1.0f), nir_imm_float(b, -1.0f));
      return nir_replicate(b, sign, 4);
   }

   /* Direct3D 9's pixel centres are whole numbers. */
   nir_def *pixel = nir_ffloor(b, nir_trim_vector(b, sm1_nir_load_window_position(b), 2));
   return nir_pad_vector_imm_int(b, pixel, 0, 4);
}

/* Semantics may share a register. Channels that none of them declares come from the first. */
static void
load_inputs(struct sm1_translator *t)
{
   uint32_t loaded[SM1_FILE_COUNT] = {0};
   for (unsigned i = 0; i < t->shader->instruction_count; i++) {
      const struct sm1_instruction *dcl = &t->shader->instructions[i];
      const struct sm1_operand *target = &dcl->destination;
      if (dcl->form->opcode != SM1_DCL || target->file == SM1_FILE_SAMPLER ||
          target->file == SM1_FILE_OUTPUT)
         continue;

      nir_def *value = load_declared(t, dcl);
      if (target->flags & SM1_RESULT_SATURATE)
         value = nir_fsat(t->b, value);
      bool shared = loaded[target->file] & 1u << target->index;
      nir_store_deref(t->b, sm1_register(t, target->file, target->index), value,
                      shared ? target->mask : SM1_MASK_ALL);
      loaded[target->file] |= 1u << target->index;
   }
}

static bool
writes(const struct sm1_shader *shader, enum sm1_file file, unsigned index)
{
   for (unsigned i = 0; i < shader->instruction_count; i++) {
      const struct sm1_operand *destination = &shader->instructions[i].destination;
      if (destination->file == file && destination->index == index)
         return true;
   }
   return false;
}

/* NULL if the shader has no such output. A scalar semantic is in x. */
static nir_def *
declared_output(struct sm1_translator *t, uint8_t semantic)
{
   for (unsigned i = 0; i < t->shader->instruction_count; i++) {
      const struct sm1_instruction *dcl = &t->shader->instructions[i];
      if (dcl->form->opcode != SM1_DCL || dcl->destination.file != SM1_FILE_OUTPUT ||
          SM1_SEMANTIC(dcl->usage, dcl->usage_index) != semantic)
         continue;

      nir_def *value = get_result(t, SM1_FILE_OUTPUT, dcl->destination.index);
      if (semantic != SM1_POINT_SIZE)
         return value;
      return nir_replicate(t->b, nir_channel(t->b, value, ffs(dcl->destination.mask) - 1), 4);
   }
   return NULL;
}

static nir_def *
vertex_output(struct sm1_translator *t, uint8_t semantic)
{
   if (t->model == SM1_VS_3_0)
      return declared_output(t, semantic);

   enum sm1_file file = SM1_FILE_RASTER_OUT;
   unsigned index = SM1_SEMANTIC_INDEX(semantic);
   if (SM1_SEMANTIC_USAGE(semantic) == SM1_USAGE_TEXCOORD)
      file = SM1_FILE_OUTPUT;
   else if (SM1_SEMANTIC_USAGE(semantic) == SM1_USAGE_COLOR)
      file = SM1_FILE_ATTRIBUTE_OUT;
   else if (semantic == SM1_FOG)
      index = SM1_RASTER_FOG;
   else if (semantic == SM1_POINT_SIZE)
      index = SM1_RASTER_POINT_SIZE;
   else if (semantic != SM1_POSITION)
      return NULL;

   if (!writes(t->shader, file, index))
      return NULL;
   nir_def *value = get_result(t, file, index);
   return file == SM1_FILE_ATTRIBUTE_OUT ? nir_fsat(t->b, value) : value;
}

static nir_def *
varying(struct sm1_translator *t, uint8_t semantic)
{
   nir_builder *b = t->b;
   if (semantic != SM1_SEMANTIC_FOG_FACTOR) {
      nir_def *value = vertex_output(t, semantic);
      return value ? value : sm1_nir_default_varying(b, semantic);
   }

   nir_def *fog = vertex_output(t, SM1_FOG);
   fog = fog ? nir_channel(b, fog, 0) : nir_channel(b, varying(t, SM1_SPECULAR), 3);
   return nir_replicate(b, nir_fsat(b, fog), 4);
}

/* Only colours and fog have a default that all GPUs share. */
static void
probe_if_missing(struct sm1_translator *t, unsigned output, uint8_t semantic)
{
   if (SM1_SEMANTIC_USAGE(semantic) == SM1_USAGE_COLOR || semantic == SM1_SEMANTIC_FOG_FACTOR ||
       vertex_output(t, semantic))
      return;

   nir_def *zeros = nir_imm_zero(t->b, 4, 32);

   probe_instruction(t->b, 0, false);
   probe_output(t->b, output, zeros, zeros, 0);
}

nir_shader *
sm1_vertex_to_nir(const struct sm1_shader *shader, const struct sm1_vertex_key *key,
                  struct pipe_screen *screen)
{
   nir_builder b = backend_begin(screen, MESA_SHADER_VERTEX, shader->version->name);
   struct sm1_translator t = begin(&b, shader, key->textures);
   t.lookups = key->lookups;
   if (t.model & SM1_VS_BELOW_3)
      set_register(&t, SM1_FILE_ATTRIBUTE_OUT, 0, sm1_nir_default_varying(&b, SM1_DIFFUSE));
   load_inputs(&t);
   sm1_emit_body(&t);

   nir_def *size = vertex_output(&t, SM1_POINT_SIZE);
   sm1_nir_store_position(&b, varying(&t, SM1_POSITION), key->points,
                          size ? nir_channel(&b, size, 0) : NULL);
   for (unsigned i = 0; i < key->outputs.count; i++) {
      sm1_nir_store_output(&b, VARYING_SLOT_VAR0 + i, varying(&t, key->outputs.semantics[i]));
      if (t.lines)
         probe_if_missing(&t, i, key->outputs.semantics[i]);
   }
   return backend_finish(&b);
}

/* Model 1 declares nothing. */
static void
load_implicit_inputs(struct sm1_translator *t)
{
   const struct sm1_signature *inputs = &t->shader->info.inputs;
   for (unsigned i = 0; i < inputs->count; i++) {
      uint8_t semantic = inputs->semantics[i];
      bool color = SM1_SEMANTIC_USAGE(semantic) == SM1_USAGE_COLOR;
      if (color || t->model == SM1_PS_1_4) {
         set_register(t, color ? SM1_FILE_INPUT : SM1_FILE_TEXTURE, SM1_SEMANTIC_INDEX(semantic),
                      color ? sm1_nir_load_color(t->b, &t->raster, semantic)
                            : sm1_nir_load_varying(t->b, &t->raster, semantic, false));
      }
   }
}

nir_shader *
sm1_pixel_to_nir(const struct sm1_shader *shader, const struct sm1_pixel_key *key,
                 struct pipe_screen *screen)
{
   nir_builder b = backend_begin(screen, MESA_SHADER_FRAGMENT, shader->version->name);
   struct sm1_translator t = begin(&b, shader, key->textures);
   t.projected = key->projected;
   t.raster.key = key->raster;
   sm1_link(shader, key, &t.raster.varyings);

   bool model_1 = t.model & SM1_PS_1;
   if (model_1)
      load_implicit_inputs(&t);
   else
      load_inputs(&t);
   sm1_emit_body(&t);

   u_foreach_bit(i, shader->info.color_outputs) {
      nir_def *color = get_result(&t, model_1 ? SM1_FILE_TEMP : SM1_FILE_COLOR_OUT, i);

      /* Fog follows the clamp of model 1, and touches only the first target. */
      if (model_1)
         color = nir_fsat(&b, color);
      if (i == 0)
         color = sm1_nir_apply_fog(&b, &t.raster, color);
      sm1_nir_store_output(&b, FRAG_RESULT_DATA0 + i, color);
   }

   if (shader->info.writes_depth) {
      nir_def *depth =
         model_1 ? t.depth : nir_channel(&b, get_result(&t, SM1_FILE_DEPTH_OUT, 0), 0);
      sm1_nir_store_output(&b, FRAG_RESULT_DEPTH, nir_fsat(&b, depth));
   }
   return backend_finish(&b);
}
