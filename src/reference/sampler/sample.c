/* SPDX-License-Identifier: MIT */

/* From a request to its levels and taps (§7.18.10, §7.18.11), and the tolerance of the result. */

#include "reference/sampler/sample.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Keeps rounding noise from adding a tap to a surface that is seen face on. */
#define TAP_MARGIN (1.0 / 64)

/* A range of LODs beyond this selects nothing new. */
#define MAX_LEVELS 32

/* Squares of numbers outside this range and its inverse may leave single precision. */
#define SAFE_MAGNITUDE 0x1p30

/* How one level is filtered. */
struct kernel {
   enum reference_filter filter;
   unsigned tap_count;
   const double *long_axis;
};

/* The last two levels that a kernel filtered, since nearby LODs share them. */
struct level_cache {
   unsigned levels[2];
   bool valid[2];
   struct span spans[2];
};

static double
clamp(double value, double least, double most)
{
   return fmin(fmax(value, least), most);
}

static bool
averages(const struct sample *sample)
{
   return sample->reduction == REFERENCE_AVERAGE || sample->reduction == REFERENCE_COMPARISON;
}

static const struct span *
filter_level(struct sample *sample, const struct kernel *kernel, struct level_cache *cache,
             unsigned level, double weight)
{
   unsigned slot = level % 2;
   struct span *total = &cache->spans[slot];
   if (cache->valid[slot] && cache->levels[slot] == level)
      return total;

   cache->valid[slot] = true;
   cache->levels[slot] = level;
   *total = reference_reduction_start(sample);

   for (unsigned k = 0; k < kernel->tap_count; k++) {
      struct tap tap = {kernel->filter, level, k, .weight = weight / kernel->tap_count};
      for (unsigned axis = 0; axis < 2 && kernel->tap_count > 1; axis++)
         tap.shift[axis] = ((k + 0.5) / kernel->tap_count - 0.5) * kernel->long_axis[axis];

      struct span term = reference_filter_tap(sample, &tap);
      reference_reduce(sample, total, &term, 1.0 / kernel->tap_count);
   }
   sample->blended |= averages(sample) && kernel->filter != REFERENCE_POINT;
   return total;
}

static struct span
filter_at_lod(struct sample *sample, const struct kernel *kernel, struct level_cache *cache,
              double lod)
{
   enum reference_filter mip =
      kernel->filter == REFERENCE_MONO ? REFERENCE_NONE : sample->sampler->mip;
   double level = mip == REFERENCE_NONE ? 0 : mip == REFERENCE_POINT ? floor(lod + 0.5) : lod;
   level = clamp(level, 0, sample->texture->level_count - 1);

   unsigned first = (unsigned)level, count = level > first ? 2 : 1;
   double weights[2] = {1 - (level - first), level - first};
   struct span total = reference_reduction_start(sample);

   for (unsigned i = 0; i < count; i++) {
      reference_reduce(sample, &total, filter_level(sample, kernel, cache, first + i, weights[i]),
                       weights[i]);
   }
   sample->blended |= averages(sample) && count == 2;

   if (sample->account) {
      sample->account->filter = kernel->filter;
      sample->account->tap_count = kernel->tap_count;
      sample->account->level_count = count;
      for (unsigned i = 0; i < count; i++) {
         sample->account->levels[i] = first + i;
         sample->account->level_weights[i] = weights[i];
      }
   }
   return total;
}

/* The result is monotonic between whole levels, so those and the two ends give its extremes. */
static void
allow_lods(struct sample *sample, const struct kernel *kernel, double low, double high,
           struct span *allowed)
{
   struct level_cache cache = {0};
   double lod = clamp(low, 0, MAX_LEVELS);
   high = clamp(high, 0, MAX_LEVELS);

   for (;;) {
      struct span outcome = filter_at_lod(sample, kernel, &cache, lod);
      reference_allow(sample, allowed, &outcome);
      if (lod >= high)
         break;
      lod = fmin(floor(lod) + 1, high);
   }
}

/* The side is -1 for the least that is allowed and 1 for the most. */
static double
biased_lod(const struct sample *sample, double lod, int side)
{
   double shader_bias = sample->request->op == REFERENCE_SAMPLE ? sample->request->lod : 0;
   return lod + sample->sampler->lod_bias + shader_bias + (sample->ideal ? 0 : side * LOD_ERROR);
}

/* A clamp becomes fixed point too (§3.2.4.1), so it may reach a LOD that lies just inside it. */
static double
rounded_clamp(const struct sample *sample, double limit, int side)
{
   bool exact = sample->ideal || limit * 256 == floor(limit * 256);
   return exact ? limit : limit + side * FIXED_POINT_ERROR;
}

