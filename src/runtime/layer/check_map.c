/* SPDX-License-Identifier: MIT */

/* Mapping, and what contexts have mapped. */

#include "runtime/layer/shader.h"

#include <stdlib.h>

static uint64_t *
find_open(const struct layer_record *context, const void *object)
{
   const struct layer_record *record = layer_record_of(object);
   uint64_t *serials = context->facts;

   for (UINT i = 0; record && i < context->count; i++) {
      if (serials[i] == record->serial)
         return &serials[i];
   }
   return NULL;
}

bool
layer_is_open(const struct d3d11_context *context, const void *object)
{
   return find_open(layer_record_of(context), object);
}

void
layer_set_open(struct d3d11_context *context, const void *object, bool is_open)
{
   struct layer_record *record = layer_record_of(context);
   uint64_t *found = find_open(record, object), *serials = record->facts;

   if (found && !is_open) {
      *found = serials[--record->count];
   } else if (!found && is_open) {
      serials = reallocarray(serials, record->count + 1, sizeof(*serials));
      if (!serials) {
         context->recording.out_of_memory = true;
         return;
      }
      serials[record->count++] = layer_record_of(object)->serial;
      record->facts = serials;
   }
}

bool
layer_is_mapped(const struct d3d11_context *context, const struct d3d11_resource *resource,
                UINT index)
{
   const struct layer_record *record = layer_record_of(resource);

   if (context->is_deferred)
      return layer_is_open(context, resource);
   return record && record->count && (index == LAYER_ANY || ((const bool *)record->facts)[index]);
}

static void
set_mapped(struct d3d11_context *context, const struct d3d11_resource *resource, UINT index,
           bool is_mapped)
{
   struct layer_record *record = layer_record_of(resource);

   if (context->is_deferred) {
      layer_set_open(context, resource, is_mapped);
   } else if (((bool *)record->facts)[index] != is_mapped) {
      ((bool *)record->facts)[index] = is_mapped;
      record->count += is_mapped ? 1 : -1;
      if (resource->desc.bind && record->count == is_mapped)
         record->layer->mapped += is_mapped ? 1 : -1;
   }
}

struct search {
   const struct d3d11_context *context;
   enum layer_id id;
};

static void
check_buffers(const struct search *search, struct d3d11_resource *const *buffers, UINT count,
              const char *what)
{
   for (UINT i = 0; i < count; i++)
      CHECK_ID(!buffers[i] || !layer_is_mapped(search->context, buffers[i], LAYER_ANY), search->id,
               buffers[i], "it is bound as %s %u, and is still mapped. Call Unmap first", what, i);
}

bool
layer_range_is_mapped(const struct d3d11_context *context, const struct d3d11_range *range)
{
   const struct d3d11_resource *resource = range->resource;
   const UINT levels = resource->desc.levels;

   if (!layer_is_mapped(context, resource, LAYER_ANY))
      return false;
   for (UINT i = 0; i < layer_subresources(resource); i++) {
      if (layer_is_mapped(context, resource, i) &&
          i % levels - range->first_level < range->levels &&
          (resource->desc.layers == 1 || i / levels - range->first_layer < range->layers))
         return true;
   }
   return false;
}

static void
check_views(const struct search *search, struct d3d11_view *const *views, UINT count)
{
   for (UINT i = 0; i < count; i++)
      CHECK_ID(!views[i] || !layer_range_is_mapped(search->context, &views[i]->range), search->id,
               views[i],
               "it is bound to slot %u, and its resource is still mapped. Call Unmap first", i);
}

void
layer_check_mapped(const struct d3d11_context *context, bool is_dispatch)
{
   const struct d3d11_bindings *bound = &context->bound;
   const struct search search = {context, is_dispatch ? ID(DEVICE_DISPATCH_BOUND_RESOURCE_MAPPED)
                                                      : ID(DEVICE_DRAW_BOUND_RESOURCE_MAPPED)};

   if (context->is_deferred ? !layer_record_of(context)->count
                            : !context->child.device->layer->mapped)
      return;
   for (enum d3d11_stage i = 0; i < D3D11_STAGES; i++) {
      const struct d3d11_stage_bindings *stage = &bound->stages[i];

      if (stage->shader && (i == D3D11_STAGE_CS) == is_dispatch) {
         check_buffers(&search, stage->constants, D3D11_CONSTANT_SLOTS, "constant buffer");
         check_views(&search, stage->views, stage->views_end);
      }
   }
   check_views(&search, is_dispatch ? bound->compute_uavs : bound->pixel_uavs, bound->uavs_end);
   if (!is_dispatch) {
      check_buffers(&search, bound->vertices, D3D11_VERTEX_SLOTS, "vertex buffer");
      check_buffers(&search, &bound->indices, 1, "index buffer");
      check_views(&search, bound->targets, D3D11_TARGET_SLOTS);
   }
}

