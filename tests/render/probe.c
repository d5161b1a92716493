/* SPDX-License-Identifier: MIT */

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include "util/xxhash.h"

#include "render/backend.h"
#include "render/values.h"

#define MAX_QUERY_B 256
#define LIST_B      512

static double
real_of(enum value_type type, uint64_t bits)
{
   float narrow;
   double wide;

   memcpy(&narrow, &bits, sizeof(narrow));
   memcpy(&wide, &bits, sizeof(wide));
   return type == VALUE_F32 ? narrow : wide;
}

static uint64_t
load(enum value_type type, const uint8_t *bytes)
{
   uint64_t bits = 0;

   memcpy(&bits, bytes, value_size(type));
   return bits;
}

static bool
accepts(const struct step *step, const struct value *expected, uint64_t found)
{
   const double within = step->probe.within, relative = step->probe.relative;

   if (expected->rule == RULE_ANY || found == expected->bits)
      return true;

   if (expected->type == VALUE_F32 || expected->type == VALUE_F64) {
      const double ideal = real_of(expected->type, expected->bits);
      const double real = real_of(expected->type, found);
      const double allowed = within + (isfinite(ideal) ? relative * fmax(1, fabs(ideal)) : 0);

      if (expected->rule != RULE_EQUAL)
         return expected->rule == RULE_NAN ? isnan(real) : real >= ideal;
      return allowed > 0 && fabs(real - ideal) <= allowed;
   }
   if (expected->type == VALUE_RGBA || expected->type == VALUE_BGRA) {
      for (unsigned shift = 0; shift < 32; shift += 8) {
         if (abs((uint8_t)(found >> shift) - (uint8_t)(expected->bits >> shift)) > within)
            return false;
      }
      return true;
   }
   if (expected->rule == RULE_AT_LEAST)
      return found > expected->bits;
   return (found > expected->bits ? found - expected->bits : expected->bits - found) <= within;
}

static void
print_value(char list[LIST_B], struct value value)
{
   const size_t used = strlen(list), left = LIST_B - used;
   const char *before = value.rule == RULE_AT_LEAST ? " >=" : " ";
   const uint32_t word = value.bits;

   if (value.rule == RULE_ANY)
      snprintf(list + used, left, " _");
   else if (value.type == VALUE_RGBA || value.type == VALUE_BGRA)
      snprintf(list + used, left, " #%08x",
               value.type == VALUE_RGBA ? __builtin_bswap32(word) : word << 8 | word >> 24);
   else if (value.type == VALUE_F32 || value.type == VALUE_F64)
      snprintf(list + used, left, "%s%.*g", before, value.type == VALUE_F32 ? 9 : 17,
               real_of(value.type, value.bits));
   else
      snprintf(list + used, left, value.bits < 0x10000 ? "%s%" PRIu64 : "%s%#" PRIx64, before,
               value.bits);
}

struct comparison {
   size_t next, size_B; /* the expected value that comes next, and how much has been compared */
   char expected[LIST_B], found[LIST_B];
};

/* Compares the next values, as far as the end of a texel of this size or of the list. */
static bool
compare(const struct step *step, struct comparison *state, const uint8_t *bytes, size_t texel_B,
        size_t available_B)
{
   const size_t first = state->next;
   bool right = true;

   for (state->size_B = 0; state->size_B < texel_B && state->next < step->values.count;) {
      const struct value *value = &step->values.items[state->next++];

      if (state->size_B + value_size(value->type) > available_B)
         fail("the values run past the end");
      right &= accepts(step, value, load(value->type, bytes + state->size_B));
      state->size_B += value_size(value->type);
   }

   state->expected[0] = state->found[0] = '\0';
   for (size_t i = first; !right && i < state->next; i++) {
      const struct value *value = &step->values.items[i];

      print_value(state->expected, *value);
      print_value(state->found, (struct value){value->type, RULE_EQUAL, load(value->type, bytes)});
      bytes += value_size(value->type);
   }
   return right;
}

