/* SPDX-License-Identifier: MIT */

/* Direct3D 9's ways: locks, surfaces in the program's memory, and vertices straight from it. */

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "client.h"
#include "weft/weft_d3d9.h"

#define FORMAT       D3DDDIFMT_A8R8G8B8
#define TEXTURE_SIZE 16
#define PITCH        24 /* texels; wider than the texture */

struct scene {
   struct weft_d3d9_device *device;
   HANDLE target, texture, source, buffer;
   uint32_t texels[TEXTURE_SIZE * PITCH];
};

static void
set_up(struct scene *scene)
{
   static const D3DDDIVERTEXELEMENT elements[] = {
      {0, 0, D3DDECLTYPE_FLOAT4, 0, D3DDECLUSAGE_POSITIONT},
      {0, 16, D3DDECLTYPE_FLOAT2, 0, D3DDECLUSAGE_TEXCOORD},
   };
   struct weft_d3d9_device *device = scene->device;
   const D3DDDI_SURFACEINFO surface = {TEXTURE_SIZE, TEXTURE_SIZE, 1, scene->texels, PITCH * 4};
   D3DDDIARG_CREATERESOURCE source = {FORMAT,         D3DDDIPOOL_SYSTEMMEM, .pSurfList = &surface,
                                      .SurfCount = 1, .MipLevels = 1,       .Flags.Texture = 1};

   client_fill(scene->texels, TEXTURE_SIZE * PITCH, 0);
   device->funcs.pfnCreateResource(device->handle, &source);
   scene->source = source.hResource;
   scene->texture = weft_d3d9_create_image(
      device, &(struct weft_d3d9_image){FORMAT, {.Texture = 1}, TEXTURE_SIZE, TEXTURE_SIZE});
   scene->target = weft_d3d9_create_image(
      device, &(struct weft_d3d9_image){FORMAT, {.RenderTarget = 1}, CLIENT_SIZE, CLIENT_SIZE});
   scene->buffer = weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, 1024, NULL);

   device->funcs.pfnSetRenderTarget(device->handle, &(D3DDDIARG_SETRENDERTARGET){0, scene->target});
   device->funcs.pfnSetViewport(device->handle,
                                &(D3DDDIARG_VIEWPORTINFO){0, 0, CLIENT_SIZE, CLIENT_SIZE});
   device->funcs.pfnSetTexture(device->handle, 0, scene->texture);
   device->funcs.pfnSetVertexShaderDecl(device->handle,
                                        weft_d3d9_create_declaration(device, elements, 2));
   device->funcs.pfnSetPixelShader(
      device->handle,
      weft_d3d9_create_shader_from_text(
         device, "ps_2_0\n dcl t0.xy\n dcl_2d s0\n texld r0, t0, s0\n mov oC0, r0\n"));
}

static void
update_texture(struct scene *scene, unsigned frame)
{
   const struct weft_d3d9_device *device = scene->device;
   D3DDDIARG_LOCK lock = {scene->source, .Area = {1, 2, 6, 4},
                          .Flags = {.AreaValid = 1, .NotifyOnly = 1}};

   device->funcs.pfnLock(device->handle, &lock);
   client_fill(&scene->texels[3 * PITCH + 1], 5, frame + 1);
   device->funcs.pfnUnlock(device->handle,
                           &(D3DDDIARG_UNLOCK){scene->source, 0, {.NotifyOnly = 1}});
   device->funcs.pfnTexBlt(device->handle,
                           &(D3DDDIARG_TEXBLT){scene->texture, scene->source,
                                               .SrcRect = {0, 0, TEXTURE_SIZE, TEXTURE_SIZE}});
}

static void
place_triangle(float vertices[3][6], float x, float y)
{
   const float placed[3][6] = {
      {x, y, 0, 1, 0, 0}, {x + 60, y, 0, 1, 1, 0}, {x, y + 60, 0, 1, 0, 1}};

   memcpy(vertices, placed, sizeof(placed));
}