static double
clamped_lod(const struct sample *sample, double lod, int side)
{
   const double own = sample->request->min_lod > 0 ? sample->request->min_lod : -INFINITY;

   return fmax(rounded_clamp(sample, fmax(sample->sampler->min_lod, own), side),
               fmin(rounded_clamp(sample, sample->sampler->max_lod, side), lod));
}

static void
find_lods(struct sample *sample, const struct footprint *footprint, double biased[2],
          double clamped[2])
{
   biased[0] = biased_lod(sample, footprint->lod_low, -1);
   biased[1] = biased_lod(sample, footprint->lod_high, 1);
   clamped[0] = clamped_lod(sample, biased[0], -1);
   clamped[1] = clamped_lod(sample, biased[1], 1);

   if (sample->account) {
      sample->account->unbiased_lod = footprint->lod_low;
      sample->account->unclamped_lod = biased[0];
      sample->account->lod = clamped[0];
   }
}

static unsigned
tap_count(const struct sample *sample, double ratio)
{
   return (unsigned)clamp(ceil(ratio - TAP_MARGIN), 1, sample->sampler->max_anisotropy);
}

static void
allow_footprint(struct sample *sample, const struct footprint *footprint, struct span *allowed)
{
   const struct reference_sampler *sampler = sample->sampler;
   double biased[2], lod[2];
   find_lods(sample, footprint, biased, lod);

   unsigned fewest = tap_count(sample, footprint->ratio - footprint->ratio_error);
   unsigned most = tap_count(sample, footprint->ratio + footprint->ratio_error);

   for (unsigned taps = fewest; taps <= most; taps++) {
      struct kernel min = {sampler->min, taps, footprint->long_axis}, mag = {sampler->mag, 1};

      /* A stretched footprint counts as minified. In Direct3D 9 the mag filter may differ. */
      bool stretched = taps > 1 || (!sample->ideal && footprint->ratio > 1);
      if (lod[1] > 0 || stretched)
         allow_lods(sample, &min, lod[0], lod[1], allowed);
      if (lod[0] <= 0 && taps == 1)
         allow_lods(sample, &mag, 0, 0, allowed);
      if (sample->account)
         sample->account->minified = lod[0] > 0 || stretched;
   }
}

static void
allow_query(struct sample *sample, const struct footprint *footprint, struct span *allowed)
{
   double biased[2], lod[2], last = sample->texture->level_count - 1;
   find_lods(sample, footprint, biased, lod);

   struct span outcome = {{clamp(lod[0], 0, last), biased[0]}, {clamp(lod[1], 0, last), biased[1]}};
   reference_allow(sample, allowed, &outcome);
}

/* Where the specification's formulas overflow or divide by zero, only the invariants are left. */
static bool
is_unspecified(const struct sample *sample)
{
   const struct reference_request *request = sample->request;
   bool cube = kind_is_cube(sample->texture->kind);
   double direction = 0, derivatives = 0;

   for (unsigned axis = 0; axis < (cube ? 3 : kind_axes(sample->texture->kind)); axis++) {
      direction += fabs(request->coordinates[axis]);
      derivatives += fabs(request->ddx[axis]) + fabs(request->ddy[axis]);
   }

   if (cube && !(direction > 1 / SAFE_MAGNITUDE && direction < SAFE_MAGNITUDE))
      return true;
   return request->op == REFERENCE_SAMPLE &&
          (cube || sample->sampler->min == REFERENCE_ANISOTROPIC) &&
          !(derivatives * sample->texture->width * sample->texture->height <
            SAFE_MAGNITUDE * (cube ? direction : 1));
}

static bool
is_fetch4(const struct sample *sample)
{
   return sample->sampler->fetch4 && sample->texture->kind == REFERENCE_2D &&
          sample->texture->format->flags & REFERENCE_FORMAT_FETCH4;
}

static bool
gathers(const struct sample *sample)
{
   return sample->request->op == REFERENCE_GATHER || is_fetch4(sample);
}

static struct span
evaluate(struct sample *sample)
{
   struct span allowed = reference_span_empty();

   if (is_unspecified(sample)) {
      sample->account = NULL;
      for (unsigned level = 0; level < sample->texture->level_count; level++) {
         struct span any = reference_fetch_any(sample, level);
         reference_allow(sample, &allowed, &any);
      }
      for (unsigned c = 0; c < 4 && gathers(sample); c++) {
         allowed.low[c] = allowed.low[sample->request->channel];
         allowed.high[c] = allowed.high[sample->request->channel];
         sample->read = allowed;
      }
      return allowed;
   }

   if (gathers(sample))
      return reference_gather(sample, is_fetch4(sample));

   struct footprint footprints[MAX_FOOTPRINTS];
   unsigned count = reference_footprints(sample, footprints);
   for (unsigned i = 0; i < count; i++) {
      if (sample->request->op == REFERENCE_QUERY_LOD)
         allow_query(sample, &footprints[i], &allowed);
      else
         allow_footprint(sample, &footprints[i], &allowed);
   }
   return allowed;
}

