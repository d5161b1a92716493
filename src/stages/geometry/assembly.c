/* SPDX-License-Identifier: MIT */

#include "stages/geometry/assembly.h"

#include "util/u_prim.h"

/* Primitives of one strip. A list is a strip whose primitives share no vertex. */
struct run {
   uint32_t instance, strip_start, first, count, first_id;
};

struct assembler
assembler_of(const struct pipe_draw_info *info, uint32_t count, unsigned patch_vertices,
             bool has_geometry_shader)
{
   const bool patches = info->mode == MESA_PRIM_PATCHES;
   const unsigned size = patches ? patch_vertices : u_prim_vertex_count(info->mode)->min;
   const unsigned step = patches ? patch_vertices : u_prim_vertex_count(info->mode)->incr;
   const bool drops_adjacent = !patches && size > 3 && !has_geometry_shader;

   return (struct assembler){
      .topology = info->mode,
      .size = size,
      .step = step,
      .kept = drops_adjacent ? size / 2 : size,
      .batch_vertices = step * (patches               ? BATCH_PATCHES
                                : has_geometry_shader ? BATCH_SHADED_PRIMITIVES
                                                      : BATCH_PRIMITIVES),
      .count = count,
      .instances = info->instance_count,
      .index_B = info->index_size,
      .cuts = info->index_size && info->primitive_restart,
      .cut = info->restart_index,
   };
}

static ALWAYS_INLINE uint32_t
read_index(const struct assembler *a, unsigned index_B, uint32_t position)
{
   uint32_t index = 0;

   if (!index_B)
      return position;
   if (position < a->index_count)
      memcpy(&index, a->indices + (size_t)position * index_B, index_B);
   return index;
}

static uint32_t
index_at(const struct assembler *a, uint32_t position)
{
   return a->index_B == 2 ? read_index(a, 2, position)
          : a->index_B    ? read_index(a, 4, position)
                          : position;
}

/* Every byte of a cut is 0xff, so most batches need no closer look. */
static uint32_t
find_cut(const struct assembler *a, uint32_t position, uint32_t end)
{
   const uint32_t readable = MIN2(end, a->index_count);

   for (; a->cuts && position < readable; position++) {
      const uint8_t *found = memchr(a->indices + (size_t)position * a->index_B, 0xff,
                                    (size_t)(readable - position) * a->index_B);
      if (!found)
         break;

      position = (found - a->indices) >> (a->index_B / 2);
      if (index_at(a, position) == a->cut)
         return position;
   }
   return end;
}

static uint32_t
primitives_in(const struct assembler *a, uint32_t vertices)
{
   return vertices < a->size ? 0 : (vertices - a->size) / a->step + 1;
}

/* A primitive belongs to the batch that has its last vertex. A cut ends a list too (§8.12). */
static bool
next_run(const struct assembler *a, struct cursor *cursor, unsigned *budget, unsigned *consumed,
         struct run *run)
{
   if (!*budget || assembler_is_at_end(a, cursor))
      return false;

   const uint32_t limit = cursor->position + MIN2(*budget, a->count - cursor->position);
   const uint32_t stop = find_cut(a, cursor->position, limit), next = stop + (stop < limit);
   const uint32_t first = primitives_in(a, cursor->position - cursor->strip_start);

   *run = (struct run){cursor->instance, cursor->strip_start, first,
                       primitives_in(a, stop - cursor->strip_start) - first, cursor->primitive};
   *consumed += stop - cursor->position;
   *budget -= next - cursor->position;

   if (next == a->count) {
      *cursor = (struct cursor){cursor->instance + 1};
   } else {
      cursor->position = next;
      cursor->strip_start = stop < limit ? next : cursor->strip_start;
      cursor->primitive += run->count;
   }
   return true;
}

void
assembler_skip(const struct assembler *assembler, struct cursor *cursor)
{
   unsigned budget = assembler->batch_vertices, consumed = 0;
   struct run run;

   while (next_run(assembler, cursor, &budget, &consumed, &run))
      ;
}

