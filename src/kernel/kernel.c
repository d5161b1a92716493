/* SPDX-License-Identifier: MIT */

#include "kernel/kernel.h"

#include <stdlib.h>

#include "format/format.h"
#include "kernel/allocation.h"

/* The display has set the last error, but knows nothing of the device's callback. */
static HRESULT
display_result(const struct kernel *kernel, bool done)
{
   if (done)
      return S_OK;
   kernel_report(kernel, weft_last_result(), weft_last_error());
   return weft_last_result();
}

static HRESULT
present(const struct kernel *kernel, const struct weft_image *frame)
{
   if (kernel->options.on_frame)
      kernel->options.on_frame(kernel->options.user, frame);
   return display_result(kernel, weft_display_present(kernel->display, frame));
}

static HRESULT
present_through_gamma(const struct kernel *kernel, const struct weft_image *frame)
{
   const bool red_first = !format_is(FORMAT_DXGI, frame->format, FORMAT_BGRA);
   const size_t row_B = (size_t)frame->width * 4;
   uint8_t *pixels = malloc(row_B * frame->height);

   if (!pixels)
      return display_result(kernel, last_error_set(E_OUTOFMEMORY, "out of memory for a frame"));

   for (size_t y = 0; y < frame->height; y++) {
      const uint8_t *from = (const uint8_t *)frame->pixels + y * frame->row_pitch_B;
      uint8_t *to = pixels + y * row_B;

      for (size_t x = 0; x < row_B; x += 4) {
         for (unsigned i = 0; i < 3; i++)
            to[x + i] = kernel->gamma.tables[red_first ? i : 2 - i][from[x + i]] >> 8;
         to[x + 3] = from[x + 3];
      }
   }

   const HRESULT result = present(
      kernel, &(struct weft_image){pixels, row_B, frame->width, frame->height, frame->format});

   free(pixels);
   return result;
}

static HRESULT
escape(HANDLE adapter, const D3DDDICB_ESCAPE *data)
{
   const struct weft_escape *request = data->pPrivateDriverData;
   const struct kernel *kernel = data->hDevice;

   switch (request->type) {
   case WEFT_ESCAPE_ERROR:
      kernel_announce(kernel, request->error.result, request->error.message);
      return S_OK;
   case WEFT_ESCAPE_PRESENT:
      return kernel->gamma.tables[0] ? present_through_gamma(kernel, &request->frame)
                                     : present(kernel, &request->frame);
   case WEFT_ESCAPE_SET_MODE:
      return display_result(kernel, weft_display_set_mode(kernel->display, &request->mode));
   case WEFT_ESCAPE_TRADE:
      if (!kernel->client_rotates)
         allocation_trade(data->hDevice, request->traded);
      return S_OK;
   default:
      return E_NOTIMPL;
   }
}

const D3DDDI_ADAPTERCALLBACKS kernel_adapter_callbacks = {0};

const D3DDDI_DEVICECALLBACKS kernel_device_callbacks = {
   .pfnAllocateCb = allocation_create,
   .pfnDeallocateCb = allocation_destroy,
   .pfnLockCb = allocation_lock,
   .pfnUnlockCb = allocation_unlock,
   .pfnEscapeCb = escape,
};

bool
kernel_init(struct kernel *kernel, const struct weft_options *options)
{
   *kernel = (struct kernel){0};
   if (options && options->size_B && options->size_B != sizeof(*options))
      return last_error_set(E_INVALIDARG, "struct weft_options is of a newer version of Weft");
   if (options)
      kernel->options = *options;

   kernel->display = kernel->options.display;
   if (!kernel->display)
      kernel->display = weft_open_display(kernel->options.present);
   return kernel->display;
}

void
kernel_finish(struct kernel *kernel)
{
   allocation_release(kernel, NULL);
   if (!kernel->options.display)
      weft_close_display(kernel->display);
}

void
kernel_catch_up(struct kernel *kernel)
{
}
