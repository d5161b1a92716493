/* SPDX-License-Identifier: MIT */

/* Reporting, and whether the two shaders suit each other. */

#include "check/check9.h"

#include <stdio.h>

#include "weft/d3dumddi.h"

/* Pasted, since Windows defines ERROR. */
const struct finding check9_findings[CHECK9_IDS] = {
#define ID(name, category, severity) {FINDING_##severity, FINDING_##category, 0, "D3D9_" #name},
#include "message/ids_d3d9.h"
#undef ID
};

void
check9_report_v(const struct check9_sink *sink, enum check9_id id, const void *object,
                const char *format, va_list arguments)
{
   struct finding finding = check9_findings[id];
   char text[512];

   vsnprintf(text, sizeof(text), format, arguments);
   finding.text = text;
   sink->take(sink->user, &finding, object);
}

void
check9_report(const struct check9_sink *sink, enum check9_id id, const void *object,
              const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   check9_report_v(sink, id, object, format, arguments);
   va_end(arguments);
}

const char *
check9_usage_name(uint8_t semantic)
{
   static const char *const names[16] = {
      "POSITION", "BLENDWEIGHT", "BLENDINDICES", "NORMAL",    "PSIZE", "TEXCOORD",
      "TANGENT",  "BINORMAL",    "TESSFACTOR",   "POSITIONT", "COLOR", "FOG",
      "DEPTH",    "SAMPLE",      "USAGE14_",     "USAGE15_",
   };

   return names[semantic / 16];
}

const struct check9_element *
check9_find_element(const struct check9_draw *draw, uint8_t semantic)
{
   for (unsigned i = 0; i < draw->element_count; i++) {
      if (draw->elements[i].usage * 16 + draw->elements[i].usage_index == semantic)
         return &draw->elements[i];
   }
   return NULL;
}

static void
check_linkage(const struct check9_sink *sink, const struct check9_draw *draw)
{
   const struct check9_semantics *inputs = &draw->pixel_shader->inputs;
   const bool has_sprites =
      draw->render[D3DDDIRS_POINTSPRITEENABLE] &&
      (draw->primitive_type == D3DPT_POINTLIST || draw->render[D3DDDIRS_FILLMODE] == D3DFILL_POINT);

   for (unsigned i = 0; i < inputs->count; i++) {
      const uint8_t semantic = inputs->semantics[i];

      if (!check9_has_semantic(&draw->vertex_shader->outputs, semantic) &&
          !(has_sprites && semantic / 16 == D3DDECLUSAGE_TEXCOORD)) {
         check9_report(sink, CHECK9_DRAW_SHADER_LINKAGE, NULL,
                       "the pixel shader reads %s%u, which the vertex shader does not write; give "
                       "that an output with this semantic",
                       check9_usage_name(semantic), semantic % 16);
      }
   }
}

/* "Shader Model 3": each needs the other, but transformed vertices may feed ps_3_0. */
static void
check_shaders(const struct check9_sink *sink, const struct check9_draw *draw, bool is_transformed)
{
   const bool vertex_is_3 = draw->vertex_shader && draw->vertex_shader->major == 3;
   const bool pixel_is_3 = draw->pixel_shader && draw->pixel_shader->major == 3;

   if (vertex_is_3 && !pixel_is_3) {
      check9_report(sink, CHECK9_DRAW_SHADER_MODEL_MISMATCH, NULL,
                    "vs_3_0 is used with %s; it needs a ps_3_0",
                    draw->pixel_shader ? "an older pixel shader" : "the fixed pixel stage");
   } else if (pixel_is_3 && !vertex_is_3 && !is_transformed) {
      check9_report(sink, CHECK9_DRAW_SHADER_MODEL_MISMATCH, NULL,
                    "ps_3_0 is used with %s; it needs a vs_3_0, or vertices with POSITIONT",
                    draw->vertex_shader ? "an older vertex shader" : "the fixed vertex stage");
   } else if (draw->vertex_shader && draw->pixel_shader) {
      check_linkage(sink, draw);
   }
}

void
check9_draw(const struct check9_sink *sink, const struct check9_draw *given)
{
   struct check9_draw draw = *given;
   const bool is_transformed = check9_find_element(&draw, D3DDECLUSAGE_POSITIONT * 16);

   /* Such vertices pass the vertex stage by. */
   if (is_transformed)
      draw.vertex_shader = NULL;
   if (!draw.vertex_shader && !is_transformed &&
       !check9_find_element(&draw, D3DDECLUSAGE_POSITION * 16)) {
      check9_report(sink, CHECK9_DRAW_POSITION_MISSING, NULL,
                    "there is no vertex shader, and the declaration has neither POSITION0 nor "
                    "POSITIONT0; the fixed vertex stage needs one");
   }
   check_shaders(sink, &draw, is_transformed);
   check9_vertices(sink, &draw);
   check9_pixels(sink, &draw);
}
