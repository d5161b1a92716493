/* SPDX-License-Identifier: MIT */

/* The objects behind a Linux program's HANDLEs, which CloseHandle and DuplicateHandle take. */

#pragma once

#include "runtime/com/com.h"

struct handle_object;

struct handle_kind {
   /* Called with no lock held, when the last handle is closed and the last user is done. */
   void (*destroy)(struct handle_object *object);
};

/* The first member of each kind's structure. Its maker sets only the kind. */
struct handle_object {
   const struct handle_kind *kind;
   _Atomic uint32_t references;
   WCHAR *name;
};

/*
 * Gives a new object its first handle. The name may be NULL. If it is taken by an object of the
 * same kind, the handle is to that one, and the last error is ERROR_ALREADY_EXISTS. On failure it
 * returns NULL and sets the last error. In both cases the new object is destroyed.
 */
HANDLE handle_create(struct handle_object *object, const WCHAR *name);

/* These add a reference. Without such an object they return NULL and set the last error. */
void *handle_acquire(HANDLE handle, const struct handle_kind *kind);
void *handle_acquire_named(const WCHAR *name, const struct handle_kind *kind);

/* Takes NULL. */
void handle_release(struct handle_object *object);
