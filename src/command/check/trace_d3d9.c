/* SPDX-License-Identifier: MIT */

/* Describes a traced Direct3D 9 device to the checks that the runtime makes too. */

#include "command/check/trace.h"

#include <string.h>

#include "check/check9.h"
#include "util/hash_table.h"
#include "weft/d3dumddi.h"

#define MAX_ELEMENTS 64

/* After the streams. */
#define INDEX_SLOT CHECK9_STREAMS

/* The DDI's number of each of the API's sampler states. */
static const uint8_t sampler_states[CHECK9_SAMPLER_STATES] = {
   0,
   D3DDDITSS_ADDRESSU,
   D3DDDITSS_ADDRESSV,
   D3DDDITSS_ADDRESSW,
   D3DDDITSS_BORDERCOLOR,
   D3DDDITSS_MAGFILTER,
   D3DDDITSS_MINFILTER,
   D3DDDITSS_MIPFILTER,
   D3DDDITSS_MIPMAPLODBIAS,
   D3DDDITSS_MAXMIPLEVEL,
   D3DDDITSS_MAXANISOTROPY,
};

static void
take(void *user, struct finding *finding, const void *item)
{
   tracer_add(user, *finding, item);
}

static struct check9_resource
describe(const struct item *item, uint32_t subresource)
{
   if (!item || !item->extent.levels)
      return (struct check9_resource){0};

   const struct extent *extent = &item->extent;
   const unsigned level = subresource % extent->levels;

   return (struct check9_resource){
      item,
      item,
      extent->format,
      item_minify(extent->width, level),
      item_minify(extent->height, level),
      extent->samples,
      level,
      MIN2(extent->levels, UINT8_MAX),
      extent->is_cube     ? CHECK9_CUBE
      : extent->is_volume ? CHECK9_VOLUME
                          : CHECK9_2D,
      .is_locked = item->mappings,
   };
}

static uint64_t
user_memory_key(const struct tracer *tracer, unsigned slot)
{
   return tracer->inspector->device->created * (INDEX_SLOT + 1) + slot;
}

/* Its setting has no buffer, as an empty slot's has none. */
static bool
is_user_memory(const struct tracer *tracer, enum group group, unsigned index)
{
   const uint64_t call = inspector_setting(tracer->inspector, group, 0, index)->call;
   const uint64_t key = user_memory_key(tracer, group == GROUP_INDICES ? INDEX_SLOT : index);

   return call && call == (uintptr_t)_mesa_hash_table_u64_search(tracer->user_memory, key);
}

static struct check9_stream
find_stream(const void *device, unsigned index)
{
   const struct tracer *tracer = device;

   return (struct check9_stream){
      describe(inspector_bound(tracer->inspector, GROUP_VERTEX_BUFFERS, 0, index), 0),
      tracer_field(tracer, GROUP_VERTEX_BUFFERS, 0, index, 2),
      tracer_field(tracer, GROUP_VERTEX_BUFFERS, 0, index, 1),
      tracer_field(tracer, GROUP_FREQUENCIES, 0, index, 0),
      is_user_memory(tracer, GROUP_VERTEX_BUFFERS, index),
   };
}

static unsigned
slot_of(unsigned sampler)
{
   return settings_sampler_slot(
      sampler < CHECK9_SAMPLERS ? sampler : sampler - CHECK9_SAMPLERS + D3DDMAPSAMPLER);
}

static struct check9_resource
find_texture(const void *device, unsigned sampler)
{
   const struct tracer *tracer = device;

   return describe(inspector_bound(tracer->inspector, GROUP_TEXTURES, 0, slot_of(sampler)), 0);
}

static struct check9_resource
find_target(const void *device, unsigned index)
{
   const struct tracer *tracer = device;
   const enum group group = index < CHECK9_TARGETS ? GROUP_TARGETS : GROUP_DEPTH;

   return describe(inspector_bound(tracer->inspector, group, 0, index % CHECK9_TARGETS),
                   tracer_field(tracer, group, 0, index % CHECK9_TARGETS, 1));
}

static const struct check9_shader *
find_shader(struct tracer *tracer, enum stage stage)
{
   struct item *item = inspector_bound(tracer->inspector, GROUP_SHADER, stage, 0);
   bool is_new;
   struct check9_shader *facts =
      item && item->code ? tracer_facts(tracer, item, sizeof(*facts), &is_new) : NULL;

   if (facts && is_new)
      check9_shader_init(facts, item->code, item->code_B / sizeof(*item->code));
   return facts;
}

struct states {
   uint32_t render[CHECK9_RENDER_STATES];
   uint32_t stages[CHECK9_STAGES][CHECK9_STAGE_STATES];
   uint32_t samplers[CHECK9_ALL_SAMPLERS][CHECK9_SAMPLER_STATES];
};

static uint32_t
state_or(const struct tracer *tracer, enum group group, unsigned slot, uint32_t usual)
{
   const struct setting *setting = inspector_setting(tracer->inspector, group, 0, slot);

   return setting->call ? values_get(setting->fields[0]) : usual;
}

