/* SPDX-License-Identifier: MIT */

/* A compressed texture gives the same bits with a decoded copy and without one. */

#include "support/gallium.h"

#include <stdlib.h>

#include "util/format/u_format.h"
#include "util/half_float.h"
#include "util/rand_xor.h"

#include "jit/sampling/jit_decode.h"
#include "vgpu/vgpu_screen.h"

#define LAYERS 2

struct variety {
   enum pipe_format format;
   enum pipe_texture_target target;
};

static void
fill_with_noise(void *bytes, size_t size_B, uint64_t seed[2])
{
   for (size_t i = 0; i < size_B; i++)
      ((uint8_t *)bytes)[i] = rand_xorshift128plus(seed) >> 32;
}

/* Memory of the caller's is what a shared texture has, and it never gets a copy. */
static struct pipe_resource *
create_noise(const struct variety *variety, void *memory)
{
   const bool volume = variety->target == PIPE_TEXTURE_3D;
   const struct pipe_resource template = {
      .target = variety->target,
      .format = variety->format,
      .width0 = 20,
      .height0 = 12,
      .depth0 = volume ? LAYERS : 1,
      .array_size = volume ? 1 : LAYERS,
      .last_level = 2,
      .bind = PIPE_BIND_SAMPLER_VIEW,
   };
   struct pipe_resource *texture =
      memory ? gpu.screen->resource_from_user_memory(gpu.screen, &template, memory)
             : gpu.screen->resource_create(gpu.screen, &template);
   uint8_t blocks[LAYERS][3][5 * 16];
   uint64_t seed[2];

   s_rand_xorshift128plus(seed, false);
   for (unsigned level = 0; level <= template.last_level; level++) {
      struct pipe_box box;

      u_box_3d(0, 0, 0, u_minify(template.width0, level), u_minify(template.height0, level),
               util_num_layers(texture, level), &box);
      fill_with_noise(blocks, sizeof(blocks), seed);
      gpu.pipe->texture_subdata(gpu.pipe, texture, level, PIPE_MAP_WRITE, &box, blocks,
                                sizeof(**blocks), sizeof(*blocks));
   }
   return texture;
}

/* The columns of the picture take turns to filter, load and gather, partly outside the texture. */
static void
bind_reading_shader(const struct variety *variety)
{
   const bool volume = variety->target == PIPE_TEXTURE_3D;
   const char *target = volume ? "3D" : "2D_ARRAY";

   bind_pixel_shader(assemble(
      "FRAG\n"
      "DCL IN[0], GENERIC[0], LINEAR\n"
      "DCL OUT[0], COLOR\n"
      "DCL SAMP[0]\n"
      "DCL SVIEW[0], %s, FLOAT\n"
      "DCL TEMP[0..3]\n"
      "IMM[0] FLT32 {18.0, 12.0, 2.0, 3.0}\n"
      "IMM[1] UINT32 {0, 1, 3, 0}\n"
      "MUL TEMP[0], IN[0].xyxy, IMM[0]\n"
      "F2I TEMP[0], TEMP[0]\n"
      "TXF TEMP[1], TEMP[0], SAMP[0], %s\n"
      "TXL TEMP[2], IN[0].xyyx, SAMP[0], %s\n"
      "%s, SAMP[0], %s\n"
      "UMOD TEMP[0], TEMP[0].xxxx, IMM[1].zzzz\n"
      "UCMP TEMP[1], TEMP[0], TEMP[2], TEMP[1]\n"
      "USEQ TEMP[0], TEMP[0], IMM[1].yyyy\n"
      "UCMP OUT[0], TEMP[0], TEMP[3], TEMP[1]\n"
      "END\n",
      target, target, target,
      volume ? "TXL TEMP[3], IN[0].yxxy" : "TG4 TEMP[3], IN[0].xyyy, IMM[1].xxxx", target));
}

#define PICTURE_SIDE 32

static void
read_texture(struct pipe_resource *texture, uint32_t picture[PICTURE_SIDE][PICTURE_SIDE * 4])
{
   static const struct sampler_desc linear = {
      .rules = SAMPLER_RULES_D3D10,
      .min = SAMPLER_FILTER_LINEAR,
      .mag = SAMPLER_FILTER_LINEAR,
      .mip = SAMPLER_MIP_LINEAR,
      .address = {SAMPLER_ADDRESS_BORDER, SAMPLER_ADDRESS_WRAP, SAMPLER_ADDRESS_CLAMP},
      .border = {-0.5f, 0.25f, 2, 0.5f},
      .max_lod = 100,
   };
   struct pipe_resource *target =
      create_texture(PIPE_FORMAT_R32G32B32A32_FLOAT, PICTURE_SIDE, 0, PIPE_BIND_RENDER_TARGET);
   struct pipe_surface *surface =
      gpu.pipe->create_surface(gpu.pipe, target, &(struct pipe_surface){.format = target->format});
   struct pipe_sampler_view template;
   struct pipe_transfer *transfer;

   pipe_resource_reference(&gpu.texture, NULL);
   gpu.texture = texture;
   u_sampler_view_default_template(&template, texture, texture->format);
   bind_view(&template);
   cso_set_framebuffer(gpu.cso, &(struct pipe_framebuffer_state){.width = PICTURE_SIDE,
                                                                 .height = PICTURE_SIDE,
                                                                 .nr_cbufs = 1,
                                                                 .cbufs = {surface}});
   cso_set_viewport_dims(gpu.cso, PICTURE_SIDE, PICTURE_SIDE, false);
   draw(&linear, -0.1f);

   const uint8_t *rows = pipe_texture_map(gpu.pipe, target, 0, 0, PIPE_MAP_READ, 0, 0, PICTURE_SIDE,
                                          PICTURE_SIDE, &transfer);

   for (size_t y = 0; y < PICTURE_SIDE; y++)
      memcpy(picture[y], rows + y * transfer->stride, sizeof(*picture));
   pipe_texture_unmap(gpu.pipe, transfer);
   pipe_surface_reference(&surface, NULL);
   pipe_resource_reference(&target, NULL);
}

