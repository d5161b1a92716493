/* SPDX-License-Identifier: MIT */

/*
 * A pixel is explained by the reference sampler. Its inputs are read back from the pixel shader,
 * so they are exactly the driver's, and the rasterizer's rounding plays no part.
 */

#include <math.h>
#include <string.h>

#include "command/render/renderer.h"
#include "command/trace/explain_trace.h"
#include "reference/reference.h"
#include "util/macros.h"

enum {
   OPTION_PIXEL,
   OPTION_FRAME = SHOT_OPTION_EMPTY_SLOT + 1,
   OPTION_CALL,
   OPTION_TARGET,
   OPTION_SAMPLE,
   OPTION_STEP,
   OPTION_JSON,
};

struct explanation {
   unsigned pixel[2];
   struct reference_request request;
   struct reference_result result;
   struct reference_account account;
   double driver[4];
};

static const struct {
   const char *name;
   enum reference_kind reference;
   unsigned coordinate_count, axis_count;
} kinds[] = {
   [TEXTURE_1D] = {"1D", REFERENCE_1D, 1, 1},
   [TEXTURE_2D] = {"2D", REFERENCE_2D, 2, 2},
   [TEXTURE_3D] = {"volume", REFERENCE_3D, 3, 3},
   [TEXTURE_CUBE] = {"cube", REFERENCE_CUBE, 3, 2},
};

static bool
probe_driver(const struct shot *shot, struct explanation *explanation, struct error *error)
{
   struct reference_request *request = &explanation->request;
   struct renderer renderer = {0};
   float own[RENDERER_DDY + 1][4], quad[RENDERER_DDY + 1][4];
   bool done = true;

   for (enum renderer_output i = RENDERER_SAMPLE; done && i <= RENDERER_DDY; i++)
      done = renderer_probe(&renderer, shot, i, explanation->pixel, own[i], quad[i], error);
   renderer_finish(&renderer);
   if (!done)
      return false;

   request->compare = own[RENDERER_COORDINATES][3];
   for (unsigned c = 0; c < 4; c++)
      explanation->driver[c] = own[RENDERER_SAMPLE][c];

   /* Direct3D allows the quad's derivatives or the pixel's own (§22.4.15). */
   for (unsigned i = 0; i < kinds[shot->texture.kind].coordinate_count; i++) {
      request->coordinates[i] = own[RENDERER_COORDINATES][i];
      request->ddx[i] = quad[RENDERER_DDX][i];
      request->ddy[i] = quad[RENDERER_DDY][i];
      request->derivative_error =
         MAX3(request->derivative_error, fabs(own[RENDERER_DDX][i] - request->ddx[i]),
              fabs(own[RENDERER_DDY][i] - request->ddy[i]));
   }
   return true;
}

static struct reference_sampler
reference_sampler_of(const struct shot *shot)
{
   struct reference_d3d10_state d3d10;

   static_assert(sizeof(d3d10) == sizeof(shot->d3d10), "the two have one layout");
   memcpy(&d3d10, &shot->d3d10, sizeof(d3d10));

   struct reference_sampler sampler = shot_is_d3d9(shot)
                                         ? reference_sampler_from_d3d9(shot->d3d9.state)
                                         : reference_sampler_from_d3d10(&d3d10);

   sampler.kernel_width = shot->sampler.kernel_width;
   sampler.kernel_height = shot->sampler.kernel_height;
   return sampler;
}

static bool
ask_reference(const struct shot *shot, struct explanation *explanation, struct error *error)
{
   const struct texture *source = &shot->texture;
   const struct format *format = shot_format(shot, source->format);
   const struct reference_sampler sampler = reference_sampler_of(shot);
   struct reference_image images[6 * TEXTURE_MAX_LEVELS];
   const struct reference_texture texture = {
      .format = reference_format_find(sampler.api, format->code),
      .kind = kinds[source->kind].reference,
      .width = source->images[0][0].width,
      .height = source->images[0][0].height,
      .depth = source->images[0][0].depth,
      .level_count = source->level_count,
      .layer_count = texture_face_count(source),
      .images = images,
   };

   if (!texture.format)
      return error_set(error, "the reference sampler cannot read %s", format->name);

   for (unsigned i = 0; i < texture.layer_count * texture.level_count; i++) {
      const struct image *image = &source->images[i / texture.level_count][i % texture.level_count];

      images[i] = (struct reference_image){image->bytes, image->row_B, image->slice_B};
   }

   /* A mono sampler is read with sample_l (§22.3.34). */
   explanation->request.op =
      shot_is_one_bit(shot) && !shot_is_d3d9(shot) ? REFERENCE_SAMPLE_LEVEL : REFERENCE_SAMPLE;
   reference_sample(&texture, &sampler, &explanation->request, &explanation->result,
                    &explanation->account);

   /* A comparison has one result, which the shader repeats. */
   for (unsigned c = 1; shot_is_comparison(shot) && c < 4; c++) {
      explanation->result.ideal[c] = explanation->result.ideal[0];
      explanation->result.low[c] = explanation->result.low[0];
      explanation->result.high[c] = explanation->result.high[0];
   }
   return true;
}

