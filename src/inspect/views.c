/* SPDX-License-Identifier: MIT */
/* Which parts of which resources are bound, and which a call writes. */
#include <string.h>

#include "inspect/inspector.h"
#include "util/ralloc.h"
#include "weft/d3d11umddi.h"
#include "weft/d3dumddi.h"

const struct setting *
inspector_setting(const struct inspector *inspector, enum group group, enum stage stage,
                  unsigned slot)
{
   static const struct settings none;

   return settings_get(inspector->device ? inspector->device->settings : &none, group, stage, slot);
}

/* A text may give a new object the name of one that is gone. */
struct item *
inspector_bound(const struct inspector *inspector, enum group group, enum stage stage,
                unsigned slot)
{
   const struct setting *setting = inspector_setting(inspector, group, stage, slot);
   const struct value *field = setting->fields[0];
   struct item *item =
      field && values_is_handle(field) ? inspector_find(inspector, field->number) : NULL;

   return item && item->created < setting->call ? item : NULL;
}

static uint32_t
layers_of(const struct extent *extent, uint32_t level)
{
   return extent->is_volume ? item_minify(extent->depth, level) : extent->layers;
}

struct view
inspector_subresource(struct item *resource, uint32_t subresource)
{
   if (!resource || !resource->extent.levels)
      return (struct view){0};

   const struct extent *extent = &resource->extent;
   const uint32_t level = subresource % extent->levels;
   return (struct view){resource,
                        extent->format,
                        level,
                        1,
                        subresource / extent->levels,
                        extent->is_volume ? layers_of(extent, level) : 1};
}

/* A count may be -1, for all that are left. */
static uint32_t
count_within(uint32_t count, uint32_t first, uint32_t total)
{
   return first < total ? MIN2(count, total - first) : 0;
}

struct view
inspector_view(const struct inspector *inspector, struct item *item)
{
   const struct value *desc = item ? item->description : NULL;
   struct item *viewed = item ? inspector_find(inspector, item->resource_id) : NULL;
   struct item *resource = viewed && viewed->created < item->created ? viewed : item;

   if (!resource || !resource->extent.levels)
      return (struct view){0};

   const struct extent *extent = &resource->extent;
   struct view view = {resource, extent->format, 0, extent->levels, 0, layers_of(extent, 0)};
   if (resource == item)
      return view;
   if (item->view)
      return *item->view;

   const bool is_sampled = !strcmp(item->kind, "shader_view");
   const uint32_t dimension = values_number(desc, "ResourceDimension");
   uint32_t layers = values_number(desc, "ArraySize WSize");

   if (is_sampled && dimension == D3D10DDIRESOURCE_TEXTURECUBE)
      layers = 6 * MAX2(MIN2(values_number(desc, "NumCubes"), extent->layers), 1);
   if (extent->is_buffer || (is_sampled && extent->is_volume))
      layers = UINT32_MAX;
   view.format = values_number(desc, "Format");
   view.level = values_number(desc, "MipSlice MostDetailedMip");
   view.levels =
      count_within(is_sampled && !extent->is_buffer ? values_number(desc, "MipLevels") : 1,
                   view.level, extent->levels);
   view.layer = values_number(desc, "FirstArraySlice FirstW First2DArrayFace");
   view.layers = count_within(layers, view.layer, layers_of(extent, view.level));
   view.first_element = values_number(desc, "FirstElement");
   view.elements = values_number(desc, "NumElements");
   view.flags = values_number(desc, "Flags");
   item->view = ralloc_memdup(item, &view, sizeof(view));
   return view;
}

static struct view
bound_target(const struct inspector *inspector, unsigned slot)
{
   const enum group group = slot == INSPECTOR_DEPTH ? GROUP_DEPTH : GROUP_TARGETS;
   const unsigned index = slot % INSPECTOR_DEPTH;
   struct item *item = inspector_bound(inspector, group, 0, index);

   if (!item || !item->extent.levels)
      return inspector_view(inspector, item);
   if (format_is(item->extent.api, item->extent.format, FORMAT_NULL))
      return (struct view){0};
   return inspector_subresource(
      item, values_get(inspector_setting(inspector, group, 0, index)->fields[1]));
}

bool
inspector_covers(const struct view *view, const struct view *other)
{
   const struct extent *own = &view->resource->extent, *its = &other->resource->extent;

   return own->samples == its->samples &&
          item_minify(own->width, view->level) >= item_minify(its->width, other->level) &&
          item_minify(own->height, view->level) >= item_minify(its->height, other->level);
}

