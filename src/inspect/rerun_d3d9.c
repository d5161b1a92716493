/* SPDX-License-Identifier: MIT */
/* From Direct3D 9's state to the reference's. */
#include <string.h>

#include "inspect/describe.h"
#include "inspect/rerun.h"
#include "sampler/sampler.h"
#include "trace/replay.h"
#include "trace/session.h"
#include "util/ralloc.h"
#include "util/u_math.h"

/* MaxPointSize, of the caps, which is the one default that is the driver's own. */
#define MAX_POINT_SIZE 255

static const struct value *
field(const struct rerun *rerun, enum group group, unsigned slot, unsigned index)
{
   return inspector_setting(rerun->inspector, group, 0, slot)->fields[index];
}

/* The driver gives any value a meaning, and the reference only those of the enumerations. */
static bool
take_state(const struct rerun *rerun, enum group group, unsigned first, unsigned state,
           uint32_t *value, struct error *error)
{
   const struct setting *setting = inspector_setting(rerun->inspector, group, 0, first + state);

   if (!setting->call || *value == values_get(setting->fields[0]))
      return true;
   *value = values_get(setting->fields[0]);
   return describe_d3d9_is_valid(group, state, *value) ||
          error_set(error, "%s has no value %u", describe_d3d9_name(group, state), *value);
}

static bool
set_states(struct rerun *rerun, struct error *error)
{
   struct reference_d3d9_state *state = rerun->d3d9;
   bool is_valid = true;

   state->render[D3DDDIRS_POINTSIZE_MAX] = reference_float_bits(MAX_POINT_SIZE);
   for (unsigned i = 0; is_valid && i < ARRAY_SIZE(state->render); i++)
      is_valid = take_state(rerun, GROUP_RENDER_STATES, 0, i, &state->render[i], error);
   for (unsigned stage = 0; stage < REFERENCE_D3D9_STAGES; stage++) {
      for (unsigned i = 0; is_valid && i < ARRAY_SIZE(*state->stages); i++) {
         const bool is_samplers =
            (i >= D3DDDITSS_ADDRESSU && i <= D3DDDITSS_MAXANISOTROPY) || i == D3DDDITSS_ADDRESSW;

         is_valid = is_samplers || take_state(rerun, GROUP_STAGE_STATES, stage * STAGE_STATE_COUNT,
                                              i, &state->stages[stage][i], error);
      }
   }
   state->alpha_to_coverage = values_get(field(rerun, GROUP_RENDER_STATES, SWITCH_ALPHA_TO_COVERAGE,
                                               0)) == WEFT_D3D9_ALPHA_TO_COVERAGE_ON;
   state->map_offset =
      values_get(field(rerun, GROUP_STAGE_STATES,
                       REFERENCE_D3D9_MAP_SAMPLER * STAGE_STATE_COUNT + D3DDDITSS_DMAPOFFSET, 0));
   return is_valid;
}

static struct reference_sampler
sampler_of(const struct rerun *rerun, unsigned slot)
{
   static const uint8_t stage_states[REFERENCE_D3D9_STATE_COUNT] = {
      [SAMPLER_D3D9_ADDRESSU] = D3DDDITSS_ADDRESSU,
      [SAMPLER_D3D9_ADDRESSV] = D3DDDITSS_ADDRESSV,
      [SAMPLER_D3D9_ADDRESSW] = D3DDDITSS_ADDRESSW,
      [SAMPLER_D3D9_BORDERCOLOR] = D3DDDITSS_BORDERCOLOR,
      [SAMPLER_D3D9_MAGFILTER] = D3DDDITSS_MAGFILTER,
      [SAMPLER_D3D9_MINFILTER] = D3DDDITSS_MINFILTER,
      [SAMPLER_D3D9_MIPFILTER] = D3DDDITSS_MIPFILTER,
      [SAMPLER_D3D9_MIPMAPLODBIAS] = D3DDDITSS_MIPMAPLODBIAS,
      [SAMPLER_D3D9_MAXMIPLEVEL] = D3DDDITSS_MAXMIPLEVEL,
      [SAMPLER_D3D9_MAXANISOTROPY] = D3DDDITSS_MAXANISOTROPY,
      [SAMPLER_D3D9_SRGBTEXTURE] = D3DDDITSS_SRGBTEXTURE,
   };
   const unsigned first = slot * STAGE_STATE_COUNT;
   struct sampler_d3d9 state = sampler_d3d9_defaults;

   for (unsigned i = SAMPLER_D3D9_ADDRESSU; i < ARRAY_SIZE(stage_states); i++) {
      const struct setting *setting =
         inspector_setting(rerun->inspector, GROUP_STAGE_STATES, 0, first + stage_states[i]);

      state.state[i] = setting->call ? values_get(setting->fields[0]) : state.state[i];
   }

   struct reference_sampler sampler = reference_sampler_from_d3d9(state.state);
   sampler.fetch4 =
      values_get(field(rerun, GROUP_STAGE_STATES, first + SWITCH_FETCH4, 0)) == WEFT_D3D9_FETCH4_ON;
   sampler.kernel_width = MAX2(values_get(field(rerun, GROUP_KERNEL, 0, 0)), 1);
   sampler.kernel_height = MAX2(values_get(field(rerun, GROUP_KERNEL, 0, 1)), 1);
   return sampler;
}

