/* SPDX-License-Identifier: MIT */

/* The one channel by which the libraries tell a program or its user anything. */

#pragma once

#include <stdarg.h>
#include <stdint.h>

enum message_severity {
   MESSAGE_INFO,    /* nothing is wrong */
   MESSAGE_WARNING, /* the program goes on, but without something that it asked for */
   MESSAGE_ERROR,   /* a call did not do its work */
};

/* The table in message.c gives each its severity, and says when it is printed. */
enum message_id {
   /* The DDI and the weft_ API, whose callers receive these. */
   MESSAGE_CALL_FAILED,
   MESSAGE_DRIVER_FAILED,
   MESSAGE_DRIVER_BUSY,

   /* The runtime. */
   MESSAGE_CALL_REJECTED,
   MESSAGE_NOT_OFFERED, /* the answer to a program that only asked what there is */
   MESSAGE_STILL_DRAWING,
   MESSAGE_NOT_IMPLEMENTED,
   MESSAGE_PICTURE_INCOMPLETE,
   MESSAGE_NO_WINDOW,
   MESSAGE_WORK_LOST,
   MESSAGE_DEVICE_REMOVED,
   MESSAGE_BAD_SHADER_TEXT,
   MESSAGE_BRIDGE_FAILED,

   /* What the user has asked for in the environment. */
   MESSAGE_BAD_VARIABLE,
   MESSAGE_CAPTURE_FAILED,
   MESSAGE_CALL_NOT_CAPTURED,
   MESSAGE_SAMPLER_CHOSEN,
};

struct message {
   enum message_id id;
   const char *call; /* the method or function that it is about; NULL if unknown or none */
   int32_t result;   /* the HRESULT of that call; 0 if there is none */
   const char *text; /* one line, without a final newline */

   /* Optional: the program's own receiver, which gets errors alone. */
   void (*on_error)(void *user, int32_t result, const char *text);
   void *user;
};

enum message_severity message_severity(enum message_id id);

/* Every message passes through here. */
void message_deliver(const struct message *message);

/* For a message with no receiver of its own. If nobody would get it, its text is never made. */
void message_send(enum message_id id, const char *call, const char *format, ...)
   __attribute__((cold, format(printf, 3, 4)));
void message_send_v(enum message_id id, const char *call, int32_t result, const char *format,
                    va_list arguments) __attribute__((format(printf, 4, 0)));
