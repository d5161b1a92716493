/* SPDX-License-Identifier: MIT */

/* Constant buffers, variables and types. They have no counts, and last as long as their shader. */

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/compiler/reflection.h"

/* The words of each kind of record. Those after the gap came with model 5. */
enum {
   BUFFER_NAME,
   BUFFER_COUNT,
   BUFFER_VARIABLES,
   BUFFER_SIZE,
   BUFFER_FLAGS,
   BUFFER_TYPE
};
enum {
   MEMBER_NAME,
   MEMBER_TYPE,
   MEMBER_OFFSET
};
enum {
   VARIABLE_NAME,
   VARIABLE_OFFSET,
   VARIABLE_SIZE,
   VARIABLE_FLAGS,
   VARIABLE_TYPE,
   VARIABLE_DEFAULT,

   VARIABLE_TEXTURE,
   VARIABLE_TEXTURE_COUNT,
   VARIABLE_SAMPLER,
   VARIABLE_SAMPLER_COUNT,
};
enum {
   TYPE_CLASS_AND_TYPE,
   TYPE_ROWS_AND_COLUMNS,
   TYPE_ELEMENTS_AND_MEMBERS,
   TYPE_MEMBERS,

   TYPE_SUBTYPE,
   TYPE_BASE,
   TYPE_INTERFACE_COUNT,
   TYPE_INTERFACES,
   TYPE_NAME,
};

#define WORDS_THROUGH(last) (((last) + 1) * sizeof(uint32_t))

/* A class may not derive from more, which also ends a damaged chain that is a loop. */
#define MAX_BASES 256

struct part {
   const void *vtable;
   struct reflection *reflection; /* NULL in the parts that stand for none */
   size_t record_B;
   size_t context; /* a variable's buffer, or the offset of a type's member */
};

static const struct part no_buffer, no_variable, no_type;

static int
compare_parts(const void *a, const void *b)
{
   return memcmp(a, b, sizeof(struct part));
}

/* The same record always gives the same pointer. No record lies at 0, where the header is. */
static void *
get_part(const struct part *none, struct reflection *reflection, size_t record_B, size_t context)
{
   if (!reflection || !record_B || record_B >= reflection->rdef.size_bytes)
      return (void *)none;

   struct part *part = malloc(sizeof(*part));
   if (!part)
      return (void *)none;
   *part = (struct part){none->vtable, reflection, record_B, context};

   pthread_mutex_lock(&reflection->mutex);
   struct part **node = tsearch(part, &reflection->parts, compare_parts);
   const struct part *kept = node ? *node : none;
   pthread_mutex_unlock(&reflection->mutex);

   if (kept != part)
      free(part);
   return (void *)kept;
}

static uint32_t
word(const struct part *part, unsigned index)
{
   return part->reflection ? reflection_word(&part->reflection->rdef, part->record_B, index) : 0;
}

static uint32_t
model_5_word(const struct part *part, unsigned index, uint32_t before)
{
   return part->reflection && reflection_is_model_5(part->reflection) ? word(part, index) : before;
}

static size_t
record_at(struct records records, unsigned index)
{
   return index < records.count ? records.offset_B + index * records.size_B : 0;
}

static struct records
members(const struct part *type)
{
   return reflection_records(type->reflection, word(type, TYPE_MEMBERS),
                             word(type, TYPE_ELEMENTS_AND_MEMBERS) >> 16,
                             WORDS_THROUGH(MEMBER_OFFSET));
}

static HRESULT WINAPI
Type_GetDesc(void *face, D3D11_SHADER_TYPE_DESC *out)
{
   const struct part *type = face;

   if (!type->reflection || !out)
      return E_FAIL;

   const D3D11_SHADER_TYPE_DESC desc = {
      .Class = word(type, TYPE_CLASS_AND_TYPE) & 0xffff,
      .Type = word(type, TYPE_CLASS_AND_TYPE) >> 16,
      .Rows = word(type, TYPE_ROWS_AND_COLUMNS) & 0xffff,
      .Columns = word(type, TYPE_ROWS_AND_COLUMNS) >> 16,
      .Elements = word(type, TYPE_ELEMENTS_AND_MEMBERS) & 0xffff,
      .Members = members(type).count,
      .Offset = type->context,
      .Name = model_5_word(type, TYPE_NAME, 0)
                 ? reflection_string(type->reflection, type->record_B, TYPE_NAME)
                 : NULL,
   };

   return REFLECTION_COPY(type->reflection, out, &desc, SHADER_TYPE_DESC);
}

