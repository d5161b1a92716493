/* SPDX-License-Identifier: MIT */

/*
 * DDS files, with the legacy header or the DX10 one. Writers disagree about the flags that say
 * which members are valid, so sizes and counts are taken from the members themselves.
 */

#include "command/texture/dds.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "command/texture/dds_encoding.h"
#include "util/u_math.h"

enum {
   DDSD_DEPTH = 0x800000,

   DDSCAPS2_CUBEMAP = 0x200,
   DDSCAPS2_ALL_FACES = 0xfc00,
   DDSCAPS2_VOLUME = 0x200000,

   DDS_DIMENSION_1D = 2,
   DDS_DIMENSION_3D = 4,
   DDS_MISC_CUBE = 0x4,
};

struct dds_header {
   uint32_t magic, size_B, flags, height, width, pitch_B, depth, level_count;
   uint32_t reserved[9], writer, writer_version;
   struct dds_pixel_format pixel;
   uint32_t caps, caps2, unused[3];
};

struct dds_header_dx10 {
   uint32_t format, dimension, flags, layer_count, alpha_mode;
};

/* What the headers say, whichever kind they are. */
struct dds_layout {
   enum texture_kind kind;
   struct dds_encoding encoding;
   struct image size;
   unsigned level_count; /* in the file, which may repeat the last one */
   unsigned layer_count;
   unsigned row_alignment_B, stated_pitch_B;
   size_t offset_B;
};

bool
dds_is_dds(const void *data, size_t size_B)
{
   return size_B >= 4 && !memcmp(data, "DDS ", 4);
}

/* Faces that make no cube are still pictures. */
static void
set_faces(struct dds_layout *layout, unsigned face_count)
{
   if (face_count == 6 && layout->size.width == layout->size.height)
      layout->kind = TEXTURE_CUBE;
   else
      layout->layer_count = MIN2((uint64_t)layout->layer_count * face_count, UINT32_MAX);
}

static bool
read_legacy(struct dds_layout *layout, const struct dds_header *header, const uint8_t *data,
            struct error *error)
{
   const uint32_t faces = header->caps2 & DDSCAPS2_ALL_FACES;

   if (header->caps2 & DDSCAPS2_CUBEMAP)
      set_faces(layout, faces ? util_bitcount(faces) : 6);
   else if (header->caps2 & DDSCAPS2_VOLUME || (header->flags & DDSD_DEPTH && header->depth > 1))
      layout->kind = TEXTURE_3D;

   if (!dds_encoding_from_legacy(&layout->encoding, &header->pixel,
                                 header->writer == DDS_FOURCC('N', 'V', 'T', 'T'), error))
      return false;
   if (layout->encoding.packing == DDS_PALETTE) {
      layout->encoding.palette = data + layout->offset_B;
      layout->offset_B += DDS_PALETTE_B;
   }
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

   /* Some writers leave the dimension 0. */
   if (header.dimension == DDS_DIMENSION_1D && layout->size.height <= 1) {
      layout->kind = TEXTURE_1D;
      layout->size.height = 1;
   } else if (header.dimension == DDS_DIMENSION_3D) {
      layout->kind = TEXTURE_3D;
   } else if (header.flags & DDS_MISC_CUBE) {
      set_faces(layout, 6);
   }
   return dds_encoding_from_dxgi(&layout->encoding, header.format, error);
}

static bool
check_sizes(const struct dds_layout *layout, struct error *error)
{
   const struct image *size = &layout->size;
   const unsigned limit = layout->kind == TEXTURE_3D ? TEXTURE_MAX_DEPTH : TEXTURE_MAX_SIZE;

   if (!size->width || !size->height || MAX3(size->width, size->height, size->depth) > limit)
      return error_set(error, "impossible size %ux%ux%u: each side must be from 1 to %u",
                       size->width, size->height, size->depth, limit);
   if (layout->layer_count > TEXTURE_MAX_LAYERS)
      return error_set(error, "impossible array of %u layers", layout->layer_count);
   return true;
}

static size_t
pitch_B(const struct dds_layout *layout, unsigned level)
{
   return align64(dds_row_B(&layout->encoding, u_minify(layout->size.width, level)),
                  layout->row_alignment_B);
}

static size_t
slice_B(const struct dds_layout *layout, unsigned level)
{
   return pitch_B(layout, level) *
          dds_row_count(&layout->encoding, u_minify(layout->size.height, level));
}

/* Where a level starts in the file. Faces are counted through all layers. */
static uint64_t
level_offset_B(const struct dds_layout *layout, uint64_t face, unsigned level)
{
   uint64_t offset_B = layout->offset_B;

   for (unsigned i = 0; i < layout->level_count; i++)
      offset_B += slice_B(layout, i) * u_minify(layout->size.depth, i) * (face + (i < level));
   return offset_B;
}

static uint64_t
file_size_B(const struct dds_layout *layout)
{
   return level_offset_B(layout,
                         (uint64_t)layout->layer_count * (layout->kind == TEXTURE_CUBE ? 6 : 1), 0);
}

