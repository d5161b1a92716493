/* SPDX-License-Identifier: MIT */

#include "command/trace/range.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/name.h"

static const char *
take_number(const char *text, uint64_t *number)
{
   char *end = (char *)text + strspn(text, " ");

   if (isdigit((unsigned char)*end))
      *number = strtoull(end, &end, 10);
   return end + strspn(end, " ");
}

bool
range_parse(const char *option, const char *text, struct range *range, struct error *error)
{
   if (!text)
      return true;

   *range = RANGE_ALL;
   if (name_equal(text, "all"))
      return true;

   const char *rest = take_number(text, &range->first);

   if (*rest == '-')
      rest = take_number(rest + 1, &range->last);
   else
      range->last = range->first;

   if (*rest || !strpbrk(text, "0123456789") || range->first > range->last)
      return error_set(error, "--%s takes a number, a range such as 3-7 or 3-, or all; not '%s'",
                       option, text);
   return true;
}
