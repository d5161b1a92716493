/* SPDX-License-Identifier: MIT */

/*
 * What the HLSL source called a shader's constants and resources: the RDEF chunk of models 4 and 5,
 * or the CTAB comment of models 1 to 3. No result depends on them.
 */

#pragma once

#include "shader/buffer.h"

#define SHADER_MAX_NAMES        65536
#define SHADER_MAX_NAME_BYTES   1024
#define SHADER_MAX_STRUCT_DEPTH 32

/* D3D_SHADER_VARIABLE_CLASS. Direct3D 9 numbers classes and types alike. */
enum shader_class {
   SHADER_CLASS_SCALAR,
   SHADER_CLASS_VECTOR,
   SHADER_CLASS_ROWS,
   SHADER_CLASS_COLUMNS,
   SHADER_CLASS_OBJECT,
   SHADER_CLASS_STRUCT,
   SHADER_CLASS_INTERFACE_CLASS,
   SHADER_CLASS_INTERFACE_POINTER,
};

/* A run of registers. */
struct shader_binding {
   const char *name;
   const char *file; /* as listings spell it: "cb", "t", "s" or "u"; "c", "i", "b" or "s" */
   uint32_t first, count;

   /* Models 4 and 5: D3D_SHADER_INPUT_TYPE, D3D_RESOURCE_RETURN_TYPE and D3D_SRV_DIMENSION. */
   uint32_t type, return_type, dimension, sample_count, flags;
};

/* The members of a structure follow it, one level deeper. */
struct shader_variable {
   const char *name;
   const char *block;   /* the name of its buffer's binding; NULL in models 1 to 3 */
   uint32_t block_type; /* D3D_CBUFFER_TYPE */
   unsigned depth;
   uint32_t offset_B, size_B; /* in the block; a member has no size */
   bool unused;

   const char *type_name; /* may be NULL */
   uint16_t class, type, rows, columns, element_count;
};

struct shader_names {
   bool in_blocks; /* models 4 and 5 */
   struct shader_binding *bindings;
   struct shader_variable *variables;
   size_t binding_count, variable_count;
};

/*
 * Takes a valid container or bare tokens, which are untrusted. The names point into them, and are
 * printable ASCII without spaces. A stripped shader has none, which is no failure.
 */
bool shader_names_read(const void *code, size_t size_bytes, struct shader_names *names,
                       struct error *error);
void shader_names_finish(struct shader_names *names);

/* As the comments of Microsoft's listings. */
void shader_names_print(const struct shader_names *names, struct buffer *text);
