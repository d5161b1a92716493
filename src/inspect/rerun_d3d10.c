/* SPDX-License-Identifier: MIT */
/* From the state of Direct3D 10 and 11 to the reference's, which has the same enumerations. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "inspect/rerun.h"
#include "sampler/sampler.h"
#include "util/ralloc.h"
#include "weft/d3d11umddi.h"

#define VECTOR_B 16

/* The driver's, over all instances. */
#define MAX_VERTICES (1u << 28)

static const struct value *
field(const struct rerun *rerun, enum group group, unsigned slot, unsigned index)
{
   return inspector_setting(rerun->inspector, group, 0, slot)->fields[index];
}

static const struct value *
description_of(const struct rerun *rerun, enum group group, enum stage stage, unsigned slot)
{
   const struct item *item = inspector_bound(rerun->inspector, group, stage, slot);

   return item ? item->description : NULL;
}

static float
float_of(const struct value *structure, const char *name)
{
   return reference_bits_float(values_number(structure, name));
}

static bool
set_constants(struct rerun *rerun, enum stage kind, unsigned slot, struct error *error)
{
   const struct inspector *inspector = rerun->inspector;
   const struct setting *setting = inspector_setting(inspector, GROUP_CONSTANT_BUFFERS, kind, slot);
   struct reference_buffer *buffer = &rerun->pipeline->stages[kind].constants[slot];

   if (!rerun_buffer(rerun, inspector_bound(inspector, GROUP_CONSTANT_BUFFERS, kind, slot), buffer,
                     error))
      return false;
   if (buffer->data && setting->fields[1] && setting->fields[2]) {
      const uint64_t start_B = MIN2(values_get(setting->fields[1]) * VECTOR_B, buffer->size_B);

      buffer->data = (const char *)buffer->data + start_B;
      buffer->size_B = MIN2(values_get(setting->fields[2]) * VECTOR_B, buffer->size_B - start_B);
   }
   return true;
}

/* The DDI does not say whether a view is of an array; the shader's declaration does. */
static bool
is_declared(const struct listing *listing, unsigned slot, const char *word)
{
   for (const char *line = listing ? listing->text : NULL;
        line && (line = strstr(line, "\ndcl_resource_")); line++) {
      const char *name = strstr(line, ") t"), *found = strstr(line, word);

      if (name && strtoul(name + 3, NULL, 10) == slot && name < strchr(line + 1, '\n'))
         return found && found < name;
   }
   return false;
}

static bool
set_view(struct rerun *rerun, enum stage kind, unsigned slot, struct error *error)
{
   const struct inspector *inspector = rerun->inspector;
   struct item *item = inspector_bound(inspector, GROUP_VIEWS, kind, slot);
   const struct listing *listing = item_listing(inspector_bound(inspector, GROUP_SHADER, kind, 0));
   const struct view view = inspector_view(inspector, item);
   struct reference_view *result = &rerun->pipeline->stages[kind].resources[slot];

   if (!view.resource)
      return true;
   if (view.resource->extent.is_buffer || view.resource->extent.samples > 1 ||
       is_declared(listing, slot, "2dms")) {
      result->surface = rerun_surface(rerun, &view, slot, error);
      return result->surface;
   }

   const uint32_t dimension = values_number(item->description, "ResourceDimension");
   const enum reference_kind single = dimension == D3D10DDIRESOURCE_TEXTURE1D     ? REFERENCE_1D
                                      : dimension == D3D10DDIRESOURCE_TEXTURE3D   ? REFERENCE_3D
                                      : dimension == D3D10DDIRESOURCE_TEXTURECUBE ? REFERENCE_CUBE
                                                                                  : REFERENCE_2D;
   result->texture = rerun_texture(
      rerun, &view, reference_format_find(REFERENCE_D3D10, view.format),
      single + (single != REFERENCE_3D && is_declared(listing, slot, "array")), slot, error);
   return result->texture;
}

static bool
set_sampler(struct rerun *rerun, enum stage kind, unsigned slot, struct error *error)
{
   struct rerun_sampler *whole = ralloc(rerun, struct rerun_sampler);
   struct reference_d3d10_state state;

   static_assert(sizeof(state) == sizeof(sampler_d3d10_empty_slot), "the two have one layout");
   if (!whole)
      return error_no_memory(error);

   struct reference_sampler *sampler = &whole->base;
   whole->slot = slot;
   memcpy(&state, &sampler_d3d10_empty_slot, sizeof(state));
   values_store(values_find(description_of(rerun, GROUP_SAMPLERS, kind, slot), "pSamplerDesc"),
                &state, sizeof(state));
   *sampler = reference_sampler_from_d3d10(&state);
   whole->own_min_lod = sampler->min_lod;
   sampler->kernel_width = MAX2(values_get(field(rerun, GROUP_KERNEL, 0, 0)), 1);
   sampler->kernel_height = MAX2(values_get(field(rerun, GROUP_KERNEL, 0, 1)), 1);
   rerun->pipeline->stages[kind].samplers[slot] = sampler;
   return true;
}

