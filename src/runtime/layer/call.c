/* SPDX-License-Identifier: MIT */

/* The call in progress, and how a message about it is made. */

#include "runtime/layer/state.h"

#include <stdio.h>
#include <string.h>

#include "client/client.h"
#include "weft/extension.h"

#define TEXT_B 1024

#define ROW(name, number, category, severity) \
   {FINDING_##severity, FINDING_##category, number, #name},

static const struct finding findings[] = {LAYER_MESSAGES(ROW)};

static _Thread_local struct layer_call *current;
static _Thread_local struct layer_call next; /* only its suspect and its subject */
static _Thread_local bool has_next;
static atomic_bool is_asked_for;
static atomic_int devices_with, devices_without;

bool
layer_is_on(void)
{
   return is_asked_for || finding_layer_is_forced();
}

void
layer_turn_on(void)
{
   is_asked_for = true;
}

void
layer_count_device(const struct d3d11_device *device, int change)
{
   *(device->layer ? &devices_with : &devices_without) += change;
}

struct finding
layer_finding(enum layer_id id)
{
   return findings[id];
}

const char *
layer_name_of_number(int number)
{
   for (size_t i = 0; i < COM_COUNT(findings); i++) {
      if (findings[i].number == number && strncmp(findings[i].name, "IDXGI", 5) != 0)
         return findings[i].name;
   }
   return findings[LAYER_ID_UNKNOWN].name;
}

struct layer_call *
layer_current(void)
{
   return current;
}

/* The second thread then waits, so that the program lives to read the message. */
static void
claim(struct layer_call *call, struct d3d11_context *context)
{
   struct layer_record *record = layer_record_of(context);

   call->lock = com_lock_enter(&context->lock);
   if (call->lock)
      return;
   if (atomic_exchange_explicit(&record->is_in_use, true, memory_order_acquire)) {
      layer_report(LAYER_ID_CORRUPTED_MULTITHREADING, context,
                   "another thread is in a call of this context. Use it from one thread at a time, "
                   "or call SetMultithreadProtected");
      call->is_explained = false;
      while (atomic_exchange_explicit(&record->is_in_use, true, memory_order_acquire))
         Sleep(1);
   }
   call->claimed = record;
}

void
layer_enter(struct layer_call *call, struct layer *layer, struct d3d11_context *context,
            const char *method)
{
   *call = (struct layer_call){layer && !current ? layer : NULL, method};
   if (!call->layer)
      return;
   current = call;
   if (context)
      claim(call, context);
}

void
layer_catch_up(const struct layer *layer)
{
   kernel_catch_up(client_d3d10_kernel(layer->device->driver));
}

void
layer_catch_up_queue(struct layer *layer)
{
   const struct annotator *driver = &layer->device->annotator;
   char text[TEXT_B];
   UINT severity, category;

   layer_catch_up(layer);
   while (driver->funcs && driver->funcs->pfnTakeFinding(driver->device, &severity, &category,
                                                         sizeof(text), text) == TRUE) {
      layer_queue_store(&layer->queue, &DXGI_DEBUG_D3D11,
                        &(struct finding){severity, category, .text = text});
   }
}

void
layer_leave(struct layer_call *call)
{
   if (!call->layer)
      return;

   /* The driver's objection to this call must arrive while it is known to be a repeat. */
   if (call->is_explained)
      layer_catch_up(call->layer);
   if (call->claimed) {
      call->claimed->has_errors |= call->is_explained;
      atomic_store_explicit(&call->claimed->is_in_use, false, memory_order_release);
   }
   com_lock_leave(&call->lock);
   current = NULL;
}

void
layer_suspect(enum layer_id id)
{
   if (current)
      current->suspect = id;
}

void
layer_suspect_next(enum layer_id id, const void *object)
{
   next = (struct layer_call){.suspect = id, .subject = object};
   has_next = true;
}

void
layer_send(struct layer *layer, const struct finding *finding)
{
   layer_queue_send(layer ? &layer->queue : NULL, layer ? &DXGI_DEBUG_D3D11 : &DXGI_DEBUG_DXGI,
                    finding, false);
}

static void
say(struct layer *layer, struct finding finding, const void *object, const char *text)
{
   const struct layer_name name = object ? layer_name(object) : (struct layer_name){0};

   finding.call = current ? current->method : finding.call;
   finding.object = object ? name.text : NULL;
   finding.text = text;
   layer_send(layer, &finding);
}

void
layer_report(enum layer_id id, const void *object, const char *format, ...)
{
   const struct layer_record *record = layer_record_of(object);
   va_list arguments;
   char text[TEXT_B];

   if (current && !current->is_explained && findings[id].severity <= FINDING_ERROR) {
      /* What the driver has to say until now is about earlier calls. */
      if (id != LAYER_ID_DEVICE_REMOVAL_PROCESS_AT_FAULT)
         layer_catch_up(current->layer);
      current->is_explained = true;
   }
   va_start(arguments, format);
   vsnprintf(text, sizeof(text), format, arguments);
   va_end(arguments);
   say(current ? current->layer : record ? record->layer : NULL, findings[id], object, text);
}

/* A program tries such a call to learn whether it works. */
static bool
answers_probe(HRESULT result)
{
   return result == DXGI_ERROR_UNSUPPORTED || result == DXGI_ERROR_NOT_FOUND ||
          result == DXGI_ERROR_NOT_CURRENTLY_AVAILABLE || result == DXGI_ERROR_MORE_DATA ||
          result == DXGI_ERROR_DEVICE_REMOVED || result == E_NOTIMPL || result == E_NOINTERFACE;
}

/* The runtime's words give the rule, and these the values that break it. */
static void
quote(const struct d3d11_resource_desc *d, char *text, size_t size_B)
{
   static const char *const usages[] = {"DEFAULT", "IMMUTABLE", "DYNAMIC", "STAGING"};
   const int length =
      d->dimension == D3D11_RESOURCE_DIMENSION_BUFFER
         ? snprintf(text, size_B, ". It has ByteWidth %u, StructureByteStride %u", d->width,
                    d->structure_B)
         : snprintf(text, size_B,
                    ". It is %ux%ux%u of %s, with MipLevels %u, ArraySize %u, SampleDesc %u/%u",
                    d->width, d->height, d->depth, format_name(FORMAT_DXGI, d->format).text,
                    d->levels, d->layers, d->samples.Count, d->samples.Quality);

   snprintf(text + length, size_B - length,
            ", Usage %s, BindFlags 0x%x, CPUAccessFlags 0x%x and MiscFlags 0x%x",
            (UINT)d->usage < COM_COUNT(usages) ? usages[d->usage] : "unknown", d->bind,
            d->cpu_access, d->misc);
}

void
layer_rejected(HRESULT result, const char *method, const char *format, va_list arguments)
{
   const bool is_announced = has_next;
   const struct layer_call lone = is_announced ? next : (struct layer_call){0};
   const struct layer_call *call = is_announced || !current ? &lone : current;

   has_next = false;

   /* Outside a call, a rejection that nothing has announced might be any device's. */
   if (call->layer    ? call->is_explained
       : is_announced ? !layer_is_on()
                      : !devices_with || devices_without)
      return;

   struct finding finding = findings[result == E_OUTOFMEMORY ? LAYER_ID_UNKNOWN
                                     : call->layer           ? layer_suspect_of(call)
                                                             : call->suspect];

   char text[TEXT_B];

   vsnprintf(text, sizeof(text) / 2, format, arguments);
   if (call->desc)
      quote(call->desc, text + strlen(text), sizeof(text) / 2);
   finding.call = method;
   if (answers_probe(result) && !finding.number)
      finding.severity = FINDING_INFO;
   say(call->layer, finding, call->subject, text);
}

void
layer_driver_rejected(struct layer *layer, const char *method, const char *text)
{
   const bool is_current = current && !strcmp(current->method, method);
   struct finding finding = findings[is_current ? layer_suspect_of(current) : LAYER_ID_UNKNOWN];

   finding.call = method;
   finding.text = text;
   if (!current || !current->is_explained)
      layer_send(layer, &finding);
}
