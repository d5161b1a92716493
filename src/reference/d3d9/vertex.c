/* SPDX-License-Identifier: MIT */

/* The vertex stage: from the declaration's elements to the slots, and cylindrical wrapping. */

#include <math.h>
#include <string.h>

#include "reference/d3d9/link.h"

/* clang-format off */
#define TWO(type, bits)   {{type, bits, 0}, {type, bits, bits}}
#define THREE(type, bits) {{type, bits, 0}, {type, bits, bits}, {type, bits, 2 * (bits)}}
#define FOUR(type, bits)  {{type, bits, 0}, {type, bits, bits}, {type, bits, 2 * (bits)}, \
                           {type, bits, 3 * (bits)}}

/* "D3DDECLTYPE" */
static const struct reference_format element_formats[D3DDECLTYPE_UNUSED] = {
   {"FLOAT1", 0, 4, {{REFERENCE_FLOAT, 32, 0}}, "r001"},
   {"FLOAT2", 1, 8, TWO(REFERENCE_FLOAT, 32), "rg01"},
   {"FLOAT3", 2, 12, THREE(REFERENCE_FLOAT, 32), "rgb1"},
   {"FLOAT4", 3, 16, FOUR(REFERENCE_FLOAT, 32), "rgba"},
   {"D3DCOLOR", 4, 4, FOUR(REFERENCE_UNORM, 8), "bgra"},
   {"UBYTE4", 5, 4, FOUR(REFERENCE_UINT, 8), "rgba"},
   {"SHORT2", 6, 4, TWO(REFERENCE_SINT, 16), "rg01"},
   {"SHORT4", 7, 8, FOUR(REFERENCE_SINT, 16), "rgba"},
   {"UBYTE4N", 8, 4, FOUR(REFERENCE_UNORM, 8), "rgba"},
   {"SHORT2N", 9, 4, TWO(REFERENCE_SNORM, 16), "rg01"},
   {"SHORT4N", 10, 8, FOUR(REFERENCE_SNORM, 16), "rgba"},
   {"USHORT2N", 11, 4, TWO(REFERENCE_UNORM, 16), "rg01"},
   {"USHORT4N", 12, 8, FOUR(REFERENCE_UNORM, 16), "rgba"},
   {"UDEC3", 13, 4, THREE(REFERENCE_UINT, 10), "rgb1"},
   {"DEC3N", 14, 4, THREE(REFERENCE_SNORM, 10), "rgb1"},
   {"FLOAT16_2", 15, 4, TWO(REFERENCE_FLOAT, 16), "rg01"},
   {"FLOAT16_4", 16, 8, FOUR(REFERENCE_FLOAT, 16), "rgba"},
};
/* clang-format on */

const struct reference_format *
reference_d3d9_element_format(D3DDECLTYPE type)
{
   return type < D3DDECLTYPE_UNUSED ? &element_formats[type] : NULL;
}

int
reference9_element(const struct reference_d3d9_state *state, D3DDECLUSAGE usage, unsigned index)
{
   for (unsigned i = 0; i < state->element_count; i++) {
      const D3DDDIVERTEXELEMENT *element = &state->elements[i];
      if (element->Usage == usage && element->UsageIndex == index &&
          element->Type < D3DDECLTYPE_UNUSED)
         return i;
   }
   return -1;
}

bool
reference9_attribute(const struct reference_d3d9_state *state,
                     const struct reference_vertex *inputs, D3DDECLUSAGE usage, unsigned index,
                     struct vector *value)
{
   int element = reference9_element(state, usage, index);
   if (element < 0)
      return false;

   *value = vector_at(inputs->registers[element]);
   for (unsigned c = 0; c < 4; c++) {
      if (reference_format_is_integer(&element_formats[state->elements[element].Type]))
         value->c[c] = reference_float((int32_t)value->c[c].ideal);
   }
   return true;
}

