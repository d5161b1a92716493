/* SPDX-License-Identifier: MIT */

#include "runtime/com/com.h"

#include "runtime/layer/layer.h"

#include <string.h>

void
com_init(struct com_object *object, const struct com_class *class, struct com_object *parent)
{
   *object = (struct com_object){.class = class, .parent = parent};
   com_ref(object);
}

void *
com_cast(const void *unknown, const struct com_class *class)
{
   const IUnknown *face = unknown;

   if (!face || (uintptr_t)face->lpVtbl->AddRef != (uintptr_t)com_AddRef)
      return NULL;

   struct com_object *object = com_object_of(face);

   return object->class == class ? object : NULL;
}

ULONG
com_ref(struct com_object *object)
{
   const ULONG count = atomic_fetch_add(&object->references, 1) + 1;

   if (count == 1) {
      com_hold(object);
      if (object->parent)
         com_ref(object->parent);
   }
   return count;
}

ULONG
com_unref(struct com_object *object)
{
   uint32_t count = atomic_load(&object->references);

   /* Programs do release a bound object once too often, and Windows survives that. */
   do {
      if (!count) {
         if (object->record)
            layer_report(
               LAYER_ID_WEFT_RELEASED_TOO_OFTEN, object,
               "Release is called, but the program has no reference left. Only a binding or a "
               "view still keeps the object");
         return 0;
      }
   } while (!atomic_compare_exchange_weak(&object->references, &count, count - 1));

   if (count == 1) {
      struct com_object *parent = object->parent;

      if (object->class->abandon)
         object->class->abandon(object);
      com_drop(object);
      if (parent)
         com_unref(parent);
   }
   return count - 1;
}

void *
com_give(struct com_face *face)
{
   com_ref(face->object);
   return face;
}

bool
com_try_hold(struct com_object *object)
{
   uint32_t holds = atomic_load(&object->holds);

   while (holds && !atomic_compare_exchange_weak(&object->holds, &holds, holds + 1))
      continue;
   return holds;
}

void
com_drop(struct com_object *object)
{
   if (object && atomic_fetch_sub_explicit(&object->holds, 1, memory_order_acq_rel) == 1) {
      if (object->record)
         layer_forget(object);
      com_data_clear(object);
      object->class->destroy(object);
   }
}

HRESULT
com_query(struct com_object *object, REFIID iid, void **out)
{
   if (!com_check_pointer("QueryInterface", out))
      return E_POINTER;

   *out = NULL;
   if (!com_check_pointer("QueryInterface", iid))
      return E_INVALIDARG;

   for (const struct com_interface *row = object->class->interfaces; row->iid; row++) {
      if (IsEqualIID(iid, &IID_IUnknown) ||
          (IsEqualIID(iid, row->iid) && (!row->is_offered || row->is_offered(object)))) {
         *out = com_give((struct com_face *)((char *)object + row->face_offset_B));
         return S_OK;
      }
   }
   return com_answer(E_NOINTERFACE, "QueryInterface", "this %s has no interface %s",
                     object->class->name, com_interface_name(iid).text);
}

HRESULT
com_copy_out(const char *method, void *out, const void *value, size_t size_B)
{
   if (!com_check_pointer(method, out))
      return E_INVALIDARG;
   memcpy(out, value, size_B);
   return S_OK;
}

HANDLE
com_duplicate_handle(HANDLE handle)
{
   HANDLE process = GetCurrentProcess(), copy;

   return DuplicateHandle(process, handle, process, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS) ? copy
                                                                                            : NULL;
}

HRESULT
com_reject_handle(HRESULT result, const char *method, HANDLE handle)
{
   if (GetLastError() != ERROR_INVALID_HANDLE)
      return E_OUTOFMEMORY;
   return com_reject(result, method, "%p is not a handle", handle);
}

HRESULT WINAPI
com_QueryInterface(void *face, REFIID iid, void **out)
{
   return com_query(((struct com_face *)face)->object, iid, out);
}

ULONG WINAPI
com_AddRef(void *face)
{
   return com_ref(((struct com_face *)face)->object);
}

ULONG WINAPI
com_Release(void *face)
{
   return com_unref(((struct com_face *)face)->object);
}

static void
reset_mutex(void *mutex)
{
   *(pthread_mutex_t *)mutex = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
}

void
com_lock_init(struct com_lock *lock, bool enabled)
{
   reset_mutex(&lock->mutex);
   atomic_init(&lock->enabled, enabled);

   /* The thread that holds it does not exist in a child. */
   lock->fork_hook = (struct guest_fork_hook){.in_child = reset_mutex, .data = &lock->mutex};
   guest_add_fork_hook(&lock->fork_hook);
}

void
com_lock_finish(struct com_lock *lock)
{
   guest_remove_fork_hook(&lock->fork_hook);
   pthread_mutex_destroy(&lock->mutex);
}
