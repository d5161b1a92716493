/* SPDX-License-Identifier: MIT */

#include "support/ddi10_11.h"

#include <stdio.h>
#include <stdlib.h>

D3D10DDI_HSHADERRESOURCEVIEW
new_buffer_view(D3D10DDI_HRESOURCE buffer, DXGI_FORMAT format, UINT first, UINT count, UINT flags)
{
   return weft_d3d11_create_shader_resource_view(
      device, &(D3D11DDIARG_CREATESHADERRESOURCEVIEW){buffer, format, D3D11DDIRESOURCE_BUFFEREX,
                                                      .BufferEx = {{first}, {count}, flags}});
}

D3D11DDI_HUNORDEREDACCESSVIEW
new_buffer_uav(D3D10DDI_HRESOURCE buffer, DXGI_FORMAT format, UINT first, UINT count, UINT flags)
{
   return weft_d3d11_create_unordered_access_view(
      device, &(D3D11DDIARG_CREATEUNORDEREDACCESSVIEW){buffer, format, D3D10DDIRESOURCE_BUFFER,
                                                       .Buffer = {first, count, flags}});
}

D3D11DDI_HUNORDEREDACCESSVIEW
new_texture_uav(D3D10DDI_HRESOURCE texture, DXGI_FORMAT format)
{
   return weft_d3d11_create_unordered_access_view(
      device, &(D3D11DDIARG_CREATEUNORDEREDACCESSVIEW){texture, format, D3D10DDIRESOURCE_TEXTURE2D,
                                                       .Tex2D = {0, 0, 1}});
}

void
set_uav(UINT slot, D3D11DDI_HUNORDEREDACCESSVIEW view, UINT count)
{
   DDI11(CsSetUnorderedAccessViews, slot, 1, &view, &count);
}

D3D10DDI_HRESOURCE
capture(const char *geometry_text, UINT stream, BYTE mask)
{
   D3D10DDI_HRESOURCE buffer = new_buffer(.width = CAPTURE_B, .bind = D3D10_DDI_BIND_STREAM_OUTPUT);
   UINT *tokens = geometry_text ? weft_assemble(geometry_text, NULL) : NULL;
   const D3D11DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY entry = {stream, 0, 1, mask};
   const UINT stride_bytes = 4 * __builtin_popcount(mask), not_rasterized = ~0u;

   DDI(GsSetShader, weft_d3d11_create_stream_output_shader(
                       device, &(D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT){
                                  tokens, &entry, 1, &stride_bytes, 1, not_rasterized}));
   DDI(SoSetTargets, 1, 3, &buffer, &(UINT){0});
   free(tokens);
   return buffer;
}

D3D10DDI_HSHADER
set_shaderf(const char *format, ...)
{
   va_list args;
   char *text;

   va_start(args, format);
   const int length = vasprintf(&text, format, args);
   va_end(args);
   assert_true(length > 0);

   const D3D10DDI_HSHADER shader = set_shader(text);
   free(text);
   return shader;
}
