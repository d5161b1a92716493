/* SPDX-License-Identifier: MIT */

/* Whatever passes these checks can be translated without any more. */

#include "shader/sm4/program.h"

#include <string.h>

#include "util/macros.h"

#define FILE_BIT(name)  BITFIELD64_BIT(SM4_FILE_##name)
#define DIMENSION(name) BITFIELD_BIT(SHADER_DIMENSION_##name)

#define WRITABLE_FILES \
   (FILE_BIT(TEMP) | FILE_BIT(INDEXABLE_TEMP) | FILE_BIT(OUTPUT) | FILE_BIT(NULL) | PIXEL_RESULTS)
#define PIXEL_RESULTS                                                              \
   (FILE_BIT(DEPTH) | FILE_BIT(DEPTH_GREATER_EQUAL) | FILE_BIT(DEPTH_LESS_EQUAL) | \
    FILE_BIT(OUTPUT_COVERAGE) | FILE_BIT(STENCIL_REFERENCE))
#define MEMORY_FILES (FILE_BIT(RESOURCE) | FILE_BIT(UAV) | FILE_BIT(SHARED))
#define UNREADABLE_FILES                                                                    \
   (PIXEL_RESULTS | MEMORY_FILES | FILE_BIT(OUTPUT) | FILE_BIT(SAMPLER) | FILE_BIT(LABEL) | \
    FILE_BIT(NULL) | FILE_BIT(RASTERIZER) | FILE_BIT(STREAM) | FILE_BIT(FUNCTION_BODY) |    \
    FILE_BIT(FUNCTION_TABLE) | FILE_BIT(INTERFACE))

static uint64_t
allowed_files(enum sm4_opcode opcode, char kind)
{
   switch (kind) {
   case 'F':
   case 'I':
   case 'D':
      return WRITABLE_FILES;
   case 't':
      return FILE_BIT(RESOURCE);
   case 's':
      return FILE_BIT(SAMPLER);
   case 'l':
      return FILE_BIT(LABEL);
   case 'm':
      return FILE_BIT(STREAM);
   case 'c':
      return FILE_BIT(INTERFACE);
   case 'W':
      if (opcode == SM4_OP_IMM_ATOMIC_ALLOC || opcode == SM4_OP_IMM_ATOMIC_CONSUME)
         return FILE_BIT(UAV);
      return FILE_BIT(UAV) | FILE_BIT(SHARED);
   case 'r':
      if (opcode == SM4_OP_SAMPLE_POS || opcode == SM4_OP_SAMPLE_INFO)
         return FILE_BIT(RESOURCE) | FILE_BIT(RASTERIZER);
      if (opcode == SM4_OP_LD_UAV_TYPED)
         return FILE_BIT(UAV);
      return opcode == SM4_OP_BUFINFO ? FILE_BIT(RESOURCE) | FILE_BIT(UAV) : MEMORY_FILES;
   default:
      if (opcode == SM4_OP_CASE)
         return FILE_BIT(IMMEDIATE32);
      if (opcode >= SM4_OP_EVAL_SNAPPED && opcode <= SM4_OP_EVAL_CENTROID && kind == 'f')
         return FILE_BIT(INPUT);
      return ~UNREADABLE_FILES;
   }
}

