/* SPDX-License-Identifier: MIT */

/* Draws and dispatches. */

#include "umd/d3d10_11/entries.h"
#include "umd/d3d10_11/query.h"
#include "umd/d3d10_11/resource.h"
#include "umd/d3d10_11/shader.h"

/* Reading past a buffer is defined, so only these keep one call from running for hours. */
#define MAX_VERTICES      (1u << 28)
#define MAX_THREAD_GROUPS (1u << 26)

#define MAX_THREAD_GROUPS_PER_AXIS 65535u

struct draw {
   uint32_t count, instances, first;
   int32_t base_vertex;
   uint32_t first_instance;
   bool indexed;
};

/* The shaders were valid when they were created, so what stops them now is a limit of ours. */
static void
check_outcome(struct d3d10_device *device)
{
   struct error error;

   if (!umd_context_check(&device->context, &error))
      d3d10_fail(device, error.no_memory ? E_OUTOFMEMORY : DXGI_DDI_ERR_UNSUPPORTED, "%s",
                 error.message);
   d3d10_check_not_removed(device);
}

static void
draw(struct d3d10_device *device, const char *call, const struct draw *args)
{
   const struct d3d10_pipeline *pipeline = &device->pipeline;
   D3D10_LOCK(device);

   if (unlikely(device->context.strict))
      strict_name_call(device->context.strict, call);
   if (!d3d10_check_not_removed(device) || !args->count || !args->instances ||
       d3d10_predicated_off(device) || !d3d10_emit_graphics(device))
      return;
   if ((uint64_t)args->count * args->instances > MAX_VERTICES) {
      d3d10_past_limit(device, "%u instances of %u vertices are more than the %u of one draw",
                       args->instances, args->count, MAX_VERTICES);
      return;
   }

   struct pipe_draw_info info = {
      .mode = pipeline->topology,
      .instance_count = args->instances,
      .start_instance = args->first_instance,
   };
   uint64_t first = args->first;

   if (args->indexed) {
      /* Indices beyond the buffer are 0, and an empty slot has none inside it. */
      const struct d3d10_resource *buffer = pipeline->index_buffer;

      info.index_size = buffer ? pipeline->index_size_B : sizeof(uint32_t);
      info.index.resource = buffer ? buffer->base.pipe : NULL;
      info.restart_index = BITFIELD_MASK(info.index_size * 8);
      info.primitive_restart = true;
      first += pipeline->index_offset_B / info.index_size;
   }

   /* No buffer reaches this far, and sums do not wrap. */
   const struct pipe_draw_start_count_bias range = {MIN2(first, UINT32_MAX - MAX_VERTICES),
                                                    args->count, args->base_vertex};

   device->context.pipe->draw_vbo(device->context.pipe, &info, 0, NULL, &range, 1);
   check_outcome(device);
}

void
d3d10_draw(D3D10DDI_HDEVICE handle, UINT count, UINT first)
{
   draw(d3d10_device(handle), "Draw", &(struct draw){count, 1, first});
}

void
d3d10_draw_instanced(D3D10DDI_HDEVICE handle, UINT count, UINT instances, UINT first,
                     UINT first_instance)
{
   draw(d3d10_device(handle), "DrawInstanced",
        &(struct draw){count, instances, first, 0, first_instance});
}

void
d3d10_draw_indexed(D3D10DDI_HDEVICE handle, UINT count, UINT first, INT base_vertex)
{
   draw(d3d10_device(handle), "DrawIndexed", &(struct draw){count, 1, first, base_vertex, 0, true});
}

void
d3d10_draw_indexed_instanced(D3D10DDI_HDEVICE handle, UINT count, UINT instances, UINT first,
                             INT base_vertex, UINT first_instance)
{
   draw(d3d10_device(handle), "DrawIndexedInstanced",
        &(struct draw){count, instances, first, base_vertex, first_instance, true});
}

