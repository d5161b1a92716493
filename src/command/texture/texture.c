/* SPDX-License-Identifier: MIT */

#include "command/texture/texture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "command/texture/dds.h"
#include "command/texture/picture.h"
#include "util/format/u_format.h"
#include "util/u_math.h"

typedef float texel[4];
typedef void texel_function(texel value);

struct image
image_layout(enum pipe_format format, const struct image *first, unsigned level)
{
   struct image image = {
      .width = u_minify(first->width, level),
      .height = u_minify(first->height, level),
      .depth = u_minify(first->depth, level),
   };

   image.row_B = util_format_get_stride(format, image.width);
   image.slice_B = image.row_B * util_format_get_nblocksy(format, image.height);
   return image;
}

bool
image_allocate(struct image *image, struct error *error)
{
   image->bytes = calloc(image->depth, image->slice_B);
   return image->bytes || error_set(error, "out of memory for a texture of %ux%ux%u", image->width,
                                    image->height, image->depth);
}

unsigned
image_level_count(const struct image *first)
{
   return util_logbase2(MAX3(first->width, first->height, first->depth)) + 1;
}

static bool
decode_png(struct texture *texture, const void *data, size_t size_B, unsigned layer,
           struct error *error)
{
   struct picture picture;

   if (layer)
      return error_set(error, "there is no layer %u: a PNG has only layer 0", layer);
   if (!picture_decode(&picture, data, size_B, error))
      return false;

   const struct image size = {.width = picture.width, .height = picture.height, .depth = 1};

   texture->kind = TEXTURE_2D;
   texture->format = picture.deep ? PIPE_FORMAT_R16G16B16A16_UNORM : PIPE_FORMAT_R8G8B8A8_UNORM;
   texture->level_count = 1;
   texture->images[0][0] = image_layout(texture->format, &size, 0);
   texture->images[0][0].bytes = picture.pixels;
   return true;
}

bool
texture_load(struct texture *texture, const char *path, unsigned layer, unsigned max_level_count,
             struct error *error)
{
   size_t size_B;
   void *data =
      file_read(strcmp(path, "-") ? path : "/dev/stdin", PICTURE_MAX_FILE_B, &size_B, error);
   bool done;

   if (!data)
      return false;

   if (picture_is_png(data, size_B))
      done = decode_png(texture, data, size_B, layer, error);
   else if (dds_is_dds(data, size_B))
      done = dds_decode(texture, data, size_B, layer, max_level_count, error);
   else
      done = error_set(error, size_B ? "neither a PNG nor a DDS file" : "the file is empty");
   free(data);
   return done || error_prefix(error, "%s", path);
}

static void
drop_levels(struct texture *texture, unsigned level_count)
{
   for (unsigned face = 0; face < ARRAY_SIZE(texture->images); face++) {
      for (unsigned level = level_count; level < TEXTURE_MAX_LEVELS; level++) {
         free(texture->images[face][level].bytes);
         texture->images[face][level].bytes = NULL;
      }
   }
   texture->level_count = level_count;
}

void
texture_finish(struct texture *texture)
{
   drop_levels(texture, 0);
}

/* Unpacks a row of blocks. The width is a whole number of them. */
static void
unpack_blocks(enum pipe_format format, texel *texels, const uint8_t *bytes, unsigned width)
{
   if (format == PIPE_FORMAT_R1_UNORM) {
      for (unsigned x = 0; x < width; x++) {
         const float bit = bytes[x / 8] >> (7 - x % 8) & 1;

         memcpy(texels[x], (texel){bit, bit, bit, 1}, sizeof(texel));
      }
   } else if (format == PIPE_FORMAT_G8R8_G8B8_UNORM) {
      /* Mesa unpacks only its twin. */
      for (unsigned x = 0; x < width; x += 2, bytes += 4) {
         unpack_blocks(PIPE_FORMAT_R8G8_B8G8_UNORM, texels + x,
                       (uint8_t[]){bytes[1], bytes[0], bytes[3], bytes[2]}, 2);
      }
   } else if (util_format_is_depth_or_stencil(format)) {
      for (unsigned x = 0; x < width; x++) {
         memcpy(texels[x], (texel){0, 0, 0, 1}, sizeof(texel));
         util_format_unpack_z_float(format, texels[x],
                                    bytes + x * util_format_get_blocksize(format), 1);
      }
   } else {
      util_format_unpack_rgba_rect(format, texels, width * sizeof(texel), bytes,
                                   util_format_get_stride(format, width), width,
                                   util_format_get_blockheight(format));
   }
}

static void
pack_row(enum pipe_format format, uint8_t *bytes, texel *texels, unsigned width)
{
   if (format != PIPE_FORMAT_R1_UNORM) {
      util_format_pack_rgba(format, bytes, texels, width);
      return;
   }
   for (unsigned x = 0; x < width; x++)
      bytes[x / 8] |= (texels[x][0] >= 0.5f) << (7 - x % 8);
}

