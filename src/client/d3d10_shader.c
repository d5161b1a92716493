/* SPDX-License-Identifier: MIT */

/* Creating shaders, each through the entry of its stage. */

#include "client/d3d10.h"

static const D3D10DDIARG_STAGE_IO_SIGNATURES no_signatures;

/* The upper half of a shader's first token. */
enum {
   PIXEL,
   VERTEX,
   GEOMETRY,
   HULL,
   DOMAIN,
   COMPUTE
};

static void
destroy_shader(struct weft_device *device, void *object)
{
   device->funcs.pfnDestroyShader(device->handle, (D3D10DDI_HSHADER){object});
}

static D3D10DDI_HSHADER
create_d3d11_shader(struct weft_device *device, const UINT *tokens)
{
   static const D3D11_1DDIARG_STAGE_IO_SIGNATURES plain;
   static const D3D11_1DDIARG_TESSELLATION_IO_SIGNATURES patch;
   const D3DWDDM1_3DDI_DEVICEFUNCS *funcs = &HOST_D3D11_FUNCS(device);
   const UINT stage = tokens[0] >> 16;
   const bool tessellates = stage == HULL || stage == DOMAIN;
   struct client_creation creation;

   if (client_creation_begin(
          &creation,
          tessellates ? funcs->pfnCalcPrivateTessellationShaderSize(device->handle, tokens, &patch)
                      : funcs->pfnCalcPrivateShaderSize(device->handle, tokens, &plain))) {
      const D3D10DDI_HSHADER shader = {creation.private_memory};
      const D3D10DDI_HRTSHADER runtime = {creation.object};

      if (stage == COMPUTE)
         funcs->pfnCreateComputeShader(device->handle, tokens, shader, runtime);
      else if (stage == HULL)
         funcs->pfnCreateHullShader(device->handle, tokens, shader, runtime, &patch);
      else if (stage == DOMAIN)
         funcs->pfnCreateDomainShader(device->handle, tokens, shader, runtime, &patch);
      else if (stage == GEOMETRY)
         funcs->pfnCreateGeometryShader(device->handle, tokens, shader, runtime, &plain);
      else if (stage == VERTEX)
         funcs->pfnCreateVertexShader(device->handle, tokens, shader, runtime, &plain);
      else
         funcs->pfnCreatePixelShader(device->handle, tokens, shader, runtime, &plain);
   }
   return (D3D10DDI_HSHADER){client_creation_finish(device, &creation, destroy_shader)};
}

D3D10DDI_HSHADER
weft_create_shader(struct weft_device *device, const UINT *tokens,
                   const D3D10DDIARG_STAGE_IO_SIGNATURES *signatures)
{
   const D3D10DDI_DEVICEFUNCS *funcs = &device->funcs;
   const PFND3D10DDI_CREATEVERTEXSHADER create_stage[] = {
      funcs->pfnCreatePixelShader,
      funcs->pfnCreateVertexShader,
      funcs->pfnCreateGeometryShader,
   };
   UINT stage = tokens[0] >> 16;
   struct client_creation creation;

   if (weft_d3d11_funcs(device))
      return create_d3d11_shader(device, tokens);
   if (stage >= sizeof(create_stage) / sizeof(*create_stage)) {
      last_error_set(E_INVALIDARG, "version token 0x%08x is not that of a Direct3D 10 shader",
                     tokens[0]);
      return (D3D10DDI_HSHADER){0};
   }
   if (!signatures)
      signatures = &no_signatures;
   if (client_creation_begin(&creation,
                             funcs->pfnCalcPrivateShaderSize(device->handle, tokens, signatures))) {
      create_stage[stage](device->handle, tokens, (D3D10DDI_HSHADER){creation.private_memory},
                          (D3D10DDI_HRTSHADER){creation.object}, signatures);
   }
   return (D3D10DDI_HSHADER){client_creation_finish(device, &creation, destroy_shader)};
}

D3D10DDI_HSHADER
weft_create_stream_output_shader(struct weft_device *device,
                                 const D3D10DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *desc,
                                 const D3D10DDIARG_STAGE_IO_SIGNATURES *signatures)
{
   const D3D10DDI_DEVICEFUNCS *funcs = &device->funcs;
   struct client_creation creation;

   if (!client_check_entry(funcs->pfnCreateGeometryShaderWithStreamOutput, __func__))
      return (D3D10DDI_HSHADER){0};
   if (!signatures)
      signatures = &no_signatures;
   if (client_creation_begin(&creation, funcs->pfnCalcPrivateGeometryShaderWithStreamOutput(
                                           device->handle, desc, signatures))) {
      funcs->pfnCreateGeometryShaderWithStreamOutput(
         device->handle, desc, (D3D10DDI_HSHADER){creation.private_memory},
         (D3D10DDI_HRTSHADER){creation.object}, signatures);
   }
   return (D3D10DDI_HSHADER){client_creation_finish(device, &creation, destroy_shader)};
}

D3D10DDI_HSHADER
weft_d3d11_create_stream_output_shader(struct weft_device *device,
                                       const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *desc)
{
   static const D3D11_1DDIARG_STAGE_IO_SIGNATURES signatures;
   const D3DWDDM1_3DDI_DEVICEFUNCS *funcs = &HOST_D3D11_FUNCS(device);
   struct client_creation creation;

   if (!client_check_entry(funcs->pfnCreateGeometryShaderWithStreamOutput, __func__))
      return (D3D10DDI_HSHADER){0};
   if (client_creation_begin(&creation, funcs->pfnCalcPrivateGeometryShaderWithStreamOutput(
                                           device->handle, desc, &signatures))) {
      funcs->pfnCreateGeometryShaderWithStreamOutput(
         device->handle, desc, (D3D10DDI_HSHADER){creation.private_memory},
         (D3D10DDI_HRTSHADER){creation.object}, &signatures);
   }
   return (D3D10DDI_HSHADER){client_creation_finish(device, &creation, destroy_shader)};
}
