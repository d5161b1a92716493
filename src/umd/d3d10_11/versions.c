/* SPDX-License-Identifier: MIT */

/* Older signatures in terms of the newest. A null description passes through, to be reported. */

#include "umd/d3d10_11/entries.h"

/* For a structure that the next version only extends. */
static void *
extend(void *to, const void *from, size_t size_B)
{
   return from ? memcpy(to, from, size_B) : NULL;
}

/* The same where the new member may lie in the old structure's padding. */
#define EXTEND_UP_TO(newer, from, member) \
   extend(&(newer), from, offsetof(__typeof__(newer), member))

void
d3d10_create_resource(D3D10DDI_HDEVICE device, const D3D10DDIARG_CREATERESOURCE *args,
                      D3D10DDI_HRESOURCE out, D3D10DDI_HRTRESOURCE runtime)
{
   D3D11DDIARG_CREATERESOURCE newer = {0};

   d3d11_create_resource(device, extend(&newer, args, sizeof(*args)), out, runtime);
}

void
d3d10_create_shader_resource_view(D3D10DDI_HDEVICE device,
                                  const D3D10DDIARG_CREATESHADERRESOURCEVIEW *args,
                                  D3D10DDI_HSHADERRESOURCEVIEW out,
                                  D3D10DDI_HRTSHADERRESOURCEVIEW runtime)
{
   D3D11DDIARG_CREATESHADERRESOURCEVIEW newer = {0};

   if (extend(&newer, args, sizeof(*args)) &&
       args->ResourceDimension == D3D10DDIRESOURCE_TEXTURECUBE) {
      newer.TexCube.First2DArrayFace = 0;
      newer.TexCube.NumCubes = 1;
   }
   d3d11_create_shader_resource_view(device, args ? &newer : NULL, out, runtime);
}

void
d3d10_1_create_shader_resource_view(D3D10DDI_HDEVICE device,
                                    const D3D10_1DDIARG_CREATESHADERRESOURCEVIEW *args,
                                    D3D10DDI_HSHADERRESOURCEVIEW out,
                                    D3D10DDI_HRTSHADERRESOURCEVIEW runtime)
{
   D3D11DDIARG_CREATESHADERRESOURCEVIEW newer = {0};

   d3d11_create_shader_resource_view(device, extend(&newer, args, sizeof(*args)), out, runtime);
}

void
d3d10_create_depth_stencil_view(D3D10DDI_HDEVICE device,
                                const D3D10DDIARG_CREATEDEPTHSTENCILVIEW *args,
                                D3D10DDI_HDEPTHSTENCILVIEW out,
                                D3D10DDI_HRTDEPTHSTENCILVIEW runtime)
{
   D3D11DDIARG_CREATEDEPTHSTENCILVIEW newer;

   if (args) {
      newer = (D3D11DDIARG_CREATEDEPTHSTENCILVIEW){args->hDrvResource, args->Format,
                                                   args->ResourceDimension, .Tex2D = args->Tex2D};
   }
   d3d11_create_depth_stencil_view(device, args ? &newer : NULL, out, runtime);
}

#define BLEND_EQUATION(from)                                                                 \
   .SrcBlend = (from)->SrcBlend, .DestBlend = (from)->DestBlend, .BlendOp = (from)->BlendOp, \
   .SrcBlendAlpha = (from)->SrcBlendAlpha, .DestBlendAlpha = (from)->DestBlendAlpha,         \
   .BlendOpAlpha = (from)->BlendOpAlpha

void
d3d10_create_blend_state(D3D10DDI_HDEVICE device, const D3D10_DDI_BLEND_DESC *desc,
                         D3D10DDI_HBLENDSTATE out, D3D10DDI_HRTBLENDSTATE runtime)
{
   D3D11_1_DDI_BLEND_DESC newer = {desc && desc->AlphaToCoverageEnable, TRUE};

   for (unsigned i = 0; desc && i < D3D10_RENDER_TARGET_SLOTS; i++) {
      newer.RenderTarget[i] = (D3D11_1_DDI_RENDER_TARGET_BLEND_DESC){
         .BlendEnable = desc->BlendEnable[i],
         BLEND_EQUATION(desc),
         .RenderTargetWriteMask = desc->RenderTargetWriteMask[i],
      };
   }
   d3d11_1_create_blend_state(device, desc ? &newer : NULL, out, runtime);
}

