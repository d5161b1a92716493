/* SPDX-License-Identifier: MIT */

/* One ordinary scene, drawn by the techniques that need several targets or passes. */

#include "workloads.h"

#define SIDE    8
#define RINGS   12
#define TARGETS 4
#define SAMPLES 4
#define BLOOMS  2

static struct mesh floor_mesh, torus;
static struct world_object objects[SIDE * SIDE];
static struct surface texture, targets[TARGETS], depth;
static struct program material, programs[4];

void
scene_set_up(void)
{
   floor_mesh = frame_mesh(world_plane(8));
   torus = frame_mesh(world_torus(RINGS));
   texture = frame_texture(512);
   material = frame_program("vs_mesh", "ps_material");
   for (unsigned i = 0; i < COUNT(objects); i++)
      objects[i] = world_place(i, SIDE);
}

void
scene_draw(bool with_floor)
{
   DO(PSSetShaderResources, 0, 1, &texture.view);
   frame_bind_mesh(&torus);
   for (unsigned i = 0; i < COUNT(objects); i++)
      frame_draw_object(&torus, &objects[i]);
   if (with_floor) {
      frame_bind_mesh(&floor_mesh);
      frame_draw_object(&floor_mesh, &world_floor);
   }
}

void
scene_render(const struct surface *target, const struct surface *depth_buffer)
{
   frame_bind(target, depth_buffer);
   frame_clear(target, depth_buffer);
   frame_use(&material);
   scene_draw(true);
}

static void
set_up_four_targets(void)
{
   static const DXGI_FORMAT formats[TARGETS] = {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
                                                DXGI_FORMAT_R10G10B10A2_UNORM, RGBA16F, RGBA8};

   scene_set_up();
   programs[0] = frame_program("vs_mesh", "ps_gbuffer");
   for (unsigned i = 0; i < TARGETS; i++)
      targets[i] = frame_surface(BENCH_SIZE_PX, formats[i], 1);
}

static void
draw_four_targets(void)
{
   ID3D11RenderTargetView *views[TARGETS];

   for (unsigned i = 0; i < TARGETS; i++) {
      views[i] = targets[i].target;
      frame_clear(&targets[i], NULL);
   }
   frame_clear(NULL, &frame.depth);
   DO(OMSetRenderTargets, TARGETS, views, frame.depth.depth);
   frame_use(&programs[0]);
   scene_draw(true);
}

static void
show_four_targets(void)
{
   for (unsigned i = 0; i < TARGETS; i++)
      frame_show(&targets[i], i == 2 ? 0.1f : 1, i, 2);
}

const struct frame_workload frame_four_targets = {set_up_four_targets, draw_four_targets,
                                                  show_four_targets};

static void
set_up_multisampled(void)
{
   const D3D11_RASTERIZER_DESC rasterizer = {D3D11_FILL_SOLID, D3D11_CULL_BACK,
                                             .DepthClipEnable = TRUE, .MultisampleEnable = TRUE};

   scene_set_up();
   targets[0] = frame_surface(BENCH_SIZE_PX, RGBA8, SAMPLES);
   depth = frame_surface(BENCH_SIZE_PX, DXGI_FORMAT_D24_UNORM_S8_UINT, SAMPLES);
   DO(RSSetState, CREATE(CreateRasterizerState, &rasterizer));
}

static void
draw_multisampled(void)
{
   scene_render(&targets[0], &depth);
   DO(ResolveSubresource, frame.target.texture, 0, targets[0].texture, 0, RGBA8);
}

const struct frame_workload frame_multisampled = {set_up_multisampled, draw_multisampled};

static struct {
   ID3D11DepthStencilState *counting, *unshadowed;
   ID3D11RasterizerState *two_sided;
   ID3D11BlendState *additive;
} shadows;

