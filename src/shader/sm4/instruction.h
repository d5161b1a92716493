/* SPDX-License-Identifier: MIT */

/* One instruction, between its tokens and its text. */

#pragma once

#include "shader/buffer.h"
#include "shader/cursor.h"
#include "shader/lexer.h"
#include "shader/sm4/tokens.h"

#define SM4_MAX_OPERANDS  8
#define SM4_MAX_ADDRESSES 16
#define SM4_HEADER_TOKENS 2

/* Where sm4_split_feedback() puts them, past any plain instruction's operands. */
#define SM4_STATUS_OPERAND (SM4_MAX_OPERANDS - 2)
#define SM4_CLAMP_OPERAND  (SM4_MAX_OPERANDS - 1)

struct sm4_index {
   uint32_t offset;
   const struct sm4_operand *address; /* added to the offset, or NULL */
};

struct sm4_operand {
   enum sm4_file file;
   enum sm4_selection selection;
   uint8_t mask;       /* of a destination */
   uint8_t swizzle[4]; /* of a source */
   bool negate, absolute;
   uint8_t precision;
   uint8_t dimensions;
   struct sm4_index index[3];
   uint32_t value[4]; /* of an immediate */
};

/* Operands point into their instruction, so it cannot be copied. */
struct sm4_instruction {
   enum sm4_opcode opcode;
   uint32_t controls;

   uint8_t extensions; /* a mask of 1 << enum sm4_extension */
   int8_t offsets[3];
   uint32_t dimension, stride_bytes, return_types;

   /* The tokens that are not operands. */
   const uint32_t *words;
   size_t word_count;

   bool has_status, has_clamp;
   unsigned operand_count, address_count;
   struct sm4_operand operands[SM4_MAX_OPERANDS], addresses[SM4_MAX_ADDRESSES];
};

struct sm4_version {
   enum shader_stage stage;
   unsigned major, minor;
};

/* Checks the version and length tokens, and sets the cursor on the first instruction. */
bool sm4_decode_header(const uint32_t *tokens, size_t count, struct sm4_version *version,
                       struct cursor *cursor, struct error *error);

/* Checks the encoding alone, not whether the instruction makes sense. */
bool sm4_decode(struct cursor *cursor, struct sm4_instruction *instruction, struct error *error);
void sm4_encode(const struct sm4_instruction *instruction, struct buffer *tokens);
void sm4_encode_operand(const struct sm4_operand *operand, struct buffer *tokens);

/* Turns an instruction such as sample_cl_s into the plain one, and sets its other operands aside.
 */
void sm4_split_feedback(struct sm4_instruction *instruction);

/* The letter of the opcode's form that describes an operand, or 0 past the last. */
char sm4_operand_kind(enum sm4_opcode opcode, unsigned operand);

/* Sets the selection, with all components in order. */
void sm4_operand_init(struct sm4_operand *operand, enum sm4_file file,
                      enum sm4_selection selection);

/* The lexer is at the start of the line, and for a whole program at the version. */
bool sm4_assemble_instruction(struct lexer *lexer, struct buffer *tokens);
bool sm4_assemble(struct lexer *lexer, struct buffer *tokens);
bool sm4_assemble_message(struct lexer *lexer, bool is_error, struct buffer *tokens);
bool sm4_parse_operand(struct lexer *lexer, char kind, struct sm4_instruction *instruction,
                       struct sm4_operand *operand);

/* Any but custom data. It does not end the line. */
void sm4_print_instruction(struct buffer *text, const struct sm4_instruction *instruction);

bool sm4_disassemble(const uint32_t *tokens, size_t count, struct buffer *text,
                     struct error *error);