static void
print_texture(const struct texture *texture)
{
   const struct image *first = &texture->images[0][0];

   printf("texture\n  %s, %ux%u", kinds[texture->kind].name, first->width, first->height);
   if (texture->kind == TEXTURE_3D)
      printf("x%u", first->depth);
   printf(", %s, %u level%s\n", format_from_pipe(FORMAT_DXGI, texture->format)->name,
          texture->level_count, texture->level_count > 1 ? "s" : "");
}

static void
print_vector(const char *label, const double *values, unsigned count, const char *unit)
{
   printf("  %-19s", label);
   for (unsigned i = 0; i < count; i++)
      printf("%s%.6g", i ? ", " : "", values[i]);
   printf("%s\n", unit);
}

static void
print_footprint(const struct shot *shot, const struct explanation *explanation)
{
   const struct reference_account *account = &explanation->account;
   const enum texture_kind kind = shot->texture.kind;

   printf("pixel %u,%u of %ux%u\n", explanation->pixel[0], explanation->pixel[1], shot->scene.width,
          shot->scene.height);
   print_vector("coordinates", explanation->request.coordinates, kinds[kind].coordinate_count, "");
   if (shot_is_comparison(shot))
      print_vector("reference", &explanation->request.compare, 1, "");

   if (!shot_is_one_bit(shot)) {
      print_vector("derivative in x", account->ddx, kinds[kind].axis_count, " texels");
      print_vector("derivative in y", account->ddy, kinds[kind].axis_count, " texels");
      printf("  %-19s%.6g by %.6g texels\n", "footprint", account->long_axis, account->short_axis);
      printf("  %-19s%.4f (%.4f before the clamps, %.4f before the bias)\n", "LOD", account->lod,
             account->unclamped_lod, account->unbiased_lod);
   }

   printf("  %-19s%s%s", "filter",
          shot_is_one_bit(shot) ? ""
          : account->minified   ? "minified: "
                                : "magnified: ",
          reference_filter_name(account->filter));
   if (account->tap_count > 1)
      printf(", %u taps for a ratio of %.3f", account->tap_count, account->ratio);
   printf("\n  %-19s", "levels");
   for (unsigned i = 0; i < account->level_count; i++)
      printf("%s%u with weight %.4f", i ? ", " : "", account->levels[i], account->level_weights[i]);
   putchar('\n');
}

static void
print_color(const double color[4])
{
   printf(" %10.6f %10.6f %10.6f %10.6f\n", color[0], color[1], color[2], color[3]);
}

static void
print_texels(const struct shot *shot, const struct reference_account *account)
{
   static const char *const faces[] = {"+X", "-X", "+Y", "-Y", "+Z", "-Z"};

   printf("texels\n  %3s %5s  %-16s %8s %10s %10s %10s %10s\n", "tap", "level", "texel", "weight",
          "red", "green", "blue", "alpha");
   for (unsigned i = 0; i < account->texel_count; i++) {
      const struct reference_texel *texel = &account->texels[i];
      char place[48];

      if (texel->border)
         strcpy(place, "border");
      else if (shot->texture.kind == TEXTURE_CUBE)
         snprintf(place, sizeof(place), "%s:%d,%d", faces[texel->layer % 6], texel->x, texel->y);
      else if (shot->texture.kind == TEXTURE_3D)
         snprintf(place, sizeof(place), "%d,%d,%d", texel->x, texel->y, texel->z);
      else
         snprintf(place, sizeof(place), "%d,%d", texel->x, texel->y);

      printf("  %3u %5u  %-16s %8.6f", texel->tap, texel->level, place, texel->weight);
      print_color(texel->value);
   }
}

/* Returns whether Direct3D allows the driver's value. */
static bool
print_result(const struct explanation *explanation)
{
   const struct reference_result *result = &explanation->result;
   const bool allowed = reference_allows(result, explanation->driver);
   const struct {
      const char *label;
      const double *color;
   } rows[] = {
      {"ideal", result->ideal},
      {"allowed from", result->low},
      {"allowed to", result->high},
      {"driver", explanation->driver},
   };

   puts("result");
   for (unsigned i = 0; i < ARRAY_SIZE(rows); i++) {
      printf("  %-36s", rows[i].label);
      print_color(rows[i].color);
   }
   printf("  The driver's value is %s the allowed interval.\n", allowed ? "inside" : "OUTSIDE");
   return allowed;
}

