/* SPDX-License-Identifier: MIT */

/* Creating a shader: its declarations, its definitions, and what it uses. */

#include "shader/sm1/sm1_shader.h"

#include "shader/sm1/sm1_state.h"
#include "shader/text.h"
#include "util/compiler.h"
#include "util/macros.h"

#include <stdlib.h>
#include <string.h>

struct scan {
   struct sm1_shader *shader;
   struct error *error;
   uint32_t declared[SM1_FILE_COUNT];
   unsigned padded_stages;
   bool indexes_floats;
};

static bool
append(struct sm1_shader *shader, const struct sm1_instruction *instruction, struct error *error)
{
   unsigned count = shader->instruction_count;
   if (count > SM1_MAX_INSTRUCTIONS)
      return error_set(error, "the shader has more than %u instructions", SM1_MAX_INSTRUCTIONS);

   /* The array is full whenever its count is a power of two. */
   if ((count & (count - 1)) == 0) {
      void *grown = realloc(shader->instructions, MAX2(2 * count, 1) * sizeof(*instruction));
      if (!grown)
         return error_no_memory(error);
      shader->instructions = grown;
   }
   shader->instructions[shader->instruction_count++] = *instruction;
   return true;
}

/* NULL for an instruction that defines nothing. */
static struct sm1_definitions *
defined_file(struct sm1_shader *shader, const struct sm1_instruction *instruction)
{
   switch (instruction->form->opcode) {
   case SM1_DEF:
      return &shader->floats;
   case SM1_DEFI:
      return &shader->integers;
   case SM1_DEFB:
      return &shader->booleans;
   default:
      return NULL;
   }
}

static bool
allocate(struct sm1_definitions *file)
{
   file->entries = file->count ? calloc(file->count, sizeof(*file->entries)) : NULL;
   return file->entries || !file->count;
}

static bool
decode(struct sm1_shader *shader, struct cursor *cursor, struct error *error)
{
   shader->version = sm1_version_from_token(cursor_read(cursor), error);
   if (!shader->version)
      return false;

   struct sm1_instruction instruction;
   do {
      size_t position = cursor->position;
      if (!sm1_decode(shader->version, cursor, &instruction, error))
         return error_prefix(error, "token %zu", position);
      if (instruction.form->opcode != SM1_COMMENT && !append(shader, &instruction, error))
         return false;

      struct sm1_definitions *file = defined_file(shader, &instruction);
      if (file)
         file->count = MAX2(file->count, instruction.destination.index + 1u);
   } while (instruction.form->opcode != SM1_END);

   return (allocate(&shader->floats) && allocate(&shader->integers) &&
           allocate(&shader->booleans)) ||
          error_no_memory(error);
}

uint8_t
sm1_input_semantic(const struct sm1_shader *shader, const struct sm1_instruction *dcl)
{
   if (shader->version->model & (SM1_VS | SM1_PS_3_0))
      return SM1_SEMANTIC(dcl->usage, dcl->usage_index);
   return SM1_SEMANTIC(dcl->destination.file == SM1_FILE_INPUT ? SM1_USAGE_COLOR
                                                               : SM1_USAGE_TEXCOORD,
                       dcl->destination.index);
}

static bool
scan_declaration(struct scan *scan, const struct sm1_instruction *dcl)
{
   struct sm1_info *info = &scan->shader->info;
   unsigned file = dcl->destination.file;
   scan->declared[file] |= 1u << dcl->destination.index;
   if (file != SM1_FILE_INPUT && file != SM1_FILE_TEXTURE)
      return true;

   uint8_t semantic = sm1_input_semantic(scan->shader, dcl);
   if (info->pixel && semantic == SM1_POSITION)
      return error_set(scan->error, "a pixel shader reads its position from vPos");
   sm1_signature_add(&info->inputs, semantic);
   return info->inputs.count <= SM1_MAX_INPUTS ||
          error_set(scan->error, "the shader has more than %u inputs", SM1_MAX_INPUTS);
}

static void
define(struct sm1_definitions *file, const struct sm1_instruction *instruction)
{
   struct sm1_definition *definition = &file->entries[instruction->destination.index];
   memcpy(definition->value, instruction->literals, sizeof(definition->value));
   memset(definition->defined, 0xff, sizeof(definition->defined));
}

static bool
needs_declaration(enum sm1_model model, enum sm1_file file)
{
   switch (file) {
   case SM1_FILE_INPUT:
   case SM1_FILE_SAMPLER:
   case SM1_FILE_MISC:
      return !(model & SM1_PS_1);
   case SM1_FILE_TEXTURE:
      return model & SM1_PS_2;
   case SM1_FILE_OUTPUT:
      return model == SM1_VS_3_0;
   default:
      return false;
   }
}

