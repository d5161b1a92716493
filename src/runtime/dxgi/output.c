/* SPDX-License-Identifier: MIT */

#include "runtime/dxgi/ownership.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "format/format.h"
#include "runtime/layer/layer.h"

#define NS_PER_S 1000000000

static UINT
monitor_of(void *face)
{
   const struct dxgi_output *output = com_object_of(face);

   return output->monitor;
}

D3D_FEATURE_LEVEL
dxgi_display_format_level(DXGI_FORMAT format)
{
   return format_get(FORMAT_DXGI, format)->levels[FORMAT_USE_DISPLAY];
}

/* Each version of the description begins with the one before. The colours are sRGB's. */
static HRESULT
describe(UINT index, void *out, size_t size_B)
{
   struct desktop_monitor monitor = {0};
   const bool is_attached = desktop_get_monitor(index, &monitor);
   DXGI_OUTPUT_DESC1 desc = {
      .DesktopCoordinates = monitor.bounds,
      .AttachedToDesktop = is_attached,
      .Rotation = DXGI_MODE_ROTATION_IDENTITY,
      .Monitor = monitor.handle,
      .BitsPerColor = 8,
      .ColorSpace = DXGI_COLOR_SPACE_RGB_FULL_G22_NONE_P709,
      .RedPrimary = {0.64f, 0.33f},
      .GreenPrimary = {0.30f, 0.60f},
      .BluePrimary = {0.15f, 0.06f},
      .WhitePoint = {0.3127f, 0.3290f},
      .MaxLuminance = 80,
      .MaxFullFrameLuminance = 80,
   };

   memcpy(desc.DeviceName, monitor.name, sizeof(desc.DeviceName));
   return com_copy_out("IDXGIOutput::GetDesc", out, &desc, size_B);
}

static HRESULT WINAPI
output_GetDesc(IDXGIOutput6 *face, DXGI_OUTPUT_DESC *desc)
{
   return describe(monitor_of(face), desc, sizeof(*desc));
}

static HRESULT WINAPI
output_GetDesc1(IDXGIOutput6 *face, DXGI_OUTPUT_DESC1 *desc)
{
   return describe(monitor_of(face), desc, sizeof(*desc));
}

/* DXGI_MODE_DESC1 begins with DXGI_MODE_DESC; the size tells them apart. */
static void
store_mode(void *out, size_t size_B, const struct desktop_mode *mode, DXGI_FORMAT format)
{
   const DXGI_MODE_DESC1 desc = {
      mode->width,
      mode->height,
      {mode->refresh_Hz, 1},
      format,
      DXGI_MODE_SCANLINE_ORDER_PROGRESSIVE,
   };

   memcpy(out, &desc, size_B);
}

static HRESULT
list_modes(UINT monitor, DXGI_FORMAT format, UINT *count, void *out, size_t stride_B)
{
   struct desktop_mode modes[DESKTOP_MAX_MODES];

   if (!count)
      return LAYER_REJECT(IDXGIOutput_GetDisplayModeList_pNumModesIsNULL, DXGI_ERROR_INVALID_CALL,
                          "GetDisplayModeList", "pNumModes is NULL");

   const UINT total = dxgi_display_format_level(format) ? desktop_get_modes(monitor, modes) : 0;

   if (!out || *count > total)
      *count = total;
   for (UINT i = 0; out && i < *count; i++)
      store_mode((char *)out + i * stride_B, stride_B, &modes[i], format);
   return *count < total ? DXGI_ERROR_MORE_DATA : S_OK;
}

static HRESULT WINAPI
output_GetDisplayModeList(IDXGIOutput6 *face, DXGI_FORMAT format, UINT flags, UINT *count,
                          DXGI_MODE_DESC *modes)
{
   return list_modes(monitor_of(face), format, count, modes, sizeof(*modes));
}

static HRESULT WINAPI
output_GetDisplayModeList1(IDXGIOutput6 *face, DXGI_FORMAT format, UINT flags, UINT *count,
                           DXGI_MODE_DESC1 *modes)
{
   return list_modes(monitor_of(face), format, count, modes, sizeof(*modes));
}