void
d3d10_draw_auto(D3D10DDI_HDEVICE handle)
{
   struct d3d10_device *device = d3d10_device(handle);
   const struct d3d10_vertex_buffer *slot = &device->pipeline.vertex_buffers[0];
   D3D10_LOCK(device);

   if (!slot->buffer || !(slot->buffer->desc.bind & D3D10_DDI_BIND_STREAM_OUTPUT)) {
      d3d10_invalid(device, "DrawAuto needs a stream output buffer in vertex buffer slot 0");
      return;
   }

   struct pipe_stream_output_target *target = slot->buffer->stream_output;
   const unsigned filled_B = target ? device->context.pipe->stream_output_target_offset(target) : 0;
   if (slot->stride_B && filled_B > slot->offset_B)
      draw(device, "DrawAuto", &(struct draw){(filled_B - slot->offset_B) / slot->stride_B, 1});
}

static bool
read_arguments(struct d3d10_device *device, const char *call, D3D10DDI_HRESOURCE handle,
               unsigned offset_B, uint32_t *words, unsigned count)
{
   struct d3d10_resource *buffer = d3d10_resource_require(device, handle);
   D3D10_LOCK(device);

   if (!buffer)
      return false;
   if (!(buffer->desc.misc & D3D11_DDI_RESOURCE_MISC_DRAWINDIRECT_ARGS)) {
      d3d10_invalid(device, "the buffer was created without the flag for indirect arguments");
      return false;
   }
   if (!d3d10_resource_access_words(device, buffer, offset_B, words, count, PIPE_MAP_READ))
      return false;

   if (unlikely(device->context.strict)) {
      struct pipe_box box;

      u_box_1d(offset_B, count * sizeof(*words), &box);
      strict_check_read(device->context.strict, call, buffer->base.pipe, 0, &box);
   }
   return true;
}

void
d3d11_draw_instanced_indirect(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE buffer, UINT offset_B)
{
   const char *call = "DrawInstancedIndirect";
   uint32_t args[4];

   if (read_arguments(d3d10_device(handle), call, buffer, offset_B, args, ARRAY_SIZE(args)))
      draw(d3d10_device(handle), call, &(struct draw){args[0], args[1], args[2], 0, args[3]});
}

void
d3d11_draw_indexed_instanced_indirect(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE buffer,
                                      UINT offset_B)
{
   const char *call = "DrawIndexedInstancedIndirect";
   uint32_t args[5];

   if (read_arguments(d3d10_device(handle), call, buffer, offset_B, args, ARRAY_SIZE(args)))
      draw(d3d10_device(handle), call,
           &(struct draw){args[0], args[1], args[2], args[3], args[4], true});
}

static void
dispatch(struct d3d10_device *device, const char *call, unsigned x, unsigned y, unsigned z)
{
   D3D10_LOCK(device);

   if (unlikely(device->context.strict))
      strict_name_call(device->context.strict, call);
   if (MAX3(x, y, z) > MAX_THREAD_GROUPS_PER_AXIS) {
      d3d10_invalid(device, "%ux%ux%u thread groups are more than %u on an axis", x, y, z,
                    MAX_THREAD_GROUPS_PER_AXIS);
      return;
   }
   if (!d3d10_check_not_removed(device) || !x || !y || !z || d3d10_predicated_off(device) ||
       !d3d10_emit_compute(device))
      return;
   if ((uint64_t)x * y * z > MAX_THREAD_GROUPS) {
      d3d10_past_limit(device, "%ux%ux%u thread groups are more than %u in all", x, y, z,
                       MAX_THREAD_GROUPS);
      return;
   }

   device->context.pipe->launch_grid(device->context.pipe,
                                     &(struct pipe_grid_info){.grid = {x, y, z}});
   check_outcome(device);
}

void
d3d11_dispatch(D3D10DDI_HDEVICE handle, UINT x, UINT y, UINT z)
{
   dispatch(d3d10_device(handle), "Dispatch", x, y, z);
}

void
d3d11_dispatch_indirect(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE buffer, UINT offset_B)
{
   const char *call = "DispatchIndirect";
   uint32_t args[3];

   if (read_arguments(d3d10_device(handle), call, buffer, offset_B, args, ARRAY_SIZE(args)))
      dispatch(d3d10_device(handle), call, args[0], args[1], args[2]);
}
