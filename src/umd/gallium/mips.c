/* SPDX-License-Identifier: MIT */

/*
 * A box filter that keeps a texture's mean. A filtered blit would not: it rounds halves up, which
 * brightens every level, and it skips texels where a side is odd.
 */

#include "umd/gallium/mips.h"

#include "stages/tiles/access.h"
#include "util/format/u_format.h"
#include "vgpu/vgpu.h"

/* Of the next level, that one thread takes at a time. */
#define PIECE_TEXELS 8192

/* Of a tiled texture's next level. No standard tile has fewer. */
#define BAND_ROWS 16

typedef float rgba_float __attribute__((vector_size(16), aligned(4)));
typedef int32_t rgba_bits __attribute__((vector_size(16)));

/* The texels along one axis that a texel of the next level covers. */
struct footprint {
   unsigned first, count;
   float weights[3];
};

struct reduction {
   enum pipe_format format;
   struct pipe_box from_box, to_box;
   struct pipe_box from_part, to_part; /* what is mapped of them: whole rows, from their origins */
   struct umd_mapping from, to;
   unsigned rows_a_piece;
};

/* An odd side of 2n + 1 gives each of the next level's n texels two, and 1/n of a third. */
static struct footprint
footprint_of(unsigned position, unsigned from, unsigned to)
{
   if (from == to)
      return (struct footprint){position, 1, {1}};
   if (from == 2 * to)
      return (struct footprint){2 * position, 2, {0.5f, 0.5f}};

   const float unit = 1.0f / (float)from;
   return (struct footprint){
      2 * position,
      3,
      {(float)(to - position) * unit, (float)to * unit, (float)(position + 1) * unit},
   };
}

static inline rgba_float
choose(rgba_bits where, rgba_float then, rgba_float otherwise)
{
   return (rgba_float)((where & (rgba_bits)then) | (~where & (rgba_bits)otherwise));
}

static inline rgba_float
mean_of(const struct footprint *footprint, const rgba_float *texels, size_t stride)
{
   if (footprint->count == 1)
      return texels[0];
   if (footprint->count == 2)
      return texels[0] * 0.5f + texels[stride] * 0.5f;

   /* Three weights need not sum to exactly 1, yet equal texels must give their own value. */
   const rgba_float a = texels[0], b = texels[stride], c = texels[2 * stride];
   const float *weights = footprint->weights;

   return choose((a == b) & (b == c), a, a * weights[0] + b * weights[1] + c * weights[2]);
}

/* To 11 significant bits, or to the unit of a denormal half, which is the last bit of 0.75. */
static inline rgba_float
round_to_half(rgba_float value)
{
   const rgba_bits bits = (rgba_bits)value, magnitude = bits & INT32_MAX;
   const rgba_bits normal = (bits + 0xfff + (bits >> 13 & 1)) & ~0x1fff;

   return choose((rgba_float)magnitude < 0x1p-14f, (value + 0.75f) - 0.75f, (rgba_float)normal);
}

/* To the nearest whole number, with ties to even once the noise of float arithmetic is gone. */
static inline rgba_float
round_to_even(rgba_float value)
{
   const float to_sixteenths = 0x1.8p19f, to_units = 0x1.8p23f;

   return ((value + to_sixteenths) - to_sixteenths + to_units) - to_units;
}

/* Moves each value to the nearest that the format holds, since packing rounds with a bias. */
static void
quantize(enum pipe_format format, rgba_float *row, unsigned width, unsigned y)
{
   const struct util_format_description *desc = util_format_description(format);
   rgba_float steps = {1, 1, 1, 1}, nudge = {0}, fixed = {0};

   if (desc->channel[0].type == UTIL_FORMAT_TYPE_FLOAT) {
      for (unsigned x = 0; x < width && desc->channel[0].size == 16; x++)
         row[x] = round_to_half(row[x]);
      return;
   }

   for (unsigned i = util_format_is_srgb(format) ? 3 : 0; i < 4; i++) {
      if (desc->swizzle[i] > PIPE_SWIZZLE_W || !desc->channel[desc->swizzle[i]].normalized)
         continue;

      const struct util_format_channel_description *channel = &desc->channel[desc->swizzle[i]];
      const unsigned bits = channel->size - (channel->type == UTIL_FORMAT_TYPE_SIGNED);

      fixed[i] = 1;
      steps[i] = (float)BITFIELD_MASK(bits);

      /* Among so few values, ties to even are biased too. These go up and down in turn. */
      nudge[i] = bits <= 2 ? 1.0f / 16 : 0;
   }

   for (unsigned x = 0; x < width; x++) {
      const rgba_float whole = round_to_even(row[x] * steps + ((x ^ y) & 1 ? -nudge : nudge));

      row[x] = fixed * (whole / steps) + (1 - fixed) * row[x];
   }
}

