/* SPDX-License-Identifier: MIT */

/* What a context of a low feature level does not bind, copy or draw. */

#include "runtime/d3d10_11/level.h"

#include "runtime/d3d10_11/format.h"
#include "runtime/d3d10_11/shader.h"
#include "runtime/layer/layer.h"

#define LEVEL(name)    D3D_FEATURE_LEVEL_##name
#define TOPOLOGY(name) D3D11_PRIMITIVE_TOPOLOGY_##name

#define LEVEL_9_BOUND_VIEWS 8

static bool
allows(const char *method, const char *fault)
{
   return !fault || !com_reject(E_INVALIDARG, method, "%s", fault);
}

bool
d3d11_level_allows_topology(const struct d3d11_context *context, D3D11_PRIMITIVE_TOPOLOGY topology)
{
   const char *method = "IASetPrimitiveTopology";

   if (topology >= TOPOLOGY(1_CONTROL_POINT_PATCHLIST))
      return d3d11_level_needs(context, LEVEL(11_0), method, "a patch");
   return topology < TOPOLOGY(LINELIST_ADJ) ||
          d3d11_level_needs(context, LEVEL(10_0), method, "adjacency");
}

bool
d3d11_level_allows_viewports(const struct d3d11_context *context, UINT count,
                             const D3D11_VIEWPORT *viewports)
{
   return !count || (count == 1 && !(viewports->TopLeftX < 0) && !(viewports->TopLeftY < 0)) ||
          d3d11_level_needs(context, LEVEL(10_0), "RSSetViewports",
                            "a second viewport, or a negative corner,");
}

bool
d3d11_level_allows_targets(const struct d3d11_context *context,
                           struct d3d11_view *const targets[D3D11_TARGET_SLOTS])
{
   const struct d3d11_device *device = context->child.device;
   UINT texel_B = 0;

   for (UINT i = 0; i < D3D11_TARGET_SLOTS && d3d11_is_level_9(device); i++) {
      if (!targets[i])
         continue;

      const UINT size_B = d3d11_format_block(targets[i]->desc.format).size_B;

      if (i >= d3d11_limits(device)->targets)
         return allows(
            "OMSetRenderTargets",
            LAYER_FAULT(OMSETRENDERTARGETS_TOO_MANY_RENDER_TARGETS,
                        "feature levels 9_1 and 9_2 have one render target, and 9_3 four"));
      if (texel_B && size_B != texel_B)
         return allows("OMSetRenderTargets",
                       LAYER_FAULT(OMSETRENDERTARGETS_NO_DIFFERING_BIT_DEPTHS,
                                   "at feature level 9_3, the targets' texels are of one size"));
      texel_B = size_B;
   }
   return true;
}

bool
d3d11_level_allows_view(const struct d3d11_context *context, enum d3d11_stage stage)
{
   const struct d3d11_stage_bindings *bound = &context->bound.stages[stage];
   UINT count = 0;

   if (!d3d11_is_level_9(context->child.device))
      return true;

   for (UINT i = 0; i < bound->views_end; i++)
      count += bound->views[i] != NULL;
   return (stage == D3D11_STAGE_PS && count < LEVEL_9_BOUND_VIEWS) ||
          allows("SetShaderResources", "a slot stays empty, since at feature level 9 only the "
                                       "pixel shader has views, and eight at a time");
}

static const char *
check_level_9_copy(const struct d3d11_resource_desc *to, const struct d3d11_resource_desc *from,
                   bool is_whole)
{
   const bool is_volume = from->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D;

   if (is_volume && !is_whole && (from->levels > 1 || to->levels > 1))
      return LAYER_FAULT(
         COPYRESOURCE_NO_3D_MISMATCHED_UPDATES,
         "at feature level 9, a volume with mips is copied only as a whole resource");
   if (from->usage == D3D11_USAGE_STAGING)
      return NULL;
   if (is_volume)
      return LAYER_FAULT(COPYRESOURCE_NO_TEXTURE_3D_READBACK,
                         "at feature level 9, a volume is copied only from a staging texture");
   if (to->usage == D3D11_USAGE_STAGING && from->bind == D3D11_BIND_SHADER_RESOURCE &&
       from->usage != D3D11_USAGE_DYNAMIC)
      return LAYER_FAULT(
         COPYRESOURCE_NO_TEXTURE_ONLY_READBACK,
         "at feature level 9, a texture that is only a shader resource cannot be read back");
   return NULL;
}

