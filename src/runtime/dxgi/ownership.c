/* SPDX-License-Identifier: MIT */

#include "runtime/dxgi/ownership.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "format/format.h"
#include "runtime/layer/layer.h"

struct screen {
   struct screen *next;
   UINT monitor;
   const void *owner, *device;

   bool has_gamma;
   DXGI_GAMMA_CONTROL gamma;
   struct weft_image picture; /* with no pixels it is black */
   DXGI_FRAME_STATISTICS statistics;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
GUEST_FREE_IN_CHILD(lock, PTHREAD_MUTEX_INITIALIZER);
static struct screen *screens;

/* These two take the lock, and LOCKED keeps it to the end of the block. Either may give NULL. */
static struct screen *
lock_owned(const void *owner)
{
   pthread_mutex_lock(&lock);

   struct screen *screen = screens;

   while (screen && screen->owner != owner)
      screen = screen->next;
   return screen;
}

static struct screen *
lock_monitor(UINT monitor)
{
   pthread_mutex_lock(&lock);

   struct screen *screen = screens;

   while (screen && screen->monitor != monitor)
      screen = screen->next;
   return screen;
}

static void
unlock(struct screen **unused)
{
   pthread_mutex_unlock(&lock);
}

#define LOCKED(screen) struct screen *screen __attribute__((cleanup(unlock)))

static UINT
monitor_of(const IDXGIOutput6 *face)
{
   return ((const struct dxgi_output *)com_object_of(face))->monitor;
}

#define UNOWNED(name) LAYER_ID_IDXGIOutput_##name##_NoOwnerDevice

static HRESULT
reject_unowned(const char *method, const void *argument, enum layer_id id)
{
   layer_suspect_next(argument ? id : LAYER_ID_UNKNOWN, NULL);
   return com_reject(DXGI_ERROR_INVALID_CALL, method,
                     "an argument is NULL, or the output is not in full screen");
}

static HRESULT
add_screen(const void *owner, UINT monitor, const struct com_object *device)
{
   struct screen *screen = malloc(sizeof(*screen));

   if (!screen)
      return E_OUTOFMEMORY;
   *screen = (struct screen){screens, monitor, owner, device};
   screens = screen;
   return S_OK;
}

static void
remove_screen(struct screen *screen)
{
   struct screen **link = &screens;

   if (!screen)
      return;
   while (*link != screen)
      link = &(*link)->next;
   *link = screen->next;
   free((void *)screen->picture.pixels);
   free(screen);
}

HRESULT
dxgi_own(const void *owner, UINT monitor, const struct com_object *device)
{
   LOCKED(screen) = lock_monitor(monitor);

   if (screen && screen->device == device) {
      screen->owner = owner;
      return S_OK;
   }
   remove_screen(screen);
   return add_screen(owner, monitor, device);
}

void
dxgi_disown(const void *owner)
{
   LOCKED(screen) = lock_owned(owner);

   remove_screen(screen);
}

bool
dxgi_is_owner(const void *owner)
{
   LOCKED(screen) = lock_owned(owner);

   return screen;
}

HRESULT WINAPI
output_TakeOwnership(IDXGIOutput6 *face, IUnknown *unknown, BOOL exclusive)
{
   const struct com_object *device = d3d11_device_cast(unknown);

   if (!device)
      return LAYER_REJECT(UNKNOWN, unknown ? E_NOINTERFACE : DXGI_ERROR_INVALID_CALL,
                          "TakeOwnership",
                          "pDevice is not one of Weft's Direct3D 10 or 11 devices");

   LOCKED(screen) = lock_monitor(monitor_of(face));

   if (!screen)
      return add_screen(com_object_of(face), monitor_of(face), device);
   return screen->device == device
             ? S_OK
             : LAYER_REJECT(UNKNOWN, DXGI_ERROR_NOT_CURRENTLY_AVAILABLE, "TakeOwnership",
                            "another device owns the output");
}

/* A swap chain that loses its monitor so leaves full screen at its next frame. */
void WINAPI
output_ReleaseOwnership(IDXGIOutput6 *face)
{
   LOCKED(screen) = lock_monitor(monitor_of(face));

   remove_screen(screen);
}

/* There is a control point for each level of a frame, so nothing is interpolated. */
HRESULT WINAPI
output_GetGammaControlCapabilities(IDXGIOutput6 *face, DXGI_GAMMA_CONTROL_CAPABILITIES *caps)
{
   LOCKED(screen) = lock_monitor(monitor_of(face));

   if (!screen || !caps)
      return reject_unowned("GetGammaControlCapabilities", caps,
                            UNOWNED(GetCammaControlCapabilities));

   *caps = (DXGI_GAMMA_CONTROL_CAPABILITIES){.MaxConvertedValue = 1,
                                             .NumGammaControlPoints = D3D11_RAMP_LEVELS};
   for (UINT i = 0; i < D3D11_RAMP_LEVELS; i++)
      caps->ControlPointPositions[i] = (float)i / (D3D11_RAMP_LEVELS - 1);
   return S_OK;
}

HRESULT WINAPI
output_SetGammaControl(IDXGIOutput6 *face, const DXGI_GAMMA_CONTROL *control)
{
   LOCKED(screen) = lock_monitor(monitor_of(face));

   if (!screen || !control)
      return reject_unowned("SetGammaControl", control, UNOWNED(SetGammaControl));
   screen->gamma = *control;
   screen->has_gamma = true;
   return S_OK;
}

HRESULT WINAPI
output_GetGammaControl(IDXGIOutput6 *face, DXGI_GAMMA_CONTROL *control)
{
   LOCKED(screen) = lock_monitor(monitor_of(face));

   if (!screen || !control)
      return reject_unowned("GetGammaControl", control, UNOWNED(GetGammaControl));
   if (!screen->has_gamma)
      return LAYER_REJECT(IDXGIOutput_GetGammaControl_NoGammaControls, DXGI_ERROR_INVALID_CALL,
                          "GetGammaControl", "no ramp has been set");
   *control = screen->gamma;
   return S_OK;
}

static uint16_t
ramp_level(float value)
{
   return (uint16_t)lroundf(fminf(fmaxf(value, 0), 1) * 255) * 0x101;
}

bool
dxgi_get_ramp(const void *owner, struct d3d11_ramp *ramp)
{
   LOCKED(screen) = lock_owned(owner);

   if (!screen || !screen->has_gamma)
      return false;

   for (UINT i = 0; i < D3D11_RAMP_LEVELS; i++) {
      const DXGI_RGB *point = &screen->gamma.GammaCurve[i];

      ramp->red[i] = ramp_level(point->Red);
      ramp->green[i] = ramp_level(point->Green);
      ramp->blue[i] = ramp_level(point->Blue);
   }
   return true;
}

void
dxgi_note_frame(const void *owner, const struct weft_image *frame)
{
   LOCKED(screen) = lock_owned(owner);

   if (!screen)
      return;

   struct weft_image *picture = &screen->picture;
   const size_t row_B = frame->width * sizeof(uint32_t);
   char *pixels = (char *)picture->pixels;

   if (!pixels || picture->width != frame->width || picture->height != frame->height) {
      free(pixels);
      pixels = malloc(row_B * frame->height);
   }
   *picture = (struct weft_image){pixels, row_B, frame->width, frame->height, frame->format};
   for (size_t y = 0; pixels && y < frame->height; y++)
      memcpy(pixels + y * row_B, (const char *)frame->pixels + y * frame->row_pitch_B, row_B);
}

void
dxgi_note_statistics(const void *owner, const DXGI_FRAME_STATISTICS *statistics)
{
   LOCKED(screen) = lock_owned(owner);

   if (screen)
      screen->statistics = *statistics;
}

HRESULT WINAPI
output_GetFrameStatistics(IDXGIOutput6 *face, DXGI_FRAME_STATISTICS *statistics)
{
   LOCKED(screen) = lock_monitor(monitor_of(face));

   if (!screen || !statistics)
      return reject_unowned("IDXGIOutput::GetFrameStatistics", statistics,
                            UNOWNED(GetFrameStatistics));
   *statistics = screen->statistics;
   return statistics->PresentCount ? S_OK : DXGI_ERROR_FRAME_STATISTICS_DISJOINT;
}

/* Returns NULL if the monitor has no owner. */
static const void *
find_owner(const IDXGIOutput6 *face)
{
   LOCKED(screen) = lock_monitor(monitor_of(face));

   return screen ? screen->owner : NULL;
}

static void
on_frame(void *owner, const struct weft_image *frame)
{
   dxgi_note_frame(owner, frame);
}

HRESULT WINAPI
output_SetDisplaySurface(IDXGIOutput6 *face, IDXGISurface *surface)
{
   struct com_object *texture = d3d11_surface_cast(surface);
   const void *owner = find_owner(face);
   struct d3d11_ramp ramp;

   if (!owner || !texture)
      return reject_unowned("SetDisplaySurface", texture, UNOWNED(SetDisplaySurface));

   const struct d3d11_present present = {
      .on_frame = on_frame,
      .user = (void *)owner,
      .ramp = dxgi_get_ramp(owner, &ramp) ? &ramp : NULL,
   };

   return d3d11_present(&texture, 1, &present);
}

/* By point sampling, as on Windows. */
static void
stretch(const DXGI_MAPPED_RECT *to, const DXGI_SURFACE_DESC *desc, const struct weft_image *from)
{
   static const uint8_t black[4];
   const unsigned red = format_is(FORMAT_DXGI, from->format, FORMAT_BGRA) ? 2 : 0;
   const bool is_bgra = format_is(FORMAT_DXGI, desc->Format, FORMAT_BGRA);

   for (uint64_t y = 0; y < desc->Height; y++) {
      const size_t row_B =
         (2 * y + 1) * from->height / (2 * (uint64_t)desc->Height) * from->row_pitch_B;
      uint32_t *out = (uint32_t *)(to->pBits + y * to->Pitch);

      for (uint64_t x = 0; x < desc->Width; x++) {
         const size_t column = (2 * x + 1) * from->width / (2 * (uint64_t)desc->Width);
         const uint8_t *in =
            from->pixels ? (const uint8_t *)from->pixels + row_B + 4 * column : black;
         const uint32_t r = in[red], g = in[1], b = in[2 - red];

         if (desc->Format == DXGI_FORMAT_R10G10B10A2_UNORM)
            out[x] = (r * 1023 + 127) / 255 | (g * 1023 + 127) / 255 << 10 |
                     (b * 1023 + 127) / 255 << 20 | 3u << 30;
         else
            out[x] = (is_bgra ? b | r << 16 : r | b << 16) | g << 8 | 0xff000000;
      }
   }
}

static bool
can_take_picture(DXGI_FORMAT format)
{
   return format == DXGI_FORMAT_R8G8B8A8_UNORM || format == DXGI_FORMAT_R8G8B8A8_UNORM_SRGB ||
          format == DXGI_FORMAT_R10G10B10A2_UNORM ||
          (format_is(FORMAT_DXGI, format, FORMAT_BGRA) &&
           format_get(FORMAT_DXGI, format)->block.size_B == 4);
}

HRESULT WINAPI
output_GetDisplaySurfaceData(IDXGIOutput6 *face, IDXGISurface *destination)
{
   static const char method[] = "GetDisplaySurfaceData";
   DXGI_SURFACE_DESC desc;
   DXGI_MAPPED_RECT mapped;

   if (!destination || !find_owner(face))
      return reject_unowned(method, destination, UNOWNED(GetDisplaySurfaceData));

   IDXGISurface_GetDesc(destination, &desc);
   if (!can_take_picture(desc.Format))
      return LAYER_REJECT(UNKNOWN, DXGI_ERROR_UNSUPPORTED, method,
                          "the picture cannot be given as %s",
                          format_name(FORMAT_DXGI, desc.Format).text);

   const UINT flags =
      DXGI_MAP_WRITE | (d3d11_surface_is_dynamic(destination) ? DXGI_MAP_DISCARD : 0);

   if (FAILED(IDXGISurface_Map(destination, &mapped, flags)))
      return LAYER_REJECT(UNKNOWN, DXGI_ERROR_INVALID_CALL, method,
                          "the CPU cannot write to the destination");
   {
      LOCKED(screen) = lock_monitor(monitor_of(face));

      stretch(&mapped, &desc, screen ? &screen->picture : &(struct weft_image){0});
   }
   return IDXGISurface_Unmap(destination);
}

HRESULT WINAPI
output_GetDisplaySurfaceData1(IDXGIOutput6 *face, IDXGIResource *destination)
{
   IDXGISurface *surface = NULL;

   if (destination)
      IDXGIResource_QueryInterface(destination, &IID_IDXGISurface, (void **)&surface);

   const HRESULT result = output_GetDisplaySurfaceData(face, surface);

   if (surface)
      IDXGISurface_Release(surface);
   return result;
}
