/* SPDX-License-Identifier: MIT */
#include "inspect/settings.h"

#include <stdlib.h>
#include <string.h>

#include "util/u_math.h"
#include "weft/d3dumddi.h"

/* Past every API's count but that of lights, of which later ones are not followed. */
#define MAX_SLOTS 8192

const struct group_info group_infos[GROUP_COUNT] = {
   [GROUP_SHADER] = {"shader", NULL, {"shader", "interfaces", "instances"}},
   [GROUP_CONSTANT_BUFFERS] = {"constant_buffers", "cb", {"buffer", "first", "count"}},
   [GROUP_FLOATS] = {"constants", "c", {"x", "y", "z", "w"}},
   [GROUP_INTEGERS] = {"constants", "i", {"x", "y", "z", "w"}},
   [GROUP_BOOLEANS] = {"constants", "b", {"x"}},
   [GROUP_VIEWS] = {"views", "t", {"view"}},
   [GROUP_SAMPLERS] = {"samplers", "s", {"sampler"}},
   [GROUP_UNORDERED] = {"unordered_views", "u", {"view"}},
   [GROUP_TOPOLOGY] = {"topology", NULL, {"topology"}},
   [GROUP_LAYOUT] = {"input_layout", NULL, {"layout"}},
   [GROUP_VERTEX_BUFFERS] = {"vertex_buffers", "", {"buffer", "stride", "offset"}},
   [GROUP_FREQUENCIES] = {"stream_frequencies", "", {"divider"}},
   [GROUP_INDICES] = {"index_buffer", NULL, {"buffer", "format", "offset", "stride"}},
   [GROUP_STREAM_OUTPUT] = {"stream_output", "", {"buffer", "offset"}},
   [GROUP_TRANSFORMS] = {"transforms", "", {"matrix"}},
   [GROUP_MATERIAL] = {"material", NULL, {"material"}},
   [GROUP_LIGHTS] = {"lights", "", {"light"}},
   [GROUP_LIGHT_SWITCHES] = {"light_switches", "", {"state"}},
   [GROUP_CLIP_PLANES] = {"clip_planes", "", {"plane"}},
   [GROUP_RASTERIZER] = {"rasterizer", NULL, {"state"}},
   [GROUP_VIEWPORTS] = {"viewports", "", {"viewport"}},
   [GROUP_DEPTH_RANGE] = {"depth_range", NULL, {"range"}},
   [GROUP_W_RANGE] = {"w_range", NULL, {"range"}},
   [GROUP_SCISSORS] = {"scissors", "", {"rectangle"}},
   [GROUP_TEXTURES] = {"textures", "s", {"texture"}},
   [GROUP_STAGE_STATES] = {"stage_states", "s", {"value"}},
   [GROUP_KERNEL] = {"one_bit_kernel", NULL, {"width", "height"}},
   [GROUP_RENDER_STATES] = {"render_states", "", {"value"}},
   [GROUP_DEPTH_STENCIL] = {"depth_stencil", NULL, {"state", "stencil_reference"}},
   [GROUP_BLEND] = {"blend", NULL, {"state", "factor", "sample_mask"}},
   [GROUP_TARGETS] = {"targets", "", {"target", "subresource"}},
   [GROUP_DEPTH] = {"depth_target", NULL, {"target", "subresource"}},
   [GROUP_PREDICATE] = {"predicate", NULL, {"query", "value"}},
};

enum form {
   FORM_ONE,
   FORM_LIST,       /* each field is a list, with an element for each slot */
   FORM_WHOLE_LIST, /* and all other slots are emptied */
   FORM_REGISTERS,  /* one list has all the fields of all slots */
};

/* A call may have several rules, one after another. Members go by values_find(). */
struct settings_rule {
   const char *patterns;
   enum group group;
   enum form form;
   const char *slot;
   const char *members[SETTING_FIELDS];
   bool has_next;
};

