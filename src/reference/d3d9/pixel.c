/* SPDX-License-Identifier: MIT */

/* The pixel stage: its inputs, and the fog and alpha test that follow a shader or the stages. */

#include <math.h>

#include "reference/d3d9/link.h"

/* A colour has eight bits, so one that is within half a step of its range needs no clamp. */
#define HALF_STEP (0.5f / 255)

/* "Fog Formulas" */
struct reference_word
reference9_fog(const struct reference_d3d9_state *state, D3DFOGMODE mode,
               struct reference_word distance)
{
   struct reference_word start = float_render_state(state, D3DDDIRS_FOGSTART);
   struct reference_word end = float_render_state(state, D3DDDIRS_FOGEND);
   struct reference_word depth =
      reference9_mul(distance, float_render_state(state, D3DDDIRS_FOGDENSITY));

   if (mode != D3DFOG_LINEAR) {
      depth = mode == D3DFOG_EXP2 ? reference9_mul(depth, depth) : depth;
      return reference_saturate(reference_exp(
         word_widen(reference9_mul(depth, reference_float(-M_LOG2E)), 0, 8 * REFERENCE_EPSILON)));
   }

   /* fog_special_test */
   if (reference_compare(REFERENCE_EQUAL, start, end) == REFERENCE_YES)
      return reference_select(reference_compare(REFERENCE_LESS, distance, end) |
                                 reference_compare(REFERENCE_LESS_EQUAL, distance, end),
                              reference_float(1), reference_float(0));

   struct reference_word scale = reference_rcp(reference_sub(end, start));
   return reference_saturate(
      reference9_inner((struct vector){{end, reference_negate(distance)}}, vector_splat(scale), 2));
}

/* "Pixel Fog": by w, unless the projection is affine. */
static bool
fogs_by_w(const struct reference_d3d9_state *state)
{
   const float(*m)[4] = state->projection.m;
   return m[0][3] != 0 || m[1][3] != 0 || m[2][3] != 0 || m[3][3] != 1;
}

static unsigned
model_of(const struct reference_d3d9_state *state)
{
   return state->pixel.program ? state->pixel.program->version / 10 : 0;
}

/* "Shader Model 3": such a shader does its own. */
static bool
has_fog(const struct reference_d3d9_state *state)
{
   return state->render[D3DDDIRS_FOGENABLE] && model_of(state) < 3;
}

static void
apply_fog(const struct reference_d3d9_state *state, const struct reference_vertex *inputs,
          struct reference_word colour[4])
{
   D3DFOGMODE mode = state->render[D3DDDIRS_FOGTABLEMODE];
   struct vector fog = vector_of_colour(state->render[D3DDDIRS_FOGCOLOR]);
   struct reference_word factor =
      mode == D3DFOG_NONE
         ? reference_saturate(inputs->registers[SLOT_FOG][0])
         : reference9_fog(state, mode, inputs->registers[SLOT_POSITION][fogs_by_w(state) ? 3 : 2]);

   /* Nothing says whether a colour of model 2 is clamped first. */
   for (unsigned c = 0; c < 3; c++)
      colour[c] = reference9_mix(
         fog.c[c], reference_either(colour[c], reference_saturate(colour[c])), factor);
}

/* "Alpha Testing State". The reference has eight bits, and the alpha may be rounded to as many. */
static enum reference_truth
passes_alpha_test(const struct reference_d3d9_state *state, struct reference_word alpha)
{
   const struct reference_format *bytes = reference_format_find(REFERENCE_D3D9, D3DDDIFMT_A8);
   enum reference_comparison comparison = state->render[D3DDDIRS_ALPHAFUNC];
   float limit = (state->render[D3DDDIRS_ALPHAREF] & 255) / 255.0f;

   return word_is(alpha, comparison, limit) |
          word_is(reference_store(bytes, false, 3, alpha), comparison, limit);
}

/* "Input Color Register": clamped before model 3. */
static struct vector
read_slot(const struct link *link, const struct reference_vertex *inputs, unsigned slot)
{
   struct vector value = vector_at(inputs->registers[slot]);
   unsigned centre = slot - SLOT_COLOURS + SLOT_CENTRE_COLOURS;

   if (slot < SLOT_COLOURS || slot >= SLOT_CENTRE_COLOURS || model_of(link->state) >= 3)
      return value;
   for (unsigned c = 0; c < 4; c++) {
      if (link->pixel.shader.inputs[centre].mask)
         value.c[c] = reference_either(value.c[c], inputs->registers[centre][c]);
      value.c[c] = reference_either(reference_saturate(value.c[c]),
                                    reference_clamp(value.c[c], -HALF_STEP, 1 + HALF_STEP));
   }
   return value;
}

