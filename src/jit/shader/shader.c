/* SPDX-License-Identifier: MIT */

/* A shader's function: a loop over the vectors of a call. */

#include "nir_serialize.h"

#include "jit/shader/translator.h"

/* A frame starts with the point at which its vector goes on, or 0 once that has ended. */
#define FRAME_HEADER_B 4

const nir_shader_compiler_options jit_nir_options = {
   /* Only what asks to be fused is. */
   .lower_ffma32 = true,
   .scalarize_ddx = true,
};

bool
jit_shader_init(struct jit_shader *shader, nir_shader *nir)
{
   struct blob blob;

   *shader = (struct jit_shader){0};
   gather_shader_info(nir, &shader->info);

   blob_init(&blob);
   nir_serialize(&blob, nir, true);
   if (blob.out_of_memory) {
      blob_finish(&blob);
      return false;
   }
   blob_finish_get_buffer(&blob, &shader->nir, &shader->nir_B);
   _mesa_sha1_compute(shader->nir, shader->nir_B, shader->hash);
   return true;
}

void
jit_shader_fini(struct jit_shader *shader)
{
   free(shader->nir);
}

ir_value
vector_count(const struct translator *t)
{
   struct gallivm_state *g = t->g;
   ir_value count = CALL(t, jit_call, count);

   if (t->info->stage == MESA_SHADER_FRAGMENT)
      return count;
   return ir_binary(g, LLVMUDiv, ir_add(g, count, ir_int(g, JIT_LANES - 1)), ir_int(g, JIT_LANES));
}

static void
create_watch(struct translator *t, bool outlasts_pause)
{
   struct watch *watch = &t->watches[outlasts_pause];

   watch->work = slot_create(t, ir_int_type(t->g, 32), outlasts_pause);
   watch->time = slot_create(t, ir_int_type(t->g, 64), outlasts_pause);
   slot_store(t, &watch->work, LLVMConstNull(watch->work.type));
   slot_store(t, &watch->time, LLVMConstNull(watch->time.type));
}

static void
begin_lanes(struct translator *t)
{
   struct gallivm_state *g = t->g;
   ir_value left = ir_sub(g, CALL(t, jit_call, count), ir_mul(g, t->vector, ir_int(g, JIT_LANES)));
   ir_value lanes = ir_less(g, ir_lane_numbers(g, JIT_LANES), left);

   slot_store(t, &t->running, lanes);
   slot_store(t, &t->effective, lanes);
}

/* What comes before this runs again after each pause. What follows runs once. */
static void
resume_or_start(struct translator *t)
{
   struct gallivm_state *g = t->g;
   LLVMBasicBlockRef start = ir_label(g);

   ir_jump_if(g, ir_not(g, ir_nonzero(g, CALL(t, jit_call, resumes))), start);
   t->resume_switch =
      LLVMBuildSwitch(g->builder, ir_load(g, ir_int_type(g, 32), t->frame), t->next_vector, 0);
   LLVMPositionBuilderAtEnd(g->builder, start);
   create_watch(t, true);
}

static void
emit_vector(struct translator *t, const struct ir_loop *vectors)
{
   struct gallivm_state *g = t->g;
   const bool pixels = t->info->stage == MESA_SHADER_FRAGMENT;

   t->frame =
      ir_offset(g, CALL(t, jit_call, frames), ir_mul(g, t->vector, CALL(t, jit_call, frame_B)));
   t->running = slot_create(t, lanes_type(t, 1), false);
   t->effective = slot_create(t, lanes_type(t, 1), false);
   t->end = ir_label(g);
   create_watch(t, false);

   if (pixels)
      begin_pixels(t, vectors);
   else
      begin_lanes(t);
   if (t->info->pauses)
      resume_or_start(t);
   begin_vertices(t);
   begin_arrays(t);

   emit_body(t);

   ir_place(g, t->end);
   end_vertices(t);
   if (pixels)
      end_pixels(t);
   if (t->info->pauses)
      ir_store(g, ir_int(g, 0), t->frame);
}

static void
emit_function(struct translator *t)
{
   struct gallivm_state *g = t->g;
   struct ir_loop vectors;

   t->bindings = IR_MEMBER(g, t->call, struct jit_call, bindings);
   t->thread = CALL(t, jit_call, thread);
   t->frame_B = t->info->pauses ? FRAME_HEADER_B : 0;
   t->pauses = slot_create(t, ir_int_type(g, 32), false);
   slot_store(t, &t->pauses, ir_int(g, 0));
   if (t->info->stage == MESA_SHADER_FRAGMENT)
      t->block = block_begin(g, t->call, true);

   t->vector = ir_for(g, &vectors, vector_count(t));
   t->next_vector = vectors.next;
   emit_vector(t, &vectors);
   ir_loop_end(&vectors);
   LLVMBuildRet(g->builder, slot_load(t, &t->pauses));
}

/* A value then leaves a loop through a phi, which keeps each lane's last one. Constants need none.
 */
static void
close_loops(nir_shader *nir)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(nir);

   nir_foreach_block(block, impl) {
      nir_foreach_instr_safe(instr, block) {
         if (instr->type == nir_instr_type_load_const && block != nir_start_block(impl))
            nir_instr_move(nir_before_impl(impl), instr);
      }
   }
   nir_convert_to_lcssa(nir, false, false);
}

static bool
emit_variant(struct gallivm_state *g, ir_value call, const void *subject, const void *key,
             uint32_t *frame_B)
{
   const struct jit_shader *shader = subject;
   struct translator t = {g, .info = &shader->info, .key = key, .call = call};
   struct blob_reader reader;

   blob_reader_init(&reader, shader->nir, shader->nir_B);
   t.nir = nir_deserialize(NULL, &jit_nir_options, &reader);
   close_loops(t.nir);

   t.definitions = calloc(nir_shader_get_entrypoint(t.nir)->ssa_alloc + 1, sizeof(*t.definitions));
   const bool translates = t.definitions;
   if (translates) {
      analyze_shader(&t);
      emit_function(&t);
      *frame_B = align(t.frame_B, 64);
   }
   free(t.definitions);
   ralloc_free(t.nir);
   return translates;
}

bool
jit_variant_init(struct jit_code *code, struct disk_cache *cache, const struct jit_shader *shader,
                 const union jit_slot_key *key)
{
   struct jit_source source = {emit_variant, shader, key, .cache = cache};
   struct mesa_sha1 sha1;

   _mesa_sha1_init(&sha1);
   _mesa_sha1_update(&sha1, shader->hash, sizeof(shader->hash));
   _mesa_sha1_update(&sha1, key, jit_shader_key_B(&shader->info));
   _mesa_sha1_final(&sha1, source.hash);
   return jit_code_init(code, &source);
}
