/* SPDX-License-Identifier: MIT */

#include "umd/d3d10_11/format.h"

#include "format/tile_layout.h"
#include "umd/d3d10_11/entries.h"
#include "umd/gallium/format.h"
#include "util/format/u_format.h"

static const struct d3d10_format formats[] = {
#include "format_d3d10.inc"
};

const struct d3d10_format *
d3d10_format_find(DXGI_FORMAT format)
{
   return (unsigned)format < ARRAY_SIZE(formats) && formats[format].name ? &formats[format] : NULL;
}

const struct format *
d3d10_format_facts(const struct d3d10_format *format)
{
   return format_get(FORMAT_DXGI, format - formats);
}

const struct d3d10_format *
d3d10_format_require(struct d3d10_device *device, DXGI_FORMAT format)
{
   const struct d3d10_format *found = d3d10_format_find(format);

   if (!found)
      d3d10_invalid(device, "format %s is not supported", format_name(FORMAT_DXGI, format).text);
   return found;
}

static unsigned
typed_caps(struct d3d10_device *device, const struct d3d10_format *format)
{
   const unsigned caps = umd_format_caps(device->context.screen, format->pipe);
   const struct format *facts = d3d10_format_facts(format);
   const uint32_t traits = facts->traits;
   const unsigned sampling = UMD_FORMAT_TEXTURE | UMD_FORMAT_FILTER;
   const unsigned drawing = UMD_FORMAT_RENDER_TARGET | UMD_FORMAT_BLEND;

   /* These are what its views can do. */
   if (traits & FORMAT_OPAQUE)
      return 0;
   if (facts->views[0])
      return caps &
             (sampling | UMD_FORMAT_IMAGE | (facts->levels[FORMAT_USE_TARGET] ? drawing : 0));

   /* Gallium has one format for testing depth and for reading it, where DXGI has two. */
   if (traits & FORMAT_DEPTH)
      return caps & ~sampling;
   if (traits & FORMAT_PAIRED)
      return (traits & FORMAT_STENCIL ? UMD_FORMAT_TEXTURE : sampling) | UMD_FORMAT_MULTISAMPLE;
   return caps;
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

/* Section 5.3.9.5 */
bool
d3d10_format_is_editable(const struct d3d10_format *format)
{
   switch (format - formats) {
   case DXGI_FORMAT_R10G10B10A2_TYPELESS:
   case DXGI_FORMAT_R8G8B8A8_TYPELESS:
   case DXGI_FORMAT_B8G8R8A8_TYPELESS:
   case DXGI_FORMAT_B8G8R8X8_TYPELESS:
   case DXGI_FORMAT_R16G16_TYPELESS:
      return true;
   default:
      return false;
   }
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
   return id == DXGI_FORMAT_UNKNOWN || format_get(FORMAT_DXGI, id)->name ||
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
   if (!check_exists(device, id, E_FAIL) || !format || format->typeless ||
       id == DXGI_FORMAT_R10G10B10_XR_BIAS_A2_UNORM)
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
   if (device->version >= D3D10_VERSION_WDDM_1_3 &&
       tile_format_is_supported(format_get(FORMAT_DXGI, id), 1))
      *support |= D3DWDDM1_3DDI_FORMAT_SUPPORT_TILED;
}

void
wddm1_3_check_multisample_quality_levels(D3D10DDI_HDEVICE handle, DXGI_FORMAT id, UINT samples,
                                         UINT flags, UINT *levels)
{
   struct d3d10_device *device = d3d10_device(handle);
   const struct d3d10_format *format = d3d10_format_find(id);

   if (!d3d10_check_pointer(device, levels, "the place for the quality levels"))
      return;

   const bool suits_flags =
      !flags || (flags == D3DWDDM1_3DDI_CHECK_MULTISAMPLE_QUALITY_LEVELS_TILED_RESOURCE &&
                 tile_format_is_supported(format_get(FORMAT_DXGI, id), samples));

   *levels = check_exists(device, id, E_INVALIDARG) && format && suits_flags &&
             (samples == 1 || (umd_is_sample_count(samples) &&
                               d3d10_format_caps(device, format) & UMD_FORMAT_MULTISAMPLE));
}
