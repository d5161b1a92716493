/* SPDX-License-Identifier: MIT */

/* From tokens to instructions, and from declarations to what the pipeline must know (§22.3). */

#include <stdlib.h>
#include <string.h>

#include "reference/shader/program.h"

struct decoder {
   struct program *program;
   const uint32_t *at, *end; /* within one instruction */
   bool broken;
   unsigned stream;
   bool in_control_points;
};

static uint32_t
field(uint32_t token, unsigned first, unsigned count)
{
   return token >> first & ((1u << count) - 1);
}

static uint32_t
next(struct decoder *decoder)
{
   decoder->broken |= decoder->at >= decoder->end;
   return decoder->broken ? 0 : *decoder->at++;
}

/* Each operand takes a token, so there is room for all. */
static const struct operand *
decode_operand(struct decoder *decoder)
{
   uint32_t token = next(decoder);
   struct operand *operand = &decoder->program->operands[decoder->program->operand_count];
   bool vector = field(token, 0, 2) == 2;
   unsigned selection = field(token, 2, 2);

   decoder->program->operand_count += !decoder->broken;
   operand->file = field(token, 12, 8);
   operand->mask = !vector ? 1 : selection == 0 ? field(token, 4, 4) : 15;
   for (unsigned c = 0; c < 4; c++)
      operand->swizzle[c] = !vector     ? 0
                            : selection ? field(token, selection == 1 ? 4 + 2 * c : 4, 2)
                                        : c;

   for (uint32_t extension = token; extension >> 31;) {
      extension = next(decoder);
      operand->negate |= field(extension, 0, 6) == 1 && field(extension, 6, 1);
      operand->absolute |= field(extension, 0, 6) == 1 && field(extension, 7, 1);
   }

   if (operand->file == FILE_LITERAL || operand->file == FILE_DOUBLE_LITERAL) {
      unsigned count = vector ? 4 : operand->file == FILE_LITERAL ? 1 : 2;
      for (unsigned c = 0; c < 4; c++) {
         operand->literal[c] = c < count ? next(decoder) : 0;
         operand->swizzle[c] = c % count;
      }
   }

   operand->index_count = field(token, 20, 2);
   for (unsigned i = 0; i < operand->index_count && !decoder->broken; i++) {
      unsigned form = field(token, 22 + 3 * i, 3);
      decoder->broken |= form != 0 && form != 2 && form != 3;
      operand->indices[i].offset = form == 2 ? 0 : next(decoder);
      operand->indices[i].relative = form ? decode_operand(decoder) : NULL;
   }
   return operand;
}

static bool
is_declaration(enum opcode opcode)
{
   return (opcode >= DCL_RESOURCE && opcode <= DCL_GLOBAL_FLAGS) ||
          (opcode >= DCL_STREAM && opcode <= DCL_RESOURCE_STRUCTURED) || opcode == DCL_GS_INSTANCES;
}

static bool
declares_register(enum opcode opcode)
{
   return (opcode >= DCL_RESOURCE && opcode <= DCL_INDEX_RANGE) ||
          (opcode >= DCL_INPUT && opcode <= DCL_OUTPUT_SIV) || opcode == DCL_STREAM ||
          (opcode >= DCL_UAV_TYPED && opcode <= DCL_RESOURCE_STRUCTURED);
}

/* §5.9.4.5.5: the status follows the destination, and the clamp comes last. */
static void
separate_feedback(struct decoder *decoder, struct instruction *instruction)
{
   static const enum opcode plain[] = {
      OP_GATHER4,     OP_GATHER4_C,    OP_GATHER4_PO, OP_GATHER4_PO_C,  OP_LD,
      OP_LD_MS,       OP_LD_UAV_TYPED, OP_LD_RAW,     OP_LD_STRUCTURED, OP_SAMPLE_L,
      OP_SAMPLE_C_LZ, OP_SAMPLE,       OP_SAMPLE_B,   OP_SAMPLE_D,      OP_SAMPLE_C,
   };
   const enum opcode opcode = instruction->opcode;

   if (opcode < OP_GATHER4_S || opcode > OP_SAMPLE_C_CL_S)
      return;
   if (instruction->operand_count < 4) {
      decoder->broken = true;
      return;
   }

   instruction->opcode = plain[opcode - OP_GATHER4_S];
   instruction->status = instruction->operands[1];
   if (opcode >= OP_SAMPLE_CL_S)
      instruction->clamp = instruction->operands[--instruction->operand_count];
   instruction->operand_count--;
   for (unsigned i = 1; i < instruction->operand_count; i++)
      instruction->operands[i] = instruction->operands[i + 1];
}

