/* SPDX-License-Identifier: MIT */

/* One device serves Direct3D 10, 10.1 and 11, and so does each of its children. */

#pragma once

#include "runtime/com/com.h"

#include <d3d10_1.h>
#include <d3d11_4.h>

#include "d3d11_methods.h"
#include "runtime/com/annotation.h"
#include "weft/weft_d3d11.h"

/*
 * A face of a device or a context. Direct3D 10's device has the methods of both, most with the same
 * parameters, so a method that starts from its port can sit in either API's vtable.
 */
struct d3d11_port {
   struct com_face face;
   struct d3d11_device *device;
   struct d3d11_context *context;
   bool is_d3d10;
   bool is_inactive; /* the context state belongs to the other API */
};

/* What the driver offers at its highest level. */
struct d3d11_caps {
   D3D11DDI_SHADER_CAPS shader;
   D3D11_DDI_SHADER_MIN_PRECISION_SUPPORT_DATA precision;
   D3DWDDM1_3DDI_D3D11_OPTIONS_DATA1 options1;
   D3DWDDM2_0DDI_D3D11_OPTIONS2_DATA options2;
   D3DWDDM2_0DDI_D3D11_OPTIONS3_DATA options3;
   D3DWDDM2_0DDI_MEMORY_ARCHITECTURE_CAPS memory;
   D3DWDDM2_0DDI_TEXTURE_LAYOUT_CAPS layout;
   D3DWDDM2_0DDI_GPUVA_CAPS_DATA addresses;
};

struct d3d11_device {
   struct com_object object;
   struct d3d11_port d3d11, d3d10;
   struct com_face dxgi, multithread;

   /* The layer is NULL without the debug layer, and the methods are then d3d11_methods. */
   struct layer *layer;
   const struct d3d11_methods *methods;
   struct com_face debug, d3d10_debug, info_queue;

   struct weft_device *driver;
   const D3DWDDM2_0DDI_DEVICEFUNCS *funcs;
   struct annotator annotator;
   struct d3d11_caps caps;
   IDXGIAdapter *adapter;
   struct d3d11_context *immediate;

   D3D10DDI_HQUERY idle_query; /* for Signal, which creates it */

   UINT flags;
   bool made_for_d3d10;

   /* CreateDeviceContextState raises both, on any thread. */
   _Atomic D3D_FEATURE_LEVEL level;
   atomic_bool offers_d3d10;

   _Atomic HRESULT removed_reason; /* S_OK while the device works */
   atomic_bool announces_removal;  /* the program has registered an event for it */

   UINT exception_mode, frame_latency;
   INT thread_priority;
   const struct d3d11_present *present; /* the one in progress */

   pthread_mutex_t states_lock;
   void *states; /* a tsearch() tree of the state objects, which does not hold them */
};

extern const struct com_class d3d11_device_class;

/* The level must exist. The device has one reference. */
HRESULT d3d11_device_create(IDXGIAdapter *adapter, UINT flags, D3D_FEATURE_LEVEL level,
                            bool for_d3d10, struct d3d11_device **out);

void d3d11_read_caps(struct d3d11_device *device);

/* The first of the levels that Weft has, or 0 if there is none. */
D3D_FEATURE_LEVEL d3d11_choose_level(const D3D_FEATURE_LEVEL *levels, UINT count);

/* What the entry points of both APIs come to. The adapter and the swap chain's place may be NULL.
 */
HRESULT d3d11_create_with_swap_chain(IDXGIAdapter *adapter, UINT flags, D3D_FEATURE_LEVEL level,
                                     bool for_d3d10, const DXGI_SWAP_CHAIN_DESC *desc,
                                     IDXGISwapChain **swap_chain, struct d3d11_device **device);

/* Explains the driver's last failure as that of the method, and returns its code. */
HRESULT d3d11_driver_failed(const char *method);

/* For the driver's failure in a method that returns nothing. */
void d3d11_report_failure(void *device, const char *method, HRESULT result, const char *text);

