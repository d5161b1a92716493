/* SPDX-License-Identifier: MIT */

#include "judge.h"

#include <math.h>

static struct reference_request
make_request(const struct trial *trial, unsigned pixel)
{
   static const enum reference_op ops[] = {
      [INSTRUCTION_LOD] = REFERENCE_QUERY_LOD,
      [INSTRUCTION_SAMPLE_L] = REFERENCE_SAMPLE_LEVEL,
      [INSTRUCTION_SAMPLE_C_LZ] = REFERENCE_SAMPLE_LEVEL,
      [INSTRUCTION_GATHER] = REFERENCE_GATHER,
      [INSTRUCTION_GATHER_C] = REFERENCE_GATHER,
      [INSTRUCTION_LD] = REFERENCE_LOAD,
   };
   const struct operands *operands = &trial->operands[pixel];
   struct reference_request request = {
      .op = ops[trial->instruction],
      .layer = operands->layer,
      .lod = trial->instruction == INSTRUCTION_PROJECT ? 0 : operands->lod,
      .compare = operands->compare,
      .channel = trial->channel,
      .in_quad = trial_uses_quads(trial),
      .quad_x = pixel % 2,
      .quad_y = pixel / TRIAL_SIDE % 2,
   };
   double reach = 0;

   for (unsigned axis = 0; axis < 3; axis++) {
      request.coordinates[axis] = operands->coordinates[axis];
      request.ddx[axis] = operands->ddx[axis];
      request.ddy[axis] = operands->ddy[axis];
      request.offset[axis] = trial->offset[axis];
      reach = fmax(reach, fabs(request.coordinates[axis]) +
                             TRIAL_SIDE * (fabs(request.ddx[axis]) + fabs(request.ddy[axis])));
   }

   /* A rasterizer evaluates a plane in single precision, from anywhere on the target. */
   if (trial->stage == STAGE_FIXED)
      request.coordinate_error = request.derivative_error = reach * 0x1p-22;
   return request;
}

void
judge_reference(const struct trial *trial, unsigned pixel, struct reference_result *result,
                struct reference_account *account)
{
   struct reference_image images[TRIAL_MAX_LAYERS * TRIAL_MAX_LEVELS];
   for (unsigned layer = 0; layer < trial->view_layers; layer++) {
      const struct reference_image *first =
         &trial->images[(trial->first_layer + layer) * trial->level_count + trial->first_level];
      for (unsigned level = 0; level < trial->view_levels; level++)
         images[layer * trial->view_levels + level] = first[level];
   }

   struct reference_texture texture = {
      .format = trial->format,
      .kind = trial->kind,
      .width = trial_level_size(trial, trial->first_level, 0),
      .height = trial_level_size(trial, trial->first_level, 1),
      .depth = trial_level_size(trial, trial->first_level, 2),
      .level_count = trial->view_levels,
      .layer_count = trial->view_layers,
      .images = images,
   };
   struct reference_sampler sampler = trial_sampler(trial);
   struct reference_request request = make_request(trial, pixel);
   reference_sample(&texture, &sampler, &request, result, account);
}

void
judge_pixels(const struct trial *trial, const union pixel pixels[TRIAL_PIXELS],
             struct verdict *verdict)
{
   bool is_integer = reference_format_is_integer(trial->format);
   bool is_signed = trial->format->channels[0].type == REFERENCE_SINT;

   verdict->wrong_count = 0;
   for (unsigned i = 0; i < TRIAL_PIXELS; i++) {
      for (unsigned c = 0; c < 4; c++) {
         verdict->actual[i][c] = !is_integer ? (double)pixels[i].f[c]
                                 : is_signed ? (double)pixels[i].i[c]
                                             : (double)pixels[i].u[c];
      }
      judge_reference(trial, i, &verdict->allowed[i], NULL);
      if (!reference_allows(&verdict->allowed[i], verdict->actual[i]) &&
          verdict->wrong_count++ == 0)
         verdict->first_wrong = i;
   }
}

static void
print_colour(FILE *stream, const char *prefix, const char *label, const double colour[4])
{
   fprintf(stream, "%s  %-8s %.9g %.9g %.9g %.9g\n", prefix, label, colour[0], colour[1], colour[2],
           colour[3]);
}

void
judge_explain(FILE *stream, const char *prefix, const struct trial *trial,
              const struct verdict *verdict, unsigned pixel)
{
   /* Enough for one trilinear tap. */
   const unsigned most_texels = 8;

   const struct operands *in = &trial->operands[pixel];
   struct reference_result result;
   struct reference_account account;
   judge_reference(trial, pixel, &result, &account);

   fprintf(stream, "%spixel %u,%u: at %.9g %.9g %.9g, layer %g, LOD operand %.9g, reference %.9g\n",
           prefix, pixel % TRIAL_SIDE, pixel / TRIAL_SIDE, in->coordinates[0], in->coordinates[1],
           in->coordinates[2], in->layer, in->lod, in->compare);
   fprintf(stream, "%s  ddx %.9g %.9g %.9g, ddy %.9g %.9g %.9g\n", prefix, in->ddx[0], in->ddx[1],
           in->ddx[2], in->ddy[0], in->ddy[1], in->ddy[2]);
   fprintf(stream, "%s  LOD %.4f, clamped %.4f, %s, ratio %.4f, %u taps\n", prefix,
           account.unclamped_lod, account.lod, account.minified ? "minified" : "magnified",
           account.ratio, account.tap_count);

   for (unsigned i = 0; i < account.texel_count && i < most_texels; i++) {
      const struct reference_texel *texel = &account.texels[i];
      fprintf(stream, "%s  %.5f of level %u, layer %u, %s %d,%d,%d: %.6g %.6g %.6g %.6g\n", prefix,
              texel->weight, texel->level, texel->layer, texel->border ? "border" : "texel",
              texel->x, texel->y, texel->z, texel->value[0], texel->value[1], texel->value[2],
              texel->value[3]);
   }
   if (account.texel_count > most_texels)
      fprintf(stream, "%s  and %u more texels\n", prefix, account.texel_count - most_texels);

   print_colour(stream, prefix, "least", result.low);
   print_colour(stream, prefix, "most", result.high);
   print_colour(stream, prefix, "actual", verdict->actual[pixel]);
}
