/* SPDX-License-Identifier: MIT */

#include "shader/sm4/program.h"

#include <stdlib.h>
#include <string.h>

#include "util/bitscan.h"
#include "util/macros.h"
#include "util/u_math.h"

#define MAX_OUTPUT_VERTICES 1024
#define MAX_GS_INSTANCES    32
#define MAX_PHASE_INSTANCES 128
#define MAX_GROUP_THREADS   1024
#define MAX_COLOR_OUTPUTS   8
#define MAX_STRIDE_BYTES    2048

static bool
check_range(const char *what, uint64_t value, unsigned min, unsigned max, struct error *error)
{
   return (value >= min && value <= max) ||
          error_set(error, "%s is %llu, outside the range %u to %u", what,
                    (unsigned long long)value, min, max);
}

static bool
set_in_range(unsigned *field, const char *what, uint32_t value, unsigned min, unsigned max,
             struct error *error)
{
   *field = value;
   return check_range(what, value, min, max, error);
}

static void *
array_element(void **items, uint32_t *count, size_t item_bytes, uint32_t index, const char *what,
              unsigned limit, struct error *error)
{
   if (!check_range(what, index, 0, limit - 1, error))
      return NULL;

   if (index >= *count) {
      char *grown = reallocarray(*items, index + 1, item_bytes);
      if (!grown) {
         error_no_memory(error);
         return NULL;
      }
      memset(grown + *count * item_bytes, 0, (index + 1 - *count) * item_bytes);
      *items = grown;
      *count = index + 1;
   }
   return (char *)*items + index * item_bytes;
}

/* Grows an SM4_ARRAY to hold the index. */
#define ELEMENT(array, ...) \
   array_element((void **)&(array).items, &(array).count, sizeof(*(array).items), __VA_ARGS__)

static struct sm4_phase *
current_phase(struct shader *shader)
{
   return &shader->phases.items[shader->phases.count - 1];
}

struct sm4_registers *
sm4_current_registers(struct shader *shader, enum sm4_file file)
{
   switch (file) {
   case SM4_FILE_INPUT:
   case SM4_FILE_INPUT_CONTROL_POINT:
      return &shader->inputs;
   case SM4_FILE_OUTPUT:
      return sm4_is_patch_phase(current_phase(shader)) ? &shader->patch_constants
                                                       : &shader->outputs[shader->declaring_stream];
   case SM4_FILE_OUTPUT_CONTROL_POINT:
      return &shader->outputs[0];
   case SM4_FILE_PATCH_CONSTANT:
      return &shader->patch_constants;
   default:
      return NULL;
   }
}

static bool
declare_register(struct shader *shader, const struct sm4_instruction *instruction,
                 struct error *error)
{
   const struct sm4_operand *operand = &instruction->operands[0];
   struct sm4_registers *registers = sm4_current_registers(shader, operand->file);
   const struct sm4_opcode_info *info = &sm4_opcodes[instruction->opcode];

   if (!registers) {
      shader->declared_files |= BITFIELD64_BIT(operand->file);
      return !operand->dimensions ||
             error_set(error, "%s# is not an input or output", sm4_files[operand->file].name);
   }

   bool is_color = shader->info.stage == SHADER_PIXEL && operand->file == SM4_FILE_OUTPUT;
   uint32_t number = sm4_last_index(operand)->offset;
   if (!check_range("the register", number, 0,
                    (is_color ? MAX_COLOR_OUTPUTS : SHADER_REGISTERS) - 1, error))
      return false;

   shader->declared_files |= BITFIELD64_BIT(operand->file);
   registers->declared |= 1u << number;

   uint32_t value = strchr(info->form, 'v') ? instruction->words[0] : SM4_SV_NONE;
   if (value >= SM4_SV_COUNT)
      return error_set(error, "unknown system value %u", value);
   u_foreach_bit(i, value ? operand->mask : 0)
      registers->system_values[number][i] = value;

   if (info->control_names && instruction->opcode != SM4_OP_DCL_INPUT_PS_SGV)
      registers->interpolation[number] = instruction->controls;

