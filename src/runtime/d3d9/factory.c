/* SPDX-License-Identifier: MIT */

/* IDirect3D9Ex. There is one adapter, on which the HAL and the reference device are both Weft. */

#include "runtime/d3d9/device.h"

#include "runtime/d3d9/layer.h"

#include <stdlib.h>

#include "runtime/dxgi/objects.h"

static HRESULT
check_adapter(const char *method, UINT adapter, D3DDEVTYPE type)
{
   if (adapter)
      return api9_reject(D3DERR_INVALIDCALL, method,
                         "there is no adapter %u; GetAdapterCount gives 1", adapter);
   if (type == D3DDEVTYPE_SW)
      return api9_reject(D3DERR_NOTAVAILABLE, method, "no software device is registered");
   if (type < D3DDEVTYPE_HAL || type > D3DDEVTYPE_NULLREF)
      return api9_reject(D3DERR_INVALIDCALL, method, "there is no device type %u", type);
   return D3D_OK;
}

static HRESULT
check_query(const char *method, UINT adapter, const void *answer)
{
   return answer ? check_adapter(method, adapter, D3DDEVTYPE_HAL)
                 : api9_reject(D3DERR_INVALIDCALL, method, "an argument is null");
}

static HRESULT
available_if(bool condition)
{
   return condition ? D3D_OK : D3DERR_NOTAVAILABLE;
}

static HRESULT WINAPI
Factory_RegisterSoftwareDevice(IDirect3D9Ex *iface, void *initialize)
{
   return com_unimplemented("IDirect3D9::RegisterSoftwareDevice");
}

static UINT WINAPI
Factory_GetAdapterCount(IDirect3D9Ex *iface)
{
   return 1;
}

static HRESULT WINAPI
Factory_GetAdapterIdentifier(IDirect3D9Ex *iface, UINT adapter, DWORD flags,
                             D3DADAPTER_IDENTIFIER9 *identifier)
{
   const HRESULT result = check_query("GetAdapterIdentifier", adapter, identifier);

   if (result == D3D_OK) {
      *identifier = (D3DADAPTER_IDENTIFIER9){
         .Driver = "libweft.so",
         .Description = "Weft",
         .DeviceName = "\\\\.\\DISPLAY1",
         .DriverVersion.QuadPart = 1ll << 48,
         .VendorId = DXGI_ADAPTER_VENDOR,
         .DeviceIdentifier = {0x74666557, 9},
      };
   }
   return result;
}

static UINT WINAPI
Factory_GetAdapterModeCount(IDirect3D9Ex *iface, UINT adapter, D3DFORMAT format)
{
   return adapter ? 0 : api9_modes_list(format, 0, NULL);
}

static HRESULT WINAPI
Factory_EnumAdapterModes(IDirect3D9Ex *iface, UINT adapter, D3DFORMAT format, UINT index,
                         D3DDISPLAYMODE *mode)
{
   if (adapter || !mode || index >= api9_modes_list(format, index, mode)) {
      return api9_reject(D3DERR_INVALIDCALL, "EnumAdapterModes",
                         "adapter %u has no mode %u of format %s", adapter, index,
                         format_name(FORMAT_D3D9, format).text);
   }
   return D3D_OK;
}

static UINT WINAPI
Factory_GetAdapterModeCountEx(IDirect3D9Ex *iface, UINT adapter, const D3DDISPLAYMODEFILTER *filter)
{
   return filter && filter->ScanLineOrdering != D3DSCANLINEORDERING_INTERLACED
             ? Factory_GetAdapterModeCount(iface, adapter, filter->Format)
             : 0;
}

static HRESULT WINAPI
Factory_EnumAdapterModesEx(IDirect3D9Ex *iface, UINT adapter, const D3DDISPLAYMODEFILTER *filter,
                           UINT index, D3DDISPLAYMODEEX *mode)
{
   D3DDISPLAYMODE listed;

   if (!mode || index >= Factory_GetAdapterModeCountEx(iface, adapter, filter))
      return api9_reject(D3DERR_INVALIDCALL, "EnumAdapterModesEx", "there is no mode %u", index);

   api9_modes_list(filter->Format, index, &listed);
   *mode = api9_mode_extend(&listed);
   return D3D_OK;
}

static HRESULT WINAPI
Factory_GetAdapterDisplayMode(IDirect3D9Ex *iface, UINT adapter, D3DDISPLAYMODE *mode)
{
   const char *method = "GetAdapterDisplayMode";
   const HRESULT result = check_adapter(method, adapter, D3DDEVTYPE_HAL);

   return FAILED(result) ? result : api9_mode_get(method, mode);
}

