/* SPDX-License-Identifier: MIT */

/* What is right at a high feature level, and wrong at a low one. */

#include "twins.h"

#define SAMPLED BIND(SHADER_RESOURCE)

#define AT(level, name, ...) \
   TWINS(name) {             \
      NEEDS(11_0, level);    \
      __VA_ARGS__;           \
   }

static void
resources(void)
{
#define MAKE_AT(level, name, ...) AT(level, "CREATERESOURCE_" #name, __VA_ARGS__)
   MAKE_AT(9_3, NO_ARRAYS, TEXTURE(SAMPLED, .layers = 2))
   MAKE_AT(9_3, NO_TEXTURE_1D, RESOURCE(D3D11_RESOURCE_DIMENSION_TEXTURE1D, SAMPLED))
   MAKE_AT(9_3, NON_POW_2_MIPMAP, TEXTURE(SAMPLED, 12, 2))
   MAKE_AT(9_1, DIMENSION_EXCEEDS_FEATURE_LEVEL_DEFINITION,
           TEXTURE(SAMPLED, 2052, .format = FORMAT(BC1_UNORM)))
   MAKE_AT(9_3, NOT_BINDABLE_AS_SHADER_RESOURCE, TEXTURE(SAMPLED, .format = FORMAT(NV12)))
   MAKE_AT(9_1, NOT_BINDABLE_AS_RENDER_TARGET,
           TEXTURE(BIND(RENDER_TARGET), .format = FORMAT(R8G8_SNORM)))
   MAKE_AT(9_3, MSAA_PRECLUDES_SHADER_RESOURCE,
           TEXTURE(SAMPLED | BIND(RENDER_TARGET), .samples = 4))
   MAKE_AT(9_3, ONLY_VB_IB_FOR_BUFFERS, BUFFER(SAMPLED))
   MAKE_AT(9_3, DXGI_FORMAT_R8G8B8A8_CANNOT_BE_SHARED, TEXTURE(SAMPLED, .misc = MISC(SHARED)))
   MAKE_AT(9_3, ONLY_SINGLE_MIP_LEVEL_DEPTH_STENCIL_SUPPORTED,
           TEXTURE(BIND(DEPTH_STENCIL), .levels = 2, .format = FORMAT(D16_UNORM)))
   AT(9_3, "CREATESHADERRESOURCEVIEW_MUST_USE_LOWEST_LOD",
      SRV(TEXTURE(SAMPLED, .levels = 2), WORDS(RGBA8, D3D11_SRV_DIMENSION_TEXTURE2D, 0, 1)))
   AT(9_3, "CREATESHADERRESOURCEVIEW_CUBES_MUST_HAVE_6_SIDES",
      SRV(TEXTURE(SAMPLED, .layers = 6, .misc = MISC(TEXTURECUBE)),
          WORDS(RGBA8, D3D11_SRV_DIMENSION_TEXTURE2DARRAY, 0, 1, 0, 1)))
   AT(9_3, "COPYRESOURCE_NO_TEXTURE_3D_READBACK",
      CTX(CopyResource, VOLUME(STAGING), VOLUME(SAMPLED)))
   AT(9_3, "COPYRESOURCE_NO_TEXTURE_ONLY_READBACK",
      CTX(CopyResource, TEXTURE(STAGING), TEXTURE(SAMPLED)))
   AT(9_3, "COPYRESOURCE_NO_3D_MISMATCHED_UPDATES",
      CTX(CopySubresourceRegion, VOLUME(SAMPLED, .levels = 2), 0, 0, 0, 0, VOLUME(STAGING), 0,
          NULL))
}

static void
states(void)
{
#define SAMPLER(level, name, ...)                                                              \
   AT(level, "CREATESAMPLERSTATE_" #name, D3D11_SAMPLER_DESC d = plain_sampler(); __VA_ARGS__; \
      MAKE(CreateSamplerState, &d))
   SAMPLER(9_3, NO_COMPARISON_SUPPORT, d.Filter = D3D11_FILTER_COMPARISON_ANISOTROPIC)
   SAMPLER(9_1, EXCESSIVE_ANISOTROPY, d.Filter = D3D11_FILTER_ANISOTROPIC, d.MaxAnisotropy = 4)
   SAMPLER(9_3, BORDER_OUT_OF_RANGE, d.AddressU = D3D11_TEXTURE_ADDRESS_BORDER,
           d.BorderColor[0] = 2)
   SAMPLER(9_1, BORDER_NOT_SUPPORTED, d.AddressU = D3D11_TEXTURE_ADDRESS_BORDER)
   SAMPLER(9_1, NO_MIRRORONCE, d.AddressU = D3D11_TEXTURE_ADDRESS_MIRROR_ONCE)
   SAMPLER(9_3, MINLOD_MUST_NOT_BE_FRACTIONAL, d.MinLOD = 0.5f)
   SAMPLER(9_3, MAXLOD_MUST_BE_FLT_MAX, d.MaxLOD = 4)

#define BLEND(level, name, ...)                                                           \
   AT(level, "CREATEBLENDSTATE_" #name, D3D11_BLEND_DESC1 d = plain_blend(); __VA_ARGS__; \
      MAKE(CreateBlendState1, &d))
   BLEND(9_3, NO_ALPHA_TO_COVERAGE, d.AlphaToCoverageEnable = TRUE)
   BLEND(9_3, OPERATION_NOT_SUPPORTED, d.RenderTarget->SrcBlend = D3D11_BLEND_SRC1_COLOR)
   BLEND(9_3, NO_INDEPENDENT_BLEND_ENABLE, d.IndependentBlendEnable = TRUE,
         d.RenderTarget[1].BlendEnable = FALSE)
   BLEND(9_1, NO_INDEPENDENT_WRITE_MASKS, d.IndependentBlendEnable = TRUE,
         d.RenderTarget[1].RenderTargetWriteMask = 1)

#define RASTERIZER(name, ...)                                                             \
   AT(9_3, "CREATERASTERIZERSTATE_" #name, D3D11_RASTERIZER_DESC1 d = plain_rasterizer(); \
      __VA_ARGS__; MAKE(CreateRasterizerState1, &d))
   RASTERIZER(DepthBiasClamp_NOT_SUPPORTED, d.DepthBiasClamp = 1)
   RASTERIZER(DepthClipEnable_MUST_BE_TRUE, d.DepthClipEnable = FALSE)

   AT(9_1, "CREATEINPUTLAYOUT_UNSUPPORTED_FORMAT",
      make_layout(&(D3D11_INPUT_ELEMENT_DESC){"TEXCOORD", 0, FORMAT(R16_FLOAT)}, 1))
   AT(9_3, "SLOT_ZERO_MUST_BE_D3D10_INPUT_PER_VERTEX_DATA",
      make_layout((D3D11_INPUT_ELEMENT_DESC[]){{"TEXCOORD", 0, FORMAT(R32_FLOAT), 1},
                                               {"COLOR", 0, FORMAT(R32_FLOAT), 0, 0,
                                                D3D11_INPUT_PER_INSTANCE_DATA, 1}},
                  2))
}

