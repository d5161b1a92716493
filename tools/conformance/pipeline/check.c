/* SPDX-License-Identifier: MIT */

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "family.h"

const struct suite *const suites[] = {&d3d11_suite, &d3d9_suite, NULL};

/* FNV-1a. */
static uint64_t
hash_bytes(uint64_t hash, const void *bytes, size_t size_B)
{
   for (size_t i = 0; i < size_B; i++)
      hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
   return hash;
}

void
attempt_hash(struct attempt *attempt, const void *bytes, size_t size_B)
{
   attempt->hash = hash_bytes(attempt->hash, bytes, size_B);
}

/* By its name, so that a new family leaves the others' cases as they are. */
struct attempt
attempt_start(const struct family_of_cases *family, uint32_t seed, uint32_t number)
{
   uint64_t hash = hash_bytes(UINT64_C(0xcbf29ce484222325), family->name, strlen(family->name));
   struct attempt attempt = {family,
                             seed,
                             number,
                             random_start(seed, hash, number / CASES_PER_VARIANT),
                             random_start(seed, ~hash, number),
                             .hash = hash};

   /* Neighbouring numbers start from neighbouring states. */
   attempt.fixed.state = random_next(&attempt.fixed);
   attempt.random.state = random_next(&attempt.random);
   return attempt;
}

const char *
word_text(char text[96], struct reference_word word)
{
   float low = reference_bits_float(word.low), high = reference_bits_float(word.high);

   if (word.low == word.high && word.nan && isnan(low))
      return "any NaN";
   if (word.low == 0xffffffff && word.high == 0x7fffffff)
      return "anything";
   if (word.low == word.high)
      snprintf(text, 96, "%.9g (0x%x)%s", low, word.low, word.nan ? " or NaN" : "");
   else
      snprintf(text, 96, "%.9g to %.9g (0x%x to 0x%x)%s", low, high, word.low, word.high,
               word.nan ? " or NaN" : "");
   return text;
}

static void
note_cell(struct attempt *attempt, const struct check *check, size_t index, unsigned channel,
          struct reference_word actual)
{
   const struct reference_surface *surface = check->allowed;
   struct mistake *mistake = &attempt->mistake;
   size_t pixel = index / surface->samples;

   mistake->is_pixel = check->is_target;
   mistake->x = pixel % surface->width;
   mistake->y = pixel / surface->width % surface->height;
   snprintf(mistake->text, sizeof(mistake->text),
            "%s (%s) at %u,%u, layer %zu, sample %zu, channel %u is %s, where %s is allowed%s%s",
            check->name, surface->format->name, mistake->x, mistake->y,
            pixel / surface->width / surface->height, index % surface->samples, channel,
            WORD_TEXT(actual), WORD_TEXT(surface->cells[index][channel]),
            check->before ? "; it was " : "",
            check->before ? WORD_TEXT(check->before->cells[index][channel]) : "");
}

void
check_surface(struct attempt *attempt, const struct check *check,
              const struct reference_surface *actual)
{
   const struct reference_format *format = check->allowed->format;
   struct tally *tally = &attempt->tally;

   for (size_t i = 0; i < reference_surface_count(check->allowed); i++) {
      for (unsigned c = 0; c < 4; c++) {
         struct reference_word allowed = check->allowed->cells[i][c];
         const struct reference_word *before = check->before ? &check->before->cells[i][c] : NULL;
         if (!format->channels[c].bits)
            continue;

         bool changed = !before || before->low != allowed.low || before->high != allowed.high;
         tally->values++;
         tally->changed += changed;
         tally->undecided += changed && reference_is_undecided(format, c, allowed);
         if (!reference_word_allows(allowed, actual->cells[i][c].ideal) && !tally->wrong++)
            note_cell(attempt, check, i, c, actual->cells[i][c]);
      }
   }
}

bool
check_texels(struct attempt *attempt, const struct check *check, const void *texels,
             struct error *error)
{
   struct reference_surface actual = *check->allowed;

   if (!reference_surface_init(&actual, texels))
      return error_no_memory(error);
   attempt_hash(attempt, texels, reference_surface_count(&actual) * actual.format->block_B);
   check_surface(attempt, check, &actual);
   reference_surface_finish(&actual);
   return true;
}

void
check_count(struct attempt *attempt, const char *name, uint64_t low, uint64_t high, uint64_t actual)
{
   attempt_hash(attempt, &actual, sizeof(actual));
   attempt->tally.values++;
   attempt->tally.changed += high != 0;
   attempt->tally.undecided += high == UINT64_MAX;
   if ((actual < low || actual > high) && !attempt->tally.wrong++)
      snprintf(attempt->mistake.text, sizeof(attempt->mistake.text),
               "%s is %" PRIu64 ", where %" PRIu64 " to %" PRIu64 " is allowed", name, actual, low,
               high);
}
