/* SPDX-License-Identifier: MIT */

/* What the back ends over the COM APIs share. */

#pragma once

#define COBJMACROS
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <unknwn.h>

#include "render/backend.h"
#include "support/kept.h"

/* CALL(device, Method, ...) is for the methods that return nothing, and CHECK for the rest. */
#define CALL(object, method, ...)  (object)->lpVtbl->method(object, ##__VA_ARGS__)
#define CHECK(object, method, ...) com_check(CALL(object, method, ##__VA_ARGS__), #method)
void com_check(HRESULT result, const char *method);

/* Releases all that was kept, last first, and fails unless the first then goes. */
void com_release_all(void);