static void
decode_instruction(struct decoder *decoder, struct instruction *instruction)
{
   for (uint32_t extension = instruction->token; extension >> 31;) {
      extension = next(decoder);
      for (unsigned i = 0; i < 3 && field(extension, 0, 6) == 1; i++)
         instruction->offsets[i] = reference_sign_extend(field(extension, 9 + 4 * i, 4), 4);
   }

   /* The call site comes before the interface. */
   instruction->body = decoder->at;
   if (instruction->opcode == OP_FCALL)
      next(decoder);

   unsigned most = is_declaration(instruction->opcode) ? declares_register(instruction->opcode) : 8;
   while (instruction->operand_count < most && decoder->at < decoder->end && !decoder->broken)
      instruction->operands[instruction->operand_count++] = decode_operand(decoder);
   decoder->broken |= most == 1 && !instruction->operand_count;
   separate_feedback(decoder, instruction);

   if (instruction->opcode != OP_FCALL)
      instruction->body = decoder->at;
   instruction->body_size = decoder->end - instruction->body;
}

/* A number that must be below a limit. */
static uint32_t
below(struct decoder *decoder, uint32_t number, uint32_t limit)
{
   decoder->broken |= number >= limit;
   return number < limit ? number : 0;
}

static void
declare_varying(struct decoder *decoder, const struct instruction *instruction)
{
   struct reference_shader *shader = &decoder->program->shader;
   const struct operand *operand = instruction->operands[0];
   enum file file = operand->file;

   shader->writes_depth |=
      file == FILE_DEPTH || file == FILE_DEPTH_GREATER || file == FILE_DEPTH_LESS;
   shader->writes_stencil |= file == FILE_STENCIL;
   shader->writes_mask |= file == FILE_MASK;
   if ((file != FILE_INPUT && file != FILE_OUTPUT) || operand->index_count != 1 ||
       decoder->in_control_points)
      return;

   unsigned number = below(decoder, operand->indices[0].offset, REFERENCE_REGISTERS);
   struct reference_declaration *declaration =
      file == FILE_INPUT ? &shader->inputs[number] : &shader->outputs[decoder->stream][number];

   declaration->mask |= operand->mask;
   if (file == FILE_INPUT && instruction->opcode >= DCL_INPUT_PS &&
       field(instruction->token, 11, 4))
      declaration->interpolation = field(instruction->token, 11, 4);
   for (unsigned c = 0; c < 4 && instruction->body_size; c++) {
      if (operand->mask >> c & 1)
         declaration->names[c] = instruction->body[0];
   }
}

static void
declare_memory(struct decoder *decoder, const struct instruction *instruction,
               enum dimension dimension)
{
   struct program *program = decoder->program;
   const struct operand *operand = instruction->operands[0];
   uint32_t number = operand->indices[0].offset;
   struct memory_declaration declaration = {dimension};

   if (dimension == DIMENSION_STRUCTURED)
      declaration.stride_B = next(decoder);

   if (operand->file == FILE_RESOURCE) {
      program->resources[below(decoder, number, 128)] = declaration;
   } else if (operand->file == FILE_UNORDERED) {
      program->unordered[below(decoder, number, 64)] = declaration;
   } else {
      number = below(decoder, number, MAX_SHARED_BLOCKS);
      declaration.size_B = below(decoder, next(decoder), 32769) *
                           (declaration.stride_B ? below(decoder, declaration.stride_B, 32769) : 1);
      program->shared[number] = declaration;
      program->shared_count = number >= program->shared_count ? number + 1 : program->shared_count;
   }
}

