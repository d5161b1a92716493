/* SPDX-License-Identifier: MIT */

#include "runtime/d3d9/device.h"

#include <stdlib.h>
#include <string.h>

struct record {
   struct api9_span span;
   _Alignas(void *) char values[];
};

struct api9_state_block {
   struct api9_child child;
   struct api9_records records;
   bool recorded; /* rather than made by CreateStateBlock */
};

static size_t
values_size_B(struct api9_span span)
{
   return span.count * api9_kind_size_B(span.kind);
}

static size_t
record_size_B(struct api9_span span)
{
   const size_t alignment_B = _Alignof(struct record);

   return sizeof(struct record) +
          (values_size_B(span) + alignment_B - 1) / alignment_B * alignment_B;
}

/* Steps through the records from an offset of 0, and gives NULL after the last. */
static struct record *
next_record(const struct api9_records *records, size_t *offset_B)
{
   if (*offset_B == records->size_B)
      return NULL;

   struct record *record = (struct record *)(records->bytes + *offset_B);

   *offset_B += record_size_B(record->span);
   return record;
}

void
api9_records_add(struct api9_records *records, struct api9_span span, const void *values)
{
   const size_t size_B = records->size_B + record_size_B(span);

   if (!records->bytes || size_B > records->capacity_B) {
      char *bytes = realloc(records->bytes, 2 * size_B);

      if (!bytes) {
         records->incomplete = true;
         return;
      }
      records->bytes = bytes;
      records->capacity_B = 2 * size_B;
   }

   struct record *record = (struct record *)(records->bytes + records->size_B);

   record->span = span;
   memcpy(record->values, values, values_size_B(span));
   com_hold(api9_value_object(span.kind, values));
   records->size_B = size_B;
}

void
api9_records_clear(struct api9_records *records)
{
   const struct record *record;

   for (size_t offset_B = 0; (record = next_record(records, &offset_B));)
      com_drop(api9_value_object(record->span.kind, record->values));
   free(records->bytes);
   *records = (struct api9_records){NULL};
}

HRESULT
api9_records_apply(const struct api9_records *records, struct api9_device *device)
{
   const struct record *record;
   HRESULT failure = D3D_OK;

   for (size_t offset_B = 0; (record = next_record(records, &offset_B));) {
      const struct api9_span span = record->span;
      const void *current = api9_state_find(device, span.kind, span.first);

      /* On Windows, a block without a declaration leaves the device's in place. */
      if (span.kind == API9_DECLARATION && !api9_value_object(span.kind, record->values))
         continue;
      if (current && !memcmp(current, record->values, values_size_B(span)))
         continue;

      const HRESULT result = api9_state_write(device, span, record->values);

      if (FAILED(result))
         failure = result;
   }
   return failure;
}

static void
add_span(struct api9_records *records, struct api9_device *device, enum api9_kind kind, UINT first,
         UINT count)
{
   api9_records_add(records, (struct api9_span){kind, first, count},
                    api9_state_find(device, kind, first));
}

static void
add_each(struct api9_records *records, struct api9_device *device, enum api9_kind kind, UINT first,
         UINT count)
{
   for (UINT i = 0; i < count; i++)
      add_span(records, device, kind, first + i, 1);
}

static void
add_pixel_group(struct api9_records *records, struct api9_device *device)
{
   add_each(records, device, API9_STAGE_STATE, 0, API9_STAGES * API9_STAGE_STATES);
   for (UINT i = 0; i < API9_SAMPLERS; i++)
      add_each(records, device, API9_SAMPLER_STATE, i * API9_SAMPLER_STATES, D3DSAMP_DMAPOFFSET);
   add_span(records, device, API9_PIXEL_SHADER, 0, 1);
   add_span(records, device, API9_PIXEL_FLOAT, 0, API9_PIXEL_FLOATS);
   add_span(records, device, API9_PIXEL_INTEGER, 0, API9_INTEGERS);
   add_span(records, device, API9_PIXEL_BOOLEAN, 0, API9_INTEGERS);
}