static bool
set_texture(struct rerun *rerun, unsigned slot, struct error *error)
{
   const struct inspector *inspector = rerun->inspector;
   struct view view =
      inspector_view(inspector, inspector_bound(inspector, GROUP_TEXTURES, 0, slot));

   if (!view.resource)
      return true;

   const struct extent *extent = &view.resource->extent;
   if (extent->has_own_mips)
      view.levels = util_logbase2(MAX2(extent->width, extent->height)) + 1;
   rerun->d3d9->samplers[slot] = sampler_of(rerun, slot);
   rerun->d3d9->textures[slot] =
      rerun_texture(rerun, &view, reference_format_find(REFERENCE_D3D9, view.format),
                    extent->is_cube     ? REFERENCE_CUBE
                    : extent->is_volume ? REFERENCE_3D
                                        : REFERENCE_2D,
                    slot, error);

   /* Vertices need a pixel's textures only because the fixed pipeline gives coordinates for them.
    */
   return rerun->d3d9->textures[slot] ||
          (slot < REFERENCE_D3D9_VERTEX_SAMPLER && !rerun->has_pixels && !error->no_memory);
}

static void
take_registers(const struct rerun *rerun, enum group group, enum stage kind, void *registers,
               size_t size_B)
{
   const struct settings *settings = rerun->inspector->device->settings;
   const unsigned width = group == GROUP_BOOLEANS ? 1 : 4;
   const size_t count =
      MIN2(settings_count(settings, group, kind) * width, size_B / sizeof(uint32_t));

   for (size_t i = 0; i < count; i++) {
      const uint32_t word =
         values_get(settings_get(settings, group, kind, i / width)->fields[i % width]);

      memcpy((char *)registers + i * sizeof(word), &word, sizeof(word));
   }
}

static bool
set_stage(struct rerun *rerun, enum stage kind, struct reference_d3d9_stage *stage,
          struct error *error)
{
   take_registers(rerun, GROUP_FLOATS, kind, stage->floats, sizeof(stage->floats));
   take_registers(rerun, GROUP_INTEGERS, kind, stage->integers, sizeof(stage->integers));
   take_registers(rerun, GROUP_BOOLEANS, kind, stage->booleans, sizeof(stage->booleans));
   return rerun_program(inspector_bound(rerun->inspector, GROUP_SHADER, kind, 0),
                        (const void **)&stage->program, error);
}

static void
set_fixed_pipeline(struct rerun *rerun)
{
   const struct settings *settings = rerun->inspector->device->settings;
   struct reference_d3d9_state *state = rerun->d3d9;

   for (unsigned i = 0; i < settings_count(settings, GROUP_TRANSFORMS, 0); i++) {
      D3DMATRIX *matrix =
         i == D3DTS_VIEW                              ? &state->view
         : i == D3DTS_PROJECTION                      ? &state->projection
         : i - D3DTS_TEXTURE0 < REFERENCE_D3D9_STAGES ? &state->texture_matrices[i - D3DTS_TEXTURE0]
         : i - D3DTS_WORLD < ARRAY_SIZE(state->world) ? &state->world[i - D3DTS_WORLD]
                                                      : NULL;
      if (matrix)
         values_store(field(rerun, GROUP_TRANSFORMS, i, 0), matrix, sizeof(*matrix));
   }
   values_store(field(rerun, GROUP_MATERIAL, 0, 0), &state->material, sizeof(state->material));
   for (unsigned i = 0; i < settings_count(settings, GROUP_LIGHT_SWITCHES, 0); i++) {
      const struct value *is_off = field(rerun, GROUP_LIGHT_SWITCHES, i, 0);

      if (!is_off || is_off->number || state->light_count == ARRAY_SIZE(state->lights))
         continue;

      /* "IDirect3DDevice9::LightEnable" gives this for one that was never set. */
      D3DDDI_LIGHT *light = &state->lights[state->light_count++];
      *light = (D3DDDI_LIGHT){D3DLIGHT_DIRECTIONAL, {1, 1, 1}, .Direction = {0, 0, 1}};
      values_store(field(rerun, GROUP_LIGHTS, i, 0), light, sizeof(*light));
   }
   for (unsigned i = 0; i < REFERENCE_D3D9_CLIP_PLANES; i++)
      values_store(field(rerun, GROUP_CLIP_PLANES, i, 0), state->clip_planes[i],
                   sizeof(*state->clip_planes));
}

