/* SPDX-License-Identifier: MIT */

/* The methods whose parameters differ from Direct3D 11's. Each passes its port on to that. */

#include "runtime/d3d10_11/context.h"
#include "runtime/d3d10_11/state.h"

#define MAX_TEXT_FILTER 7

/* A getter has no check, and may be given a port with no device. */
#define ON_DEVICE(name, port, ...)  (port)->device->methods->device.name(port, __VA_ARGS__)
#define ON_CONTEXT(name, port, ...) (port)->device->methods->context.name(port, __VA_ARGS__)
#define GET(name, port, ...)        d3d11_methods.context.name(port, __VA_ARGS__)

#define DEFINE_STAGE(S, Stage)                                                            \
   static HRESULT WINAPI Create##Stage##Shader(struct d3d11_port *port, const void *code, \
                                               SIZE_T size_B, void **out)                 \
   {                                                                                      \
      return ON_DEVICE(Create##Stage##Shader, port, code, size_B, NULL, out);             \
   }                                                                                      \
   static void WINAPI S##SetShader(struct d3d11_port *port, void *shader)                 \
   {                                                                                      \
      ON_CONTEXT(S##SetShader, port, shader, NULL, 0);                                    \
   }                                                                                      \
   static void WINAPI S##GetShader(struct d3d11_port *port, void **shader)                \
   {                                                                                      \
      GET(S##GetShader, port, shader, NULL, NULL);                                        \
   }

DEFINE_STAGE(VS, Vertex)
DEFINE_STAGE(GS, Geometry)
DEFINE_STAGE(PS, Pixel)

static HRESULT WINAPI
CreateGeometryShaderWithStreamOutput(struct d3d11_port *port, const void *code, SIZE_T size_B,
                                     const D3D10_SO_DECLARATION_ENTRY *given, UINT count,
                                     UINT stride_B, void **out)
{
   D3D11_SO_DECLARATION_ENTRY entries[D3D11_SO_OUTPUT_COMPONENT_COUNT];
   bool has_several_slots = false;

   d3d11_clear_result(out);
   if (count > COM_COUNT(entries) || (count && !given))
      return com_reject(E_INVALIDARG, __func__, "the declaration is null or too long");

   for (UINT i = 0; i < count; i++) {
      entries[i] = (D3D11_SO_DECLARATION_ENTRY){0,
                                                given[i].SemanticName,
                                                given[i].SemanticIndex,
                                                given[i].StartComponent,
                                                given[i].ComponentCount,
                                                given[i].OutputSlot};
      has_several_slots |= given[i].OutputSlot != 0;
   }
   if (has_several_slots && stride_B)
      return com_reject(E_INVALIDARG, __func__, "only a single buffer has a stride");
   return ON_DEVICE(CreateGeometryShaderWithStreamOutput, port, code, size_B,
                    given ? entries : NULL, count, &stride_B,
                    !has_several_slots && (count || stride_B), 0, NULL, out);
}

static void WINAPI
SOGetTargets(struct d3d11_port *port, UINT count, void **buffers, UINT *offsets_B)
{
   COM_LOCKED(&port->context->lock);

   GET(SOGetTargets, port, count, buffers);

   /* Each offset is the one that appends, so that setting these again changes nothing. */
   for (UINT i = 0; offsets_B && i < count; i++)
      offsets_B[i] =
         i < D3D11_STREAM_SLOTS && port->context->bound.streams_were_set ? UINT32_MAX : 0;
}

static void WINAPI
RSSetViewports(struct d3d11_port *port, UINT count, const D3D10_VIEWPORT *given)
{
   D3D11_VIEWPORT viewports[D3D11_VIEWPORT_SLOTS];

   if (!d3d11_check_slots(__func__, 0, count, D3D11_VIEWPORT_SLOTS, given))
      return;

   for (UINT i = 0; i < count; i++) {
      const D3D10_VIEWPORT *v = &given[i];

      viewports[i] = (D3D11_VIEWPORT){(FLOAT)v->TopLeftX, (FLOAT)v->TopLeftY, (FLOAT)v->Width,
                                      (FLOAT)v->Height,   v->MinDepth,        v->MaxDepth};
   }
   ON_CONTEXT(RSSetViewports, port, count, viewports);
}

static void WINAPI
RSGetViewports(struct d3d11_port *port, UINT *count, D3D10_VIEWPORT *out)
{
   D3D11_VIEWPORT viewports[D3D11_VIEWPORT_SLOTS];
   UINT bound = COM_COUNT(viewports);

   if (!com_check_pointer(__func__, count))
      return;

   GET(RSGetViewports, port, &bound, viewports);
   for (UINT i = 0; out && i < *count; i++) {
      const D3D11_VIEWPORT v = i < bound ? viewports[i] : (D3D11_VIEWPORT){0};

      out[i] = (D3D10_VIEWPORT){(INT)v.TopLeftX, (INT)v.TopLeftY, (UINT)v.Width,
                                (UINT)v.Height,  v.MinDepth,      v.MaxDepth};
   }
   if (!out || bound < *count)
      *count = bound;
}

static void WINAPI
SetTextFilterSize(struct d3d11_port *port, UINT width, UINT height)
{
   COM_LOCKED(&port->context->lock);

   if (!width || !height || width > MAX_TEXT_FILTER || height > MAX_TEXT_FILTER) {
      com_reject(E_INVALIDARG, __func__, "%ux%u is outside 1x1 to 7x7", width, height);
      return;
   }
   port->context->bound.text_filter_width = width;
   port->context->bound.text_filter_height = height;
   D3D11_SUBMIT(port->context, SetTextFilterSize, .width = width, .height = height);
}

static void WINAPI
GetTextFilterSize(struct d3d11_port *port, UINT *width, UINT *height)
{
   COM_LOCKED(&port->context->lock);

   if (width)
      *width = port->context->bound.text_filter_width;
   if (height)
      *height = port->context->bound.text_filter_height;
}

static HRESULT WINAPI
CreateBlendState(struct d3d11_port *port, const D3D10_BLEND_DESC *d, void **out)
{
   D3D10_BLEND_DESC1 full = {d && d->AlphaToCoverageEnable};

   for (size_t i = 0; d && i < COM_COUNT(full.RenderTarget); i++) {
      full.IndependentBlendEnable |= !d->BlendEnable[i] != !d->BlendEnable[0] ||
                                     d->RenderTargetWriteMask[i] != d->RenderTargetWriteMask[0];
      full.RenderTarget[i] = (D3D10_RENDER_TARGET_BLEND_DESC1){
         d->BlendEnable[i], d->SrcBlend,       d->DestBlend,    d->BlendOp,
         d->SrcBlendAlpha,  d->DestBlendAlpha, d->BlendOpAlpha, d->RenderTargetWriteMask[i]};
   }
   return d3d11_methods.d3d10.CreateBlendState1(port, d ? &full : NULL, out);
}

/* One set of factors serves every target, so it is that of the first that blends. */
static void WINAPI
blend_GetDesc(ID3D10BlendState1 *face, D3D10_BLEND_DESC *out)
{
   D3D10_BLEND_DESC1 full;

   if (!com_check_pointer("GetDesc", out))
      return;

   ID3D10BlendState1_GetDesc1(face, &full);

   const D3D10_RENDER_TARGET_BLEND_DESC1 *blending = full.RenderTarget;

   out->AlphaToCoverageEnable = full.AlphaToCoverageEnable;
   for (size_t i = 0; i < COM_COUNT(full.RenderTarget); i++) {
      out->BlendEnable[i] = full.RenderTarget[i].BlendEnable;
      out->RenderTargetWriteMask[i] = full.RenderTarget[i].RenderTargetWriteMask;
      blending = blending->BlendEnable ? blending : &full.RenderTarget[i];
   }
   out->SrcBlend = blending->SrcBlend;
   out->DestBlend = blending->DestBlend;
   out->BlendOp = blending->BlendOp;
   out->SrcBlendAlpha = blending->SrcBlendAlpha;
   out->DestBlendAlpha = blending->DestBlendAlpha;
   out->BlendOpAlpha = blending->BlendOpAlpha;
}

COM_VTABLE(ID3D10BlendState1, d3d10_blend_vtable, {
   D3D11_CHILD_METHODS,
   .GetDesc = blend_GetDesc,
   .GetDesc1 = d3d11_blend_GetDesc,
});

D3D11_ADD(d3d10, CreateVertexShader);
D3D11_ADD(d3d10, CreateGeometryShader);
D3D11_ADD(d3d10, CreatePixelShader);
D3D11_ADD(d3d10, CreateGeometryShaderWithStreamOutput);
D3D11_ADD(d3d10, CreateBlendState);
D3D11_ADD(d3d10, VSSetShader);
D3D11_ADD(d3d10, VSGetShader);
D3D11_ADD(d3d10, GSSetShader);
D3D11_ADD(d3d10, GSGetShader);
D3D11_ADD(d3d10, PSSetShader);
D3D11_ADD(d3d10, PSGetShader);
D3D11_ADD(d3d10, SOGetTargets);
D3D11_ADD(d3d10, RSSetViewports);
D3D11_ADD(d3d10, RSGetViewports);
D3D11_ADD(d3d10, SetTextFilterSize);
D3D11_ADD(d3d10, GetTextFilterSize);
