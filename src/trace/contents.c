/* SPDX-License-Identifier: MIT */

#include "trace/contents.h"

#include "util/ralloc.h"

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
   if (!contents->resource->shape.is_buffer || mapping->memory != contents->memory) {
      region_unpack(&mapping->region, mapping->memory, 0, region_size_B(&mapping->region),
                    contents->bytes);
   }
}