static ID3D11ShaderReflectionType *WINAPI
GetMemberTypeByIndex(void *face, UINT index)
{
   const struct part *type = face;
   const struct part member = {NULL, type->reflection, record_at(members(type), index)};

   return get_part(&no_type, type->reflection, member.record_B ? word(&member, MEMBER_TYPE) : 0,
                   word(&member, MEMBER_OFFSET));
}

static ID3D11ShaderReflectionType *WINAPI
GetMemberTypeByName(void *face, const char *name)
{
   const struct part *type = face;

   return GetMemberTypeByIndex(face, reflection_find(type->reflection, members(type), name));
}

static const char *WINAPI
GetMemberTypeName(void *face, UINT index)
{
   const struct part *type = face;
   const size_t member_B = record_at(members(type), index);

   if (!type->reflection)
      return "$Invalid";
   return member_B ? reflection_string(type->reflection, member_B, MEMBER_NAME) : NULL;
}

static HRESULT WINAPI
IsEqual(void *face, void *other_face)
{
   const struct part *type = face, *other = other_face;

   if (!type->reflection || !other)
      return E_FAIL;
   return type->reflection == other->reflection && type->record_B == other->record_B ? S_OK
                                                                                     : S_FALSE;
}

static void *
related_type(const struct part *type, unsigned index)
{
   const uint32_t record_B = model_5_word(type, index, 0);

   return record_B ? get_part(&no_type, type->reflection, record_B, 0) : NULL;
}

static ID3D11ShaderReflectionType *WINAPI
GetSubType(void *face)
{
   return related_type(face, TYPE_SUBTYPE);
}

static ID3D11ShaderReflectionType *WINAPI
GetBaseClass(void *face)
{
   return related_type(face, TYPE_BASE);
}

static struct records
interfaces(const struct part *type)
{
   return reflection_records(type->reflection, model_5_word(type, TYPE_INTERFACES, 0),
                             model_5_word(type, TYPE_INTERFACE_COUNT, 0), sizeof(uint32_t));
}

static UINT WINAPI
GetNumInterfaces(void *face)
{
   return interfaces(face).count;
}

static ID3D11ShaderReflectionType *WINAPI
GetInterfaceByIndex(void *face, UINT index)
{
   const struct part *type = face;
   const struct part entry = {NULL, type->reflection, record_at(interfaces(type), index)};

   return get_part(&no_type, type->reflection, entry.record_B ? word(&entry, 0) : 0, 0);
}

static HRESULT WINAPI
IsOfType(void *face, void *base)
{
   HRESULT result = S_FALSE;

   for (unsigned i = 0; face && result == S_FALSE && i < MAX_BASES; i++) {
      result = IsEqual(face, base);
      face = GetBaseClass(face);
   }
   return result;
}

static HRESULT WINAPI
ImplementsInterface(void *face, void *wanted)
{
   for (unsigned i = 0; face && i < MAX_BASES; i++, face = GetBaseClass(face)) {
      for (unsigned j = 0; j < GetNumInterfaces(face); j++) {
         if (IsEqual(GetInterfaceByIndex(face, j), wanted) == S_OK)
            return S_OK;
      }
   }
   return S_FALSE;
}

static COM_VTABLE(ID3D11ShaderReflectionType, type_methods, {
   .GetDesc = Type_GetDesc,
   .GetMemberTypeByIndex = GetMemberTypeByIndex,
   .GetMemberTypeByName = GetMemberTypeByName,
   .GetMemberTypeName = GetMemberTypeName,
   .IsEqual = IsEqual,
   .GetSubType = GetSubType,
   .GetBaseClass = GetBaseClass,
   .GetNumInterfaces = GetNumInterfaces,
   .GetInterfaceByIndex = GetInterfaceByIndex,
   .IsOfType = IsOfType,
   .ImplementsInterface = ImplementsInterface,
});

static HRESULT WINAPI
Variable_GetDesc(void *face, D3D11_SHADER_VARIABLE_DESC *out)
{
   const struct part *variable = face;
   const struct reflection *reflection = variable->reflection;

   if (!reflection || !out)
      return E_FAIL;

   const size_t default_B = word(variable, VARIABLE_DEFAULT);
   const D3D11_SHADER_VARIABLE_DESC desc = {
      .Name = reflection_string(reflection, variable->record_B, VARIABLE_NAME),
      .StartOffset = word(variable, VARIABLE_OFFSET),
      .Size = word(variable, VARIABLE_SIZE),
      .uFlags = word(variable, VARIABLE_FLAGS),
      .DefaultValue = default_B ? (char *)reflection->rdef.data + default_B : NULL,
      .StartTexture = model_5_word(variable, VARIABLE_TEXTURE, UINT32_MAX),
      .TextureSize = model_5_word(variable, VARIABLE_TEXTURE_COUNT, 0),
      .StartSampler = model_5_word(variable, VARIABLE_SAMPLER, UINT32_MAX),
      .SamplerSize = model_5_word(variable, VARIABLE_SAMPLER_COUNT, 0),
   };

   if (!desc.Name || (default_B && default_B + desc.Size > reflection->rdef.size_bytes))
      return com_reject(E_FAIL, "GetDesc", "the variable's record is damaged");
   return REFLECTION_COPY(reflection, out, &desc, SHADER_VARIABLE_DESC);
}

