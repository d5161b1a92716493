/* SPDX-License-Identifier: MIT */

/* Creating resources, views, states and queries. */

#include "twins.h"

#include <math.h>

#define SAMPLED BIND(SHADER_RESOURCE)

static const char bytes[16 * 16 * 16 * 4];
static const D3D11_SUBRESOURCE_DATA data = {bytes, 16 * 4, 16 * 16 * 4};

static void
any_resource(D3D11_RESOURCE_DIMENSION dimension, const char *kind)
{
#define FAULT(name, ...)          \
   TWINS("CREATE%s_" #name, kind) \
   RESOURCE(dimension, __VA_ARGS__)
   FAULT(UNRECOGNIZEDUSAGE, SAMPLED, .usage = OR(0, 7));
   FAULT(UNRECOGNIZEDBINDFLAGS, OR(SAMPLED, 1 << 20));
   FAULT(UNRECOGNIZEDCPUACCESSFLAGS, .usage = D3D11_USAGE_STAGING, .cpu = OR(READ, 1));
   FAULT(UNRECOGNIZEDMISCFLAGS, SAMPLED, .misc = OR(0, 1 << 30));
   FAULT(INVALIDCPUACCESSFLAGS, SAMPLED, .usage = D3D11_USAGE_DYNAMIC, .cpu = OR(WRITE, 0));
   FAULT(INVALIDBINDFLAGS, OR(0, SAMPLED), STAGING);
   FAULT(INVALIDBINDFLAGS, OR(SAMPLED, BIND(UNORDERED_ACCESS)), DYNAMIC);
   FAULT(INVALIDINITIALDATA, SAMPLED, .usage = D3D11_USAGE_IMMUTABLE, .data = OR(&data, NULL));
   FAULT(INVALIDMISCFLAGS, SAMPLED, .misc = OR(0, MISC(GENERATE_MIPS)));
   FAULT(INVALIDARG_RETURN, OR(SAMPLED, BIND(DECODER)));
   TWINS("CREATE%s_NULLDESC", kind)
      !wrong           ? RESOURCE(dimension, SAMPLED)
      : dimension == 1 ? MAKE(CreateBuffer, NULL, NULL)
      : dimension == 2 ? MAKE(CreateTexture1D, NULL, NULL)
      : dimension == 3 ? MAKE(CreateTexture2D, NULL, NULL)
                       : MAKE(CreateTexture3D, NULL, NULL);
   if (dimension == D3D11_RESOURCE_DIMENSION_BUFFER)
      return;

   FAULT(UNRECOGNIZEDFORMAT, SAMPLED, .format = OR(RGBA8, 999));
   FAULT(UNSUPPORTEDFORMAT, BIND(RENDER_TARGET), .format = OR(RGBA8, FORMAT(BC1_UNORM)));
   FAULT(INVALIDDIMENSIONS, SAMPLED, .side = OR(16, 16385));
   FAULT(INVALIDMIPLEVELS, SAMPLED, .levels = OR(5, 6));
   FAULT(INVALIDBINDFLAGS, OR(SAMPLED, BIND(VERTEX_BUFFER)));
   FAULT(INVALIDINITIALDATA, SAMPLED, .levels = OR(1, 2),
         .data = (D3D11_SUBRESOURCE_DATA[2]){data});
}

static void
resources(void)
{
   static const char *const kinds[] = {"BUFFER", "TEXTURE1D", "TEXTURE2D", "TEXTURE3D"};

   for (size_t i = 0; i < COUNT(kinds); i++)
      any_resource(i + 1, kinds[i]);

   TWINS("CREATEBUFFER_INVALIDDIMENSIONS")
      BUFFER(BIND(CONSTANT_BUFFER), OR(16, 12));
   TWINS("CREATEBUFFER_INVALIDCONSTANTBUFFERBINDINGS")
      BUFFER(BIND(CONSTANT_BUFFER) | OR(0, BIND(VERTEX_BUFFER)));
   TWINS("CREATEBUFFER_INVALIDSTRUCTURESTRIDE")
      BUFFER(SAMPLED, .misc = MISC(BUFFER_STRUCTURED), .stride_B = OR(16, 12));
   TWINS("CREATETEXTURE2D_INVALIDSAMPLES")
      TEXTURE(BIND(RENDER_TARGET), .samples = OR(4, 3));
   TWINS("CREATETEXTURE2D_INVALIDDIMENSIONS")
      TEXTURE(SAMPLED, OR(8, 6), .format = FORMAT(BC1_UNORM));
   TWINS("CREATETEXTURE2D_INVALIDDIMENSIONS")
      TEXTURE(SAMPLED, .layers = OR(6, 5), .misc = MISC(TEXTURECUBE));
   TWINS("CREATETEXTURE2D_INVALIDMIPLEVELS")
      TEXTURE(SAMPLED, DYNAMIC, .levels = OR(1, 2));
   TWINS("CREATETEXTURE2D_UNSUPPORTEDFORMAT")
      TEXTURE(BIND(UNORDERED_ACCESS), .format = OR(RGBA8, FORMAT(R8G8B8A8_UNORM_SRGB)));
   TWINS("CREATETEXTURE2D_UNSUPPORTEDFORMAT")
      TEXTURE(SAMPLED | BIND(DEPTH_STENCIL), .format = OR(FORMAT(R32_TYPELESS), FORMAT(D32_FLOAT)));
   TWINS("CREATETEXTURE2D_INVALIDINITIALDATA")
      TEXTURE(SAMPLED, .data = &(D3D11_SUBRESOURCE_DATA){bytes, OR(64, 16)});
}

static void *
make_view(size_t kind, void *resource, UINT format, UINT dimension, UINT level)
{
   const void *words =
      kind == 2 ? WORDS(format, dimension, 0, level) : WORDS(format, dimension, level, kind == 0);

   return kind == 0   ? SRV(resource, words)
          : kind == 1 ? RTV(resource, words)
          : kind == 2 ? DSV(resource, words)
                      : UAV(resource, words);
}

static void
views(void)
{
   static const struct {
      const char *name;
      UINT bind, format, flat;
   } kinds[] = {
      {"SHADERRESOURCE", SAMPLED, FORMAT(R32_FLOAT), D3D11_SRV_DIMENSION_TEXTURE2D},
      {"RENDERTARGET", BIND(RENDER_TARGET), FORMAT(R32_FLOAT), D3D11_RTV_DIMENSION_TEXTURE2D},
      {"DEPTHSTENCIL", BIND(DEPTH_STENCIL), FORMAT(D32_FLOAT), D3D11_DSV_DIMENSION_TEXTURE2D},
      {"UNORDEREDACCESS", BIND(UNORDERED_ACCESS), FORMAT(R32_FLOAT), D3D11_UAV_DIMENSION_TEXTURE2D},
   };

#define VIEW_TWINS(fault) TWINS("CREATE%sVIEW_" #fault, kinds[i].name)
#define TYPELESS(bind)    TEXTURE(bind, .format = FORMAT(R32_TYPELESS))
   for (size_t i = 0; i < COUNT(kinds); i++) {
      const UINT bind = kinds[i].bind, format = kinds[i].format, flat = kinds[i].flat;

      VIEW_TWINS(INVALIDRESOURCE) make_view(i, TYPELESS(OR(bind, 0)), format, flat, 0);
      VIEW_TWINS(INVALIDRESOURCE) make_view(i, OR(TYPELESS(bind), NULL), format, flat, 0);
      VIEW_TWINS(INVALIDRESOURCE) make_view(i, TYPELESS(bind), format, OR(flat, flat - 2), 0);
      VIEW_TWINS(INVALIDDESC) make_view(i, TYPELESS(bind), format, OR(flat, 99), 0);
      VIEW_TWINS(UNRECOGNIZEDFORMAT) make_view(i, TYPELESS(bind), OR(format, 999), flat, 0);
      VIEW_TWINS(INVALIDFORMAT) make_view(i, TYPELESS(bind), OR(format, 0), flat, 0);
      VIEW_TWINS(INVALIDFORMAT) make_view(i, TYPELESS(bind), OR(format, RGBA8), flat, 0);
      VIEW_TWINS(INVALIDDIMENSIONS) make_view(i, TYPELESS(bind), format, flat, OR(0, 1));
   }

   const UINT raw = MISC(BUFFER_ALLOW_RAW_VIEWS), words = FORMAT(R32_TYPELESS);

   TWINS("CREATESHADERRESOURCEVIEW_INVALIDDESC")
      SRV(BUFFER(SAMPLED), OR(WORDS(RGBA8, D3D11_SRV_DIMENSION_BUFFER, 0, 4), NULL));
   TWINS("CREATESHADERRESOURCEVIEW_INVALIDFLAGS")
      SRV(BUFFER(SAMPLED, .misc = OR(raw, 0)),
          WORDS(words, D3D11_SRV_DIMENSION_BUFFEREX, 0, 4, D3D11_BUFFEREX_SRV_FLAG_RAW));
   TWINS("CREATEUNORDEREDACCESSVIEW_INVALIDFLAGS")
      UAV(BUFFER(BIND(UNORDERED_ACCESS), .misc = OR(raw, 0)),
          WORDS(words, D3D11_UAV_DIMENSION_BUFFER, 0, 4, D3D11_BUFFER_UAV_FLAG_RAW));
   TWINS("CREATEDEPTHSTENCILVIEW_INVALIDFLAGS")
      DSV(TYPELESS(BIND(DEPTH_STENCIL)),
          WORDS(FORMAT(D32_FLOAT), D3D11_DSV_DIMENSION_TEXTURE2D, OR(1, 4)));
}

/* Changes one member of the description, which is in "good". */
#define STATE(Kind, name, member, value)    \
   TWINS("%s", name) {                      \
      __typeof__(good) desc = good;         \
      desc.member = OR(desc.member, value); \
      MAKE(Create##Kind, &desc);            \
   }

/* A device on Windows has room for 4096 of a kind. */
#define COMMON(Kind, KIND, variation)            \
   TWINS("CREATE" KIND "STATE_NULLDESC")         \
      MAKE(Create##Kind, OR(&good, NULL));       \
   TWINS("CREATE" KIND "STATE_TOOMANYOBJECTS") { \
      __typeof__(good) desc = good;              \
      for (int i = 0; i < OR(4096, 4097); i++) { \
         variation;                              \
         MAKE(Create##Kind, &desc);              \
      }                                          \
   }

static void
samplers(void)
{
#define SAMPLER(name, ...) STATE(SamplerState, "CREATESAMPLERSTATE_INVALID" #name, __VA_ARGS__)
   D3D11_SAMPLER_DESC good = plain_sampler();

   good.Filter = D3D11_FILTER_COMPARISON_ANISOTROPIC;
   SAMPLER(FILTER, Filter, 2)
   SAMPLER(ADDRESSU, AddressU, 0)
   SAMPLER(ADDRESSV, AddressV, 0)
   SAMPLER(ADDRESSW, AddressW, 0)
   SAMPLER(MIPLODBIAS, MipLODBias, 17)
   SAMPLER(MAXANISOTROPY, MaxAnisotropy, 17)
   SAMPLER(COMPARISONFUNC, ComparisonFunc, 0)
   SAMPLER(MINLOD, MinLOD, NAN)
   SAMPLER(MAXLOD, MaxLOD, NAN)
   COMMON(SamplerState, "SAMPLER", desc.MaxLOD = i)
}

static void
blends(void)
{
#define BLEND(name, member, value) \
   STATE(BlendState1, "CREATEBLENDSTATE_INVALID" #name, RenderTarget[0].member, value)
   D3D11_BLEND_DESC1 good = plain_blend();

   good.IndependentBlendEnable = TRUE;
   BLEND(SRCBLEND, SrcBlend, 0)
   BLEND(DESTBLEND, DestBlend, 12)
   BLEND(BLENDOP, BlendOp, 0)
   BLEND(SRCBLENDALPHA, SrcBlendAlpha, D3D11_BLEND_SRC_COLOR)
   BLEND(DESTBLENDALPHA, DestBlendAlpha, D3D11_BLEND_DEST_COLOR)
   BLEND(BLENDOPALPHA, BlendOpAlpha, 6)
   BLEND(RENDERTARGETWRITEMASK, RenderTargetWriteMask, 0xff)
   BLEND(LOGICOPS, LogicOpEnable, TRUE)
   COMMON(BlendState1, "BLEND",
          for (int j = 0; j < 4; j++) desc.RenderTarget[j].RenderTargetWriteMask = i >> 4 * j & 15)
}

static void
depth_stencils(void)
{
#define TEST(name, ...) \
   STATE(DepthStencilState, "CREATEDEPTHSTENCILSTATE_INVALID" #name, __VA_ARGS__)
   D3D11_DEPTH_STENCIL_DESC good = {TRUE, 1, D3D11_COMPARISON_LESS, TRUE,
                                    1,    1, {1, 1, 1, 1},          {1, 1, 1, 1}};

   TEST(DEPTHWRITEMASK, DepthWriteMask, 2)
   TEST(DEPTHFUNC, DepthFunc, 0)
   TEST(FRONTFACESTENCILFAILOP, FrontFace.StencilFailOp, 0)
   TEST(FRONTFACESTENCILZFAILOP, FrontFace.StencilDepthFailOp, 0)
   TEST(FRONTFACESTENCILPASSOP, FrontFace.StencilPassOp, 9)
   TEST(FRONTFACESTENCILFUNC, FrontFace.StencilFunc, 0)
   TEST(BACKFACESTENCILFAILOP, BackFace.StencilFailOp, 0)
   TEST(BACKFACESTENCILZFAILOP, BackFace.StencilDepthFailOp, 0)
   TEST(BACKFACESTENCILPASSOP, BackFace.StencilPassOp, 0)
   TEST(BACKFACESTENCILFUNC, BackFace.StencilFunc, 9)
   COMMON(DepthStencilState, "DEPTHSTENCIL",
          (desc.StencilReadMask = i, desc.StencilWriteMask = i >> 8))
}

static void
rasterizers(void)
{
#define RASTERIZER(name, ...) \
   STATE(RasterizerState1, "CREATERASTERIZERSTATE_INVALID" #name, __VA_ARGS__)
   D3D11_RASTERIZER_DESC1 good = plain_rasterizer();

   RASTERIZER(FILLMODE, FillMode, 0)
   RASTERIZER(CULLMODE, CullMode, 0)
   RASTERIZER(DEPTHBIASCLAMP, DepthBiasClamp, NAN)
   RASTERIZER(SLOPESCALEDDEPTHBIAS, SlopeScaledDepthBias, NAN)
   RASTERIZER(FORCEDSAMPLECOUNT, ForcedSampleCount, 3)
   COMMON(RasterizerState1, "RASTERIZER", desc.DepthBias = i)
}

static void
queries(void)
{
#define QUERY(name, ...)                  \
   TWINS("CREATEQUERYORPREDICATE_" #name) \
   MAKE(__VA_ARGS__)
   const D3D11_QUERY predicate = D3D11_QUERY_OCCLUSION_PREDICATE;

   QUERY(NULLDESC, CreateQuery, OR(&(D3D11_QUERY_DESC){0}, NULL));
   QUERY(INVALIDQUERY, CreateQuery, &(D3D11_QUERY_DESC){OR(0, 99)});
   QUERY(INVALIDQUERY, CreatePredicate, &(D3D11_QUERY_DESC){OR(predicate, D3D11_QUERY_OCCLUSION)});
   QUERY(INVALIDMISCFLAGS, CreatePredicate, &(D3D11_QUERY_DESC){predicate, OR(1, 2)});
   QUERY(UNEXPECTEDMISCFLAG, CreateQuery, &(D3D11_QUERY_DESC){D3D11_QUERY_OCCLUSION, OR(0, 1)});
   TWINS("CREATECOUNTER_OUTOFRANGE_COUNTER")
      wrong ? MAKE(CreateCounter, &(D3D11_COUNTER_DESC){0}) : make_query(D3D11_QUERY_EVENT);
}

void
creating(void **state)
{
   resources();
   views();
   samplers();
   blends();
   depth_stencils();
   rasterizers();
   queries();
}
