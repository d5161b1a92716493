/* SPDX-License-Identifier: MIT */

/*
 * Raw buffers, shared memory and typed images. What is out of bounds reads as zero and is not
 * written, a word at a time (§22.4.10, §22.4.11). Lanes write in their order.
 */

#include "jit/shader/translator.h"
#include "jit/texel.h"

struct memory {
   ir_value data, size_B;
   ir_value tiled_view; /* or NULL. The data is then not used, and words are found one by one */
};

unsigned
intrinsic_slot(const nir_intrinsic_instr *intrinsic)
{
   return nir_src_as_uint(intrinsic->src[intrinsic->intrinsic == nir_intrinsic_store_ssbo]);
}

bool
intrinsic_reads_view(const nir_intrinsic_instr *intrinsic)
{
   return intrinsic->intrinsic == nir_intrinsic_load_ssbo &&
          nir_intrinsic_access(intrinsic) & ACCESS_NON_WRITEABLE;
}

static struct memory
buffer_of(const struct translator *t, const nir_intrinsic_instr *intrinsic)
{
   const unsigned slot = intrinsic_slot(intrinsic);
   ir_value view = intrinsic_reads_view(intrinsic)
                      ? view_address(t->g, t->bindings, view_rank(t, slot))
                      : image_address(t, slot);
   const bool is_tiled = intrinsic_reads_view(intrinsic) ? t->key[view_rank(t, slot)].view.tiled
                                                         : image_is_tiled(t, slot);

   return (struct memory){VIEW(t, view, data), VIEW(t, view, size_B), is_tiled ? view : NULL};
}

static struct memory
shared_memory(const struct translator *t)
{
   return (struct memory){CALL(t, jit_compute_call, shared), ir_int(t->g, t->info->shared_B)};
}

static ir_value
holds(struct gallivm_state *g, struct memory memory, ir_value offset_B, unsigned words)
{
   return ir_unsigned_less(g, offset_B,
                           ir_call(g, "llvm.usub.sat", memory.size_B, ir_int(g, 4 * words - 1)));
}

/* Whether the lanes' words lie side by side, and all inside. */
static ir_value
is_one_vector(struct gallivm_state *g, struct memory memory, ir_value offset_B)
{
   ir_value first_B = ir_lane(g, offset_B, ir_int(g, 0));
   ir_value adjacent_B = ir_mad(g, ir_lane_numbers(g, JIT_LANES), ir_int(g, 4), first_B);

   return ir_and(g, ir_all(g, ir_equal(g, offset_B, adjacent_B)),
                 holds(g, memory, first_B, JIT_LANES));
}

static struct texel_place
locate_word(struct gallivm_state *g, struct memory memory, ir_value offset_B, unsigned word)
{
   ir_value inside = holds(g, memory, offset_B, word + 1);

   offset_B = ir_add(g, offset_B, ir_int(g, 4 * word));
   return memory.tiled_view ? view_locate_tiled_byte(g, memory.tiled_view, offset_B, inside)
                            : (struct texel_place){memory.data, offset_B, inside};
}

static ir_value
load_word(struct gallivm_state *g, struct memory memory, ir_value offset_B, unsigned word)
{
   LLVMTypeRef type = ir_int_type(g, 32);
   const struct texel_place place = locate_word(g, memory, offset_B, word);
   ir_value zero = ir_int(g, 0);

   offset_B = ir_select(g, place.inside, place.offset_B, zero);
   return ir_select(g, place.inside,
                    ir_length(offset_B) == 1 ? ir_load(g, type, ir_offset(g, place.data, offset_B))
                                             : ir_gather(g, place.data, offset_B, type),
                    zero);
}

static void
store_each_word(struct gallivm_state *g, struct memory memory, ir_value offset_B, ir_value lanes,
                const ir_value *words, unsigned count)
{
   for (unsigned word = 0; word < count; word++) {
      const struct texel_place place = locate_word(g, memory, offset_B, word);

      ir_store_words_if(g, ir_and(g, lanes, place.inside), place.data, place.offset_B, 4,
                        (ir_value[4]){words[word]});
   }
}

