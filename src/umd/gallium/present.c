/* SPDX-License-Identifier: MIT */

#include "umd/gallium/present.h"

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

   if (!umd_resource_map(context, image->resource, image->level, &image->box, PIPE_MAP_READ,
                         &mapping)) {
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

HRESULT
umd_present(struct umd_context *context, const struct weft_kernel *kernel,
            const struct umd_blit_image *image, struct error *error)
{
   if (frame_format(image->format) && image->resource->pipe->nr_samples <= 1)
      return send_frame(context, kernel, image, error);

   if (util_format_is_depth_or_stencil(image->format) ||
       !(umd_format_caps(context->screen, image->format) & UMD_FORMAT_BLEND)) {
      error_set(error, "%s cannot be presented", util_format_short_name(image->format));
      return E_INVALIDARG;
   }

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
