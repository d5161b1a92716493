/* SPDX-License-Identifier: MIT */

#include <string.h>

#include "reference/d3d9.h"

#define FLOAT_1  0x3f800000
#define FLOAT_64 0x42800000

/* Those that are not zero, of the states that act on a draw. */
static const uint32_t render_defaults[D3DDDIRS_BLENDOPALPHA + 1] = {
   [D3DDDIRS_FILLMODE] = D3DFILL_SOLID,
   [D3DDDIRS_SHADEMODE] = D3DSHADE_GOURAUD,
   [D3DDDIRS_ZWRITEENABLE] = true,
   [D3DDDIRS_LASTPIXEL] = true,
   [D3DDDIRS_SRCBLEND] = D3DBLEND_ONE,
   [D3DDDIRS_DESTBLEND] = D3DBLEND_ZERO,
   [D3DDDIRS_CULLMODE] = D3DCULL_CCW,
   [D3DDDIRS_ZFUNC] = D3DCMP_LESSEQUAL,
   [D3DDDIRS_ALPHAFUNC] = D3DCMP_ALWAYS,
   [D3DDDIRS_FOGEND] = FLOAT_1,
   [D3DDDIRS_FOGDENSITY] = FLOAT_1,
   [D3DDDIRS_STENCILFAIL] = D3DSTENCILOP_KEEP,
   [D3DDDIRS_STENCILZFAIL] = D3DSTENCILOP_KEEP,
   [D3DDDIRS_STENCILPASS] = D3DSTENCILOP_KEEP,
   [D3DDDIRS_STENCILFUNC] = D3DCMP_ALWAYS,
   [D3DDDIRS_STENCILMASK] = ~0u,
   [D3DDDIRS_STENCILWRITEMASK] = ~0u,
   [D3DDDIRS_TEXTUREFACTOR] = ~0u,
   [D3DDDIRS_CLIPPING] = true,
   [D3DDDIRS_LIGHTING] = true,
   [D3DDDIRS_COLORVERTEX] = true,
   [D3DDDIRS_LOCALVIEWER] = true,
   [D3DDDIRS_DIFFUSEMATERIALSOURCE] = D3DMCS_COLOR1,
   [D3DDDIRS_SPECULARMATERIALSOURCE] = D3DMCS_COLOR2,
   [D3DDDIRS_POINTSIZE] = FLOAT_1,
   [D3DDDIRS_POINTSIZE_MIN] = FLOAT_1,
   [D3DDDIRS_POINTSCALE_A] = FLOAT_1,
   [D3DDDIRS_MULTISAMPLEANTIALIAS] = true,
   [D3DDDIRS_MULTISAMPLEMASK] = ~0u,
   [D3DDDIRS_POINTSIZE_MAX] = FLOAT_64,
   [D3DDDIRS_COLORWRITEENABLE] = 15,
   [D3DDDIRS_BLENDOP] = D3DBLENDOP_ADD,
   [D3DDDIRS_POSITIONDEGREE] = D3DDDIDEGREE_CUBIC,
   [D3DDDIRS_NORMALDEGREE] = D3DDDIDEGREE_LINEAR,
   [D3DDDIRS_MINTESSELLATIONLEVEL] = FLOAT_1,
   [D3DDDIRS_MAXTESSELLATIONLEVEL] = FLOAT_1,
   [D3DDDIRS_ADAPTIVETESS_Z] = FLOAT_1,
   [D3DDDIRS_CCW_STENCILFAIL] = D3DSTENCILOP_KEEP,
   [D3DDDIRS_CCW_STENCILZFAIL] = D3DSTENCILOP_KEEP,
   [D3DDDIRS_CCW_STENCILPASS] = D3DSTENCILOP_KEEP,
   [D3DDDIRS_CCW_STENCILFUNC] = D3DCMP_ALWAYS,
   [D3DDDIRS_COLORWRITEENABLE1] = 15,
   [D3DDDIRS_COLORWRITEENABLE2] = 15,
   [D3DDDIRS_COLORWRITEENABLE3] = 15,
   [D3DDDIRS_BLENDFACTOR] = ~0u,
   [D3DDDIRS_SRCBLENDALPHA] = D3DBLEND_ONE,
   [D3DDDIRS_DESTBLENDALPHA] = D3DBLEND_ZERO,
   [D3DDDIRS_BLENDOPALPHA] = D3DBLENDOP_ADD,
};

void
reference_d3d9_state_init(struct reference_d3d9_state *state, unsigned width, unsigned height)
{
   memset(state, 0, sizeof(*state));
   reference_d3d9_state_reset(state, width, height);
}

void
reference_d3d9_state_reset(struct reference_d3d9_state *state, unsigned width, unsigned height)
{
   const D3DMATRIX identity = {{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}};

   memset(state, 0, offsetof(struct reference_d3d9_state, vertex));
   memcpy(state->render, render_defaults, sizeof(render_defaults));
   state->viewport = (struct reference_viewport){0, 0, width, height, 0, 1};
   state->scissor = (struct reference_rectangle){0, 0, width, height};

   state->view = state->projection = identity;
   for (unsigned i = 0; i < 256; i++)
      state->world[i] = identity;

   for (unsigned i = 0; i < REFERENCE_D3D9_STAGES; i++) {
      uint32_t *stage = state->stages[i];

      state->texture_matrices[i] = identity;
      stage[D3DDDITSS_COLOROP] = i ? D3DTOP_DISABLE : D3DTOP_MODULATE;
      stage[D3DDDITSS_ALPHAOP] = i ? D3DTOP_DISABLE : D3DTOP_SELECTARG1;
      stage[D3DDDITSS_COLORARG1] = stage[D3DDDITSS_ALPHAARG1] = D3DTA_TEXTURE;
      stage[D3DDDITSS_COLORARG2] = stage[D3DDDITSS_ALPHAARG2] = D3DTA_CURRENT;
      stage[D3DDDITSS_COLORARG0] = stage[D3DDDITSS_ALPHAARG0] = D3DTA_CURRENT;
      stage[D3DDDITSS_RESULTARG] = D3DTA_CURRENT;
      stage[D3DDDITSS_TEXCOORDINDEX] = i;
      stage[D3DDDITSS_CONSTANT] = ~0u;
   }
}
