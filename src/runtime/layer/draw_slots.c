/* SPDX-License-Identifier: MIT */

/* Whether a stage's constant buffers, samplers and views are what its shader declares. */

#include "runtime/layer/shader.h"

#define DIMENSION(name) SHADER_DIMENSION_##name

/* The identifiers that differ between the two kinds of view. */
struct view_ids {
   char letter;
   enum layer_id dimension, buffer_type, raw, stride, type;
};

static const struct view_ids resource_ids = {
   't',
   ID(DEVICE_DRAW_VIEW_DIMENSION_MISMATCH),
   ID(DEVICE_SHADERRESOURCEVIEW_BUFFER_TYPE_MISMATCH),
   ID(DEVICE_SHADERRESOURCEVIEW_RAW_UNSUPPORTED),
   ID(DEVICE_SHADERRESOURCEVIEW_STRUCTURE_STRIDE_MISMATCH),
   ID(DEVICE_DRAW_RESOURCE_RETURN_TYPE_MISMATCH),
};

#define UAV_ID(name) ID(DEVICE_UNORDEREDACCESSVIEW_##name)

static const struct view_ids uav_ids = {
   'u',
   UAV_ID(DIMENSION_MISMATCH),
   UAV_ID(BUFFER_TYPE_MISMATCH),
   UAV_ID(RAW_UNSUPPORTED),
   UAV_ID(STRUCTURE_STRIDE_MISMATCH),
   UAV_ID(RETURN_TYPE_MISMATCH),
};

/* The two kinds of view number their dimensions alike, and their flags for raw buffers too. */
static enum shader_dimension
dimension_of(const struct d3d11_view *view)
{
   static const uint8_t dimensions[] = {
      [D3D11_SRV_DIMENSION_TEXTURE1D] = DIMENSION(1D),
      [D3D11_SRV_DIMENSION_TEXTURE1DARRAY] = DIMENSION(1D_ARRAY),
      [D3D11_SRV_DIMENSION_TEXTURE2D] = DIMENSION(2D),
      [D3D11_SRV_DIMENSION_TEXTURE2DARRAY] = DIMENSION(2D_ARRAY),
      [D3D11_SRV_DIMENSION_TEXTURE2DMS] = DIMENSION(2D_MS),
      [D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY] = DIMENSION(2D_MS_ARRAY),
      [D3D11_SRV_DIMENSION_TEXTURE3D] = DIMENSION(3D),
      [D3D11_SRV_DIMENSION_TEXTURECUBE] = DIMENSION(CUBE),
      [D3D11_SRV_DIMENSION_TEXTURECUBEARRAY] = DIMENSION(CUBE_ARRAY),
   };

   if (!d3d11_resource_is_buffer(view->resource))
      return dimensions[view->desc.dimension];
   return view->resource->desc.structure_B          ? DIMENSION(STRUCTURED)
          : view->flags & D3D11_BUFFER_UAV_FLAG_RAW ? DIMENSION(RAW)
                                                    : DIMENSION(BUFFER);
}

static bool
is_buffer(unsigned dimension)
{
   return dimension == DIMENSION(BUFFER) || dimension >= DIMENSION(RAW);
}

/* Returns whether the view has the right shape and a format, which is worth more checks. */
static bool
check_shape(const struct d3d11_shader *shader, const struct layer_slot *slot,
            const struct d3d11_view *view, const struct view_ids *ids)
{
   const unsigned actual = dimension_of(view);
   const UINT stride_B = view->resource->desc.structure_B;

   if (!CHECK_ID(actual == slot->dimension,
                 !is_buffer(actual) || !is_buffer(slot->dimension) ? ids->dimension
                 : slot->dimension == DIMENSION(RAW)               ? ids->raw
                                                                   : ids->buffer_type,
                 view, "it shows %s, but %s declares %c%u as %s", layer_dimension_names[actual],
                 NAME(shader), ids->letter, slot->number, layer_dimension_names[slot->dimension]))
      return false;
   CHECK_ID(actual != DIMENSION(STRUCTURED) || stride_B == slot->stride_B, ids->stride, view,
            "its structures have %u bytes, but %s declares %c%u with %u", stride_B, NAME(shader),
            ids->letter, slot->number, slot->stride_B);
   if (actual >= DIMENSION(RAW))
      return false;

   const char *given = layer_numbers(layer_format(shader->child.device, view->desc.format).type);

   CHECK_ID(given == layer_numbers(slot->type), ids->type, view,
            "its format %s holds %s, but %s declares %c%u with %s", FORMAT(view->desc.format),
            given, NAME(shader), ids->letter, slot->number, layer_numbers(slot->type));
   return true;
}

