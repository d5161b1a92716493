/* SPDX-License-Identifier: MIT */

/*
 * Reflection reads the chunk RDEF when it is asked, so a damaged record fails only the calls that
 * need it. Direct3D 10's vtables and descriptions are the starts of Direct3D 11's, so one set of
 * methods serves both.
 */

#pragma once

#include "compiler_interfaces.h"
#include "shader/sm4/container.h"
#include "shader/sm4/signature.h"

/* The words of RDEF's header. */
enum rdef_word {
   RDEF_BUFFER_COUNT,
   RDEF_BUFFERS,
   RDEF_BINDING_COUNT,
   RDEF_BINDINGS,
   RDEF_TARGET,
   RDEF_FLAGS,
   RDEF_CREATOR,
   RDEF_INTERFACE_SLOTS = 14, /* from model 5 */
};

/* The words of the chunk STAT. Older compilers write fewer. */
enum statistic {
   STAT_INSTRUCTIONS,
   STAT_TEMPS,
   STAT_DEFINITIONS,
   STAT_DECLARATIONS,
   STAT_FLOAT,
   STAT_INT,
   STAT_UINT,
   STAT_STATIC_FLOW,
   STAT_DYNAMIC_FLOW,
   STAT_MACROS,
   STAT_TEMP_ARRAYS,
   STAT_ARRAY,
   STAT_CUT,
   STAT_EMIT,
   STAT_SAMPLE,
   STAT_LOAD,
   STAT_COMPARE,
   STAT_BIAS,
   STAT_GRADIENT,
   STAT_MOV,
   STAT_MOVC,
   STAT_CONVERSION,
   STAT_BITWISE,
   STAT_INPUT_PRIMITIVE,
   STAT_OUTPUT_TOPOLOGY,
   STAT_MAX_OUTPUT_VERTICES,
   STAT_PER_SAMPLE = 28,
   STAT_INSTANCES,
   STAT_CONTROL_POINTS,
   STAT_OUTPUT_PRIMITIVE,
   STAT_PARTITIONING,
   STAT_DOMAIN,
   STAT_BARRIER,
   STAT_ATOMIC,
   STAT_STORE,
};

struct reflection {
   struct com_object object;
   struct com_face face;
   bool is_d3d10;

   void *container;
   struct container_chunk rdef, stat, code; /* any may be empty */
   struct signature signatures[SIGNATURE_KINDS];

   /* The buffers, variables and types that have been handed out, as a tree of search.h. */
   pthread_mutex_t mutex;
   void *parts;
};

/* Zero past the end. */
uint32_t reflection_word(const struct container_chunk *chunk, size_t offset_B, unsigned index);

/* The string whose offset is in that word of RDEF, or NULL. */
const char *reflection_string(const struct reflection *reflection, size_t offset_B, unsigned index);

bool reflection_is_model_5(const struct reflection *reflection);

/* Records of one size in RDEF, each of which starts with its name. */
struct records {
   size_t offset_B, size_B;
   unsigned count; /* 0 if they do not fit into the chunk */
};

struct records reflection_records(const struct reflection *reflection, size_t offset_B,
                                  unsigned count, size_t size_B);

/* Returns the count if there is none of that name. */
unsigned reflection_find(const struct reflection *reflection, struct records records,
                         const char *name);

struct records reflection_buffers(const struct reflection *reflection);

/* Where there is no such part, these give one whose GetDesc fails. */
ID3D11ShaderReflectionConstantBuffer *reflection_buffer(struct reflection *reflection,
                                                        unsigned index);
ID3D11ShaderReflectionVariable *reflection_variable(struct reflection *reflection,
                                                    const char *name);

UINT reflection_statistic(void *face, enum statistic which);
UINT WINAPI reflection_GetThreadGroupSize(void *face, UINT *x, UINT *y, UINT *z);
UINT64 WINAPI reflection_GetRequiresFlags(void *face);
HRESULT WINAPI reflection_GetMinFeatureLevel(void *face, D3D_FEATURE_LEVEL *out);

/* Copies as much of a Direct3D 11 description as the program's version of it has. */
#define REFLECTION_COPY(reflection, out, value, NAME) \
   com_copy_out("GetDesc", out, value,                \
                (reflection)->is_d3d10 ? sizeof(D3D10_##NAME) : sizeof(D3D11_##NAME))
