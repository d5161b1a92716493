/* SPDX-License-Identifier: MIT */

/* Textures, sample positions and the evaluation of inputs (§22.4, §22.5.6). */

#include "reference/shader/program.h"

/* Which operand is which. The destination and the address are always the first two. */
struct form {
   enum reference_op op;
   uint8_t resource, lod, compare, derivatives, offset;
};

static bool
form_of(enum opcode opcode, struct form *form)
{
   static const struct form forms[OPCODE_COUNT] = {
      [OP_SAMPLE] = {REFERENCE_SAMPLE, 2},
      [OP_SAMPLE_B] = {REFERENCE_SAMPLE, 2, .lod = 4},
      [OP_SAMPLE_C] = {REFERENCE_SAMPLE, 2, .compare = 4},
      [OP_SAMPLE_D] = {REFERENCE_SAMPLE, 2, .derivatives = 4},
      [OP_SAMPLE_L] = {REFERENCE_SAMPLE_LEVEL, 2, .lod = 4},
      [OP_SAMPLE_C_LZ] = {REFERENCE_SAMPLE_LEVEL, 2, .compare = 4},
      [OP_LOD] = {REFERENCE_QUERY_LOD, 2},
      [OP_GATHER4] = {REFERENCE_GATHER, 2},
      [OP_GATHER4_C] = {REFERENCE_GATHER, 2, .compare = 4},
      [OP_GATHER4_PO] = {REFERENCE_GATHER, 3, .offset = 2},
      [OP_GATHER4_PO_C] = {REFERENCE_GATHER, 3, .compare = 5, .offset = 2},
   };
   *form = forms[opcode];
   return form->resource != 0;
}

/* The component of an address that picks the layer, or 0. */
static unsigned
layer_component(enum reference_kind kind)
{
   return kind == REFERENCE_1D_ARRAY     ? 1
          : kind == REFERENCE_2D_ARRAY   ? 2
          : kind == REFERENCE_CUBE_ARRAY ? 3
                                         : 0;
}

static unsigned
index_in_batch(const struct thread *thread)
{
   return thread->invocation - thread->batch->invocations;
}

static void
sample(struct thread *thread, const struct instruction *instruction, struct form form)
{
   const struct operand *const *operands = instruction->operands;
   const struct operand *resource = operands[form.resource], *state = operands[form.resource + 1];
   const struct reference_texture *texture = reference_memory(thread, resource).view.texture;
   uint32_t slot = reference_index(thread, state, 0);
   const struct reference_sampler *sampler =
      slot < 16 ? thread->batch->stage->samplers[slot] : NULL;

   struct reference_word address[4], ddx[4] = {0}, ddy[4] = {0}, offset[4], value[4] = {0};
   struct reference_operands words = {address, ddx, ddy};
   struct reference_request request = {form.op, .channel = state->swizzle[0]};

   reference_read(thread, operands[1], TYPE_FLOAT, address);
   if (form.lod)
      words.lod = read_scalar(thread, operands[form.lod], TYPE_FLOAT);
   if (form.compare)
      words.compare = read_scalar(thread, operands[form.compare], TYPE_FLOAT);
   if (form.derivatives) {
      reference_read(thread, operands[form.derivatives], TYPE_FLOAT, ddx);
      reference_read(thread, operands[form.derivatives + 1], TYPE_FLOAT, ddy);
   }
   if (instruction->clamp)
      request.min_lod = reference_bits_float(
         reference_decide(thread, read_scalar(thread, instruction->clamp, TYPE_FLOAT)));
   if (form.offset)
      reference_read(thread, operands[form.offset], TYPE_INTEGER, offset);

   for (unsigned i = 0; i < 3; i++) {
      request.offset[i] = form.offset && i < 2
                             ? reference_sign_extend(reference_decide(thread, offset[i]), 6)
                             : instruction->offsets[i];

      /* §22.4.15: the quad may share one LOD. */
      if (reference_takes_derivatives(instruction->opcode)) {
         ddx[i] = reference_derivative(thread, i, false, false);
         ddy[i] = reference_derivative(thread, i, true, false);
      }
   }

   enum reference_truth mapped = REFERENCE_YES;
   if (texture && sampler) {
      if (layer_component(texture->kind))
         words.layer = address[layer_component(texture->kind)];
      mapped = reference_sample_words(thread->batch, index_in_batch(thread), texture, sampler,
                                      &request, &words, value);
   }
   reference_write_read(thread, instruction, resource, value, mapped);
}