/* Tells the user why, the first time. From then on the device hands out no results. */
void d3d11_device_remove(struct d3d11_device *device, HRESULT reason, const char *method,
                         const char *text);

/* The first member of whatever a device creates. */
struct d3d11_child {
   struct com_object object;
   struct com_face d3d11, d3d10;
   struct d3d11_device *device; /* held */
   void *handle;                /* the driver's; may be NULL */
};

/* Returns a zeroed object of that size with one reference, or NULL. */
void *d3d11_child_create(struct d3d11_device *device, size_t size_B, const struct com_class *class,
                         const void *d3d11_vtable, const void *d3d10_vtable);

/* The end, or all, of each class's destructor. */
void d3d11_child_destroy(struct com_object *object);

/* The face that suits the port, with a new reference; NULL for NULL. */
void *d3d11_child_give(const struct d3d11_port *port, void *child);

/*
 * Ends a Create method, and the child's first reference with it unless the program gets that. With
 * no place for the result, the program only asked whether its arguments are valid.
 */
HRESULT d3d11_child_return(const struct d3d11_port *port, void *child, void **out);

/* The same just after asking the driver for the handle, which is NULL if the driver refused. */
HRESULT d3d11_child_finish(const struct d3d11_port *port, const char *method, void *child,
                           void *handle, void **out);

static inline void
d3d11_clear_result(void **out)
{
   if (out)
      *out = NULL;
}

void WINAPI d3d11_child_GetDevice(void *face, void **device);

/* These tell a trace of a debug name, and of the names in a shader's valid container. */
HRESULT WINAPI d3d11_child_SetPrivateData(void *face, REFGUID guid, UINT size_B, const void *data);
void d3d11_send_shader_names(const struct d3d11_child *shader, const void *container);

#define D3D11_CHILD_METHODS                                   \
   COM_UNKNOWN_METHODS, .GetPrivateData = com_GetPrivateData, \
      .SetPrivateData = d3d11_child_SetPrivateData,           \
      .SetPrivateDataInterface = com_SetPrivateDataInterface, .GetDevice = d3d11_child_GetDevice

/* The vtables of a child with no methods of its own. */
extern const struct ID3D11DeviceChild_methods d3d11_child_vtable;
extern const struct ID3D10DeviceChild_methods d3d10_child_vtable;

/* Rows of a child's table of interfaces. */
#define D3D11_ROW(name)  {&IID_ID3D11##name, offsetof(struct d3d11_child, d3d11)}
#define D3D10_ROW(name)  {&IID_ID3D10##name, offsetof(struct d3d11_child, d3d10)}
#define D3D11_ROWS(name) D3D11_ROW(name), D3D10_ROW(name)

/* The three large vtables, which the first device gathers from every file. */
struct d3d11_methods {
   struct ID3D11Device5_methods device;
   struct ID3D11DeviceContext4_methods context;
   struct ID3D10Device1_methods d3d10;
};

/* The second has the methods that a context state has turned off. */
extern struct d3d11_methods d3d11_methods, d3d11_inactive;

#define D3D11_ADD_TO_device(slot, function)  COM_METHOD(ID3D11Device5, slot, function)
#define D3D11_ADD_TO_context(slot, function) COM_METHOD(ID3D11DeviceContext4, slot, function)
#define D3D11_ADD_TO_d3d10(slot, function)   COM_METHOD(ID3D10Device1, slot, function)

/* These put a function in one of the three: in any slot, in that of its name, and in 10's too. */
#define D3D11_ADD_AS(table, slot, function) D3D11_ADD_TO_##table(slot, function)
#define D3D11_ADD(table, name)              D3D11_ADD_AS(table, name, name)
#define D3D11_BOTH(table, name) \
   D3D11_ADD(table, name);      \
   D3D11_ADD(d3d10, name)

extern const struct IDXGIDevice4_methods d3d11_dxgi_device_vtable;
