/* SPDX-License-Identifier: MIT */

/* The vtables of a device with the layer, and what all checks share. */

#include "runtime/layer/check.h"

#include <string.h>

#include "shader/sm4/tokens.h"

static struct d3d11_methods checks, wrappers;

/* Of the calls that need no check, these have an identifier for their rejection. */
static enum layer_id
usual_suspect(const char *method)
{
#define ROW(method, name) {#method, ID(name)}
   static const struct {
      const char *method;
      enum layer_id id;
   } rows[] = {
      ROW(CheckFeatureSupport, DEVICE_CHECKFEATURESUPPORT_INVALIDARG_RETURN),
      ROW(CheckMultisampleQualityLevels1, CHECKMULTISAMPLEQUALITYLEVELS_INVALIDFLAGS),
      ROW(CopyTileMappings, COPYTILEMAPPINGS_INVALID_PARAMETER),
      ROW(CopyTiles, COPYTILES_INVALID_PARAMETER),
      ROW(CreateCounter, CREATECOUNTER_OUTOFRANGE_COUNTER),
      ROW(GetResourceTiling, GETRESOURCETILING_NONTILED_RESOURCE),
      ROW(OpenSharedResource, DEVICE_OPEN_SHARED_RESOURCE_INVALIDARG_RETURN),
      ROW(OpenSharedResource1, DEVICE_OPEN_SHARED_RESOURCE_INVALIDARG_RETURN),
      ROW(OpenSharedResourceByName, DEVICE_OPEN_SHARED_RESOURCE_INVALIDARG_RETURN),
      ROW(ResizeTilePool, RESIZETILEPOOL_INVALID_PARAMETER),
      ROW(SetExceptionMode, SETEXCEPTIONMODE_UNRECOGNIZEDFLAGS),
      ROW(SetTextFilterSize, DEVICE_SETTEXTFILTERSIZE_INVALIDDIMENSIONS),
      ROW(SwapDeviceContextState, SWAPDEVICECONTEXTSTATE_NOTSUPPORTED),
      ROW(TiledResourceBarrier, TILEDRESOURCEBARRIER_INVALID_PARAMETER),
      ROW(UpdateTileMappings, UPDATETILEMAPPINGS_INVALID_PARAMETER),
      ROW(UpdateTiles, UPDATETILES_INVALID_PARAMETER),
   };

   for (size_t i = 0; i < COM_COUNT(rows); i++) {
      if (!strcmp(rows[i].method, method))
         return rows[i].id;
   }
   return ID(UNKNOWN);
}

enum layer_id
layer_suspect_of(const struct layer_call *call)
{
   return call->suspect ? call->suspect : usual_suspect(call->method);
}

/* The context that a call through this port must not share with another thread. */
static struct d3d11_context *
context_of(const struct d3d11_port *port)
{
   const struct d3d11_device *device = port->device;

   return port != &device->d3d11 || device->flags & D3D11_CREATE_DEVICE_SINGLETHREADED
             ? port->context
             : NULL;
}

