/* SPDX-License-Identifier: MIT */

/* A context's life, and its other interfaces. */

#include "runtime/d3d10_11/context.h"

#include <stdlib.h>

#include "runtime/d3d10_11/fence.h"
#include "runtime/d3d10_11/queue.h"

/* The face is the device's or the immediate context's. */
static struct com_lock *
protection_of(const ID3D11Multithread *face)
{
   struct com_object *object = com_object_of(face);

   if (object->class == &d3d11_device_class)
      return &((struct d3d11_device *)object)->immediate->lock;
   return &((struct d3d11_context *)object)->lock;
}

static void WINAPI
Enter(ID3D11Multithread *face)
{
   pthread_mutex_lock(&protection_of(face)->mutex);
}

static void WINAPI
Leave(ID3D11Multithread *face)
{
   pthread_mutex_unlock(&protection_of(face)->mutex);
}

static BOOL WINAPI
SetMultithreadProtected(ID3D11Multithread *face, BOOL enable)
{
   return atomic_exchange(&protection_of(face)->enabled, enable != FALSE);
}

static BOOL WINAPI
GetMultithreadProtected(ID3D11Multithread *face)
{
   return protection_of(face)->enabled;
}

COM_VTABLE(ID3D11Multithread, d3d11_multithread_vtable, {
   COM_UNKNOWN_METHODS,
   .Enter = Enter,
   .Leave = Leave,
   .SetMultithreadProtected = SetMultithreadProtected,
   .GetMultithreadProtected = GetMultithreadProtected,
});

void
d3d11_context_release(struct d3d11_context *context)
{
   d3d11_queue_cancel(context);
   d3d11_bindings_clear(&context->bound);
   d3d11_bind(&context->state, NULL);
   d3d11_recording_clear(&context->recording);
}

static void
destroy(struct com_object *object)
{
   struct d3d11_context *context = (struct d3d11_context *)object;

   d3d11_context_release(context);
   com_lock_finish(&context->lock);
   if (context->is_deferred)
      d3d11_child_destroy(object);
   else
      free(context);
}

static bool
is_immediate(const struct com_object *object)
{
   return !((const struct d3d11_context *)object)->is_deferred;
}

#define ROW(name, face, test) {&IID_##name, offsetof(struct d3d11_context, face), test}

static const struct com_class class = {
   "context",
   (const struct com_interface[]){
      ROW(ID3D11DeviceContext, port, NULL),
      ROW(ID3D11DeviceContext1, port, NULL),
      ROW(ID3D11DeviceContext2, port, NULL),
      ROW(ID3D11DeviceContext3, port, NULL),
      ROW(ID3D11DeviceContext4, port, NULL),
      ROW(ID3D11DeviceChild, port, NULL),
      ROW(ID3D11Multithread, multithread, is_immediate),
      ROW(ID3DUserDefinedAnnotation, annotation, NULL),
      {0},
   },
   destroy,
};

struct d3d11_context *
d3d11_context_create(struct d3d11_device *device, bool is_deferred)
{
   struct d3d11_context *context = d3d11_child_create(device, sizeof(*context), &class, NULL, NULL);

   if (!context)
      return NULL;

   struct com_object *object = &context->child.object;

   context->port = (struct d3d11_port){{&device->methods->context, object}, device, context};
   context->records = context->is_deferred = is_deferred;
   com_face_init(&context->multithread, object, &d3d11_multithread_vtable);
   com_face_init(&context->annotation, object, &d3d11_annotation_vtable);
   com_lock_init(&context->lock, !is_deferred && device->made_for_d3d10 &&
                                    !(device->flags & D3D10_CREATE_DEVICE_SINGLETHREADED));
   d3d11_bindings_init(&context->bound);

   if (is_deferred) {
      d3d11_emit_all(context);
   } else {
      com_hold(object);
      com_unref(object);
      com_drop(&device->object);
   }
   return context;
}

static void WINAPI
ClearState(struct d3d11_port *port)
{
   COM_LOCKED(&port->context->lock);

   d3d11_bindings_clear(&port->context->bound);
   d3d11_emit_all(port->context);
}

static void WINAPI
Flush(struct d3d11_port *port)
{
   if (!port->context->is_deferred)
      d3d11_flush(port->device);
}

static D3D11_DEVICE_CONTEXT_TYPE WINAPI
GetType(struct d3d11_port *port)
{
   return port->context->is_deferred ? D3D11_DEVICE_CONTEXT_DEFERRED
                                     : D3D11_DEVICE_CONTEXT_IMMEDIATE;
}

/* With no protected content, the state has nothing to act on. */
static void WINAPI
SetHardwareProtectionState(struct d3d11_port *port, BOOL enable)
{
   port->context->is_protected = enable;
}

static void WINAPI
GetHardwareProtectionState(struct d3d11_port *port, BOOL *enable)
{
   if (com_check_pointer(__func__, enable))
      *enable = port->context->is_protected;
}

COM_ADD_UNKNOWN(ID3D11DeviceContext4);
COM_ADD_PRIVATE_DATA(ID3D11DeviceContext4);
D3D11_ADD_AS(context, GetDevice, d3d11_child_GetDevice);
D3D11_BOTH(context, ClearState);
D3D11_BOTH(context, Flush);
D3D11_ADD(context, GetType);
D3D11_ADD(context, SetHardwareProtectionState);
D3D11_ADD(context, GetHardwareProtectionState);
