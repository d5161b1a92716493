/* SPDX-License-Identifier: MIT */

/* Descriptions of state objects: their normal form, which GetDesc shows, and the driver's form. */

#include "runtime/d3d10_11/state.h"

#include <string.h>

static void
normalize_sampler(D3D11_SAMPLER_DESC *out, const D3D11_SAMPLER_DESC *desc)
{
   *out = *desc;
   if (!(desc->Filter & D3D11_ANISOTROPIC_FILTERING_BIT))
      out->MaxAnisotropy = 0;
   if (!d3d11_sampler_compares(desc))
      out->ComparisonFunc = D3D11_COMPARISON_NEVER;
   if (desc->AddressU != D3D11_TEXTURE_ADDRESS_BORDER &&
       desc->AddressV != D3D11_TEXTURE_ADDRESS_BORDER &&
       desc->AddressW != D3D11_TEXTURE_ADDRESS_BORDER)
      memset(out->BorderColor, 0, sizeof(out->BorderColor));
}

static void
normalize_blend(D3D11_BLEND_DESC1 *out, const D3D11_BLEND_DESC1 *desc)
{
   out->AlphaToCoverageEnable = !!desc->AlphaToCoverageEnable;
   out->IndependentBlendEnable = !!desc->IndependentBlendEnable;

   for (size_t i = 0; i < COM_COUNT(desc->RenderTarget); i++) {
      const D3D11_RENDER_TARGET_BLEND_DESC1 *given =
         &desc->RenderTarget[desc->IndependentBlendEnable ? i : 0];
      D3D11_RENDER_TARGET_BLEND_DESC1 *target = &out->RenderTarget[i];
      const bool blends = given->BlendEnable;

      target->BlendEnable = blends;
      target->LogicOpEnable = !!given->LogicOpEnable;
      target->SrcBlend = blends ? given->SrcBlend : D3D11_BLEND_ONE;
      target->DestBlend = blends ? given->DestBlend : D3D11_BLEND_ZERO;
      target->BlendOp = blends ? given->BlendOp : D3D11_BLEND_OP_ADD;
      target->SrcBlendAlpha = blends ? given->SrcBlendAlpha : D3D11_BLEND_ONE;
      target->DestBlendAlpha = blends ? given->DestBlendAlpha : D3D11_BLEND_ZERO;
      target->BlendOpAlpha = blends ? given->BlendOpAlpha : D3D11_BLEND_OP_ADD;
      target->LogicOp = given->LogicOpEnable ? given->LogicOp : D3D11_LOGIC_OP_NOOP;
      target->RenderTargetWriteMask = given->RenderTargetWriteMask;
   }
}

static void
normalize_depth_stencil(D3D11_DEPTH_STENCIL_DESC *out, const D3D11_DEPTH_STENCIL_DESC *desc)
{
   const D3D11_DEPTH_STENCILOP_DESC keep = {D3D11_STENCIL_OP_KEEP, D3D11_STENCIL_OP_KEEP,
                                            D3D11_STENCIL_OP_KEEP, D3D11_COMPARISON_ALWAYS};
   const bool depth = desc->DepthEnable, stencil = desc->StencilEnable;

   out->DepthEnable = depth;
   out->DepthWriteMask = depth ? desc->DepthWriteMask : D3D11_DEPTH_WRITE_MASK_ALL;
   out->DepthFunc = depth ? desc->DepthFunc : D3D11_COMPARISON_LESS;
   out->StencilEnable = stencil;
   out->StencilReadMask = stencil ? desc->StencilReadMask : D3D11_DEFAULT_STENCIL_READ_MASK;
   out->StencilWriteMask = stencil ? desc->StencilWriteMask : D3D11_DEFAULT_STENCIL_WRITE_MASK;
   out->FrontFace = stencil ? desc->FrontFace : keep;
   out->BackFace = stencil ? desc->BackFace : keep;
}

static void
normalize_rasterizer(D3D11_RASTERIZER_DESC2 *out, const D3D11_RASTERIZER_DESC2 *desc)
{
   *out = *desc;
   out->FrontCounterClockwise = !!desc->FrontCounterClockwise;
   out->DepthClipEnable = !!desc->DepthClipEnable;
   out->ScissorEnable = !!desc->ScissorEnable;
   out->MultisampleEnable = !!desc->MultisampleEnable;
   out->AntialiasedLineEnable = !!desc->AntialiasedLineEnable;
}

