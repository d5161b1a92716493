/* SPDX-License-Identifier: MIT */

/* Instructions from tokens, and back. */

#include "shader/sm4/instruction.h"

#include <stddef.h>
#include <string.h>

enum index_representation {
   INDEX_IMMEDIATE = 0,
   INDEX_RELATIVE = 2,
   INDEX_IMMEDIATE_PLUS_RELATIVE = 3,
};

#define OPERAND_MODIFIERS 1 /* the one kind of extended operand token */

static uint32_t
field(uint32_t token, unsigned shift, unsigned bits)
{
   return token >> shift & ((1u << bits) - 1);
}

static bool
is_operand_kind(char letter)
{
   return strchr("FIDfidxtslmrWRc", letter);
}

char
sm4_operand_kind(enum sm4_opcode opcode, unsigned operand)
{
   const char *form = sm4_opcodes[opcode].form;

   while (*form && !(is_operand_kind(*form) && operand-- == 0))
      form++;
   return *form;
}

void
sm4_operand_init(struct sm4_operand *operand, enum sm4_file file, enum sm4_selection selection)
{
   *operand = (struct sm4_operand){.file = file, .selection = selection, .mask = 0x1};
   if (selection == SM4_SELECT_SCALAR)
      return;

   operand->mask = 0xf;
   for (unsigned i = 0; i < 4; i++)
      operand->swizzle[i] = i;
}

static unsigned
immediate_tokens(const struct sm4_operand *operand)
{
   if (operand->file != SM4_FILE_IMMEDIATE32 && operand->file != SM4_FILE_IMMEDIATE64)
      return 0;
   if (operand->selection != SM4_SELECT_SCALAR)
      return 4;
   return operand->file == SM4_FILE_IMMEDIATE64 ? 2 : 1;
}

static bool
decode_selection(uint32_t token, struct sm4_operand *operand, struct error *error)
{
   uint32_t file = field(token, 12, 8), components = field(token, 0, 2), mode = field(token, 2, 2);

   if (file >= SM4_FILE_COUNT || !sm4_files[file].name)
      return error_set(error, "unknown register type %u", file);
   if (components == 3 || (components == 2 && mode == 3))
      return error_set(error, "an operand has an invalid choice of components");

   sm4_operand_init(operand, file, components == 2 ? SM4_SELECT_MASK + mode : components);
   if (operand->selection == SM4_SELECT_MASK) {
      operand->mask = field(token, 4, 4);
   } else if (operand->selection > SM4_SELECT_MASK) {
      for (unsigned i = 0; i < 4; i++)
         operand->swizzle[i] =
            field(token, operand->selection == SM4_SELECT_ONE ? 4 : 4 + 2 * i, 2);
   }
   return true;
}

static bool
decode_operand(struct cursor *cursor, struct sm4_instruction *instruction,
               struct sm4_operand *operand, struct error *error)
{
   uint32_t token = cursor_read(cursor);

   if (!decode_selection(token, operand, error))
      return false;

   for (uint32_t extension = token; extension & SM4_EXTENDED;) {
      extension = cursor_read(cursor);
      if (field(extension, 0, 6) == OPERAND_MODIFIERS) {
         operand->negate = field(extension, 6, 1);
         operand->absolute = field(extension, 7, 1);
         operand->precision = field(extension, 14, 3);
      }
   }

   operand->dimensions = field(token, 20, 2);
   for (unsigned i = 0; i < operand->dimensions; i++) {
      enum index_representation representation = field(token, 22 + 3 * i, 3);

      if (representation == INDEX_IMMEDIATE || representation == INDEX_IMMEDIATE_PLUS_RELATIVE)
         operand->index[i].offset = cursor_read(cursor);
      else if (representation != INDEX_RELATIVE)
         return error_set(error, "an index has the unsupported representation %u", representation);

      if (representation == INDEX_IMMEDIATE)
         continue;
      if (instruction->address_count == SM4_MAX_ADDRESSES)
         return error_set(error, "more than %d relative indices", SM4_MAX_ADDRESSES);

      struct sm4_operand *address = &instruction->addresses[instruction->address_count++];
      operand->index[i].address = address;
      if (!decode_operand(cursor, instruction, address, error))
         return false;
   }

   for (unsigned i = 0; i < immediate_tokens(operand); i++)
      operand->value[i] = cursor_read(cursor);
   return true;
}

