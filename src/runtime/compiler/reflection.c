/* SPDX-License-Identifier: MIT */

#include "runtime/compiler/reflection.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/name.h"
#include "runtime/compiler/blob.h"
#include "shader/shader.h"

#define NAME_STENCIL_REF 69 /* which mingw-w64 lacks */

#define BINDING_BYTES     32
#define BINDING_5_1_BYTES 40

uint32_t
reflection_word(const struct container_chunk *chunk, size_t offset_B, unsigned index)
{
   uint32_t word = 0;

   offset_B += index * sizeof(word);
   if (offset_B + sizeof(word) <= chunk->size_bytes)
      memcpy(&word, (const char *)chunk->data + offset_B, sizeof(word));
   return word;
}

const char *
reflection_string(const struct reflection *reflection, size_t offset_B, unsigned index)
{
   const struct container_chunk *rdef = &reflection->rdef;
   const size_t start_B = reflection_word(rdef, offset_B, index);

   if (!start_B || start_B >= rdef->size_bytes)
      return NULL;

   const char *text = (const char *)rdef->data + start_B;

   return memchr(text, '\0', rdef->size_bytes - start_B) ? text : NULL;
}

static unsigned
rdef_model(const struct reflection *reflection)
{
   return reflection_word(&reflection->rdef, 0, RDEF_TARGET) & 0xffff;
}

bool
reflection_is_model_5(const struct reflection *reflection)
{
   return rdef_model(reflection) >= 0x500;
}

struct records
reflection_records(const struct reflection *reflection, size_t offset_B, unsigned count,
                   size_t size_B)
{
   const bool fit = reflection && offset_B + count * size_B <= reflection->rdef.size_bytes;

   return (struct records){offset_B, size_B, fit ? count : 0};
}

unsigned
reflection_find(const struct reflection *reflection, struct records records, const char *name)
{
   for (unsigned i = 0; name && i < records.count; i++) {
      const char *own = reflection_string(reflection, records.offset_B + i * records.size_B, 0);

      if (own && !strcmp(own, name))
         return i;
   }
   return records.count;
}

static struct records
bindings(const struct reflection *reflection)
{
   return reflection_records(reflection, reflection_word(&reflection->rdef, 0, RDEF_BINDINGS),
                             reflection_word(&reflection->rdef, 0, RDEF_BINDING_COUNT),
                             rdef_model(reflection) > 0x500 ? BINDING_5_1_BYTES : BINDING_BYTES);
}

