/* SPDX-License-Identifier: MIT */

/* The instructions that sample, take derivatives or kill, each from its own page. */

#include "reference/d3d9/program.h"

enum {
   TEXLD_PROJECT = 1,
   TEXLD_BIAS,
};

/* What is sampled, for each lane of a batch. */
struct lookup {
   unsigned sampler;
   enum reference_op op;
   struct vector addresses[4], ddx[4], ddy[4];
   struct reference_word lods[4];
   bool has_derivatives;
};

bool
reference9_needs_lod(const struct reference_d3d9_state *state, unsigned sampler)
{
   const struct reference_sampler *filters = &state->samplers[sampler];

   /* A debugger shows the LOD even where nothing depends on it. */
   return state->textures[sampler] &&
          ((state->observer && state->observer->only_one) || filters->min != filters->mag ||
           filters->min > REFERENCE_LINEAR ||
           (filters->mip != REFERENCE_NONE && state->textures[sampler]->level_count > 1));
}

/* "dsx - ps" leaves the formula open, so it may come from either row or column of the quad. */
static struct vector
derivative(const struct vector quad[4], unsigned lane, bool vertical)
{
   unsigned across = vertical ? 2 : 1, along = 3 - across, own = lane & along, other = own ^ along;
   struct vector result;

   for (unsigned c = 0; c < 4; c++)
      result.c[c] = reference_either(reference_sub(quad[own + across].c[c], quad[own].c[c]),
                                     reference_sub(quad[other + across].c[c], quad[other].c[c]));
   return result;
}

static void
look_up(const struct sampling *sampling, struct lookup *lookup, unsigned active,
        struct vector *results)
{
   const struct reference_d3d9_state *state = sampling->state;
   const struct reference_texture *texture = state->textures[lookup->sampler];
   struct vector quad[4];

   for (unsigned lane = 0; lane < sampling->batch->count; lane++)
      quad[lane] = sampling->batch->invocations[lane].lost ? vector_splat(reference_any(0))
                                                           : lookup->addresses[lane];

   for (unsigned lane = 0; lane < sampling->batch->count; lane++) {
      /* "texldl - vs"; unbound_sampler_test */
      results[lane] = vector_of(0, 0, 0, 1);
      if (!texture || !(active >> lane & 1))
         continue;

      if (lookup->op == REFERENCE_SAMPLE && !lookup->has_derivatives &&
          sampling->batch->count == 4 && reference9_needs_lod(state, lookup->sampler)) {
         lookup->ddx[lane] = derivative(quad, lane, false);
         lookup->ddy[lane] = derivative(quad, lane, true);
      }

      /* shadow_test: a depth texture is compared with the third coordinate. */
      struct reference_word texel[4];
      struct reference_operands operands = {lookup->addresses[lane].c, lookup->ddx[lane].c,
                                            lookup->ddy[lane].c, .lod = lookup->lods[lane]};
      if (texture->format->flags & REFERENCE_FORMAT_COMPARE)
         operands.compare = lookup->addresses[lane].c[2];
      reference_sample_words(sampling->batch, lane, texture, &state->samplers[lookup->sampler],
                             &(struct reference_request){lookup->op}, &operands, texel);
      results[lane] = vector_at(texel);
   }
}

void
reference9_sample(const struct sampling *sampling, unsigned sampler, unsigned active,
                  const struct vector *addresses, struct vector *results)
{
   struct lookup lookup = {sampler};

   for (unsigned lane = 0; lane < sampling->batch->count; lane++)
      lookup.addresses[lane] = addresses[lane];
   look_up(sampling, &lookup, active, results);
}

/* "Texture Palettes" */
D3DCOLOR
reference_d3d9_palette_colour(const D3DCOLOR palette[256], bool has_alpha, D3DDDIFORMAT format,
                              const uint8_t *texel)
{
   uint32_t alpha = format == D3DDDIFMT_A8P8 ? texel[1] : has_alpha ? palette[texel[0]] >> 24 : 255;

   return alpha << 24 | (palette[texel[0]] & 0xffffff);
}

/* "D3DTEXTURETRANSFORMFLAGS", "texldp - ps" */
struct vector
reference9_project(struct vector address, unsigned divisor)
{
   for (unsigned c = 0; c < divisor; c++)
      address.c[c] = reference_div(address.c[c], address.c[divisor]);
   return address;
}

static struct reference_word
float_state(const uint32_t *stage, unsigned state)
{
   return reference_exact(stage[state]);
}

/* "Bump Mapping Formulas" */
struct vector
reference9_perturb(const uint32_t *stage, struct vector address, struct vector bump)
{
   for (unsigned c = 0; c < 2; c++)
      address.c[c] =
         reference9_dot((struct reference_word[]){address.c[c], bump.c[0], bump.c[1]},
                        (struct reference_word[]){reference_float(1),
                                                  float_state(stage, D3DDDITSS_BUMPENVMAT00 + c),
                                                  float_state(stage, D3DDDITSS_BUMPENVMAT10 + c)},
                        3);
   return address;
}

