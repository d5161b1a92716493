/* SPDX-License-Identifier: MIT */

/* ID3DBlob, and the functions that take parts out of bytecode. */

#include "runtime/compiler/blob.h"

#include <stdio.h>
#include <stdlib.h>

#include "shader/sm4/container.h"

#define INPUT_TAGS  "ISGNISG1"
#define OUTPUT_TAGS "OSGNOSG5OSG1"
#define PATCH_TAGS  "PCSGPSG1"

struct blob {
   struct com_object object;
   struct com_face face;
   void *data;
   size_t size_B;
};

static void *WINAPI
GetBufferPointer(void *face)
{
   return ((const struct blob *)com_object_of(face))->data;
}

static SIZE_T WINAPI
GetBufferSize(void *face)
{
   return ((const struct blob *)com_object_of(face))->size_B;
}

static COM_VTABLE(ID3D10Blob, methods, {
   COM_UNKNOWN_METHODS,
   .GetBufferPointer = GetBufferPointer,
   .GetBufferSize = GetBufferSize,
});

static void
destroy(struct com_object *object)
{
   free(((struct blob *)object)->data);
   free(object);
}

static const struct com_class blob_class = {
   "blob",
   (const struct com_interface[]){{&IID_ID3D10Blob, offsetof(struct blob, face)}, {NULL}},
   destroy,
};

HRESULT
blob_adopt(struct buffer *buffer, ID3DBlob **out)
{
   struct blob *blob = buffer->failed ? NULL : calloc(1, sizeof(*blob));

   if (blob) {
      com_init(&blob->object, &blob_class, NULL);
      com_face_init(&blob->face, &blob->object, &methods);
      blob->data = buffer->data;
      blob->size_B = buffer->size_bytes;
   } else {
      free(buffer->data);
   }
   *buffer = (struct buffer){0};
   *out = blob ? (ID3DBlob *)&blob->face : NULL;
   return blob ? S_OK : E_OUTOFMEMORY;
}

HRESULT
blob_refuse(HRESULT result, const char *function, const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   message_send_v(MESSAGE_CALL_REJECTED, function, result, format, arguments);
   va_end(arguments);
   return result;
}

HRESULT
blob_reject(HRESULT result, const char *function, const struct error *error)
{
   return blob_refuse(error->no_memory ? E_OUTOFMEMORY : result, function, "%s", error->message);
}

COM_EXPORT HRESULT WINAPI
D3DCreateBlob(SIZE_T size_B, ID3DBlob **blob)
{
   if (!com_check_pointer(__func__, blob))
      return D3DERR_INVALIDCALL;

   void *data = calloc(size_B ? size_B : 1, 1);

   return blob_adopt(&(struct buffer){data, size_B, .failed = !data}, blob);
}

static HRESULT
check_container(const char *function, const void *code, size_t size_B, ID3DBlob **blob)
{
   struct error error;

   if (blob)
      *blob = NULL;
   if (!com_check_pointer(function, code) || !com_check_pointer(function, blob))
      return D3DERR_INVALIDCALL;
   return container_validate(code, size_B, &error)
             ? S_OK
             : blob_reject(size_B ? E_FAIL : D3DERR_INVALIDCALL, function, &error);
}

/* A part with a count is a container of so many chunks. Any other is the contents of one. */
static const struct part {
   const char *tags;
   unsigned count;
} parts[] = {
   [D3D_BLOB_INPUT_SIGNATURE_BLOB] = {INPUT_TAGS, 1},
   [D3D_BLOB_OUTPUT_SIGNATURE_BLOB] = {OUTPUT_TAGS, 1},
   [D3D_BLOB_INPUT_AND_OUTPUT_SIGNATURE_BLOB] = {INPUT_TAGS OUTPUT_TAGS, 2},
   [D3D_BLOB_PATCH_CONSTANT_SIGNATURE_BLOB] = {PATCH_TAGS, 1},
   [D3D_BLOB_ALL_SIGNATURE_BLOB] = {INPUT_TAGS OUTPUT_TAGS PATCH_TAGS, 3},
   [D3D_BLOB_DEBUG_INFO] = {"SDBG"},
   [D3D_BLOB_LEGACY_SHADER] = {"Aon9"},
   [D3D_BLOB_XNA_PREPASS_SHADER] = {"XNAP"},
   [D3D_BLOB_XNA_SHADER] = {"XNAS"},
   [D3D_BLOB_PDB] = {"SPDB"},
   [D3D_BLOB_PRIVATE_DATA] = {"PRIV"},
   [D3D_BLOB_ROOT_SIGNATURE] = {"RTS0", 1},
   [D3D_BLOB_DEBUG_NAME] = {"ILDN"},
};

