/* SPDX-License-Identifier: MIT */
/*
 * Every result is built once, as JSON, and printed from that in either form.
 *
 * Each function adds a child to an object under the key, or to an array if the key is NULL. A lack
 * of memory is remembered until model_check(), and a NULL parent is taken for one.
 */
#pragma once

#include <json.h>
#include <stdio.h>

#include "base/error.h"

json_object *model_create(void);
/* Takes the child over, and returns it or NULL. */
json_object *model_add(json_object *parent, const char *key, json_object *child);
json_object *model_object(json_object *parent, const char *key);
json_object *model_array(json_object *parent, const char *key);
/* The child with that key, which is added if there is none. */
json_object *model_section(json_object *parent, const char *key);
json_object *model_list(json_object *parent, const char *key);

/* Adds nothing for NULL. */
void model_string(json_object *parent, const char *key, const char *text);
void model_format(json_object *parent, const char *key, const char *format, ...)
   __attribute__((format(printf, 3, 4)));
void model_integer(json_object *parent, const char *key, int64_t number);
void model_integers(json_object *parent, const char *key, const int64_t *numbers, unsigned count);
void model_flag(json_object *parent, const char *key, bool flag);
/* What is not finite becomes a string. */
void model_real(json_object *parent, const char *key, double number);
void model_reals(json_object *parent, const char *key, const double *numbers, unsigned count);
/* A register has no type, so bits that would be a denormal or a NaN are given as an integer. */
void model_bits(json_object *parent, const char *key, uint32_t bits);

bool model_check(struct error *error);

/* One line, with no line end. Control characters in names are escaped. */
void model_print_brief(FILE *stream, json_object *value);
/* As indented text with tables, or as one line of JSON. Starts with model_check(). */
bool model_print(FILE *stream, json_object *model, bool as_json, struct error *error);
