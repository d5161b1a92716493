/* SPDX-License-Identifier: MIT */

/* What the virtual GPU adds to llvmpipe: decoded copies, and states whose values are data. */

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#include "cso_cache/cso_context.h"
#include "llvmpipe/lp_context.h"
#include "util/u_draw_quad.h"
#include "util/u_inlines.h"
#include "util/u_sampler.h"
#include "util/u_simple_shaders.h"

#include "vgpu/vgpu.h"
#include "vgpu/vgpu_context.h"
#include "vgpu/vgpu_screen.h"

#define SIDE 8

/* BC1 blocks of one colour, and those colours as RGBA8. */
static const uint16_t red_block[4] = {0xf800}, green_block[4] = {0x07e0};
static const uint32_t BLACK = 0xff000000, RED = 0xff0000ff, GREEN = 0xff00ff00;

static struct {
   struct pipe_screen *screen;
   struct pipe_context *pipe;
   struct cso_context *cso;
   struct pipe_resource *target, *texture;
   struct pipe_surface *surface;
   struct pipe_sampler_view *view;
   void *vertex_shader, *pixel_shader;
} gpu;

static const struct sampler_desc point = {
   .rules = SAMPLER_RULES_D3D10,
   .address = {SAMPLER_ADDRESS_CLAMP, SAMPLER_ADDRESS_CLAMP, SAMPLER_ADDRESS_CLAMP},
   .max_lod = 100,
};

static struct pipe_resource *
create_texture(enum pipe_format format, unsigned side, unsigned last_level, unsigned bind)
{
   const struct pipe_resource template = {
      .target = PIPE_TEXTURE_2D,
      .format = format,
      .width0 = side,
      .height0 = side,
      .depth0 = 1,
      .array_size = 1,
      .last_level = last_level,
      .bind = bind,
   };
   return gpu.screen->resource_create(gpu.screen, &template);
}

static void
bind_texture(enum pipe_format format, unsigned last_level)
{
   struct pipe_sampler_view template;

   gpu.texture = create_texture(format, SIDE, last_level, PIPE_BIND_SAMPLER_VIEW);
   u_sampler_view_default_template(&template, gpu.texture, format);
   gpu.view = gpu.pipe->create_sampler_view(gpu.pipe, gpu.texture, &template);
   gpu.pipe->set_sampler_views(gpu.pipe, PIPE_SHADER_FRAGMENT, 0, 1, 0, false, &gpu.view);
}

/* The state is WEFT_DECODED_MIB. */
static int
set_up(void **state)
{
   static const enum tgsi_semantic semantics[] = {TGSI_SEMANTIC_POSITION, TGSI_SEMANTIC_GENERIC};

   setenv("WEFT_DECODED_MIB", *state ? *state : "1", true);
   gpu.screen = vgpu_screen_create(NULL);
   gpu.pipe = gpu.screen->context_create(gpu.screen, NULL, 0);
   gpu.cso = cso_create_context(gpu.pipe, 0);
   gpu.target = create_texture(PIPE_FORMAT_R8G8B8A8_UNORM, SIDE, 0, PIPE_BIND_RENDER_TARGET);
   gpu.surface = gpu.pipe->create_surface(gpu.pipe, gpu.target,
                                          &(struct pipe_surface){.format = gpu.target->format});
   gpu.vertex_shader =
      util_make_vertex_passthrough_shader(gpu.pipe, 2, semantics, (unsigned[]){0, 0}, false);
   gpu.pixel_shader = util_make_fragment_tex_shader(
      gpu.pipe, TGSI_TEXTURE_2D, TGSI_RETURN_TYPE_FLOAT, TGSI_RETURN_TYPE_FLOAT, false, false);

   cso_set_framebuffer(gpu.cso,
                       &(struct pipe_framebuffer_state){
                          .width = SIDE, .height = SIDE, .nr_cbufs = 1, .cbufs = {gpu.surface}});
   cso_set_blend(gpu.cso, &(struct pipe_blend_state){.rt = {{.colormask = PIPE_MASK_RGBA}}});
   cso_set_depth_stencil_alpha(gpu.cso, &(struct pipe_depth_stencil_alpha_state){0});
   cso_set_rasterizer(gpu.cso, &(struct pipe_rasterizer_state){.half_pixel_center = 1});
   cso_set_viewport_dims(gpu.cso, SIDE, SIDE, false);
   cso_set_vertex_shader_handle(gpu.cso, gpu.vertex_shader);
   cso_set_fragment_shader_handle(gpu.cso, gpu.pixel_shader);
   return 0;
}