static void
a_copy_changes_no_bit(void **state)
{
   static alignas(64) uint8_t shared[65536];
   static uint32_t with[PICTURE_SIDE][PICTURE_SIDE * 4], without[PICTURE_SIDE][PICTURE_SIDE * 4];
   const struct variety *variety = *state;

   gpu_create("1");
   bind_reading_shader(variety);

   const struct vgpu_decoded_set *set = &vgpu_screen(gpu.screen)->decoded;

   read_texture(create_noise(variety, shared), without);
   assert_int_equal(set->free_B, set->budget_B);
   read_texture(create_noise(variety, NULL), with);
   assert_int_not_equal(set->free_B, set->budget_B);

   assert_memory_not_equal(with[1], with[2], sizeof(*with));
   assert_memory_equal(with, without, sizeof(with));
}

static void
blocks_decode_as_mesa_does(void **state)
{
   static const enum pipe_format formats[] = {PIPE_FORMAT_DXT1_RGB, PIPE_FORMAT_DXT1_RGBA,
                                              PIPE_FORMAT_DXT3_RGBA, PIPE_FORMAT_DXT5_RGBA,
                                              PIPE_FORMAT_BPTC_RGBA_UNORM};
   uint64_t seed[2];

   s_rand_xorshift128plus(seed, false);
   for (unsigned i = 0; i < 50000; i++) {
      const enum pipe_format format = formats[i % ARRAY_SIZE(formats)];
      uint32_t expected[JIT_BLOCK_TEXELS];
      union jit_block decoded;
      uint8_t block[16];

      /* The lowest bit that is set chooses BC7's mode. */
      fill_with_noise(block, sizeof(block), seed);
      block[0] <<= i % 9;
      util_format_unpack_rgba_8unorm_rect(format, expected, sizeof(expected) / 4, block, 0, 4, 4);
      jit_decode_block(format, block, &decoded);
      assert_memory_equal(decoded.words, expected, sizeof(expected));
   }
}

static void
bc6h_decodes_as_mesa_does(void **state)
{
   uint64_t seed[2];

   s_rand_xorshift128plus(seed, false);
   for (unsigned i = 0; i < 20000; i++) {
      const enum pipe_format format =
         i % 2 ? PIPE_FORMAT_BPTC_RGB_FLOAT : PIPE_FORMAT_BPTC_RGB_UFLOAT;
      float values[JIT_BLOCK_TEXELS * 4];
      uint16_t expected[JIT_BLOCK_TEXELS * 4];
      union jit_block decoded;
      uint8_t block[16];

      fill_with_noise(block, sizeof(block), seed);
      util_format_unpack_rgba_rect(format, values, sizeof(values) / 4, block, 0, 4, 4);
      for (unsigned v = 0; v < ARRAY_SIZE(values); v++)
         expected[v] = _mesa_float_to_half(values[v]);
      jit_decode_block(format, block, &decoded);
      assert_memory_equal(decoded.wide, expected, sizeof(expected));
   }
}

#define VARIETY(format, target)                                                      \
   {                                                                                 \
      #format "_" #target, a_copy_changes_no_bit, NULL, tear_down, &(struct variety) \
      {                                                                              \
         PIPE_FORMAT_##format, PIPE_TEXTURE_##target                                 \
      }                                                                              \
   }

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(blocks_decode_as_mesa_does),
      cmocka_unit_test(bc6h_decodes_as_mesa_does),
      VARIETY(DXT1_RGB, 2D_ARRAY),
      VARIETY(DXT1_RGBA, 3D),
      VARIETY(DXT3_RGBA, 2D_ARRAY),
      VARIETY(DXT5_SRGBA, 2D_ARRAY),
      VARIETY(RGTC1_UNORM, 2D_ARRAY),
      VARIETY(RGTC1_SNORM, 3D),
      VARIETY(RGTC2_SNORM, 2D_ARRAY),
      VARIETY(BPTC_RGB_UFLOAT, 2D_ARRAY),
      VARIETY(BPTC_RGB_FLOAT, 2D_ARRAY),
      VARIETY(BPTC_RGBA_UNORM, 2D_ARRAY),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
