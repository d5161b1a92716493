/* SPDX-License-Identifier: MIT */

/* Creating state objects. Only the members that have an effect are checked. */

#include "runtime/layer/check.h"

#include <math.h>

#define MAX_STATES D3D11_REQ_SAMPLER_OBJECT_COUNT_PER_DEVICE

#define RANGE(name, desc, member, low, high)                               \
   CHECK((UINT)(desc)->member - (low) <= (UINT)(high) - (low), name, NULL, \
         "%s is %u, and must be from %u to %u", #member, (desc)->member, (low), (high))
#define COMPARISON(name, desc, member) \
   RANGE(name, desc, member, D3D11_COMPARISON_NEVER, D3D11_COMPARISON_ALWAYS)
#define NUMBER(name, desc, member) \
   CHECK(!isnan((desc)->member), name, NULL, "%s must be a number, and is NaN", #member)

static void
check_sampler(const D3D11_SAMPLER_DESC *d)
{
#define ADDRESS(axis)                                                                           \
   RANGE(CREATESAMPLERSTATE_INVALIDADDRESS##axis, d, Address##axis, D3D11_TEXTURE_ADDRESS_WRAP, \
         D3D11_TEXTURE_ADDRESS_MIRROR_ONCE)
   SUSPECT(CREATESAMPLERSTATE_INVALIDFILTER, NULL);
   ADDRESS(U);
   ADDRESS(V);
   ADDRESS(W);
   CHECK(isgreaterequal(d->MipLODBias, D3D10_MIP_LOD_BIAS_MIN) &&
            islessequal(d->MipLODBias, D3D10_MIP_LOD_BIAS_MAX),
         CREATESAMPLERSTATE_INVALIDMIPLODBIAS, NULL,
         "MipLODBias is %g, and must be from -16 to 15.99", d->MipLODBias);
   RANGE(CREATESAMPLERSTATE_INVALIDMAXANISOTROPY, d, MaxAnisotropy, 0, D3D11_MAX_MAXANISOTROPY);
   COMPARISON(CREATESAMPLERSTATE_INVALIDCOMPARISONFUNC, d, ComparisonFunc);
   NUMBER(CREATESAMPLERSTATE_INVALIDMINLOD, d, MinLOD);
   NUMBER(CREATESAMPLERSTATE_INVALIDMAXLOD, d, MaxLOD);
}

static void
check_factor(enum layer_id id, const char *member, UINT target, D3D11_BLEND factor, bool is_alpha)
{
   if (CHECK_ID((factor >= D3D11_BLEND_ZERO && factor <= D3D11_BLEND_SRC_ALPHA_SAT) ||
                   (factor >= D3D11_BLEND_BLEND_FACTOR && factor <= D3D11_BLEND_INV_SRC1_ALPHA),
                id, NULL, "%s of target %u is %u, which is not a D3D11_BLEND", member, target,
                factor))
      CHECK_ID(!is_alpha || !d3d11_is_color_factor(factor), id, NULL,
               "%s of target %u is a colour. Use the factor's twin that ends in _ALPHA", member,
               target);
}

static void
check_blend(const D3D11_BLEND_DESC1 *desc)
{
#define FACTOR(NAME, member, is_alpha) \
   check_factor(ID(CREATEBLENDSTATE_INVALID##NAME), #member, i, d->member, is_alpha)
   SUSPECT(CREATEBLENDSTATE_INVALIDLOGICOPS, NULL);
   for (UINT i = 0; i < (desc->IndependentBlendEnable ? D3D11_TARGET_SLOTS : 1); i++) {
      const D3D11_RENDER_TARGET_BLEND_DESC1 *d = &desc->RenderTarget[i];

      FACTOR(SRCBLEND, SrcBlend, false);
      FACTOR(DESTBLEND, DestBlend, false);
      FACTOR(SRCBLENDALPHA, SrcBlendAlpha, true);
      FACTOR(DESTBLENDALPHA, DestBlendAlpha, true);
      RANGE(CREATEBLENDSTATE_INVALIDBLENDOP, d, BlendOp, D3D11_BLEND_OP_ADD, D3D11_BLEND_OP_MAX);
      RANGE(CREATEBLENDSTATE_INVALIDBLENDOPALPHA, d, BlendOpAlpha, D3D11_BLEND_OP_ADD,
            D3D11_BLEND_OP_MAX);
      RANGE(CREATEBLENDSTATE_INVALIDRENDERTARGETWRITEMASK, d, RenderTargetWriteMask, 0,
            D3D11_COLOR_WRITE_ENABLE_ALL);
   }
}

static void
check_depth_stencil(const D3D11_DEPTH_STENCIL_DESC *d)
{
#define OPERATION(NAME, member)                                                   \
   RANGE(CREATEDEPTHSTENCILSTATE_INVALID##NAME, d, member, D3D11_STENCIL_OP_KEEP, \
         D3D11_STENCIL_OP_DECR)
   RANGE(CREATEDEPTHSTENCILSTATE_INVALIDDEPTHWRITEMASK, d, DepthWriteMask, 0, 1);
   COMPARISON(CREATEDEPTHSTENCILSTATE_INVALIDDEPTHFUNC, d, DepthFunc);
   OPERATION(FRONTFACESTENCILFAILOP, FrontFace.StencilFailOp);
   OPERATION(FRONTFACESTENCILZFAILOP, FrontFace.StencilDepthFailOp);
   OPERATION(FRONTFACESTENCILPASSOP, FrontFace.StencilPassOp);
   COMPARISON(CREATEDEPTHSTENCILSTATE_INVALIDFRONTFACESTENCILFUNC, d, FrontFace.StencilFunc);
   OPERATION(BACKFACESTENCILFAILOP, BackFace.StencilFailOp);
   OPERATION(BACKFACESTENCILZFAILOP, BackFace.StencilDepthFailOp);
   OPERATION(BACKFACESTENCILPASSOP, BackFace.StencilPassOp);
   COMPARISON(CREATEDEPTHSTENCILSTATE_INVALIDBACKFACESTENCILFUNC, d, BackFace.StencilFunc);
}

static void
check_rasterizer(const D3D11_RASTERIZER_DESC2 *d)
{
   if (d->ForcedSampleCount)
      SUSPECT(CREATERASTERIZERSTATE_INVALIDFORCEDSAMPLECOUNT, NULL);
   RANGE(CREATERASTERIZERSTATE_INVALIDFILLMODE, d, FillMode, D3D11_FILL_WIREFRAME,
         D3D11_FILL_SOLID);
   RANGE(CREATERASTERIZERSTATE_INVALIDCULLMODE, d, CullMode, D3D11_CULL_NONE, D3D11_CULL_BACK);
   NUMBER(CREATERASTERIZERSTATE_INVALIDDEPTHBIASCLAMP, d, DepthBiasClamp);
   NUMBER(CREATERASTERIZERSTATE_INVALIDSLOPESCALEDDEPTHBIAS, d, SlopeScaledDepthBias);
}

#define BY_KIND(kind, name)                                                             \
   ((const enum layer_id[]){ID(CREATESAMPLERSTATE_##name), ID(CREATEBLENDSTATE_##name), \
                            ID(CREATEDEPTHSTENCILSTATE_##name),                         \
                            ID(CREATERASTERIZERSTATE_##name)})[kind]

void
layer_check_state(enum d3d11_state_kind kind, const struct d3d11_state_key *key)
{
   if (!CHECK_ID(key, BY_KIND(kind, NULLDESC), NULL, "the description must not be null"))
      return;

   switch (kind) {
   case D3D11_STATE_SAMPLER:
      check_sampler(&key->sampler);
      break;
   case D3D11_STATE_BLEND:
      check_blend(&key->blend);
      break;
   case D3D11_STATE_DEPTH_STENCIL:
      check_depth_stencil(&key->depth_stencil);
      break;
   case D3D11_STATE_RASTERIZER:
      check_rasterizer(&key->rasterizer);
      break;
   }
}

void
layer_check_new_state(const struct d3d11_state *state)
{
   const struct layer_record *record = layer_record_of(state);

   CHECK_ID(record->layer->live[record->kind] <= MAX_STATES,
            BY_KIND(state->key.kind, TOOMANYOBJECTS), state,
            "a device on Windows has at most %u different ones. Release those not in use",
            MAX_STATES);
}
