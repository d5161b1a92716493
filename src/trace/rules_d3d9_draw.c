/* SPDX-License-Identifier: MIT */

/* Direct3D 9's draws, and what is bound for them. */

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "ddi_schema.h"
#include "trace/rules.h"
#include "util/macros.h"

/* Addresses only: pages come as the trace fills them. */
static bool
reserve(struct session *session, UINT index, const void **memory, struct error *error)
{
   void **place = &session->target->device->reserved[index];

   if (*memory && !*place) {
      void *reserved = mmap(NULL, USER_MEMORY_B, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

      if (reserved == MAP_FAILED)
         return error_set(error, "user memory: %s", strerror(errno));
      *place = reserved;
   }
   if (*memory)
      *memory = *place;
   return true;
}

static bool
bind_resource(struct session *session, UINT slot, HANDLE handle)
{
   const struct object *resource = handle ? session_find(session, handle) : NULL;
   struct device_state *device = session->target->device;

   device->bound_ids[slot] = resource ? resource->id : 0;
   device->bound_slots &= ~BITFIELD64_BIT(slot);
   device->bound_slots |= resource ? BITFIELD64_BIT(slot) : 0;
   return true;
}

static bool
track_texture(struct session *session, void *arguments)
{
   const struct PFND3DDDI_SETTEXTURE_arguments *call = arguments;
   const UINT sampler =
      call->Stage < D3DDMAPSAMPLER ? call->Stage : call->Stage - D3DDMAPSAMPLER + 16;

   return sampler >= BOUND_SLOTS - USER_SLOTS ||
          bind_resource(session, USER_SLOTS + sampler, call->hTexture);
}

static bool
prepare_user_stream(struct session *session, void *arguments, struct error *error)
{
   struct PFND3DDDI_SETSTREAMSOURCEUM_arguments *call = arguments;

   if (call->pData->Stream >= USER_SLOT_INDICES)
      return error_set(error, "there is no stream %u", call->pData->Stream);
   return reserve(session, call->pData->Stream, &call->pUMBuffer, error);
}

static bool
track_user_stream(struct session *session, void *arguments)
{
   const UINT stream = ((struct PFND3DDDI_SETSTREAMSOURCEUM_arguments *)arguments)->pData->Stream;

   return stream >= USER_SLOT_INDICES || bind_resource(session, stream, NULL);
}

static bool
track_stream(struct session *session, void *arguments)
{
   const D3DDDIARG_SETSTREAMSOURCE *data =
      ((struct PFND3DDDI_SETSTREAMSOURCE_arguments *)arguments)->pData;

   return data->Stream >= USER_SLOT_INDICES ||
          bind_resource(session, data->Stream, data->hVertexBuffer);
}

static bool
prepare_user_indices(struct session *session, void *arguments, struct error *error)
{
   return reserve(session, USER_SLOT_INDICES,
                  &((struct PFND3DDDI_SETINDICESUM_arguments *)arguments)->pUMBuffer, error);
}

static bool
track_user_indices(struct session *session, void *arguments)
{
   return bind_resource(session, USER_SLOT_INDICES, NULL);
}

static bool
track_indices(struct session *session, void *arguments)
{
   return bind_resource(session, USER_SLOT_INDICES,
                        ((struct PFND3DDDI_SETINDICES_arguments *)arguments)->pData->hIndexBuffer);
}

static bool
track_target(struct session *session, void *arguments)
{
   const D3DDDIARG_SETRENDERTARGET *data =
      ((struct PFND3DDDI_SETRENDERTARGET_arguments *)arguments)->pData;
   const struct object *resource = session_find(session, data->hRenderTarget);

   /* The format that stands for no target has no size. */
   if (data->RenderTargetIndex == 0) {
      session->target->device->colour = (struct target){
         resource && resource->facts.shape.block.size_B ? resource->id : 0, data->SubResourceIndex};
   }
   return true;
}

static bool
track_depth(struct session *session, void *arguments)
{
   const struct object *resource = session_find(
      session, ((struct PFND3DDDI_SETDEPTHSTENCIL_arguments *)arguments)->pData->hZBuffer);

   session->target->device->depth = (struct target){resource ? resource->id : 0};
   return true;
}

static bool
track_depth_level(struct session *session, void *arguments)
{
   const struct PFNWEFT9_SETDEPTHSTENCILLEVEL_arguments *call = arguments;
   const struct object *resource = session_find(session, call->hZBuffer);

   session->target->device->depth = (struct target){resource ? resource->id : 0, call->Level};
   return true;
}

static HRESULT
present(struct session *session, void *resource, UINT subresource)
{
   D3DDDIARG_PRESENT data = {resource, subresource, .Flags.Blt = 1};

   data.Flags.Value |= WEFT_PRESENT_ANY_FORMAT;
   return rule_call_present(
      session, &(struct PFND3DDDI_PRESENT_arguments){session->target->key.handle, &data});
}

const struct rule rules_d3d9_draw[] = {
   {"d3d9.SetTexture", .keeps_contents = true, .samples = true, .track = track_texture},
   {"d3d9.SetStreamSourceUm", .prepare = prepare_user_stream, .track = track_user_stream},
   {"d3d9.SetStreamSource", .keeps_contents = true, .track = track_stream},
   {"d3d9.SetIndicesUm", .prepare = prepare_user_indices, .track = track_user_indices},
   {"d3d9.SetIndices", .keeps_contents = true, .track = track_indices},
   {"d3d9.SetRenderTarget", .track = track_target},
   {"d3d9.SetDepthStencil", .track = track_depth},
   {"weft9.SetDepthStencilLevel", .track = track_depth_level},
   {"d3d9.Draw*", RULE_DRAW, .present = present},
   {0},
};
