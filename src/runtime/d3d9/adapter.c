/* SPDX-License-Identifier: MIT */

#include "runtime/d3d9/adapter.h"

#include "kernel/kernel.h"

static struct {
   bool ready;
   D3DCAPS9 caps;
   UINT format_count, query_count;
   FORMATOP formats[128];
   D3DDDIQUERYTYPE queries[32];
} adapter;

static HRESULT
query_driver(void)
{
   const D3DDDIARG_GETCAPS questions[] = {
      {D3DDDICAPS_GETD3D9CAPS, NULL, &adapter.caps, sizeof(adapter.caps)},
      {D3DDDICAPS_GETFORMATCOUNT, NULL, &adapter.format_count, sizeof(UINT)},
      {D3DDDICAPS_GETFORMATDATA, NULL, adapter.formats, sizeof(adapter.formats)},
      {D3DDDICAPS_GETD3DQUERYCOUNT, NULL, &adapter.query_count, sizeof(UINT)},
      {D3DDDICAPS_GETD3DQUERYDATA, NULL, adapter.queries, sizeof(adapter.queries)},
   };
   D3DDDI_ADAPTERFUNCS funcs;
   D3DDDIARG_OPENADAPTER open = {
      .hAdapter = &adapter,
      .Interface = 9,
      .pAdapterCallbacks = &kernel_adapter_callbacks,
      .pAdapterFuncs = &funcs,
   };

   HRESULT result = OpenAdapter(&open);

   if (FAILED(result))
      return result;

   for (size_t i = 0; i < COM_COUNT(questions) && SUCCEEDED(result); i++)
      result = funcs.pfnGetCaps(open.hAdapter, &questions[i]);
   funcs.pfnCloseAdapter(open.hAdapter);

   /* Programs test for this before they ask for a pure device, which here is like any other. */
   adapter.caps.DevCaps |= D3DDEVCAPS_PUREDEVICE;

   /* As on Windows, the ramp is the kernel's and not the driver's. */
   adapter.caps.Caps2 |= D3DCAPS2_FULLSCREENGAMMA;
   return result;
}

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
GUEST_FREE_IN_CHILD(mutex, PTHREAD_MUTEX_INITIALIZER);

HRESULT
api9_adapter_init(void)
{
   pthread_mutex_lock(&mutex);

   const HRESULT result = adapter.ready ? D3D_OK : query_driver();

   adapter.ready = SUCCEEDED(result);
   pthread_mutex_unlock(&mutex);
   return result;
}

const D3DCAPS9 *
api9_adapter_caps(void)
{
   return &adapter.caps;
}

bool
api9_adapter_has_query(D3DQUERYTYPE type)
{
   for (UINT i = 0; i < adapter.query_count; i++) {
      if (adapter.queries[i] == (D3DDDIQUERYTYPE)type)
         return true;
   }
   return false;
}

static FORMATOP
find_format(D3DFORMAT format)
{
   for (UINT i = 0; i < adapter.format_count; i++) {
      if (adapter.formats[i].Format == (D3DDDIFORMAT)format)
         return adapter.formats[i];
   }
   return (FORMATOP){0};
}

bool
api9_adapter_has_samples(D3DFORMAT format, D3DMULTISAMPLE_TYPE type)
{
   return type == D3DMULTISAMPLE_NONE ||
          (type <= D3DMULTISAMPLE_16_SAMPLES && find_format(format).BltMsTypes >> (type - 1) & 1);
}

UINT
api9_format_operations(D3DFORMAT format)
{
   return find_format(format).Operations;
}

static UINT
operation_of_type(D3DRESOURCETYPE type, DWORD usage)
{
   switch (type) {
   case D3DRTYPE_TEXTURE:
      return FORMATOP_TEXTURE;
   case D3DRTYPE_CUBETEXTURE:
      return FORMATOP_CUBETEXTURE;
   case D3DRTYPE_SURFACE:
      return usage & (D3DUSAGE_RENDERTARGET | D3DUSAGE_DEPTHSTENCIL) ? 0 : FORMATOP_OFFSCREENPLAIN;
   default:
      return FORMATOP_VOLUMETEXTURE;
   }
}

