/* SPDX-License-Identifier: MIT */

/* DXBC, the file of tagged chunks in which the API takes shaders. */

#pragma once

#include "shader/buffer.h"
#include "shader/text.h"

#define CONTAINER_REFLECTION_TAGS "RDEFSTAT"

struct container_chunk {
   const char *tag; /* four characters */
   const void *data;
   size_t size_bytes;
};

bool container_detect(const void *code, size_t size_bytes);

/* Checks the layout and the checksum. */
bool container_validate(const void *code, size_t size_bytes, struct error *error);

/* The container must be valid. */
bool container_find(const void *container, const char *tag, struct container_chunk *chunk);

void container_write(const struct container_chunk *chunks, unsigned count, struct buffer *output);

/*
 * Writes a valid container anew with only the chunks of the given tags, which stand end to end, or
 * with all but those; and then with one more, unless that is NULL. Returns how many it has.
 */
unsigned container_select(const void *container, const char *tags, bool keep,
                          const struct container_chunk *more, struct buffer *output);

/* Copies the tokens out of a container, or copies bare tokens. */
bool container_copy_tokens(const void *code, size_t size_bytes, struct shader_code *tokens,
                           struct error *error);