int
reference9_slot(const struct link *link, D3DDECLUSAGE usage, unsigned index)
{
   if (usage == D3DDECLUSAGE_COLOR && index < 2)
      return SLOT_COLOURS + index;
   if (usage == D3DDECLUSAGE_TEXCOORD && index < REFERENCE_D3D9_STAGES)
      return SLOT_COORDINATES + index;
   if (index == 0 && usage == D3DDECLUSAGE_POSITION)
      return SLOT_POSITION;
   if (index == 0 && usage == D3DDECLUSAGE_PSIZE)
      return SLOT_POINT_SIZE;
   if (index == 0 && usage == D3DDECLUSAGE_FOG)
      return SLOT_FOG;

   for (unsigned i = 0; i < link->other_count; i++) {
      if (link->others[i]->usage == usage && link->others[i]->usage_index == index)
         return SLOT_OTHERS + i;
   }
   return -1;
}

bool
reference_d3d9_usage(unsigned slot, unsigned *usage, unsigned *usage_index)
{
   static const struct link none;

   for (*usage = 0; *usage <= D3DDECLUSAGE_SAMPLE; ++*usage) {
      for (*usage_index = 0; *usage_index < REFERENCE_D3D9_STAGES; ++*usage_index) {
         if (reference9_slot(&none, *usage, *usage_index) == (int)slot)
            return true;
      }
   }
   return false;
}

static void
run_program(struct link *link, struct reference_batch *batch, struct vector *slots)
{
   const struct reference_d3d9_program *program = link->program;
   struct lane *lane = &link->machine.lanes[0];
   bool has_fog = false;

   reference9_machine_init(&link->machine, &link->state->vertex,
                           &(struct sampling){link->state, batch});
   for (unsigned i = 0; i < program->input_count; i++) {
      const struct port *port = &program->inputs[i];
      struct vector *input = reference9_register(lane, FILE_INPUT, port->index % 16);

      input->c[3] = word_between(0, 1);
      reference9_attribute(link->state, batch->invocations->inputs, port->usage, port->usage_index,
                           input);
   }
   reference9_run(&link->machine);

   for (unsigned i = 0; i < program->output_count; i++) {
      const struct port *port = &program->outputs[i];
      const struct vector *output = reference9_register(lane, port->file, port->index);
      int slot = reference9_slot(link, port->usage, port->usage_index);

      /* "Output Registers"; test_color_clamping */
      bool clamps = program->version < 30 && (port->file == FILE_COLOUR || slot == SLOT_FOG);
      for (unsigned c = 0; c < 4 && slot >= 0 && output; c++) {
         if (port->mask >> c & 1)
            slots[slot].c[c] = clamps ? reference_saturate(output->c[c]) : output->c[c];
      }
      has_fog |= slot == SLOT_FOG;
   }

   /* fog_with_shader_test */
   if (!has_fog)
      slots[SLOT_FOG].c[0] = slots[SLOT_COLOURS + 1].c[3];
}

/* "SetClipPlane": they are in clip space behind a shader, and otherwise in world space. */
static void
clip(const struct link *link, struct vector *slots)
{
   const struct reference_d3d9_state *state = link->state;
   const struct reference_declaration *outputs = link->vertex.shader.outputs[0];

   for (unsigned i = 0; i < REFERENCE_D3D9_CLIP_PLANES; i++) {
      struct vector plane = vector_from(state->clip_planes[i]);
      if (!outputs[SLOT_CLIP_DISTANCES + i / 4].names[i % 4])
         continue;

      if (!link->program) {
         struct matrix inverse = reference9_inverse_transpose(&state->view, &state->projection);
         plane = reference9_transform(plane, &inverse, 4);
      }
      slots[SLOT_CLIP_DISTANCES + i / 4].c[i % 4] =
         reference9_inner(slots[SLOT_POSITION], plane, 4);
   }
}

