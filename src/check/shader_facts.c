/* SPDX-License-Identifier: MIT */

#include "check/shader_facts.h"

#include <string.h>

#include "shader/sm4/instruction.h"
#include "weft/d3d11umddi.h"

#define MAX_CONTROL_POINTS 32

/* Of a UAV's declaration. */
#define HAS_COUNTER (0x800000u >> SM4_CONTROLS_SHIFT)

#define COMPARING_SAMPLER 1

const char *const layer_dimension_names[] = {
   "nothing",
   "a typed buffer",
   "a 1D texture",
   "a 2D texture",
   "a multisampled texture",
   "a 3D texture",
   "a cube",
   "an array of 1D textures",
   "an array of 2D textures",
   "an array of multisampled textures",
   "an array of cubes",
   "a raw buffer",
   "a structured buffer",
};

static unsigned
use_of(enum sm4_opcode opcode)
{
#define ATOMIC(name) SM4_OP_ATOMIC_##name : case SM4_OP_IMM_ATOMIC_##name
   switch (opcode) {
   case SM4_OP_SAMPLE:
   case SM4_OP_SAMPLE_L ... SM4_OP_SAMPLE_B:
      return LAYER_USE_SAMPLE;
   case SM4_OP_SAMPLE_C:
   case SM4_OP_SAMPLE_C_LZ:
      return LAYER_USE_COMPARE;
   case SM4_OP_GATHER4_C:
   case SM4_OP_GATHER4_PO_C:
      return LAYER_USE_GATHER_COMPARE;
   case SM4_OP_LD_UAV_TYPED:
      return LAYER_USE_TYPED_LOAD;
   case SM4_OP_IMM_ATOMIC_ALLOC:
   case SM4_OP_IMM_ATOMIC_CONSUME:
      return LAYER_USE_COUNTER;
   case ATOMIC(IADD):
      return LAYER_USE_ADD;
   case ATOMIC(AND):
   case ATOMIC(OR):
   case ATOMIC(XOR):
      return LAYER_USE_BITWISE;
   case SM4_OP_ATOMIC_CMP_STORE:
   case SM4_OP_IMM_ATOMIC_CMP_EXCH:
      return LAYER_USE_COMPARE_STORE;
   case SM4_OP_IMM_ATOMIC_EXCH:
      return LAYER_USE_EXCHANGE;
   case ATOMIC(IMAX):
   case ATOMIC(IMIN):
      return LAYER_USE_SIGNED_BOUND;
   case ATOMIC(UMAX):
   case ATOMIC(UMIN):
      return LAYER_USE_UNSIGNED_BOUND;
   default:
      return 0;
   }
}

static void
note_use(struct layer_shader *facts, const struct sm4_operand *operand, unsigned use)
{
   const bool is_uav = operand->file == SM4_FILE_UAV;
   struct layer_slot *slots = is_uav ? facts->uavs : facts->views;

   if ((!is_uav && operand->file != SM4_FILE_RESOURCE) || operand->index[0].address)
      return;
   for (unsigned i = 0; i < (is_uav ? facts->uav_count : facts->view_count); i++)
      slots[i].uses |= slots[i].number == operand->index[0].offset ? use : 0;
}

static void
declare_slot(struct layer_shader *facts, const struct sm4_instruction *in, unsigned dimension)
{
   const uint32_t number = in->operands[0].index[0].offset,
                  word = in->word_count ? in->words[0] : 0;
   const struct layer_slot slot = {
      .number = number,
      .dimension = dimension,
      .type = word & 0xf,
      .samples = dimension == SHADER_DIMENSION_2D_MS || dimension == SHADER_DIMENSION_2D_MS_ARRAY
                    ? in->controls >> SM4_SAMPLES_SHIFT & 0x7f
                    : 0,
      .has_counter = in->controls & HAS_COUNTER,
      .stride_B = word,
   };

   if (dimension > SHADER_DIMENSION_STRUCTURED)
      return;
   if (in->operands[0].file != SM4_FILE_UAV) {
      if (number < SHADER_VIEWS && facts->view_count < SHADER_VIEWS)
         facts->views[facts->view_count++] = slot;
   } else if (number < SHADER_UAVS && facts->uav_count < SHADER_UAVS) {
      facts->uavs[facts->uav_count++] = slot;
   }
}

static void
declare_output(struct layer_shader *facts, const struct sm4_operand *operand)
{
   if (operand->file == SM4_FILE_OUTPUT && operand->index[0].offset < LAYER_TARGETS)
      facts->targets |= 1u << operand->index[0].offset;
   facts->writes_depth |= operand->file == SM4_FILE_DEPTH ||
                          operand->file == SM4_FILE_DEPTH_GREATER_EQUAL ||
                          operand->file == SM4_FILE_DEPTH_LESS_EQUAL;
}

