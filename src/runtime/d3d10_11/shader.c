/* SPDX-License-Identifier: MIT */

#include "runtime/d3d10_11/shader.h"

#include <stdlib.h>
#include <string.h>

#include "base/name.h"
#include "runtime/d3d10_11/level.h"
#include "shader/level9/level9.h"
#include "shader/sm4/container.h"
#include "shader/sm4/instruction.h"

HRESULT
d3d11_signatures_read(const char *method, const void *code, size_t size_B, struct signature **out)
{
   struct error error;

   *out = NULL;
   if (!container_validate(code, code ? size_B : 0, &error))
      return com_reject(E_INVALIDARG, method, "%s", error.message);

   struct signature *signatures = calloc(SIGNATURE_KINDS, sizeof(*signatures));

   if (!signatures)
      return E_OUTOFMEMORY;
   if (!signatures_read(code, 0, signatures, &error)) {
      free(signatures);
      return com_reject(E_INVALIDARG, method, "%s", error.message);
   }
   *out = signatures;
   return S_OK;
}

const struct signature_element *
d3d11_signature_find(const struct signature *signature, const char *name, UINT index, UINT stream)
{
   for (unsigned i = 0; i < signature->count; i++) {
      const struct signature_element *element = &signature->elements[i];

      if (element->index == index && element->stream == stream && name_equal(element->name, name))
         return element;
   }
   return NULL;
}

static void
destroy(struct com_object *object)
{
   free(((struct d3d11_shader *)object)->interfaces);
   free(((struct d3d11_shader *)object)->samplers_of_views);
   d3d11_child_destroy(object);
}

#define CLASS(name, ...) {name, (const struct com_interface[]){__VA_ARGS__, {0}}, destroy}

static const struct com_class classes[] = {
   [D3D11_STAGE_PS] = CLASS("pixel shader", D3D11_ROWS(PixelShader), D3D11_ROWS(DeviceChild)),
   [D3D11_STAGE_VS] = CLASS("vertex shader", D3D11_ROWS(VertexShader), D3D11_ROWS(DeviceChild)),
   [D3D11_STAGE_GS] = CLASS("geometry shader", D3D11_ROWS(GeometryShader), D3D11_ROWS(DeviceChild)),
   [D3D11_STAGE_HS] = CLASS("hull shader", D3D11_ROW(HullShader), D3D11_ROW(DeviceChild)),
   [D3D11_STAGE_DS] = CLASS("domain shader", D3D11_ROW(DomainShader), D3D11_ROW(DeviceChild)),
   [D3D11_STAGE_CS] = CLASS("compute shader", D3D11_ROW(ComputeShader), D3D11_ROW(DeviceChild)),
};

/* Below level 11_1, only pixel and compute shaders have UAVs, and only eight (§5.3.9). */
static bool
check_few_uavs(const struct shader_code *code, struct error *error)
{
   const UINT stage = code->tokens[0] >> 16;
   const UINT slots =
      stage == D3D11_STAGE_PS || stage == D3D11_STAGE_CS ? D3D11_PS_CS_UAV_REGISTER_COUNT : 0;
   struct sm4_version version;
   struct cursor cursor;
   struct sm4_instruction instruction;
   struct error for_the_driver;

   if (!sm4_decode_header(code->tokens, code->count, &version, &cursor, &for_the_driver))
      return true;

   while (cursor_left(&cursor) && sm4_decode(&cursor, &instruction, &for_the_driver)) {
      if (instruction.opcode >= SM4_OP_DCL_UAV_TYPED &&
          instruction.opcode <= SM4_OP_DCL_UAV_STRUCTURED &&
          instruction.operands[0].index[0].offset >= slots)
         return error_set(error, "u%u needs feature level 11_1 in this stage",
                          instruction.operands[0].index[0].offset);
   }
   return true;
}

static bool
check_tokens(const struct d3d11_device *device, const struct shader_code *code,
             enum d3d11_stage stage, bool streams, struct error *error)
{
   const UINT actual = code->tokens[0] >> 16, model = code->tokens[0] & 0xff;
   const UINT max_model = device->level >= D3D_FEATURE_LEVEL_11_0   ? 0x50
                          : device->level >= D3D_FEATURE_LEVEL_10_1 ? 0x41
                                                                    : 0x40;

   if (code->count < 2 || code->tokens[1] > code->count)
      return error_set(error, "the code is shorter than it says");
   if (actual != stage && !(streams && (actual == D3D11_STAGE_VS || actual == D3D11_STAGE_DS)))
      return error_set(error, "the code is not that of a %s", classes[stage].name);
   if (model > max_model)
      return error_set(error, "shader model %u.%u is beyond the feature level", model >> 4,
                       model & 0xf);
   if (d3d11_is_level_9(device) && stage != D3D11_STAGE_VS && stage != D3D11_STAGE_PS)
      return error_set(error, "a %s needs feature level 10_0", classes[stage].name);
   return device->level >= D3D_FEATURE_LEVEL_11_1 || check_few_uavs(code, error);
}

/* Our own compiler makes no model 2 code. Its Lvl9 chunk has the last digit of the profile. */
static bool
adapt_to_level_9(struct d3d11_shader *shader, const void *container, struct shader_code *code,
                 struct error *error)
{
   struct container_chunk chunk;

