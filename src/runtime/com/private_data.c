/* SPDX-License-Identifier: MIT */

#include "runtime/com/com.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/layer/layer.h"

struct com_private_data {
   struct com_private_data *next;
   GUID guid;
   IUnknown *unknown; /* the data, if that is an interface */
   UINT size_B;
   char data[];
};

/* Private data is used too rarely to deserve a lock in every object. */
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
GUEST_FREE_IN_CHILD(lock, PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP);

static struct com_private_data **
find(struct com_object *object, REFGUID guid)
{
   struct com_private_data **link = &object->private_data;

   while (*link && !IsEqualGUID(&(*link)->guid, guid))
      link = &(*link)->next;
   return link;
}

static void
free_entry(struct com_private_data *entry)
{
   if (entry->unknown)
      IUnknown_Release(entry->unknown);
   free(entry);
}

/* Returns whether there was an entry. The new one may be NULL. */
static bool
replace(struct com_object *object, REFGUID guid, struct com_private_data *entry)
{
   pthread_mutex_lock(&lock);

   struct com_private_data **link = find(object, guid), *old = *link;

   if (old)
      *link = old->next;
   if (entry) {
      entry->next = object->private_data;
      object->private_data = entry;
   }
   pthread_mutex_unlock(&lock);

   if (!old)
      return false;
   free_entry(old);
   return true;
}

enum com_data_result
com_data_set(struct com_object *object, REFGUID guid, const void *data, UINT size_B,
             bool is_interface)
{
   struct com_private_data *entry = malloc(sizeof(*entry) + size_B);

   if (!entry)
      return COM_DATA_NO_MEMORY;

   entry->guid = *guid;
   entry->unknown = is_interface ? *(IUnknown *const *)data : NULL;
   entry->size_B = size_B;
   if (size_B)
      memcpy(entry->data, data, size_B);
   if (entry->unknown)
      IUnknown_AddRef(entry->unknown);
   replace(object, guid, entry);
   return COM_DATA_OK;
}

enum com_data_result
com_data_get(struct com_object *object, REFGUID guid, void *data, UINT *size_B)
{
   enum com_data_result result = COM_DATA_NOT_FOUND;

   pthread_mutex_lock(&lock);

   const struct com_private_data *entry = *find(object, guid);

   if (entry) {
      result = data && *size_B < entry->size_B ? COM_DATA_TOO_SMALL : COM_DATA_OK;
      *size_B = entry->size_B;
      if (data && result == COM_DATA_OK) {
         memcpy(data, entry->data, entry->size_B);
         if (entry->unknown)
            IUnknown_AddRef(entry->unknown);
      }
   }
   pthread_mutex_unlock(&lock);
   return result;
}

enum com_data_result
com_data_remove(struct com_object *object, REFGUID guid)
{
   return replace(object, guid, NULL) ? COM_DATA_OK : COM_DATA_NOT_FOUND;
}

void
com_data_clear(struct com_object *object)
{
   while (object->private_data) {
      struct com_private_data *entry = object->private_data;

      object->private_data = entry->next;
      free_entry(entry);
   }
}

HRESULT WINAPI
com_GetPrivateData(void *face, REFGUID guid, UINT *size_B, void *data)
{
   if (!guid || !size_B)
      return com_reject(E_INVALIDARG, "GetPrivateData", "the GUID or the size is null");

   switch (com_data_get(com_object_of(face), guid, data, size_B)) {
   case COM_DATA_NOT_FOUND:
      *size_B = 0;
      return DXGI_ERROR_NOT_FOUND;
   case COM_DATA_TOO_SMALL:
      if (layer_tracks(com_object_of(face))) {
         layer_report(
            LAYER_ID_GETPRIVATEDATA_MOREDATA, com_object_of(face),
            "GetPrivateData has too little room for the data's %u bytes. Null asks for the size",
            *size_B);
         return DXGI_ERROR_MORE_DATA;
      }
      return com_reject(DXGI_ERROR_MORE_DATA, "GetPrivateData", "the data has %u bytes", *size_B);
   default:
      return S_OK;
   }
}

HRESULT WINAPI
com_SetPrivateData(void *face, REFGUID guid, UINT size_B, const void *data)
{
   struct com_object *object = com_object_of(face);

   if (!com_check_pointer("SetPrivateData", guid))
      return E_INVALIDARG;
   if (!data && size_B && layer_tracks(object))
      layer_report(
         LAYER_ID_SETPRIVATEDATA_INVALIDFREEDATA, object,
         "SetPrivateData has null data, which removes the entry, so the size must be 0 and not %u",
         size_B);
   if (!data)
      return com_data_remove(object, guid) == COM_DATA_OK ? S_OK : S_FALSE;

   UINT old_B = size_B;

   if (layer_tracks(object) && com_data_get(object, guid, NULL, &old_B) == COM_DATA_OK &&
       old_B != size_B)
      layer_report(
         LAYER_ID_SETPRIVATEDATA_CHANGINGPARAMS, object,
         "SetPrivateData replaces %u bytes with %u. Null data first removes the old on purpose",
         old_B, size_B);
   return com_data_set(object, guid, data, size_B, false) == COM_DATA_OK ? S_OK : E_OUTOFMEMORY;
}

HRESULT WINAPI
com_SetPrivateDataInterface(void *face, REFGUID guid, const IUnknown *unknown)
{
   if (!com_check_pointer("SetPrivateDataInterface", guid))
      return E_INVALIDARG;
   return com_data_set(com_object_of(face), guid, &unknown, sizeof(void *), true) == COM_DATA_OK
             ? S_OK
             : E_OUTOFMEMORY;
}
