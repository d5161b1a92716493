/* SPDX-License-Identifier: MIT */

/* Creating shaders. This reads the code before the driver has validated it. */

#include "runtime/layer/shader.h"

#include <stdlib.h>
#include <string.h>

#include "base/name.h"
#include "shader/sm4/container.h"
#include "shader/sm4/instruction.h"

/* After the stages, for a geometry shader with stream output. */
#define STREAMING D3D11_STAGES

#define STREAM_ID(name) ID(CREATEGEOMETRYSHADERWITHSTREAMOUTPUT_##name)

#define BY_KIND(kind, name)                                                                \
   ((const enum layer_id[]){ID(CREATEPIXELSHADER_##name), ID(CREATEVERTEXSHADER_##name),   \
                            ID(CREATEGEOMETRYSHADER_##name), ID(CREATEHULLSHADER_##name),  \
                            ID(CREATEDOMAINSHADER_##name), ID(CREATECOMPUTESHADER_##name), \
                            STREAM_ID(name)})[kind]

bool
layer_is_generated(const struct signature_element *input, enum d3d11_stage stage)
{
   if (stage == D3D11_STAGE_VS)
      return name_equal(input->name, "SV_VertexID") || name_equal(input->name, "SV_InstanceID") ||
             input->system_value == SM4_SV_VERTEX_ID || input->system_value == SM4_SV_INSTANCE_ID;

   switch (input->system_value) {
   case SM4_SV_PRIMITIVE_ID:
   case SM4_SV_FRONT_FACE:
   case SM4_SV_SAMPLE_INDEX:
   case SM4_SV_TARGET_ARRAY_INDEX:
   case SM4_SV_VIEWPORT_INDEX:
      return true;
   default:
      return input->number == SIGNATURE_NO_REGISTER;
   }
}

static struct layer_shader *
copy_signatures(const struct signature *signatures)
{
   size_t count = 0;

   for (unsigned kind = 0; kind < SIGNATURE_KINDS; kind++)
      count += signatures[kind].count;

   struct layer_shader *facts = calloc(1, sizeof(*facts) + count * sizeof(*facts->elements));

   count = 0;
   for (unsigned kind = 0; facts && kind < SIGNATURE_KINDS; kind++) {
      const struct signature *from = &signatures[kind];
      const void *copy =
         memcpy(facts->elements + count, from->elements, from->count * sizeof(*from->elements));

      facts->signatures[kind] = (struct layer_signature){from->present ? copy : NULL, from->count};
      count += from->count;
   }
   return facts;
}

static void
summarize(struct layer_shader *facts, UINT rasterized_stream)
{
   const struct layer_signature *inputs = &facts->signatures[SIGNATURE_INPUT];
   const struct layer_signature *outputs = &facts->signatures[SIGNATURE_OUTPUT];

   facts->rasterized_stream = rasterized_stream;
   facts->writes_position = !outputs->elements;
   for (unsigned i = 0; i < inputs->count; i++)
      facts->needs_layout |= !layer_is_generated(&inputs->elements[i], D3D11_STAGE_VS);
   for (unsigned i = 0; i < outputs->count; i++) {
      const struct signature_element *output = &outputs->elements[i];

      facts->writes_position |=
         output->system_value == SM4_SV_POSITION && output->stream == rasterized_stream;
      if (output->number < D3D11_TARGET_SLOTS)
         facts->target_types[output->number] = output->type;
   }
}

/* Names the identifier for a rejection. Returns NULL for code that cannot be read. */
static struct layer_shader *
examine(unsigned kind, const void *container, size_t size_B, UINT rasterized_stream)
{
   const unsigned stage = kind == STREAMING ? D3D11_STAGE_GS : kind;
   struct signature *signatures = calloc(SIGNATURE_KINDS, sizeof(*signatures));
   struct layer_shader *facts = NULL;
   struct shader_code code = {0};
   struct error ignored;

   layer_suspect(BY_KIND(kind, INVALIDSHADERBYTECODE));
   if (signatures && container && container_validate(container, size_B, &ignored) &&
       container_copy_tokens(container, size_B, &code, &ignored) && code.count &&
       signatures_read(container, code.tokens[0], signatures, &ignored))
      facts = copy_signatures(signatures);

   if (facts && code.tokens[0] >> 16 == stage) {
      layer_read_code(facts, code.tokens, code.count);
   } else if (facts && kind == STREAMING &&
              (code.tokens[0] >> 16 == D3D11_STAGE_VS || code.tokens[0] >> 16 == D3D11_STAGE_DS)) {
      /* Such code only says what passes through. */
      facts->signatures[SIGNATURE_INPUT] = facts->signatures[SIGNATURE_OUTPUT];
   } else if (facts) {
      layer_suspect(BY_KIND(kind, INVALIDSHADERTYPE));
      free(facts);
      facts = NULL;
   }
   if (facts)
      summarize(facts, rasterized_stream);
   free(code.tokens);
   free(signatures);
   return facts;
}

static void
check_level(const struct d3d11_device *device, unsigned kind, const struct layer_shader *facts)
{
   static const struct {
      D3D_FEATURE_LEVEL level;
      enum layer_id absent, has_no_uavs;
   } kinds[] = {
#define UAVS(name) ID(DEVICE_CREATE##name##_UAVSNOTSUPPORTED)
      [D3D11_STAGE_PS] = {0, 0, UAVS(PIXELSHADER)},
      [D3D11_STAGE_VS] = {0, 0, UAVS(VERTEXSHADER)},
      [D3D11_STAGE_GS] = {D3D_FEATURE_LEVEL_10_0, ID(GEOMETRY_SHADER_NOT_SUPPORTED),
                          UAVS(GEOMETRYSHADER)},
      [D3D11_STAGE_HS] = {D3D_FEATURE_LEVEL_11_0, ID(CREATEHULLSHADER_INVALIDCALL),
                          UAVS(HULLSHADER)},
      [D3D11_STAGE_DS] = {D3D_FEATURE_LEVEL_11_0, ID(CREATEDOMAINSHADER_INVALIDCALL),
                          UAVS(DOMAINSHADER)},
      [D3D11_STAGE_CS] = {D3D_FEATURE_LEVEL_10_0, ID(CREATECOMPUTESHADER_INVALIDCALL),
                          UAVS(COMPUTESHADER)},
      [STREAMING] = {D3D_FEATURE_LEVEL_10_0, ID(STREAM_OUT_NOT_SUPPORTED),
                     UAVS(GEOMETRYSHADERWITHSTREAMOUTPUT)},
   };
   const UINT slots =
      kind == D3D11_STAGE_PS || kind == D3D11_STAGE_CS ? D3D11_PS_CS_UAV_REGISTER_COUNT : 0;

   for (unsigned i = 0; facts && device->level == D3D_FEATURE_LEVEL_11_0 && i < facts->uav_count;
        i++) {
      if (facts->uavs[i].number >= slots)
         layer_suspect(kinds[kind].has_no_uavs);
   }
   if (device->level < kinds[kind].level)
      layer_suspect(kinds[kind].absent);
}

static HRESULT
finish(HRESULT result, unsigned kind, struct layer_shader *facts, const void *linkage, void **out)
{
   const struct d3d11_shader *shader = result == S_OK ? com_object_of(*out) : NULL;

   if (!shader || !facts) {
      free(facts);
      return result;
   }
   layer_record_of(shader)->facts = facts;
   CHECK_ID(linkage || !facts->interfaces, BY_KIND(kind, INVALIDCLASSLINKAGE), shader,
            "it has interfaces, and so needs a class linkage");
   return result;
}

#define DEFINE_CREATE(Name, STAGE)                                                              \
   static HRESULT WINAPI Name(struct d3d11_port *port, const void *code, SIZE_T size_B,         \
                              ID3D11ClassLinkage *linkage, void **out)                          \
   {                                                                                            \
      struct layer_shader *facts = examine(D3D11_STAGE_##STAGE, code, size_B, 0);               \
      check_level(port->device, D3D11_STAGE_##STAGE, facts);                                    \
      return finish(NEXT(device, Name, code, size_B, linkage, out), D3D11_STAGE_##STAGE, facts, \
                    linkage, out);                                                              \
   }

DEFINE_CREATE(CreateVertexShader, VS)
DEFINE_CREATE(CreateHullShader, HS)
DEFINE_CREATE(CreateDomainShader, DS)
DEFINE_CREATE(CreateGeometryShader, GS)
DEFINE_CREATE(CreatePixelShader, PS)
DEFINE_CREATE(CreateComputeShader, CS)

/* The runtime names its own faults. What is left for the driver is mostly strides. */
static void
examine_streams(struct layer_shader *facts, const struct d3d11_stream_output *desc)
{
   UINT streams[D3D11_STREAM_SLOTS] = {0};

   CHECK_ID(desc->stride_count <= D3D11_STREAM_SLOTS, STREAM_ID(INVALIDNUMSTRIDES), NULL,
            "there are %u strides, but only 4 slots", desc->stride_count);
   layer_suspect(desc->rasterized_stream >= D3D11_SO_STREAM_COUNT &&
                       desc->rasterized_stream != D3D11_SO_NO_RASTERIZED_STREAM
                    ? STREAM_ID(INVALIDSTREAMTORASTERIZER)
                    : STREAM_ID(INVALIDOUTPUTSTREAMSTRIDE));
   for (UINT i = 0; desc->entries && i < desc->entry_count; i++) {
      const D3D11_SO_DECLARATION_ENTRY *entry = &desc->entries[i];
      const UINT slot = entry->OutputSlot;

      if (slot >= D3D11_STREAM_SLOTS)
         return;
      if (facts->stream_strides_B[slot] && streams[slot] != entry->Stream)
         layer_suspect(STREAM_ID(INVALIDOUTPUTSLOT));
      streams[slot] = entry->Stream;
      facts->stream_strides_B[slot] =
         desc->strides_B && slot < desc->stride_count
            ? desc->strides_B[slot]
            : facts->stream_strides_B[slot] + 4u * entry->ComponentCount;
   }
}

static HRESULT WINAPI
CreateGeometryShaderWithStreamOutput(struct d3d11_port *port, const void *code, SIZE_T size_B,
                                     const D3D11_SO_DECLARATION_ENTRY *entries, UINT entry_count,
                                     const UINT *strides_B, UINT stride_count,
                                     UINT rasterized_stream, ID3D11ClassLinkage *linkage,
                                     void **out)
{
   struct layer_shader *facts = examine(STREAMING, code, size_B, rasterized_stream);

   if (facts)
      examine_streams(facts, &(struct d3d11_stream_output){entries, entry_count, strides_B,
                                                           stride_count, rasterized_stream});
   check_level(port->device, STREAMING, facts);
   return finish(NEXT(device, CreateGeometryShaderWithStreamOutput, code, size_B, entries,
                      entry_count, strides_B, stride_count, rasterized_stream, linkage, out),
                 STREAMING, facts, linkage, out);
}

void
layer_add_shader_checks(struct d3d11_methods *checks)
{
   ADD(device, CreateVertexShader);
   ADD(device, CreateHullShader);
   ADD(device, CreateDomainShader);
   ADD(device, CreateGeometryShader);
   ADD(device, CreatePixelShader);
   ADD(device, CreateComputeShader);
   ADD(device, CreateGeometryShaderWithStreamOutput);
}