static HRESULT WINAPI
GetDesc(void *face, D3D11_SHADER_DESC *out)
{
   const struct reflection *reflection = com_object_of(face);
   const D3D11_SHADER_DESC desc = {
      .Version = reflection_word(&reflection->code, 0, 0),
      .Creator = reflection_string(reflection, 0, RDEF_CREATOR),
      .Flags = reflection_word(&reflection->rdef, 0, RDEF_FLAGS),
      .ConstantBuffers = reflection_buffers(reflection).count,
      .BoundResources = bindings(reflection).count,
      .InputParameters = reflection->signatures[SIGNATURE_INPUT].count,
      .OutputParameters = reflection->signatures[SIGNATURE_OUTPUT].count,
      .PatchConstantParameters = reflection->signatures[SIGNATURE_PATCH].count,
      .InstructionCount = reflection_statistic(face, STAT_INSTRUCTIONS),
      .TempRegisterCount = reflection_statistic(face, STAT_TEMPS),
      .TempArrayCount = reflection_statistic(face, STAT_TEMP_ARRAYS),
      .DefCount = reflection_statistic(face, STAT_DEFINITIONS),
      .DclCount = reflection_statistic(face, STAT_DECLARATIONS),
      .TextureNormalInstructions = reflection_statistic(face, STAT_SAMPLE),
      .TextureLoadInstructions = reflection_statistic(face, STAT_LOAD),
      .TextureCompInstructions = reflection_statistic(face, STAT_COMPARE),
      .TextureBiasInstructions = reflection_statistic(face, STAT_BIAS),
      .TextureGradientInstructions = reflection_statistic(face, STAT_GRADIENT),
      .FloatInstructionCount = reflection_statistic(face, STAT_FLOAT),
      .IntInstructionCount = reflection_statistic(face, STAT_INT),
      .UintInstructionCount = reflection_statistic(face, STAT_UINT),
      .StaticFlowControlCount = reflection_statistic(face, STAT_STATIC_FLOW),
      .DynamicFlowControlCount = reflection_statistic(face, STAT_DYNAMIC_FLOW),
      .MacroInstructionCount = reflection_statistic(face, STAT_MACROS),
      .ArrayInstructionCount = reflection_statistic(face, STAT_ARRAY),
      .CutInstructionCount = reflection_statistic(face, STAT_CUT),
      .EmitInstructionCount = reflection_statistic(face, STAT_EMIT),
      .GSOutputTopology = reflection_statistic(face, STAT_OUTPUT_TOPOLOGY),
      .GSMaxOutputVertexCount = reflection_statistic(face, STAT_MAX_OUTPUT_VERTICES),
      .InputPrimitive = reflection_statistic(face, STAT_INPUT_PRIMITIVE),
      .cGSInstanceCount = reflection_statistic(face, STAT_INSTANCES),
      .cControlPoints = reflection_statistic(face, STAT_CONTROL_POINTS),
      .HSOutputPrimitive = reflection_statistic(face, STAT_OUTPUT_PRIMITIVE),
      .HSPartitioning = reflection_statistic(face, STAT_PARTITIONING),
      .TessellatorDomain = reflection_statistic(face, STAT_DOMAIN),
      .cBarrierInstructions = reflection_statistic(face, STAT_BARRIER),
      .cInterlockedInstructions = reflection_statistic(face, STAT_ATOMIC),
      .cTextureStoreInstructions = reflection_statistic(face, STAT_STORE),
   };

   return out ? REFLECTION_COPY(reflection, out, &desc, SHADER_DESC) : E_FAIL;
}

static ID3D11ShaderReflectionConstantBuffer *WINAPI
GetConstantBufferByIndex(void *face, UINT index)
{
   return reflection_buffer(com_object_of(face), index);
}

static ID3D11ShaderReflectionConstantBuffer *WINAPI
GetConstantBufferByName(void *face, const char *name)
{
   struct reflection *reflection = com_object_of(face);

   return reflection_buffer(reflection,
                            reflection_find(reflection, reflection_buffers(reflection), name));
}

static ID3D11ShaderReflectionVariable *WINAPI
GetVariableByName(void *face, const char *name)
{
   return reflection_variable(com_object_of(face), name);
}

static HRESULT WINAPI
GetResourceBindingDesc(void *face, UINT index, D3D11_SHADER_INPUT_BIND_DESC *out)
{
   const struct reflection *reflection = com_object_of(face);
   const struct container_chunk *rdef = &reflection->rdef;
   const struct records records = bindings(reflection);
   const size_t at_B = records.offset_B + index * records.size_B;
   const D3D11_SHADER_INPUT_BIND_DESC desc = {
      .Name = reflection_string(reflection, at_B, 0),
      .Type = reflection_word(rdef, at_B, 1),
      .ReturnType = reflection_word(rdef, at_B, 2),
      .Dimension = reflection_word(rdef, at_B, 3),
      .NumSamples = reflection_word(rdef, at_B, 4),
      .BindPoint = reflection_word(rdef, at_B, 5),
      .BindCount = reflection_word(rdef, at_B, 6),
      .uFlags = reflection_word(rdef, at_B, 7),
   };

   if (index >= records.count || !desc.Name)
      return com_answer(E_INVALIDARG, __func__, "the shader has no such resource");
   return REFLECTION_COPY(reflection, out, &desc, SHADER_INPUT_BIND_DESC);
}

static HRESULT WINAPI
GetResourceBindingDescByName(void *face, const char *name, D3D11_SHADER_INPUT_BIND_DESC *out)
{
   const struct reflection *reflection = com_object_of(face);

   return GetResourceBindingDesc(face, reflection_find(reflection, bindings(reflection), name),
                                 out);
}

