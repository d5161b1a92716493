/* SPDX-License-Identifier: MIT */

/* The words and signs of a text trace, read as a stream so that length costs no memory. */

#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

#define SCANNER_WORD_B 128

struct scanner {
   FILE *stream;
   int next; /* the character ahead, with every line end as '\n'; or EOF */
   unsigned line, column;
   uint64_t position_B, read_B; /* of the character ahead, and of the one after it */
   uint64_t word_end_B;         /* of the last word */

   /* Where the last thing that was looked at starts. */
   unsigned start_line, start_column;
};

/* Skips a byte-order mark. */
bool scanner_init(struct scanner *scanner, FILE *stream, struct error *error);

/* Returns the character ahead, whatever it is, and moves on. */
int scanner_take(struct scanner *scanner);

/* These first skip spaces and comments. */
int scanner_peek(struct scanner *scanner);
bool scanner_accept(struct scanner *scanner, char sign);
bool scanner_expect(struct scanner *scanner, char sign, struct error *error);

/* A name or a number. The description is for the message when there is none. */
bool scanner_word(struct scanner *scanner, const char *description, char word[SCANNER_WORD_B],
                  struct error *error);

/* Fails with "expected DESCRIPTION, not ...". */
bool scanner_unexpected(struct scanner *scanner, const char *description, struct error *error);