static const uint8_t *
source_row(const struct reduction *r, size_t y, size_t z)
{
   return r->from.data + (z - r->from_part.z) * r->from.slice_pitch_B +
          (y - r->from_part.y) * r->from.row_pitch_B;
}

static uint8_t *
destination_row(const struct reduction *r, size_t y, size_t z)
{
   return r->to.data + (z - r->to_part.z) * r->to.slice_pitch_B +
          (y - r->to_part.y) * r->to.row_pitch_B;
}

/* Fields with five bits of exponent, in a float's places. The product corrects the bias. */
static inline rgba_float
widen_fields(rgba_bits bits)
{
   return choose(bits >= 31 << 23, (rgba_float)(bits | 255 << 23), (rgba_float)bits * 0x1p112f);
}

/* The reverse, to the nearest with ties to even. UNITS has the last place of each one's denormals.
 */
static inline rgba_bits
narrow_fields(rgba_float value, rgba_bits last_places, rgba_float units)
{
   const rgba_bits bits = (rgba_bits)value, is_odd = (bits & last_places) != 0;
   const rgba_bits normal = ((bits - (112 << 23) + (last_places >> 1) - 1 - is_odd) & -last_places);
   const rgba_float magic = units * 0x1p23f;
   const rgba_bits denormal = (rgba_bits)(((value + magic) - magic) + 0x1p-14f) - (113 << 23);
   const rgba_bits special = (31 << 23) | ((bits > 255 << 23) & 1 << 22);

   return (rgba_bits)choose(bits >= 255 << 23, (rgba_float)special,
                            choose(value < 0x1p-14f, (rgba_float)denormal, (rgba_float)normal));
}

typedef uint16_t rgba_halves __attribute__((vector_size(8), aligned(2), may_alias));

/* Mesa takes longer over the two usual formats of HDR than all the rest of the filter. */
static void
unpack(enum pipe_format format, rgba_float *row, const uint8_t *texels, size_t width)
{
   if (format == PIPE_FORMAT_R11G11B10_FLOAT) {
      for (size_t x = 0; x < width; x++) {
         const uint32_t word = ((const uint32_t *)texels)[x];

         row[x] = widen_fields((rgba_bits){word << 17, word << 6, word >> 4} &
                               (rgba_bits){0x7ff << 17, 0x7ff << 17, 0x3ff << 18});
      }
   } else if (format == PIPE_FORMAT_R16G16B16A16_FLOAT) {
      for (size_t x = 0; x < width; x++) {
         const rgba_bits bits =
            __builtin_convertvector(((const rgba_halves *)texels)[x], rgba_bits);

         row[x] = (rgba_float)((rgba_bits)widen_fields((bits & 0x7fff) << 13) |
                               ((bits > 0x7fff) & INT32_MIN));
      }
   } else {
      util_format_unpack_rgba(format, row, texels, width);
   }
}

/* A mean is never larger than its texels, so nothing overflows. */
static void
pack(enum pipe_format format, uint8_t *texels, rgba_float *row, size_t width, unsigned y)
{
   if (format == PIPE_FORMAT_R11G11B10_FLOAT) {
      const rgba_bits last_places = {1 << 17, 1 << 17, 1 << 18, 1};

      for (size_t x = 0; x < width; x++) {
         const rgba_bits bits =
            narrow_fields((rgba_float)((rgba_bits)row[x] & INT32_MAX), last_places,
                          (rgba_float){0x1p-20f, 0x1p-20f, 0x1p-19f});

         ((uint32_t *)texels)[x] = bits[0] >> 17 | bits[1] >> 6 | (uint32_t)bits[2] << 4;
      }
   } else if (format == PIPE_FORMAT_R16G16B16A16_FLOAT) {
      for (size_t x = 0; x < width; x++) {
         const rgba_bits bits = (rgba_bits)row[x];
         const rgba_bits sizes = narrow_fields(
            (rgba_float)(bits & INT32_MAX), (rgba_bits){0} + (1 << 13), (rgba_float){0} + 0x1p-24f);

         ((rgba_halves *)texels)[x] =
            __builtin_convertvector(sizes >> 13 | (bits >> 16 & 0x8000), rgba_halves);
      }
   } else {
      quantize(format, row, width, y);
      util_format_pack_rgba(format, texels, row, width);
   }
}

