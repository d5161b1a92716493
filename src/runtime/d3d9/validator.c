/* SPDX-License-Identifier: MIT */

/*
 * The undocumented object that D3DX's assembler and compiler feed one instruction at a time. Some
 * programs learn from its complaints which of their shaders to use. It checks each instruction by
 * itself; what spans instructions is checked when a shader is created.
 */

#include "runtime/d3d9/adapter.h"

#include <stdlib.h>

#include "shader/sm1/sm1_code.h"

/* Windows' numbers. */
enum complaint {
   BEGIN_OUT_OF_ORDER = 0xeb,
   INSTRUCTION_BEFORE_BEGIN,
   INSTRUCTION_AFTER_END,
   NO_TOKENS,
   LONG_VERSION,
   BAD_VERSION,
   LONG_END,
   END_BEFORE_BEGIN,
   NO_END,
   BAD_DECLARATION = 0x12c,
   BAD_INSTRUCTION = 0x167,
};

#define KIND_ERROR 2

typedef HRESULT(WINAPI *listener)(const char *file, int line, DWORD_PTR kind, DWORD_PTR complaint,
                                  const char *message, void *context);

struct validator {
   struct com_object object;
   struct com_face face;
   enum {
      EXPECTS_BEGIN,
      EXPECTS_VERSION,
      EXPECTS_CODE,
      EXPECTS_END,
      IS_BROKEN, /* by calls out of order, for good */
   } phase;
   bool has_bad_code;
   const struct sm1_version *version;
   listener listen;
   void *context;
};

static void
complain(const struct validator *validator, const char *file, int line, enum complaint complaint,
         const char *message)
{
   api9_reject(E_FAIL, "the shader validator", "%s", message);
   if (validator->listen)
      validator->listen(file, line, KIND_ERROR, complaint, message, validator->context);
}

static HRESULT
give_up(struct validator *validator, enum complaint complaint, const char *message)
{
   complain(validator, NULL, 0, complaint, message);
   validator->phase = IS_BROKEN;
   return E_FAIL;
}

static HRESULT WINAPI
Validator_Begin(void *iface, listener listen, void *context, DWORD_PTR flags)
{
   struct validator *validator = com_object_of(iface);

   validator->listen = listen;
   validator->context = context;
   if (validator->phase != EXPECTS_BEGIN)
      return give_up(validator, BEGIN_OUT_OF_ORDER, "the shader before this one has not ended");

   validator->phase = EXPECTS_VERSION;
   validator->has_bad_code = false;
   return S_OK;
}

static HRESULT
check_version(struct validator *validator, const DWORD *tokens, UINT count)
{
   struct error error;

   if (count > 1)
      complain(validator, NULL, -1, LONG_VERSION, "a version is one token");

   validator->version = sm1_version_from_token(tokens[0], &error);
   if (!validator->version)
      return give_up(validator, BAD_VERSION, error.message);

   validator->phase = count > 1 ? IS_BROKEN : EXPECTS_CODE;
   return count > 1 ? E_FAIL : S_OK;
}

/* A bad instruction fails only End, so that the listener hears of every one. */
static HRESULT
check_code(struct validator *validator, const char *file, int line, const DWORD *tokens, UINT count)
{
   struct cursor cursor = {.tokens = (const uint32_t *)tokens, .end = count};
   const DWORD opcode = tokens[0] & D3DSI_OPCODE_MASK;
   struct sm1_instruction instruction;
   struct error error;

   if (opcode == D3DSIO_END && count > 1)
      return give_up(validator, LONG_END, "the end is one token");

   if (opcode == D3DSIO_END) {
      validator->phase = EXPECTS_END;
   } else if (opcode != D3DSIO_COMMENT &&
              !sm1_decode(validator->version, &cursor, &instruction, &error)) {
      complain(validator, file, line, opcode == D3DSIO_DCL ? BAD_DECLARATION : BAD_INSTRUCTION,
               error.message);
      validator->has_bad_code = true;
   }
   return S_OK;
}

static HRESULT WINAPI
Validator_Instruction(void *iface, const char *file, int line, const DWORD *tokens, UINT count)
{
   struct validator *validator = com_object_of(iface);

   if (!tokens || !count)
      return give_up(validator, NO_TOKENS, "an instruction has no tokens");

   switch (validator->phase) {
   case EXPECTS_BEGIN:
      return give_up(validator, INSTRUCTION_BEFORE_BEGIN, "no shader has begun");
   case EXPECTS_VERSION:
      return check_version(validator, tokens, count);
   case EXPECTS_CODE:
      return check_code(validator, file, line, tokens, count);
   case EXPECTS_END:
      return give_up(validator, INSTRUCTION_AFTER_END, "an instruction follows the end token");
   default:
      return E_FAIL;
   }
}

static HRESULT WINAPI
Validator_End(void *iface)
{
   struct validator *validator = com_object_of(iface);

   if (validator->phase == IS_BROKEN)
      return E_FAIL;
   if (validator->phase == EXPECTS_BEGIN)
      return give_up(validator, END_BEFORE_BEGIN, "no shader has begun");
   if (validator->phase != EXPECTS_END)
      return give_up(validator, NO_END, "the shader has no end token");

   validator->phase = EXPECTS_BEGIN;
   return validator->has_bad_code ? E_FAIL : S_OK;
}

static void
destroy_validator(struct com_object *object)
{
   free(object);
}

static const struct com_class validator_class = {
   "shader validator",
   (const struct com_interface[]){{&IID_IUnknown, offsetof(struct validator, face)}, {NULL}},
   destroy_validator,
};

COM_EXPORT void *WINAPI Direct3DShaderValidatorCreate9(void);

COM_EXPORT void *WINAPI
Direct3DShaderValidatorCreate9(void)
{
   /* No header declares this interface. */
   static const struct {
      __typeof__(com_QueryInterface) *QueryInterface;
      __typeof__(com_AddRef) *AddRef;
      __typeof__(com_Release) *Release;
      __typeof__(Validator_Begin) *Begin;
      __typeof__(Validator_Instruction) *Instruction;
      __typeof__(Validator_End) *End;
   } methods = {com_QueryInterface,    com_AddRef,   com_Release, Validator_Begin,
                Validator_Instruction, Validator_End};
   struct validator *validator = calloc(1, sizeof(*validator));

   if (!validator)
      return NULL;

   com_init(&validator->object, &validator_class, NULL);
   com_face_init(&validator->face, &validator->object, &methods);
   return &validator->face;
}