   shader->info.per_sample |=
      value == SM4_SV_SAMPLE_INDEX || registers->interpolation[number] >= SM4_INTERPOLATION_SAMPLE;
   return true;
}

/* The number of a register that must be of the given file. */
static bool
declared_slot(const struct sm4_instruction *instruction, enum sm4_file file, unsigned limit,
              unsigned *slot, struct error *error)
{
   const struct sm4_operand *operand = &instruction->operands[0];

   *slot = operand->index[0].offset;
   if (operand->file != file)
      return error_set(error, "expected a register %s#, not %s#", sm4_files[file].name,
                       sm4_files[operand->file].name);
   return check_range("the slot", *slot, 0, limit - 1, error);
}

static bool
declare_slot(const struct sm4_instruction *instruction, enum sm4_file file, unsigned limit,
             uint32_t *mask, struct error *error)
{
   unsigned slot;

   if (!declared_slot(instruction, file, limit, &slot, error))
      return false;
   *mask |= 1u << slot;
   return true;
}

static bool
read_resource(const struct sm4_instruction *instruction, struct sm4_resource *resource,
              struct error *error)
{
   const char *form = sm4_opcodes[instruction->opcode].form;

   if (*form == 'T') {
      resource->dimension = instruction->controls & SM4_DIMENSION_MASK;
      resource->return_type = instruction->words[0] & 0xf;
      return check_range("the dimension", resource->dimension, SHADER_DIMENSION_BUFFER,
                         SHADER_DIMENSION_CUBE_ARRAY, error);
   }

   resource->return_type = SM4_RETURN_UINT;
   if (!strchr(form, 'n') || instruction->opcode == SM4_OP_DCL_SHARED_RAW) {
      resource->dimension = SHADER_DIMENSION_RAW;
      return true;
   }

   bool shared = instruction->opcode == SM4_OP_DCL_SHARED_STRUCTURED;
   resource->dimension = SHADER_DIMENSION_STRUCTURED;
   resource->stride_bytes = instruction->words[0];
   if (resource->stride_bytes % 4)
      return error_set(error, "the stride %u is not a multiple of 4", resource->stride_bytes);
   return check_range("the stride", resource->stride_bytes, 4,
                      shared ? SM4_MAX_SHARED_BYTES : MAX_STRIDE_BYTES, error);
}

/* A patched shader may repeat a declaration. Shared memory would then be laid out twice. */
static bool
describe_resource(const struct sm4_instruction *instruction, struct sm4_resource *resource,
                  struct error *error)
{
   struct sm4_resource read = {0};

   if (!read_resource(instruction, &read, error))
      return false;
   if (resource->dimension &&
       (resource->dimension != read.dimension || resource->return_type != read.return_type ||
        resource->stride_bytes != read.stride_bytes || resource->shared_size_bytes))
      return error_set(error, "the slot is declared twice");

   *resource = read;
   return true;
}

static uint8_t
bound_dimension(const struct sm4_resource *resource)
{
   return resource->dimension >= SHADER_DIMENSION_RAW ? SHADER_DIMENSION_BUFFER
                                                      : resource->dimension;
}

static bool
declare_view(struct shader *shader, const struct sm4_instruction *instruction, struct error *error)
{
   unsigned slot;

   if (!declared_slot(instruction, SM4_FILE_RESOURCE, SHADER_VIEWS, &slot, error) ||
       !describe_resource(instruction, &shader->views[slot], error))
      return false;

   shader->info.views[slot / 64] |= BITFIELD64_BIT(slot % 64);
   shader->info.view_dimensions[slot] = bound_dimension(&shader->views[slot]);
   return true;
}

