/* SPDX-License-Identifier: MIT */

/* Tiny frames, each with a shader or a state that the process has not seen before. */

#include "workloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIZE_PX 32

/* In ps_material, and as long as what takes its place. */
#define EXPONENT "24.000000"

static struct program program;
static struct mesh mesh;
static struct surface texture, target, depth;
static void *code;
static size_t code_B;

static void
set_up(void)
{
   program = frame_program("vs_mesh", "ps_material");
   mesh = frame_mesh(world_torus(4));
   texture = frame_texture(64);
   target = frame_surface(SIZE_PX, RGBA8, 1);
   depth = frame_surface(SIZE_PX, DXGI_FORMAT_D24_UNORM_S8_UINT, 1);
}

static void
draw(void)
{
   const struct world_object object = world_place(0, 1);

   frame_bind(&target, &depth);
   frame_clear(&target, &depth);
   frame_use(&program);
   DO(PSSetShaderResources, 0, 1, &texture.view);
   frame_bind_mesh(&mesh);
   frame_draw_object(&mesh, &object);
}

static void
show(void)
{
   DO(OMSetBlendState, NULL, NULL, ~0u);
   frame_show(&target, 1, 0, 1);
}

static void
renew_shader(unsigned number)
{
   char *text = frame_shader_text("ps_material"), *at = strstr(text, EXPONENT);
   char exponent[16];

   if (!at)
      bench_die("ps_material has no " EXPONENT);
   snprintf(exponent, sizeof(exponent), "%f", 24.5 + number / 64.0);
   memcpy(at, exponent, sizeof(EXPONENT) - 1);
   code = frame_assemble(text, &code_B);
   free(text);
}

static void
create_and_draw(void)
{
   program.pixel = CREATE(CreatePixelShader, code, code_B, NULL);
   free(code);
   draw();
}

const struct frame_workload frame_new_shader = {set_up, create_and_draw, show, renew_shader};

static void
renew_blend(unsigned number)
{
   static const D3D11_BLEND sources[] = {D3D11_BLEND_SRC_ALPHA, D3D11_BLEND_ONE,
                                         D3D11_BLEND_DEST_COLOR, D3D11_BLEND_INV_DEST_COLOR,
                                         D3D11_BLEND_DEST_ALPHA};
   static const D3D11_BLEND destinations[] = {D3D11_BLEND_INV_SRC_ALPHA, D3D11_BLEND_ONE,
                                              D3D11_BLEND_SRC_COLOR, D3D11_BLEND_INV_SRC_COLOR};

   _Static_assert(COUNT(sources) * COUNT(destinations) > FRAME_NEW_STATES, "too few");
   DO(OMSetBlendState,
      frame_blend(sources[number % COUNT(sources)], destinations[number / COUNT(sources)]), NULL,
      ~0u);
}

const struct frame_workload frame_new_blend = {set_up, draw, show, renew_blend};

/* Only comparisons that pass against a cleared buffer, so that pixels are shaded. */
static void
renew_depth(unsigned number)
{
   static const D3D11_COMPARISON_FUNC passing[] = {
      D3D11_COMPARISON_LESS, D3D11_COMPARISON_LESS_EQUAL, D3D11_COMPARISON_NOT_EQUAL,
      D3D11_COMPARISON_ALWAYS};
   static const DXGI_FORMAT formats[] = {DXGI_FORMAT_D24_UNORM_S8_UINT, DXGI_FORMAT_D32_FLOAT,
                                         DXGI_FORMAT_D16_UNORM};

   /* The last of each eight would be no depth test at all, whatever the format. */
   const unsigned kinds = 2 * COUNT(passing) - 1, kind = number % kinds;
   const D3D11_DEPTH_STENCIL_DESC desc = {TRUE, kind < COUNT(passing),
                                          passing[kind % COUNT(passing)]};

   depth = frame_surface(SIZE_PX, formats[number / kinds], 1);
   DO(OMSetDepthStencilState, CREATE(CreateDepthStencilState, &desc), 0);
}

const struct frame_workload frame_new_depth = {set_up, draw, show, renew_depth};

static void
renew_stencil(unsigned number)
{
   const D3D11_DEPTH_STENCILOP_DESC face = {
      D3D11_STENCIL_OP_KEEP, D3D11_STENCIL_OP_KEEP + number / 7, D3D11_STENCIL_OP_ZERO + number % 7,
      D3D11_COMPARISON_GREATER_EQUAL};
   const D3D11_DEPTH_STENCIL_DESC desc = {
      TRUE, D3D11_DEPTH_WRITE_MASK_ALL, D3D11_COMPARISON_LESS, TRUE, 0xff, 0xff, face, face};

   DO(OMSetDepthStencilState, CREATE(CreateDepthStencilState, &desc), 0x80);
}

const struct frame_workload frame_new_stencil = {set_up, draw, show, renew_stencil};

static void
renew_format(unsigned number)
{
   static const DXGI_FORMAT formats[FRAME_NEW_STATES + 1] = {
      DXGI_FORMAT_R8G8B8A8_UNORM,      DXGI_FORMAT_R16G16B16A16_FLOAT,  DXGI_FORMAT_B8G8R8A8_UNORM,
      DXGI_FORMAT_R10G10B10A2_UNORM,   DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, DXGI_FORMAT_R11G11B10_FLOAT,
      DXGI_FORMAT_R32G32B32A32_FLOAT,  DXGI_FORMAT_R16G16_FLOAT,        DXGI_FORMAT_R8_UNORM,
      DXGI_FORMAT_R32_FLOAT,           DXGI_FORMAT_R16G16B16A16_UNORM,  DXGI_FORMAT_R8G8_UNORM,
      DXGI_FORMAT_B8G8R8A8_UNORM_SRGB, DXGI_FORMAT_R16_FLOAT,           DXGI_FORMAT_R8G8B8A8_SNORM,
      DXGI_FORMAT_R32G32_FLOAT,        DXGI_FORMAT_R16G16_UNORM,        DXGI_FORMAT_R16_UNORM,
      DXGI_FORMAT_R16G16_SNORM,        DXGI_FORMAT_R16G16B16A16_SNORM,
   };

   target = frame_surface(SIZE_PX, formats[number], 1);
}

const struct frame_workload frame_new_format = {set_up, draw, show, renew_format};
