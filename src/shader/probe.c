/* SPDX-License-Identifier: MIT */

#include "shader/probe.h"

#include "base/debug.h"

bool
probe_is_on(void)
{
   return debug_enabled(DEBUG_FLAG_STRICT);
}

void
probe_set_listing(nir_builder *b, struct buffer *listing)
{
   if (!listing->failed && listing->data)
      b->shader->info.label = ralloc_strdup(b->shader, listing->data);
   free(listing->data);
}

/* Nothing may follow a jump, and nothing would run there. */
static void
add(nir_builder *b, enum probe_kind kind, unsigned slot, unsigned detail, nir_def *first,
    nir_def *second)
{
   if (nir_block_ends_in_jump(nir_cursor_current_block(b->cursor)))
      return;

   nir_def *zeros = nir_imm_zero(b, 4, 32);

   nir_store_buffer_amd(b, first ? nir_pad_vector_imm_int(b, first, 0, 4) : zeros,
                        second ? second : zeros, nir_imm_int(b, (int)slot),
                        nir_imm_int(b, (int)detail), nir_imm_int(b, 0), .base = kind);
}

void
probe_instruction(nir_builder *b, unsigned line, bool checks_constants)
{
   if (probe_is_on())
      add(b, PROBE_INSTRUCTION, line, checks_constants, NULL, NULL);
}

void
probe_index(nir_builder *b, enum probe_array array, unsigned number, nir_def *index,
            unsigned length)
{
   if (probe_is_on() && length)
      add(b, PROBE_INDEX, array, number, nir_vec2(b, index, nir_imm_int(b, (int)length)), NULL);
}

void
probe_output(nir_builder *b, unsigned output, nir_def *value, nir_def *lines,
             unsigned system_values)
{
   if (probe_is_on()) {
      add(b, PROBE_OUTPUT, output, system_values, value,
          lines ? lines : nir_replicate(b, nir_imm_int(b, PROBE_THIS_LINE), 4));
   }
}
