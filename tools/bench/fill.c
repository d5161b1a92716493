/* SPDX-License-Identifier: MIT */

#include "fill.h"

#include <math.h>

#include "util/format/u_format.h"
#include "util/half_float.h"
#include "util/rand_xor.h"
#include "util/u_math.h"

#define ROTATION_RAD 0.5f

struct fill
fill_resolve(const struct fill *in)
{
   struct fill fill = *in;

   fill.address = fill.address ? fill.address : SAMPLER_ADDRESS_WRAP;
   fill.target = fill.target ? fill.target : PIPE_TEXTURE_2D;
   fill.size[0] = fill.size[0] ? fill.size[0] : 1024;
   fill.size[1] = fill.size[1] ? fill.size[1] : fill.size[0];
   fill.size[2] = MAX2(fill.size[2], 1);
   fill.texels_per_pixel = fill.texels_per_pixel ? fill.texels_per_pixel : 1.4f;
   fill.stretch = MAX2(fill.stretch, 1);
   fill.cell_px = fill.cell_px ? fill.cell_px : BENCH_SIZE_PX;
   return fill;
}

struct sampler_desc
fill_sampler(const struct fill *fill, enum sampler_rules rules)
{
   return (struct sampler_desc){
      .rules = rules,
      .min = fill->filter,
      .mag = fill->filter,
      .mip = fill->mip,
      .reduction = fill->reduction,
      .comparison = SAMPLER_COMPARISON_LESS_EQUAL,
      .address = {fill->address, fill->address, fill->address},
      .seamless_cube = true,
      .max_anisotropy = fill->filter == SAMPLER_FILTER_ANISOTROPIC ? SAMPLER_MAX_ANISOTROPY : 1,
      .max_lod = 1000,
      .kernel_width = 1,
      .kernel_height = 1,
   };
}

void
fill_texcoord(const struct fill *fill, float x_px, float y_px, float texcoord[4])
{
   /* The footprint's long axis follows the screen's y, as on a floor. */
   const float x = (x_px - BENCH_SIZE_PX / 2.0f) * fill->texels_per_pixel;
   const float y = (y_px - BENCH_SIZE_PX / 2.0f) * fill->texels_per_pixel * fill->stretch;
   const float angle_rad = fill->flat ? 0 : ROTATION_RAD;
   const float u = (x * cosf(angle_rad) - y * sinf(angle_rad)) / fill->size[0];
   const float v = (x * sinf(angle_rad) + y * cosf(angle_rad)) / fill->size[1];

   if (fill->target == PIPE_TEXTURE_CUBE) {
      /* A wide view from the centre, which crosses eight edges. */
      texcoord[0] = 2 * u;
      texcoord[1] = 2 * v;
      texcoord[2] = 1;
   } else {
      texcoord[0] = u + 0.5f;
      texcoord[1] = v + 0.5f;
      texcoord[2] = fill->target == PIPE_TEXTURE_3D ? 0.2f * (x + y) / fill->size[2] : 0.5f;
   }
   texcoord[3] = 1;
}

struct vertex *
fill_vertices(const struct fill *fill, unsigned *count)
{
   static const unsigned corners[6][2] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
   const unsigned cells = BENCH_SIZE_PX / fill->cell_px;

   *count = cells * cells * 6;

   struct vertex *vertices = bench_alloc(*count * sizeof(*vertices));

   for (unsigned i = 0; i < *count; i++) {
      const unsigned x_px = (i / 6 % cells + corners[i % 6][0]) * fill->cell_px;
      const unsigned y_px = (i / 6 / cells + corners[i % 6][1]) * fill->cell_px;

      vertices[i] = (struct vertex){
         .position = {2.0f * x_px / BENCH_SIZE_PX - 1, 2.0f * y_px / BENCH_SIZE_PX - 1, 0.5f, 1},
      };
      fill_texcoord(fill, x_px, y_px, vertices[i].texcoord);
   }
   return vertices;
}

double
fill_units(const struct fill *fill)
{
   const double side = fill->small_draws ? BENCH_SIZE_PX / fill->cell_px : BENCH_SIZE_PX;

   return side * side;
}

unsigned
fill_level_count(const struct fill *fill)
{
   return fill->flat ? 1 : util_logbase2(MAX3(fill->size[0], fill->size[1], fill->size[2])) + 1;
}

/* Random bits are not always an ordinary texel or a valid block. */
static void
tame_noise(enum pipe_format format, uint8_t *bytes, size_t size_B)
{
   switch (format) {
   case PIPE_FORMAT_R16G16B16A16_FLOAT:
      for (uint16_t *half = (uint16_t *)bytes; size_B; size_B -= 2, half++)
         *half = _mesa_float_to_half(*half / 65535.0f);
      break;
   case PIPE_FORMAT_Z32_FLOAT:
      for (union fi *depth = (union fi *)bytes; size_B; size_B -= 4, depth++)
         depth->f = depth->ui * 0x1p-32f;
      break;
   case PIPE_FORMAT_BPTC_RGBA_UNORM:
      /* The lowest set bit is the mode: use the eight equally. */
      for (size_t i = 0; i < size_B; i += 16)
         bytes[i] = (bytes[i] | 1) << (bytes[i + 1] & 7);
      break;
   case PIPE_FORMAT_BPTC_RGB_UFLOAT:
      /* Modes of the form 1xx11 are reserved. */
      for (size_t i = 0; i < size_B; i += 16) {
         if ((bytes[i] & 0x13) == 0x13)
            bytes[i] &= ~0x10;
      }
      break;
   default:
      break;
   }
}

struct noise
fill_noise(const struct fill *fill, unsigned level)
{
   struct noise noise = {
      .width = u_minify(fill->size[0], level),
      .height = u_minify(fill->size[1], level),
      .depth = fill->target == PIPE_TEXTURE_CUBE ? 6 : u_minify(fill->size[2], level),
   };

   noise.row_B = util_format_get_stride(fill->format, noise.width);
   noise.slice_B = noise.row_B * util_format_get_nblocksy(fill->format, noise.height);

   const size_t size_B = (size_t)noise.slice_B * noise.depth;
   const size_t word_count = DIV_ROUND_UP(size_B, sizeof(uint64_t));
   uint64_t *words = bench_alloc(word_count * sizeof(uint64_t));
   uint64_t seed[2];

   s_rand_xorshift128plus(seed, false);
   seed[0] *= 2 * level + 1;
   for (size_t i = 0; i < word_count; i++)
      words[i] = rand_xorshift128plus(seed);
   tame_noise(fill->format, (uint8_t *)words, size_B);
   noise.texels = words;
   return noise;
}
