/* SPDX-License-Identifier: MIT */

/* The input assembler and the vertex shader (chapters 8 and 9). Addresses wrap at 32 bits. */

#include <stdlib.h>
#include <string.h>

#include "reference/pipeline/run.h"

struct assembly {
   struct reference_run *run;
   const struct reference_input *input;
   const struct reference_draw *draw;
   uint32_t instance, primitive_id;
   struct reference_vertex vertices[REFERENCE_CONTROL_POINTS];
};

/* The vertices of a primitive, and those from one primitive to the next (§8.4.2). */
struct rhythm {
   unsigned size, step;
   bool adjacent;
};

static struct rhythm
rhythm_of(enum reference_topology topology)
{
   static const struct rhythm rhythms[] = {
      [REFERENCE_POINT_LIST] = {1, 1},
      [REFERENCE_LINE_LIST] = {2, 2},
      [REFERENCE_LINE_STRIP] = {2, 1},
      [REFERENCE_TRIANGLE_LIST] = {3, 3},
      [REFERENCE_TRIANGLE_STRIP] = {3, 1},
      [REFERENCE_TRIANGLE_FAN] = {3, 1},
      [REFERENCE_LINE_LIST_ADJACENT] = {4, 4, true},
      [REFERENCE_LINE_STRIP_ADJACENT] = {4, 1, true},
      [REFERENCE_TRIANGLE_LIST_ADJACENT] = {6, 6, true},
      [REFERENCE_TRIANGLE_STRIP_ADJACENT] = {6, 2, true},
   };
   unsigned points = topology - REFERENCE_PATCH_LIST;
   return topology > REFERENCE_PATCH_LIST ? (struct rhythm){points, points} : rhythms[topology];
}

/* Where in its strip a vertex of primitive k lies: the figures of §8.10 and §13.10. */
static uint32_t
place_in_strip(enum reference_topology topology, uint32_t k, bool last, unsigned vertex)
{
   uint32_t first = k * rhythm_of(topology).step;
   uint32_t before = k ? first - 2 : 1, after = first + (last ? 5 : 6);

   switch (topology) {
   case REFERENCE_TRIANGLE_STRIP:
      return first + (k % 2 && vertex ? 3 - vertex : vertex);
   case REFERENCE_TRIANGLE_FAN:
      return vertex == 2 ? 0 : first + 1 + vertex;
   case REFERENCE_TRIANGLE_STRIP_ADJACENT:
      return (uint32_t[]){
         first, before, first + 2, after, first + 4, first + 3}[k % 2 ? (6 - vertex) % 6 : vertex];
   default:
      return first + vertex;
   }
}

/* §8.19.2. Numbers of vertices wrap, and addresses do not. */
static bool
is_inside(struct reference_buffer buffer, uint64_t address, uint32_t size_B)
{
   return buffer.data && address + size_B <= buffer.size_B;
}

static uint32_t
index_at(const struct assembly *assembly, uint32_t place)
{
   const struct reference_input *input = assembly->input;
   uint64_t address =
      input->index_offset_B + ((uint64_t)assembly->draw->first + place) * input->index_size_B;

   if (!is_inside(input->indices, address, input->index_size_B))
      return 0;
   return reference_bits((const uint8_t *)input->indices.data + address, 0,
                         8 * input->index_size_B);
}

/* §8.12 */
static bool
is_cut(const struct assembly *assembly, uint32_t place)
{
   return assembly->draw->indexed && !assembly->input->no_cuts &&
          index_at(assembly, place) == (assembly->input->index_size_B == 2 ? 0xffff : 0xffffffff);
}

/* §8.4.1, §8.6.1, §8.19.2, §8.20 */
static void
fetch(const struct assembly *assembly, const struct reference_element *element, uint32_t vertex,
      struct reference_word value[4])
{
   const struct reference_vertex_buffer *slot = &assembly->input->slots[element->slot];
   uint32_t steps = element->step_rate ? assembly->instance / element->step_rate : 0;
   uint64_t number =
      element->per_instance ? (uint64_t)assembly->draw->first_instance + steps : vertex;
   uint64_t address = slot->offset_B + slot->stride_B * number + element->offset_B;
   struct reference_word cells[4] = {0};

   if (!slot->buffer.data)
      return;
   if (is_inside(slot->buffer, address, element->format->block_B)) {
      reference_unpack(element->format, (const uint8_t *)slot->buffer.data + address, cells);
   } else if (is_inside(slot->buffer, address, 1)) {
      /* Nothing says what an element is that the buffer's end cuts in two. */
      for (unsigned c = 0; c < 4; c++)
         cells[c] = reference_any(0);
   }
   reference_load(element->format, element->format->flags & REFERENCE_FORMAT_SRGB, cells, value);
}

