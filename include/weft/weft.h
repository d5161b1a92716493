/* SPDX-License-Identifier: MIT */

/*
 * Windows' part, so that a client gets a Direct3D 10 device in a few lines:
 *
 *    struct weft_device *device = weft_create_device(NULL);
 *    D3D10DDI_HSAMPLER sampler = weft_create_sampler(device, &desc);
 *    device->funcs.pfnPsSetSamplers(device->handle, 0, 1, &sampler);
 *
 * A function that fails returns NULL, a null handle or false, and weft_last_error() says why.
 */

#pragma once

#include <stdbool.h>

#include "d3d10umddi.h"
#include "display.h"
#include "escape.h"

/* The calling thread's last failure, in the driver or in a function below; S_OK if there has been
 * none since weft_clear_error().
 */
WEFT_API HRESULT weft_last_result(void);

/* One line that names its cause, or "". It lasts until the thread's next failure. */
WEFT_API const char *weft_last_error(void);

WEFT_API void weft_clear_error(void);

/* The strings last as long as the library. */
struct weft_info {
   const char *version;
   const char *mesa_version;
   const char *llvm_version;
   const char *cpu_path; /* the instructions that the JIT emits, such as "x86-64 AVX2" */
   uint32_t vector_bits;
   uint32_t threads; /* rasterizer threads */
};

/* Returns NULL if the virtual GPU cannot start. */
WEFT_API const struct weft_info *weft_get_info(void);

/* Zero is every member's default. */
struct weft_options {
   /* sizeof(struct weft_options), so that members can be added; 0 stands for those below. */
   size_t size_B;

   /* Where frames go, as for weft_open_display(). */
   const char *present;

   /* Each is called on the thread that called the driver. A busy resource or query sets the last
    * result to DXGI_DDI_ERR_WASSTILLDRAWING, but is no error.
    */
   void (*on_error)(void *user, HRESULT result, const char *message);
   void (*on_frame)(void *user, const struct weft_image *frame);
   void *user;

   /* In place of present: a display of the caller's, which must outlive the device. */
   struct weft_display *display;
};

/* Only the library allocates one, so members can be added at the end. */
struct weft_device {
   D3D10DDI_HDEVICE handle;
   D3D10DDI_DEVICEFUNCS funcs;
   DXGI_DDI_BASE_FUNCTIONS dxgi;
};

/* The options may be NULL. */
WEFT_API struct weft_device *weft_create_device(const struct weft_options *options);

/* Also destroys, newest first, the objects below that are left. Takes NULL. */
WEFT_API void weft_destroy_device(struct weft_device *device);

/* Each allocates the private memory that the driver asks for, and creates the object in it. */
WEFT_API D3D10DDI_HRESOURCE weft_create_resource(struct weft_device *device,
                                                 const D3D10DDIARG_CREATERESOURCE *desc);
WEFT_API D3D10DDI_HSHADERRESOURCEVIEW weft_create_shader_resource_view(
   struct weft_device *device, const D3D10DDIARG_CREATESHADERRESOURCEVIEW *desc);
WEFT_API D3D10DDI_HRENDERTARGETVIEW weft_create_render_target_view(
   struct weft_device *device, const D3D10DDIARG_CREATERENDERTARGETVIEW *desc);
WEFT_API D3D10DDI_HDEPTHSTENCILVIEW weft_create_depth_stencil_view(
   struct weft_device *device, const D3D10DDIARG_CREATEDEPTHSTENCILVIEW *desc);
WEFT_API D3D10DDI_HELEMENTLAYOUT
weft_create_element_layout(struct weft_device *device, const D3D10DDIARG_CREATEELEMENTLAYOUT *desc);
WEFT_API D3D10DDI_HBLENDSTATE weft_create_blend_state(struct weft_device *device,
                                                      const D3D10_DDI_BLEND_DESC *desc);
WEFT_API D3D10DDI_HDEPTHSTENCILSTATE weft_create_depth_stencil_state(
   struct weft_device *device, const D3D10_DDI_DEPTH_STENCIL_DESC *desc);
WEFT_API D3D10DDI_HRASTERIZERSTATE
weft_create_rasterizer_state(struct weft_device *device, const D3D10_DDI_RASTERIZER_DESC *desc);
WEFT_API D3D10DDI_HSAMPLER weft_create_sampler(struct weft_device *device,
                                               const D3D10_DDI_SAMPLER_DESC *desc);
WEFT_API D3D10DDI_HQUERY weft_create_query(struct weft_device *device,
                                           const D3D10DDIARG_CREATEQUERY *desc);

/* The first token says which stage it is for. NULL signatures stand for empty ones. */
WEFT_API D3D10DDI_HSHADER weft_create_shader(struct weft_device *device, const UINT *tokens,
                                             const D3D10DDIARG_STAGE_IO_SIGNATURES *signatures);
WEFT_API D3D10DDI_HSHADER weft_create_stream_output_shader(
   struct weft_device *device, const D3D10DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *desc,
   const D3D10DDIARG_STAGE_IO_SIGNATURES *signatures);

/* Opens a resource that another device created with D3D10_DDI_RESOURCE_MISC_SHARED. */
WEFT_API D3D10DDI_HRESOURCE weft_open_resource(struct weft_device *device,
                                               D3D10DDI_HRESOURCE shared);

/* The same between processes. Exporting returns a file descriptor, or -1, which may be inherited or
 * sent over a socket. It keeps the memory alive, and stays the caller's to close. As on Windows,
 * the writer flushes before the reader looks.
 */
WEFT_API int weft_export_resource(struct weft_device *device, D3D10DDI_HRESOURCE shared);
WEFT_API D3D10DDI_HRESOURCE weft_import_resource(struct weft_device *device, int fd);

/* Destroys any object made here, given its handle's pDrvPrivate. Takes NULL. */
WEFT_API void weft_destroy(struct weft_device *device, void *object);

/* Shader text, in the syntax of Microsoft's listings, to tokens that the caller frees with free().
 * The size may be NULL.
 */
WEFT_API UINT *weft_assemble(const char *text, size_t *size_B);

/* weft_assemble() and then weft_create_shader(). */
WEFT_API D3D10DDI_HSHADER weft_create_shader_from_text(struct weft_device *device,
                                                       const char *text);

/* A buffer, or a 2D texture of one level, of default usage. The data may be NULL. */
WEFT_API D3D10DDI_HRESOURCE weft_create_buffer(struct weft_device *device, UINT bind_flags,
                                               UINT size_B, const void *data);
WEFT_API D3D10DDI_HRESOURCE weft_create_texture_2d(struct weft_device *device, UINT bind_flags,
                                                   DXGI_FORMAT format, UINT width, UINT height,
                                                   const void *data, UINT row_pitch_B);

/* Ends a frame with the resource's first subresource. */
WEFT_API bool weft_present(struct weft_device *device, D3D10DDI_HRESOURCE resource);

/* Writes 8-bit RGBA, or RGB for B8G8R8X8. A failure leaves an existing file as it was. */
WEFT_API bool weft_save_image(const struct weft_image *image, const char *path);

/* Saves one subresource of a 2D texture made here, in one of weft_image's formats. */
WEFT_API bool weft_save_texture(struct weft_device *device, D3D10DDI_HRESOURCE texture,
                                UINT subresource, const char *path);
