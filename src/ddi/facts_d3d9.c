/* SPDX-License-Identifier: MIT */

/* Direct3D 9's resources and queries. */

#include "ddi/facts.h"
#include "ddi_schema.h"

struct shape
shape_of_d3d9(const D3DDDIARG_CREATERESOURCE *desc, const D3DDDI_SURFACEINFO *surface)
{
   bool is_buffer = desc->Flags.VertexBuffer || desc->Flags.IndexBuffer;

   /* The list holds a texture's levels, face after face, or else a swap chain's buffers. */
   return (struct shape){
      .block = is_buffer ? block_of_buffer : block_of_d3d9(desc->Format),
      .width = surface->Width,
      .height = is_buffer ? 1 : surface->Height,
      .depth = desc->Flags.Volume && !is_buffer ? surface->Depth : 1,
      .levels = desc->Flags.CubeMap                         ? desc->SurfCount / 6
                : desc->Flags.Texture || desc->Flags.Volume ? desc->SurfCount
                                                            : 1,
      .subresources = desc->SurfCount,
      .is_buffer = is_buffer,
      .is_multisampled = desc->MultisampleType,
   };
}

static void
note_resource(struct scope *scope, const void *arguments, struct facts *created)
{
   const D3DDDIARG_CREATERESOURCE *desc =
      ((const struct PFND3DDDI_CREATERESOURCE_arguments *)arguments)->pResource;

   created->shape = shape_of_d3d9(desc, desc->pSurfList);
}

struct region
shape_planar_region(const struct shape *shape, const struct box *box, uint64_t pitch_B)
{
   return region_of_bytes(((uint64_t)shape->height * 3 / 2 - box->top) * pitch_B - box->left);
}

bool
memory_d3d9_system_memory(struct scope *scope, void *owner, void *outer, struct region *region,
                          struct error *error)
{
   const D3DDDIARG_CREATERESOURCE *desc = outer;
   D3DDDI_SURFACEINFO *surface = owner;
   struct shape shape = shape_of_d3d9(desc, surface);
   struct box box = shape_whole(&shape, 0);

   if (desc->Pool != D3DDDIPOOL_SYSTEMMEM) {
      *region = region_of_bytes(0);
   } else if (shape.block.planar) {
      *region = shape_planar_region(&shape, &box, surface->SysMemPitch);
   } else {
      *region = region_of_box(shape.block, &box, surface->SysMemPitch, surface->SysMemSlicePitch);
      region->row_pitch_argument = &surface->SysMemPitch;
      region->slice_pitch_argument = &surface->SysMemSlicePitch;
   }
   region->persistent = true;
   return shape.block.size_B || error_set(error, "the size of the format's texels is not known");
}

static void
note_query(struct scope *scope, const void *arguments, struct facts *created)
{
   const D3DDDIQUERYTYPE type =
      ((const struct PFND3DDDI_CREATEQUERY_arguments *)arguments)->pData->QueryType;
   const bool wide = type == D3DDDIQUERYTYPE_TIMESTAMP || type == D3DDDIQUERYTYPE_TIMESTAMPFREQ;

   created->result_B = wide ? sizeof(UINT64) : sizeof(UINT);
}

bool
memory_d3d9_query_data(struct scope *scope, void *owner, void *outer, struct region *region,
                       struct error *error)
{
   const struct facts *query = scope->find(scope, ((D3DDDIARG_GETQUERYDATA *)owner)->hQuery);

   *region = region_of_bytes(query ? query->result_B : 0);
   return true;
}

const struct facts_rule facts_d3d9[] = {
   {"d3d9.CreateResource", note_resource},
   {"d3d9.CreateQuery", note_query},
   {0},
};