struct desktop_mode
dxgi_closest_mode(UINT monitor, UINT width, UINT height, DXGI_RATIONAL rate)
{
   struct desktop_mode modes[DESKTOP_MAX_MODES], best = desktop_get_mode(monitor);
   const UINT count = desktop_get_modes(monitor, modes);
   const double x = width ? width : best.width, y = height ? height : best.height;
   const double rate_Hz = rate.Numerator && rate.Denominator
                             ? (double)rate.Numerator / rate.Denominator
                             : best.refresh_Hz;
   double best_size = INFINITY, best_rate = INFINITY;

   /* The size comes before the rate. */
   for (UINT i = 0; i < count; i++) {
      const double size_error = fabs(modes[i].width - x) + fabs(modes[i].height - y);
      const double rate_error = fabs(modes[i].refresh_Hz - rate_Hz);

      if (size_error < best_size || (size_error == best_size && rate_error < best_rate)) {
         best = modes[i];
         best_size = size_error;
         best_rate = rate_error;
      }
   }
   return best;
}

static HRESULT
find_mode(UINT monitor, const DXGI_MODE_DESC *wanted, IUnknown *device, void *out, size_t size_B)
{
   static const char method[] = "FindClosestMatchingMode";

   if (!wanted || !out)
      return LAYER_REJECT(IDXGIOutput_FindClosestMatchingMode_pModeToMatchOrpClosestMatchIsNULL,
                          DXGI_ERROR_INVALID_CALL, method, "an argument is NULL");
   if (!wanted->Width != !wanted->Height)
      return LAYER_REJECT(IDXGIOutput_FindClosestMatchingMode_ModeHasInvalidWidthOrHeight,
                          DXGI_ERROR_INVALID_CALL, method, "only one of Width and Height is 0");
   if (!wanted->Format && !device)
      return LAYER_REJECT(
         IDXGIOutput_FindClosestMatchingMode_UnknownFormatIsInvalidForConfiguration,
         DXGI_ERROR_INVALID_CALL, method, "an unknown format needs a device");

   const DXGI_FORMAT format = wanted->Format ? wanted->Format : DXGI_FORMAT_R8G8B8A8_UNORM;

   if (!dxgi_display_format_level(format))
      return LAYER_REJECT(UNKNOWN, DXGI_ERROR_NOT_FOUND, method, "no mode has format %s",
                          format_name(FORMAT_DXGI, format).text);

   const struct desktop_mode mode =
      dxgi_closest_mode(monitor, wanted->Width, wanted->Height, wanted->RefreshRate);

   store_mode(out, size_B, &mode, format);
   return S_OK;
}

static HRESULT WINAPI
output_FindClosestMatchingMode(IDXGIOutput6 *face, const DXGI_MODE_DESC *wanted,
                               DXGI_MODE_DESC *closest, IUnknown *device)
{
   return find_mode(monitor_of(face), wanted, device, closest, sizeof(*closest));
}

static HRESULT WINAPI
output_FindClosestMatchingMode1(IDXGIOutput6 *face, const DXGI_MODE_DESC1 *wanted,
                                DXGI_MODE_DESC1 *closest, IUnknown *device)
{
   DXGI_MODE_DESC plain;

   if (wanted)
      memcpy(&plain, wanted, sizeof(plain));
   return find_mode(monitor_of(face), wanted ? &plain : NULL, device, closest, sizeof(*closest));
}

/* The blanks are those of a monitor that started with the system's clock. */
static HRESULT WINAPI
output_WaitForVBlank(IDXGIOutput6 *face)
{
   const long period_ns = NS_PER_S / desktop_get_mode(monitor_of(face)).refresh_Hz;
   struct timespec now;

   clock_gettime(CLOCK_MONOTONIC, &now);
   nanosleep(&(struct timespec){.tv_nsec = period_ns - now.tv_nsec % period_ns}, NULL);
   return S_OK;
}

static HRESULT WINAPI
output_DuplicateOutput(IDXGIOutput6 *face, IUnknown *device, IDXGIOutputDuplication **duplication)
{
   if (duplication)
      *duplication = NULL;
   if (!duplication || !d3d11_device_cast(device))
      return LAYER_REJECT(UNKNOWN, E_INVALIDARG, "DuplicateOutput",
                          "the device or the place for the result is not valid");
   return com_answer(DXGI_ERROR_UNSUPPORTED, "DuplicateOutput", "the desktop cannot be duplicated");
}

