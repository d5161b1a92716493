/* SPDX-License-Identifier: MIT */

/* Shaders and their constants. The driver validates the code. */

#include "runtime/d3d9/shader.h"

#include <stdlib.h>
#include <string.h>

#define MAX_TOKENS     (4u << 20)
#define SOFTWARE_MINOR 0xff

struct extent {
   UINT token_count;
   bool software_only;
};

static bool
names_software_constant(DWORD token)
{
   const UINT file = (token & D3DSP_REGTYPE_MASK) >> D3DSP_REGTYPE_SHIFT |
                     (token & D3DSP_REGTYPE_MASK2) >> D3DSP_REGTYPE_SHIFT2;

   return file == D3DSPR_CONST ? (token & D3DSP_REGNUM_MASK) >= API9_HARDWARE_FLOATS
                               : file >= D3DSPR_CONST2 && file <= D3DSPR_CONST4;
}

/* The API gives no length. Operands have their top bit set, and other tokens are instructions. */
static bool
measure(const DWORD *tokens, struct extent *extent)
{
   extent->software_only = D3DSHADER_VERSION_MINOR(tokens[0]) == SOFTWARE_MINOR;

   for (UINT i = 1; i < MAX_TOKENS; i++) {
      const DWORD token = tokens[i], opcode = token & D3DSI_OPCODE_MASK;

      if (token >> 31) {
         extent->software_only |= names_software_constant(token);
      } else if (opcode == D3DSIO_END) {
         extent->token_count = i + 1;
         return true;
      } else if (opcode == D3DSIO_COMMENT) {
         i += (token & D3DSI_COMMENTSIZE_MASK) >> D3DSI_COMMENTSIZE_SHIFT;
      } else if (opcode == D3DSIO_DEF || opcode == D3DSIO_DEFI || opcode == D3DSIO_DEFB) {
         extent->software_only |= names_software_constant(tokens[i + 1]);
         i += opcode == D3DSIO_DEFB ? 2 : 5;
      } else if (opcode == D3DSIO_DCL) {
         i++;
      }
   }
   return false;
}

static HRESULT WINAPI
Shader_GetFunction(void *iface, void *code, UINT *size_B)
{
   API9_CHILD_METHOD(iface);
   const struct api9_shader *shader = com_object_of(iface);

   if (!size_B)
      return api9_null_argument(device);
   if (code && *size_B < shader->size_B)
      return api9_invalid(device, "the code has %u bytes, not %u", shader->size_B, *size_B);

   *size_B = shader->size_B;
   if (code)
      memcpy(code, shader->tokens, shader->size_B);
   return D3D_OK;
}

static COM_VTABLE(IDirect3DVertexShader9, vertex_methods, {
   API9_CHILD_METHODS,
   .GetFunction = Shader_GetFunction,
});

static COM_VTABLE(IDirect3DPixelShader9, pixel_methods, {
   API9_CHILD_METHODS,
   .GetFunction = Shader_GetFunction,
});

static bool
is_pixel_code(const DWORD *tokens)
{
   return tokens[0] >> 16 == D3DPS_VERSION(0, 0) >> 16;
}

static void
destroy_shader(struct com_object *object)
{
   struct api9_shader *shader = (struct api9_shader *)object;
   struct api9_device *device = shader->child.device;
   COM_LOCKED(&device->lock);

   if (shader->handle && is_pixel_code(shader->tokens))
      device->ddi->pfnDeletePixelShader(device->handle, shader->handle);
   else if (shader->handle)
      device->ddi->pfnDeleteVertexShaderFunc(device->handle, shader->handle);
   api9_child_free(&shader->child);
}

static const struct com_class vertex_class = {
   "vertex shader",
   (const struct com_interface[]){API9_INTERFACE(IDirect3DVertexShader9), {NULL}},
   destroy_shader,
};

static const struct com_class pixel_class = {
   "pixel shader",
   (const struct com_interface[]){API9_INTERFACE(IDirect3DPixelShader9), {NULL}},
   destroy_shader,
};

