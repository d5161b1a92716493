/* SPDX-License-Identifier: MIT */

#include "shader/sm4/instruction.h"

#include <stdlib.h>
#include <string.h>

/* Deeper nesting is not indented further, so that text stays in proportion to bytecode. */
#define MAX_INDENT 32

static void print_operand(struct buffer *text, const struct sm4_operand *operand, char kind);

static void
print_name(struct buffer *text, const struct name *names, uint32_t value)
{
   const char *name = name_of(names, value);

   if (name)
      buffer_printf(text, "%s", name);
   else
      buffer_printf(text, "%u", value);
}

/* Untyped bits are shown as a float if they look like an everyday one. */
static void
print_literal(struct buffer *text, uint32_t bits, char kind)
{
   unsigned exponent = bits >> 23 & 0xff;

   if (kind == 'f' || (kind == 'x' && exponent > 96 && exponent < 160))
      buffer_print_float(text, bits);
   else if (bits + 0x10000 <= 0x20000)
      buffer_printf(text, "%d", (int32_t)bits);
   else
      buffer_printf(text, "0x%08x", bits);
}

static void
print_immediate(struct buffer *text, const struct sm4_operand *operand, char kind)
{
   unsigned width = operand->file == SM4_FILE_IMMEDIATE64 ? 2 : 1;
   unsigned count = operand->selection == SM4_SELECT_SCALAR ? width : 4;

   for (unsigned i = 0; i < count; i += width) {
      buffer_printf(text, i ? ", " : "(");
      if (width == 1)
         print_literal(text, operand->value[i], kind);
      else
         buffer_print_double(text, (uint64_t)operand->value[i + 1] << 32 | operand->value[i]);
   }
   buffer_printf(text, ")");
}

static void
print_mask(struct buffer *text, unsigned mask)
{
   for (unsigned i = 0; i < 4; i++) {
      if (mask & 1 << i)
         buffer_append(text, &"xyzw"[i], 1);
   }
}

static void
print_indices(struct buffer *text, const struct sm4_operand *operand)
{
   enum sm4_file file = operand->file;
   bool is_array = file == SM4_FILE_IMMEDIATE_CONSTANTS || file == SM4_FILE_THIS ||
                   file == SM4_FILE_INPUT_CONTROL_POINT || file == SM4_FILE_OUTPUT_CONTROL_POINT ||
                   (file == SM4_FILE_INPUT && operand->dimensions > 1);

   for (unsigned i = 0; i < operand->dimensions; i++) {
      const struct sm4_index *index = &operand->index[i];

      if (index->address) {
         buffer_printf(text, "[");
         print_operand(text, index->address, 'i');
         buffer_printf(text, " + %d]", (int32_t)index->offset);
      } else {
         buffer_printf(text, i || is_array ? "[%u]" : "%u", index->offset);
      }
   }
}

static void
print_components(struct buffer *text, const struct sm4_operand *operand)
{
   if (operand->selection < SM4_SELECT_MASK)
      return;

   buffer_printf(text, ".");
   if (operand->selection == SM4_SELECT_MASK) {
      print_mask(text, operand->mask);
      return;
   }
   for (unsigned i = 0; i < (operand->selection == SM4_SELECT_ONE ? 1 : 4); i++)
      buffer_append(text, &"xyzw"[operand->swizzle[i]], 1);
}

static void
print_operand(struct buffer *text, const struct sm4_operand *operand, char kind)
{
   bool declares_constants = kind == 'R' && operand->file == SM4_FILE_CONSTANT_BUFFER;
   const char *bar = operand->absolute ? "|" : "";

   buffer_printf(text, "%s%s%s", operand->negate ? "-" : "", bar,
                 declares_constants ? "CB" : sm4_files[operand->file].name);
   if (operand->file == SM4_FILE_IMMEDIATE32 || operand->file == SM4_FILE_IMMEDIATE64) {
      print_immediate(text, operand, kind);
   } else {
      print_indices(text, operand);
      if (!declares_constants)
         print_components(text, operand);
   }
   if (operand->precision) {
      buffer_printf(text, " {");
      print_name(text, sm4_precisions, operand->precision);
      buffer_printf(text, "}");
   }
   buffer_printf(text, "%s", bar);
}

