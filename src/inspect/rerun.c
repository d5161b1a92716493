/* SPDX-License-Identifier: MIT */
#include "inspect/rerun.h"

#include <inttypes.h>
#include <stdlib.h>

#include "inspect/describe.h"
#include "inspect/palette.h"
#include "util/hash_table.h"
#include "util/ralloc.h"

static void
free_copy(void *pointer)
{
   free(*(void **)pointer);
}

static bool
borrow(struct rerun *rerun, const struct item *resource, struct weft_access *part,
       struct error *error)
{
   if (!contents_access(rerun->inspector, resource, part, error))
      return false;
   rerun->has_tiles |= resource->extent.is_tiled;
   if (!part->copy)
      return true;

   void **owner = ralloc_memdup(rerun, (void *)&part->copy, sizeof(part->copy));
   if (!owner) {
      free(part->copy);
      return error_no_memory(error);
   }
   ralloc_set_destructor((void *)owner, free_copy);
   return true;
}

bool
rerun_buffer(struct rerun *rerun, const struct item *item, struct reference_buffer *buffer,
             struct error *error)
{
   struct weft_access part = {0};

   if (item && !borrow(rerun, item, &part, error))
      return false;
   *buffer = (struct reference_buffer){part.data, item ? MIN2(part.row_B, item->extent.width) : 0};
   return true;
}

static bool
check_format(const struct view *view, const struct reference_format *format, struct error *error)
{
   const struct extent *extent = &view->resource->extent;
   const struct format *stored = format_get(extent->api, extent->format);

   if (format &&
       (extent->is_buffer || (stored->planes <= 1 && format->block_B == stored->block.size_B &&
                              reference_block_width(format) == stored->block.width)))
      return true;
   error_set(error, "it cannot read @%" PRIu64 ", of format %s", view->resource->id,
             format_name(extent->api, extent->format).text);
   return false;
}

const struct reference_texture *
rerun_texture(struct rerun *rerun, const struct view *view, const struct reference_format *format,
              enum reference_kind kind, unsigned slot, struct error *error)
{
   const struct extent *extent = &view->resource->extent;
   const unsigned layers = extent->is_volume ? 1 : view->layers, count = layers * view->levels;
   const bool is_indexed = palette_is_used(view->resource);
   struct rerun_texture *texture = ralloc(rerun, struct rerun_texture);
   struct reference_image *images = ralloc_array(rerun, struct reference_image, count + 1);

   if (!texture || !images) {
      error_no_memory(error);
      return NULL;
   }
   if (!count) {
      error_set(error, "@%" PRIu64 " has a view of nothing", view->resource->id);
      return NULL;
   }
   if (is_indexed)
      format = reference_format_find(REFERENCE_D3D9, D3DDDIFMT_A8R8G8B8);
   else if (!check_format(view, format, error))
      return NULL;
   for (unsigned i = 0; i < count; i++) {
      struct weft_access part = {view->level + i % view->levels, view->layer + i / view->levels};

      if (!borrow(rerun, view->resource, &part, error))
         return NULL;
      images[i] = (struct reference_image){part.data, part.row_pitch_B, part.slice_pitch_B};
      if (is_indexed && !palette_expand(view->resource, &part, rerun, &images[i], error))
         return NULL;
   }
   *texture = (struct rerun_texture){
      {format, kind, item_minify(extent->width, view->level),
       item_minify(extent->height, view->level), item_minify(extent->depth, view->level),
       view->levels, layers, images},
      *view,
      slot,
   };
   return &texture->base;
}

struct lazy_surface {
   struct rerun_surface head;
   struct weft_access *parts; /* by layer and sample */
   struct hash_table_u64 *cells;
};

static struct reference_word *
find_cells(const struct reference_surface *base, unsigned x, unsigned y, unsigned layer,
           unsigned sample)
{
   const struct lazy_surface *surface = (const struct lazy_surface *)base;
   const size_t part = (size_t)layer * base->samples + sample;
   const uint64_t key = (part * base->height + y) * base->width + x;
   struct reference_word *cells = _mesa_hash_table_u64_search(surface->cells, key);

   if (cells)
      return cells;

   /* Without memory, what is written is forgotten. */
   cells = ralloc_array(surface, struct reference_word, 4);
   if (cells)
      _mesa_hash_table_u64_insert(surface->cells, key, cells);
   cells = cells ? cells : base->cells[0];
   reference_unpack(base->format,
                    contents_row(&surface->parts[part], y) + (size_t)x * base->format->block_B,
                    cells);
   return cells;
}

/* A raw or structured buffer is a row of words. */
static void
shape_buffer(struct lazy_surface *surface, const struct view *view)
{
   const uint32_t structure_B = view->format ? 0 : view->resource->extent.structure_B;
   const uint64_t cell_B = surface->head.base.format->block_B, size_B = surface->parts->row_B;
   const uint64_t element_B = structure_B ? structure_B : cell_B;
   const uint64_t start_B = MIN2(view->first_element * element_B, size_B);

   surface->parts->data += start_B;
   surface->head.base.width = MIN2(view->elements * element_B, size_B - start_B) / cell_B;
}

