/* SPDX-License-Identifier: MIT */

#pragma once

#include <pthread.h>

#include "host/host.h"
#include "weft/weft_d3d11.h"

/* What weft_save_texture() needs to know of a resource. */
struct host_shape {
   D3D10DDIRESOURCE_TYPE dimension;
   DXGI_FORMAT format;
   UINT width, height, levels;
};

/* Precedes each object's private memory. Its address is the runtime's handle of the object. */
struct host_object {
   struct host_object *older, *newer;
   void (*destroy)(struct weft_device *device, void *object);
   struct host_shape shape;
   _Alignas(max_align_t) char private_memory[];
};

struct host_device {
   struct weft_device base;
   struct host_kernel kernel;

   D3D10DDI_HADAPTER adapter;
   D3D10_2DDI_ADAPTERFUNCS adapter_funcs; /* Direct3D 10 has the first three */

   D3D10DDIARG_CALCPRIVATEDEVICESIZE version;
   D3DWDDM1_3DDI_DEVICEFUNCS d3d11_funcs;

   pthread_mutex_t objects_lock;
   struct host_object *newest;
};

static inline struct host_object *
host_object_of(void *private_memory)
{
   return (struct host_object *)((char *)private_memory -
                                 offsetof(struct host_object, private_memory));
}
