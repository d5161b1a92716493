/* SPDX-License-Identifier: MIT */

/* From tokens to instructions ("Shader Code Format"), and what a shader reads and writes. */

#include <stdlib.h>

#include "reference/d3d9/program.h"

struct reader {
   const uint32_t *tokens;
   size_t count, at;
};

/* Past the end, it reads zeros. */
static uint32_t
next(struct reader *reader)
{
   return reader->at++ < reader->count ? reader->tokens[reader->at - 1] : 0;
}

static bool
parameter_follows(const struct reader *reader)
{
   return reader->at < reader->count && reader->tokens[reader->at] >> 31;
}

static enum file
file_of(uint32_t token)
{
   return (token >> 28 & 7) | (token >> 8 & 0x18);
}

/* Every field is read both ways, as a source's and as a destination's. */
static struct operand
read_operand(struct reader *reader, unsigned version)
{
   uint32_t token = next(reader);
   struct operand operand = {
      .file = file_of(token),
      .index = token & 0x7ff,
      .relative = token >> 13 & 1,
      .address_file = FILE_TEXTURE,
      .swizzle = {token >> 16 & 3, token >> 18 & 3, token >> 20 & 3, token >> 22 & 3},
      .modifier = token >> 24 & 15,
      .mask = token >> 16 & 15,
      .shift = reference_sign_extend(token >> 24 & 15, 4),
      .saturate = token >> 20 & 1,
      .centroid = token >> 22 & 1,
   };

   if (operand.file >= FILE_FLOAT_2048 && operand.file <= FILE_FLOAT_6144) {
      operand.index += 2048 * (operand.file - FILE_FLOAT_2048 + 1);
      operand.file = FILE_FLOAT;
   }
   if (operand.relative && version >= 20) {
      uint32_t address = next(reader);
      operand.address_file = file_of(address);
      operand.address_component = address >> 16 & 3;
   }
   return operand;
}

static bool
has_destination(enum opcode opcode)
{
   return opcode != OP_NOP && opcode < OP_BREAKP && (opcode < OP_CALL || opcode > OP_LABEL) &&
          (opcode < OP_REP || opcode > OP_BREAKC);
}

static void
read_instruction(struct reader *reader, unsigned version, uint32_t token,
                 struct instruction *instruction)
{
   enum opcode opcode = token & 0xffff;
   unsigned literals = opcode == OP_DEF || opcode == OP_DEFI ? 4 : opcode == OP_DEFB;

   *instruction = (struct instruction){opcode, token >> 16 & 7, token >> 30 & 1, token >> 28 & 1};
   if (opcode == OP_DCL)
      instruction->literals[0] = next(reader);
   if (has_destination(opcode))
      instruction->destination = read_operand(reader, version);
   for (unsigned i = 0; i < literals; i++)
      instruction->literals[i] = next(reader);
   if (instruction->predicated && opcode != OP_END)
      instruction->predicate = read_operand(reader, version);
   for (unsigned i = 0; i < MAX_SOURCES && parameter_follows(reader) && opcode != OP_END; i++)
      instruction->sources[i] = read_operand(reader, version);
}

static void
add_port(struct port *ports, unsigned *count, struct port port)
{
   for (unsigned i = 0; i < *count; i++) {
      if (ports[i].usage == port.usage && ports[i].usage_index == port.usage_index) {
         ports[i].mask |= port.mask;
         return;
      }
   }
   if (*count < 64)
      ports[(*count)++] = port;
}

/* Before model 3, the registers of pixel shaders have their usages by name. */
static void
note_input(struct reference_d3d9_program *program, const struct operand *operand, bool centroid)
{
   bool colour = operand->file == FILE_INPUT;

   if (colour || operand->file == FILE_TEXTURE)
      add_port(program->inputs, &program->input_count,
               (struct port){colour ? FILE_INPUT : FILE_COORDINATE, operand->index, 15,
                             colour ? D3DDECLUSAGE_COLOR : D3DDECLUSAGE_TEXCOORD, operand->index,
                             centroid});
}

/* "Output Registers", of vertex shaders before model 3. */
static void
note_output(struct reference_d3d9_program *program, const struct operand *operand)
{
   static const D3DDECLUSAGE raster[] = {D3DDECLUSAGE_POSITION, D3DDECLUSAGE_FOG,
                                         D3DDECLUSAGE_PSIZE};
   struct port port = {operand->file, operand->index, operand->mask, .usage_index = operand->index};

   if (operand->file == FILE_RASTER) {
      port.usage = raster[operand->index % 3];
      port.usage_index = 0;
   } else {
      port.usage = operand->file == FILE_COLOUR ? D3DDECLUSAGE_COLOR : D3DDECLUSAGE_TEXCOORD;
   }
   if (operand->file >= FILE_RASTER && operand->file <= FILE_OUTPUT)
      add_port(program->outputs, &program->output_count, port);
}