static bool
declare_uav(struct shader *shader, const struct sm4_instruction *instruction, struct error *error)
{
   unsigned slot;

   if (!declared_slot(instruction, SM4_FILE_UAV, SHADER_UAVS, &slot, error) ||
       !describe_resource(instruction, &shader->uavs[slot], error))
      return false;

   enum shader_dimension dimension = bound_dimension(&shader->uavs[slot]);
   if (dimension == SHADER_DIMENSION_2D_MS || dimension == SHADER_DIMENSION_CUBE ||
       dimension >= SHADER_DIMENSION_2D_MS_ARRAY)
      return error_set(error, "a UAV cannot be a %s", name_of(sm4_dimensions, dimension));

   if (instruction->controls & SM4_RASTERIZER_ORDERED) {
      if (shader->info.stage != SHADER_PIXEL)
         return error_set(error, "only a pixel shader has rasterizer-ordered views");
      shader->has_ordered_views = true;
   }

   shader->info.uavs |= BITFIELD64_BIT(slot);
   shader->info.uav_dimensions[slot] = dimension;
   return true;
}

static bool
declare_shared(struct shader *shader, const struct sm4_instruction *instruction,
               struct error *error)
{
   const unsigned limit = SM4_MAX_SHARED_BYTES / 4;
   unsigned slot;

   if (!declared_slot(instruction, SM4_FILE_SHARED, limit, &slot, error))
      return false;

   struct sm4_resource *memory = ELEMENT(shader->shared, slot, "the slot", limit, error);
   if (!memory || !describe_resource(instruction, memory, error))
      return false;

   uint64_t size_bytes = instruction->words[0];
   if (memory->stride_bytes)
      size_bytes *= instruction->words[1];
   if (!size_bytes || size_bytes % 4)
      return error_set(error, "the size is not a positive multiple of 4");
   if (!check_range("the size of all shared memory", shader->shared_bytes + size_bytes, 0,
                    SM4_MAX_SHARED_BYTES, error))
      return false;

   memory->shared_offset_bytes = shader->shared_bytes;
   memory->shared_size_bytes = size_bytes;
   shader->shared_bytes += size_bytes;
   return true;
}

/* Each phase of a hull shader declares its own; they share the longest. */
static bool
declare_indexable_temp(struct shader *shader, const uint32_t *words, struct error *error)
{
   uint32_t *length =
      ELEMENT(shader->indexable_temps, words[0], "the register", SM4_MAX_TEMPS, error);

   if (!length || !check_range("the length", words[1], 1, SM4_MAX_TEMPS, error))
      return false;

   if (words[1] > *length) {
      shader->indexable_vectors += words[1] - *length;
      *length = words[1];
   }
   return check_range("the length of all indexable temporaries", shader->indexable_vectors, 0,
                      SM4_MAX_TEMPS, error);
}

static bool
declare_custom_data(struct shader *shader, const struct sm4_instruction *instruction,
                    struct error *error)
{
   if (instruction->controls != SM4_IMMEDIATE_CONSTANTS)
      return true;
   if (instruction->word_count % 4)
      return error_set(error, "%zu values do not make whole vectors", instruction->word_count);

   shader->declared_files |= BITFIELD64_BIT(SM4_FILE_IMMEDIATE_CONSTANTS);
   shader->info.immediate_constants = instruction->words;
   shader->info.immediate_constants_bytes = instruction->word_count * sizeof(uint32_t);
   return check_range("the number of vectors", instruction->word_count / 4, 0,
                      SM4_MAX_IMMEDIATE_CONSTANTS, error);
}

static bool
declare_input_primitive(struct shader *shader, unsigned primitive)
{
   static const uint8_t vertices[] = {
      [SM4_PRIMITIVE_POINT] = 1,
      [SM4_PRIMITIVE_LINE] = 2,
      [SM4_PRIMITIVE_TRIANGLE] = 3,
      [SM4_PRIMITIVE_LINE_ADJACENCY] = 4,
      [SM4_PRIMITIVE_TRIANGLE_ADJACENCY] = 6,
   };

   shader->input_primitive = primitive;
   shader->info.input_vertices = primitive >= SM4_PRIMITIVE_PATCH_1
                                    ? primitive - SM4_PRIMITIVE_PATCH_1 + 1
                                    : vertices[primitive];
   return true;
}

