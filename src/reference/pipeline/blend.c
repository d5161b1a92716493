/* SPDX-License-Identifier: MIT */

/* Blending, logic operations and write masks (§17.1 to §17.7, §17.15). */

#include <math.h>

#include "reference/pipeline/run.h"

struct blender {
   const struct reference_surface *surface;
   struct reference_word source[4], second[4], destination[4], constant[4];
};

/* §17.5: any step may have just the target's precision. In linear light, sRGB's is not defined. */
static struct reference_word
coarsen(const struct blender *blender, unsigned channel, struct reference_word value)
{
   return blender->surface->srgb && channel < 3
             ? value
             : reference_coarsen(blender->surface->format, channel, value);
}

/* §17.5: what enters is clamped to the target's range, in channels that it lacks too. */
static struct reference_word
admit(const struct reference_format *format, struct reference_word value)
{
   const struct reference_channel *channel = &format->channels[format->channels[0].bits ? 0 : 3];
   struct reference_span span = reference_span_of(value);

   if (channel->type == REFERENCE_FLOAT)
      return value;
   if (span.nan) {
      reference_span_add(&span, 0);
      span.ideal = isnan(span.ideal) ? 0 : span.ideal;
      span.nan = false;
   }
   return reference_clamp(reference_word_of(span), channel->type == REFERENCE_SNORM ? -1 : 0, 1);
}

static struct reference_word
factor_of(const struct blender *blender, enum reference_factor factor, unsigned c)
{
   const struct reference_word one = reference_float(1);

   switch (factor) {
   case REFERENCE_ZERO:
      return reference_float(0);
   case REFERENCE_ONE:
      return one;
   case REFERENCE_SOURCE:
      return coarsen(blender, c, blender->source[c]);
   case REFERENCE_SOURCE_ALPHA:
      return coarsen(blender, c, blender->source[3]);
   case REFERENCE_DESTINATION:
      return blender->destination[c];
   case REFERENCE_DESTINATION_ALPHA:
      return coarsen(blender, c, blender->destination[3]);
   case REFERENCE_BLEND_FACTOR:
      return coarsen(blender, c, blender->constant[c]);
   case REFERENCE_SECOND:
      return coarsen(blender, c, blender->second[c]);
   case REFERENCE_SECOND_ALPHA:
      return coarsen(blender, c, blender->second[3]);
   case REFERENCE_SATURATED_ALPHA:
      return c == 3 ? one
                    : reference_min(factor_of(blender, REFERENCE_INVERSE_DESTINATION_ALPHA, c),
                                    factor_of(blender, REFERENCE_SOURCE_ALPHA, c));
   default:
      /* Each inverse follows what it inverts. It is not clamped. */
      return coarsen(blender, c, reference_sub(one, factor_of(blender, factor - 1, c)));
   }
}

static struct reference_word
blend(const struct blender *blender, const struct reference_equation *equation, unsigned c)
{
   struct reference_word colours[] = {coarsen(blender, c, blender->source[c]),
                                      blender->destination[c]};

   if (equation->op == REFERENCE_BLEND_MIN)
      return reference_min(colours[0], colours[1]);
   if (equation->op == REFERENCE_BLEND_MAX)
      return reference_max(colours[0], colours[1]);

   struct reference_word factors[] = {factor_of(blender, equation->source, c),
                                      factor_of(blender, equation->destination, c)};
   struct reference_word terms[2];
   for (unsigned i = 0; i < 2; i++) {
      bool negated =
         equation->op == (i ? REFERENCE_BLEND_SUBTRACT : REFERENCE_BLEND_REVERSE_SUBTRACT);
      terms[i] = coarsen(blender, c, reference_mul(colours[i], factors[i]));
      terms[i] = negated ? reference_negate(terms[i]) : terms[i];
      factors[i] = negated ? reference_negate(factors[i]) : factors[i];
   }

   /* A weight of zero is multiplied like any other, so it passes a NaN on. */
   struct reference_word result =
      reference_either(reference_dot(colours, factors, 2), reference_add(terms[0], terms[1]));

   /* §19.1.2 asks the opposite of an equation that only copies. */
   if (equation->source == REFERENCE_ONE && equation->destination == REFERENCE_ZERO &&
       equation->op != REFERENCE_BLEND_REVERSE_SUBTRACT)
      result = reference_either(result, blender->source[c]);
   return coarsen(blender, c, result);
}

/* §17.7.1: bits that the channel lacks may be dropped, or may clamp the source. */
static struct reference_word
apply_logic(unsigned op, unsigned bits, struct reference_word source, struct reference_word cell)
{
   uint32_t all = ~0u >> (32 - bits), d = cell.ideal;
   const uint32_t sources[] = {source.ideal, source.ideal > all ? all : source.ideal};
   struct reference_word words[2];

   for (unsigned i = 0; i < 2; i++) {
      uint32_t s = sources[i];
      const uint32_t results[] = {0,      ~0u,      s,      ~s,       d,     ~d,
                                  s & d,  ~(s & d), s | d,  ~(s | d), s ^ d, ~(s ^ d),
                                  s & ~d, ~s & d,   s | ~d, ~s | d};
      words[i] = reference_exact(results[op] & all);
   }
   return reference_is_exact(source) && reference_is_exact(cell)
             ? reference_either(words[0], words[1])
             : reference_any(words[0].ideal);
}

void
reference_write_sample(const struct reference_merger *merger, unsigned target,
                       const struct reference_vertex *outputs, enum reference_truth arrives,
                       struct reference_word cells[4])
{
   const struct reference_target *state = &merger->targets[target];
   const struct reference_format *format = state->surface->format;
   struct blender blender = {state->surface};
   bool blends = state->blend && !reference_format_is_integer(format);

   if (blends) {
      reference_load(format, state->surface->srgb, cells, blender.destination);
      for (unsigned c = 0; c < 4; c++) {
         blender.source[c] = admit(format, outputs->registers[target][c]);
         blender.second[c] = admit(format, outputs->registers[1][c]);
         blender.constant[c] = admit(format, reference_float(merger->blend_factor[c]));
      }
   }

   for (unsigned c = 0; c < 4; c++) {
      struct reference_word value = outputs->registers[target][c];
      if (!(state->write_mask >> c & 1) || !format->channels[c].bits)
         continue;

      if (blends)
         value = blend(&blender, c < 3 ? &state->colour : &state->alpha, c);
      if (state->logic)
         value = apply_logic(state->logic_op, format->channels[c].bits, value, cells[c]);
      else
         value = reference_store(format, state->surface->srgb, c, value);
      cells[c] = reference_select(arrives, value, cells[c]);
   }
}
