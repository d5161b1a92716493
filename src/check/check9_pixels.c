/* SPDX-License-Identifier: MIT */

/* Whether a draw's textures suit their samplers, and its targets each other. */

#include "check/check9.h"

#include "format/format.h"
#include "weft/d3dumddi.h"

/* D3DSAMPLERSTATETYPE, which the DDI does not have. */
enum {
   SAMPLER_MAGFILTER = 5,
   SAMPLER_MINFILTER,
   SAMPLER_MIPFILTER,
   SAMPLER_MAXMIPLEVEL = 9,
};

struct pixels {
   const struct check9_sink *sink;
   const struct check9_draw *draw;
   struct check9_resource targets[CHECK9_TARGETS + 1];
};

static bool
is_written(const struct pixels *pixels, unsigned index)
{
   const struct check9_resource *target = &pixels->targets[index];

   return target->object && target->format != WEFT_D3DFMT_NULL &&
          pixels->draw
             ->render[index ? D3DDDIRS_COLORWRITEENABLE1 + index - 1 : D3DDDIRS_COLORWRITEENABLE];
}

static void
check_filter(const struct pixels *pixels, unsigned slot, const char *stage, unsigned index,
             const struct check9_resource *texture)
{
   const uint32_t *states = pixels->draw->samplers[slot];

   /* As for ValidateDevice. The driver refuses CONVOLUTIONMONO with any other format itself. */
   if (!states[SAMPLER_MINFILTER] || !states[SAMPLER_MAGFILTER]) {
      check9_report(
         pixels->sink, CHECK9_DRAW_FILTER_UNSUPPORTED, texture->object,
         "%s sampler %u has D3DTEXF_NONE as its %s filter, which only the mip filter may "
         "be; use D3DTEXF_POINT",
         stage, index, states[SAMPLER_MINFILTER] ? "mag" : "min");
   }
}

/* A program may draw into one level while it samples another. */
static void
check_feedback(const struct pixels *pixels, unsigned slot, const char *stage, unsigned index,
               const struct check9_resource *texture)
{
   const uint32_t *states = pixels->draw->samplers[slot];
   const uint32_t wanted = states[SAMPLER_MIPFILTER] ? states[SAMPLER_MAXMIPLEVEL] : 0;
   const uint32_t level = wanted < texture->levels ? wanted : texture->levels - 1u;

   for (unsigned i = 0; i < CHECK9_TARGETS; i++) {
      if (is_written(pixels, i) && pixels->targets[i].whole == texture->whole &&
          pixels->targets[i].level == level && texture->type == CHECK9_2D) {
         check9_report(pixels->sink, CHECK9_DRAW_TEXTURE_IS_TARGET, texture->object,
                       "%s sampler %u reads it while it is render target %u, which is undefined; "
                       "sample a copy",
                       stage, index, i);
      }
   }
}

/* The shader is NULL for the fixed stage, where a missing texture has a meaning. */
static void
check_sampler(const struct pixels *pixels, const struct check9_shader *shader, unsigned first_slot,
              unsigned index)
{
   static const char *const types[] = {"2D", "cube", "volume"};
   const struct check9_sink *sink = pixels->sink;
   const unsigned slot = first_slot + index;
   const char *stage = first_slot ? "vertex" : "pixel";

   if (slot >= CHECK9_ALL_SAMPLERS)
      return;

   const struct check9_resource texture =
      pixels->draw->bindings->texture(pixels->draw->device, slot);

   if (!texture.object) {
      if (shader) {
         check9_report(sink, CHECK9_DRAW_TEXTURE_NOT_SET, NULL,
                       "the %s shader reads s%u, which has no texture and gives (0, 0, 0, 1); call "
                       "SetTexture(%s%u)",
                       stage, index, first_slot ? "D3DVERTEXTEXTURESAMPLER" : "", index);
      }
      return;
   }

   const unsigned type = shader ? shader->types[index] : 0;

   if (type >= CHECK9_2D && type <= CHECK9_VOLUME && type != texture.type) {
      check9_report(
         sink, CHECK9_DRAW_TEXTURE_TYPE_MISMATCH, texture.object,
         "it is a %s texture, but the %s shader declares s%u as %s; bind one of that type",
         types[texture.type - CHECK9_2D], stage, index, types[type - CHECK9_2D]);
   }
   if (texture.is_in_system_memory) {
      check9_report(
         sink, CHECK9_DRAW_TEXTURE_POOL, texture.object,
         "%s sampler %u reads it from the system or scratch pool, which GPUs cannot; use "
         "the managed pool, or UpdateTexture",
         stage, index);
   }
   if (texture.is_locked) {
      check9_report(sink, CHECK9_DRAW_RESOURCE_LOCKED, texture.object,
                    "%s sampler %u reads it while a level is locked; unlock that first", stage,
                    index);
   }
   check_filter(pixels, slot, stage, index, &texture);
   check_feedback(pixels, slot, stage, index, &texture);
}

static void
check_samplers(const struct pixels *pixels, const struct check9_shader *shader, unsigned first_slot)
{
   for (uint32_t left = shader->samplers; left; left &= left - 1)
      check_sampler(pixels, shader, first_slot, __builtin_ctz(left));
}