/* Direct3D 9 draws without a target that is too small for the first (docs/direct3d9.md). */
struct view
inspector_target(const struct inspector *inspector, unsigned slot)
{
   const struct view view = bound_target(inspector, slot);

   if (!slot || !view.resource || inspector->role != ROLE_DRAW ||
       !inspector_is_d3d9(inspector->device))
      return view;

   const struct view first = bound_target(inspector, 0);
   return !first.resource || inspector_covers(&view, &first) ? view : (struct view){0};
}

struct view
inspector_picture(const struct inspector *inspector)
{
   struct view view = {0};

   for (unsigned slot = 0; slot <= INSPECTOR_DEPTH && !view.resource; slot++)
      view = inspector_target(inspector, slot);
   return view;
}

struct visitor {
   const struct inspector *inspector;
   void (*visit)(void *user, const struct view *view);
   void *user;
};

static void
offer(const struct visitor *visitor, struct view view)
{
   if (view.resource)
      visitor->visit(visitor->user, &view);
}

static void
offer_group(const struct visitor *visitor, enum group group, enum stage stage)
{
   const struct inspector *inspector = visitor->inspector;

   for (unsigned i = 0; i < settings_count(inspector->device->settings, group, stage); i++)
      offer(visitor, inspector_view(inspector, inspector_bound(inspector, group, stage, i)));
}

static void
offer_targets(const struct visitor *visitor, bool colour, bool depth)
{
   for (unsigned slot = 0; slot <= INSPECTOR_DEPTH; slot++) {
      if (slot == INSPECTOR_DEPTH ? depth : colour)
         offer(visitor, inspector_target(visitor->inspector, slot));
   }
}

static bool
only_reads(const struct call *call)
{
   const D3DDDI_LOCKFLAGS lock = {.Value = values_number(&call->arguments, "Flags")};

   return strcmp(call->schema->name, "d3d9.Lock")
             ? values_number(&call->arguments, "DDIMap") == D3D10_DDI_MAP_READ
             : lock.ReadOnly;
}

static void
offer_destination(const struct visitor *visitor, const struct call *call)
{
   const struct inspector *inspector = visitor->inspector;
   const struct value *arguments = &call->arguments;
   const struct value *subresource =
      values_find(arguments, "DstSubresource DstSubResourceIndex Subresource SubResourceIndex");
   struct item *item = inspector_find(
      inspector, values_handle(arguments, "hDstResource hDstBuffer hResource hRenderTargetView "
                                          "hDepthStencilView hUnorderedAccessView hView "
                                          "hShaderResourceView hTiledResource hDestTiledResource"));

   offer(visitor, subresource ? inspector_subresource(item, values_get(subresource))
                              : inspector_view(inspector, item));
   if (inspector->role != ROLE_COPY)
      return;

   /* CopyTiles goes either way, and a rotation changes all of its resources. */
   offer(visitor,
         inspector_view(inspector, inspector_find(inspector, values_handle(arguments, "hBuffer"))));
   for (const struct value *handle = values_element(values_find(arguments, "pResources"), 0);
        handle; handle = handle->next)
      offer(visitor, inspector_view(inspector, inspector_find(inspector, values_get(handle))));
}

void
inspector_visit_written(const struct inspector *inspector,
                        void (*visit)(void *user, const struct view *view), void *user)
{
   const struct visitor visitor = {inspector, visit, user};
   const struct call *call = inspector->call;
   const enum role role = inspector->role;

   if (role == ROLE_DRAW) {
      offer_targets(&visitor, true, true);
      offer_group(&visitor, GROUP_UNORDERED, STAGE_PIXEL);
      offer_group(&visitor, GROUP_STREAM_OUTPUT, 0);
   } else if (role == ROLE_DISPATCH) {
      offer_group(&visitor, GROUP_UNORDERED, STAGE_COMPUTE);
   } else if (role == ROLE_CLEAR && !strcmp(call->schema->name, "d3d9.Clear")) {
      const uint32_t flags = values_number(&call->arguments, "Flags");

      offer_targets(&visitor, flags & D3DCLEAR_TARGET,
                    flags & (D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL));
   } else if (role == ROLE_COPY && !strcmp(call->schema->name, "d3d9.SetRenderState")) {
      /* AMD's RESZ */
      offer(&visitor, inspector_view(inspector, inspector_bound(inspector, GROUP_TEXTURES, 0, 0)));
   } else if (role >= ROLE_UPLOAD && role <= ROLE_PRESENT && !only_reads(call)) {
      offer_destination(&visitor, call);
   }
}
