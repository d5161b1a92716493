/* SPDX-License-Identifier: MIT */

#include "rig.h"

#include <stdlib.h>
#include <string.h>

#include "conformance/draw.h"

/* The resource slots that scenes use. */
#define RESOURCE_SLOTS 8

bool
rig_open(struct rig *rig, unsigned model, struct error *error)
{
   const struct weft_options options = {.present = "none"};

   weft_clear_error();
   if (!rig->device)
      rig->device =
         weft_wddm2_create_device(&options, model == 40   ? D3D11DDI_3DPIPELINELEVEL_10_0
                                            : model == 41 ? D3D11DDI_3DPIPELINELEVEL_10_1
                                                          : D3DWDDM2_0DDI_3DPIPELINELEVEL_12_1);
   if (rig->device) {
      rig->handle = rig->device->handle;
      rig->funcs = weft_d3d11_funcs(rig->device);
   }
   return driver_is_content(error);
}

void
rig_close(struct rig *rig)
{
   weft_destroy_device(rig->device);
   memset(rig, 0, sizeof(*rig));
}

void *
rig_keep(struct rig *rig, void *object)
{
   if (rig->object_count == sizeof(rig->objects) / sizeof(*rig->objects))
      abort();
   return rig->objects[rig->object_count++] = object;
}

void
rig_release(struct rig *rig)
{
   while (rig->object_count)
      weft_destroy(rig->device, rig->objects[--rig->object_count]);

   /* A device that has been removed would fail every later case. */
   if (weft_last_result() != S_OK)
      rig_close(rig);
}

bool
rig_offers(struct rig *rig, const struct scene *scene)
{
   for (unsigned i = 0; i < scene->image_count; i++) {
      const struct reference_surface *surface = &scene->images[i].surface;
      UINT levels = 1;

      if (surface->samples > 1)
         rig->funcs->pfnCheckMultisampleQualityLevels(rig->handle, surface->format->code,
                                                      surface->samples, 0, &levels);
      if (!levels)
         return false;
   }
   return true;
}

static D3D10DDI_HSHADER
create_stream_shader(struct rig *rig, const char *text)
{
   UINT *tokens = *text ? weft_assemble(text, NULL) : NULL;
   const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT desc = {
      tokens, rig->entries, rig->stream_state[4], rig->stream_state, 4, rig->stream_state[5]};
   D3D10DDI_HSHADER shader = {0};

   if (tokens || !*text)
      shader = weft_d3d11_create_stream_output_shader(rig->device, &desc);
   free(tokens);
   return shader;
}

/* Returns whether that differs from the last scene's. */
static bool
copy_streams(struct rig *rig, const struct reference_stream_output *streams)
{
   const uint32_t *strides_B = streams->strides_B;
   const UINT state[] = {strides_B[0], strides_B[1],         strides_B[2],
                         strides_B[3], streams->entry_count, streams->rasterized_stream};
   bool differs = memcmp(state, rig->stream_state, sizeof(state)) != 0;

   memcpy(rig->stream_state, state, sizeof(state));
   for (unsigned i = 0; i < streams->entry_count; i++) {
      const struct reference_stream_entry *entry = &streams->entries[i];
      D3D11DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY *kept = &rig->entries[i];

      differs |= kept->Stream != entry->stream || kept->OutputSlot != entry->slot ||
                 kept->RegisterIndex != entry->output || kept->RegisterMask != entry->mask;
      *kept = (D3D11DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY){entry->stream, entry->slot,
                                                            entry->output, entry->mask};
   }
   return differs;
}

static void
create_shaders(struct rig *rig, const struct scene *scene)
{
   const struct reference_stream_output *streams = &scene->passes->pipeline.stream_output;
   bool streams_differ = copy_streams(rig, streams);

   for (unsigned stage = 0; stage < REFERENCE_STAGE_COUNT && weft_last_result() == S_OK; stage++) {
      const char *text = scene->texts[stage];
      bool geometry = stage == REFERENCE_GEOMETRY_STAGE;
      if (strcmp(text, rig->texts[stage]) == 0 && !(geometry && streams_differ))
         continue;

      weft_destroy(rig->device, rig->shaders[stage].pDrvPrivate);
      memcpy(rig->texts[stage], text, SCENE_TEXT_B);
      rig->shaders[stage] = geometry && streams->entry_count ? create_stream_shader(rig, text)
                            : *text ? weft_create_shader_from_text(rig->device, text)
                                    : (D3D10DDI_HSHADER){0};
   }
}

struct stage_funcs {
   PFND3D11DDI_SETSHADER_WITH_IFACES set_shader;
   PFND3D11_1DDI_SETCONSTANTBUFFERS set_constants;
   PFND3D10DDI_SETSHADERRESOURCES set_resources;
   PFND3D10DDI_SETSAMPLERS set_samplers;
};

