/* SPDX-License-Identifier: MIT */

/* ProcessVertices: a draw of points whose vertex stage streams out, then the CPU packs the results.
 */

#include "cso_cache/cso_context.h"
#include "umd/d3d9/emit.h"
#include "umd/d3d9/input.h"
#include "umd/d3d9/resource.h"
#include "util/format/u_format.h"
#include "util/u_inlines.h"
#include "weft/weft_d3d9.h"

/* Bounds the memory for results. */
#define BATCH_VERTICES 4096

struct layout {
   struct d3d9_declaration declaration;
   struct sm1_signature varyings;
   uint8_t vector[D3D9_MAX_ELEMENTS]; /* Which captured vector each element takes. */
};

static HRESULT
plan_layout(struct d3d9_device *device, const struct weft_d3d9_vertices *args,
            struct layout *layout)
{
   const HRESULT result =
      d3d9_declaration_init(device, &layout->declaration, args->elements, args->element_count);

   if (FAILED(result))
      return result;
   if (!args->element_count)
      return d3d9_invalid(device, "a processed vertex needs an element");

   for (unsigned i = 0; i < args->element_count; i++) {
      const D3DDDIVERTEXELEMENT *element = &args->elements[i];
      if (element->Type == D3DDECLTYPE_UNUSED)
         return d3d9_invalid(device, "output element %u has no type", i);

      const unsigned size_B = util_format_get_blocksize(d3d9_element_format(element));

      if (element->Stream || element->Offset + size_B > args->stride_B)
         return d3d9_invalid(device, "output element %u is not inside a vertex of stream 0", i);
      if (!element->UsageIndex &&
          (element->Usage == D3DDECLUSAGE_POSITION || element->Usage == D3DDECLUSAGE_POSITIONT))
         continue;
      if (layout->varyings.count == SM1_MAX_VARYINGS)
         return d3d9_invalid(device, "a vertex has at most %d outputs besides its position",
                             SM1_MAX_VARYINGS);

      layout->varyings.semantics[layout->varyings.count++] =
         SM1_SEMANTIC(element->Usage, element->UsageIndex);
      layout->vector[i] = layout->varyings.count;
   }
   return S_OK;
}

static void
to_window(const struct d3d9_device *device, float position[4])
{
   const D3DDDIARG_ZRANGE depths =
      device->pretransformed ? (D3DDDIARG_ZRANGE){0.0f, 1.0f} : d3d9_depth_range(device);
   const struct fixed_state *fixed = &device->fixed;
   const float rhw = 1.0f / position[3];

   position[0] = position[0] * rhw * fixed->viewport.width / 2 +
                 (fixed->viewport.x + fixed->viewport.width / 2);
   position[1] = -position[1] * rhw * fixed->viewport.height / 2 +
                 (fixed->viewport.y + fixed->viewport.height / 2);
   position[2] = position[2] * rhw * (depths.MaxZ - depths.MinZ) + depths.MinZ;
   position[3] = rhw;
}

static void
pack_vertex(const struct d3d9_device *device, const struct layout *layout, const float *vectors,
            uint8_t *output)
{
   for (unsigned i = 0; i < layout->declaration.count; i++) {
      const D3DDDIVERTEXELEMENT *element = &layout->declaration.elements[i];
      const enum pipe_format format = d3d9_element_format(element);
      float value[4];
      uint32_t packed[4];

      memcpy(value, vectors + 4 * layout->vector[i], sizeof(value));
      if (element->Usage == D3DDECLUSAGE_POSITIONT && !layout->vector[i])
         to_window(device, value);
      util_format_pack_rgba(format, packed, value, 1);
      memcpy(output + element->Offset, packed, util_format_get_blocksize(format));
   }
}

static HRESULT
process_batches(struct d3d9_device *device, const struct weft_d3d9_vertices *args,
                const struct layout *layout, const struct umd_resource *results)
{
   struct pipe_context *pipe = device->context.pipe;
   const size_t floats_each = 4 * (1 + layout->varyings.count);
   struct pipe_stream_output_target *target =
      pipe->create_stream_output_target(pipe, results->pipe, 0, results->pipe->width0);
   HRESULT result = S_OK;

   if (!target)
      return d3d9_out_of_memory(device, "processing vertices");

   for (size_t done = 0; done < args->count && SUCCEEDED(result); done += BATCH_VERTICES) {
      struct d3d9_draw draw = {D3DPT_POINTLIST, MIN2(args->count - done, BATCH_VERTICES),
                               (int64_t)(args->first + done)};

      cso_set_stream_outputs(device->context.cso, 1, &target, &(unsigned){0}, MESA_PRIM_POINTS);
      result = d3d9_draw(device, &draw);
      for (size_t i = 0; i < draw.primitive_count && SUCCEEDED(result); i++) {
         pack_vertex(device, layout, (const float *)results->data + i * floats_each,
                     (uint8_t *)args->output + (done + i) * args->stride_B);
      }
   }
   cso_set_stream_outputs(device->context.cso, 0, NULL, NULL, MESA_PRIM_POINTS);
   pipe_so_target_reference(&target, NULL);
   return result;
}

static void
set_captured(struct d3d9_device *device, const struct sm1_signature *varyings)
{
   device->captured = varyings;
   device->dirty |= D3D9_DIRTY_VERTEX_KEY | D3D9_DIRTY_RASTERIZER;
}

HRESULT
weft_d3d9_process_vertices(HANDLE hDevice, const struct weft_d3d9_vertices *vertices)
{
   struct d3d9_device *device = hDevice;
   struct layout layout = {0};
   struct umd_resource results;
   struct error error;
   femode_t mode;
   HRESULT result = plan_layout(device, vertices, &layout);

   if (FAILED(result) || !vertices->count)
      return result;
   if (!vertices->output)
      return d3d9_invalid(device, "the memory for processed vertices is missing");

   const unsigned vertex_B = (1 + layout.varyings.count) * sizeof(float[4]);
   const struct pipe_resource desc =
      umd_buffer_desc(MIN2(vertices->count, BATCH_VERTICES) * vertex_B, PIPE_BIND_STREAM_OUTPUT);
   if (!umd_resource_init(&device->context, &results, &desc, &error))
      return d3d9_fail(device, E_OUTOFMEMORY, "%s", error.message);

   umd_float_mode_enter(&mode);
   set_captured(device, &layout.varyings);
   result = process_batches(device, vertices, &layout, &results);
   set_captured(device, NULL);
   umd_float_mode_leave(&mode);

   umd_resource_fini(&device->context, &results);
   return result;
}
