/* SPDX-License-Identifier: MIT */

/* ID3D11InfoQueue, which also serves as ID3D10InfoQueue, and IDXGIInfoQueue. */

#include "runtime/layer/state.h"

#include <stdlib.h>
#include <string.h>

/* Whatever the program does with the queue, the errors of its earlier calls come first. */
static struct layer_queues
queue_of(void *face)
{
   struct layer *layer = ((struct d3d11_device *)com_object_of(face))->layer;

   layer_catch_up_queue(layer);
   return (struct layer_queues){&layer->queue, 1};
}

static struct layer_queues
queues_of(const GUID *producer)
{
   layer_catch_up_devices();
   return layer_queues_of(producer);
}

/* The text follows a structure of that size. Gives a message to free only for S_OK. */
static HRESULT
get_message(struct layer_queues queues, UINT64 index, void *out, size_t header_B, SIZE_T *size_B,
            struct layer_stored **message)
{
   HRESULT result = size_B ? layer_queue_get(queues, index, message) : E_INVALIDARG;

   if (FAILED(result))
      return result;

   const size_t text_B = strlen((*message)->text) + 1;

   result = !out ? S_FALSE : *size_B < header_B + text_B ? E_INVALIDARG : S_OK;
   *size_B = header_B + text_B;
   if (result == S_OK)
      memcpy((char *)out + header_B, (*message)->text, text_B);
   else
      free(*message);
   return result;
}

static HRESULT WINAPI
d3d11_get_message(void *face, UINT64 index, D3D11_MESSAGE *out, SIZE_T *size_B)
{
   struct layer_stored *m;
   const HRESULT result = get_message(queue_of(face), index, out, sizeof(*out), size_B, &m);

   if (result == S_OK) {
      *out = (D3D11_MESSAGE){m->traits[LAYER_CATEGORY], m->traits[LAYER_SEVERITY],
                             m->traits[LAYER_NUMBER], (char *)(out + 1), *size_B - sizeof(*out)};
      free(m);
   }
   return result;
}

static HRESULT WINAPI
dxgi_get_message(void *face, GUID producer, UINT64 index, DXGI_INFO_QUEUE_MESSAGE *out,
                 SIZE_T *size_B)
{
   struct layer_stored *m;
   const HRESULT result = get_message(queues_of(&producer), index, out, sizeof(*out), size_B, &m);

   if (result == S_OK) {
      *out = (DXGI_INFO_QUEUE_MESSAGE){m->producer,
                                       m->traits[LAYER_CATEGORY],
                                       m->traits[LAYER_SEVERITY],
                                       m->traits[LAYER_NUMBER],
                                       (char *)(out + 1),
                                       *size_B - sizeof(*out)};
      free(m);
   }
   return result;
}

static HRESULT
add_message(struct layer_queue *queue, const GUID *producer, UINT category, UINT severity,
            int number, const char *text)
{
   const bool is_named = queue || IsEqualGUID(producer, &DXGI_DEBUG_D3D11);
   const struct finding finding = {
      severity, category, number,
      layer_name_of_number(is_named ? number : D3D11_MESSAGE_ID_STRING_FROM_APPLICATION),
      .text = text};

   if (category >= FINDING_CATEGORIES || severity >= FINDING_SEVERITIES || !text)
      return E_INVALIDARG;
   return layer_queue_send(queue, producer, &finding, true) ? S_OK : E_OUTOFMEMORY;
}

static HRESULT WINAPI
d3d11_AddMessage(void *face, D3D11_MESSAGE_CATEGORY category, D3D11_MESSAGE_SEVERITY severity,
                 D3D11_MESSAGE_ID id, const char *text)
{
   return add_message(queue_of(face).first, &DXGI_DEBUG_D3D11, category, severity, id, text);
}

static HRESULT WINAPI
d3d11_AddApplicationMessage(void *face, D3D11_MESSAGE_SEVERITY severity, const char *text)
{
   return d3d11_AddMessage(face, D3D11_MESSAGE_CATEGORY_APPLICATION_DEFINED, severity,
                           D3D11_MESSAGE_ID_STRING_FROM_APPLICATION, text);
}

