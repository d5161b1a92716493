/* SPDX-License-Identifier: MIT */

#include "runtime/d3d10_11/swap.h"

#include "client/d3d10.h"
#include "runtime/d3d10_11/context.h"
#include "runtime/d3d10_11/format.h"
#include "runtime/d3d10_11/queue.h"
#include "runtime/layer/create.h"

struct com_object *
d3d11_device_cast(IUnknown *unknown)
{
   return com_cast(unknown, &d3d11_device_class);
}

D3D_FEATURE_LEVEL
d3d11_device_level(const struct com_object *device)
{
   return ((const struct d3d11_device *)device)->level;
}

HRESULT
d3d11_device_check_not_removed(const struct com_object *device)
{
   return ((const struct d3d11_device *)device)->removed_reason ? DXGI_ERROR_DEVICE_REMOVED : S_OK;
}

bool
d3d11_device_is_stalled(const struct com_object *device)
{
   struct d3d11_context *context = ((const struct d3d11_device *)device)->immediate;
   COM_LOCKED(&context->lock);

   return d3d11_is_stalled(context);
}

HRESULT
d3d11_back_buffer_create(struct com_object *object, struct com_object *swap_chain,
                         const char *method, const D3D11_TEXTURE2D_DESC *texture, DXGI_USAGE usage,
                         struct com_object **buffer)
{
   const struct d3d11_resource_desc desc = {D3D11_SURFACE(texture), .bind = texture->BindFlags,
                                            .misc = texture->MiscFlags};
   struct d3d11_device *device = (struct d3d11_device *)object;
   struct d3d11_resource *resource;
   LAYER_CALL(device->layer, NULL, method);

   if (device->layer)
      layer_check_resource(device, desc.dimension, &desc, NULL);
   if (!(d3d11_format_support(device, desc.format) & D3D11_FORMAT_SUPPORT_DISPLAY))
      return com_reject(E_INVALIDARG, method, "the device cannot display format %s",
                        format_name(FORMAT_DXGI, desc.format).text);

   const HRESULT result =
      d3d11_resource_create(device, &desc, NULL, usage | DXGI_USAGE_BACK_BUFFER, &resource);

   if (resource) {
      *buffer = &resource->child.object;
      com_hold(*buffer);
      com_unref(*buffer);
      (*buffer)->parent = swap_chain;
   }
   return result;
}

bool
d3d11_back_buffer_is_referenced(const struct com_object *buffer)
{
   return buffer->references || ((const struct d3d11_resource *)buffer)->referenced_views;
}

void
d3d11_back_buffer_destroy(struct com_object *buffer)
{
   /* A view may keep it, and hand it out again. */
   if (buffer && !buffer->references)
      buffer->parent = &((struct d3d11_child *)buffer)->device->object;
   com_drop(buffer);
}

/* The rectangle is the destination's, and its source lies back along the offset. */
static void
copy_rect(struct d3d11_resource *to, struct d3d11_resource *from, const RECT *rect, POINT offset)
{
   const D3D10_DDI_BOX box = {rect->left - offset.x,  rect->top - offset.y,    0,
                              rect->right - offset.x, rect->bottom - offset.y, 1};

   D3D11_SUBMIT(to->child.device->immediate, CopySubresourceRegion, .to = {to->child.handle},
                .from = {from->child.handle}, .x = rect->left, .y = rect->top, .box = &box);
}

HRESULT
d3d11_back_buffer_complete(struct com_object *buffer, struct com_object *previous,
                           const DXGI_PRESENT_PARAMETERS *parameters)
{
   struct d3d11_resource *new = (struct d3d11_resource *)buffer, *frame;
   struct d3d11_resource *old = (struct d3d11_resource *)previous;
   struct d3d11_context *context = new->child.device->immediate;
   const HRESULT result = d3d11_resource_create(new->child.device, &new->desc, NULL, 0, &frame);

   if (FAILED(result))
      return result;

   /* These copies are not the program's, so its predicate has no say. */
   COM_LOCKED(&context->lock);
   d3d11_catch_up(context);
   D3D11_SUBMIT(context, SetPredication, .predicate = {NULL});
   D3D11_SUBMIT(context, CopyResource, .to = {frame->child.handle}, .from = {old->child.handle});
   if (parameters->pScrollRect && parameters->pScrollOffset)
      copy_rect(frame, old, parameters->pScrollRect, *parameters->pScrollOffset);
   for (UINT i = 0; i < parameters->DirtyRectsCount; i++)
      copy_rect(frame, new, &parameters->pDirtyRects[i], (POINT){0});
   D3D11_SUBMIT(context, CopyResource, .to = {new->child.handle}, .from = {frame->child.handle});
   d3d11_emit_predicate(context);
   com_unref(&frame->child.object);
   return S_OK;
}

