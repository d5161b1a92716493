/* SPDX-License-Identifier: MIT */

/* Stream output declarations. */

#include "nir_xfb_info.h"
#include "umd/d3d10_11/shader.h"
#include "util/bitscan.h"

#define MAX_STRIDE_B 2048u

/* A mask of four components has at most so many runs. */
#define RUNS_PER_ENTRY 2

/* Each buffer's stride counts the bytes declared so far. */
static bool
add_entry(struct d3d10_device *device, nir_xfb_info *layout,
          const D3D11DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY *entry)
{
   const bool gap = entry->RegisterIndex == D3D10_SO_DDI_REGISTER_INDEX_DENOTING_GAP;

   if (entry->OutputSlot >= D3D10_STREAM_OUTPUT_SLOTS || entry->Stream >= PIPE_MAX_VERTEX_STREAMS)
      return d3d10_invalid(device, "stream %u or stream output slot %u does not exist",
                           entry->Stream, entry->OutputSlot);
   if ((!gap && entry->RegisterIndex >= SHADER_REGISTERS) || entry->RegisterMask > 0xf)
      return d3d10_invalid(device, "output register %u with mask 0x%x does not exist",
                           entry->RegisterIndex, entry->RegisterMask);

   const unsigned slot = entry->OutputSlot;
   if (layout->buffers[slot].stride && layout->buffer_to_stream[slot] != entry->Stream)
      return d3d10_invalid(device, "two streams go to stream output slot %u", slot);

   for (unsigned mask = entry->RegisterMask; mask;) {
      int first, count;

      u_bit_scan_consecutive_range(&mask, &first, &count);
      if (!gap) {
         layout->outputs[layout->output_count++] = (nir_xfb_output_info){
            .buffer = slot,
            .offset = layout->buffers[slot].stride,
            .location = VARYING_SLOT_VAR0 + entry->RegisterIndex,
            .component_mask = BITFIELD_RANGE(first, count),
            .component_offset = first,
         };
      }
      layout->buffers[slot].stride += count * sizeof(uint32_t);
      layout->buffers_written |= BITFIELD_BIT(slot);
      layout->buffer_to_stream[slot] = entry->Stream;
   }
   return true;
}

bool
d3d10_stream_output_init(struct d3d10_device *device, struct d3d10_shader *shader,
                         const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *args)
{
   if (args->NumEntries > D3D10_MAX_STREAM_OUTPUT_ENTRIES)
      return d3d10_invalid(device, "%u stream output entries are more than %u", args->NumEntries,
                           D3D10_MAX_STREAM_OUTPUT_ENTRIES);
   if ((args->NumEntries &&
        !d3d10_check_pointer(device, args->pOutputStreamDecl, "the stream output declaration")) ||
       (args->NumStrides &&
        !d3d10_check_pointer(device, args->BufferStridesInBytes, "the list of strides")))
      return false;
   if (args->RasterizedStream >= PIPE_MAX_VERTEX_STREAMS &&
       args->RasterizedStream != D3D11_SO_DDI_NO_RASTERIZED_STREAM)
      return d3d10_invalid(device, "stream %u does not exist", args->RasterizedStream);

   nir_xfb_info *layout = shader->stream_output =
      calloc(1, nir_xfb_info_size(RUNS_PER_ENTRY * args->NumEntries));
   if (!layout)
      return d3d10_no_memory(device, "stream output");

   shader->rasterized_stream = args->RasterizedStream;
   for (unsigned i = 0; i < args->NumEntries; i++) {
      if (!add_entry(device, layout, &args->pOutputStreamDecl[i]))
         return false;
   }

   for (unsigned i = 0; i < D3D10_STREAM_OUTPUT_SLOTS; i++) {
      const unsigned size_B = layout->buffers[i].stride;
      const unsigned given_B = size_B && i < args->NumStrides ? args->BufferStridesInBytes[i] : 0;
      const unsigned stride_B = given_B ? given_B : size_B;

      if (stride_B < size_B || stride_B > MAX_STRIDE_B || stride_B % sizeof(uint32_t))
         return d3d10_invalid(device,
                              "a stream output stride of %u is not a multiple of 4 from %u to %u",
                              stride_B, size_B, MAX_STRIDE_B);
      layout->buffers[i].stride = stride_B;
   }
   return true;
}
