/* SPDX-License-Identifier: MIT */

/*
 * DDS files, with the legacy header or the DX10 one. Writers disagree about the flags that say
 * which members are valid, so sizes and counts are taken from the members themselves.
 */

#include "command/texture/dds.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "util/format/u_format.h"
#include "util/u_math.h"

#define FOURCC(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (uint32_t)(d) << 24)

enum {
   DDPF_ALPHAPIXELS = 0x1,
   DDPF_ALPHA = 0x2,
   DDPF_FOURCC = 0x4,
   DDPF_PALETTEINDEXED8 = 0x20,
   DDPF_YUV = 0x200,
   DDPF_LUMINANCE = 0x20000,
   DDPF_BUMPDUDV = 0x80000,

   DDSCAPS2_CUBEMAP = 0x200,
   DDSCAPS2_ALL_FACES = 0xfc00,
   DDSCAPS2_VOLUME = 0x200000,

   DDS_DIMENSION_1D = 2,
   DDS_DIMENSION_3D = 4,
   DDS_MISC_CUBE = 0x4,
};

#define PALETTE_B (256 * sizeof(uint32_t))

struct dds_pixel_format {
   uint32_t size_B, flags, fourcc, bit_count, masks[4];
};

struct dds_header {
   uint32_t magic, size_B, flags, height, width, pitch_B, depth, level_count, reserved[11];
   struct dds_pixel_format pixel;
   uint32_t caps, caps2, unused[3];
};

struct dds_header_dx10 {
   uint32_t format, dimension, flags, layer_count, alpha_mode;
};

/* What the headers say, whichever kind they are. */
struct dds_layout {
   enum texture_kind kind;
   enum pipe_format format;
   struct image size;
   unsigned level_count, layer_count;
   unsigned row_alignment_B;
   const uint8_t *palette;
   size_t offset_B;
};

/* The small numbers are D3DFORMAT values, for formats that masks cannot describe. */
static const struct {
   uint32_t fourcc;
   enum pipe_format format;
} fourcc_formats[] = {
   {FOURCC('D', 'X', 'T', '1'), PIPE_FORMAT_DXT1_RGBA},
   {FOURCC('D', 'X', 'T', '2'), PIPE_FORMAT_DXT3_RGBA},
   {FOURCC('D', 'X', 'T', '3'), PIPE_FORMAT_DXT3_RGBA},
   {FOURCC('D', 'X', 'T', '4'), PIPE_FORMAT_DXT5_RGBA},
   {FOURCC('D', 'X', 'T', '5'), PIPE_FORMAT_DXT5_RGBA},
   {FOURCC('A', 'T', 'I', '1'), PIPE_FORMAT_RGTC1_UNORM},
   {FOURCC('B', 'C', '4', 'U'), PIPE_FORMAT_RGTC1_UNORM},
   {FOURCC('B', 'C', '4', 'S'), PIPE_FORMAT_RGTC1_SNORM},
   {FOURCC('A', 'T', 'I', '2'), PIPE_FORMAT_RGTC2_UNORM},
   {FOURCC('B', 'C', '5', 'U'), PIPE_FORMAT_RGTC2_UNORM},
   {FOURCC('B', 'C', '5', 'S'), PIPE_FORMAT_RGTC2_SNORM},
   {FOURCC('R', 'G', 'B', 'G'), PIPE_FORMAT_R8G8_B8G8_UNORM},
   {FOURCC('G', 'R', 'G', 'B'), PIPE_FORMAT_G8R8_G8B8_UNORM},
   {FOURCC('U', 'Y', 'V', 'Y'), PIPE_FORMAT_UYVY},
   {FOURCC('Y', 'U', 'Y', '2'), PIPE_FORMAT_YUYV},
   {36, PIPE_FORMAT_R16G16B16A16_UNORM},
   {110, PIPE_FORMAT_R16G16B16A16_SNORM},
   {111, PIPE_FORMAT_R16_FLOAT},
   {112, PIPE_FORMAT_R16G16_FLOAT},
   {113, PIPE_FORMAT_R16G16B16A16_FLOAT},
   {114, PIPE_FORMAT_R32_FLOAT},
   {115, PIPE_FORMAT_R32G32_FLOAT},
   {116, PIPE_FORMAT_R32G32B32A32_FLOAT},
};

