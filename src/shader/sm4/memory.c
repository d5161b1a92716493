/* SPDX-License-Identifier: MIT */

/* Unordered access, shared memory, and raw and structured buffers. */

#include "shader/sm4/translator.h"

/* Beyond any buffer, and small enough for two of them to be added. */
#define UNREACHABLE_B (1u << 30)

struct memory {
   const struct sm4_operand *operand;
   struct sm4_resource resource;
   struct sm4_geometry geometry;
};

static struct memory
memory_of(const struct sm4_translator *t, unsigned number)
{
   const struct sm4_operand *operand = &t->instruction->operands[number];
   struct sm4_resource resource = sm4_find_resource(t->shader, t->instruction, operand);

   return (struct memory){operand, resource, sm4_geometry_of(resource.dimension)};
}

static bool
is_shared(const struct memory *memory)
{
   return memory->operand->file == SM4_FILE_SHARED;
}

/* Of so many words. What leaves its g# is put out of all bounds. */
static nir_def *
byte_address(nir_builder *b, const struct memory *memory, nir_def *structure, nir_def *offset_B,
             unsigned words)
{
   const struct sm4_resource *resource = &memory->resource;
   nir_def *address = nir_iand_imm(b, offset_B, ~3u);

   if (resource->dimension == SHADER_DIMENSION_STRUCTURED) {
      probe_index(b, PROBE_ARRAY_STRUCTURE, 0, offset_B, resource->stride_bytes);
      structure = nir_umin_imm(b, structure, DIV_ROUND_UP(UNREACHABLE_B, resource->stride_bytes));
      address = nir_iadd(b, nir_imul_imm(b, structure, resource->stride_bytes),
                         nir_umin_imm(b, address, UNREACHABLE_B));
   }
   if (!is_shared(memory))
      return address;

   return nir_bcsel(
      b,
      nir_ult_imm(b, address, MAX2(resource->shared_size_bytes, 4 * words - 1) - (4 * words - 1)),
      nir_iadd_imm(b, address, resource->shared_offset_bytes), nir_imm_int(b, UNREACHABLE_B));
}

/* For the instructions whose address is their second operand and, if structured, their third. */
static nir_def *
operand_address(struct sm4_translator *t, const struct memory *memory, unsigned words)
{
   nir_def *first = sm4_scalar(t, 1);
   bool structured = memory->resource.dimension == SHADER_DIMENSION_STRUCTURED;

   return byte_address(t->b, memory, first, structured ? sm4_scalar(t, 2) : first, words);
}

static nir_def *
slot_of(struct sm4_translator *t, const struct memory *memory)
{
   return sm4_index_value(t, &memory->operand->index[0]);
}

static nir_def *
image_coordinates(nir_builder *b, const struct memory *memory, nir_def *address)
{
   unsigned count = memory->geometry.axes + memory->geometry.is_array;

   return nir_pad_vector_imm_int(b, nir_trim_vector(b, address, count), 0, 4);
}

static nir_def *
load_image(struct sm4_translator *t, const struct memory *memory, nir_def *address)
{
   nir_builder *b = t->b;
   nir_def *zero = nir_imm_int(b, 0);

   return nir_image_load(b, 4, 32, slot_of(t, memory), image_coordinates(b, memory, address), zero,
                         zero, .image_dim = memory->geometry.dim,
                         .image_array = memory->geometry.is_array, .dest_type = nir_type_uint32);
}

static nir_def *
image_status(struct sm4_translator *t, const struct memory *memory, nir_def *address)
{
   nir_builder *b = t->b;
   nir_def *zero = nir_imm_int(b, 0);
   nir_def *texel =
      nir_image_sparse_load(b, 5, 32, slot_of(t, memory), image_coordinates(b, memory, address),
                            zero, zero, .image_dim = memory->geometry.dim,
                            .image_array = memory->geometry.is_array, .dest_type = nir_type_uint32);

   return nir_channel(b, texel, 4);
}

/* A raw or structured buffer is bound as one of words, so each has the status of a typed load. */
static nir_def *
words_status(struct sm4_translator *t, const struct memory *memory, nir_def *address)
{
   nir_builder *b = t->b;
   nir_def *status = nir_imm_int(b, 0);

   u_foreach_bit(i, t->instruction->operands[0].mask) {
      nir_def *index = nir_iadd_imm(b, nir_ushr_imm(b, address, 2), memory->operand->swizzle[i]);

      status = nir_ior(b, status,
                       memory->operand->file == SM4_FILE_UAV
                          ? image_status(t, memory, index)
                          : sm4_element_status(t, memory->operand, index));
   }
   return status;
}

static void
load_typed(struct sm4_translator *t)
{
   const struct memory memory = memory_of(t, 2);
   nir_def *address = sm4_source(t, 1), *texel = load_image(t, &memory, address);

   sm4_store_read(t, texel, sm4_wants_status(t) ? image_status(t, &memory, address) : NULL,
                  memory.operand);
}

