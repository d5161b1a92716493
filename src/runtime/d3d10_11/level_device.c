/* SPDX-License-Identifier: MIT */

/* What a device of a low feature level does not create. */

#include "runtime/d3d10_11/level.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "format/format.h"
#include "runtime/layer/layer.h"

#define LEVEL(name) D3D_FEATURE_LEVEL_##name
#define BIND(name)  D3D11_BIND_##name
#define MISC(name)  D3D11_RESOURCE_MISC_##name

const struct d3d11_limits *
d3d11_limits(const struct d3d11_device *device)
{
   static const struct {
      D3D_FEATURE_LEVEL level;
      struct d3d11_limits limits;
   } rows[] = {
      {LEVEL(11_0), {16384, 16384, 2048, 2048, 32, 8, 16, UINT32_MAX}},
      {LEVEL(10_1), {8192, 8192, 2048, 512, 32, 8, 16, UINT32_MAX}},
      {LEVEL(10_0), {8192, 8192, 2048, 512, 16, 8, 16, UINT32_MAX}},
      {LEVEL(9_3), {4096, 4096, 256, 6, 16, 4, 16, 1048575}},
      {LEVEL(9_2), {2048, 512, 256, 6, 16, 1, 16, 1048575}},
      {0, {2048, 512, 256, 6, 16, 1, 2, 65535}},
   };
   size_t i = 0;

   while (device->level < rows[i].level)
      i++;
   return &rows[i].limits;
}

/* Section 7.18.15.1: level 9 has these, although no cap of their formats says so. */
static bool
is_shadow_map(const struct d3d11_resource_desc *desc)
{
   return desc->bind & BIND(DEPTH_STENCIL) &&
          (desc->format == DXGI_FORMAT_R16_TYPELESS || desc->format == DXGI_FORMAT_R24G8_TYPELESS);
}

static const char *
check_format(D3D_FEATURE_LEVEL level, const struct d3d11_resource_desc *desc)
{
   const struct {
      enum format_use use;
      bool is_needed;
      const char *fault;
      enum layer_id id;
   } uses[] = {
      {FORMAT_USE_TEXTURE, true, "the device has no textures of the format"},
      {FORMAT_USE_SAMPLE, desc->bind & BIND(SHADER_RESOURCE), "the device cannot sample the format",
       LAYER_ID_CREATERESOURCE_NOT_BINDABLE_AS_SHADER_RESOURCE},
      {FORMAT_USE_CUBE, desc->misc & MISC(TEXTURECUBE), "the device has no cubes of the format"},
      {FORMAT_USE_VOLUME, desc->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D,
       "the device has no volumes of the format"},
      {FORMAT_USE_MIP, desc->levels > 1, "the device has no mips of the format",
       desc->bind & BIND(DEPTH_STENCIL)
          ? LAYER_ID_CREATERESOURCE_ONLY_SINGLE_MIP_LEVEL_DEPTH_STENCIL_SUPPORTED
          : LAYER_ID_UNKNOWN},
      {FORMAT_USE_TARGET, desc->bind & (BIND(RENDER_TARGET) | BIND(DEPTH_STENCIL)),
       "the device has no targets of the format",
       LAYER_ID_CREATERESOURCE_NOT_BINDABLE_AS_RENDER_TARGET},
      {FORMAT_USE_AUTOGEN, desc->misc & MISC(GENERATE_MIPS),
       "the device cannot generate mips of the format"},
   };

   for (size_t i = 0; i < COM_COUNT(uses) && !is_shadow_map(desc); i++) {
      if (uses[i].is_needed &&
          !format_has_use(format_get(FORMAT_DXGI, desc->format), uses[i].use, level)) {
         if (uses[i].id && level < LEVEL(10_0))
            layer_suspect(uses[i].id);
         return uses[i].fault;
      }
   }
   return NULL;
}

