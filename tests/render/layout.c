/* SPDX-License-Identifier: MIT */

/* Where a resource's texels lie. */

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "render/values.h"

/* The first row that a name starts with holds. Any other name lists its channels' bits. */
static const struct {
   const char *name;
   struct block block;
} irregular[] = {
   {"BC1", {4, 4, 8}},  {"BC4", {4, 4, 8}},    {"BC", {4, 4, 16}},    {"DXT1", {4, 4, 8}},
   {"DXT", {4, 4, 16}}, {"ATI1", {4, 4, 8}},   {"ATI2", {4, 4, 16}},  {"UYVY", {2, 1, 4}},
   {"YUY2", {2, 1, 4}}, {"R8G8_B", {2, 1, 4}}, {"G8R8_G", {2, 1, 4}}, {"INTZ", {1, 1, 4}},
   {"DF24", {1, 1, 4}}, {"NULL", {1, 1, 4}},
};

struct block
format_block(enum api api, uint32_t format)
{
   char code[sizeof(format) + 1] = "";
   const char *name = memcpy(code, &format, sizeof(format));
   unsigned bits = 0;

   for (const struct name *row = direct3d_names; row->text && name == code; row++) {
      if (row->value == format)
         name = name_after_prefix(row->text, format_prefix(api)) ?: code;
   }
   for (size_t i = 0; i < COUNT(irregular); i++) {
      if (name_after_prefix(name, irregular[i].name))
         return irregular[i].block;
   }

   for (const char *c = name; *c; c++)
      bits += isalpha((unsigned char)*c) ? strtoul(c + 1, NULL, 10) : 0;
   if (bits == 1)
      return (struct block){8, 1, 1};
   if (!bits || bits % 8)
      fail("the size of format %u is unknown", format);
   return (struct block){1, 1, bits / 8, strstr(name, "32_FLOAT") || strstr(name, "32F"),
                         strstr(name, api == API_D3D9 ? "8R8G8B8" : "B8G8R8")};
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
