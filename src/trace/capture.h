/* SPDX-License-Identifier: MIT */

/* The capture layer, libweft-capture.so. It puts generated thunks into the tables of the driver. */

#pragma once

#include "trace/schema.h"
#include "weft/wintypes.h"

/* Calls the driver's entry point of that name, and captures all that follows from it. */
WEFT_API HRESULT weft_capture_open_adapter(const char *name, void *entry_point, void *data);

/* Indexed like schema_calls. Each thunk hands its arguments to capture_call(). */
extern void *const capture_thunks[];

int64_t capture_call(const struct schema_call *call, void *arguments);
