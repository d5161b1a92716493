/* SPDX-License-Identifier: MIT */

/* Unordered access, shared memory, and raw and structured buffers, which are arrays of words. */

#include "shader/sm4/translator.h"

/* Beyond any buffer, and safe to add a byte offset's words to. */
#define UNREACHABLE_WORD (1u << 29)

struct memory {
   const struct sm4_operand *operand;
   struct sm4_resource resource;
   struct sm4_geometry geometry;

   /* llvmpipe takes the view's format, and asks only whether this one is an integer. */
   enum pipe_format format;
};

static struct memory
memory_of(const struct sm4_translator *t, unsigned number)
{
   const struct sm4_operand *operand = &t->instruction->operands[number];
   struct sm4_resource resource = sm4_find_resource(t->shader, t->instruction, operand);
   bool integer =
      resource.return_type == SM4_RETURN_SINT || resource.return_type == SM4_RETURN_UINT;

   return (struct memory){operand, resource, sm4_geometry_of(resource.dimension),
                          integer ? PIPE_FORMAT_R32G32B32A32_UINT : PIPE_FORMAT_R32G32B32A32_FLOAT};
}

static bool
is_shared(const struct memory *memory)
{
   return memory->operand->file == SM4_FILE_SHARED;
}

static nir_def *
word_index(nir_builder *b, const struct memory *memory, nir_def *structure, nir_def *offset_bytes)
{
   nir_def *word = nir_ushr_imm(b, offset_bytes, 2);
   unsigned stride_words = memory->resource.stride_bytes / 4;

   if (memory->resource.dimension == SHADER_DIMENSION_RAW)
      return word;

   structure = nir_umin_imm(b, structure, UNREACHABLE_WORD / stride_words);
   return nir_iadd(b, nir_imul_imm(b, structure, stride_words), word);
}

/* For the instructions whose address is their second operand and, if structured, their third. */
static nir_def *
first_word(struct sm4_translator *t, const struct memory *memory)
{
   nir_def *first = sm4_scalar(t, 1);
   bool structured = memory->resource.dimension == SHADER_DIMENSION_STRUCTURED;

   return word_index(t->b, memory, first, structured ? sm4_scalar(t, 2) : first);
}

static nir_def *
in_shared_range(nir_builder *b, const struct memory *memory, nir_def *word)
{
   return nir_ult_imm(b, word, memory->resource.shared_size_bytes / 4);
}

static nir_def *
shared_address(nir_builder *b, const struct memory *memory, nir_def *word)
{
   word = nir_umin_imm(b, word, memory->resource.shared_size_bytes / 4 - 1);
   return nir_iadd_imm(b, nir_imul_imm(b, word, 4), memory->resource.shared_offset_bytes);
}

static nir_def *
image_slot(struct sm4_translator *t, const struct memory *memory)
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

   return nir_image_load(b, 4, 32, image_slot(t, memory), image_coordinates(b, memory, address),
                         zero, zero, .image_dim = memory->geometry.dim,
                         .image_array = memory->geometry.is_array, .format = memory->format,
                         .dest_type = nir_type_uint32);
}

static void
store_image(struct sm4_translator *t, const struct memory *memory, nir_def *address, nir_def *value)
{
   nir_builder *b = t->b;
   nir_def *zero = nir_imm_int(b, 0);

   nir_image_store(b, image_slot(t, memory), image_coordinates(b, memory, address), zero,
                   nir_pad_vector_imm_int(b, value, 0, 4), zero, .image_dim = memory->geometry.dim,
                   .image_array = memory->geometry.is_array, .format = memory->format,
                   .src_type = nir_type_uint32);
}

static nir_def *
load_word(struct sm4_translator *t, const struct memory *memory, nir_def *word)
{
   nir_builder *b = t->b;

   if (memory->operand->file == SM4_FILE_RESOURCE)
      return sm4_fetch_word(t, memory->operand, word);
   if (!is_shared(memory))
      return nir_channel(b, load_image(t, memory, word), 0);

   nir_def *value = nir_load_shared(b, 1, 32, shared_address(b, memory, word), .align_mul = 4);
   return nir_bcsel(b, in_shared_range(b, memory, word), value, nir_imm_int(b, 0));
}

static void
load_words(struct sm4_translator *t)
{
   struct memory memory = memory_of(t, t->instruction->operand_count - 1);
   nir_def *first = first_word(t, &memory), *words[4];

   for (unsigned i = 0; i < 4; i++)
      words[i] = load_word(t, &memory, nir_iadd_imm(t->b, first, i));
   sm4_store(t, 0, sm4_swizzle(t, nir_vec(t->b, words, 4), memory.operand));
}