/* §13.10. The corners of an odd triangle go the other way round, from the same leading vertex. */
static uint32_t
place_with_adjacency(const struct assembler *a, const struct run *run, uint32_t number,
                     unsigned vertex)
{
   const uint32_t first = run->strip_start + 2 * number;
   const bool has_next = a->count - first >= 8 && find_cut(a, first + 6, first + 8) == first + 8;
   const int places[] = {0, number ? -2 : 1, 2, has_next ? 6 : 5, 4, 3};

   return first + places[number & 1 && vertex ? 6 - vertex : vertex];
}

/* The leading vertex comes first (§8.14). */
static uint32_t
place(const struct assembler *a, const struct run *run, uint32_t number, unsigned vertex)
{
   const uint32_t first = run->strip_start + number * a->step;

   if (a->kept != a->size)
      vertex = a->size == 4 ? vertex + 1 : 2 * vertex;

   switch (a->topology) {
   case MESA_PRIM_TRIANGLE_STRIP:
      return first + (number & 1 && vertex ? 3 - vertex : vertex);
   case MESA_PRIM_TRIANGLE_FAN:
      return vertex == 2 ? run->strip_start : first + vertex + 1;
   case MESA_PRIM_TRIANGLE_STRIP_ADJACENCY:
      return place_with_adjacency(a, run, number, vertex);
   default:
      return first + vertex;
   }
}

/* An entry of the cache counts only if it names a vertex of this instance with the same id. */
static ALWAYS_INLINE unsigned
find_vertex(struct assembly *out, unsigned *count, unsigned instance_start, uint32_t id)
{
   uint16_t *entry = &out->cache[id % VERTEX_CACHE_ENTRIES];
   const unsigned known = *entry;
   const bool is_new =
      (known - instance_start >= *count - instance_start) | (out->vertex_ids[known] != id);

   out->vertex_ids[*count] = id;
   *entry = is_new ? *count : known;
   *count += is_new;
   return *entry;
}

static ALWAYS_INLINE void
add_list(const struct assembler *a, unsigned index_B, uint32_t position, unsigned length,
         unsigned instance_start, uint32_t *indices, struct assembly *out)
{
   const struct assembler copy = *a;
   unsigned count = out->vertex_count;

   for (unsigned i = 0; i < length; i++)
      indices[i] =
         find_vertex(out, &count, instance_start, read_index(&copy, index_B, position + i));
   out->vertex_count = count;
}

static void
add_run(const struct assembler *a, const struct run *run, unsigned instance_start,
        struct assembly *out)
{
   const uint32_t position = run->strip_start + run->first * a->step;
   const unsigned first_vertex = out->vertex_count, length = run->count * a->kept;
   uint32_t *indices = &out->indices[(size_t)out->primitive_count * a->kept];

   if (a->step != a->size || a->kept != a->size) {
      for (unsigned i = 0; i < run->count; i++) {
         for (unsigned vertex = 0; vertex < a->kept; vertex++)
            *indices++ = find_vertex(out, &out->vertex_count, instance_start,
                                     index_at(a, place(a, run, run->first + i, vertex)));
      }
   } else if (a->index_B == 2) {
      add_list(a, 2, position, length, instance_start, indices, out);
   } else if (a->index_B) {
      add_list(a, 4, position, length, instance_start, indices, out);
   } else {
      add_list(a, 0, position, length, instance_start, indices, out);
   }

   for (unsigned i = first_vertex; i < out->vertex_count; i++)
      out->instances[i] = run->instance;
   for (unsigned i = 0; i < run->count; i++)
      out->primitive_ids[out->primitive_count + i] = run->first_id + i;
   out->primitive_count += run->count;
}

void
assembler_run(const struct assembler *assembler, struct cursor *cursor, struct assembly *out)
{
   unsigned budget = assembler->batch_vertices, instance_start = 0;
   uint32_t instance = cursor->instance;
   struct run run;

   out->vertex_count = out->primitive_count = out->consumed = 0;
   while (next_run(assembler, cursor, &budget, &out->consumed, &run)) {
      if (run.instance != instance)
         instance_start = out->vertex_count;
      instance = run.instance;
      add_run(assembler, &run, instance_start, out);
   }
}
