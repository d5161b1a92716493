/* SPDX-License-Identifier: MIT */

/* The driver as the DLL's runtime sees it: generated thunks, which send each call to its process.
 */

#pragma once

#include "ddi/schema.h"

/* Indexed like schema_calls. Each thunk hands its arguments to bridge_call(). */
extern void *const bridge_thunks[];

int64_t bridge_call(const struct schema_call *call, void *arguments);
