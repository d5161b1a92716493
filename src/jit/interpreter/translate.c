/* SPDX-License-Identifier: MIT */

/* Finds the instructions that have an effect, gives their values places, and lists them in order.
 */

#include "util/hash_table.h"
#include "util/ralloc.h"

#include "jit/interpreter/operation.h"

/* The frame is on the stack of whichever thread draws. */
#define MAX_FRAME_LANES ((128 << 10) / sizeof(uint64_t))

/* What is known of an instruction, a constant or a block. */
struct record {
   uint32_t place;    /* for a block, its first operation */
   uint32_t incoming; /* where the blocks before a phi leave its value */
   unsigned uses;     /* that are still to come */
   bool has_place, leaves_block;
   ir_value value;
   struct record *next; /* to be visited; later, with a free place of the same size */
};

struct jump {
   unsigned operation;
   struct record *target;
};

struct translation {
   struct gallivm_state *g;
   struct interpreted *out;
   bool failed;

   struct hash_table *records;
   linear_ctx *memory;
   struct record spare; /* stands in after a failure */
   struct record *unvisited, *free_places[IR_MAX_LENGTH + 1];
   struct util_dynarray jumps;
};

#define APPEND(t, array, type, ...)                    \
   do {                                                \
      type *last = util_dynarray_grow(array, type, 1); \
      if (last)                                        \
         *last = (type)__VA_ARGS__;                    \
      (t)->failed |= !last;                            \
   } while (0)

static struct record *
record_of(struct translation *t, ir_value value)
{
   const struct hash_entry *entry = _mesa_hash_table_search(t->records, value);
   if (entry)
      return entry->data;

   struct record *record = linear_zalloc(t->memory, struct record);
   if (!record || !_mesa_hash_table_insert(t->records, value, record)) {
      t->failed = true;
      return &t->spare;
   }

   record->value = value;
   if (LLVMIsAInstruction(value)) {
      record->next = t->unvisited;
      t->unvisited = record;
   }
   return record;
}

/* Looks through what leaves the lanes as they are. */
static ir_value
origin_of(ir_value value)
{
   while (LLVMIsAZExtInst(value) ||
          (LLVMIsABitCastInst(value) && ir_length(value) == ir_length(LLVMGetOperand(value, 0))))
      value = LLVMGetOperand(value, 0);
   return value;
}

/* The scalar that an instruction repeats in every lane, or NULL. */
static ir_value
repeated_by(ir_value instruction)
{
   ir_value vector = LLVMIsAShuffleVectorInst(instruction) ? LLVMGetOperand(instruction, 0) : NULL;

   return vector && LLVMIsAInsertElementInst(vector) && LLVMIsUndef(LLVMGetOperand(vector, 0)) &&
                LLVMIsUndef(LLVMGetOperand(instruction, 1))
             ? LLVMGetOperand(vector, 1)
             : NULL;
}

/* Only alignments and flags, which make no difference here, come after the fourth. */
static unsigned
list_operands(ir_value instruction, ir_value operands[3])
{
   const unsigned count = LLVMIsAIntrinsicInst(instruction)
                             ? LLVMGetNumArgOperands(instruction)
                             : (unsigned)LLVMGetNumOperands(instruction);

   if (repeated_by(instruction)) {
      operands[0] = origin_of(repeated_by(instruction));
      return 1;
   }
   if (LLVMIsABranchInst(instruction) || LLVMIsASwitchInst(instruction)) {
      operands[0] = origin_of(LLVMGetOperand(instruction, 0));
      return count > 1;
   }

   for (unsigned i = 0; i < MIN2(count, 3); i++) {
      const bool is_mask = i == 2 && count == 4 && ir_length(LLVMGetOperand(instruction, 3)) > 1;

      operands[i] = origin_of(LLVMGetOperand(instruction, is_mask ? 3 : i));
   }
   return MIN2(count, 3);
}

static bool
has_effect(ir_value instruction)
{
   if (LLVMIsACallInst(instruction)) {
      const char *name = LLVMGetValueName2(LLVMGetCalledValue(instruction), &(size_t){0});

      if (!LLVMIsAIntrinsicInst(instruction))
         return true;
      if (strstr(name, "prefetch"))
         return false;
   }
   return LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMVoidTypeKind ||
          LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction);
}

static void
count_use(struct translation *t, ir_value value, LLVMBasicBlockRef block)
{
   struct record *record = record_of(t, value);

   record->uses++;
   record->leaves_block |= !LLVMIsAInstruction(value) || LLVMGetInstructionParent(value) != block;
}

