/* SPDX-License-Identifier: MIT */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "image/image.h"
#include "inspect/contents.h"
#include "weft/d3d10umddi.h"
#include "weft/d3dumddi.h"

/* "DDS_HEADER", "DDS_PIXELFORMAT" and "DDS_HEADER_DXT10" */
struct dds_header {
   char magic[4];
   uint32_t size_B, flags, height, width, pitch_B, depth, levels, reserved[11];
   uint32_t format_B, format_flags, fourcc, bits, masks[4];
   uint32_t caps[5];
   uint32_t dxgi_format, dimension, misc, elements, alpha_mode;
};

enum {
   DDS_BASIC_FLAGS = 0x21007, /* caps, height, width, format and levels */
   DDS_HAS_DEPTH = 0x800000,
   DDS_HAS_ALPHA = 0x1,
   DDS_ONLY_ALPHA = 0x2,
   DDS_FOURCC = 0x4,
   DDS_RGB = 0x40,
   DDS_LUMINANCE = 0x20000,
   DDS_CAPS_TEXTURE = 0x1000,
   DDS_CAPS_MIPS = 0x400008,
   DDS_CAPS_CUBE = 0xfe00,
   DDS_CAPS_VOLUME = 0x200000,
   DDS_MISC_CUBE = 0x4,
};

/* A format of Direct3D 9 has masks if its channels are plain, and else its number. */
static void
describe_d3d9(struct dds_header *header, uint32_t code)
{
   const struct reference_format *format = reference_format_find(REFERENCE_D3D9, code);
   uint32_t masks[4] = {0};

   header->fourcc = code;
   if (!format || format->layout != REFERENCE_PLAIN || format->block_B > 4 ||
       format->flags & REFERENCE_FORMAT_DEPTH)
      return;
   for (unsigned c = 0; c < 4; c++) {
      const struct reference_channel *channel = reference_channel_of(format, c);

      if (channel && channel->type != REFERENCE_UNORM)
         return;
      masks[c] = channel ? BITFIELD_MASK(channel->bits) << channel->shift : 0;
   }

   const bool is_grey = masks[0] && masks[0] == masks[1];
   if (is_grey)
      masks[1] = masks[2] = 0;
   header->format_flags = !masks[0]
                             ? DDS_ONLY_ALPHA
                             : (is_grey ? DDS_LUMINANCE : DDS_RGB) | (masks[3] ? DDS_HAS_ALPHA : 0);
   header->fourcc = 0;
   header->bits = 8 * format->block_B;
   memcpy(header->masks, masks, sizeof(masks));
}

static void
write_dds_header(FILE *stream, const struct extent *extent)
{
   const bool is_cube = extent->is_cube && extent->layers % 6 == 0;
   struct dds_header header = {
      {'D', 'D', 'S', ' '},
      124,
      DDS_BASIC_FLAGS | (extent->is_volume ? DDS_HAS_DEPTH : 0),
      extent->height,
      extent->width,
      0,
      extent->depth,
      extent->levels,
      .format_B = 32,
      DDS_FOURCC,
      MAKEFOURCC('D', 'X', '1', '0'),
      .caps = {DDS_CAPS_TEXTURE | (extent->levels > 1 ? DDS_CAPS_MIPS : 0), is_cube ? DDS_CAPS_CUBE
                                                                            : extent->is_volume
                                                                               ? DDS_CAPS_VOLUME
                                                                               : 0},
      extent->format,
      extent->is_volume ? D3D10DDIRESOURCE_TEXTURE3D : D3D10DDIRESOURCE_TEXTURE2D,
      is_cube ? DDS_MISC_CUBE : 0,
      extent->layers / (is_cube ? 6 : 1),
   };

   if (extent->api == FORMAT_D3D9)
      describe_d3d9(&header, extent->format);
   fwrite(&header,
          extent->api == FORMAT_D3D9 ? offsetof(struct dds_header, dxgi_format) : sizeof(header), 1,
          stream);
}

struct selection {
   FILE *stream;
   const struct view *only; /* or NULL for every subresource */
   unsigned sample;
};

static bool
write_part(void *user, const struct weft_access *part)
{
   const struct selection *selection = user;
   const struct view *only = selection->only;

   if (part->sample != selection->sample ||
       (only && (part->level != only->level ||
                 (part->layer != only->layer && !only->resource->extent.is_volume))))
      return true;
   for (uint64_t row = 0; row < (uint64_t)part->rows * part->depth; row++)
      fwrite(contents_row(part, row), 1, part->row_B, selection->stream);
   return true;
}

static bool
save_picture(const struct inspector *inspector, const struct view *view, unsigned sample,
             const char *path, struct error *error)
{
   unsigned width, height;
   uint8_t *pixels = contents_picture(inspector, view, sample, &width, &height, error);
   const bool saved = pixels && image_save(&(struct weft_image){pixels, (size_t)width * 4, width,
                                                                height, DXGI_FORMAT_R8G8B8A8_UNORM},
                                           path, error);

   free(pixels);
   return saved;
}

bool
contents_save(const struct inspector *inspector, const struct view *view, unsigned sample,
              const char *path, struct error *error)
{
   const char *ending = strrchr(path, '.');
   const bool is_dds = ending && name_equal(ending, ".dds");
   struct file_output output;
   struct weft_access first;

   if (ending && name_equal(ending, ".png"))
      return save_picture(inspector, view, sample, path, error);
   if (is_dds && view->resource->extent.is_buffer)
      return error_set(error, "a buffer has no DDS form; end the name with .bin for its bytes");
   if (!contents_access_view(inspector, view, sample, &first, error))
      return false;
   free(first.copy);
   if (!file_output_open(&output, path, error))
      return false;
   if (is_dds)
      write_dds_header(output.stream, &view->resource->extent);
   if (contents_visit(inspector, view->resource, write_part,
                      &(struct selection){output.stream, is_dds ? NULL : view, sample}, error))
      return file_output_commit(&output, error);
   file_output_discard(&output);
   return false;
}
