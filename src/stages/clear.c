/* SPDX-License-Identifier: MIT */

/* Clears, and copies into targets, as commands of a scene's tiles. */

#include "stages/clear.h"

#include "util/format/u_format.h"

#include "stages/context.h"
#include "stages/tiles/transfer.h"

#define MAX_TEXEL_B 16

/* A tile's rows are too short and too far apart for the CPU to foresee the next. */
#define ROWS_AHEAD ((size_t)8)
#define LINE_B     64

struct clear {
   struct jit_target target;
   struct rect area;
   unsigned layers, samples, texel_B;
   bool keeps_bits;

   /* A copy has this in place of a value. It starts at the area's first texel. */
   struct jit_target source;

   /* A tile's row of the value, and of the bits that stay as they are. */
   uint8_t row[TILE_PX * MAX_TEXEL_B], kept[];
};

static void
fill_row(const struct clear *clear, uint8_t *restrict row, size_t size_B)
{
   if (!clear->keeps_bits) {
      memcpy(row, clear->row, size_B);
      return;
   }
   for (size_t i = 0; i < size_B; i += sizeof(uint32_t)) {
      uint32_t word, value, kept;

      memcpy(&word, row + i, sizeof(word));
      memcpy(&value, clear->row + i, sizeof(value));
      memcpy(&kept, clear->kept + i, sizeof(kept));
      word = (word & kept) | value;
      memcpy(row + i, &word, sizeof(word));
   }
}

static void
copy_tile(const struct clear *copy, struct rect area)
{
   const size_t texel_B = copy->texel_B, row_B = (area.x1 - area.x0) * texel_B;
   const size_t to_row_B = copy->target.row_B, from_row_B = copy->source.row_B;
   uint8_t *to = copy->target.data + area.y0 * to_row_B + area.x0 * texel_B;
   const uint8_t *from = copy->source.data + (area.y0 - copy->area.y0) * from_row_B +
                         (area.x0 - copy->area.x0) * texel_B;

   for (size_t y = area.y0; y < area.y1; y++, to += to_row_B, from += from_row_B) {
      for (size_t i = 0; i < row_B && y + ROWS_AHEAD < area.y1; i += LINE_B) {
         __builtin_prefetch(to + ROWS_AHEAD * to_row_B + i, true);
         __builtin_prefetch(from + ROWS_AHEAD * from_row_B + i);
      }
      memcpy(to, from, row_B);
   }
}

void
clear_tile(const struct clear *clear, struct rect tile)
{
   const struct jit_target *target = &clear->target;
   const struct rect area = rect_intersect(clear->area, tile);
   const size_t row_B = (area.x1 - area.x0) * clear->texel_B;

   if (clear->source.data) {
      copy_tile(clear, area);
      return;
   }

   for (size_t sample = 0; sample < clear->samples; sample++) {
      for (size_t layer = 0; layer < clear->layers; layer++) {
         uint8_t *image = target->data + sample * target->sample_B + layer * target->layer_B;

         for (size_t y = area.y0; y < area.y1; y++) {
            uint8_t *row = image + y * target->row_B + area.x0 * clear->texel_B;

            for (size_t i = 0; i < row_B && y + ROWS_AHEAD < area.y1; i += LINE_B)
               __builtin_prefetch(row + ROWS_AHEAD * target->row_B + i, true);
            fill_row(clear, row, row_B);
         }
      }
   }
}

static void
repeat(uint8_t *row, const void *texel, size_t texel_B)
{
   memcpy(row, texel, texel_B);
   for (size_t done_B = texel_B; done_B < TILE_PX * texel_B; done_B *= 2)
      memcpy(row + done_B, row, done_B);
}

static bool
add_commands(struct scene *scene, const struct clear *clear)
{
   const unsigned x0 = clear->area.x0 / TILE_PX,
                  columns = DIV_ROUND_UP(clear->area.x1, TILE_PX) - x0;
   const unsigned y0 = clear->area.y0 / TILE_PX, rows = DIV_ROUND_UP(clear->area.y1, TILE_PX) - y0;
   struct command *commands = arena_allocate(&scene->arena, columns * rows * sizeof(*commands));

   for (unsigned i = 0; commands && i < columns * rows; i++) {
      commands[i] = (struct command){.clear = clear,
                                     .tile = (y0 + i / columns) * TILES_A_ROW + x0 + i % columns};
      scene_append(scene, &commands[i]);
   }
   return commands;
}

