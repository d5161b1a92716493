/* SPDX-License-Identifier: MIT */

/* What a program can ask about the device. */

#include "runtime/d3d10_11/format.h"

#include <string.h>

#include "runtime/layer/layer.h"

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
      return com_answer(E_FAIL, __func__, "%u samples are outside 1 to 32", samples);
   return S_OK;
}

static HRESULT WINAPI
CheckMultisampleQualityLevels1(struct d3d11_port *port, DXGI_FORMAT format, UINT samples,
                               UINT flags, UINT *levels)
{
   if (flags & ~D3D11_CHECK_MULTISAMPLE_QUALITY_LEVELS_TILED_RESOURCE)
      return com_reject(E_INVALIDARG, __func__, "flags 0x%x do not exist", flags);

   const HRESULT result = CheckMultisampleQualityLevels(port, format, samples, levels);

   if (SUCCEEDED(result) && flags && port->device->level < D3D_FEATURE_LEVEL_11_0)
      *levels = 0;
   else if (SUCCEEDED(result) && flags && *levels)
      port->device->funcs->pfnCheckMultisampleQualityLevels(port->device->driver->handle, format,
                                                            samples, flags, levels);
   return result;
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
      return LAYER_FAULT(DEVICE_CHECKFEATURESUPPORT_MISMATCHED_DATA_SIZE,
                         com_reject(E_INVALIDARG, "CheckFeatureSupport",
                                    "the feature has %zu bytes, not %u", value_B, size_B));
   memcpy(data, value, value_B);
   return S_OK;
}

