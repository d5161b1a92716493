/* SPDX-License-Identifier: MIT */

/*
 * What every COM object of the runtime shares. Include it before Windows' and Weft's headers.
 *
 * An object starts with a struct com_object, and has one struct com_face for each vtable. The
 * address of a face is the interface pointer that programs hold, and every face leads back to its
 * object in the same way, so one method can serve several interfaces.
 */

#pragma once

#define COBJMACROS
#define CONST_VTABLE
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <unknwn.h>

#include "base/guest.h"
#include "message/message.h"
#include "runtime/com/vtable.h"

/* Marks the definition of an entry point, whose name must match libweft-d3d.map. */
#ifdef _WIN32
#define COM_EXPORT __declspec(dllexport)
#else
#define COM_EXPORT __attribute__((visibility("default")))
#endif

#define COM_COUNT(array) (sizeof(array) / sizeof((array)[0]))

struct com_object;

struct com_face {
   const void *vtable;
   struct com_object *object;
};

/* A row of QueryInterface's table. The first row also answers for IUnknown. */
struct com_interface {
   const IID *iid;
   size_t face_offset_B;
   bool (*is_offered)(const struct com_object *object); /* NULL for always */
};

struct com_class {
   const char *name;
   const struct com_interface *interfaces; /* ends with an empty row */

   /* Frees the object, when neither the program nor the runtime refers to it. */
   void (*destroy)(struct com_object *object);

   /* Optional: the program has released its last reference, though it may get the object again. */
   void (*abandon)(struct com_object *object);
};

/*
 * Programs see only their own references. The runtime's are holds, such as that of a binding or of
 * a view on its resource, which keep an object alive without showing in its count.
 */
struct com_object {
   const struct com_class *class;
   _Atomic uint32_t references;
   _Atomic uint32_t holds; /* all the references together count as one */

   /* Has one reference from this object for as long as this one has any. May be NULL. */
   struct com_object *parent;

   struct com_private_data *private_data;
   struct layer_record *record; /* NULL unless the debug layer tracks the object */
};

/* Starts with one reference. */
void com_init(struct com_object *object, const struct com_class *class, struct com_object *parent);

static inline void
com_face_init(struct com_face *face, struct com_object *object, const void *vtable)
{
   *face = (struct com_face){vtable, object};
}

/* The object behind any interface pointer of ours, or NULL for NULL. */
static inline void *
com_object_of(const void *face)
{
   return face ? ((const struct com_face *)face)->object : NULL;
}

/* The same for a pointer that may be another library's, or of another class: NULL if it is. */
void *com_cast(const void *unknown, const struct com_class *class);

ULONG com_ref(struct com_object *object);
ULONG com_unref(struct com_object *object);

/* Adds a reference and returns the face, for a method that hands an interface out. */
void *com_give(struct com_face *face);

/* Takes NULL. */
static inline void
com_hold(struct com_object *object)
{
   if (object)
      atomic_fetch_add_explicit(&object->holds, 1, memory_order_relaxed);
}

/* Holds an object found in a cache that does not hold it, unless it is being destroyed. */
bool com_try_hold(struct com_object *object);

/* Ends a hold. Takes NULL. */
void com_drop(struct com_object *object);

HRESULT com_query(struct com_object *object, REFIID iid, void **out);

HRESULT WINAPI com_QueryInterface(void *face, REFIID iid, void **out);
ULONG WINAPI com_AddRef(void *face);
ULONG WINAPI com_Release(void *face);

#define COM_ADD_UNKNOWN(Interface)                            \
   COM_METHOD(Interface, QueryInterface, com_QueryInterface); \
   COM_METHOD(Interface, AddRef, com_AddRef);                 \
   COM_METHOD(Interface, Release, com_Release)

#define COM_UNKNOWN_METHODS \
   .QueryInterface = com_QueryInterface, .AddRef = com_AddRef, .Release = com_Release

/* Private data, which any thread may use. Each API has its own codes for these outcomes. */
enum com_data_result {
   COM_DATA_OK,
   COM_DATA_NOT_FOUND,
   COM_DATA_TOO_SMALL,
   COM_DATA_NO_MEMORY,
};