static unsigned
allowed_dimensions(enum sm4_opcode opcode)
{
   const unsigned lines = DIMENSION(1D) | DIMENSION(1D_ARRAY);
   const unsigned planes = DIMENSION(2D) | DIMENSION(2D_ARRAY);
   const unsigned cubes = DIMENSION(CUBE) | DIMENSION(CUBE_ARRAY);
   const unsigned multisampled = DIMENSION(2D_MS) | DIMENSION(2D_MS_ARRAY);
   const unsigned untyped = DIMENSION(RAW) | DIMENSION(STRUCTURED);
   const unsigned typed = DIMENSION(BUFFER) | lines | planes | DIMENSION(3D);

   switch (opcode) {
   case SM4_OP_LD:
   case SM4_OP_LD_UAV_TYPED:
   case SM4_OP_STORE_UAV_TYPED:
      return typed;
   case SM4_OP_LD_MS:
   case SM4_OP_SAMPLE_POS:
   case SM4_OP_SAMPLE_INFO:
      return multisampled;
   case SM4_OP_RESINFO:
      return lines | planes | cubes | multisampled | DIMENSION(3D);
   case SM4_OP_BUFINFO:
      return DIMENSION(BUFFER) | untyped;
   case SM4_OP_SAMPLE_C:
   case SM4_OP_SAMPLE_C_LZ:
      return lines | planes | cubes | DIMENSION(3D); /* a volume holds no depth, and gives 0 */
   case SM4_OP_GATHER4:
   case SM4_OP_GATHER4_C:
      return planes | cubes;
   case SM4_OP_GATHER4_PO:
   case SM4_OP_GATHER4_PO_C:
      return planes;
   case SM4_OP_LD_RAW:
   case SM4_OP_STORE_RAW:
      return DIMENSION(RAW);
   case SM4_OP_LD_STRUCTURED:
   case SM4_OP_STORE_STRUCTURED:
      return DIMENSION(STRUCTURED);
   case SM4_OP_ATOMIC_AND ... SM4_OP_IMM_ATOMIC_UMIN:
      return typed | untyped;
   default:
      return lines | planes | cubes | DIMENSION(3D);
   }
}

struct sm4_resource
sm4_find_resource(const struct shader *shader, const struct sm4_instruction *instruction,
                  const struct sm4_operand *operand)
{
   uint32_t slot = operand->index[0].offset;

   /* A class instance's texture has no declaration of its own, so the instruction describes it. */
   if (operand->file == SM4_FILE_RESOURCE && operand->index[0].address &&
       instruction->extensions & BITFIELD_BIT(SM4_EXTENSION_DIMENSION) &&
       instruction->dimension <= SHADER_DIMENSION_STRUCTURED)
      return (struct sm4_resource){instruction->dimension, instruction->return_types & 0xf,
                                   MAX2(instruction->stride_bytes, 4)};

   if (operand->file == SM4_FILE_RESOURCE && slot < SHADER_VIEWS)
      return shader->views[slot];
   if (operand->file == SM4_FILE_UAV && slot < SHADER_UAVS)
      return shader->uavs[slot];
   if (operand->file == SM4_FILE_SHARED && slot < shader->shared.count)
      return shader->shared.items[slot];
   return (struct sm4_resource){0};
}

bool
sm4_check_shape(const struct shader *shader, const struct sm4_operand *operand, struct error *error)
{
   const struct sm4_file_info *file = &sm4_files[operand->file];
   enum shader_stage stage = shader->info.stage;
   bool per_vertex =
      operand->file == SM4_FILE_INPUT && stage != SHADER_PIXEL && stage != SHADER_VERTEX;

   if (!(file->stages & BITFIELD_BIT(stage)))
      return error_set(error, "a %s shader has no register %s", name_of(sm4_stages, stage),
                       file->name);
   if (operand->dimensions != file->dimensions + per_vertex)
      return error_set(error, "the register %s has %u indices instead of %u", file->name,
                       operand->dimensions, file->dimensions + per_vertex);
   return true;
}

static bool
may_be_relative(const struct shader *shader, enum sm4_file file, unsigned index)
{
   switch (file) {
   case SM4_FILE_INDEXABLE_TEMP:
   case SM4_FILE_INTERFACE:
      return index == 1;
   case SM4_FILE_CONSTANT_BUFFER:
   case SM4_FILE_RESOURCE:
   case SM4_FILE_SAMPLER:
      return index == 1 || shader->info.interfaces;
   case SM4_FILE_INPUT:
   case SM4_FILE_OUTPUT:
   case SM4_FILE_IMMEDIATE_CONSTANTS:
   case SM4_FILE_INPUT_CONTROL_POINT:
   case SM4_FILE_OUTPUT_CONTROL_POINT:
   case SM4_FILE_PATCH_CONSTANT:
   case SM4_FILE_THIS:
      return true;
   default:
      return false;
   }
}

