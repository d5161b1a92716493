/* SPDX-License-Identifier: MIT */

/* A command list starts by setting every binding, so it does not depend on where it runs. */

#include "runtime/d3d10_11/context.h"

#include <stdlib.h>

#include "runtime/layer/layer.h"

/* Running and freeing a list recurse, on the program's stack. */
#define MAX_NESTING 256

struct d3d11_allocation {
   struct d3d11_allocation *next;
   _Alignas(max_align_t) char data[];
};

void
d3d11_recording_hold(struct d3d11_recording *recording, struct d3d11_child *child)
{
   if (recording->held_count == recording->held_capacity) {
      const size_t capacity = 2 * recording->held_capacity + 64;
      void *held = reallocarray(recording->held, capacity, sizeof(void *));

      if (!held) {
         recording->out_of_memory = true;
         return;
      }
      recording->held = held;
      recording->held_capacity = capacity;
   }
   com_hold(&child->object);
   recording->held[recording->held_count++] = &child->object;
}

void *
d3d11_recording_allocate(struct d3d11_recording *recording, size_t size_B)
{
   struct d3d11_allocation *allocation = malloc(sizeof(*allocation) + size_B);

   if (!allocation) {
      recording->out_of_memory = true;
      return NULL;
   }
   allocation->next = recording->allocations;
   recording->allocations = allocation;
   return allocation->data;
}

struct d3d11_recorded *
d3d11_record(struct d3d11_recording *recording, const struct d3d11_command *command)
{
   struct d3d11_recorded *recorded = d3d11_recording_allocate(recording, sizeof(*recorded));

   if (!recorded)
      return NULL;

   *recorded = (struct d3d11_recorded){.command = *command};
   *(recording->last ? &recording->last->next : &recording->first) = recorded;
   recording->last = recorded;
   return recorded;
}

void
d3d11_recording_clear(struct d3d11_recording *recording)
{
   for (struct d3d11_allocation *each = recording->allocations, *next; each; each = next) {
      next = each->next;
      free(each);
   }
   for (size_t i = 0; i < recording->held_count; i++)
      com_drop(recording->held[i]);
   free(recording->held);
   *recording = (struct d3d11_recording){0};
}

static HRESULT WINAPI
CreateDeferredContext(struct d3d11_port *port, UINT flags, void **out)
{
   d3d11_clear_result(out);
   if (port->device->flags & D3D11_CREATE_DEVICE_SINGLETHREADED)
      return LAYER_FAULT(
         CREATEDEFERREDCONTEXT_SINGLETHREADED,
         com_reject(DXGI_ERROR_INVALID_CALL, __func__, "the device is single-threaded"));
   if (flags)
      return LAYER_FAULT(CREATEDEFERREDCONTEXT_INVALID_COMMANDLISTFLAGS,
                         com_reject(E_INVALIDARG, __func__, "flags 0x%x do not exist", flags));
   if (!out)
      return S_FALSE;

   struct d3d11_context *context = d3d11_context_create(port->device, true);

   if (!context)
      return E_OUTOFMEMORY;
   if (context->recording.out_of_memory) {
      com_unref(&context->child.object);
      return E_OUTOFMEMORY;
   }
   *out = &context->port;
   return S_OK;
}

/* No flags exist. */
static UINT WINAPI
GetContextFlags(void *face)
{
   return 0;
}

static void
destroy_list(struct com_object *object)
{
   d3d11_recording_clear(&((struct d3d11_command_list *)object)->recording);
   d3d11_child_destroy(object);
}

static const struct com_class list_class = {
   "command list",
   (const struct com_interface[]){D3D11_ROW(CommandList), D3D11_ROW(DeviceChild), {0}},
   destroy_list,
};

static COM_VTABLE(ID3D11CommandList, list_vtable, {
   D3D11_CHILD_METHODS,
   .GetContextFlags = GetContextFlags,
});

static void
resume(struct d3d11_context *context, BOOL keep_bindings)
{
   if (!keep_bindings)
      d3d11_bindings_clear(&context->bound);
   d3d11_emit_all(context);
}

static bool
ends_later(const struct d3d11_recorded *begin)
{
   for (const struct d3d11_recorded *next = begin->next; next; next = next->next) {
      if (next->command.op == D3D11_OP_End && next->command.End.query == begin->command.Begin.query)
         return true;
   }
   return false;
}

/* A query ends with the list that began it. */
static void
end_queries(struct d3d11_context *context)
{
   for (const struct d3d11_recorded *next = context->recording.first; next; next = next->next) {
      if (next->command.op == D3D11_OP_Begin && !ends_later(next))
         D3D11_SUBMIT(context, End, .query = next->command.Begin.query);
   }
}

static HRESULT WINAPI
FinishCommandList(struct d3d11_port *port, BOOL keep_bindings, void **out)
{
   struct d3d11_context *context = port->context;
   struct d3d11_command_list *list = NULL;

   d3d11_clear_result(out);
   if (!context->is_deferred)
      return com_reject(DXGI_ERROR_INVALID_CALL, __func__, "the context is not deferred");

   end_queries(context);
   if (!context->recording.out_of_memory)
      list = d3d11_child_create(port->device, sizeof(*list), &list_class, &list_vtable, NULL);
   if (list) {
      list->recording = context->recording;
      context->recording = (struct d3d11_recording){0};
   }
   d3d11_recording_clear(&context->recording);
   resume(context, keep_bindings);
   return d3d11_child_return(port, list, out);
}

static void WINAPI
ExecuteCommandList(struct d3d11_port *port, void *face, BOOL keep_bindings)
{
   struct d3d11_command_list *list = com_object_of(face);
   struct d3d11_recording *recording = &port->context->recording;
   COM_LOCKED(&port->context->lock);

   if (!list || list->child.device != port->device) {
      com_reject(E_INVALIDARG, __func__, "the list is null or another device's");
      return;
   }
   if (port->context->is_deferred && list->recording.nesting >= recording->nesting) {
      if (list->recording.nesting == MAX_NESTING) {
         /* FinishCommandList fails, so that the list is not lost in silence. */
         com_reject(E_OUTOFMEMORY, __func__, "lists nest at most %u deep", MAX_NESTING);
         recording->out_of_memory = true;
         return;
      }
      recording->nesting = list->recording.nesting + 1;
   }
   D3D11_SUBMIT(port->context, ExecuteCommandList, .list = d3d11_keep(port->context, list));
   resume(port->context, keep_bindings);
}

D3D11_ADD(device, CreateDeferredContext);
D3D11_ADD_AS(device, CreateDeferredContext1, CreateDeferredContext);
D3D11_ADD_AS(device, CreateDeferredContext2, CreateDeferredContext);
D3D11_ADD_AS(device, CreateDeferredContext3, CreateDeferredContext);
D3D11_ADD(context, GetContextFlags);
D3D11_ADD(context, FinishCommandList);
D3D11_ADD(context, ExecuteCommandList);
