/* SPDX-License-Identifier: MIT */

/* D3DCompile and its kin, and the functions that take a file's name. */

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "hlsl/hlsl.h"
#include "hlsl/path.h"
#include "runtime/compiler/blob.h"
#include "runtime/windows/text.h"

#define MAX_BLOB_FILE_BYTES UINT32_MAX

/* HRESULT_FROM_WIN32 of ERROR_FILE_NOT_FOUND, ERROR_ACCESS_DENIED and ERROR_FILE_EXISTS. */
#define FILE_IS_MISSING ((HRESULT)0x80070002)
#define FILE_IS_REFUSED ((HRESULT)0x80070005)
#define FILE_IS_PRESENT ((HRESULT)0x80070050)

_Static_assert(sizeof(D3D_SHADER_MACRO) == sizeof(struct hlsl_macro), "one is taken as the other");
_Static_assert(HLSL_SKIP_VALIDATION == D3DCOMPILE_SKIP_VALIDATION &&
                  HLSL_ROW_MAJOR == D3DCOMPILE_PACK_MATRIX_ROW_MAJOR &&
                  HLSL_COLUMN_MAJOR == D3DCOMPILE_PACK_MATRIX_COLUMN_MAJOR &&
                  HLSL_BACKWARDS_COMPATIBLE == D3DCOMPILE_ENABLE_BACKWARDS_COMPATIBILITY &&
                  HLSL_WARNINGS_ARE_ERRORS == D3DCOMPILE_WARNINGS_ARE_ERRORS,
               "flags are passed on as they are");

static bool
open_include(void *user, const char *name, bool quoted, const void *parent, const void **data,
             size_t *size_B)
{
   ID3DInclude *include = user;
   UINT given_B = 0;
   const HRESULT result = include->lpVtbl->Open(
      include, quoted ? D3D_INCLUDE_LOCAL : D3D_INCLUDE_SYSTEM, name, parent, data, &given_B);

   *size_B = given_B;
   return SUCCEEDED(result);
}

static void
close_include(void *user, const void *data)
{
   ID3DInclude *include = user;

   include->lpVtbl->Close(include, data);
}

static void
clear_results(ID3DBlob **output, ID3DBlob **messages)
{
   if (output)
      *output = NULL;
   if (messages)
      *messages = NULL;
}

/* A blob of text counts its zero byte. */
static HRESULT
give_text(struct buffer *text, ID3DBlob **blob)
{
   buffer_append(text, "", 1);
   return blob_adopt(text, blob);
}

static HRESULT
run(const char *function, struct hlsl_job *job, const D3D_SHADER_MACRO *macros,
    ID3DInclude *include, ID3DBlob **output_blob, ID3DBlob **messages_blob)
{
   static const char *const no_folders[] = {NULL};
   struct buffer output = {0}, messages = {0};
   HRESULT result = S_OK;

   clear_results(output_blob, messages_blob);
   if (!com_check_pointer(function, job->data))
      return E_INVALIDARG;

   job->macros = (const struct hlsl_macro *)macros;
   if (include == D3D_COMPILE_STANDARD_FILE_INCLUDE)
      job->folders = no_folders;
   else if (include)
      job->includer = (struct hlsl_includer){open_include, close_include, include};

   const enum hlsl_status status = hlsl_run(job, &output, &messages);
   const int length = (int)messages.size_bytes - 1;

   if (status == HLSL_NO_MEMORY) {
      result = E_OUTOFMEMORY;
   } else if (status == HLSL_NO_COMPILER) {
      message_send(MESSAGE_BAD_SHADER_TEXT, function, "%.*s", length, (char *)messages.data);
      result = E_NOTIMPL;
   } else if (status == HLSL_REFUSED) {
      result = blob_refuse(E_FAIL, function, "%.*s", length, (char *)messages.data);
   } else if (output_blob) {
      result = job->profile ? blob_adopt(&output, output_blob) : give_text(&output, output_blob);
   }

   if (messages_blob && messages.size_bytes && result != E_OUTOFMEMORY)
      give_text(&messages, messages_blob);
   free(messages.data);
   free(output.data);
   return result;
}

COM_EXPORT HRESULT WINAPI
D3DCompile(const void *source, SIZE_T size_B, const char *name, const D3D_SHADER_MACRO *macros,
           ID3DInclude *include, const char *entry, const char *profile, UINT flags,
           UINT effect_flags, ID3DBlob **code, ID3DBlob **messages)
{
   struct hlsl_job job = {
      .name = name,
      .data = source,
      .size_B = size_B,
      .profile = profile,
      .entry = entry,
      .flags = flags,
      .child_effect = effect_flags & D3DCOMPILE_EFFECT_CHILD_EFFECT,
   };

   clear_results(code, messages);
   if (!profile)
      return com_reject(E_INVALIDARG, __func__, "the profile is null");
   if (flags & HLSL_ROW_MAJOR && flags & HLSL_COLUMN_MAJOR)
      return com_reject(E_INVALIDARG, __func__, "the flags ask for both orders of a matrix");
   return run(__func__, &job, macros, include, code, messages);
}