/* clang-format off */
static const struct settings_rule rules[] = {
   {"d3d1*sSetShader d3d1*sSetShaderWithIfaces", GROUP_SHADER, FORM_ONE, NULL, {"hShader", "pIfaces", "pPointerData"}},
   {"d3d1*sSetConstantBuffers", GROUP_CONSTANT_BUFFERS, FORM_LIST, "StartSlot", {"phBuffers", "pFirstConstant", "pNumConstants"}},
   {"d3d1*sSetShaderResources", GROUP_VIEWS, FORM_LIST, "StartSlot", {"phShaderResourceViews"}},
   {"d3d1*sSetSamplers", GROUP_SAMPLERS, FORM_LIST, "StartSlot", {"phSamplers"}},
   {"d3d1*.CsSetUnorderedAccessViews", GROUP_UNORDERED, FORM_LIST, "StartSlot", {"phUnorderedAccessView"}},
   {"d3d1*.IaSetTopology", GROUP_TOPOLOGY, FORM_ONE, NULL, {"PrimitiveTopology"}},
   {"d3d1*.IaSetInputLayout", GROUP_LAYOUT, FORM_ONE, NULL, {"hInputLayout"}},
   {"d3d1*.IaSetVertexBuffers", GROUP_VERTEX_BUFFERS, FORM_LIST, "StartSlot", {"phBuffers", "pStrides", "pOffsets"}},
   {"d3d1*.IaSetIndexBuffer", GROUP_INDICES, FORM_ONE, NULL, {"hBuffer", "Format", "Offset"}},
   {"d3d1*.SoSetTargets", GROUP_STREAM_OUTPUT, FORM_WHOLE_LIST, NULL, {"phBuffers", "pOffsets"}},
   {"d3d1*.SetRasterizerState", GROUP_RASTERIZER, FORM_ONE, NULL, {"hState"}},
   {"d3d1*.SetViewports", GROUP_VIEWPORTS, FORM_WHOLE_LIST, NULL, {"pViewports"}},
   {"d3d1*.SetScissorRects", GROUP_SCISSORS, FORM_WHOLE_LIST, NULL, {"pRects"}},
   {"d3d1*.SetDepthStencilState", GROUP_DEPTH_STENCIL, FORM_ONE, NULL, {"hState", "StencilRef"}},
   {"d3d1*.SetBlendState", GROUP_BLEND, FORM_ONE, NULL, {"hState", "pBlendFactor", "SampleMask"}},
   {"d3d1*.SetRenderTargets", GROUP_TARGETS, FORM_WHOLE_LIST, NULL, {"phRenderTargetView"}, true},
   {"", GROUP_DEPTH, FORM_ONE, NULL, {"hDepthStencilView"}, true},
   {"", GROUP_UNORDERED, FORM_WHOLE_LIST, "UAVStartSlot", {"phUnorderedAccessView"}},
   {"d3d1*.SetPredication", GROUP_PREDICATE, FORM_ONE, NULL, {"hQuery", "PredicateValue"}},
   {"*.SetTextFilterSize *.SetConvolutionKernelMono", GROUP_KERNEL, FORM_ONE, NULL, {"Width", "Height"}},

   {"d3d9.SetPixelShader d3d9.SetVertexShaderFunc", GROUP_SHADER, FORM_ONE, NULL, {"hShaderHandle"}},
   {"d3d9.Set*ShaderConst", GROUP_FLOATS, FORM_REGISTERS, "Register"},
   {"d3d9.Set*ShaderConstI", GROUP_INTEGERS, FORM_REGISTERS, "Register"},
   {"d3d9.Set*ShaderConstB", GROUP_BOOLEANS, FORM_REGISTERS, "Register"},
   {"d3d9.SetVertexShaderDecl", GROUP_LAYOUT, FORM_ONE, NULL, {"hShaderHandle"}},
   {"d3d9.SetStreamSource d3d9.SetStreamSourceUm", GROUP_VERTEX_BUFFERS, FORM_ONE, "Stream", {"hVertexBuffer", "Stride", "Offset"}},
   {"d3d9.SetStreamSourceFreq", GROUP_FREQUENCIES, FORM_ONE, "Stream", {"Divider"}},
   {"d3d9.SetIndices d3d9.SetIndicesUm", GROUP_INDICES, FORM_ONE, NULL, {"hIndexBuffer", "", "", "Stride IndexSize"}},
   {"d3d9.SetTransform", GROUP_TRANSFORMS, FORM_ONE, "TransformType", {"Matrix"}},
   {"d3d9.SetMaterial", GROUP_MATERIAL, FORM_ONE, NULL, {"pData"}},
   {"d3d9.SetLight", GROUP_LIGHTS, FORM_ONE, "Index", {"pLightProperties"}, true},
   {"", GROUP_LIGHT_SWITCHES, FORM_ONE, "Index", {"DataType"}},
   {"d3d9.DestroyLight", GROUP_LIGHTS, FORM_ONE, "Index", {0}, true},
   {"", GROUP_LIGHT_SWITCHES, FORM_ONE, "Index"},
   {"d3d9.SetClipPlane", GROUP_CLIP_PLANES, FORM_ONE, "Index", {"Plane"}},
   {"d3d9.SetViewport", GROUP_VIEWPORTS, FORM_ONE, NULL, {"pData"}},
   {"d3d9.SetZRange", GROUP_DEPTH_RANGE, FORM_ONE, NULL, {"pData"}},
   {"d3d9.UpdateWInfo", GROUP_W_RANGE, FORM_ONE, NULL, {"pData"}},
   {"d3d9.SetScissorRect", GROUP_SCISSORS, FORM_ONE, NULL, {"pRect"}},
   {"d3d9.SetTexture", GROUP_TEXTURES, FORM_ONE, "Stage", {"hTexture"}},
   {"d3d9.SetTextureStageState", GROUP_STAGE_STATES, FORM_ONE, "Stage", {"Value"}},
   {"d3d9.SetRenderState", GROUP_RENDER_STATES, FORM_ONE, "State", {"Value"}},
   {"d3d9.SetRenderTarget", GROUP_TARGETS, FORM_ONE, "RenderTargetIndex", {"hRenderTarget", "SubResourceIndex"}},
   {"d3d9.SetDepthStencil *.SetDepthStencilLevel", GROUP_DEPTH, FORM_ONE, NULL, {"hZBuffer", "Level"}},
   {0},
};
/* clang-format on */