static void
draw_frame(const struct scene *scene, unsigned frame)
{
   static const uint16_t indices[] = {9, 0, 1, 2};
   const struct weft_d3d9_device *device = scene->device;
   const D3DDDI_DEVICEFUNCS *funcs = &device->funcs;
   D3DDDIARG_LOCK lock = {scene->buffer, .Range = {24, 72},
                          .Flags = {.RangeValid = 1, .MightDrawFromLocked = 1}};
   float vertices[4][6] = {0};

   funcs->pfnColorFill(
      device->handle,
      &(D3DDDIARG_COLORFILL){scene->target, 0, {0, 0, CLIENT_SIZE, CLIENT_SIZE}, 0xff0000ff});

   /* The memory changes after it has been bound, and between draws. */
   funcs->pfnSetStreamSourceUm(device->handle, &(D3DDDIARG_SETSTREAMSOURCEUM){0, sizeof(*vertices)},
                               vertices);
   place_triangle(vertices + 1, (float)(frame % 8), 0);
   funcs->pfnDrawPrimitive(device->handle, &(D3DDDIARG_DRAWPRIMITIVE){D3DPT_TRIANGLELIST, 1, 1},
                           NULL);
   place_triangle(vertices + 1, 64, 0);
   funcs->pfnSetIndicesUm(device->handle, sizeof(*indices), indices);
   funcs->pfnDrawIndexedPrimitive(
      device->handle, &(D3DDDIARG_DRAWINDEXEDPRIMITIVE){D3DPT_TRIANGLELIST, 1, 0, 3, 1, 1});
   place_triangle(vertices + 1, 0, 64);
   funcs->pfnDrawIndexedPrimitive2(
      device->handle,
      &(D3DDDIARG_DRAWINDEXEDPRIMITIVE2){D3DPT_TRIANGLELIST, sizeof(*vertices), 0, 3, 2, 1},
      sizeof(*indices), indices, NULL);

   funcs->pfnSetStreamSource(device->handle,
                             &(D3DDDIARG_SETSTREAMSOURCE){0, scene->buffer, 0, sizeof(*vertices)});
   funcs->pfnLock(device->handle, &lock);
   place_triangle(lock.pSurfData, 64, (float)(64 + frame % 4));
   funcs->pfnDrawPrimitive(device->handle, &(D3DDDIARG_DRAWPRIMITIVE){D3DPT_TRIANGLELIST, 1, 1},
                           NULL);
   funcs->pfnUnlock(device->handle, &(D3DDDIARG_UNLOCK){scene->buffer});
}

bool
client_d3d9(unsigned frames)
{
   struct scene scene = {weft_d3d9_create_device(NULL)};
   uint32_t pixel;

   if (!scene.device)
      return false;

   weft_clear_error();
   set_up(&scene);
   for (unsigned frame = 0; frame < frames; frame++) {
      update_texture(&scene, frame);
      draw_frame(&scene, frame);
      weft_d3d9_read(scene.device, scene.target, 0, &pixel, sizeof(pixel), 1, 1);
      scene.device->funcs.pfnPresent(scene.device->handle,
                                     &(D3DDDIARG_PRESENT){scene.target, .Flags.Blt = 1});
   }
   weft_d3d9_destroy_device(scene.device);
   return SUCCEEDED(weft_last_result());
}

static uint8_t *
lock_buffer(struct weft_d3d9_device *device, HANDLE buffer, D3DDDIRANGE range,
            D3DDDI_LOCKFLAGS flags)
{
   D3DDDIARG_LOCK lock = {buffer, .Range = range, .Flags = flags};

   lock.Flags.RangeValid = 1;
   device->funcs.pfnLock(device->handle, &lock);
   return lock.pSurfData;
}

