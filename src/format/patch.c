/* SPDX-License-Identifier: MIT */

#include "format/patch.h"

#include <stddef.h>

#define MAX_VERTICES (1u << 24)

struct patch_shape
patch_shape_of_rectangle(const D3DDDIRECTPATCH_INFO *info)
{
   return (struct patch_shape){
      .sides = 4,
      .basis = info->Basis,
      .degree = info->Degree,
      .first =
         (uint64_t)info->StartVertexOffsetHeight * info->Stride + info->StartVertexOffsetWidth,
      .width = info->Width,
      .height = info->Height,
      .stride = info->Stride,
   };
}

struct patch_shape
patch_shape_of_triangle(const D3DDDITRIPATCH_INFO *info)
{
   return (struct patch_shape){
      3, info->Basis, info->Degree, info->StartVertexOffset, info->NumVertices, 1};
}

/* "D3DRECTPATCH_INFO", "D3DTRIPATCH_INFO" */
const char *
patch_shape_fault(const struct patch_shape *shape)
{
   const uint32_t degree = shape->degree;

   if (degree != D3DDDIDEGREE_LINEAR && degree != D3DDDIDEGREE_CUBIC &&
       degree != D3DDDIDEGREE_QUINTIC)
      return "a patch is linear, cubic or quintic";

   if (shape->sides == 3) {
      if (shape->basis != D3DDDIBASIS_BEZIER)
         return "a triangular patch has the Bezier basis";
      if (shape->width != (degree + 1) * (degree + 2) / 2)
         return "a triangular patch has 3, 10 or 21 vertices, as its degree is 1, 3 or 5";
   } else {
      if (shape->basis > D3DDDIBASIS_CATMULL_ROM)
         return "the patch's basis is unknown";
      if (shape->basis == D3DDDIBASIS_CATMULL_ROM && degree != D3DDDIDEGREE_CUBIC)
         return "a Catmull-Rom patch is cubic";
      if (shape->width <= degree || shape->height <= degree)
         return "each side of a patch has more vertices than its degree";
      if (shape->width > PATCH_MAX_SIDE || shape->height > PATCH_MAX_SIDE)
         return "a side of a patch has at most 256 vertices";
   }

   if (shape->first >= MAX_VERTICES || shape->first + patch_shape_extent(shape) > MAX_VERTICES)
      return "the patch reaches past MaxVertexIndex";
   return NULL;
}