static void
store_image(struct sm4_translator *t, const struct memory *memory, nir_def *address, nir_def *value)
{
   nir_builder *b = t->b;
   nir_def *zero = nir_imm_int(b, 0);

   nir_image_store(b, slot_of(t, memory), image_coordinates(b, memory, address), zero,
                   nir_pad_vector_imm_int(b, value, 0, 4), zero, .image_dim = memory->geometry.dim,
                   .image_array = memory->geometry.is_array, .src_type = nir_type_uint32);
}

static void
load_words(struct sm4_translator *t)
{
   struct memory memory = memory_of(t, t->instruction->operand_count - 1);
   nir_builder *b = t->b;
   unsigned count = 1;

   u_foreach_bit(i, t->instruction->operands[0].mask)
      count = MAX2(count, memory.operand->swizzle[i] + 1u);

   nir_def *address = operand_address(t, &memory, count);
   nir_def *words =
      is_shared(&memory)
         ? nir_load_shared(b, count, 32, address)
         : nir_load_ssbo(b, count, 32, slot_of(t, &memory), address,
                         .access =
                            memory.operand->file == SM4_FILE_RESOURCE ? ACCESS_NON_WRITEABLE : 0);

   const bool has_status = sm4_wants_status(t) && !is_shared(&memory);
   sm4_store_read(t, words, has_status ? words_status(t, &memory, address) : NULL, memory.operand);
}

static void
store_words(struct sm4_translator *t)
{
   struct memory memory = memory_of(t, 0);
   nir_def *address = operand_address(t, &memory, MAX2(util_last_bit(memory.operand->mask), 1));
   nir_def *values = sm4_source(t, t->instruction->operand_count - 1);
   nir_builder *b = t->b;

   for (unsigned mask = memory.operand->mask; mask;) {
      int first, count;

      u_bit_scan_consecutive_range(&mask, &first, &count);

      nir_def *words = nir_channels(b, values, BITFIELD_RANGE(first, count));
      nir_def *start = first ? nir_uadd_sat(b, address, nir_imm_int(b, 4 * first)) : address;

      if (is_shared(&memory))
         nir_store_shared(b, words, start);
      else
         nir_store_ssbo(b, words, slot_of(t, &memory), start);
   }
}

/* Only a compare-and-exchange has a replacement. */
static nir_def *
word_atomic(struct sm4_translator *t, const struct memory *memory, nir_atomic_op op,
            nir_def *address, nir_def *value, nir_def *replacement)
{
   const bool structured = memory->resource.dimension == SHADER_DIMENSION_STRUCTURED;
   nir_builder *b = t->b;

   address =
      byte_address(b, memory, nir_channel(b, address, 0), nir_channel(b, address, structured), 1);
   if (is_shared(memory)) {
      return replacement
                ? nir_shared_atomic_swap(b, 32, address, value, replacement, .atomic_op = op)
                : nir_shared_atomic(b, 32, address, value, .atomic_op = op);
   }
   return replacement ? nir_ssbo_atomic_swap(b, 32, slot_of(t, memory), address, value, replacement,
                                             .atomic_op = op)
                      : nir_ssbo_atomic(b, 32, slot_of(t, memory), address, value, .atomic_op = op);
}

static nir_def *
image_atomic(struct sm4_translator *t, const struct memory *memory, nir_atomic_op op,
             nir_def *address, nir_def *value, nir_def *replacement)
{
   nir_builder *b = t->b;
   nir_def *slot = slot_of(t, memory), *coordinates = image_coordinates(b, memory, address);
   nir_def *sample = nir_imm_int(b, 0);
   nir_def *previous =
      replacement ? nir_image_atomic_swap(b, 32, slot, coordinates, sample, value, replacement)
                  : nir_image_atomic(b, 32, slot, coordinates, sample, value);

   nir_intrinsic_instr *intrinsic = nir_instr_as_intrinsic(previous->parent_instr);
   nir_intrinsic_set_image_dim(intrinsic, memory->geometry.dim);
   nir_intrinsic_set_image_array(intrinsic, memory->geometry.is_array);
   nir_intrinsic_set_atomic_op(intrinsic, op);
   return previous;
}

