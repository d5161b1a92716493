/* SPDX-License-Identifier: MIT */

/* What the setters share. */

#pragma once

#include "umd/d3d10_11/resource.h"

/* Checks a range of slots, and that there is an array for it. */
static inline bool
d3d10_check_slots(struct d3d10_device *device, const char *what, unsigned first, unsigned count,
                  unsigned slots, const void *array)
{
   if (unlikely(first > slots || count > slots - first)) {
      d3d10_invalid(device, "%u %s slots from %u are not among the %u that exist", count, what,
                    first, slots);
      return false;
   }
   if (unlikely(count && !array)) {
      d3d10_invalid(device, "an array for %u %s slots is null", count, what);
      return false;
   }
   return true;
}

/* NULL for a null handle, and, after a report, for a resource that is not fit for the use. */
static inline struct d3d10_resource *
d3d10_resource_to_bind(struct d3d10_device *device, D3D10DDI_HRESOURCE handle, unsigned flag,
                       const char *use)
{
   struct d3d10_resource *resource =
      d3d10_object_optional(device, handle.pDrvPrivate, D3D10_KIND_RESOURCE);

   return d3d10_resource_check_bind(device, resource, flag, use) ? resource : NULL;
}

/* Any graphics stage stands for them all. */
void d3d10_set_uav(struct d3d10_device *device, enum shader_stage stage, unsigned slot,
                   void *handle, const UINT *initial_count);