static bool
scan_register(struct scan *scan, const struct sm1_operand *operand, unsigned rows)
{
   struct sm1_info *info = &scan->shader->info;
   const struct sm1_version *version = scan->shader->version;
   unsigned index = operand->index;

   if (needs_declaration(version->model, operand->file) && !operand->relative &&
       !(scan->declared[operand->file] & 1u << index)) {
      const struct sm1_register_range *range = sm1_find_register(version, operand);
      return range->count ? error_set(scan->error, "%s%u is not declared", range->name, index)
                          : error_set(scan->error, "%s is not declared", range->name);
   }

   switch (operand->file) {
   case SM1_FILE_FLOAT:
      scan->indexes_floats |= operand->relative;
      info->float_count =
         MAX2(info->float_count, operand->relative ? SM1_MAX_VERTEX_FLOATS : index + rows);
      break;
   case SM1_FILE_INTEGER:
   case SM1_FILE_BOOLEAN:
      info->reads_integers |= index < SM1_INTEGERS;
      info->reads_software_integers |= index >= SM1_INTEGERS;
      break;
   case SM1_FILE_SAMPLER:
      info->samplers |= 1u << index;
      break;
   case SM1_FILE_COLOR_OUT:
      info->color_outputs |= 1u << index;
      break;
   case SM1_FILE_DEPTH_OUT:
      info->writes_depth = true;
      break;
   case SM1_FILE_INPUT:
      if (version->model & SM1_PS_1)
         sm1_signature_add(&info->inputs, SM1_SEMANTIC(SM1_USAGE_COLOR, index));
      break;
   case SM1_FILE_TEXTURE:
      if (version->model == SM1_PS_1_4)
         sm1_signature_add(&info->inputs, SM1_TEXCOORD(index));
      break;
   default:
      break;
   }
   return true;
}

/* In model 1, the destination of a texture instruction also names its sampler and coordinates. */
static bool
scan_stage(struct scan *scan, const struct sm1_instruction *instruction)
{
   struct sm1_info *info = &scan->shader->info;
   unsigned stage = instruction->destination.index, pads = 0;
   bool samples = true, interpolates = scan->shader->version->model != SM1_PS_1_4;

   switch (instruction->form->opcode) {
   case SM1_TEX:
   case SM1_TEXBEM:
   case SM1_TEXBEML:
   case SM1_TEXDP3TEX:
      break;
   case SM1_TEXREG2AR:
   case SM1_TEXREG2GB:
   case SM1_TEXREG2RGB:
      interpolates = false;
      break;
   case SM1_TEXM3X2PAD:
   case SM1_TEXM3X3PAD:
      scan->padded_stages |= 1u << stage;
      FALLTHROUGH;
   case SM1_TEXCOORD:
   case SM1_TEXKILL:
   case SM1_TEXDP3:
      samples = false;
      break;
   case SM1_TEXM3X2DEPTH:
      pads = 1;
      FALLTHROUGH;
   case SM1_TEXDEPTH:
      samples = false;
      info->writes_depth = true;
      break;
   case SM1_TEXM3X2TEX:
      pads = 1;
      break;
   case SM1_TEXM3X3:
      samples = false;
      FALLTHROUGH;
   case SM1_TEXM3X3TEX:
   case SM1_TEXM3X3SPEC:
   case SM1_TEXM3X3VSPEC:
      pads = 2;
      break;
   default:
      return true;
   }

   if (stage < pads || (~scan->padded_stages >> (stage - pads) & BITFIELD_MASK(pads)))
      return error_set(scan->error, "it needs a pad on each of the %u stages before it", pads);
   if (samples)
      info->samplers |= 1u << stage;
   if (interpolates)
      sm1_signature_add(&info->inputs, SM1_TEXCOORD(stage));
   return true;
}

static bool
scan_instruction(struct scan *scan, const struct sm1_instruction *instruction)
{
   struct sm1_shader *shader = scan->shader;
   struct sm1_definitions *file = defined_file(shader, instruction);

   if (instruction->form->opcode == SM1_DCL)
      return scan_declaration(scan, instruction);
   if (file) {
      define(file, instruction);
      return true;
   }

   if (instruction->destination.mask && !scan_register(scan, &instruction->destination, 1))
      return false;
   for (unsigned i = 0; i < instruction->source_count; i++) {
      unsigned rows = i == 1 ? sm1_matrix_rows(instruction->form->opcode) : 1;
      if (!scan_register(scan, &instruction->sources[i], rows))
         return false;
   }
   return !(shader->version->model & SM1_PS_1) || scan_stage(scan, instruction);
}

static bool
scan_shader(struct sm1_shader *shader, struct error *error)
{
   struct sm1_info *info = &shader->info;
   info->pixel = shader->version->model & SM1_PS;
   info->color_outputs = (shader->version->model & SM1_PS_1) != 0;

   struct scan scan = {.shader = shader, .error = error};
   for (unsigned i = 0; i < shader->instruction_count; i++) {
      if (!scan_instruction(&scan, &shader->instructions[i]))
         return error_prefix(error, "instruction %u, %s", i + 1,
                             shader->instructions[i].form->name);
   }

   if (scan.indexes_floats) {
      info->definitions = shader->floats.entries;
      info->definitions_bytes = shader->floats.count * sizeof(*shader->floats.entries);
   }
   return true;
}

struct sm1_shader *
sm1_shader_create(const void *code, size_t bytes, struct error *error)
{
   struct sm1_shader *shader = calloc(1, sizeof(*shader));
   if (!shader) {
      error_no_memory(error);
      return NULL;
   }

   struct cursor cursor = {.tokens = code,
                           .end = MIN2(bytes, SHADER_MAX_CODE_BYTES) / sizeof(uint32_t)};
   if (decode(shader, &cursor, error) && scan_shader(shader, error) &&
       sm1_validate_flow(shader, error))
      return shader;

   sm1_shader_destroy(shader);
   return NULL;
}

void
sm1_shader_destroy(struct sm1_shader *shader)
{
   if (!shader)
      return;
   free(shader->labels);
   free(shader->floats.entries);
   free(shader->integers.entries);
   free(shader->booleans.entries);
   free(shader->instructions);
   free(shader);
}

const struct sm1_info *
sm1_shader_info(const struct sm1_shader *shader)
{
   return &shader->info;
}
