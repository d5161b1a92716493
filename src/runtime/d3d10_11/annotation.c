/* SPDX-License-Identifier: MIT */

/*
 * Names and events go to the trace, if there is one. The methods then answer as on Windows under a
 * profiler, since engines ask before they send events.
 */

#include "runtime/d3d10_11/context.h"

#include <stdio.h>

#include "shader/sm4/container.h"
#include "weft/extension.h"

HRESULT WINAPI
d3d11_child_SetPrivateData(void *face, REFGUID guid, UINT size_B, const void *data)
{
   const struct d3d11_child *child = com_object_of(face);
   const struct annotator *annotator = &child->device->annotator;
   const HRESULT result = com_SetPrivateData(face, guid, size_B, data);
   struct annotation_text name;

   if (annotator->funcs && result == S_OK && child->handle &&
       annotation_read_name(guid, data, size_B, &name))
      annotator->funcs->pfnSetName(annotator->device, child->handle, name.size_B, name.bytes);
   return result;
}

void
d3d11_send_shader_names(const struct d3d11_child *shader, const void *container)
{
   const struct annotator *annotator = &shader->device->annotator;
   struct container_chunk chunk;

   if (annotator->funcs && container_find(container, "RDEF", &chunk))
      annotator->funcs->pfnSetNamesInShader(annotator->device, shader->handle, chunk.size_bytes,
                                            chunk.data);
}

/* Returns the number of events that are open around this one, or -1 with no trace. */
static INT
annotate(struct d3d11_context *context, enum annotation_kind kind, const WCHAR *wide)
{
   struct annotation_text text;

   if (!context->child.device->annotator.funcs)
      return -1;

   COM_LOCKED(&context->lock);

   annotation_convert(wide, &text);

   const char *kept = d3d11_keep_data(context, text.size_B ? text.bytes : NULL, text.size_B);

   D3D11_SUBMIT(context, Annotate, kind, kept ? text.size_B : 0, kept);
   context->event_depth -= kind == ANNOTATION_END && context->event_depth;
   return kind == ANNOTATION_BEGIN ? context->event_depth++ : context->event_depth;
}

static INT WINAPI
BeginEvent(ID3DUserDefinedAnnotation *face, const WCHAR *name)
{
   return annotate(com_object_of(face), ANNOTATION_BEGIN, name);
}

static INT WINAPI
EndEvent(ID3DUserDefinedAnnotation *face)
{
   return annotate(com_object_of(face), ANNOTATION_END, NULL);
}

static void WINAPI
SetMarker(ID3DUserDefinedAnnotation *face, const WCHAR *name)
{
   annotate(com_object_of(face), ANNOTATION_MARKER, name);
}

static BOOL WINAPI
GetStatus(void *face)
{
   const struct d3d11_child *context = com_object_of(face);

   return context->device->annotator.funcs != NULL;
}

COM_VTABLE(ID3DUserDefinedAnnotation, d3d11_annotation_vtable, {
   COM_UNKNOWN_METHODS,
   .BeginEvent = BeginEvent,
   .EndEvent = EndEvent,
   .SetMarker = SetMarker,
   .GetStatus = GetStatus,
});

/* The label may have a "%d" for the number. It is the program's text, and so is no format. */
static void
annotate_number(struct d3d11_context *context, enum annotation_kind kind, const WCHAR *label,
                INT data)
{
   WCHAR wide[ANNOTATION_TEXT_B];
   char digits[16];
   size_t length = 0;

   if (!context->child.device->annotator.funcs)
      return;

   snprintf(digits, sizeof(digits), "%d", data);
   for (const WCHAR *at = label; at && *at && length < COM_COUNT(wide) - sizeof(digits); at++) {
      if (at[0] != '%' || at[1] != 'd') {
         wide[length++] = *at;
         continue;
      }
      for (const char *digit = digits; *digit; digit++)
         wide[length++] = (WCHAR)*digit;
      at++;
   }
   wide[length] = 0;
   annotate(context, kind, wide);
}

static void WINAPI
SetMarkerInt(struct d3d11_port *port, const WCHAR *label, INT data)
{
   annotate_number(port->context, ANNOTATION_MARKER, label, data);
}

static void WINAPI
BeginEventInt(struct d3d11_port *port, const WCHAR *label, INT data)
{
   annotate_number(port->context, ANNOTATION_BEGIN, label, data);
}

static void WINAPI
context_EndEvent(struct d3d11_port *port)
{
   annotate(port->context, ANNOTATION_END, NULL);
}

D3D11_ADD_AS(context, IsAnnotationEnabled, GetStatus);
D3D11_ADD(context, SetMarkerInt);
D3D11_ADD(context, BeginEventInt);
D3D11_ADD_AS(context, EndEvent, context_EndEvent);