/* Formats that are found by their masks. */
static const enum pipe_format unsigned_formats[] = {
   PIPE_FORMAT_B8G8R8A8_UNORM,
   PIPE_FORMAT_B8G8R8X8_UNORM,
   PIPE_FORMAT_R8G8B8A8_UNORM,
   PIPE_FORMAT_R8G8B8X8_UNORM,
   PIPE_FORMAT_A8R8G8B8_UNORM,
   PIPE_FORMAT_A8B8G8R8_UNORM,
   PIPE_FORMAT_R10G10B10A2_UNORM,
   PIPE_FORMAT_B10G10R10A2_UNORM,
   PIPE_FORMAT_R16G16_UNORM,
   PIPE_FORMAT_B8G8R8_UNORM,
   PIPE_FORMAT_R8G8B8_UNORM,
   PIPE_FORMAT_B5G6R5_UNORM,
   PIPE_FORMAT_B5G5R5A1_UNORM,
   PIPE_FORMAT_B5G5R5X1_UNORM,
   PIPE_FORMAT_B4G4R4A4_UNORM,
   PIPE_FORMAT_B4G4R4X4_UNORM,
   PIPE_FORMAT_R8G8_UNORM,
   PIPE_FORMAT_R16_UNORM,
   PIPE_FORMAT_B2G3R3_UNORM,
   PIPE_FORMAT_R8_UNORM,
   PIPE_FORMAT_A8_UNORM,
   PIPE_FORMAT_R32_FLOAT,
   PIPE_FORMAT_NONE,
};

static const enum pipe_format signed_formats[] = {
   PIPE_FORMAT_R8G8_SNORM,
   PIPE_FORMAT_R8G8B8A8_SNORM,
   PIPE_FORMAT_R16G16_SNORM,
   PIPE_FORMAT_NONE,
};

bool
dds_is_dds(const void *data, size_t size_B)
{
   return size_B >= 4 && !memcmp(data, "DDS ", 4);
}

static bool
has_masks(enum pipe_format format, unsigned bit_count, const uint32_t masks[4])
{
   const struct util_format_description *description = util_format_description(format);

   for (unsigned i = 0; i < 4; i++) {
      const unsigned source = description->swizzle[i];
      const uint32_t mask = source <= PIPE_SWIZZLE_W
                               ? BITFIELD64_RANGE(description->channel[source].shift,
                                                  description->channel[source].size)
                               : 0;

      if (mask != masks[i])
         return false;
   }
   return description->block.bits == bit_count;
}

static enum pipe_format
masked_format(const struct dds_pixel_format *pixel)
{
   const bool has_alpha = pixel->flags & (DDPF_ALPHAPIXELS | DDPF_ALPHA | DDPF_BUMPDUDV);
   const uint32_t masks[] = {pixel->masks[0], pixel->masks[1], pixel->masks[2],
                             has_alpha ? pixel->masks[3] : 0};

   /* Some writers leave these formats the masks of an RGB one, and Pillow 9 its size too. */
   if (pixel->flags & DDPF_LUMINANCE) {
      if (pixel->bit_count > 16 && masks[1] && masks[0] != masks[1])
         return has_alpha ? PIPE_FORMAT_L8A8_UNORM : PIPE_FORMAT_L8_UNORM;
      if (pixel->bit_count == 8)
         return masks[3] == 0xf0 ? PIPE_FORMAT_L4A4_UNORM : PIPE_FORMAT_L8_UNORM;
      if (pixel->bit_count == 16)
         return masks[3] ? PIPE_FORMAT_L8A8_UNORM : PIPE_FORMAT_L16_UNORM;
   }
   if (pixel->flags & DDPF_YUV)
      return PIPE_FORMAT_NONE;

   const enum pipe_format *format =
      pixel->flags & DDPF_BUMPDUDV ? signed_formats : unsigned_formats;

   while (*format && !has_masks(*format, pixel->bit_count, masks))
      format++;
   return *format;
}

static bool
read_legacy_format(struct dds_layout *layout, const struct dds_pixel_format *pixel,
                   struct error *error)
{
   if (!(pixel->flags & DDPF_FOURCC)) {
      layout->format = masked_format(pixel);
      return layout->format ||
             error_set(error, "unsupported DDS pixel format: %u bits with masks %#x, %#x, %#x, %#x",
                       pixel->bit_count, pixel->masks[0], pixel->masks[1], pixel->masks[2],
                       pixel->masks[3]);
   }

