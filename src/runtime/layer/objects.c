/* SPDX-License-Identifier: MIT */

/* The objects that are alive, their names, and reports of them. */

#include "runtime/layer/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#define NAME_B 128

#define KIND(Interface, NAME) {&IID_##Interface, LAYER_ID_LIVE_##NAME}

/* By the first interface of the class. */
static const struct kind {
   const IID *iid;
   enum layer_id id;
} kinds[] = {
   {NULL, LAYER_ID_WEFT_LIVE_OBJECT},
   KIND(ID3D11Device, DEVICE),
   KIND(ID3D11DeviceContext, CONTEXT),
   KIND(ID3D11Buffer, BUFFER),
   KIND(ID3D11Texture1D, TEXTURE1D),
   KIND(ID3D11Texture2D, TEXTURE2D),
   KIND(ID3D11Texture3D, TEXTURE3D),
   KIND(ID3D11ShaderResourceView, SHADERRESOURCEVIEW),
   KIND(ID3D11RenderTargetView, RENDERTARGETVIEW),
   KIND(ID3D11DepthStencilView, DEPTHSTENCILVIEW),
   KIND(ID3D11UnorderedAccessView, UNORDEREDACCESSVIEW),
   KIND(ID3D11VertexShader, VERTEXSHADER),
   KIND(ID3D11HullShader, HULLSHADER),
   KIND(ID3D11DomainShader, DOMAINSHADER),
   KIND(ID3D11GeometryShader, GEOMETRYSHADER),
   KIND(ID3D11PixelShader, PIXELSHADER),
   KIND(ID3D11ComputeShader, COMPUTESHADER),
   KIND(ID3D11InputLayout, INPUTLAYOUT),
   KIND(ID3D11SamplerState, SAMPLER),
   KIND(ID3D11BlendState, BLENDSTATE),
   KIND(ID3D11DepthStencilState, DEPTHSTENCILSTATE),
   KIND(ID3D11RasterizerState, RASTERIZERSTATE),
   KIND(ID3D11Query, QUERY),
   KIND(ID3D11Predicate, PREDICATE),
   KIND(ID3D11Fence, FENCE),
   KIND(ID3D11CommandList, COMMANDLIST),
   KIND(ID3D11ClassInstance, CLASSINSTANCE),
   KIND(ID3D11ClassLinkage, CLASSLINKAGE),
   KIND(ID3DDeviceContextState, DEVICECONTEXTSTATE),
};

_Static_assert(COM_COUNT(kinds) <= LAYER_KINDS, "each kind has a count");

/* WKPDID_D3DDebugObjectNameW, which the DLLs' headers lack. */
static const GUID wide_name = {
   0x4cca5fd8, 0x921f, 0x42c8, {0x85, 0x66, 0x70, 0xca, 0xf2, 0xa9, 0xb7, 0x41}};

/* A ring, in the order of creation. */
static struct layer_record records = {&records, &records};
static uint64_t last_serial;
static int first_process;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
GUEST_FREE_IN_CHILD(lock, PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP);

static unsigned
kind_of(const struct com_object *object)
{
   unsigned kind = COM_COUNT(kinds) - 1;

   while (kind && kinds[kind].iid != object->class->interfaces->iid)
      kind--;
   return kind;
}

static bool
is_among(unsigned kind, enum layer_id first, enum layer_id last)
{
   unsigned start = 0, end = 0;

   for (unsigned i = 0; i < COM_COUNT(kinds); i++) {
      start = kinds[i].id == first ? i : start;
      end = kinds[i].id == last ? i : end;
   }
   return start <= kind && kind <= end;
}

bool *
layer_thread_ignores_leaks(void)
{
   static _Thread_local bool ignores;

   return &ignores;
}

