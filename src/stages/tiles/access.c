/* SPDX-License-Identifier: MIT */

#include "stages/tiles/access.h"

#include "util/format/u_format.h"

#include "stages/resource.h"

/* In blocks. */
struct area {
   unsigned start[3], size[3];
};

/* Goes through the pieces of an area that lie in one mapped tile each. */
struct walk {
   const struct tiling *tiling;
   const struct jit_tiled_level *level;
   struct area whole;
   unsigned bits[3], first[3], last[3], next[3]; /* the last three are of tiles */

   /* The piece, which starts relative to the whole. */
   struct area piece;
   struct block_span span;
};

static struct area
area_of(const struct pipe_resource *resource, const struct pipe_box *box)
{
   const struct util_format_block *block = &util_format_description(resource->format)->block;

   return (struct area){
      {box->x / block->width, box->y / block->height, box->z},
      {DIV_ROUND_UP(box->width, block->width), DIV_ROUND_UP(box->height, block->height),
       box->depth},
   };
}

static struct walk
walk_begin(const struct tiling *tiling, unsigned level, struct area area)
{
   struct walk walk = {tiling, &tiling->jit.levels[level], area};

   for (unsigned axis = 0; axis < 3; axis++) {
      walk.bits[axis] = walk.level->shape >> 8 * axis & 0xff;
      walk.next[axis] = walk.first[axis] = area.start[axis] >> walk.bits[axis];
      walk.last[axis] = (area.start[axis] + area.size[axis] - 1) >> walk.bits[axis];
   }
   return walk;
}

static struct block_span
span_at(struct block_span span, const unsigned start[3], size_t block_B)
{
   span.data += start[0] * block_B + start[1] * span.row_B + start[2] * span.image_B;
   return span;
}

static void
enter_tile(struct walk *walk, unsigned tile)
{
   const size_t block_B = walk->tiling->block_B, row_B = block_B << walk->bits[0];
   const size_t image_B = row_B << walk->bits[1];
   unsigned within[3];

   for (unsigned axis = 0; axis < 3; axis++) {
      const unsigned origin = walk->next[axis] << walk->bits[axis], whole = walk->whole.start[axis];
      const unsigned start = MAX2(origin, whole);

      within[axis] = start - origin;
      walk->piece.start[axis] = start - whole;
      walk->piece.size[axis] =
         MIN2(origin + (1u << walk->bits[axis]), whole + walk->whole.size[axis]) - start;
   }
   walk->span = span_at((struct block_span){tiling_tile(walk->tiling, tile) + walk->level->start_B,
                                            row_B, image_B, image_B << walk->bits[2]},
                        within, block_B);
}

static bool
walk_next(struct walk *walk)
{
   const struct jit_tiled_level *level = walk->level;
   unsigned *next = walk->next;

   for (; next[2] <= walk->last[2]; next[2]++, next[1] = walk->first[1]) {
      for (; next[1] <= walk->last[1]; next[1]++, next[0] = walk->first[0]) {
         const unsigned row =
            level->first_tile + next[2] * level->slab_tiles + next[1] * level->row_tiles;

         next[0] = tiling_next_mapped(walk->tiling, row + next[0], row + walk->last[0] + 1) - row;
         if (next[0] <= walk->last[0]) {
            enter_tile(walk, row + next[0]);
            next[0]++;
            return true;
         }
      }
   }
   return false;
}

/* A source without data is zeros, and one without pitches repeats its row. */
static void
move(const struct tiling *tiling, struct block_span to, struct block_span from,
     const unsigned size[3])
{
   const size_t row_B = (size_t)size[0] * tiling->block_B;

   /* So a span with room for one sample is left with the first. */
   for (size_t sample = tiling->samples; sample--;) {
      for (size_t z = 0; z < size[2]; z++) {
         for (size_t y = 0; y < size[1]; y++) {
            uint8_t *row = to.data + sample * to.sample_B + z * to.image_B + y * to.row_B;

            if (from.data) {
               memmove(row, from.data + sample * from.sample_B + z * from.image_B + y * from.row_B,
                       row_B);
            } else {
               memset(row, 0, row_B);
            }
         }
      }
   }
}

static void
read_area(const struct tiling *tiling, unsigned level, struct area area, struct block_span to)
{
   move(tiling, to, (struct block_span){0}, area.size);
   for (struct walk walk = walk_begin(tiling, level, area); walk_next(&walk);)
      move(tiling, span_at(to, walk.piece.start, tiling->block_B), walk.span, walk.piece.size);
}

static void
write_area(const struct tiling *tiling, unsigned level, struct area area, struct block_span from)
{
   for (struct walk walk = walk_begin(tiling, level, area); walk_next(&walk);)
      move(tiling, walk.span, span_at(from, walk.piece.start, tiling->block_B), walk.piece.size);
}

void
tiles_read(const struct pipe_resource *resource, unsigned level, const struct pipe_box *box,
           struct block_span to)
{
   read_area(tiling_of(resource), level, area_of(resource, box), to);
}

void
tiles_write(struct pipe_resource *resource, unsigned level, const struct pipe_box *box,
            struct block_span from)
{
   write_area(tiling_of(resource), level, area_of(resource, box), from);
}