static void
shade_vertex(struct assembly *assembly, uint32_t place, struct reference_vertex *outputs)
{
   const struct reference_draw *draw = assembly->draw;
   const struct reference_declaration *declarations =
      assembly->run->pipeline->stages[REFERENCE_VERTEX_STAGE].shader->inputs;

   /* §8.16: neither the first vertex nor the base is part of the ID. */
   uint32_t id = draw->indexed ? index_at(assembly, place) : place;
   uint32_t vertex = id + (draw->indexed ? (uint32_t)draw->base_vertex : draw->first);
   struct reference_vertex inputs = {0};

   for (unsigned i = 0; i < REFERENCE_REGISTERS; i++) {
      if (assembly->input->elements[i].format)
         fetch(assembly, &assembly->input->elements[i], vertex, inputs.registers[i]);
      for (unsigned c = 0; c < 4; c++) {
         if (declarations[i].names[c] == REFERENCE_VERTEX_ID)
            inputs.registers[i][c] = reference_exact(id);
         if (declarations[i].names[c] == REFERENCE_INSTANCE_ID)
            inputs.registers[i][c] = reference_exact(assembly->instance);
      }
   }

   struct reference_invocation invocation = {&inputs, 1, .thread = {vertex}};
   reference_invoke(assembly->run, REFERENCE_VERTEX_STAGE,
                    &(struct reference_batch){.invocations = &invocation, .count = 1});
   *outputs = invocation.outputs;
}

/* §20.4.7: from a perfect cache that drops all it can, to none. */
static void
count_strip(struct assembly *assembly, uint32_t length, uint32_t primitives, bool drops_adjacent)
{
   struct rhythm rhythm = rhythm_of(assembly->input->topology);
   uint64_t used = primitives ? (uint64_t)(primitives - 1) * rhythm.step + rhythm.size : 0;
   uint64_t needed = drops_adjacent ? used / 2 : used;
   bool partial = used < length;

   reference_count(assembly->run, REFERENCE_INPUT_VERTICES, needed, length);
   reference_count(assembly->run, REFERENCE_INPUT_PRIMITIVES, primitives, primitives + partial);
   reference_count(assembly->run, REFERENCE_VERTEX_INVOCATIONS,
                   assembly->draw->indexed ? primitives && !assembly->primitive_id : needed,
                   (uint64_t)primitives * rhythm.size + length - used);
}

static void
draw_strip(struct assembly *assembly, uint32_t start, uint32_t length)
{
   const struct reference_stage *stages = assembly->run->pipeline->stages;
   const struct reference_observer *observer = assembly->run->pipeline->observer;
   enum reference_topology topology = assembly->input->topology;
   struct rhythm rhythm = rhythm_of(topology);
   uint32_t count = length < rhythm.size ? 0 : (length - rhythm.size) / rhythm.step + 1;

   /* §8.15: only a geometry shader sees the adjacent vertices. */
   bool drops_adjacent = rhythm.adjacent && !stages[REFERENCE_GEOMETRY_STAGE].shader;
   count_strip(assembly, length, count, drops_adjacent);

   for (uint32_t k = 0; k < count && !assembly->run->forgotten; k++) {
      struct reference_primitive primitive = {.count = rhythm.size >> drops_adjacent,
                                              .id = assembly->primitive_id++};
      if (observer && observer->wants &&
          !observer->wants(observer->user, primitive.id,
                           assembly->draw->earlier_instances + assembly->instance))
         continue;
      for (unsigned i = 0; i < primitive.count; i++) {
         unsigned vertex = !drops_adjacent ? i : rhythm.size == 4 ? i + 1 : 2 * i;
         shade_vertex(assembly, start + place_in_strip(topology, k, k + 1 == count, vertex),
                      &assembly->vertices[i]);
         primitive.vertices[i] = &assembly->vertices[i];
      }

      if (stages[REFERENCE_HULL_STAGE].shader)
         reference_tessellate(assembly->run, assembly->vertices, primitive.count, primitive.id);
      else
         reference_shade_geometry(assembly->run, &primitive);
   }
}

void
reference_assemble(struct reference_run *run, const struct reference_draw *draw)
{
   struct assembly *assembly = malloc(sizeof(*assembly));
   if (!assembly) {
      run->no_memory = true;
      return;
   }

   assembly->run = run;
   assembly->input = &run->pipeline->input;
   assembly->draw = draw;
   for (uint32_t instance = 0; instance < draw->instance_count && !run->forgotten; instance++) {
      /* §8.17: an instance starts the IDs afresh, and a cut does not. */
      assembly->instance = instance;
      assembly->primitive_id = 0;

      uint32_t start = 0;
      for (uint32_t place = 0; place < draw->count; place++) {
         if (is_cut(assembly, place)) {
            draw_strip(assembly, start, place - start);
            reference_count(run, REFERENCE_INPUT_VERTICES, 0, 1);
            start = place + 1;
         }
      }
      draw_strip(assembly, start, draw->count - start);
   }
   free(assembly);
}
