/* SPDX-License-Identifier: MIT */

/* From a texel's index to the value that enters the filter (§7.18.9, §7.18.12, §22.4.19). */

#include <math.h>
#include <string.h>

#include "reference/sampler/sample.h"

struct span
reference_span_empty(void)
{
   return (struct span){{NAN, NAN, NAN, NAN}, {NAN, NAN, NAN, NAN}};
}

static void
join_span(struct span *span, const struct span *other)
{
   for (unsigned c = 0; c < 4; c++) {
      span->low[c] = fmin(span->low[c], other->low[c]);
      span->high[c] = fmax(span->high[c], other->high[c]);
   }
}

void
reference_allow(struct sample *sample, struct span *span, const struct span *outcome)
{
   for (unsigned c = 0; c < 4; c++)
      sample->may_be_nan[c] |= isnan(outcome->low[c]) || isnan(outcome->high[c]);
   join_span(span, outcome);
}

static bool
takes_extreme(const struct sample *sample)
{
   return sample->reduction == REFERENCE_MINIMUM || sample->reduction == REFERENCE_MAXIMUM;
}

struct span
reference_reduction_start(const struct sample *sample)
{
   return takes_extreme(sample) ? reference_span_empty() : (struct span){0};
}

/* §5.9.4.5.6: an extreme is taken over the terms that have any weight, and discards NaN. */
void
reference_reduce(const struct sample *sample, struct span *total, const struct span *term,
                 double weight)
{
   if (weight == 0)
      return;

   for (unsigned c = 0; c < 4; c++) {
      if (sample->reduction == REFERENCE_MINIMUM) {
         total->low[c] = fmin(total->low[c], term->low[c]);
         total->high[c] = fmin(total->high[c], term->high[c]);
      } else if (sample->reduction == REFERENCE_MAXIMUM) {
         total->low[c] = fmax(total->low[c], term->low[c]);
         total->high[c] = fmax(total->high[c], term->high[c]);
      } else {
         total->low[c] += weight * term->low[c];
         total->high[c] += weight * term->high[c];
      }
   }
}

/* Returns a negative number for the border. */
static int
address(enum reference_address mode, int index, int size)
{
   int reflected = index < 0 ? -1 - index : index;

   switch (mode) {
   case REFERENCE_WRAP:
      return (index % size + size) % size;
   case REFERENCE_MIRROR:
      return reflected / size % 2 ? size - 1 - reflected % size : reflected % size;
   case REFERENCE_CLAMP:
      return index < 0 ? 0 : index < size ? index : size - 1;
   case REFERENCE_MIRROR_ONCE:
      return reflected < size ? reflected : size - 1;
   default:
      return index < size ? index : -1;
   }
}

static bool
passes(enum reference_comparison comparison, double reference, double texel)
{
   switch (comparison) {
   case REFERENCE_LESS:
      return reference < texel;
   case REFERENCE_EQUAL:
      return reference == texel;
   case REFERENCE_LESS_EQUAL:
      return reference <= texel;
   case REFERENCE_GREATER:
      return reference > texel;
   case REFERENCE_NOT_EQUAL:
      return reference != texel;
   case REFERENCE_GREATER_EQUAL:
      return reference >= texel;
   default:
      return comparison == REFERENCE_ALWAYS;
   }
}

/* Tries the pairs that are furthest apart either way, and an equal pair if there is one. */
static struct span
compare(const struct sample *sample, double low, double high)
{
   enum reference_comparison comparison = sample->sampler->comparison;
   bool below = passes(comparison, sample->compare_low, high);
   bool above = passes(comparison, sample->compare_high, low);
   bool overlap = sample->compare_low <= high && low <= sample->compare_high;
   bool equal = overlap ? passes(comparison, 0, 0) : below;

   double least = below && above && equal, most = below || above || equal;
   return (struct span){{least, least, least, least}, {most, most, most, most}};
}

static void
record(struct reference_account *account, const struct reference_texel *texel)
{
   if (account && account->texel_count < REFERENCE_MAX_TEXELS)
      account->texels[account->texel_count++] = *texel;
}

