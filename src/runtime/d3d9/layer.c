/* SPDX-License-Identifier: MIT */

/* Naming and publishing the layer's findings, and those about threads and leaks. */

#include "runtime/d3d9/layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A mistake in a frame comes back in every frame, so each is printed once. */
#define PRINTED_PLACES 32

struct api9_layer {
   LIST_ENTRY(api9_layer) link;
   struct api9_device *device;
   int process;
   uint64_t printed[CHECK9_IDS][PRINTED_PLACES];
};

static atomic_bool is_requested;

static pthread_mutex_t layers_lock = PTHREAD_MUTEX_INITIALIZER;
GUEST_FREE_IN_CHILD(layers_lock, PTHREAD_MUTEX_INITIALIZER);
static LIST_HEAD(, api9_layer) layers;

void
api9_layer_request(void)
{
   is_requested = true;
}

bool
api9_layer_is_wanted(void)
{
   return is_requested || finding_layer_is_forced();
}

bool
api9_layer_create(struct api9_device *device)
{
   struct api9_layer *layer = device->layer = calloc(1, sizeof(*layer));

   if (!layer)
      return false;

   layer->device = device;
   layer->process = getpid();
   device->lock.enabled = true;
   pthread_mutex_lock(&layers_lock);
   LIST_INSERT_HEAD(&layers, layer, link);
   pthread_mutex_unlock(&layers_lock);
   finding_log_device("Direct3D 9");
   return true;
}

void
api9_layer_destroy(struct api9_device *device)
{
   pthread_mutex_lock(&layers_lock);
   LIST_REMOVE(device->layer, link);
   pthread_mutex_unlock(&layers_lock);
   free(device->layer);
   device->layer = NULL;
}

/* One that has no name is told by its size and format. */
static void
describe(const struct com_face *face, char *text, size_t room_B)
{
   struct api9_child *child = (struct api9_child *)face->object;
   struct api9_surface *surface = face == &child->face ? NULL : (struct api9_surface *)face;
   const char *kind = child->object.class->name;
   struct api9_resource *resource;
   struct annotation_text name;

   LIST_FOREACH(resource, &child->device->resources, link)
   {
      if (&resource->child == child)
         break;
   }

   struct api9_image *image =
      resource && resource->type < D3DRTYPE_VERTEXBUFFER ? (struct api9_image *)resource : NULL;

   if (image && !surface)
      surface = image->surfaces;
   if (annotation_find_name(&child->object, &name) ||
       (surface && annotation_find_name(&surface->private_data, &name))) {
      snprintf(text, room_B, "%s \"%.*s\"", kind, (int)name.size_B, name.bytes);
   } else if (image) {
      snprintf(text, room_B, "%s of %ux%u %s", kind, image->surfaces->width,
               image->surfaces->height, format_name(FORMAT_D3D9, image->format).text);
   } else if (resource) {
      snprintf(text, room_B, "%s of %u bytes", kind, (UINT)resource->size_B);
   } else {
      snprintf(text, room_B, "%s", kind);
   }
}

static void
print_once(struct api9_layer *layer, const struct finding *finding)
{
   const uint64_t hash = finding_hash(finding);
   unsigned id = 0;

   while (check9_findings[id].name != finding->name)
      id++;
   for (unsigned i = 0; i < PRINTED_PLACES && layer->printed[id][i] != hash; i++) {
      if (!layer->printed[id][i]) {
         layer->printed[id][i] = hash;
         finding_print(finding);
         return;
      }
   }
}

static void
take(void *user, struct finding *finding, const void *face)
{
   struct api9_device *device = user;
   char object[ANNOTATION_TEXT_B + 64];

   if (face)
      describe(face, object, sizeof(object));
   finding->call = api9_method(device);
   finding->object = face ? object : NULL;
   print_once(device->layer, finding);
   finding_log(finding);
}

struct check9_sink
api9_layer_sink(struct api9_device *device)
{
   return (struct check9_sink){take, device};
}

void
api9_layer_report(struct api9_device *device, enum check9_id id, const struct com_face *face,
                  const char *format, ...)
{
   const struct check9_sink sink = api9_layer_sink(device);
   va_list arguments;

   va_start(arguments, format);
   check9_report_v(&sink, id, face, format, arguments);
   va_end(arguments);
}

/* The layer always takes the lock. Threads that take turns by their own means never wait for it. */
struct com_lock *
api9_enter_locked(struct api9_device *device, const char *method)
{
   const bool waits = pthread_mutex_trylock(&device->lock.mutex);

   if (waits)
      pthread_mutex_lock(&device->lock.mutex);
   device->method = method;
   if (waits && !(device->creation.BehaviorFlags & D3DCREATE_MULTITHREADED)) {
      api9_mistake(device, CORRUPTED_MULTITHREADING, NULL,
                   "another thread is in a call of this device; create it with "
                   "D3DCREATE_MULTITHREADED, or let the threads take turns");
   }
   return &device->lock;
}

/* An object refers to its device, so that never ends while one has leaked. */
static void
report_live_objects(struct api9_device *device)
{
   UINT own = device->object.references;
   const struct api9_child *child;

   device->method = "Process_exit";
   LIST_FOREACH(child, &device->children, link)
   {
      if (child->object.references) {
         api9_mistake(device, LIVE_OBJECT, &child->face,
                      "it is alive, with a reference count of %u; call Release for each reference, "
                      "also for those that Get methods gave",
                      (UINT)child->object.references);
         own--;
      }
   }
   if (own) {
      api9_mistake(device, LIVE_DEVICE, NULL,
                   "a device is alive, with a reference count of %u besides its objects'; call "
                   "Release for each reference",
                   own);
   }
}

/* Runs after the program's own destructors. What another thread is using is left alone. */
__attribute__((destructor)) static void
report_leaks(void)
{
   struct api9_layer *layer;

   if (pthread_mutex_trylock(&layers_lock))
      return;
   LIST_FOREACH(layer, &layers, link)
   {
      struct api9_device *device = layer->device;

      if (layer->process == getpid() && !pthread_mutex_trylock(&device->lock.mutex)) {
         report_live_objects(device);
         pthread_mutex_unlock(&device->lock.mutex);
      }
   }
   pthread_mutex_unlock(&layers_lock);
}