static void
reduce_slice(const struct footprint *rows, rgba_float *from, size_t from_width, rgba_float *to,
             size_t to_width)
{
   static const struct footprint two = {0, 2};

   if (rows->count == 2 && from_width == 2 * to_width) {
      for (size_t x = 0; x < to_width; x++) {
         to[x] = mean_of(&two,
                         (rgba_float[]){mean_of(&two, from + 2 * x, from_width),
                                        mean_of(&two, from + 2 * x + 1, from_width)},
                         1);
      }
      return;
   }

   for (size_t x = 0; x < from_width; x++)
      from[x] = mean_of(rows, from + x, from_width);
   for (size_t x = 0; x < to_width; x++) {
      const struct footprint columns = footprint_of(x, from_width, to_width);

      to[x] = mean_of(&columns, from + columns.first, 1);
   }
}

/* Rows of floats: three of the source, and three to hold a result for each of its slices. */
#define SCRATCH_ROWS 6

static void
reduce_row(const struct reduction *r, unsigned y, unsigned z, rgba_float *scratch)
{
   const struct footprint rows = footprint_of(y, r->from_box.height, r->to_box.height);
   const struct footprint slices = footprint_of(z, r->from_box.depth, r->to_box.depth);
   const size_t from_width = r->from_box.width, to_width = r->to_box.width;
   rgba_float *results = scratch + 3 * from_width;

   for (unsigned k = 0; k < slices.count; k++) {
      for (unsigned j = 0; j < rows.count; j++) {
         unpack(r->format, scratch + j * from_width,
                source_row(r, rows.first + j, slices.first + k), from_width);
      }
      reduce_slice(&rows, scratch, from_width, results + k * to_width, to_width);
   }
   for (size_t x = 0; x < to_width && slices.count > 1; x++)
      results[x] = mean_of(&slices, results + x, to_width);

   pack(r->format, destination_row(r, y, z), results, to_width, y);
}

/* The usual case, with the same results: 2x2 texels of linear bytes. */
static bool
halves_bytes(const struct reduction *r)
{
   const struct util_format_description *desc = util_format_description(r->format);

   return util_format_is_unorm8(desc) && !util_format_is_srgb(r->format) &&
          r->from_box.width == 2 * r->to_box.width && r->from_box.height == 2 * r->to_box.height &&
          r->from_box.depth == r->to_box.depth;
}

static void
halve_bytes(const struct reduction *r, size_t y, size_t z)
{
   const uint64_t lanes = 0x00ff00ff00ff00ff, ones = 0x0001000100010001;
   const uint8_t *upper = source_row(r, 2 * y, z), *lower = source_row(r, 2 * y + 1, z);
   const size_t width = r->to_box.width, texel_B = util_format_get_blocksize(r->format);
   uint8_t *out = destination_row(r, y, z);

   for (size_t channel = 0; texel_B != 4 && channel < texel_B; channel++) {
      for (size_t x = 0, i = channel; x < width; x++, i += 2 * texel_B) {
         const unsigned sum = upper[i] + upper[i + texel_B] + lower[i] + lower[i + texel_B];

         out[x * texel_B + channel] = (sum + 1 + (sum >> 2 & 1)) >> 2;
      }
   }

   for (size_t x = 0; texel_B == 4 && x < width; x++) {
      uint64_t a, b;

      memcpy(&a, upper + 8 * x, sizeof(a));
      memcpy(&b, lower + 8 * x, sizeof(b));

      /* A channel's sum has 16 bits: the even bytes' below, and the odd bytes' above. */
      const uint64_t even = (a & lanes) + (b & lanes), odd = (a >> 8 & lanes) + (b >> 8 & lanes);
      const uint64_t sums = (uint32_t)(even + (even >> 32)) | (odd + (odd >> 32)) << 32;
      const uint64_t means = (sums + ones + (sums >> 2 & ones)) >> 2 & lanes;
      const uint32_t texel = means | means >> 24;

      memcpy(out + 4 * x, &texel, sizeof(texel));
   }
}

