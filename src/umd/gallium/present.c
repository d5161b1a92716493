/* SPDX-License-Identifier: MIT */

#include "umd/gallium/present.h"

#include <stdlib.h>

#include "format/format_pipe.h"
#include "umd/gallium/format.h"
#include "util/format/u_format.h"

static DXGI_FORMAT
frame_format(enum pipe_format format)
{
   const struct format *twin = format_from_pipe(FORMAT_DXGI, format);

   return twin->traits & FORMAT_FRAME ? twin->code : DXGI_FORMAT_UNKNOWN;
}

static HRESULT
send_frame(struct umd_context *context, const struct weft_kernel *kernel,
           const struct umd_blit_image *image, struct error *error)
{
   struct umd_mapping mapping;

   if (!umd_resource_map(context, image->resource, image->level, &image->box,
                         PIPE_MAP_READ | STRICT_MAP_TO_PRESENT, &mapping)) {
      error_set(error, "out of memory for mapping a frame");
      return E_OUTOFMEMORY;
   }

   struct weft_escape escape = {
      .type = WEFT_ESCAPE_PRESENT,
      .frame = {mapping.data, mapping.row_pitch_B, image->box.width, image->box.height,
                frame_format(image->format)},
   };
   const HRESULT result = weft_send_escape(kernel, &escape);

   umd_resource_unmap(context, image->resource, &mapping);
   error->message[0] = '\0';
   return result;
}

static void
convert_texel(enum pipe_format format, const void *texel, uint8_t rgba[4])
{
   union pipe_color_union colour;

   if (util_format_is_depth_or_stencil(format)) {
      util_format_unpack_z_float(format, colour.f, texel, 1);
      colour.f[1] = colour.f[2] = colour.f[0];
   } else {
      util_format_unpack_rgba(format, &colour, texel, 1);
   }

   for (unsigned i = 0; i < 3; i++) {
      rgba[i] = util_format_is_pure_uint(format)   ? MIN2(colour.ui[i], UINT8_MAX)
                : util_format_is_pure_sint(format) ? (unsigned)CLAMP(colour.i[i], 0, UINT8_MAX)
                                                   : float_to_ubyte(colour.f[i]);
   }
   rgba[3] = UINT8_MAX;
}

/* For the formats that no blit converts. A mapping shows the first sample. */
static HRESULT
send_values(struct umd_context *context, const struct weft_kernel *kernel,
            const struct umd_blit_image *image, struct error *error)
{
   const size_t width = image->box.width, height = image->box.height;
   const size_t texel_B = util_format_get_blocksize(image->format);
   uint8_t *pixels = malloc(width * height * 4);
   struct umd_mapping mapping;

   if (!pixels || !umd_resource_map(context, image->resource, image->level, &image->box,
                                    PIPE_MAP_READ, &mapping)) {
      free(pixels);
      error_set(error, "out of memory for converting a frame");
      return E_OUTOFMEMORY;
   }
   for (size_t y = 0; y < height; y++) {
      for (size_t x = 0; x < width; x++) {
         convert_texel(image->format, mapping.data + y * mapping.row_pitch_B + x * texel_B,
                       pixels + (y * width + x) * 4);
      }
   }
   umd_resource_unmap(context, image->resource, &mapping);

   struct weft_escape escape = {
      .type = WEFT_ESCAPE_PRESENT,
      .frame = {pixels, width * 4, width, height, DXGI_FORMAT_R8G8B8A8_UNORM},
   };
   const HRESULT result = weft_send_escape(kernel, &escape);

   free(pixels);
   error->message[0] = '\0';
   return result;
}

HRESULT
umd_present(struct umd_context *context, const struct weft_kernel *kernel,
            const struct umd_blit_image *image, struct error *error)
{
   if (frame_format(image->format) && image->resource->pipe->nr_samples <= 1)
      return send_frame(context, kernel, image, error);

   if (util_format_is_depth_or_stencil(image->format) ||
       !(umd_format_caps(context->screen, image->format) & UMD_FORMAT_BLEND))
      return send_values(context, kernel, image, error);

   /* A frame of floats is linear, which a display shows through the sRGB curve. */
   const bool encode = util_format_is_srgb(image->format) || util_format_is_float(image->format);
   const struct pipe_resource desc =
      umd_image_desc(encode ? PIPE_FORMAT_R8G8B8A8_SRGB : PIPE_FORMAT_R8G8B8A8_UNORM,
                     image->box.width, image->box.height, PIPE_BIND_RENDER_TARGET);
   struct umd_resource converted;

   if (!umd_resource_init(context, &converted, &desc, error))
      return E_OUTOFMEMORY;

   const struct umd_blit_image frame = {&converted, desc.format, 0,
                                        umd_resource_level_box(&converted, 0)};
   const HRESULT result = umd_blit(context, &frame, image, PIPE_TEX_FILTER_NEAREST, error)
                             ? send_frame(context, kernel, &frame, error)
                             : E_INVALIDARG;

   umd_resource_fini(context, &converted);
   return result;
}