static ID3D11ShaderReflectionType *WINAPI
GetType(void *face)
{
   const struct part *variable = face;

   return get_part(&no_type, variable->reflection, word(variable, VARIABLE_TYPE), 0);
}

static ID3D11ShaderReflectionConstantBuffer *WINAPI
GetBuffer(void *face)
{
   const struct part *variable = face;

   return get_part(&no_buffer, variable->reflection, variable->context, 0);
}

/* An interface's offset counts slots. */
static UINT WINAPI
GetInterfaceSlot(void *face, UINT element)
{
   return word(face, VARIABLE_FLAGS) & D3D_SVF_INTERFACE_POINTER
             ? word(face, VARIABLE_OFFSET) + element
             : UINT32_MAX;
}

static COM_VTABLE(ID3D11ShaderReflectionVariable, variable_methods, {
   .GetDesc = Variable_GetDesc,
   .GetType = GetType,
   .GetBuffer = GetBuffer,
   .GetInterfaceSlot = GetInterfaceSlot,
});

static struct records
variables(const struct part *buffer)
{
   const bool long_form = buffer->reflection && reflection_is_model_5(buffer->reflection);

   return reflection_records(buffer->reflection, word(buffer, BUFFER_VARIABLES),
                             word(buffer, BUFFER_COUNT),
                             WORDS_THROUGH(long_form ? VARIABLE_SAMPLER_COUNT : VARIABLE_DEFAULT));
}

static HRESULT WINAPI
Buffer_GetDesc(void *face, D3D11_SHADER_BUFFER_DESC *out)
{
   const struct part *buffer = face;

   if (!buffer->reflection || !out)
      return E_FAIL;

   const D3D11_SHADER_BUFFER_DESC desc = {
      .Name = reflection_string(buffer->reflection, buffer->record_B, BUFFER_NAME),
      .Type = word(buffer, BUFFER_TYPE),
      .Variables = variables(buffer).count,
      .Size = word(buffer, BUFFER_SIZE),
      .uFlags = word(buffer, BUFFER_FLAGS),
   };

   if (!desc.Name || desc.Variables != word(buffer, BUFFER_COUNT))
      return com_reject(E_FAIL, "GetDesc", "the buffer's record is damaged");
   return REFLECTION_COPY(buffer->reflection, out, &desc, SHADER_BUFFER_DESC);
}

static ID3D11ShaderReflectionVariable *WINAPI
GetVariableByIndex(void *face, UINT index)
{
   const struct part *buffer = face;

   return get_part(&no_variable, buffer->reflection, record_at(variables(buffer), index),
                   buffer->record_B);
}

static ID3D11ShaderReflectionVariable *WINAPI
GetVariableByName(void *face, const char *name)
{
   const struct part *buffer = face;

   return GetVariableByIndex(face, reflection_find(buffer->reflection, variables(buffer), name));
}

static COM_VTABLE(ID3D11ShaderReflectionConstantBuffer, buffer_methods, {
   .GetDesc = Buffer_GetDesc,
   .GetVariableByIndex = GetVariableByIndex,
   .GetVariableByName = GetVariableByName,
});

static const struct part no_buffer = {&buffer_methods};
static const struct part no_variable = {&variable_methods};
static const struct part no_type = {&type_methods};

struct records
reflection_buffers(const struct reflection *reflection)
{
   return reflection_records(reflection, reflection_word(&reflection->rdef, 0, RDEF_BUFFERS),
                             reflection_word(&reflection->rdef, 0, RDEF_BUFFER_COUNT),
                             WORDS_THROUGH(BUFFER_TYPE));
}

ID3D11ShaderReflectionConstantBuffer *
reflection_buffer(struct reflection *reflection, unsigned index)
{
   return get_part(&no_buffer, reflection, record_at(reflection_buffers(reflection), index), 0);
}

ID3D11ShaderReflectionVariable *
reflection_variable(struct reflection *reflection, const char *name)
{
   const void *variable = &no_variable;

   for (unsigned i = 0; variable == &no_variable && i < reflection_buffers(reflection).count; i++)
      variable = GetVariableByName(reflection_buffer(reflection, i), name);
   return (void *)variable;
}
