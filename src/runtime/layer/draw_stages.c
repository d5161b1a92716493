/* SPDX-License-Identifier: MIT */

/* Whether the stages of a draw go together: their primitives and their signatures. */

#include "runtime/layer/shader.h"

#include <stdio.h>

#include "base/name.h"

#define MAX_CONTROL_POINTS 32

static struct com_name
name_primitive(unsigned primitive)
{
   static const char *const names[SM4_PRIMITIVE_PATCH_1] = {
      [SM4_PRIMITIVE_POINT] = "points",
      [SM4_PRIMITIVE_LINE] = "lines",
      [SM4_PRIMITIVE_TRIANGLE] = "triangles",
      [SM4_PRIMITIVE_LINE_ADJACENCY] = "lines with adjacency",
      [SM4_PRIMITIVE_TRIANGLE_ADJACENCY] = "triangles with adjacency",
   };
   struct com_name name;

   if (primitive >= SM4_PRIMITIVE_PATCH_1)
      snprintf(name.text, sizeof(name.text), "patches of %u control points",
               primitive - SM4_PRIMITIVE_PATCH_1 + 1);
   else
      snprintf(name.text, sizeof(name.text), "%s", names[primitive] ? names[primitive] : "nothing");
   return name;
}

static const struct signature_element *
find_output(const struct layer_signature *outputs, const struct signature_element *input,
            UINT stream)
{
   for (unsigned i = 0; i < outputs->count; i++) {
      const struct signature_element *output = &outputs->elements[i];

      if (output->index == input->index && output->stream == stream &&
          name_equal(output->name, input->name))
         return output;
   }
   return NULL;
}

static struct com_name
name_mask(unsigned mask)
{
   struct com_name name = {0};

   for (unsigned i = 0, length = 0; i < 4; i++) {
      if (mask & 1u << i)
         name.text[length++] = "xyzw"[i];
   }
   return name;
}

/* Stages are linked by register, so the same name is not enough. */
static bool
check_element(const void *producer, const struct signature_element *out, const void *consumer,
              const struct signature_element *in, enum d3d11_stage stage)
{
   if (!out)
      return CHECK(layer_is_generated(in, stage), DEVICE_SHADER_LINKAGE_SEMANTICNAME_NOT_FOUND,
                   consumer, "it takes %s%u, which %s does not give", in->name, in->index,
                   NAME(producer));
   if (!CHECK(
          in->number == out->number, DEVICE_SHADER_LINKAGE_REGISTERINDEX, consumer,
          "it takes %s%u in register %u, but %s gives it in %u. Declare the same members in the "
          "same order for both",
          in->name, in->index, in->number, NAME(producer), out->number))
      return false;

   /* A layout's formats fill in and convert. */
   return stage == D3D11_STAGE_VS ||
          (CHECK(!(in->mask & ~out->mask), DEVICE_SHADER_LINKAGE_REGISTERMASK, consumer,
                 "it takes %s%u in components %s, but %s gives it in %s", in->name, in->index,
                 name_mask(in->mask).text, NAME(producer), name_mask(out->mask).text) &&
           CHECK(in->type == out->type, DEVICE_SHADER_LINKAGE_COMPONENTTYPE, consumer,
                 "it takes %s%u as %s, but %s gives %s", in->name, in->index,
                 layer_signature_numbers(in->type), NAME(producer),
                 layer_signature_numbers(out->type)) &&
           CHECK(stage != D3D11_STAGE_PS || in->system_value == out->system_value ||
                    layer_is_generated(in, stage),
                 DEVICE_SHADER_LINKAGE_SYSTEMVALUE, consumer,
                 "it takes %s%u as system value %u, but %s gives it as %u", in->name, in->index,
                 in->system_value, NAME(producer), out->system_value) &&
           CHECK(in->precision == out->precision, DEVICE_SHADER_LINKAGE_MINPRECISION, consumer,
                 "it takes %s%u in another minimum precision than %s gives it in", in->name,
                 in->index, NAME(producer)) &&
           CHECK(!(in->used & in->mask & ~out->used),
                 DEVICE_SHADER_LINKAGE_NEVERWRITTEN_ALWAYSREADS, consumer,
                 "it reads %s%u.%s, which %s never writes", in->name, in->index,
                 name_mask(in->used & in->mask & ~out->used).text, NAME(producer)));
}

static bool
check_patch(const struct d3d11_shader *hull, const struct d3d11_shader *domain)
{
   const struct layer_shader *from = layer_facts_of(hull), *to = layer_facts_of(domain);
   const struct layer_signature *outputs = &from->signatures[SIGNATURE_PATCH];
   const struct layer_signature *inputs = &to->signatures[SIGNATURE_PATCH];
   bool fits =
      CHECK(from->domain == to->domain, DEVICE_DRAW_HS_DS_TESSELLATOR_DOMAIN_MISMATCH, domain,
            "its domain must be that of %s", NAME(hull)) &&
      CHECK(from->output_points == to->input_points, DEVICE_DRAW_HS_DS_CONTROL_POINT_COUNT_MISMATCH,
            domain, "it takes %u control points, but %s gives %u", to->input_points, NAME(hull),
            from->output_points);

   for (unsigned i = 0; fits && outputs->elements && i < inputs->count; i++) {
      const struct signature_element *in = &inputs->elements[i], *out = find_output(outputs, in, 0);

      fits = CHECK(out && out->number == in->number && !(in->mask & ~out->mask),
                   DEVICE_DRAW_HS_DS_SIGNATURE_MISMATCH, domain,
                   "it takes the patch constant %s%u in register %u, where %s does not give it",
                   in->name, in->index, in->number, NAME(hull));
   }
   return fits;
}