static void
grow(unsigned *size, unsigned least)
{
   *size = least > *size ? least : *size;
}

static void
declare(struct decoder *decoder, const struct instruction *instruction)
{
   struct program *program = decoder->program;
   struct reference_shader *shader = &program->shader;
   uint32_t controls = field(instruction->token, 11, 13), number;

   switch (instruction->opcode) {
   case OP_HS_CONTROL_POINT_PHASE:
   case OP_HS_FORK_PHASE:
   case OP_HS_JOIN_PHASE:
      decoder->in_control_points = instruction->opcode == OP_HS_CONTROL_POINT_PHASE;
      break;
   case DCL_RESOURCE:
   case DCL_UAV_TYPED:
      declare_memory(decoder, instruction, controls & 31);
      break;
   case DCL_RESOURCE_RAW:
   case DCL_UAV_RAW:
   case DCL_SHARED_RAW:
      declare_memory(decoder, instruction, DIMENSION_RAW);
      break;
   case DCL_RESOURCE_STRUCTURED:
   case DCL_UAV_STRUCTURED:
   case DCL_SHARED_STRUCTURED:
      declare_memory(decoder, instruction, DIMENSION_STRUCTURED);
      break;
   case DCL_TEMPS:
      grow(&program->temp_count, below(decoder, next(decoder), MAX_TEMPS + 1));
      break;
   case DCL_INDEXABLE_TEMP:
      number = below(decoder, next(decoder), MAX_TEMPS);
      grow(&program->arrays[number].size, below(decoder, next(decoder), MAX_TEMPS + 1));
      break;
   case DCL_GLOBAL_FLAGS:
      shader->early_depth = controls & 4;
      break;
   case DCL_STREAM:
      decoder->stream =
         below(decoder, instruction->operands[0]->indices[0].offset, REFERENCE_STREAMS);
      break;
   case DCL_OUTPUT_TOPOLOGY:
      shader->output_topology = controls;
      break;
   case DCL_MAX_VERTICES:
      shader->max_vertices = next(decoder);
      break;
   case DCL_GS_INSTANCES:
      shader->instances = next(decoder);
      break;
   case DCL_OUTPUT_POINTS:
      program->output_points = below(decoder, controls, REFERENCE_CONTROL_POINTS + 1);
      break;
   case DCL_DOMAIN:
      shader->tessellation.domain = controls;
      break;
   case DCL_PARTITIONING:
      shader->tessellation.partitioning = controls;
      break;
   case DCL_TESSELLATOR_OUTPUT:
      shader->tessellation.output = controls;
      break;
   case DCL_THREAD_GROUP:
      for (unsigned axis = 0; axis < 3; axis++)
         shader->group_size[axis] = below(decoder, next(decoder), 1025);
      break;
   default:
      if (instruction->opcode >= DCL_INPUT && instruction->opcode <= DCL_OUTPUT_SIV)
         declare_varying(decoder, instruction);
      break;
   }
}

static void
note_effects(struct reference_shader *shader, const struct instruction *instruction)
{
   enum opcode opcode = instruction->opcode;

   shader->looks_around |= reference_takes_derivatives(opcode) ||
                           (opcode >= OP_EVAL_SNAPPED && opcode <= OP_EVAL_CENTROID);
   shader->writes_memory |= opcode == OP_STORE_UAV_TYPED || opcode == OP_STORE_RAW ||
                            (opcode >= OP_STORE_STRUCTURED && opcode <= OP_IMM_UMIN);
}