/* Each step ends in a read-back, which replay compares. */
bool
client_locks(void)
{
   static const D3DDDIRANGE whole = {0, 16384};
   static const D3DDDI_LOCKFLAGS append = {.NoOverwrite = 1}, read = {.ReadOnly = 1};
   struct weft_d3d9_device *device = weft_d3d9_create_device(NULL);

   if (!device)
      return false;

   weft_clear_error();

   HANDLE buffer = weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, whole.Size, NULL);
   HANDLE zeros = weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, whole.Size, NULL);
   const D3DDDIARG_UNLOCK unlock = {buffer};

   /* The first unlock is meant for the first lock. */
   lock_buffer(device, buffer, (D3DDDIRANGE){0, 16}, append)[1] = 1;
   uint8_t *second = lock_buffer(device, buffer, (D3DDDIRANGE){4096, 16}, append);

   device->funcs.pfnUnlock(device->handle, &unlock);
   second[2] = 2;
   device->funcs.pfnUnlock(device->handle, &unlock);
   lock_buffer(device, buffer, whole, read);
   device->funcs.pfnUnlock(device->handle, &unlock);

   /* The last of these writes again what the copy has just erased. */
   for (unsigned i = 0; i < 3; i++) {
      if (i == 2)
         device->funcs.pfnBufBlt(device->handle, &(D3DDDIARG_BUFFERBLT){buffer, zeros, 0, whole});
      lock_buffer(device, buffer, whole, append)[i ? 16383 : 8192] = 3;
      device->funcs.pfnUnlock(device->handle, &unlock);
   }
   lock_buffer(device, buffer, whole, read);
   device->funcs.pfnUnlock(device->handle, &unlock);

   weft_d3d9_destroy_device(device);
   return SUCCEEDED(weft_last_result());
}

/* Once the original is gone, the image is as foreign to a capture as another process's. */
bool
client_shared_d3d9(bool keeps_original)
{
   const struct weft_d3d9_image desc = {FORMAT, {.Texture = 1, .SharedResource = 1}, 1, 1};
   struct weft_d3d9_device *writer = weft_d3d9_create_device(NULL);
   struct weft_d3d9_device *reader = weft_d3d9_create_device(NULL);
   const uint32_t written = 0x12345678;
   uint32_t seen = 0;

   if (!writer || !reader)
      return false;

   HANDLE original = weft_d3d9_create_image(writer, &desc);
   const int fd = weft_d3d9_export_image(writer, original);

   weft_d3d9_write(writer, original, 0, &written, sizeof(written), 1, 1);
   if (!keeps_original)
      writer->funcs.pfnDestroyResource(writer->handle, original);
   weft_d3d9_read(reader, weft_d3d9_import_image(reader, fd), 0, &seen, sizeof(seen), 1, 1);

   if (fd >= 0)
      close(fd);
   weft_d3d9_destroy_device(reader);
   weft_d3d9_destroy_device(writer);
   return seen == written;
}

static void
on_fault(int signal)
{
   exit(3); /* NOLINT(bugprone-signal-handler): as many crash handlers do */
}

/* Only capture reads a surface at its lock, so the fault comes while it is recording. */
bool
client_faulting(void)
{
   uint32_t *texels = mmap(NULL, sizeof(*texels), PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
   static struct weft_d3d9_device *device;
   const D3DDDI_SURFACEINFO surface = {1, 1, 1, texels, sizeof(*texels)};
   D3DDDIARG_CREATERESOURCE source = {FORMAT, D3DDDIPOOL_SYSTEMMEM, .pSurfList = &surface,
                                      .SurfCount = 1};

   device = weft_d3d9_create_device(NULL);
   if (!device || FAILED(device->funcs.pfnCreateResource(device->handle, &source)))
      return false;
   signal(SIGSEGV, on_fault);
   mprotect(texels, sizeof(*texels), PROT_NONE);
   device->funcs.pfnLock(device->handle, &(D3DDDIARG_LOCK){source.hResource, .Flags.ReadOnly = 1});
   return false;
}
