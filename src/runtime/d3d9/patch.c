/* SPDX-License-Identifier: MIT */

/* Patches. The driver keeps those that have a handle, and a tree here says which it has. */

#include "runtime/d3d9/layer.h"
#include "runtime/d3d9/shader.h"

#include <search.h>
#include <stdlib.h>

#include "format/patch.h"

struct kept_patch {
   UINT handle, sides;
};

static int
compare_patches(const void *a, const void *b)
{
   const struct kept_patch *left = a, *right = b;

   return (left->handle > right->handle) - (left->handle < right->handle);
}

static struct kept_patch *
find_patch(const struct api9_device *device, UINT handle)
{
   struct kept_patch **node =
      tfind(&(struct kept_patch){handle}, &device->patches, compare_patches);

   return node ? *node : NULL;
}

static HRESULT
keep_patch(struct api9_device *device, UINT handle, UINT sides)
{
   struct kept_patch *patch = find_patch(device, handle);

   if (!patch) {
      patch = malloc(sizeof(*patch));
      if (!patch)
         return api9_out_of_memory(device);

      patch->handle = handle;
      if (!tsearch(patch, &device->patches, compare_patches)) {
         free(patch);
         return api9_out_of_memory(device);
      }
   }

   patch->sides = sides;
   return D3D_OK;
}

static void
delete_patch(struct api9_device *device, struct kept_patch *patch)
{
   device->ddi->pfnSetRenderState(device->handle,
                                  &(D3DDDIARG_RENDERSTATE){D3DDDIRS_DELETERTPATCH, patch->handle});
   tdelete(patch, &device->patches, compare_patches);
   free(patch);
}

void
api9_patches_remove(struct api9_device *device)
{
   while (device->patches)
      delete_patch(device, *(struct kept_patch **)device->patches);
}

static bool
has_tangents(const struct api9_declaration *declaration)
{
   for (UINT i = 0; i < declaration->count; i++) {
      const BYTE method = declaration->elements[i].Method;

      if (method == D3DDECLMETHOD_PARTIALU || method == D3DDECLMETHOD_PARTIALV)
         return true;
   }
   return false;
}

/* Without a shape, the patch is one that was kept. */
static HRESULT
prepare_patch(struct api9_device *device, UINT handle, UINT sides, const struct patch_shape *shape)
{
   const struct kept_patch *kept = find_patch(device, handle);
   const char *fault = shape ? patch_shape_fault(shape) : NULL;

   if (fault)
      return api9_invalid(device, "%s", fault);
   if (!shape && (!kept || kept->sides != sides))
      return api9_invalid(
         device, "there is no description, and no patch of this kind has handle %u", handle);

   const HRESULT result = api9_draw_prepare(device);
   if (FAILED(result))
      return result;

   /* "Tessellation" */
   if (shape && sides == 3 && has_tangents(device->state.declaration))
      return api9_invalid(device, "PARTIALU and PARTIALV are for rectangular patches");

   if (device->layer)
      api9_layer_check_draw(device, NULL, false, NULL);
   api9_target_warn(device);
   return shape && handle ? keep_patch(device, handle, sides) : D3D_OK;
}

static HRESULT WINAPI
Device_DrawRectPatch(IDirect3DDevice9Ex *iface, UINT handle, const float *segments,
                     const D3DRECTPATCH_INFO *given)
{
   API9_DEVICE_METHOD(iface);
   const D3DDDIRECTPATCH_INFO *info = (const D3DDDIRECTPATCH_INFO *)given;
   const struct patch_shape shape = info ? patch_shape_of_rectangle(info) : (struct patch_shape){0};
   HRESULT result = prepare_patch(device, handle, 4, info ? &shape : NULL);

   if (SUCCEEDED(result))
      result = device->ddi->pfnDrawRectPatch(device->handle, &(D3DDDIARG_DRAWRECTPATCH){handle},
                                             info, segments);
   return api9_result(device, result);
}

static HRESULT WINAPI
Device_DrawTriPatch(IDirect3DDevice9Ex *iface, UINT handle, const float *segments,
                    const D3DTRIPATCH_INFO *given)
{
   API9_DEVICE_METHOD(iface);
   const D3DDDITRIPATCH_INFO *info = (const D3DDDITRIPATCH_INFO *)given;
   const struct patch_shape shape = info ? patch_shape_of_triangle(info) : (struct patch_shape){0};
   HRESULT result = prepare_patch(device, handle, 3, info ? &shape : NULL);

   if (SUCCEEDED(result))
      result = device->ddi->pfnDrawTriPatch(device->handle, &(D3DDDIARG_DRAWTRIPATCH){handle}, info,
                                            segments);
   return api9_result(device, result);
}

static HRESULT WINAPI
Device_DeletePatch(IDirect3DDevice9Ex *iface, UINT handle)
{
   API9_DEVICE_METHOD(iface);
   struct kept_patch *patch = find_patch(device, handle);

   if (!patch)
      return api9_invalid(device, "there is no patch %u", handle);

   delete_patch(device, patch);
   return D3D_OK;
}

static HRESULT WINAPI
Device_SetNPatchMode(IDirect3DDevice9Ex *iface, float segments)
{
   API9_DEVICE_METHOD(iface);
   return api9_state_set(device, api9_slot(API9_PATCH_SEGMENTS, 0), &segments);
}

static float WINAPI
Device_GetNPatchMode(IDirect3DDevice9Ex *iface)
{
   API9_DEVICE_METHOD(iface);
   return device->state.patch_segments;
}

API9_ADD(DrawRectPatch);
API9_ADD(DrawTriPatch);
API9_ADD(DeletePatch);
API9_ADD(SetNPatchMode);
API9_ADD(GetNPatchMode);
