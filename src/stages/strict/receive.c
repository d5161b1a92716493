/* SPDX-License-Identifier: MIT */

/* Receives a shader's probes, and judges all but those of memory. */

#include "util/blend.h"
#include "util/format/u_format.h"

#include "stages/strict/watch.h"

struct spot
probing_spot(const struct probing *p, unsigned lane)
{
   const unsigned stage = p->probe->stage, number = p->probe->vector * JIT_LANES + lane;

   if (stage == MESA_SHADER_COMPUTE)
      return (struct spot){p->group->number, number};
   if (stage == MESA_SHADER_FRAGMENT)
      return spot_of_pixel(&((const struct jit_pixel_call *)p->call)->blocks[p->probe->vector],
                           lane);

   const struct jit_vertex_call *call = (const struct jit_vertex_call *)p->call;
   const bool has_instances = stage == MESA_SHADER_VERTEX || stage == MESA_SHADER_GEOMETRY;

   return (struct spot){has_instances ? call->instances[number] : 0,
                        call->ids[stage == MESA_SHADER_TESS_EVAL ? 0 : number]};
}

struct sighting
probing_sight(const struct probing *p, enum finding_kind kind, unsigned lanes)
{
   return (struct sighting){
      kind, util_bitcount(lanes),           .stage = p->probe->stage, p->probe->line,
      true, probing_spot(p, ffs(lanes) - 1)};
}

static void
check_index(const struct probing *p)
{
   static const struct {
      const char *holder;
      bool has_number;
   } arrays[] = {
      [PROBE_ARRAY_TEMPS] = {"x", true},
      [PROBE_ARRAY_INPUTS] = {"the input registers"},
      [PROBE_ARRAY_VERTICES] = {"the input vertices"},
      [PROBE_ARRAY_OUTPUTS] = {"the output registers"},
      [PROBE_ARRAY_CONSTANTS] = {"cb", true},
      [PROBE_ARRAY_FLOATS] = {"the float constants"},
      [PROBE_ARRAY_STRUCTURE] = {"a structure"},
   };
   const struct jit_probe *probe = p->probe;
   const bool is_float = probe->slot == PROBE_ARRAY_FLOATS;
   const struct watched *constants =
      is_float || probe->slot == PROBE_ARRAY_CONSTANTS ? &p->stage->constants[probe->detail] : NULL;
   unsigned lanes = probe->lanes;

   /* Past what is bound, a constant is 0 and has a probe of its own. */
   u_foreach_bit(lane, constants ? probe->lanes : 0) {
      if ((probe->values[0][lane] < constants->size_B / JIT_REGISTER_B) == is_float)
         lanes &= ~BITFIELD_BIT(lane);
   }
   if (!lanes)
      return;

   struct sighting sighting =
      probing_sight(p, is_float ? FOUND_CONSTANT_OUT_OF_RANGE : FOUND_ARRAY_OUT_OF_RANGE, lanes);
   const unsigned lane = ffs(lanes) - 1;

   sighting.holder = arrays[probe->slot].holder;
   sighting.number = arrays[probe->slot].has_number ? probe->detail : NO_NUMBER;
   sighting.resource = constants ? constants->resource : NULL;
   if (is_float) {
      findings_add(p->strict, &sighting, "the address register leads outside them, and it gets 0");
   } else {
      findings_add(p->strict, &sighting, "index %d is outside the %u %s that are declared",
                   (int32_t)probe->values[0][lane], probe->values[1][lane],
                   probe->slot == PROBE_ARRAY_STRUCTURE ? "bytes" : "elements");
   }
}

/* Masks of an output's components. */
struct needs {
   unsigned written, finite;
   struct pipe_resource *target;
};

static bool
is_of_alpha(enum pipe_blendfactor factor)
{
   return util_blendfactor_without_invert(factor) == PIPE_BLENDFACTOR_SRC_ALPHA;
}

static struct needs
pixel_needs(const struct probing *p, unsigned output)
{
   const struct context *context = p->strict->context;
   const struct pipe_framebuffer_state *framebuffer = &context->state->framebuffer;
   const struct pipe_blend_state *blend = context->state->blend;

   if (output == PROBE_OUTPUT_DEPTH)
      return framebuffer->zsbuf ? (struct needs){1, 1, framebuffer->zsbuf->texture}
                                : (struct needs){0};
   if (output >= PIPE_MAX_COLOR_BUFS || !(context->pixels.pipeline.targets >> output & 1))
      return (struct needs){0};

   const struct pipe_surface *surface = framebuffer->cbufs[output];
   const struct pipe_rt_blend_state *rt = &blend->rt[blend->independent_blend_enable ? output : 0];
   const unsigned mask =
      rt->colormask & util_format_colormask(util_format_description(surface->format));
   const bool uses_alpha =
      (!output && blend->alpha_to_coverage) ||
      (rt->blend_enable && (is_of_alpha(rt->rgb_src_factor) || is_of_alpha(rt->rgb_dst_factor)));

   /* A shader that declares fewer components than its target has means to leave them unused. */
   return (struct needs){(mask & p->probe->detail >> 4) | (uses_alpha ? PIPE_MASK_A : 0),
                         util_format_is_pure_integer(surface->format) ? 0 : mask, surface->texture};
}

static struct needs
vertex_needs(const struct probing *p, unsigned output)
{
   const struct watched_stage *stage = p->stage;
   const unsigned position = p->probe->detail & 0xf, system_values = p->probe->detail >> 4;
   struct needs needs = {0};

   if (stage->feeds_rasterizer)
      needs = (struct needs){system_values, position};
   if (output < PROBE_OUTPUT_PATCH && stage->next)
      needs.written |= stage->next->input_components[output];
   else if (output >= PROBE_OUTPUT_PATCH && output < PROBE_OUTPUT_DEPTH)
      needs.written = system_values;
   return needs;
}