static int
explain(const struct shot *shot, const struct arguments *arguments, struct error *error)
{
   const char *pixel_text = arguments->values[OPTION_PIXEL];
   struct explanation explanation = {0};
   unsigned *pixel = explanation.pixel;

   if (pixel_text) {
      if (!command_parse_pair("pixel", pixel_text, 0, SHOT_MAX_SIZE_PX - 1, pixel, error))
         return COMMAND_ERROR;
      if (pixel[0] >= shot->scene.width || pixel[1] >= shot->scene.height)
         return command_status(error_set(error, "pixel %u,%u is outside the picture of %ux%u",
                                         pixel[0], pixel[1], shot->scene.width,
                                         shot->scene.height));
      if (!probe_driver(shot, &explanation, error) || !ask_reference(shot, &explanation, error))
         return COMMAND_ERROR;
   }

   sampler_print(stdout, &shot->sampler);
   if (arguments->operand_count)
      print_texture(&shot->texture);
   if (!pixel_text)
      return COMMAND_SUCCESS;

   print_footprint(shot, &explanation);
   print_texels(shot, &explanation.account);
   return print_result(&explanation) ? COMMAND_SUCCESS : COMMAND_DIFFERENT;
}

static int
run_on_trace(const struct arguments *arguments, struct error *error)
{
   const char *const *values = arguments->values;

   for (unsigned i = SHOT_OPTION_SIZE; i <= SHOT_OPTION_EMPTY_SLOT; i++) {
      if (values[i] && i != SHOT_OPTION_SLICE)
         return command_status(error_set(error, "--%s is for a texture, not for a trace",
                                         command_explain.options[i].name));
   }
   if (*arguments->sampler_text)
      return command_status(
         error_set(error, "a trace has its own samplers, and takes no sampler options"));
   return explain_trace(
      &(struct explain_trace_options){
         arguments->operands[0], values[OPTION_PIXEL], values[OPTION_FRAME], values[OPTION_CALL],
         values[OPTION_TARGET], values[SHOT_OPTION_SLICE], values[OPTION_SAMPLE],
         values[OPTION_STEP], values[OPTION_JSON]},
      error);
}

static int
run_explain(const struct arguments *arguments, struct error *error)
{
   if (arguments->operand_count && explain_is_trace(arguments->operands[0]))
      return run_on_trace(arguments, error);
   for (unsigned i = OPTION_FRAME; i <= OPTION_JSON; i++) {
      if (arguments->values[i])
         return arguments->operand_count
                   ? run_on_trace(arguments, error)
                   : command_status(
                        error_set(error, "--%s needs a trace", command_explain.options[i].name));
   }
   for (unsigned i = 0; !arguments->operand_count && i < SHOT_OPTION_EMPTY_SLOT; i++) {
      if (arguments->values[i])
         return command_status(
            error_set(error, "--%s needs a texture", command_explain.options[i].name));
   }

   struct shot shot = {0};
   const int status = shot_from_arguments(&shot, arguments, error)
                         ? explain(&shot, arguments, error)
                         : COMMAND_ERROR;

   texture_finish(&shot.texture);
   return status;
}

const struct command command_explain = {
   .name = "explain",
   .usage = "[TRACE | TEXTURE] [OPTION...]",
   .summary = "show what a sampler state means, and why a pixel has its colour",
   .description =
      "With a trace and --pixel, lists each clear, copy and draw that touched the pixel, and\n"
      "follows the fragment that decided it down to its constants, texels, weights and blend.\n"
      "\n"
      "Else prints a sampler state as decoded, and the pipe_sampler_state that it becomes. With a\n"
      "texture and --pixel, follows one pixel of what 'weft render' draws for the same options:\n"
      "derivatives, LOD, levels, each texel with its weight, the interval that Direct3D allows\n"
      "and the driver's value. The exit status is 1 if that value is outside the interval.\n",
   .example = "explain brick.png --filter min_mag_mip_linear --pixel 400,120",
   .options =
      {
         [OPTION_PIXEL] = {"pixel", 0, "X,Y", "the pixel to follow; 0,0 is the top left"},
         SHOT_OPTIONS,
         [OPTION_FRAME] = {"frame", 0, "N",
                           "trace: at the end of this frame, counted from 0 (the last)"},
         [OPTION_CALL] = {"call", 0, "N", "trace: after this call"},
         [OPTION_TARGET] = {"target", 0, "WHICH", "trace: " TARGET_HELP},
         [OPTION_SAMPLE] = {"sample", 0, "N", "trace: which sample of a multisampled target (0)"},
         [OPTION_STEP] = {"step", 0, NULL,
                          "trace: show the result of each instruction of the pixel shader"},
         [OPTION_JSON] = {"json", 0, NULL, "trace: print JSON"},
      },
   .takes_sampler_options = true,
   .max_operands = 1,
   .run = run_explain,
};
