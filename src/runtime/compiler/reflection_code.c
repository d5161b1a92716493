/* SPDX-License-Identifier: MIT */

/* What reflection tells of the program itself. */

#include "runtime/compiler/reflection.h"

#include "shader/shader.h"
#include "shader/sm4/tokens.h"

/* D3D_SHADER_REQUIRES_ flags. In the chunk SFI0, the bit of the first means something else. */
#define REQUIRES_EARLY_DEPTH 0x2
#define REQUIRES_LEVEL_11_1  0xc

/* Of dcl_globalFlags' opcode token. */
#define FORCES_EARLY_DEPTH (1u << 13)

/* Returns the offset of the first instruction with that opcode, or one past the code. */
static size_t
find_instruction(const struct container_chunk *code, enum sm4_opcode opcode)
{
   size_t at_B = 2 * sizeof(uint32_t);

   while (at_B < code->size_bytes) {
      const uint32_t token = reflection_word(code, at_B, 0);
      const size_t length =
         token >> 24 & 0x7f ? token >> 24 & 0x7f : reflection_word(code, at_B, 1);

      if ((token & 0x7ff) == opcode)
         break;
      at_B = length ? at_B + length * sizeof(token) : code->size_bytes;
   }
   return at_B;
}

/* A declaration keeps its value in the bits of its opcode token from 11 up. */
static UINT
declared(const struct container_chunk *code, enum sm4_opcode opcode)
{
   return reflection_word(code, find_instruction(code, opcode), 0) >> 11 & 0x7f;
}

static bool
runs_per_sample(const struct container_chunk *code)
{
   struct error error;
   struct shader *shader = shader_create(code->data, code->size_bytes, &error);
   const bool per_sample = shader && shader_get_summary(shader)->per_sample;

   shader_destroy(shader);
   return per_sample;
}

/* vkd3d-shader leaves at zero most of those that repeat a declaration. */
UINT
reflection_statistic(void *face, enum statistic which)
{
   const struct reflection *reflection = com_object_of(face);
   const struct container_chunk *code = &reflection->code;
   const UINT stored = reflection_word(&reflection->stat, 0, which);
   const UINT stage = reflection_word(code, 0, 0) >> 16;

   if (stored)
      return stored;

   switch (which) {
   case STAT_TEMPS:
      return reflection_word(code, find_instruction(code, SM4_OP_DCL_TEMPS), 1);
   case STAT_INPUT_PRIMITIVE:
      return stage == SHADER_HULL ? D3D_PRIMITIVE_1_CONTROL_POINT_PATCH - 1 +
                                       declared(code, SM4_OP_DCL_INPUT_CONTROL_POINTS)
                                  : declared(code, SM4_OP_DCL_INPUT_PRIMITIVE);
   case STAT_OUTPUT_TOPOLOGY:
      return declared(code, SM4_OP_DCL_OUTPUT_TOPOLOGY);
   case STAT_PER_SAMPLE:
      return runs_per_sample(code);
   case STAT_INSTANCES:
      return reflection_word(code, find_instruction(code, SM4_OP_DCL_GS_INSTANCES), 1);
   case STAT_CONTROL_POINTS:
      return declared(code, stage == SHADER_HULL ? SM4_OP_DCL_OUTPUT_CONTROL_POINTS
                                                 : SM4_OP_DCL_INPUT_CONTROL_POINTS);
   case STAT_OUTPUT_PRIMITIVE:
      return declared(code, SM4_OP_DCL_OUTPUT_PRIMITIVE);
   case STAT_PARTITIONING:
      return declared(code, SM4_OP_DCL_PARTITIONING);
   case STAT_DOMAIN:
      return declared(code, SM4_OP_DCL_DOMAIN);
   default:
      return 0;
   }
}

UINT WINAPI
reflection_GetThreadGroupSize(void *face, UINT *x, UINT *y, UINT *z)
{
   const struct reflection *reflection = com_object_of(face);
   const size_t at_B = find_instruction(&reflection->code, SM4_OP_DCL_THREAD_GROUP);
   UINT *const sizes[] = {x, y, z}, total = 1;

   for (unsigned i = 0; i < COM_COUNT(sizes); i++) {
      const UINT size = reflection_word(&reflection->code, at_B, i + 1);

      if (sizes[i])
         *sizes[i] = size;
      total *= size;
   }
   return total;
}

UINT64 WINAPI
reflection_GetRequiresFlags(void *face)
{
   const struct reflection *reflection = com_object_of(face);
   const size_t at_B = find_instruction(&reflection->code, SM4_OP_DCL_GLOBAL_FLAGS);
   struct container_chunk chunk = {0};

   container_find(reflection->container, "SFI0", &chunk);
   return (reflection_word(&chunk, 0, 0) & ~REQUIRES_EARLY_DEPTH) |
          (reflection_word(&reflection->code, at_B, 0) & FORCES_EARLY_DEPTH ? REQUIRES_EARLY_DEPTH
                                                                            : 0);
}

HRESULT WINAPI
reflection_GetMinFeatureLevel(void *face, D3D_FEATURE_LEVEL *out)
{
   const struct reflection *reflection = com_object_of(face);
   const unsigned model = reflection_word(&reflection->code, 0, 0) & 0xff;
   struct container_chunk chunk;
   D3D_FEATURE_LEVEL level = model >= 0x50   ? D3D_FEATURE_LEVEL_11_0
                             : model == 0x41 ? D3D_FEATURE_LEVEL_10_1
                                             : D3D_FEATURE_LEVEL_10_0;

   if (reflection_GetRequiresFlags(face) & REQUIRES_LEVEL_11_1) {
      level = D3D_FEATURE_LEVEL_11_1;
   } else if (container_find(reflection->container, "Lvl9", &chunk)) {
      level = reflection_word(&chunk, 0, 0) == 3 ? D3D_FEATURE_LEVEL_9_3 : D3D_FEATURE_LEVEL_9_1;
   } else if (container_find(reflection->container, "Aon9", &chunk)) {
      /* The fourth word leads to the program, whose model is 2.0 or 2.x. */
      level = reflection_word(&chunk, reflection_word(&chunk, 0, 3), 0) & 0xff
                 ? D3D_FEATURE_LEVEL_9_3
                 : D3D_FEATURE_LEVEL_9_1;
   }
   return com_copy_out("GetMinFeatureLevel", out, &level, sizeof(level));
}
