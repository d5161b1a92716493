/* SPDX-License-Identifier: MIT */

/* Picks the variant of each stage that the state calls for, and gives it its constants. */

#include "nir_xfb_info.h"
#include "shader/sm1/sm1_wrap.h"
#include "umd/d3d9/emit.h"
#include "umd/d3d9/shader.h"

/* Captured outputs are whole vectors, one after another: the position, then each varying. */
static bool
describe_capture(nir_shader *nir, const struct sm1_signature *captured)
{
   const unsigned count = 1 + captured->count, vector_B = sizeof(float[4]);
   nir_xfb_info *layout = nir->xfb_info = rzalloc_size(nir, nir_xfb_info_size(count));

   if (!layout)
      return false;

   layout->buffers_written = 1;
   layout->buffers[0].stride = count * vector_B;
   layout->output_count = count;
   for (unsigned i = 0; i < count; i++) {
      layout->outputs[i] = (nir_xfb_output_info){
         .offset = i * vector_B,
         .location = i ? VARYING_SLOT_VAR0 + i - 1 : VARYING_SLOT_POS,
         .component_mask = 0xf,
      };
   }
   return true;
}

static HRESULT
add_variant(struct d3d9_device *device, struct umd_variants *variants, const void *key,
            size_t key_size_B, nir_shader *nir)
{
   struct error error;

   if (!nir || (device->captured && variants->stage == PIPE_SHADER_VERTEX &&
                !describe_capture(nir, device->captured))) {
      ralloc_free(nir);
      return d3d9_out_of_memory(device, "a shader");
   }
   return umd_variants_add(&device->context, variants, key, key_size_B, nir, &error)
             ? S_OK
             : d3d9_fail(device, E_OUTOFMEMORY, "%s", error.message);
}

static HRESULT
bind_pixel_shader(struct d3d9_device *device, struct sm1_signature *varyings)
{
   struct d3d9_shader *shader = device->pixel.shader;
   struct sm1_pixel_key key;

   sm1_pixel_key_init(&key, shader->code, &device->state);
   sm1_link(shader->code, &key, varyings);
   device->pixel.samplers_read = shader->info->samplers;

   if (umd_variants_bind(&device->context, &shader->variants, &key, sizeof(key)))
      return S_OK;
   return add_variant(device, &shader->variants, &key, sizeof(key),
                      sm1_pixel_to_nir(shader->code, &key, device->context.screen));
}

static HRESULT
bind_fixed_pixel_stage(struct d3d9_device *device, struct sm1_signature *varyings)
{
   struct umd_variants *variants = &device->pixel.fixed_variants;
   struct fixed_pixel_key key;

   fixed_pixel_key_init(&key, &device->state);
   fixed_link(&key, varyings);
   device->pixel.samplers_read = key.samplers;

   if (umd_variants_bind(&device->context, variants, &key, sizeof(key)))
      return S_OK;
   return add_variant(device, variants, &key, sizeof(key),
                      fixed_pixel_to_nir(&key, device->context.screen));
}

static void
set_vertex_inputs(struct d3d9_device *device, const struct sm1_signature *inputs)
{
   if (d3d9_update(&device->vertex_inputs, inputs, sizeof(*inputs)))
      device->dirty |= D3D9_DIRTY_VERTEX_ELEMENTS;
}

static HRESULT
bind_vertex_shader(struct d3d9_device *device, const struct sm1_signature *outputs)
{
   struct d3d9_shader *shader = device->vertex.shader;
   struct {
      struct sm1_vertex_key stage;
      bool captured;
   } key = {.captured = device->captured};

   sm1_vertex_key_init(&key.stage, shader->code, &device->state, outputs);
   device->vertex.samplers_read = shader->info->samplers | key.stage.lookup_samplers;
   device->clip_vertex = false;
   set_vertex_inputs(device, &shader->info->inputs);

   if (umd_variants_bind(&device->context, &shader->variants, &key, sizeof(key)))
      return S_OK;
   return add_variant(device, &shader->variants, &key, sizeof(key),
                      sm1_vertex_to_nir(shader->code, &key.stage, device->context.screen));
}

static HRESULT
bind_fixed_vertex_stage(struct d3d9_device *device, const struct sm1_signature *outputs)
{
   struct umd_variants *variants = &device->vertex.fixed_variants;
   struct {
      struct fixed_vertex_key stage;
      bool captured;
   } key = {.captured = device->captured};

   fixed_vertex_key_init(&key.stage, &device->state, &device->fixed, outputs);
   device->vertex.samplers_read = 0;
   device->clip_vertex = key.stage.clip_planes && !key.stage.pretransformed;
   set_vertex_inputs(device, &key.stage.inputs);

   const unsigned world_count = fixed_world_count(&key.stage);
   if (world_count > device->world_count)
      device->dirty |= D3D9_DIRTY_WORLD;
   device->world_count = world_count;

   if (umd_variants_bind(&device->context, variants, &key, sizeof(key)))
      return S_OK;
   return add_variant(device, variants, &key, sizeof(key),
                      fixed_vertex_to_nir(&key.stage, device->context.screen));
}

static HRESULT
bind_wrap_stage(struct d3d9_device *device)
{
   struct sm1_wrap_key key;

   if (device->captured ||
       !sm1_wrap_key_init(&key, &device->state, &device->varyings,
                          device->primitive == MESA_PRIM_LINES, device->clip_vertex)) {
      umd_variants_unbind(&device->context, PIPE_SHADER_GEOMETRY);
      return S_OK;
   }

   if (umd_variants_bind(&device->context, &device->wrap_variants, &key, sizeof(key)))
      return S_OK;
   return add_variant(device, &device->wrap_variants, &key, sizeof(key),
                      sm1_wrap_to_nir(&key, device->context.screen));
}

