/* SPDX-License-Identifier: MIT */

/* The driver tells only what varies between drivers. The rest follows from the kind of format. */

#include "runtime/d3d10_11/format.h"

#define F(name)       DXGI_FORMAT_##name
#define T(name)       DXGI_FORMAT_##name##_TYPELESS
#define SUPPORT(name) D3D11_FORMAT_SUPPORT_##name

#define IS_AMONG(format, ...) \
   is_among(format, (const DXGI_FORMAT[]){__VA_ARGS__, DXGI_FORMAT_UNKNOWN})

static bool
is_among(DXGI_FORMAT format, const DXGI_FORMAT *list)
{
   while (*list && *list != format)
      list++;
   return *list;
}

struct d3d11_block
d3d11_format_block(DXGI_FORMAT format)
{
   static const struct {
      DXGI_FORMAT first, last;
      struct d3d11_block block;
   } runs[] = {
      {T(R32G32B32A32), F(R32G32B32A32_SINT), {16, 1, 1}},
      {T(R32G32B32), F(R32G32B32_SINT), {12, 1, 1}},
      {T(R16G16B16A16), F(X32_TYPELESS_G8X24_UINT), {8, 1, 1}},
      {T(R10G10B10A2), F(X24_TYPELESS_G8_UINT), {4, 1, 1}},
      {T(R8G8), F(R16_SINT), {2, 1, 1}},
      {F(R1_UNORM), F(R1_UNORM), {1, 8, 1}},
      {F(R9G9B9E5_SHAREDEXP), F(R9G9B9E5_SHAREDEXP), {4, 1, 1}},
      {F(R8G8_B8G8_UNORM), F(G8R8_G8B8_UNORM), {4, 2, 1}},
      {T(BC1), F(BC1_UNORM_SRGB), {8, 4, 4}},
      {T(BC2), F(BC3_UNORM_SRGB), {16, 4, 4}},
      {T(BC4), F(BC4_SNORM), {8, 4, 4}},
      {T(BC5), F(BC5_SNORM), {16, 4, 4}},
      {F(B5G6R5_UNORM), F(B5G5R5A1_UNORM), {2, 1, 1}},
      {F(B8G8R8A8_UNORM), F(B8G8R8X8_UNORM_SRGB), {4, 1, 1}},
      {T(BC6H), F(BC7_UNORM_SRGB), {16, 4, 4}},
      {F(B4G4R4A4_UNORM), F(B4G4R4A4_UNORM), {2, 1, 1}},
   };

   for (size_t i = 0; format && i < COM_COUNT(runs); i++) {
      if (format >= runs[i].first && format <= runs[i].last)
         return runs[i].block;
   }
   return (struct d3d11_block){1, 1, 1};
}

bool
d3d11_format_is_typeless(DXGI_FORMAT format)
{
   return IS_AMONG(format, T(R32G32B32A32), T(R32G32B32), T(R16G16B16A16), T(R32G32), T(R32G8X24),
                   T(R10G10B10A2), T(R8G8B8A8), T(R16G16), T(R32), T(R24G8), T(R8G8), T(R16), T(R8),
                   T(BC1), T(BC2), T(BC3), T(BC4), T(BC5), T(BC6H), T(BC7), T(B8G8R8A8),
                   T(B8G8R8X8));
}

bool
d3d11_format_is_depth(DXGI_FORMAT format)
{
   return IS_AMONG(format, F(D16_UNORM), F(D24_UNORM_S8_UINT), F(D32_FLOAT),
                   F(D32_FLOAT_S8X24_UINT));
}

bool
d3d11_format_has_stencil(DXGI_FORMAT format)
{
   return IS_AMONG(format, F(D24_UNORM_S8_UINT), F(X24_TYPELESS_G8_UINT), F(D32_FLOAT_S8X24_UINT),
                   F(X32_TYPELESS_G8X24_UINT));
}

static UINT
driver_support(const struct d3d11_device *device, DXGI_FORMAT format)
{
   UINT support = 0;

   device->funcs->pfnCheckFormatSupport(device->driver->handle, format, &support);
   return support;
}

static UINT
resource_support(DXGI_FORMAT format)
{
   const bool depth_stencil = (format >= T(R32G8X24) && format <= F(X32_TYPELESS_G8X24_UINT)) ||
                              (format >= T(R24G8) && format <= F(X24_TYPELESS_G8_UINT));
   UINT support = SUPPORT(TEXTURE2D) | SUPPORT(CPU_LOCKABLE);

   if (format == F(R1_UNORM))
      return support;

   support |= SUPPORT(TEXTURECUBE) | SUPPORT(MIP);
   if (d3d11_format_block(format).height == 1)
      support |= SUPPORT(TEXTURE1D);
   if (!depth_stencil && !d3d11_format_is_depth(format))
      support |= SUPPORT(TEXTURE3D);
   if (!IS_AMONG(format, F(R11G11B10_FLOAT), F(A8_UNORM), F(R9G9B9E5_SHAREDEXP), F(R8G8_B8G8_UNORM),
                 F(G8R8_G8B8_UNORM), F(B5G6R5_UNORM), F(B5G5R5A1_UNORM), F(B4G4R4A4_UNORM)))
      support |= SUPPORT(CAST_WITHIN_BIT_LAYOUT);
   return support;
}

