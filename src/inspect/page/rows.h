/* SPDX-License-Identifier: MIT */
/* A frame's tree as the list that script/tree.js shows. */
#pragma once

#include "inspect/model.h"
#include "inspect/page/store.h"

/*
 * Adds "rows" to the index, as many as the store pays for. If they are not all, or the frame has
 * more calls, the last that has a row is what the page calls "endsAfter".
 */
bool rows_add(json_object *index, json_object *frame, bool has_more, struct store *store,
              struct error *error);
