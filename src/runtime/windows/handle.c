/* SPDX-License-Identifier: MIT */

#include "runtime/windows/handle.h"

#include <stdlib.h>
#include <wchar.h>

/* As on Windows, handles are small multiples of 4, and a closed one's value is used again. */
#define HANDLE_STEP 4

static pthread_mutex_t table_mutex = PTHREAD_MUTEX_INITIALIZER;
GUEST_FREE_IN_CHILD(table_mutex, PTHREAD_MUTEX_INITIALIZER);

static struct {
   struct handle_object **objects;
   size_t size;
   size_t first_free; /* none is free below it */
} table;

static _Thread_local DWORD last_error;

DWORD
GetLastError(void)
{
   return last_error;
}

void
SetLastError(DWORD error)
{
   last_error = error;
}

static struct handle_object **
find_slot(HANDLE handle)
{
   const size_t index = (uintptr_t)handle / HANDLE_STEP - 1;

   if ((uintptr_t)handle % HANDLE_STEP || index >= table.size || !table.objects[index])
      return NULL;
   return &table.objects[index];
}

static struct handle_object *
find_named(const WCHAR *name)
{
   for (size_t i = 0; name && i < table.size; i++) {
      if (table.objects[i] && table.objects[i]->name && !wcscmp(table.objects[i]->name, name))
         return table.objects[i];
   }
   return NULL;
}

static HANDLE
add_handle(struct handle_object *object)
{
   while (table.first_free < table.size && table.objects[table.first_free])
      table.first_free++;

   if (table.first_free == table.size) {
      const size_t size = table.size ? 2 * table.size : 16;
      struct handle_object **objects = reallocarray(table.objects, size, sizeof(*objects));

      if (!objects) {
         SetLastError(ERROR_NOT_ENOUGH_MEMORY);
         return NULL;
      }
      memset(objects + table.size, 0, (size - table.size) * sizeof(*objects));
      table.objects = objects;
      table.size = size;
   }
   object->references++;
   table.objects[table.first_free] = object;
   return (HANDLE)((table.first_free + 1) * HANDLE_STEP);
}

/* A program that unloads Weft gets the table back. Other threads may still run during exit(). */
__attribute__((destructor)) static void
free_empty_table(void)
{
   size_t used = 0;

   pthread_mutex_lock(&table_mutex);
   for (size_t i = 0; i < table.size; i++)
      used += table.objects[i] != NULL;
   if (!used) {
      free(table.objects);
      memset(&table, 0, sizeof(table));
   }
   pthread_mutex_unlock(&table_mutex);
}

HANDLE
handle_create(struct handle_object *object, const WCHAR *name)
{
   const bool has_name = name && *name;
   HANDLE handle = NULL;

   object->references = 1;
   object->name = has_name ? wcsdup(name) : NULL;

   pthread_mutex_lock(&table_mutex);
   struct handle_object *namesake = find_named(object->name);

   if (has_name && !object->name) {
      SetLastError(ERROR_NOT_ENOUGH_MEMORY);
   } else if (namesake && namesake->kind != object->kind) {
      SetLastError(ERROR_INVALID_HANDLE);
   } else {
      SetLastError(namesake ? ERROR_ALREADY_EXISTS : ERROR_SUCCESS);
      handle = add_handle(namesake ? namesake : object);
   }
   pthread_mutex_unlock(&table_mutex);

   handle_release(object);
   return handle;
}

static void *
acquire(struct handle_object *object, const struct handle_kind *kind, DWORD error_if_absent)
{
   if (!object || object->kind != kind) {
      SetLastError(object ? ERROR_INVALID_HANDLE : error_if_absent);
      return NULL;
   }
   object->references++;
   return object;
}

void *
handle_acquire(HANDLE handle, const struct handle_kind *kind)
{
   pthread_mutex_lock(&table_mutex);
   struct handle_object **slot = find_slot(handle);
   void *object = acquire(slot ? *slot : NULL, kind, ERROR_INVALID_HANDLE);
   pthread_mutex_unlock(&table_mutex);

   return object;
}

void *
handle_acquire_named(const WCHAR *name, const struct handle_kind *kind)
{
   pthread_mutex_lock(&table_mutex);
   void *object = acquire(find_named(name), kind, ERROR_FILE_NOT_FOUND);
   pthread_mutex_unlock(&table_mutex);

   return object;
}

void
handle_release(struct handle_object *object)
{
   if (object && !--object->references) {
      free(object->name);
      object->kind->destroy(object);
   }
}

HANDLE
GetCurrentProcess(void)
{
   return INVALID_HANDLE_VALUE;
}

BOOL
CloseHandle(HANDLE handle)
{
   struct handle_object *object = NULL;

   pthread_mutex_lock(&table_mutex);
   struct handle_object **slot = find_slot(handle);

   if (slot) {
      object = *slot;
      *slot = NULL;
      if (slot < table.objects + table.first_free)
         table.first_free = slot - table.objects;
   }
   pthread_mutex_unlock(&table_mutex);

   if (!object && handle != GetCurrentProcess()) {
      SetLastError(ERROR_INVALID_HANDLE);
      return FALSE;
   }
   handle_release(object);
   return TRUE;
}

BOOL
DuplicateHandle(HANDLE source_process, HANDLE source, HANDLE target_process, HANDLE *target,
                DWORD access, BOOL inherit, DWORD options)
{
   HANDLE copy = NULL;

   pthread_mutex_lock(&table_mutex);
   struct handle_object **slot = source_process == GetCurrentProcess() ? find_slot(source) : NULL;
   const bool is_valid = slot && (!target || target_process == GetCurrentProcess());

   if (!is_valid)
      SetLastError(ERROR_INVALID_HANDLE);
   else if (target)
      copy = add_handle(*slot);
   pthread_mutex_unlock(&table_mutex);

   /* Windows closes the source even if it made no copy. */
   if (slot && options & DUPLICATE_CLOSE_SOURCE)
      CloseHandle(source);
   if (target)
      *target = copy;
   return is_valid && (copy || !target);
}
