/* SPDX-License-Identifier: MIT */

/* Telling the user why a call was refused. */

#include "runtime/d3d9/device.h"

#include <stdio.h>
#include <string.h>

#include "base/debug.h"

/* A mistake in a frame comes back in every frame. */
#define MAX_WARNINGS 16

const char *
api9_method(const struct api9_device *device)
{
   return strchr(device->method, '_') + 1;
}

void
api9_warn(struct api9_device *device, const char *message)
{
   if (debug_enabled(DEBUG_FLAG_ERRORS)) {
      message_send(MESSAGE_PICTURE_INCOMPLETE, api9_method(device), "%s", message);
      return;
   }
   if (device->warning_count > MAX_WARNINGS || !strcmp(message, device->last_warning.message))
      return;

   error_set(&device->last_warning, "%s", message);
   message_send(MESSAGE_PICTURE_INCOMPLETE, api9_method(device), "%s",
                device->warning_count++ < MAX_WARNINGS
                   ? message
                   : "more calls went wrong, and WEFT_DEBUG=errors lists them all");
}

void
api9_report(struct api9_device *device, const char *format, ...)
{
   struct error error;
   va_list arguments;

   va_start(arguments, format);
   vsnprintf(error.message, sizeof(error.message), format, arguments);
   va_end(arguments);

   if (!strncmp(api9_method(device), "Draw", strlen("Draw")) ||
       !strcmp(api9_method(device), "Issue"))
      api9_warn(device, error.message);
   else
      com_reject(D3D_OK, api9_method(device), "%s", error.message);
}