const struct settings_rule *
settings_rule_find(const struct schema_call *call)
{
   for (const struct settings_rule *rule = rules; rule->patterns; rule++) {
      if (*rule->patterns && name_matches(rule->patterns, call->name))
         return rule;
   }
   return NULL;
}

unsigned
settings_sampler_slot(uint32_t stage)
{
   return stage < 16                             ? stage
          : stage == D3DDMAPSAMPLER              ? 20
          : stage - D3DVERTEXTEXTURESAMPLER0 < 4 ? stage - D3DVERTEXTEXTURESAMPLER0 + 16
                                                 : MAX_SLOTS;
}

const struct setting *
settings_get(const struct settings *settings, enum group group, enum stage stage, unsigned slot)
{
   static const struct setting unset;

   return slot < settings_count(settings, group, stage)
             ? util_dynarray_element(&settings->slots[group][stage], struct setting, slot)
             : &unset;
}

static void
empty_slots(struct util_dynarray *slots)
{
   util_dynarray_foreach(slots, struct setting, setting) {
      for (unsigned i = 0; i < SETTING_FIELDS; i++)
         free(setting->fields[i]);
   }
   util_dynarray_clear(slots);
}

void
settings_finish(struct settings *settings)
{
   for (unsigned group = 0; group < GROUP_COUNT; group++) {
      for (unsigned stage = 0; stage < STAGE_COUNT; stage++) {
         empty_slots(&settings->slots[group][stage]);
         util_dynarray_fini(&settings->slots[group][stage]);
      }
   }
}

static bool
set(struct util_dynarray *slots, uint64_t slot, uint64_t call,
    const struct value *const fields[SETTING_FIELDS])
{
   if (slot >= MAX_SLOTS)
      return true;
   while (util_dynarray_num_elements(slots, struct setting) <= slot) {
      struct setting *added = util_dynarray_grow(slots, struct setting, 1);

      if (!added)
         return false;
      *added = (struct setting){0};
   }

   struct setting *setting = util_dynarray_element(slots, struct setting, slot);
   setting->call = call;
   for (unsigned i = 0; i < SETTING_FIELDS; i++) {
      struct value **field = &setting->fields[i];

      if (*field && fields[i] && !fields[i]->child) {
         **field = (struct value){fields[i]->kind, fields[i]->member, .number = fields[i]->number};
         continue;
      }
      free(*field);
      *field = fields[i] ? values_copy(fields[i]) : NULL;
      if (fields[i] && !*field)
         return false;
   }
   return true;
}

static enum stage
stage_of(const struct settings_rule *rule, const struct schema_call *call)
{
   const char *name = strchr(call->name, '.') + 1;
   const char *letters = "PVGHDC", *found = strchr(letters, name[strncmp(name, "Set", 3) ? 0 : 3]);

   return found && rule->group < GROUP_FIRST_SHARED ? (enum stage)(found - letters) : STAGE_PIXEL;
}

/* MAX_SLOTS for a call that this rule does not apply to. */
static uint64_t
slot_of(const struct settings_rule *rule, const struct value *arguments)
{
   const uint32_t slot = rule->slot ? values_number(arguments, rule->slot) : 0;
   uint32_t value, state;

   switch (rule->group) {
   case GROUP_TEXTURES:
      return settings_sampler_slot(slot);
   case GROUP_STAGE_STATES:
      value = values_number(arguments, "Value");
      state = values_number(arguments, "State");
      if (state == D3DDDITSS_MIPMAPLODBIAS &&
          (value == WEFT_D3D9_FETCH4_ON || value == WEFT_D3D9_FETCH4_OFF))
         state = SWITCH_FETCH4;
      return state < STAGE_STATE_COUNT ? settings_sampler_slot(slot) * STAGE_STATE_COUNT + state
                                       : MAX_SLOTS;
   case GROUP_RENDER_STATES:
      value = slot == D3DDDIRS_POINTSIZE ? values_number(arguments, "Value") : 0;
      if (value == WEFT_D3D9_ALPHA_TO_COVERAGE_ON || value == WEFT_D3D9_ALPHA_TO_COVERAGE_OFF)
         return SWITCH_ALPHA_TO_COVERAGE;
      return value == WEFT_D3D9_RESOLVE_DEPTH || slot == D3DDDIRS_DELETERTPATCH ? MAX_SLOTS : slot;
   case GROUP_LIGHTS:
   case GROUP_LIGHT_SWITCHES:
      value = values_number(arguments, "DataType") == D3DDDISETLIGHT_DATA;
      return !rule->members[0] || value == (rule->group == GROUP_LIGHTS) ? slot : MAX_SLOTS;
   default:
      return slot;
   }
}