static bool
reads_texture(uint32_t operation, uint32_t first, uint32_t second)
{
   return operation != D3DTOP_DISABLE &&
          ((operation != D3DTOP_SELECTARG2 && (first & D3DTA_SELECTMASK) == D3DTA_TEXTURE) ||
           (operation != D3DTOP_SELECTARG1 && (second & D3DTA_SELECTMASK) == D3DTA_TEXTURE));
}

static void
check_stages(const struct pixels *pixels)
{
   const struct check9_draw *draw = pixels->draw;

   for (unsigned i = 0; i < CHECK9_STAGES && draw->stages[i][D3DDDITSS_COLOROP] > D3DTOP_DISABLE;
        i++) {
      const uint32_t *stage = draw->stages[i];
      const bool for_color = reads_texture(stage[D3DDDITSS_COLOROP], stage[D3DDDITSS_COLORARG1],
                                           stage[D3DDDITSS_COLORARG2]);

      /* A colour argument that names a missing texture ends the cascade. */
      if (for_color && !draw->bindings->texture(draw->device, i).object)
         return;
      if (for_color || reads_texture(stage[D3DDDITSS_ALPHAOP], stage[D3DDDITSS_ALPHAARG1],
                                     stage[D3DDDITSS_ALPHAARG2]))
         check_sampler(pixels, NULL, 0, i);
   }
}

static void
check_sizes(const struct pixels *pixels)
{
   const struct check9_resource *first = pixels->targets, *depth = first + CHECK9_TARGETS;
   const uint32_t *render = pixels->draw->render, *viewport = pixels->draw->viewport;

   /* Either stands in for no target at all. */
   if (!first->object || first->format == WEFT_D3DFMT_NULL ||
       (first->width == 1 && first->height == 1 && !render[D3DDDIRS_COLORWRITEENABLE]))
      return;

   if (depth->object && (render[D3DDDIRS_ZENABLE] || render[D3DDDIRS_STENCILENABLE]) &&
       (depth->width < first->width || depth->height < first->height ||
        depth->samples != first->samples)) {
      check9_report(pixels->sink, CHECK9_DRAW_DEPTH_MISMATCH, depth->object,
                    "the depth buffer is %ux%u with %u samples, and the render target %ux%u with "
                    "%u; it must be at least as large, and have as many samples",
                    depth->width, depth->height, depth->samples, first->width, first->height,
                    first->samples);
   }
   for (const struct check9_resource *other = first + 1; other < depth; other++) {
      if (other->object && other->format != WEFT_D3DFMT_NULL &&
          (other->width != first->width || other->height != first->height ||
           other->samples != first->samples)) {
         check9_report(pixels->sink, CHECK9_DRAW_TARGET_MISMATCH, other->object,
                       "render target %u is %ux%u with %u samples, and the first %ux%u with %u; "
                       "they must be alike, so unbind one that is left over",
                       (unsigned)(other - first), other->width, other->height, other->samples,
                       first->width, first->height, first->samples);
      }
   }
   if ((uint64_t)viewport[0] + viewport[2] > first->width ||
       (uint64_t)viewport[1] + viewport[3] > first->height) {
      check9_report(
         pixels->sink, CHECK9_DRAW_VIEWPORT_OUTSIDE_TARGET, first->object,
         "the viewport of %ux%u at %u,%u leaves this render target of %ux%u; it must lie "
         "inside",
         viewport[2], viewport[3], viewport[0], viewport[1], first->width, first->height);
   }
}

void
check9_pixels(const struct check9_sink *sink, const struct check9_draw *draw)
{
   struct pixels pixels;

   pixels.sink = sink;
   pixels.draw = draw;
   for (unsigned i = 0; i <= CHECK9_TARGETS; i++) {
      pixels.targets[i] = draw->bindings->target(draw->device, i);
      if (pixels.targets[i].object && pixels.targets[i].is_locked) {
         check9_report(sink, CHECK9_DRAW_RESOURCE_LOCKED, pixels.targets[i].object,
                       "it is a target of the draw while it is locked; call UnlockRect first");
      }
   }
   check_sizes(&pixels);
   if (draw->vertex_shader)
      check_samplers(&pixels, draw->vertex_shader, CHECK9_FIRST_VERTEX_SAMPLER);
   if (draw->pixel_shader)
      check_samplers(&pixels, draw->pixel_shader, 0);
   else
      check_stages(&pixels);
}

void
check9_clear(const struct check9_sink *sink, uint32_t flags, const struct check9_resource *depth)
{
   if (flags & D3DCLEAR_STENCIL && depth->object && depth->format != D3DDDIFMT_D24S8 &&
       depth->format != D3DDDIFMT_D24FS8 && depth->format != WEFT_D3DFMT_INTZ) {
      check9_report(sink, CHECK9_CLEAR_STENCIL_MISSING, depth->object,
                    "its format %s has no stencil, so Windows refuses the whole call; leave "
                    "D3DCLEAR_STENCIL out",
                    format_name(FORMAT_D3D9, depth->format).text);
   }
}