void
d3d11_state_key_init(struct d3d11_state_key *key, enum d3d11_state_kind kind, const void *desc)
{
   memset(key, 0, sizeof(*key));
   key->kind = kind;

   switch (kind) {
   case D3D11_STATE_SAMPLER:
      normalize_sampler(&key->sampler, desc);
      break;
   case D3D11_STATE_BLEND:
      normalize_blend(&key->blend, desc);
      break;
   case D3D11_STATE_DEPTH_STENCIL:
      normalize_depth_stencil(&key->depth_stencil, desc);
      break;
   case D3D11_STATE_RASTERIZER:
      normalize_rasterizer(&key->rasterizer, desc);
      break;
   }
}

bool
d3d11_is_color_factor(D3D11_BLEND factor)
{
   return factor == D3D11_BLEND_SRC_COLOR || factor == D3D11_BLEND_INV_SRC_COLOR ||
          factor == D3D11_BLEND_DEST_COLOR || factor == D3D11_BLEND_INV_DEST_COLOR ||
          factor == D3D11_BLEND_SRC1_COLOR || factor == D3D11_BLEND_INV_SRC1_COLOR;
}

const char *
d3d11_state_key_check(const struct d3d11_state_key *key)
{
   for (size_t i = 0; key->kind == D3D11_STATE_BLEND && i < COM_COUNT(key->blend.RenderTarget);
        i++) {
      const D3D11_RENDER_TARGET_BLEND_DESC1 *target = &key->blend.RenderTarget[i];

      if (d3d11_is_color_factor(target->SrcBlendAlpha) ||
          d3d11_is_color_factor(target->DestBlendAlpha))
         return "a factor for alpha cannot be a colour";
      if (target->RenderTargetWriteMask > D3D11_COLOR_WRITE_ENABLE_ALL)
         return "a write mask has only four bits";
   }
   return NULL;
}

/* The DDI repeats these structures of the API under other names. */
#define COPY_SAME(to, from)                                            \
   do {                                                                \
      _Static_assert(sizeof(to) == sizeof(from), "the layouts agree"); \
      memcpy(&(to), &(from), sizeof(to));                              \
   } while (0)

static void *
create_depth_stencil(struct weft_device *driver, const D3D11_DEPTH_STENCIL_DESC *desc)
{
   D3D10_DDI_DEPTH_STENCIL_DESC args = {
      .DepthEnable = desc->DepthEnable,
      .DepthWriteMask = (D3D10_DDI_DEPTH_WRITE_MASK)desc->DepthWriteMask,
      .DepthFunc = (D3D10_DDI_COMPARISON_FUNC)desc->DepthFunc,
      .StencilEnable = desc->StencilEnable,
      .FrontEnable = desc->StencilEnable,
      .BackEnable = desc->StencilEnable,
      .StencilReadMask = desc->StencilReadMask,
      .StencilWriteMask = desc->StencilWriteMask,
   };

   COPY_SAME(args.FrontFace, desc->FrontFace);
   COPY_SAME(args.BackFace, desc->BackFace);
   return weft_create_depth_stencil_state(driver, &args).pDrvPrivate;
}

void *
d3d11_state_create_in_driver(struct weft_device *driver, const struct d3d11_state_key *key)
{
   D3D10_DDI_SAMPLER_DESC sampler;
   D3D11_1_DDI_BLEND_DESC blend;
   D3DWDDM2_0DDI_RASTERIZER_DESC rasterizer;

   switch (key->kind) {
   case D3D11_STATE_SAMPLER:
      COPY_SAME(sampler, key->sampler);
      return weft_create_sampler(driver, &sampler).pDrvPrivate;
   case D3D11_STATE_BLEND:
      COPY_SAME(blend, key->blend);
      return weft_d3d11_create_blend_state(driver, &blend).pDrvPrivate;
   case D3D11_STATE_RASTERIZER:
      COPY_SAME(rasterizer, key->rasterizer);
      return weft_wddm2_create_rasterizer_state(driver, &rasterizer).pDrvPrivate;
   default:
      return create_depth_stencil(driver, &key->depth_stencil);
   }
}
