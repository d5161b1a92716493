/* SPDX-License-Identifier: MIT */

/* Calls as text, which reader_text.c reads back, and as JSON. */

#pragma once

#include "trace/call.h"

#define PRINT_NUMBER_B 1024

/* Without "full", more data than this is left out, and only its size is given. */
#define PRINT_BRIEF_B 64

/* A number, an enumerator, flags or a handle. Both return the text. */
const char *print_number(const struct schema_type *type, uint64_t number,
                         char text[PRINT_NUMBER_B]);
const char *print_result(HRESULT result, char text[PRINT_NUMBER_B]);

/* Text to free, or NULL if the bytes are no shader that its text would give back exactly. */
char *print_shader(const struct value *value, const void *data);

/* The first ends with a line end. The second is one object, and does not. */
bool print_call(FILE *stream, struct call *call, bool full, struct error *error);
bool print_call_json(FILE *stream, struct call *call, bool full, struct error *error);