/* Only the defaults that the checks depend on are right. */
static void
read_states(const struct tracer *tracer, struct states *states)
{
   static const uint8_t render[CHECK9_RENDER_STATES] = {
      [D3DDDIRS_COLORWRITEENABLE] = 15,
      [D3DDDIRS_COLORWRITEENABLE1... D3DDDIRS_COLORWRITEENABLE3] = 15,
   };
   static const uint8_t first_stage[] = {0,
                                         D3DTOP_MODULATE,
                                         D3DTA_TEXTURE,
                                         D3DTA_CURRENT,
                                         D3DTOP_SELECTARG1,
                                         D3DTA_TEXTURE,
                                         D3DTA_CURRENT};

   for (unsigned i = 0; i < CHECK9_RENDER_STATES; i++)
      states->render[i] = state_or(tracer, GROUP_RENDER_STATES, i, render[i]);
   for (unsigned i = 0; i < CHECK9_STAGES; i++) {
      for (unsigned state = 0; state < ARRAY_SIZE(first_stage); state++) {
         const bool is_off = i && (state == D3DDDITSS_COLOROP || state == D3DDDITSS_ALPHAOP);

         states->stages[i][state] =
            state_or(tracer, GROUP_STAGE_STATES, i * STAGE_STATE_COUNT + state,
                     is_off ? D3DTOP_DISABLE : first_stage[state]);
      }
   }
   for (unsigned i = 0; i < CHECK9_ALL_SAMPLERS; i++) {
      for (unsigned state = 0; state < CHECK9_SAMPLER_STATES; state++) {
         const unsigned own = sampler_states[state];

         states->samplers[i][state] =
            state_or(tracer, GROUP_STAGE_STATES, slot_of(i) * STAGE_STATE_COUNT + own,
                     own == D3DDDITSS_MAGFILTER || own == D3DDDITSS_MINFILTER);
      }
   }
}

/* The calls that end in 2 count in bytes, and have only their bindings checked. */
static void
read_arguments(const struct tracer *tracer, struct check9_draw *draw)
{
   const struct call *call = tracer->inspector->call;
   const struct value *arguments = &call->arguments;

   if (!name_matches("*Primitive", call->schema->name))
      return;
   draw->is_indexed = strstr(call->schema->name, "Indexed");
   draw->primitive_type = values_number(arguments, "PrimitiveType");
   draw->primitive_count = values_number(arguments, "PrimitiveCount");
   draw->base_vertex = (int64_t)values_number(arguments, "VStart") +
                       (int32_t)values_number(arguments, "BaseVertexIndex");
   draw->min_index = values_number(arguments, "MinIndex");
   draw->vertex_count = values_number(arguments, "NumVertices");
   draw->first_index = values_number(arguments, "StartIndex");
   draw->index_buffer = describe(inspector_bound(tracer->inspector, GROUP_INDICES, 0, 0), 0);
   if (draw->index_buffer.object || is_user_memory(tracer, GROUP_INDICES, 0))
      draw->index_size_B = tracer_field(tracer, GROUP_INDICES, 0, 0, 3);
}

static void
check_draw(struct tracer *tracer, const struct check9_sink *sink)
{
   static const struct check9_bindings bindings = {find_stream, find_texture, find_target};
   const struct item *declaration = inspector_bound(tracer->inspector, GROUP_LAYOUT, 0, 0);
   struct check9_element elements[MAX_ELEMENTS] = {0};
   struct states states = {0};
   struct check9_draw draw = {
      .bindings = &bindings,
      .device = tracer,
      .elements = elements,
      .vertex_shader = find_shader(tracer, STAGE_VERTEX),
      .pixel_shader = find_shader(tracer, STAGE_PIXEL),
      .render = states.render,
      .stages = states.stages,
      .samplers = states.samplers,
   };

   if (!declaration) {
      check9_report(sink, CHECK9_DRAW_DECLARATION_NOT_SET, NULL,
                    "there is no vertex declaration; set one first");
      return;
   }
   for (const struct value *element =
           values_element(values_find(declaration->description, "pVertexElements"), 0);
        element && draw.element_count < MAX_ELEMENTS; element = element->next)
      values_store(element, &elements[draw.element_count++], sizeof(*elements));
   values_store(inspector_setting(tracer->inspector, GROUP_VIEWPORTS, 0, 0)->fields[0],
                draw.viewport, sizeof(draw.viewport));
   read_states(tracer, &states);
   read_arguments(tracer, &draw);
   check9_draw(sink, &draw);
}

static void
check_stage_state(const struct check9_sink *sink, uint32_t state, uint32_t value)
{
   const uint8_t *sampler =
      state ? memchr(sampler_states, MIN2(state, UINT8_MAX), sizeof(sampler_states)) : NULL;

   if (sampler)
      check9_state_value(sink, CHECK9_SAMPLER_STATE, sampler - sampler_states, value);
   else
      check9_state_value(sink, CHECK9_STAGE_STATE, state, value);
}

void
tracer_check_d3d9(struct tracer *tracer, enum role role)
{
   const struct check9_sink sink = {take, tracer};
   const struct call *call = tracer->inspector->call;
   const struct value *arguments = &call->arguments;
   const char *name = call->schema->name;

   if (role == ROLE_DRAW) {
      check_draw(tracer, &sink);
   } else if (!strcmp(name, "d3d9.Clear")) {
      const struct check9_resource depth = find_target(tracer, CHECK9_TARGETS);

      check9_clear(&sink, values_number(arguments, "Flags"), &depth);
   } else if (!strcmp(name, "d3d9.SetRenderState")) {
      check9_state_value(&sink, CHECK9_RENDER_STATE, values_number(arguments, "State"),
                         values_number(arguments, "Value"));
   } else if (!strcmp(name, "d3d9.SetTextureStageState")) {
      check_stage_state(&sink, values_number(arguments, "State"),
                        values_number(arguments, "Value"));
   } else if (name_matches("d3d9.Set*Um", name)) {
      const unsigned slot =
         strstr(name, "Indices") ? INDEX_SLOT : values_number(arguments, "Stream") % INDEX_SLOT;

      _mesa_hash_table_u64_insert(tracer->user_memory, user_memory_key(tracer, slot),
                                  (void *)(uintptr_t)call->number);
   }
}
