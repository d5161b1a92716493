/* SPDX-License-Identifier: MIT */

/*
 * Windows' part for Direct3D 9, as weft.h is for Direct3D 10:
 *
 *    struct weft_d3d9_device *device = weft_d3d9_create_device(NULL);
 *    HANDLE texture = weft_d3d9_create_image(device, &(struct weft_d3d9_image){...});
 *    device->funcs.pfnSetTexture(device->handle, 0, texture);
 *
 * A new device has the API's default states, except that there is no target, the viewport and
 * scissor are empty, and D3DDDIRS_ZENABLE is off. A function that fails returns NULL or false, and
 * weft_last_error() says why, as it does when a call into the driver fails.
 */

#pragma once

#include "d3dumddi.h"
#include "weft.h"

/* Only the library allocates one, so members can be added at the end. */
struct weft_d3d9_device {
   HANDLE handle;
   D3DDDI_DEVICEFUNCS funcs;
   HANDLE adapter;
   D3DDDI_ADAPTERFUNCS adapter_funcs;
};

/* The options may be NULL. */
WEFT_API struct weft_d3d9_device *weft_d3d9_create_device(const struct weft_options *options);

/* Also destroys the objects that are left. Takes NULL. */
WEFT_API void weft_d3d9_destroy_device(struct weft_d3d9_device *device);

/* For depth and levels, 0 acts as 1. Subresources run through the levels of each face in turn. */
struct weft_d3d9_image {
   D3DDDIFORMAT format;
   D3DDDI_RESOURCEFLAGS flags; /* Texture, CubeMap or Volume; RenderTarget or ZBuffer; and so on */
   UINT width, height, depth, levels;
   D3DDDIMULTISAMPLE_TYPE samples;
};

WEFT_API HANDLE weft_d3d9_create_image(struct weft_d3d9_device *device,
                                       const struct weft_d3d9_image *image);

/* Another device, of this process or another, imports an image that was created with the flag
 * SharedResource. The file descriptor is as for weft_export_resource(), and -1 on failure.
 */
WEFT_API int weft_d3d9_export_image(struct weft_d3d9_device *device, HANDLE image);
WEFT_API HANDLE weft_d3d9_import_image(struct weft_d3d9_device *device, int fd);

/* The format is D3DDDIFMT_VERTEXDATA, _INDEX16 or _INDEX32. The data may be NULL. */
WEFT_API HANDLE weft_d3d9_create_buffer(struct weft_d3d9_device *device, D3DDDIFORMAT format,
                                        UINT size_B, const void *data);

/* Both copy the start of each row of a subresource, through a lock, from or to packed memory. The
 * rows of a compressed format are rows of blocks. The subresource must be at least this large.
 */
WEFT_API bool weft_d3d9_write(struct weft_d3d9_device *device, HANDLE image, UINT subresource,
                              const void *data, size_t row_B, UINT rows, UINT slices);
WEFT_API bool weft_d3d9_read(struct weft_d3d9_device *device, HANDLE image, UINT subresource,
                             void *data, size_t row_B, UINT rows, UINT slices);

/* A vertex or pixel shader, as its first line says. */
WEFT_API HANDLE weft_d3d9_create_shader_from_text(struct weft_d3d9_device *device,
                                                  const char *text);

WEFT_API HANDLE weft_d3d9_create_declaration(struct weft_d3d9_device *device,
                                             const D3DDDIVERTEXELEMENT *elements, UINT count);

/* The vertices to run through the current vertex stage, and how to lay out the results. */
struct weft_d3d9_vertices {
   UINT first, count;

   /* Stream 0 only. POSITIONT gets window coordinates and 1/w; POSITION gets clip space. */
   const D3DDDIVERTEXELEMENT *elements;
   UINT element_count;

   void *output; /* count * stride_B bytes, of which only the elements are written */
   UINT stride_B;
};

/* An extension of the driver, for what Windows' runtime computes itself. It takes the DDI's device
 * handle and changes nothing but the output, so traces have no need of it.
 */
WEFT_API HRESULT weft_d3d9_process_vertices(HANDLE hDevice,
                                            const struct weft_d3d9_vertices *vertices);
