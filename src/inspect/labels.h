/* SPDX-License-Identifier: MIT */
/* For inspector.c: the program's own words, which are names of objects, events and markers. */
#pragma once

#include "inspect/inspector.h"

/* The call's text, which lasts as long as the call. */
char *labels_load(struct call *call, struct error *error);

/* For SetName and SetNamesInShader. */
bool labels_follow_name(struct inspector *inspector, struct error *error);
/* For any call. */
bool labels_follow_event(struct inspector *inspector, struct error *error);