static void
load(struct translator *t, nir_def *def, struct memory memory, ir_value offset_B)
{
   struct gallivm_state *g = t->g;
   const unsigned count = def->num_components;
   ir_value quick[4], words[4];
   struct ir_branch branch;

   if (ir_length(offset_B) == 1 || memory.tiled_view) {
      for (unsigned word = 0; word < count; word++)
         value_define(t, def, word, load_word(g, memory, offset_B, word));
      return;
   }

   if (count == 1) {
      ir_if(g, &branch, is_one_vector(g, memory, offset_B));
      quick[0] = ir_load(g, lanes_type(t, 32),
                         ir_offset(g, memory.data, ir_lane(g, offset_B, ir_int(g, 0))));
   } else {
      ir_if(g, &branch, ir_all(g, holds(g, memory, offset_B, count)));
      load_scattered(t, memory.data, offset_B, 4 * count, quick);
   }
   ir_otherwise(&branch);
   for (unsigned word = 0; word < count; word++)
      words[word] = load_word(g, memory, offset_B, word);
   ir_end(&branch);

   for (unsigned word = 0; word < count; word++)
      words[word] = ir_merge(&branch, quick[word], words[word]);
   value_define_all(t, def, words);
}

static void
store(struct translator *t, nir_src value, struct memory memory, ir_value offset_B)
{
   struct gallivm_state *g = t->g;
   const unsigned count = nir_src_num_components(value);
   ir_value lanes = effective_lanes(t), words[4];
   struct ir_branch branch;

   offset_B = to_lanes(t, offset_B);
   for (unsigned word = 0; word < count; word++)
      words[word] = to_lanes(t, source_int(t, value, word));

   if (memory.tiled_view) {
      store_each_word(g, memory, offset_B, lanes, words, count);
      return;
   }

   if (count == 1) {
      ir_if(g, &branch, is_one_vector(g, memory, offset_B));
      ir_store_masked(g, lanes, words[0],
                      ir_offset(g, memory.data, ir_lane(g, offset_B, ir_int(g, 0))));
   } else {
      ir_if(g, &branch, ir_all(g, ir_and(g, lanes, holds(g, memory, offset_B, count))));
      store_scattered(t, memory.data, offset_B, 4 * count, words);
   }
   ir_otherwise(&branch);
   store_each_word(g, memory, offset_B, lanes, words, count);
   ir_end(&branch);
}

/* Only one thread runs a group, so its shared memory needs no locked instruction. */
static ir_value
update(struct gallivm_state *g, nir_atomic_op op, ir_value address, const ir_value operands[2],
       bool shared)
{
   static const struct {
      LLVMAtomicRMWBinOp locked;
      LLVMOpcode plain;
      const char *intrinsic;
   } ops[] = {
      [nir_atomic_op_iadd] = {LLVMAtomicRMWBinOpAdd, LLVMAdd},
      [nir_atomic_op_iand] = {LLVMAtomicRMWBinOpAnd, LLVMAnd},
      [nir_atomic_op_ior] = {LLVMAtomicRMWBinOpOr, LLVMOr},
      [nir_atomic_op_ixor] = {LLVMAtomicRMWBinOpXor, LLVMXor},
      [nir_atomic_op_imin] = {LLVMAtomicRMWBinOpMin, .intrinsic = "llvm.smin"},
      [nir_atomic_op_imax] = {LLVMAtomicRMWBinOpMax, .intrinsic = "llvm.smax"},
      [nir_atomic_op_umin] = {LLVMAtomicRMWBinOpUMin, .intrinsic = "llvm.umin"},
      [nir_atomic_op_umax] = {LLVMAtomicRMWBinOpUMax, .intrinsic = "llvm.umax"},
      [nir_atomic_op_xchg] = {LLVMAtomicRMWBinOpXchg},
   };
   const LLVMAtomicOrdering order = LLVMAtomicOrderingMonotonic;

   if (!shared && op == nir_atomic_op_cmpxchg) {
      return LLVMBuildExtractValue(
         g->builder,
         LLVMBuildAtomicCmpXchg(g->builder, address, operands[0], operands[1], order, order, false),
         0, "");
   }
   if (!shared)
      return LLVMBuildAtomicRMW(g->builder, ops[op].locked, address, operands[0], order, false);

   ir_value old = ir_load(g, ir_int_type(g, 32), address), next = operands[0];

   if (op == nir_atomic_op_cmpxchg)
      next = ir_select(g, ir_equal(g, old, operands[0]), operands[1], old);
   else if (ops[op].intrinsic)
      next = ir_call(g, ops[op].intrinsic, old, operands[0]);
   else if (op != nir_atomic_op_xchg)
      next = ir_binary(g, ops[op].plain, old, operands[0]);
   ir_store(g, next, address);
   return old;
}

