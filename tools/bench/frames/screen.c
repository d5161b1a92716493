/* SPDX-License-Identifier: MIT */

/* Frames with no depth, whose work is mostly pixels. */

#include "workloads.h"

#define PANELS        24
#define PANEL_LINES   14
#define PANEL_COLUMNS 30
#define PANEL_QUADS   (2 + PANEL_LINES * PANEL_COLUMNS)
#define ATLAS_PX      128
#define GLYPH_PX      16

static struct program program;
static struct surface source, between;
static ID3D11Buffer *quads;

static void
set_up_flat(const char *pixel_shader, unsigned quad_count)
{
   static const uint16_t corners[6] = {0, 1, 2, 2, 1, 3};
   static uint16_t indices[6 * PANEL_QUADS];
   const float to_clip[4] = {2.0f / BENCH_SIZE_PX, -2.0f / BENCH_SIZE_PX, -1, 1};

   for (unsigned i = 0; i < COUNT(indices); i++)
      indices[i] = i / 6 * 4 + corners[i % 6];
   quads = frame_buffer(D3D11_BIND_VERTEX_BUFFER, quad_count * sizeof(struct flat_vertex[4]), NULL);
   program = frame_program("vs_flat", pixel_shader);

   frame_bind(&frame.target, NULL);
   frame_use(&program);
   frame_set_constants(to_clip, sizeof(to_clip));
   DO(IASetVertexBuffers, 0, 1, &quads, &(UINT){sizeof(struct flat_vertex)}, &(UINT){0});
   DO(IASetIndexBuffer, frame_buffer(D3D11_BIND_INDEX_BUFFER, sizeof(indices), indices),
      DXGI_FORMAT_R16_UINT, 0);
   DO(OMSetBlendState, frame_blend(D3D11_BLEND_SRC_ALPHA, D3D11_BLEND_INV_SRC_ALPHA), NULL, ~0u);
}

static struct flat_vertex *
map_quads(void)
{
   D3D11_MAPPED_SUBRESOURCE mapped;

   CHECK(frame.context, Map, (ID3D11Resource *)quads, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped);
   return mapped.pData;
}

/* Glyph 0 is a solid texel, and the others are at their own size. Returns the next vertex. */
static struct flat_vertex *
add_quad(struct flat_vertex *vertex, D3D11_RECT box, unsigned glyph, uint32_t left, uint32_t right)
{
   const unsigned u = glyph % 8 * GLYPH_PX + (glyph ? glyph % 7 : GLYPH_PX / 2);
   const unsigned v = glyph / 8 * GLYPH_PX + (glyph ? 0 : GLYPH_PX / 2);

   for (unsigned i = 0; i < 4; i++) {
      const unsigned x = i % 2 * (box.right - box.left), y = i / 2 * (box.bottom - box.top);

      *vertex++ = (struct flat_vertex){
         {box.left + x, box.top + y},
         {(float)(u + (glyph ? x : 0)) / ATLAS_PX, (float)(v + (glyph ? y : 0)) / ATLAS_PX},
         i % 2 ? right : left,
      };
   }
   return vertex;
}

static void
set_up_layers(void)
{
   set_up_flat("ps_colour", WORLD_LAYERS);
}

static void
draw_layers(void)
{
   const D3D11_RECT all = {0, 0, BENCH_SIZE_PX, BENCH_SIZE_PX};
   struct flat_vertex *next = map_quads();

   for (unsigned i = 0; i < WORLD_LAYERS; i++)
      next = add_quad(next, all, 0, world_layer_colour(i, false), world_layer_colour(i, true));
   DO(Unmap, (ID3D11Resource *)quads, 0);
   frame_clear(&frame.target, NULL);
   DO(DrawIndexed, 6 * WORLD_LAYERS, 0, 0);
}

const struct frame_workload frame_layers = {set_up_layers, draw_layers};

static void
set_up_interface(void)
{
   const D3D11_RASTERIZER_DESC scissored = {D3D11_FILL_SOLID, D3D11_CULL_NONE,
                                            .DepthClipEnable = TRUE, .ScissorEnable = TRUE};

   set_up_flat("ps_sprite", PANELS * PANEL_QUADS);
   source = frame_texture(ATLAS_PX);
   DO(PSSetShaderResources, 0, 1, &source.view);
   DO(RSSetState, CREATE(CreateRasterizerState, &scissored));
}

static D3D11_RECT
panel_box(unsigned panel)
{
   const LONG x = 780 * world_random(2 * panel), y = 780 * world_random(2 * panel + 1);

   return (D3D11_RECT){x, y, x + 236, y + 236};
}

static struct flat_vertex *
add_panel(struct flat_vertex *next, unsigned panel)
{
   const D3D11_RECT box = panel_box(panel);

   next = add_quad(next, box, 0, 0xf0404040, 0xf0404040);
   next = add_quad(next, (D3D11_RECT){box.left, box.top, box.right, box.top + 20}, 0, 0xffff8040,
                   0xff804020);
   for (unsigned i = 0; i < PANEL_LINES * PANEL_COLUMNS; i++) {
      const LONG x = box.left + 4 + i % PANEL_COLUMNS * 8,
                 y = box.top + 22 + i / PANEL_COLUMNS * GLYPH_PX;

      next = add_quad(next, (D3D11_RECT){x, y, x + 8, y + 13}, 1 + (11 * i + panel) % 63, ~0u, ~0u);
   }
   return next;
}

static void
draw_interface(void)
{
   struct flat_vertex *next = map_quads();

   for (unsigned i = 0; i < PANELS; i++)
      next = add_panel(next, i);
   DO(Unmap, (ID3D11Resource *)quads, 0);

   frame_clear(&frame.target, NULL);
   for (unsigned i = 0; i < PANELS; i++) {
      const D3D11_RECT box = panel_box(i);

      DO(RSSetScissorRects, 1, &box);
      DO(DrawIndexed, 6 * PANEL_QUADS, 0, 4 * PANEL_QUADS * i);
   }
}

const struct frame_workload frame_interface = {set_up_interface, draw_interface};

static void
set_up_lighting(void)
{
   const struct world_lights lights = world_lights();
   ID3D11Buffer *buffer = frame_buffer(D3D11_BIND_CONSTANT_BUFFER, sizeof(lights), &lights);

   DO(PSSetConstantBuffers, 2, 1, &buffer);
   program = frame_program("vs_screen", "ps_lights");
   frame_bind(&frame.target, NULL);
}

static void
draw_lighting(void)
{
   frame_draw_screen(&program, NULL, NULL);
}

const struct frame_workload frame_lighting = {set_up_lighting, draw_lighting};

static void
set_up_loads(void)
{
   source = frame_texture(BENCH_SIZE_PX);
   between = frame_surface(BENCH_SIZE_PX, RGBA8, 1);
   program = frame_program("vs_screen", "ps_load");
}

static void
draw_loads(void)
{
   const float scale = WORLD_LOAD_SCALE, bias = WORLD_LOAD_BIAS;
   const struct surface *from = &source;

   for (unsigned i = 0; i < WORLD_LOAD_PASSES; i++) {
      const struct surface *to = i % 2 ? &frame.target : &between;

      frame_bind(to, NULL);
      frame_draw_screen(&program, from->view,
                        (float[]){scale, scale, scale, scale, bias, bias, bias, bias});
      from = to;
   }
}

const struct frame_workload frame_loads = {set_up_loads, draw_loads};