static bool
convert_image(struct image *image, enum pipe_format from, enum pipe_format to,
              texel_function *function, struct error *error)
{
   const unsigned block_height = util_format_get_blockheight(from);
   const unsigned width = align(image->width, util_format_get_blockwidth(from));
   struct image result = image_layout(to, image, 0);
   texel *rows = calloc((size_t)width * block_height, sizeof(texel));

   if (!rows || !image_allocate(&result, error)) {
      free(rows);
      return error_set(error, "out of memory while converting the texture");
   }

   for (unsigned z = 0; z < image->depth; z++) {
      for (unsigned y = 0; y < image->height; y++) {
         texel *row = rows + (size_t)(y % block_height) * width;

         if (y % block_height == 0) {
            unpack_blocks(from, rows,
                          image->bytes + z * image->slice_B + y / block_height * image->row_B,
                          width);
         }
         for (unsigned x = 0; function && x < image->width; x++)
            function(row[x]);
         pack_row(to, result.bytes + z * result.slice_B + y * result.row_B, row, image->width);
      }
   }
   free(rows);
   free(image->bytes);
   *image = result;
   return true;
}

static bool
convert_texture(struct texture *texture, enum pipe_format format, texel_function *function,
                struct error *error)
{
   if (texture->format == format)
      return true;

   for (unsigned face = 0; face < texture_face_count(texture); face++) {
      for (unsigned level = 0; level < texture->level_count; level++) {
         if (!convert_image(&texture->images[face][level], util_format_linear(texture->format),
                            util_format_linear(format), function, error))
            return false;
      }
   }
   texture->format = format;
   return true;
}

bool
texture_convert(struct texture *texture, enum pipe_format format, struct error *error)
{
   return convert_texture(texture, format, NULL, error);
}

/* BT.709's luma, over black. Written around green, so that a grey keeps its value exactly. */
static void
luma_to_red(texel value)
{
   value[0] =
      (value[1] + 0.2126f * (value[0] - value[1]) + 0.0722f * (value[2] - value[1])) * value[3];
}

static void
alpha_to_red(texel value)
{
   value[0] = value[3];
}

/* A format with a single channel already holds the value. */
static texel_function *
brightness_function(enum pipe_format format)
{
   if (util_format_is_alpha(format))
      return alpha_to_red;
   if (util_format_description(format)->swizzle[1] == PIPE_SWIZZLE_0 ||
       util_format_is_depth_or_stencil(format))
      return NULL;
   return luma_to_red;
}

bool
texture_convert_to_depth(struct texture *texture, struct error *error)
{
   return convert_texture(texture, PIPE_FORMAT_R32_FLOAT, brightness_function(texture->format),
                          error);
}

bool
texture_convert_to_bits(struct texture *texture, struct error *error)
{
   return convert_texture(texture, PIPE_FORMAT_R1_UNORM, brightness_function(texture->format),
                          error);
}

/* The source texels that one texel of the next level covers: up to three on an odd side. */
struct span {
   unsigned first, count;
   float weights[3];
};

static struct span
span_of(unsigned index, unsigned size, unsigned source_size)
{
   if (source_size == 1)
      return (struct span){0, 1, {1}};
   if (source_size % 2 == 0)
      return (struct span){2 * index, 2, {0.5f, 0.5f}};

   const float scale = 1.0f / source_size;

   return (struct span){2 * index, 3, {(size - index) * scale, size * scale, (index + 1) * scale}};
}

static void
accumulate_row(texel *sums, unsigned width, texel *source, unsigned source_width, float weight)
{
   for (unsigned x = 0; x < width; x++) {
      const struct span span = span_of(x, width, source_width);

      for (unsigned i = 0; i < span.count; i++) {
         for (unsigned c = 0; c < 4; c++)
            sums[x][c] += weight * span.weights[i] * source[span.first + i][c];
      }
   }
}

/* Unpacking decodes sRGB and packing encodes it, so the average is one of light. */
static bool
generate_level(struct image *image, const struct image *source, enum pipe_format format,
               struct error *error)
{
   *image = image_layout(format, source, 1);

   texel *row = calloc(source->width + image->width, sizeof(texel));

   if (!row || !image_allocate(image, error)) {
      free(row);
      return error_set(error, "out of memory while generating mip levels");
   }

   texel *sums = row + source->width;

   for (unsigned z = 0; z < image->depth; z++) {
      for (unsigned y = 0; y < image->height; y++) {
         const struct span slices = span_of(z, image->depth, source->depth);
         const struct span rows = span_of(y, image->height, source->height);

         memset(sums, 0, image->width * sizeof(texel));
         for (unsigned k = 0; k < slices.count; k++) {
            for (unsigned j = 0; j < rows.count; j++) {
               unpack_blocks(format, row,
                             source->bytes + (slices.first + k) * source->slice_B +
                                (rows.first + j) * source->row_B,
                             source->width);
               accumulate_row(sums, image->width, row, source->width,
                              slices.weights[k] * rows.weights[j]);
            }
         }
         pack_row(format, image->bytes + z * image->slice_B + y * image->row_B, sums, image->width);
      }
   }
   free(row);
   return true;
}

bool
texture_set_level_count(struct texture *texture, unsigned level_count, struct error *error)
{
   if (level_count <= texture->level_count) {
      drop_levels(texture, level_count);
      return true;
   }
   if (!texture_convert(texture, format_plain(texture->format), error))
      return false;

   for (unsigned face = 0; face < texture_face_count(texture); face++) {
      struct image *levels = texture->images[face];

      for (unsigned level = texture->level_count; level < level_count; level++) {
         if (!generate_level(&levels[level], &levels[level - 1], texture->format, error))
            return false;
      }
   }
   texture->level_count = level_count;
   return true;
}