/* A pixel shader's results are stored with no system value, and known by their names. */
static D3D_NAME
system_value(const struct signature_element *element, bool is_result)
{
   static const struct name results[] = {
      {"SV_Target", D3D_NAME_TARGET},
      {"SV_Depth", D3D_NAME_DEPTH},
      {"SV_Coverage", D3D_NAME_COVERAGE},
      {"SV_DepthGreaterEqual", D3D_NAME_DEPTH_GREATER_EQUAL},
      {"SV_DepthLessEqual", D3D_NAME_DEPTH_LESS_EQUAL},
      {"SV_StencilRef", NAME_STENCIL_REF},
      {NULL},
   };

   for (const struct name *row = results; is_result && row->text; row++) {
      if (name_equal(row->text, element->name))
         return row->value;
   }
   return element->system_value;
}

static HRESULT
get_parameter(void *face, enum signature_kind kind, UINT index, D3D11_SIGNATURE_PARAMETER_DESC *out)
{
   const struct reflection *reflection = com_object_of(face);
   const uint32_t version = reflection_word(&reflection->code, 0, 0);

   if (index >= reflection->signatures[kind].count)
      return com_answer(E_INVALIDARG, "GetParameterDesc", "the shader has no such parameter");

   const struct signature_element *element = &reflection->signatures[kind].elements[index];
   const D3D11_SIGNATURE_PARAMETER_DESC desc = {
      .SemanticName = element->name,
      .SemanticIndex = element->index,
      .Register = element->number,
      .SystemValueType =
         system_value(element, kind == SIGNATURE_OUTPUT && version >> 16 == SHADER_PIXEL),
      .ComponentType = element->type,
      .Mask = element->mask,
      /* Read with no version, only the outputs' masks differ from the chunk's. */
      .ReadWriteMask = element->used ^ (kind == SIGNATURE_OUTPUT ? 0xf : 0),
      .Stream = element->stream,
      .MinPrecision = element->precision,
   };

   return REFLECTION_COPY(reflection, out, &desc, SIGNATURE_PARAMETER_DESC);
}