static void
add_vertex_group(struct api9_records *records, struct api9_device *device)
{
   const struct api9_light *light;

   for (UINT i = 0; i < API9_STAGES; i++) {
      const UINT stage = i * API9_STAGE_STATES;

      add_span(records, device, API9_STAGE_STATE, stage + D3DTSS_TEXCOORDINDEX, 1);
      add_span(records, device, API9_STAGE_STATE, stage + D3DTSS_TEXTURETRANSFORMFLAGS, 1);
   }
   for (UINT i = 0; i < API9_SAMPLERS; i++)
      add_span(records, device, API9_SAMPLER_STATE, i * API9_SAMPLER_STATES + D3DSAMP_DMAPOFFSET,
               1);
   TAILQ_FOREACH(light, &device->state.lights, link)
   {
      add_span(records, device, API9_LIGHT, light->index, 1);
      add_span(records, device, API9_LIGHT_ENABLE, light->index, 1);
   }
   add_each(records, device, API9_FREQUENCY, 0, API9_STREAMS);
   add_span(records, device, API9_DECLARATION, 0, 1);
   add_span(records, device, API9_PATCH_SEGMENTS, 0, 1);
   add_span(records, device, API9_VERTEX_SHADER, 0, 1);
   add_span(records, device, API9_VERTEX_FLOAT, 0, api9_vertex_float_count(device));
   add_span(records, device, API9_VERTEX_INTEGER, 0, api9_vertex_integer_count(device));
   add_span(records, device, API9_VERTEX_BOOLEAN, 0, api9_vertex_integer_count(device));
}

void
api9_records_add_group(struct api9_records *records, struct api9_device *device,
                       D3DSTATEBLOCKTYPE type)
{
   for (UINT i = 0; i < API9_RENDER_STATES; i++) {
      if (api9_render_state_groups(i) >> type & 1)
         add_span(records, device, API9_RENDER_STATE, i, 1);
   }
   if (type != D3DSBT_VERTEXSTATE)
      add_pixel_group(records, device);
   if (type != D3DSBT_PIXELSTATE)
      add_vertex_group(records, device);
   if (type != D3DSBT_ALL)
      return;

   add_each(records, device, API9_TEXTURE, 0, API9_SAMPLERS);
   add_each(records, device, API9_TRANSFORM, D3DTS_VIEW, 2);
   add_each(records, device, API9_TRANSFORM, D3DTS_TEXTURE0, API9_STAGES);
   add_each(records, device, API9_TRANSFORM, D3DTS_WORLD, API9_TRANSFORMS - D3DTS_WORLD);
   add_each(records, device, API9_CLIP_PLANE, 0, API9_CLIP_PLANES);
   add_each(records, device, API9_STREAM, 0, API9_STREAMS);
   add_span(records, device, API9_PALETTE, 0, 1);
   add_span(records, device, API9_INDICES, 0, 1);
   add_span(records, device, API9_MATERIAL, 0, 1);
   add_span(records, device, API9_VIEWPORT, 0, 1);
   add_span(records, device, API9_SCISSOR, 0, 1);
}

static HRESULT
refuse_while_recording(struct api9_device *device)
{
   return api9_invalid(device, "a state block is being recorded; call EndStateBlock first");
}

