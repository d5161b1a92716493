/* SPDX-License-Identifier: MIT */

/* Shader text to bytecode and back, for every shader model. Needs libc only. */

#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

#define SHADER_MAX_CODE_BYTES (16u << 20)
#define SHADER_MAX_TEXT_BYTES (64u << 20)

/* Bytecode. The caller frees the tokens. */
struct shader_code {
   uint32_t *tokens;
   size_t count;
};

enum shader_packaging {
   SHADER_TOKENS,    /* what the DDI takes */
   SHADER_CONTAINER, /* DXBC, what the API takes; models 1 to 3 have none and give tokens */
};

/* The text need not end with a zero byte. A message starts with "line L, column C: ". */
bool shader_assemble(const char *text, size_t size_bytes, enum shader_packaging packaging,
                     struct shader_code *code, struct error *error);

/* For a text of several shaders, such as an effect's listing. The first is number 1. */
bool shader_assemble_numbered(const char *text, size_t size_bytes, unsigned number,
                              enum shader_packaging packaging, struct shader_code *code,
                              struct error *error);

/* By its byte-order mark. The assembler takes UTF-8 only. */
bool shader_text_is_utf16(const char *text, size_t size_bytes);

/* Replaces such a text with its UTF-8, which has room for a zero byte. Not in the DLLs. */
bool shader_text_decode_utf16(char **text, size_t *size_B, struct error *error);

/* Takes tokens or a container, at any alignment. Returns a string to free, or NULL. */
char *shader_disassemble(const void *code, size_t size_bytes, struct error *error);