static void
set_up_stencil_shadows(void)
{
   const D3D11_STENCIL_OP keep = D3D11_STENCIL_OP_KEEP;
   const D3D11_DEPTH_STENCIL_DESC counting = {
      TRUE,
      D3D11_DEPTH_WRITE_MASK_ZERO,
      D3D11_COMPARISON_LESS,
      TRUE,
      0xff,
      0xff,
      {keep, D3D11_STENCIL_OP_DECR, keep, D3D11_COMPARISON_ALWAYS},
      {keep, D3D11_STENCIL_OP_INCR, keep, D3D11_COMPARISON_ALWAYS},
   };
   const D3D11_DEPTH_STENCILOP_DESC if_zero = {keep, keep, keep, D3D11_COMPARISON_EQUAL};
   const D3D11_DEPTH_STENCIL_DESC unshadowed = {
      TRUE,   D3D11_DEPTH_WRITE_MASK_ZERO, D3D11_COMPARISON_LESS_EQUAL, TRUE, 0xff, 0, if_zero,
      if_zero};
   const D3D11_RASTERIZER_DESC two_sided = {D3D11_FILL_SOLID, D3D11_CULL_NONE,
                                            .DepthClipEnable = TRUE};

   scene_set_up();
   programs[0] = frame_program("vs_mesh", "ps_ambient");
   programs[1] = frame_program("vs_volume", NULL);
   shadows.counting = CREATE(CreateDepthStencilState, &counting);
   shadows.unshadowed = CREATE(CreateDepthStencilState, &unshadowed);
   shadows.two_sided = CREATE(CreateRasterizerState, &two_sided);
   shadows.additive = frame_blend(D3D11_BLEND_ONE, D3D11_BLEND_ONE);
}

static void
draw_stencil_shadows(void)
{
   frame_bind(&frame.target, &frame.depth);
   frame_clear(&frame.target, &frame.depth);
   DO(OMSetBlendState, NULL, NULL, ~0u);
   DO(OMSetDepthStencilState, NULL, 0);
   frame_use(&programs[0]);
   scene_draw(true);

   frame_bind(NULL, &frame.depth);
   DO(OMSetDepthStencilState, shadows.counting, 0);
   DO(RSSetState, shadows.two_sided);
   frame_use(&programs[1]);
   scene_draw(false);

   frame_bind(&frame.target, &frame.depth);
   DO(OMSetBlendState, shadows.additive, NULL, ~0u);
   DO(OMSetDepthStencilState, shadows.unshadowed, 0);
   DO(RSSetState, NULL);
   frame_use(&material);
   scene_draw(true);
}

const struct frame_workload frame_stencil_shadows = {set_up_stencil_shadows, draw_stencil_shadows};

enum {
   STRETCH,
   BLUR,
   TONE_MAP,
   SMOOTH
};

static struct surface bright, mapped, blooms[BLOOMS][2];

static void
set_up_post_processing(void)
{
   static const char *const shaders[] = {"ps_stretch", "ps_blur", "ps_tone_map", "ps_smooth"};

   bright = frame_surface(BENCH_SIZE_PX, RGBA16F, 1);
   mapped = frame_surface(BENCH_SIZE_PX, RGBA8, 1);
   for (unsigned i = 0; i < 2 * BLOOMS; i++)
      blooms[i / 2][i % 2] =
         frame_surface(BENCH_SIZE_PX / 2 >> i / 2, DXGI_FORMAT_R11G11B10_FLOAT, 1);
   for (unsigned i = 0; i < COUNT(shaders); i++)
      programs[i] = frame_program("vs_screen", shaders[i]);

   scene_set_up();
   scene_render(&bright, &frame.depth);
   frame_set_sampler(D3D11_FILTER_MIN_MAG_LINEAR_MIP_POINT, D3D11_TEXTURE_ADDRESS_CLAMP);
}

static void
filter(unsigned program, const struct surface *from, const struct surface *to,
       const float constants[8])
{
   frame_bind(to, NULL);
   frame_draw_screen(&programs[program], from->view, constants);
}

static void
draw_post_processing(void)
{
   for (unsigned i = 0; i < BLOOMS; i++) {
      const float texel = 1.0f / blooms[i][0].size_px, cut = i ? 0 : -0.4f;

      filter(STRETCH, i ? &blooms[i - 1][0] : &bright, &blooms[i][0],
             (float[8]){1, 1, 1, 1, cut, cut, cut});
      filter(BLUR, &blooms[i][0], &blooms[i][1], (float[8]){texel, 0});
      filter(BLUR, &blooms[i][1], &blooms[i][0], (float[8]){0, texel});
   }

   frame_bind(&mapped, NULL);
   for (unsigned i = 0; i < BLOOMS; i++)
      DO(PSSetShaderResources, 1 + i, 1, &blooms[i][0].view);
   frame_draw_screen(&programs[TONE_MAP], bright.view, NULL);
   filter(SMOOTH, &mapped, &frame.target, (float[8]){1.0f / BENCH_SIZE_PX, 1.0f / BENCH_SIZE_PX});
}

const struct frame_workload frame_post_processing = {set_up_post_processing, draw_post_processing};
