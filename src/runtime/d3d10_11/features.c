/* SPDX-License-Identifier: MIT */

/* What a program can ask about the device. */

#include "runtime/d3d10_11/format.h"

#include <string.h>

static HRESULT WINAPI
CheckFormatSupport(struct d3d11_port *port, DXGI_FORMAT format, UINT *support)
{
   if (!support)
      return com_reject(E_INVALIDARG, __func__, "the place for the result is null");
   *support = d3d11_format_support(port->device, format);
   return *support ? S_OK : E_FAIL;
}

static HRESULT WINAPI
CheckMultisampleQualityLevels(struct d3d11_port *port, DXGI_FORMAT format, UINT samples,
                              UINT *levels)
{
   if (!levels || (unsigned)format > DXGI_FORMAT_V408)
      return com_reject(E_INVALIDARG, __func__, "no such format, or no place for the result");

   *levels = samples == 1 ? 1 : d3d11_format_quality_levels(port->device, format, samples);
   if (!samples || samples > D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT)
      return com_reject(E_FAIL, __func__, "%u samples are outside 1 to 32", samples);
   return S_OK;
}

static void WINAPI
CheckCounterInfo(struct d3d11_port *port, D3D11_COUNTER_INFO *info)
{
   if (com_check_pointer(__func__, info))
      *info = (D3D11_COUNTER_INFO){0};
}

static HRESULT WINAPI
CheckCounter(struct d3d11_port *port, const D3D11_COUNTER_DESC *desc, D3D11_COUNTER_TYPE *type,
             UINT *active, char *name, UINT *name_B, char *units, UINT *units_B, char *text,
             UINT *text_B)
{
   return com_answer(E_INVALIDARG, __func__, "the device has no counters");
}

static HRESULT WINAPI
CreateCounter(struct d3d11_port *port, const D3D11_COUNTER_DESC *desc, void **out)
{
   d3d11_clear_result(out);
   return com_reject(E_INVALIDARG, __func__, "the device has no counters");
}

static HRESULT
answer(void *data, UINT size_B, const void *value, size_t value_B)
{
   if (size_B != value_B)
      return com_reject(E_INVALIDARG, "CheckFeatureSupport", "the feature has %zu bytes, not %u",
                        value_B, size_B);
   memcpy(data, value, value_B);
   return S_OK;
}

#define ANSWER(type, ...)                                          \
   answer(data, size_B, &(D3D11_FEATURE_DATA_##type){__VA_ARGS__}, \
          sizeof(D3D11_FEATURE_DATA_##type))

static HRESULT WINAPI
CheckFeatureSupport(struct d3d11_port *port, D3D11_FEATURE feature, void *data, UINT size_B)
{
   const struct d3d11_device *device = port->device;
   const BOOL from_10_0 = device->level >= D3D_FEATURE_LEVEL_10_0;
   D3D11_FEATURE_DATA_FORMAT_SUPPORT *format = data;

   if (!data)
      return com_reject(E_INVALIDARG, __func__, "the place for the result is null");

   switch (feature) {
   case D3D11_FEATURE_FORMAT_SUPPORT:
   case D3D11_FEATURE_FORMAT_SUPPORT2:
      if (size_B != sizeof(*format))
         return ANSWER(FORMAT_SUPPORT, 0);
      if (FAILED(CheckFormatSupport(port, format->InFormat, &format->OutFormatSupport)))
         return E_FAIL;
      if (feature == D3D11_FEATURE_FORMAT_SUPPORT2)
         format->OutFormatSupport = d3d11_format_support2(device, format->InFormat);
      return S_OK;
   case D3D11_FEATURE_THREADING:
      /* Without command lists, programs would work around a fault of Windows' emulation of them. */
      return ANSWER(THREADING, .DriverConcurrentCreates = TRUE, .DriverCommandLists = TRUE);
   case D3D11_FEATURE_DOUBLES:
      return ANSWER(DOUBLES, FALSE);
   case D3D11_FEATURE_D3D10_X_HARDWARE_OPTIONS:
      return ANSWER(D3D10_X_HARDWARE_OPTIONS, from_10_0);
   case D3D11_FEATURE_D3D11_OPTIONS:
      return ANSWER(D3D11_OPTIONS, .OutputMergerLogicOp = from_10_0,
                    .DiscardAPIsSeenByDriver = TRUE, .FlagsForUpdateAndCopySeenByDriver = TRUE,
                    .ClearView = TRUE, .ConstantBufferPartialUpdate = TRUE,
                    .ConstantBufferOffsetting = TRUE, .MapNoOverwriteOnDynamicConstantBuffer = TRUE,
                    .MapNoOverwriteOnDynamicBufferSRV = from_10_0);
   case D3D11_FEATURE_ARCHITECTURE_INFO:
      return ANSWER(ARCHITECTURE_INFO, FALSE);
   case D3D11_FEATURE_D3D9_OPTIONS:
      return ANSWER(D3D9_OPTIONS, TRUE);
   case D3D11_FEATURE_SHADER_MIN_PRECISION_SUPPORT:
      return ANSWER(SHADER_MIN_PRECISION_SUPPORT, 0);
   case D3D11_FEATURE_D3D9_SHADOW_SUPPORT:
      return ANSWER(D3D9_SHADOW_SUPPORT, TRUE);
   case D3D11_FEATURE_D3D11_OPTIONS1:
      return ANSWER(D3D11_OPTIONS1, .MinMaxFiltering = TRUE);
   case D3D11_FEATURE_D3D9_SIMPLE_INSTANCING_SUPPORT:
      return ANSWER(D3D9_SIMPLE_INSTANCING_SUPPORT, TRUE);
   case D3D11_FEATURE_MARKER_SUPPORT:
      return ANSWER(MARKER_SUPPORT, FALSE);
   case D3D11_FEATURE_D3D9_OPTIONS1:
      return ANSWER(D3D9_OPTIONS1, TRUE, TRUE, TRUE, TRUE);
   case D3D11_FEATURE_D3D11_OPTIONS2:
      return ANSWER(D3D11_OPTIONS2,
                    .TypedUAVLoadAdditionalFormats = device->level >= D3D_FEATURE_LEVEL_11_0);
   case D3D11_FEATURE_D3D11_OPTIONS3:
      return ANSWER(D3D11_OPTIONS3, from_10_0);
   default:
      return com_answer(E_INVALIDARG, __func__, "feature %u is of a later Direct3D", feature);
   }
}

D3D11_BOTH(device, CheckFormatSupport);
D3D11_BOTH(device, CheckMultisampleQualityLevels);
D3D11_BOTH(device, CheckCounterInfo);
D3D11_BOTH(device, CheckCounter);
D3D11_BOTH(device, CreateCounter);
D3D11_ADD(device, CheckFeatureSupport);
