/* SPDX-License-Identifier: MIT */

#include "trace/contents.h"

#include "util/ralloc.h"

#define XXH_INLINE_ALL
#include "util/xxhash.h"

struct contents *
contents_find(const struct object *resource, UINT subresource)
{
   list_for_each_entry(struct contents, contents, &resource->contents, link) {
      if (contents->subresource == subresource && contents->kind != MAPPING_PASSING)
         return contents;
   }
   return NULL;
}

struct contents *
contents_add(struct object *resource, UINT subresource, enum mapping_kind kind, void *memory,
             const struct region *region)
{
   struct contents *contents = ralloc(resource, struct contents);

   if (!contents)
      return NULL;

   *contents = (struct contents){
      .resource = resource,
      .subresource = subresource,
      .memory = memory,
      .region = *region,
      .kind = kind,
      .stale = true,
   };
   list_addtail(&contents->link, &resource->contents);
   return contents;
}

void
contents_remove(struct contents *contents)
{
   list_del(&contents->link);
   ralloc_free(contents);
}

void
contents_restore(const struct contents *contents, const struct mapping *mapping)
{
   /* The driver moves a buffer only while the old memory is in use, and else leaves it as it is. */
   if (!contents->resource->facts.shape.is_buffer || mapping->memory != contents->memory) {
      region_unpack(&mapping->region, mapping->memory, 0, region_size_B(&mapping->region),
                    contents->bytes);
   }
}

uint64_t
region_hash(const struct region *region, const void *memory)
{
   XXH64_state_t state;

   XXH64_reset(&state, 0);
   for (uint64_t row = 0; region->row_B && row < region->rows * region->slices; row++)
      XXH64_update(&state, (const char *)memory + region_row_offset_B(region, row), region->row_B);
   return XXH64_digest(&state);
}
