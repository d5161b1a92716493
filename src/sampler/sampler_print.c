/* SPDX-License-Identifier: MIT */

#include "sampler/sampler.h"

#include "pipe/p_state.h"

#include "sampler/sampler_extension.h"
#include "sampler/sampler_options.h"

static const char *const rules_names[] = {"llvmpipe", "Direct3D 10", "Direct3D 9", "GL"};
static const char *const filter_names[] = {"point", "linear",   "anisotropic",
                                           "tent",  "Gaussian", "one-bit"};
static const char *const mip_names[] = {"point", "linear", "none"};
static const char *const reduction_names[] = {"average", "comparison", "minimum", "maximum"};

static const char *const pipe_wrap_names[] = {
   [PIPE_TEX_WRAP_REPEAT] = "REPEAT",
   [PIPE_TEX_WRAP_CLAMP_TO_EDGE] = "CLAMP_TO_EDGE",
   [PIPE_TEX_WRAP_CLAMP_TO_BORDER] = "CLAMP_TO_BORDER",
   [PIPE_TEX_WRAP_MIRROR_REPEAT] = "MIRROR_REPEAT",
   [PIPE_TEX_WRAP_MIRROR_CLAMP_TO_EDGE] = "MIRROR_CLAMP_TO_EDGE",
};
static const char *const pipe_filter_names[] = {"NEAREST", "LINEAR", "NONE"};
static const char *const pipe_reduction_names[] = {"WEIGHTED_AVERAGE", "MIN", "MAX"};
static const char *const pipe_func_names[] = {"NEVER",   "LESS",     "EQUAL",  "LEQUAL",
                                              "GREATER", "NOTEQUAL", "GEQUAL", "ALWAYS"};

static void
sampler_print_desc(FILE *stream, const struct sampler_desc *desc)
{
   fprintf(stream, "sampler\n");
   fprintf(stream, "  rules              %s\n", rules_names[desc->rules]);
   fprintf(stream, "  min                %s\n", filter_names[desc->min]);
   fprintf(stream, "  mag                %s\n", filter_names[desc->mag]);
   fprintf(stream, "  mip                %s\n", mip_names[desc->mip]);
   fprintf(stream, "  reduction          %s\n", reduction_names[desc->reduction]);
   if (desc->reduction == SAMPLER_REDUCTION_COMPARISON)
      fprintf(stream, "  comparison         %s\n",
              name_of(sampler_comparison_names, desc->comparison));
   if (desc->min == SAMPLER_FILTER_MONO || desc->mag == SAMPLER_FILTER_MONO)
      fprintf(stream, "  kernel             %ux%u\n", desc->kernel_width, desc->kernel_height);
   fprintf(stream, "  address            %s, %s, %s\n",
           name_of(sampler_address_names, desc->address[0]),
           name_of(sampler_address_names, desc->address[1]),
           name_of(sampler_address_names, desc->address[2]));
   fprintf(stream, "  anisotropy         %u\n", desc->max_anisotropy);
   fprintf(stream, "  bias               %g\n", desc->lod_bias);
   fprintf(stream, "  LOD                %g to %g\n", desc->min_lod, desc->max_lod);
   fprintf(stream, "  border             %g, %g, %g, %g\n", desc->border[0], desc->border[1],
           desc->border[2], desc->border[3]);
}

static void
sampler_print_pipe(FILE *stream, const struct pipe_sampler_state *state)
{
   const float *border = state->border_color.f;

   fprintf(stream, "pipe_sampler_state\n");
   fprintf(stream, "  wrap_s             PIPE_TEX_WRAP_%s\n", pipe_wrap_names[state->wrap_s]);
   fprintf(stream, "  wrap_t             PIPE_TEX_WRAP_%s\n", pipe_wrap_names[state->wrap_t]);
   fprintf(stream, "  wrap_r             PIPE_TEX_WRAP_%s\n", pipe_wrap_names[state->wrap_r]);
   fprintf(stream, "  min_img_filter     PIPE_TEX_FILTER_%s\n",
           pipe_filter_names[state->min_img_filter]);
   fprintf(stream, "  mag_img_filter     PIPE_TEX_FILTER_%s\n",
           pipe_filter_names[state->mag_img_filter]);
   fprintf(stream, "  min_mip_filter     PIPE_TEX_MIPFILTER_%s\n",
           pipe_filter_names[state->min_mip_filter]);
   fprintf(stream, "  reduction_mode     PIPE_TEX_REDUCTION_%s\n",
           pipe_reduction_names[state->reduction_mode]);
   fprintf(stream, "  compare_mode       PIPE_TEX_COMPARE_%s\n",
           state->compare_mode ? "R_TO_TEXTURE" : "NONE");
   fprintf(stream, "  compare_func       PIPE_FUNC_%s\n", pipe_func_names[state->compare_func]);
   fprintf(stream, "  max_anisotropy     %u\n", state->max_anisotropy);
   fprintf(stream, "  seamless_cube_map  %u\n", state->seamless_cube_map);
   fprintf(stream, "  lod_bias           %g\n", state->lod_bias);
   fprintf(stream, "  min_lod            %g\n", state->min_lod);
   fprintf(stream, "  max_lod            %g\n", state->max_lod);
   fprintf(stream, "  border_color       %g, %g, %g, %g\n", border[0], border[1], border[2],
           border[3]);
   fprintf(stream, "  pad                0x%02x (%s rules%s%s%s)\n", state->pad,
           rules_names[state->pad & SAMPLER_EXTENSION_RULES_MASK],
           state->pad & SAMPLER_EXTENSION_MIN_GAUSSIAN ? ", Gaussian min" : "",
           state->pad & SAMPLER_EXTENSION_MAG_GAUSSIAN ? ", Gaussian mag" : "",
           state->pad & SAMPLER_EXTENSION_MONO ? ", one-bit kernel with its size in the border"
                                               : "");
}

void
sampler_print(FILE *stream, const struct sampler_desc *desc)
{
   struct pipe_sampler_state state;

   sampler_to_pipe(desc, &state);
   sampler_print_desc(stream, desc);
   sampler_print_pipe(stream, &state);
}