static bool
set_instances(struct rerun *rerun, enum stage kind, struct error *error)
{
   const struct setting *setting = inspector_setting(rerun->inspector, GROUP_SHADER, kind, 0);
   const unsigned count = setting->fields[1] ? setting->fields[1]->number : 0;
   struct reference_instance *instances = ralloc_array(rerun, struct reference_instance, count + 1);

   for (unsigned i = 0; instances && i < count; i++) {
      const struct value *element = values_element(setting->fields[2], i);
      D3D11DDIARG_POINTERDATA data = {0};

      values_store(element, &data, sizeof(data));
      instances[i] = (struct reference_instance){
         values_get(values_element(setting->fields[1], i)),
         {data.uCBID, data.uCBOffset, data.uBaseTex, data.uBaseSamp},
      };
   }
   rerun->pipeline->stages[kind].instances = instances;
   rerun->pipeline->stages[kind].instance_count = count;
   return instances || error_no_memory(error);
}

static bool
set_stage(struct rerun *rerun, enum stage kind, struct error *error)
{
   const struct inspector *inspector = rerun->inspector;
   struct item *shader = inspector_bound(inspector, GROUP_SHADER, kind, 0);
   struct reference_stage *stage = &rerun->pipeline->stages[kind];
   const struct listing *listing = item_listing(shader);

   if (!rerun_program(shader, (const void **)&stage->shader, error))
      return false;
   if (!stage->shader)
      return true;
   if (stage->shader->kind != (enum reference_stage_kind)kind)
      return error_set(error, "shader @%" PRIu64 " is for another stage", shader->id);
   if (!listing)
      return error_no_memory(error);

   bool is_set = set_instances(rerun, kind, error);
   for (unsigned i = 0; is_set && i < ARRAY_SIZE(stage->constants); i++)
      is_set = !listing->vectors[i] || set_constants(rerun, kind, i, error);
   for (unsigned i = 0; is_set && i < ARRAY_SIZE(stage->resources); i++)
      is_set = !BITSET_TEST(listing->views, i) || set_view(rerun, kind, i, error);
   for (unsigned i = 0; is_set && i < ARRAY_SIZE(stage->samplers); i++)
      is_set = !BITSET_TEST(listing->samplers, i) || set_sampler(rerun, kind, i, error);
   return is_set && rerun_clamp_lods(rerun, kind, error);
}

/* All stages of a draw share these. */
static bool
set_unordered(struct rerun *rerun, struct error *error)
{
   const struct inspector *inspector = rerun->inspector;
   struct reference_stage *stages = rerun->pipeline->stages;

   for (unsigned i = 0; i < ARRAY_SIZE(stages->unordered); i++) {
      const struct view view =
         inspector_view(inspector, inspector_bound(inspector, GROUP_UNORDERED, STAGE_PIXEL, i));
      struct reference_surface *surface =
         view.resource ? rerun_surface(rerun, &view, i, error) : NULL;

      if (view.resource && !surface)
         return false;
      if (surface)
         surface->counter = reference_any(0);
      for (unsigned kind = 0; surface && kind < STAGE_COMPUTE; kind++)
         stages[kind].unordered[i] = surface;
   }
   return true;
}

