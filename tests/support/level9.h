/* SPDX-License-Identifier: MIT */

/* Devices of a chosen level, and shaders that have code for level 9. */

#pragma once

#include "support/api10_11.h"

#include <stdio.h>
#include <stdlib.h>

#define LEVEL(name) D3D_FEATURE_LEVEL_##name

/* A listing as fxc writes it. */
#define LEVEL_9(tables, model_2, model_4) \
   tables "//\n// Level9 shader bytecode:\n//\n" model_2 "\n// approximately 1 slot\n" model_4
#define TABLE(rows) "// Some mappings:\n// ----\n" rows "//\n"

#define VS_HEAD "vs_4_0\ndcl_input v0.xyzw\ndcl_output_siv o0.xyzw, position\n"
#define PS_HEAD "ps_4_0\ndcl_output o0.xyzw\n"

/* Its two programs disagree, to show which one runs. */
#define GREEN_AT_LEVEL_9(version) \
   LEVEL_9("", version "\ndef c0, 0, 1, 0, 1\nmov oC0, c0", PS_HEAD "mov o0, l(0, 0, 1.0, 1.0)\n")

static inline HRESULT
try_shader(const char *text, bool is_pixel, void *shader)
{
   const struct shader_code code = rig_assemble(text);
   const HRESULT result =
      is_pixel ? DEVICE(CreatePixelShader, code.tokens, code.count * 4, NULL, shader)
               : DEVICE(CreateVertexShader, code.tokens, code.count * 4, NULL, shader);

   free(code.tokens);
   return result;
}

static inline void
set_vertex_shader(const char *text)
{
   void *shader;

   assert_ok(try_shader(text, false, &shader));
   CONTEXT(VSSetShader, shader, NULL, 0);
   RELEASE(shader);
}

static inline HRESULT
try_layout(const D3D11_INPUT_ELEMENT_DESC *elements, UINT count, void *layout)
{
   const struct shader_code code = rig_assemble(rig_vertex_shader);
   const HRESULT result =
      DEVICE(CreateInputLayout, elements, count, code.tokens, code.count * 4, layout);

   free(code.tokens);
   return result;
}

/* Replaces the rig. Draw(3, 0) then covers its target, and Draw(1, 3) puts a point on pixel 0. */
static inline void
use_level(D3D_FEATURE_LEVEL level)
{
   static const float corners[] = {-1, -1, -1, 3, 3, -1, -0.75f, 0.75f};
   static const D3D11_BUFFER_DESC desc = {sizeof(corners), .BindFlags = D3D11_BIND_VERTEX_BUFFER};
   void *layout;

   rig_tear_down(NULL);
   rig = rig_open_at(level);

   ID3D11Buffer *buffer = CREATE(CreateBuffer, &desc, &(D3D11_SUBRESOURCE_DATA){corners});

   assert_ok(
      try_layout(&(D3D11_INPUT_ELEMENT_DESC){"texcoord", 0, DXGI_FORMAT_R32G32_FLOAT}, 1, &layout));
   CONTEXT(IASetInputLayout, keep(layout));
   CONTEXT(IASetVertexBuffers, 0, 1, &buffer, &(UINT){8}, &(UINT){0});
   CONTEXT(IASetPrimitiveTopology, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
   CONTEXT(RSSetViewports, 1, &(D3D11_VIEWPORT){0, 0, RIG_SIZE, RIG_SIZE, 0, 1});
   CONTEXT(OMSetRenderTargets, 1, &rig.target_view, NULL);
   set_vertex_shader(LEVEL_9("", "vs_2_0\ndcl_texcoord v0\nmov oPos, v0", VS_HEAD "mov o0, v0\n"));
   rig_set_pixel_shader(&rig, rig.context, GREEN_AT_LEVEL_9("ps_2_0"));
}

static inline uint32_t
draw_and_read(void)
{
   CONTEXT(ClearRenderTargetView, rig.target_view, (FLOAT[4]){0});
   CONTEXT(Draw, 3, 0);
   return rig_read(&rig, rig.target);
}
