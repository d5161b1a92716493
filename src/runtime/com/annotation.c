/* SPDX-License-Identifier: MIT */

#include "runtime/com/annotation.h"

#include <stdlib.h>
#include <string.h>

#include "weft/extension.h"

/* Cutting before the conversion leaves whole characters. */
#define WIDE_LENGTH (ANNOTATION_TEXT_B / 4)

/* WKPDID_D3DDebugObjectName and WKPDID_D3DDebugObjectNameW. */
static const GUID name_guids[] = {
   {0x429b8c22, 0x9188, 0x4b0c, {0x87, 0x42, 0xac, 0xb0, 0xbf, 0x85, 0xc2, 0x00}},
   {0x4cca5fd8, 0x921f, 0x42c8, {0x85, 0x66, 0x70, 0xca, 0xf2, 0xa9, 0xb7, 0x41}},
};

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
GUEST_FREE_IN_CHILD(lock, PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP);
static struct annotator *_Atomic newest;

void
annotator_init(struct annotator *annotator, HANDLE device)
{
   const WEFT_FUNCS *funcs = weft_extension();

   /* A bridge whose driver has died returns an error. */
   if (funcs->pfnIsTraced(device) != TRUE)
      return;

   pthread_mutex_lock(&lock);
   *annotator = (struct annotator){funcs, device, newest};
   newest = annotator;
   pthread_mutex_unlock(&lock);
}

void
annotator_finish(struct annotator *annotator)
{
   if (!annotator->funcs)
      return;

   pthread_mutex_lock(&lock);
   if (newest == annotator)
      newest = annotator->older;
   for (struct annotator *newer = newest; newer; newer = newer->older) {
      if (newer->older == annotator)
         newer->older = annotator->older;
   }
   pthread_mutex_unlock(&lock);
}

void
annotation_convert(const WCHAR *wide, struct annotation_text *text)
{
   int length = 0;

   while (wide && length < WIDE_LENGTH && wide[length])
      length++;
   text->size_B = length ? WideCharToMultiByte(CP_UTF8, 0, wide, length, text->bytes,
                                               sizeof(text->bytes), NULL, NULL)
                         : 0;
}

void
annotator_send(const struct annotator *annotator, enum annotation_kind kind, const char *text,
               UINT size_B)
{
   const WEFT_FUNCS *funcs = annotator->funcs;

   if (kind == ANNOTATION_END)
      funcs->pfnEndEvent(annotator->device);
   else if (kind == ANNOTATION_BEGIN)
      funcs->pfnBeginEvent(annotator->device, size_B, text);
   else
      funcs->pfnSetMarker(annotator->device, size_B, text);
}

void
annotation_send_to_any(enum annotation_kind kind, const WCHAR *wide)
{
   struct annotation_text text;

   if (!newest)
      return;

   annotation_convert(wide, &text);
   pthread_mutex_lock(&lock);
   if (newest)
      annotator_send(newest, kind, text.bytes, text.size_B);
   pthread_mutex_unlock(&lock);
}

/* Programs count the zero at the end or not, as they like. */
bool
annotation_read_name(REFGUID guid, const void *data, UINT size_B, struct annotation_text *text)
{
   const bool is_wide = IsEqualGUID(guid, &name_guids[1]);

   text->size_B = 0;
   if (!is_wide && !IsEqualGUID(guid, &name_guids[0]))
      return false;

   if (data && is_wide) {
      WCHAR wide[WIDE_LENGTH + 1] = {0};
      const size_t length = size_B / sizeof(WCHAR);

      memcpy(wide, data, (length < WIDE_LENGTH ? length : WIDE_LENGTH) * sizeof(WCHAR));
      annotation_convert(wide, text);
   } else if (data) {
      text->size_B = strnlen(data, size_B < ANNOTATION_TEXT_B ? size_B : ANNOTATION_TEXT_B);
      memcpy(text->bytes, data, text->size_B);
   }
   return true;
}

bool
annotation_find_name(struct com_object *object, struct annotation_text *text)
{
   bool is_found = false;

   for (unsigned i = 0; i < COM_COUNT(name_guids) && !is_found; i++) {
      const GUID *guid = &name_guids[i];
      UINT size_B = 0;
      void *data =
         com_data_get(object, guid, NULL, &size_B) == COM_DATA_OK && size_B ? malloc(size_B) : NULL;

      is_found = data && com_data_get(object, guid, data, &size_B) == COM_DATA_OK &&
                 annotation_read_name(guid, data, size_B, text);
      free(data);
   }
   return is_found;
}