static _Noreturn void
fail_at(const struct step *step, const struct extent *extent, size_t offset_B,
        const struct comparison *state)
{
   const struct resource *resource = step->probe.view ? step->probe.view->resource : NULL;
   char where[128];

   if (!resource || resource->kind == KIND_BUFFER) {
      snprintf(where, sizeof(where), "byte %zu", offset_B);
   } else {
      snprintf(where, sizeof(where), extent->slices > 1 ? "(%zu, %zu, %zu)" : "(%zu, %zu)",
               offset_B % extent->row_B / resource->block.size_B,
               offset_B % extent->slice_B / extent->row_B, offset_B / extent->slice_B);
   }
   fail("%s at %s: expected%s, found%s", resource ? resource->name : "the query", where,
        state->expected, state->found);
}

/* The values follow each other through the bytes. */
static void
check_run(const struct step *step, const struct extent *extent, const uint8_t *bytes,
          size_t offset_B, size_t texel_B)
{
   for (struct comparison state = {0}; state.next < step->values.count; offset_B += state.size_B) {
      if (!compare(step, &state, bytes + offset_B, texel_B, extent->size_B - offset_B))
         fail_at(step, extent, offset_B, &state);
   }
}

/* The values fill the rectangle row by row, and start again when they end. */
static void
check_rectangle(const struct step *step, const struct extent *extent, const uint8_t *bytes,
                size_t corner_B, size_t texel_B)
{
   const uint32_t *at = step->probe.at, *size = step->probe.size;
   const size_t width = size[0] ? size[0] : extent->columns - at[0];
   const size_t height = size[1] ? size[1] : extent->rows - at[1];
   struct comparison state = {0};
   uint32_t matches = 0;

   if (at[0] + width > extent->columns || at[1] + height > extent->rows)
      fail("the rectangle reaches outside %ux%u", extent->columns, extent->rows);
   if (step->values.size_B > width * height * texel_B)
      fail("there are more values than the rectangle holds");

   for (size_t i = 0; i < width * height; i++) {
      const size_t offset_B = corner_B + i / width * extent->row_B + i % width * texel_B;

      state.next %= step->values.count;
      if (compare(step, &state, bytes + offset_B, texel_B, texel_B))
         matches++;
      else if (step->kind == STEP_PROBE)
         fail_at(step, extent, offset_B, &state);
   }
   if (step->kind == STEP_PROBE_COUNT && matches != step->probe.count)
      fail("%s: expected %u such texels, found %u", step->probe.view->resource->name,
           step->probe.count, matches);
}

/* A blank picture would be the same everywhere, and prove nothing. */
static void
print_hash(const struct resource *resource, const uint8_t *bytes, size_t size_B)
{
   const size_t texel_B = resource->block.size_B;

   if (!memcmp(bytes, bytes + texel_B, size_B - texel_B))
      fail("all of %s is the same", resource->name);
   printf("# hash of %s: %016" PRIx64 "\n", resource->name, (uint64_t)XXH64(bytes, size_B, 0));
}

void
probe_check(const struct backend *backend, const struct step *step)
{
   if (step->kind == STEP_PROBE_QUERY) {
      uint8_t *bytes = allocate(MAX_QUERY_B, 1);
      const size_t size_B = backend->read_query(step->probe.query, bytes, MAX_QUERY_B);

      check_run(step, &(struct extent){.size_B = size_B}, bytes, 0, 1);
      return;
   }

   const struct resource *resource = step->probe.view->resource;
   const struct extent extent = resource_extent(resource, step->probe.sub);
   const uint32_t *at = step->probe.at;
   const size_t texel_B = resource->block.size_B;
   const size_t corner_B = at[2] * extent.slice_B + at[1] * extent.row_B + at[0] * texel_B;
   uint8_t *bytes = allocate(extent.size_B, 1);

   if (at[0] >= extent.columns || at[1] >= extent.rows || at[2] >= extent.slices)
      fail("the probe is outside %ux%ux%u", extent.columns, extent.rows, extent.slices);

   backend->read(resource, step->probe.sub, bytes);
   if (step->kind == STEP_HASH)
      print_hash(resource, bytes, extent.size_B);
   else if (step->probe.size[0] == UINT32_MAX)
      check_run(step, &extent, bytes, corner_B, texel_B);
   else
      check_rectangle(step, &extent, bytes, corner_B, texel_B);
}