static bool
set_input(struct rerun *rerun, struct error *error)
{
   const struct inspector *inspector = rerun->inspector;
   struct reference_input *input = &rerun->pipeline->input;
   const struct value *elements =
      values_find(description_of(rerun, GROUP_LAYOUT, 0, 0), "pVertexElements");

   for (const struct value *at = values_element(elements, 0); at; at = at->next) {
      D3D10DDIARG_INPUT_ELEMENT_DESC desc = {0};

      values_store(at, &desc, sizeof(desc));
      if (desc.InputRegister >= REFERENCE_REGISTERS || desc.InputSlot >= ARRAY_SIZE(input->slots))
         continue;

      struct reference_vertex_buffer *slot = &input->slots[desc.InputSlot];
      input->elements[desc.InputRegister] = (struct reference_element){
         reference_format_find(REFERENCE_D3D10, desc.Format), desc.InputSlot,
         desc.AlignedByteOffset, desc.InputSlotClass, desc.InstanceDataStepRate};
      slot->stride_B = values_get(field(rerun, GROUP_VERTEX_BUFFERS, desc.InputSlot, 1));
      slot->offset_B = values_get(field(rerun, GROUP_VERTEX_BUFFERS, desc.InputSlot, 2));
      if (!slot->buffer.data &&
          !rerun_buffer(rerun, inspector_bound(inspector, GROUP_VERTEX_BUFFERS, 0, desc.InputSlot),
                        &slot->buffer, error))
         return false;
   }
   input->topology = values_get(field(rerun, GROUP_TOPOLOGY, 0, 0));
   input->index_size_B =
      values_get(field(rerun, GROUP_INDICES, 0, 1)) == DXGI_FORMAT_R32_UINT ? 4 : 2;
   input->index_offset_B = values_get(field(rerun, GROUP_INDICES, 0, 2));
   return rerun_buffer(rerun, inspector_bound(inspector, GROUP_INDICES, 0, 0), &input->indices,
                       error);
}

/* Before level 10_1, MultisampleEnable applies to every primitive. The flags hold the level. */
static bool
is_below_10_1(const struct item *device)
{
   const uint32_t flags = values_number(device->description, "Flags");
   const uint32_t level = D3D11DDI_EXTRACT_3DPIPELINELEVEL_FROM_FLAGS(flags);
   const uint32_t minor = values_number(device->description, "Interface");

   if (minor >> 16 == 10)
      return minor != D3D10_1_DDI_INTERFACE_VERSION;
   return level == D3D11DDI_3DPIPELINELEVEL_10_0 ||
          (level >= D3D11_1DDI_3DPIPELINELEVEL_9_1 && level <= D3D11_1DDI_3DPIPELINELEVEL_9_3);
}

static void
set_rasterizer(struct rerun *rerun)
{
   const struct value *desc = description_of(rerun, GROUP_RASTERIZER, 0, 0);
   const struct item *target = inspector_picture(rerun->inspector).resource;
   struct reference_rasterizer *state = &rerun->pipeline->rasterizer;
   const bool multisamples = values_number(desc, "MultisampleEnable");

   if (desc) {
      *state = (struct reference_rasterizer){
         .fill = values_number(desc, "FillMode"),
         .cull = values_number(desc, "CullMode"),
         .lines = multisamples                                   ? REFERENCE_QUADRILATERAL_LINES
                  : values_number(desc, "AntialiasedLineEnable") ? REFERENCE_ANTIALIASED_LINES
                                                                 : REFERENCE_ALIASED_LINES,
         .front_counterclockwise = values_number(desc, "FrontCounterClockwise"),
         .depth_clip = values_number(desc, "DepthClipEnable"),
         .scissor = values_number(desc, "ScissorEnable"),
         .depth_bias = (int32_t)values_number(desc, "DepthBias"),
         .depth_bias_clamp = float_of(desc, "DepthBiasClamp"),
         .slope_scaled_depth_bias = float_of(desc, "SlopeScaledDepthBias"),
         .forced_samples = values_number(desc, "ForcedSampleCount"),
         .conservative = values_number(desc, "ConservativeRasterizationMode"),
      };
   }
   state->centred =
      target && target->extent.samples > 1 &&
      (target->extent.is_centred || (!multisamples && is_below_10_1(rerun->inspector->device)));
   for (unsigned i = 0; i < REFERENCE_VIEWPORTS; i++) {
      struct reference_viewport *viewport = &state->viewports[i];

      /* The runtime refuses other depths (§15.6), and the driver clamps them. */
      values_store(field(rerun, GROUP_VIEWPORTS, i, 0), viewport, sizeof(*viewport));
      viewport->min_depth = SATURATE(viewport->min_depth);
      viewport->max_depth = SATURATE(viewport->max_depth);
      values_store(field(rerun, GROUP_SCISSORS, i, 0), &state->scissors[i],
                   sizeof(*state->scissors));
   }
}

static struct reference_face
face_of(const D3D10_DDI_DEPTH_STENCILOP_DESC *face, bool is_enabled)
{
   if (!is_enabled)
      return (struct reference_face){REFERENCE_KEEP, REFERENCE_KEEP, REFERENCE_KEEP,
                                     REFERENCE_ALWAYS};
   return (struct reference_face){(unsigned)face->StencilFailOp, (unsigned)face->StencilDepthFailOp,
                                  (unsigned)face->StencilPassOp, (unsigned)face->StencilFunc};
}