void
d3d10_1_create_blend_state(D3D10DDI_HDEVICE device, const D3D10_1_DDI_BLEND_DESC *desc,
                           D3D10DDI_HBLENDSTATE out, D3D10DDI_HRTBLENDSTATE runtime)
{
   D3D11_1_DDI_BLEND_DESC newer = {desc && desc->AlphaToCoverageEnable,
                                   desc && desc->IndependentBlendEnable};

   for (unsigned i = 0; desc && i < D3D10_RENDER_TARGET_SLOTS; i++) {
      newer.RenderTarget[i] = (D3D11_1_DDI_RENDER_TARGET_BLEND_DESC){
         .BlendEnable = desc->RenderTarget[i].BlendEnable,
         BLEND_EQUATION(&desc->RenderTarget[i]),
         .RenderTargetWriteMask = desc->RenderTarget[i].RenderTargetWriteMask,
      };
   }
   d3d11_1_create_blend_state(device, desc ? &newer : NULL, out, runtime);
}

void
d3d10_create_rasterizer_state(D3D10DDI_HDEVICE device, const D3D10_DDI_RASTERIZER_DESC *desc,
                              D3D10DDI_HRASTERIZERSTATE out, D3D10DDI_HRTRASTERIZERSTATE runtime)
{
   D3D11_1_DDI_RASTERIZER_DESC newer = {0};

   d3d11_1_create_rasterizer_state(device, extend(&newer, desc, sizeof(*desc)), out, runtime);
}

void
d3d10_create_stream_output_shader(D3D10DDI_HDEVICE device,
                                  const D3D10DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *args,
                                  D3D10DDI_HSHADER out, D3D10DDI_HRTSHADER runtime,
                                  const D3D10DDIARG_STAGE_IO_SIGNATURES *signatures)
{
   D3D11DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY entries[D3D10_MAX_STREAM_OUTPUT_ENTRIES];
   D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT newer = {0};

   if (args) {
      newer.pShaderCode = args->pShaderCode;
      newer.pOutputStreamDecl = args->pOutputStreamDecl ? entries : NULL;
      newer.NumEntries = args->NumEntries;
      newer.BufferStridesInBytes = &args->StreamOutputStrideInBytes;
      newer.NumStrides = 1;
   }

   for (unsigned i = 0; newer.pOutputStreamDecl && i < MIN2(args->NumEntries, ARRAY_SIZE(entries));
        i++) {
      const D3D10DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY *entry = &args->pOutputStreamDecl[i];

      entries[i] = (D3D11DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY){
         0, entry->OutputSlot, entry->RegisterIndex, entry->RegisterMask};

      /* The stride applies only when there is one buffer. */
      if (entry->OutputSlot)
         newer.NumStrides = 0;
   }
   d3d11_create_stream_output_shader(device, args ? &newer : NULL, out, runtime, signatures);
}

void
d3d11_1_create_stream_output_shader(D3D10DDI_HDEVICE device,
                                    const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *args,
                                    D3D10DDI_HSHADER out, D3D10DDI_HRTSHADER runtime,
                                    const D3D11_1DDIARG_STAGE_IO_SIGNATURES *signatures)
{
   d3d11_create_stream_output_shader(device, args, out, runtime, NULL);
}

void
d3d10_set_render_targets(D3D10DDI_HDEVICE device, const D3D10DDI_HRENDERTARGETVIEW *targets,
                         UINT count, UINT clear_count, D3D10DDI_HDEPTHSTENCILVIEW depth)
{
   d3d11_set_render_targets(device, targets, count, clear_count, depth, NULL, NULL, 0, 0, 0, 0);
}

void
d3d10_resource_update(D3D10DDI_HDEVICE device, D3D10DDI_HRESOURCE resource, UINT index,
                      const D3D10_DDI_BOX *box, const void *data, UINT row_pitch_B,
                      UINT slice_pitch_B)
{
   d3d11_1_resource_update(device, resource, index, box, data, row_pitch_B, slice_pitch_B, 0);
}