static HRESULT WINAPI
Factory_GetAdapterDisplayModeEx(IDirect3D9Ex *iface, UINT adapter, D3DDISPLAYMODEEX *mode,
                                D3DDISPLAYROTATION *rotation)
{
   const char *method = "GetAdapterDisplayModeEx";
   const HRESULT result = check_adapter(method, adapter, D3DDEVTYPE_HAL);

   return FAILED(result) ? result : api9_mode_get_ex(method, mode, rotation);
}

static HRESULT WINAPI
Factory_CheckDeviceType(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type, D3DFORMAT display,
                        D3DFORMAT back_buffer, BOOL windowed)
{
   const HRESULT result = check_adapter("CheckDeviceType", adapter, type);

   if (windowed && back_buffer == D3DFMT_UNKNOWN)
      back_buffer = display;
   return FAILED(result) ? result
                         : available_if(api9_format_can_show(display, back_buffer, windowed));
}

static HRESULT
check_display(const char *method, UINT adapter, D3DDEVTYPE type, D3DFORMAT display)
{
   if (display == D3DFMT_UNKNOWN)
      return api9_reject(D3DERR_INVALIDCALL, method, "the adapter's format is unknown");

   const HRESULT result = check_adapter(method, adapter, type);

   return FAILED(result) ? result : available_if(api9_format_can_show(display, display, true));
}

static HRESULT WINAPI
Factory_CheckDeviceFormat(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type, D3DFORMAT display,
                          DWORD usage, D3DRESOURCETYPE resource, D3DFORMAT format)
{
   const HRESULT result = check_display("CheckDeviceFormat", adapter, type, display);

   if (resource < D3DRTYPE_SURFACE || resource > D3DRTYPE_CUBETEXTURE)
      return api9_reject(D3DERR_INVALIDCALL, "CheckDeviceFormat", "type %u is no image", resource);
   return FAILED(result) ? result : api9_format_check(format, resource, usage);
}

static HRESULT WINAPI
Factory_CheckDeviceMultiSampleType(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type,
                                   D3DFORMAT format, BOOL windowed, D3DMULTISAMPLE_TYPE samples,
                                   DWORD *quality_levels)
{
   const char *method = "CheckDeviceMultiSampleType";
   const HRESULT result = check_adapter(method, adapter, type);

   if (format == D3DFMT_UNKNOWN || samples > D3DMULTISAMPLE_16_SAMPLES)
      return api9_reject(D3DERR_INVALIDCALL, method, "the format or the sample type is unknown");
   if (quality_levels)
      *quality_levels = 1;
   return FAILED(result) ? result : available_if(api9_adapter_has_samples(format, samples));
}

static HRESULT WINAPI
Factory_CheckDepthStencilMatch(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type,
                               D3DFORMAT display, D3DFORMAT target, D3DFORMAT depth)
{
   const HRESULT result = check_adapter("CheckDepthStencilMatch", adapter, type);

   return FAILED(result)
             ? result
             : available_if(api9_format_operations(target) & FORMATOP_OFFSCREEN_RENDERTARGET &&
                            api9_format_is_depth(depth));
}

static HRESULT WINAPI
Factory_CheckDeviceFormatConversion(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type,
                                    D3DFORMAT source, D3DFORMAT destination)
{
   const HRESULT result = check_adapter("CheckDeviceFormatConversion", adapter, type);

   return FAILED(result) ? result : available_if(api9_format_converts(source, destination));
}

static HRESULT WINAPI
Factory_GetDeviceCaps(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type, D3DCAPS9 *caps)
{
   HRESULT result = check_query("GetDeviceCaps", adapter, caps);

   if (result == D3D_OK)
      result = check_adapter("GetDeviceCaps", adapter, type);
   if (result == D3D_OK) {
      *caps = *api9_adapter_caps();
      caps->DeviceType = type;
   }
   return result;
}

static HMONITOR WINAPI
Factory_GetAdapterMonitor(IDirect3D9Ex *iface, UINT adapter)
{
   struct desktop_monitor monitor;

   return !adapter && desktop_get_monitor(0, &monitor) ? monitor.handle : NULL;
}

static HRESULT WINAPI
Factory_GetAdapterLUID(IDirect3D9Ex *iface, UINT adapter, LUID *luid)
{
   const HRESULT result = check_query("GetAdapterLUID", adapter, luid);

   if (result == D3D_OK)
      *luid = DXGI_ADAPTER_LUID;
   return result;
}

