/* SPDX-License-Identifier: MIT */

/*
 * A mapping is the driver's own memory, and its call waits for the driver to catch up. Programs map
 * dynamic buffers for every draw, so two kinds do without that once the buffer has been mapped
 * before:
 *
 *    NO_OVERWRITE   gets the address of last time, since no pending draw minds what is written
 *    DISCARD        of a small buffer gets a shadow, which travels with the calls at its unmap
 */

#include "bridge/program/mapping.h"

#include <stdlib.h>

/* Copying this twice takes as long as a round trip to a driver that is awake. */
#define MAX_SHADOW_B (16u << 10)

/* Programs count on the alignment of mapped memory, and write a little past its end. */
#define SHADOW_ALIGNMENT_B 64

struct open_mapping {
   struct proxy *resource;
   UINT subresource;
   struct bridge_place pinned;
   void *pretended;
   bool is_shadow, is_live, is_copy;
};

void
mapping_read_d3d10(void *arguments, struct map_request *request)
{
   const struct PFND3D10DDI_RESOURCEMAP_arguments *call = arguments;
   D3D10DDI_MAPPED_SUBRESOURCE *mapped = call->pMappedSubResource;

   *request = (struct map_request){
      .resource = call->hResource.pDrvPrivate,
      .subresource = call->Subresource,
      .writes = call->DDIMap != D3D10_DDI_MAP_READ,
      .discards = call->DDIMap == D3D10_DDI_MAP_WRITE_DISCARD,
      .never_overwrites = call->DDIMap == D3D10_DDI_MAP_WRITE_NOOVERWRITE,
      .memory = &mapped->pData,
      .row_pitch_B = &mapped->RowPitch,
      .slice_pitch_B = &mapped->DepthPitch,
   };
   *mapped = (D3D10DDI_MAPPED_SUBRESOURCE){0};
}

void
mapping_read_d3d9(void *arguments, struct map_request *request)
{
   D3DDDIARG_LOCK *lock = ((struct PFND3DDDI_LOCK_arguments *)arguments)->pData;

   *request = (struct map_request){
      .resource = lock->hResource,
      .subresource = lock->SubResourceIndex,
      .writes = !lock->Flags.ReadOnly,
      .discards = lock->Flags.Discard,
      .never_overwrites = lock->Flags.NoOverwrite && !lock->Flags.Discard,
      .needs_no_address = lock->Flags.NotifyOnly,
      .is_d3d9 = true,
      .offset_B = lock->Flags.RangeValid ? lock->Range.Offset : 0,
      .size_B = lock->Flags.RangeValid ? lock->Range.Size : 0,
      .memory = &lock->pSurfData,
      .row_pitch_B = &lock->Pitch,
      .slice_pitch_B = &lock->SlicePitch,
   };
}

bool
mapping_reserve(struct connection *connection)
{
   if (connection->mapping_count < connection->mapping_room)
      return true;

   const size_t room = 2 * connection->mapping_room + 8;
   struct open_mapping *mappings = realloc(connection->mappings, room * sizeof(*mappings));

   if (mappings) {
      connection->mappings = mappings;
      connection->mapping_room = room;
   }
   return mappings;
}

static char *
shadow_of(const struct proxy *buffer)
{
   return buffer->shadow + -(uintptr_t)buffer->shadow % SHADOW_ALIGNMENT_B;
}

static struct open_mapping *
find(const struct proxy *resource, UINT subresource)
{
   const struct connection *connection = resource->connection;

   for (size_t i = connection->mapping_count; i--;) {
      if (connection->mappings[i].resource == resource &&
          connection->mappings[i].subresource == subresource)
         return &connection->mappings[i];
   }
   return NULL;
}

static bool
add(const struct map_request *request, void *memory, struct open_mapping mapping)
{
   struct connection *connection = request->resource->connection;

   if (!memory)
      return false;

   mapping.resource = request->resource;
   mapping.subresource = request->subresource;
   mapping.is_live =
      request->resource->facts.shape.is_buffer &&
      (request->is_d3d9 ? request->writes : request->discards || request->never_overwrites);
   connection->mappings[connection->mapping_count++] = mapping;
   connection->live_mappings += mapping.is_live;
   *request->memory = memory;
   return true;
}

bool
mapping_predict(const struct map_request *request)
{
   struct proxy *buffer = request->resource;
   struct connection *connection = buffer->connection;

   if ((!request->discards && !request->never_overwrites) || request->subresource ||
       (uint64_t)request->offset_B + request->size_B > buffer->facts.shape.width || find(buffer, 0))
      return false;

   *request->row_pitch_B = buffer->row_pitch_B;
   *request->slice_pitch_B = buffer->slice_pitch_B;
   if (buffer->shadow_is_current)
      return add(request, shadow_of(buffer) + request->offset_B,
                 (struct open_mapping){.is_shadow = true});

   char *memory =
      request->never_overwrites ? heap_pin(connection->channel.heap, &buffer->place) : NULL;

   return memory &&
          add(request, memory + request->offset_B, (struct open_mapping){.pinned = buffer->place});
}