/* The producer is a layout or a shader. */
static void
check_link(const void *producer, const struct layer_signature *outputs, UINT stream,
           const struct d3d11_shader *consumer, enum d3d11_stage stage)
{
   struct layer_shader *facts = layer_facts_of(consumer);
   const struct layer_signature *inputs = &facts->signatures[SIGNATURE_INPUT];
   const uint64_t serial = layer_record_of(producer)->serial;
   _Atomic uint64_t *known = &facts->links[serial % LAYER_LINKS];

   if (atomic_load_explicit(known, memory_order_relaxed) == serial)
      return;

   bool fits = stage != D3D11_STAGE_DS || check_patch(producer, consumer);

   for (unsigned i = 0; outputs->elements && i < inputs->count; i++) {
      const struct signature_element *in = &inputs->elements[i];

      fits &= check_element(producer, find_output(outputs, in, stream), consumer, in, stage);
   }
   if (fits)
      atomic_store_explicit(known, serial, memory_order_relaxed);
}

static void
check_layout(const struct d3d11_bindings *bound, const struct d3d11_shader *shader)
{
   const struct layer_shader *facts = layer_facts_of(shader);
   const struct layer_layout *layout = layer_facts_of(bound->layout);

   if (facts && facts->needs_layout &&
       CHECK(bound->layout, DEVICE_DRAW_INPUTLAYOUT_NOT_SET, shader,
             "it has inputs, but no input layout is bound. Call IASetInputLayout") &&
       layout)
      check_link(bound->layout, &layout->outputs, 0, shader, D3D11_STAGE_VS);
}

static unsigned
tessellated_primitive(const struct layer_shader *hull)
{
   return hull->output_primitive == SHADER_OUTPUT_POINT  ? SM4_PRIMITIVE_POINT
          : hull->output_primitive == SHADER_OUTPUT_LINE ? SM4_PRIMITIVE_LINE
                                                         : SM4_PRIMITIVE_TRIANGLE;
}

static void
check_primitives(const struct d3d11_bindings *bound)
{
   const struct d3d11_shader *hull = bound->stages[D3D11_STAGE_HS].shader;
   const struct d3d11_shader *geometry = bound->stages[D3D11_STAGE_GS].shader;
   const struct layer_shader *hs = layer_facts_of(hull), *gs = layer_facts_of(geometry);
   unsigned primitive = layer_primitive_of(bound->topology);

   if (!CHECK(primitive, DEVICE_DRAW_INVALID_PRIMITIVETOPOLOGY, NULL,
              "no topology is set. Call IASetPrimitiveTopology"))
      return;
   if (hs) {
      const unsigned patch = SM4_PRIMITIVE_PATCH_1 + hs->input_points - 1;

      CHECK(primitive == patch, DEVICE_DRAW_HULL_SHADER_INPUT_TOPOLOGY_MISMATCH, hull,
            "it takes %s, but the topology gives %s", name_primitive(patch).text,
            name_primitive(primitive).text);
      primitive = tessellated_primitive(hs);
   }
   if (gs && gs->input_primitive)
      CHECK(gs->input_primitive == primitive, DEVICE_DRAW_GS_INPUT_PRIMITIVE_MISMATCH, geometry,
            "it takes %s, but gets %s", name_primitive(gs->input_primitive).text,
            name_primitive(primitive).text);
   else
      CHECK(
         primitive < SM4_PRIMITIVE_PATCH_1 || hull ||
            (geometry && !bound->stages[D3D11_STAGE_PS].shader),
         DEVICE_DRAW_RASTERIZING_CONTROL_POINTS, NULL,
         "patches cannot be rasterized. Bind a hull and a domain shader, or set another topology");
}

void
layer_check_stages(struct d3d11_context *context)
{
   static const enum d3d11_stage order[] = {D3D11_STAGE_VS, D3D11_STAGE_HS, D3D11_STAGE_DS,
                                            D3D11_STAGE_GS, D3D11_STAGE_PS};
   const struct d3d11_bindings *bound = &context->bound;
   const struct d3d11_shader *hull = bound->stages[D3D11_STAGE_HS].shader;
   const struct d3d11_shader *domain = bound->stages[D3D11_STAGE_DS].shader, *last = NULL;

   if (!CHECK(bound->stages[D3D11_STAGE_VS].shader, DEVICE_DRAW_VERTEX_SHADER_NOT_SET, NULL,
              "no vertex shader is bound, and every draw needs one. Call VSSetShader") ||
       !CHECK(!hull == !domain, DEVICE_DRAW_HS_XOR_DS_MISMATCH, hull ? hull : domain,
              "a hull shader and a domain shader are bound together, or neither is"))
      return;
   check_primitives(bound);
   check_layout(bound, bound->stages[D3D11_STAGE_VS].shader);

   for (size_t i = 0; i < COM_COUNT(order); i++) {
      const struct d3d11_shader *shader = bound->stages[order[i]].shader;
      const struct layer_shader *before = layer_facts_of(last);

      if (before && before->rasterized_stream == D3D11_SO_NO_RASTERIZED_STREAM)
         break;
      if (!shader)
         continue;
      if (before && layer_facts_of(shader))
         check_link(last, &before->signatures[SIGNATURE_OUTPUT], before->rasterized_stream, shader,
                    order[i]);
      layer_check_slots(context, order[i]);
      last = order[i] == D3D11_STAGE_PS ? last : shader;
   }
   layer_check_outputs(context, last);
}