static HRESULT WINAPI
dxgi_AddMessage(void *face, GUID producer, DXGI_INFO_QUEUE_MESSAGE_CATEGORY category,
                DXGI_INFO_QUEUE_MESSAGE_SEVERITY severity, int id, const char *text)
{
   return add_message(NULL, &producer, category, severity, id, text);
}

static HRESULT WINAPI
dxgi_AddApplicationMessage(void *face, DXGI_INFO_QUEUE_MESSAGE_SEVERITY severity, const char *text)
{
   return dxgi_AddMessage(face, DXGI_DEBUG_APP, DXGI_INFO_QUEUE_MESSAGE_CATEGORY_UNKNOWN, severity,
                          DXGI_INFO_QUEUE_MESSAGE_ID_STRING_FROM_APPLICATION, text);
}

static const DXGI_INFO_QUEUE_FILTER empty_filter;

static HRESULT
push_denial(const GUID *producer, enum layer_stack stack)
{
   DXGI_INFO_QUEUE_MESSAGE_SEVERITY all[FINDING_SEVERITIES];
   const DXGI_INFO_QUEUE_FILTER filter = {
      .DenyList = {.NumSeverities = COM_COUNT(all), .pSeverityList = all}};

   for (unsigned i = 0; i < COM_COUNT(all); i++)
      all[i] = i;
   return layer_filter_push(queues_of(producer), stack, &filter);
}

static HRESULT WINAPI
PushDenyAllStorageFilter(void *face, GUID producer)
{
   return push_denial(&producer, LAYER_STORAGE);
}

static HRESULT WINAPI
PushDenyAllRetrievalFilter(void *face, GUID producer)
{
   return push_denial(&producer, LAYER_RETRIEVAL);
}

static HRESULT
set_limit(struct layer_queues queues, UINT64 limit)
{
   layer_queue_set_limit(queues, limit);
   return S_OK;
}

/*
 * The methods that differ only in how they find their queues: the result, the name, the parameters
 * after the face and the producer, and the body. P is the prefix of the API's types.
 */
