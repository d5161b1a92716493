/* SPDX-License-Identifier: MIT */

/*
 * From a DDS header's flags, masks and codes to an encoding. Where headers lie, DirectXTex's
 * reading of them is followed; what it refuses and Pillow reads is read as Pillow does.
 */

#include "command/texture/dds_encoding.h"

#include <string.h>

#include <weft/dxgitypes.h>

#include "util/format/u_format.h"
#include "util/u_math.h"

enum {
   DDPF_ALPHAPIXELS = 0x1,
   DDPF_ALPHA = 0x2,
   DDPF_FOURCC = 0x4,
   DDPF_PALETTEINDEXED8 = 0x20,
   DDPF_RGB = 0x40,
   DDPF_YUV = 0x200,
   DDPF_LUMINANCE = 0x20000,
   DDPF_BUMPLUMINANCE = 0x40000,
   DDPF_BUMPDUDV = 0x80000,
   DDPF_NVIDIA_SRGB = 0x40000000,

   DDPF_ANY_LAYOUT = DDPF_ALPHA | DDPF_PALETTEINDEXED8 | DDPF_RGB | DDPF_YUV | DDPF_LUMINANCE |
                     DDPF_BUMPLUMINANCE | DDPF_BUMPDUDV,
};

/* clang-format off */
#define MASKS_1010102 {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}
#define VIDEO(format, ...) {PIPE_FORMAT_##format, DDS_VIDEO, .video = {__VA_ARGS__}}

/* DXGI formats that are found in files, but that no view shows as colours. */
static const struct {
   uint32_t code;
   struct dds_encoding encoding;
} unpacked_formats[] = {
   {DXGI_FORMAT_AYUV, VIDEO(R8G8B8A8_UNORM, 8, 4, 1, 16, 8, 0, 24, 8)},
   {DXGI_FORMAT_Y410, VIDEO(R16G16B16A16_UNORM, 10, 4, 1, 10, 0, 20, 30, 2)},
   {DXGI_FORMAT_Y416, VIDEO(R16G16B16A16_UNORM, 16, 8, 1, 16, 0, 32, 48, 16)},
   {DXGI_FORMAT_YUY2, VIDEO(R8G8B8A8_UNORM, 8, 4, 2, 0, 8, 24)},
   {DXGI_FORMAT_Y210, VIDEO(R16G16B16A16_UNORM, 16, 8, 2, 0, 16, 48)},
   {DXGI_FORMAT_Y216, VIDEO(R16G16B16A16_UNORM, 16, 8, 2, 0, 16, 48)},
   {DXGI_FORMAT_NV12, VIDEO(R8G8B8A8_UNORM, 8, 2, 2, 0, 0, 8, .plane_rows = 2)},
   {DXGI_FORMAT_NV11, VIDEO(R8G8B8A8_UNORM, 8, 2, 4, 0, 0, 8, .plane_rows = 1)},
   {DXGI_FORMAT_P010, VIDEO(R16G16B16A16_UNORM, 16, 4, 2, 0, 0, 16, .plane_rows = 2)},
   {DXGI_FORMAT_P016, VIDEO(R16G16B16A16_UNORM, 16, 4, 2, 0, 0, 16, .plane_rows = 2)},
   {DXGI_FORMAT_R10G10B10_XR_BIAS_A2_UNORM,
    {PIPE_FORMAT_R32G32B32A32_FLOAT, DDS_EXTENDED, 4, MASKS_1010102}},

   /* The Xbox's, and A4B4G4R4_UNORM of Windows 11. */
   {116, {PIPE_FORMAT_R32G32B32A32_FLOAT, DDS_FLOAT_7E3, 4, MASKS_1010102}},
   {117, {PIPE_FORMAT_R32G32B32A32_FLOAT, DDS_FLOAT_6E4, 4, MASKS_1010102}},
   {189, {PIPE_FORMAT_R32G32B32A32_FLOAT, DDS_SIGNED, 4, MASKS_1010102}},
   {190, {PIPE_FORMAT_R8G8_UNORM, DDS_UNSIGNED, 1, {0xf, 0xf0}}},
   {191, {PIPE_FORMAT_R8G8B8A8_UNORM, DDS_UNSIGNED, 2, {0xf000, 0xf00, 0xf0, 0xf}}},
};

