/* SPDX-License-Identifier: MIT */

/* Numbers, colours and Direct3D's names. Each function fails the case on a word that it cannot
 * read. */

#pragma once

#include "base/name.h"
#include "render/description.h"
#include "render/text.h"

extern const struct name direct3d_names[];

const char *format_prefix(enum api api);

/*
 * A number, the bits of one with a point, a 'FOUR' character code, a colour as 0xAARRGGBB, or a
 * name, which may leave out the prefix. Several can be joined by | or +.
 */
uint32_t word_parse(const char *word, const char *prefix);

/* Hexadecimal gives the bits. */
float float_parse(const char *word);

/* Returns false unless the word starts with #. */
bool color_parse(const char *word, float rgba[4]);

/* Values have the given type until a word names another. */
struct values values_parse(struct text text, enum value_type type, bool bgra);

size_t value_size(enum value_type type);