static void
print_return_types(struct buffer *text, uint32_t types)
{
   for (unsigned i = 0; i < 4; i++) {
      buffer_printf(text, i ? "," : "(");
      print_name(text, sm4_return_types, types >> (4 * i) & 0xf);
   }
   buffer_printf(text, ")");
}

static void
print_extensions(struct buffer *text, const struct sm4_instruction *instruction)
{
   bool offsets = instruction->extensions & 1 << SM4_EXTENSION_OFFSETS;
   bool indexable = instruction->extensions & 1 << SM4_EXTENSION_DIMENSION;

   buffer_printf(text, "%s%s", offsets ? "_aoffimmi" : "", indexable ? "_indexable" : "");
   if (offsets)
      buffer_printf(text, "(%d,%d,%d)", instruction->offsets[0], instruction->offsets[1],
                    instruction->offsets[2]);
   if (indexable) {
      buffer_printf(text, "(");
      print_name(text, sm4_dimensions, instruction->dimension);
      buffer_printf(text, instruction->stride_bytes ? ", stride=%u)" : ")",
                    instruction->stride_bytes);
      print_return_types(text, instruction->return_types);
   }
}

static void
print_mnemonic(struct buffer *text, const struct sm4_instruction *instruction)
{
   const struct sm4_opcode_info *info = &sm4_opcodes[instruction->opcode];
   uint32_t controls = instruction->controls;

   buffer_printf(text, "%s", info->name);
   print_extensions(text, instruction);

   if (info->suffixes & SM4_SUFFIXES_DIMENSION) {
      enum shader_dimension dimension = controls & SM4_DIMENSION_MASK;

      buffer_printf(text, "_");
      print_name(text, sm4_dimensions, dimension);
      if (dimension == SHADER_DIMENSION_2D_MS || dimension == SHADER_DIMENSION_2D_MS_ARRAY)
         buffer_printf(text, "(%u)", controls >> SM4_SAMPLES_SHIFT);
   }

   for (const struct sm4_suffix *suffix = sm4_suffixes; suffix->text; suffix++) {
      if (info->suffixes & suffix->family && (controls & suffix->mask) == suffix->value)
         buffer_printf(text, "_%s", suffix->text);
   }

   unsigned precise = sm4_is_declaration(instruction->opcode) ? 0 : controls >> SM4_PRECISE_SHIFT;
   if (precise == 0xf) {
      buffer_printf(text, " [precise]");
   } else if (precise) {
      buffer_printf(text, " [precise(");
      print_mask(text, precise);
      buffer_printf(text, ")]");
   }
}

static void
print_flags(struct buffer *text, const struct name *names, uint32_t flags)
{
   for (const char *separator = ""; names->text; names++) {
      if (flags & names->value) {
         buffer_printf(text, "%s%s", separator, names->text);
         separator = " | ";
      }
   }
}

static void
print_list(struct buffer *text, const char *prefix, const uint32_t *words, size_t count)
{
   buffer_printf(text, " = {");
   for (size_t i = 0; i < count; i++)
      buffer_printf(text, "%s%s%u", i ? ", " : "", prefix, words[i]);
   buffer_printf(text, "}");
}

static void
print_form(struct buffer *text, const struct sm4_instruction *instruction)
{
   const struct sm4_opcode_info *info = &sm4_opcodes[instruction->opcode];
   const struct sm4_operand *operand = instruction->operands;
   const uint32_t *word = instruction->words;

   for (const char *form = info->form; *form; form++) {
      if (form == info->form)
         buffer_printf(text, " ");

      switch (*form) {
      case ',':
         buffer_printf(text, ", ");
         break;
      case ' ':
         if (form[-1] != 'k' || instruction->controls)
            buffer_printf(text, " ");
         break;
      case 'k':
         print_name(text, info->control_names, instruction->controls);
         break;
      case 'K':
         print_flags(text, info->control_names, instruction->controls);
         break;
      case '#':
         buffer_printf(text, "%u", instruction->controls);
         break;
      case 'n':
         buffer_printf(text, "%u", *word++);
         break;
      case 'e':
         buffer_printf(text, "l(");
         buffer_print_float(text, *word++);
         buffer_printf(text, ")");
         break;
      case 'v':
         print_name(text, sm4_system_values, *word++);
         break;
      case 'T':
         print_return_types(text, *word++);
         break;
      case 'A':
         buffer_printf(text, "x%u[%u]", word[0], word[1]);
         word += 2;
         break;
      case 'B':
         buffer_printf(text, "fb%u", word[0]);
         break;
      case 'C':
         buffer_printf(text, "ft%u", word[0]);
         print_list(text, "fb", word + 2, word[1]);
         break;
      case 'P':
         buffer_printf(text, "fp%u[%u][%u]", word[0], word[2] >> 16, word[1]);
         print_list(text, "ft", word + 3, word[2] & 0xffff);
         break;
      case 'c':
         print_operand(text, operand, *form);
         buffer_printf(text, "[%u]", word[0]);
         break;
      default:
         print_operand(text, operand++, *form);
         break;
      }
   }
}

