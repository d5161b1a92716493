/* SPDX-License-Identifier: MIT */

/*
 * Names and events go to the trace, if there is one. The functions answer as on Windows while no
 * profiler listens, since some games refuse to run under one.
 */

#include "runtime/d3d9/resource.h"

static atomic_int event_depth;

void
api9_resource_send_name(struct api9_resource *resource, REFGUID guid)
{
   struct api9_device *device = resource->child.device;
   struct api9_image *image =
      resource->type < D3DRTYPE_VERTEXBUFFER ? (struct api9_image *)resource : NULL;
   struct annotation_text name;

   if (!device->annotator.funcs || (guid && !annotation_read_name(guid, NULL, 0, &name)))
      return;

   /* A lone surface has its own private data. A texture with no name takes its top level's. */
   if (!annotation_find_name(&resource->child.object, &name) &&
       !(image && annotation_find_name(&image->surfaces[0].private_data, &name)))
      return;

   COM_LOCKED(&device->lock);

   /* Of a texture's two resources, the name goes to the one that is sampled. */
   HANDLE handle = !image ? ((struct api9_buffer *)resource)->handle
                   : image->video || resource->pool == D3DPOOL_MANAGED ? image->video
                                                                       : image->system;

   if (handle)
      device->annotator.funcs->pfnSetName(device->handle, handle, name.size_B, name.bytes);
}

COM_EXPORT int WINAPI
D3DPERF_BeginEvent(D3DCOLOR color, const WCHAR *name)
{
   annotation_send_to_any(ANNOTATION_BEGIN, name);
   return event_depth++;
}

COM_EXPORT int WINAPI
D3DPERF_EndEvent(void)
{
   annotation_send_to_any(ANNOTATION_END, NULL);
   return --event_depth;
}

COM_EXPORT DWORD WINAPI
D3DPERF_GetStatus(void)
{
   return 0;
}

COM_EXPORT BOOL WINAPI
D3DPERF_QueryRepeatFrame(void)
{
   return FALSE;
}

COM_EXPORT void WINAPI
D3DPERF_SetMarker(D3DCOLOR color, const WCHAR *name)
{
   annotation_send_to_any(ANNOTATION_MARKER, name);
}

COM_EXPORT void WINAPI
D3DPERF_SetOptions(DWORD options)
{
}

COM_EXPORT void WINAPI
D3DPERF_SetRegion(D3DCOLOR color, const WCHAR *name)
{
   annotation_send_to_any(ANNOTATION_MARKER, name);
}
