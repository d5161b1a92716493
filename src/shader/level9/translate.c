/* SPDX-License-Identifier: MIT */

/* An Aon9 chunk as a whole: its tables, and the order of the work. */

#include "shader/level9/level9.h"

#include <stdlib.h>
#include <string.h>

#include "shader/level9/translator.h"
#include "shader/sm4/container.h"
#include "shader/sm4/instruction.h"
#include "shader/sm4/signature.h"

/* ps_2_x has 512 slots. Declarations take none. */
#define MAX_INSTRUCTIONS 1024
#define MAX_VECTORS      4096

struct program {
   struct level9_translator t;
   struct signature signatures[SIGNATURE_KINDS];
   struct sm1_instruction instructions[MAX_INSTRUCTIONS];
   unsigned instruction_count;
};

static bool
read_row(const struct container_chunk *chunk, const struct level9_header *header,
         enum level9_table table, size_t index, void *row, size_t row_B)
{
   const size_t offset_B = header->tables[table].offset_B + index * row_B;

   return offset_B + row_B <= chunk->size_bytes &&
          memcpy(row, (const char *)chunk->data + offset_B, row_B);
}

static bool
read_tables(struct level9_translator *t, const struct container_chunk *chunk,
            const struct level9_header *header)
{
   for (unsigned i = 0; i < header->tables[LEVEL9_CONSTANTS].count; i++) {
      struct level9_constants row;

      if (i == LEVEL9_FLOATS || !read_row(chunk, header, LEVEL9_CONSTANTS, i, &row, sizeof(row)) ||
          row.buffer >= SHADER_CONSTANT_BUFFERS || !row.count ||
          row.first + row.count > MAX_VECTORS || row.target + row.count > LEVEL9_FLOATS)
         return error_set(t->error, "constant mapping %u is out of range", i);
      t->constants[t->constant_count++] = row;
   }
   for (unsigned i = 0; i < header->tables[LEVEL9_LOOPS].count; i++) {
      struct level9_loop row;

      if (!read_row(chunk, header, LEVEL9_LOOPS, i, &row, sizeof(row)) ||
          row.buffer >= SHADER_CONSTANT_BUFFERS || row.vector >= MAX_VECTORS || row.component > 3 ||
          row.target >= LEVEL9_SLOTS)
         return error_set(t->error, "loop mapping %u is out of range", i);
      t->loops[row.target] = row;
      t->mapped_loops |= 1u << row.target;
   }
   for (unsigned i = 0; i < header->tables[LEVEL9_SAMPLERS].count; i++) {
      struct level9_sampler row;

      if (!read_row(chunk, header, LEVEL9_SAMPLERS, i, &row, sizeof(row)) ||
          row.texture >= SHADER_VIEWS || row.sampler >= SHADER_SAMPLERS ||
          row.target >= LEVEL9_SLOTS)
         return error_set(t->error, "sampler mapping %u is out of range", i);
      t->samplers[row.target] = row;
      t->mapped_samplers |= 1u << row.target;
   }
   return true;
}

static void
define(struct level9_definition *definition, const struct sm1_instruction *instruction)
{
   definition->is_defined = true;
   memcpy(definition->value, instruction->literals, sizeof(definition->value));
}

/* An input's usage is TEXCOORD, whose index is the register that it has in model 4. */
static bool
declare(struct level9_translator *t, const struct sm1_instruction *instruction)
{
   const struct sm1_operand *operand = &instruction->destination;

   if (operand->file == SM1_FILE_SAMPLER) {
      t->dimensions[operand->index] = instruction->dimension;
   } else if (operand->file == SM1_FILE_TEXTURE) {
      t->coordinates |= 1u << operand->index;
      t->centroids |= operand->flags & SM1_RESULT_CENTROID ? 1u << operand->index : 0;
   } else if (t->is_pixel) {
      return error_set(t->error, "level 9 has no interpolated colours");
   } else {
      t->inputs |= 1u << operand->index;
      t->input_registers[operand->index] = instruction->usage_index;
   }
   return true;
}

static bool
scan_instruction(struct program *program, const struct sm1_instruction *instruction)
{
   struct level9_translator *t = &program->t;
   const struct sm1_operand *destination = &instruction->destination;
   const enum sm1_opcode opcode = instruction->form->opcode;

   switch (opcode) {
   case SM1_COMMENT:
      return true;
   case SM1_DCL:
      return declare(t, instruction);
   case SM1_DEF:
      if (destination->index >= LEVEL9_FLOATS)
         return error_set(t->error, "level 9 has no c%u", destination->index);
      if (destination->index >= t->defined_floats)
         t->defined_floats = destination->index + 1;
      define(&t->floats[destination->index], instruction);
      return true;
   case SM1_DEFI:
   case SM1_DEFB:
      define(&(opcode == SM1_DEFI ? t->integers : t->booleans)[destination->index], instruction);
      return true;
   default:
      break;
   }

   if (destination->file == SM1_FILE_ATTRIBUTE_OUT ||
       (destination->file == SM1_FILE_RASTER_OUT && destination->index != SM1_RASTER_POSITION))
      return error_set(t->error, "level 9 has no interpolated colours, fog or point size");
   if (program->instruction_count == MAX_INSTRUCTIONS)
      return error_set(t->error, "it has more than %u instructions", MAX_INSTRUCTIONS - 1);

   t->colors |= destination->file == SM1_FILE_COLOR_OUT ? 1u << destination->index : 0;
   t->writes_depth |= destination->file == SM1_FILE_DEPTH_OUT;
   t->loop_count += opcode == SM1_LOOP || opcode == SM1_REP;
   for (unsigned i = 0; i < instruction->source_count; i++)
      t->indexes_floats |= instruction->sources[i].relative;
   program->instructions[program->instruction_count++] = *instruction;
   return true;
}

