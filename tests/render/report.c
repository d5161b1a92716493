/* SPDX-License-Identifier: MIT */

#include "render/report.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_ALLOCATION_B ((size_t)1 << 30)

struct allocation {
   struct allocation *earlier;
   max_align_t contents[];
};

const struct place *current_place;

static jmp_buf *innermost;
static struct allocation *latest;

void
fail(const char *format, ...)
{
   va_list arguments;

   printf("# ");
   if (current_place)
      printf("%s:%u: ", current_place->file, current_place->line);
   va_start(arguments, format);
   vprintf(format, arguments);
   va_end(arguments);
   printf("\n");
   for (const struct place *place = current_place; place && place->from; place = place->from)
      printf("#    from %s:%u\n", place->from->file, place->from->line);
   longjmp(*innermost, 1);
}

bool
attempt(void (*function)(void *), void *argument)
{
   jmp_buf here, *const outer = innermost;
   volatile bool finished = false;

   innermost = &here;
   if (!setjmp(here)) {
      function(argument);
      finished = true;
   }
   innermost = outer;
   return finished;
}

void *
allocate(size_t count, size_t size_B)
{
   struct allocation *allocation =
      count <= MAX_ALLOCATION_B / size_B ? calloc(1, sizeof(*allocation) + count * size_B) : NULL;

   if (!allocation)
      fail("no memory for %zu items of %zu bytes", count, size_B);
   allocation->earlier = latest;
   latest = allocation;
   return allocation->contents;
}

void *
allocation_mark(void)
{
   return latest;
}

void
release_since(void *mark)
{
   while (latest != mark) {
      struct allocation *earlier = latest->earlier;

      free(latest);
      latest = earlier;
   }
}

void *
grow(void *array, size_t count, size_t size_B)
{
   if (!count)
      return allocate(1, size_B);
   return count & (count - 1) ? array : memcpy(allocate(2 * count, size_B), array, count * size_B);
}