static void
check_resource(const struct d3d11_shader *shader, const struct layer_slot *slot,
               const struct d3d11_view *view)
{
   static const struct {
      enum layer_use use;
      UINT support;
      enum layer_id id;
      const char *verb, *advice;
   } uses[] = {
      {LAYER_USE_SAMPLE,
       D3D11_FORMAT_SUPPORT_SHADER_SAMPLE | D3D11_FORMAT_SUPPORT_SHADER_SAMPLE_MONO_TEXT,
       ID(DEVICE_DRAW_RESOURCE_FORMAT_SAMPLE_UNSUPPORTED), "samples", "Read it with Load"},
      {LAYER_USE_COMPARE, D3D11_FORMAT_SUPPORT_SHADER_SAMPLE_COMPARISON,
       ID(DEVICE_DRAW_RESOURCE_FORMAT_SAMPLE_C_UNSUPPORTED), "compares",
       "Only the formats that show depth can"},
      {LAYER_USE_GATHER_COMPARE, D3D11_FORMAT_SUPPORT_SHADER_GATHER_COMPARISON,
       ID(DEVICE_DRAW_RESOURCE_FORMAT_GATHER_UNSUPPORTED), "gathers and compares",
       "Only the formats that show depth can"},
   };
   struct d3d11_device *device = shader->child.device;
   const UINT samples = view->resource->desc.samples.Count;

   /* Level 9 has rules of its own for sampling, which the runtime applies. */
   if (!check_shape(shader, slot, view, &resource_ids) || d3d11_is_level_9(device))
      return;
   CHECK(!slot->samples || slot->samples == samples, DEVICE_DRAW_RESOURCE_SAMPLE_COUNT_MISMATCH,
         view, "it has %u samples, but %s declares t%u with %u", samples, NAME(shader),
         slot->number, slot->samples);

   const UINT support = layer_format(device, view->desc.format).support;

   for (size_t i = 0; i < COM_COUNT(uses); i++)
      CHECK_ID(!(slot->uses & uses[i].use) || support & uses[i].support, uses[i].id, view,
               "%s %s t%u, which the format %s does not allow. %s", NAME(shader), uses[i].verb,
               slot->number, FORMAT(view->desc.format), uses[i].advice);
}

static void
check_uav(const struct d3d11_shader *shader, const struct layer_slot *slot,
          const struct d3d11_view *view)
{
   static const enum layer_id atomics[] = {
      UAV_ID(ATOMIC_ADD_UNSUPPORTED),
      UAV_ID(ATOMIC_BITWISE_OPS_UNSUPPORTED),
      UAV_ID(ATOMIC_CMPSTORE_CMPEXCHANGE_UNSUPPORTED),
      UAV_ID(ATOMIC_EXCHANGE_UNSUPPORTED),
      UAV_ID(ATOMIC_SIGNED_MINMAX_UNSUPPORTED),
      UAV_ID(ATOMIC_UNSIGNED_MINMAX_UNSUPPORTED),
   };
   const DXGI_FORMAT format = view->desc.format;
   const UINT flag =
      slot->has_counter ? D3D11_BUFFER_UAV_FLAG_COUNTER : D3D11_BUFFER_UAV_FLAG_APPEND;

   CHECK_ID(!(slot->uses & LAYER_USE_COUNTER) || view->flags & flag,
            slot->has_counter ? UAV_ID(COUNTER_UNSUPPORTED) : UAV_ID(APPEND_UNSUPPORTED), view,
            "%s counts in u%u, so the view needs D3D11_BUFFER_UAV_FLAG_%s", NAME(shader),
            slot->number, slot->has_counter ? "COUNTER" : "APPEND");
   if (!check_shape(shader, slot, view, &uav_ids))
      return;

   const unsigned type = layer_format(shader->child.device, format).type;

   if (slot->uses & LAYER_USE_TYPED_LOAD && layer_numbers(type) == layer_numbers(slot->type))
      CHECK_ID(type == slot->type, uav_ids.type, view,
               "%s loads from u%u, so its declaration must say unorm, snorm or neither, as %s does",
               NAME(shader), slot->number, FORMAT(format));
   for (size_t i = 0; slot->uses >= LAYER_USE_ADD && i < COM_COUNT(atomics); i++) {
      const bool exchanges_floats =
         LAYER_USE_ADD << i == LAYER_USE_EXCHANGE && format == DXGI_FORMAT_R32_FLOAT;

      CHECK_ID(!(slot->uses & LAYER_USE_ADD << i) || exchanges_floats ||
                  format_get(FORMAT_DXGI, format)->levels[FORMAT_USE_ATOMIC],
               atomics[i], view,
               "%s has an atomic operation on u%u, which needs R32_UINT or R32_SINT, not %s",
               NAME(shader), slot->number, FORMAT(format));
   }
}

