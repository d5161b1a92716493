/* SPDX-License-Identifier: MIT */
/* The image that a user means: one level and layer of a resource. */
#pragma once

#include "inspect/describe.h"

struct place_request {
   const char *target; /* NULL for what the call in hand presents or writes */
   unsigned slice, sample;
};

bool place_find(const struct inspector *inspector, const struct place_request *request,
                struct view *view, struct error *error);
void place_describe(const struct inspector *inspector, json_object *model, const struct view *view);

/* The command that prints the state at a call. */
void place_describe_inspection(json_object *parent, const char *key, const char *path,
                               uint64_t call);
/* The command that explains a pixel of the view, as it is after the call. */
void place_describe_command(json_object *parent, const char *key, const char *path,
                            const struct view *view, uint64_t call, int x, int y);
