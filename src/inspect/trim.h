/* SPDX-License-Identifier: MIT */
#pragma once

#include "inspect/model.h"
#include "inspect/survey.h"

/*
 * Writes a trace with one call or one frame, the objects and the state that it uses, and their
 * contents as they were before it. The result is replayed, and has earlier calls too if it
 * needs them to end with the same pixels. The model gets its figures.
 */
bool trim_trace(const char *path, struct moment moment, const char *output, json_object *model,
                struct error *error);