struct reference_word
reference9_luminance(const uint32_t *stage, struct vector bump)
{
   return reference9_mad(bump.c[2], float_state(stage, D3DDDITSS_BUMPENVLSCALE),
                         float_state(stage, D3DDDITSS_BUMPENVLOFFSET));
}

static struct vector
coordinates_of(struct machine *machine, unsigned lane, unsigned stage)
{
   return *reference9_register(&machine->lanes[lane], FILE_COORDINATE,
                               stage % REFERENCE_D3D9_STAGES);
}

/* "texdepth - ps" */
static void
write_depth(struct machine *machine, unsigned lane, struct vector ratio)
{
   reference9_register(&machine->lanes[lane], FILE_DEPTH, 0)->c[0] =
      reference_select(word_is(ratio.c[1], REFERENCE_EQUAL, 0), reference_float(1),
                       reference_div(ratio.c[0], ratio.c[1]));
}

/* "texm3x3spec - ps": 2 (N.E) / (N.N) N - E, which nothing defines for a normal of zero. */
static struct vector
reflect(struct vector normal, struct vector eye)
{
   struct reference_word scale =
      reference_div(reference9_inner(normal, eye, 3), reference9_inner(normal, normal, 3));

   scale = word_widen(reference_add(scale, scale), 0, 0x1p-20);
   for (unsigned c = 0; c < 3; c++)
      normal.c[c] = reference_span_of(scale).nan
                       ? reference_any(0)
                       : reference_mad(scale, normal.c[c], reference_negate(eye.c[c]));
   return normal;
}

/* What an instruction of models 1.1 to 1.3 samples at, or gives if it does not sample. */
static struct vector
address_of(struct machine *machine, unsigned lane, const struct instruction *instruction)
{
   unsigned stage = instruction->destination.index % REFERENCE_D3D9_STAGES;
   struct vector own = coordinates_of(machine, lane, stage), eye = {0};
   struct vector source = reference9_read(machine, lane, &instruction->sources[0], 0);
   struct vector *rows = &machine->lanes[lane].rows;

   switch (instruction->opcode) {
   case OP_TEX:
      return reference9_project(own, machine->sampling.divisors[stage]);
   case OP_TEXBEM:
   case OP_TEXBEML:
      return reference9_perturb(machine->sampling.state->stages[stage],
                                reference9_project(own, machine->sampling.divisors[stage]), source);
   case OP_TEXCOORD:
      return (struct vector){{reference_saturate(own.c[0]), reference_saturate(own.c[1]),
                              reference_saturate(own.c[2]), reference_float(1)}};
   case OP_TEXREG2AR:
      return (struct vector){{source.c[3], source.c[0]}};
   case OP_TEXREG2GB:
      return (struct vector){{source.c[1], source.c[2]}};
   case OP_TEXREG2RGB:
      return source;
   case OP_TEXDP3:
      return vector_splat(reference9_dot(own.c, source.c, 3));
   default:
      break;
   }

   /* The rest find one row of a product. */
   if (!machine->row_count)
      *rows = vector_of(0, 0, 0, 1);
   rows->c[machine->row_count % 3] = reference9_dot(own.c, source.c, 3);

   if (instruction->opcode == OP_TEXM3X3SPEC)
      return reflect(*rows, reference9_read(machine, lane, &instruction->sources[1], 0));
   for (unsigned c = 0; c < 3; c++)
      eye.c[c] = coordinates_of(machine, lane, stage - 2 + c).c[3];
   return instruction->opcode == OP_TEXM3X3VSPEC ? reflect(*rows, eye) : *rows;
}

static void
execute_model_1(struct machine *machine, const struct instruction *instruction)
{
   enum opcode opcode = instruction->opcode;
   unsigned stage = instruction->destination.index % REFERENCE_D3D9_STAGES;
   bool pads = opcode == OP_TEXM3X2PAD || opcode == OP_TEXM3X3PAD;
   struct vector addresses[4], results[4];

   for (unsigned lane = 0; lane < machine->lane_count; lane++)
      results[lane] = addresses[lane] =
         machine->program->version == 14
            ? reference9_read(machine, lane, &instruction->sources[0], 0)
            : address_of(machine, lane, instruction);
   machine->row_count = pads ? machine->row_count + 1 : 0;

   if (!pads && opcode != OP_TEXCOORD && opcode != OP_TEXDP3 && opcode != OP_TEXM3X3 &&
       opcode != OP_TEXM3X2DEPTH)
      reference9_sample(&machine->sampling, stage, machine->active, addresses, results);

   for (unsigned lane = 0; lane < machine->lane_count; lane++) {
      for (unsigned c = 0; c < 4 && opcode == OP_TEXBEML; c++)
         results[lane].c[c] = reference9_mul(
            results[lane].c[c],
            reference9_luminance(machine->sampling.state->stages[stage],
                                 reference9_read(machine, lane, &instruction->sources[0], 0)));
      if (opcode == OP_TEXM3X2DEPTH)
         write_depth(machine, lane, results[lane]);
      reference9_write(machine, lane, instruction, results[lane]);
   }
}