static const struct dds_encoding uyvy = VIDEO(R8G8B8A8_UNORM, 8, 4, 2, 8, 0, 16);
/* clang-format on */

/* Four-letter codes that Direct3D 9's driver lacks. Those of BC3 say what its channels mean. */
static const struct {
   const char *codes;
   DXGI_FORMAT format;
} aliases[] = {
   {"A2D5 xGBR RxBG RBxG xRBG RGxB xGxR GXRB GRXB RXGB BRGX", DXGI_FORMAT_BC3_UNORM},
   {"BC4U", DXGI_FORMAT_BC4_UNORM},
   {"BC4S", DXGI_FORMAT_BC4_SNORM},
   {"BC5U A2XY", DXGI_FORMAT_BC5_UNORM},
   {"BC5S", DXGI_FORMAT_BC5_SNORM},
   {"BC6H", DXGI_FORMAT_BC6H_UF16},
   {"BC7L", DXGI_FORMAT_BC7_UNORM},
   {"BC7\0", DXGI_FORMAT_BC7_UNORM},
   {"RGBG", DXGI_FORMAT_R8G8_B8G8_UNORM},
   {"GRGB", DXGI_FORMAT_G8R8_G8B8_UNORM},
   {"YUY2", DXGI_FORMAT_YUY2},
};

static bool
has_fourcc(const struct dds_pixel_format *pixel)
{
   return pixel->fourcc && (pixel->flags & DDPF_FOURCC || !(pixel->flags & DDPF_ANY_LAYOUT));
}

bool
dds_has_dx10_header(const struct dds_pixel_format *pixel)
{
   return has_fourcc(pixel) && pixel->fourcc == DDS_FOURCC('D', 'X', '1', '0');
}

bool
dds_encoding_from_dxgi(struct dds_encoding *encoding, uint32_t code, struct error *error)
{
   const struct format *format = format_get(FORMAT_DXGI, code);

   for (unsigned i = 0; i < ARRAY_SIZE(unpacked_formats); i++) {
      if (unpacked_formats[i].code == code) {
         *encoding = unpacked_formats[i].encoding;
         return true;
      }
   }

   /* Frame debuggers save resources, which may be typeless or depth buffers. */
   if (format->traits & (FORMAT_DEPTH | FORMAT_PAIRED))
      format = format_get(FORMAT_DXGI, format->family);
   *encoding = (struct dds_encoding){format_to_pipe(format)};
   if (encoding->format == PIPE_FORMAT_Z24_UNORM_S8_UINT)
      encoding->format = PIPE_FORMAT_Z24X8_UNORM;

   if (code && !format->name)
      return error_set(error, "the DX10 header holds %u, which is no format's number", code);
   if (!encoding->format)
      return error_set(error, "unsupported DDS format %s", format_name(FORMAT_DXGI, code).text);
   if (!(format->traits & FORMAT_PAIRED) && util_format_is_pure_integer(encoding->format))
      return error_set(error, "the format %s holds integers, which no filter reads", format->name);
   return true;
}

/* Small numbers are D3DFORMAT values too. */
static bool
from_fourcc(struct dds_encoding *encoding, uint32_t fourcc, struct error *error)
{
   const struct format *format = format_get(FORMAT_D3D9, fourcc);

   for (unsigned i = 0; i < ARRAY_SIZE(aliases); i++) {
      for (const char *code = aliases[i].codes;; code += 5) {
         if (!memcmp(code, &fourcc, 4))
            return dds_encoding_from_dxgi(encoding, aliases[i].format, error);
         if (!code[4])
            break;
      }
   }

   *encoding = (struct dds_encoding){format_to_pipe(format)};
   if (encoding->format == PIPE_FORMAT_UYVY)
      *encoding = uyvy;
   return (encoding->format && !(format->traits & (FORMAT_NULL | FORMAT_PLANAR | FORMAT_INDEXED)) &&
           util_format_get_blocksize(format_to_pipe(format)) == format->block.size_B) ||
          error_set(error, "unsupported DDS format %s", format_name(FORMAT_D3D9, fourcc).text);
}

