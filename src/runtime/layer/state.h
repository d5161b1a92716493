/* SPDX-License-Identifier: MIT */

/* What the layer keeps about a device and its objects. */

#pragma once

#include "runtime/d3d10_11/context.h"
#include "runtime/layer/queue.h"

#include "layer_methods.h"

#define LAYER_KINDS   32
#define LAYER_FORMATS 256

struct layer {
   struct d3d11_device *device;
   struct layer_queue queue;

   _Atomic UINT live[LAYER_KINDS]; /* objects of each kind */
   _Atomic UINT mapped;            /* resources with bind flags, on the immediate context */
   _Atomic uint64_t formats[LAYER_FORMATS]; /* a cache; see layer_format() */

   /* ID3D11Debug's settings. */
   _Atomic UINT features, delay_ms;
   struct com_object *swap_chain; /* not held; guarded by the lock of the records */
};

/* One for each object that is tracked. */
struct layer_record {
   struct layer_record *previous, *next;
   struct com_object *object;
   struct layer *layer; /* NULL for DXGI's objects */
   uint64_t serial;
   unsigned kind;
   bool is_ignored; /* by reports of live objects */

   /*
    * One allocation, or NULL. A shader has a struct layer_shader, and an input layout a struct
    * layer_layout. A resource has a bool for each subresource: whether the immediate context has
    * mapped it. A deferred context has the serials of what it has mapped or begun.
    */
   void *facts;
   UINT count; /* of those that are true, or of the serials */

   atomic_bool is_in_use; /* a context, by some thread */
   bool lost_target;      /* the immediate context, to Present */
   bool has_errors;       /* a deferred context or a list, which were reported as it recorded */

   struct layer_list_uses *uses; /* a deferred context or a list; in its recording, or NULL */
   atomic_bool is_offered;       /* a resource */
   atomic_int dc_count;          /* a resource's surfaces that GDI has */
};

/* NULL for NULL, and for an object of a device without the layer. */
static inline struct layer_record *
layer_record_of(const void *object)
{
   return object ? ((const struct com_object *)object)->record : NULL;
}

static inline void *
layer_facts_of(const void *object)
{
   const struct layer_record *record = layer_record_of(object);

   return record ? record->facts : NULL;
}

/* The call in progress on this thread, or NULL. */
struct layer_call *layer_current(void);

/* The identifier for a rejection of the call. */
enum layer_id layer_suspect_of(const struct layer_call *call);

/* Brings in the driver's late errors. */
void layer_catch_up(const struct layer *layer);

/* The same before the program uses a queue, which then gets strict mode's findings too. */
void layer_catch_up_queue(struct layer *layer);
void layer_catch_up_devices(void);

struct layer_name {
   char text[320];
};

/* Such as: buffer "ring", or buffer #12. The text lasts to the end of the expression. */
struct layer_name layer_name(const void *object);

/* The identifier's name, or "UNKNOWN". */
const char *layer_name_of_number(int number);

/* The row of messages.txt, as a finding with no words yet. */
struct finding layer_finding(enum layer_id id);

/* To the queues of a device, or of DXGI for NULL. */
void layer_send(struct layer *layer, const struct finding *finding);

/* The flags are DXGI_DEBUG_RLO_FLAGS, as D3D11_RLDO_FLAGS are too. NULL is DXGI's objects. */
void layer_report_live(struct layer *layer, UINT flags);
void layer_report_live_devices(UINT flags);

/* Whether they leave out what this thread creates. */
bool *layer_thread_ignores_leaks(void);

/* The second returns a new reference, or NULL. */
void layer_set_swap_chain(struct layer *layer, struct com_object *swap_chain);
IDXGISwapChain *layer_get_swap_chain(struct layer *layer);

/* Does what ID3D11Debug's feature mask asks for after each draw, dispatch or clear. */
void layer_follow_work(struct d3d11_context *context);

/* These check the bindings alone, for ID3D11Debug. */
void layer_validate_draw(struct d3d11_context *context);
void layer_validate_dispatch(struct d3d11_context *context);

extern const struct ID3D11InfoQueue_methods layer_info_queue_vtable;
extern const struct IDXGIInfoQueue_methods layer_dxgi_info_queue_vtable;