static void
find_live_instructions(struct translation *t, ir_value function)
{
   for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
        block = LLVMGetNextBasicBlock(block)) {
      for (ir_value i = LLVMGetFirstInstruction(block); i; i = LLVMGetNextInstruction(i)) {
         if (has_effect(i))
            record_of(t, i);
      }
   }

   while (t->unvisited) {
      ir_value instruction = t->unvisited->value, operands[3];

      t->unvisited = t->unvisited->next;
      if (LLVMIsAPHINode(instruction)) {
         for (unsigned i = 0; i < LLVMCountIncoming(instruction); i++)
            count_use(t, origin_of(LLVMGetIncomingValue(instruction, i)), NULL);
      } else {
         for (unsigned i = list_operands(instruction, operands); i--;)
            count_use(t, operands[i], LLVMGetInstructionParent(instruction));
      }
   }
}

static uint32_t
grow_frame(struct translation *t, size_t lanes)
{
   const uint32_t place = t->out->frame_lanes;

   t->failed |= place + lanes > MAX_FRAME_LANES;
   t->out->frame_lanes += t->failed ? 0 : lanes;
   return place;
}

static uint32_t
add_constant(struct translation *t, ir_value value)
{
   const uint32_t place = util_dynarray_num_elements(&t->out->constants, uint64_t);
   const unsigned bits = operation_lane_bits(LLVMTypeOf(value));

   t->failed |= !bits || LLVMIsAConstantExpr(value);
   for (unsigned i = 0; i < ir_length(value) && !t->failed; i++) {
      ir_value lane = LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind
                         ? LLVMGetAggregateElement(value, i)
                         : value;

      lane = LLVMIsAConstantFP(lane) ? LLVMConstBitCast(lane, ir_int_type(t->g, bits)) : lane;
      t->failed |= !LLVMIsAConstantInt(lane) && !LLVMIsUndef(lane) && !LLVMIsNull(lane);
      APPEND(t, &t->out->constants, uint64_t,
             {LLVMIsAConstantInt(lane) ? LLVMConstIntGetZExtValue(lane) : 0});
   }
   return place | PLACE_CONSTANT;
}

/* A value that stays in its block takes the place of one that is no longer needed. */
static uint32_t
place_of(struct translation *t, ir_value value)
{
   struct record *record = record_of(t, value);

   if (record->has_place)
      return record->place;

   record->has_place = true;
   if (LLVMIsAArgument(value))
      return record->place = PLACE_OF_ARGUMENT;
   if (LLVMIsConstant(value))
      return record->place = add_constant(t, value);

   struct record **free_place = &t->free_places[MIN2(ir_length(value), IR_MAX_LENGTH)];
   if (record->leaves_block || !*free_place)
      return record->place = grow_frame(t, ir_length(value));

   record->place = (*free_place)->place;
   *free_place = (*free_place)->next;
   return record->place;
}

static void
end_uses(struct translation *t, const ir_value *values, unsigned count)
{
   while (count-- && !t->failed) {
      struct record *record = record_of(t, values[count]);

      if (!--record->uses && !record->leaves_block) {
         record->next = t->free_places[ir_length(record->value)];
         t->free_places[ir_length(record->value)] = record;
      }
   }
}

static uint32_t
add_indices(struct translation *t, ir_value shuffle)
{
   const uint32_t first = util_dynarray_num_elements(&t->out->indices, uint16_t);
   const unsigned length = ir_length(LLVMGetOperand(shuffle, 0));

   for (unsigned i = 0; i < ir_length(shuffle); i++) {
      const unsigned index = MAX2(LLVMGetMaskValue(shuffle, i), 0);

      APPEND(t, &t->out->indices, uint16_t,
             {index < length ? index : (index - length) | SHUFFLE_SECOND});
   }
   return first;
}

static void
add_instruction(struct translation *t, ir_value instruction)
{
   struct operation op = operation_describe(t->g, instruction);
   ir_value operands[3];

   t->failed |= !op.kind;
   if (t->failed)
      return;

   const unsigned count = list_operands(instruction, operands);
   for (unsigned i = 0; i < 3; i++)
      op.operands[i] = place_of(t, operands[i < count ? i : 0]);

   if (repeated_by(instruction)) {
      op.kind = OP_BROADCAST;
   } else if (op.kind == OP_SHUFFLE) {
      op.detail = add_indices(t, instruction);
   } else if (op.kind == OP_VARIABLE) {
      const size_t size_B = LLVMABISizeOfType(t->g->target, LLVMGetAllocatedType(instruction));

      t->failed |= operands[0] != ir_int(t->g, 1);
      op.detail = grow_frame(t, DIV_ROUND_UP(size_B, sizeof(uint64_t)));
   }

   if (op.kind < OP_FIRST_ACROSS_LANES)
      end_uses(t, operands, count);
   if (LLVMGetTypeKind(LLVMTypeOf(instruction)) != LLVMVoidTypeKind)
      op.result = place_of(t, instruction);
   if (op.kind >= OP_FIRST_ACROSS_LANES)
      end_uses(t, operands, count);
   APPEND(t, &t->out->operations, struct operation, op);
}