/* Direct3D 10 maps by methods of the resource, with identifiers for each dimension. */
#define MAP_ID(resource, name, of_buffer)                                                          \
   ((const enum layer_id[]){                                                                       \
      ID(RESOURCE_##name), ID(of_buffer), ID(TEXTURE1D_##name), ID(TEXTURE2D_##name),              \
      ID(TEXTURE3D_##name)})[(resource)->child.device->made_for_d3d10 ? (resource)->desc.dimension \
                                                                      : 0]
#define ANY_MAP_ID(resource, name) MAP_ID(resource, name, BUFFER_##name)

static bool
check_index(enum layer_id id, const struct d3d11_resource *resource, UINT index)
{
   return CHECK_ID(index < layer_subresources(resource), id, resource,
                   "it has %u subresources, so number %u does not exist",
                   layer_subresources(resource), index);
}

static HRESULT WINAPI
Map(struct d3d11_port *port, void *face, UINT index, D3D11_MAP type, UINT flags,
    D3D11_MAPPED_SUBRESOURCE *mapped)
{
   const struct d3d11_resource *resource = layer_required(port, face, 1);
   const bool streams = type == D3D11_MAP_WRITE_DISCARD || type == D3D11_MAP_WRITE_NO_OVERWRITE;

   if (!resource ||
       !check_index(MAP_ID(resource, MAP_INVALIDSUBRESOURCE, UNKNOWN), resource, index))
      return NEXT(context, Map, face, index, type, flags, mapped);

   struct layer_record *record = layer_record_of(resource);

   if (!port->context->is_deferred && !record->facts) {
      record->facts = calloc(layer_subresources(resource), sizeof(bool));
      if (!record->facts && mapped)
         mapped->pData = NULL;
      if (!record->facts)
         return E_OUTOFMEMORY;
   }
   CHECK_ID(!(flags & ~(streams ? 0 : D3D11_MAP_FLAG_DO_NOT_WAIT)),
            ANY_MAP_ID(resource, MAP_INVALIDFLAGS), resource,
            "the flags are 0x%x. The only one is DO_NOT_WAIT, and not with DISCARD or NO_OVERWRITE",
            flags);
   CHECK_ID(!layer_is_mapped(port->context, resource, index),
            ANY_MAP_ID(resource, MAP_ALREADYMAPPED), resource,
            "subresource %u is mapped already. Call Unmap first", index);
   layer_use_resource(port->context, resource, index);
   layer_suspect_object(ANY_MAP_ID(resource, MAP_INVALIDMAPTYPE), resource);
   layer_current()->desc = &resource->desc;

   const HRESULT result = NEXT(context, Map, face, index, type, flags, mapped);

   if (SUCCEEDED(result))
      set_mapped(port->context, resource, index, true);
   return result;
}

static void WINAPI
Unmap(struct d3d11_port *port, void *face, UINT index)
{
   const struct d3d11_resource *resource = layer_required(port, face, 1);

   if (resource &&
       check_index(MAP_ID(resource, UNMAP_INVALIDSUBRESOURCE, UNKNOWN), resource, index) &&
       CHECK_ID(
          layer_is_mapped(port->context, resource, index), ANY_MAP_ID(resource, UNMAP_NOTMAPPED),
          resource,
          "this context has not mapped subresource %u. Each Unmap follows a Map that succeeded",
          index))
      set_mapped(port->context, resource, index, false);
   NEXT(context, Unmap, face, index);
}

/* This unmaps and ends everything. */
static HRESULT WINAPI
FinishCommandList(struct d3d11_port *port, BOOL keep_bindings, void **out)
{
   struct layer_record *record = layer_record_of(port->context);

   SUSPECT(FINISHDISPLAYLIST_ONIMMEDIATECONTEXT, NULL);

   const HRESULT result = NEXT(context, FinishCommandList, keep_bindings, out);

   if (result == S_OK) {
      layer_record_of(com_object_of(*out))->has_errors = record->has_errors;
      layer_record_of(com_object_of(*out))->uses = record->uses;
   }
   record->uses = NULL;
   record->has_errors = false;
   record->count = 0;
   return result;
}

static void WINAPI
ExecuteCommandList(struct d3d11_port *port, void *face, BOOL keep_bindings)
{
   const struct d3d11_command_list *list = layer_required(port, face, 1);

   if (list) {
      SUSPECT(UNKNOWN, list);
      layer_use_list(port->context, list);
      layer_current()->is_explained |= layer_record_of(list)->has_errors;
   }
   NEXT(context, ExecuteCommandList, face, keep_bindings);
}

void
layer_add_map_checks(struct d3d11_methods *checks)
{
   ADD(context, Map);
   ADD(context, Unmap);
   ADD(context, FinishCommandList);
   ADD(context, ExecuteCommandList);
}
