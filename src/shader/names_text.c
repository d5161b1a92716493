/* SPDX-License-Identifier: MIT */

/* The names of constants and resources, as a listing's opening comment. */

#include "shader/names.h"

#include <stdio.h>

#define OFFSET_COLUMN 40

/* The word for a value from the table, which is untrusted. */
#define WORD(words, value) \
   ((value) < sizeof(words) / sizeof(*(words)) && (words)[value] ? (words)[value] : "unknown")

/* D3D_SHADER_VARIABLE_TYPE */
static const char *const variable_types[] = {
   "void",       "bool",       "int",         "float",       "string",        "texture",
   "Texture1D",  "Texture2D",  "Texture3D",   "TextureCube", "sampler",       "sampler1D",
   "sampler2D",  "sampler3D",  "samplerCUBE", [19] = "uint", [39] = "double", [57] = "min8float",
   "min10float", "min16float", "min12int",    "min16int",    "min16uint",
};

static void
print_type(struct buffer *text, const struct shader_variable *variable)
{
   if (variable->class == SHADER_CLASS_INTERFACE_POINTER) {
      buffer_printf(text, "interface %s", variable->type_name ? variable->type_name : "");
      return;
   }

   buffer_printf(text, "%s%s", variable->class == SHADER_CLASS_ROWS ? "row_major " : "",
                 WORD(variable_types, variable->type));
   if (variable->class == SHADER_CLASS_VECTOR)
      buffer_printf(text, "%u", variable->columns);
   else if (variable->class == SHADER_CLASS_ROWS || variable->class == SHADER_CLASS_COLUMNS)
      buffer_printf(text, "%ux%u", variable->rows, variable->columns);
}

/* Prints its members too, and returns the variable after them. */
static const struct shader_variable *
print_variable(struct buffer *text, const struct shader_variable *variable,
               const struct shader_variable *end)
{
   const struct shader_variable *next = variable + 1;
   const int indent = 3 + 4 * (int)variable->depth;
   size_t line_start = text->size_bytes;

   buffer_printf(text, "//%*s", indent, "");
   if (variable->class == SHADER_CLASS_STRUCT || (next < end && next->depth > variable->depth)) {
      buffer_printf(text, "struct %s\n//%*s{\n", variable->type_name ? variable->type_name : "",
                    indent, "");
      while (next < end && next->depth > variable->depth)
         next = print_variable(text, next, end);
      line_start = text->size_bytes;
      buffer_printf(text, "//%*s}", indent, "");
   } else {
      print_type(text, variable);
   }

   /* What is no array has 0 elements in a block, and 1 in a constant table. */
   const bool is_array = variable->element_count > !variable->block;
   buffer_printf(text, is_array ? " %s[%u];" : " %s;", variable->name, variable->element_count);

   if (variable->block) {
      const int padding = OFFSET_COLUMN - (int)(text->size_bytes - line_start);

      buffer_printf(text, "%*s// Offset: %4u", padding > 0 ? padding : 0, "", variable->offset_B);
      if (!variable->depth)
         buffer_printf(text, " Size: %5u%s", variable->size_B, variable->unused ? " [unused]" : "");
   }
   buffer_printf(text, "\n");
   return next;
}

static void
print_variables(struct buffer *text, const struct shader_names *names)
{
   static const char *const block_types[] = {"cbuffer", "tbuffer", "interfaces",
                                             "Resource bind info for"};
   const struct shader_variable *variable = names->variables;
   const struct shader_variable *end = variable + names->variable_count;

   buffer_printf(text, "//\n// %s:\n//\n", names->in_blocks ? "Buffer Definitions" : "Parameters");
   while (variable < end) {
      const char *block = variable->block;

      if (block)
         buffer_printf(text, "// %s %s\n// {\n", WORD(block_types, variable->block_type), block);
      while (variable < end && variable->block == block)
         variable = print_variable(text, variable, end);
      buffer_printf(text, block ? "// }\n//\n" : "//\n");
   }
}

static void
print_resource(struct buffer *text, const struct shader_binding *binding)
{
   enum {
      CBUFFER,
      TBUFFER,
      TEXTURE,
      SAMPLER,
      TYPED_UAV,
      TEXTURE_2D_MS = 6,
      COMPARES = 2
   };
   static const char *const types[][3] = {
      {"cbuffer", "NA", "NA"},
      {"tbuffer", "NA", "NA"},
      {"texture"},
      {"sampler", "NA", "NA"},
      {"UAV"},
      {"texture", "struct", "r/o"},
      {"UAV", "struct", "r/w"},
      {"texture", "byte", "r/o"},
      {"UAV", "byte", "r/w"},
      {"UAV", "struct", "append"},
      {"UAV", "struct", "consume"},
      {"UAV", "struct", "r/w+cnt"},
   };
   static const char *const return_types[] = {NULL,    "unorm", "snorm",  "sint",     "uint",
                                              "float", "mixed", "double", "continued"};
   static const char *const widths[] = {"", "2", "3", "4"};
   static const char *const dimensions[] = {NULL, "buf",     "1d",        "1darray",
                                            "2d", "2darray", "2dMS",      "2darrayMS",
                                            "3d", "cube",    "cubearray", "buf"};
   const char *const *type = types[binding->type];
   const bool compares = binding->type == SAMPLER && binding->flags & COMPARES;
   char format[16], dimension[24], place[16];

   if (binding->type == TEXTURE || binding->type == TYPED_UAV) {
      const bool has_samples = (binding->dimension & ~1u) == TEXTURE_2D_MS && binding->sample_count;

      snprintf(format, sizeof(format), "%s%s", WORD(return_types, binding->return_type),
               widths[binding->flags >> 2 & 3]);
      snprintf(dimension, sizeof(dimension), has_samples ? "%s%u" : "%s",
               WORD(dimensions, binding->dimension), binding->sample_count);
   }
   snprintf(place, sizeof(place), "%s%u", binding->file, binding->first);
   buffer_printf(text, "// %-30s %10s %7s %11s %14s %6u\n", binding->name,
                 compares ? "sampler_c" : type[0], type[1] ? type[1] : format,
                 type[1] ? type[2] : dimension, place, binding->count);
}

static void
print_bindings(struct buffer *text, const struct shader_names *names)
{
   if (names->in_blocks) {
      buffer_printf(
         text,
         "//\n// Resource Bindings:\n//\n"
         "// Name                                 Type  Format         Dim      HLSL Bind  Count\n"
         "// ------------------------------ ---------- ------- ----------- -------------- ------\n");
   } else {
      buffer_printf(text, "//\n// Registers:\n//\n"
                          "//   Name                           Reg   Size\n"
                          "//   ------------------------------ ----- ----\n");
   }

   for (size_t i = 0; i < names->binding_count; i++) {
      const struct shader_binding *binding = &names->bindings[i];

      if (names->in_blocks)
         print_resource(text, binding);
      else
         buffer_printf(text, "//   %-30s %s%-4u %4u\n", binding->name, binding->file,
                       binding->first, binding->count);
   }
   buffer_printf(text, "//\n");
}

void
shader_names_print(const struct shader_names *names, struct buffer *text)
{
   if (names->variable_count)
      print_variables(text, names);
   if (names->binding_count)
      print_bindings(text, names);
}