#define DEFINE_GET_PARAMETER(Name, KIND)                                                   \
   static HRESULT WINAPI Name(void *face, UINT index, D3D11_SIGNATURE_PARAMETER_DESC *out) \
   {                                                                                       \
      return get_parameter(face, SIGNATURE_##KIND, index, out);                            \
   }

DEFINE_GET_PARAMETER(GetInputParameterDesc, INPUT)
DEFINE_GET_PARAMETER(GetOutputParameterDesc, OUTPUT)
DEFINE_GET_PARAMETER(GetPatchConstantParameterDesc, PATCH)

#define DEFINE_GET_STATISTIC(Result, Name, WHICH)      \
   static Result WINAPI Name(void *face)               \
   {                                                   \
      return reflection_statistic(face, STAT_##WHICH); \
   }

DEFINE_GET_STATISTIC(UINT, GetMovInstructionCount, MOV)
DEFINE_GET_STATISTIC(UINT, GetMovcInstructionCount, MOVC)
DEFINE_GET_STATISTIC(UINT, GetConversionInstructionCount, CONVERSION)
DEFINE_GET_STATISTIC(UINT, GetBitwiseInstructionCount, BITWISE)
DEFINE_GET_STATISTIC(D3D_PRIMITIVE, GetGSInputPrimitive, INPUT_PRIMITIVE)
DEFINE_GET_STATISTIC(BOOL, IsSampleFrequencyShader, PER_SAMPLE)

static UINT WINAPI
GetNumInterfaceSlots(void *face)
{
   const struct reflection *reflection = com_object_of(face);

   return reflection_is_model_5(reflection)
             ? reflection_word(&reflection->rdef, 0, RDEF_INTERFACE_SLOTS)
             : 0;
}

static COM_VTABLE(ID3D11ShaderReflection, methods, {
   COM_UNKNOWN_METHODS,
   .GetDesc = GetDesc,
   .GetConstantBufferByIndex = GetConstantBufferByIndex,
   .GetConstantBufferByName = GetConstantBufferByName,
   .GetResourceBindingDesc = GetResourceBindingDesc,
   .GetInputParameterDesc = GetInputParameterDesc,
   .GetOutputParameterDesc = GetOutputParameterDesc,
   .GetPatchConstantParameterDesc = GetPatchConstantParameterDesc,
   .GetVariableByName = GetVariableByName,
   .GetResourceBindingDescByName = GetResourceBindingDescByName,
   .GetMovInstructionCount = GetMovInstructionCount,
   .GetMovcInstructionCount = GetMovcInstructionCount,
   .GetConversionInstructionCount = GetConversionInstructionCount,
   .GetBitwiseInstructionCount = GetBitwiseInstructionCount,
   .GetGSInputPrimitive = GetGSInputPrimitive,
   .IsSampleFrequencyShader = IsSampleFrequencyShader,
   .GetNumInterfaceSlots = GetNumInterfaceSlots,
   .GetMinFeatureLevel = reflection_GetMinFeatureLevel,
   .GetThreadGroupSize = reflection_GetThreadGroupSize,
   .GetRequiresFlags = reflection_GetRequiresFlags,
});

static void
destroy(struct com_object *object)
{
   struct reflection *reflection = (struct reflection *)object;

   tdestroy(reflection->parts, free);
   pthread_mutex_destroy(&reflection->mutex);
   free(reflection->container);
   free(reflection);
}

#define CLASS(Interface)                                                                        \
   {"shader reflection",                                                                        \
    (const struct com_interface[]){{&IID_##Interface, offsetof(struct reflection, face)}, {0}}, \
    destroy}

static const struct com_class d3d10_class = CLASS(ID3D10ShaderReflection);
static const struct com_class d3d11_class = CLASS(ID3D11ShaderReflection);

static bool
read_container(struct reflection *reflection, const void *code, size_t size_B, struct error *error)
{
   if (!container_validate(code, size_B, error))
      return false;
   reflection->container = malloc(size_B);
   if (!reflection->container)
      return error_no_memory(error);

   code = memcpy(reflection->container, code, size_B);
   container_find(code, "RDEF", &reflection->rdef);
   container_find(code, "STAT", &reflection->stat);
   if (!container_find(code, "SHEX", &reflection->code))
      container_find(code, "SHDR", &reflection->code);

   if (bindings(reflection).count != reflection_word(&reflection->rdef, 0, RDEF_BINDING_COUNT) ||
       reflection_buffers(reflection).count !=
          reflection_word(&reflection->rdef, 0, RDEF_BUFFER_COUNT))
      return error_set(error, "the RDEF chunk is too small for its records");
   return signatures_read(code, 0, reflection->signatures, error);
}

COM_EXPORT HRESULT WINAPI
D3DReflect(const void *code, SIZE_T size_B, REFIID iid, void **out)
{
   struct error error;

   if (out)
      *out = NULL;
   if (!com_check_pointer(__func__, code) || !com_check_pointer(__func__, iid) ||
       !com_check_pointer(__func__, out))
      return D3DERR_INVALIDCALL;

   struct reflection *reflection = calloc(1, sizeof(*reflection));
   if (!reflection)
      return E_OUTOFMEMORY;

   reflection->is_d3d10 = IsEqualGUID(iid, &IID_ID3D10ShaderReflection);
   com_init(&reflection->object, reflection->is_d3d10 ? &d3d10_class : &d3d11_class, NULL);
   com_face_init(&reflection->face, &reflection->object, &methods);
   pthread_mutex_init(&reflection->mutex, NULL);

   const HRESULT result = read_container(reflection, code, size_B, &error)
                             ? com_query(&reflection->object, iid, out)
                             : blob_reject(D3DERR_INVALIDCALL, __func__, &error);

   com_unref(&reflection->object);
   return result;
}

COM_EXPORT HRESULT WINAPI
D3D10ReflectShader(const void *code, SIZE_T size_B, ID3D10ShaderReflection **out)
{
   return D3DReflect(code, size_B, &IID_ID3D10ShaderReflection, (void **)out);
}
