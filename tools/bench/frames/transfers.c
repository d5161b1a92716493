/* SPDX-License-Identifier: MIT */

/* Frames with no shader of the program's own. Each works on one texture of each format. */

#include "workloads.h"

#define SAMPLES 4
#define TILE_PX 64
#define TILES   (BENCH_SIZE_PX / TILE_PX)

static const DXGI_FORMAT formats[] = {RGBA8, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, RGBA16F,
                                      DXGI_FORMAT_R11G11B10_FLOAT};

static struct surface sources[COUNT(formats)], results[COUNT(formats)], depths[2];

static void
show_results(void)
{
   for (unsigned i = 0; i < COUNT(formats); i++)
      frame_show(&results[i], 1, i, 2);
}

static void
set_up_sources(unsigned samples)
{
   const struct surface depth = frame_surface(BENCH_SIZE_PX, DXGI_FORMAT_D32_FLOAT, samples);

   scene_set_up();
   for (unsigned i = 0; i < COUNT(formats); i++) {
      sources[i] = frame_surface(BENCH_SIZE_PX, formats[i], samples);
      results[i] = frame_surface(BENCH_SIZE_PX, formats[i], 1);
      scene_render(&sources[i], &depth);
   }
   frame_bind(&frame.target, NULL);
}

static void
set_up_mips(void)
{
   set_up_sources(1);
   for (unsigned i = 0; i < COUNT(formats); i++) {
      const D3D11_TEXTURE2D_DESC desc = {
         BENCH_SIZE_PX,
         BENCH_SIZE_PX,
         0,
         1,
         formats[i],
         {1},
         .BindFlags = D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE,
         .MiscFlags = D3D11_RESOURCE_MISC_GENERATE_MIPS,
      };

      results[i] = frame_surface_from(&desc, NULL);
      DO(CopySubresourceRegion, results[i].texture, 0, 0, 0, 0, sources[i].texture, 0, NULL);
   }
}

static void
draw_mips(void)
{
   for (unsigned i = 0; i < COUNT(formats); i++)
      DO(GenerateMips, results[i].view);
}

/* Smaller cells show deeper levels. */
static void
show_mips(void)
{
   for (unsigned side = 2; side <= 32; side *= 2) {
      for (unsigned i = 0; i < COUNT(formats); i++)
         frame_show(&results[i], 1, i, side);
   }
}

const struct frame_workload frame_mips = {set_up_mips, draw_mips, show_mips};

static void
set_up_clears(void)
{
   for (unsigned i = 0; i < COUNT(formats); i++)
      results[i] = frame_surface(BENCH_SIZE_PX, formats[i], 1);
   sources[0] = frame_surface(BENCH_SIZE_PX, RGBA8, SAMPLES);
   depths[0] = frame_surface(BENCH_SIZE_PX, DXGI_FORMAT_D24_UNORM_S8_UINT, SAMPLES);
   depths[1] = frame_surface(BENCH_SIZE_PX, DXGI_FORMAT_D32_FLOAT, 1);
}

static void
draw_clears(void)
{
   for (unsigned i = 0; i < COUNT(formats); i++)
      frame_clear(&results[i], NULL);
   frame_clear(&sources[0], &depths[0]);
   frame_clear(&frame.target, &depths[1]);
   DO(ClearDepthStencilView, frame.depth.depth, D3D11_CLEAR_STENCIL, 1, 0);
}

const struct frame_workload frame_clears = {set_up_clears, draw_clears, show_results};

static void
set_up_copies(void)
{
   set_up_sources(1);
}

/* Whole textures, and then every other tile to the mirrored place, as into an atlas. */
static void
draw_copies(void)
{
   for (unsigned i = 0; i < COUNT(formats); i++) {
      DO(CopyResource, results[i].texture, sources[i].texture);
      for (unsigned tile = 0; tile < TILES * TILES; tile += 2) {
         const UINT x = tile % TILES * TILE_PX, y = tile / TILES * TILE_PX;

         DO(CopySubresourceRegion, results[i].texture, 0, y, x, 0, sources[i].texture, 0,
            &(D3D11_BOX){x, y, 0, x + TILE_PX, y + TILE_PX, 1});
      }
   }
}

const struct frame_workload frame_copies = {set_up_copies, draw_copies, show_results};

static void
set_up_resolves(void)
{
   set_up_sources(SAMPLES);
}

static void
draw_resolves(void)
{
   for (unsigned i = 0; i < COUNT(formats); i++)
      DO(ResolveSubresource, results[i].texture, 0, sources[i].texture, 0, formats[i]);
}

const struct frame_workload frame_resolves = {set_up_resolves, draw_resolves, show_results};