static bool
in_mask(uint32_t mask, const struct sm4_index *index)
{
   return index->address || (index->offset < 32 && mask >> index->offset & 1);
}

/*
 * Drivers find the temporaries, constant buffers and samplers in the code itself, and shaders that
 * tools have patched rely on that.
 */
static void
declare_by_use(struct shader *shader, const struct sm4_operand *operand)
{
   const uint32_t number = operand->index[0].offset;

   if (!operand->dimensions || operand->index[0].address)
      return;

   if (operand->file == SM4_FILE_TEMP && number < SM4_MAX_TEMPS)
      shader->temps = MAX2(shader->temps, number + 1);
   if (operand->file == SM4_FILE_CONSTANT_BUFFER && number < SHADER_CONSTANT_BUFFERS)
      shader->info.constant_buffers |= BITFIELD_BIT(number);
   if (operand->file == SM4_FILE_SAMPLER && number < SHADER_SAMPLERS)
      shader->info.samplers |= BITFIELD_BIT(number);
}

static bool
is_declared(struct shader *shader, const struct sm4_operand *operand)
{
   const struct sm4_registers *registers = sm4_current_registers(shader, operand->file);
   const struct sm4_index *first = &operand->index[0];

   if (operand->file == SM4_FILE_OUTPUT && shader->info.stage == SHADER_GEOMETRY) {
      uint32_t declared = 0;
      for (unsigned stream = 0; stream < SM4_MAX_STREAMS; stream++)
         declared |= shader->outputs[stream].declared;
      return in_mask(declared, first);
   }
   if (registers)
      return in_mask(registers->declared, sm4_last_index(operand));

   switch (operand->file) {
   case SM4_FILE_TEMP:
      return first->offset < shader->temps;
   case SM4_FILE_INDEXABLE_TEMP:
      return first->offset < shader->indexable_temps.count &&
             shader->indexable_temps.items[first->offset];
   case SM4_FILE_CONSTANT_BUFFER:
      return in_mask(shader->info.constant_buffers, first);
   case SM4_FILE_SAMPLER:
      return in_mask(shader->info.samplers, first);
   case SM4_FILE_STREAM:
      return in_mask(shader->streams, first);
   case SM4_FILE_INTERFACE:
      return first->offset < SHADER_INTERFACES && shader->interfaces[first->offset].end;
   case SM4_FILE_IMMEDIATE32:
   case SM4_FILE_IMMEDIATE64:
   case SM4_FILE_NULL:
   case SM4_FILE_RASTERIZER:
   case SM4_FILE_LABEL:
      return true;
   default:
      return shader->declared_files & BITFIELD64_BIT(operand->file);
   }
}

static bool
fail_undeclared(const struct sm4_operand *operand, struct error *error)
{
   const char *name = sm4_files[operand->file].name;
   bool per_vertex = operand->file == SM4_FILE_INPUT ||
                     operand->file == SM4_FILE_INPUT_CONTROL_POINT ||
                     operand->file == SM4_FILE_OUTPUT_CONTROL_POINT;

   if (!operand->dimensions || operand->file == SM4_FILE_IMMEDIATE_CONSTANTS)
      return error_set(error, "%s is not declared", name);
   return error_set(error, "%s%u is not declared", name,
                    (per_vertex ? sm4_last_index(operand) : operand->index)->offset);
}