static HRESULT WINAPI
output_DuplicateOutput1(IDXGIOutput6 *face, IUnknown *device, UINT flags, UINT format_count,
                        const DXGI_FORMAT *formats, IDXGIOutputDuplication **duplication)
{
   return output_DuplicateOutput(face, device, duplication);
}

static BOOL WINAPI
output_SupportsOverlays(IDXGIOutput6 *face)
{
   return FALSE;
}

static HRESULT WINAPI
output_CheckHardwareCompositionSupport(IDXGIOutput6 *face, UINT *flags)
{
   return com_copy_out("IDXGIOutput::Check...Support", flags, &(UINT){0}, sizeof(*flags));
}

static HRESULT WINAPI
output_CheckOverlaySupport(IDXGIOutput6 *face, DXGI_FORMAT format, IUnknown *device, UINT *flags)
{
   return output_CheckHardwareCompositionSupport(face, flags);
}

static HRESULT WINAPI
output_CheckOverlayColorSpaceSupport(IDXGIOutput6 *face, DXGI_FORMAT format,
                                     DXGI_COLOR_SPACE_TYPE space, IUnknown *device, UINT *flags)
{
   return output_CheckHardwareCompositionSupport(face, flags);
}

static COM_VTABLE(IDXGIOutput6, output_vtable, {
   COM_UNKNOWN_METHODS,
   COM_PRIVATE_DATA_METHODS,
   .GetParent = dxgi_GetParent,
   .GetDesc = output_GetDesc,
   .GetDisplayModeList = output_GetDisplayModeList,
   .FindClosestMatchingMode = output_FindClosestMatchingMode,
   .WaitForVBlank = output_WaitForVBlank,
   .TakeOwnership = output_TakeOwnership,
   .ReleaseOwnership = output_ReleaseOwnership,
   .GetGammaControlCapabilities = output_GetGammaControlCapabilities,
   .SetGammaControl = output_SetGammaControl,
   .GetGammaControl = output_GetGammaControl,
   .SetDisplaySurface = output_SetDisplaySurface,
   .GetDisplaySurfaceData = output_GetDisplaySurfaceData,
   .GetFrameStatistics = output_GetFrameStatistics,
   .GetDisplayModeList1 = output_GetDisplayModeList1,
   .FindClosestMatchingMode1 = output_FindClosestMatchingMode1,
   .GetDisplaySurfaceData1 = output_GetDisplaySurfaceData1,
   .DuplicateOutput = output_DuplicateOutput,
   .SupportsOverlays = output_SupportsOverlays,
   .CheckOverlaySupport = output_CheckOverlaySupport,
   .CheckOverlayColorSpaceSupport = output_CheckOverlayColorSpaceSupport,
   .DuplicateOutput1 = output_DuplicateOutput1,
   .GetDesc1 = output_GetDesc1,
   .CheckHardwareCompositionSupport = output_CheckHardwareCompositionSupport,
});

static void
output_destroy(struct com_object *object)
{
   dxgi_disown(object);
   free(object);
}

#define FACE offsetof(struct dxgi_output, face)

const struct com_class dxgi_output_class = {
   .name = "DXGI output",
   .interfaces =
      (const struct com_interface[]){
         {&IID_IDXGIObject, FACE},
         {&IID_IDXGIOutput, FACE},
         {&IID_IDXGIOutput1, FACE},
         {&IID_IDXGIOutput2, FACE},
         {&IID_IDXGIOutput3, FACE},
         {&IID_IDXGIOutput4, FACE},
         {&IID_IDXGIOutput5, FACE},
         {&IID_IDXGIOutput6, FACE},
         {0},
      },
   .destroy = output_destroy,
};

struct dxgi_output *
dxgi_output_create(struct com_object *adapter, UINT monitor)
{
   struct dxgi_output *output = calloc(1, sizeof(*output));

   if (output) {
      com_init(&output->object, &dxgi_output_class, adapter);
      com_face_init(&output->face, &output->object, &output_vtable);
      output->monitor = monitor;
   }
   return output;
}