static void
set_depth_stencil(struct rerun *rerun)
{
   const struct value *value =
      values_find(description_of(rerun, GROUP_DEPTH_STENCIL, 0, 0), "pDepthStencilDesc");
   const uint32_t flags = inspector_target(rerun->inspector, INSPECTOR_DEPTH).flags;
   struct reference_depth_stencil *state = &rerun->pipeline->merger.depth_stencil;
   D3D10_DDI_DEPTH_STENCIL_DESC desc = {0};

   values_store(value, &desc, sizeof(desc));
   if (value) {
      *state = (struct reference_depth_stencil){
         .depth_test = desc.DepthEnable,
         .depth_write = desc.DepthWriteMask,
         .stencil_test = desc.StencilEnable,
         .comparison = (unsigned)desc.DepthFunc,
         .read_mask = desc.StencilReadMask,
         .write_mask = desc.StencilWriteMask,
         .front = face_of(&desc.FrontFace, desc.StencilEnable && desc.FrontEnable),
         .back = face_of(&desc.BackFace, desc.StencilEnable && desc.BackEnable),
      };
   }
   state->reference = values_get(field(rerun, GROUP_DEPTH_STENCIL, 0, 1));
   state->depth_write &= !(flags & D3D11_DDI_CREATE_DSV_READ_ONLY_DEPTH);
   state->write_mask &= flags & D3D11_DDI_CREATE_DSV_READ_ONLY_STENCIL ? 0 : UINT8_MAX;
}

/* Direct3D 10.0 has one equation, and lists of switches and masks. */
static uint32_t
number_for(const struct value *desc, const char *name, unsigned slot)
{
   const struct value *value = values_find(desc, name);

   return values_get(value && value->kind == VALUE_LIST ? values_element(value, slot) : value);
}

static void
set_blend(struct rerun *rerun)
{
   const struct value *desc = description_of(rerun, GROUP_BLEND, 0, 0);
   const struct value *targets = values_find(desc, "RenderTarget");
   const bool is_independent = values_number(desc, "IndependentBlendEnable");
   const struct setting *setting = inspector_setting(rerun->inspector, GROUP_BLEND, 0, 0);
   struct reference_merger *merger = &rerun->pipeline->merger;

   values_store(setting->fields[1], merger->blend_factor, sizeof(merger->blend_factor));
   merger->sample_mask = setting->call ? values_get(setting->fields[2]) : UINT32_MAX;
   merger->alpha_to_coverage = values_number(desc, "AlphaToCoverageEnable");
   for (unsigned i = 0; desc && i < REFERENCE_TARGETS; i++) {
      const struct value *own = targets ? values_element(targets, is_independent ? i : 0) : desc;

      if (!inspector_bound(rerun->inspector, GROUP_TARGETS, 0, i))
         continue;
      merger->targets[i] = (struct reference_target){
         .write_mask = number_for(own, "RenderTargetWriteMask", i),
         .blend = number_for(own, "BlendEnable", i),
         .logic = values_number(own, "LogicOpEnable"),
         .colour = {values_number(own, "SrcBlend"), values_number(own, "DestBlend"),
                    values_number(own, "BlendOp")},
         .alpha = {values_number(own, "SrcBlendAlpha"), values_number(own, "DestBlendAlpha"),
                   values_number(own, "BlendOpAlpha")},
         .logic_op = values_number(own, "LogicOp"),
      };
   }
}

/* The whole buffer is offered, and the driver tells which of its primitives are near the pixel. */
static bool
set_streamed_draw(struct rerun *rerun, struct error *error)
{
   const struct item *buffer = inspector_bound(rerun->inspector, GROUP_VERTEX_BUFFERS, 0, 0);
   const uint64_t stride_B = values_get(field(rerun, GROUP_VERTEX_BUFFERS, 0, 1));
   const uint64_t count = buffer && stride_B ? buffer->extent.width / stride_B : 0;

   rerun->draw = (struct reference_draw){.count = MIN2(count, MAX_VERTICES), .instance_count = 1};
   rerun->count_is_bound = true;
   return rerun->has_pixels || error_set(error, RERUN_STREAMED_MESSAGE);
}