static void
set_window(struct rerun *rerun)
{
   struct reference_viewport *viewport = &rerun->d3d9->viewport;
   D3DDDIARG_VIEWPORTINFO area = {0, 0, viewport->width, viewport->height};
   D3DDDIARG_ZRANGE range = {0, 1};

   values_store(field(rerun, GROUP_VIEWPORTS, 0, 0), &area, sizeof(area));
   values_store(field(rerun, GROUP_DEPTH_RANGE, 0, 0), &range, sizeof(range));
   values_store(field(rerun, GROUP_SCISSORS, 0, 0), &rerun->d3d9->scissor,
                sizeof(rerun->d3d9->scissor));

   range = (D3DDDIARG_ZRANGE){isfinite(range.MinZ) ? range.MinZ : 0,
                              isfinite(range.MaxZ) ? range.MaxZ : 1};

   /* Windows opens up a reversed range, and an empty one in the near half, and so does the driver.
    */
   if (range.MaxZ < range.MinZ || (range.MaxZ == range.MinZ && range.MinZ < 0.5f))
      range.MaxZ = range.MinZ + 0.001f;
   *viewport =
      (struct reference_viewport){area.X, area.Y, area.Width, area.Height, range.MinZ, range.MaxZ};
}

/* The replay keeps what it is told of the program's own memory at the same offsets. */
static bool
take_memory(struct rerun *rerun, enum group group, unsigned slot, struct reference_buffer *buffer,
            struct error *error)
{
   const struct inspector *inspector = rerun->inspector;
   const struct object *device =
      session_find_id(replay_session(inspector->replay), inspector->device->id);
   const char *memory =
      device->device->user.slots[group == GROUP_INDICES ? USER_SLOT_INDICES : slot].memory;

   *buffer = (struct reference_buffer){memory, USER_MEMORY_B};
   return memory || rerun_buffer(rerun, inspector_bound(inspector, group, 0, slot), buffer, error);
}

static bool
set_input(struct rerun *rerun, struct error *error)
{
   const struct item *declaration = inspector_bound(rerun->inspector, GROUP_LAYOUT, 0, 0);
   struct reference_d3d9_state *state = rerun->d3d9;

   if (!declaration)
      return error_set(error, "no vertex declaration is bound");
   for (const struct value *at =
           values_element(values_find(declaration->description, "pVertexElements"), 0);
        at && state->element_count < ARRAY_SIZE(state->elements); at = at->next) {
      D3DDDIVERTEXELEMENT *element = &state->elements[state->element_count];

      values_store(at, element, sizeof(*element));
      state->element_count +=
         element->Stream < ARRAY_SIZE(state->streams) && element->Type <= D3DDECLTYPE_UNUSED;
   }
   for (unsigned i = 0; i < ARRAY_SIZE(state->streams); i++) {
      state->streams[i].stride_B = values_get(field(rerun, GROUP_VERTEX_BUFFERS, i, 1));
      state->streams[i].offset_B = values_get(field(rerun, GROUP_VERTEX_BUFFERS, i, 2));
      state->frequencies[i] = values_get(field(rerun, GROUP_FREQUENCIES, i, 0));
      if (!take_memory(rerun, GROUP_VERTEX_BUFFERS, i, &state->streams[i].buffer, error))
         return false;
   }
   state->index_size_B = values_get(field(rerun, GROUP_INDICES, 0, 3)) == 4 ? 4 : 2;
   return take_memory(rerun, GROUP_INDICES, 0, &state->indices, error);
}

static bool
set_patch(struct rerun *rerun, const struct call *call, struct error *error)
{
   const struct value *info = values_find(&call->arguments, "pInfo");
   struct reference_d3d9_draw *draw = &rerun->d3d9_draw;

   draw->type = D3DPT_TRIANGLELIST;
   draw->sides = strstr(call->schema->name, "Rect") ? 4 : 3;
   for (unsigned i = 0; i < ARRAY_SIZE(draw->segments); i++)
      draw->segments[i] = reference_bits_float(rerun->d3d9->render[D3DDDIRS_PATCHSEGMENTS]);
   values_store(values_find(&call->arguments, "pPatch"), draw->segments, sizeof(draw->segments));
   values_store(draw->sides == 4 ? info : NULL, &draw->rectangle, sizeof(draw->rectangle));
   values_store(draw->sides == 3 ? info : NULL, &draw->triangle, sizeof(draw->triangle));
   return info || error_set(error, "only the driver has kept the patch");
}

