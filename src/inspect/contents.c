/* SPDX-License-Identifier: MIT */
#include "inspect/contents.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "reference/d3d9.h"
#include "trace/contents.h"
#include "trace/replay.h"

static HRESULT
try_access(const struct inspector *inspector, const struct item *resource,
           struct weft_access *access)
{
   const struct object *object = session_find_id(replay_session(inspector->replay), resource->id);

   access->copy = NULL;
   return object ? replay_access(object, access) : E_INVALIDARG;
}

bool
contents_access(const struct inspector *inspector, const struct item *resource,
                struct weft_access *access, struct error *error)
{
   const struct extent *extent = &resource->extent;
   const HRESULT result = try_access(inspector, resource, access);

   if (result == E_OUTOFMEMORY)
      return error_no_memory(error);
   if (access->sample >= extent->samples) {
      return error_set(error, "there is no sample %u: those of @%" PRIu64 " are 0 to %u",
                       access->sample, resource->id, extent->samples - 1);
   }
   if (FAILED(result) && (access->level || access->layer)) {
      return error_set(error, "@%" PRIu64 " has the subresources 0 to %u", resource->id,
                       extent->levels * extent->layers - 1);
   }
   return SUCCEEDED(result) || error_set(error, "@%" PRIu64 " has no contents", resource->id);
}

bool
contents_access_view(const struct inspector *inspector, const struct view *view, unsigned sample,
                     struct weft_access *access, struct error *error)
{
   const bool is_volume = view->resource->extent.is_volume;

   *access = (struct weft_access){view->level, is_volume ? 0 : view->layer, sample};
   if (!contents_access(inspector, view->resource, access, error))
      return false;
   if (is_volume && view->layer >= access->depth) {
      free(access->copy);
      access->copy = NULL;
      return error_set(error, "there is no slice %u: the slices are 0 to %u", view->layer,
                       access->depth - 1);
   }
   access->data += is_volume ? (size_t)view->layer * access->slice_pitch_B : 0;
   access->depth = 1;
   return true;
}

void
contents_finish(const struct inspector *inspector)
{
   const struct object *device =
      inspector->device ? session_find_id(replay_session(inspector->replay), inspector->device->id)
                        : NULL;

   if (device)
      replay_probe(device)->finish(device->key.handle);
}

bool
contents_visit(const struct inspector *inspector, const struct item *resource,
               bool (*visit)(void *user, const struct weft_access *part), void *user,
               struct error *error)
{
   const struct extent *extent = &resource->extent;
   const unsigned parts = FORMAT_MAX_PLANES * extent->samples;

   for (uint64_t i = 0; i < (uint64_t)extent->layers * extent->levels * parts; i++) {
      struct weft_access part = {i / parts % extent->levels, i / parts / extent->levels,
                                 i % extent->samples, i % parts / extent->samples};
      const HRESULT result = try_access(inspector, resource, &part);

      if (result == E_OUTOFMEMORY)
         return error_no_memory(error);

      const bool goes_on = FAILED(result) || visit(user, &part);
      free(part.copy);
      if (!goes_on)
         return false;
   }
   return true;
}

static bool
hash_part(void *user, const struct weft_access *part)
{
   const struct region region = {part->row_B, part->rows, part->depth, part->row_pitch_B,
                                 part->slice_pitch_B};
   uint64_t *hash = user;

   *hash = *hash * 31 + region_hash(&region, part->data);
   return true;
}

bool
contents_hash(const struct inspector *inspector, const struct item *resource, uint64_t *hash,
              struct error *error)
{
   *hash = 0;
   return contents_visit(inspector, resource, hash_part, hash, error);
}

static const struct reference_format *
find_depth_format(uint32_t code)
{
   const struct reference_format *format = reference_depth_formats;

   while (format->name &&
          format_get(FORMAT_DXGI, format->code)->family != format_get(FORMAT_DXGI, code)->family)
      format++;
   return format->name ? format : NULL;
}

static const struct reference_format *
find_usual_member(uint32_t family)
{
   const struct reference_format *usual = NULL;

   for (const struct reference_format *format = reference_d3d10_formats; format->name; format++) {
      if (format_get(FORMAT_DXGI, format->code)->family == family &&
          (!usual || (reference_format_is_integer(usual) && !reference_format_is_integer(format))))
         usual = format;
   }
   return usual;
}