static bool
has_masks(enum pipe_format format, unsigned bit_count, const uint32_t masks[4])
{
   const struct util_format_description *description = util_format_description(format);

   if (description->layout != UTIL_FORMAT_LAYOUT_PLAIN || description->block.bits != bit_count ||
       bit_count > 32 || !util_format_is_unorm(format) || util_format_is_srgb(format) ||
       util_format_is_depth_or_stencil(format))
      return false;

   for (unsigned i = 0; i < 4; i++) {
      const unsigned source = description->swizzle[i];
      const uint32_t mask = source <= PIPE_SWIZZLE_W
                               ? BITFIELD64_RANGE(description->channel[source].shift,
                                                  description->channel[source].size)
                               : 0;

      if (mask != masks[i])
         return false;
   }
   return true;
}

/* One of Direct3D's formats if it has these masks, so that the driver may get the file's bytes. */
static struct dds_encoding
from_masks(unsigned bit_count, const uint32_t masks[4])
{
   struct dds_encoding encoding = {PIPE_FORMAT_R8G8B8A8_UNORM, DDS_UNSIGNED, bit_count / 8};

   for (unsigned i = 0; i < format_count; i++) {
      const enum pipe_format pipe = format_to_pipe(&format_table[i]);

      if (pipe && has_masks(pipe, bit_count, masks))
         return (struct dds_encoding){pipe};
   }

   for (unsigned i = 0; i < 4; i++) {
      encoding.masks[i] = masks[i];
      if (util_bitcount(masks[i]) > 8)
         encoding.format = PIPE_FORMAT_R16G16B16A16_UNORM;
   }
   return encoding;
}

static enum pipe_format
luminance_format(const struct dds_pixel_format *pixel, const uint32_t masks[4])
{
   /* NVIDIA's first tools call these RGB. */
   if (!(pixel->flags & DDPF_LUMINANCE)) {
      const bool grey = masks[3] ? masks[0] == 0xff && masks[3] == 0xff00
                                 : masks[0] == BITFIELD64_MASK(MIN2(pixel->bit_count, 32));

      if (!grey || masks[1] || masks[2])
         return PIPE_FORMAT_NONE;
   }

   /* Some writers leave these formats the masks of an RGB one, and Pillow 9 its size too. */
   if (pixel->bit_count > 16 && masks[1] && masks[0] != masks[1])
      return pixel->flags & DDPF_ALPHAPIXELS ? PIPE_FORMAT_L8A8_UNORM : PIPE_FORMAT_L8_UNORM;

   /* Some count the bits of luminance alone. */
   if (pixel->bit_count == 8 && masks[3] != 0xff00)
      return masks[3] == 0xf0 ? PIPE_FORMAT_L4A4_UNORM : PIPE_FORMAT_L8_UNORM;
   if (pixel->bit_count == 8 || pixel->bit_count == 16)
      return masks[3] || (pixel->flags & DDPF_ALPHAPIXELS && masks[0] != 0xffff)
                ? PIPE_FORMAT_L8A8_UNORM
                : PIPE_FORMAT_L16_UNORM;
   return PIPE_FORMAT_NONE;
}

/* No DXGI format mixes signed and unsigned channels, so DirectXTex biases those that do. */
static struct dds_encoding
from_bump_masks(const struct dds_pixel_format *pixel)
{
   /* clang-format off */
   static const struct {
      uint32_t flag, bit_count, first_mask;
      struct dds_encoding encoding;
   } bumps[] = {
      {DDPF_BUMPDUDV, 16, 0xff, {PIPE_FORMAT_R8G8_SNORM}},
      {DDPF_BUMPDUDV, 32, 0xff, {PIPE_FORMAT_R8G8B8A8_SNORM}},
      {DDPF_BUMPDUDV, 32, 0xffff, {PIPE_FORMAT_R16G16_SNORM}},
      {DDPF_BUMPDUDV, 32, 0x3ff, {PIPE_FORMAT_R10G10B10A2_UNORM, DDS_BIASED, 4, MASKS_1010102, 0x20080200}},
      {DDPF_BUMPDUDV, 32, 0x3ff00000, {PIPE_FORMAT_R10G10B10A2_UNORM, DDS_BIASED, 4, MASKS_1010102, 0x20080200}},
      {DDPF_BUMPLUMINANCE, 16, 0x1f, {PIPE_FORMAT_R8G8B8A8_UNORM, DDS_BIASED, 2, {0xfc00, 0x1f, 0x3e0}, 0x210}},
      {DDPF_BUMPLUMINANCE, 32, 0xff, {PIPE_FORMAT_R8G8B8A8_UNORM, DDS_BIASED, 4, {0xff0000, 0xff, 0xff00}, 0x8080}},
   };
   /* clang-format on */

   for (unsigned i = 0; i < ARRAY_SIZE(bumps); i++) {
      if (pixel->flags & bumps[i].flag && pixel->bit_count == bumps[i].bit_count &&
          pixel->masks[0] == bumps[i].first_mask)
         return bumps[i].encoding;
   }
   return (struct dds_encoding){PIPE_FORMAT_NONE};
}

