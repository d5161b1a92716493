/* SPDX-License-Identifier: MIT */

/* Generated mips hold the mean of the area that each texel covers, rounded with no bias. */

#include "support/fixture.h"

#define BIND (D3D10_DDI_BIND_SHADER_RESOURCE | D3D10_DDI_BIND_RENDER_TARGET)

static D3D10DDI_HRESOURCE
generate(struct shape shape, const void *texels, UINT row_B, UINT slice_B)
{
   shape.levels = 2;
   shape.bind = BIND;
   shape.misc = D3D10_DDI_RESOURCE_AUTO_GEN_MIP_MAP;

   const D3D10DDI_HRESOURCE texture = new_resource_from(&shape);

   DDI(ResourceUpdateSubresourceUP, texture, 0, NULL, texels, row_B, slice_B);
   DDI(GenMips, new_texture_view(texture, 0));
   return texture;
}

#define LIST(...) __VA_ARGS__

/* One row of texels, and the row that it becomes. */
#define EXPECT_ROW(name, type, count, from, to)                                          \
   expect_bytes(generate((struct shape){.format = DXGI_FORMAT_##name, .width = (count)}, \
                         (const type[]){LIST from}, 0, 0),                               \
                1, 0, 0, 0, ((const type[]){LIST to}), sizeof((const type[]){LIST to}))

D3D10_TEST(generated_mips_round_ties_to_even)
{
   EXPECT_ROW(R8_UNORM, uint8_t, 6, (0, 1, 1, 2, 254, 255), (0, 2, 254));
   EXPECT_ROW(A8_UNORM, uint8_t, 4, (0, 1, 1, 2), (0, 2));
   EXPECT_ROW(R8_SNORM, int8_t, 4, (-1, -2, 2, 3), (-2, 2));
   EXPECT_ROW(R16_UNORM, uint16_t, 4, (65534, 65535, 65533, 65534), (65534, 65534));
   EXPECT_ROW(R16_FLOAT, uint16_t, 4, (0x3c00, 0x3c01, 0x3c01, 0x3c02), (0x3c00, 0x3c02));
   EXPECT_ROW(R16_FLOAT, uint16_t, 6, (0x8001, 0x8002, 2, 3, 0x7c00, 1), (0x8002, 2, 0x7c00));
   EXPECT_ROW(R11G11B10_FLOAT, uint32_t, 4, (0x781e03c0, 0x785e0bc1, 0x785e0bc1, 0x789e17c0),
              (0x781e03c0, 0x789e17c0));
   EXPECT_ROW(B5G6R5_UNORM, uint16_t, 4, (0x0000, 0x0821, 0x0821, 0x1042), (0x0000, 0x1042));
   EXPECT_ROW(R10G10B10A2_UNORM, uint32_t, 4, (0, 1, 1, 2), (0, 2));
}

D3D10_TEST(generated_mips_keep_the_mean_of_one_bit)
{
   EXPECT_ROW(B5G5R5A1_UNORM, uint16_t, 4, (0, 0x8000, 0, 0x8000), (0x8000, 0));
}

D3D10_TEST(generated_mips_average_light_in_srgb)
{
   EXPECT_ROW(R8G8B8A8_UNORM_SRGB, uint32_t, 2, (0x00400000, 0xff4000ff), (0x804000bc));
}

D3D10_TEST(generated_mips_skip_no_texel_of_an_odd_side)
{
   EXPECT_ROW(R8_UNORM, uint8_t, 3, (255, 0, 0), (85));
   EXPECT_ROW(R8_UNORM, uint8_t, 5, (100, 0, 50, 0, 200), (50, 90));
   EXPECT_ROW(R32_FLOAT, float, 7, (0.1f, 0.1f, 0.1f, 0.1f, 0.1f, 0.1f, 0.1f), (0.1f, 0.1f, 0.1f));
}

D3D10_TEST(generated_mips_of_a_volume)
{
   static const uint8_t texels[3][2][2] = {{{240, 0}}, {{0, 0}, {0, 120}}, {{0, 12}}};
   const struct shape shape = {D3D10DDIRESOURCE_TEXTURE3D, DXGI_FORMAT_R8_UNORM, 2, 2, 3};

   expect_bytes(generate(shape, texels, 2, 4), 1, 0, 0, 0, &(uint8_t){31}, 1);
}

D3D10_TEST(generated_mips_of_an_array_of_lines)
{
   const D3D10DDI_HRESOURCE texture = new_resource(D3D10DDIRESOURCE_TEXTURE1D, DXGI_FORMAT_R8_UNORM,
                                                   2, .levels = 2, .layers = 3, .bind = BIND);

   DDI(ResourceUpdateSubresourceUP, texture, 4, NULL, (uint8_t[]){10, 20}, 0, 0);
   DDI(GenMips, new_texture_view(texture, 0));
   expect_bytes(texture, 3, 0, 0, 0, &(uint8_t){0}, 1);
   expect_bytes(texture, 5, 0, 0, 0, &(uint8_t){15}, 1);
}

D3D10_TEST(generated_mips_of_noise)
{
   uint8_t texels[2][256][4], means[128][4];
   uint32_t seed = 1;

   for (size_t i = 0; i < sizeof(texels); i++) {
      seed = seed * 1664525 + 1013904223;
      ((uint8_t *)texels)[i] = seed >> 24;
   }
   for (size_t x = 0; x < 128; x++) {
      for (size_t c = 0; c < 4; c++) {
         const unsigned sum = texels[0][2 * x][c] + texels[0][2 * x + 1][c] + texels[1][2 * x][c] +
                              texels[1][2 * x + 1][c];

         means[x][c] = sum / 4 + (sum % 4 == 3 || sum % 8 == 6);
      }
   }

   const struct shape shape = {.format = RGBA8, .width = 256, .height = 2};
   expect_bytes(generate(shape, texels, sizeof(texels[0]), 0), 1, 0, 0, 0, means, sizeof(means));

   const struct shape pairs = {.format = DXGI_FORMAT_R8G8_UNORM, .width = 2, .height = 2};
   expect_bytes(generate(pairs, (uint8_t[]){1, 9, 2, 9, 3, 9, 4, 255}, 4, 0), 1, 0, 0, 0,
                ((uint8_t[]){2, 70}), 2);
}