static bool
declare_thread_group(struct shader *shader, const uint32_t *size, struct error *error)
{
   /* §18.7: model 4's groups are flat, and smaller. */
   const unsigned most = shader->info.major < 5 ? 768 : MAX_GROUP_THREADS;
   const unsigned deepest = shader->info.major < 5 ? 1 : 64;

   for (unsigned i = 0; i < 3; i++) {
      if (!set_in_range(&shader->info.thread_group[i], "a side", size[i], 1, i < 2 ? most : deepest,
                        error))
         return false;
   }
   return check_range("the number of threads", (uint64_t)size[0] * size[1] * size[2], 1, most,
                      error);
}

static bool
declare_table(struct shader *shader, const uint32_t *words, struct error *error)
{
   struct sm4_list *table = ELEMENT(shader->tables, words[0], "the table", SM4_MAX_ROUTINES, error);

   if (table)
      *table = (struct sm4_list){words + 2, words[1]};
   return table;
}

static bool
declare_interface(struct shader *shader, const uint32_t *words, struct error *error)
{
   uint64_t end = (uint64_t)words[0] + (words[2] >> 16);
   struct sm4_list tables = {words + 3, words[2] & 0xffff};

   if (!check_range("the number of interface slots", end, 1, SHADER_INTERFACES, error) ||
       !check_range("the number of tables", tables.count, 0, SM4_MAX_ROUTINES, error))
      return false;

   for (uint32_t slot = words[0]; slot < end; slot++)
      shader->interfaces[slot] = (struct sm4_interface){tables, end};
   shader->info.interfaces = MAX2(shader->info.interfaces, end);
   shader->declared_files |= BITFIELD64_BIT(SM4_FILE_THIS);
   return true;
}

static bool
declare_label(struct shader *shader, const struct sm4_operand *operand, size_t next_token,
              struct error *error)
{
   uint32_t id = operand->index[0].offset;
   struct sm4_routine *routine;

   if (operand->file == SM4_FILE_LABEL)
      routine = ELEMENT(shader->labels, id, "the label", SM4_MAX_ROUTINES, error);
   else if (operand->file == SM4_FILE_FUNCTION_BODY)
      routine = ELEMENT(shader->bodies, id, "the function body", SM4_MAX_ROUTINES, error);
   else
      return error_set(error, "%s# is not a label", sm4_files[operand->file].name);

   if (!routine)
      return false;
   if (routine->start)
      return error_set(error, "%s%u is defined twice", sm4_files[operand->file].name, id);
   routine->start = next_token;
   return true;
}

static bool
declare_phase(struct shader *shader, enum sm4_opcode kind, size_t next_token, struct error *error)
{
   if (shader->phases.count) {
      enum sm4_opcode previous = current_phase(shader)->kind;
      if (kind < previous || (kind == previous && kind == SM4_OP_HS_CONTROL_POINT_PHASE))
         return error_set(error, "it cannot follow %s", sm4_opcodes[previous].name);
   }

   struct sm4_phase *phase =
      ELEMENT(shader->phases, shader->phases.count, "the phase", SM4_MAX_PHASES, error);
   if (!phase)
      return false;

   *phase = (struct sm4_phase){kind, 1, {.start = next_token}};
   if (kind == SM4_OP_HS_CONTROL_POINT_PHASE)
      shader->info.passes_control_points = false;
   return true;
}

static bool
check_declaration(const struct shader *shader, const struct sm4_instruction *instruction,
                  struct error *error)
{
   const struct sm4_opcode_info *info = &sm4_opcodes[instruction->opcode];

   if (strchr(info->form, 'k') && !name_of(info->control_names, instruction->controls))
      return error_set(error, "unknown mode %u", instruction->controls);
   return !instruction->operand_count || sm4_check_shape(shader, &instruction->operands[0], error);
}

bool
sm4_declare(struct shader *shader, const struct sm4_instruction *instruction, size_t next_token,
            struct error *error)
{
   struct shader_summary *info = &shader->info;
   const uint32_t *words = instruction->words;
   uint32_t controls = instruction->controls;

   if (!check_declaration(shader, instruction, error))
      return false;