/* "Flow Control Limitations": in a branch that the quad does not share, only inputs have slopes. */
static struct vector
read_for_quad(struct machine *machine, unsigned lane, const struct operand *operand)
{
   if (operand->file == FILE_TEMP && !(machine->active >> lane & 1))
      return vector_splat(reference_any(0));
   return reference9_read(machine, lane, operand, 0);
}

static void
execute_load(struct machine *machine, const struct instruction *instruction)
{
   const struct operand *sources = instruction->sources;
   enum opcode opcode = instruction->opcode;
   struct vector results[4];
   struct lookup lookup = {
      machine->program->pixel ? sources[1].index % 16
                              : REFERENCE_D3D9_VERTEX_SAMPLER + sources[1].index % 4,
      opcode == OP_TEXLDL ? REFERENCE_SAMPLE_LEVEL : REFERENCE_SAMPLE,
      .has_derivatives = opcode == OP_TEXLDD,
   };

   for (unsigned lane = 0; lane < machine->lane_count; lane++) {
      struct vector address = read_for_quad(machine, lane, &sources[0]);
      lookup.addresses[lane] =
         reference9_project(address, instruction->control == TEXLD_PROJECT ? 3 : 0);
      if (opcode == OP_TEXLDL || instruction->control == TEXLD_BIAS)
         lookup.lods[lane] = address.c[3];
      if (opcode == OP_TEXLDD) {
         lookup.ddx[lane] = reference9_read(machine, lane, &sources[2], 0);
         lookup.ddy[lane] = reference9_read(machine, lane, &sources[3], 0);
      }
   }
   look_up(&machine->sampling, &lookup, machine->active, results);

   for (unsigned lane = 0; lane < machine->lane_count; lane++) {
      const uint8_t *swizzle = sources[1].swizzle;
      const struct reference_word *texel = results[lane].c;
      if (machine->active >> lane & 1)
         reference9_write(machine, lane, instruction,
                          (struct vector){{texel[swizzle[0]], texel[swizzle[1]], texel[swizzle[2]],
                                           texel[swizzle[3]]}});
   }
}

static void
execute_derivative(struct machine *machine, const struct instruction *instruction)
{
   struct vector quad[4];

   for (unsigned lane = 0; lane < 4; lane++)
      quad[lane] = lane >= machine->lane_count || machine->sampling.batch->invocations[lane].lost
                      ? vector_splat(reference_any(0))
                      : read_for_quad(machine, lane, &instruction->sources[0]);
   for (unsigned lane = 0; lane < machine->lane_count; lane++) {
      if (machine->active >> lane & 1)
         reference9_write(machine, lane, instruction,
                          derivative(quad, lane, instruction->opcode == OP_DSY));
   }
}

/* texkill_test: from model 2 on, the fourth component counts too. */
static void
kill(struct machine *machine, unsigned lane, const struct instruction *instruction)
{
   const struct operand *operand = &instruction->destination;
   struct reference_invocation *invocation = &machine->sampling.batch->invocations[lane];
   unsigned version = machine->program->version, mask = version < 20 ? 7 : operand->mask;
   const struct vector *value = reference9_register(
      &machine->lanes[lane], version < 14 ? FILE_COORDINATE : operand->file, operand->index);
   struct vector predicate = instruction->predicated
                                ? reference9_read(machine, lane, &instruction->predicate, 0)
                                : vector_splat(reference_float(1));
   enum reference_truth kept = reference_not(invocation->discarded);

   for (unsigned c = 0; c < 4 && value; c++) {
      if (mask >> c & 1)
         kept = reference_both(
            kept, reference_not(reference_both(word_is(value->c[c], REFERENCE_LESS, 0),
                                               word_is(predicate.c[c], REFERENCE_NOT_EQUAL, 0))));
   }
   invocation->discarded = reference_not(kept);
}

bool
reference9_execute_texture(struct machine *machine, const struct instruction *instruction)
{
   enum opcode opcode = instruction->opcode;

   if (opcode == OP_TEXKILL || opcode == OP_TEXDEPTH) {
      for (unsigned lane = 0; lane < machine->lane_count; lane++) {
         if (opcode == OP_TEXDEPTH)
            write_depth(machine, lane, *reference9_register(&machine->lanes[lane], FILE_TEMP, 5));
         else if (machine->active >> lane & 1)
            kill(machine, lane, instruction);
      }
   } else if (opcode == OP_DSX || opcode == OP_DSY) {
      execute_derivative(machine, instruction);
   } else if (opcode == OP_TEXLDD || opcode == OP_TEXLDL ||
              (opcode == OP_TEX && machine->program->version >= 20)) {
      execute_load(machine, instruction);
   } else if ((opcode >= OP_TEXCOORD && opcode <= OP_TEXM3X3VSPEC) ||
              (opcode >= OP_TEXREG2RGB && opcode <= OP_TEXM3X3)) {
      execute_model_1(machine, instruction);
   } else {
      return false;
   }
   return true;
}
