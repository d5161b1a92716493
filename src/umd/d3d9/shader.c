/* SPDX-License-Identifier: MIT */

/* Shader objects and their constant registers. */

#include "umd/d3d9/shader.h"

static const char *
stage_name(bool pixel)
{
   return pixel ? "pixel shader" : "vertex shader";
}

static enum d3d9_object_type
object_type(bool pixel)
{
   return pixel ? D3D9_OBJECT_PIXEL_SHADER : D3D9_OBJECT_VERTEX_SHADER;
}

static void
bind_shader(struct d3d9_device *device, bool pixel, struct d3d9_shader *shader)
{
   struct d3d9_stage *stage = pixel ? &device->pixel : &device->vertex;

   if (stage->shader != shader) {
      stage->shader = shader;
      stage->floats_dirty = stage->definitions_dirty = true;
      device->dirty |= D3D9_DIRTY_KEYS;
   }
}

void
d3d9_shader_destroy(struct d3d9_device *device, struct d3d9_shader *shader)
{
   if (device->vertex.shader == shader || device->pixel.shader == shader)
      bind_shader(device, shader->info->pixel, NULL);

   umd_variants_fini(&device->context, &shader->variants);
   sm1_shader_destroy(shader->code);
   free(shader);
}

static HRESULT
create_shader(struct d3d9_device *device, bool pixel, const UINT *tokens, UINT size_B,
              HANDLE *handle)
{
   struct error error;
   femode_t mode;

   if (!tokens)
      return d3d9_invalid(device, "the %s has no code", stage_name(pixel));

   struct d3d9_shader *shader = malloc(sizeof(*shader));
   if (!shader)
      return d3d9_out_of_memory(device, "a shader");

   umd_float_mode_enter(&mode);
   shader->code = sm1_shader_create(tokens, size_B, &error);
   umd_float_mode_leave(&mode);
   if (!shader->code) {
      free(shader);
      error_prefix(&error, "%s", stage_name(pixel));
      return d3d9_report(device, &error);
   }

   shader->info = sm1_shader_info(shader->code);
   umd_variants_init(&shader->variants, pixel ? PIPE_SHADER_FRAGMENT : PIPE_SHADER_VERTEX);

   const HRESULT result = shader->info->pixel == pixel
                             ? d3d9_add_handle(device, object_type(pixel), shader, handle)
                             : d3d9_invalid(device, "the code is a %s, not a %s",
                                            stage_name(!pixel), stage_name(pixel));
   if (FAILED(result))
      d3d9_shader_destroy(device, shader);
   return result;
}

static HRESULT
set_shader(struct d3d9_device *device, bool pixel, HANDLE handle)
{
   struct d3d9_shader *shader =
      handle ? d3d9_lookup(device, object_type(pixel), handle, stage_name(pixel)) : NULL;

   if (handle && !shader)
      return E_INVALIDARG;

   bind_shader(device, pixel, shader);
   return S_OK;
}

struct register_file {
   void *registers;
   unsigned limit, register_B;
   bool *dirty;
};

static HRESULT
set_registers(struct d3d9_device *device, struct register_file file, UINT first, UINT count,
              const void *values)
{
   if ((uint64_t)first + count > file.limit)
      return d3d9_invalid(device, "%u constants from %u leave the %u that exist", count, first,
                          file.limit);
   if (!count)
      return S_OK;
   if (!values)
      return d3d9_invalid(device, "the values of the constants are missing");

   if (d3d9_update((uint8_t *)file.registers + first * file.register_B, values,
                   count * file.register_B))
      *file.dirty = true;
   return S_OK;
}

static HRESULT
set_floats(struct d3d9_device *device, struct d3d9_stage *stage, UINT first, UINT count,
           const void *values)
{
   const struct register_file file = {stage->floats, stage->float_limit, sizeof(stage->floats[0]),
                                      &stage->floats_dirty};
   const HRESULT result = set_registers(device, file, first, count, values);

   if (SUCCEEDED(result))
      stage->floats_set = MAX2(stage->floats_set, first + count);
   return result;
}

static struct register_file
integers(struct d3d9_stage *stage)
{
   return (struct register_file){stage->integers.integers, ARRAY_SIZE(stage->integers.integers),
                                 sizeof(stage->integers.integers[0]), &stage->integers_dirty};
}

static struct register_file
booleans(struct d3d9_stage *stage)
{
   return (struct register_file){stage->integers.booleans, ARRAY_SIZE(stage->integers.booleans),
                                 sizeof(stage->integers.booleans[0]), &stage->integers_dirty};
}