/* §22.4.19: the reference is converted as a depth value would be, within §3.2.3.6's 0.6 unit. */
static void
quantize_compare(struct sample *sample)
{
   const struct reference_channel *red = &sample->texture->format->channels[0];
   double error = sample->ideal ? 0 : sample->request->compare_error;
   double low = sample->request->compare - error, high = sample->request->compare + error;

   if (red->type == REFERENCE_UNORM) {
      double top = ldexp(1, red->bits) - 1;
      high = floor(clamp(high, 0, 1) * top + (sample->ideal ? 0.5 : 0.6)) / top;
      low = sample->ideal ? high : ceil(clamp(low, 0, 1) * top - 0.6) / top;
   }
   sample->compare_low = low;
   sample->compare_high = high;
}

static void
place(struct sample *sample)
{
   const struct reference_texture *texture = sample->texture;
   const struct reference_request *request = sample->request;
   unsigned faces = kind_is_cube(texture->kind) ? 6 : 1, last = texture->layer_count / faces - 1;

   sample->layer = faces * (unsigned)clamp(nearbyint(request->layer), 0, last);
   sample->position_error = request->coordinate_error;
   memcpy(sample->position, request->coordinates, sizeof(sample->position));

   if (faces == 6) {
      double local[3];
      sample->face = reference_cube_face(request->coordinates);
      reference_cube_to_face(sample->face, request->coordinates, local);
      for (unsigned axis = 0; axis < 2; axis++)
         sample->position[axis] = local[axis] / local[2] * 0.5 + 0.5;
      sample->position_error = request->coordinate_error / local[2] + FLOAT_ERROR;
   }
}

static struct sample
start(const struct reference_texture *texture, const struct reference_sampler *sampler,
      const struct reference_request *request, bool ideal)
{
   unsigned flags = texture->format->flags;
   struct sample sample = {
      .texture = texture,
      .sampler = sampler,
      .request = request,
      .ideal = ideal,
      .reduction = sampler->reduction,
      .srgb =
         flags & REFERENCE_FORMAT_SRGB || (sampler->srgb && flags & REFERENCE_FORMAT_SRGB_STATE),
      .read = reference_span_empty(),
   };

   /* §7.18.15.1: in Direct3D 9 the format asks for the comparison. */
   if (sampler->api == REFERENCE_D3D9 && flags & REFERENCE_FORMAT_COMPARE)
      sample.reduction = REFERENCE_COMPARISON;
   if (gathers(&sample) && !averages(&sample))
      sample.reduction = REFERENCE_AVERAGE;

   place(&sample);
   quantize_compare(&sample);
   return sample;
}

/* What converting an exact value to single precision may add. */
static void
allow_conversion(const struct reference_channel *channel, bool may_flush, double *low, double *high)
{
   if (channel && (channel->type == REFERENCE_UNORM || channel->type == REFERENCE_SNORM)) {
      *low -= fabs(*low) == 1 ? 0 : FLOAT_ERROR * fabs(*low);
      *high += fabs(*high) == 1 ? 0 : FLOAT_ERROR * fabs(*high);
   }
   if (may_flush && *low > 0 && *low < FLT_MIN)
      *low = 0;
   if (may_flush && *high < 0 && *high > -FLT_MIN)
      *high = 0;
}

/* §7.18.16.2 allows the format's precision, and §7.18.16.3 nothing beyond the texels read. */
static void
allow_arithmetic(const struct sample *sample, unsigned c, unsigned source, double *low,
                 double *high)
{
   const struct reference_format *format = sample->texture->format;
   double least = sample->read.low[c], most = sample->read.high[c];
   double magnitude = fmax(fabs(least), fabs(most));
   double rounding = isfinite(magnitude) ? 4 * FLOAT_ERROR * magnitude : 0;

   if (sample->srgb && source < 3) {
      *low = reference_srgb_to_linear(reference_linear_to_srgb(*low) - 1 / 255.0);
      *high = reference_srgb_to_linear(reference_linear_to_srgb(*high) + 1 / 255.0);
   } else {
      double unit = reference_unit(format, source, magnitude);
      *low -= unit;
      *high += unit;
   }

   if (!isnan(*low) || !isnan(*high)) {
      *low = clamp(*low, least, most) - rounding;
      *high = fmax(fmin(*high, most), least) + rounding;
   }
}