/* §22.4.6, §22.4.7 */
static void
load(struct thread *thread, const struct instruction *instruction)
{
   struct memory memory = reference_memory(thread, instruction->operands[2]);
   const struct reference_texture *texture = memory.view.texture;
   struct reference_word words[4], value[4];
   uint32_t address[3], sample = 0;
   enum reference_truth mapped;

   reference_read_address(thread, &memory, instruction->operands[1], address);
   reference_read(thread, instruction->operands[1], TYPE_INTEGER, words);
   if (instruction->opcode == OP_LD_MS)
      sample =
         reference_decide(thread, read_scalar(thread, instruction->operands[3], TYPE_INTEGER));

   if (texture) {
      struct reference_request request = {REFERENCE_LOAD,
                                          .lod = reference_decide(thread, words[3])};
      unsigned layer = layer_component(texture->kind);
      for (unsigned i = 0; i < 3 && (!layer || i < layer); i++) {
         request.coordinates[i] = (int32_t)address[i];
         request.offset[i] = instruction->offsets[i];
      }
      request.layer = layer && layer < 3 ? address[layer] : 0;
      mapped = reference_sample_words(thread->batch, index_in_batch(thread), texture, NULL,
                                      &request, NULL, value);
   } else {
      address[0] += instruction->offsets[0];
      address[1] += instruction->offsets[1];
      mapped = reference_load_typed(&memory, address, sample, value) ? REFERENCE_YES : REFERENCE_NO;
      if (memory.view.surface)
         reference_report(thread->batch->observer,
                          &(struct reference_step){
                             REFERENCE_STEP_LOAD,
                             thread->batch->stage->shader,
                             thread->invocation,
                             .load = {memory.view.surface, address, sample, value},
                          });
   }
   reference_write_read(thread, instruction, instruction->operands[2], value, mapped);
}

/* §5.9.4.5.3 */
static void
check_mapped(struct thread *thread, const struct instruction *instruction)
{
   const struct reference_word answer = reference_select(
      reference_is_set(read_scalar(thread, instruction->operands[1], TYPE_INTEGER)),
      reference_exact(0), reference_exact(~0u));

   reference_write(thread, instruction, 0,
                   (struct reference_word[]){answer, answer, answer, answer});
}

/* §22.4.14 */
static void
describe(struct thread *thread, const struct instruction *instruction)
{
   enum {
      AS_FLOAT,
      AS_RECIPROCAL,
      AS_INTEGER
   } form = instruction->token >> 11 & 3;
   struct memory memory = reference_memory(thread, instruction->operands[2]);
   const struct reference_texture *texture = memory.view.texture;
   const struct reference_surface *surface = memory.view.surface;
   enum dimension dimension = memory.declaration.dimension;
   uint32_t level =
      reference_decide(thread, read_scalar(thread, instruction->operands[1], TYPE_INTEGER));

   struct reference_texture shape = texture ? *texture : (struct reference_texture){0};
   if (surface)
      shape = (struct reference_texture){
         .width = surface->width, surface->height, surface->layers, 1, surface->layers};

   unsigned axes = dimension == DIMENSION_1D || dimension == DIMENSION_1D_ARRAY ? 1
                   : dimension == DIMENSION_3D                                  ? 3
                                                                                : 2;
   uint32_t sizes[4] = {shape.width, shape.height, shape.depth, shape.level_count};
   struct reference_word value[4];
   for (unsigned c = 0; c < 4; c++) {
      if (c < 3 && level >= shape.level_count)
         sizes[c] = 0;
      else if (c < axes)
         sizes[c] = sizes[c] >> level ? sizes[c] >> level : 1;
      else if (c < 3)
         sizes[c] = c == axes && dimension >= DIMENSION_1D_ARRAY ? shape.layer_count : 0;

      value[c] = form == AS_INTEGER ? reference_exact(sizes[c]) : reference_float(sizes[c]);
      if (form == AS_RECIPROCAL && c < axes)
         value[c] = reference_div(reference_float(1), value[c]);
   }
   if (dimension == DIMENSION_CUBE_ARRAY)
      value[2] = reference_any(value[2].ideal);
   reference_write_swizzled(thread, instruction, instruction->operands[2], value);
}