static HRESULT
create_in_driver(struct api9_device *device, struct api9_shader *shader)
{
   D3DDDIARG_CREATEPIXELSHADER pixel = {shader->size_B};
   D3DDDIARG_CREATEVERTEXSHADERFUNC vertex = {shader->size_B};
   const HRESULT result =
      is_pixel_code(shader->tokens)
         ? device->ddi->pfnCreatePixelShader(device->handle, &pixel, (const UINT *)shader->tokens)
         : device->ddi->pfnCreateVertexShaderFunc(device->handle, &vertex,
                                                  (const UINT *)shader->tokens);

   shader->handle = pixel.ShaderHandle ? pixel.ShaderHandle : vertex.ShaderHandle;
   return api9_result(device, result);
}

static HRESULT
create_shader(struct api9_device *device, const struct com_class *class, const DWORD *tokens,
              void *iface_out)
{
   const DWORD version = class == &pixel_class ? D3DPS_VERSION(0, 0) : D3DVS_VERSION(0, 0);
   struct extent extent;

   if (!tokens || !iface_out)
      return api9_null_argument(device);

   *(void **)iface_out = NULL;
   if (tokens[0] >> 16 != version >> 16 || !measure(tokens, &extent))
      return api9_invalid(device, "the code is not a %s, or has no end", class->name);
   if (extent.software_only && class == &vertex_class &&
       api9_vertex_float_count(device) == API9_HARDWARE_FLOATS)
      return api9_invalid(device, "the shader needs software vertex processing");

   const UINT size_B = extent.token_count * sizeof(*tokens);
   struct api9_shader *shader =
      api9_child_create(device, sizeof(*shader) + size_B, class,
                        class == &pixel_class ? (const void *)&pixel_methods : &vertex_methods);

   if (!shader)
      return api9_out_of_memory(device);

   shader->software_only = extent.software_only;
   shader->size_B = size_B;
   memcpy(shader->tokens, tokens, size_B);
   if (device->layer)
      check9_shader_init(&shader->facts, (const uint32_t *)tokens, extent.token_count);

   const HRESULT result = create_in_driver(device, shader);

   if (FAILED(result))
      com_unref(&shader->child.object);
   else
      *(void **)iface_out = &shader->child.face;
   return result;
}

static HRESULT
check_constants(struct api9_device *device, struct api9_span span)
{
   const UINT limit = span.kind == API9_VERTEX_FLOAT ? api9_vertex_float_count(device)
                      : span.kind == API9_VERTEX_INTEGER || span.kind == API9_VERTEX_BOOLEAN
                         ? api9_vertex_integer_count(device)
                      : span.kind == API9_PIXEL_FLOAT ? API9_PIXEL_FLOATS
                                                      : API9_INTEGERS;

   return (uint64_t)span.first + span.count <= limit
             ? D3D_OK
             : api9_invalid(device, "%u constants from %u leave the %u that exist", span.count,
                            span.first, limit);
}

static HRESULT
set_constants(struct api9_device *device, struct api9_span span, const void *values)
{
   const HRESULT result = check_constants(device, span);

   return FAILED(result) || !span.count ? result : api9_state_set(device, span, values);
}

static HRESULT
get_constants(struct api9_device *device, struct api9_span span, void *values)
{
   const HRESULT result = check_constants(device, span);

   return FAILED(result) ? result : api9_state_get(device, span, values);
}

static HRESULT WINAPI
Device_SetSoftwareVertexProcessing(IDirect3DDevice9Ex *iface, BOOL software)
{
   API9_DEVICE_METHOD(iface);

   if (!!software == device->software_processing)
      return D3D_OK;
   if (!(device->creation.BehaviorFlags & D3DCREATE_MIXED_VERTEXPROCESSING))
      return api9_invalid(device, "only a device of mixed vertex processing can switch");

   device->software_processing = software;
   return api9_state_send(device, api9_slot(API9_VERTEX_SHADER, 0));
}

