/* SPDX-License-Identifier: MIT */
#pragma once

#include "inspect/describe.h"

/*
 * Replays two traces side by side, pairs their draws and dispatches in order, and describes the
 * first pair whose outputs differ, with the state and data that differ there. The model stays empty
 * if there is none. Calls before the first that differs are known to be the same.
 */
bool difference_find(const char *const paths[2], uint64_t first_call, json_object *model,
                     struct error *error);