/* Lanes that take no part get 0. The operands are the intrinsic's last sources. */
static void
atomic(struct translator *t, nir_intrinsic_instr *intrinsic, struct texel_place place, bool shared)
{
   struct gallivm_state *g = t->g;
   const nir_atomic_op op = nir_intrinsic_atomic_op(intrinsic);
   const unsigned count = op == nir_atomic_op_cmpxchg ? 2 : 1;
   const nir_src *sources =
      intrinsic->src + nir_intrinsic_infos[intrinsic->intrinsic].num_srcs - count;
   ir_value offsets = ir_spill(g, to_lanes(t, place.offset_B)), operands[2] = {NULL};
   ir_value results = ir_spill(g, LLVMConstNull(lanes_type(t, 32)));
   struct ir_loop loop;

   for (unsigned i = 0; i < count; i++)
      operands[i] = ir_spill(g, to_lanes(t, source_int(t, sources[i], 0)));

   ir_value lane = ir_for_each_lane(g, &loop, ir_and(g, effective_lanes(t), place.inside));
   for (unsigned i = 0; i < count; i++)
      operands[i] = ir_spilled_lane(g, operands[i], lane);
   ir_store(
      g,
      update(g, op, ir_offset(g, place.data, ir_spilled_lane(g, offsets, lane)), operands, shared),
      ir_element(g, results, lane, 4));
   ir_loop_end(&loop);
   value_define(t, &intrinsic->def, 0, ir_load(g, lanes_type(t, 32), results));
}

static void
word_atomic(struct translator *t, nir_intrinsic_instr *intrinsic, struct memory memory,
            ir_value offset_B, bool shared)
{
   atomic(t, intrinsic, locate_word(t->g, memory, offset_B, 0), shared);
}

/* One step for all the lanes. Allocating gives the count before, and consuming the count after. */
static void
step_counter(struct translator *t, nir_intrinsic_instr *intrinsic, bool up)
{
   struct gallivm_state *g = t->g;
   ir_value counter = VIEW(t, image_address(t, intrinsic_slot(intrinsic)), counter);
   ir_value lanes = ir_and(g, effective_lanes(t), LLVMBuildIsNotNull(g->builder, counter, ""));
   ir_value bits = ir_zero_extend(g, ir_mask_to_bits(g, lanes));
   ir_value lower = ir_not(g, ir_shl(g, ir_int(g, -1), ir_lane_numbers(g, JIT_LANES)));
   ir_value before = ir_call(g, "llvm.ctpop", ir_and(g, bits, lower), NULL);
   ir_value count = ir_call(g, "llvm.ctpop", bits, NULL);
   struct ir_branch branch;

   ir_if(g, &branch, ir_nonzero(g, count));
   ir_value old = update(g, nir_atomic_op_iadd, counter,
                         (ir_value[2]){up ? count : ir_negate(g, count)}, false);
   ir_end(&branch);

   old = ir_merge(&branch, old, ir_int(g, 0));
   value_define(t, &intrinsic->def, 0,
                ir_select(g, lanes, ir_add(g, old, up ? before : ir_not(g, before)), ir_int(g, 0)));
}

