/* SPDX-License-Identifier: MIT */

/* Whether a stage's constant buffers, samplers and views are what its shader declares. */

#include "command/check/trace_d3d10.h"

#include "util/bitscan.h"
#include "weft/d3d11umddi.h"

#define DIMENSION(name) SHADER_DIMENSION_##name

/* The bits of a filter that say whether it compares, or takes a minimum or a maximum. */
#define REDUCTION_MASK 0x180
#define COMPARISON     0x080

/* The identifier for a shader resource, or its twin for unordered access. */
#define EITHER(is_uav, resource, uav) \
   ((is_uav) ? LAYER_ID_DEVICE_UNORDEREDACCESSVIEW_##uav : LAYER_ID_DEVICE_##resource)

void
tracer_check_unmapped(struct tracer *tracer, struct item *item, bool is_dispatch)
{
   const struct item *resource = inspector_view(tracer->inspector, item).resource;

   CHECK_ID(!resource || !resource->mappings,
            is_dispatch ? LAYER_ID_DEVICE_DISPATCH_BOUND_RESOURCE_MAPPED
                        : LAYER_ID_DEVICE_DRAW_BOUND_RESOURCE_MAPPED,
            resource, "it is bound, and is still mapped. Unmap it first");
}

static void
check_constants(struct tracer *tracer, const struct traced_shader *shader, unsigned slot)
{
   const struct inspector *inspector = tracer->inspector;
   const struct setting *setting =
      inspector_setting(inspector, GROUP_CONSTANT_BUFFERS, shader->stage, slot);
   struct item *buffer = inspector_bound(inspector, GROUP_CONSTANT_BUFFERS, shader->stage, slot);

   if (!CHECK(buffer, DEVICE_DRAW_CONSTANT_BUFFER_NOT_SET, shader->item,
              "it reads constant buffer %u, but that slot is empty and gives zeros. Bind one",
              slot))
      return;

   const uint32_t all = buffer->extent.width / 16, first = values_get(setting->fields[1]);
   const uint32_t left = first < all ? all - first : 0;
   const uint32_t given = setting->fields[2] ? MIN2(left, values_get(setting->fields[2])) : left;
   const uint32_t declared = shader->facts->constant_vectors[slot];

   CHECK(given >= declared, DEVICE_DRAW_CONSTANT_BUFFER_TOO_SMALL, buffer,
         "it gives slot %u %u bytes, but %s declares %u. The rest reads as zeros", slot, 16 * given,
         LABEL(shader->item), 16 * declared);
   tracer_check_unmapped(tracer, buffer, shader->stage == STAGE_COMPUTE);
}

static void
check_sampler(struct tracer *tracer, const struct traced_shader *shader, unsigned slot)
{
   const struct item *sampler =
      inspector_bound(tracer->inspector, GROUP_SAMPLERS, shader->stage, slot);
   const bool must_compare = shader->facts->comparing_samplers >> slot & 1;

   if (CHECK(sampler, DEVICE_DRAW_SAMPLER_NOT_SET, shader->item,
             "it uses sampler %u, but that slot is empty and has the default state. Bind one",
             slot))
      CHECK(((values_number(sampler->description, "Filter") & REDUCTION_MASK) == COMPARISON) ==
               must_compare,
            DEVICE_DRAW_SAMPLER_MISMATCH, sampler, "%s needs a filter %s comparison in slot %u",
            LABEL(shader->item), must_compare ? "with" : "without", slot);
}

/* The declared one, if the view may be that. */
static unsigned
dimension_of(const struct item *item, const struct view *view, unsigned declared)
{
   const struct extent *extent = &view->resource->extent;
   const uint32_t type = values_number(item->description, "ResourceDimension");
   const bool is_multisampled =
      extent->samples > 1 || declared == DIMENSION(2D_MS) || declared == DIMENSION(2D_MS_ARRAY);
   unsigned one = is_multisampled ? DIMENSION(2D_MS) : DIMENSION(2D);
   unsigned many = is_multisampled ? DIMENSION(2D_MS_ARRAY) : DIMENSION(2D_ARRAY);

   if (extent->is_buffer) {
      return extent->structure_B                           ? DIMENSION(STRUCTURED)
             : view->flags & D3D11_DDI_BUFFER_UAV_FLAG_RAW ? DIMENSION(RAW)
                                                           : DIMENSION(BUFFER);
   }
   if (extent->is_volume)
      return DIMENSION(3D);
   if (type == D3D10DDIRESOURCE_TEXTURECUBE)
      return view->layers > 6 || declared == DIMENSION(CUBE_ARRAY) ? DIMENSION(CUBE_ARRAY)
                                                                   : DIMENSION(CUBE);
   if (type == D3D10DDIRESOURCE_TEXTURE1D) {
      one = DIMENSION(1D);
      many = DIMENSION(1D_ARRAY);
   }
   return view->layers > 1 || declared == many ? many : one;
}

static bool
is_buffer(unsigned dimension)
{
   return dimension == DIMENSION(BUFFER) || dimension >= DIMENSION(RAW);
}

static void
check_texels(struct tracer *tracer, const struct traced_shader *shader,
             const struct layer_slot *slot, const struct item *item, const struct view *view,
             bool is_uav)
{
   const struct format_name name = format_name(FORMAT_DXGI, view->format);
   const char *given = layer_numbers(layer_type_of(name.text));
   const uint32_t samples = view->resource->extent.samples;

   CHECK_ID(given == layer_numbers(slot->type),
            EITHER(is_uav, DRAW_RESOURCE_RETURN_TYPE_MISMATCH, RETURN_TYPE_MISMATCH), item,
            "its format %s holds %s, but %s declares %c%u with %s", name.text, given,
            LABEL(shader->item), is_uav ? 'u' : 't', slot->number, layer_numbers(slot->type));
   CHECK(!slot->samples || slot->samples == samples, DEVICE_DRAW_RESOURCE_SAMPLE_COUNT_MISMATCH,
         item, "it has %u samples, but %s declares t%u with %u", samples, LABEL(shader->item),
         slot->number, slot->samples);
   CHECK(!(slot->uses & LAYER_USE_SAMPLE) || given == layer_numbers(SM4_RETURN_FLOAT),
         DEVICE_DRAW_RESOURCE_FORMAT_SAMPLE_UNSUPPORTED, item,
         "%s samples t%u, which the format %s does not allow. Read it with Load",
         LABEL(shader->item), slot->number, name.text);
   CHECK(!(slot->uses & LAYER_USE_COMPARE) ||
            format_get(FORMAT_DXGI, view->format)->levels[FORMAT_USE_COMPARE],
         DEVICE_DRAW_RESOURCE_FORMAT_SAMPLE_C_UNSUPPORTED, item,
         "%s compares t%u, which the format %s does not allow. Only those that show depth can",
         LABEL(shader->item), slot->number, name.text);
}

static void
check_view(struct tracer *tracer, const struct traced_shader *shader, const struct layer_slot *slot,
           struct item *item, bool is_uav)
{
   const struct view view = inspector_view(tracer->inspector, item);
   const char letter = is_uav ? 'u' : 't';

   if (!view.resource && layer_may_be_empty(slot))
      return;
   if (!CHECK_ID(view.resource, EITHER(is_uav, DRAW_SHADERRESOURCEVIEW_NOT_SET, NOT_SET),
                 shader->item, "it uses %c%u, but that slot is empty and gives zeros. Bind a view",
                 letter, slot->number))
      return;

   const unsigned actual = dimension_of(item, &view, slot->dimension);
   const uint32_t stride_B = view.resource->extent.structure_B;

   tracer_check_unmapped(tracer, item, shader->stage == STAGE_COMPUTE);
   if (!CHECK_ID(actual == slot->dimension,
                 !is_buffer(actual) || !is_buffer(slot->dimension)
                    ? EITHER(is_uav, DRAW_VIEW_DIMENSION_MISMATCH, DIMENSION_MISMATCH)
                 : slot->dimension == DIMENSION(RAW)
                    ? EITHER(is_uav, SHADERRESOURCEVIEW_RAW_UNSUPPORTED, RAW_UNSUPPORTED)
                    : EITHER(is_uav, SHADERRESOURCEVIEW_BUFFER_TYPE_MISMATCH, BUFFER_TYPE_MISMATCH),
                 item, "it shows %s, but %s declares %c%u as %s", layer_dimension_names[actual],
                 LABEL(shader->item), letter, slot->number, layer_dimension_names[slot->dimension]))
      return;
   CHECK_ID(actual != DIMENSION(STRUCTURED) || stride_B == slot->stride_B,
            EITHER(is_uav, SHADERRESOURCEVIEW_STRUCTURE_STRIDE_MISMATCH, STRUCTURE_STRIDE_MISMATCH),
            item, "its structures have %u bytes, but %s declares %c%u with %u", stride_B,
            LABEL(shader->item), letter, slot->number, slot->stride_B);
   if (actual < DIMENSION(RAW))
      check_texels(tracer, shader, slot, item, &view, is_uav);
}

/* A runtime unbinds such a view, so only a client of the DDI gets this far. */
static void
check_hazard(struct tracer *tracer, struct item *item, unsigned slot)
{
   const struct view view = inspector_view(tracer->inspector, item);

   for (unsigned i = 0; view.resource && i < INSPECTOR_TARGETS; i++) {
      const struct view target = inspector_target(tracer->inspector, i);

      CHECK(target.resource != view.resource || target.level - view.level >= view.levels ||
               target.layer >= view.layer + view.layers ||
               view.layer >= target.layer + target.layers,
            DEVICE_OMSETRENDERTARGETS_HAZARD, view.resource,
            "it is read as t%u while it is target %u. Unbind one of the two", slot, i);
   }
}

void
tracer_check_slots(struct tracer *tracer, const struct traced_shader *shader)
{
   const struct inspector *inspector = tracer->inspector;
   const struct layer_shader *facts = shader->facts;
   const enum stage uav_stage = shader->stage == STAGE_COMPUTE ? STAGE_COMPUTE : STAGE_PIXEL;

   /* The class instances choose which of such a shader's slots are used. */
   if (facts->interfaces)
      return;
   u_foreach_bit(slot, facts->constants)
      check_constants(tracer, shader, slot);
   u_foreach_bit(slot, facts->samplers)
      check_sampler(tracer, shader, slot);
   for (const struct layer_slot *slot = facts->views; slot < facts->views + facts->view_count;
        slot++) {
      struct item *item = inspector_bound(inspector, GROUP_VIEWS, shader->stage, slot->number);

      check_view(tracer, shader, slot, item, false);
      if (shader->stage != STAGE_COMPUTE)
         check_hazard(tracer, item, slot->number);
   }
   for (const struct layer_slot *slot = facts->uavs; slot < facts->uavs + facts->uav_count; slot++)
      check_view(tracer, shader, slot,
                 inspector_bound(inspector, GROUP_UNORDERED, uav_stage, slot->number), true);
}