static HRESULT WINAPI
Factory_CreateDevice(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type, HWND focus_window,
                     DWORD flags, D3DPRESENT_PARAMETERS *parameters, IDirect3DDevice9 **out)
{
   const D3DDEVICE_CREATION_PARAMETERS creation = {adapter, type, focus_window, flags};

   if (!out || !parameters)
      return api9_reject(D3DERR_INVALIDCALL, "CreateDevice", "an argument is null");

   const HRESULT result = check_adapter("CreateDevice", adapter, type);

   *out = NULL;
   return FAILED(result) ? result
                         : api9_device_create(com_object_of(iface), &creation, parameters, out);
}

static HRESULT WINAPI
Factory_CreateDeviceEx(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type, HWND focus_window,
                       DWORD flags, D3DPRESENT_PARAMETERS *parameters, D3DDISPLAYMODEEX *mode,
                       IDirect3DDevice9Ex **out)
{
   return Factory_CreateDevice(iface, adapter, type, focus_window, flags, parameters,
                               (IDirect3DDevice9 **)out);
}

static COM_VTABLE(IDirect3D9Ex, factory_methods, {
   COM_UNKNOWN_METHODS,
   .RegisterSoftwareDevice = Factory_RegisterSoftwareDevice,
   .GetAdapterCount = Factory_GetAdapterCount,
   .GetAdapterIdentifier = Factory_GetAdapterIdentifier,
   .GetAdapterModeCount = Factory_GetAdapterModeCount,
   .EnumAdapterModes = Factory_EnumAdapterModes,
   .GetAdapterDisplayMode = Factory_GetAdapterDisplayMode,
   .CheckDeviceType = Factory_CheckDeviceType,
   .CheckDeviceFormat = Factory_CheckDeviceFormat,
   .CheckDeviceMultiSampleType = Factory_CheckDeviceMultiSampleType,
   .CheckDepthStencilMatch = Factory_CheckDepthStencilMatch,
   .CheckDeviceFormatConversion = Factory_CheckDeviceFormatConversion,
   .GetDeviceCaps = Factory_GetDeviceCaps,
   .GetAdapterMonitor = Factory_GetAdapterMonitor,
   .CreateDevice = Factory_CreateDevice,
   .GetAdapterModeCountEx = Factory_GetAdapterModeCountEx,
   .EnumAdapterModesEx = Factory_EnumAdapterModesEx,
   .GetAdapterDisplayModeEx = Factory_GetAdapterDisplayModeEx,
   .CreateDeviceEx = Factory_CreateDeviceEx,
   .GetAdapterLUID = Factory_GetAdapterLUID,
});

static bool
is_extended(const struct com_object *object)
{
   return ((const struct api9_factory *)object)->extended;
}

static void
destroy_factory(struct com_object *object)
{
   free(object);
}

static const struct com_class factory_class = {
   "Direct3D 9 object",
   (const struct com_interface[]){
      {&IID_IDirect3D9, offsetof(struct api9_factory, face)},
      {&IID_IDirect3D9Ex, offsetof(struct api9_factory, face), is_extended},
      {NULL},
   },
   destroy_factory,
};

static HRESULT
create_factory(const char *method, bool extended, void **out)
{
   const HRESULT result = api9_adapter_init();

   *out = NULL;
   if (FAILED(result) && result != E_OUTOFMEMORY)
      return api9_reject(D3DERR_NOTAVAILABLE, method, "the driver failed with %#x", (UINT)result);

   struct api9_factory *factory = SUCCEEDED(result) ? malloc(sizeof(*factory)) : NULL;

   if (!factory)
      return api9_reject(E_OUTOFMEMORY, method, "out of memory");

   com_init(&factory->object, &factory_class, NULL);
   com_face_init(&factory->face, &factory->object, &factory_methods);
   factory->extended = extended;
   *out = &factory->face;
   return D3D_OK;
}

COM_EXPORT IDirect3D9 *WINAPI
Direct3DCreate9(UINT sdk_version)
{
   void *factory;

   if (sdk_version & API9_DEBUG_SDK_VERSION)
      api9_layer_request();
   create_factory("Direct3DCreate9", false, &factory);
   return factory;
}

COM_EXPORT HRESULT WINAPI
Direct3DCreate9Ex(UINT sdk_version, IDirect3D9Ex **out)
{
   if (sdk_version & API9_DEBUG_SDK_VERSION)
      api9_layer_request();
   if (!out)
      return api9_reject(D3DERR_INVALIDCALL, "Direct3DCreate9Ex", "the output is null");

   return create_factory("Direct3DCreate9Ex", true, (void **)out);
}
