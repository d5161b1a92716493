/* SPDX-License-Identifier: MIT */

/* Where a resource's texels lie. */

#include <string.h>

#include "format/format_pipe.h"
#include "render/values.h"
#include "util/format/u_format.h"

static bool
has_32_bit_floats(const struct format *format)
{
   const struct util_format_description *twin = util_format_description(format_to_pipe(format));

   return !(format->traits & FORMAT_TYPELESS) && twin->block.bits == format->block.size_B * 8u &&
          twin->channel[0].type == UTIL_FORMAT_TYPE_FLOAT && twin->channel[0].size == 32;
}

struct block
format_block(enum api api, uint32_t code)
{
   const enum format_api table = api == API_D3D9 ? FORMAT_D3D9 : FORMAT_DXGI;
   const struct format *format = format_get(table, code);

   if (!format->block.size_B)
      fail("the size of format %s is unknown", format_name(table, code).text);
   return (struct block){format->block.width, format->block.height, format->block.size_B,
                         has_32_bit_floats(format), format->traits & FORMAT_BGRA};
}

static uint32_t
blocks_at(uint32_t texels, uint32_t level, uint32_t block)
{
   return ((level < 32 && texels >> level ? texels >> level : 1) + block - 1) / block;
}

struct extent
resource_extent(const struct resource *resource, uint32_t subresource)
{
   struct extent extent = {0};

   for (uint32_t i = 0; i <= subresource; i++) {
      extent.offset_B += extent.size_B;
      extent.level = i % resource->levels;
      extent.layer = i / resource->levels;
      extent.columns = blocks_at(resource->width, extent.level, resource->block.width);
      extent.rows = blocks_at(resource->height, extent.level, resource->block.height);
      extent.slices = blocks_at(resource->depth, extent.level, 1);
      extent.row_B = (size_t)extent.columns * resource->block.size_B;
      extent.slice_B = extent.row_B * extent.rows;
      extent.size_B = extent.slice_B * extent.slices;
   }
   return extent;
}

void
extent_copy(const struct extent *extent, void *to, size_t to_row_B, size_t to_slice_B,
            const void *from, size_t from_row_B, size_t from_slice_B)
{
   for (size_t z = 0; z < extent->slices; z++) {
      for (size_t y = 0; y < extent->rows; y++) {
         memcpy((char *)to + z * to_slice_B + y * to_row_B,
                (const char *)from + z * from_slice_B + y * from_row_B, extent->row_B);
      }
   }
}
