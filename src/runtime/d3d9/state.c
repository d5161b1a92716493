/* SPDX-License-Identifier: MIT */

/* Keeping the state, with a hold on each object in it. */

#include "runtime/d3d9/device.h"

#include <string.h>

#define SLOTS(member, type) offsetof(struct api9_state, member), sizeof(type)

static const struct {
   uint32_t offset_B, size_B;
   bool holds_object;
} kinds[API9_KIND_COUNT] = {
   [API9_RENDER_STATE] = {SLOTS(render, DWORD)},
   [API9_STAGE_STATE] = {SLOTS(stage, DWORD)},
   [API9_SAMPLER_STATE] = {SLOTS(sampler, DWORD)},
   [API9_TEXTURE] = {SLOTS(textures, void *), true},
   [API9_PALETTE] = {SLOTS(palette, UINT)},
   [API9_TRANSFORM] = {SLOTS(transforms, D3DMATRIX)},
   [API9_MATERIAL] = {SLOTS(material, D3DMATERIAL9)},
   [API9_LIGHT] = {offsetof(struct api9_light, properties), sizeof(D3DLIGHT9)},
   [API9_LIGHT_ENABLE] = {offsetof(struct api9_light, enabled), sizeof(BOOL)},
   [API9_CLIP_PLANE] = {SLOTS(clip_planes, float[4])},
   [API9_VIEWPORT] = {SLOTS(viewport, D3DVIEWPORT9)},
   [API9_SCISSOR] = {SLOTS(scissor, RECT)},
   [API9_STREAM] = {SLOTS(streams, struct api9_stream), true},
   [API9_FREQUENCY] = {SLOTS(frequencies, UINT)},
   [API9_INDICES] = {SLOTS(indices, void *), true},
   [API9_DECLARATION] = {SLOTS(declaration, void *), true},
   [API9_PATCH_SEGMENTS] = {SLOTS(patch_segments, float)},
   [API9_VERTEX_SHADER] = {SLOTS(vertex_shader, void *), true},
   [API9_PIXEL_SHADER] = {SLOTS(pixel_shader, void *), true},
   [API9_VERTEX_FLOAT] = {SLOTS(vertex_floats, float[4])},
   [API9_VERTEX_INTEGER] = {SLOTS(vertex_integers, int[4])},
   [API9_VERTEX_BOOLEAN] = {SLOTS(vertex_booleans, BOOL)},
   [API9_PIXEL_FLOAT] = {SLOTS(pixel_floats, float[4])},
   [API9_PIXEL_INTEGER] = {SLOTS(pixel_integers, int[4])},
   [API9_PIXEL_BOOLEAN] = {SLOTS(pixel_booleans, BOOL)},
};

size_t
api9_kind_size_B(enum api9_kind kind)
{
   return kinds[kind].size_B;
}

struct com_object *
api9_value_object(enum api9_kind kind, const void *value)
{
   void *object = NULL;

   if (kinds[kind].holds_object)
      memcpy(&object, value, sizeof(object));
   return object;
}

void *
api9_state_find(struct api9_device *device, enum api9_kind kind, UINT index)
{
   struct api9_state *state = &device->state;

   if (kind != API9_LIGHT && kind != API9_LIGHT_ENABLE)
      return (char *)state + kinds[kind].offset_B + (size_t)index * kinds[kind].size_B;

   struct api9_light *light = api9_light_find(state, index);

   return light ? (char *)light + kinds[kind].offset_B : NULL;
}

HRESULT
api9_state_send(struct api9_device *device, struct api9_span span)
{
   return api9_result(
      device, api9_state_send_values(device, span, api9_state_find(device, span.kind, span.first)));
}

/* A value that has not changed goes to the driver too: some are commands, and it drops the rest. */
HRESULT
api9_state_write(struct api9_device *device, struct api9_span span, const void *values)
{
   void *slot = api9_state_find(device, span.kind, span.first);

   if (!slot) {
      if (!api9_light_add(device, span.first))
         return E_OUTOFMEMORY;
      slot = api9_state_find(device, span.kind, span.first);
   }

   struct com_object *old = api9_value_object(span.kind, slot);
   struct com_object *new = api9_value_object(span.kind, values);

   if (span.kind == API9_LIGHT_ENABLE)
      device->state.enabled_light_count += !!*(const BOOL *)values - !!*(const BOOL *)slot;
   memcpy(slot, values, (size_t)span.count * kinds[span.kind].size_B);

   const HRESULT result = api9_state_send_values(device, span, slot);

   if (new != old) {
      com_hold(new);
      com_drop(old);
   }
   return api9_result(device, result);
}

HRESULT
api9_state_set(struct api9_device *device, struct api9_span span, const void *values)
{
   if (!values)
      return api9_null_argument(device);
   if (!device->is_recording)
      return api9_state_write(device, span, values);

   api9_records_add(&device->recording, span, values);
   return D3D_OK;
}

HRESULT
api9_state_get(struct api9_device *device, struct api9_span span, void *values)
{
   const void *slot = api9_state_find(device, span.kind, span.first);

   return slot ? api9_answer(device, values, slot, (size_t)span.count * kinds[span.kind].size_B)
               : api9_invalid(device, "light %u has not been set; call SetLight first", span.first);
}

HRESULT
api9_state_set_object(struct api9_device *device, enum api9_kind kind, UINT index,
                      const void *iface)
{
   const struct api9_child *child = com_object_of(iface);

   if (child && child->device != device)
      return api9_invalid(device, "the %s is another device's; create it on this one",
                          child->object.class->name);
   return api9_state_set(device, api9_slot(kind, index), &child);
}

HRESULT
api9_state_get_object(struct api9_device *device, enum api9_kind kind, UINT index, void *iface_out)
{
   struct api9_child *child =
      (struct api9_child *)api9_value_object(kind, api9_state_find(device, kind, index));

   if (!iface_out)
      return api9_null_argument(device);

   *(void **)iface_out = child ? com_give(&child->face) : NULL;
   return D3D_OK;
}
