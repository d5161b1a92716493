/* SPDX-License-Identifier: MIT */

#pragma once

#include <stdint.h>

#include "base/error.h"

/* Numbers of calls or frames. Both ends are included. */
struct range {
   uint64_t first, last;
};

#define RANGE_ALL ((struct range){0, UINT64_MAX})

/* "7", "7-9", "7-", "-9" or "all". Leaves the range as it is if the text is NULL. */
bool range_parse(const char *option, const char *text, struct range *range, struct error *error);

static inline bool
range_has(struct range range, uint64_t number)
{
   return number >= range.first && number <= range.last;
}