static BOOL WINAPI
Device_GetSoftwareVertexProcessing(IDirect3DDevice9Ex *iface)
{
   API9_DEVICE_METHOD(iface);

   return device->software_processing;
}

static HRESULT WINAPI
Device_CreateVertexShader(IDirect3DDevice9Ex *iface, const DWORD *code,
                          IDirect3DVertexShader9 **out)
{
   API9_DEVICE_METHOD(iface);

   return create_shader(device, &vertex_class, code, out);
}

static HRESULT WINAPI
Device_SetVertexShader(IDirect3DDevice9Ex *iface, IDirect3DVertexShader9 *shader)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_set_object(device, API9_VERTEX_SHADER, 0, shader);
}

static HRESULT WINAPI
Device_GetVertexShader(IDirect3DDevice9Ex *iface, IDirect3DVertexShader9 **shader)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_get_object(device, API9_VERTEX_SHADER, 0, shader);
}

static HRESULT WINAPI
Device_CreatePixelShader(IDirect3DDevice9Ex *iface, const DWORD *code, IDirect3DPixelShader9 **out)
{
   API9_DEVICE_METHOD(iface);

   return create_shader(device, &pixel_class, code, out);
}

static HRESULT WINAPI
Device_SetPixelShader(IDirect3DDevice9Ex *iface, IDirect3DPixelShader9 *shader)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_set_object(device, API9_PIXEL_SHADER, 0, shader);
}

static HRESULT WINAPI
Device_GetPixelShader(IDirect3DDevice9Ex *iface, IDirect3DPixelShader9 **shader)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_get_object(device, API9_PIXEL_SHADER, 0, shader);
}

/* The twelve methods differ only in their names and types. */
#define CONSTANT_METHODS(name, kind, type)                                                      \
   static HRESULT WINAPI Device_Set##name(IDirect3DDevice9Ex *iface, UINT first,                \
                                          const type values[], UINT count)                      \
   {                                                                                            \
      API9_DEVICE_METHOD(iface);                                                                \
      return set_constants(device, (struct api9_span){kind, first, count}, values);             \
   }                                                                                            \
   static HRESULT WINAPI Device_Get##name(IDirect3DDevice9Ex *iface, UINT first, type values[], \
                                          UINT count)                                           \
   {                                                                                            \
      API9_DEVICE_METHOD(iface);                                                                \
      return get_constants(device, (struct api9_span){kind, first, count}, values);             \
   }

CONSTANT_METHODS(VertexShaderConstantF, API9_VERTEX_FLOAT, float)
CONSTANT_METHODS(VertexShaderConstantI, API9_VERTEX_INTEGER, int)
CONSTANT_METHODS(VertexShaderConstantB, API9_VERTEX_BOOLEAN, BOOL)
CONSTANT_METHODS(PixelShaderConstantF, API9_PIXEL_FLOAT, float)
CONSTANT_METHODS(PixelShaderConstantI, API9_PIXEL_INTEGER, int)
CONSTANT_METHODS(PixelShaderConstantB, API9_PIXEL_BOOLEAN, BOOL)

API9_ADD(SetSoftwareVertexProcessing);
API9_ADD(GetSoftwareVertexProcessing);
API9_ADD(CreateVertexShader);
API9_ADD(SetVertexShader);
API9_ADD(GetVertexShader);
API9_ADD(CreatePixelShader);
API9_ADD(SetPixelShader);
API9_ADD(GetPixelShader);
API9_ADD(SetVertexShaderConstantF);
API9_ADD(GetVertexShaderConstantF);
API9_ADD(SetVertexShaderConstantI);
API9_ADD(GetVertexShaderConstantI);
API9_ADD(SetVertexShaderConstantB);
API9_ADD(GetVertexShaderConstantB);
API9_ADD(SetPixelShaderConstantF);
API9_ADD(GetPixelShaderConstantF);
API9_ADD(SetPixelShaderConstantI);
API9_ADD(GetPixelShaderConstantI);
API9_ADD(SetPixelShaderConstantB);
API9_ADD(GetPixelShaderConstantB);
