/* SPDX-License-Identifier: MIT */

/* R10G10B10_XR_BIAS_A2_UNORM, whose values only DXGI reads. Programs draw it as plain UNORM. */

#include "umd/d3d10_11/resource.h"

/* From "XR_BIAS to Float Conversion Rules" in the WDK. */
#define BIAS  384
#define SCALE 510

static void
decode_row(uint16_t *to, const uint32_t *from, unsigned width)
{
   for (unsigned x = 0; x < width; x++, from++) {
      for (unsigned i = 0; i < 3; i++)
         *to++ = (CLAMP((int)(*from >> 10 * i & 0x3ff) - BIAS, 0, SCALE) * UINT16_MAX + SCALE / 2) /
                 SCALE;
      *to++ = (*from >> 30) * (UINT16_MAX / 3);
   }
}

bool
d3d10_decode_extended_range(struct d3d10_device *device, struct umd_blit_image *image,
                            struct umd_resource *decoded)
{
   struct umd_context *context = &device->context;
   const struct pipe_resource desc = umd_image_desc(
      PIPE_FORMAT_R16G16B16A16_UNORM, image->box.width, image->box.height, PIPE_BIND_SAMPLER_VIEW);
   struct umd_mapping from = {0}, to = {0};
   struct error error;

   if (!umd_resource_init(context, decoded, &desc, &error))
      return d3d10_no_memory(device, "decoded image");

   const struct pipe_box box = umd_resource_level_box(decoded, 0);
   const bool mapped =
      umd_resource_map(context, image->resource, image->level, &image->box, PIPE_MAP_READ, &from) &&
      umd_resource_map(context, decoded, 0, &box, PIPE_MAP_WRITE, &to);

   for (size_t y = 0; mapped && y < (size_t)box.height; y++)
      decode_row((uint16_t *)(to.data + y * to.row_pitch_B),
                 (const uint32_t *)(from.data + y * from.row_pitch_B), box.width);
   umd_resource_unmap(context, decoded, &to);
   umd_resource_unmap(context, image->resource, &from);

   *image = (struct umd_blit_image){decoded, desc.format, 0, box};
   return mapped || d3d10_no_memory(device, "decoded image");
}