static bool
scan_tokens(struct program *program, struct cursor cursor)
{
   struct level9_translator *t = &program->t;
   const unsigned models = t->is_pixel ? SM1_PS_2 : SM1_VS_2_0 | SM1_VS_2_X;
   struct sm1_instruction instruction;

   t->version = sm1_version_from_token(cursor_read(&cursor), t->error);
   if (!t->version)
      return false;
   if (!(t->version->model & models))
      return error_set(t->error, "it cannot be %s", t->version->name);

   do {
      if (!sm1_decode(t->version, &cursor, &instruction, t->error) ||
          !scan_instruction(program, &instruction))
         return false;
   } while (instruction.form->opcode != SM1_END);
   return true;
}

static bool
read_chunk(struct program *program, const void *container)
{
   struct error *error = program->t.error;
   struct container_chunk chunk;
   struct level9_header header;

   if (!container_find(container, "Aon9", &chunk) || chunk.size_bytes < sizeof(header))
      return error_set(error, "it is missing");

   memcpy(&header, chunk.data, sizeof(header));
   if ((uint64_t)header.program_offset_B + header.program_B > chunk.size_bytes)
      return error_set(error, "it runs past the end of its chunk");

   /* The container may lie at any alignment. */
   struct buffer tokens = {0};

   buffer_append(&tokens, (const char *)chunk.data + header.program_offset_B, header.program_B);

   const bool done = buffer_check(&tokens, error) && read_tables(&program->t, &chunk, &header) &&
                     scan_tokens(program, (struct cursor){.tokens = tokens.data,
                                                          .end = buffer_token_count(&tokens)});

   free(tokens.data);
   return done;
}

static bool
emit_program(struct program *program)
{
   struct level9_translator *t = &program->t;
   bool in_main = true;

   level9_begin_main(t, program->signatures);
   for (unsigned i = 0; i < program->instruction_count; i++) {
      const struct sm1_instruction *instruction = &program->instructions[i];
      const enum sm1_opcode opcode = instruction->form->opcode;

      if (in_main && (opcode == SM1_RET || opcode == SM1_END)) {
         level9_end_main(t);
         in_main = false;
      } else if (opcode != SM1_END && !level9_emit_instruction(t, instruction)) {
         return error_prefix(t->error, "%s", instruction->form->name);
      }
      if (t->text.size_bytes > SHADER_MAX_CODE_BYTES)
         return error_set(t->error, "it indexes too many constant mappings too often");
   }
   return buffer_check(&t->text, t->error);
}

/* What is wrong with the code is for the driver to report. */
static bool
next_instruction(const struct shader_code *code, struct cursor *cursor,
                 struct sm4_instruction *instruction)
{
   struct sm4_version version;
   struct error error;

   return (cursor->tokens ||
           sm4_decode_header(code->tokens, code->count, &version, cursor, &error)) &&
          cursor_left(cursor) && sm4_decode(cursor, instruction, &error);
}

void
level9_find_samplers(const struct shader_code *code, uint16_t *masks, unsigned textures)
{
   struct sm4_instruction instruction;

   for (struct cursor cursor = {0}; next_instruction(code, &cursor, &instruction);) {
      const struct sm4_operand *texture = &instruction.operands[2], *sampler = texture + 1;

      if (instruction.operand_count > 3 && texture->file == SM4_FILE_RESOURCE &&
          sampler->file == SM4_FILE_SAMPLER && texture->index[0].offset < textures &&
          sampler->index[0].offset < SHADER_SAMPLERS)
         masks[texture->index[0].offset] |= 1u << sampler->index[0].offset;
   }
}

/* Model 2 does not say which samplers compare. */
static uint32_t
find_comparisons(const struct shader_code *code)
{
   struct sm4_instruction instruction;
   uint32_t samplers = 0;

   for (struct cursor cursor = {0}; next_instruction(code, &cursor, &instruction);) {
      if (instruction.opcode == SM4_OP_SAMPLE_C || instruction.opcode == SM4_OP_SAMPLE_C_LZ)
         samplers |= 1u << instruction.operands[3].index[0].offset % SHADER_SAMPLERS;
   }
   return samplers;
}

static bool
has_clip_distances(const struct signature *signature)
{
   for (unsigned i = 0; i < signature->count; i++) {
      if (signature->elements[i].system_value == SM4_SV_CLIP_DISTANCE)
         return true;
   }
   return false;
}

static bool
translate(struct program *program, const void *container, struct shader_code *code)
{
   struct level9_translator *t = &program->t;
   struct shader_code translated;

   t->is_pixel = code->tokens[0] >> 16 == SHADER_PIXEL;
   t->comparison_samplers = find_comparisons(code);
   if (!signatures_read(container, code->tokens[0], program->signatures, t->error) ||
       !read_chunk(program, container))
      return false;

   /* HLSL's clipplanes are Direct3D 9's fixed planes, which only the model 4 code works out. */
   if (has_clip_distances(&program->signatures[SIGNATURE_OUTPUT]))
      return true;

   if (!emit_program(program) ||
       !shader_assemble(t->text.data, t->text.size_bytes, SHADER_TOKENS, &translated, t->error))
      return false;

   free(code->tokens);
   *code = translated;
   return true;
}

bool
level9_translate(const void *container, struct shader_code *code, bool *is_extended,
                 struct error *error)
{
   struct program *program = calloc(1, sizeof(*program));

   if (!program)
      return error_no_memory(error);

   program->t.error = error;

   const bool done = translate(program, container, code);

   *is_extended = done && program->t.version->model & (SM1_VS_2_X | SM1_PS_2_X);
   free(program->t.text.data);
   free(program);
   return done || error_prefix(error, "the code for level 9");
}