static void
read_instruction(struct layer_shader *facts, const struct sm4_instruction *in)
{
   const uint32_t number = in->operands[0].index[0].offset;

   switch (in->opcode) {
   case SM4_OP_DCL_CONSTANT_BUFFER:
      if (number < SHADER_CONSTANT_BUFFERS) {
         facts->constants |= 1u << number;
         facts->constant_vectors[number] = in->operands[0].index[1].offset;
      }
      break;
   case SM4_OP_DCL_SAMPLER:
      if (number < SHADER_SAMPLERS) {
         facts->samplers |= 1u << number;
         facts->comparing_samplers |= (in->controls == COMPARING_SAMPLER) << number;
      }
      break;
   case SM4_OP_DCL_RESOURCE:
   case SM4_OP_DCL_UAV_TYPED:
      declare_slot(facts, in, in->controls & SM4_DIMENSION_MASK);
      break;
   case SM4_OP_DCL_RESOURCE_RAW:
   case SM4_OP_DCL_UAV_RAW:
      declare_slot(facts, in, SHADER_DIMENSION_RAW);
      break;
   case SM4_OP_DCL_RESOURCE_STRUCTURED:
   case SM4_OP_DCL_UAV_STRUCTURED:
      declare_slot(facts, in, SHADER_DIMENSION_STRUCTURED);
      break;
   case SM4_OP_DCL_INTERFACE:
      if (in->word_count > 2 && in->words[0] + (in->words[2] >> 16) > facts->interfaces)
         facts->interfaces = in->words[0] + (in->words[2] >> 16);
      break;
   case SM4_OP_DCL_INPUT_PRIMITIVE:
      facts->input_primitive = in->controls;
      break;
   case SM4_OP_DCL_INPUT_CONTROL_POINTS:
      facts->input_points = in->controls;
      break;
   case SM4_OP_DCL_OUTPUT_CONTROL_POINTS:
      facts->output_points = in->controls;
      break;
   case SM4_OP_DCL_DOMAIN:
      facts->domain = in->controls;
      break;
   case SM4_OP_DCL_OUTPUT_PRIMITIVE:
      facts->output_primitive = in->controls;
      break;
   case SM4_OP_DCL_OUTPUT:
      declare_output(facts, &in->operands[0]);
      break;
   case SM4_OP_DCL_INPUT_PS ... SM4_OP_DCL_INPUT_PS_SIV:
      facts->runs_per_sample |= in->controls >= SM4_INTERPOLATION_SAMPLE ||
                                (in->word_count && in->words[0] == SM4_SV_SAMPLE_INDEX);
      break;
   default:
      for (unsigned i = 0, use = use_of(in->opcode); use && i < in->operand_count; i++)
         note_use(facts, &in->operands[i], use);
   }
}

static void
note_reads(struct layer_shader *facts, const struct sm4_instruction *in, bool is_in_branch)
{
   for (unsigned i = 0; i < in->operand_count; i++) {
      const struct sm4_operand *operand = &in->operands[i];

      for (unsigned j = 0; operand->file == SM4_FILE_RESOURCE && j < facts->view_count; j++) {
         struct layer_slot *view = &facts->views[j];

         if (view->number == operand->index[0].offset)
            *(is_in_branch ? &view->is_read_in_branch : &view->is_read_outside) = true;
      }
   }
}

void
layer_read_code(struct layer_shader *facts, const uint32_t *tokens, size_t count)
{
   struct sm4_instruction instruction = {0};
   struct sm4_version version;
   struct cursor cursor;
   struct error ignored;
   int depth = 0;

   if (!sm4_decode_header(tokens, count, &version, &cursor, &ignored))
      return;
   while (cursor_left(&cursor) && sm4_decode(&cursor, &instruction, &ignored)) {
      sm4_split_feedback(&instruction);
      depth += instruction.opcode == SM4_OP_IF || instruction.opcode == SM4_OP_SWITCH;
      depth -= instruction.opcode == SM4_OP_ENDIF || instruction.opcode == SM4_OP_ENDSWITCH;

      /* In this order, a view's declaration is no read of it. */
      note_reads(facts, &instruction, depth > 0);
      read_instruction(facts, &instruction);
   }
}

#define TOPOLOGY(name) D3D10_DDI_PRIMITIVE_TOPOLOGY_##name

unsigned
layer_primitive_of(uint32_t topology)
{
   static const uint8_t primitives[] = {
      [TOPOLOGY(POINTLIST)] = SM4_PRIMITIVE_POINT,
      [TOPOLOGY(LINELIST)... TOPOLOGY(LINESTRIP)] = SM4_PRIMITIVE_LINE,
      [TOPOLOGY(TRIANGLELIST)... TOPOLOGY(TRIANGLESTRIP)] = SM4_PRIMITIVE_TRIANGLE,
      [TOPOLOGY(LINELIST_ADJ)... TOPOLOGY(LINESTRIP_ADJ)] = SM4_PRIMITIVE_LINE_ADJACENCY,
      [TOPOLOGY(TRIANGLELIST_ADJ)... TOPOLOGY(TRIANGLESTRIP_ADJ)] =
         SM4_PRIMITIVE_TRIANGLE_ADJACENCY,
   };
   const uint32_t patch = topology - D3D11_DDI_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST;

   if (patch < MAX_CONTROL_POINTS)
      return SM4_PRIMITIVE_PATCH_1 + patch;
   return topology < sizeof(primitives) ? primitives[topology] : 0;
}

uint8_t
layer_type_of(const char *name)
{
   return strstr(name, "_UINT")    ? SM4_RETURN_UINT
          : strstr(name, "_SINT")  ? SM4_RETURN_SINT
          : strstr(name, "_UNORM") ? SM4_RETURN_UNORM
          : strstr(name, "_SNORM") ? SM4_RETURN_SNORM
                                   : SM4_RETURN_FLOAT;
}

const char *
layer_numbers(unsigned return_type)
{
   static const char *const names[] = {"floats", "unsigned integers", "signed integers"};

   return names[return_type == SM4_RETURN_UINT ? 1 : return_type == SM4_RETURN_SINT ? 2 : 0];
}