static void
note_declaration(struct reference_d3d9_program *program, const struct instruction *instruction)
{
   const struct operand *operand = &instruction->destination;
   uint32_t token = instruction->literals[0];
   const struct port port = {operand->file, operand->index,   operand->mask,
                             token & 31,    token >> 16 & 15, operand->centroid};

   if (program->pixel && program->version < 30)
      note_input(program, operand, operand->centroid);
   else if (operand->file == FILE_INPUT)
      add_port(program->inputs, &program->input_count, port);
   else if (operand->file == FILE_OUTPUT)
      add_port(program->outputs, &program->output_count, port);
}

static void
note(struct reference_d3d9_program *program, const struct instruction *instruction)
{
   const struct operand *destination = &instruction->destination;
   enum opcode opcode = instruction->opcode;

   if (opcode == OP_DEF || opcode == OP_DEFI || opcode == OP_DEFB)
      program->definitions_end = program->instruction_count;
   if (opcode == OP_DCL) {
      note_declaration(program, instruction);
      return;
   }
   if (!program->pixel && program->version < 30)
      note_output(program, destination);
   if (program->pixel && program->version < 20) {
      note_input(program, destination, false);
      for (unsigned i = 0; i < MAX_SOURCES; i++)
         note_input(program, &instruction->sources[i], false);
      program->target_masks[0] = 15;
   }
   if (destination->file == FILE_TARGET)
      program->target_masks[destination->index % REFERENCE_D3D9_TARGETS] |= destination->mask;
   program->takes_derivatives |= opcode == OP_DSX || opcode == OP_DSY;
   program->writes_depth |=
      destination->file == FILE_DEPTH || opcode == OP_TEXDEPTH || opcode == OP_TEXM3X2DEPTH;
}

static bool
link_blocks(struct reference_d3d9_program *program)
{
   unsigned open[MAX_DEPTH], depth = 0;

   for (unsigned i = 0; i < program->instruction_count; i++) {
      enum opcode opcode = program->instructions[i].opcode;

      if (opcode == OP_ELSE || opcode == OP_ENDIF || opcode == OP_ENDLOOP || opcode == OP_ENDREP) {
         if (!depth)
            return false;
         program->instructions[open[--depth]].link = i;
      }
      if (opcode == OP_IF || opcode == OP_IFC || opcode == OP_ELSE || opcode == OP_LOOP ||
          opcode == OP_REP) {
         if (depth == MAX_DEPTH)
            return false;
         open[depth++] = i;
      }
   }
   return !depth;
}

static const char *
decode(struct reference_d3d9_program *program, struct reader *reader)
{
   uint32_t version = next(reader);

   program->pixel = version >> 16 == 0xffff;
   program->software = (version & 255) == 255;
   program->version = (version >> 8 & 255) * 10 + ((version & 255) < 10 ? version & 255 : 1);
   if (version >> 16 < 0xfffe || program->version < 10 || program->version > 31)
      return "this is no shader of models 1 to 3";

   while (reader->at < reader->count) {
      uint32_t token = next(reader);
      if ((token & 0xffff) == OP_COMMENT) {
         reader->at += token >> 16 & 0x7fff;
         continue;
      }

      struct instruction *instruction = &program->instructions[program->instruction_count++];
      read_instruction(reader, program->version, token, instruction);
      note(program, instruction);
      if (instruction->opcode == OP_END)
         return link_blocks(program) ? NULL : "its blocks do not nest";
   }
   return "the shader has no end";
}

struct reference_d3d9_program *
reference_d3d9_program_create(const uint32_t *tokens, size_t count, const char **refusal)
{
   struct reference_d3d9_program *program = calloc(1, sizeof(*program));

   *refusal = "out of memory";
   if (program)
      program->instructions = calloc(count + 1, sizeof(*program->instructions));
   if (program && program->instructions)
      *refusal = decode(program, &(struct reader){tokens, count});
   if (!*refusal)
      return program;

   reference_d3d9_program_destroy(program);
   return NULL;
}

void
reference_d3d9_program_destroy(struct reference_d3d9_program *program)
{
   if (program)
      free(program->instructions);
   free(program);
}