static const char *
check_level_9_texture(const struct d3d11_resource_desc *desc)
{
   const struct format *format = format_get(FORMAT_DXGI, desc->format);
   const bool is_cube = desc->misc & MISC(TEXTURECUBE);
   const bool is_volume = desc->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D;

   if (desc->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D)
      return LAYER_FAULT(CREATERESOURCE_NO_TEXTURE_1D, "1D textures need feature level 10_0");
   if (desc->layers > 1 && !is_cube)
      return LAYER_FAULT(CREATERESOURCE_NO_ARRAYS, "arrays need feature level 10_0");
   if ((desc->levels > 1 || is_cube || is_volume) && !d3d11_resource_is_power_of_two(desc))
      return LAYER_FAULT(
         CREATERESOURCE_NON_POW_2_MIPMAP,
         "at feature level 9, the sides of mipmaps, cubes and volumes are powers of two");
   if (!desc->bind && desc->usage != D3D11_USAGE_STAGING && !(format->traits & FORMAT_VIDEO))
      return "at feature level 9, only a staging texture has no bind flags";
   if (desc->bind & BIND(DEPTH_STENCIL) ? desc->levels > 1 || is_cube
                                        : format->traits & FORMAT_DEPTH)
      return LAYER_FAULT(CREATERESOURCE_ONLY_SINGLE_MIP_LEVEL_DEPTH_STENCIL_SUPPORTED,
                         "at feature level 9, depth is only in a target of one level and one face");
   if (desc->bind & BIND(SHADER_RESOURCE) && desc->samples.Count > 1)
      return LAYER_FAULT(CREATERESOURCE_MSAA_PRECLUDES_SHADER_RESOURCE,
                         "a multisampled shader resource needs feature level 10_0");
   if (desc->misc & D3D11_SHARING_FLAGS && format->family == DXGI_FORMAT_R8G8B8A8_TYPELESS)
      return LAYER_FAULT(CREATERESOURCE_DXGI_FORMAT_R8G8B8A8_CANNOT_BE_SHARED,
                         "sharing R8G8B8A8 needs feature level 10_0");
   return NULL;
}

static const char *
check_texture(const struct d3d11_device *device, const struct d3d11_resource_desc *desc)
{
   const struct d3d11_limits *limits = d3d11_limits(device);
   const UINT side = desc->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D ? limits->volume_side
                     : desc->misc & MISC(TEXTURECUBE)                      ? limits->cube_side
                                                                           : limits->side;
   const UINT depth_texture = BIND(DEPTH_STENCIL) | BIND(SHADER_RESOURCE);
   const char *fault = check_format(device->level, desc);

   if (!fault && d3d11_is_level_9(device))
      fault = check_level_9_texture(desc);
   if (fault)
      return fault;

   if (desc->width > side || desc->height > side || desc->depth > side ||
       desc->layers > limits->layers) {
      if (d3d11_is_level_9(device))
         layer_suspect(LAYER_ID_CREATERESOURCE_DIMENSION_EXCEEDS_FEATURE_LEVEL_DEFINITION);
      return "the texture is larger than the feature level allows";
   }
   if (device->level < LEVEL(10_1) && desc->samples.Count > 1 &&
       (desc->bind & depth_texture) == depth_texture)
      return "multisampled depth as a shader resource needs feature level 10_1";
   return NULL;
}

const char *
d3d11_level_check_resource(const struct d3d11_device *device,
                           const struct d3d11_resource_desc *desc)
{
   const bool is_untyped = desc->misc & (MISC(BUFFER_ALLOW_RAW_VIEWS) | MISC(BUFFER_STRUCTURED));

   if (device->level < LEVEL(11_0)) {
      if (desc->bind & BIND(UNORDERED_ACCESS) && !is_untyped)
         return "below feature level 11_0, only raw and structured buffers have unordered access";
      if (desc->misc & (MISC(DRAWINDIRECT_ARGS) | MISC(RESOURCE_CLAMP)))
         return "indirect arguments and LOD clamps need feature level 11_0";
      if (desc->usage == D3D11_USAGE_DEFAULT && desc->cpu_access)
         return "CPU access to a resource of default usage needs feature level 11_0";
   }
   if (desc->dimension != D3D11_RESOURCE_DIMENSION_BUFFER)
      return check_texture(device, desc);

   if (d3d11_is_level_9(device) &&
       (is_untyped || (desc->usage != D3D11_USAGE_STAGING && desc->bind != BIND(VERTEX_BUFFER) &&
                       desc->bind != BIND(INDEX_BUFFER) && desc->bind != BIND(CONSTANT_BUFFER))))
      return LAYER_FAULT(
         CREATERESOURCE_ONLY_VB_IB_FOR_BUFFERS,
         "at feature level 9, a buffer holds either vertices, indices or constants");
   return NULL;
}

