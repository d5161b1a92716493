/* SPDX-License-Identifier: MIT */

/* Telling the user why a call was refused. */

#include "runtime/d3d9/layer.h"

#include <stdio.h>
#include <string.h>

#include "base/debug.h"
#include "base/name.h"

/* A mistake in a frame comes back in every frame. */
#define MAX_WARNINGS 16

/* A program may ask these whatever it likes. */
#define QUESTION CHECK9_IDS

static const struct name families[] = {
   {"Check* Enum* Validate* *validator", QUESTION},
   {"Create* Direct3DCreate*", CHECK9_CREATE_REJECTED},
   {"Update* StretchRect ColorFill ComposeRects GetRenderTargetData GetFrontBufferData",
    CHECK9_COPY_REJECTED},
   {"Lock* Unlock* AddDirty* GetDC ReleaseDC", CHECK9_LOCK_REJECTED},
   {"Set* LightEnable MultiplyTransform", CHECK9_SET_REJECTED},
   {"Get*", CHECK9_GET_REJECTED},
   {"Draw* Clear ProcessVertices", CHECK9_DRAW_REJECTED},
   {"Reset*", CHECK9_RESET_REJECTED},
   {"*", CHECK9_CALL_REJECTED},
};

static enum check9_id
family_of(const char *method)
{
   const struct name *family = families;

   while (!name_matches(family->text, method))
      family++;
   return family->value;
}

const char *
api9_method(const struct api9_device *device)
{
   return strchr(device->method, '_') + 1;
}

void
api9_warn(struct api9_device *device, const char *message)
{
   if (device->layer)
      return;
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

/* Only the methods of an object note it, so that the device's own cost no more. */
const struct com_face *
api9_subject(const struct api9_device *device)
{
   return name_matches("Device_* Factory_* Driver_*", device->method) ? NULL : device->subject;
}

void
api9_report(struct api9_device *device, enum check9_id id, const struct com_face *face,
            const char *format, ...)
{
   const char *method = api9_method(device);
   struct error error;
   va_list arguments;

   va_start(arguments, format);
   vsnprintf(error.message, sizeof(error.message), format, arguments);
   va_end(arguments);

   if (device->layer && family_of(method) != QUESTION)
      api9_layer_report(device, id == API9_BY_METHOD ? family_of(method) : id, face, "%s",
                        error.message);
   else if (name_matches("Draw* Issue", method))
      api9_warn(device, error.message);
   else
      message_send(MESSAGE_CALL_REJECTED, method, "%s", error.message);
}

HRESULT
api9_reject(HRESULT result, const char *method, const char *format, ...)
{
   struct error error;
   va_list arguments;

   va_start(arguments, format);
   vsnprintf(error.message, sizeof(error.message), format, arguments);
   va_end(arguments);

   if (api9_layer_is_wanted() && family_of(method) != QUESTION) {
      struct finding finding = check9_findings[family_of(method)];

      finding.call = method;
      finding.text = error.message;
      finding_publish(&finding);
   } else {
      message_send(MESSAGE_CALL_REJECTED, method, "%s", error.message);
   }
   return result;
}
