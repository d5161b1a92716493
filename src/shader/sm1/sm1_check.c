/* SPDX-License-Identifier: MIT */

/*
 * The rules that one instruction must keep. Limits that only old hardware had, on read ports,
 * swizzles, masks and instruction slots, are not among them: such code has a clear meaning.
 */

#include "shader/sm1/sm1_code.h"

#include <string.h>

static bool
check_address(const struct sm1_version *version, const struct sm1_operand *operand,
              struct error *error)
{
   if (version->model == SM1_VS_1_1) {
      if (operand->address_file == SM1_FILE_ADDRESS && operand->address_swizzle == 0)
         return true;
      return error_set(error, "%s indexes only with a0.x", version->name);
   }
   if (operand->address_file == SM1_FILE_LOOP)
      return true;
   if (operand->address_file == SM1_FILE_ADDRESS && (version->model & SM1_VS))
      return true;
   return error_set(error, "an index must be %s", version->model & SM1_VS ? "a0 or aL" : "aL");
}

static bool
check_register(const struct sm1_version *version, const struct sm1_operand *operand, char role,
               unsigned rows, struct error *error)
{
   const struct sm1_register_range *range = sm1_find_register(version, operand);
   if (!range) {
      return error_set(error, "%s has no register %u of type %u", version->name, operand->index,
                       operand->file);
   }
   if (range->count ? operand->index + rows > sm1_register_count(version, range) : rows > 1) {
      return error_set(error, "%s has no register %s%u", version->name, range->name,
                       operand->index + rows - 1);
   }
   if (!strchr(range->roles, role))
      return error_set(error, "a register of kind %s cannot stand here", range->name);
   if (!operand->relative)
      return true;
   if (!strchr(range->roles, '[') || role == 'D')
      return error_set(error, "a register of kind %s cannot be indexed here", range->name);
   return check_address(version, operand, error);
}

static bool
check_source(const struct sm1_version *version, const struct sm1_operand *source, char role,
             unsigned rows, struct error *error)
{
   if (source->modifier >= SM1_MODIFIER_COUNT)
      return error_set(error, "unknown source modifier %u", source->modifier);

   const struct sm1_modifier_syntax *syntax = &sm1_modifiers[source->modifier];
   char modified_role = source->modifier == SM1_MODIFIER_NOT ? 'b' : 'v';
   if (!(syntax->models & version->model) || (source->modifier && role != modified_role)) {
      return error_set(error, "%s does not allow the modifier \"%s%s\" here", version->name,
                       syntax->prefix, syntax->suffix);
   }
   return check_register(version, source, role, rows, error);
}

/* The register file that an opcode must write, or -1. */
static int
required_file(const struct sm1_version *version, enum sm1_opcode opcode)
{
   switch (opcode) {
   case SM1_DEF:
      return SM1_FILE_FLOAT;
   case SM1_DEFI:
      return SM1_FILE_INTEGER;
   case SM1_DEFB:
      return SM1_FILE_BOOLEAN;
   case SM1_SETP:
      return SM1_FILE_PREDICATE;
   case SM1_MOVA:
      return SM1_FILE_ADDRESS;
   case SM1_CND:
   case SM1_CMP:
      return -1;
   default:
      return (version->model & SM1_PS_BELOW_1_4) && opcode >= SM1_TEXCOORD ? SM1_FILE_TEXTURE : -1;
   }
}

static bool
check_destination(const struct sm1_version *version, const struct sm1_instruction *instruction,
                  char role, struct error *error)
{
   const struct sm1_operand *destination = &instruction->destination;
   enum sm1_opcode opcode = instruction->form->opcode;
   if (!check_register(version, destination, role, 1, error))
      return false;

   int file = required_file(version, opcode);
   if (file >= 0 ? destination->file != file : destination->file == SM1_FILE_PREDICATE)
      return error_set(error, "the destination is the wrong kind of register");
   if (!destination->mask)
      return error_set(error, "the write mask is empty");
   if (destination->shift &&
       (!(version->model & SM1_PS_1) || !sm1_shift_words[destination->shift & 15]))
      return error_set(error, "%s cannot scale a result by 2^%d", version->name,
                       destination->shift);
   return true;
}

static bool
check_declaration(const struct sm1_instruction *instruction, struct error *error)
{
   switch (instruction->destination.file) {
   case SM1_FILE_SAMPLER:
      if (instruction->usage || instruction->usage_index ||
          (instruction->dimension && !sm1_dimension_words[instruction->dimension]))
         return error_set(error, "a sampler is 2d, cube or volume");
      return true;
   case SM1_FILE_FLOAT:
   case SM1_FILE_INTEGER:
   case SM1_FILE_BOOLEAN:
      return error_set(error, "constants are not declared");
   default:
      if (instruction->dimension)
         return error_set(error, "only a sampler has a dimension");
      if (instruction->usage >= 16 || !sm1_usage_words[instruction->usage])
         return error_set(error, "unknown usage %u", instruction->usage);
      return true;
   }
}

static bool
check_operands(const struct sm1_version *version, const struct sm1_instruction *instruction,
               struct error *error)
{
   const struct sm1_form *form = instruction->form;
   unsigned source = 0;
   for (const char *role = form->operands; *role; role++) {
      if (sm1_is_destination(*role)) {
         if (!check_destination(version, instruction, *role, error))
            return false;
      } else if (*role != 'U' && !sm1_is_literal(*role)) {
         unsigned rows = source == 1 ? sm1_matrix_rows(form->opcode) : 1;
         if (!check_source(version, &instruction->sources[source++], *role, rows, error))
            return false;
      }
   }
   if (form->opcode == SM1_DCL && !check_declaration(instruction, error))
      return false;

   if (instruction->coissue && (!(version->model & SM1_PS_1) || form->operands[0] != 'd'))
      return error_set(error, "it cannot be co-issued in %s", version->name);
   if (!instruction->predicated)
      return true;
   if (form->operands[0] != 'd' && form->operands[0] != 'k')
      return error_set(error, "it cannot be predicated");
   if (instruction->predicate.file != SM1_FILE_PREDICATE)
      return error_set(error, "the predicate must be p0");
   return check_source(version, &instruction->predicate, 'b', 1, error);
}

bool
sm1_check(const struct sm1_version *version, const struct sm1_instruction *instruction,
          struct error *error)
{
   return check_operands(version, instruction, error) ||
          error_prefix(error, "%s", instruction->form->name);
}
