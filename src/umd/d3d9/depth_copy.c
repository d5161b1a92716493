/* SPDX-License-Identifier: MIT */

/* Copies between a depth buffer and a lockable format: "Copying Depth-Stencil Values", in the WDK.
 */

#include "umd/d3d9/blit.h"
#include "util/format/u_format.h"

/* Where one channel lies in a texel, which has none of it if the size is 0. */
struct field {
   unsigned texel_B, offset_B, size_B;
   bool is_float;
};

static struct field
field_of(const struct d3d9_format *format, bool is_stencil)
{
   const struct util_format_description *description = util_format_description(format->pipe);
   struct field field = {description->block.bits / 8};
   unsigned channel = description->swizzle[is_stencil];

   if (!d3d9_format_is_depth(format))
      channel =
         is_stencil == (format->code == D3DDDIFMT_S8_LOCKABLE) ? PIPE_SWIZZLE_X : PIPE_SWIZZLE_NONE;

   if (channel <= PIPE_SWIZZLE_W) {
      field.offset_B = description->channel[channel].shift / 8;
      field.size_B = description->channel[channel].size / 8;
      field.is_float = description->channel[channel].type == UTIL_FORMAT_TYPE_FLOAT;
   }
   return field;
}

/* Every value goes through 32 bits. A narrower one repeats its top bits below. */
static uint32_t
load(const struct field *field, const uint8_t *texel)
{
   uint32_t value = 0;

   memcpy(&value, texel + field->offset_B, field->size_B);
   if (field->is_float)
      return (double)SATURATE(uif(value)) * UINT32_MAX;

   value <<= 32 - 8 * field->size_B;
   return field->size_B < 4 ? value | value >> 8 * field->size_B : value;
}

static void
store(const struct field *field, uint8_t *texel, uint32_t value)
{
   value = field->is_float ? fui((double)value / UINT32_MAX) : value >> (32 - 8 * field->size_B);
   memcpy(texel + field->offset_B, &value, field->size_B);
}

HRESULT
d3d9_copy_depth(struct d3d9_device *device, const struct d3d9_region *dst,
                const struct d3d9_region *src)
{
   const struct d3d9_format *to_format = dst->resource->format,
                            *from_format = src->resource->format;
   const bool is_stencil =
      to_format->code == D3DDDIFMT_S8_LOCKABLE || from_format->code == D3DDDIFMT_S8_LOCKABLE;
   const struct field to_field = field_of(to_format, is_stencil),
                      from_field = field_of(from_format, is_stencil);
   struct umd_mapping from, to;
   femode_t mode;

   if (!to_field.size_B || !from_field.size_B) {
      return d3d9_invalid(device, "formats %s and %s have no channel in common",
                          format_name(FORMAT_D3D9, from_format->code).text,
                          format_name(FORMAT_D3D9, to_format->code).text);
   }
   if (!d3d9_region_map(device, src, PIPE_MAP_READ, &from))
      return d3d9_out_of_memory(device, "a copy");
   if (!d3d9_region_map(device, dst, PIPE_MAP_READ_WRITE, &to)) {
      d3d9_region_unmap(device, src, &from);
      return d3d9_out_of_memory(device, "a copy");
   }

   umd_float_mode_enter(&mode);
   for (size_t y = 0; y < (size_t)src->box.height; y++) {
      for (size_t x = 0; x < (size_t)src->box.width; x++) {
         store(&to_field, to.data + y * to.row_pitch_B + x * to_field.texel_B,
               load(&from_field, from.data + y * from.row_pitch_B + x * from_field.texel_B));
      }
   }
   umd_float_mode_leave(&mode);

   d3d9_region_unmap(device, dst, &to);
   d3d9_region_unmap(device, src, &from);
   d3d9_resource_written(device, dst->resource);
   return S_OK;
}
