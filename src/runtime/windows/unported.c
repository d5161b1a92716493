/* SPDX-License-Identifier: MIT */

/* The functions of <weft_unported.h>. */

#include "runtime/com/com.h"

#include <stdlib.h>
#include <weft_unported.h>

#define ALLOCATION_GRANULARITY_B 0x10000

void *
VirtualAlloc(void *address, SIZE_T size_B, DWORD kind, DWORD protection)
{
   if (!size_B || address || (kind & ~MEM_RESERVE) != MEM_COMMIT || protection != PAGE_READWRITE) {
      SetLastError(size_B ? ERROR_NOT_SUPPORTED : ERROR_INVALID_PARAMETER);
      return NULL;
   }

   /* The rest of the last page belongs to the caller too. */
   const size_t page_B = 4096, whole_B = (size_B + page_B - 1) / page_B * page_B;
   void *data = whole_B ? _aligned_malloc(whole_B, ALLOCATION_GRANULARITY_B) : NULL;

   if (!data) {
      SetLastError(ERROR_NOT_ENOUGH_MEMORY);
      return NULL;
   }
   return memset(data, 0, whole_B);
}

BOOL
VirtualFree(void *address, SIZE_T size_B, DWORD kind)
{
   if (!address || (uintptr_t)address % ALLOCATION_GRANULARITY_B || size_B || kind != MEM_RELEASE) {
      SetLastError(ERROR_INVALID_PARAMETER);
      return FALSE;
   }
   _aligned_free(address);
   return TRUE;
}

/* A context leaves its two lowest bits to the state. */
enum once_state {
   ONCE_NEW,
   ONCE_RUNNING,
   ONCE_DONE,
   ONCE_MASK,
};

BOOL
InitOnceExecuteOnce(INIT_ONCE *once, PINIT_ONCE_FN function, void *parameter, void **context)
{
   _Atomic uintptr_t *word = (_Atomic uintptr_t *)&once->Ptr;
   uintptr_t seen = ONCE_NEW;

   for (; !atomic_compare_exchange_strong(word, &seen, ONCE_RUNNING); seen = ONCE_NEW) {
      if (seen != ONCE_RUNNING) {
         if (context)
            *context = (void *)(seen & ~(uintptr_t)ONCE_MASK);
         return TRUE;
      }
      Sleep(1);
   }

   const bool done = function(once, parameter, context);

   *word = done ? (context ? (uintptr_t)*context : 0) | ONCE_DONE : ONCE_NEW;
   return done;
}

HRESULT
CoCreateInstance(REFCLSID id, IUnknown *outer, DWORD context, REFIID iid, void **object)
{
   if (!object)
      return E_POINTER;
   *object = NULL;
   message_send(MESSAGE_CALL_REJECTED, __func__,
                "Weft has no classes of Windows, such as WIC's codecs");
   return REGDB_E_CLASSNOTREG;
}