void
d3d10_resource_copy_region(D3D10DDI_HDEVICE device, D3D10DDI_HRESOURCE dst, UINT dst_index, UINT x,
                           UINT y, UINT z, D3D10DDI_HRESOURCE src, UINT src_index,
                           const D3D10_DDI_BOX *box)
{
   d3d11_1_resource_copy_region(device, dst, dst_index, x, y, z, src, src_index, box, 0);
}

void
d3d10_flush(D3D10DDI_HDEVICE device)
{
   d3d11_1_flush(device, 0);
}

void
d3d10_check_multisample_quality_levels(D3D10DDI_HDEVICE device, DXGI_FORMAT format, UINT samples,
                                       UINT *levels)
{
   wddm1_3_check_multisample_quality_levels(device, format, samples, 0, levels);
}

void
d3d11_create_resource(D3D10DDI_HDEVICE device, const D3D11DDIARG_CREATERESOURCE *args,
                      D3D10DDI_HRESOURCE out, D3D10DDI_HRTRESOURCE runtime)
{
   D3DWDDM2_0DDIARG_CREATERESOURCE newer = {0};

   wddm2_0_create_resource(device, EXTEND_UP_TO(newer, args, TextureLayout), out, runtime);
}

void
d3d11_create_shader_resource_view(D3D10DDI_HDEVICE device,
                                  const D3D11DDIARG_CREATESHADERRESOURCEVIEW *args,
                                  D3D10DDI_HSHADERRESOURCEVIEW out,
                                  D3D10DDI_HRTSHADERRESOURCEVIEW runtime)
{
   D3DWDDM2_0DDIARG_CREATESHADERRESOURCEVIEW newer = {0};

   wddm2_0_create_shader_resource_view(device, EXTEND_UP_TO(newer, args, Tex2D.PlaneSlice), out,
                                       runtime);
}

void
d3d10_create_render_target_view(D3D10DDI_HDEVICE device,
                                const D3D10DDIARG_CREATERENDERTARGETVIEW *args,
                                D3D10DDI_HRENDERTARGETVIEW out,
                                D3D10DDI_HRTRENDERTARGETVIEW runtime)
{
   D3DWDDM2_0DDIARG_CREATERENDERTARGETVIEW newer = {0};

   wddm2_0_create_render_target_view(device, EXTEND_UP_TO(newer, args, Tex2D.PlaneSlice), out,
                                     runtime);
}

void
d3d11_create_unordered_access_view(D3D10DDI_HDEVICE device,
                                   const D3D11DDIARG_CREATEUNORDEREDACCESSVIEW *args,
                                   D3D11DDI_HUNORDEREDACCESSVIEW out,
                                   D3D11DDI_HRTUNORDEREDACCESSVIEW runtime)
{
   D3DWDDM2_0DDIARG_CREATEUNORDEREDACCESSVIEW newer = {0};

   wddm2_0_create_unordered_access_view(device, EXTEND_UP_TO(newer, args, Tex2D.PlaneSlice), out,
                                        runtime);
}

void
d3d11_1_create_rasterizer_state(D3D10DDI_HDEVICE device, const D3D11_1_DDI_RASTERIZER_DESC *args,
                                D3D10DDI_HRASTERIZERSTATE out, D3D10DDI_HRTRASTERIZERSTATE runtime)
{
   D3DWDDM2_0DDI_RASTERIZER_DESC newer = {0};

   wddm2_0_create_rasterizer_state(device, EXTEND_UP_TO(newer, args, ConservativeRasterizationMode),
                                   out, runtime);
}

void
d3d10_create_query(D3D10DDI_HDEVICE device, const D3D10DDIARG_CREATEQUERY *args,
                   D3D10DDI_HQUERY out, D3D10DDI_HRTQUERY runtime)
{
   D3DWDDM2_0DDIARG_CREATEQUERY newer = {0};

   wddm2_0_create_query(device, EXTEND_UP_TO(newer, args, ContextType), out, runtime);
}

BOOL
d3d11_1_flush(D3D10DDI_HDEVICE device, UINT flags)
{
   return wddm2_0_flush(device, D3DWDDM2_0DDI_CONTEXTTYPE_ALL, flags);
}