void
sm4_encode_operand(const struct sm4_operand *operand, struct buffer *tokens)
{
   uint32_t token = operand->file << 12 | operand->dimensions << 20;

   if (operand->selection < SM4_SELECT_MASK)
      token |= operand->selection;
   else
      token |= 2 | (operand->selection - SM4_SELECT_MASK) << 2;

   if (operand->selection == SM4_SELECT_MASK)
      token |= operand->mask << 4;
   if (operand->selection == SM4_SELECT_ONE)
      token |= operand->swizzle[0] << 4;
   for (unsigned i = 0; i < 4 && operand->selection == SM4_SELECT_SWIZZLE; i++)
      token |= operand->swizzle[i] << (4 + 2 * i);

   size_t start = buffer_token(tokens, token);
   uint32_t modifiers = operand->negate << 6 | operand->absolute << 7 | operand->precision << 14;
   if (modifiers) {
      buffer_token_or(tokens, start, SM4_EXTENDED);
      buffer_token(tokens, OPERAND_MODIFIERS | modifiers);
   }

   for (unsigned i = 0; i < operand->dimensions; i++) {
      const struct sm4_index *index = &operand->index[i];

      if (index->offset || !index->address)
         buffer_token(tokens, index->offset);
      if (index->address) {
         uint32_t representation = index->offset ? INDEX_IMMEDIATE_PLUS_RELATIVE : INDEX_RELATIVE;
         buffer_token_or(tokens, start, representation << (22 + 3 * i));
         sm4_encode_operand(index->address, tokens);
      }
   }
   buffer_append(tokens, operand->value, immediate_tokens(operand) * sizeof(uint32_t));
}

static void
decode_extension(uint32_t token, struct sm4_instruction *instruction)
{
   enum sm4_extension kind = field(token, 0, 6);

   switch (kind) {
   case SM4_EXTENSION_OFFSETS:
      for (unsigned i = 0; i < 3; i++)
         instruction->offsets[i] = (int8_t)((int)(field(token, 9 + 4 * i, 4) ^ 8) - 8);
      break;
   case SM4_EXTENSION_DIMENSION:
      instruction->dimension = field(token, 6, 5);
      instruction->stride_bytes = field(token, 11, 12);
      break;
   case SM4_EXTENSION_RETURN_TYPE:
      instruction->return_types = field(token, 6, 16);
      break;
   default:
      return;
   }
   instruction->extensions |= 1 << kind;
}

static void
encode_extensions(const struct sm4_instruction *instruction, size_t previous, struct buffer *tokens)
{
   uint32_t contents[] = {
      [SM4_EXTENSION_DIMENSION] = instruction->dimension << 6 | instruction->stride_bytes << 11,
      [SM4_EXTENSION_RETURN_TYPE] = instruction->return_types << 6,
   };
   for (unsigned i = 0; i < 3; i++)
      contents[SM4_EXTENSION_OFFSETS] |= (instruction->offsets[i] & 0xf) << (9 + 4 * i);

   for (unsigned kind = SM4_EXTENSION_OFFSETS; kind <= SM4_EXTENSION_RETURN_TYPE; kind++) {
      if (instruction->extensions & 1 << kind) {
         buffer_token_or(tokens, previous, SM4_EXTENDED);
         previous = buffer_token(tokens, kind | contents[kind]);
      }
   }
}

/* These may outgrow the opcode token's length field, and then have a length token. */
static bool
may_be_long(enum sm4_opcode opcode)
{
   return opcode == SM4_OP_DCL_FUNCTION_TABLE || opcode == SM4_OP_DCL_INTERFACE;
}

static uint64_t
words_needed(const struct sm4_instruction *instruction)
{
   const uint32_t *words = instruction->words;
   uint64_t count = 0;

   for (const char *form = sm4_opcodes[instruction->opcode].form; *form; form++) {
      if (*form == 'C')
         count += 2 + (uint64_t)(instruction->word_count >= 2 ? words[1] : 0);
      else if (*form == 'P')
         count += 3 + (instruction->word_count >= 3 ? words[2] & 0xffff : 0);
      else if (*form == 'A')
         count += 2;
      else if (strchr("nevTBc", *form))
         count++;
   }
   return count;
}

static void
take_words(struct cursor *cursor, size_t count, struct sm4_instruction *instruction)
{
   struct cursor words = cursor_take(cursor, count);

   instruction->words = words.tokens + words.position;
   instruction->word_count = cursor_left(&words);
}