static void
store_texel(struct translator *t, struct texel_place place,
            const struct util_format_description *format, nir_src value)
{
   struct gallivm_state *g = t->g;
   ir_value lanes = ir_and(g, effective_lanes(t), place.inside), rgba[4], words[4];
   struct ir_branch branch;

   for (unsigned c = 0; c < 4; c++)
      rgba[c] = to_lanes(t, source_int(t, value, c));
   texel_encode(g, format, rgba, false, words);

   ir_if(g, &branch, ir_all(g, lanes));
   store_scattered(t, place.data, place.offset_B, format->block.bits / 8, words);
   ir_otherwise(&branch);
   ir_store_words_if(g, lanes, place.data, place.offset_B, format->block.bits / 8, words);
   ir_end(&branch);
}

static void
access_image(struct translator *t, nir_intrinsic_instr *intrinsic)
{
   const struct util_format_description *format = image_format(t, intrinsic_slot(intrinsic));
   const bool is_atomic = nir_intrinsic_has_atomic_op(intrinsic);
   ir_value view = image_address(t, intrinsic_slot(intrinsic)), zero = ir_int(t->g, 0);
   ir_value rgba[5] = {zero, zero, zero, zero, zero};

   if (format && (!is_atomic || format->block.bits == 32)) {
      const struct texel_place place =
         view_locate(t, view, image_is_tiled(t, intrinsic_slot(intrinsic)), intrinsic->src[1],
                     nir_intrinsic_image_dim(intrinsic), nir_intrinsic_image_array(intrinsic), NULL,
                     NULL, format->block.bits / 8);

      if (is_atomic) {
         atomic(t, intrinsic, place, false);
         return;
      }
      if (intrinsic->intrinsic == nir_intrinsic_image_store)
         store_texel(t, place, format, intrinsic->src[3]);
      else
         view_load(t, place, format, rgba);
      rgba[4] = view_status(t, place.missing);
   }
   if (intrinsic->intrinsic != nir_intrinsic_image_store)
      value_define_all(t, &intrinsic->def, rgba);
}

bool
emit_memory(struct translator *t, nir_intrinsic_instr *intrinsic)
{
   const nir_src *src = intrinsic->src;

   switch (intrinsic->intrinsic) {
   case nir_intrinsic_load_ssbo:
      load(t, &intrinsic->def, buffer_of(t, intrinsic), source_int(t, src[1], 0));
      return true;
   case nir_intrinsic_load_shared:
      load(t, &intrinsic->def, shared_memory(t), source_int(t, src[0], 0));
      return true;
   case nir_intrinsic_store_ssbo:
      store(t, src[0], buffer_of(t, intrinsic), source_int(t, src[2], 0));
      return true;
   case nir_intrinsic_store_shared:
      store(t, src[0], shared_memory(t), source_int(t, src[1], 0));
      return true;
   case nir_intrinsic_ssbo_atomic:
   case nir_intrinsic_ssbo_atomic_swap:
      word_atomic(t, intrinsic, buffer_of(t, intrinsic), source_int(t, src[1], 0), false);
      return true;
   case nir_intrinsic_shared_atomic:
   case nir_intrinsic_shared_atomic_swap:
      word_atomic(t, intrinsic, shared_memory(t), source_int(t, src[0], 0), true);
      return true;
   case nir_intrinsic_atomic_counter_inc:
   case nir_intrinsic_atomic_counter_pre_dec:
      step_counter(t, intrinsic, intrinsic->intrinsic == nir_intrinsic_atomic_counter_inc);
      return true;
   case nir_intrinsic_image_load:
   case nir_intrinsic_image_sparse_load:
   case nir_intrinsic_image_store:
   case nir_intrinsic_image_atomic:
   case nir_intrinsic_image_atomic_swap:
      access_image(t, intrinsic);
      return true;
   case nir_intrinsic_image_size:
      view_define_size(t, &intrinsic->def, image_address(t, intrinsic_slot(intrinsic)),
                       nir_intrinsic_image_dim(intrinsic), nir_intrinsic_image_array(intrinsic));
      return true;
   default:
      return false;
   }
}