   for (unsigned i = 0; i < ARRAY_SIZE(fourcc_formats); i++) {
      if (fourcc_formats[i].fourcc == pixel->fourcc) {
         layout->format = fourcc_formats[i].format;
         return true;
      }
   }

   char text[5] = {0};

   for (unsigned i = 0; i < 4; i++) {
      const uint8_t c = pixel->fourcc >> 8 * i;

      text[i] = isprint(c) ? c : '?';
   }
   return error_set(error, "unsupported DDS format '%s' (%#x)", text, pixel->fourcc);
}

static bool
read_legacy(struct dds_layout *layout, const struct dds_header *header, const uint8_t *data,
            struct error *error)
{
   const uint32_t faces = header->caps2 & DDSCAPS2_ALL_FACES;

   if (header->caps2 & DDSCAPS2_CUBEMAP) {
      if (faces && faces != DDSCAPS2_ALL_FACES)
         return error_set(error, "the cube has %u of its 6 faces", util_bitcount(faces));
      layout->kind = TEXTURE_CUBE;
   } else if (header->caps2 & DDSCAPS2_VOLUME) {
      layout->kind = TEXTURE_3D;
   }

   if (!(header->pixel.flags & DDPF_PALETTEINDEXED8))
      return read_legacy_format(layout, &header->pixel, error);
   if (header->pixel.bit_count != 8)
      return error_set(error, "unsupported DDS palette: indices of %u bits",
                       header->pixel.bit_count);

   layout->format = PIPE_FORMAT_R8_UINT;
   layout->palette = data + layout->offset_B;
   layout->offset_B += PALETTE_B;
   return true;
}

static bool
read_dx10(struct dds_layout *layout, const uint8_t *data, size_t size_B, struct error *error)
{
   struct dds_header_dx10 header;

   if (size_B < layout->offset_B + sizeof(header))
      return error_set(error, "the file is cut short inside its DX10 header");
   memcpy(&header, data + layout->offset_B, sizeof(header));
   layout->offset_B += sizeof(header);
   layout->layer_count = MAX2(header.layer_count, 1);

   if (header.dimension < DDS_DIMENSION_1D || header.dimension > DDS_DIMENSION_3D)
      return error_set(error, "resource dimension %u is not that of a texture", header.dimension);
   if (header.dimension == DDS_DIMENSION_1D) {
      layout->kind = TEXTURE_1D;
      layout->size.height = MAX2(layout->size.height, 1);
   } else if (header.dimension == DDS_DIMENSION_3D) {
      layout->kind = TEXTURE_3D;
   } else if (header.flags & DDS_MISC_CUBE) {
      layout->kind = TEXTURE_CUBE;
   }

   const struct format *format = format_from_dxgi(header.format);

   if (!format)
      return error_set(error,
                       "DXGI format %u is an integer, video or unknown one, which no filter reads",
                       header.format);
   layout->format = format->pipe;
   return true;
}

static bool
check_sizes(const struct dds_layout *layout, struct error *error)
{
   const struct image *size = &layout->size;
   const unsigned limit = layout->kind == TEXTURE_3D ? TEXTURE_MAX_DEPTH : TEXTURE_MAX_SIZE;

   if (!size->width || !size->height || MAX3(size->width, size->height, size->depth) > limit)
      return error_set(error, "impossible size %ux%ux%u: each side must be from 1 to %u",
                       size->width, size->height, size->depth, limit);
   if (layout->kind == TEXTURE_1D && size->height != 1)
      return error_set(error, "a 1D texture cannot be %u texels high", size->height);
   if (layout->kind == TEXTURE_CUBE && size->width != size->height)
      return error_set(error, "a cube's faces must be square, not %ux%u", size->width,
                       size->height);
   if (layout->layer_count > (layout->kind == TEXTURE_3D ? 1 : TEXTURE_MAX_LAYERS))
      return error_set(error, "impossible array of %u layers", layout->layer_count);
   if (layout->level_count > image_level_count(size))
      return error_set(error, "%u mip levels, where a size of %ux%ux%u has at most %u",
                       layout->level_count, size->width, size->height, size->depth,
                       image_level_count(size));
   return true;
}