/* §22.4.21, §22.4.22 */
static void
describe_samples(struct thread *thread, const struct instruction *instruction)
{
   const struct operand *source = instruction->operands[1];
   const struct reference_surface *surface = reference_memory(thread, source).view.surface;
   bool rasterizer = source->file == FILE_RASTERIZER;
   unsigned count = rasterizer ? thread->batch->sample_count : surface ? surface->samples : 0;
   struct reference_word value[4] = {0};

   if (instruction->opcode == OP_SAMPLE_INFO) {
      value[0] = instruction->token >> 11 & 1 ? reference_exact(count) : reference_float(count);
   } else if (!rasterizer || !thread->batch->centred) {
      struct reference_location position = reference_sample_position(
         count,
         reference_decide(thread, read_scalar(thread, instruction->operands[2], TYPE_INTEGER)));
      value[0] = reference_float(position.x / 16.0);
      value[1] = reference_float(position.y / 16.0);
   }
   reference_write_swizzled(thread, instruction, source, value);
}

/* §22.4.23 to §22.4.25 */
static void
evaluate(struct thread *thread, const struct instruction *instruction)
{
   const struct operand *source = instruction->operands[1];
   struct reference_location location = {REFERENCE_AT_CENTROID};
   struct reference_word where[4], value[4];

   if (instruction->opcode != OP_EVAL_CENTROID)
      reference_read(thread, instruction->operands[2], TYPE_INTEGER, where);
   if (instruction->opcode == OP_EVAL_SAMPLE_INDEX)
      location = (struct reference_location){REFERENCE_AT_SAMPLE,
                                             .sample = reference_decide(thread, where[0])};
   if (instruction->opcode == OP_EVAL_SNAPPED) {
      location.kind = REFERENCE_AT_OFFSET;
      location.x = reference_sign_extend(reference_decide(thread, where[0]), 4);
      location.y = reference_sign_extend(reference_decide(thread, where[1]), 4);
   }
   thread->batch->evaluate(thread->batch, index_in_batch(thread),
                           reference_index(thread, source, 0) % REFERENCE_REGISTERS, location,
                           value);
   for (unsigned c = 0; c < 4; c++) {
      value[c] = source->absolute ? reference_abs(value[c]) : value[c];
      value[c] = source->negate ? reference_negate(value[c]) : value[c];
   }
   reference_write_swizzled(thread, instruction, source, value);
}

bool
reference_execute_texture(struct thread *thread, const struct instruction *instruction)
{
   enum opcode opcode = instruction->opcode;
   struct form form;

   if (form_of(opcode, &form))
      sample(thread, instruction, form);
   else if (opcode == OP_LD || opcode == OP_LD_MS)
      load(thread, instruction);
   else if (opcode == OP_CHECK_MAPPED)
      check_mapped(thread, instruction);
   else if (opcode == OP_RESINFO)
      describe(thread, instruction);
   else if (opcode == OP_SAMPLE_INFO || opcode == OP_SAMPLE_POS)
      describe_samples(thread, instruction);
   else if (opcode >= OP_EVAL_SNAPPED && opcode <= OP_EVAL_CENTROID)
      evaluate(thread, instruction);
   else
      return false;
   return true;
}
