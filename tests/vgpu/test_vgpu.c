/* SPDX-License-Identifier: MIT */

/* What the virtual GPU adds to llvmpipe: decoded copies, and states whose values are data. */

#include "support/gallium.h"

#include "llvmpipe/lp_context.h"
#include "nir/tgsi_to_nir.h"
#include "nir_builder.h"
#include "util/os_misc.h"
#include "util/os_time.h"
#include "util/u_cpu_detect.h"

#include "vgpu/vgpu_context.h"
#include "vgpu/vgpu_screen.h"

/* BC1 blocks of one colour, and those colours as RGBA8. */
static const uint16_t red_block[4] = {0xf800}, green_block[4] = {0x07e0};
static const uint32_t BLACK = 0xff000000, RED = 0xff0000ff, GREEN = 0xff00ff00;

/* The state is WEFT_DECODED_MIB. */
static int
set_up(void **state)
{
   gpu_create(*state ? *state : "1");
   return 0;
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

static bool
has_copy(struct pipe_resource *texture, enum pipe_format view_format)
{
   const struct vgpu_decoded *decoded =
      vgpu_decoded_find(&vgpu_screen(gpu.screen)->decoded, texture, view_format);

   return decoded && decoded->copy;
}

static void
samples_follow_every_write(void **state)
{
   struct pipe_resource *raw = create_texture(PIPE_FORMAT_R32G32_UINT, 1, 0, 0);
   struct pipe_resource *other = create_texture(PIPE_FORMAT_DXT1_RGBA, 4, 0, 0);
   const struct pipe_box texel = box_at(0, 0, 1), block = box_at(0, 0, 4);
   struct pipe_transfer *transfer;

   bind_texture(PIPE_FORMAT_DXT1_RGBA, 3);
   draw(&point, 0);
   assert_int_equal(has_copy(gpu.texture, PIPE_FORMAT_DXT1_RGBA), !*state);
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
samples_follow_a_blit_by_another_context(void **state)
{
   const enum pipe_format format = PIPE_FORMAT_DXT1_RGBA;
   struct pipe_context *other = gpu.screen->context_create(gpu.screen, NULL, 0);
   struct pipe_resource *source = create_texture(format, 4, 0, 0);

   bind_texture(format, 0);
   draw(&point, 0);
   assert_int_equal(pixel(4, 4), BLACK);
   write_block(source, 0, box_at(0, 0, 4), green_block);
   other->blit(other, &(struct pipe_blit_info){
                         .dst = {gpu.texture, 0, box_at(4, 4, 4), format},
                         .src = {source, 0, box_at(0, 0, 4), format},
                         .mask = PIPE_MASK_RGBA,
                      });
   other->destroy(other);
   pipe_resource_reference(&source, NULL);

   draw(&point, 0);
   assert_int_equal(pixel(3, 3), BLACK);
   assert_int_equal(pixel(4, 4), GREEN);
}

static void
a_view_of_the_other_sign_follows_writes(void **state)
{
   /* BC4 blocks of their first endpoint, which as signed are 1 and -1. */
   static const uint8_t high[8] = {0x7f}, low[8] = {0x81};
   const struct vgpu_decoded_set *set = &vgpu_screen(gpu.screen)->decoded;
   const uint64_t budget_B = set->free_B;
   struct pipe_sampler_view template;

   bind_texture(PIPE_FORMAT_RGTC1_UNORM, 0);
   write_block(gpu.texture, 0, box_at(0, 0, 4), high);
   write_block(gpu.texture, 0, box_at(4, 0, 4), low);

   u_sampler_view_default_template(&template, gpu.texture, PIPE_FORMAT_RGTC1_SNORM);
   bind_view(&template);
   draw(&point, 0);
   assert_true(has_copy(gpu.texture, template.format));
   write_block(gpu.texture, 0, box_at(4, 4, 4), high);
   draw(&point, 0);
   assert_int_equal(pixel(0, 0), RED);
   assert_int_equal(pixel(4, 0), BLACK);
   assert_int_equal(pixel(4, 4), RED);

   template.format = PIPE_FORMAT_RGTC1_UNORM;
   bind_view(&template);
   draw(&point, 0);
   assert_int_equal(pixel(4, 0), BLACK | 0x81);
   assert_int_equal(pixel(4, 4), BLACK | 0x7f);

   bind_texture(PIPE_FORMAT_R8_UNORM, 0);
   assert_int_equal(set->free_B, budget_B);
}

/* The copies of two fit in the mebibyte, and those of three do not. */
static struct pipe_sampler_view *views[3];

static int
set_up_three(void **state)
{
   set_up(state);
   for (unsigned i = 0; i < ARRAY_SIZE(views); i++) {
      struct pipe_resource *texture =
         create_texture(PIPE_FORMAT_DXT1_RGBA, 320, 0, PIPE_BIND_SAMPLER_VIEW);
      struct pipe_sampler_view template;

      u_sampler_view_default_template(&template, texture, texture->format);
      views[i] = gpu.pipe->create_sampler_view(gpu.pipe, texture, &template);
      pipe_resource_reference(&texture, NULL);
   }
   return 0;
}

static int
tear_down_three(void **state)
{
   for (unsigned i = 0; i < ARRAY_SIZE(views); i++)
      pipe_sampler_view_reference(&views[i], NULL);
   return tear_down(state);
}

/* Draws the first one's corner, with the others bound too. Returns a bit for each that has a copy.
 */
static unsigned
draw_with(unsigned first, unsigned count)
{
   unsigned copies = 0;

   gpu.pipe->set_sampler_views(gpu.pipe, PIPE_SHADER_FRAGMENT, 0, count, ARRAY_SIZE(views) - count,
                               false, &views[first]);
   draw(&point, -1);
   for (unsigned i = 0; i < ARRAY_SIZE(views); i++)
      copies |= has_copy(views[i]->texture, views[i]->format) << i;
   return copies;
}

static void
the_least_recently_used_copy_gives_way(void **state)
{
   assert_int_equal(draw_with(0, 1), 1);
   assert_int_equal(draw_with(1, 1), 1 | 2);
   assert_int_equal(draw_with(0, 1), 1 | 2);
   assert_int_equal(draw_with(2, 1), 1 | 4);

   /* The evicted copy must not come back with what it held. */
   write_block(views[1]->texture, 0, box_at(0, 20, 4), red_block);
   assert_int_equal(draw_with(1, 1), 1 | 4);
   assert_int_equal(pixel(0, 0), RED);

   const struct vgpu_decoded *waiting =
      vgpu_decoded_find(&vgpu_screen(gpu.screen)->decoded, views[1]->texture, views[1]->format);

   os_time_sleep(waiting->decoding_ns / 1000 + 1);
   assert_int_equal(draw_with(1, 1), 2 | 4);
   assert_int_equal(pixel(0, 0), RED);
}

static void
going_round_too_many_decodes_each_once(void **state)
{
   for (unsigned i = 0; i < 3; i++)
      draw_with(i, 1);
   for (unsigned i = 0; i < 12; i++)
      assert_int_equal(draw_with(i % 3, 1), 2 | 4);
}

static void
one_draw_past_the_budget_evicts_none_of_its_own(void **state)
{
   assert_int_equal(draw_with(1, 2), 2 | 4);
   write_block(views[0]->texture, 0, box_at(0, 20, 4), green_block);
   assert_int_equal(draw_with(0, 3), 2 | 4);
   assert_int_equal(pixel(0, 0), GREEN);
}

/* Its texels would take a quarter of the mebibyte, but each row of 8 bytes fills a cache line. */
static void
padding_counts_against_the_budget(void **state)
{
   const struct pipe_resource narrow = {
      .target = PIPE_TEXTURE_2D_ARRAY,
      .format = PIPE_FORMAT_RGTC1_UNORM,
      .width0 = 4,
      .height0 = 16384,
      .depth0 = 1,
      .array_size = 2,
      .bind = PIPE_BIND_SAMPLER_VIEW,
   };

   if (util_get_cpu_caps()->cacheline < 64) {
      print_message("# Mesa does not pad rows to 64 bytes on this CPU\n");
      skip();
   }

   gpu.texture = gpu.screen->resource_create(gpu.screen, &narrow);
   assert_null(vgpu_decoded_find(&vgpu_screen(gpu.screen)->decoded, gpu.texture, narrow.format));
}

static void
padding_spares_the_largest_texture(void **state)
{
   const uint64_t size_B = 1ull << 31;
   uint64_t available_B;

   if (!os_get_available_system_memory(&available_B) || available_B < 2 * size_B) {
      print_message("# less than 4 GiB of memory is available\n");
      skip();
   }

   gpu.texture = create_texture(PIPE_FORMAT_R16G16B16A16_FLOAT, 16384, 0, PIPE_BIND_SAMPLER_VIEW);
   assert_non_null(gpu.texture);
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

static bool
index_far_past_the_array(nir_builder *b, nir_instr *instr, void *data)
{
   if (instr->type != nir_instr_type_tex)
      return false;

   b->cursor = nir_before_instr(instr);
   nir_tex_instr_add_src(nir_instr_as_tex(instr), nir_tex_src_texture_offset, nir_imm_int(b, 100));
   return true;
}

/* A scene holds only the slots that its shader names, so any other index reads the first. */
static void
size_query_stays_in_the_stored_state(void **state)
{
   const struct pipe_shader_state text = assemble("FRAG\n"
                                                  "DCL OUT[0], COLOR\n"
                                                  "DCL SAMP[0]\n"
                                                  "DCL TEMP[0]\n"
                                                  "IMM[0] FLT32 {0.0, 255.0, 0.0, 0.0}\n"
                                                  "TXQ TEMP[0], IMM[0].xxxx, SAMP[0], 2D\n"
                                                  "I2F TEMP[0], TEMP[0].xxxx\n"
                                                  "DIV OUT[0], TEMP[0], IMM[0].yyyy\n"
                                                  "END\n");
   nir_shader *nir = tgsi_to_nir(text.tokens, gpu.screen, false);

   nir_shader_instructions_pass(nir, index_far_past_the_array, nir_metadata_none, NULL);
   bind_pixel_shader((struct pipe_shader_state){PIPE_SHADER_IR_NIR, .ir.nir = nir});
   bind_texture(PIPE_FORMAT_R8_UNORM, 0);
   draw(&point, 0);
   assert_int_equal(pixel(0, 0) & 0xff, SIDE);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(samples_follow_every_write, set_up, tear_down),
      {"samples_follow_every_write_past_the_budget", samples_follow_every_write, set_up, tear_down,
       "0"},
      cmocka_unit_test_setup_teardown(samples_follow_a_blit_by_another_context, set_up, tear_down),
      cmocka_unit_test_setup_teardown(a_view_of_the_other_sign_follows_writes, set_up, tear_down),
      cmocka_unit_test_setup_teardown(padding_counts_against_the_budget, set_up, tear_down),
      cmocka_unit_test_setup_teardown(the_least_recently_used_copy_gives_way, set_up_three,
                                      tear_down_three),
      cmocka_unit_test_setup_teardown(going_round_too_many_decodes_each_once, set_up_three,
                                      tear_down_three),
      cmocka_unit_test_setup_teardown(one_draw_past_the_budget_evicts_none_of_its_own, set_up_three,
                                      tear_down_three),
      cmocka_unit_test_setup_teardown(padding_spares_the_largest_texture, set_up, tear_down),
      cmocka_unit_test_setup_teardown(bias_clamps_and_border_compile_nothing, set_up, tear_down),
      cmocka_unit_test_setup_teardown(kernel_size_compiles_nothing, set_up, tear_down),
      cmocka_unit_test_setup_teardown(size_query_stays_in_the_stored_state, set_up, tear_down),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