static uint32_t
incoming_place(struct translation *t, ir_value phi)
{
   struct record *record = record_of(t, phi);

   t->failed |= !operation_lane_bits(LLVMTypeOf(phi));
   record->incoming = record->incoming ? record->incoming : grow_frame(t, ir_length(phi));
   return record->incoming;
}

static void
add_copy(struct translation *t, ir_value phi, uint32_t to, uint32_t from)
{
   APPEND(t, &t->out->operations, struct operation, {OP_COPY, 64, 64, ir_length(phi), to, {from}});
}

static bool
is_live(struct translation *t, ir_value instruction)
{
   return _mesa_hash_table_search(t->records, instruction);
}

/* The phis' values are left whether or not the jump is taken. Without a value, it always is. */
static void
add_jump(struct translation *t, ir_value terminator, LLVMBasicBlockRef target, ir_value value)
{
   struct operation op = {value ? OP_JUMP_IF_EQUAL : OP_JUMP, 64};

   for (ir_value phi = LLVMGetFirstInstruction(target); LLVMIsAPHINode(phi);
        phi = LLVMGetNextInstruction(phi)) {
      for (unsigned i = is_live(t, phi) ? LLVMCountIncoming(phi) : 0; i--;) {
         if (LLVMGetIncomingBlock(phi, i) == LLVMGetInstructionParent(terminator))
            add_copy(t, phi, incoming_place(t, phi),
                     place_of(t, origin_of(LLVMGetIncomingValue(phi, i))));
      }
   }
   if (!value && target == LLVMGetNextBasicBlock(LLVMGetInstructionParent(terminator)))
      return;

   if (value) {
      op.operands[0] = place_of(t, origin_of(LLVMGetOperand(terminator, 0)));
      op.operands[1] = place_of(t, value);
   }
   APPEND(t, &t->jumps, struct jump,
          {interpreter_length(t->out), record_of(t, LLVMBasicBlockAsValue(target))});
   APPEND(t, &t->out->operations, struct operation, op);
}

/* A switch's default is its first successor, and a branch's way for false is its last. */
static void
add_jumps(struct translation *t, ir_value terminator)
{
   const unsigned count = LLVMGetNumSuccessors(terminator);
   const bool is_switch = LLVMIsASwitchInst(terminator);
   ir_value operands[3];

   for (unsigned i = 1; i < count; i++) {
      add_jump(t, terminator, LLVMGetSuccessor(terminator, is_switch ? i : 0),
               is_switch ? LLVMGetOperand(terminator, 2 * i) : ir_int(t->g, 1));
   }
   add_jump(t, terminator, LLVMGetSuccessor(terminator, is_switch ? 0 : count - 1), NULL);
   end_uses(t, operands, list_operands(terminator, operands));
}

static void
add_block(struct translation *t, LLVMBasicBlockRef block)
{
   record_of(t, LLVMBasicBlockAsValue(block))->place = interpreter_length(t->out);

   for (ir_value i = LLVMGetFirstInstruction(block); i && !t->failed;
        i = LLVMGetNextInstruction(i)) {
      if (!is_live(t, i))
         continue;

      if (LLVMIsAPHINode(i))
         add_copy(t, i, place_of(t, i), incoming_place(t, i));
      else if (LLVMIsABranchInst(i) || LLVMIsASwitchInst(i))
         add_jumps(t, i);
      else
         add_instruction(t, i);
   }
}

static void
translate(struct translation *t, ir_value function)
{
   t->out->frame_lanes = PLACE_OF_ARGUMENT + 1;
   find_live_instructions(t, function);
   for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block && !t->failed;
        block = LLVMGetNextBasicBlock(block))
      add_block(t, block);
   if (t->failed)
      return;

   util_dynarray_foreach(&t->jumps, struct jump, jump)
      util_dynarray_element(&t->out->operations, struct operation, jump->operation)->detail =
         jump->target->place;
}

struct interpreted *
interpreter_translate(struct gallivm_state *g, ir_value function)
{
   struct translation t = {g, calloc(1, sizeof(*t.out)),
                           .records = _mesa_pointer_hash_table_create(NULL)};

   t.memory = t.records ? linear_context(t.records) : NULL;
   t.failed = !t.out || !t.memory;
   if (!t.failed)
      translate(&t, function);

   util_dynarray_fini(&t.jumps);
   _mesa_hash_table_destroy(t.records, NULL);
   if (t.failed)
      interpreter_free(t.out);
   return t.failed ? NULL : t.out;
}

void
interpreter_free(struct interpreted *function)
{
   if (function) {
      util_dynarray_fini(&function->operations);
      util_dynarray_fini(&function->constants);
      util_dynarray_fini(&function->indices);
   }
   free(function);
}

unsigned
interpreter_length(const struct interpreted *function)
{
   return util_dynarray_num_elements(&function->operations, struct operation);
}
