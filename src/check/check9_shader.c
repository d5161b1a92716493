/* SPDX-License-Identifier: MIT */

/* What a shader takes from its neighbours and from the samplers. */

#include "check/check9.h"

#include <string.h>

#include "shader/sm1/sm1_code.h"
#include "shader/sm1/sm1_stage.h"

struct scan {
   struct check9_shader *shader;
   enum sm1_model model;

   /* A file is 0 for v# and 1 for t#. Each has a mask of the registers that are read. */
   uint32_t read[2];
   struct {
      uint8_t semantic, file, index;
   } inputs[2 * CHECK9_REGISTERS];
   unsigned input_count;

   int depth; /* of branches and loops; subroutines count as one */
};

bool
check9_has_semantic(const struct check9_semantics *list, uint8_t semantic)
{
   return memchr(list->semantics, semantic, list->count);
}

static void
add_semantic(struct check9_semantics *list, uint8_t semantic)
{
   if (list->count < sizeof(list->semantics) && !check9_has_semantic(list, semantic))
      list->semantics[list->count++] = semantic;
}

static void
scan_declaration(struct scan *scan, const struct sm1_instruction *dcl)
{
   const unsigned file = dcl->destination.file, index = dcl->destination.index % CHECK9_REGISTERS;
   const uint8_t semantic =
      scan->model & SM1_PS_2
         ? SM1_SEMANTIC(file == SM1_FILE_INPUT ? SM1_USAGE_COLOR : SM1_USAGE_TEXCOORD, index)
         : SM1_SEMANTIC(dcl->usage, dcl->usage_index);

   if (file == SM1_FILE_SAMPLER) {
      scan->shader->types[index] = dcl->dimension;
   } else if (file == SM1_FILE_OUTPUT) {
      add_semantic(&scan->shader->outputs, semantic);
   } else if ((file == SM1_FILE_INPUT || file == SM1_FILE_TEXTURE) &&
              scan->input_count < 2 * CHECK9_REGISTERS) {
      scan->inputs[scan->input_count].semantic = semantic;
      scan->inputs[scan->input_count].file = file == SM1_FILE_TEXTURE;
      scan->inputs[scan->input_count++].index = index;
   }
}

/* Behind a branch, what another draw has left in a sampler may never be read. */
static void
add_sampler(struct scan *scan, unsigned index)
{
   if (!scan->depth)
      scan->shader->samplers |= 1u << index % CHECK9_SAMPLERS;
}

static void
scan_source(struct scan *scan, const struct sm1_operand *source)
{
   if (source->file == SM1_FILE_SAMPLER)
      add_sampler(scan, source->index);
   if (source->file == SM1_FILE_INPUT || source->file == SM1_FILE_TEXTURE) {
      scan->read[source->file == SM1_FILE_TEXTURE] |=
         source->relative ? UINT32_MAX : 1u << source->index % CHECK9_REGISTERS;
   }
}

static void
scan_opcode(struct scan *scan, const struct sm1_instruction *instruction)
{
   switch (instruction->form->opcode) {
   case SM1_IF:
   case SM1_IFC:
   case SM1_LOOP:
   case SM1_REP:
   case SM1_RET:
      scan->depth++;
      break;
   case SM1_ENDIF:
   case SM1_ENDLOOP:
   case SM1_ENDREP:
      scan->depth--;
      break;
   case SM1_TEXKILL:
      scan_source(scan, &instruction->destination);
      break;
   case SM1_TEX:
   case SM1_TEXBEM:
   case SM1_TEXBEML:
   case SM1_TEXREG2AR:
   case SM1_TEXREG2GB:
   case SM1_TEXREG2RGB:
   case SM1_TEXDP3TEX:
   case SM1_TEXM3X2TEX:
   case SM1_TEXM3X3TEX:
   case SM1_TEXM3X3SPEC:
   case SM1_TEXM3X3VSPEC:
      /* In model 1, the destination names the sampler. */
      if (scan->model & SM1_PS_1)
         add_sampler(scan, instruction->destination.index);
      break;
   default:
      break;
   }
}

static void
scan_instruction(struct scan *scan, const struct sm1_instruction *instruction)
{
   const struct sm1_operand *to = &instruction->destination;

   if (instruction->form->opcode == SM1_DCL) {
      scan_declaration(scan, instruction);
      return;
   }
   scan_opcode(scan, instruction);
   for (unsigned i = 0; i < instruction->source_count; i++)
      scan_source(scan, &instruction->sources[i]);
   if (to->mask && scan->model & SM1_VS_BELOW_3 &&
       (to->file == SM1_FILE_OUTPUT || to->file == SM1_FILE_ATTRIBUTE_OUT)) {
      add_semantic(&scan->shader->outputs,
                   SM1_SEMANTIC(to->file == SM1_FILE_OUTPUT ? SM1_USAGE_TEXCOORD : SM1_USAGE_COLOR,
                                to->index % CHECK9_REGISTERS));
   }
}

void
check9_shader_init(struct check9_shader *shader, const uint32_t *tokens, size_t count)
{
   struct cursor cursor = {tokens, 0, count};
   struct error ignored;
   const struct sm1_version *version = sm1_version_from_token(cursor_read(&cursor), &ignored);

   *shader = (struct check9_shader){0};
   if (!version)
      return;

   struct scan scan = {shader, version->model};
   struct sm1_instruction instruction;

   shader->major = version->token >> 8 & 0xff;
   while (sm1_decode(version, &cursor, &instruction, &ignored) &&
          instruction.form->opcode != SM1_END)
      scan_instruction(&scan, &instruction);

   /* Windows wants an element for each input that a vertex shader declares, read or not. */
   for (unsigned i = 0; i < scan.input_count; i++) {
      if (scan.model & SM1_VS || scan.read[scan.inputs[i].file] & 1u << scan.inputs[i].index)
         add_semantic(&shader->inputs, scan.inputs[i].semantic);
   }
}