#define STAGE_FUNCS(funcs, stage)                                                      \
   {(funcs)->pfn##stage##SetShaderWithIfaces, (funcs)->pfn##stage##SetConstantBuffers, \
    (funcs)->pfn##stage##SetShaderResources, (funcs)->pfn##stage##SetSamplers}

static void
set_shader(struct rig *rig, struct stage_funcs funcs, const struct reference_stage *stage,
           D3D10DDI_HSHADER shader)
{
   D3D11DDIARG_POINTERDATA pointers[4];
   UINT tables[4];

   for (unsigned i = 0; i < stage->instance_count; i++) {
      const uint32_t *data = stage->instances[i].data;
      tables[i] = stage->instances[i].table;
      pointers[i] = (D3D11DDIARG_POINTERDATA){data[1], data[0], data[3], data[2]};
   }
   funcs.set_shader(rig->handle, shader, stage->instance_count, tables, pointers);
}

static void
set_stages(struct rig *rig, const struct scene *scene, const struct pass *pass, bool with_shaders)
{
   const struct stage_funcs all[] = {STAGE_FUNCS(rig->funcs, Ps), STAGE_FUNCS(rig->funcs, Vs),
                                     STAGE_FUNCS(rig->funcs, Gs), STAGE_FUNCS(rig->funcs, Hs),
                                     STAGE_FUNCS(rig->funcs, Ds), STAGE_FUNCS(rig->funcs, Cs)};

   for (unsigned kind = 0; kind < (scene->model == 50 ? 6 : 3); kind++) {
      const struct reference_stage *stage = &pass->pipeline.stages[kind];
      D3D10DDI_HSHADER shader = with_shaders ? rig->shaders[kind] : (D3D10DDI_HSHADER){0};
      D3D10DDI_HSHADERRESOURCEVIEW views[RESOURCE_SLOTS];
      D3D10DDI_HSAMPLER samplers[2] = {0};
      D3D10DDI_HRESOURCE constants = {0};

      if (shader.pDrvPrivate)
         constants = rig_create_buffer(rig, D3D10_DDI_BIND_CONSTANT_BUFFER, 0, stage->constants[0]);
      for (unsigned i = 0; i < RESOURCE_SLOTS; i++)
         views[i].pDrvPrivate = stage->resources[i].texture
                                   ? rig_create_texture(rig, stage->resources[i].texture)
                                   : rig_view_of(rig, scene, stage->resources[i].surface);
      for (unsigned i = 0; i < 2 && stage->samplers[i]; i++) {
         D3D10_DDI_SAMPLER_DESC desc;
         memcpy(&desc, &scene->sampler_states[i], sizeof(desc));
         samplers[i].pDrvPrivate =
            rig_keep(rig, weft_create_sampler(rig->device, &desc).pDrvPrivate);
      }

      set_shader(rig, all[kind], stage, shader);
      all[kind].set_constants(rig->handle, 0, 1, &constants, NULL, NULL);
      all[kind].set_resources(rig->handle, 0, RESOURCE_SLOTS, views);
      all[kind].set_samplers(rig->handle, 0, 2, samplers);
   }
}

static void
issue_indirect(struct rig *rig, const struct pass *pass, bool compute)
{
   const struct reference_draw *draw = &pass->draw;
   uint32_t words[] = {0,
                       draw->count,
                       draw->instance_count,
                       draw->first,
                       draw->indexed ? (uint32_t)draw->base_vertex : draw->first_instance,
                       draw->first_instance};

   if (compute)
      memcpy(words + 1, pass->groups, sizeof(pass->groups));
   D3D10DDI_HRESOURCE buffer = rig_create_buffer(rig, 0, D3D11_DDI_RESOURCE_MISC_DRAWINDIRECT_ARGS,
                                                 (struct reference_buffer){words, sizeof(words)});
   (compute         ? rig->funcs->pfnDispatchIndirect
    : draw->indexed ? rig->funcs->pfnDrawIndexedInstancedIndirect
                    : rig->funcs->pfnDrawInstancedIndirect)(rig->handle, buffer, 4);
}

static void
issue(struct rig *rig, const struct scene *scene, const struct pass *pass)
{
   const struct reference_draw *draw = &pass->draw;
   bool compute = *scene->texts[REFERENCE_COMPUTE_STAGE];
   bool instanced = draw->instance_count != 1 || draw->first_instance;

   if (pass->indirect)
      issue_indirect(rig, pass, compute);
   else if (compute)
      rig->funcs->pfnDispatch(rig->handle, pass->groups[0], pass->groups[1], pass->groups[2]);
   else if (pass->streamed)
      rig->funcs->pfnDrawAuto(rig->handle);
   else if (draw->indexed && instanced)
      rig->funcs->pfnDrawIndexedInstanced(rig->handle, draw->count, draw->instance_count,
                                          draw->first, draw->base_vertex, draw->first_instance);
   else if (draw->indexed)
      rig->funcs->pfnDrawIndexed(rig->handle, draw->count, draw->first, draw->base_vertex);
   else if (instanced)
      rig->funcs->pfnDrawInstanced(rig->handle, draw->count, draw->instance_count, draw->first,
                                   draw->first_instance);
   else
      rig->funcs->pfnDraw(rig->handle, draw->count, draw->first);
}

static D3D10DDI_HQUERY
begin_query(struct rig *rig, D3D10DDI_QUERY kind)
{
   D3D10DDI_HQUERY query = weft_create_query(rig->device, &(D3D10DDIARG_CREATEQUERY){kind});

   if (rig_keep(rig, query.pDrvPrivate))
      rig->funcs->pfnQueryBegin(rig->handle, query);
   return query;
}

static void
end_query(struct rig *rig, D3D10DDI_HQUERY query, void *data, UINT size_B)
{
   if (query.pDrvPrivate)
      rig->funcs->pfnQueryEnd(rig->handle, query);
   if (query.pDrvPrivate && data)
      rig->funcs->pfnQueryGetData(rig->handle, query, data, size_B, 0);
}

static void
run_passes(struct rig *rig, const struct scene *scene)
{
   D3D10DDI_HQUERY predicate = {0};

   for (unsigned i = 0; i < scene->pass_count && weft_last_result() == S_OK; i++) {
      const struct pass *pass = &scene->passes[i];
      bool measured = i == 0 && scene->passes[1].predicated;

      rig_set_state(rig, scene, pass);
      set_stages(rig, scene, pass, true);
      if (measured)
         predicate = begin_query(rig, D3D10DDI_QUERY_OCCLUSIONPREDICATE);
      if (pass->predicated)
         rig->funcs->pfnSetPredication(rig->handle, predicate, pass->predicate_value);
      if (weft_last_result() == S_OK)
         issue(rig, scene, pass);
      if (pass->predicated)
         rig->funcs->pfnSetPredication(rig->handle, (D3D10DDI_HQUERY){0}, false);
      if (measured)
         end_query(rig, predicate, NULL, 0);
   }
}

bool
rig_draw(struct rig *rig, const struct scene *scene, uint64_t counts[REFERENCE_COUNTER_COUNT],
         struct error *error)
{
   D3D10DDI_HQUERY statistics = {0}, occlusion = {0}, streams[REFERENCE_STREAMS] = {0};

   create_shaders(rig, scene);
   for (unsigned i = 0; i < scene->image_count && weft_last_result() == S_OK; i++)
      rig->images[i] = rig_create_image(rig, scene, &scene->images[i]);
   if (!driver_is_content(error))
      return false;

   if (scene->counters & 1 << REFERENCE_INPUT_VERTICES)
      statistics = begin_query(rig, D3D11DDI_QUERY_PIPELINESTATS);
   if (scene->counters & 1 << REFERENCE_SAMPLES_PASSED)
      occlusion = begin_query(rig, D3D10DDI_QUERY_OCCLUSION);
   for (unsigned i = 0; i < REFERENCE_STREAMS; i++) {
      if (scene->counters >> (REFERENCE_PRIMITIVES_WRITTEN + i) & 1)
         streams[i] = begin_query(rig, D3D11DDI_QUERY_STREAMOUTPUTSTATS_STREAM0 + i);
   }

   run_passes(rig, scene);

   end_query(rig, statistics, counts, sizeof(D3D11_DDI_QUERY_DATA_PIPELINE_STATISTICS));
   end_query(rig, occlusion, &counts[REFERENCE_SAMPLES_PASSED], sizeof(*counts));
   for (unsigned i = 0; i < REFERENCE_STREAMS; i++) {
      D3D10_DDI_QUERY_DATA_SO_STATISTICS data = {0};
      end_query(rig, streams[i], &data, sizeof(data));
      counts[REFERENCE_PRIMITIVES_WRITTEN + i] = data.NumPrimitivesWritten;
      counts[REFERENCE_PRIMITIVES_NEEDED + i] = data.PrimitivesStorageNeeded;
   }

   /* The default state, in which the images are read. */
   static struct pass idle;
   reference_pipeline_init(&idle.pipeline, 0, 0);
   idle.pipeline.rasterizer.cull = REFERENCE_CULL_NONE;
   rig_set_state(rig, scene, &idle);
   set_stages(rig, scene, &idle, false);
   return driver_is_content(error);
}
