/* SPDX-License-Identifier: MIT */

/*
 * Presents through a driver as its standard input says, and answers each line with "ok" and any
 * results, or "error" and the message: client d3d9|d3d10 DISPLAY
 *
 *    frame W H SEED [rgba]   present the test pattern      size        the display's present size
 *    mode W H                SetDisplayMode                modes       the display's modes
 *    wait MS                 keep the frame showing        export X Y  a pixel, through a dma-buf
 */

#include <linux/dma-buf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "weft/weft_d3d9.h"

static struct weft_display *display;
static struct weft_device *d3d10;
static struct weft_d3d9_device *d3d9;
static char results[4096];

/* pattern() in pictures.py is the same. */
static uint8_t *
make_pattern(unsigned width, unsigned height, unsigned seed, bool rgba)
{
   uint8_t *pixels = malloc((size_t)width * height * 4), *pixel = pixels;

   for (unsigned y = 0; pixels && y < height; y++) {
      for (unsigned x = 0; x < width; x++, pixel += 4) {
         pixel[rgba ? 0 : 2] = x + seed;
         pixel[1] = 3 * y + seed;
         pixel[rgba ? 2 : 0] = (x ^ y) | 1;
         pixel[3] = x + y;
      }
   }
   return pixels;
}

/* Without pixels, these two set the mode of a primary surface. */
static bool
show_d3d10(unsigned width, unsigned height, const void *pixels, bool rgba)
{
   const DXGI_FORMAT format = rgba ? DXGI_FORMAT_R8G8B8A8_UNORM : DXGI_FORMAT_B8G8R8A8_UNORM;
   DXGI_DDI_PRIMARY_DESC primary = {.ModeDesc = {width, height, format, {60, 1}}};
   const D3D10DDIARG_CREATERESOURCE desc = {
      .pMipInfoList = &(D3D10DDI_MIPINFO){width, height, 1, width, height, 1},
      .pInitialDataUP = pixels ? &(D3D10_DDIARG_SUBRESOURCE_UP){(void *)pixels, width * 4} : NULL,
      .ResourceDimension = D3D10DDIRESOURCE_TEXTURE2D,
      .BindFlags = D3D10_DDI_BIND_RENDER_TARGET | D3D10_DDI_BIND_PRESENT,
      .Format = format,
      .SampleDesc = {1},
      .MipLevels = 1,
      .ArraySize = 1,
      .pPrimaryDesc = pixels ? NULL : &primary,
   };
   const D3D10DDI_HRESOURCE surface = weft_create_resource(d3d10, &desc);
   DXGI_DDI_ARG_SETDISPLAYMODE mode = {(DXGI_DDI_HDEVICE)d3d10->handle.pDrvPrivate,
                                       (DXGI_DDI_HRESOURCE)surface.pDrvPrivate};

   if (!surface.pDrvPrivate)
      return false;

   const bool done =
      pixels ? weft_present(d3d10, surface) : SUCCEEDED(d3d10->dxgi.pfnSetDisplayMode(&mode));

   weft_destroy(d3d10, surface.pDrvPrivate);
   return done;
}

static bool
show_d3d9(unsigned width, unsigned height, const void *pixels, bool rgba)
{
   const struct weft_d3d9_image image = {
      .format = rgba ? D3DDDIFMT_A8B8G8R8 : D3DDDIFMT_X8R8G8B8,
      .flags = {.RenderTarget = 1, .Primary = !pixels},
      .width = width,
      .height = height,
   };
   HANDLE surface = weft_d3d9_create_image(d3d9, &image);
   HRESULT result = E_FAIL;

   if (!surface)
      return false;
   if (!pixels) {
      result = d3d9->funcs.pfnSetDisplayMode(d3d9->handle, &(D3DDDIARG_SETDISPLAYMODE){surface});
   } else if (weft_d3d9_write(d3d9, surface, 0, pixels, (size_t)width * 4, height, 1)) {
      result = d3d9->funcs.pfnPresent(d3d9->handle, &(D3DDDIARG_PRESENT){surface, .Flags.Blt = 1});
   }
   d3d9->funcs.pfnDestroyResource(d3d9->handle, surface);
   return SUCCEEDED(result);
}