   switch (instruction->opcode) {
   case SM4_OP_DCL_INPUT ... SM4_OP_DCL_OUTPUT_SIV:
      return declare_register(shader, instruction, error);
   case SM4_OP_DCL_CONSTANT_BUFFER:
      return declare_slot(instruction, SM4_FILE_CONSTANT_BUFFER, SHADER_CONSTANT_BUFFERS,
                          &info->constant_buffers, error);
   case SM4_OP_DCL_SAMPLER:
      return declare_slot(instruction, SM4_FILE_SAMPLER, SHADER_SAMPLERS, &info->samplers, error);
   case SM4_OP_DCL_RESOURCE:
   case SM4_OP_DCL_RESOURCE_RAW:
   case SM4_OP_DCL_RESOURCE_STRUCTURED:
      return declare_view(shader, instruction, error);
   case SM4_OP_DCL_UAV_TYPED ... SM4_OP_DCL_UAV_STRUCTURED:
      return declare_uav(shader, instruction, error);
   case SM4_OP_DCL_SHARED_RAW:
   case SM4_OP_DCL_SHARED_STRUCTURED:
      return declare_shared(shader, instruction, error);
   case SM4_OP_DCL_TEMPS:
      shader->temps = MAX2(shader->temps, words[0]);
      return check_range("the count", words[0], 0, SM4_MAX_TEMPS, error);
   case SM4_OP_DCL_INDEXABLE_TEMP:
      return declare_indexable_temp(shader, words, error);
   case SM4_OP_CUSTOM_DATA:
      return declare_custom_data(shader, instruction, error);
   case SM4_OP_DCL_GLOBAL_FLAGS:
      shader->global_flags |= controls;
      return true;
   case SM4_OP_DCL_INPUT_PRIMITIVE:
      return declare_input_primitive(shader, controls);
   case SM4_OP_DCL_OUTPUT_TOPOLOGY:
      shader->output_topology = controls;
      return true;
   case SM4_OP_DCL_MAX_OUTPUT_VERTICES:
      return set_in_range(&shader->max_output_vertices, "the count", words[0], 1,
                          MAX_OUTPUT_VERTICES, error);
   case SM4_OP_DCL_GS_INSTANCES:
      return set_in_range(&shader->gs_instances, "the count", words[0], 1, MAX_GS_INSTANCES, error);
   case SM4_OP_DCL_STREAM:
      return declare_slot(instruction, SM4_FILE_STREAM, SM4_MAX_STREAMS, &shader->streams, error) &&
             declared_slot(instruction, SM4_FILE_STREAM, SM4_MAX_STREAMS, &shader->declaring_stream,
                           error);
   case SM4_OP_DCL_INPUT_CONTROL_POINTS:
      return set_in_range(&info->input_control_points, "the count", controls, 0,
                          SM4_MAX_CONTROL_POINTS, error);
   case SM4_OP_DCL_OUTPUT_CONTROL_POINTS:
      return set_in_range(&info->output_control_points, "the count", controls, 0,
                          SM4_MAX_CONTROL_POINTS, error);
   case SM4_OP_DCL_DOMAIN:
      shader->domain = controls;
      return true;
   case SM4_OP_DCL_PARTITIONING:
      info->tessellator.partitioning = controls;
      return true;
   case SM4_OP_DCL_OUTPUT_PRIMITIVE:
      info->tessellator.output_primitive = controls;
      return true;
   case SM4_OP_DCL_FORK_INSTANCES:
   case SM4_OP_DCL_JOIN_INSTANCES:
      return set_in_range(&current_phase(shader)->instances, "the count", words[0], 1,
                          MAX_PHASE_INSTANCES, error);
   case SM4_OP_DCL_THREAD_GROUP:
      return declare_thread_group(shader, words, error);
   case SM4_OP_DCL_FUNCTION_TABLE:
      return declare_table(shader, words, error);
   case SM4_OP_DCL_INTERFACE:
      return declare_interface(shader, words, error);
   case SM4_OP_LABEL:
      return declare_label(shader, &instruction->operands[0], next_token, error);
   case SM4_OP_HS_DECLS ... SM4_OP_HS_JOIN_PHASE:
      return declare_phase(shader, instruction->opcode, next_token, error);
   default:
      /* Index ranges, function bodies and the greatest tessellation factor are promises only. */
      return true;
   }
}

