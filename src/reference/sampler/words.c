/* SPDX-License-Identifier: MIT */

/* The sampler, for a shader whose operands are words. */

#include <math.h>

#include "reference/pipeline.h"

/* Beyond this share of a texture, or of a level, the sampler's own bounds no longer hold. */
#define MAX_ERROR 0x1p-8

/* With its bounds, a texel takes as long as so many instructions. */
#define TEXEL_COST UINT64_C(32)

static double
middle_of(struct reference_word word, double *error)
{
   struct reference_span span = reference_span_of(word);

   if (span.low > span.high || (span.low == span.high && !span.nan))
      return span.ideal;
   *error = span.nan ? INFINITY : fmax(*error, (span.high - span.low) / 2);
   return (span.low + span.high) / 2;
}

static struct reference_word
word_of(const struct reference_result *result, unsigned c, bool integer)
{
   if (integer)
      return reference_either(reference_exact((int64_t)result->low[c]),
                              reference_exact((int64_t)result->high[c]));
   if (isnan(result->low[c]))
      return reference_float(NAN);

   /* Its intervals know nothing of the sign of zero, and a load keeps a denormal. */
   struct reference_span span = {result->ideal[c], result->low[c] == 0 ? -0.0 : result->low[c],
                                 result->high[c] == 0 ? 0.0 : result->high[c],
                                 result->may_be_nan[c]};
   return reference_either(reference_word_of(span), reference_float(result->ideal[c]));
}

/* Whether the error leaves open which face of a cube is read, and by which axes. */
static bool
is_between_faces(const struct reference_texture *texture, const struct reference_request *request)
{
   double x = fabs(request->coordinates[0]), y = fabs(request->coordinates[1]),
          z = fabs(request->coordinates[2]);
   double second = fmax(fmin(x, y), fmin(fmax(x, y), z));

   return texture->kind >= REFERENCE_CUBE &&
          fmax(fmax(x, y), z) - second < 2 * request->coordinate_error;
}

enum reference_truth
reference_sample_words(const struct reference_batch *batch, unsigned invocation,
                       const struct reference_texture *texture,
                       const struct reference_sampler *sampler, struct reference_request *request,
                       const struct reference_operands *operands, struct reference_word value[4])
{
   double layer_error = 0, lod_error = 0;
   unsigned axes = texture->kind <= REFERENCE_1D_ARRAY   ? 1
                   : texture->kind <= REFERENCE_2D_ARRAY ? 2
                                                         : 3;

   for (unsigned i = 0; i < axes && operands; i++) {
      request->coordinates[i] = middle_of(operands->coordinates[i], &request->coordinate_error);
      request->ddx[i] = operands->ddx ? middle_of(operands->ddx[i], &request->derivative_error) : 0;
      request->ddy[i] = operands->ddy ? middle_of(operands->ddy[i], &request->derivative_error) : 0;
   }
   if (operands) {
      request->layer = middle_of(operands->layer, &layer_error);
      request->lod = middle_of(operands->lod, &lod_error);
      request->compare = middle_of(operands->compare, &request->compare_error);
   }

   /* The result is the same for all layers and levels between two, or changes steadily. */
   struct reference_account account;
   struct reference_result result;
   enum reference_truth mapped = 0;
   for (int side = 0; side < (layer_error > 0 || lod_error > 0 ? 3 : 1); side++) {
      struct reference_request moved = *request;
      moved.layer += side ? (2 * side - 3) * fmin(layer_error, 1) : 0;
      moved.lod += side ? (2 * side - 3) * fmin(lod_error, 1) : 0;

      bool reports = batch->observer && !side;
      reference_sample(texture, sampler, &moved, &result, reports ? &account : NULL);
      mapped |= reference_truth_of(result.may_be_mapped, result.may_be_unmapped);
      if (reports && reference_spend(batch->observer, TEXEL_COST * account.texel_count))
         reference_report(batch->observer,
                          &(struct reference_step){
                             REFERENCE_STEP_SAMPLE,
                             batch->stage->shader,
                             &batch->invocations[invocation],
                             .sample = {request, &account, &result, texture, sampler},
                          });
      for (unsigned c = 0; c < 4; c++) {
         struct reference_word word = word_of(&result, c,
                                              reference_format_is_integer(texture->format) &&
                                                 request->op != REFERENCE_QUERY_LOD);
         value[c] = side ? reference_either(value[c], word) : word;
      }
   }

   if (fmax(fmax(request->coordinate_error, lod_error), layer_error) <= MAX_ERROR &&
       request->derivative_error + request->compare_error < INFINITY &&
       !is_between_faces(texture, request))
      return mapped;

   for (unsigned c = 0; c < 4; c++)
      value[c] = reference_any(value[c].ideal);
   return texture->images->tiles ? REFERENCE_MAYBE : REFERENCE_YES;
}
