/* SPDX-License-Identifier: MIT */

/* Binding outputs, and the other bindings that each of them displaces. */

#include "runtime/layer/check.h"

#define BOTH_KINDS(name) ID(DEVICE_OMSETRENDERTARGETSANDUNORDEREDACCESSVIEWS_##name)

struct output {
   enum layer_id hazard;
   const void *object;
   const struct d3d11_range *range;
};

/* As on Windows, each of the two bindings has a message, since programs filter by either. */
static void
report_hazard(const struct output *output, enum layer_id id, const void *loser, const char *what,
              UINT slot)
{
   layer_report(output->hazard, output->object,
                "it is still bound to %s slot %u. Unbind it there first", what, slot);
   if (id != output->hazard)
      layer_report(id, loser, "%s slot %u becomes null, since this is now an output", what, slot);
}

static void
check_inputs(const struct d3d11_bindings *bound, const struct output *output)
{
   static const char *const slots[] = {
      "the pixel shader's resource",    "the vertex shader's resource",
      "the geometry shader's resource", "the hull shader's resource",
      "the domain shader's resource",   "the compute shader's resource"};
   const struct d3d11_resource *resource = output->range->resource;

   for (enum d3d11_stage stage = 0;
        resource->desc.bind & D3D11_BIND_SHADER_RESOURCE && stage < D3D11_STAGES; stage++) {
      for (UINT i = 0; i < bound->stages[stage].views_end; i++) {
         if (d3d11_view_overlaps(bound->stages[stage].views[i], output->range))
            report_hazard(output, BY_STAGE(stage, DEVICE_, SETSHADERRESOURCES_HAZARD),
                          bound->stages[stage].views[i], slots[stage], i);
      }
   }
   for (UINT i = 0; resource->desc.bind & D3D11_BIND_VERTEX_BUFFER && i < D3D11_VERTEX_SLOTS; i++) {
      if (bound->vertices[i] == resource)
         report_hazard(output, ID(DEVICE_IASETVERTEXBUFFERS_HAZARD), resource, "vertex buffer", i);
   }
   if (bound->indices == resource)
      report_hazard(output, ID(DEVICE_IASETINDEXBUFFER_HAZARD), resource, "index buffer", 0);
}

static void
check_views(const struct output *output, struct d3d11_view *const *views, UINT first, UINT end,
            enum layer_id id, const char *what)
{
   for (UINT i = first; i < end; i++) {
      if (d3d11_view_overlaps(views[i], output->range))
         report_hazard(output, id, views[i], what, i);
   }
}

static void
check_merger(const struct d3d11_bindings *bound, const struct output *output)
{
   check_views(output, bound->targets, 0, D3D11_TARGET_SLOTS, ID(DEVICE_OMSETRENDERTARGETS_HAZARD),
               "render target");
   check_views(output, bound->pixel_uavs, 0, bound->uavs_end, BOTH_KINDS(HAZARD),
               "the output merger's unordered access");
}

static void
check_compute(const struct d3d11_bindings *bound, const struct output *output, UINT first, UINT end)
{
   check_views(output, bound->compute_uavs, first, end, ID(DEVICE_CSSETUNORDEREDACCESSVIEWS_HAZARD),
               "the compute shader's unordered access");
}

static void
check_streams(const struct d3d11_bindings *bound, const struct output *output)
{
   for (UINT i = 0; i < D3D11_STREAM_SLOTS; i++) {
      if (bound->streams[i] == output->range->resource)
         report_hazard(output, ID(DEVICE_SOSETTARGETS_HAZARD), bound->streams[i], "stream output",
                       i);
   }
}

static const struct d3d11_view *
check_merger_view(const struct d3d11_port *port, enum layer_id hazard, const void *face,
                  unsigned parameter)
{
   const struct d3d11_bindings *bound = &port->context->bound;
   const struct d3d11_view *view = layer_optional(port, face, parameter);

   if (view) {
      const struct output output = {hazard, view, &view->range};

      layer_check_not_offered(port->context, view->resource);
      check_inputs(bound, &output);
      check_compute(bound, &output, 0, bound->uavs_end);
      check_streams(bound, &output);
   }
   return view;
}

