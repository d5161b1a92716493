/* SPDX-License-Identifier: MIT */

#include "umd/d3d10_11/format.h"

#include "umd/d3d10_11/entries.h"
#include "umd/gallium/format.h"
#include "util/format/u_format.h"

#define ROW(name, pipe, family, typeless) \
   [DXGI_FORMAT_##name] = {#name, PIPE_FORMAT_##pipe, DXGI_FORMAT_##family, typeless}
#define TYPELESS(family, pipe)     ROW(family##_TYPELESS, pipe, family##_TYPELESS, true)
#define MEMBER(family, name, pipe) ROW(name, pipe, family##_TYPELESS, false)
#define SINGLE(name, pipe)         ROW(name, pipe, name, false)

static const struct d3d10_format formats[] = {
   TYPELESS(R32G32B32A32, R32G32B32A32_FLOAT),
   MEMBER(R32G32B32A32, R32G32B32A32_FLOAT, R32G32B32A32_FLOAT),
   MEMBER(R32G32B32A32, R32G32B32A32_UINT, R32G32B32A32_UINT),
   MEMBER(R32G32B32A32, R32G32B32A32_SINT, R32G32B32A32_SINT),

   TYPELESS(R32G32B32, R32G32B32_FLOAT),
   MEMBER(R32G32B32, R32G32B32_FLOAT, R32G32B32_FLOAT),
   MEMBER(R32G32B32, R32G32B32_UINT, R32G32B32_UINT),
   MEMBER(R32G32B32, R32G32B32_SINT, R32G32B32_SINT),

   TYPELESS(R16G16B16A16, R16G16B16A16_FLOAT),
   MEMBER(R16G16B16A16, R16G16B16A16_FLOAT, R16G16B16A16_FLOAT),
   MEMBER(R16G16B16A16, R16G16B16A16_UNORM, R16G16B16A16_UNORM),
   MEMBER(R16G16B16A16, R16G16B16A16_UINT, R16G16B16A16_UINT),
   MEMBER(R16G16B16A16, R16G16B16A16_SNORM, R16G16B16A16_SNORM),
   MEMBER(R16G16B16A16, R16G16B16A16_SINT, R16G16B16A16_SINT),

   TYPELESS(R32G32, R32G32_FLOAT),
   MEMBER(R32G32, R32G32_FLOAT, R32G32_FLOAT),
   MEMBER(R32G32, R32G32_UINT, R32G32_UINT),
   MEMBER(R32G32, R32G32_SINT, R32G32_SINT),

   TYPELESS(R32G8X24, Z32_FLOAT_S8X24_UINT),
   MEMBER(R32G8X24, D32_FLOAT_S8X24_UINT, Z32_FLOAT_S8X24_UINT),
   MEMBER(R32G8X24, R32_FLOAT_X8X24_TYPELESS, Z32_FLOAT_S8X24_UINT),
   MEMBER(R32G8X24, X32_TYPELESS_G8X24_UINT, X32_S8X24_UINT),

   TYPELESS(R10G10B10A2, R10G10B10A2_UNORM),
   MEMBER(R10G10B10A2, R10G10B10A2_UNORM, R10G10B10A2_UNORM),
   MEMBER(R10G10B10A2, R10G10B10A2_UINT, R10G10B10A2_UINT),

   TYPELESS(R8G8B8A8, R8G8B8A8_UNORM),
   MEMBER(R8G8B8A8, R8G8B8A8_UNORM, R8G8B8A8_UNORM),
   MEMBER(R8G8B8A8, R8G8B8A8_UNORM_SRGB, R8G8B8A8_SRGB),
   MEMBER(R8G8B8A8, R8G8B8A8_UINT, R8G8B8A8_UINT),
   MEMBER(R8G8B8A8, R8G8B8A8_SNORM, R8G8B8A8_SNORM),
   MEMBER(R8G8B8A8, R8G8B8A8_SINT, R8G8B8A8_SINT),

   TYPELESS(R16G16, R16G16_FLOAT),
   MEMBER(R16G16, R16G16_FLOAT, R16G16_FLOAT),
   MEMBER(R16G16, R16G16_UNORM, R16G16_UNORM),
   MEMBER(R16G16, R16G16_UINT, R16G16_UINT),
   MEMBER(R16G16, R16G16_SNORM, R16G16_SNORM),
   MEMBER(R16G16, R16G16_SINT, R16G16_SINT),

   TYPELESS(R32, R32_FLOAT),
   MEMBER(R32, R32_FLOAT, R32_FLOAT),
   MEMBER(R32, D32_FLOAT, Z32_FLOAT),
   MEMBER(R32, R32_UINT, R32_UINT),
   MEMBER(R32, R32_SINT, R32_SINT),

   TYPELESS(R24G8, Z24_UNORM_S8_UINT),
   MEMBER(R24G8, D24_UNORM_S8_UINT, Z24_UNORM_S8_UINT),
   MEMBER(R24G8, R24_UNORM_X8_TYPELESS, Z24X8_UNORM),
   MEMBER(R24G8, X24_TYPELESS_G8_UINT, X24S8_UINT),

   TYPELESS(R8G8, R8G8_UNORM),
   MEMBER(R8G8, R8G8_UNORM, R8G8_UNORM),
   MEMBER(R8G8, R8G8_UINT, R8G8_UINT),
   MEMBER(R8G8, R8G8_SNORM, R8G8_SNORM),
   MEMBER(R8G8, R8G8_SINT, R8G8_SINT),

   TYPELESS(R16, R16_UNORM),
   MEMBER(R16, R16_UNORM, R16_UNORM),
   MEMBER(R16, R16_FLOAT, R16_FLOAT),
   MEMBER(R16, D16_UNORM, Z16_UNORM),
   MEMBER(R16, R16_UINT, R16_UINT),
   MEMBER(R16, R16_SNORM, R16_SNORM),
   MEMBER(R16, R16_SINT, R16_SINT),

   TYPELESS(R8, R8_UNORM),
   MEMBER(R8, R8_UNORM, R8_UNORM),
   MEMBER(R8, R8_UINT, R8_UINT),
   MEMBER(R8, R8_SNORM, R8_SNORM),
   MEMBER(R8, R8_SINT, R8_SINT),

   TYPELESS(BC1, DXT1_RGBA),
   MEMBER(BC1, BC1_UNORM, DXT1_RGBA),
   MEMBER(BC1, BC1_UNORM_SRGB, DXT1_SRGBA),

   TYPELESS(BC2, DXT3_RGBA),
   MEMBER(BC2, BC2_UNORM, DXT3_RGBA),
   MEMBER(BC2, BC2_UNORM_SRGB, DXT3_SRGBA),

   TYPELESS(BC3, DXT5_RGBA),
   MEMBER(BC3, BC3_UNORM, DXT5_RGBA),
   MEMBER(BC3, BC3_UNORM_SRGB, DXT5_SRGBA),

   TYPELESS(BC4, RGTC1_UNORM),
   MEMBER(BC4, BC4_UNORM, RGTC1_UNORM),
   MEMBER(BC4, BC4_SNORM, RGTC1_SNORM),

   TYPELESS(BC5, RGTC2_UNORM),
   MEMBER(BC5, BC5_UNORM, RGTC2_UNORM),
   MEMBER(BC5, BC5_SNORM, RGTC2_SNORM),

   TYPELESS(BC6H, BPTC_RGB_UFLOAT),
   MEMBER(BC6H, BC6H_UF16, BPTC_RGB_UFLOAT),
   MEMBER(BC6H, BC6H_SF16, BPTC_RGB_FLOAT),

   TYPELESS(BC7, BPTC_RGBA_UNORM),
   MEMBER(BC7, BC7_UNORM, BPTC_RGBA_UNORM),
   MEMBER(BC7, BC7_UNORM_SRGB, BPTC_SRGBA),

   TYPELESS(B8G8R8A8, B8G8R8A8_UNORM),
   MEMBER(B8G8R8A8, B8G8R8A8_UNORM, B8G8R8A8_UNORM),
   MEMBER(B8G8R8A8, B8G8R8A8_UNORM_SRGB, B8G8R8A8_SRGB),

   TYPELESS(B8G8R8X8, B8G8R8X8_UNORM),
   MEMBER(B8G8R8X8, B8G8R8X8_UNORM, B8G8R8X8_UNORM),
   MEMBER(B8G8R8X8, B8G8R8X8_UNORM_SRGB, B8G8R8X8_SRGB),

   SINGLE(R11G11B10_FLOAT, R11G11B10_FLOAT),
   SINGLE(A8_UNORM, A8_UNORM),
   SINGLE(R1_UNORM, R1_UNORM),
   SINGLE(R9G9B9E5_SHAREDEXP, R9G9B9E5_FLOAT),
   SINGLE(R8G8_B8G8_UNORM, R8G8_B8G8_UNORM),
   SINGLE(G8R8_G8B8_UNORM, G8R8_G8B8_UNORM),
   SINGLE(B5G6R5_UNORM, B5G6R5_UNORM),
   SINGLE(B5G5R5A1_UNORM, B5G5R5A1_UNORM),
   SINGLE(B4G4R4A4_UNORM, B4G4R4A4_UNORM),
};

const struct d3d10_format *
d3d10_format_find(DXGI_FORMAT format)
{
   return (unsigned)format < ARRAY_SIZE(formats) && formats[format].name ? &formats[format] : NULL;
}

const struct d3d10_format *
d3d10_format_require(struct d3d10_device *device, DXGI_FORMAT format)
{
   const struct d3d10_format *found = d3d10_format_find(format);

   if (!found)
      d3d10_invalid(device, "format %u is not supported", format);
   return found;
}

static unsigned
typed_caps(struct d3d10_device *device, const struct d3d10_format *format)
{
   const unsigned caps = umd_format_caps(device->context.screen, format->pipe);
   const unsigned sampling = UMD_FORMAT_TEXTURE | UMD_FORMAT_FILTER;

   /* Gallium has one format for testing depth and for reading it, where DXGI has two. */
   switch (format - formats) {
   case DXGI_FORMAT_D16_UNORM:
   case DXGI_FORMAT_D24_UNORM_S8_UINT:
   case DXGI_FORMAT_D32_FLOAT:
   case DXGI_FORMAT_D32_FLOAT_S8X24_UINT:
      return caps & ~sampling;
   case DXGI_FORMAT_R24_UNORM_X8_TYPELESS:
   case DXGI_FORMAT_R32_FLOAT_X8X24_TYPELESS:
      return sampling | UMD_FORMAT_MULTISAMPLE;
   case DXGI_FORMAT_X24_TYPELESS_G8_UINT:
   case DXGI_FORMAT_X32_TYPELESS_G8X24_UINT:
      return UMD_FORMAT_TEXTURE | UMD_FORMAT_MULTISAMPLE;
   default:
      return caps;
   }
}

unsigned
d3d10_format_caps(struct d3d10_device *device, const struct d3d10_format *format)
{
   if (!format->typeless)
      return typed_caps(device, format);

   unsigned caps = 0;
   for (unsigned i = 0; i < ARRAY_SIZE(formats); i++) {
      if (formats[i].family == format->family && !formats[i].typeless)
         caps |= typed_caps(device, &formats[i]);
   }
   return caps;
}

/* Section 19.5.3: integer texels may stand for blocks of their size, and for shared exponents. */
static bool
can_stand_for(const struct d3d10_format *plain, const struct d3d10_format *packed)
{
   if (util_format_get_blocksize(plain->pipe) != util_format_get_blocksize(packed->pipe))
      return false;
   if (packed->family == DXGI_FORMAT_R9G9B9E5_SHAREDEXP)
      return plain->family == DXGI_FORMAT_R32_TYPELESS;

   return util_format_is_compressed(packed->pipe) &&
          (plain->family == DXGI_FORMAT_R16G16B16A16_TYPELESS ||
           plain->family == DXGI_FORMAT_R32G32_TYPELESS ||
           plain->family == DXGI_FORMAT_R32G32B32A32_TYPELESS);
}

bool
d3d10_format_can_copy(const struct d3d10_format *a, const struct d3d10_format *b)
{
   return a->family == b->family || can_stand_for(a, b) || can_stand_for(b, a);
}

static bool
check_exists(struct d3d10_device *device, DXGI_FORMAT id, HRESULT result)
{
   return (unsigned)id <= DXGI_FORMAT_B4G4R4A4_UNORM ||
          (id >= DXGI_FORMAT_P208 && id <= DXGI_FORMAT_V408) ||
          d3d10_fail(device, result, "format %u does not exist", id);
}

void
d3d10_check_format_support(D3D10DDI_HDEVICE handle, DXGI_FORMAT id, UINT *support)
{
   struct d3d10_device *device = d3d10_device(handle);
   const struct d3d10_format *format = d3d10_format_find(id);

   if (!d3d10_check_pointer(device, support, "the place for the format's support"))
      return;

   *support = format ? 0 : D3D10_DDI_FORMAT_SUPPORT_NOT_SUPPORTED;
   if (!check_exists(device, id, E_FAIL) || !format || format->typeless)
      return;

   const unsigned caps = typed_caps(device, format);
   const bool multisample = caps & UMD_FORMAT_MULTISAMPLE;

   if (caps & UMD_FORMAT_FILTER)
      *support |= D3D10_DDI_FORMAT_SUPPORT_SHADER_SAMPLE;
   if (caps & UMD_FORMAT_RENDER_TARGET)
      *support |= D3D10_DDI_FORMAT_SUPPORT_RENDERTARGET;
   if (caps & UMD_FORMAT_BLEND)
      *support |= D3D10_DDI_FORMAT_SUPPORT_BLENDABLE;
   if (multisample && caps & (UMD_FORMAT_RENDER_TARGET | UMD_FORMAT_DEPTH_STENCIL))
      *support |= D3D10_DDI_FORMAT_SUPPORT_MULTISAMPLE_RENDERTARGET;
   if (multisample && caps & UMD_FORMAT_TEXTURE)
      *support |= D3D10_DDI_FORMAT_SUPPORT_MULTISAMPLE_LOAD;

   if (device->version < D3D10_VERSION_11_1)
      return;

   if (caps & UMD_FORMAT_VERTEX)
      *support |= D3D11_1DDI_FORMAT_SUPPORT_VERTEX_BUFFER | D3D11_1DDI_FORMAT_SUPPORT_BUFFER;
   if (caps & UMD_FORMAT_IMAGE)
      *support |= D3D11_1DDI_FORMAT_SUPPORT_UAV_WRITES;
   if (caps & UMD_FORMAT_RENDER_TARGET && util_format_is_pure_uint(format->pipe))
      *support |= D3D11_1DDI_FORMAT_SUPPORT_OUTPUT_MERGER_LOGIC_OP;
   if (caps & UMD_FORMAT_TEXTURE && id != DXGI_FORMAT_R1_UNORM)
      *support |= D3D11_1DDI_FORMAT_SUPPORT_SHADER_GATHER;
}

void
wddm1_3_check_multisample_quality_levels(D3D10DDI_HDEVICE handle, DXGI_FORMAT id, UINT samples,
                                         UINT flags, UINT *levels)
{
   struct d3d10_device *device = d3d10_device(handle);
   const struct d3d10_format *format = d3d10_format_find(id);

   if (!d3d10_check_pointer(device, levels, "the place for the quality levels"))
      return;

   /* The only flag asks about tiled resources. */
   *levels = check_exists(device, id, E_INVALIDARG) && format && !flags &&
             (samples == 1 || (samples == UMD_SAMPLE_COUNT &&
                               d3d10_format_caps(device, format) & UMD_FORMAT_MULTISAMPLE));
}
