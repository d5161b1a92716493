/* SPDX-License-Identifier: MIT */

#include "support/check.h"

#include <stdlib.h>
#include <string.h>

uint32_t
float_bits(float value)
{
   uint32_t bits;

   memcpy(&bits, &value, sizeof(bits));
   return bits;
}

bool
bytes_match(const void *a, const void *b, size_t size_B, int tolerance)
{
   for (size_t i = 0; i < size_B; i++) {
      if (abs(((const uint8_t *)a)[i] - ((const uint8_t *)b)[i]) > tolerance)
         return false;
   }
   return true;
}

bool
colors_match(uint32_t a, uint32_t b, int tolerance)
{
   return bytes_match(&a, &b, sizeof(a), tolerance);
}

void
expect_color_at(uint32_t actual, uint32_t expected, int tolerance, const char *file, int line)
{
   if (!colors_match(actual, expected, tolerance))
      _assert_int_equal(actual, expected, file, line);
}