static bool
show(unsigned width, unsigned height, const void *pixels, bool rgba)
{
   return (d3d9 ? show_d3d9 : show_d3d10)(width, height, pixels, rgba);
}

static bool
present(unsigned width, unsigned height, unsigned seed, bool rgba)
{
   uint8_t *pixels = make_pattern(width, height, seed, rgba);
   const bool done = pixels && show(width, height, pixels, rgba);

   free(pixels);
   return done;
}

static bool
list_modes(const struct weft_display_mode *modes, size_t count)
{
   for (size_t i = 0; i < count; i++) {
      const size_t used = strlen(results);

      snprintf(results + used, sizeof(results) - used, " %ux%u@%u", modes[i].width, modes[i].height,
               (modes[i].refresh_mHz + 500) / 1000);
   }
   return true;
}

static bool
read_exported_pixel(unsigned x, unsigned y)
{
   struct weft_scanout scanout;

   if (!weft_display_export(display, &scanout))
      return false;

   const size_t size_B = (size_t)scanout.row_pitch_B * scanout.height;
   uint8_t *pixels = mmap(NULL, size_B, PROT_READ, MAP_SHARED, scanout.dma_buf, 0);

   if (pixels != MAP_FAILED &&
       !ioctl(scanout.dma_buf, DMA_BUF_IOCTL_SYNC, &(struct dma_buf_sync){DMA_BUF_SYNC_READ})) {
      const uint8_t *pixel = pixels + (size_t)y * scanout.row_pitch_B + (size_t)x * 4;

      snprintf(results, sizeof(results), " %.4s %ux%u %u %u %u", (char *)&scanout.drm_format,
               scanout.width, scanout.height, pixel[2], pixel[1], pixel[0]);
   }
   munmap(pixels, size_B);
   close(scanout.dma_buf);
   return true;
}

static bool
obey(char *line)
{
   const bool rgba = strstr(line, "rgba");
   const char *verb = strsep(&line, " \n");
   struct weft_display_mode modes[128];
   unsigned number[3] = {0};

   for (unsigned i = 0; line && i < 3; i++)
      number[i] = strtoul(line, &line, 10);

   if (!strcmp(verb, "frame"))
      return present(number[0], number[1], number[2], rgba);
   if (!strcmp(verb, "mode"))
      return show(number[0], number[1], NULL, false);
   if (!strcmp(verb, "export"))
      return read_exported_pixel(number[0], number[1]);
   if (!strcmp(verb, "modes")) {
      const size_t count = weft_display_get_modes(display, modes, 128);

      return count <= 128 && list_modes(modes, count);
   }
   if (!strcmp(verb, "size")) {
      modes[0] = weft_display_get_mode(display);
      return list_modes(modes, 1);
   }
   if (!strcmp(verb, "wait")) {
      snprintf(results, sizeof(results), " %s",
               weft_display_wait(display, (int)number[0]) ? "showing" : "closed");
      return true;
   }
   return false;
}

static void
answer(bool done)
{
   printf("%s%s\n", done ? "ok" : "error ", done ? results : weft_last_error());
   fflush(stdout);
   results[0] = '\0';
}

int
main(int argc, char **argv)
{
   char line[128];

   if (argc != 3)
      return 2;

   display = weft_open_display(argv[2]);
   if (display && !strcmp(argv[1], "d3d9"))
      d3d9 = weft_d3d9_create_device(&(struct weft_options){.display = display});
   else if (display)
      d3d10 = weft_create_device(&(struct weft_options){.display = display});
   answer(d3d9 || d3d10);

   while ((d3d9 || d3d10) && fgets(line, sizeof(line), stdin) && strcmp(line, "quit\n") != 0)
      answer(obey(line));

   weft_d3d9_destroy_device(d3d9);
   weft_destroy_device(d3d10);
   weft_close_display(display);
   return 0;
}