static struct sighting
sight_output(const struct probing *p, enum finding_kind kind, unsigned lanes,
             const struct needs *needs)
{
   const unsigned output = p->probe->slot;
   struct sighting sighting = probing_sight(p, kind, lanes);

   sighting.resource = needs->target;
   sighting.holder = output == PROBE_OUTPUT_DEPTH      ? "oDepth"
                     : output == PROBE_OUTPUT_POSITION ? "oPos"
                                                       : "o";
   sighting.number = output < PROBE_OUTPUT_DEPTH ? output % PROBE_OUTPUT_PATCH : NO_NUMBER;
   return sighting;
}

static void
check_written(const struct probing *p, const struct needs *needs)
{
   unsigned lanes = 0, missing = 0;
   char letters[5] = "", *letter = letters;

   u_foreach_bit(c, needs->written) {
      for (unsigned lane = 0; lane < JIT_LANES; lane++) {
         if (!p->probe->values[4 + c][lane] && p->probe->lanes >> lane & 1) {
            lanes |= BITFIELD_BIT(lane);
            missing |= BITFIELD_BIT(c);
         }
      }
   }
   if (!lanes)
      return;

   const struct sighting sighting = sight_output(p, FOUND_UNWRITTEN_OUTPUT, lanes, needs);

   u_foreach_bit(c, missing)
      *letter++ = "xyzw"[c];
   findings_add(p->strict, &sighting, "it has not written .%s, which %s", letters,
                needs->target ? "the target takes" : "a later stage reads");
}

static void
check_finite(const struct probing *p, const struct needs *needs)
{
   const struct jit_probe *probe = p->probe;
   unsigned lanes = 0, first = 0;

   u_foreach_bit(lane, needs->finite ? probe->lanes : 0) {
      u_foreach_bit(c, needs->finite) {
         if (!isfinite(uif(probe->values[c][lane]))) {
            first = lanes ? first : c;
            lanes |= BITFIELD_BIT(lane);
         }
      }
   }
   if (!lanes)
      return;

   const unsigned lane = ffs(lanes) - 1;
   struct sighting sighting = sight_output(
      p, needs->target ? FOUND_TARGET_NOT_FINITE : FOUND_POSITION_NOT_FINITE, lanes, needs);

   if (probe->values[4 + first][lane] != (uint32_t)PROBE_THIS_LINE)
      sighting.line = probe->values[4 + first][lane];
   findings_add(p->strict, &sighting, "writes %s to .%c of %s",
                isnan(uif(probe->values[first][lane])) ? "NaN" : "infinity", "xyzw"[first],
                needs -> target ? "the target" : "the position, so its primitives are not drawn");
}

static void
check_output(const struct probing *p)
{
   const struct needs needs =
      (p->probe->stage == MESA_SHADER_FRAGMENT ? pixel_needs : vertex_needs)(p, p->probe->slot);

   check_written(p, &needs);
   check_finite(p, &needs);
}

static void
report_texels(const struct probing *p)
{
   struct sighting sighting = probing_sight(p, FOUND_UNWRITTEN_READ, p->probe->lanes);

   sighting.holder = "t";
   sighting.number = p->probe->slot;
   sighting.resource = p->stage->views[p->probe->slot].resource;

   const char *cause = marks_explain(p->stage->views[p->probe->slot].shadow, &sighting);

   findings_add(p->strict, &sighting, "reads a texel that %s", cause);
}

static void
report_derivative(const struct probing *p)
{
   const struct sighting sighting = probing_sight(p, FOUND_DIVERGENT_DERIVATIVE, p->probe->lanes);

   findings_add(p->strict, &sighting,
                "needs a derivative of a computed value, in flow that other pixels of its 2x2 quad "
                "do not take; move it out of the branch, or give the level or the gradients");
}

/* One thread runs a group from its start to its end. */
static struct group *
enter_group(struct strict *strict, struct jit_thread *thread, const struct jit_compute_call *call)
{
   const struct jit_shader_info *shader = strict->stages[MESA_SHADER_COMPUTE].info;
   const struct worker *worker = container_of(thread, struct worker, jit);
   struct group *group = &strict->groups[worker - strict->context->pool.workers];
   const uint64_t number =
      call->group[0] +
      strict->grid[0] * (call->group[1] + strict->grid[1] * (uint64_t)call->group[2]);

   if (group->call != strict->call_count || group->number != number) {
      group->call = strict->call_count;
      group->number = number;
      memset(group->barriers, 0, sizeof(group->barriers));
      memset(group->memory.data, 0, shader->shared_B / 4 * sizeof(union stamp));
      memset(group_marks(group, shader), UNDEFINED_MARK, shader->shared_B / 4);
   }
   return group;
}

void
receive_probe(void *thread, void *call)
{
   struct strict *strict = strict_of_thread(thread);
   const struct jit_probe *probe = &((struct jit_thread *)thread)->probe;
   struct probing p = {strict, call, probe, &strict->stages[probe->stage]};

   if (probe->stage == MESA_SHADER_COMPUTE) {
      p.group = enter_group(strict, thread, call);
      p.group->barriers[probe->vector] += probe->kind == PROBE_BARRIER;
   }

   switch (probe->kind) {
   case PROBE_INDEX:
      check_index(&p);
      break;
   case PROBE_OUTPUT:
      check_output(&p);
      break;
   case PROBE_DERIVATIVE:
      report_derivative(&p);
      break;
   case PROBE_TEXELS:
      report_texels(&p);
      break;
   case PROBE_BARRIER:
      break;
   default:
      memory_check(&p);
      break;
   }
}
