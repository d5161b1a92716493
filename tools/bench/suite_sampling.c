/* SPDX-License-Identifier: MIT */

/* Textured fill through the Direct3D driver against stock llvmpipe, on one thread. */

#include "canvas.h"
#include "ceiling.h"
#include "gl.h"

static const struct contender stock = {"stock", canvas_fill_on_stock};
static const struct contender weft = {"weft", canvas_fill_on_weft, .isolate = bench_isolate};
static const struct contender weft_gl = {"weft-gl", canvas_fill_on_weft_gl};
static const struct contender ceiling = {"ceiling", ceiling_start};
static const struct contender mesa26 = {"mesa26", gl_start, .isolate = gl_choose_mesa26};

#define FILL(...)       \
   &(const struct fill) \
   {                    \
      __VA_ARGS__       \
   }

/* clang-format off */
#define ROW(name, group, title, ...) \
   {name, group, title, "pixel", FILL(__VA_ARGS__), {&stock, &weft, &ceiling}}

/* Stock llvmpipe reads one level where Direct3D needs two, so Mesa 26 is the fair baseline. */
#define MESA26_ROW(name, title, ...) \
   {name, "mesa26", title, "pixel", FILL(__VA_ARGS__), {&mesa26, &weft}}
/* clang-format on */

static const struct benchmark sampling[] = {
   ROW("point", "ten", "RGBA8 point", FILL_RGBA8, FILL_POINT),
   ROW("bilinear", "ten", "RGBA8 bilinear", FILL_RGBA8, FILL_BILINEAR),
   ROW("trilinear", "ten", "RGBA8 trilinear", FILL_RGBA8, FILL_TRILINEAR),
   ROW("mirror", "ten", "RGBA8 mirrored trilinear", FILL_RGBA8, FILL_TRILINEAR,
       .address = SAMPLER_ADDRESS_MIRROR),
   ROW("srgb", "ten", "sRGB trilinear", PIPE_FORMAT_R8G8B8A8_SRGB, FILL_TRILINEAR),
   ROW("rgba16f", "ten", "RGBA16F trilinear", PIPE_FORMAT_R16G16B16A16_FLOAT, FILL_TRILINEAR),
   ROW("bc1", "ten", "BC1 trilinear", PIPE_FORMAT_DXT1_RGBA, FILL_TRILINEAR),
   ROW("bc3", "ten", "BC3 trilinear", PIPE_FORMAT_DXT5_RGBA, FILL_TRILINEAR),
   ROW("aniso-face-on", "ten", "16x anisotropy, face on", FILL_RGBA8, FILL_ANISOTROPIC),
   ROW("comparison", "ten", "Bilinear comparison", PIPE_FORMAT_Z32_FLOAT, FILL_BILINEAR,
       SAMPLER_REDUCTION_COMPARISON),

   ROW("bc6h", "bptc", "BC6H trilinear", PIPE_FORMAT_BPTC_RGB_UFLOAT, FILL_TRILINEAR),
   ROW("bc7", "bptc", "BC7 trilinear", PIPE_FORMAT_BPTC_RGBA_UNORM, FILL_TRILINEAR),

   ROW("aniso-4", "steep", "Anisotropy at 4:1", FILL_RGBA8, FILL_ANISOTROPIC, .stretch = 4),
   ROW("aniso-16", "steep", "Anisotropy at 16:1", FILL_RGBA8, FILL_ANISOTROPIC, .stretch = 16),
   MESA26_ROW("mesa26-aniso-4", "Anisotropy at 4:1", FILL_RGBA8, FILL_ANISOTROPIC, .stretch = 4),
   MESA26_ROW("mesa26-aniso-16", "Anisotropy at 16:1", FILL_RGBA8, FILL_ANISOTROPIC, .stretch = 16),

   ROW("odd-size", "general", "Trilinear, 1001x777", FILL_RGBA8, FILL_TRILINEAR,
       .size = {1001, 777}),
   ROW("magnify", "general", "Trilinear, magnified 8 times", FILL_RGBA8, FILL_TRILINEAR,
       .texels_per_pixel = 0.125f),
   ROW("minify", "general", "Trilinear, 45 texels a pixel", FILL_RGBA8, FILL_TRILINEAR,
       .texels_per_pixel = 45),
   ROW("large", "general", "Trilinear, 4096x4096", FILL_RGBA8, FILL_TRILINEAR, .size = {4096}),
   ROW("small-triangles", "general", "Trilinear, triangles of 32 pixels", FILL_RGBA8,
       FILL_TRILINEAR, .cell_px = 8),
   ROW("clamp", "general", "Clamped trilinear", FILL_RGBA8, FILL_TRILINEAR,
       .address = SAMPLER_ADDRESS_CLAMP),
   ROW("border", "general", "Trilinear with a border", FILL_RGBA8, FILL_TRILINEAR,
       .address = SAMPLER_ADDRESS_BORDER),
   ROW("minimum", "general", "Trilinear minimum", FILL_RGBA8, FILL_TRILINEAR,
       SAMPLER_REDUCTION_MINIMUM),
   ROW("maximum", "general", "Trilinear maximum", FILL_RGBA8, FILL_TRILINEAR,
       SAMPLER_REDUCTION_MAXIMUM),
   ROW("cube", "general", "Trilinear cube, 512x512", FILL_RGBA8, FILL_TRILINEAR,
       .target = PIPE_TEXTURE_CUBE, .size = {512}),
   ROW("volume", "general", "Trilinear volume, 128x128x128", FILL_RGBA8, FILL_TRILINEAR,
       .target = PIPE_TEXTURE_3D, .size = {128, 128, 128}),
   {"no-texture",
    "general",
    "No texture",
    "pixel",
    FILL(PIPE_FORMAT_NONE),
    {&stock, &weft, &weft_gl}},
};

BENCH_SUITE(sampling)
