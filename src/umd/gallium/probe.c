/* SPDX-License-Identifier: MIT */
#include "umd/gallium/probe.h"

#include <stdlib.h>

#include "stages/resource.h"
#include "stages/watch.h"
#include "util/format/u_format.h"

HRESULT
umd_probe_mapping(const struct pipe_resource *storage, enum pipe_format format,
                  const struct pipe_box *box, struct umd_mapping mapping,
                  struct weft_access *access)
{
   const unsigned row_B = util_format_get_stride(format, box->width);
   const unsigned rows = util_format_get_nblocksy(format, box->height);
   const uint64_t size_B = (uint64_t)row_B * rows * box->depth;
   const bool is_passing = storage && umd_is_tiled(storage);
   struct umd_mapping packed = {(uint8_t *)access->source, row_B, row_B * rows};

   if (access->sample >= (storage && !is_passing ? resource_samples(storage) : 1) ||
       (access->source && access->source_B != size_B))
      return E_INVALIDARG;
   if (access->sample)
      mapping.data += (size_t)access->sample * stages_resource((void *)storage)->sample_B;

   access->copy = NULL;
   if (access->source) {
      umd_mapping_move(&mapping, &packed, format, box);
   } else if (is_passing) {
      access->copy = packed.data = malloc(size_B);
      if (!packed.data)
         return E_OUTOFMEMORY;
      umd_mapping_move(&packed, &mapping, format, box);
      mapping = packed;
   }
   access->data = mapping.data;
   access->width = box->width;
   access->height = box->height;
   access->depth = box->depth;
   access->row_B = row_B;
   access->rows = rows;
   access->row_pitch_B = mapping.row_pitch_B;
   access->slice_pitch_B = mapping.slice_pitch_B;
   return S_OK;
}

/* A mapping is the resource's own memory, unless that is tiled, so it outlasts the unmapping. */
HRESULT
umd_probe_resource(struct umd_context *context, struct umd_resource *resource,
                   struct weft_access *access)
{
   const struct pipe_resource *pipe = resource->pipe;
   struct umd_mapping mapping;

   if (!pipe || access->level > pipe->last_level || access->layer >= pipe->array_size)
      return E_INVALIDARG;

   struct pipe_box box = umd_resource_level_box(resource, access->level);
   if (pipe->target != PIPE_TEXTURE_3D) {
      box.z = (int16_t)access->layer;
      box.depth = 1;
   }
   if (!umd_resource_map(context, resource, access->level, &box,
                         access->source ? PIPE_MAP_READ_WRITE : PIPE_MAP_READ, &mapping))
      return E_OUTOFMEMORY;

   const HRESULT result = umd_probe_mapping(pipe, pipe->format, &box, mapping, access);
   umd_resource_unmap(context, resource, &mapping);
   return result;
}

void
weft_watch_pixel(UINT x, UINT y, void (*note)(void *user, UINT primitive, UINT instance),
                 void *user)
{
   stages_watch = (struct stages_watch){x, y, note, user};
}

void
weft_expect_replay(void)
{
   strict_expect_replay();
}