HRESULT
api9_format_check(D3DFORMAT format, D3DRESOURCETYPE type, DWORD usage)
{
   static const struct {
      DWORD usage;
      UINT needs, excludes;
   } rules[] = {
      {D3DUSAGE_RENDERTARGET, FORMATOP_OFFSCREEN_RENDERTARGET},
      {D3DUSAGE_DEPTHSTENCIL, FORMATOP_ZSTENCIL},
      {D3DUSAGE_DMAP, FORMATOP_DMAP},
      {D3DUSAGE_QUERY_LEGACYBUMPMAP, FORMATOP_BUMPMAP},
      {D3DUSAGE_QUERY_SRGBREAD, FORMATOP_SRGBREAD},
      {D3DUSAGE_QUERY_SRGBWRITE, FORMATOP_SRGBWRITE},
      {D3DUSAGE_QUERY_VERTEXTEXTURE, FORMATOP_VERTEXTEXTURE},
      {D3DUSAGE_QUERY_FILTER, 0, FORMATOP_NOFILTER},
      {D3DUSAGE_QUERY_WRAPANDMIP, 0, FORMATOP_NOTEXCOORDWRAPNORMIP},
      {D3DUSAGE_QUERY_POSTPIXELSHADER_BLENDING, FORMATOP_OFFSCREEN_RENDERTARGET,
       FORMATOP_NOALPHABLEND},
   };
   const UINT operations = api9_format_operations(format);
   const bool is_volume = type == D3DRTYPE_VOLUME || type == D3DRTYPE_VOLUMETEXTURE;
   UINT needed = operation_of_type(type, usage), excluded = 0;

   for (size_t i = 0; i < COM_COUNT(rules); i++) {
      if (usage & rules[i].usage) {
         needed |= rules[i].needs;
         excluded |= rules[i].excludes;
      }
   }
   if (needed & ~operations || excluded & operations ||
       (is_volume && usage & (D3DUSAGE_RENDERTARGET | D3DUSAGE_DEPTHSTENCIL)) ||
       (usage & D3DUSAGE_DMAP && type != D3DRTYPE_TEXTURE) ||
       (needed & FORMATOP_OFFSCREENPLAIN && usage & D3DUSAGE_QUERY_SRGBWRITE))
      return D3DERR_NOTAVAILABLE;

   return usage & D3DUSAGE_AUTOGENMIPMAP && (is_volume || !(operations & FORMATOP_AUTOGENMIPMAP))
             ? D3DOK_NOAUTOGEN
             : D3D_OK;
}

bool
api9_format_converts(D3DFORMAT source, D3DFORMAT destination)
{
   return source == destination ||
          (api9_format_operations(source) & FORMATOP_CONVERT_TO_ARGB &&
           api9_format_operations(destination) & FORMATOP_MEMBEROFGROUP_ARGB);
}

D3DFORMAT
api9_format_without_alpha(D3DFORMAT format)
{
   return format == D3DFMT_A8R8G8B8   ? D3DFMT_X8R8G8B8
          : format == D3DFMT_A1R5G5B5 ? D3DFMT_X1R5G5B5
                                      : format;
}

bool
api9_format_can_show(D3DFORMAT display, D3DFORMAT back_buffer, bool windowed)
{
   if (!windowed)
      return api9_format_without_alpha(back_buffer) == display && api9_modes_list(display, 0, NULL);
   return format_is(FORMAT_D3D9, display, FORMAT_DESKTOP) &&
          format_is(FORMAT_D3D9, back_buffer, FORMAT_WINDOW) &&
          api9_format_converts(back_buffer, display);
}

static D3DDISPLAYMODE
mode_in_format(struct desktop_mode mode, D3DFORMAT format)
{
   return (D3DDISPLAYMODE){mode.width, mode.height, mode.refresh_Hz, format};
}

/* The monitor keeps its depth, and frames of any display format are converted to that. */
UINT
api9_modes_list(D3DFORMAT format, UINT index, D3DDISPLAYMODE *mode)
{
   struct desktop_mode modes[DESKTOP_MAX_MODES];
   const UINT count =
      api9_format_operations(format) & FORMATOP_DISPLAYMODE ? desktop_get_modes(0, modes) : 0;

   if (mode && index < count)
      *mode = mode_in_format(modes[index], format);
   return count;
}

D3DDISPLAYMODEEX
api9_mode_extend(const D3DDISPLAYMODE *mode)
{
   return (D3DDISPLAYMODEEX){
      sizeof(D3DDISPLAYMODEEX), mode->Width,  mode->Height,
      mode->RefreshRate,        mode->Format, D3DSCANLINEORDERING_PROGRESSIVE};
}

HRESULT
api9_mode_get(const char *method, D3DDISPLAYMODE *mode)
{
   if (!mode)
      return api9_reject(D3DERR_INVALIDCALL, method, "the mode is null");

   *mode = mode_in_format(desktop_get_mode(0), API9_DESKTOP_FORMAT);
   return D3D_OK;
}

HRESULT
api9_mode_get_ex(const char *method, D3DDISPLAYMODEEX *mode, D3DDISPLAYROTATION *rotation)
{
   const D3DDISPLAYMODE current = mode_in_format(desktop_get_mode(0), API9_DESKTOP_FORMAT);

   if (mode && mode->Size != sizeof(*mode))
      return api9_reject(D3DERR_INVALIDCALL, method, "the mode's Size is %u, not %zu", mode->Size,
                         sizeof(*mode));

   if (rotation)
      *rotation = D3DDISPLAYROTATION_IDENTITY;
   if (mode)
      *mode = api9_mode_extend(&current);
   return D3D_OK;
}