static bool
set_draw(struct rerun *rerun, struct error *error)
{
   struct call *call = rerun->inspector->call;
   const struct value *arguments = &call->arguments,
                      *indices = values_find(arguments, "pIndexBuffer");
   struct reference_d3d9_state *state = rerun->d3d9;
   struct reference_d3d9_draw *draw = &rerun->d3d9_draw;

   if (strstr(call->schema->name, "Patch"))
      return set_patch(rerun, call, error);
   *draw = (struct reference_d3d9_draw){
      values_number(arguments, "PrimitiveType"),
      values_number(arguments, "VStart StartIndex"),
      values_number(arguments, "PrimitiveCount"),
      strstr(call->schema->name, "Indexed"),
      (int32_t)values_number(arguments, "BaseVertexIndex"),
   };
   state->streams[0].offset_B += values_number(arguments, "FirstVertexOffset BaseVertexOffset");
   if (indices) {
      const uint64_t start_B = MIN2(values_number(arguments, "StartIndexOffset"), indices->number);
      const char *data = call_load_bytes(call, indices, error);

      if (!data)
         return false;
      state->indices = (struct reference_buffer){data + start_B, indices->number - start_B};
      state->index_size_B = values_number(arguments, "dwIndicesSize") == 4 ? 4 : 2;
   }
   rerun->has_instances = draw->indexed && state->frequencies[0] & D3DSTREAMSOURCE_INDEXEDDATA;
   rerun->shares_primitive_ids = draw->type >= D3DPT_TRIANGLELIST &&
                                 !state->render[D3DDDIRS_ENABLEADAPTIVETESSELLATION] &&
                                 !(reference_bits_float(state->render[D3DDDIRS_PATCHSEGMENTS]) > 1);
   return (draw->type >= D3DPT_POINTLIST && draw->type <= D3DPT_TRIANGLEFAN) ||
          error_set(error, "there is no primitive type %u", draw->type);
}

bool
rerun_prepare_d3d9(struct rerun *rerun, struct error *error)
{
   const struct view target = inspector_picture(rerun->inspector);
   const struct extent none = {0}, *extent = target.resource ? &target.resource->extent : &none;
   struct item *device = rerun->inspector->device;

   /* It is large, and a constant that has been set is never unset. */
   if (!device->d3d9_state)
      device->d3d9_state = rzalloc(device, struct reference_d3d9_state);

   struct reference_d3d9_state *state = rerun->d3d9 = device->d3d9_state;
   if (!state)
      return error_no_memory(error);
   reference_d3d9_state_reset(state, item_minify(extent->width, target.level),
                              item_minify(extent->height, target.level));
   set_fixed_pipeline(rerun);
   set_window(rerun);
   for (unsigned i = 0; i < REFERENCE_D3D9_SAMPLERS; i++) {
      if (!set_texture(rerun, i, error))
         return false;
   }
   return set_states(rerun, error) && set_stage(rerun, STAGE_VERTEX, &state->vertex, error) &&
          set_stage(rerun, STAGE_PIXEL, &state->pixel, error) && set_input(rerun, error) &&
          set_draw(rerun, error);
}

bool
rerun_draw_d3d9(struct rerun *rerun, const struct rerun_targets *targets, unsigned waivers,
                const struct reference_observer *observer)
{
   struct reference_d3d9_state *state = rerun->d3d9;
   struct reference_counts counts = {0};
   uint32_t render[ARRAY_SIZE(state->render)];

   memcpy(render, state->render, sizeof(render));
   state->observer = observer;
   state->targets[targets->slot % REFERENCE_D3D9_TARGETS] = targets->colour;
   state->depth = targets->depth;
   if (waivers & WAIVE_CULLING)
      state->render[D3DDDIRS_CULLMODE] = D3DCULL_NONE;
   if (waivers & WAIVE_SCISSOR)
      state->render[D3DDDIRS_SCISSORTESTENABLE] = false;
   if (waivers & WAIVE_SAMPLE_MASK)
      state->render[D3DDDIRS_MULTISAMPLEMASK] = UINT32_MAX;

   const bool is_drawn = reference_d3d9_draw(state, &rerun->d3d9_draw, &counts);
   memcpy(state->render, render, sizeof(render));
   return is_drawn;
}