void
tiles_fill(struct pipe_resource *resource, unsigned level, const struct pipe_box *box,
           const void *value, unsigned value_B)
{
   const struct tiling *tiling = tiling_of(resource);
   const uint8_t *filled = NULL;

   for (struct walk walk = walk_begin(tiling, level, area_of(resource, box)); walk_next(&walk);) {
      const unsigned *size = walk.piece.size;
      const size_t row_B = (size_t)size[0] * tiling->block_B;
      const bool is_whole = row_B * size[1] * size[2] * tiling->samples == TILE_B;

      /* Programs map one tile to all that they do not need. */
      if (is_whole && walk.span.data == filled)
         continue;
      filled = is_whole ? walk.span.data : filled;

      memcpy(walk.span.data, value, value_B);
      for (size_t done_B = value_B; done_B < row_B; done_B *= 2)
         memcpy(walk.span.data + done_B, walk.span.data, MIN2(done_B, row_B - done_B));
      move(tiling, walk.span, (struct block_span){walk.span.data}, size);
   }
}

bool
tiles_any_mapped(const struct pipe_resource *resource, unsigned level, const struct pipe_box *box)
{
   struct walk walk = walk_begin(tiling_of(resource), level, area_of(resource, box));

   return walk_next(&walk);
}

static struct block_span
plain_span(struct pipe_resource *resource, unsigned level, const struct pipe_box *box)
{
   const struct stages_resource *ours = stages_resource(resource);

   return (struct block_span){resource_address(ours, level, box, 0), ours->row_B[level],
                              ours->image_B[level], ours->sample_B};
}

static bool
areas_meet(const struct area *a, const struct area *b)
{
   bool meet = true;

   for (unsigned axis = 0; axis < 3; axis++)
      meet &= a->start[axis] < b->start[axis] + b->size[axis] &&
              b->start[axis] < a->start[axis] + a->size[axis];
   return meet;
}

/* A place for the walk's piece in a tile's worth of memory. */
static struct block_span
staged_span(const struct walk *walk, uint8_t *memory)
{
   return (struct block_span){memory, walk->span.row_B, walk->span.image_B, walk->span.sample_B};
}

/* Pieces are read in batches before they are written, and all in one if the two meet (§5.9.4.4.1).
 */
static bool
copy_tiled(struct walk reader, const struct tiling *from, unsigned level, struct area source,
           bool overlaps)
{
   struct walk writer = reader;
   size_t batch = !overlaps;

   for (struct walk counter = reader; overlaps && walk_next(&counter);)
      batch++;

   uint8_t *memory = malloc(MAX2(batch, 1) * TILE_B);
   if (!memory)
      return false;

   for (size_t count = 1; count;) {
      for (count = 0; count < batch && walk_next(&reader); count++) {
         struct area piece = reader.piece;

         for (unsigned axis = 0; axis < 3; axis++)
            piece.start[axis] += source.start[axis];
         read_area(from, level, piece, staged_span(&reader, memory + count * TILE_B));
      }
      for (size_t i = 0; i < count && walk_next(&writer); i++)
         move(from, writer.span, staged_span(&writer, memory + i * TILE_B), writer.piece.size);
   }
   free(memory);
   return true;
}

bool
tiles_copy(struct pipe_resource *to, unsigned to_level, const struct pipe_box *origin,
           struct pipe_resource *from, unsigned from_level, const struct pipe_box *box)
{
   const struct area source = area_of(from, box);
   struct area destination = area_of(to, origin);

   memcpy(destination.size, source.size, sizeof(source.size));
   if (tiling_of(to) && tiling_of(from)) {
      return copy_tiled(walk_begin(tiling_of(to), to_level, destination), tiling_of(from),
                        from_level, source,
                        to == from && to_level == from_level && areas_meet(&source, &destination));
   }

   if (tiling_of(to))
      write_area(tiling_of(to), to_level, destination, plain_span(from, from_level, box));
   else
      read_area(tiling_of(from), from_level, source, plain_span(to, to_level, origin));
   return true;
}

/* Turns rows of blocks into columns, since a tile keeps each sample in a plane of its own. */
static void
transpose(uint8_t *to, const uint8_t *from, size_t rows, size_t block_B)
{
   const size_t columns = TILE_B / block_B / rows;

   if (rows == 1 || columns == 1) {
      memcpy(to, from, TILE_B);
      return;
   }
   for (size_t i = 0; i < rows * columns; i++)
      memcpy(to + (i % columns * rows + i / columns) * block_B, from + i * block_B, block_B);
}

void
tiles_read_tile(const struct tiling *tiling, unsigned tile, uint8_t *to)
{
   if (tiling_tile(tiling, tile))
      transpose(to, tiling_tile(tiling, tile), tiling->samples, tiling->block_B);
   else
      memset(to, 0, TILE_B);
}

void
tiles_write_tile(struct tiling *tiling, unsigned tile, const uint8_t *from)
{
   if (tiling_tile(tiling, tile)) {
      transpose(tiling_tile(tiling, tile), from, TILE_B / tiling->block_B / tiling->samples,
                tiling->block_B);
   }
}
