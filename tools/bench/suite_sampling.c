/* SPDX-License-Identifier: MIT */

/* The virtual GPU's sampler against stock llvmpipe's, on one thread. */

#include "gallium.h"

static const struct contender stock = {"stock", gallium_fill_on_stock};
static const struct contender weft = {"weft", gallium_fill_on_weft};

#define RGBA8       PIPE_FORMAT_R8G8B8A8_UNORM
#define POINT       SAMPLER_FILTER_POINT, SAMPLER_MIP_POINT
#define BILINEAR    SAMPLER_FILTER_LINEAR, SAMPLER_MIP_POINT
#define TRILINEAR   SAMPLER_FILTER_LINEAR, SAMPLER_MIP_LINEAR
#define ANISOTROPIC SAMPLER_FILTER_ANISOTROPIC, SAMPLER_MIP_LINEAR

#define ROW(name, group, title, ...)                                  \
   {                                                                  \
      name, group, title, "pixel", &(const struct fill){__VA_ARGS__}, \
      {                                                               \
         &stock, &weft                                                \
      }                                                               \
   }

static const struct benchmark sampling[] = {
   ROW("point", "ten", "RGBA8 point", RGBA8, POINT),
   ROW("bilinear", "ten", "RGBA8 bilinear", RGBA8, BILINEAR),
   ROW("trilinear", "ten", "RGBA8 trilinear", RGBA8, TRILINEAR),
   ROW("mirror", "ten", "RGBA8 mirrored trilinear", RGBA8, TRILINEAR,
       .address = SAMPLER_ADDRESS_MIRROR),
   ROW("srgb", "ten", "sRGB trilinear", PIPE_FORMAT_R8G8B8A8_SRGB, TRILINEAR),
   ROW("rgba16f", "ten", "RGBA16F trilinear", PIPE_FORMAT_R16G16B16A16_FLOAT, TRILINEAR),
   ROW("bc1", "ten", "BC1 trilinear", PIPE_FORMAT_DXT1_RGBA, TRILINEAR),
   ROW("bc3", "ten", "BC3 trilinear", PIPE_FORMAT_DXT5_RGBA, TRILINEAR),
   ROW("aniso-face-on", "ten", "16x anisotropy, face on", RGBA8, ANISOTROPIC),
   ROW("comparison", "ten", "Bilinear comparison", PIPE_FORMAT_Z32_FLOAT, BILINEAR,
       SAMPLER_REDUCTION_COMPARISON),

   ROW("bc6h", "bptc", "BC6H trilinear", PIPE_FORMAT_BPTC_RGB_UFLOAT, TRILINEAR),
   ROW("bc7", "bptc", "BC7 trilinear", PIPE_FORMAT_BPTC_RGBA_UNORM, TRILINEAR),

   ROW("aniso-4", "steep", "Anisotropy at 4:1", RGBA8, ANISOTROPIC, .stretch = 4),
   ROW("aniso-16", "steep", "Anisotropy at 16:1", RGBA8, ANISOTROPIC, .stretch = 16),

   ROW("odd-size", "general", "Trilinear, 1001x777", RGBA8, TRILINEAR, .size = {1001, 777}),
   ROW("magnify", "general", "Trilinear, magnified 8 times", RGBA8, TRILINEAR,
       .texels_per_pixel = 0.125f),
   ROW("minify", "general", "Trilinear, 45 texels a pixel", RGBA8, TRILINEAR,
       .texels_per_pixel = 45),
   ROW("large", "general", "Trilinear, 4096x4096", RGBA8, TRILINEAR, .size = {4096}),
   ROW("small-triangles", "general", "Trilinear, triangles of 32 pixels", RGBA8, TRILINEAR,
       .cell_px = 8),
   ROW("clamp", "general", "Clamped trilinear", RGBA8, TRILINEAR, .address = SAMPLER_ADDRESS_CLAMP),
   ROW("border", "general", "Trilinear with a border", RGBA8, TRILINEAR,
       .address = SAMPLER_ADDRESS_BORDER),
   ROW("minimum", "general", "Trilinear minimum", RGBA8, TRILINEAR, SAMPLER_REDUCTION_MINIMUM),
   ROW("maximum", "general", "Trilinear maximum", RGBA8, TRILINEAR, SAMPLER_REDUCTION_MAXIMUM),
   ROW("cube", "general", "Trilinear cube, 512x512", RGBA8, TRILINEAR, .target = PIPE_TEXTURE_CUBE,
       .size = {512}),
   ROW("volume", "general", "Trilinear volume, 128x128x128", RGBA8, TRILINEAR,
       .target = PIPE_TEXTURE_3D, .size = {128, 128, 128}),
   ROW("no-texture", "general", "No texture", PIPE_FORMAT_NONE),
};

BENCH_SUITE(sampling)
