/* SPDX-License-Identifier: MIT */

#include "weft/extension.h"

#include "umd/d3d9/device.h"
#include "umd/gallium/layer.h"
#include "weft/weft_d3d9.h"

static HRESULT
process_vertices(HANDLE hDevice, const WEFT9_VERTICES *data)
{
   return weft_d3d9_process_vertices(
      hDevice, &(struct weft_d3d9_vertices){data->First, data->Count, data->pElements,
                                            data->NumElements, data->pOutput, data->Stride});
}

const WEFT9_FUNCS *
weft_d3d9_extension(void)
{
   static const WEFT9_FUNCS functions = {
      .pfnProcessVertices = process_vertices,
      .pfnSetDepthStencilLevel = d3d9_set_depth_stencil_level,
   };

   return layer_extension("WEFT9_FUNCS", &functions);
}