bool
sm4_begin_declarations(struct shader *shader, struct error *error)
{
   shader->gs_instances = 1;
   shader->streams = 1;
   shader->info.passes_control_points = shader->info.stage == SHADER_HULL;
   return declare_phase(shader, SM4_OP_HS_DECLS, SM4_HEADER_TOKENS, error);
}

unsigned
sm4_count_components(const struct sm4_registers *registers, enum sm4_system_value value)
{
   unsigned count = 0;

   u_foreach_bit64(number, registers->declared) {
      for (unsigned i = 0; i < 4; i++)
         count += registers->system_values[number][i] == value;
   }
   return count;
}

static bool
require(bool present, enum sm4_opcode declaration, struct error *error)
{
   return present || error_set(error, "the shader lacks %s", sm4_opcodes[declaration].name);
}

static bool
check_required(const struct shader *shader, struct error *error)
{
   const struct shader_summary *info = &shader->info;

   switch (info->stage) {
   case SHADER_PIXEL:
      return !(shader->declared_files & BITFIELD64_BIT(SM4_FILE_INPUT_COVERAGE)) ||
             !(shader->declared_files & BITFIELD64_BIT(SM4_FILE_INNER_COVERAGE)) ||
             error_set(error, "the shader cannot have both vCoverage and vInnerCoverage");
   case SHADER_GEOMETRY:
      return require(shader->input_primitive, SM4_OP_DCL_INPUT_PRIMITIVE, error) &&
             require(shader->output_topology, SM4_OP_DCL_OUTPUT_TOPOLOGY, error) &&
             require(shader->max_output_vertices, SM4_OP_DCL_MAX_OUTPUT_VERTICES, error);
   case SHADER_HULL:
      return require(info->input_control_points, SM4_OP_DCL_INPUT_CONTROL_POINTS, error) &&
             require(shader->domain, SM4_OP_DCL_DOMAIN, error) &&
             require(info->tessellator.partitioning, SM4_OP_DCL_PARTITIONING, error) &&
             require(info->tessellator.output_primitive, SM4_OP_DCL_OUTPUT_PRIMITIVE, error);
   case SHADER_DOMAIN:
      return require(shader->domain, SM4_OP_DCL_DOMAIN, error);
   case SHADER_COMPUTE:
      return require(info->thread_group[0], SM4_OP_DCL_THREAD_GROUP, error);
   default:
      return true;
   }
}

static unsigned
indices_among(const struct sm4_registers *registers)
{
   return (sm4_count_components(registers, SM4_SV_TARGET_ARRAY_INDEX) ? SHADER_INDEX_LAYER : 0) |
          (sm4_count_components(registers, SM4_SV_VIEWPORT_INDEX) ? SHADER_INDEX_VIEWPORT : 0);
}

bool
sm4_finish_declarations(struct shader *shader, struct error *error)
{
   struct shader_summary *info = &shader->info;

   info->inputs = shader->inputs.declared;
   info->reads_indices = info->stage == SHADER_PIXEL ? indices_among(&shader->inputs) : 0;
   info->writes_coverage = shader->declared_files & BITFIELD64_BIT(SM4_FILE_OUTPUT_COVERAGE);

   u_foreach_bit(stream, shader->streams) {
      const struct sm4_registers *outputs = &shader->outputs[stream];
      const unsigned distances = sm4_count_components(outputs, SM4_SV_CLIP_DISTANCE) +
                                 sm4_count_components(outputs, SM4_SV_CULL_DISTANCE);

      info->outputs |= outputs->declared;
      info->writes_indices |= indices_among(outputs);
      if (!check_range("the number of clip and cull distances", distances, 0, SM4_MAX_DISTANCES,
                       error))
         return false;
   }
   return check_required(shader, error);
}
