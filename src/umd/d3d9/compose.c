/* SPDX-License-Identifier: MIT */

/* Rectangles of one-bit texels. The leftmost texel of a byte is its top bit. */

#include "umd/d3d9/blit.h"

#define MAX_RECTS 0xffff

/* The mappings of two whole subresources. */
struct canvas {
   struct d3d9_region dst, src;
   struct umd_mapping to, from;
};

static HRESULT
open_canvas(struct d3d9_device *device, struct canvas *canvas, const struct d3d9_region *dst,
            const struct d3d9_region *src)
{
   canvas->dst = d3d9_region_whole(dst->resource, dst->subresource);
   canvas->src = d3d9_region_whole(src->resource, src->subresource);

   if (d3d9_region_map(device, &canvas->src, PIPE_MAP_READ, &canvas->from)) {
      if (d3d9_region_map(device, &canvas->dst, PIPE_MAP_READ_WRITE, &canvas->to))
         return S_OK;
      d3d9_region_unmap(device, &canvas->src, &canvas->from);
   }
   return d3d9_out_of_memory(device, "composing rectangles");
}

static void
close_canvas(struct d3d9_device *device, struct canvas *canvas)
{
   d3d9_region_unmap(device, &canvas->dst, &canvas->to);
   d3d9_region_unmap(device, &canvas->src, &canvas->from);
   d3d9_resource_written(device, canvas->dst.resource);
}

static uint8_t
combine(D3DDDI_COMPOSERECTSOP operation, uint8_t old, uint8_t bits)
{
   switch (operation) {
   case D3DDDICOMPOSERECTS_OR:
      return old | bits;
   case D3DDDICOMPOSERECTS_AND:
      return old & bits;
   case D3DDDICOMPOSERECTS_NEG:
      return old & ~bits;
   default:
      return bits;
   }
}

/* Works one destination byte at a time, and reads no source byte that it does not need. */
static void
compose_row(D3DDDI_COMPOSERECTSOP operation, uint8_t *to, unsigned to_x, const uint8_t *from,
            unsigned from_x, unsigned width)
{
   while (width) {
      const unsigned count = MIN2(width, 8 - to_x % 8);
      const unsigned window = from[from_x / 8] << 8 | from[(from_x + count - 1) / 8];
      const uint8_t bits = (window << from_x % 8 >> 8 & 0xff) >> to_x % 8;
      const uint8_t mask = (0xff00 >> count & 0xff) >> to_x % 8;
      uint8_t *byte = &to[to_x / 8];

      *byte = (*byte & ~mask) | (combine(operation, *byte, bits) & mask);
      to_x += count;
      from_x += count;
      width -= count;
   }
}

/* The source lies inside its surface. The destination is clipped to its own. */
static void
compose_rect(const struct canvas *canvas, D3DDDI_COMPOSERECTSOP operation, int64_t x, int64_t y,
             const D3DCOMPOSERECTSRCDESC *source)
{
   const int64_t left = MAX2(x, 0), right = MIN2(x + source->width, canvas->dst.box.width);
   const int64_t top = MAX2(y, 0), bottom = MIN2(y + source->height, canvas->dst.box.height);

   for (int64_t row = top; row < bottom && left < right; row++) {
      compose_row(operation, canvas->to.data + row * canvas->to.row_pitch_B, left,
                  canvas->from.data + (source->Y + row - y) * canvas->from.row_pitch_B,
                  source->X + left - x, right - left);
   }
}

HRESULT
d3d9_compose_region(struct d3d9_device *device, const struct d3d9_region *dst,
                    const struct d3d9_region *src)
{
   const D3DCOMPOSERECTSRCDESC source = {src->box.x, src->box.y, src->box.width, src->box.height};
   struct canvas canvas;
   const HRESULT result = open_canvas(device, &canvas, dst, src);

   if (SUCCEEDED(result)) {
      compose_rect(&canvas, D3DDDICOMPOSERECTS_COPY, dst->box.x, dst->box.y, &source);
      close_canvas(device, &canvas);
   }
   return result;
}

/* Buffers in the client's memory may have any alignment. */
static bool
read_record(const struct d3d9_resource *buffer, size_t index, void *record, size_t size_B)
{
   if ((index + 1) * size_B > buffer->desc.width0)
      return false;

   memcpy(record, buffer->storage.data + index * size_B, size_B);
   return true;
}

static HRESULT
compose_rects(HANDLE hDevice, const D3DDDIARG_COMPOSERECTS *args)
{
   struct d3d9_device *device = hDevice;
   struct d3d9_region dst, src;
   struct canvas canvas;

   if (!d3d9_lookup_region(device, args->hSrcResource, args->SrcSubResourceIndex, "source surface",
                           &src) ||
       !d3d9_lookup_region(device, args->hDstResource, args->DstSubResourceIndex,
                           "destination surface", &dst))
      return E_INVALIDARG;

   const struct d3d9_resource *sources =
      d3d9_lookup_buffer(device, args->hSrcRectDescsVB, "list of source rectangles");
   const struct d3d9_resource *places =
      sources ? d3d9_lookup_buffer(device, args->hDstRectDescsVB, "list of destinations") : NULL;
   if (!places)
      return E_INVALIDARG;

   if (src.resource->format->code != D3DDDIFMT_A1 || dst.resource->format->code != D3DDDIFMT_A1 ||
       (src.resource == dst.resource && src.subresource == dst.subresource))
      return d3d9_invalid(device, "rectangles are composed between two surfaces of D3DDDIFMT_A1");
   if (args->Operation < D3DDDICOMPOSERECTS_COPY || args->Operation > D3DDDICOMPOSERECTS_NEG)
      return d3d9_invalid(device, "there is no composing operation %u", args->Operation);

   /* The reference has drivers ignore this, as it does each faulty rectangle below. */
   if (args->NumRects > MAX_RECTS)
      return S_OK;

   const HRESULT result = open_canvas(device, &canvas, &dst, &src);
   if (FAILED(result))
      return result;

   for (unsigned i = 0; i < args->NumRects; i++) {
      D3DCOMPOSERECTDSTDESC place;
      D3DCOMPOSERECTSRCDESC source;

      if (read_record(places, i, &place, sizeof(place)) &&
          read_record(sources, place.RectDescIndex, &source, sizeof(source)) &&
          source.X + source.width <= src.box.width && source.Y + source.height <= src.box.height) {
         compose_rect(&canvas, args->Operation, (int64_t)place.X + args->XOffset,
                      (int64_t)place.Y + args->YOffset, &source);
      }
   }
   close_canvas(device, &canvas);
   return S_OK;
}

void
d3d9_compose_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnComposeRects = compose_rects;
}
