/* SPDX-License-Identifier: MIT */

#include "shader/level9/level9.h"

#include <stdlib.h>

#include "shader/level9/chunk.h"
#include "shader/sm1/sm1_text.h"

struct mappings {
   struct level9_header header;
   struct buffer rows[LEVEL9_TABLES];
};

static bool
parse_number(struct lexer *row, const char *prefix, uint16_t *number)
{
   uint32_t value;

   while (*prefix) {
      if (!lexer_expect(row, *prefix++))
         return false;
   }
   if (!lexer_unsigned(row, UINT16_MAX, &value))
      return false;
   *number = value;
   return true;
}

static bool
add_row(struct mappings *mappings, enum level9_table table, const void *row, size_t size_B)
{
   buffer_append(&mappings->rows[table], row, size_B);
   mappings->header.tables[table].count++;
   return true;
}

/* "c1 cb0 0 4 ( FLT, FLT, FLT, FLT)", after the first register. */
static bool
parse_constants(struct lexer *row, uint16_t target, struct mappings *mappings)
{
   static const struct name conversions[] = {{"FLT", LEVEL9_FLOAT},
                                             {"BOOL", LEVEL9_BOOL},
                                             {"INT", LEVEL9_INT},
                                             {"UINT", LEVEL9_UINT},
                                             {NULL}};
   struct level9_constants record = {.target = target};

   if (!parse_number(row, "cb", &record.buffer) || !parse_number(row, "", &record.first) ||
       !parse_number(row, "", &record.count))
      return false;

   for (unsigned i = 0; i < 4; i++) {
      uint32_t conversion;

      if (!lexer_expect(row, i ? ',' : '(') ||
          !lexer_name(row, conversions, "conversion", &conversion))
         return false;
      record.conversions[i] = conversion;
   }
   return add_row(mappings, LEVEL9_CONSTANTS, &record, sizeof(record));
}

/* A row's registers say which table it belongs to. */
static bool
parse_row(struct lexer *row, struct mappings *mappings)
{
   uint16_t values[4] = {0};

   if (lexer_peek(row) == 's') {
      return parse_number(row, "s", &values[2]) && parse_number(row, "s", &values[1]) &&
             parse_number(row, "t", &values[0]) &&
             add_row(mappings, LEVEL9_SAMPLERS, (uint8_t[4]){values[0], values[1], values[2]}, 4);
   }
   if (lexer_peek(row) == 'i') {
      return parse_number(row, "i", &values[3]) && parse_number(row, "cb", &values[0]) &&
             parse_number(row, "", &values[1]) && parse_number(row, "", &values[2]) &&
             add_row(mappings, LEVEL9_LOOPS, values, 8);
   }
   if (!parse_number(row, "c", &values[1]))
      return false;
   if (lexer_peek(row) == 'c')
      return parse_constants(row, values[1], mappings);

   /* The runtime has this one constant, which is number 0. */
   if (!lexer_accept_word(row, "vertex"))
      return lexer_fail(row, "expected a constant buffer, or 'Vertex Shader position offset'");
   return add_row(mappings, LEVEL9_RUNTIME, values, 4);
}

/* Returns whether the row ends with a colon, and if so whether that follows "mappings". */
static bool
is_title(struct lexer row, bool *of_mappings)
{
   while (lexer_peek(&row) != '\n') {
      const bool mappings = lexer_accept_word(&row, "mappings");

      if (lexer_accept(&row, ':') && lexer_peek(&row) == '\n') {
         *of_mappings = mappings;
         return true;
      }
      lexer_skip_item(&row);
   }
   return false;
}

static bool
parse_tables(struct lexer comments, struct mappings *mappings)
{
   bool titled = false, filling = false;

   while (comments.at < comments.end) {
      struct lexer row = lexer_next_comment(&comments);

      if (is_title(row, &titled) || lexer_peek(&row) == '\n')
         filling = false;
      else if (titled && lexer_accept(&row, '-'))
         filling = true;
      else if (filling && !parse_row(&row, mappings))
         return false;
   }
   return true;
}

static bool
write_chunk(struct mappings *mappings, const struct buffer *tokens, struct buffer *chunk,
            struct lexer *program)
{
   static const enum level9_table order[] = {LEVEL9_SAMPLERS, LEVEL9_CONSTANTS, LEVEL9_LOOPS,
                                             LEVEL9_UNUSED, LEVEL9_RUNTIME};
   struct level9_header *header = &mappings->header;
   size_t offset_B = sizeof(*header);

   for (unsigned i = 0; i < LEVEL9_TABLES; i++) {
      header->tables[order[i]].offset_B = offset_B;
      offset_B += mappings->rows[order[i]].size_bytes;
   }
   if (offset_B > UINT16_MAX)
      return lexer_fail(program, "the mappings take more than %d bytes", UINT16_MAX);

   /* The version is 2.0 here, even where the program's is 2.x. */
   header->version = *(const uint32_t *)tokens->data & ~0xffu;
   header->program_offset_B = offset_B;
   header->program_B = tokens->size_bytes;
   header->size_B = offset_B + tokens->size_bytes;

   buffer_append(chunk, header, sizeof(*header));
   for (unsigned i = 0; i < LEVEL9_TABLES; i++) {
      buffer_append(chunk, mappings->rows[order[i]].data, mappings->rows[order[i]].size_bytes);
      chunk->failed |= mappings->rows[order[i]].failed;
   }
   buffer_append(chunk, tokens->data, tokens->size_bytes);
   return buffer_check(chunk, program->error);
}

bool
level9_assemble(struct lexer comments, struct lexer program, struct buffer *chunk)
{
   struct mappings mappings = {0};
   struct buffer tokens = {0};

   comments.end = program.at;

   const bool done = parse_tables(comments, &mappings) && sm1_assemble(&program, &tokens) &&
                     write_chunk(&mappings, &tokens, chunk, &program);

   for (unsigned i = 0; i < LEVEL9_TABLES; i++)
      free(mappings.rows[i].data);
   free(tokens.data);
   return done;
}
