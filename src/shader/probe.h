/* SPDX-License-Identifier: MIT */

/* The probes that front ends add; jit/probe.h describes them. Outside strict mode they add none. */

#pragma once

#include "nir_builder.h"

#include "jit/probe.h"
#include "shader/buffer.h"

bool probe_is_on(void);

/* Frees the text. Without memory for it, findings merely lack their instruction's. */
void probe_set_listing(nir_builder *b, struct buffer *listing);

void probe_instruction(nir_builder *b, unsigned line, bool checks_constants);
void probe_index(nir_builder *b, enum probe_array array, unsigned number, nir_def *index,
                 unsigned length);

/* The lines may be NULL if the present instruction stands for all that wrote the value. */
void probe_output(nir_builder *b, unsigned output, nir_def *value, nir_def *lines,
                  unsigned system_values);
