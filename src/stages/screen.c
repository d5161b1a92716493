/* SPDX-License-Identifier: MIT */

/* What the stages can do, as far as src/umd and Gallium's helpers ask. */

#include "stages/screen.h"

#include "compiler/glsl_types.h"

#include "jit/texel.h"
#include "stages/context.h"
#include "stages/stages.h"

static const char *
get_name(struct pipe_screen *screen)
{
   return "llvmpipe's JIT";
}

static int
get_shader_param(struct pipe_screen *screen, enum pipe_shader_type stage, enum pipe_shader_cap cap)
{
   if (stage >= PIPE_SHADER_TYPES)
      return 0;

   switch (cap) {
   case PIPE_SHADER_CAP_MAX_INSTRUCTIONS:
      return INT_MAX;
   case PIPE_SHADER_CAP_SUPPORTED_IRS:
      return 1 << PIPE_SHADER_IR_NIR;
   case PIPE_SHADER_CAP_MAX_CONST_BUFFERS:
      return JIT_CONSTANT_SLOTS;
   case PIPE_SHADER_CAP_MAX_TEXTURE_SAMPLERS:
      return PIPE_MAX_SAMPLERS;
   case PIPE_SHADER_CAP_MAX_SAMPLER_VIEWS:
      return PIPE_MAX_SHADER_SAMPLER_VIEWS;
   case PIPE_SHADER_CAP_MAX_SHADER_BUFFERS:
      return PIPE_MAX_SHADER_BUFFERS;
   case PIPE_SHADER_CAP_MAX_SHADER_IMAGES:
      return PIPE_MAX_SHADER_IMAGES;
   default:
      return 0;
   }
}

static const void *
get_compiler_options(struct pipe_screen *screen, enum pipe_shader_ir ir,
                     enum pipe_shader_type stage)
{
   return &jit_nir_options;
}

static bool
can_encode(const struct util_format_description *format)
{
   return texel_is_packed(format) && format->colorspace != UTIL_FORMAT_COLORSPACE_ZS &&
          format->format != PIPE_FORMAT_R9G9B9E5_FLOAT && !util_format_is_scaled(format->format);
}

static bool
can_sample(const struct util_format_description *format)
{
   return format->colorspace != UTIL_FORMAT_COLORSPACE_YUV &&
          !util_format_is_scaled(format->format);
}

static bool
is_format_supported(struct pipe_screen *screen, enum pipe_format name,
                    enum pipe_texture_target target, unsigned samples, unsigned stored_samples,
                    unsigned bind)
{
   const struct util_format_description *format = util_format_description(name);

   return util_is_power_of_two_or_zero(samples) && samples <= JIT_MAX_SAMPLES &&
          (!(bind & (PIPE_BIND_RENDER_TARGET | PIPE_BIND_SHADER_IMAGE)) || can_encode(format)) &&
          (!(bind & PIPE_BIND_DEPTH_STENCIL) || util_format_has_depth(format)) &&
          (!(bind & PIPE_BIND_VERTEX_BUFFER) || texel_is_packed(format)) &&
          (!(bind & PIPE_BIND_SAMPLER_VIEW) || can_sample(format));
}

static void
reference_fence(struct pipe_screen *screen, struct pipe_fence_handle **slot,
                struct pipe_fence_handle *fence)
{
   *slot = fence;
}

static void
destroy(struct pipe_screen *screen)
{
   glsl_type_singleton_decref();
   free(screen);
}

struct pipe_screen *
stages_screen_create(void)
{
   struct stages_screen *ours = lp_build_init() ? calloc(1, sizeof(*ours)) : NULL;
   if (!ours)
      return NULL;

   struct pipe_screen *screen = &ours->base;
   struct pipe_caps *caps = (struct pipe_caps *)&screen->caps;

   caps->max_stream_output_buffers = PIPE_MAX_SO_BUFFERS;
   caps->buffer_map_persistent_coherent = true;

   screen->destroy = destroy;
   screen->get_name = get_name;
   screen->get_shader_param = get_shader_param;
   screen->get_compiler_options = get_compiler_options;
   screen->is_format_supported = is_format_supported;
   screen->context_create = context_create;
   screen->fence_reference = reference_fence;
   screen->fence_finish = context_finish_fence;
   resource_init_screen(screen);

   glsl_type_singleton_init_or_ref();
   return screen;
}
