/* SPDX-License-Identifier: MIT */

/* The setters that each shader stage has. */

#include "umd/d3d10_11/bind.h"
#include "umd/d3d10_11/entries.h"
#include "umd/d3d10_11/shader.h"
#include "umd/d3d10_11/state.h"
#include "umd/d3d10_11/view.h"

/* As an initial count, leaves the counter as it is. */
#define KEEP_COUNT UINT_MAX

static void
set_shader(struct d3d10_device *device, enum shader_stage index, D3D10DDI_HSHADER handle,
           unsigned instance_count, const UINT *tables, const D3D11DDIARG_POINTERDATA *pointers)
{
   struct d3d10_shader *shader =
      d3d10_object_optional(device, handle.pDrvPrivate, D3D10_KIND_SHADER);
   struct d3d10_stage *stage = &device->pipeline.stages[index];

   if (shader && shader->stage != index) {
      d3d10_invalid(device, "a %s shader cannot be bound to the %s stage",
                    d3d10_stage_name(shader->stage), d3d10_stage_name(index));
      return;
   }
   if (!d3d10_check_slots(device, "class instance", 0, instance_count, SHADER_INTERFACES, tables) ||
       !d3d10_check_slots(device, "class instance", 0, instance_count, SHADER_INTERFACES, pointers))
      return;

   for (unsigned i = 0; i < instance_count; i++) {
      stage->class_instances[i] = (struct shader_class_instance){
         .function_table = tables[i],
         .constant_buffer = pointers[i].uCBID,
         .constant_offset_vectors = pointers[i].uCBOffset,
         .first_view = pointers[i].uBaseTex,
         .first_sampler = pointers[i].uBaseSamp,
      };
   }

   if (d3d10_object_assign(&stage->shader, shader) || instance_count ||
       stage->class_instance_count) {
      stage->class_instance_count = instance_count;
      stage->dirty |= D3D10_STAGE_DIRTY_SHADER;
      if (index != SHADER_COMPUTE)
         device->pipeline.dirty |= D3D10_DIRTY_SHADERS;
   }
}

static void
set_constant_buffers(struct d3d10_device *device, enum shader_stage index, unsigned first_slot,
                     unsigned count, const D3D10DDI_HRESOURCE *handles, const UINT *firsts,
                     const UINT *counts)
{
   struct d3d10_stage *stage = &device->pipeline.stages[index];

   if (!d3d10_check_slots(device, "constant buffer", first_slot, count, SHADER_CONSTANT_BUFFERS,
                          handles))
      return;

   for (unsigned i = 0; i < count; i++) {
      struct d3d10_constants *slot = &stage->constants[first_slot + i];
      struct d3d10_resource *buffer = d3d10_resource_to_bind(
         device, handles[i], D3D10_DDI_BIND_CONSTANT_BUFFER, "constant buffer");
      const unsigned first = firsts ? firsts[i] : 0;
      const unsigned size = counts ? MIN2(counts[i], D3D10_MAX_CONSTANTS) : D3D10_MAX_CONSTANTS;

      if (d3d10_object_assign(&slot->buffer, buffer) || slot->first != first ||
          slot->count != size) {
         slot->first = first;
         slot->count = size;
         stage->dirty_constants |= BITFIELD_BIT(first_slot + i);
         stage->dirty |= D3D10_STAGE_DIRTY_CONSTANTS;
      }
   }
}

static void
set_shader_resources(struct d3d10_device *device, enum shader_stage index, unsigned first_slot,
                     unsigned count, const D3D10DDI_HSHADERRESOURCEVIEW *handles)
{
   struct d3d10_stage *stage = &device->pipeline.stages[index];

   if (!d3d10_check_slots(device, "shader resource", first_slot, count, SHADER_VIEWS, handles))
      return;

   for (unsigned i = 0; i < count; i++) {
      if (d3d10_object_assign(&stage->views[first_slot + i],
                              d3d10_object_optional(device, handles[i].pDrvPrivate,
                                                    D3D10_KIND_SHADER_RESOURCE_VIEW)))
         stage->dirty |= D3D10_STAGE_DIRTY_VIEWS;
   }
}

static void
set_samplers(struct d3d10_device *device, enum shader_stage index, unsigned first_slot,
             unsigned count, const D3D10DDI_HSAMPLER *handles)
{
   struct d3d10_stage *stage = &device->pipeline.stages[index];

   if (!d3d10_check_slots(device, "sampler", first_slot, count, SHADER_SAMPLERS, handles))
      return;

   for (unsigned i = 0; i < count; i++) {
      if (d3d10_object_assign(
             &stage->samplers[first_slot + i],
             d3d10_object_optional(device, handles[i].pDrvPrivate, D3D10_KIND_SAMPLER)))
         stage->dirty |= D3D10_STAGE_DIRTY_SAMPLERS;
   }
}

