/* SPDX-License-Identifier: MIT */

/* A draw's stages, vertices and targets. */

#include "command/check/trace_d3d10.h"

#include <inttypes.h>
#include <string.h>

#include "shader/sm4/instruction.h"
#include "util/ralloc.h"
#include "weft/d3d11umddi.h"

#define VERTEX_SLOTS 32

void
tracer_report(struct tracer *tracer, enum layer_id id, const struct item *item, const char *format,
              ...)
{
   struct finding finding = identifiers_of_layer[id];
   char text[1024];
   va_list arguments;

   va_start(arguments, format);
   vsnprintf(text, sizeof(text), format, arguments);
   va_end(arguments);
   finding.text = text;
   tracer_add(tracer, finding, item);
}

static void
read_registers(struct traced_shader *shader)
{
   struct sm4_instruction in = {0};
   struct sm4_version version;
   struct cursor cursor;
   struct error ignored;

   if (!sm4_decode_header(shader->item->code, shader->item->code_B / sizeof(uint32_t), &version,
                          &cursor, &ignored))
      return;
   while (cursor_left(&cursor) && sm4_decode(&cursor, &in, &ignored)) {
      const struct sm4_operand *operand = in.operands;

      if (!sm4_is_declaration(in.opcode) || !in.operand_count || !operand->dimensions)
         continue;

      const uint32_t number = operand->index[operand->dimensions - 1].offset % SHADER_REGISTERS;

      if (operand->file == SM4_FILE_INPUT &&
          (in.opcode == SM4_OP_DCL_INPUT || in.opcode == SM4_OP_DCL_INPUT_PS))
         shader->inputs[number] |= operand->mask;
      if (operand->file == SM4_FILE_OUTPUT)
         shader->outputs[number] |= operand->mask;
      shader->writes_position |=
         in.opcode == SM4_OP_DCL_OUTPUT_SIV && in.word_count && in.words[0] == SM4_SV_POSITION;
   }
}

/* NULL for none, and for stream output that has no code or only another stage's. */
static const struct traced_shader *
find_shader(struct tracer *tracer, enum stage stage)
{
   struct item *item = inspector_bound(tracer->inspector, GROUP_SHADER, stage, 0);
   bool is_new;

   if (!item || item->code_B < sizeof(uint32_t) || item->code[0] >> 16 != stage)
      return NULL;

   struct traced_shader *shader =
      tracer_facts(tracer, item, sizeof(*shader) + sizeof(*shader->facts), &is_new);

   if (shader && is_new) {
      *shader = (struct traced_shader){item, stage, .facts = (struct layer_shader *)(shader + 1)};
      layer_read_code(shader->facts, item->code, item->code_B / sizeof(uint32_t));
      read_registers(shader);
   }
   return shader;
}

struct vertex_slot {
   uint64_t end_B;
   uint32_t step;
   bool is_instanced;
};

static void
check_vertices(struct tracer *tracer, struct item *layout, unsigned index,
               const struct vertex_slot *slot)
{
   const struct value *arguments = &tracer->inspector->call->arguments;
   struct item *buffer = inspector_bound(tracer->inspector, GROUP_VERTEX_BUFFERS, 0, index);
   const uint64_t stride_B = tracer_field(tracer, GROUP_VERTEX_BUFFERS, 0, index, 1);
   const uint64_t vertices = values_number(arguments, "VertexCount VertexCountPerInstance");
   const uint64_t indices = values_number(arguments, "IndexCount IndexCountPerInstance");
   const uint64_t instances = strstr(tracer->inspector->call->schema->name, "Instanced")
                                 ? values_number(arguments, "InstanceCount")
                                 : 1;

   if (!CHECK(buffer, DEVICE_DRAW_VERTEX_BUFFER_NOT_SET, layout,
              "it reads slot %u, which is empty and gives zeros. Bind a vertex buffer", index))
      return;
   tracer_check_unmapped(tracer, buffer, false);
   CHECK(!stride_B || stride_B >= slot->end_B, DEVICE_DRAW_VERTEX_BUFFER_STRIDE_TOO_SMALL, buffer,
         "its stride in slot %u is %" PRIu64 " bytes, but %s reads %" PRIu64
         ", so the vertices overlap",
         index, stride_B, LABEL(layout), slot->end_B);
   if (!instances || !(vertices + indices))
      return;

   /* The last element that the draw is sure to read. */
   const uint64_t last =
      slot->is_instanced ? values_number(arguments, "StartInstanceLocation") +
                              (slot->step ? (instances - 1) / slot->step : 0)
      : indices ? (uint64_t)MAX2((int32_t)values_number(arguments, "BaseVertexLocation"), 0)
                : values_number(arguments, "StartVertexLocation") + vertices - 1;
   const uint64_t end_B =
      tracer_field(tracer, GROUP_VERTEX_BUFFERS, 0, index, 2) + last * stride_B + slot->end_B;

   CHECK(end_B <= buffer->extent.width, DEVICE_DRAW_VERTEX_BUFFER_TOO_SMALL, buffer,
         "it has %u bytes, but the draw reads %" PRIu64 " from slot %u. The rest gives zeros",
         buffer->extent.width, end_B, index);
}