#define ANSWER(type, ...)                                          \
   answer(data, size_B, &(D3D11_FEATURE_DATA_##type){__VA_ARGS__}, \
          sizeof(D3D11_FEATURE_DATA_##type))

#define READ_CAPS(type, member) \
   weft_d3d11_get_caps(device->driver, type, &device->caps.member, sizeof(device->caps.member))

void
d3d11_read_caps(struct d3d11_device *device)
{
   READ_CAPS(D3D11DDICAPS_SHADER, shader);
   READ_CAPS(D3D11_1DDICAPS_SHADER_MIN_PRECISION_SUPPORT, precision);
   READ_CAPS(D3DWDDM1_3DDICAPS_D3D11_OPTIONS1, options1);
   READ_CAPS(D3DWDDM2_0DDICAPS_D3D11_OPTIONS2, options2);
   READ_CAPS(D3DWDDM2_0DDICAPS_D3D11_OPTIONS3, options3);
   READ_CAPS(D3DWDDM2_0DDICAPS_MEMORY_ARCHITECTURE, memory);
   READ_CAPS(D3DWDDM2_0DDICAPS_TEXTURE_LAYOUT, layout);
   READ_CAPS(D3DWDDM2_0DDICAPS_GPUVA_CAPS, addresses);
}

#define FROM(least)      (device->level >= D3D_FEATURE_LEVEL_##least)
#define SHADER_CAP(name) (FROM(11_0) && device->caps.shader.Caps & D3D11DDICAPS_SHADER_##name)

static D3D11_TILED_RESOURCES_TIER
tiled_tier(const struct d3d11_device *device)
{
   const UINT flags = device->caps.options1.TiledResourcesSupportFlags;

   if (!flags || !FROM(11_0))
      return D3D11_TILED_RESOURCES_NOT_SUPPORTED;
   return flags & D3DWDDM2_0DDI_TILED_RESOURCES_TIER_3_SUPPORTED   ? D3D11_TILED_RESOURCES_TIER_3
          : flags & D3DWDDM1_3DDI_TILED_RESOURCES_TIER_2_SUPPORTED ? D3D11_TILED_RESOURCES_TIER_2
                                                                   : D3D11_TILED_RESOURCES_TIER_1;
}

/* These two are newer than the headers. */
#define FEATURE_DISPLAYABLE    20
#define FEATURE_D3D11_OPTIONS6 21

static HRESULT
answer_options(const struct d3d11_device *device, UINT feature, void *data, UINT size_B)
{
   const struct d3d11_caps *caps = &device->caps;
   const D3D11_TILED_RESOURCES_TIER tiles = tiled_tier(device);
   const UINT address_bits = tiles ? caps->addresses.MaxGPUVirtualAddressBitsPerResource : 31;
   const D3D11_SHARED_RESOURCE_TIER sharing =
      FROM(10_0) ? D3D11_SHARED_RESOURCE_TIER_3 : D3D11_SHARED_RESOURCE_TIER_0;

   switch (feature) {
   case D3D11_FEATURE_THREADING:
      /* Without command lists, programs would work around a fault of Windows' emulation of them. */
      return ANSWER(THREADING, .DriverConcurrentCreates = TRUE, .DriverCommandLists = TRUE);
   case D3D11_FEATURE_DOUBLES:
      return ANSWER(DOUBLES, SHADER_CAP(DOUBLES));
   case D3D11_FEATURE_D3D10_X_HARDWARE_OPTIONS:
      return ANSWER(D3D10_X_HARDWARE_OPTIONS, FROM(10_0));
   case D3D11_FEATURE_D3D11_OPTIONS:
      return ANSWER(D3D11_OPTIONS, .OutputMergerLogicOp = FROM(10_0),
                    .UAVOnlyRenderingForcedSampleCount = FROM(11_0),
                    .DiscardAPIsSeenByDriver = TRUE, .FlagsForUpdateAndCopySeenByDriver = TRUE,
                    .ClearView = TRUE, .CopyWithOverlap = TRUE, .ConstantBufferPartialUpdate = TRUE,
                    .ConstantBufferOffsetting = TRUE, .MapNoOverwriteOnDynamicConstantBuffer = TRUE,
                    .MapNoOverwriteOnDynamicBufferSRV = FROM(10_0),
                    .MultisampleRTVWithForcedSampleCountOne = FROM(10_0),
                    .SAD4ShaderInstructions = FROM(11_0),
                    .ExtendedDoublesShaderInstructions = SHADER_CAP(DOUBLES),
                    .ExtendedResourceSharing = sharing > D3D11_SHARED_RESOURCE_TIER_0);
   case D3D11_FEATURE_ARCHITECTURE_INFO:
      return ANSWER(ARCHITECTURE_INFO, FALSE);
   case D3D11_FEATURE_D3D9_OPTIONS:
      return ANSWER(D3D9_OPTIONS, FROM(10_0));
   case D3D11_FEATURE_SHADER_MIN_PRECISION_SUPPORT:
      return ANSWER(SHADER_MIN_PRECISION_SUPPORT, caps->precision.PixelShaderMinPrecision,
                    caps->precision.AllOtherStagesMinPrecision);
   case D3D11_FEATURE_D3D9_SHADOW_SUPPORT:
      return ANSWER(D3D9_SHADOW_SUPPORT, TRUE);
   case D3D11_FEATURE_D3D11_OPTIONS1:
      return ANSWER(D3D11_OPTIONS1, .TiledResourcesTier = tiles, .MinMaxFiltering = TRUE,
                    .ClearViewAlsoSupportsDepthOnlyFormats = FROM(10_0),
                    .MapOnDefaultBuffers = FROM(11_0));
   case D3D11_FEATURE_D3D9_SIMPLE_INSTANCING_SUPPORT:
      return ANSWER(D3D9_SIMPLE_INSTANCING_SUPPORT, FROM(9_3));
   case D3D11_FEATURE_MARKER_SUPPORT:
      return ANSWER(MARKER_SUPPORT, FALSE);
   case D3D11_FEATURE_D3D9_OPTIONS1:
      return ANSWER(D3D9_OPTIONS1, FROM(10_0), TRUE, FROM(9_3), TRUE);
   case D3D11_FEATURE_D3D11_OPTIONS2:
      return ANSWER(D3D11_OPTIONS2,
                    .PSSpecifiedStencilRefSupported = SHADER_CAP(SPECIFIED_STENCIL_REF),
                    .TypedUAVLoadAdditionalFormats = SHADER_CAP(TYPED_UAV_LOAD_ADDITIONAL_FORMATS),
                    .ROVsSupported = SHADER_CAP(ROVS),
                    .ConservativeRasterizationTier =
                       FROM(11_0) ? (UINT)caps->options2.ConservativeRasterizationTier : 0,
                    .TiledResourcesTier = tiles, .MapOnDefaultTextures = FROM(11_0),
                    .StandardSwizzle = FROM(11_0) && caps->layout.Supports64KStandardSwizzle,
                    .UnifiedMemoryArchitecture = caps->memory.UMA);
   case D3D11_FEATURE_D3D11_OPTIONS3:
      return ANSWER(D3D11_OPTIONS3,
                    FROM(10_0) && caps->options3.VPAndRTArrayIndexFromAnyShaderFeedingRasterizer);
   case D3D11_FEATURE_GPU_VIRTUAL_ADDRESS_SUPPORT:
      return ANSWER(GPU_VIRTUAL_ADDRESS_SUPPORT, address_bits,
                    caps->addresses.MaxGPUVirtualAddressBitsPerResource);
   case D3D11_FEATURE_D3D11_OPTIONS4:
      return ANSWER(D3D11_OPTIONS4, .ExtendedNV12SharedTextureSupported = FROM(10_0));
   case D3D11_FEATURE_SHADER_CACHE:
      return ANSWER(SHADER_CACHE, D3D11_SHADER_CACHE_SUPPORT_AUTOMATIC_DISK_CACHE);
   case D3D11_FEATURE_D3D11_OPTIONS5:
      return ANSWER(D3D11_OPTIONS5, sharing);
   case FEATURE_DISPLAYABLE:
      return answer(data, size_B, (const UINT[]){FALSE, sharing}, 2 * sizeof(UINT));
   case FEATURE_D3D11_OPTIONS6:
      return answer(data, size_B, &(const UINT){0}, sizeof(UINT));
   default:
      return com_answer(E_INVALIDARG, "CheckFeatureSupport", "feature %u is of a later Direct3D",
                        feature);
   }
}

static HRESULT WINAPI
CheckFeatureSupport(struct d3d11_port *port, D3D11_FEATURE feature, void *data, UINT size_B)
{
   D3D11_FEATURE_DATA_FORMAT_SUPPORT *format = data;

   if (!data)
      return com_reject(E_INVALIDARG, __func__, "the place for the result is null");
   if (feature != D3D11_FEATURE_FORMAT_SUPPORT && feature != D3D11_FEATURE_FORMAT_SUPPORT2)
      return answer_options(port->device, feature, data, size_B);

   if (size_B != sizeof(*format))
      return ANSWER(FORMAT_SUPPORT, 0);
   if (FAILED(CheckFormatSupport(port, format->InFormat, &format->OutFormatSupport)))
      return E_FAIL;
   if (feature == D3D11_FEATURE_FORMAT_SUPPORT2)
      format->OutFormatSupport = d3d11_format_support2(port->device, format->InFormat);
   return S_OK;
}

D3D11_BOTH(device, CheckFormatSupport);
D3D11_BOTH(device, CheckMultisampleQualityLevels);
D3D11_ADD(device, CheckMultisampleQualityLevels1);
D3D11_BOTH(device, CheckCounterInfo);
D3D11_BOTH(device, CheckCounter);
D3D11_BOTH(device, CreateCounter);
D3D11_ADD(device, CheckFeatureSupport);
