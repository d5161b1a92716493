/* SPDX-License-Identifier: MIT */

/* The driver tells only what varies between drivers. The rest is in the table of formats. */

#include "runtime/d3d10_11/format.h"

#include "format/tile_layout.h"

#define SUPPORT(name) D3D11_FORMAT_SUPPORT_##name

struct format_block
d3d11_format_block(DXGI_FORMAT format)
{
   const struct format_block block = format_get(FORMAT_DXGI, format)->block;

   return block.size_B ? block : (struct format_block){1, 1, 1};
}

static UINT
driver_support(const struct d3d11_device *device, DXGI_FORMAT format)
{
   UINT support = 0;

   device->funcs->pfnCheckFormatSupport(device->driver->handle, format, &support);
   return support;
}

static UINT
resource_support(const struct format *format)
{
   UINT support = SUPPORT(TEXTURE2D) | SUPPORT(CPU_LOCKABLE);

   if (format->code == DXGI_FORMAT_R1_UNORM)
      return support;
   if (format->traits & FORMAT_OPAQUE)
      return SUPPORT(TEXTURE2D);

   support |= SUPPORT(TEXTURECUBE) | SUPPORT(MIP);
   if (format->block.height == 1 && !format->views[0])
      support |= SUPPORT(TEXTURE1D);
   if (!(format->traits & (FORMAT_DEPTH | FORMAT_PAIRED)))
      support |= SUPPORT(TEXTURE3D);
   if (format_is(FORMAT_DXGI, format->family, FORMAT_TYPELESS))
      support |= SUPPORT(CAST_WITHIN_BIT_LAYOUT);
   return support;
}

static UINT
pipeline_support(const struct format *format, UINT driver)
{
   static const struct {
      UINT driver, api;
   } flags[] = {
      {D3D10_DDI_FORMAT_SUPPORT_SHADER_SAMPLE, SUPPORT(SHADER_SAMPLE)},
      {D3D10_DDI_FORMAT_SUPPORT_RENDERTARGET, SUPPORT(RENDER_TARGET)},
      {D3D10_DDI_FORMAT_SUPPORT_BLENDABLE, SUPPORT(BLENDABLE)},
      {D3D10_DDI_FORMAT_SUPPORT_BLENDABLE | D3D10_DDI_FORMAT_SUPPORT_SHADER_SAMPLE,
       SUPPORT(MIP_AUTOGEN)},
      {D3D10_DDI_FORMAT_SUPPORT_MULTISAMPLE_RENDERTARGET, SUPPORT(MULTISAMPLE_RENDERTARGET)},
      {D3D10_DDI_FORMAT_SUPPORT_MULTISAMPLE_RENDERTARGET | D3D10_DDI_FORMAT_SUPPORT_BLENDABLE,
       SUPPORT(MULTISAMPLE_RESOLVE)},
      {D3D10_DDI_FORMAT_SUPPORT_MULTISAMPLE_LOAD, SUPPORT(MULTISAMPLE_LOAD)},
      {D3D11_1DDI_FORMAT_SUPPORT_VERTEX_BUFFER, SUPPORT(IA_VERTEX_BUFFER)},
      {D3D11_1DDI_FORMAT_SUPPORT_BUFFER, SUPPORT(BUFFER)},
      {D3D11_1DDI_FORMAT_SUPPORT_UAV_WRITES, SUPPORT(TYPED_UNORDERED_ACCESS_VIEW)},
      {D3D11_1DDI_FORMAT_SUPPORT_SHADER_GATHER, SUPPORT(SHADER_GATHER) | SUPPORT(SHADER_LOAD)},
   };
   UINT support = 0;

   for (size_t i = 0; i < COM_COUNT(flags); i++)
      support |= (driver & flags[i].driver) == flags[i].driver ? flags[i].api : 0;

   if (format->traits & FORMAT_DEPTH)
      return SUPPORT(DEPTH_STENCIL) | (support & SUPPORT(MULTISAMPLE_RENDERTARGET));
   if (format->code == DXGI_FORMAT_R1_UNORM)
      return SUPPORT(SHADER_SAMPLE_MONO_TEXT);

   /* beyond_level() takes these from the formats that the table does not give them to. */
   support |= SUPPORT(SHADER_SAMPLE_COMPARISON) | SUPPORT(SHADER_GATHER_COMPARISON) |
              SUPPORT(IA_INDEX_BUFFER) | SUPPORT(DISPLAY) | SUPPORT(BACK_BUFFER_CAST);
   if (support & SUPPORT(BUFFER))
      support |= SUPPORT(SO_BUFFER);
   return support;
}