struct reference_surface *
rerun_surface(struct rerun *rerun, const struct view *view, unsigned slot, struct error *error)
{
   const struct extent *extent = &view->resource->extent;
   const bool is_raw = !view->format || format_is(FORMAT_DXGI, view->format, FORMAT_TYPELESS);
   const struct reference_format *format = reference_format_find(
      REFERENCE_D3D10, extent->is_buffer && is_raw ? REFERENCE_RAW : view->format);
   const unsigned count = view->layers * extent->samples;
   struct lazy_surface *surface = rzalloc(rerun, struct lazy_surface);

   if (surface) {
      *surface = (struct lazy_surface){
         {{format, item_minify(extent->width, view->level),
           item_minify(extent->height, view->level), view->layers, extent->samples,
           format && format->flags & REFERENCE_FORMAT_SRGB,
           rzalloc_array_size(surface, sizeof(*surface->head.base.cells), extent->samples + 1),
           .find = find_cells},
          *view,
          slot},
         rzalloc_array(surface, struct weft_access, count + 1),
         _mesa_hash_table_u64_create(surface),
      };
   }
   if (!surface || !surface->head.base.cells || !surface->parts || !surface->cells) {
      error_no_memory(error);
      return NULL;
   }
   if (!check_format(view, format, error))
      return NULL;
   if (reference_block_width(format) != 1) {
      error_set(error, "@%" PRIu64 " is compressed, and its shader expects samples",
                view->resource->id);
      return NULL;
   }
   for (unsigned i = 0; i < count; i++) {
      const unsigned layer = view->layer + i / extent->samples;
      struct weft_access *part = &surface->parts[i];

      *part = (struct weft_access){view->level, extent->is_volume ? 0 : layer, i % extent->samples};
      if (extent->is_volume && i)
         *part = surface->parts[i - 1];
      else if (!borrow(rerun, view->resource, part, error))
         return NULL;
      part->data += extent->is_volume ? (size_t)(i ? 1 : layer) * part->slice_pitch_B : 0;
   }
   if (extent->is_buffer)
      shape_buffer(surface, view);
   return &surface->head.base;
}

struct program {
   struct reference_shader *d3d10;
   struct reference_d3d9_program *d3d9;
};

static void
destroy_program(void *pointer)
{
   const struct program *program = pointer;

   if (program->d3d10)
      reference_shader_destroy(program->d3d10);
   reference_d3d9_program_destroy(program->d3d9);
}

bool
rerun_program(struct item *shader, const void **decoded, struct error *error)
{
   const char *refusal = "out of memory";

   *decoded = NULL;
   if (!shader || !shader->code)
      return true;
   if (!shader->program) {
      shader->program = rzalloc(shader, struct program);
      if (!shader->program)
         return error_no_memory(error);
      ralloc_set_destructor(shader->program, destroy_program);
   }

   struct program *program = shader->program;
   const size_t count = shader->code_B / sizeof(*shader->code);
   if (inspector_is_d3d9(shader->owner) && !program->d3d9)
      program->d3d9 = reference_d3d9_program_create(shader->code, count, &refusal);
   else if (!program->d3d9 && !program->d3d10)
      program->d3d10 = reference_shader_create(shader->code, count, &refusal);
   *decoded = program->d3d9 ? (void *)program->d3d9 : (void *)program->d3d10;
   return *decoded || error_set(error, "shader @%" PRIu64 ": %s", shader->id, refusal);
}

struct rerun *
rerun_create(const struct inspector *inspector, bool has_pixels, struct error *error)
{
   struct rerun *rerun = rzalloc(NULL, struct rerun);

   if (!rerun) {
      error_no_memory(error);
      return NULL;
   }
   *rerun = (struct rerun){inspector, has_pixels, .budget = RERUN_BUDGET};
   if ((inspector_is_d3d9(inspector->device) ? rerun_prepare_d3d9 : rerun_prepare_d3d10)(rerun,
                                                                                         error))
      return rerun;
   ralloc_free(rerun);
   error_prefix(error, "the reference does not follow this draw");
   return NULL;
}

bool
rerun_draw(struct rerun *rerun, const struct rerun_targets *targets, unsigned waivers,
           struct reference_observer observer, struct error *error)
{
   observer.budget = &rerun->budget;
   observer.waives_depth_clip = waivers & WAIVE_DEPTH_CLIP;
   observer.waives_distances = waivers & WAIVE_DISTANCES;
   if (rerun->budget &&
       (rerun->d3d9 ? rerun_draw_d3d9 : rerun_draw_d3d10)(rerun, targets, waivers, &observer))
      return true;
   return rerun->budget
             ? error_no_memory(error)
             : error_set(error, "the reference does not follow this draw: it takes too long");
}

bool
rerun_fetches(const struct rerun *rerun, unsigned index)
{
   return rerun->d3d9 ? index < rerun->d3d9->element_count
                      : rerun->pipeline->input.elements[index].format != NULL;
}

bool
rerun_name_register(const struct rerun *rerun, enum rerun_file file, unsigned index,
                    char name[static 32])
{
   unsigned usage = UINT32_MAX, usage_index = 0;

   if (rerun->d3d9 && file == RERUN_VERTEX_INPUT) {
      usage = rerun->d3d9->elements[index].Usage;
      usage_index = rerun->d3d9->elements[index].UsageIndex;
   } else if (rerun->d3d9 && !reference_d3d9_usage(index, &usage, &usage_index) &&
              index < REFERENCE_D3D9_OTHER_USAGES) {
      return false;
   }
   if (name_of(describe_usages, usage))
      snprintf(name, 32, "%s%u", name_of(describe_usages, usage), usage_index);
   else
      snprintf(name, 32, "%s%u",
               rerun->d3d9                   ? "other"
               : file == RERUN_VERTEX_OUTPUT ? "o"
                                             : "v",
               index);
   return true;
}