/* Section 17.16. A larger depth-stencil view works, as on Windows, and is an error there too. */
static void
check_fit(const struct d3d11_view *first, const struct d3d11_view *view)
{
   const struct d3d11_resource_desc *a = &first->resource->desc, *b = &view->resource->desc;
   const UINT sizes[][2] = {{d3d11_view_width(first), d3d11_view_width(view)},
                            {d3d11_view_height(first), d3d11_view_height(view)},
                            {first->range.layers, view->range.layers}};
   bool fits = a->dimension == b->dimension && a->samples.Count == b->samples.Count &&
               a->samples.Quality == b->samples.Quality;

   for (size_t i = 0; i < COM_COUNT(sizes); i++)
      fits &= sizes[i][0] == sizes[i][1];
   CHECK(fits, OMSETRENDERTARGETS_INVALIDVIEW, view,
         "it is %ux%ux%u with %u samples of quality %u, but %s is %ux%ux%u with %u of quality %u. "
         "Targets must agree in those, and in the type of their resources",
         sizes[0][1], sizes[1][1], sizes[2][1], b->samples.Count, b->samples.Quality, NAME(first),
         sizes[0][0], sizes[1][0], sizes[2][0], a->samples.Count, a->samples.Quality);
}

/* Returns the slot after the last target. */
static UINT
check_targets(const struct d3d11_port *port, UINT count, void *const *targets, const void *depth)
{
   const struct d3d11_view *first = NULL;
   UINT end = 0;

   SUSPECT(OMSETRENDERTARGETS_INVALIDVIEW, NULL);
   if (count > D3D11_TARGET_SLOTS)
      return 0;
   layer_record_of(port->context)->lost_target = false;
   for (UINT i = targets ? 0 : count; i <= count; i++) {
      const struct d3d11_view *view =
         check_merger_view(port, ID(DEVICE_OMSETRENDERTARGETS_HAZARD),
                           i < count ? targets[i] : depth, 2 + (i == count));

      if (view && first)
         check_fit(first, view);
      first = first ? first : view;
      end = view && i < count ? i + 1 : end;
   }
   return end;
}

static void WINAPI
OMSetRenderTargets(struct d3d11_port *port, UINT count, void *const *targets, void *depth)
{
   check_targets(port, count, targets, depth);
   NEXT(context, OMSetRenderTargets, count, targets, depth);
}

static void
check_kept(struct d3d11_view *const *views, UINT first, UINT end)
{
   for (UINT i = first; i < end; i++)
      CHECK_ID(!views[i], BOTH_KINDS(OVERLAPPING_OLD_SLOTS), views[i],
               "it was to be kept, but loses slot %u. Render targets and unordered access views "
               "share their slots, and the targets come first",
               i);
}

static void WINAPI
OMSetRenderTargetsAndUnorderedAccessViews(struct d3d11_port *port, UINT target_count,
                                          void *const *targets, void *depth, UINT first_uav,
                                          UINT uav_count, void *const *uavs, const UINT *counters)
{
   const struct d3d11_bindings *bound = &port->context->bound;
   const bool keeps_targets = target_count == D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL;
   const bool keeps_uavs = uav_count == D3D11_KEEP_UNORDERED_ACCESS_VIEWS;
   const UINT targets_end = check_targets(port, target_count, targets, depth);
   const UINT slots = d3d11_uav_slots(port->context);

   CHECK_ID(!keeps_targets || !keeps_uavs, BOTH_KINDS(NO_OP), NULL,
            "both kinds of view are kept, so the call does nothing");
   if (keeps_uavs) {
      check_kept(bound->pixel_uavs, 0, targets_end);
   } else if (uav_count && CHECK_ID(layer_slots_exist(first_uav, uav_count, slots),
                                    BOTH_KINDS(NUMUAVS_INVALIDRANGE), NULL,
                                    "%u slots from %u are not among the feature level's %u",
                                    uav_count, first_uav, slots)) {
      CHECK_ID(first_uav >= targets_end, BOTH_KINDS(INVALIDOFFSET), NULL,
               "UAVStartSlot is %u, but render targets take the slots below %u", first_uav,
               targets_end);
      check_kept(bound->targets, first_uav, keeps_targets ? D3D11_TARGET_SLOTS : 0);
      for (UINT i = 0; uavs && i < uav_count; i++)
         check_merger_view(port, BOTH_KINDS(HAZARD), uavs[i], 6);
      if (port->device->level < D3D_FEATURE_LEVEL_11_0)
         layer_suspect(BOTH_KINDS(TOOMANYVIEWS));
   }
   NEXT(context, OMSetRenderTargetsAndUnorderedAccessViews, target_count, targets, depth, first_uav,
        uav_count, uavs, counters);
}