static void
check_layout(struct tracer *tracer, const struct traced_shader *shader)
{
   struct item *layout = inspector_bound(tracer->inspector, GROUP_LAYOUT, 0, 0);
   const struct value *elements =
      values_find(layout ? layout->description : NULL, "pVertexElements");
   struct vertex_slot slots[VERTEX_SLOTS] = {0};
   uint32_t fed = 0;

   for (const struct value *value = values_element(elements, 0); value; value = value->next) {
      D3D10DDIARG_INPUT_ELEMENT_DESC element = {0};

      values_store(value, &element, sizeof(element));
      if (element.InputSlot >= VERTEX_SLOTS || element.InputRegister >= SHADER_REGISTERS ||
          !shader->inputs[element.InputRegister])
         continue;

      struct vertex_slot *slot = &slots[element.InputSlot];
      const uint64_t end_B = (uint64_t)element.AlignedByteOffset +
                             format_get(FORMAT_DXGI, element.Format)->block.size_B;

      *slot = (struct vertex_slot){MAX2(slot->end_B, end_B), element.InstanceDataStepRate,
                                   element.InputSlotClass};
      fed |= 1u << element.InputRegister;
   }
   for (unsigned i = 0; i < SHADER_REGISTERS; i++) {
      if (!shader->inputs[i])
         continue;
      if (!CHECK(layout, DEVICE_DRAW_INPUTLAYOUT_NOT_SET, shader->item,
                 "it has inputs, but no input layout is bound. Bind one"))
         return;
      CHECK(fed >> i & 1, DEVICE_SHADER_LINKAGE_SEMANTICNAME_NOT_FOUND, shader->item,
            "it takes v%u, which %s does not give", i, LABEL(layout));
   }
   for (unsigned i = 0; i < VERTEX_SLOTS; i++) {
      if (slots[i].end_B)
         check_vertices(tracer, layout, i, &slots[i]);
   }
}

static void
check_indices(struct tracer *tracer)
{
   const struct value *arguments = &tracer->inspector->call->arguments;
   struct item *buffer = inspector_bound(tracer->inspector, GROUP_INDICES, 0, 0);
   const uint64_t count = values_number(arguments, "IndexCount IndexCountPerInstance");
   const uint64_t index_B =
      tracer_field(tracer, GROUP_INDICES, 0, 0, 1) == DXGI_FORMAT_R16_UINT ? 2 : 4;
   const uint64_t end_B = tracer_field(tracer, GROUP_INDICES, 0, 0, 2) +
                          (values_number(arguments, "StartIndexLocation") + count) * index_B;

   if (CHECK(buffer, DEVICE_DRAW_INDEX_BUFFER_NOT_SET, NULL,
             "no index buffer is bound, so every index is 0. Bind one"))
      CHECK(!count || end_B <= buffer->extent.width, DEVICE_DRAW_INDEX_BUFFER_TOO_SMALL, buffer,
            "it has %u bytes, but the draw's indices need %" PRIu64 ". The rest are 0",
            buffer->extent.width, end_B);
   tracer_check_unmapped(tracer, buffer, false);
}

