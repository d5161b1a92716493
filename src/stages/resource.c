/* SPDX-License-Identifier: MIT */

#include "stages/resource.h"

#include "util/format/u_format.h"
#include "util/u_inlines.h"

#include "stages/heap.h"
#include "stages/stages.h"
#include "stages/strict/hooks.h"
#include "stages/tiles/tiling.h"

/* Generated code has 31 bits for an offset. */
#define MAX_SIZE_B (UINT64_C(1) << 31)

#define LINE_B 64

/* A block of pixels may reach past a buffer's view, and any view's first 16 bytes can be read. */
#define BUFFER_SLACK_B 64

static uint32_t nothing[4];

const struct jit_view resource_no_view = {.data = (uint8_t *)nothing};

/* With a pitch that is a large power of two, a footprint's rows would fight for one cache set. */
static uint32_t
row_pitch_B(const struct pipe_resource *desc, unsigned width)
{
   const uint32_t row_B = util_format_get_stride(desc->format, width);

   if (util_format_is_compressed(desc->format))
      return row_B;

   const uint32_t pitch_B = align(row_B, LINE_B);
   return pitch_B % 1024 == 0 && desc->bind ? pitch_B + LINE_B : pitch_B;
}

/* A resolve or a stretch draws into a 2D texture whatever its bind flags are. */
static bool
may_be_target(const struct pipe_resource *desc)
{
   return desc->bind & (PIPE_BIND_RENDER_TARGET | PIPE_BIND_DEPTH_STENCIL) ||
          (desc->target != PIPE_TEXTURE_1D && desc->target != PIPE_TEXTURE_1D_ARRAY &&
           desc->target != PIPE_TEXTURE_3D);
}

/* Returns the size. Targets have whole blocks of pixels. */
static uint64_t
lay_out(struct stages_resource *resource)
{
   const struct pipe_resource *desc = &resource->base;
   const unsigned block = may_be_target(desc) ? 4 : 1;
   uint64_t size_B = 0;

   if (desc->flags & PIPE_RESOURCE_FLAG_SPARSE)
      return 0;
   if (desc->target == PIPE_BUFFER)
      return (uint64_t)desc->width0 + BUFFER_SLACK_B;

   for (unsigned level = 0; level <= desc->last_level; level++) {
      const uint32_t row_B = row_pitch_B(desc, align(u_minify(desc->width0, level), block));
      const uint64_t image_B =
         (uint64_t)row_B *
         util_format_get_nblocksy(desc->format, align(u_minify(desc->height0, level), block));

      resource->offset_B[level] = size_B;
      resource->row_B[level] = row_B;
      resource->image_B[level] = image_B;
      size_B += align64(image_B * util_num_layers(desc, level), LINE_B);
   }
   resource->sample_B = size_B;
   return size_B * resource_samples(desc);
}

static bool
can_create_resource(struct pipe_screen *screen, const struct pipe_resource *desc)
{
   return lay_out(&(struct stages_resource){.base = *desc}) <= MAX_SIZE_B;
}

static struct pipe_resource *
create_unbacked(struct pipe_screen *screen, const struct pipe_resource *desc, uint64_t *size_B)
{
   struct stages_resource *resource =
      can_create_resource(screen, desc) ? calloc(1, sizeof(*resource)) : NULL;
   if (!resource)
      return NULL;

   resource->base = *desc;
   resource->base.screen = screen;
   pipe_reference_init(&resource->base.reference, 1);
   *size_B = lay_out(resource);
   return &resource->base;
}

static struct pipe_resource *
create_in_memory(struct pipe_screen *screen, const struct pipe_resource *desc, void *memory)
{
   uint64_t size_B;
   struct pipe_resource *resource = create_unbacked(screen, desc, &size_B);

   if (resource)
      stages_resource(resource)->data = memory;
   return resource;
}

/* The spare line is for alignment. tests/support/guard.c knows this call by its second argument. */
static void *
allocate_privately(size_t size_B)
{
   return calloc(DIV_ROUND_UP(size_B, LINE_B) + 1, LINE_B);
}

static void
release_privately(void *memory)
{
   free(memory);
}

static void *(*allocate_contents)(size_t size_B) = allocate_privately;
static void (*release_contents)(void *memory) = release_privately;

void
stages_set_heap(void *(*allocate)(size_t size_B), void (*release)(void *memory))
{
   allocate_contents = allocate;
   release_contents = release;
}

static void
destroy(struct pipe_screen *screen, struct pipe_resource *resource)
{
   if (stages_resource(resource)->shadow)
      strict_release_shadow(stages_resource(resource)->shadow);
   free(stages_resource(resource)->name);
   tiling_destroy(tiling_of(resource));
   if (stages_resource(resource)->allocation)
      release_contents(stages_resource(resource)->allocation);
   free(resource);
}