static void WINAPI
CSSetUnorderedAccessViews(struct d3d11_port *port, UINT first, UINT count, void *const *uavs,
                          const UINT *counters)
{
   const struct d3d11_bindings *bound = &port->context->bound;
   const UINT slots =
      port->device->level < D3D_FEATURE_LEVEL_11_0 ? 1 : d3d11_uav_slots(port->context);
   const bool exist = layer_slots_exist(first, count, slots);

   layer_suspect(exist           ? ID(DEVICE_CSSETUNORDEREDACCESSVIEWS_INVALIDVIEW)
                 : first < slots ? ID(DEVICE_CSSETUNORDEREDACCESSVIEWS_TOOMANYVIEWS)
                                 : ID(DEVICE_CSSETUNORDEREDACCESSVIEWS_INVALIDOFFSET));
   for (UINT i = 0; exist && uavs && i < count; i++) {
      const struct d3d11_view *view = layer_optional(port, uavs[i], 3);

      if (view) {
         const struct output output = {ID(DEVICE_CSSETUNORDEREDACCESSVIEWS_HAZARD), view,
                                       &view->range};

         layer_check_not_offered(port->context, view->resource);
         check_inputs(bound, &output);
         check_merger(bound, &output);
         check_streams(bound, &output);
         check_compute(bound, &output, 0, first);
         check_compute(bound, &output, first + count, bound->uavs_end);
      }
   }
   NEXT(context, CSSetUnorderedAccessViews, first, count, uavs, counters);
}

static void
check_stream(const struct d3d11_bindings *bound, const struct d3d11_resource *buffer, UINT offset_B)
{
   const struct output output = {ID(DEVICE_SOSETTARGETS_HAZARD), buffer, D3D11_WHOLE(buffer)};

   CHECK(buffer->desc.bind & D3D11_BIND_STREAM_OUTPUT, SOSETTARGETS_INVALIDBUFFER, buffer,
         "its bind flags are 0x%x, and need D3D11_BIND_STREAM_OUTPUT", buffer->desc.bind);
   CHECK(offset_B % 4 == 0 || offset_B == UINT32_MAX, DEVICE_SOSETTARGETS_OFFSET_UNALIGNED, buffer,
         "offset %u is neither a multiple of 4 nor -1, which appends", offset_B);
   check_inputs(bound, &output);
   check_merger(bound, &output);
   check_compute(bound, &output, 0, bound->uavs_end);
}

static void WINAPI
SOSetTargets(struct d3d11_port *port, UINT count, void *const *buffers, const UINT *offsets_B)
{
   SUSPECT(CORRUPTED_PARAMETER1, NULL);
   for (UINT i = 0; buffers && count <= D3D11_STREAM_SLOTS && i < count; i++) {
      const struct d3d11_resource *buffer = layer_optional(port, buffers[i], 2);

      for (UINT j = 0; buffer && j < i; j++)
         CHECK(buffers[j] != buffers[i], SOSETTARGETS_INVALIDBUFFER, buffer,
               "it is given for both slot %u and slot %u, which need a buffer each", j, i);
      if (!buffer)
         continue;
      layer_check_not_offered(port->context, buffer);
      check_stream(&port->context->bound, buffer, offsets_B ? offsets_B[i] : 0);
   }
   NEXT(context, SOSetTargets, count, buffers, offsets_B);
}

void
layer_note_flip(struct d3d11_context *context, const struct com_object *buffer)
{
   const struct d3d11_resource *resource = (const struct d3d11_resource *)buffer;

   if (context->child.device->layer && d3d11_is_output(&context->bound, D3D11_WHOLE(resource)))
      layer_record_of(context)->lost_target = true;
}

void
layer_add_output_checks(struct d3d11_methods *checks)
{
   BOTH(context, OMSetRenderTargets);
   ADD(context, OMSetRenderTargetsAndUnorderedAccessViews);
   ADD(context, CSSetUnorderedAccessViews);
   BOTH(context, SOSetTargets);
}