static unsigned
image_row_count(const struct image *image)
{
   return image->slice_B / image->row_B * image->depth;
}

/* Of one array element in the file. */
static uint64_t
layer_size_B(const struct dds_layout *layout)
{
   uint64_t size_B = 0;

   for (unsigned level = 0; level < layout->level_count; level++) {
      const struct image image = image_layout(layout->format, &layout->size, level);

      size_B += align64(image.row_B, layout->row_alignment_B) * image_row_count(&image);
   }
   return layout->kind == TEXTURE_CUBE ? 6 * size_B : size_B;
}

static bool
read_layout(struct dds_layout *layout, const uint8_t *data, size_t size_B, struct error *error)
{
   struct dds_header header;

   if (size_B < sizeof(header))
      return error_set(error, "the file is cut short inside its header");
   memcpy(&header, data, sizeof(header));
   if (header.size_B != sizeof(header) - sizeof(header.magic))
      return error_set(error, "the DDS header gives its size as %u bytes, not 124", header.size_B);

   *layout = (struct dds_layout){
      .kind = TEXTURE_2D,
      .size = {.width = header.width, .height = header.height},
      .level_count = MAX2(header.level_count, 1),
      .layer_count = 1,
      .row_alignment_B = 4,
      .offset_B = sizeof(header),
   };

   const bool dx10 =
      header.pixel.flags & DDPF_FOURCC && header.pixel.fourcc == FOURCC('D', 'X', '1', '0');

   if (!(dx10 ? read_dx10(layout, data, size_B, error) : read_legacy(layout, &header, data, error)))
      return false;
   layout->size.depth = layout->kind == TEXTURE_3D ? MAX2(header.depth, 1) : 1;
   if (!check_sizes(layout, error))
      return false;

   /* DirectDraw's tools pad rows to four bytes. Others state such a pitch, but do not pad. */
   if (header.pitch_B != align(util_format_get_stride(layout->format, header.width), 4) ||
       size_B != layout->offset_B + layer_size_B(layout) * layout->layer_count)
      layout->row_alignment_B = 1;

   const uint64_t needed_B = layout->offset_B + layer_size_B(layout) * layout->layer_count;

   return size_B >= needed_B ||
          error_set(error, "the file is cut short: it has %zu bytes, and its header needs %" PRIu64,
                    size_B, needed_B);
}

/* Advances the source past the image. */
static bool
copy_image(struct image *image, const struct dds_layout *layout, unsigned level,
           const uint8_t **source, struct error *error)
{
   const struct image stored = image_layout(layout->format, &layout->size, level);

   *image = layout->palette ? image_layout(PIPE_FORMAT_R8G8B8A8_UNORM, &stored, 0) : stored;
   if (!image_allocate(image, error))
      return false;

   for (unsigned y = 0; y < image_row_count(image); y++) {
      uint8_t *row = image->bytes + y * image->row_B;

      if (!layout->palette)
         memcpy(row, *source, image->row_B);
      for (unsigned x = 0; layout->palette && x < image->width; x++)
         memcpy(&row[4 * x], &layout->palette[4 * (*source)[x]], 4);
      *source += align64(stored.row_B, layout->row_alignment_B);
   }
   return true;
}

bool
dds_decode(struct texture *texture, const void *data, size_t size_B, unsigned layer,
           struct error *error)
{
   struct dds_layout layout;

   if (!read_layout(&layout, data, size_B, error))
      return false;
   if (layer >= layout.layer_count)
      return error_set(error, "there is no layer %u: the last is %u", layer,
                       layout.layer_count - 1);

   const uint8_t *source = (const uint8_t *)data + layout.offset_B + layer * layer_size_B(&layout);

   texture->kind = layout.kind;
   texture->format = layout.palette ? PIPE_FORMAT_R8G8B8A8_UNORM : layout.format;
   texture->level_count = layout.level_count;
   for (unsigned face = 0; face < texture_face_count(texture); face++) {
      for (unsigned level = 0; level < layout.level_count; level++) {
         if (!copy_image(&texture->images[face][level], &layout, level, &source, error))
            return false;
      }
   }
   return true;
}