static bool
run_vertex(const struct reference_shader *shader, struct reference_batch *batch)
{
   struct link *link = link_of(shader);
   struct vector slots[REFERENCE_REGISTERS] = {0};

   if (link->generated)
      batch->invocations->inputs =
         &link->generated[batch->invocations->inputs->registers[0][0].ideal];

   /* test_uninitialized_varyings */
   slots[SLOT_COLOURS] = vector_of(1, 1, 1, 1);
   slots[SLOT_POINT_SIZE].c[0] = float_render_state(link->state, D3DDDIRS_POINTSIZE);

   if (link->program)
      run_program(link, batch, slots);
   else
      reference9_fixed_vertex(link, batch->invocations->inputs, slots);

   clip(link, slots);
   slots[SLOT_CENTRE_COLOURS] = slots[SLOT_COLOURS];
   slots[SLOT_CENTRE_COLOURS + 1] = slots[SLOT_COLOURS + 1];
   memcpy(batch->invocations->outputs.registers, slots, sizeof(slots));
   return true;
}

/* "Texture Wrapping": by whole turns, to within a half of the first vertex's coordinate. */
static struct reference_word
wrap(struct reference_word value, struct reference_word first)
{
   struct reference_span turns = reference_span_of(reference_sub(value, first));

   turns = (struct reference_span){nearbyint(turns.ideal), ceil(turns.low - 0.5),
                                   floor(turns.high + 0.5), turns.nan};
   return word_widen(reference_sub(value, reference_word_of(turns)), 4 * REFERENCE_EPSILON, 0);
}

static bool
run_wrapper(const struct reference_shader *shader, struct reference_batch *batch)
{
   struct reference_invocation *invocation = batch->invocations;
   const unsigned *wraps = link_of(shader)->wraps;

   for (unsigned i = 0; i < invocation->input_count; i++) {
      invocation->outputs = invocation->inputs[i];
      for (unsigned at = 0; at < REFERENCE_REGISTERS * 4; at++) {
         struct reference_word *word = &invocation->outputs.registers[at / 4][at % 4];
         if (wraps[at / 4] >> at % 4 & 1)
            *word = wrap(*word, invocation->inputs[0].registers[at / 4][at % 4]);
      }
      batch->emit(batch, 0);
   }
   return true;
}

static void
find_wraps(struct link *link)
{
   const struct reference_d3d9_state *state = link->state;

   for (unsigned set = 0; set < 16; set++) {
      int slot = reference9_slot(link, D3DDECLUSAGE_TEXCOORD, set);
      unsigned source = set < REFERENCE_D3D9_STAGES && !link->program
                           ? state->stages[set][D3DDDITSS_TEXCOORDINDEX] % 8
                           : set;
      if (slot >= 0)
         link->wraps[slot] =
            state->render[source < 8 ? D3DDDIRS_WRAP0 + source : D3DDDIRS_WRAP8 + source - 8] & 15;
   }
}

void
reference9_link_vertex(struct link *link)
{
   struct reference_declaration *outputs = link->vertex.shader.outputs[0];

   link->vertex = (struct stage){{run_vertex, REFERENCE_VERTEX_STAGE}, link};
   for (unsigned i = 0; i < REFERENCE_REGISTERS; i++)
      outputs[i].mask = 15;
   if (link->generated)
      link->vertex.shader.inputs[0].names[0] = REFERENCE_VERTEX_ID;
   outputs[SLOT_POSITION].names[0] = REFERENCE_POSITION;
   outputs[SLOT_POINT_SIZE].names[0] = REFERENCE_POINT_SIZE;
   for (unsigned i = 0; i < REFERENCE_D3D9_CLIP_PLANES && !link->pretransformed; i++) {
      if (link->state->render[D3DDDIRS_CLIPPLANEENABLE] >> i & 1)
         outputs[SLOT_CLIP_DISTANCES + i / 4].names[i % 4] = REFERENCE_CLIP_DISTANCE;
   }

   find_wraps(link);
   link->wrapper = link->vertex;
   link->wrapper.shader.run = run_wrapper;
   link->wrapper.shader.kind = REFERENCE_GEOMETRY_STAGE;
   link->wrapper.shader.max_vertices = 3;
   link->wrapper.shader.instances = 1;
}
