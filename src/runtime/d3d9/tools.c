/* SPDX-License-Identifier: MIT */

/* The entry points that Microsoft's tools use. No profiler listens to the events. */

#include "runtime/d3d9/adapter.h"

#include <stdlib.h>

static atomic_int event_depth;

COM_EXPORT int WINAPI
D3DPERF_BeginEvent(D3DCOLOR color, const WCHAR *name)
{
   return event_depth++;
}

COM_EXPORT int WINAPI
D3DPERF_EndEvent(void)
{
   return --event_depth;
}

COM_EXPORT DWORD WINAPI
D3DPERF_GetStatus(void)
{
   return 0;
}

COM_EXPORT BOOL WINAPI
D3DPERF_QueryRepeatFrame(void)
{
   return FALSE;
}

COM_EXPORT void WINAPI
D3DPERF_SetMarker(D3DCOLOR color, const WCHAR *name)
{
}

COM_EXPORT void WINAPI
D3DPERF_SetOptions(DWORD options)
{
}

COM_EXPORT void WINAPI
D3DPERF_SetRegion(D3DCOLOR color, const WCHAR *name)
{
}

/*
 * D3DX's assembler feeds this undocumented object one instruction at a time. It checks only that a
 * version comes first and an end last; the code is validated when a shader is created from it.
 */
struct validator {
   struct com_object object;
   struct com_face face;
   enum {
      EXPECTS_BEGIN,
      EXPECTS_VERSION,
      EXPECTS_CODE,
      EXPECTS_END,
      HAS_FAILED,
   } phase;
};

static HRESULT
advance(void *iface, bool is_in_order, unsigned next)
{
   struct validator *validator = com_object_of(iface);

   validator->phase = is_in_order ? next : HAS_FAILED;
   return is_in_order ? S_OK : E_FAIL;
}

static unsigned
phase_of(void *iface)
{
   return ((const struct validator *)com_object_of(iface))->phase;
}

static HRESULT WINAPI
Validator_Begin(void *iface, void *callback, void *context, DWORD_PTR flags)
{
   return advance(iface, phase_of(iface) == EXPECTS_BEGIN, EXPECTS_VERSION);
}

static HRESULT WINAPI
Validator_Instruction(void *iface, const char *file, int line, const DWORD *tokens, UINT count)
{
   if (!tokens || !count)
      return advance(iface, false, HAS_FAILED);
   if (phase_of(iface) == EXPECTS_VERSION)
      return advance(iface, tokens[0] >= D3DVS_VERSION(0, 0), EXPECTS_CODE);
   return advance(iface, phase_of(iface) == EXPECTS_CODE,
                  tokens[0] == D3DSIO_END ? EXPECTS_END : EXPECTS_CODE);
}

static HRESULT WINAPI
Validator_End(void *iface)
{
   return advance(iface, phase_of(iface) == EXPECTS_END, EXPECTS_BEGIN);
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
   static void *const methods[] = {
      COM_SHARED(com_QueryInterface),    COM_SHARED(com_AddRef),
      COM_SHARED(com_Release),           COM_SHARED(Validator_Begin),
      COM_SHARED(Validator_Instruction), COM_SHARED(Validator_End),
   };
   struct validator *validator = calloc(1, sizeof(*validator));

   if (!validator)
      return NULL;

   com_init(&validator->object, &validator_class, NULL);
   com_face_init(&validator->face, &validator->object, methods);
   return &validator->face;
}