/* §22.4.6: outside the view, stored channels are zero. */
static void
load(const struct reference_texture *texture, const struct reference_request *request,
     struct reference_result *result, struct reference_account *account)
{
   const struct reference_format *format = texture->format;
   bool inside = request->lod >= 0 && request->lod < texture->level_count && request->layer >= 0 &&
                 request->layer < texture->layer_count;
   unsigned level = inside ? (unsigned)request->lod : 0, index[3] = {0};

   for (unsigned axis = 0; axis < kind_axes(texture->kind); axis++) {
      double x = request->coordinates[axis] + request->offset[axis];
      inside = inside && x >= 0 && x < level_size(texture, level, axis);
      index[axis] = inside ? (unsigned)x : 0;
   }

   result->may_be_unmapped = inside && !texel_is_mapped(texture, level, (unsigned)request->layer,
                                                        index[0], index[1], index[2]);
   result->may_be_mapped = !result->may_be_unmapped;

   struct reference_value value =
      inside && result->may_be_mapped
         ? reference_decode(
              format, format->flags & REFERENCE_FORMAT_SRGB,
              &texture->images[(unsigned)request->layer * texture->level_count + level], index[0],
              index[1], index[2])
         : reference_border(format, (double[4]){0});

   for (unsigned c = 0; c < 4; c++) {
      result->ideal[c] = value.ideal[c];
      result->low[c] = value.low[c];
      result->high[c] = value.high[c];
      result->may_be_nan[c] = isnan(value.ideal[c]);
      allow_conversion(reference_channel_of(format, c), false, &result->low[c], &result->high[c]);
   }
   if (account && inside) {
      account->texels[account->texel_count++] = (struct reference_texel){
         0,
         level,
         (unsigned)request->layer,
         (int)index[0],
         (int)index[1],
         (int)index[2],
         .weight = 1,
         .value = {value.ideal[0], value.ideal[1], value.ideal[2], value.ideal[3]}};
   }
}

/* §5.9.4.5.3: a texel of no weight does not count, as it does not in a maximum. */
static void
seek_holes(struct sample sample, struct reference_result *result)
{
   result->may_be_mapped = true;
   result->may_be_unmapped = false;
   if (!sample.texture->images->tiles || sample.request->op == REFERENCE_QUERY_LOD)
      return;

   sample.seeks_holes = true;
   sample.reduction = REFERENCE_MAXIMUM;

   const struct span holes = evaluate(&sample);
   for (unsigned c = 0; c < 4; c++) {
      result->may_be_mapped &= holes.low[c] == 0;
      result->may_be_unmapped |= holes.high[c] > 0;
   }
}

void
reference_sample(const struct reference_texture *texture, const struct reference_sampler *sampler,
                 const struct reference_request *request, struct reference_result *result,
                 struct reference_account *account)
{
   if (account)
      *account = (struct reference_account){.ratio = 1};
   if (request->op == REFERENCE_LOAD) {
      load(texture, request, result, account);
      return;
   }

   struct sample ideal = start(texture, sampler, request, true);
   ideal.account = account;
   struct span exact = evaluate(&ideal);

   struct sample sample = start(texture, sampler, request, false);
   seek_holes(sample, result);

   struct span allowed = evaluate(&sample);

   for (unsigned c = 0; c < 4; c++) {
      unsigned source = sample.reduction == REFERENCE_COMPARISON ? 0
                        : gathers(&sample)                       ? request->channel
                                                                 : c;
      const struct reference_channel *channel = reference_channel_of(texture->format, source);
      double least = sample.read.low[c], most = sample.read.high[c];

      result->ideal[c] =
         exact.low[c] == exact.high[c] ? exact.low[c] : (exact.low[c] + exact.high[c]) / 2;
      result->low[c] = allowed.low[c];
      result->high[c] = allowed.high[c];

      /* An infinity with no weight gives NaN, but a constant texture must give its colour. */
      result->may_be_nan[c] =
         sample.may_be_nan[c] || (sample.blended && least != most && (isinf(least) || isinf(most)));

      if (request->op == REFERENCE_QUERY_LOD)
         continue;
      if (!channel)
         result->ideal[c] = result->low[c] = result->high[c] = least;
      else if (sample.blended)
         allow_arithmetic(&sample, c, source, &result->low[c], &result->high[c]);
      allow_conversion(channel, !gathers(&sample), &result->low[c], &result->high[c]);
   }
}

bool
reference_allows(const struct reference_result *result, const double value[4])
{
   for (unsigned c = 0; c < 4; c++) {
      bool inside = value[c] >= result->low[c] && value[c] <= result->high[c];
      if (isnan(value[c]) ? !result->may_be_nan[c] : !inside)
         return false;
   }
   return true;
}