static const char *
check_level_9_view(const struct d3d11_view *view)
{
   const struct d3d11_resource_desc *resource = &view->resource->desc;
   const struct d3d11_range *range = &view->range;

   if (view->kind == D3D11_VIEW_RENDER_TARGET &&
       resource->dimension != D3D11_RESOURCE_DIMENSION_TEXTURE2D)
      return "at feature level 9, only a 2D texture is a render target";
   if (view->kind != D3D11_VIEW_SHADER_RESOURCE)
      return NULL;

   if (range->first_level + range->levels != resource->levels)
      return LAYER_FAULT(CREATESHADERRESOURCEVIEW_MUST_USE_LOWEST_LOD,
                         "at feature level 9, a shader resource view ends at the smallest level");
   if (resource->misc & MISC(TEXTURECUBE) && !view->is_cube)
      return LAYER_FAULT(CREATESHADERRESOURCEVIEW_CUBES_MUST_HAVE_6_SIDES,
                         "at feature level 9, a shader sees a cube only as a cube");
   if (is_shadow_map(resource) &&
       !format_get(FORMAT_DXGI, view->desc.format)->levels[FORMAT_USE_COMPARE])
      return "at feature level 9, a shader sees only a depth buffer's depth";
   return NULL;
}

const char *
d3d11_level_check_view(const struct d3d11_view *view)
{
   const struct d3d11_device *device = view->child.device;

   if (device->level >= LEVEL(11_0))
      return NULL;
   if (view->kind == D3D11_VIEW_DEPTH_STENCIL && view->flags)
      return LAYER_FAULT(CREATEDEPTHSTENCILVIEW_INVALIDFLAGS,
                         "read-only depth and stencil need feature level 11_0");
   if (view->kind == D3D11_VIEW_UNORDERED_ACCESS) {
      const bool is_raw = view->flags & D3D11_BUFFER_UAV_FLAG_RAW;

      if (is_raw ? view->range.first_layer % 64 : view->desc.format || view->flags)
         return "below feature level 11_0, an unordered access view is structured with no counter, "
                "or raw from a multiple of 256 bytes";
   }
   return d3d11_is_level_9(device) ? check_level_9_view(view) : NULL;
}

static bool
has_address(const D3D11_SAMPLER_DESC *desc, D3D11_TEXTURE_ADDRESS_MODE mode)
{
   return desc->AddressU == mode || desc->AddressV == mode || desc->AddressW == mode;
}