static UINT
pipeline_support(DXGI_FORMAT format, UINT driver)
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

   if (d3d11_format_is_depth(format))
      return SUPPORT(DEPTH_STENCIL) | (support & SUPPORT(MULTISAMPLE_RENDERTARGET));
   if (format == F(R1_UNORM))
      return SUPPORT(SHADER_SAMPLE_MONO_TEXT);

   if (IS_AMONG(format, F(R16_UNORM), T(R24_UNORM_X8), F(R32_FLOAT), T(R32_FLOAT_X8X24)))
      support |= SUPPORT(SHADER_SAMPLE_COMPARISON) | SUPPORT(SHADER_GATHER_COMPARISON);
   if (IS_AMONG(format, F(R16_UINT), F(R32_UINT)))
      support |= SUPPORT(IA_INDEX_BUFFER);
   if (support & SUPPORT(BUFFER) &&
       (format <= F(R32G32B32_SINT) || (format >= F(R32G32_FLOAT) && format <= F(R32G32_SINT)) ||
        (format >= F(R32_FLOAT) && format <= F(R32_SINT))))
      support |= SUPPORT(SO_BUFFER);
   if (IS_AMONG(format, F(R8G8B8A8_UNORM), F(R8G8B8A8_UNORM_SRGB), F(B8G8R8A8_UNORM),
                F(B8G8R8A8_UNORM_SRGB), F(R10G10B10A2_UNORM), F(R16G16B16A16_FLOAT),
                F(R10G10B10_XR_BIAS_A2_UNORM)))
      support |= SUPPORT(DISPLAY) | SUPPORT(BACK_BUFFER_CAST);
   return support;
}

/* What Direct3D 9's hardware could not do. */
static UINT
beyond_level_9(D3D_FEATURE_LEVEL level, DXGI_FORMAT format)
{
   UINT beyond = SUPPORT(BUFFER) | SUPPORT(SO_BUFFER) | SUPPORT(TEXTURE1D) | SUPPORT(SHADER_LOAD) |
                 SUPPORT(MULTISAMPLE_LOAD) | SUPPORT(SHADER_SAMPLE_COMPARISON);

   if (!IS_AMONG(format, F(R8G8B8A8_UNORM), F(R8G8B8A8_UNORM_SRGB), F(B8G8R8A8_UNORM),
                 F(B8G8R8A8_UNORM_SRGB), F(B8G8R8X8_UNORM), F(B8G8R8X8_UNORM_SRGB), F(R8G8_UNORM),
                 F(R8_UNORM), F(A8_UNORM), F(B5G6R5_UNORM))) {
      beyond |= SUPPORT(DISPLAY);
      if (format != F(R16G16B16A16_FLOAT) || level < D3D_FEATURE_LEVEL_9_3)
         beyond |= SUPPORT(BLENDABLE);
   }
   if (!IS_AMONG(format, F(R32G32B32A32_FLOAT), F(R32G32B32_FLOAT), F(R32G32_FLOAT), F(R32_FLOAT),
                 F(R16G16B16A16_SNORM), F(R16G16B16A16_SINT), F(R16G16_SNORM), F(R16G16_SINT),
                 F(R8G8B8A8_UNORM), F(R8G8B8A8_UINT)) &&
       (level < D3D_FEATURE_LEVEL_9_3 || !IS_AMONG(format, F(R16G16B16A16_FLOAT), F(R16G16_FLOAT))))
      beyond |= SUPPORT(IA_VERTEX_BUFFER);
   if (format == F(R32_UINT) && level < D3D_FEATURE_LEVEL_9_2)
      beyond |= SUPPORT(IA_INDEX_BUFFER);
   return beyond;
}

static UINT
beyond_level(D3D_FEATURE_LEVEL level, DXGI_FORMAT format)
{
   UINT beyond = 0;

   if (level < D3D_FEATURE_LEVEL_11_0) {
      if (format >= T(BC6H) && format <= F(BC7_UNORM_SRGB))
         return ~0u;
      beyond |= SUPPORT(TYPED_UNORDERED_ACCESS_VIEW) | SUPPORT(SHADER_GATHER_COMPARISON);
   }
   if (level < D3D_FEATURE_LEVEL_10_1) {
      beyond |= SUPPORT(SHADER_GATHER);
      if (IS_AMONG(format, F(R16G16B16A16_SNORM), F(R16G16_SNORM), F(R16_SNORM), F(R8G8B8A8_SNORM),
                   F(R8G8_SNORM), F(R8_SNORM)))
         beyond |= SUPPORT(BLENDABLE);
   }
   return level < D3D_FEATURE_LEVEL_10_0 ? beyond | beyond_level_9(level, format) : beyond;
}

UINT
d3d11_format_support(const struct d3d11_device *device, DXGI_FORMAT format)
{
   const UINT driver = driver_support(device, format);

   if (driver & D3D10_DDI_FORMAT_SUPPORT_NOT_SUPPORTED)
      return 0;
   return (resource_support(format) | pipeline_support(format, driver)) &
          ~beyond_level(device->level, format);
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
   UINT support = 0;

   if (driver_support(device, format) & D3D11_1DDI_FORMAT_SUPPORT_OUTPUT_MERGER_LOGIC_OP)
      support |= D3D11_FORMAT_SUPPORT2_OUTPUT_MERGER_LOGIC_OP;
   if (d3d11_format_support(device, format) & SUPPORT(TYPED_UNORDERED_ACCESS_VIEW)) {
      support |= D3D11_FORMAT_SUPPORT2_UAV_TYPED_STORE | D3D11_FORMAT_SUPPORT2_UAV_TYPED_LOAD;
      support |= IS_AMONG(format, F(R32_UINT), F(R32_SINT)) ? atomics : 0;
   }
   return support;
}

UINT
d3d11_format_quality_levels(const struct d3d11_device *device, DXGI_FORMAT format, UINT samples)
{
   UINT levels = 0;

   device->funcs->pfnCheckMultisampleQualityLevels(device->driver->handle, format, samples, 0,
                                                   &levels);
   return levels;
}