static void
load_lane(const struct link *link, const struct reference_vertex *inputs, struct lane *lane)
{
   const struct reference_d3d9_program *program = link->state->pixel.program;

   for (unsigned i = 0; i < program->input_count; i++) {
      const struct port *port = &program->inputs[i];
      struct vector *input = reference9_register(lane, port->file, port->index);
      int slot = reference9_slot(link, port->usage, port->usage_index);
      if (!input || slot < 0)
         continue;

      struct vector value = read_slot(link, inputs, slot);
      for (unsigned c = 0; c < 4; c++)
         input->c[c] = port->mask >> c & 1 ? value.c[c] : input->c[c];
      if (port->file == FILE_COORDINATE)
         *reference9_register(lane, FILE_TEXTURE, port->index) = value;
   }

   /* "ps_3_0 Registers": vPos has x and y alone, and vFace just a sign. */
   const struct reference_word *position = inputs->registers[SLOT_POSITION];
   *reference9_register(lane, FILE_MISC, 0) =
      (struct vector){{position[0], position[1], reference_any(0), reference_any(0)}};
   *reference9_register(lane, FILE_MISC, 1) = vector_splat(reference_select(
      reference_is_set(inputs->registers[SLOT_FACE][0]), reference_float(1), reference_float(-1)));
}

static void
run_program(struct link *link, const struct sampling *sampling)
{
   struct reference_batch *batch = sampling->batch;
   struct machine *machine = &link->machine;
   bool in_r0 = model_of(link->state) == 1;

   reference9_machine_init(machine, &link->state->pixel, sampling);
   for (unsigned i = 0; i < batch->count; i++)
      load_lane(link, batch->invocations[i].inputs, &machine->lanes[i]);
   reference9_run(machine);

   for (unsigned i = 0; i < batch->count; i++) {
      struct lane *lane = &machine->lanes[i];
      for (unsigned at = 0; at < REFERENCE_D3D9_TARGETS * 4; at++) {
         struct reference_word word =
            reference9_register(lane, in_r0 ? FILE_TEMP : FILE_TARGET, at / 4)->c[at % 4];
         batch->invocations[i].outputs.registers[at / 4][at % 4] =
            in_r0 ? reference_saturate(word) : word;
      }
      batch->invocations[i].depth = reference9_register(lane, FILE_DEPTH, 0)->c[0];
   }
}

static void
run_stages(const struct link *link, const struct sampling *sampling)
{
   struct reference_batch *batch = sampling->batch;
   struct fixed_pixel pixels[4];
   struct vector results[4];

   for (unsigned i = 0; i < batch->count; i++) {
      const struct reference_vertex *inputs = batch->invocations[i].inputs;
      for (unsigned colour = 0; colour < 2; colour++)
         pixels[i].colours[colour] = read_slot(link, inputs, SLOT_COLOURS + colour);
      for (unsigned stage = 0; stage < REFERENCE_D3D9_STAGES; stage++)
         pixels[i].coordinates[stage] = read_slot(link, inputs, SLOT_COORDINATES + stage);
   }
   reference9_combine(sampling, pixels, results);
   for (unsigned i = 0; i < batch->count * 4; i++)
      batch->invocations[i / 4].outputs.registers[0][i % 4] = results[i / 4].c[i % 4];
}