static void
atomic(struct sm4_translator *t)
{
   static const nir_atomic_op ops[] = {
      [SM4_OP_ATOMIC_AND] = nir_atomic_op_iand,
      [SM4_OP_ATOMIC_OR] = nir_atomic_op_ior,
      [SM4_OP_ATOMIC_XOR] = nir_atomic_op_ixor,
      [SM4_OP_ATOMIC_CMP_STORE] = nir_atomic_op_cmpxchg,
      [SM4_OP_ATOMIC_IADD] = nir_atomic_op_iadd,
      [SM4_OP_ATOMIC_IMAX] = nir_atomic_op_imax,
      [SM4_OP_ATOMIC_IMIN] = nir_atomic_op_imin,
      [SM4_OP_ATOMIC_UMAX] = nir_atomic_op_umax,
      [SM4_OP_ATOMIC_UMIN] = nir_atomic_op_umin,
      [SM4_OP_IMM_ATOMIC_IADD] = nir_atomic_op_iadd,
      [SM4_OP_IMM_ATOMIC_AND] = nir_atomic_op_iand,
      [SM4_OP_IMM_ATOMIC_OR] = nir_atomic_op_ior,
      [SM4_OP_IMM_ATOMIC_XOR] = nir_atomic_op_ixor,
      [SM4_OP_IMM_ATOMIC_EXCH] = nir_atomic_op_xchg,
      [SM4_OP_IMM_ATOMIC_CMP_EXCH] = nir_atomic_op_cmpxchg,
      [SM4_OP_IMM_ATOMIC_IMAX] = nir_atomic_op_imax,
      [SM4_OP_IMM_ATOMIC_IMIN] = nir_atomic_op_imin,
      [SM4_OP_IMM_ATOMIC_UMAX] = nir_atomic_op_umax,
      [SM4_OP_IMM_ATOMIC_UMIN] = nir_atomic_op_umin,
   };
   nir_atomic_op op = ops[t->instruction->opcode];
   unsigned returns = t->instruction->opcode >= SM4_OP_IMM_ATOMIC_IADD;
   struct memory memory = memory_of(t, returns);

   nir_def *address = sm4_source(t, returns + 1), *value = sm4_scalar(t, returns + 2);
   nir_def *replacement = op == nir_atomic_op_cmpxchg ? sm4_scalar(t, returns + 3) : NULL;
   nir_def *previous = (memory.resource.dimension >= SHADER_DIMENSION_RAW
                           ? word_atomic
                           : image_atomic)(t, &memory, op, address, value, replacement);

   if (returns)
      sm4_store(t, 0, previous);
}

static void
buffer_info(struct sm4_translator *t)
{
   struct memory memory = memory_of(t, 1);
   nir_def *size = sm4_resource_size(t, memory.operand);

   if (memory.resource.dimension == SHADER_DIMENSION_RAW)
      size = nir_imul_imm(t->b, size, 4);
   else if (memory.resource.dimension == SHADER_DIMENSION_STRUCTURED)
      size = nir_udiv_imm(t->b, size, memory.resource.stride_bytes / 4);
   sm4_store(t, 0, size);
}

static void
synchronize(struct sm4_translator *t)
{
   bool waits =
      t->instruction->controls & SM4_SYNC_THREADS && t->shader->info.stage == SHADER_COMPUTE;

   nir_barrier(t->b, .execution_scope = waits ? SCOPE_WORKGROUP : SCOPE_NONE,
               .memory_scope =
                  t->instruction->controls & SM4_SYNC_GLOBAL ? SCOPE_DEVICE : SCOPE_WORKGROUP,
               .memory_semantics = NIR_MEMORY_ACQ_REL,
               .memory_modes = nir_var_mem_shared | nir_var_mem_ssbo | nir_var_image);
}

bool
sm4_translate_memory(struct sm4_translator *t)
{
   struct memory memory;

   switch (t->instruction->opcode) {
   case SM4_OP_LD_UAV_TYPED:
      load_typed(t);
      return true;
   case SM4_OP_STORE_UAV_TYPED: {
      nir_def *address = sm4_source(t, 1);
      memory = memory_of(t, 0);
      store_image(t, &memory, address, sm4_source(t, 2));
      return true;
   }
   case SM4_OP_LD_RAW:
   case SM4_OP_LD_STRUCTURED:
      load_words(t);
      return true;
   case SM4_OP_STORE_RAW:
   case SM4_OP_STORE_STRUCTURED:
      store_words(t);
      return true;
   case SM4_OP_ATOMIC_AND ... SM4_OP_ATOMIC_UMIN:
   case SM4_OP_IMM_ATOMIC_IADD ... SM4_OP_IMM_ATOMIC_UMIN:
      atomic(t);
      return true;
   case SM4_OP_IMM_ATOMIC_ALLOC:
      memory = memory_of(t, 1);
      sm4_store(t, 0, nir_atomic_counter_inc(t->b, 32, slot_of(t, &memory)));
      return true;
   case SM4_OP_IMM_ATOMIC_CONSUME:
      memory = memory_of(t, 1);
      sm4_store(t, 0, nir_atomic_counter_pre_dec(t->b, 32, slot_of(t, &memory)));
      return true;
   case SM4_OP_BUFINFO:
      buffer_info(t);
      return true;
   case SM4_OP_SYNC:
      synchronize(t);
      return true;
   default:
      return false;
   }
}