bool
layer_track(struct com_object *object, struct layer *layer)
{
   struct layer_record *record = malloc(sizeof(*record));

   if (!record)
      return false;

   pthread_mutex_lock(&lock);
   *record = (struct layer_record){records.previous,
                                   &records,
                                   object,
                                   layer,
                                   ++last_serial,
                                   kind_of(object),
                                   *layer_thread_ignores_leaks()};
   records.previous = records.previous->next = record;
   first_process = first_process ? first_process : getpid();
   object->record = record;
   pthread_mutex_unlock(&lock);

   if (layer)
      layer->live[record->kind]++;
   return true;
}

void
layer_forget(struct com_object *object)
{
   struct layer_record *record = object->record;

   pthread_mutex_lock(&lock);
   record->previous->next = record->next;
   record->next->previous = record->previous;
   for (struct layer_record *each = records.next; !record->layer && each != &records;
        each = each->next) {
      if (each->layer && each->layer->swap_chain == object)
         each->layer->swap_chain = NULL;
   }
   pthread_mutex_unlock(&lock);

   if (record->layer)
      record->layer->live[record->kind]--;
   if (record->layer && record->count &&
       is_among(record->kind, LAYER_ID_LIVE_BUFFER, LAYER_ID_LIVE_TEXTURE3D))
      record->layer->mapped -= ((struct d3d11_resource *)object)->desc.bind != 0;
   object->record = NULL;
   free(record->facts);
   free(record);
}

void
layer_set_swap_chain(struct layer *layer, struct com_object *swap_chain)
{
   pthread_mutex_lock(&lock);
   layer->swap_chain = swap_chain;
   pthread_mutex_unlock(&lock);
}

IDXGISwapChain *
layer_get_swap_chain(struct layer *layer)
{
   void *face = NULL;

   pthread_mutex_lock(&lock);

   struct com_object *chain =
      layer->swap_chain && com_try_hold(layer->swap_chain) ? layer->swap_chain : NULL;

   pthread_mutex_unlock(&lock);
   if (chain)
      com_query(chain, &IID_IDXGISwapChain, &face);
   com_drop(chain);
   return face;
}

/* Neither kind of name needs to end with a zero. Returns whether there is one. */
static bool
read_name(struct com_object *object, REFGUID guid, size_t character_B, char name[NAME_B])
{
   UINT size_B = 0;

   name[0] = '\0';
   com_data_get(object, guid, NULL, &size_B);

   void *data = size_B ? calloc(1, size_B + 2 * character_B) : NULL;

   if (data && com_data_get(object, guid, data, &size_B) == COM_DATA_OK) {
      const size_t length = character_B == 1 ? 0 : wcsnlen(data, (NAME_B - 1) / 4);

      if (character_B == 1)
         snprintf(name, NAME_B, "%s", (const char *)data);
      else
         name[WideCharToMultiByte(CP_UTF8, 0, data, (int)length, name, NAME_B - 1, NULL, NULL)] = 0;
   }
   free(data);
   return name[0];
}

static bool
name_alone(struct com_object *object, char *out, size_t size_B)
{
   char name[NAME_B];
   const bool is_named = read_name(object, &WKPDID_D3DDebugObjectName, 1, name) ||
                         read_name(object, &wide_name, sizeof(WCHAR), name);

   if (is_named)
      snprintf(out, size_B, "%s \"%s\"", object->class->name, name);
   else if (object->record)
      snprintf(out, size_B, "%s #%llu", object->class->name,
               (unsigned long long)object->record->serial);
   else
      snprintf(out, size_B, "%s", object->class->name);
   return is_named;
}

/* Programs name their textures more often than their views. */
struct layer_name
layer_name(const void *object)
{
   struct layer_name name;

   name_alone((struct com_object *)object, name.text, sizeof(name.text) / 2);
   if (is_among(kind_of(object), LAYER_ID_LIVE_SHADERRESOURCEVIEW,
                LAYER_ID_LIVE_UNORDEREDACCESSVIEW)) {
      const struct d3d11_view *view = object;
      char *end = name.text + strlen(name.text);

      if (view->resource)
         name_alone(&view->resource->child.object, end + sprintf(end, " of "),
                    sizeof(name.text) / 2 - sizeof(" of "));
   }
   return name;
}