static const char *
check_level_9_sampler(const struct d3d11_device *device, const D3D11_SAMPLER_DESC *desc)
{
   const bool compares = d3d11_sampler_compares(desc);

   /* Windows has MINIMUM and MAXIMUM at no low level, and so no rule for them. */
   if (desc->Filter & D3D11_FILTER_MINIMUM_MIN_MAG_MIP_POINT)
      return NULL;

   if (desc->MaxLOD < FLT_MAX)
      return LAYER_FAULT(CREATESAMPLERSTATE_MAXLOD_MUST_BE_FLT_MAX,
                         "at feature level 9, MaxLOD is FLT_MAX");
   if (desc->MinLOD != floorf(desc->MinLOD))
      return LAYER_FAULT(CREATESAMPLERSTATE_MINLOD_MUST_NOT_BE_FRACTIONAL,
                         "at feature level 9, MinLOD is a whole number");
   if (desc->MaxAnisotropy > d3d11_limits(device)->anisotropy)
      return LAYER_FAULT(CREATESAMPLERSTATE_EXCESSIVE_ANISOTROPY,
                         "the anisotropy is more than the feature level allows");
   if (compares && (desc->ComparisonFunc != D3D11_COMPARISON_LESS_EQUAL ||
                    desc->Filter & D3D11_ANISOTROPIC_FILTERING_BIT))
      return LAYER_FAULT(CREATESAMPLERSTATE_NO_COMPARISON_SUPPORT,
                         "at feature level 9, a comparison is LESS_EQUAL and not anisotropic");
   if (device->level < LEVEL(9_2) && has_address(desc, D3D11_TEXTURE_ADDRESS_MIRROR_ONCE))
      return LAYER_FAULT(CREATESAMPLERSTATE_NO_MIRRORONCE, "MIRROR_ONCE needs feature level 9_2");
   if (device->level < LEVEL(9_3) && has_address(desc, D3D11_TEXTURE_ADDRESS_BORDER) && !compares)
      return LAYER_FAULT(CREATESAMPLERSTATE_BORDER_NOT_SUPPORTED,
                         "BORDER needs feature level 9_3, or a comparison filter");

   for (size_t i = 0; i < COM_COUNT(desc->BorderColor); i++) {
      if (!(desc->BorderColor[i] >= 0 && desc->BorderColor[i] <= 1))
         return LAYER_FAULT(CREATESAMPLERSTATE_BORDER_OUT_OF_RANGE,
                            "at feature level 9, a border colour lies within 0 to 1");
   }
   return NULL;
}

static bool
is_level_9_factor(D3D11_BLEND factor)
{
   return factor != D3D11_BLEND_SRC_ALPHA_SAT && factor < D3D11_BLEND_SRC1_COLOR;
}

static const char *
check_level_9_blend(const struct d3d11_device *device, const D3D11_BLEND_DESC1 *desc)
{
   const D3D11_RENDER_TARGET_BLEND_DESC1 *first = desc->RenderTarget;

   if (desc->AlphaToCoverageEnable)
      return LAYER_FAULT(CREATEBLENDSTATE_NO_ALPHA_TO_COVERAGE,
                         "alpha-to-coverage needs feature level 10_0");
   if (first->LogicOpEnable || !is_level_9_factor(first->SrcBlend) ||
       !is_level_9_factor(first->DestBlend) || !is_level_9_factor(first->SrcBlendAlpha) ||
       !is_level_9_factor(first->DestBlendAlpha))
      return LAYER_FAULT(
         CREATEBLENDSTATE_OPERATION_NOT_SUPPORTED,
         "logic operations, SRC_ALPHA_SAT and a second source need feature level 10_0");

   for (size_t i = 1; i < 4; i++) {
      if (first[i].BlendEnable != first->BlendEnable)
         return LAYER_FAULT(CREATEBLENDSTATE_NO_INDEPENDENT_BLEND_ENABLE,
                            "at feature level 9, the first four targets all blend or none does");
      if (device->level < LEVEL(9_3) &&
          first[i].RenderTargetWriteMask != first->RenderTargetWriteMask)
         return LAYER_FAULT(CREATEBLENDSTATE_NO_INDEPENDENT_WRITE_MASKS,
                            "targets with different write masks need feature level 9_3");
   }
   return NULL;
}

static bool
blends_differ(const D3D11_BLEND_DESC1 *desc)
{
   const size_t equation_B = offsetof(D3D11_RENDER_TARGET_BLEND_DESC1, LogicOp) -
                             offsetof(D3D11_RENDER_TARGET_BLEND_DESC1, SrcBlend);
   const D3D11_RENDER_TARGET_BLEND_DESC1 *previous = NULL;

   for (size_t i = 0; i < COM_COUNT(desc->RenderTarget); i++) {
      const D3D11_RENDER_TARGET_BLEND_DESC1 *target = &desc->RenderTarget[i];

      if (!target->BlendEnable)
         continue;
      if (previous && memcmp(&previous->SrcBlend, &target->SrcBlend, equation_B) != 0)
         return true;
      previous = target;
   }
   return false;
}