bool
contents_is_depth(const struct view *view)
{
   const struct extent *extent = &view->resource->extent;

   return extent->is_depth || format_is(extent->api, view->format, FORMAT_DEPTH);
}

const struct reference_format *
contents_format(const struct view *view, struct error *error)
{
   const struct extent *extent = &view->resource->extent;
   const struct reference_format *format;

   if (extent->api == FORMAT_D3D9) {
      format = extent->is_depth ? reference_d3d9_depth_format(view->format)
                                : reference_format_find(REFERENCE_D3D9, view->format);
   } else {
      format = contents_is_depth(view) ? find_depth_format(view->format)
               : format_is(FORMAT_DXGI, view->format, FORMAT_TYPELESS)
                  ? find_usual_member(view->format)
                  : reference_format_find(REFERENCE_D3D10, view->format);
   }

   const struct format *stored = format_get(extent->api, extent->format);
   /* The driver keeps a depth buffer of D24FS8 in eight bytes, as the reference does. */
   const bool is_wider =
      extent->api == FORMAT_D3D9 && extent->is_depth && view->format == D3DDDIFMT_D24FS8;

   if (extent->is_buffer)
      error_set(error, "@%" PRIu64 " is a buffer, and has no pixels", view->resource->id);
   else if (!format || stored->planes > 1 || (format->block_B != stored->block.size_B && !is_wider))
      error_set(error, "the reference cannot read %s",
                format_name(extent->api, extent->format).text);
   else
      return format;
   return NULL;
}

void
contents_texel(const struct reference_format *format, const struct weft_access *part, unsigned x,
               unsigned y, double channels[4])
{
   const struct reference_image image = {part->data, part->row_pitch_B, part->slice_pitch_B};
   struct reference_format linear = *format;

   linear.flags &= ~REFERENCE_FORMAT_SRGB;
   memcpy(channels, reference_decode(&linear, false, &image, x, y, 0).ideal, 4 * sizeof(double));
}

/* For most frames, in which each channel is a byte or a constant. */
static bool
convert_bytes(const struct reference_format *format, const struct weft_access *part,
              uint8_t *pixels)
{
   if (format->layout != REFERENCE_PLAIN)
      return false;
   for (unsigned c = 0; c < 4; c++) {
      const struct reference_channel *channel = reference_channel_of(format, c);
      const uint8_t constant = format->swizzle[c] == '1' ? UINT8_MAX : 0;

      if (channel && (channel->type != REFERENCE_UNORM || channel->bits != 8 || channel->shift % 8))
         return false;
      for (size_t y = 0; y < part->height; y++) {
         const uint8_t *from = contents_row(part, y) + (channel ? channel->shift / 8 : 0);
         uint8_t *to = pixels + y * part->width * 4 + c;

         for (size_t x = 0; x < part->width; x++)
            to[4 * x] = channel ? from[x * format->block_B] : constant;
      }
   }
   return true;
}

static void
convert(const struct reference_format *format, bool is_depth, const struct weft_access *part,
        uint8_t *pixels)
{
   const double scale = reference_format_is_integer(format) && !is_depth ? 1 : UINT8_MAX;

   for (size_t i = 0; i < (size_t)part->width * part->height; i++) {
      double channels[4];

      contents_texel(format, part, i % part->width, i / part->width, channels);
      for (unsigned c = 0; c < 4; c++) {
         const bool is_opaque = c == 3 && (is_depth || !reference_channel_of(format, 3));
         const double value = is_opaque ? UINT8_MAX : channels[is_depth ? 0 : c] * scale;

         pixels[4 * i + c] = (uint8_t)(fmin(fmax(value, 0), UINT8_MAX) + 0.5);
      }
   }
}

uint8_t *
contents_picture(const struct inspector *inspector, const struct view *view, unsigned sample,
                 unsigned *width, unsigned *height, struct error *error)
{
   const struct reference_format *format = contents_format(view, error);
   struct weft_access part;

   if (!format || !contents_access_view(inspector, view, sample, &part, error))
      return NULL;

   uint8_t *pixels = malloc((size_t)part.width * part.height * 4);
   if (!pixels)
      error_no_memory(error);
   else if (!convert_bytes(format, &part, pixels))
      convert(format, contents_is_depth(view), &part, pixels);
   free(part.copy);
   *width = part.width;
   *height = part.height;
   return pixels;
}
