/* SPDX-License-Identifier: MIT */

#pragma once

#include <pthread.h>

#include "client/client.h"
#include "weft/weft_d3d11.h"

/* What weft_save_texture() needs to know of a resource. */
struct client_shape {
   D3D10DDIRESOURCE_TYPE dimension;
   DXGI_FORMAT format;
   UINT width, height, levels;
};

/* Precedes each object's private memory. Its address is the runtime's handle of the object. */
struct client_object {
   struct client_object *older, *newer;
   void (*destroy)(struct weft_device *device, void *object);
   struct client_shape shape;
   _Alignas(max_align_t) char private_memory[];
};

struct client_device {
   struct weft_device base;
   struct kernel kernel;

   D3D10DDI_HADAPTER adapter;
   D3D10_2DDI_ADAPTERFUNCS adapter_funcs; /* Direct3D 10 has the first three */

   D3D10DDIARG_CALCPRIVATEDEVICESIZE version;
   D3DWDDM1_3DDI_DEVICEFUNCS d3d11_funcs;
   D3DWDDM2_0DDI_DEVICEFUNCS wddm2_funcs;

   pthread_mutex_t objects_lock;
   struct client_object *newest;
};

static inline struct client_object *
client_object_of(void *private_memory)
{
   return (struct client_object *)((char *)private_memory -
                                   offsetof(struct client_object, private_memory));
}

#define HOST_D3D11_FUNCS(device) (((struct client_device *)(device))->d3d11_funcs)
#define HOST_WDDM2_FUNCS(device) (((struct client_device *)(device))->wddm2_funcs)

/* A device has the entries of one version only. Fails in the name of the function. */
bool client_check_entry(bool present, const char *function);

/* An object between the call that gives its size and the one that creates it. */
struct client_creation {
   struct client_object *object;
   void *private_memory;
   unsigned failures;
};

bool client_creation_begin(struct client_creation *creation, SIZE_T size_B);

/* Returns the private memory, or NULL if the beginning or the driver failed. */
void *client_creation_finish(struct weft_device *base, const struct client_creation *creation,
                             void (*destroy)(struct weft_device *, void *));