static void
store_words(struct sm4_translator *t)
{
   struct memory memory = memory_of(t, 0);
   nir_def *first = first_word(t, &memory),
           *values = sm4_source(t, t->instruction->operand_count - 1);
   nir_builder *b = t->b;

   u_foreach_bit(i, memory.operand->mask) {
      nir_def *word = nir_iadd_imm(b, first, i), *value = nir_channel(b, values, i);

      if (is_shared(&memory)) {
         nir_push_if(b, in_shared_range(b, &memory, word));
         nir_store_shared(b, value, shared_address(b, &memory, word), .align_mul = 4);
         nir_pop_if(b, NULL);
      } else {
         store_image(t, &memory, word, value);
      }
   }
}

/* Only a compare-and-exchange has a replacement. */
static nir_def *
shared_atomic(nir_builder *b, const struct memory *memory, nir_atomic_op op, nir_def *word,
              nir_def *value, nir_def *replacement)
{
   nir_def *address = shared_address(b, memory, word), *zero = nir_imm_int(b, 0);

   nir_push_if(b, in_shared_range(b, memory, word));
   nir_def *previous =
      replacement ? nir_shared_atomic_swap(b, 32, address, value, replacement, .atomic_op = op)
                  : nir_shared_atomic(b, 32, address, value, .atomic_op = op);
   nir_pop_if(b, NULL);
   return nir_if_phi(b, previous, zero);
}

static nir_def *
image_atomic(struct sm4_translator *t, const struct memory *memory, nir_atomic_op op,
             nir_def *address, nir_def *value, nir_def *replacement)
{
   nir_builder *b = t->b;
   nir_def *slot = image_slot(t, memory), *coordinates = image_coordinates(b, memory, address);
   nir_def *sample = nir_imm_int(b, 0);
   nir_def *previous =
      replacement ? nir_image_atomic_swap(b, 32, slot, coordinates, sample, value, replacement)
                  : nir_image_atomic(b, 32, slot, coordinates, sample, value);

   nir_intrinsic_instr *intrinsic = nir_instr_as_intrinsic(previous->parent_instr);
   nir_intrinsic_set_image_dim(intrinsic, memory->geometry.dim);
   nir_intrinsic_set_image_array(intrinsic, memory->geometry.is_array);
   nir_intrinsic_set_format(intrinsic, PIPE_FORMAT_R32_UINT);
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
   nir_builder *b = t->b;

   nir_def *address = sm4_source(t, returns + 1), *value = sm4_scalar(t, returns + 2);
   nir_def *replacement = op == nir_atomic_op_cmpxchg ? sm4_scalar(t, returns + 3) : NULL;
   if (memory.resource.dimension >= SHADER_DIMENSION_RAW) {
      unsigned offset = memory.resource.dimension == SHADER_DIMENSION_STRUCTURED;
      address = word_index(b, &memory, nir_channel(b, address, 0), nir_channel(b, address, offset));
   }

   nir_def *previous = is_shared(&memory)
                          ? shared_atomic(b, &memory, op, address, value, replacement)
                          : image_atomic(t, &memory, op, address, value, replacement);
   if (returns)
      sm4_store(t, 0, previous);
}

/* Allocating returns the count before, and consuming the count after. */
static void
count(struct sm4_translator *t, int step)
{
   uint64_t earlier = BITFIELD64_MASK(t->instruction->operands[1].index[0].offset);
   nir_builder *b = t->b;
   nir_def *buffer = nir_imm_int(b, (int)util_bitcount64(t->shader->info.uav_counters & earlier));
   nir_def *previous = nir_ssbo_atomic(b, 32, buffer, nir_imm_int(b, 0), nir_imm_int(b, step),
                                       .atomic_op = nir_atomic_op_iadd);

   sm4_store(t, 0, nir_iadd_imm(b, previous, MIN2(step, 0)));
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
               .memory_scope = SCOPE_DEVICE, .memory_semantics = NIR_MEMORY_ACQ_REL,
               .memory_modes = nir_var_mem_shared | nir_var_mem_ssbo | nir_var_image);
}

bool
sm4_translate_memory(struct sm4_translator *t)
{
   struct memory memory;

   switch (t->instruction->opcode) {
   case SM4_OP_LD_UAV_TYPED:
      memory = memory_of(t, 2);
      sm4_store(t, 0, sm4_swizzle(t, load_image(t, &memory, sm4_source(t, 1)), memory.operand));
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
      count(t, 1);
      return true;
   case SM4_OP_IMM_ATOMIC_CONSUME:
      count(t, -1);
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