static HRESULT
show(const struct d3d11_resource *frame, const struct d3d11_present *present)
{
   struct d3d11_device *device = frame->child.device;
   struct kernel *kernel = &((struct client_device *)device->driver)->kernel;
   const struct d3d11_ramp *ramp = present->ramp;

   if (ramp)
      kernel->gamma = (struct kernel_gamma){{ramp->red, ramp->green, ramp->blue}};
   device->present = present;

   const HRESULT result = device->driver->dxgi.pfnPresent(&(DXGI_DDI_ARG_PRESENT){
      .hDevice = (DXGI_DDI_HDEVICE)device->driver->handle.pDrvPrivate,
      .hSurfaceToPresent = (DXGI_DDI_HRESOURCE)frame->child.handle,
      .Flags.Blt = 1,
      .FlipInterval = present->interval,
   });

   device->present = NULL;
   kernel->gamma = (struct kernel_gamma){{NULL}};
   return result;
}

static HRESULT
show_turned(const struct d3d11_resource *frame, const struct d3d11_present *present)
{
   struct d3d11_device *device = frame->child.device;
   struct d3d11_resource_desc desc = frame->desc;
   struct d3d11_resource *turned;

   desc.bind = D3D11_BIND_RENDER_TARGET;
   desc.misc = 0;
   if (present->rotation != DXGI_MODE_ROTATION_ROTATE180) {
      desc.width = frame->desc.height;
      desc.height = frame->desc.width;
   }

   HRESULT result = d3d11_resource_create(device, &desc, NULL, DXGI_USAGE_BACK_BUFFER, &turned);

   if (FAILED(result))
      return result;

   result = device->driver->dxgi.pfnBlt(&(DXGI_DDI_ARG_BLT){
      .hDevice = (DXGI_DDI_HDEVICE)device->driver->handle.pDrvPrivate,
      .hDstResource = (DXGI_DDI_HRESOURCE)turned->child.handle,
      .DstRight = desc.width,
      .DstBottom = desc.height,
      .hSrcResource = (DXGI_DDI_HRESOURCE)frame->child.handle,
      .Rotate = (DXGI_DDI_MODE_ROTATION)present->rotation,
   });
   if (SUCCEEDED(result))
      result = show(turned, present);
   com_unref(&turned->child.object);
   return result;
}

HRESULT
d3d11_present(struct com_object *const *buffers, UINT count, const struct d3d11_present *present)
{
   const struct d3d11_resource *first = (const struct d3d11_resource *)buffers[0];
   struct d3d11_device *device = first->child.device;
   const DXGI_DDI_HDEVICE handle = (DXGI_DDI_HDEVICE)device->driver->handle.pDrvPrivate;
   DXGI_DDI_HRESOURCE handles[DXGI_MAX_SWAP_CHAIN_BUFFERS] = {0};
   COM_LOCKED(&device->immediate->lock);
   LAYER_CALL(device->layer, device->immediate, "Present");

   for (UINT i = 0; i < count; i++)
      handles[i] = (DXGI_DDI_HRESOURCE)((const struct d3d11_child *)buffers[i])->handle;

   d3d11_catch_up(device->immediate);

   HRESULT result = present->rotation > DXGI_MODE_ROTATION_IDENTITY ? show_turned(first, present)
                                                                    : show(first, present);

   if (SUCCEEDED(result) && count > 1) {
      result = device->driver->dxgi.pfnRotateResourceIdentities(
         &(DXGI_DDI_ARG_ROTATE_RESOURCE_IDENTITIES){handle, handles, count});
   }
   if (present->unbind) {
      layer_note_flip(device->immediate, buffers[0]);
      d3d11_unbind_outputs(device->immediate, D3D11_WHOLE(first));
   }
   if (device->removed_reason)
      return DXGI_ERROR_DEVICE_REMOVED;
   return FAILED(result) ? com_reject(result, "Present", "%s", weft_last_error()) : S_OK;
}
