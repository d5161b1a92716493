/* SPDX-License-Identifier: MIT */

/* The methods that several of DXGI's objects share. */

#include "runtime/dxgi/objects.h"

#include <stdlib.h>

#include "runtime/layer/layer.h"

HRESULT WINAPI
dxgi_GetParent(void *face, REFIID iid, void **parent)
{
   struct com_object *object = com_object_of(face);

   if (!com_check_pointer("GetParent", parent))
      return E_INVALIDARG;
   *parent = NULL;
   return object->parent ? com_query(object->parent, iid, parent)
                         : LAYER_REJECT(UNKNOWN, E_NOINTERFACE, "GetParent", "a factory has none");
}

HRESULT
dxgi_hand_out(void *object, REFIID iid, void **out)
{
   if (!object || (layer_is_on() && !layer_track(object, NULL))) {
      if (object)
         com_unref(object);
      *out = NULL;
      return E_OUTOFMEMORY;
   }

   const HRESULT result = com_query(object, iid, out);

   com_unref(object);
   return result;
}

HRESULT WINAPI
dxgi_register_event(void *face, HANDLE event, DWORD *cookie)
{
   static _Atomic DWORD last_cookie;

   if (!event || !cookie)
      return LAYER_REJECT(UNKNOWN, DXGI_ERROR_INVALID_CALL, "Register...Event",
                          "an argument is NULL");
   *cookie = ++last_cookie;
   return S_OK;
}

void WINAPI
dxgi_unregister(void *face, DWORD cookie)
{
}

void
dxgi_free(struct com_object *object)
{
   free(object);
}