/* For an interface, the data is the address of the pointer, which gains a reference. */
enum com_data_result com_data_set(struct com_object *object, REFGUID guid, const void *data,
                                  UINT size_B, bool is_interface);

/* Sets the size unless nothing is found. With NULL data, that is all. */
enum com_data_result com_data_get(struct com_object *object, REFGUID guid, void *data,
                                  UINT *size_B);
enum com_data_result com_data_remove(struct com_object *object, REFGUID guid);
void com_data_clear(struct com_object *object);

/* The methods of DXGI and of Direct3D 10 and 11. */
HRESULT WINAPI com_GetPrivateData(void *face, REFGUID guid, UINT *size_B, void *data);
HRESULT WINAPI com_SetPrivateData(void *face, REFGUID guid, UINT size_B, const void *data);
HRESULT WINAPI com_SetPrivateDataInterface(void *face, REFGUID guid, const IUnknown *unknown);

#define COM_ADD_PRIVATE_DATA(Interface)                       \
   COM_METHOD(Interface, GetPrivateData, com_GetPrivateData); \
   COM_METHOD(Interface, SetPrivateData, com_SetPrivateData); \
   COM_METHOD(Interface, SetPrivateDataInterface, com_SetPrivateDataInterface)

#define COM_PRIVATE_DATA_METHODS                                               \
   .GetPrivateData = com_GetPrivateData, .SetPrivateData = com_SetPrivateData, \
   .SetPrivateDataInterface = com_SetPrivateDataInterface

/* Tells the debug layer, and under WEFT_DEBUG=errors prints "weft: METHOD: CAUSE". */
HRESULT com_reject(HRESULT result, const char *method, const char *format, ...)
   __attribute__((cold, format(printf, 3, 4)));

/* The same under WEFT_DEBUG=info, for a program that has only asked whether something is offered.
 */
HRESULT com_answer(HRESULT result, const char *method, const char *format, ...)
   __attribute__((cold, format(printf, 3, 4)));

struct com_name {
   char text[64];
};

/* For messages: its text lasts to the end of the expression. An unknown one gives its GUID. */
struct com_name com_interface_name(REFIID iid);

/* For a pointer that the method cannot do without. */
static inline bool
com_check_pointer(const char *method, const void *pointer)
{
   if (!pointer)
      com_reject(E_INVALIDARG, method, "a pointer is null");
   return pointer;
}

/* The body of a method that only hands a value out. E_INVALIDARG if there is no place for it. */
HRESULT com_copy_out(const char *method, void *out, const void *value, size_t size_B);

/* A handle of our own to the program's event, or NULL. */
HANDLE com_duplicate_handle(HANDLE handle);

/* Explains that failure. Returns the result, or E_OUTOFMEMORY if the handle was not at fault. */
HRESULT com_reject_handle(HRESULT result, const char *method, HANDLE handle);

/* Says so once for each name, a literal that docs/support.md lists, and returns E_NOTIMPL. */
HRESULT com_unimplemented(const char *method) __attribute__((cold));

/* A recursive lock that costs one test while the program has not asked for protection. */
struct com_lock {
   pthread_mutex_t mutex;
   atomic_bool enabled;
   struct guest_fork_hook fork_hook;
};

void com_lock_init(struct com_lock *lock, bool enabled);
void com_lock_finish(struct com_lock *lock);

static inline struct com_lock *
com_lock_enter(struct com_lock *lock)
{
   if (!atomic_load_explicit(&lock->enabled, memory_order_relaxed))
      return NULL;
   pthread_mutex_lock(&lock->mutex);
   return lock;
}

static inline void
com_lock_leave(struct com_lock **entered)
{
   if (*entered)
      pthread_mutex_unlock(&(*entered)->mutex);
}

/* Holds the lock to the end of the block. */
#define COM_LOCKED(lock)                                                            \
   struct com_lock *entered_lock __attribute__((cleanup(com_lock_leave), unused)) = \
      com_lock_enter(lock)