static HRESULT WINAPI
Block_Capture(IDirect3DStateBlock9 *iface)
{
   API9_CHILD_METHOD(iface);
   static const BOOL off = FALSE;
   struct api9_state_block *block = com_object_of(iface);
   struct record *record;

   if (device->is_recording)
      return refuse_while_recording(device);

   for (size_t offset_B = 0; (record = next_record(&block->records, &offset_B));) {
      const enum api9_kind kind = record->span.kind;
      const void *current = api9_state_find(device, kind, record->span.first);
      struct com_object *old = api9_value_object(kind, record->values);
      struct api9_stream stream;

      /* A light that exists only in the block is captured as a new one, which is off. */
      if (!current)
         current = kind == API9_LIGHT ? (const void *)&api9_default_light : &off;

      /* Windows captures a stream's offset only once, when it creates such a block. */
      if (kind == API9_STREAM && !block->recorded) {
         stream = *(const struct api9_stream *)current;
         stream.offset_B = ((const struct api9_stream *)record->values)->offset_B;
         current = &stream;
      }
      memcpy(record->values, current, values_size_B(record->span));
      com_hold(api9_value_object(kind, current));
      com_drop(old);
   }
   return D3D_OK;
}

static HRESULT WINAPI
Block_Apply(IDirect3DStateBlock9 *iface)
{
   API9_CHILD_METHOD(iface);
   const struct api9_state_block *block = com_object_of(iface);

   if (device->is_recording)
      return refuse_while_recording(device);

   return api9_records_apply(&block->records, device);
}

static COM_VTABLE(IDirect3DStateBlock9, block_methods, {
   API9_CHILD_METHODS,
   .Capture = Block_Capture,
   .Apply = Block_Apply,
});

static void
destroy_block(struct com_object *object)
{
   struct api9_state_block *block = (struct api9_state_block *)object;

   COM_LOCKED(&block->child.device->lock);

   block->child.device->reset_blockers--;
   api9_records_clear(&block->records);
   api9_child_free(&block->child);
}

static const struct com_class block_class = {
   "state block",
   (const struct com_interface[]){API9_INTERFACE(IDirect3DStateBlock9), {NULL}},
   destroy_block,
};

/* Takes the records. */
static HRESULT
create_block(struct api9_device *device, struct api9_records *records, bool recorded,
             IDirect3DStateBlock9 **out)
{
   struct api9_state_block *block =
      records->incomplete ? NULL
                          : api9_child_create(device, sizeof(*block), &block_class, &block_methods);

   if (!block) {
      api9_records_clear(records);
      return api9_out_of_memory(device);
   }
   device->reset_blockers++;
   block->records = *records;
   block->recorded = recorded;
   *records = (struct api9_records){NULL};
   *out = (IDirect3DStateBlock9 *)&block->child.face;
   return D3D_OK;
}

static HRESULT WINAPI
Device_CreateStateBlock(IDirect3DDevice9Ex *iface, D3DSTATEBLOCKTYPE type,
                        IDirect3DStateBlock9 **out)
{
   API9_DEVICE_METHOD(iface);
   struct api9_records records = {NULL};

   if (!out)
      return api9_null_argument(device);
   if (type < D3DSBT_ALL || type > D3DSBT_VERTEXSTATE)
      return api9_invalid(device, "there is no state block type %u; D3DSTATEBLOCKTYPE has 1 to 3",
                          type);
   if (device->is_recording)
      return refuse_while_recording(device);

   api9_records_add_group(&records, device, type);
   return create_block(device, &records, false, out);
}

static HRESULT WINAPI
Device_BeginStateBlock(IDirect3DDevice9Ex *iface)
{
   API9_DEVICE_METHOD(iface);

   if (device->is_recording)
      return refuse_while_recording(device);

   device->is_recording = true;
   return D3D_OK;
}

static HRESULT WINAPI
Device_EndStateBlock(IDirect3DDevice9Ex *iface, IDirect3DStateBlock9 **out)
{
   API9_DEVICE_METHOD(iface);

   if (!out)
      return api9_null_argument(device);
   if (!device->is_recording)
      return api9_invalid(device, "no state block is being recorded; call BeginStateBlock first");

   device->is_recording = false;
   return create_block(device, &device->recording, true, out);
}

API9_ADD(CreateStateBlock);
API9_ADD(BeginStateBlock);
API9_ADD(EndStateBlock);