static int
tear_down(void **state)
{
   cso_destroy_context(gpu.cso);
   gpu.pipe->delete_vs_state(gpu.pipe, gpu.vertex_shader);
   gpu.pipe->delete_fs_state(gpu.pipe, gpu.pixel_shader);
   pipe_sampler_view_reference(&gpu.view, NULL);
   pipe_surface_reference(&gpu.surface, NULL);
   pipe_resource_reference(&gpu.texture, NULL);
   pipe_resource_reference(&gpu.target, NULL);
   gpu.pipe->destroy(gpu.pipe);
   gpu.screen->destroy(gpu.screen);
   return 0;
}

/* Covers the target with the texture, moved to the left by SHIFT of its width. */
static void
draw(const struct sampler_desc *desc, float shift)
{
   float vertices[3][8] = {
      {-1, -1, 0, 1, shift, 0}, {3, -1, 0, 1, shift + 2, 0}, {-1, 3, 0, 1, shift, 2}};
   struct cso_velems_state layout = {.count = 2};
   struct pipe_sampler_state state;

   for (unsigned i = 0; i < 2; i++) {
      layout.velems[i] = (struct pipe_vertex_element){
         .src_offset = 16 * i, .src_stride = 32, .src_format = PIPE_FORMAT_R32G32B32A32_FLOAT};
   }
   sampler_to_pipe(desc, &state);
   cso_set_samplers(gpu.cso, PIPE_SHADER_FRAGMENT, 1,
                    (const struct pipe_sampler_state *[]){&state});
   util_draw_user_vertices(gpu.cso, &layout, vertices, MESA_PRIM_TRIANGLES, 3);
}

static uint32_t
pixel(unsigned x, unsigned y)
{
   struct pipe_transfer *transfer;
   const uint32_t value = *(uint32_t *)pipe_texture_map(gpu.pipe, gpu.target, 0, 0, PIPE_MAP_READ,
                                                        x, y, 1, 1, &transfer);

   pipe_texture_unmap(gpu.pipe, transfer);
   return value;
}

static void
write_block(struct pipe_resource *texture, unsigned level, struct pipe_box box, const void *block)
{
   gpu.pipe->texture_subdata(gpu.pipe, texture, level, PIPE_MAP_WRITE, &box, block, 8, 8);
}

static struct pipe_box
box_at(unsigned x, unsigned y, unsigned side)
{
   return (struct pipe_box){.x = x, .y = y, .width = side, .height = side, .depth = 1};
}

static void
samples_follow_every_write(void **state)
{
   struct pipe_resource *raw = create_texture(PIPE_FORMAT_R32G32_UINT, 1, 0, 0);
   struct pipe_resource *other = create_texture(PIPE_FORMAT_DXT1_RGBA, 4, 0, 0);
   const struct pipe_box texel = box_at(0, 0, 1), block = box_at(0, 0, 4);
   struct pipe_transfer *transfer;

   bind_texture(PIPE_FORMAT_DXT1_RGBA, 3);
   assert_int_equal(!vgpu_decoded_find(&vgpu_screen(gpu.screen)->decoded, gpu.texture), !!*state);
   draw(&point, 0);
   assert_int_equal(pixel(7, 7), BLACK);

   write_block(gpu.texture, 0, block, red_block);
   memcpy(pipe_texture_map(gpu.pipe, gpu.texture, 0, 0, PIPE_MAP_WRITE, 4, 0, 4, 4, &transfer),
          green_block, sizeof(green_block));
   pipe_texture_unmap(gpu.pipe, transfer);

   write_block(raw, 0, texel, green_block);
   gpu.pipe->resource_copy_region(gpu.pipe, gpu.texture, 0, 0, 4, 0, raw, 0, &texel);
   write_block(other, 0, block, red_block);
   gpu.pipe->resource_copy_region(gpu.pipe, gpu.texture, 0, 4, 4, 0, other, 0, &block);

   /* A write after the draw must not reach it, although the draw has not run yet. */
   draw(&point, 0);
   write_block(gpu.texture, 0, block, green_block);
   assert_int_equal(pixel(3, 3), RED);
   assert_int_equal(pixel(4, 3), GREEN);
   assert_int_equal(pixel(3, 7), GREEN);
   assert_int_equal(pixel(7, 7), RED);

   struct sampler_desc coarse = point;
   coarse.min_lod = 2;
   write_block(gpu.texture, 2, box_at(0, 0, 2), red_block);
   draw(&coarse, 0);
   assert_int_equal(pixel(7, 7), RED);

   pipe_resource_reference(&raw, NULL);
   pipe_resource_reference(&other, NULL);
}

