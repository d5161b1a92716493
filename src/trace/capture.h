/* SPDX-License-Identifier: MIT */

/* The capture layer, libweft-capture.so. It puts generated thunks into the tables of the driver. */

#pragma once

#include "ddi/schema.h"
#include "weft/wintypes.h"

/* Calls the driver's entry point of that name, and captures all that follows from it. */
WEFT_API HRESULT weft_capture_open_adapter(const char *name, void *entry_point, void *data);

/* Takes the driver's table of weft/extension.h, by the name of its type, and gives one of thunks.
 */
WEFT_API const void *weft_capture_extension(const char *name, const void *functions);

/* Indexed like schema_calls. Each thunk hands its arguments to capture_call(). */
extern void *const capture_thunks[];

int64_t capture_call(const struct schema_call *call, void *arguments);
