/* SPDX-License-Identifier: MIT */

/* Between the text form's calls and its literals. */

#pragma once

#include "trace/reader.h"
#include "trace/scanner.h"

/* A ralloc context, which owns the rest. */
struct text_reader {
   struct reader base;
   struct scanner scanner;

   /* The data that is being read, and the most that it may be. */
   struct util_dynarray bytes;
   unsigned bytes_limit_B;

   /* Handles are numbered as they are created, as capture numbers them. */
   struct hash_table *handles;
   uintptr_t last_handle;
};

bool text_parse_integer(const char *word, uint64_t *number);
bool text_read_number(struct scanner *scanner, const struct schema_type *type, uint64_t *number,
                      struct error *error);

/* Also notes the number's place, as the value itself or as part of its data. */
bool text_read_number_of(struct text_reader *reader, const struct value *value,
                         const struct schema_type *type, uint64_t *number, struct error *error);

bool text_read_bytes(struct text_reader *reader, struct value *value, struct error *error);
bool text_note_place(struct text_reader *reader, struct reader_place place, struct error *error);

/* Takes the comma after an item, unless the closing sign follows. */
bool text_end_item(struct scanner *scanner, char closer, struct error *error);