static void
reduce_piece(void *data, unsigned piece, void *scratch)
{
   const struct reduction *r = data;
   const unsigned height = r->to_part.height, first = piece * r->rows_a_piece;
   const bool bytes = halves_bytes(r);

   for (unsigned i = first; i < MIN2(first + r->rows_a_piece, height * r->to_part.depth); i++) {
      const unsigned y = r->to_part.y + i % height, z = r->to_part.z + i / height;

      if (bytes)
         halve_bytes(r, y, z);
      else
         reduce_row(r, y, z, scratch);
   }
}

/* A volume's view has all its slices. */
static struct pipe_box
box_of(const struct umd_view *view, unsigned level)
{
   struct pipe_box box = umd_resource_level_box(view->resource, level);

   if (view->resource->pipe->target != PIPE_TEXTURE_3D) {
      box.z = (int16_t)view->first_layer;
      box.depth = (int16_t)(view->last_layer - view->first_layer + 1);
   }
   return box;
}

/* Rows and slices of the next level. A part of a tiled one that no tile holds is left out. */
static bool
reduce_part(struct umd_context *context, const struct umd_view *view, unsigned level,
            struct reduction r, struct pipe_box to)
{
   const struct footprint top = footprint_of(to.y, r.from_box.height, r.to_box.height);
   const struct footprint bottom =
      footprint_of(to.y + to.height - 1, r.from_box.height, r.to_box.height);
   const struct footprint front = footprint_of(to.z, r.from_box.depth, r.to_box.depth);
   const struct footprint back =
      footprint_of(to.z + to.depth - 1, r.from_box.depth, r.to_box.depth);
   struct pipe_box from;

   u_box_3d(0, top.first, front.first, r.from_box.width, bottom.first + bottom.count - top.first,
            back.first + back.count - front.first, &from);
   r.from_part = from;
   r.to_part = to;
   from.z = (int16_t)(from.z + r.from_box.z);
   to.z = (int16_t)(to.z + r.to_box.z);
   if (umd_is_tiled(view->resource->pipe) &&
       !tiles_any_mapped(view->resource->pipe, level + 1, &to))
      return true;

   const bool done =
      umd_resource_map(context, view->resource, level, &from, PIPE_MAP_READ, &r.from) &&
      umd_resource_map(context, view->resource, level + 1, &to, PIPE_MAP_WRITE, &r.to) &&
      vgpu_share(context->pipe, DIV_ROUND_UP(to.height * to.depth, r.rows_a_piece),
                 sizeof(rgba_float) * SCRATCH_ROWS * r.from_box.width, reduce_piece, &r);

   umd_resource_unmap(context, view->resource, &r.to);
   umd_resource_unmap(context, view->resource, &r.from);
   return done;
}

/* The mapping of a tiled texture is a copy, so that goes in small parts. */
static bool
reduce_level(struct umd_context *context, const struct umd_view *view, unsigned level)
{
   struct reduction r = {view->format, box_of(view, level), box_of(view, level + 1)};
   const bool is_tiled = umd_is_tiled(view->resource->pipe);
   const int rows = is_tiled ? BAND_ROWS : r.to_box.height, slices = is_tiled ? 1 : r.to_box.depth;
   struct pipe_box part;

   r.rows_a_piece = DIV_ROUND_UP(PIECE_TEXELS, r.to_box.width);
   for (int z = 0; z < r.to_box.depth; z += slices) {
      for (int y = 0; y < r.to_box.height; y += rows) {
         u_box_3d(0, y, z, r.to_box.width, MIN2(rows, r.to_box.height - y), slices, &part);
         if (!reduce_part(context, view, level, r, part))
            return false;
      }
   }
   return true;
}

bool
umd_average_mips(struct umd_context *context, const struct umd_view *view)
{
   for (unsigned level = view->first_level; level < view->last_level; level++) {
      if (!reduce_level(context, view, level))
         return false;
   }
   return true;
}
