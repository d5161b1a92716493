/* SPDX-License-Identifier: MIT */

/* Debug names, events and markers, on their way to a trace. With no trace, each costs one test. */

#pragma once

#include "runtime/com/com.h"

/* In bytes of UTF-8. What is longer is cut. */
#define ANNOTATION_TEXT_B 1024

/* Part of a device of any API. */
struct annotator {
   const struct WEFT_FUNCS *funcs; /* NULL without a trace or strict mode */
   HANDLE device;
   struct annotator *older;
};

void annotator_init(struct annotator *annotator, HANDLE device);

/* Before the driver's device goes. Takes one that is only zeroed. */
void annotator_finish(struct annotator *annotator);

enum annotation_kind {
   ANNOTATION_BEGIN,
   ANNOTATION_END,
   ANNOTATION_MARKER,
};

struct annotation_text {
   UINT size_B;
   char bytes[ANNOTATION_TEXT_B];
};

/* Takes NULL. */
void annotation_convert(const WCHAR *wide, struct annotation_text *text);

void annotator_send(const struct annotator *annotator, enum annotation_kind kind, const char *text,
                    UINT size_B);

/* D3DPERF_* name no device, and serve Direct3D 10 and 11 too. The newest device takes them. */
void annotation_send_to_any(enum annotation_kind kind, const WCHAR *wide);

/* Returns false unless that private data is a debug name, narrow or wide. No data is no name. */
bool annotation_read_name(REFGUID guid, const void *data, UINT size_B,
                          struct annotation_text *text);

/* The name in an object's private data, for a handle that is made later. */
bool annotation_find_name(struct com_object *object, struct annotation_text *text);