static bool
set_draw(struct rerun *rerun, struct error *error)
{
   const struct call *call = rerun->inspector->call;
   const struct value *arguments = &call->arguments;
   const bool is_indexed = strstr(call->schema->name, "Indexed");
   const uint64_t offset_B = values_number(arguments, "AlignedByteOffsetForArgs");
   const size_t size_B = (4 + is_indexed) * sizeof(uint32_t);
   struct reference_buffer buffer;
   uint32_t words[5] = {0};

   if (strstr(call->schema->name, "Auto"))
      return set_streamed_draw(rerun, error);
   rerun->draw = (struct reference_draw){
      is_indexed,
      values_number(arguments,
                    "VertexCount IndexCount VertexCountPerInstance IndexCountPerInstance"),
      values_number(arguments, "StartVertexLocation StartIndexLocation"),
      (int32_t)values_number(arguments, "BaseVertexLocation"),
      strstr(call->schema->name, "Instanced") ? values_number(arguments, "InstanceCount") : 1,
      values_number(arguments, "StartInstanceLocation"),
   };
   if (!rerun_buffer(rerun,
                     inspector_find(rerun->inspector, values_handle(arguments, "hBufferForArgs")),
                     &buffer, error))
      return false;
   if (buffer.data && offset_B + size_B <= buffer.size_B) {
      memcpy(words, (const char *)buffer.data + offset_B, size_B);
      rerun->draw = (struct reference_draw){is_indexed, words[0],
                                            words[2],   is_indexed ? (int32_t)words[3] : 0,
                                            words[1],   words[3 + is_indexed]};
   }
   rerun->has_instances = rerun->draw.instance_count > 1;
   if (!rerun->draw.count)
      rerun->draw.instance_count = 0;
   return (uint64_t)rerun->draw.count * rerun->draw.instance_count <= MAX_VERTICES ||
          error_set(error, "it has too many vertices");
}

/* A driver draws nothing for these, and the reference expects not to meet them. */
static bool
check_stages(const struct reference_pipeline *pipeline, struct error *error)
{
   const struct reference_stage *stages = pipeline->stages;
   const unsigned topology = pipeline->input.topology;
   const bool has_patches = topology > REFERENCE_PATCH_LIST;

   if (!stages[STAGE_VERTEX].shader)
      return error_set(error, "no vertex shader is bound");
   if (!topology ||
       (topology > REFERENCE_TRIANGLE_STRIP && topology < REFERENCE_LINE_LIST_ADJACENT) ||
       (topology > REFERENCE_TRIANGLE_STRIP_ADJACENT && !has_patches) ||
       topology > REFERENCE_PATCH_LIST + REFERENCE_CONTROL_POINTS)
      return error_set(error, "no topology is set");
   if (!stages[STAGE_HULL].shader != !stages[STAGE_DOMAIN].shader ||
       (stages[STAGE_HULL].shader ? !has_patches : has_patches && !stages[STAGE_GEOMETRY].shader))
      return error_set(error, "the topology and the tessellation shaders do not go together");
   return true;
}

bool
rerun_prepare_d3d10(struct rerun *rerun, struct error *error)
{
   struct reference_pipeline *pipeline = rerun->pipeline = ralloc(rerun, struct reference_pipeline);

   if (!pipeline)
      return error_no_memory(error);
   reference_pipeline_init(pipeline, 0, 0);
   for (enum stage kind = rerun->has_pixels ? STAGE_PIXEL : STAGE_VERTEX; kind < STAGE_COMPUTE;
        kind++) {
      if (!set_stage(rerun, kind, error))
         return false;
   }
   set_rasterizer(rerun);
   if (rerun->has_pixels) {
      set_depth_stencil(rerun);
      set_blend(rerun);
      pipeline->stream_output.rasterized_stream =
         values_number(description_of(rerun, GROUP_SHADER, STAGE_GEOMETRY, 0), "RasterizedStream");
   }
   rerun->shares_primitive_ids = true;
   return set_unordered(rerun, error) && set_input(rerun, error) && check_stages(pipeline, error) &&
          set_draw(rerun, error);
}

bool
rerun_draw_d3d10(struct rerun *rerun, const struct rerun_targets *targets, unsigned waivers,
                 const struct reference_observer *observer)
{
   struct reference_pipeline pipeline = *rerun->pipeline;
   struct reference_counts counts = {0};

   pipeline.observer = observer;
   pipeline.merger.targets[targets->slot].surface = targets->colour;
   pipeline.merger.depth_stencil.surface = targets->depth;
   if (waivers & WAIVE_CULLING)
      pipeline.rasterizer.cull = REFERENCE_CULL_NONE;
   pipeline.rasterizer.scissor &= !(waivers & WAIVE_SCISSOR);
   pipeline.merger.sample_mask |= waivers & WAIVE_SAMPLE_MASK ? UINT32_MAX : 0;
   return reference_draw(&pipeline, &rerun->draw, &counts);
}