static void
check_link(struct tracer *tracer, const struct traced_shader *from, const struct traced_shader *to)
{
   for (unsigned i = 0; i < SHADER_REGISTERS; i++) {
      CHECK_ID(!(to->inputs[i] & ~from->outputs[i]),
               from->outputs[i] ? LAYER_ID_DEVICE_SHADER_LINKAGE_REGISTERMASK
                                : LAYER_ID_DEVICE_SHADER_LINKAGE_SEMANTICNAME_NOT_FOUND,
               to->item,
               "it takes v%u, but %s gives %s of that register. Declare the same members in the "
               "same order for both",
               i, LABEL(from->item), from->outputs[i] ? "other components" : "nothing");
   }
}

static void
check_primitives(struct tracer *tracer, const struct traced_shader *hull,
                 const struct traced_shader *geometry)
{
   const unsigned primitive = layer_primitive_of(tracer_field(tracer, GROUP_TOPOLOGY, 0, 0, 0));

   if (!CHECK(primitive, DEVICE_DRAW_INVALID_PRIMITIVETOPOLOGY, NULL,
              "no topology is set. Set one"))
      return;
   if (hull)
      CHECK(primitive == SM4_PRIMITIVE_PATCH_1 + hull->facts->input_points - 1,
            DEVICE_DRAW_HULL_SHADER_INPUT_TOPOLOGY_MISMATCH, hull->item,
            "it takes patches of %u control points, which the topology must give",
            hull->facts->input_points);
   else if (geometry)
      CHECK(primitive == geometry->facts->input_primitive, DEVICE_DRAW_GS_INPUT_PRIMITIVE_MISMATCH,
            geometry->item, "the topology must give the kind of primitive that it declares");
   else
      CHECK(
         primitive < SM4_PRIMITIVE_PATCH_1 ||
            inspector_bound(tracer->inspector, GROUP_SHADER, STAGE_GEOMETRY, 0),
         DEVICE_DRAW_RASTERIZING_CONTROL_POINTS, NULL,
         "patches cannot be rasterized. Bind a hull and a domain shader, or set another topology");
}

/* Direct3D 10.0 has a list of masks, and later versions a list of descriptions. */
static bool
is_masked(const struct value *blend, unsigned slot)
{
   const struct value *targets = values_find(blend, "RenderTarget");

   if (!blend)
      return false;
   if (!targets)
      return !values_get(values_element(values_find(blend, "RenderTargetWriteMask"), slot));
   return !values_number(
      values_element(targets, values_number(blend, "IndependentBlendEnable") ? slot : 0),
      "RenderTargetWriteMask");
}

static void
check_targets(struct tracer *tracer, const struct traced_shader *shader)
{
   const struct inspector *inspector = tracer->inspector;
   const struct item *state = inspector_bound(inspector, GROUP_BLEND, 0, 0);
   const struct value *blend = state ? state->description : NULL;
   const struct value *first = values_element(values_find(blend, "RenderTarget"), 0) ?: blend;
   const bool is_dual = MAX4(values_number(first, "SrcBlend"), values_number(first, "DestBlend"),
                             values_number(first, "SrcBlendAlpha"),
                             values_number(first, "DestBlendAlpha")) >= D3D10_DDI_BLEND_SRC1_COLOR;

   for (unsigned i = 0; i < (is_dual ? 1 : INSPECTOR_TARGETS); i++) {
      struct item *target = inspector_bound(inspector, GROUP_TARGETS, 0, i);

      CHECK(target || !(shader->facts->targets >> i & 1) || is_masked(blend, i),
            DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET, shader->item,
            "it writes target %u, but that slot is empty and the colour is lost. Bind one", i);
      tracer_check_unmapped(tracer, target, false);
   }
   CHECK(!shader->facts->writes_depth || inspector_bound(inspector, GROUP_DEPTH, 0, 0),
         DEVICE_DRAW_DEPTHSTENCILVIEW_NOT_SET, shader->item,
         "it writes depth, but no depth-stencil view is bound");
}