const char *
d3d11_level_check_state(const struct d3d11_device *device, const struct d3d11_state_key *key)
{
   if (key->kind == D3D11_STATE_BLEND && device->level < LEVEL(10_1) && blends_differ(&key->blend))
      return LAYER_FAULT(CREATEBLENDSTATE_NO_INDEPENDENT_BLEND_ENABLE,
                         "targets with different blend equations need feature level 10_1");
   if (key->kind == D3D11_STATE_RASTERIZER && device->level < LEVEL(11_0) &&
       key->rasterizer.ConservativeRaster)
      return "conservative rasterization needs feature level 11_0";
   if (!d3d11_is_level_9(device))
      return NULL;

   switch (key->kind) {
   case D3D11_STATE_SAMPLER:
      return check_level_9_sampler(device, &key->sampler);
   case D3D11_STATE_BLEND:
      return check_level_9_blend(device, &key->blend);
   case D3D11_STATE_RASTERIZER:
      if (!key->rasterizer.DepthClipEnable)
         return LAYER_FAULT(CREATERASTERIZERSTATE_DepthClipEnable_MUST_BE_TRUE,
                            "at feature level 9, depth is clipped");
      if (key->rasterizer.DepthBiasClamp != 0)
         return LAYER_FAULT(CREATERASTERIZERSTATE_DepthBiasClamp_NOT_SUPPORTED,
                            "at feature level 9, the depth bias has no clamp");
      return key->rasterizer.ForcedSampleCount ? "at feature level 9, no sample count is forced"
                                               : NULL;
   default:
      return NULL;
   }
}

const char *
d3d11_level_check_layout(const struct d3d11_device *device,
                         const D3D11_INPUT_ELEMENT_DESC *elements, UINT count)
{
   const UINT slots = d3d11_limits(device)->vertex_slots;
   bool has_vertices = false, starts_with_instances = false;

   for (UINT i = 0; i < count; i++) {
      const bool is_instanced = elements[i].InputSlotClass == D3D11_INPUT_PER_INSTANCE_DATA;

      if (i >= slots || elements[i].InputSlot >= slots)
         return LAYER_FAULT(CREATEINPUTLAYOUT_TOOMANYELEMENTS,
                            "more than 16 elements or slots need feature level 10_1");
      if (!format_has_use(format_get(FORMAT_DXGI, elements[i].Format), FORMAT_USE_VERTEX,
                          device->level))
         return LAYER_FAULT(CREATEINPUTLAYOUT_UNSUPPORTED_FORMAT,
                            "the device has no vertices of an element's format");
      if (is_instanced && device->level < LEVEL(9_3))
         return LAYER_FAULT(CREATEINPUTLAYOUT_INVALIDINPUTSLOTCLASS,
                            "data for each instance needs feature level 9_3");
      has_vertices |= !is_instanced;
      starts_with_instances |= is_instanced && !elements[i].InputSlot;
   }
   return d3d11_is_level_9(device) && has_vertices && starts_with_instances
             ? LAYER_FAULT(SLOT_ZERO_MUST_BE_D3D10_INPUT_PER_VERTEX_DATA,
                           "at feature level 9_3, slot 0 holds vertices if any slot does")
             : NULL;
}

bool
d3d11_level_has_query(const struct d3d11_device *device, D3D11_QUERY query)
{
   return device->level >= (query == D3D11_QUERY_OCCLUSION              ? LEVEL(9_2)
                            : query <= D3D11_QUERY_TIMESTAMP_DISJOINT   ? LEVEL(9_1)
                            : query < D3D11_QUERY_SO_STATISTICS_STREAM0 ? LEVEL(10_0)
                                                                        : LEVEL(11_0));
}