static struct span
read_texel(struct sample *sample, struct reference_texel *texel)
{
   const struct reference_texture *texture = sample->texture;
   const bool is_emptied = sample_is_emptied(sample);
   const bool is_hole =
      !is_emptied && !texel->border &&
      !texel_is_mapped(texture, texel->level, texel->layer, texel->x, texel->y, texel->z);
   struct reference_value value;

   if (sample->seeks_holes)
      return (struct span){{is_hole, is_hole, is_hole, is_hole},
                           {is_hole, is_hole, is_hole, is_hole}};

   /* §5.9.4.1 */
   if (is_emptied || is_hole) {
      value = reference_border(texture->format, (double[4]){0});
   } else if (!texel->border) {
      value = reference_decode(texture->format, sample->srgb,
                               &texture->images[texel->layer * texture->level_count + texel->level],
                               texel->x, texel->y, texel->z);
   } else if (sample->sampler->min == REFERENCE_MONO) {
      value = reference_border(texture->format, (double[4]){0});
   } else {
      value = reference_border(texture->format, sample->sampler->border);
   }

   memcpy(texel->value, value.ideal, sizeof(texel->value));
   record(sample->account, texel);

   struct span span;
   memcpy(span.low, sample->ideal ? value.ideal : value.low, sizeof(span.low));
   memcpy(span.high, sample->ideal ? value.ideal : value.high, sizeof(span.high));
   if (sample->reduction == REFERENCE_COMPARISON)
      span = compare(sample, span.low[0], span.high[0]);

   /* §7.18.16.2: a NaN may spread even with no weight. */
   for (unsigned c = 0; c < 4 && !takes_extreme(sample); c++)
      sample->may_be_nan[c] |= isnan(span.low[c]);
   join_span(&sample->read, &span);
   return span;
}

/* At most one of the indices is outside the face. */
static struct span
read_cube_texel(struct sample *sample, struct reference_texel texel, int x, int y)
{
   int size = level_size(sample->texture, texel.level, 0), index[2] = {x, y};
   unsigned face = sample->face;

   if (x < 0 || x >= size || y < 0 || y >= size)
      reference_cube_cross_edge(size, &face, index);
   texel.layer += face;
   texel.x = index[0];
   texel.y = index[1];
   return read_texel(sample, &texel);
}

/* The missing texel's weight goes to the other three, or to the two next to it. */
static struct span
read_cube_corner(struct sample *sample, struct reference_texel texel, const int index[2],
                 const int inside[2])
{
   texel.weight /= 3;
   struct span texels[3] = {
      read_cube_texel(sample, texel, index[0], inside[1]),
      read_cube_texel(sample, texel, inside[0], index[1]),
      read_cube_texel(sample, texel, inside[0], inside[1]),
   };
   struct span three = reference_reduction_start(sample), two = three;

   for (unsigned i = 0; i < 3; i++) {
      reference_reduce(sample, &three, &texels[i], 1 / 3.0);
      reference_reduce(sample, &two, &texels[i], i < 2 ? 0.5 : 0);
   }
   if (!sample->ideal && sample->request->op != REFERENCE_GATHER)
      join_span(&three, &two);
   sample->blended |= !takes_extreme(sample);
   return three;
}

struct span
reference_fetch(struct sample *sample, unsigned level, const int index[3], unsigned tap,
                double weight)
{
   const struct reference_texture *texture = sample->texture;
   bool cube = kind_is_cube(texture->kind);
   int mapped[3] = {0};

   for (unsigned axis = 0; axis < kind_axes(texture->kind); axis++) {
      enum reference_address mode = cube ? REFERENCE_CLAMP
                                    : sample->sampler->min == REFERENCE_MONO
                                       ? REFERENCE_BORDER
                                       : sample->sampler->address[axis];
      mapped[axis] = address(mode, index[axis], level_size(texture, level, axis));
   }

   struct reference_texel texel = {
      .tap = tap, .level = level, .layer = sample->layer, .weight = weight};

   if (cube && sample->sampler->api == REFERENCE_D3D9)
      return read_cube_texel(sample, texel, mapped[0], mapped[1]);
   if (cube && index[0] != mapped[0] && index[1] != mapped[1])
      return read_cube_corner(sample, texel, index, mapped);
   if (cube)
      return read_cube_texel(sample, texel, index[0], index[1]);

   texel.border = mapped[0] < 0 || mapped[1] < 0 || mapped[2] < 0;
   const int *shown = texel.border ? index : mapped;
   texel.x = shown[0];
   texel.y = shown[1];
   texel.z = shown[2];
   return read_texel(sample, &texel);
}

struct span
reference_fetch_any(struct sample *sample, unsigned level)
{
   const struct reference_texture *texture = sample->texture;
   bool cube = kind_is_cube(texture->kind), bordered = sample->sampler->min == REFERENCE_MONO;
   unsigned width = level_size(texture, level, 0), height = level_size(texture, level, 1);
   size_t count = (size_t)width * height * level_size(texture, level, 2);
   struct span any = reference_span_empty();

   for (unsigned face = 0; face < (cube ? 6 : 1); face++) {
      for (size_t i = 0; i < count; i++) {
         struct reference_texel texel = {
            .level = level,
            .layer = sample->layer + face,
            .x = i % width,
            .y = i / width % height,
            .z = i / width / height,
         };
         struct span span = read_texel(sample, &texel);
         reference_allow(sample, &any, &span);
      }
   }

   for (unsigned axis = 0; axis < kind_axes(texture->kind); axis++)
      bordered |= sample->sampler->address[axis] == REFERENCE_BORDER;
   if (bordered && !cube) {
      struct span span = read_texel(sample, &(struct reference_texel){.border = true});
      reference_allow(sample, &any, &span);
   }
   sample->blended = true;
   return any;
}