HRESULT
d3d9_emit_shaders(struct d3d9_device *device)
{
   HRESULT result;

   device->state.vertex_shader = device->vertex.shader && !device->pretransformed;

   if (device->dirty & D3D9_DIRTY_PIXEL_KEY) {
      struct sm1_signature varyings;

      result = device->pixel.shader ? bind_pixel_shader(device, &varyings)
                                    : bind_fixed_pixel_stage(device, &varyings);
      if (FAILED(result))
         return result;
      device->varyings = varyings;
   }

   const struct sm1_signature *outputs = device->captured ? device->captured : &device->varyings;

   result = device->state.vertex_shader ? bind_vertex_shader(device, outputs)
                                        : bind_fixed_vertex_stage(device, outputs);
   if (SUCCEEDED(result))
      result = bind_wrap_stage(device);
   if (SUCCEEDED(result))
      device->dirty &= ~D3D9_DIRTY_KEYS;
   return result;
}

static bool
emit_registers(struct umd_context *context, struct d3d9_stage *stage)
{
   const struct sm1_info *info = stage->shader->info;

   /* Reads past the end give zero, which is what a register holds until it is set. */
   if (stage->floats_dirty) {
      if (!umd_context_set_constants(context, stage->type, SM1_BUFFER_FLOATS, stage->floats,
                                     MIN2(info->float_count, stage->floats_set) *
                                        sizeof(stage->floats[0])))
         return false;
      stage->floats_dirty = false;
   }
   if (stage->integers_dirty && info->reads_integers) {
      if (!umd_context_set_constants(context, stage->type, SM1_BUFFER_INTEGERS, &stage->integers,
                                     sizeof(stage->integers)))
         return false;
      stage->integers_dirty = false;
   }
   if (stage->definitions_dirty && info->definitions_bytes) {
      if (!umd_context_set_constants(context, stage->type, SM1_BUFFER_DEFINITIONS,
                                     info->definitions, info->definitions_bytes))
         return false;
      stage->definitions_dirty = false;
   }
   return true;
}

static bool
emit_fixed_vertex_constants(struct d3d9_device *device)
{
   if (device->dirty & D3D9_DIRTY_FIXED) {
      struct fixed_vertex_constants constants;

      fixed_vertex_constants_init(&constants, &device->state, &device->fixed);
      if (!umd_context_set_constants(&device->context, PIPE_SHADER_VERTEX, SM1_BUFFER_FIXED,
                                     &constants, sizeof(constants)))
         return false;
   }
   if (device->dirty & D3D9_DIRTY_WORLD) {
      for (unsigned i = 0; i < device->world_count; i++) {
         if (!BITSET_TEST(device->worlds_valid, i))
            fixed_world_init(&device->worlds[i], &device->fixed, i);
         BITSET_SET(device->worlds_valid, i);
      }
      if (!umd_context_set_constants(&device->context, PIPE_SHADER_VERTEX, SM1_BUFFER_WORLD,
                                     device->worlds,
                                     device->world_count * sizeof(device->worlds[0])))
         return false;
   }
   device->dirty &= ~(D3D9_DIRTY_FIXED | D3D9_DIRTY_WORLD);
   return true;
}

static bool
emit_vertex_registers(struct d3d9_device *device)
{
   if (device->vertex.shader->info->reads_software_integers && device->software_integers_dirty) {
      if (!umd_context_set_constants(&device->context, PIPE_SHADER_VERTEX, SM1_BUFFER_SOFTWARE,
                                     &device->software_integers, sizeof(device->software_integers)))
         return false;
      device->software_integers_dirty = false;
   }
   return emit_registers(&device->context, &device->vertex);
}

bool
d3d9_emit_constants(struct d3d9_device *device)
{
   struct umd_context *context = &device->context;

   if (device->state.vertex_shader ? !emit_vertex_registers(device)
                                   : !emit_fixed_vertex_constants(device))
      return false;
   if (device->pixel.shader && !emit_registers(context, &device->pixel))
      return false;

   if (device->dirty & D3D9_DIRTY_VERTEX_STATE) {
      struct sm1_vertex_constants constants;

      sm1_vertex_constants_init(&constants, &device->state);
      if (!umd_context_set_constants(context, PIPE_SHADER_VERTEX, SM1_BUFFER_STATE, &constants,
                                     sizeof(constants)))
         return false;
   }
   if (device->dirty & D3D9_DIRTY_PIXEL_STATE) {
      struct sm1_pixel_constants constants;

      sm1_pixel_constants_init(&constants, &device->state);
      if (!umd_context_set_constants(context, PIPE_SHADER_FRAGMENT, SM1_BUFFER_STATE, &constants,
                                     sizeof(constants)))
         return false;
   }
   if (device->dirty & D3D9_DIRTY_BLEND_COLOR) {
      struct pipe_blend_color color;

      sm1_unpack_color(color.color, device->state.render[D3DDDIRS_BLENDFACTOR]);
      context->pipe->set_blend_color(context->pipe, &color);
   }
   if (device->dirty & D3D9_DIRTY_CLIP_PLANES)
      context->pipe->set_clip_state(context->pipe, &device->clip_planes);

   device->dirty &= ~(D3D9_DIRTY_VERTEX_STATE | D3D9_DIRTY_PIXEL_STATE | D3D9_DIRTY_BLEND_COLOR |
                      D3D9_DIRTY_CLIP_PLANES);
   return true;
}