static void
check_constants(const struct d3d11_stage_bindings *bound, UINT slot, UINT declared)
{
   const struct d3d11_resource *buffer = bound->constants[slot];

   if (!CHECK(buffer, DEVICE_DRAW_CONSTANT_BUFFER_NOT_SET, bound->shader,
              "it reads constant buffer %u, but that slot is empty and gives zeros. Call "
              "SetConstantBuffers for this stage",
              slot))
      return;

   const UINT all = buffer->desc.width / 16, first = bound->first_constants[slot];
   const UINT left = first < all ? all - first : 0;
   const UINT given = left < bound->constant_counts[slot] ? left : bound->constant_counts[slot];

   CHECK(given >= declared, DEVICE_DRAW_CONSTANT_BUFFER_TOO_SMALL, buffer,
         "it gives slot %u %u bytes, but %s declares %u. The rest reads as zeros", slot, 16 * given,
         NAME(bound->shader), 16 * declared);
}

static void
check_sampler(const struct d3d11_stage_bindings *bound, UINT slot, bool must_compare)
{
   const struct d3d11_state *sampler = (const struct d3d11_state *)bound->samplers[slot];

   if (CHECK(sampler, DEVICE_DRAW_SAMPLER_NOT_SET, bound->shader,
             "it uses sampler %u, but that slot is empty and has the default state. Call "
             "SetSamplers for this stage",
             slot))
      CHECK(d3d11_sampler_compares(&sampler->key.sampler) == must_compare,
            DEVICE_DRAW_SAMPLER_MISMATCH, sampler, "%s needs a filter %s comparison in slot %u",
            NAME(bound->shader), must_compare ? "with" : "without", slot);
}

void
layer_check_slots(struct d3d11_context *context, enum d3d11_stage stage)
{
   const struct d3d11_stage_bindings *bound = &context->bound.stages[stage];
   const struct layer_shader *facts = layer_facts_of(bound->shader);
   struct d3d11_view *const *uavs =
      stage == D3D11_STAGE_CS ? context->bound.compute_uavs : context->bound.pixel_uavs;

   /* The class instances choose which of such a shader's slots are used. */
   if (!facts || facts->interfaces)
      return;
   for (unsigned left = facts->constants; left; left &= left - 1) {
      check_constants(bound, __builtin_ctz(left), facts->constant_vectors[__builtin_ctz(left)]);
      layer_use_resource(context, bound->constants[__builtin_ctz(left)], 0);
   }
   for (unsigned left = facts->samplers; left; left &= left - 1)
      check_sampler(bound, __builtin_ctz(left), facts->comparing_samplers & left & -left);

   for (const struct layer_slot *slot = facts->views; slot < facts->views + facts->view_count;
        slot++) {
      if (!bound->views[slot->number] && layer_may_be_empty(slot))
         continue;
      if (CHECK(bound->views[slot->number], DEVICE_DRAW_SHADERRESOURCEVIEW_NOT_SET, bound->shader,
                "it reads t%u, but that slot is empty and gives zeros. Call SetShaderResources for "
                "this stage",
                slot->number))
         check_resource(bound->shader, slot, bound->views[slot->number]);
      if (!layer_may_be_empty(slot))
         layer_use_view(context, bound->views[slot->number]);
   }
   for (const struct layer_slot *slot = facts->uavs; slot < facts->uavs + facts->uav_count;
        slot++) {
      if (CHECK_ID(uavs[slot->number],
                   layer_record_of(context)->lost_target && stage == D3D11_STAGE_CS
                      ? UAV_ID(NOT_SET_DUE_TO_FLIP_PRESENT)
                      : UAV_ID(NOT_SET),
                   bound->shader,
                   "it uses u%u, but that slot is empty: reads give zeros, and writes are lost",
                   slot->number))
         check_uav(bound->shader, slot, uavs[slot->number]);
      layer_use_view(context, uavs[slot->number]);
   }
}