bool
d3d11_level_allows_copy(const char *method, const struct d3d11_resource *to,
                        const struct d3d11_resource *from, bool is_whole)
{
   return !d3d11_is_level_9(to->child.device) ||
          allows(method, check_level_9_copy(&to->desc, &from->desc, is_whole));
}

static UINT
count_primitives(D3D11_PRIMITIVE_TOPOLOGY topology, UINT vertices)
{
   switch (topology) {
   case TOPOLOGY(LINELIST):
      return vertices / 2;
   case TOPOLOGY(TRIANGLELIST):
      return vertices / 3;
   case TOPOLOGY(LINESTRIP):
      return vertices > 1 ? vertices - 1 : 0;
   case TOPOLOGY(TRIANGLESTRIP):
      return vertices > 2 ? vertices - 2 : 0;
   default:
      return vertices;
   }
}

/* An empty slot's sampler clamps, and does not compare. */
static const char *
check_sampling(const struct d3d11_view *view, const struct d3d11_child *sampler)
{
   const struct d3d11_resource_desc *texture = &view->resource->desc;
   const D3D11_SAMPLER_DESC *desc = sampler ? &((const struct d3d11_state *)sampler)->key.sampler
                                            : &(const D3D11_SAMPLER_DESC){0};

   if (d3d11_sampler_compares(desc) != !!(texture->bind & D3D11_BIND_DEPTH_STENCIL))
      return "at feature level 9, comparison samplers go with depth textures, and no others do";
   if (!d3d11_resource_is_power_of_two(texture) && (desc->AddressU == D3D11_TEXTURE_ADDRESS_WRAP ||
                                                    desc->AddressV == D3D11_TEXTURE_ADDRESS_WRAP))
      return "at feature level 9, only a texture whose sides are powers of two wraps";
   return NULL;
}

static const char *
check_pixel_stage(const struct d3d11_stage_bindings *bound)
{
   const uint16_t *masks = bound->shader ? bound->shader->samplers_of_views : NULL;
   const char *fault = NULL;

   for (UINT view = 0; masks && view < bound->views_end; view++) {
      for (UINT i = 0; bound->views[view] && i < D3D11_SAMPLER_SLOTS && !fault; i++) {
         if (masks[view] & 1u << i)
            fault = check_sampling(bound->views[view], bound->samplers[i]);
      }
   }
   return fault;
}

bool
d3d11_level_9_allows_draw(struct d3d11_context *context, const char *method, UINT vertices,
                          bool is_indexed)
{
   const struct d3d11_bindings *bound = &context->bound;
   COM_LOCKED(&context->lock);

   /* Windows creates these at any level. */
   for (enum d3d11_stage stage = D3D11_STAGE_PS; stage <= D3D11_STAGE_VS; stage++) {
      if (bound->stages[stage].shader && bound->stages[stage].shader->needs_9_3 &&
          !d3d11_level_needs(context, LEVEL(9_3), method,
                             "a shader that is compiled for level_9_3"))
         return false;
   }
   if (count_primitives(bound->topology, vertices) >
       d3d11_limits(context->child.device)->primitives)
      return allows(method, "there are more primitives than the feature level allows");
   if (is_indexed && bound->topology == TOPOLOGY(POINTLIST))
      return allows(method, LAYER_FAULT(DRAWINDEXED_POINTLIST_UNSUPPORTED,
                                        "indexed points need feature level 10_0"));
   return allows(method, check_pixel_stage(&bound->stages[D3D11_STAGE_PS]));
}
