/* SPDX-License-Identifier: MIT */

/*
 * What a layer above the driver has to remember of earlier calls, to know how much memory a later
 * one reads. Capture, replay and the bridge share these rules, so all see the same extents.
 *
 * A rule goes by the call's name, so a later table whose arguments start alike needs none of its
 * own.
 */

#pragma once

#include "ddi/region.h"
#include "ddi/schema.h"
#include "weft/d3d10umddi.h"

/* Direct3D 9's sixteen streams, and its indices. */
#define USER_SLOT_INDICES 16
#define USER_SLOTS        17
#define USER_MEMORY_B     (1u << 30)

struct shape {
   struct block block;
   uint32_t width, height, depth, levels, subresources;
   bool is_buffer, is_multisampled, is_tile_pool;

   /* From Direct3D 10 on */
   D3D10DDIRESOURCE_TYPE dimension;
   DXGI_FORMAT format;
   bool is_swizzled;
};

/* Of one object, and zero where they do not apply. */
struct facts {
   struct shape shape;    /* a resource */
   UINT result_B;         /* a query */
   uint32_t streams_read; /* a vertex declaration */
};

/* Of a device: what Direct3D 9 draws from the program's own memory. */
struct user_memory {
   struct user_slot {
      const char *memory; /* NULL while a buffer is bound */
      UINT stride_B;
   } slots[USER_SLOTS];
   uint32_t bound_slots; /* those with memory */
   uint32_t streams_read;
};

/* The layer's own objects, as the device of the call in hand sees them. */
struct scope {
   const struct facts *(*find)(struct scope *scope, const void *handle); /* NULL if unknown */
   struct user_memory *(*user_memory)(struct scope *scope);
};

/* What a draw reads of the program's own memory. */
struct user_range {
   int64_t offset_B;
   uint64_t size_B;
};

static inline bool
user_range_is_valid(const struct user_range *range)
{
   return range->size_B <= USER_MEMORY_B &&
          (uint64_t)range->offset_B <= USER_MEMORY_B - range->size_B;
}

struct facts_rule {
   const char *patterns; /* for name_matches() */

   /* Notes what a successful call did. Its new object, if any, has these facts. */
   void (*note)(struct scope *scope, const void *arguments, struct facts *created);

   /* Of a draw. The ranges start as zeros. */
   void (*user_ranges)(const struct user_memory *user, const void *arguments,
                       struct user_range ranges[USER_SLOTS]);
};

/* Each ends with a NULL pattern. The first match counts. */
extern const struct facts_rule facts_d3d10[], facts_d3d9[], facts_d3d9_draw[];

/* Never NULL. */
const struct facts_rule *facts_rule_find(const struct schema_call *call);

struct box shape_whole(const struct shape *shape, UINT subresource);
struct shape shape_of_d3d10(const D3D10DDIARG_CREATERESOURCE *desc);
struct shape shape_of_d3d9(const D3DDDIARG_CREATERESOURCE *desc, const D3DDDI_SURFACEINFO *surface);

/* From Direct3D 10 on: a box with all its planes, and a subresource as a Map shows it. */
struct region shape_region(const struct shape *shape, const struct box *box, UINT row_pitch_B,
                           UINT slice_pitch_B);
struct region shape_mapped_region(const struct shape *shape, UINT subresource,
                                  const D3D10DDI_MAPPED_SUBRESOURCE *mapped);

/* Where the chroma lies depends on the pitch, so a planar surface is taken as it is, to its end. */
struct region shape_planar_region(const struct shape *shape, const struct box *box,
                                  uint64_t pitch_B);