static bool
decode_body(struct cursor *body, struct sm4_instruction *instruction, struct error *error)
{
   if (instruction->opcode == SM4_OP_FCALL)
      take_words(body, 1, instruction);

   while (sm4_operand_kind(instruction->opcode, instruction->operand_count)) {
      struct sm4_operand *operand = &instruction->operands[instruction->operand_count++];
      if (!decode_operand(body, instruction, operand, error))
         return false;
   }

   /* The compiler pads some instructions, so spare tokens are no error. */
   if (instruction->opcode != SM4_OP_FCALL)
      take_words(body, cursor_left(body), instruction);
   if (body->overrun || instruction->word_count < words_needed(instruction))
      return error_set(error, "the instruction is too short for its operands");
   return true;
}

bool
sm4_decode(struct cursor *cursor, struct sm4_instruction *instruction, struct error *error)
{
   size_t start = cursor->position;
   uint32_t token = cursor_read(cursor), opcode = token & SM4_OPCODE_MASK;

   if (opcode >= SM4_OP_COUNT || !sm4_opcodes[opcode].name)
      return error_set(error, "token %zu: unknown opcode %u", start, opcode);

   memset(instruction, 0, offsetof(struct sm4_instruction, operands));
   instruction->opcode = opcode;
   instruction->controls = token >> SM4_CONTROLS_SHIFT;
   if (opcode != SM4_OP_CUSTOM_DATA)
      instruction->controls &= SM4_CONTROLS_MASK;

   size_t length = field(token, SM4_LENGTH_SHIFT, 7);
   if (opcode == SM4_OP_CUSTOM_DATA || (may_be_long(opcode) && token & SM4_EXTENDED)) {
      length = cursor_read(cursor);
      token = 0;
   }

   size_t header = cursor->position - start;
   const char *name = opcode == SM4_OP_CUSTOM_DATA ? "custom data" : sm4_opcodes[opcode].name;
   if (length < header)
      return error_set(error, "token %zu: %s has the impossible length %zu", start, name, length);

   struct cursor body = cursor_take(cursor, length - header);
   if (cursor->overrun)
      return error_set(error, "token %zu: %s runs past the end of the shader", start, name);

   while (token & SM4_EXTENDED) {
      token = cursor_read(&body);
      decode_extension(token, instruction);
   }
   return decode_body(&body, instruction, error) ||
          error_prefix(error, "token %zu: %s", start, name);
}

void
sm4_encode(const struct sm4_instruction *instruction, struct buffer *tokens)
{
   size_t words_bytes = instruction->word_count * sizeof(uint32_t);
   size_t start =
      buffer_token(tokens, instruction->opcode | instruction->controls << SM4_CONTROLS_SHIFT);

   if (instruction->opcode == SM4_OP_CUSTOM_DATA || instruction->word_count >= SM4_MAX_LENGTH) {
      buffer_token_or(tokens, start, may_be_long(instruction->opcode) ? SM4_EXTENDED : 0);
      buffer_token(tokens, 2 + instruction->word_count);
      buffer_append(tokens, instruction->words, words_bytes);
      return;
   }

   encode_extensions(instruction, start, tokens);
   if (instruction->opcode == SM4_OP_FCALL)
      buffer_append(tokens, instruction->words, words_bytes);
   for (unsigned i = 0; i < instruction->operand_count; i++)
      sm4_encode_operand(&instruction->operands[i], tokens);
   if (instruction->opcode != SM4_OP_FCALL)
      buffer_append(tokens, instruction->words, words_bytes);

   buffer_token_or(tokens, start, (buffer_token_count(tokens) - start) << SM4_LENGTH_SHIFT);
}

bool
sm4_decode_header(const uint32_t *tokens, size_t count, struct sm4_version *version,
                  struct cursor *cursor, struct error *error)
{
   if (count < SM4_HEADER_TOKENS)
      return error_set(error, "the shader ends inside its header");

   *version =
      (struct sm4_version){tokens[0] >> 16, field(tokens[0], 4, 12), field(tokens[0], 0, 4)};
   bool known = version->major == 4 ? version->minor <= 1 : version->major == 5 && !version->minor;
   if (!known || version->stage >= SHADER_STAGES)
      return error_set(error, "0x%08x is not the version token of shader model 4.0, 4.1 or 5.0",
                       tokens[0]);

   if (tokens[1] < SM4_HEADER_TOKENS || tokens[1] > count)
      return error_set(error, "the shader claims %u tokens, but has %zu", tokens[1], count);

   *cursor = (struct cursor){tokens, SM4_HEADER_TOKENS, tokens[1], false};
   return true;
}