static struct pipe_resource *
create(struct pipe_screen *screen, const struct pipe_resource *desc)
{
   uint64_t size_B;
   struct stages_resource *resource = stages_resource(create_unbacked(screen, desc, &size_B));
   if (!resource)
      return NULL;

   if (desc->flags & PIPE_RESOURCE_FLAG_SPARSE)
      resource->tiling = tiling_create(desc);
   else
      resource->allocation = allocate_contents(size_B);
   if (!resource->allocation && !resource->tiling) {
      destroy(screen, &resource->base);
      return NULL;
   }
   resource->data = (uint8_t *)align_uintptr((uintptr_t)resource->allocation, LINE_B);
   return &resource->base;
}

void
resource_init_screen(struct pipe_screen *screen)
{
   screen->can_create_resource = can_create_resource;
   screen->resource_create = create;
   screen->resource_create_unbacked = create_unbacked;
   screen->resource_from_user_memory = create_in_memory;
   screen->resource_destroy = destroy;
}

unsigned
resource_sample_positions(const struct pipe_resource *resource)
{
   return resource->flags & STAGES_RESOURCE_FLAG_CENTER_PATTERN ? 1 : resource_samples(resource);
}

uint8_t *
resource_address(const struct stages_resource *resource, unsigned level, const struct pipe_box *box,
                 unsigned sample)
{
   const struct util_format_block *block = &util_format_description(resource->base.format)->block;

   return resource->data + (size_t)sample * resource->sample_B + resource->offset_B[level] +
          (size_t)box->z * resource->image_B[level] +
          (size_t)(box->y / block->height) * resource->row_B[level] +
          (size_t)(box->x / block->width) * (block->bits / 8);
}

enum jit_target_layout
resource_target_layout(const struct pipe_surface *surface)
{
   if (!tiling_of(surface->texture))
      return JIT_TARGET_LINEAR;
   return surface->texture->target == PIPE_BUFFER ? JIT_TARGET_TILED_BUFFER
                                                  : JIT_TARGET_TILED_TEXTURE;
}

struct jit_target
resource_target(const struct pipe_surface *surface)
{
   const struct stages_resource *resource = stages_resource(surface->texture);

   if (resource->base.target == PIPE_BUFFER) {
      const unsigned offset_B =
         surface->u.buf.first_element * util_format_get_blocksize(surface->format);

      return resource->tiling ? (struct jit_target){.origin = offset_B, &resource->tiling->jit}
                              : (struct jit_target){resource->data + offset_B};
   }

   const unsigned level = surface->u.tex.level;
   if (resource->tiling)
      return (struct jit_target){
         .level = level, surface->u.tex.first_layer, &resource->tiling->jit};
   return (struct jit_target){
      resource_address(resource, level, &(struct pipe_box){.z = surface->u.tex.first_layer}, 0),
      resource->row_B[level],
      resource->image_B[level],
      resource->sample_B,
   };
}

struct jit_view
resource_buffer_view(struct pipe_resource *buffer, enum pipe_format format, unsigned offset_B,
                     unsigned size_B)
{
   const struct tiling *tiling = tiling_of(buffer);

   offset_B = MIN2(offset_B, buffer->width0);
   size_B = MIN2(size_B, buffer->width0 - offset_B);

   return (struct jit_view){
      .data = tiling ? NULL : stages_resource(buffer)->data + offset_B,
      .size = {size_B / util_format_get_blocksize(format), 1, 1},
      .size_B = size_B,
      .samples = 1,
      .sample_positions = 1,
      .origin = offset_B,
      .tiling = tiling ? &tiling->jit : NULL,
   };
}

/* A volume is viewed whole at several levels, or as some slices of one. */
struct jit_view
resource_texture_view(struct pipe_resource *texture, unsigned first_level, unsigned last_level,
                      unsigned first_layer, unsigned last_layer)
{
   const struct stages_resource *resource = stages_resource(texture);
   struct jit_view view = {
      .data = resource->data,
      .size = {texture->width0, texture->height0, last_layer - first_layer + 1},
      .first_level = first_level,
      .last_level = last_level,
      .samples = resource_samples(texture),
      .sample_positions = resource_sample_positions(texture),
      .sample_B = resource->sample_B,
      .origin = first_layer,
      .tiling = resource->tiling ? &resource->tiling->jit : NULL,
   };

   for (unsigned level = first_level; level <= last_level; level++) {
      view.offset_B[level] = resource->offset_B[level] + first_layer * resource->image_B[level];
      view.row_B[level] = resource->row_B[level];
      view.image_B[level] = resource->image_B[level];
   }
   return view;
}