/* The shadow starts as the buffer is, since a discard keeps the contents in a Linux program too. */
static bool
take_shadow(struct proxy *buffer, const char *memory)
{
   const size_t size_B = buffer->facts.shape.width;

   if (!buffer->shadow && size_B <= MAX_SHADOW_B)
      buffer->shadow = malloc(size_B + (size_t)2 * SHADOW_ALIGNMENT_B);
   if (buffer->shadow)
      memcpy(shadow_of(buffer), memory, size_B);
   return buffer->shadow;
}

bool
mapping_accept(const struct map_request *request, const struct bridge_answer *answer)
{
   struct proxy *resource = request->resource;
   const struct connection *connection = resource->connection;
   const struct open_mapping *outer = find(resource, request->subresource);
   const struct bridge_place *place = &answer->mapped.place;

   if (request->needs_no_address)
      return true;

   /* Two locks of a Direct3D 9 buffer have to see each other's writes. */
   if (outer && outer->is_shadow) {
      return add(request, shadow_of(resource) + request->offset_B,
                 (struct open_mapping){.is_shadow = true});
   }

   char *memory = heap_pin(connection->channel.heap, place);

   resource->shadow_is_current = false;
   resource->place.granules = 0;
   if (memory && resource->facts.shape.is_buffer && !answer->mapped.is_copy &&
       !connection->process->is_observed) {
      resource->place = *place;
      resource->place.offset_B -= request->offset_B;
      resource->row_pitch_B = *request->row_pitch_B;
      resource->slice_pitch_B = *request->slice_pitch_B;
      resource->shadow_is_current =
         request->discards && !outer && take_shadow(resource, memory - request->offset_B);
   }
   if (!resource->shadow_is_current)
      return add(request, memory,
                 (struct open_mapping){.pinned = *place, .is_copy = answer->mapped.is_copy});

   /* Later discards may move the buffer, and nobody will hear where to. */
   heap_unpin(connection->channel.heap, place);
   resource->place.granules = 0;
   return add(request, shadow_of(resource) + request->offset_B,
              (struct open_mapping){.is_shadow = true});
}

bool
mapping_pretend(const struct map_request *request)
{
   const struct shape *shape = &request->resource->facts.shape;
   const struct box whole = shape_whole(shape, request->subresource);
   const struct region region = region_of_box(shape->block, &whole, 0, 0);

   /* Swizzled tiles would reach past these rows. */
   if (!request->writes || shape->is_swizzled || region_size_B(&region) > INT32_MAX)
      return false;
   if (request->needs_no_address)
      return true;

   /* Planes of chroma may follow. */
   char *memory = calloc(3, region_size_B(&region));

   *request->row_pitch_B = region.row_B;
   *request->slice_pitch_B = region.row_B * region.rows;
   return add(request, memory, (struct open_mapping){.pretended = memory});
}

static void
send_shadow(const struct proxy *buffer)
{
   struct channel *channel = &buffer->connection->channel;

   channel_begin_request(channel, (struct bridge_request){.object = buffer->id});
   channel_put(channel, shadow_of(buffer), buffer->facts.shape.width);
   channel_post(channel, BRIDGE_WRITE);
}

static void
close_mapping(struct connection *connection, struct open_mapping *mapping)
{
   const struct open_mapping *end = &connection->mappings[--connection->mapping_count];

   if (mapping->pinned.granules)
      heap_unpin(connection->channel.heap, &mapping->pinned);
   if (mapping->pretended)
      free(mapping->pretended);
   connection->live_mappings -= mapping->is_live;
   for (; mapping < end; mapping++)
      mapping[0] = mapping[1];
}

static bool
end(struct proxy *resource, UINT subresource)
{
   struct open_mapping *mapping = resource ? find(resource, subresource) : NULL;
   const bool is_copy = mapping && mapping->is_copy;

   if (mapping && mapping->is_shadow)
      send_shadow(resource);
   if (mapping)
      close_mapping(resource->connection, mapping);
   return is_copy;
}

bool
mapping_end_d3d10(void *arguments)
{
   const struct PFND3D10DDI_RESOURCEUNMAP_arguments *call = arguments;

   return end(call->hResource.pDrvPrivate, call->Subresource);
}

bool
mapping_end_d3d9(void *arguments)
{
   const D3DDDIARG_UNLOCK *unlock = ((struct PFND3DDDI_UNLOCK_arguments *)arguments)->pData;

   return end(unlock->hResource, unlock->SubResourceIndex);
}

void
mapping_send_shadows(struct connection *connection)
{
   for (size_t i = 0; i < connection->mapping_count; i++) {
      if (connection->mappings[i].is_shadow)
         send_shadow(connection->mappings[i].resource);
   }
}

void
mapping_forget(struct proxy *resource)
{
   struct connection *connection = resource->connection;

   for (size_t i = connection->mapping_count; i--;) {
      if (connection->mappings[i].resource == resource)
         close_mapping(connection, &connection->mappings[i]);
   }
   free(resource->shadow);
}
