/* SPDX-License-Identifier: MIT */
/* weft explain, when its operand is a trace. */
#pragma once

#include "base/error.h"

#define TARGET_HELP "0 to 7, depth, or a resource: @ID or NAME[:SUBRESOURCE]"

/* The options' texts, each NULL if it was not given. */
struct explain_trace_options {
   const char *path, *pixel, *frame, *call, *target, *slice, *sample, *step, *json;
};

bool explain_is_trace(const char *path);
/* Returns the exit status. */
int explain_trace(const struct explain_trace_options *options, struct error *error);