/* Whether the file holds exactly so many levels, with or without padding. */
static bool
try_level_count(struct dds_layout *layout, unsigned level_count, size_t size_B)
{
   struct dds_layout tried = *layout;

   tried.level_count = level_count;

   /* DirectDraw's tools pad rows to four bytes. Others state such a pitch, but do not pad. */
   for (tried.row_alignment_B = 1; tried.row_alignment_B <= 4; tried.row_alignment_B *= 4) {
      if (file_size_B(&tried) == size_B &&
          (tried.row_alignment_B == 1 || layout->stated_pitch_B == pitch_B(&tried, 0) ||
           layout->stated_pitch_B == slice_B(&tried, 0))) {
         *layout = tried;
         return true;
      }
   }
   return false;
}

/* Settles by the file's size what the header leaves open or gets wrong. */
static void
fit_to_file(struct dds_layout *layout, size_t size_B)
{
   const unsigned full_count = image_level_count(&layout->size);

   /* Some writers count levels past 1x1, and few of those store them. */
   if (try_level_count(layout, layout->level_count, size_B))
      return;
   layout->level_count = MIN2(layout->level_count, full_count);

   /* Some count a cube array's faces. */
   if (layout->kind == TEXTURE_CUBE && layout->layer_count % 6 == 0) {
      struct dds_layout cubes = *layout;

      cubes.layer_count /= 6;
      if (size_B >= file_size_B(&cubes) && size_B < 2 * file_size_B(&cubes) - layout->offset_B)
         *layout = cubes;
   }

   /* Some count levels that they do not write. A file that is cut ends anywhere. */
   unsigned level_count = layout->level_count;

   while (level_count && !try_level_count(layout, level_count, size_B))
      level_count--;
}

static bool
read_layout(struct dds_layout *layout, const uint8_t *data, size_t size_B, struct error *error)
{
   struct dds_header header;

   if (size_B < sizeof(header))
      return error_set(error, "the file is cut short inside its header");
   memcpy(&header, data, sizeof(header));

   /* 24 is a known mistake for the same header. */
   if (header.size_B != sizeof(header) - sizeof(header.magic) && header.size_B != 24)
      return error_set(error, "the DDS header gives its size as %u bytes, not 124", header.size_B);

   *layout = (struct dds_layout){
      .kind = TEXTURE_2D,
      .size = {.width = header.width, .height = header.height},
      .level_count = CLAMP(header.level_count, 1, 2 * TEXTURE_MAX_LEVELS),
      .layer_count = 1,
      .row_alignment_B = 1,
      .stated_pitch_B = header.pitch_B,
      .offset_B = sizeof(header),
   };

   if (!(dds_has_dx10_header(&header.pixel) ? read_dx10(layout, data, size_B, error)
                                            : read_legacy(layout, &header, data, error)))
      return false;
   layout->size.depth = layout->kind == TEXTURE_3D ? MAX2(header.depth, 1) : 1;
   if (!check_sizes(layout, error))
      return false;

   fit_to_file(layout, size_B);
   return true;
}

/* The file need hold no more than what is read of it. */
static bool
check_length(const struct dds_layout *layout, unsigned last_face, unsigned level_count,
             size_t size_B, struct error *error)
{
   unsigned whole_count = 0;
   char advice[64] = "";

   while (whole_count < level_count && level_offset_B(layout, last_face, whole_count + 1) <= size_B)
      whole_count++;
   if (whole_count == level_count)
      return true;

   if (whole_count)
      snprintf(advice, sizeof(advice), "; --levels %u reads the levels that are whole",
               whole_count);
   return error_set(error,
                    "the file is cut short: it has %zu bytes, and its header needs %" PRIu64 "%s",
                    size_B, file_size_B(layout), advice);
}

bool
dds_decode(struct texture *texture, const void *data, size_t size_B, unsigned layer,
           unsigned max_level_count, struct error *error)
{
   struct dds_layout layout;

   if (!read_layout(&layout, data, size_B, error))
      return false;
   if (layer >= layout.layer_count)
      return error_set(error, "there is no layer %u: the last is %u", layer,
                       layout.layer_count - 1);

   texture->kind = layout.kind;
   texture->format = layout.encoding.format;
   texture->level_count =
      MIN3(layout.level_count, image_level_count(&layout.size), max_level_count);

   const unsigned face_count = texture_face_count(texture), first_face = layer * face_count;

   if (!check_length(&layout, first_face + face_count - 1, texture->level_count, size_B, error))
      return false;

   for (unsigned face = 0; face < face_count; face++) {
      for (unsigned level = 0; level < texture->level_count; level++) {
         const uint8_t *source =
            (const uint8_t *)data + level_offset_B(&layout, first_face + face, level);
         struct image *image = &texture->images[face][level];

         *image = image_layout(texture->format, &layout.size, level);
         if (!image_allocate(image, error))
            return false;
         for (unsigned z = 0; z < image->depth; z++) {
            dds_read_slice(&layout.encoding, source + z * slice_B(&layout, level),
                           pitch_B(&layout, level), image, z);
         }
      }
   }
   return true;
}