static bool
rasterizes(const struct inspector *inspector)
{
   const struct item *geometry = inspector_bound(inspector, GROUP_SHADER, STAGE_GEOMETRY, 0);
   const struct item *state = inspector_bound(inspector, GROUP_DEPTH_STENCIL, 0, 0);

   if (geometry && values_number(geometry->description, "RasterizedStream") ==
                      D3D11_SO_DDI_NO_RASTERIZED_STREAM)
      return false;
   return inspector_bound(inspector, GROUP_SHADER, STAGE_PIXEL, 0) ||
          (inspector_bound(inspector, GROUP_DEPTH, 0, 0) &&
           (!state || values_number(state->description, "DepthEnable") ||
            values_number(state->description, "StencilEnable")));
}

static void
check_rasterizer(struct tracer *tracer, const struct traced_shader *last)
{
   const struct inspector *inspector = tracer->inspector;
   const struct settings *settings = inspector->device->settings;
   const struct item *state = inspector_bound(inspector, GROUP_RASTERIZER, 0, 0);
   const struct traced_shader *pixel = find_shader(tracer, STAGE_PIXEL);

   CHECK(last->writes_position, DEVICE_DRAW_POSITION_NOT_PRESENT, last->item,
         "it is the last shader before the rasterizer, and so must write SV_Position");
   CHECK(settings_count(settings, GROUP_VIEWPORTS, 0), DEVICE_DRAW_VIEWPORT_NOT_SET, NULL,
         "no viewport is set, so nothing is drawn. Set one");
   CHECK(!state || !values_number(state->description, "ScissorEnable") ||
            settings_count(settings, GROUP_SCISSORS, 0),
         WEFT_SCISSOR_NOT_SET, state,
         "it has ScissorEnable, but no rectangle is set, so nothing is drawn. Set one");
   if (pixel) {
      check_link(tracer, last, pixel);
      tracer_check_slots(tracer, pixel);
      check_targets(tracer, pixel);
   }
}

static void
check_draw(struct tracer *tracer)
{
   const struct traced_shader *last = find_shader(tracer, STAGE_VERTEX);
   const struct traced_shader *hull = find_shader(tracer, STAGE_HULL);
   const struct traced_shader *domain = find_shader(tracer, STAGE_DOMAIN);
   const struct traced_shader *geometry = find_shader(tracer, STAGE_GEOMETRY);

   if (!CHECK(last, DEVICE_DRAW_VERTEX_SHADER_NOT_SET, NULL,
              "no vertex shader is bound, and every draw needs one") ||
       !CHECK(!hull == !domain, DEVICE_DRAW_HS_XOR_DS_MISMATCH, (hull ?: domain)->item,
              "a hull shader and a domain shader are bound together, or neither is"))
      return;
   check_primitives(tracer, hull, geometry);
   check_layout(tracer, last);
   if (strstr(tracer->inspector->call->schema->name, "Indexed"))
      check_indices(tracer);
   tracer_check_slots(tracer, last);
   if (hull) {
      CHECK(hull->facts->domain == domain->facts->domain,
            DEVICE_DRAW_HS_DS_TESSELLATOR_DOMAIN_MISMATCH, domain->item,
            "its domain must be that of %s", LABEL(hull->item));
      tracer_check_slots(tracer, hull);
      tracer_check_slots(tracer, domain);
      last = domain;
   }
   if (geometry) {
      check_link(tracer, last, geometry);
      tracer_check_slots(tracer, geometry);
      last = geometry;
   }
   if (rasterizes(tracer->inspector))
      check_rasterizer(tracer, last);
}

void
tracer_check_d3d10(struct tracer *tracer, enum role role)
{
   const struct traced_shader *compute =
      role == ROLE_DISPATCH ? find_shader(tracer, STAGE_COMPUTE) : NULL;

   if (role == ROLE_DRAW)
      check_draw(tracer);
   if (role == ROLE_DISPATCH && CHECK(compute, WEFT_COMPUTE_SHADER_NOT_SET, NULL,
                                      "no compute shader is bound, and every dispatch needs one"))
      tracer_check_slots(tracer, compute);
}