   if (container_find(container, "Aon9", &chunk)) {
      if (!level9_translate(container, code, &shader->needs_9_3, error))
         return false;
   } else if (container_find(container, "Lvl9", &chunk) && chunk.size_bytes) {
      shader->needs_9_3 = *(const uint8_t *)chunk.data >= 3;
   } else {
      return error_set(error, "the shader was not compiled for feature level 9");
   }
   if (code->tokens[0] >> 16 != D3D11_STAGE_PS)
      return true;

   shader->samplers_of_views = calloc(D3D11_VIEW_SLOTS, sizeof(*shader->samplers_of_views));
   if (!shader->samplers_of_views)
      return error_no_memory(error);
   level9_find_samplers(code, shader->samplers_of_views, D3D11_VIEW_SLOTS);
   return true;
}

static HRESULT
create_in_driver(struct d3d11_child *shader, const char *method, enum d3d11_stage stage,
                 const void *container, size_t size_B, const struct d3d11_stream_output *streams)
{
   struct signature *signatures = NULL;
   struct shader_code code;
   struct error error;
   HRESULT result;

   if (!container || !container_detect(container, size_B))
      return com_reject(E_INVALIDARG, method, "the code is not a DXBC container");

   if (!container_copy_tokens(container, size_B, &code, &error))
      return com_reject(error.no_memory ? E_OUTOFMEMORY : E_INVALIDARG, method, "%s",
                        error.message);

   if (!check_tokens(shader->device, &code, stage, streams, &error) ||
       (d3d11_is_level_9(shader->device) &&
        !adapt_to_level_9((struct d3d11_shader *)shader, container, &code, &error))) {
      result =
         com_reject(error.no_memory ? E_OUTOFMEMORY : E_INVALIDARG, method, "%s", error.message);
   } else if (streams) {
      result = d3d11_signatures_read(method, container, size_B, &signatures);
      if (signatures)
         result =
            d3d11_stream_output_create(shader, code.tokens, &signatures[SIGNATURE_OUTPUT], streams);
   } else {
      shader->handle = weft_create_shader(shader->device->driver, code.tokens, NULL).pDrvPrivate;
      result = shader->handle ? S_OK : d3d11_driver_failed(method);
   }
   free(signatures);
   free(code.tokens);
   return result;
}

static HRESULT
copy_interfaces(struct d3d11_shader *shader, const void *container)
{
   struct container_chunk chunk;

   if (!container_find(container, "IFCE", &chunk) || !chunk.size_bytes)
      return S_OK;

   shader->interfaces = malloc(chunk.size_bytes);
   if (!shader->interfaces)
      return E_OUTOFMEMORY;

   shader->interfaces_B = chunk.size_bytes;
   memcpy(shader->interfaces, chunk.data, chunk.size_bytes);
   return S_OK;
}

static HRESULT
create(const struct d3d11_port *port, const char *method, enum d3d11_stage stage, const void *code,
       size_t size_B, const struct d3d11_stream_output *streams, void **out)
{
   struct d3d11_shader *shader = d3d11_child_create(port->device, sizeof(*shader), &classes[stage],
                                                    &d3d11_child_vtable, &d3d10_child_vtable);

   d3d11_clear_result(out);
   if (!shader)
      return E_OUTOFMEMORY;

   HRESULT result = create_in_driver(&shader->child, method, stage, code, size_B, streams);

   if (SUCCEEDED(result))
      result = copy_interfaces(shader, code);
   if (FAILED(result)) {
      com_unref(&shader->child.object);
      return result;
   }
   d3d11_send_shader_names(&shader->child, code);
   return d3d11_child_return(port, shader, out);
}

/* Class instances find their places by name when they are bound, so the linkage plays no part. */
#define DEFINE_CREATE(Name, STAGE)                                                      \
   static HRESULT WINAPI Name(struct d3d11_port *port, const void *code, SIZE_T size_B, \
                              ID3D11ClassLinkage *linkage, void **out)                  \
   {                                                                                    \
      return create(port, __func__, D3D11_STAGE_##STAGE, code, size_B, NULL, out);      \
   }

DEFINE_CREATE(CreateVertexShader, VS)
DEFINE_CREATE(CreateHullShader, HS)
DEFINE_CREATE(CreateDomainShader, DS)
DEFINE_CREATE(CreateGeometryShader, GS)
DEFINE_CREATE(CreatePixelShader, PS)
DEFINE_CREATE(CreateComputeShader, CS)

static HRESULT WINAPI
CreateGeometryShaderWithStreamOutput(struct d3d11_port *port, const void *code, SIZE_T size_B,
                                     const D3D11_SO_DECLARATION_ENTRY *entries, UINT entry_count,
                                     const UINT *strides_B, UINT stride_count,
                                     UINT rasterized_stream, ID3D11ClassLinkage *linkage,
                                     void **out)
{
   const struct d3d11_stream_output streams = {entries, entry_count, strides_B, stride_count,
                                               rasterized_stream};

   return create(port, __func__, D3D11_STAGE_GS, code, size_B, &streams, out);
}

D3D11_ADD(device, CreateVertexShader);
D3D11_ADD(device, CreateHullShader);
D3D11_ADD(device, CreateDomainShader);
D3D11_ADD(device, CreateGeometryShader);
D3D11_ADD(device, CreatePixelShader);
D3D11_ADD(device, CreateComputeShader);
D3D11_ADD(device, CreateGeometryShaderWithStreamOutput);