static bool
check_resource(const struct shader *shader, const struct sm4_instruction *instruction,
               const struct sm4_operand *operand, struct error *error)
{
   enum shader_dimension dimension = sm4_find_resource(shader, instruction, operand).dimension;

   if (!dimension)
      return fail_undeclared(operand, error);
   if (!(allowed_dimensions(instruction->opcode) & BITFIELD_BIT(dimension)))
      return error_set(error, "it cannot use %s%u, which is a %s", sm4_files[operand->file].name,
                       operand->index[0].offset, name_of(sm4_dimensions, dimension));
   return true;
}

static bool
is_unfiltered(enum sm4_opcode opcode)
{
   return opcode == SM4_OP_LD || opcode == SM4_OP_GATHER4 ||
          (opcode >= SM4_OP_GATHER4_C && opcode <= SM4_OP_GATHER4_PO_C);
}

/* A class instance may keep its constants, samplers and textures in any slot. */
static void
note_use(struct shader_summary *info, const struct sm4_instruction *instruction,
         const struct sm4_operand *operand)
{
   if (operand->file == SM4_FILE_CONSTANT_BUFFER && operand->index[0].address)
      info->constant_buffers = BITFIELD_MASK(SHADER_CONSTANT_BUFFERS);
   if (operand->file == SM4_FILE_SAMPLER && operand->index[0].address)
      info->samplers = BITFIELD_MASK(SHADER_SAMPLERS);
   if (operand->file == SM4_FILE_RESOURCE && is_unfiltered(instruction->opcode)) {
      const uint32_t slot = operand->index[0].offset;

      if (operand->index[0].address)
         memset(info->unfiltered_views, 0xff, sizeof(info->unfiltered_views));
      else
         info->unfiltered_views[slot / 64] |= BITFIELD64_BIT(slot % 64);
   }
   if (operand->file == SM4_FILE_RASTERIZER)
      info->uses_rasterizer_samples = true;
}

static bool
check_operand(struct shader *shader, const struct sm4_instruction *instruction,
              const struct sm4_operand *operand, uint64_t files, struct error *error)
{
   const char *name = sm4_files[operand->file].name;

   if (!(files & BITFIELD64_BIT(operand->file)))
      return error_set(error, "the register %s is not allowed here", name);
   if (!sm4_check_shape(shader, operand, error))
      return false;

   for (unsigned i = 0; i < operand->dimensions; i++) {
      const struct sm4_operand *address = operand->index[i].address;

      if (address && !may_be_relative(shader, operand->file, i))
         return error_set(error, "the register %s cannot be chosen by another register", name);
      if (address && !check_operand(shader, instruction, address, ~UNREADABLE_FILES, error))
         return false;
   }

   declare_by_use(shader, operand);
   if (BITFIELD64_BIT(operand->file) & MEMORY_FILES) {
      if (!check_resource(shader, instruction, operand, error))
         return false;
   } else if (!is_declared(shader, operand)) {
      return fail_undeclared(operand, error);
   }

   note_use(&shader->info, instruction, operand);
   return true;
}

static bool
check_operand_as(struct shader *shader, const struct sm4_instruction *instruction, unsigned number,
                 char kind, struct error *error)
{
   const struct sm4_operand *operand = &instruction->operands[number];

   if (strchr("FID", kind) && operand->selection > SM4_SELECT_MASK)
      return error_set(error, "a destination has a swizzle instead of a mask");
   return check_operand(shader, instruction, operand, allowed_files(instruction->opcode, kind),
                        error);
}

bool
sm4_check_instruction(struct shader *shader, const struct sm4_instruction *instruction,
                      struct error *error)
{
   for (unsigned i = 0; i < instruction->operand_count; i++) {
      if (!check_operand_as(shader, instruction, i, sm4_operand_kind(instruction->opcode, i),
                            error))
         return false;
   }
   return (!instruction->has_status ||
           check_operand_as(shader, instruction, SM4_STATUS_OPERAND, 'I', error)) &&
          (!instruction->has_clamp ||
           check_operand_as(shader, instruction, SM4_CLAMP_OPERAND, 'f', error));
}