void
sm4_print_instruction(struct buffer *text, const struct sm4_instruction *instruction)
{
   print_mnemonic(text, instruction);
   print_form(text, instruction);
}

static void
print_immediate_constants(struct buffer *text, const struct sm4_instruction *instruction)
{
   buffer_printf(text, "%s {", sm4_opcodes[SM4_OP_CUSTOM_DATA].name);
   for (size_t i = 0; i < instruction->word_count; i++) {
      if (i % 4 == 0)
         buffer_printf(text, i ? ",\n%30s{ " : "%1s{ ", "");
      print_literal(text, instruction->words[i], 'x');
      buffer_printf(text, i % 4 == 3 ? "}" : ", ");
   }
   buffer_printf(text, " }");
}

static bool
assembles_to(const struct buffer *line, const uint32_t *tokens, size_t count)
{
   struct buffer again = {0};
   struct error ignored;
   struct lexer lexer;

   lexer_init(&lexer, line->data, line->size_bytes, &ignored);
   bool same = sm4_assemble_instruction(&lexer, &again) && buffer_token_count(&again) == count &&
               again.data && !memcmp(again.data, tokens, again.size_bytes);
   free(again.data);
   return same;
}

/* Where the syntax cannot say every bit, such as padding or debug data, the tokens are listed. */
static void
print_instruction(struct buffer *text, const struct sm4_instruction *instruction,
                  const uint32_t *tokens, size_t count)
{
   struct buffer line = {0};

   if (instruction->opcode != SM4_OP_CUSTOM_DATA) {
      sm4_print_instruction(&line, instruction);
   } else if (instruction->controls == SM4_IMMEDIATE_CONSTANTS &&
              instruction->word_count % 4 == 0) {
      print_immediate_constants(&line, instruction);
   } else {
      buffer_printf(&line, "custom data");
   }

   if (line.failed) {
      text->failed = true;
   } else if (assembles_to(&line, tokens, count)) {
      buffer_printf(text, "%s\n", (char *)line.data);
   } else {
      for (size_t i = 0; i < count; i++)
         buffer_printf(text, i ? ", 0x%08x" : "tokens 0x%08x", tokens[i]);
      buffer_printf(text, " // %.*s\n", (int)strcspn(line.data, "\n"), (char *)line.data);
   }
   free(line.data);
}

bool
sm4_disassemble(const uint32_t *tokens, size_t count, struct buffer *text, struct error *error)
{
   struct sm4_instruction instruction;
   struct sm4_version version;
   struct cursor cursor;
   int depth = 0;

   if (!sm4_decode_header(tokens, count, &version, &cursor, error))
      return false;

   buffer_printf(text, "%s_%u_%u\n", name_of(sm4_stages, version.stage), version.major,
                 version.minor);
   while (cursor_left(&cursor)) {
      size_t start = cursor.position;
      if (!sm4_decode(&cursor, &instruction, error))
         return false;

      enum sm4_opcode op = instruction.opcode;
      if (depth && (op == SM4_OP_ELSE || op == SM4_OP_ENDIF || op == SM4_OP_ENDLOOP ||
                    op == SM4_OP_ENDSWITCH))
         depth--;
      buffer_printf(text, "%*s", 2 * (depth < MAX_INDENT ? depth : MAX_INDENT), "");
      print_instruction(text, &instruction, tokens + start, cursor.position - start);
      if (op == SM4_OP_IF || op == SM4_OP_ELSE || op == SM4_OP_LOOP || op == SM4_OP_SWITCH)
         depth++;
   }
   return true;
}
