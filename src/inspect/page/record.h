/* SPDX-License-Identifier: MIT */
/* What the page has of each call: its pictures, and a record that script/details.js reads. */
#pragma once

#include "inspect/page/album.h"
#include "inspect/survey.h"

struct recording {
   struct album album;
   struct store *state;
   struct survey calls;
   uint64_t count, max_count;
   /* The numbers of calls that lack some of these. */
   uint64_t without_targets, without_textures, without_state;

   /* Addresses in the store, by the hash of a text and by the call that created a shader. */
   struct hash_table_u64 *texts, *shaders;

   /* Of the call in hand. */
   json_object *inputs;
   bool leaves_out;
};

/* A struct tree_visitor. A node gets its "outputs", the pixels "changed", and its "record". */
bool record_before(void *recording, const struct inspector *inspector, struct error *error);
bool record_after(void *recording, const struct inspector *inspector, json_object *node,
                  struct error *error);