/* A method that a context state has turned off gets no check. */
#define WRAPPER(table, Interface, slot)                                                      \
   static Interface##_##slot##_RESULT WINAPI table##_##slot(Interface##_##slot##_PARAMETERS) \
   {                                                                                         \
      struct d3d11_port *port = This.as_1;                                                   \
      const struct d3d11_methods *next =                                                     \
         port->is_inactive && d3d11_inactive.table.slot != d3d11_methods.table.slot          \
            ? &d3d11_inactive                                                                \
         : checks.table.slot ? &checks                                                       \
                             : &d3d11_methods;                                               \
      LAYER_CALL(port->device->layer, context_of(port), #slot);                              \
      return next->table.slot(port Interface##_##slot##_REST);                               \
   }

#define DEVICE_WRAPPER(Interface, slot)  WRAPPER(device, Interface, slot)
#define CONTEXT_WRAPPER(Interface, slot) WRAPPER(context, Interface, slot)
#define D3D10_WRAPPER(Interface, slot)   WRAPPER(d3d10, Interface, slot)
#define DEVICE_SLOT(Interface, slot)     wrappers.device.slot = device_##slot;
#define CONTEXT_SLOT(Interface, slot)    wrappers.context.slot = context_##slot;
#define D3D10_SLOT(Interface, slot)      wrappers.d3d10.slot = d3d10_##slot;

ID3D11Device5_EACH(DEVICE_WRAPPER);
ID3D11DeviceContext4_EACH(CONTEXT_WRAPPER);
ID3D10Device1_EACH(D3D10_WRAPPER);

/* Any thread may call these, and the last Release frees the layer. */
#define UNWRAP(table, slot) wrappers.table.slot = d3d11_methods.table.slot
#define UNWRAP_OBJECT(table)                                                     \
   UNWRAP(table, QueryInterface), UNWRAP(table, AddRef), UNWRAP(table, Release), \
      UNWRAP(table, GetPrivateData), UNWRAP(table, SetPrivateData),              \
      UNWRAP(table, SetPrivateDataInterface)

static void
gather(void)
{
   ID3D11Device5_EACH(DEVICE_SLOT);
   ID3D11DeviceContext4_EACH(CONTEXT_SLOT);
   ID3D10Device1_EACH(D3D10_SLOT);
   UNWRAP_OBJECT(device);
   UNWRAP_OBJECT(context);
   UNWRAP_OBJECT(d3d10);
   UNWRAP(context, GetDevice);
   UNWRAP(context, GetType);
   UNWRAP(context, GetContextFlags);

   layer_add_access_checks(&checks);
   layer_add_bind_checks(&checks);
   layer_add_clear_checks(&checks);
   layer_add_copy_checks(&checks);
   layer_add_draw_checks(&checks);
   layer_add_layout_checks(&checks);
   layer_add_map_checks(&checks);
   layer_add_output_checks(&checks);
   layer_add_query_checks(&checks);
   layer_add_shader_checks(&checks);
}

const struct d3d11_methods *
layer_methods(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, gather);
   return &wrappers;
}

static enum layer_id
corrupted(unsigned parameter)
{
   static const enum layer_id ids[] = {ID(CORRUPTED_PARAMETER1),
                                       ID(CORRUPTED_PARAMETER2),
                                       ID(CORRUPTED_PARAMETER3),
                                       ID(CORRUPTED_PARAMETER4),
                                       ID(UNKNOWN),
                                       ID(CORRUPTED_PARAMETER6)};

   return ids[parameter - 1];
}

bool
layer_check_pointer(const void *pointer, unsigned parameter)
{
   return CHECK_ID(pointer, corrupted(parameter), NULL, "parameter %u must not be null", parameter);
}

void *
layer_optional(const struct d3d11_port *port, const void *face, unsigned parameter)
{
   struct d3d11_child *child = com_object_of(face);

   return CHECK_ID(!child || child->device == port->device, corrupted(parameter), child,
                   "another device created it. An object works only with its own device")
             ? child
             : NULL;
}

void *
layer_required(const struct d3d11_port *port, const void *face, unsigned parameter)
{
   return layer_check_pointer(face, parameter) ? layer_optional(port, face, parameter) : NULL;
}

/* Asking the driver takes a round trip in a DLL. */
struct layer_format
layer_format(struct d3d11_device *device, DXGI_FORMAT format)
{
   union {
      uint64_t bits;
      struct layer_format facts;
   } entry = {0};

   if ((UINT)format >= LAYER_FORMATS)
      return entry.facts;
   entry.bits = atomic_load_explicit(&device->layer->formats[format], memory_order_relaxed);
   if (!entry.facts.is_known) {
      entry.facts = (struct layer_format){
         d3d11_format_support(device, format), layer_type_of(FORMAT(format)),
         d3d11_format_support2(device, format) & D3D11_FORMAT_SUPPORT2_OUTPUT_MERGER_LOGIC_OP,
         true};
      device->layer->formats[format] = entry.bits;
   }
   return entry.facts;
}

const char *
layer_signature_numbers(unsigned signature_type)
{
   return layer_numbers(signature_type == SIGNATURE_UINT  ? SM4_RETURN_UINT
                        : signature_type == SIGNATURE_INT ? SM4_RETURN_SINT
                                                          : SM4_RETURN_FLOAT);
}

void
layer_check_pitches(enum layer_id id, const void *object, struct format_image image,
                    UINT row_pitch_B, UINT slice_pitch_B)
{
   const struct format_block block = image.format->block;

   if (!block.size_B)
      return;

   const uint64_t row_B = ((uint64_t)image.width + block.width - 1) / block.width * block.size_B;
   const UINT rows = (image.height + block.height - 1) / block.height;
   const uint64_t slice_B = (uint64_t)row_pitch_B * (rows - 1) + row_B;

   if (CHECK_ID(
          rows <= 1 || row_pitch_B >= row_B, id, object,
          "the data's row pitch is %u bytes, but a row has %llu. The pitch is the distance in "
          "bytes from one row to the next",
          row_pitch_B, (unsigned long long)row_B))
      CHECK_ID(image.depth <= 1 || slice_pitch_B >= slice_B, id, object,
               "the data's slice pitch is %u bytes, but a slice has %llu", slice_pitch_B,
               (unsigned long long)slice_B);
}