/* The vertex shader's floats come as bytes, and all others as a list. */
static bool
set_registers(struct util_dynarray *slots, uint64_t slot, unsigned width, struct call *call,
              struct error *error)
{
   const struct value *registers = values_find(&call->arguments, "pRegisters");
   const bool is_data = registers && registers->kind == VALUE_BYTES;
   const uint32_t *words = is_data ? call_load_bytes(call, registers, error) : NULL;
   const struct value *element = values_element(registers, 0);
   const uint64_t count = !registers ? 0 : registers->number / (is_data ? sizeof(*words) : 1);

   if (is_data && !words)
      return false;
   for (uint64_t i = 0; i + width <= count; i += width) {
      const struct value *fields[SETTING_FIELDS] = {0};
      struct value numbers[SETTING_FIELDS];

      for (unsigned c = 0; c < width; c++, element = element ? element->next : NULL) {
         numbers[c] = (struct value){VALUE_NUMBER, registers->member,
                                     .number = words ? words[i + c] : values_get(element)};
         fields[c] = &numbers[c];
      }
      if (!set(slots, slot++, call->number, fields))
         return error_no_memory(error);
   }
   return true;
}

bool
settings_apply(struct settings *settings, const struct settings_rule *rule, struct call *call,
               struct error *error)
{
   struct util_dynarray *slots = &settings->slots[rule->group][stage_of(rule, call->schema)];
   const struct value *fields[SETTING_FIELDS] = {0};
   uint64_t slot = slot_of(rule, &call->arguments);

   if (rule->form == FORM_REGISTERS)
      return set_registers(slots, slot, rule->group == GROUP_BOOLEANS ? 1 : 4, call, error);

   for (unsigned i = 0; i < SETTING_FIELDS && rule->members[i]; i++) {
      fields[i] = values_find(&call->arguments, rule->members[i]);
      fields[i] = rule->form == FORM_ONE ? fields[i] : values_element(fields[i], 0);
   }
   if (rule->form == FORM_WHOLE_LIST)
      empty_slots(slots);
   if (rule->form == FORM_ONE && !set(slots, slot, call->number, fields))
      return error_no_memory(error);
   while (rule->form != FORM_ONE && fields[0]) {
      if (!set(slots, slot++, call->number, fields))
         return error_no_memory(error);
      for (unsigned i = 0; i < SETTING_FIELDS; i++)
         fields[i] = fields[i] ? fields[i]->next : NULL;
   }
   return !rule->has_next || settings_apply(settings, rule + 1, call, error);
}

/* The setting stays that of the call that started the product, which a trimmed trace needs too. */
bool
settings_multiply(struct settings *settings, const struct call *call, struct error *error)
{
   const uint32_t slot = values_number(&call->arguments, "TransformType");
   const struct value *factor = values_find(&call->arguments, "Matrix");
   const struct setting *setting = settings_get(settings, GROUP_TRANSFORMS, 0, slot);
   const struct schema_member *whole = factor ? factor->member : NULL;
   float left[16] = {0}, right[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
   struct value numbers[16];

   if (!whole)
      return true;

   const struct schema_member *member = &whole->type->members[0];
   values_store(factor, left, sizeof(left));
   values_store(setting->fields[0], right, sizeof(right));
   for (unsigned i = 0; i < 16; i++) {
      float sum = 0;

      for (unsigned k = 0; k < 4; k++)
         sum += left[i / 4 * 4 + k] * right[k * 4 + i % 4];
      numbers[i] = (struct value){VALUE_NUMBER, member, .next = i < 15 ? &numbers[i + 1] : NULL,
                                  .number = fui(sum)};
   }

   struct value list = {VALUE_LIST, member, .child = numbers, .number = 16};
   const struct value product = {VALUE_STRUCT, whole, .child = &list};
   return set(&settings->slots[GROUP_TRANSFORMS][0], slot,
              setting->call ? setting->call : call->number,
              (const struct value *[SETTING_FIELDS]){&product}) ||
          error_no_memory(error);
}
