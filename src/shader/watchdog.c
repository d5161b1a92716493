/* SPDX-License-Identifier: MIT */

#include "shader/watchdog.h"

#include "shader/backend.h"

/* Operations between two readings of the clock: some microseconds' worth. */
#define WORK_PER_CHECK 8192

/* A longer gap between readings means that the thread was not running, and counts as this. */
#define MAX_GAP_TICKS (4000000 / WATCHDOG_TICK_NS)

static nir_variable *
create_counter(nir_function_impl *impl)
{
   nir_builder b = nir_builder_at(nir_before_impl(impl));
   nir_variable *counter = nir_local_variable_create(impl, glsl_uint_type(), NULL);

   nir_store_var(&b, counter, nir_imm_int(&b, 0), 1);
   return counter;
}

static nir_def *
add_to(nir_builder *b, nir_variable *counter, nir_def *amount)
{
   nir_def *sum = nir_iadd(b, nir_load_var(b, counter), amount);

   nir_store_var(b, counter, sum, 1);
   return sum;
}

static nir_def *
elapsed_ticks(const struct watchdog *watchdog, nir_builder *b)
{
   /* gallivm gives only the low 32 bits of the nanoseconds. */
   nir_def *now_ns = nir_channel(b, nir_shader_clock(b, SCOPE_SUBGROUP), 0);
   nir_def *now = nir_udiv_imm(b, now_ns, WATCHDOG_TICK_NS);
   nir_def *gap = nir_iand_imm(b, nir_isub(b, now, nir_load_var(b, watchdog->last_tick)),
                               UINT32_MAX / WATCHDOG_TICK_NS);

   nir_store_var(b, watchdog->last_tick, now, 1);
   return add_to(b, watchdog->elapsed_ticks, nir_umin_imm(b, gap, MAX_GAP_TICKS));
}

static void
break_if_expired(const struct watchdog *watchdog, nir_builder *b)
{
   nir_def *constants = backend_load_constant(b, WATCHDOG_SLOT, nir_imm_int(b, 0));
   nir_def *limit = nir_channel(b, constants, 2);

   nir_push_if(b, nir_ine_imm(b, limit, 0));
   nir_def *address =
      nir_pack_64_2x32_split(b, nir_channel(b, constants, 0), nir_channel(b, constants, 1));
   nir_def *elsewhere = nir_ine_imm(b, nir_load_global(b, address, 4, 1, 32), 0);

   nir_push_if(b, nir_ior(b, elsewhere, nir_uge(b, elapsed_ticks(watchdog, b), limit)));
   nir_store_global(b, address, 4, nir_imm_int(b, 1), 1);
   nir_jump(b, nir_jump_break);
   nir_pop_if(b, NULL);
   nir_pop_if(b, NULL);
}

void
watchdog_guard_loop(struct watchdog *watchdog, nir_builder *b, nir_loop *loop)
{
   nir_builder head = nir_builder_at(nir_before_cf_list(&loop->body));
   unsigned work = 1;

   if (!watchdog->work) {
      watchdog->work = create_counter(b->impl);
      watchdog->last_tick = create_counter(b->impl);
      watchdog->elapsed_ticks = create_counter(b->impl);
   }

   nir_foreach_block_in_cf_node(block, &loop->cf_node)
      work = MIN2(work + exec_list_length(&block->instr_list), WORK_PER_CHECK);

   /* Breaking leaves the count high, so that each enclosing loop checks and breaks in its turn. */
   nir_def *done = add_to(&head, watchdog->work, nir_imm_int(&head, (int)work));
   nir_push_if(&head, nir_ige_imm(&head, done, WORK_PER_CHECK));
   break_if_expired(watchdog, &head);
   nir_store_var(&head, watchdog->work, nir_imm_int(&head, 0), 1);
   nir_pop_if(&head, NULL);
}
