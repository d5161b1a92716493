/* SPDX-License-Identifier: MIT */

/* Copies, updates and maps. */

#include "runtime/d3d10_11/context.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/d3d10_11/format.h"
#include "runtime/d3d10_11/level.h"
#include "runtime/d3d10_11/queue.h"
#include "runtime/layer/layer.h"

#define USE(face) D3D11_USE_FACE(port->context, face)

static bool
is_writable(const char *method, const void *face)
{
   const struct d3d11_resource *resource = com_object_of(face);

   return (resource && resource->desc.usage != D3D11_USAGE_IMMUTABLE) ||
          !com_reject(E_INVALIDARG, method, "the destination is null or immutable");
}

static bool
is_whole(const struct d3d11_resource *resource, UINT index, const D3D11_BOX *box)
{
   const UINT level = index % resource->desc.levels;

   return !box ||
          (!box->left && !box->top && box->right == d3d11_minify(resource->desc.width, level) &&
           box->bottom == d3d11_minify(resource->desc.height, level));
}

/* The rules that the driver does not have. */
static bool
can_copy(const char *method, const void *to_face, const void *from_face, UINT from_index,
         const D3D11_BOX *box, bool moves, bool is_region)
{
   const struct d3d11_resource *to = com_object_of(to_face), *from = com_object_of(from_face);
   const char *fault = NULL;

   if (!is_writable(method, to_face))
      return false;

   const bool is_early = to->child.device->level < D3D_FEATURE_LEVEL_10_1;

   if (!from)
      fault = "the source is null";
   else if (is_early && d3d11_resource_is_compressed(to) != d3d11_resource_is_compressed(from))
      fault = "a copy between compressed and plain formats needs feature level 10_1";
   else if (is_early && to->desc.bind & D3D11_BIND_DEPTH_STENCIL)
      fault = "a copy to a depth-stencil target needs feature level 10_1";
   else if ((to->desc.bind | from->desc.bind) & D3D11_BIND_DEPTH_STENCIL &&
            (moves || !is_whole(from, from_index, box)))
      fault = "a depth-stencil target's subresource is copied only as a whole";
   return fault ? !com_reject(E_INVALIDARG, method, "%s", fault)
                : d3d11_level_allows_copy(method, to, from, !is_region);
}

static void WINAPI
CopyResource(struct d3d11_port *port, void *to, void *from)
{
   if (can_copy(__func__, to, from, 0, NULL, false, false))
      D3D11_SUBMIT(port->context, CopyResource, .to = USE(to), .from = USE(from));
}

static void WINAPI
CopySubresourceRegion1(struct d3d11_port *port, void *to, UINT to_index, UINT x, UINT y, UINT z,
                       void *from, UINT from_index, const D3D11_BOX *box, UINT flags)
{
   if (!d3d11_box_is_empty(box) &&
       can_copy("CopySubresourceRegion", to, from, from_index, box, x || y, true)) {
      D3D11_SUBMIT(port->context, CopySubresourceRegion, .to = USE(to), .to_index = to_index,
                   .x = x, .y = y, .z = z, .from = USE(from), .from_index = from_index,
                   .flags = flags, .box = d3d11_keep_data(port->context, box, sizeof(*box)));
   }
}

static void WINAPI
CopySubresourceRegion(struct d3d11_port *port, void *to, UINT to_index, UINT x, UINT y, UINT z,
                      void *from, UINT from_index, const D3D11_BOX *box)
{
   CopySubresourceRegion1(port, to, to_index, x, y, z, from, from_index, box, 0);
}

static void WINAPI
CopyStructureCount(struct d3d11_port *port, void *to, UINT offset_B, void *view)
{
   if (is_writable(__func__, to))
      D3D11_SUBMIT(port->context, CopyStructureCount, .to = USE(to), .offset_B = offset_B,
                   .view = USE(view));
}

static void WINAPI
ResolveSubresource(struct d3d11_port *port, void *to, UINT to_index, void *from, UINT from_index,
                   DXGI_FORMAT format)
{
   const struct d3d11_resource *source = com_object_of(from);

   /* Programs keep their resolve when the user turns multisampling off, and get a copy. */
   if (source && source->desc.samples.Count == 1) {
      CopySubresourceRegion(port, to, to_index, 0, 0, 0, from, from_index, NULL);
   } else if (is_writable(__func__, to)) {
      D3D11_SUBMIT(port->context, ResolveSubresource, .to = USE(to), .to_index = to_index,
                   .from = USE(from), .from_index = from_index, .format = format);
   }
}

