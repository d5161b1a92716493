/* SPDX-License-Identifier: MIT */

#include "umd/d3d10_11/object.h"

#include "umd/d3d10_11/device.h"
#include "util/u_atomic.h"

const char *
d3d10_kind_name(enum d3d10_kind kind)
{
   static const char *const names[] = {
      [D3D10_KIND_RESOURCE] = "resource",
      [D3D10_KIND_SHADER_RESOURCE_VIEW] = "shader resource view",
      [D3D10_KIND_RENDER_TARGET_VIEW] = "render target view",
      [D3D10_KIND_DEPTH_STENCIL_VIEW] = "depth-stencil view",
      [D3D10_KIND_UNORDERED_ACCESS_VIEW] = "unordered access view",
      [D3D10_KIND_ELEMENT_LAYOUT] = "element layout",
      [D3D10_KIND_BLEND_STATE] = "blend state",
      [D3D10_KIND_DEPTH_STENCIL_STATE] = "depth-stencil state",
      [D3D10_KIND_RASTERIZER_STATE] = "rasterizer state",
      [D3D10_KIND_SAMPLER] = "sampler",
      [D3D10_KIND_SHADER] = "shader",
      [D3D10_KIND_QUERY] = "query",
      [D3D10_KIND_TILE_POOL] = "tile pool",
   };
   return names[kind];
}

void *
d3d10_object_create(struct d3d10_device *device, void *handle, enum d3d10_kind kind, size_t size_B,
                    d3d10_fini_fn *fini)
{
   if (!handle) {
      d3d10_invalid(device, "the new %s's handle is null", d3d10_kind_name(kind));
      return NULL;
   }
   ((struct d3d10_handle *)handle)->object = NULL;

   struct d3d10_object *object = calloc(1, size_B);
   if (!object) {
      d3d10_no_memory(device, d3d10_kind_name(kind));
      return NULL;
   }

   *object = (struct d3d10_object){1, kind, device, fini};

   D3D10_LOCK(device);
   list_addtail(&object->link, &device->objects);
   return object;
}

void
d3d10_object_finish(void *handle, void *object, bool succeeded)
{
   if (succeeded)
      ((struct d3d10_handle *)handle)->object = object;
   else
      d3d10_object_release(object);
}

static void
destroy(struct d3d10_object *object)
{
   D3D10_LOCK(object->device);

   if (object->fini)
      object->fini(object->device, object);
   list_del(&object->link);
   free(object);
}

void
d3d10_object_release(void *object)
{
   struct d3d10_object *base = object;

   if (base && p_atomic_dec_zero(&base->references))
      destroy(base);
}

void
d3d10_object_destroy(struct d3d10_device *device, void *handle, enum d3d10_kind kind)
{
   if (handle && !((struct d3d10_handle *)handle)->object)
      return;

   void *object = d3d10_object_require(device, handle, kind);
   if (object) {
      ((struct d3d10_handle *)handle)->object = NULL;
      d3d10_object_release(object);
   }
}

void
d3d10_object_destroy_all(struct d3d10_device *device)
{
   /* An object refers only to older ones. */
   while (!list_is_empty(&device->objects))
      destroy(list_last_entry(&device->objects, struct d3d10_object, link));
}

void *
d3d10_object_require(struct d3d10_device *device, const void *handle, enum d3d10_kind kind)
{
   struct d3d10_object *object = handle ? ((const struct d3d10_handle *)handle)->object : NULL;

   if (likely(object && object->kind == kind && object->device == device))
      return object;

   const char *name = d3d10_kind_name(kind);
   if (!handle)
      d3d10_invalid(device, "the %s's handle is null", name);
   else if (!object)
      d3d10_invalid(device, "the %s was destroyed, or its creation failed", name);
   else if (object->kind != kind)
      d3d10_invalid(device, "the %s's handle holds a %s", name, d3d10_kind_name(object->kind));
   else
      d3d10_invalid(device, "the %s belongs to another device", name);
   return NULL;
}

void *
d3d10_object_optional(struct d3d10_device *device, const void *handle, enum d3d10_kind kind)
{
   return handle ? d3d10_object_require(device, handle, kind) : NULL;
}

bool
d3d10_object_assign(void *slot, void *object)
{
   void *old;

   memcpy(&old, slot, sizeof(old));
   if (old == object)
      return false;

   if (object)
      p_atomic_inc(&((struct d3d10_object *)object)->references);
   memcpy(slot, &object, sizeof(object));
   d3d10_object_release(old);
   return true;
}