static UINT
beyond_level(const struct format *format, D3D_FEATURE_LEVEL level)
{
   static const UINT uses[FORMAT_USE_COUNT] = {
      [FORMAT_USE_TEXTURE] =
         SUPPORT(TEXTURE2D) | SUPPORT(CPU_LOCKABLE) | SUPPORT(CAST_WITHIN_BIT_LAYOUT),
      [FORMAT_USE_SAMPLE] = SUPPORT(SHADER_SAMPLE) | SUPPORT(SHADER_SAMPLE_MONO_TEXT) |
                            SUPPORT(SHADER_LOAD) | SUPPORT(SHADER_GATHER),
      [FORMAT_USE_CUBE] = SUPPORT(TEXTURECUBE),
      [FORMAT_USE_VOLUME] = SUPPORT(TEXTURE3D),
      [FORMAT_USE_MIP] = SUPPORT(MIP),
      [FORMAT_USE_TARGET] = SUPPORT(RENDER_TARGET) | SUPPORT(DEPTH_STENCIL) |
                            SUPPORT(MULTISAMPLE_RENDERTARGET) | SUPPORT(MULTISAMPLE_RESOLVE),
      [FORMAT_USE_AUTOGEN] = SUPPORT(MIP_AUTOGEN),
      [FORMAT_USE_BLEND] = SUPPORT(BLENDABLE),
      [FORMAT_USE_VERTEX] = SUPPORT(IA_VERTEX_BUFFER),
      [FORMAT_USE_INDEX] = SUPPORT(IA_INDEX_BUFFER),
      [FORMAT_USE_DISPLAY] = SUPPORT(DISPLAY) | SUPPORT(BACK_BUFFER_CAST),
      [FORMAT_USE_COMPARE] = SUPPORT(SHADER_SAMPLE_COMPARISON) | SUPPORT(SHADER_GATHER_COMPARISON),
      [FORMAT_USE_STREAM] = SUPPORT(SO_BUFFER),
   };
   UINT beyond = 0;

   for (unsigned use = 0; use < FORMAT_USE_COUNT; use++)
      beyond |= format_has_use(format, use, level) ? 0 : uses[use];

   if (level < D3D_FEATURE_LEVEL_11_0)
      beyond |= SUPPORT(TYPED_UNORDERED_ACCESS_VIEW) | SUPPORT(SHADER_GATHER_COMPARISON);
   if (level < D3D_FEATURE_LEVEL_10_1)
      beyond |= SUPPORT(SHADER_GATHER);
   if (level < D3D_FEATURE_LEVEL_10_0)
      beyond |= SUPPORT(BUFFER) | SUPPORT(TEXTURE1D) | SUPPORT(SHADER_LOAD) |
                SUPPORT(MULTISAMPLE_LOAD) | SUPPORT(CAST_WITHIN_BIT_LAYOUT) |
                (format->traits & FORMAT_DEPTH ? SUPPORT(CPU_LOCKABLE) : 0);
   return beyond;
}

UINT
d3d11_format_support(const struct d3d11_device *device, DXGI_FORMAT code)
{
   const struct format *format = format_get(FORMAT_DXGI, code);

   if (!format->name)
      return 0;

   const UINT driver = driver_support(device, code);

   if (driver & D3D10_DDI_FORMAT_SUPPORT_NOT_SUPPORTED)
      return 0;
   return (resource_support(format) | pipeline_support(format, driver)) &
          ~beyond_level(format, device->level);
}

UINT
d3d11_format_support2(const struct d3d11_device *device, DXGI_FORMAT format)
{
   const UINT atomics = D3D11_FORMAT_SUPPORT2_UAV_ATOMIC_ADD |
                        D3D11_FORMAT_SUPPORT2_UAV_ATOMIC_BITWISE_OPS |
                        D3D11_FORMAT_SUPPORT2_UAV_ATOMIC_COMPARE_STORE_OR_COMPARE_EXCHANGE |
                        D3D11_FORMAT_SUPPORT2_UAV_ATOMIC_EXCHANGE |
                        D3D11_FORMAT_SUPPORT2_UAV_ATOMIC_SIGNED_MIN_OR_MAX |
                        D3D11_FORMAT_SUPPORT2_UAV_ATOMIC_UNSIGNED_MIN_OR_MAX;
   const bool from_10_0 = device->level >= D3D_FEATURE_LEVEL_10_0;
   UINT support = 0;

   if (from_10_0 &&
       driver_support(device, format) & D3D11_1DDI_FORMAT_SUPPORT_OUTPUT_MERGER_LOGIC_OP)
      support |= D3D11_FORMAT_SUPPORT2_OUTPUT_MERGER_LOGIC_OP;
   if (d3d11_format_support(device, format) & SUPPORT(TEXTURE2D) &&
       (from_10_0 || format_get(FORMAT_DXGI, format)->family != DXGI_FORMAT_R8G8B8A8_TYPELESS))
      support |= D3D11_FORMAT_SUPPORT2_SHAREABLE;
   if (device->level >= D3D_FEATURE_LEVEL_11_0 && d3d11_format_support(device, format) &&
       tile_format_is_supported(format_get(FORMAT_DXGI, format), 1))
      support |= D3D11_FORMAT_SUPPORT2_TILED;
   if (d3d11_format_support(device, format) & SUPPORT(TYPED_UNORDERED_ACCESS_VIEW)) {
      support |= D3D11_FORMAT_SUPPORT2_UAV_TYPED_STORE | D3D11_FORMAT_SUPPORT2_UAV_TYPED_LOAD;
      if (format_has_use(format_get(FORMAT_DXGI, format), FORMAT_USE_ATOMIC, device->level))
         support |= atomics;
   }
   return support;
}

UINT
d3d11_format_quality_levels(const struct d3d11_device *device, DXGI_FORMAT format, UINT samples)
{
   UINT levels = 0;

   if (samples > 1 &&
       !format_has_use(format_get(FORMAT_DXGI, format), FORMAT_USE_TARGET, device->level))
      return 0;
   device->funcs->pfnCheckMultisampleQualityLevels(device->driver->handle, format, samples, 0,
                                                   &levels);
   return levels;
}