static void WINAPI
UpdateSubresource1(struct d3d11_port *port, void *face, UINT index, const D3D11_BOX *box,
                   const void *data, UINT row_pitch_B, UINT slice_pitch_B, UINT flags)
{
   struct d3d11_resource *resource = com_object_of(face);
   struct format_image image;

   if (!is_writable("UpdateSubresource", face) || d3d11_box_is_empty(box))
      return;
   if (resource->desc.usage == D3D11_USAGE_STAGING && d3d11_resource_is_buffer(resource)) {
      com_reject(E_INVALIDARG, "UpdateSubresource", "a staging buffer is written by mapping it");
      return;
   }
   if (!data || !d3d11_resource_image(resource, index, box, &image)) {
      com_reject(E_INVALIDARG, "UpdateSubresource",
                 "the data is null, or the box splits a block or is outside the resource");
      return;
   }

   image.row_pitch_B = row_pitch_B;
   image.slice_pitch_B = slice_pitch_B;
   D3D11_SUBMIT(port->context, UpdateSubresource, .to = USE(face), .index = index, .flags = flags,
                .box = d3d11_keep_data(port->context, box, sizeof(*box)),
                .data = d3d11_keep_data(port->context, data, format_image_span_B(&image)),
                .row_pitch_B = row_pitch_B, .slice_pitch_B = slice_pitch_B);
}

static void WINAPI
UpdateSubresource(struct d3d11_port *port, void *face, UINT index, const D3D11_BOX *box,
                  const void *data, UINT row_pitch_B, UINT slice_pitch_B)
{
   UpdateSubresource1(port, face, index, box, data, row_pitch_B, slice_pitch_B, 0);
}

/*
 * The program writes into the recorded command. NO_OVERWRITE promises not to disturb what earlier
 * commands read, so it can go on writing into the last DISCARD's.
 */
static HRESULT
map_deferred(struct d3d11_recording *recording, struct d3d11_resource *resource, D3D11_MAP type,
             D3D11_MAPPED_SUBRESOURCE *mapped)
{
   struct d3d11_recorded *map = recording->last_map;
   struct format_image image;

   d3d11_resource_image(resource, 0, NULL, &image);

   const size_t size_B = format_image_pack(&image);

   if (type == D3D11_MAP_WRITE_NO_OVERWRITE) {
      while (map && map->command.Map.resource != resource)
         map = map->previous_map;
      if (!map)
         return LAYER_FAULT(RESOURCE_MAP_WITHOUT_INITIAL_DISCARD,
                            com_reject(D3D11_ERROR_DEFERRED_CONTEXT_MAP_WITHOUT_INITIAL_DISCARD,
                                       "Map",
                                       "a command list's first map of a resource must discard"));
   } else {
      const struct d3d11_command command = {
         D3D11_OP_Map, .Map = {resource, d3d11_recording_allocate(recording, size_B)}};

      map = command.Map.data ? d3d11_record(recording, &command) : NULL;
      if (!map)
         return E_OUTOFMEMORY;
      memset(command.Map.data, 0, size_B);
      d3d11_recording_hold(recording, &resource->child);
      map->previous_map = recording->last_map;
      recording->last_map = map;
   }
   *mapped =
      (D3D11_MAPPED_SUBRESOURCE){map->command.Map.data, image.row_pitch_B, image.slice_pitch_B};
   return S_OK;
}

/* Such a texture may be mapped with no pointer, for ReadFromSubresource and WriteToSubresource. */
static bool
is_mapped_in_place(const struct d3d11_resource *resource)
{
   return resource->desc.usage == D3D11_USAGE_DEFAULT && resource->desc.cpu_access &&
          !d3d11_resource_is_buffer(resource);
}