static struct dds_encoding
from_flags(const struct dds_pixel_format *pixel)
{
   static const uint32_t ten_bits[4] = MASKS_1010102;
   const bool has_alpha = pixel->flags & (DDPF_ALPHAPIXELS | DDPF_ALPHA);
   const unsigned bit_count = pixel->bit_count;
   uint32_t masks[] = {pixel->masks[0], pixel->masks[1], pixel->masks[2],
                       has_alpha ? pixel->masks[3] : 0};

   /* Indices are bytes, whatever the count of bits: ImageMagick gives that of the colours. */
   if (pixel->flags & DDPF_PALETTEINDEXED8)
      return (struct dds_encoding){PIPE_FORMAT_R8G8B8A8_UNORM, DDS_PALETTE,
                                   bit_count == 16 && has_alpha ? 2 : 1};
   if (pixel->flags & (DDPF_BUMPDUDV | DDPF_BUMPLUMINANCE))
      return from_bump_masks(pixel);

   const enum pipe_format luminance = luminance_format(pixel, masks);
   if (luminance || pixel->flags & (DDPF_LUMINANCE | DDPF_YUV))
      return (struct dds_encoding){luminance};

   if (pixel->flags & DDPF_ALPHA && !(pixel->flags & DDPF_RGB))
      masks[0] = masks[1] = masks[2] = 0;
   if (bit_count == 32 && masks[0] == UINT32_MAX && !(masks[1] | masks[2] | masks[3]))
      return (struct dds_encoding){PIPE_FORMAT_R32_FLOAT};

   /* D3DX wrote these with red and blue exchanged, and most other writers followed it. */
   if ((masks[0] | masks[2]) == (ten_bits[0] | ten_bits[2]) && masks[1] == ten_bits[1] &&
       masks[3] == ten_bits[3]) {
      masks[0] = pixel->masks[2];
      masks[2] = pixel->masks[0];
   }

   if (!bit_count || bit_count % 8 || bit_count > 64 ||
       !(pixel->flags & DDPF_RGB || masks[0] | masks[1] | masks[2] | masks[3]))
      return (struct dds_encoding){PIPE_FORMAT_NONE};
   return from_masks(bit_count, masks);
}

static const char *
layout_name(uint32_t flags)
{
   return flags & (DDPF_BUMPDUDV | DDPF_BUMPLUMINANCE) ? "bump"
          : flags & DDPF_LUMINANCE                     ? "luminance"
          : flags & DDPF_YUV                           ? "YUV"
          : flags & DDPF_RGB                           ? "RGB"
          : flags & DDPF_ALPHA                         ? "alpha"
                                                       : "unflagged texels";
}

bool
dds_encoding_from_legacy(struct dds_encoding *encoding, const struct dds_pixel_format *pixel,
                         bool by_nvidia, struct error *error)
{
   if (!has_fourcc(pixel) || !from_fourcc(encoding, pixel->fourcc, error)) {
      /* Beside other flags, a code that means nothing may be a writer's leftover. */
      *encoding = from_flags(pixel);
      if (has_fourcc(pixel) && !(pixel->flags & DDPF_ANY_LAYOUT && encoding->format))
         return false;
   }
   if (!encoding->format)
      return error_set(error, "unsupported DDS format: %s of %u bits with masks %#x, %#x, %#x, %#x",
                       layout_name(pixel->flags), pixel->bit_count, pixel->masks[0],
                       pixel->masks[1], pixel->masks[2], pixel->masks[3]);

   /* DXGI has no sRGB format of one or two bytes. */
   if (by_nvidia && pixel->flags & DDPF_NVIDIA_SRGB && util_format_srgb(encoding->format) &&
       util_format_get_blocksize(encoding->format) > 2)
      encoding->format = util_format_srgb(encoding->format);
   return true;
}
