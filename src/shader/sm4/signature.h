/* SPDX-License-Identifier: MIT */

/* The semantic names of a container's inputs and outputs, which listings show in comments. */

#pragma once

#include "shader/buffer.h"
#include "shader/lexer.h"

#define SIGNATURE_MAX_ELEMENTS 512
#define SIGNATURE_NAME_BYTES   256

/* The register of a result such as oDepth. */
#define SIGNATURE_NO_REGISTER UINT32_MAX

enum signature_kind {
   SIGNATURE_INPUT,
   SIGNATURE_OUTPUT,
   SIGNATURE_PATCH,
   SIGNATURE_KINDS,
};

enum signature_type {
   SIGNATURE_UINT = 1,
   SIGNATURE_INT,
   SIGNATURE_FLOAT,
};

struct signature_element {
   char name[SIGNATURE_NAME_BYTES];
   uint32_t index, system_value, type, number, stream;
   uint8_t mask, used;
   uint8_t precision; /* the least, or 0 for 32 bits */
};

struct signature {
   bool present;
   unsigned count;
   struct signature_element elements[SIGNATURE_MAX_ELEMENTS];
};

static inline bool
signature_is_name_character(char c)
{
   return c > ' ' && c <= '~';
}

/* These take an array with one signature of each kind, zeroed at first. */
bool signatures_read(const void *container, uint32_t version_token, struct signature *signatures,
                     struct error *error);
void signatures_print(const struct signature *signatures, struct buffer *text);
bool signatures_parse(struct lexer lexer, struct signature *signatures);

/* Makes up those that are not present from the shader's declarations. */
void signatures_derive(const uint32_t *tokens, size_t count, struct signature *signatures);

/* The chunk for level 9 may be empty. */
void signatures_write_container(const struct signature *signatures, const uint32_t *tokens,
                                size_t count, const struct buffer *level9,
                                struct buffer *container);
