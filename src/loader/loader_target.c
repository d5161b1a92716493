/* SPDX-License-Identifier: MIT */

/* The Gallium target that Mesa's EGL and GLX load: its list of software drivers is ours. */

#include <string.h>

#include "llvmpipe/lp_public.h"
#include "util/u_debug.h"

/* Defines the hardware drivers that Mesa's pipe loader refers to, each as missing. */
#include "target-helpers/drm_helper.h"
#include "target-helpers/sw_helper_public.h"

#include "message/message.h"
#include "vgpu/vgpu.h"

struct pipe_screen *
sw_screen_create_vk(struct sw_winsys *winsys, const struct pipe_screen_config *config, bool sw_vk)
{
   const char *driver = debug_get_option("GALLIUM_DRIVER", "");

   if (!*driver || !strcmp(driver, "weft"))
      return vgpu_create_for_gl(winsys);
   if (!strcmp(driver, "llvmpipe"))
      return llvmpipe_create_screen(winsys);

   message_send(MESSAGE_BAD_VARIABLE, NULL,
                "GALLIUM_DRIVER is '%s', but only weft and llvmpipe are built", driver);
   return NULL;
}

struct pipe_screen *
sw_screen_create(struct sw_winsys *winsys)
{
   return sw_screen_create_vk(winsys, NULL, false);
}
