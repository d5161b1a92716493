/* SPDX-License-Identifier: MIT */

/* The one way to read untrusted tokens. */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Reading past the end gives zeros and sets overrun, so one check covers many reads. */
struct cursor {
   const uint32_t *tokens;
   size_t position, end;
   bool overrun;
};

static inline size_t
cursor_left(const struct cursor *cursor)
{
   return cursor->end - cursor->position;
}

static inline uint32_t
cursor_peek(const struct cursor *cursor)
{
   return cursor_left(cursor) ? cursor->tokens[cursor->position] : 0;
}

static inline uint32_t
cursor_read(struct cursor *cursor)
{
   if (!cursor_left(cursor)) {
      cursor->overrun = true;
      return 0;
   }
   return cursor->tokens[cursor->position++];
}

/* Skips the next tokens and returns a cursor over them, which is empty after an overrun. */
static inline struct cursor
cursor_take(struct cursor *cursor, size_t count)
{
   if (count > cursor_left(cursor)) {
      cursor->overrun = true;
      count = 0;
   }
   cursor->position += count;
   return (struct cursor){cursor->tokens, cursor->position - count, cursor->position, false};
}
