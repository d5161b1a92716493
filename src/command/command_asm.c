/* SPDX-License-Identifier: MIT */

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "command/command.h"
#include "shader/text.h"

enum {
   OPTION_OUTPUT,
   OPTION_TOKENS,
   OPTION_SHADER,
};

static const char *
input_path(const struct arguments *arguments)
{
   return strcmp(arguments->operands[0], "-") ? arguments->operands[0] : "/dev/stdin";
}

static int
run_asm(const struct arguments *arguments, struct error *error)
{
   const char *path = input_path(arguments), *output = arguments->values[OPTION_OUTPUT];
   const enum shader_packaging packaging =
      arguments->values[OPTION_TOKENS] ? SHADER_TOKENS : SHADER_CONTAINER;
   struct shader_code code = {0};
   unsigned number = 0;
   size_t size_B;

   if (!command_parse_unsigned("shader", arguments->values[OPTION_SHADER], 1, INT_MAX, &number,
                               error))
      return COMMAND_ERROR;
   if (!output)
      return command_status(error_set(error, "name the output with -o FILE, or -o - for a pipe"));

   char *text = file_read(path, SHADER_MAX_TEXT_BYTES, &size_B, error);
   if (!text)
      return COMMAND_ERROR;

   const bool assembled =
      (!shader_text_is_utf16(text, size_B) || shader_text_decode_utf16(&text, &size_B, error)) &&
      shader_assemble_numbered(text, size_B, number, packaging, &code, error);
   const bool done = assembled
                        ? command_write(output, code.tokens, code.count * sizeof(uint32_t), error)
                        : error_prefix(error, "%s", path);

   free(code.tokens);
   free(text);
   return command_status(done);
}

static int
run_disasm(const struct arguments *arguments, struct error *error)
{
   const char *path = input_path(arguments);
   size_t size_B;

   void *code = file_read(path, SHADER_MAX_CODE_BYTES, &size_B, error);
   if (!code)
      return COMMAND_ERROR;

   char *text = shader_disassemble(code, size_B, error);
   const bool done = text
                        ? command_write(arguments->values[OPTION_OUTPUT], text, strlen(text), error)
                        : error_prefix(error, "%s", path);

   free(text);
   free(code);
   return command_status(done);
}

const struct command command_asm = {
   .name = "asm",
   .usage = "TEXT -o BYTECODE [--tokens] [--shader N]",
   .summary = "assemble a shader",
   .description =
      "Assembles a shader written as in Microsoft's listings, or a header from fxc /Fh.\n"
      "Shader models 1 to 3 give tokens, and later ones a DXBC container. '-' names\n"
      "standard input or output.\n",
   .example = "asm blur.asm -o blur.dxbc",
   .options =
      {
         [OPTION_OUTPUT] = {"output", 'o', "FILE", "where to write the bytecode"},
         [OPTION_TOKENS] = {"tokens", 0, NULL, "write bare tokens, as the DDI takes them"},
         [OPTION_SHADER] = {"shader", 0, "N", "which of an effect's shaders, counted from 1"},
      },
   .min_operands = 1,
   .max_operands = 1,
   .run = run_asm,
};

const struct command command_disasm = {
   .name = "disasm",
   .usage = "BYTECODE [-o TEXT]",
   .summary = "disassemble a shader",
   .description = "Lists a DXBC container or bare tokens as text that 'weft asm' reads back.\n"
                  "'-' names standard input.\n",
   .example = "disasm blur.dxbc",
   .options = {[OPTION_OUTPUT] = {"output", 'o', "FILE", "write there, not to standard output"}},
   .min_operands = 1,
   .max_operands = 1,
   .run = run_disasm,
};