/* Only a software model reads past the stage's own registers, so others upload no more. */
static HRESULT
set_software_registers(struct d3d9_device *device, struct register_file start, void *all,
                       UINT first, UINT count, const void *values)
{
   const struct register_file file = {all, SM1_SOFTWARE_INTEGERS, start.register_B,
                                      &device->software_integers_dirty};
   const HRESULT result = set_registers(device, file, first, count, values);

   if (FAILED(result) || first >= start.limit)
      return result;
   return set_registers(device, start, first, MIN2(count, start.limit - first), values);
}

static HRESULT
create_vertex_shader(HANDLE hDevice, D3DDDIARG_CREATEVERTEXSHADERFUNC *args, const UINT *tokens)
{
   return create_shader(hDevice, false, tokens, args->Size, &args->ShaderHandle);
}

static HRESULT
delete_vertex_shader(HANDLE hDevice, HANDLE handle)
{
   return d3d9_destroy_handle(hDevice, D3D9_OBJECT_VERTEX_SHADER, handle, stage_name(false));
}

static HRESULT
set_vertex_shader(HANDLE hDevice, HANDLE handle)
{
   return set_shader(hDevice, false, handle);
}

static HRESULT
set_vertex_floats(HANDLE hDevice, const D3DDDIARG_SETVERTEXSHADERCONST *args, const VOID *values)
{
   struct d3d9_device *device = hDevice;

   return set_floats(device, &device->vertex, args->Register, args->Count, values);
}

static HRESULT
set_vertex_integers(HANDLE hDevice, const D3DDDIARG_SETVERTEXSHADERCONST *args, const INT *values)
{
   struct d3d9_device *device = hDevice;

   return set_software_registers(device, integers(&device->vertex),
                                 device->software_integers.integers, args->Register, args->Count,
                                 values);
}

static HRESULT
set_vertex_booleans(HANDLE hDevice, const D3DDDIARG_SETVERTEXSHADERCONST *args, const BOOL *values)
{
   struct d3d9_device *device = hDevice;

   return set_software_registers(device, booleans(&device->vertex),
                                 device->software_integers.booleans, args->Register, args->Count,
                                 values);
}

static HRESULT
create_pixel_shader(HANDLE hDevice, D3DDDIARG_CREATEPIXELSHADER *args, const UINT *tokens)
{
   return create_shader(hDevice, true, tokens, args->CodeSize, &args->ShaderHandle);
}

static HRESULT
delete_pixel_shader(HANDLE hDevice, HANDLE handle)
{
   return d3d9_destroy_handle(hDevice, D3D9_OBJECT_PIXEL_SHADER, handle, stage_name(true));
}

static HRESULT
set_pixel_shader(HANDLE hDevice, HANDLE handle)
{
   return set_shader(hDevice, true, handle);
}

static HRESULT
set_pixel_floats(HANDLE hDevice, const D3DDDIARG_SETPIXELSHADERCONST *args, const FLOAT *values)
{
   struct d3d9_device *device = hDevice;

   return set_floats(device, &device->pixel, args->Register, args->Count, values);
}

static HRESULT
set_pixel_integers(HANDLE hDevice, const D3DDDIARG_SETPIXELSHADERCONST *args, const INT *values)
{
   struct d3d9_device *device = hDevice;

   return set_registers(device, integers(&device->pixel), args->Register, args->Count, values);
}

static HRESULT
set_pixel_booleans(HANDLE hDevice, const D3DDDIARG_SETPIXELSHADERCONST *args, const BOOL *values)
{
   struct d3d9_device *device = hDevice;

   return set_registers(device, booleans(&device->pixel), args->Register, args->Count, values);
}

void
d3d9_shader_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnCreateVertexShaderFunc = create_vertex_shader;
   funcs->pfnDeleteVertexShaderFunc = delete_vertex_shader;
   funcs->pfnSetVertexShaderFunc = set_vertex_shader;
   funcs->pfnSetVertexShaderConst = set_vertex_floats;
   funcs->pfnSetVertexShaderConstI = set_vertex_integers;
   funcs->pfnSetVertexShaderConstB = set_vertex_booleans;
   funcs->pfnCreatePixelShader = create_pixel_shader;
   funcs->pfnDeletePixelShader = delete_pixel_shader;
   funcs->pfnSetPixelShader = set_pixel_shader;
   funcs->pfnSetPixelShaderConst = set_pixel_floats;
   funcs->pfnSetPixelShaderConstI = set_pixel_integers;
   funcs->pfnSetPixelShaderConstB = set_pixel_booleans;
}
