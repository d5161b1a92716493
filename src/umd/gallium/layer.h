/* SPDX-License-Identifier: MIT */

/* The capture layer is loaded by name, so a program that is not traced pays nothing for it. */

#pragma once

#include <stdbool.h>
#include <stdint.h>

bool layer_is_wanted(void);

/* Calls one of the driver's OpenAdapter functions; through the layer, if WEFT_TRACE is set. */
int32_t layer_open_adapter(const char *name, int32_t (*open_adapter)(void *), void *data);

/* The same for a table of weft/extension.h, by the name of its type. */
const void *layer_extension(const char *name, const void *functions);