#define DEFINE_STAGE_ENTRIES(name, index)                                                      \
   void d3d10_##name##_set_shader(D3D10DDI_HDEVICE device, D3D10DDI_HSHADER shader)            \
   {                                                                                           \
      set_shader(d3d10_device(device), index, shader, 0, NULL, NULL);                          \
   }                                                                                           \
   void d3d11_##name##_set_shader_with_interfaces(                                             \
      D3D10DDI_HDEVICE device, D3D10DDI_HSHADER shader, UINT count, const UINT *tables,        \
      const D3D11DDIARG_POINTERDATA *pointers)                                                 \
   {                                                                                           \
      set_shader(d3d10_device(device), index, shader, count, tables, pointers);                \
   }                                                                                           \
   void d3d10_##name##_set_constant_buffers(D3D10DDI_HDEVICE device, UINT slot, UINT count,    \
                                            const D3D10DDI_HRESOURCE *buffers)                 \
   {                                                                                           \
      set_constant_buffers(d3d10_device(device), index, slot, count, buffers, NULL, NULL);     \
   }                                                                                           \
   void d3d11_1_##name##_set_constant_buffers(D3D10DDI_HDEVICE device, UINT slot, UINT count,  \
                                              const D3D10DDI_HRESOURCE *buffers,               \
                                              const UINT *firsts, const UINT *counts)          \
   {                                                                                           \
      set_constant_buffers(d3d10_device(device), index, slot, count, buffers, firsts, counts); \
   }                                                                                           \
   void d3d10_##name##_set_shader_resources(D3D10DDI_HDEVICE device, UINT slot, UINT count,    \
                                            const D3D10DDI_HSHADERRESOURCEVIEW *views)         \
   {                                                                                           \
      set_shader_resources(d3d10_device(device), index, slot, count, views);                   \
   }                                                                                           \
   void d3d10_##name##_set_samplers(D3D10DDI_HDEVICE device, UINT slot, UINT count,            \
                                    const D3D10DDI_HSAMPLER *samplers)                         \
   {                                                                                           \
      set_samplers(d3d10_device(device), index, slot, count, samplers);                        \
   }

D3D10_FOR_EACH_STAGE(DEFINE_STAGE_ENTRIES)

void
d3d10_set_uav(struct d3d10_device *device, enum shader_stage index, unsigned slot, void *handle,
              const UINT *initial_count)
{
   struct d3d10_pipeline *pipeline = &device->pipeline;
   struct d3d10_uavs *uavs = d3d10_pipeline_uavs(pipeline, index);
   struct d3d10_view *view =
      d3d10_object_optional(device, handle, D3D10_KIND_UNORDERED_ACCESS_VIEW);

   if (d3d10_object_assign(&uavs->views[slot], view)) {
      uavs->bound = (uavs->bound & ~BITFIELD64_BIT(slot)) | (view ? BITFIELD64_BIT(slot) : 0);
      for (enum shader_stage stage = 0; stage < SHADER_STAGES; stage++) {
         if (d3d10_pipeline_uavs(pipeline, stage) == uavs)
            pipeline->stages[stage].dirty |= D3D10_STAGE_DIRTY_UAVS;
      }
   }

   if (view && view->counter.pipe && initial_count && *initial_count != KEEP_COUNT) {
      uint32_t count = *initial_count;
      D3D10_LOCK(device);

      d3d10_view_access_counter(device, view, &count, PIPE_MAP_WRITE);
   }
}

void
d3d11_cs_set_unordered_access_views(D3D10DDI_HDEVICE handle, UINT first_slot, UINT count,
                                    const D3D11DDI_HUNORDEREDACCESSVIEW *views,
                                    const UINT *initial_counts)
{
   struct d3d10_device *device = d3d10_device(handle);

   if (!d3d10_check_slots(device, "unordered access", first_slot, count, SHADER_UAVS, views))
      return;

   for (unsigned i = 0; i < count; i++) {
      d3d10_set_uav(device, SHADER_COMPUTE, first_slot + i, views[i].pDrvPrivate,
                    initial_counts ? &initial_counts[i] : NULL);
   }
}

void
d3d10_set_text_filter_size(D3D10DDI_HDEVICE handle, UINT width, UINT height)
{
   struct d3d10_device *device = d3d10_device(handle);

   if (!width || !height || width > SAMPLER_MAX_KERNEL_SIZE || height > SAMPLER_MAX_KERNEL_SIZE) {
      d3d10_invalid(device, "a text filter of %ux%u is outside 1x1 to %ux%u", width, height,
                    SAMPLER_MAX_KERNEL_SIZE, SAMPLER_MAX_KERNEL_SIZE);
      return;
   }

   device->pipeline.text_filter_width = width;
   device->pipeline.text_filter_height = height;
   d3d10_pipeline_dirty_stages(&device->pipeline, D3D10_STAGE_DIRTY_SAMPLERS);
}

void
d3d11_set_resource_min_lod(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource_handle,
                           FLOAT min_lod)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_resource *resource = d3d10_resource_require(device, resource_handle);

   if (!resource)
      return;
   if (!(resource->desc.misc & D3D11_DDI_RESOURCE_MISC_RESOURCE_CLAMP)) {
      d3d10_invalid(device, "the resource was created without the flag for a LOD clamp");
      return;
   }

   resource->min_lod = isgreater(min_lod, 0) ? min_lod : 0;
   device->uses_lod_clamps = true;
   d3d10_pipeline_dirty_stages(&device->pipeline, D3D10_STAGE_DIRTY_VIEWS);
}
