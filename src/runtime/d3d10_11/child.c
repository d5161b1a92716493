/* SPDX-License-Identifier: MIT */

#include "runtime/d3d10_11/device.h"

#include <stdlib.h>

#include "runtime/layer/layer.h"

COM_VTABLE(ID3D11DeviceChild, d3d11_child_vtable, {
   D3D11_CHILD_METHODS,
});

COM_VTABLE(ID3D10DeviceChild, d3d10_child_vtable, {
   D3D11_CHILD_METHODS,
});

void *
d3d11_child_create(struct d3d11_device *device, size_t size_B, const struct com_class *class,
                   const void *d3d11_vtable, const void *d3d10_vtable)
{
   struct d3d11_child *child = calloc(1, size_B);

   if (child) {
      com_init(&child->object, class, &device->object);
      if (device->layer && !layer_track(&child->object, device->layer)) {
         com_unref(&device->object);
         free(child);
         return NULL;
      }
      com_face_init(&child->d3d11, &child->object, d3d11_vtable);
      com_face_init(&child->d3d10, &child->object, d3d10_vtable);
      child->device = device;
      com_hold(&device->object);
   }
   return child;
}

void
d3d11_child_destroy(struct com_object *object)
{
   struct d3d11_child *child = (struct d3d11_child *)object;
   struct d3d11_device *device = child->device;

   weft_destroy(device->driver, child->handle);
   free(child);
   com_drop(&device->object);
}

void *
d3d11_child_give(const struct d3d11_port *port, void *object)
{
   struct d3d11_child *child = object;

   return child ? com_give(port->is_d3d10 ? &child->d3d10 : &child->d3d11) : NULL;
}

HRESULT
d3d11_child_return(const struct d3d11_port *port, void *object, void **out)
{
   struct d3d11_child *child = object;

   if (!child)
      return E_OUTOFMEMORY;
   if (out)
      *out = d3d11_child_give(port, child);
   com_unref(&child->object);
   return out ? S_OK : S_FALSE;
}

HRESULT
d3d11_child_finish(const struct d3d11_port *port, const char *method, void *object, void *handle,
                   void **out)
{
   struct d3d11_child *child = object;

   if (!handle) {
      const HRESULT result = d3d11_driver_failed(method);

      com_unref(&child->object);
      return result;
   }
   child->handle = handle;
   return d3d11_child_return(port, child, out);
}

void WINAPI
d3d11_child_GetDevice(void *face, void **out)
{
   const struct d3d11_child *child = com_object_of(face);
   struct d3d11_device *device = child->device;

   if (!com_check_pointer("GetDevice", out))
      return;

   if (face != &child->d3d10)
      *out = com_give(&device->d3d11.face);
   else
      *out = device->offers_d3d10 ? com_give(&device->d3d10.face) : NULL;
}