static bool
decode_all(struct program *program, size_t count)
{
   struct decoder decoder = {program};

   for (const uint32_t *at = program->tokens + 2, *end = program->tokens + count; at < end;
        at = decoder.end) {
      struct instruction *instruction = &program->instructions[program->instruction_count++];
      *instruction = (struct instruction){field(at[0], 0, 11), at[0]};

      /* What is too long for the field has its length in the next token. */
      bool is_long = instruction->opcode == OP_CUSTOM_DATA || !field(at[0], 24, 7);
      size_t length = !is_long ? field(at[0], 24, 7) : at + 1 < end ? at[1] : 0;
      if (length <= is_long || length > (size_t)(end - at) || instruction->opcode >= OPCODE_COUNT)
         return false;

      decoder.at = at + 1 + is_long;
      decoder.end = at + length;
      if (instruction->opcode == OP_CUSTOM_DATA) {
         if (at[0] >> 11 == 3)
            program->immediates = (struct reference_buffer){decoder.at, 4 * (length - 2)};
         continue;
      }
      instruction->token &= is_long ? INT32_MAX : UINT32_MAX;
      decode_instruction(&decoder, instruction);
      if (!decoder.broken)
         declare(&decoder, instruction);
      if (decoder.broken)
         return false;
      note_effects(&program->shader, instruction);
   }

   program->storage_count = program->temp_count;
   for (unsigned i = 0; i < MAX_TEMPS; i++) {
      program->arrays[i].start = program->storage_count;
      program->storage_count += program->arrays[i].size;
   }
   return true;
}

/* §7.12: blocks nest 64 deep. */
static bool
link_blocks(struct program *program)
{
   struct instruction *all = program->instructions;
   unsigned open[64], depth = 0;

   for (unsigned i = 0; i < program->instruction_count; i++) {
      enum opcode opcode = all[i].opcode;
      bool continues = opcode == OP_CONTINUE || opcode == OP_CONTINUEC;

      if (opcode == OP_ELSE || opcode == OP_ENDIF || opcode == OP_ENDLOOP ||
          opcode == OP_ENDSWITCH) {
         if (!depth)
            return false;
         all[i].link = open[--depth];
         all[open[depth]].link = i;
      }
      if (opcode == OP_IF || opcode == OP_ELSE || opcode == OP_LOOP || opcode == OP_SWITCH) {
         if (depth == 64)
            return false;
         open[depth++] = i;
      }
      for (unsigned level = 0;
           level < depth && (continues || opcode == OP_BREAK || opcode == OP_BREAKC); level++) {
         enum opcode block = all[open[level]].opcode;
         if (block == OP_LOOP || (block == OP_SWITCH && !continues))
            all[i].link = open[level];
      }
   }
   return depth == 0;
}

struct reference_shader *
reference_shader_create(const uint32_t *tokens, size_t count, const char **refusal)
{
   *refusal = "not the tokens of shader model 4 or 5";
   if (count < 2 || tokens[1] < 2 || tokens[1] > count || tokens[0] >> 16 >= REFERENCE_STAGE_COUNT)
      return NULL;

   struct program *program = calloc(1, sizeof(*program));
   if (program) {
      count = tokens[1];
      program->tokens = malloc(count * sizeof(*tokens));
      program->instructions = calloc(count, sizeof(*program->instructions));
      program->operands = calloc(count, sizeof(*program->operands));
   }
   if (!program || !program->tokens || !program->instructions || !program->operands) {
      *refusal = "out of memory";
   } else {
      memcpy(program->tokens, tokens, count * sizeof(*tokens));
      program->shader =
         (struct reference_shader){reference_run_program, tokens[0] >> 16, .instances = 1};
      if (decode_all(program, count) && link_blocks(program))
         return &program->shader;
   }
   reference_shader_destroy((struct reference_shader *)program);
   return NULL;
}

void
reference_shader_destroy(struct reference_shader *shader)
{
   struct program *program = (struct program *)shader;
   if (!program)
      return;

   free(program->tokens);
   free(program->instructions);
   free(program->operands);
   free(program);
}

bool
reference_shader_uses(const struct reference_shader *shader, unsigned opcode)
{
   const struct program *program = (const struct program *)shader;

   for (unsigned i = 0; i < program->instruction_count; i++) {
      if (field(program->instructions[i].token, 0, 11) == opcode)
         return true;
   }
   return false;
}