COM_EXPORT HRESULT WINAPI
D3DCompile2(const void *source, SIZE_T size_B, const char *name, const D3D_SHADER_MACRO *macros,
            ID3DInclude *include, const char *entry, const char *profile, UINT flags,
            UINT effect_flags, UINT secondary_flags, const void *secondary, SIZE_T secondary_B,
            ID3DBlob **code, ID3DBlob **messages)
{
   /* Ignoring it would leave resources in other slots than the program expects. */
   if (secondary && secondary_B) {
      clear_results(code, messages);
      message_send(MESSAGE_BAD_SHADER_TEXT, __func__, "the compiler takes no secondary data");
      return E_NOTIMPL;
   }
   return D3DCompile(source, size_B, name, macros, include, entry, profile, flags, effect_flags,
                     code, messages);
}

COM_EXPORT HRESULT WINAPI
D3D10CompileShader(const char *source, SIZE_T size_B, const char *name,
                   const D3D10_SHADER_MACRO *macros, ID3D10Include *include, const char *entry,
                   const char *profile, UINT flags, ID3D10Blob **code, ID3D10Blob **messages)
{
   return D3DCompile(source, size_B, name, macros, include, entry, profile, flags, 0, code,
                     messages);
}

COM_EXPORT HRESULT WINAPI
D3DPreprocess(const void *source, SIZE_T size_B, const char *name, const D3D_SHADER_MACRO *macros,
              ID3DInclude *include, ID3DBlob **text, ID3DBlob **messages)
{
   return run(__func__, &(struct hlsl_job){name, source, size_B}, macros, include, text, messages);
}

static bool
resolve(const WCHAR *name, char path[PATH_MAX], struct error *error)
{
   char *narrow = text_narrow(name);

   *path = '\0';
   const bool resolved = narrow ? path_resolve("", narrow, path, error) : error_no_memory(error);

   free(narrow);
   return resolved;
}

static HRESULT
read_file(const char *function, const WCHAR *name, size_t max_B, char path[PATH_MAX],
          struct buffer *contents, struct error *error)
{
   if (!name) {
      error_set(error, "the name of the file is null");
      return blob_reject(E_INVALIDARG, function, error);
   }
   if (resolve(name, path, error))
      contents->data = file_read(path, max_B, &contents->size_bytes, error);
   if (contents->data)
      return S_OK;
   return blob_reject(access(path, F_OK) ? FILE_IS_MISSING : FILE_IS_REFUSED, function, error);
}

COM_EXPORT HRESULT WINAPI
D3DCompileFromFile(const WCHAR *name, const D3D_SHADER_MACRO *macros, ID3DInclude *include,
                   const char *entry, const char *profile, UINT flags, UINT effect_flags,
                   ID3DBlob **code, ID3DBlob **messages)
{
   struct buffer source = {0};
   struct error error;
   char path[PATH_MAX];
   HRESULT result = read_file(__func__, name, HLSL_MAX_SOURCE_BYTES, path, &source, &error);

   clear_results(code, messages);
   if (SUCCEEDED(result)) {
      result = D3DCompile(source.data, source.size_bytes, path, macros, include, entry, profile,
                          flags, effect_flags, code, messages);
      free(source.data);
   } else if (messages) {
      struct buffer text = {0};

      buffer_printf(&text, "%s\n", error.message);
      give_text(&text, messages);
   }
   return result;
}

COM_EXPORT HRESULT WINAPI
D3DReadFileToBlob(const WCHAR *name, ID3DBlob **blob)
{
   struct buffer contents = {0};
   struct error error;
   char path[PATH_MAX];

   if (!com_check_pointer(__func__, blob))
      return E_INVALIDARG;
   *blob = NULL;

   const HRESULT result = read_file(__func__, name, MAX_BLOB_FILE_BYTES, path, &contents, &error);

   return FAILED(result) ? result : blob_adopt(&contents, blob);
}

COM_EXPORT HRESULT WINAPI
D3DWriteBlobToFile(ID3DBlob *blob, const WCHAR *name, BOOL overwrite)
{
   struct error error;
   char path[PATH_MAX];

   if (!com_check_pointer(__func__, blob) || !com_check_pointer(__func__, name))
      return E_INVALIDARG;
   if (!resolve(name, path, &error))
      return blob_reject(FILE_IS_REFUSED, __func__, &error);
   if (!overwrite && !access(path, F_OK))
      return blob_refuse(FILE_IS_PRESENT, __func__, "%s exists", path);
   return file_write(path, ID3D10Blob_GetBufferPointer(blob), ID3D10Blob_GetBufferSize(blob),
                     &error)
             ? S_OK
             : blob_reject(FILE_IS_REFUSED, __func__, &error);
}