static const char *
check_map(const struct d3d11_context *context, const struct d3d11_resource *resource, UINT index,
          D3D11_MAP type, bool wants_pointer)
{
   const bool streams = type == D3D11_MAP_WRITE_DISCARD || type == D3D11_MAP_WRITE_NO_OVERWRITE;

   if (!resource || index >= resource->desc.levels * resource->desc.layers)
      return "the subresource does not exist";
   if (!wants_pointer && !is_mapped_in_place(resource))
      return "the place for the result is null";
   if (wants_pointer && is_mapped_in_place(resource) && !resource->desc.layout)
      return "a default texture of undefined layout is mapped with no place for the result";
   if (format_is(FORMAT_DXGI, resource->desc.format, FORMAT_OPAQUE))
      return "the format is opaque";
   if (streams != (resource->desc.usage == D3D11_USAGE_DYNAMIC))
      return "dynamic resources, and no others, map with DISCARD or NO_OVERWRITE";
   if (type == D3D11_MAP_WRITE_NO_OVERWRITE && !d3d11_resource_is_buffer(resource))
      return "only buffers map with NO_OVERWRITE";
   return context->is_deferred && !streams ? "a deferred context maps only dynamic resources"
                                           : NULL;
}

HRESULT WINAPI
d3d11_Map(struct d3d11_port *port, void *face, UINT index, D3D11_MAP type, UINT flags,
          D3D11_MAPPED_SUBRESOURCE *mapped)
{
   struct d3d11_resource *resource = com_object_of(face);
   const char *fault = check_map(port->context, resource, index, type, mapped);
   D3D10DDI_MAPPED_SUBRESOURCE result = {0};
   COM_LOCKED(&port->context->lock);

   if (mapped)
      mapped->pData = NULL;
   if (fault)
      return com_reject(E_INVALIDARG, "Map", "%s", fault);
   if (port->context->is_deferred)
      return map_deferred(&port->context->recording, resource, type, mapped);

   HRESULT early;

   if (d3d11_queue_map(port->context, resource, type, flags, mapped, &early))
      return early;
   if (is_mapped_in_place(resource) && !resource->mappings) {
      resource->mappings =
         calloc((size_t)resource->desc.levels * resource->desc.layers, sizeof(*resource->mappings));
      if (!resource->mappings)
         return E_OUTOFMEMORY;
   }

   /* Programs map a dynamic resource again with no Unmap between. */
   if (resource->is_streaming)
      d3d11_Unmap(port, face, index);

   D3D11_BORROW_DRIVER(port->context);

   port->device->funcs->pfnResourceMap(port->device->driver->handle,
                                       (D3D10DDI_HRESOURCE){resource->child.handle}, index,
                                       (D3D10_DDI_MAP)type, flags, &result);
   if (!result.pData)
      return d3d11_driver_failed("Map");

   /* In a DLL the news of a removal may have come only with that call. */
   if (port->device->removed_reason && (type == D3D11_MAP_READ || type == D3D11_MAP_READ_WRITE)) {
      port->device->funcs->pfnResourceUnmap(port->device->driver->handle,
                                            (D3D10DDI_HRESOURCE){resource->child.handle}, index);
      return DXGI_ERROR_DEVICE_REMOVED;
   }

   resource->is_streaming = resource->desc.usage == D3D11_USAGE_DYNAMIC;
   if (resource->mappings)
      resource->mappings[index] = (struct d3d11_mapping){type, result};
   if (!mapped)
      return S_OK;

   *mapped = (D3D11_MAPPED_SUBRESOURCE){result.pData, result.RowPitch, result.DepthPitch};
   if (d3d11_resource_is_buffer(resource))
      mapped->RowPitch = mapped->DepthPitch = resource->desc.width;
   return S_OK;
}

void WINAPI
d3d11_Unmap(struct d3d11_port *port, void *face, UINT index)
{
   struct d3d11_resource *resource = com_object_of(face);
   COM_LOCKED(&port->context->lock);

   if (port->context->is_deferred || d3d11_queue_unmap(port->context, resource))
      return;
   if (resource && resource->mappings && index < resource->desc.levels * resource->desc.layers)
      resource->mappings[index].type = 0;

   D3D11_BORROW_DRIVER(port->context);

   d3d11_run(port->device, &(struct d3d11_command){D3D11_OP_Unmap, .Unmap = {resource, index}});
}

D3D11_BOTH(context, CopyResource);
D3D11_BOTH(context, CopySubresourceRegion);
D3D11_ADD(context, CopySubresourceRegion1);
D3D11_ADD(context, CopyStructureCount);
D3D11_BOTH(context, ResolveSubresource);
D3D11_BOTH(context, UpdateSubresource);
D3D11_ADD(context, UpdateSubresource1);
D3D11_ADD_AS(context, Map, d3d11_Map);
D3D11_ADD_AS(context, Unmap, d3d11_Unmap);
