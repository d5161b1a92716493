/* SPDX-License-Identifier: MIT */
#pragma once

#include "inspect/describe.h"

/*
 * Adds two tables for the draw in hand, which has been made: "before" its shaders and "after" the
 * last of them, with a row for each corner of each primitive. The values are the reference's.
 */
bool vertices_describe(const struct inspector *inspector, json_object *model, struct error *error);
