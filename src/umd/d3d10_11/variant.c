/* SPDX-License-Identifier: MIT */

/* The state that a shader's translation depends on. Most shaders have one variant. */

#include "nir_xfb_info.h"
#include "umd/d3d10_11/lod_clamp.h"
#include "umd/d3d10_11/view.h"

/* Only as many class instances as the shader has interfaces are part of it. */
struct variant_key {
   uint64_t stream_output_id;
   struct d3d10_lod_clamps lod_clamps;
   struct shader_key translation; /* without its pointer */
   struct shader_class_instance class_instances[SHADER_INTERFACES];
};

/* The last that runs before the rasterizer. */
static struct d3d10_shader *
last_vertex_shader(const struct d3d10_device *device)
{
   struct d3d10_shader *shader = d3d10_running_shader(device, SHADER_GEOMETRY);

   if (!shader)
      shader = d3d10_running_shader(device, SHADER_DOMAIN);
   return shader ? shader : d3d10_running_shader(device, SHADER_VERTEX);
}

static bool
add_variant(struct d3d10_device *device, struct d3d10_shader *shader, const struct variant_key *key,
            size_t key_size_B, const nir_xfb_info *stream_output, struct error *error)
{
   struct shader_key translation = key->translation;

   translation.class_instances = key->class_instances;
   nir_shader *nir = shader_translate(shader->code, &translation, device->context.screen, error);
   if (!nir)
      return false;

   if (device->uses_lod_clamps && !d3d10_lod_clamps_apply(shader, &key->lod_clamps, nir, error)) {
      ralloc_free(nir);
      return false;
   }
   if (stream_output) {
      nir->xfb_info =
         ralloc_memdup(nir, stream_output, nir_xfb_info_size(stream_output->output_count));
      if (!nir->xfb_info) {
         ralloc_free(nir);
         return error_no_memory(error);
      }
   }
   return umd_variants_add(&device->context, &shader->variants, key, key_size_B, nir, error);
}

/* What the shader needs to know of the other stages and the targets. */
static void
describe_neighbours(const struct d3d10_device *device, const struct d3d10_shader *shader,
                    struct shader_key *key)
{
   if (shader->rasterized_stream < PIPE_MAX_VERTEX_STREAMS)
      key->rasterized_stream = shader->rasterized_stream;
   if (shader->summary->reads_indices)
      key->written_indices = last_vertex_shader(device)->summary->writes_indices;
   if (shader->summary->uses_rasterizer_samples) {
      key->rasterizer_samples = device->pipeline.samples;
      key->center_pattern = device->pipeline.center_pattern;
   }
}

bool
d3d10_bind_variant(struct d3d10_device *device, enum shader_stage index)
{
   const struct d3d10_pipeline *pipeline = &device->pipeline;
   const struct d3d10_stage *stage = &pipeline->stages[index];
   const struct d3d10_shader *geometry = pipeline->stages[SHADER_GEOMETRY].shader;
   struct d3d10_shader *shader = d3d10_running_shader(device, index);
   const nir_xfb_info *stream_output = NULL;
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

   if (geometry && geometry->stream_output && shader == last_vertex_shader(device)) {
      stream_output = geometry->stream_output;
      key.stream_output_id = geometry->id;
   }
   describe_neighbours(device, shader, &key.translation);
   if (device->uses_lod_clamps)
      d3d10_lod_clamps_describe(stage, summary, &key.lod_clamps);

   /* The shader was valid when it was created, so what stops it now is a limit of ours. */
   return umd_variants_bind(&device->context, &shader->variants, &key, fixed_B + instances_B) ||
          add_variant(device, shader, &key, fixed_B + instances_B, stream_output, &error) ||
          d3d10_shader_fail(device, index, DXGI_DDI_ERR_UNSUPPORTED, &error);
}