/* The bits to keep may be NULL. */
static void
queue(struct context *context, struct pipe_surface *surface, struct rect area, const void *texel,
      const void *kept)
{
   struct pipe_resource *resource = surface->texture;
   const enum scene_access access = pixels_target_access(surface);
   const unsigned texel_B = util_format_get_blocksize(surface->format);

   if (rect_is_empty(area))
      return;

   /* It has no stencil, and so no bits to keep (§5.9.2.5.1). */
   if (stages_resource(resource)->tiling) {
      const struct pipe_box box = {
         .x = area.x0, .y = area.y0, .width = area.x1 - area.x0, .height = area.y1 - area.y0};

      tiled_clear(&context->base, surface, box, texel);
      return;
   }

   if (scene_conflicts(context->building, resource, access))
      scene_submit(context, context_caller(context));

   struct scene *scene = context->building;
   struct clear *clear =
      arena_allocate(&scene->arena, sizeof(*clear) + (kept ? TILE_PX * texel_B : 0));

   if (!clear || !scene_hold(scene, resource, access)) {
      context_no_memory(context);
      return;
   }

   *clear =
      (struct clear){resource_target(surface), area, 1, resource_samples(resource), texel_B, kept};
   if (resource->target != PIPE_BUFFER)
      clear->layers = surface->u.tex.last_layer - surface->u.tex.first_layer + 1;
   repeat(clear->row, texel, texel_B);
   if (kept)
      repeat(clear->kept, kept, texel_B);
   if (!add_commands(scene, clear))
      context_no_memory(context);

   /* A draw may read what it found unchanged in this scene, so the next one looks again. */
   context->state->stages[PIPE_SHADER_FRAGMENT].dirty |= DIRTY_IMAGES;
   scene_submit_if_full(context, context_caller(context));
}

void
clear_queue_copy(struct context *context, struct pipe_resource *to, struct jit_target target,
                 struct rect area, struct pipe_resource *from, struct jit_target source)
{
   if (scene_conflicts(context->building, to, SCENE_WRITES) ||
       scene_conflicts(context->building, from, SCENE_READS))
      scene_submit(context, context_caller(context));

   struct scene *scene = context->building;
   const struct clear copy = {target,          area, 1, 1, util_format_get_blocksize(to->format),
                              .source = source};
   const struct clear *queued = arena_copy(&scene->arena, &copy, offsetof(struct clear, row));

   if (!queued || !scene_hold(scene, to, SCENE_WRITES) || !scene_hold(scene, from, SCENE_READS) ||
       !add_commands(scene, queued))
      context_no_memory(context);

   /* The next draw may read this target, or write the source. */
   context->state->dirty |= DIRTY_OUTPUT;
   scene_submit_if_full(context, context_caller(context));
}

/* By the code that draws, so that a clear converts exactly as a draw does (§5.2.3.1). */
static bool
encode_color(struct context *context, enum pipe_format format, const union pipe_color_union *color,
             uint8_t texel[MAX_TEXEL_B])
{
   struct jit_step_key key = jit_step_key(JIT_STEP_MERGE, format);

   key.merge.mask = PIPE_MASK_RGBA;

   struct jit_code *merge = shader_find_step(context, &key);
   uint8_t row[4 * MAX_TEXEL_B];
   enum {
      FIRST_COLOR = offsetof(struct jit_pixel_outputs, colors) / sizeof(uint32_t[JIT_LANES])
   };
   uint32_t outputs[FIRST_COLOR + 4][JIT_LANES];
   const struct jit_pixel_state state = {.samples = 1, .colors[0].data = row};
   struct jit_block block = {.pixels = UINT16_MAX};
   const unsigned float_mode = util_fpstate_get();

   if (!merge)
      return false;

   for (unsigned i = 0; i < 4 * JIT_LANES; i++)
      outputs[FIRST_COLOR + i / JIT_LANES][i % JIT_LANES] = color->ui[i / JIT_LANES];
   util_fpstate_set_denorms_to_zero(float_mode);
   jit_run(merge,
           &(struct jit_pixel_call){
              .base.count = 1, .state = &state, .blocks = &block, .outputs = (uint8_t *)outputs});
   util_fpstate_set(float_mode);
   memcpy(texel, row, util_format_get_blocksize(format));
   return true;
}

static void
clear_color(struct pipe_context *pipe, struct pipe_surface *surface,
            const union pipe_color_union *color, unsigned x, unsigned y, unsigned width,
            unsigned height, bool conditional)
{
   uint8_t texel[MAX_TEXEL_B];

   if (encode_color(context_of(pipe), surface->format, color, texel))
      queue(context_of(pipe), surface, (struct rect){x, y, x + width, y + height}, texel, NULL);
}

static void
clear_depth_stencil(struct pipe_context *pipe, struct pipe_surface *surface, unsigned aspects,
                    double depth, unsigned stencil, unsigned x, unsigned y, unsigned width,
                    unsigned height, bool conditional)
{
   const struct util_format_description *format = util_format_description(surface->format);
   uint64_t texel = 0, kept = 0;

   for (unsigned i = 0; i < 2 && format->swizzle[i] <= PIPE_SWIZZLE_W; i++) {
      const struct util_format_channel_description *part = &format->channel[format->swizzle[i]];
      const uint64_t largest = BITFIELD64_MASK(part->size);
      const uint64_t value = i ? stencil & largest
                             : part->type == UTIL_FORMAT_TYPE_FLOAT
                                ? fui(depth)
                                : (uint64_t)(depth * largest + 0.5);

      if (aspects & (i ? PIPE_CLEAR_STENCIL : PIPE_CLEAR_DEPTH))
         texel |= value << part->shift;
      else
         kept |= largest << part->shift;
   }
   queue(context_of(pipe), surface, (struct rect){x, y, x + width, y + height}, &texel,
         kept ? &kept : NULL);
}

void
clear_init_context(struct pipe_context *pipe)
{
   pipe->clear_render_target = clear_color;
   pipe->clear_depth_stencil = clear_depth_stencil;
}