static bool
run_pixel(const struct reference_shader *shader, struct reference_batch *batch)
{
   struct link *link = link_of(shader);
   const struct reference_d3d9_state *state = link->state;
   struct sampling sampling = {state, batch};

   for (unsigned stage = 0; stage < REFERENCE_D3D9_STAGES; stage++)
      sampling.divisors[stage] = reference9_divisor(link, stage);
   if (state->pixel.program)
      run_program(link, &sampling);
   else
      run_stages(link, &sampling);

   /* "Multiple Render Targets": both go by the first, and fog leaves the others undefined. */
   for (unsigned i = 0; i < batch->count; i++) {
      struct reference_invocation *invocation = &batch->invocations[i];
      struct reference_word(*outputs)[4] = invocation->outputs.registers;

      if (has_fog(state))
         apply_fog(state, invocation->inputs, outputs[0]);
      if (state->render[D3DDDIRS_ALPHATESTENABLE] && !link->alpha_to_coverage)
         invocation->discarded = reference_not(reference_both(
            reference_not(invocation->discarded), passes_alpha_test(state, outputs[0][3])));
      for (unsigned at = 0; at < REFERENCE_D3D9_TARGETS * 4; at++) {
         struct reference_word *word = &outputs[at / 4][at % 4];
         *word =
            at >= 4 && has_fog(state) ? reference_any(word->ideal) : reference9_either_zero(*word);
      }
   }
   return true;
}

/*
 * "Modifiers for ps_2_0 and Above" puts colours at the centroid, and before that they may be at the
 * centre. "Shader Model 3" says that flat shading holds for every colour, and for nothing else.
 */
static void
declare(struct link *link, const struct port *port)
{
   struct reference_declaration *inputs = link->pixel.shader.inputs;
   bool colour = port->usage == D3DDECLUSAGE_COLOR;
   bool flat = colour && link->state->render[D3DDDIRS_SHADEMODE] == D3DSHADE_FLAT;

   if (reference9_slot(link, port->usage, port->usage_index) < 0 &&
       SLOT_OTHERS + link->other_count < REFERENCE_REGISTERS)
      link->others[link->other_count++] = port;

   int slot = reference9_slot(link, port->usage, port->usage_index);
   if (slot <= SLOT_POSITION)
      return;
   inputs[slot].mask = port->mask;
   inputs[slot].interpolation = flat                       ? REFERENCE_CONSTANT
                                : colour || port->centroid ? REFERENCE_PERSPECTIVE_CENTROID
                                                           : REFERENCE_PERSPECTIVE;
   if (colour && !flat && link->multisampled && model_of(link->state) < 2 && port->usage_index < 2)
      inputs[SLOT_CENTRE_COLOURS + port->usage_index] =
         (struct reference_declaration){15, REFERENCE_PERSPECTIVE};
}

void
reference9_link_pixel(struct link *link)
{
   const struct reference_d3d9_state *state = link->state;
   const struct reference_d3d9_program *program = state->pixel.program;
   struct reference_shader *shader = &link->pixel.shader;
   unsigned position = model_of(state) >= 3 ? 3 : 0;

   link->pixel = (struct stage){{run_pixel, REFERENCE_PIXEL_STAGE, .outputs[0][0].mask = 15}, link};
   if (program) {
      shader->writes_depth = program->writes_depth;
      shader->looks_around = program->takes_derivatives;
      for (unsigned i = 0; i < REFERENCE_D3D9_TARGETS; i++)
         shader->outputs[0][i].mask = program->target_masks[i];
      for (unsigned i = 0; i < program->input_count; i++)
         declare(link, &program->inputs[i]);
   } else {
      for (unsigned i = 0; i < 2; i++)
         declare(link, &(struct port){.mask = 15, D3DDECLUSAGE_COLOR, i});
      for (unsigned i = 0; i < reference9_stage_count(state); i++)
         declare(link,
                 &(struct port){.mask = state->textures[i] ? 15 : 0, D3DDECLUSAGE_TEXCOORD, i});
   }
   for (unsigned i = 0; i < REFERENCE_D3D9_VERTEX_SAMPLER; i++)
      shader->looks_around |= reference9_needs_lod(state, i);

   /* test_fog_interpolation: flat shading leaves the fog smooth. */
   if (has_fog(state) && state->render[D3DDDIRS_FOGTABLEMODE] == D3DFOG_NONE)
      declare(link, &(struct port){.mask = 1, D3DDECLUSAGE_FOG});
   else if (has_fog(state))
      position = fogs_by_w(state) ? 8 : 4;

   shader->inputs[SLOT_POSITION] = (struct reference_declaration){
      position,
      position ? REFERENCE_SCREEN : 0,
      {REFERENCE_POSITION, REFERENCE_POSITION, REFERENCE_POSITION, REFERENCE_POSITION}};
   shader->inputs[SLOT_FACE] =
      (struct reference_declaration){1, REFERENCE_CONSTANT, {REFERENCE_FRONT_FACE}};
}