COM_EXPORT HRESULT WINAPI
D3DGetBlobPart(const void *code, SIZE_T size_B, D3D_BLOB_PART kind, UINT flags, ID3DBlob **blob)
{
   const HRESULT result = check_container(__func__, code, size_B, blob);
   struct container_chunk chunk;
   struct buffer copy = {0};

   if (FAILED(result))
      return result;
   if (flags || (UINT)kind >= COM_COUNT(parts))
      return com_reject(D3DERR_INVALIDCALL, __func__, "there is no part %#x with flags %#x", kind,
                        flags);

   const struct part *part = &parts[kind];
   const bool found = part->count
                         ? container_select(code, part->tags, true, NULL, &copy) == part->count
                         : container_find(code, part->tags, &chunk);

   if (!found && !copy.failed) {
      free(copy.data);
      return com_answer(E_FAIL, __func__, "the code lacks part %u", kind);
   }
   if (!part->count)
      buffer_append(&copy, chunk.data, chunk.size_bytes);
   return blob_adopt(&copy, blob);
}

#define DEFINE_GET_PART(Name, PART)                                                 \
   COM_EXPORT HRESULT WINAPI Name(const void *code, SIZE_T size_B, ID3DBlob **blob) \
   {                                                                                \
      return D3DGetBlobPart(code, size_B, D3D_BLOB_##PART, 0, blob);                \
   }

DEFINE_GET_PART(D3DGetInputSignatureBlob, INPUT_SIGNATURE_BLOB)
DEFINE_GET_PART(D3DGetOutputSignatureBlob, OUTPUT_SIGNATURE_BLOB)
DEFINE_GET_PART(D3DGetInputAndOutputSignatureBlob, INPUT_AND_OUTPUT_SIGNATURE_BLOB)
DEFINE_GET_PART(D3DGetDebugInfo, DEBUG_INFO)
DEFINE_GET_PART(D3D10GetInputSignatureBlob, INPUT_SIGNATURE_BLOB)
DEFINE_GET_PART(D3D10GetOutputSignatureBlob, OUTPUT_SIGNATURE_BLOB)
DEFINE_GET_PART(D3D10GetInputAndOutputSignatureBlob, INPUT_AND_OUTPUT_SIGNATURE_BLOB)
DEFINE_GET_PART(D3D10GetShaderDebugInfo, DEBUG_INFO)

COM_EXPORT HRESULT WINAPI
D3DStripShader(const void *code, SIZE_T size_B, UINT flags, ID3DBlob **blob)
{
   const HRESULT result = check_container(__func__, code, size_B, blob);
   struct buffer stripped = {0};
   char tags[32];

   if (FAILED(result))
      return result;

   snprintf(tags, sizeof(tags), "%s%s%s%s",
            flags & D3DCOMPILER_STRIP_REFLECTION_DATA ? CONTAINER_REFLECTION_TAGS : "",
            flags & D3DCOMPILER_STRIP_DEBUG_INFO ? "SDBGSPDB" : "",
            flags & D3DCOMPILER_STRIP_PRIVATE_DATA ? "PRIV" : "",
            flags & D3DCOMPILER_STRIP_ROOT_SIGNATURE ? "RTS0" : "");
   container_select(code, tags, false, NULL, &stripped);
   return blob_adopt(&stripped, blob);
}

COM_EXPORT HRESULT WINAPI
D3DDisassemble(const void *code, SIZE_T size_B, UINT flags, const char *comment, ID3DBlob **blob)
{
   struct buffer text = {0};
   struct error error;

   if (!com_check_pointer(__func__, blob))
      return E_INVALIDARG;
   *blob = NULL;
   if (!code || !size_B)
      return com_reject(E_INVALIDARG, __func__, "there is no code");

   char *listing = shader_disassemble(code, size_B, &error);
   if (!listing)
      return blob_reject(E_FAIL, __func__, &error);

   buffer_printf(&text, "%s%s%s", comment ? comment : "", comment ? "\n" : "", listing);
   buffer_append(&text, "", 1);
   free(listing);
   return blob_adopt(&text, blob);
}

COM_EXPORT HRESULT WINAPI
D3D10DisassembleShader(const void *code, SIZE_T size_B, BOOL colored, const char *comment,
                       ID3D10Blob **blob)
{
   return D3DDisassemble(code, size_B, 0, comment, blob);
}

COM_EXPORT HRESULT WINAPI
D3D10CreateBlob(SIZE_T size_B, ID3D10Blob **blob)
{
   return D3DCreateBlob(size_B, blob);
}