static void
bindings(void)
{
   AT(9_3, "VSSETSAMPLERS_NOT_SUPPORTED", CTX(VSSetSamplers, 0, 1, LIST(make_sampler(0))))
   AT(9_3, "VSSHADERRESOURCES_NOT_SUPPORTED",
      CTX(VSSetShaderResources, 0, 1, LIST(SRV(TEXTURE(SAMPLED), NULL))))
   AT(9_1, "OMSETRENDERTARGETS_TOO_MANY_RENDER_TARGETS",
      CTX(OMSetRenderTargets, 2, LIST(TARGET(), TARGET()), NULL))
   AT(9_3, "OMSETRENDERTARGETS_NO_DIFFERING_BIT_DEPTHS",
      CTX(OMSetRenderTargets, 2, LIST(TARGET(), TARGET(.format = FORMAT(R16G16B16A16_FLOAT))),
          NULL))
   AT(9_3, "IASETVERTEXBUFFERS_BAD_BUFFER_INDEX",
      CTX(IASetVertexBuffers, 16, 1, LIST(BUFFER(BIND(VERTEX_BUFFER))), UINTS(4), UINTS(0)))
   AT(9_3, "DEVICE_RSSETVIEWPORTS_TOO_MANY_VIEWPORTS",
      CTX(RSSetViewports, 2, (D3D11_VIEWPORT[2]){0}))
   AT(9_3, "DEVICE_RSSETSCISSORRECTS_TOO_MANY_SCISSORS",
      CTX(RSSetScissorRects, 2, (D3D11_RECT[2]){0}))
   AT(9_3, "DEVICE_RSSETSCISSORRECTS_NEGATIVESCISSOR", CTX(RSSetScissorRects, 1, &(D3D11_RECT){-1}))
   AT(9_3, "DEVICE_IASETPRIMITIVETOPOLOGY_ADJACENCY_UNSUPPORTED",
      CTX(IASetPrimitiveTopology, TOPOLOGY(LINELIST_ADJ)))
   AT(10_1, "DEVICE_IASETPRIMITIVETOPOLOGY_TOPOLOGY_UNSUPPORTED",
      CTX(IASetPrimitiveTopology, TOPOLOGY(1_CONTROL_POINT_PATCHLIST)))
   AT(9_3, "SETBLENDSTATE_SAMPLE_MASK_CANNOT_BE_ZERO", CTX(OMSetBlendState, NULL, NULL, 0))
}

static void
work(void)
{
#define COMPUTE (wrong ? (void)0 : SHADER(CS, "", ""))
   AT(9_3, "DRAWINSTANCED_NOT_SUPPORTED", bind_pipeline(), CTX(DrawInstanced, 3, 1, 0, 0))
   AT(9_1, "DRAWINDEXEDINSTANCED_NOT_SUPPORTED_BELOW_9_3", bind_pipeline(),
      CTX(DrawIndexedInstanced, 3, 1, 0, 0, 0))
   AT(9_3, "DRAWINDEXED_POINTLIST_UNSUPPORTED", bind_pipeline(),
      CTX(IASetPrimitiveTopology, TOPOLOGY(POINTLIST)), CTX(DrawIndexed, 1, 0, 0))
   AT(9_3, "DEVICE_DISPATCH_UNSUPPORTED", COMPUTE, CTX(Dispatch, 1, 1, 1))
   AT(10_1, "DEVICE_DISPATCHINDIRECT_UNSUPPORTED", COMPUTE,
      CTX(DispatchIndirect, BUFFER(.misc = OR(MISC(DRAWINDIRECT_ARGS), 0)), 0))
}

void
low_levels(void **state)
{
   resources();
   states();
   bindings();
   work();
}
