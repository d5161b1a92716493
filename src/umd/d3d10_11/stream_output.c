/* SPDX-License-Identifier: MIT */

/* Stream output declarations. */

#include "umd/d3d10_11/shader.h"
#include "util/bitscan.h"

#define MAX_STRIDE_B 2048u

struct buffer_layout {
   unsigned size_words, stream;
};

static bool
add_entry(struct d3d10_device *device, struct pipe_stream_output_info *pipe,
          struct buffer_layout *buffers, const D3D11DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY *entry)
{
   const bool gap = entry->RegisterIndex == D3D10_SO_DDI_REGISTER_INDEX_DENOTING_GAP;

   if (entry->OutputSlot >= D3D10_STREAM_OUTPUT_SLOTS || entry->Stream >= PIPE_MAX_VERTEX_STREAMS)
      return d3d10_invalid(device, "stream %u or stream output slot %u does not exist",
                           entry->Stream, entry->OutputSlot);
   if ((!gap && entry->RegisterIndex >= SHADER_REGISTERS) || entry->RegisterMask > 0xf)
      return d3d10_invalid(device, "output register %u with mask 0x%x does not exist",
                           entry->RegisterIndex, entry->RegisterMask);

   struct buffer_layout *buffer = &buffers[entry->OutputSlot];
   if (buffer->size_words && buffer->stream != entry->Stream)
      return d3d10_invalid(device, "two streams go to stream output slot %u", entry->OutputSlot);
   buffer->stream = entry->Stream;

   for (unsigned mask = entry->RegisterMask; mask;) {
      int first, count;

      u_bit_scan_consecutive_range(&mask, &first, &count);
      if (!gap) {
         if (pipe->num_outputs == PIPE_MAX_SO_OUTPUTS)
            return d3d10_invalid(device, "stream output has more than %u runs of components",
                                 PIPE_MAX_SO_OUTPUTS);

         pipe->output[pipe->num_outputs++] = (struct pipe_stream_output){
            .register_index = entry->RegisterIndex,
            .start_component = first,
            .num_components = count,
            .output_buffer = entry->OutputSlot,
            .dst_offset = buffer->size_words,
            .stream = entry->Stream,
         };
      }
      buffer->size_words += count;
   }
   return true;
}

bool
d3d10_stream_output_init(struct d3d10_device *device, struct d3d10_stream_output *output,
                         const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *args)
{
   struct buffer_layout buffers[D3D10_STREAM_OUTPUT_SLOTS] = {0};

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

   output->rasterized_stream = args->RasterizedStream;

   for (unsigned i = 0; i < args->NumEntries; i++) {
      if (!add_entry(device, &output->pipe, buffers, &args->pOutputStreamDecl[i]))
         return false;
   }

   for (unsigned i = 0; i < D3D10_STREAM_OUTPUT_SLOTS; i++) {
      const unsigned size_B = buffers[i].size_words * sizeof(uint32_t);
      const unsigned given_B = size_B && i < args->NumStrides ? args->BufferStridesInBytes[i] : 0;
      const unsigned stride_B = given_B ? given_B : size_B;

      if (stride_B < size_B || stride_B > MAX_STRIDE_B || stride_B % sizeof(uint32_t))
         return d3d10_invalid(device,
                              "a stream output stride of %u is not a multiple of 4 from %u to %u",
                              stride_B, size_B, MAX_STRIDE_B);
      output->pipe.stride[i] = stride_B / sizeof(uint32_t);
   }
   return true;
}

void
d3d10_stream_output_to_pipe(const struct d3d10_stream_output *output, const struct nir_shader *nir,
                            struct pipe_stream_output_info *pipe)
{
   *pipe = output->pipe;
   pipe->num_outputs = 0;

   /* A register that the shader never declares leaves a gap. */
   for (unsigned i = 0; i < output->pipe.num_outputs; i++) {
      const int index = shader_stream_output_index(nir, output->pipe.output[i].register_index);

      if (index >= 0) {
         pipe->output[pipe->num_outputs] = output->pipe.output[i];
         pipe->output[pipe->num_outputs++].register_index = index;
      }
   }
}