/* clang-format off */
#define FILTER_METHODS(X, P, Stack, STACK)                                                        \
   X(HRESULT, Add##Stack##FilterEntries, (, P##_INFO_QUEUE_FILTER *filter),                       \
     return layer_filter_add(queues, STACK, filter))                                              \
   X(HRESULT, Get##Stack##Filter, (, P##_INFO_QUEUE_FILTER *filter, SIZE_T *size_B),              \
     return layer_filter_get(queues, STACK, filter, size_B))                                      \
   X(void, Clear##Stack##Filter, (), layer_filter_clear(queues, STACK))                           \
   X(HRESULT, PushEmpty##Stack##Filter, (), return layer_filter_push(queues, STACK, &empty_filter)) \
   X(HRESULT, PushCopyOf##Stack##Filter, (), return layer_filter_push_copy(queues, STACK))        \
   X(HRESULT, Push##Stack##Filter, (, P##_INFO_QUEUE_FILTER *filter),                             \
     return layer_filter_push(queues, STACK, filter))                                             \
   X(void, Pop##Stack##Filter, (), layer_filter_pop(queues, STACK))                               \
   X(UINT, Get##Stack##FilterStackSize, (), return layer_filter_depth(queues, STACK))

#define BREAK_METHODS(X, Trait, TRAIT, Type)                                       \
   X(HRESULT, SetBreakOn##Trait, (, Type value, BOOL breaks),                      \
     return layer_queue_set_break(queues, TRAIT, (int)value, breaks))              \
   X(BOOL, GetBreakOn##Trait, (, Type value), return layer_queue_breaks(queues, TRAIT, (int)value))

#define COUNTER(X, name, WHAT) X(UINT64, name, (), return layer_queue_count(queues, WHAT))

#define METHODS(X, P, M, Retrievable)                                                  \
   X(HRESULT, SetMessageCountLimit, (, UINT64 limit), return set_limit(queues, limit)) \
   X(UINT64, GetMessageCountLimit, (), return layer_queue_limit(queues))               \
   X(void, ClearStoredMessages, (), layer_queue_clear(queues))                         \
   X(void, SetMuteDebugOutput, (, BOOL mutes), layer_queue_set_muted(queues, mutes))   \
   X(BOOL, GetMuteDebugOutput, (), return layer_queue_is_muted(queues))                \
   COUNTER(X, GetNumMessagesAllowedByStorageFilter, LAYER_ALLOWED)                     \
   COUNTER(X, GetNumMessagesDeniedByStorageFilter, LAYER_DENIED)                       \
   COUNTER(X, GetNumMessagesDiscardedByMessageCountLimit, LAYER_DISCARDED)             \
   COUNTER(X, GetNumStoredMessages, LAYER_STORED)                                      \
   COUNTER(X, Retrievable, LAYER_RETRIEVABLE)                                          \
   FILTER_METHODS(X, P, Storage, LAYER_STORAGE)                                        \
   FILTER_METHODS(X, P, Retrieval, LAYER_RETRIEVAL)                                    \
   BREAK_METHODS(X, Category, LAYER_CATEGORY, M##_CATEGORY)                            \
   BREAK_METHODS(X, Severity, LAYER_SEVERITY, M##_SEVERITY)                            \
   BREAK_METHODS(X, ID, LAYER_NUMBER, M##_ID)
/* clang-format on */

#define D3D11_METHODS(X) \
   METHODS(X, D3D11, D3D11_MESSAGE, GetNumStoredMessagesAllowedByRetrievalFilter)
#define DXGI_METHODS(X) \
   METHODS(X, DXGI, DXGI_INFO_QUEUE_MESSAGE, GetNumStoredMessagesAllowedByRetrievalFilters)

#define UNWRAP(...) __VA_ARGS__

#define DEFINE_D3D11(Result, name, parameters, body)               \
   static Result WINAPI d3d11_##name(void *face UNWRAP parameters) \
   {                                                               \
      const struct layer_queues queues = queue_of(face);           \
      body;                                                        \
   }
#define DEFINE_DXGI(Result, name, parameters, body)                              \
   static Result WINAPI dxgi_##name(void *face, GUID producer UNWRAP parameters) \
   {                                                                             \
      const struct layer_queues queues = queues_of(&producer);                   \
      body;                                                                      \
   }
#define D3D11_SLOT(Result, name, parameters, body) .name = d3d11_##name,
#define DXGI_SLOT(Result, name, parameters, body)  .name = dxgi_##name,

D3D11_METHODS(DEFINE_D3D11)
DXGI_METHODS(DEFINE_DXGI)

_Static_assert(sizeof(ID3D10InfoQueueVtbl) == sizeof(ID3D11InfoQueueVtbl) &&
                  sizeof(D3D10_MESSAGE) == sizeof(D3D11_MESSAGE) &&
                  sizeof(D3D11_INFO_QUEUE_FILTER) == sizeof(DXGI_INFO_QUEUE_FILTER),
               "Direct3D 11 kept the slots, layouts and numbers of Direct3D 10's queue");

/* clang-format off */
COM_VTABLE(ID3D11InfoQueue, layer_info_queue_vtable, {
   COM_UNKNOWN_METHODS,
   D3D11_METHODS(D3D11_SLOT)
   .GetMessage = d3d11_get_message,
   .AddMessage = d3d11_AddMessage,
   .AddApplicationMessage = d3d11_AddApplicationMessage,
});

COM_VTABLE(IDXGIInfoQueue, layer_dxgi_info_queue_vtable, {
   COM_UNKNOWN_METHODS,
   DXGI_METHODS(DXGI_SLOT)
   .GetMessage = dxgi_get_message,
   .AddMessage = dxgi_AddMessage,
   .AddApplicationMessage = dxgi_AddApplicationMessage,
   .PushDenyAllStorageFilter = PushDenyAllStorageFilter,
   .PushDenyAllRetrievalFilter = PushDenyAllRetrievalFilter,
});
/* clang-format on */
