/* SPDX-License-Identifier: MIT */

/*
 * Reads shader text. Every function first skips spaces and comments ("//", ";", "#line" and C's
 * blocks), but only lexer_next_line() and its twin pass the end of a line. Copy the structure to
 * look ahead.
 */

#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/name.h"

#define LEXER_WORD_BYTES 128

struct lexer {
   const char *start, *at, *end;
   const char *item; /* the start of what was last looked at: where a message points */
   struct error *error;
   uint32_t decimal_flip; /* bits to invert in each decimal float, which shows where those end up */
};

/* Skips a byte-order mark. */
void lexer_init(struct lexer *lexer, const char *text, size_t size_bytes, struct error *error);

/* Sets "line L, column C: MESSAGE" and returns false. It scans the text, so call it once. */
bool lexer_fail(struct lexer *lexer, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Puts the line and column before a message that is already set, and returns false. */
bool lexer_locate(struct lexer *lexer);

/* Skips line ends and empty lines. Returns false at the end of the text. */
bool lexer_next_line(struct lexer *lexer);

/* Also skips a listing's instruction number and offset, as in "12  0x00000128:". */
bool lexer_next_instruction(struct lexer *lexer);

/* These pass what is not shader text: a word or one other character, and the rest of the line. */
void lexer_skip_item(struct lexer *lexer);
void lexer_skip_line(struct lexer *lexer);

/* Passes a line. Returns its inside if it starts with "//", and otherwise nothing. */
struct lexer lexer_next_comment(struct lexer *lexer);

/* The next character in lower case: '\n' at the end of a line or of the text. */
char lexer_peek(struct lexer *lexer);
bool lexer_at_digit(struct lexer *lexer);

/* These consume and return true, or leave the position alone. Letter case is ignored. */
bool lexer_accept(struct lexer *lexer, char c);
bool lexer_accept_word(struct lexer *lexer, const char *word);

/* The rest fail with a message. */
bool lexer_expect(struct lexer *lexer, char c);
bool lexer_expect_line_end(struct lexer *lexer);

/* Letters, digits and underscores, in lower case. */
bool lexer_word(struct lexer *lexer, char word[LEXER_WORD_BYTES]);

/* A word from a table; a wrong one gets a suggestion. */
bool lexer_name(struct lexer *lexer, const struct name *names, const char *what, uint32_t *value);

/* Decimal or hexadecimal, with an optional sign. */
bool lexer_integer(struct lexer *lexer, int64_t min, int64_t max, int64_t *value);
bool lexer_unsigned(struct lexer *lexer, uint32_t max, uint32_t *value);

/* Any decimal number, "inf" or "nan" is a real number; hexadecimal gives the bits themselves. */
bool lexer_float(struct lexer *lexer, uint32_t *bits);
bool lexer_double(struct lexer *lexer, uint64_t *bits);

/* Like lexer_float(), but a number with no point or exponent is an integer. */
bool lexer_literal(struct lexer *lexer, uint32_t *bits);
