/* SPDX-License-Identifier: MIT */

/* The state that a shader's translation depends on. Most shaders have one variant. */

#include "nir_builder.h"
#include "umd/d3d10_11/batch.h"
#include "umd/d3d10_11/lod_clamp.h"
#include "umd/d3d10_11/view.h"

/* Only as many class instances as the shader has interfaces are part of it. */
struct variant_key {
   uint64_t stream_output_id;
   struct d3d10_lod_clamps lod_clamps;
   uint64_t one_sample_views[SHADER_VIEWS / 64]; /* declared as multisampled */
   struct shader_key translation;                /* without its pointer */
   struct shader_class_instance class_instances[SHADER_INTERFACES];
};

struct d3d10_shader *
d3d10_last_vertex_shader(const struct d3d10_device *device)
{
   struct d3d10_shader *shader = d3d10_running_shader(device, SHADER_GEOMETRY);

   if (!shader)
      shader = d3d10_running_shader(device, SHADER_DOMAIN);
   return shader ? shader : d3d10_running_shader(device, SHADER_VERTEX);
}

/* Direct3D 10.1 lets Texture2DMS show one sample, which to llvmpipe is an ordinary texture. */
static bool
use_plain_texture(nir_builder *b, nir_instr *instr, void *data)
{
   const uint64_t *views = data;

   if (instr->type != nir_instr_type_tex)
      return false;

   nir_tex_instr *tex = nir_instr_as_tex(instr);
   if (!(views[tex->texture_index / 64] & BITFIELD64_BIT(tex->texture_index % 64)))
      return false;

   b->cursor = nir_before_instr(instr);
   tex->sampler_dim = GLSL_SAMPLER_DIM_2D;
   if (tex->op == nir_texop_texture_samples) {
      nir_def_replace(&tex->def, nir_imm_int(b, 1));
   } else if (tex->op == nir_texop_txs) {
      nir_tex_instr_add_src(tex, nir_tex_src_lod, nir_imm_int(b, 0));
   } else if (tex->op == nir_texop_txf_ms) {
      /* A sample that does not exist reads zeros, as does a level. */
      nir_def *missing = nir_umin_imm(b, nir_steal_tex_src(tex, nir_tex_src_ms_index), 1);

      tex->op = nir_texop_txf;
      nir_tex_instr_add_src(tex, nir_tex_src_lod,
                            nir_imul_imm(b, missing, PIPE_MAX_TEXTURE_LEVELS));
   }
   return true;
}

static bool
add_variant(struct d3d10_device *device, struct d3d10_shader *shader, const struct variant_key *key,
            size_t key_size_B, const struct d3d10_stream_output *stream_output, struct error *error)
{
   struct shader_key translation = key->translation;
   struct pipe_stream_output_info outputs;

   translation.class_instances = key->class_instances;
   nir_shader *nir = shader_translate(shader->code, &translation, device->context.screen, error);
   if (!nir)
      return false;

   if (device->uses_lod_clamps && !d3d10_lod_clamps_apply(shader, &key->lod_clamps, nir, error)) {
      ralloc_free(nir);
      return false;
   }
   if (shader->reads_samples) {
      nir_shader_instructions_pass(nir, use_plain_texture, nir_metadata_control_flow,
                                   (void *)key->one_sample_views);
   }

   if (stream_output)
      d3d10_stream_output_to_pipe(stream_output, nir, &outputs);

   return umd_variants_add(&device->context, &shader->variants, key, key_size_B, nir,
                           stream_output ? &outputs : NULL, error);
}

static void
find_one_sample_views(const struct d3d10_stage *stage, const struct shader_summary *summary,
                      struct variant_key *key)
{
   for (unsigned word = 0; word < SHADER_VIEWS / 64; word++) {
      u_foreach_bit64(bit, summary->views[word]) {
         const struct d3d10_view *view = stage->views[word * 64 + bit];

         if (view && view->resource->desc.samples == 1 &&
             d3d10_declares_samples(summary, word * 64 + bit))
            key->one_sample_views[word] |= BITFIELD64_BIT(bit);
      }
   }
}

/* What the shader needs to know of the other stages and the targets. */
static void
describe_neighbours(const struct d3d10_device *device, const struct d3d10_shader *shader,
                    struct shader_key *key)
{
   const struct d3d10_stage *stages = device->pipeline.stages;
   const struct pipe_framebuffer_state *framebuffer = &device->context.framebuffer;
   const struct d3d10_shader *last = d3d10_last_vertex_shader(device);
   const struct shader_summary *summary = shader->summary;

   if (shader->stage == SHADER_VERTEX)
      key->parts = d3d10_batch_parts(device);
   if (summary->passes_control_points)
      key->vertex_outputs = stages[SHADER_VERTEX].shader->summary->outputs;
   if (shader->stage == SHADER_DOMAIN)
      key->tessellator = stages[SHADER_HULL].shader->summary->tessellator;
   if (summary->reads_primitive_id && shader->stage == SHADER_GEOMETRY)
      key->follows_domain = stages[SHADER_DOMAIN].shader;
   if (summary->reads_primitive_id && shader->stage == SHADER_PIXEL)
      key->follows_domain = last->stage == SHADER_DOMAIN;
   if (summary->writes_layer && shader == last)
      key->layers = framebuffer->layers;
   if (summary->reads_layer)
      key->layer_is_written = last->summary->writes_layer;
   if (summary->uses_rasterizer_samples)
      key->rasterizer_samples = MAX2(framebuffer->samples, 1);
}

bool
d3d10_bind_variant(struct d3d10_device *device, enum shader_stage index)
{
   const struct d3d10_pipeline *pipeline = &device->pipeline;
   const struct d3d10_stage *stage = &pipeline->stages[index];
   const struct d3d10_shader *geometry = pipeline->stages[SHADER_GEOMETRY].shader;
   struct d3d10_shader *shader = d3d10_running_shader(device, index);
   const struct d3d10_stream_output *stream_output = NULL;
   struct variant_key key;
   struct error error;

   if (!shader) {
      umd_variants_unbind(&device->context, d3d10_stage_to_pipe(index));
      return true;
   }

   const struct shader_summary *summary = shader->summary;
   if (stage->class_instance_count < summary->interfaces) {
      return d3d10_invalid(device, "the %s shader has %u interfaces but %u class instances",
                           d3d10_stage_name(index), summary->interfaces,
                           stage->class_instance_count);
   }

   const size_t fixed_B = offsetof(struct variant_key, class_instances);
   const size_t instances_B = summary->interfaces * sizeof(key.class_instances[0]);
   memset(&key, 0, fixed_B);
   memcpy(key.class_instances, stage->class_instances, instances_B);

   if (geometry && geometry->stream_output && shader == d3d10_last_vertex_shader(device)) {
      stream_output = geometry->stream_output;
      key.stream_output_id = geometry->id;
   }
   describe_neighbours(device, shader, &key.translation);
   if (device->uses_lod_clamps)
      d3d10_lod_clamps_describe(stage, summary, &key.lod_clamps);
   if (shader->reads_samples)
      find_one_sample_views(stage, summary, &key);

   /* The shader was valid when it was created, so what stops it now is a limit of ours. */
   return umd_variants_bind(&device->context, &shader->variants, &key, fixed_B + instances_B) ||
          add_variant(device, shader, &key, fixed_B + instances_B, stream_output, &error) ||
          d3d10_shader_fail(device, index, DXGI_DDI_ERR_UNSUPPORTED, &error);
}