static void
report_object(const struct layer_record *record, const char *call, UINT needed_references)
{
   const struct com_object *object = record->object;
   const UINT references = object->references, holds = object->holds - (references > 0);
   const struct layer_name name = layer_name(object);
   const bool is_swap_chain =
      !record->layer && object->parent && object->parent->class == &d3d11_device_class;
   struct finding finding =
      layer_finding(is_swap_chain ? LAYER_ID_LIVE_SWAPCHAIN : kinds[record->kind].id);
   char text[160];

   snprintf(text, sizeof(text), "is alive. Refcount: %u, IntRef: %u. %s", references, holds,
            references ? "Release each reference that a method handed out"
                       : "Only bindings, views or its device keep it");
   finding.call = call;
   finding.object = name.text;
   finding.text = text;

   if (references <= needed_references)
      finding.severity = FINDING_INFO;
   layer_send(record->layer, &finding);
}

/* A program that asks through ID3D11Debug cannot do without one reference to the device. */
static void
report_live(struct layer *layer, UINT flags, bool asks_device)
{
   const char *call = asks_device ? "ReportLiveDeviceObjects" : "ReportLiveObjects";
   struct finding summary = layer_finding(LAYER_ID_LIVE_OBJECT_SUMMARY);
   UINT referenced = 0, internal = 0;
   char text[128];

   pthread_mutex_lock(&lock);
   for (const struct layer_record *each = records.next; each != &records; each = each->next) {
      const bool is_device = each->object->class == &d3d11_device_class;
      const bool is_referenced = each->object->references;

      if (each->layer != layer || each->is_ignored ||
          (!is_referenced && flags & DXGI_DEBUG_RLO_IGNORE_INTERNAL))
         continue;
      *(is_referenced ? &referenced : &internal) += !is_device;
      if (is_device || flags & DXGI_DEBUG_RLO_DETAIL)
         report_object(each, call, is_device && asks_device);
   }
   pthread_mutex_unlock(&lock);

   snprintf(text, sizeof(text), "the program refers to %u objects, and the runtime keeps %u more",
            referenced, internal);
   summary.call = call;
   summary.text = text;
   summary.severity = referenced ? summary.severity : FINDING_INFO;
   if (flags & DXGI_DEBUG_RLO_SUMMARY && referenced + internal)
      layer_send(layer, &summary);
}

void
layer_report_live(struct layer *layer, UINT flags)
{
   report_live(layer, flags, layer);
}

void
layer_report_live_devices(UINT flags)
{
   pthread_mutex_lock(&lock);
   for (const struct layer_record *each = records.next; each != &records; each = each->next) {
      if (each->object->class == &d3d11_device_class)
         report_live(each->layer, flags, false);
   }
   pthread_mutex_unlock(&lock);
}

void
layer_catch_up_devices(void)
{
   /* The lock is not kept meanwhile, since a call that has the bridge may destroy an object. */
   for (uint64_t done = 0;;) {
      struct com_object *device = NULL;

      pthread_mutex_lock(&lock);
      for (const struct layer_record *each = records.next; each != &records && !device;
           each = each->next) {
         if (each->serial > done && each->object->class == &d3d11_device_class &&
             com_try_hold(each->object))
            device = each->object;
      }
      pthread_mutex_unlock(&lock);
      if (!device)
         return;
      done = device->record->serial;
      layer_catch_up_queue(device->record->layer);
      com_drop(device);
   }
}

/* Windows has killed the other threads by now, perhaps with the lock. A child owns nothing. */
__attribute__((destructor)) static void
report_leaks(void)
{
   if (first_process != getpid() || pthread_mutex_trylock(&lock))
      return;
   layer_queue_end_breaks();
   for (const struct layer_record *each = records.next; each != &records; each = each->next) {
      if (each->object->references && !each->is_ignored)
         report_object(each, "at exit", 0);
   }
   pthread_mutex_unlock(&lock);
}