static void
copies_stay_within_the_budget(void **state)
{
   struct vgpu_decoded_set *set = &vgpu_screen(gpu.screen)->decoded;
   struct pipe_resource *textures[2];

   /* Each decodes to the whole mebibyte. */
   for (unsigned round = 0; round < 2; round++) {
      for (unsigned i = 0; i < 2; i++)
         textures[i] = create_texture(PIPE_FORMAT_BPTC_RGBA_UNORM, 512, 0, PIPE_BIND_SAMPLER_VIEW);

      assert_non_null(vgpu_decoded_find(set, textures[0]));
      assert_null(vgpu_decoded_find(set, textures[1]));
      for (unsigned i = 0; i < 2; i++)
         pipe_resource_reference(&textures[i], NULL);
   }
}

static unsigned
variant_count(void)
{
   return llvmpipe_context(vgpu_context_unwrap(gpu.pipe))->nr_fs_variants;
}

static void
bias_clamps_and_border_compile_nothing(void **state)
{
   static const float lods[] = {0, -1, 0.5f, 3, 1000};
   struct sampler_desc desc = point;

   desc.address[0] = SAMPLER_ADDRESS_BORDER;
   bind_texture(PIPE_FORMAT_R8G8B8A8_UNORM, 3);
   for (unsigned i = 0; i < 125; i++) {
      desc.lod_bias = lods[i % 5] / 100;
      desc.min_lod = lods[i / 5 % 5];
      desc.max_lod = lods[i / 25];
      desc.border[0] = (float)i / 255;
      draw(&desc, 2);
      assert_int_equal(pixel(0, 0), i);
   }
   assert_int_equal(variant_count(), 1);
}

static void
kernel_size_compiles_nothing(void **state)
{
   const uint8_t one_texel[SIDE] = {[3] = 0x10};
   const struct pipe_box box = box_at(0, 0, SIDE);
   struct sampler_desc desc = {SAMPLER_RULES_D3D10, SAMPLER_FILTER_MONO, SAMPLER_FILTER_MONO};

   bind_texture(PIPE_FORMAT_R1_UNORM, 0);
   gpu.pipe->texture_subdata(gpu.pipe, gpu.texture, 0, PIPE_MAP_WRITE, &box, one_texel, 1, SIDE);
   for (unsigned i = 0; i < 49; i++) {
      desc.kernel_width = 1 + i % 7;
      desc.kernel_height = 1 + i / 7;
      draw(&desc, 0);

      /* The box covers the whole texel, which is one part in its area. */
      const unsigned area = desc.kernel_width * desc.kernel_height;
      assert_in_range(pixel(3, 3) & 0xff, 255 / area, DIV_ROUND_UP(255, area));
   }
   assert_int_equal(variant_count(), 1);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(samples_follow_every_write, set_up, tear_down),
      {"samples_follow_every_write_past_the_budget", samples_follow_every_write, set_up, tear_down,
       "0"},
      cmocka_unit_test_setup_teardown(copies_stay_within_the_budget, set_up, tear_down),
      cmocka_unit_test_setup_teardown(bias_clamps_and_border_compile_nothing, set_up, tear_down),
      cmocka_unit_test_setup_teardown(kernel_size_compiles_nothing, set_up, tear_down),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
