/* SPDX-License-Identifier: MIT */

/* A texture that this process presents, and another paints in between. */

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client.h"
#include "weft/weft_d3d9.h"

static const uint32_t own_texel = 0xff111111, other_texel = 0xff777777;

/* One of the two devices, with its texture. */
struct side {
   struct weft_d3d9_device *device_9;
   HANDLE image;
   struct weft_device *device;
   D3D10DDI_HRESOURCE texture;
};

static void
paint(const struct side *side, const uint32_t *texel)
{
   if (side->device_9) {
      weft_d3d9_write(side->device_9, side->image, 0, texel, sizeof(*texel), 1, 1);
      side->device_9->funcs.pfnFlush(side->device_9->handle);
   } else {
      side->device->funcs.pfnResourceUpdateSubresourceUP(side->device->handle, side->texture, 0,
                                                         NULL, texel, sizeof(*texel), 0);
      side->device->funcs.pfnFlush(side->device->handle);
   }
}

static void
present(const struct side *side)
{
   if (side->device_9) {
      side->device_9->funcs.pfnPresent(side->device_9->handle,
                                       &(D3DDDIARG_PRESENT){side->image, .Flags.Blt = 1});
   } else {
      weft_present(side->device, side->texture);
   }
}

static struct side
open_side(bool d3d9)
{
   const struct side side = {.device_9 = d3d9 ? weft_d3d9_create_device(NULL) : NULL,
                             .device = d3d9 ? NULL : weft_create_device(NULL)};

   if (!side.device_9 && !side.device)
      exit(1);
   return side;
}

static bool
close_side(const struct side *side)
{
   weft_d3d9_destroy_device(side->device_9);
   weft_destroy_device(side->device);
   return SUCCEEDED(weft_last_result());
}

bool
client_painting(bool d3d9)
{
   struct side side = open_side(d3d9);

   if (d3d9)
      side.image = weft_d3d9_import_image(side.device_9, STDIN_FILENO);
   else
      side.texture = weft_import_resource(side.device, STDIN_FILENO);
   paint(&side, &other_texel);
   return close_side(&side);
}

static int
create_and_export(struct side *side)
{
   const struct weft_d3d9_image image = {
      D3DDDIFMT_A8R8G8B8, {.RenderTarget = 1, .SharedResource = 1}, 1, 1};
   const D3D10DDIARG_CREATERESOURCE texture = {
      .pMipInfoList = &(D3D10DDI_MIPINFO){1, 1, 1, 1, 1, 1},
      .ResourceDimension = D3D10DDIRESOURCE_TEXTURE2D,
      .BindFlags = D3D10_DDI_BIND_RENDER_TARGET,
      .MiscFlags = D3D10_DDI_RESOURCE_MISC_SHARED,
      .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
      .SampleDesc = {1},
      .MipLevels = 1,
      .ArraySize = 1,
   };

   if (side->device_9) {
      side->image = weft_d3d9_create_image(side->device_9, &image);
      return weft_d3d9_export_image(side->device_9, side->image);
   }
   side->texture = weft_create_resource(side->device, &texture);
   return weft_export_resource(side->device, side->texture);
}

bool
client_exporting(bool d3d9)
{
   struct side side = open_side(d3d9);
   const int fd = create_and_export(&side);
   int status = 1;

   if (fd < 0 || dup2(fd, STDIN_FILENO) < 0 || close(fd) != 0)
      return false;
   paint(&side, &own_texel);
   present(&side);

   const pid_t child = fork();

   if (child == 0) {
      execl("/proc/self/exe", "client", "painting", d3d9 ? "9" : "10", (char *)NULL);
      _exit(1);
   }
   waitpid(child, &status, 0);
   present(&side);
   present(&side);
   return close_side(&side) && status == 0;
}
