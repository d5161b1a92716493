/* SPDX-License-Identifier: MIT */

/* Texels whose values are worked out from §3.2 and §19.5. */

#include <string.h>

#include "near.h"
#include "reference/format/format.h"

static const struct reference_format *
format_named(const char *name)
{
   const struct reference_format *tables[] = {reference_d3d10_formats, reference_d3d9_formats};

   for (unsigned i = 0; i < 2; i++) {
      for (const struct reference_format *format = tables[i]; format->name; format++) {
         if (strcmp(format->name, name) == 0)
            return format;
      }
   }
   fail_msg("no format is named %s", name);
   return NULL;
}

static struct reference_value
decode(const char *name, uint64_t low, uint64_t high, unsigned x)
{
   const struct reference_format *format = format_named(name);
   uint8_t block[16];

   for (unsigned i = 0; i < 16; i++)
      block[i] = (i < 8 ? low : high) >> 8 * (i % 8);
   return reference_decode(format, format->flags & REFERENCE_FORMAT_SRGB,
                           &(struct reference_image){block}, x, 0, 0);
}

/* Bits, counted from the start of a block's first and second half. */
#define AT(value, bit) ((uint64_t)(value) << (bit) % 64)

static const struct row {
   const char *name, *format;
   uint64_t low, high;
   unsigned x;
   double rgba[4];
} rows[] = {
   /* clang-format off */
   {"UNORM", "R8G8B8A8_UNORM", 0xff663300, 0, 0, {0, 0.2, 0.4, 1}},
   {"blue first", "B8G8R8X8_UNORM", 0x00663300, 0, 0, {0.4, 0.2, 0, 1}},
   {"SNORM has two codes for -1", "R8G8B8A8_SNORM", 0x407f8180, 0, 0, {-1, -1, 1, 64 / 127.0}},
   {"sRGB leaves alpha", "R8G8B8A8_UNORM_SRGB", 0x80ff800a, 0, 0, {10 / 255.0 / 12.92, 0.2158605001, 1, 128 / 255.0}},
   {"5:6:5", "B5G6R5_UNORM", AT(31, 11) | AT(21, 5) | 1, 0, 0, {1, 1 / 3.0, 1 / 31.0, 1}},
   {"10:10:10:2", "R10G10B10A2_UNORM", 341 | AT(1023, 20) | AT(2, 30), 0, 0, {1 / 3.0, 0, 1, 2 / 3.0}},
   {"half", "R16G16B16A16_FLOAT", 0xfc000001c1003c00, 0, 0, {1, -2.5, 0x1p-24, -INFINITY}},
   {"11:11:10", "R11G11B10_FLOAT", 0x3c0 | AT(0x7bf, 11) | AT(1, 22), 0, 0, {1, 65024, 0x1p-19, 1}},
   {"shared exponent", "R9G9B9E5_SHAREDEXP", 256 | AT(1, 9) | AT(511, 18) | AT(16, 27), 0, 0, {1, 1 / 256.0, 511 / 256.0, 1}},
   {"float", "R32G32_FLOAT", 0xc02000003f000000, 0, 0, {0.5, -2.5, 0, 1}},
   {"signed integers", "R16G16_SINT", 0x7fff8000, 0, 0, {-32768, 32767, 0, 1}},
   {"depth", "R24_UNORM_X8_TYPELESS", 0xab555555, 0, 0, {1 / 3.0, 0, 0, 1}},
   {"stencil", "X24_TYPELESS_G8_UINT", 0xab555555, 0, 0, {0, 0xab, 0, 1}},
   {"alpha alone", "A8_UNORM", 0x33, 0, 0, {0, 0, 0, 0.2}},
   {"second of a pair", "R8G8_B8G8_UNORM", 0xff663300, 0, 1, {0, 1, 0.4, 1}},
   {"leftmost bit", "R1_UNORM", 0x80, 0, 0, {1, 0, 0, 1}},
   {"rightmost bit", "R1_UNORM", 0xfe, 0, 7, {0, 0, 0, 1}},
   {"Direct3D 9 fills with ones", "G16R16", 0x3333, 0, 0, {0.2, 0, 1, 1}},
   {"luminance", "A8L8", 0x6633, 0, 0, {0.2, 0.2, 0.2, 0.4}},
   {"bump with luminance", "L6V5U5", 16 | AT(5, 5) | AT(21, 10), 0, 0, {-1, 1 / 3.0, 1 / 3.0, 1}},

   {"BC1 promotes to eight bits", "BC1_UNORM", AT(3, 11), 0, 0, {24 / 255.0, 0, 0, 1}},
   {"BC1 four colours", "BC1_UNORM", 0xf800 | AT(0x001f, 16) | AT(2, 34), 0, 1, {2 / 3.0, 0, 1 / 3.0, 1}},
   {"BC1 three colours", "BC1_UNORM", 0x001f | AT(0xf800, 16) | AT(2, 32), 0, 0, {0.5, 0, 0.5, 1}},
   {"BC1 transparent", "BC1_UNORM", 0x001f | AT(0xf800, 16) | AT(3, 32), 0, 0, {0, 0, 0, 0}},
   {"BC2 always has four colours", "BC2_UNORM", 3, 0x001f | AT(0xf800, 16) | AT(3, 32), 0, {2 / 3.0, 0, 1 / 3.0, 0.2}},
   {"BC3 alpha", "BC3_UNORM", 255 | AT(2, 16), 0xffff, 0, {1, 1, 1, 6 / 7.0}},
   {"BC4 six values", "BC4_UNORM", AT(255, 8) | AT(3, 16), 0, 0, {0.4, 0, 0, 1}},
   {"BC5 signed ends", "BC5_SNORM", AT(1, 8) | AT(6, 16), AT(1, 8) | AT(7, 16), 0, {-1, 1, 0, 1}},

   /* 1023 becomes 0xffff and then 0x7bff. 512 becomes 0x8020 and then 0x3e0f. */
   {"BC6H plain endpoints", "BC6H_UF16", 3 | AT(1023, 5) | AT(512, 15), 0, 0, {65504, 1 + 527 / 1024.0, 0, 1}},
   /* Weight 34 between 0 and 0xffff is 0x87ff, which becomes 0x41df. */
   {"BC6H interpolates integers", "BC6H_UF16", 3 | AT(1023, 35), AT(8, 68), 1, {2 + 479 / 512.0, 0, 0, 1}},
   /* -256 becomes -0x4020 and then -0x3e1f. */
   {"BC6H signed", "BC6H_SF16", 3 | AT(768, 5), 0, 0, {-1 - 543 / 1024.0, 0, 0, 1}},
   {"BC6H reserved mode", "BC6H_UF16", ~UINT64_C(0), ~UINT64_C(0), 0, {0, 0, 0, 1}},

   /* Red goes from 0 to 255 with the second P bit; weight 30 gives 120. The others end at 1. */
   {"BC7 mode 6", "BC7_UNORM", 0x40 | AT(127, 14), 1 | AT(7, 68), 1, {120 / 255.0, 0, 0, 0}},
   {"BC7 rotation", "BC7_UNORM", 0x20 | AT(1, 6) | AT(127, 8) | AT(51, 50), 0, 0, {0.2, 0, 0, 1}},
   /* Partition 0 puts the third column in subset 1, whose red starts at 63 with a P bit of 0. */
   {"BC7 second subset", "BC7_UNORM", 0x02 | AT(63, 20), 0, 2, {253 / 255.0, 0, 0, 1}},
   {"BC7 reserved mode", "BC7_UNORM", ~UINT64_C(0xff), ~UINT64_C(0), 0, {0, 0, 0, 0}},
   /* clang-format on */
};

#define ROW_COUNT (sizeof(rows) / sizeof(*rows))

static void
decodes(void **state)
{
   const struct row *row = *state;
   struct reference_value value = decode(row->format, row->low, row->high, row->x);

   for (unsigned c = 0; c < 4; c++)
      assert_near(value.ideal[c], row->rgba[c], 1e-9);
}

static void
srgb_is_within_half_an_encoded_unit(void **state)
{
   struct reference_value value = decode("R8G8B8A8_UNORM_SRGB", 0xff000a, 0, 0);

   assert_near(value.low[0], 9.5 / 255 / 12.92, 1e-12);
   assert_near(value.high[0], pow((10.5 / 255 + 0.055) / 1.055, 2.4), 1e-12);
   assert_near(value.high[1], 0, 0);
   assert_near(value.low[2], 1, 0);
}

static void
bc_tolerance_grows_with_the_endpoints(void **state)
{
   struct reference_value colour = decode("BC1_UNORM", 0xf800 | AT(2, 32), 0, 0);
   assert_near(colour.high[0] - colour.ideal[0], 1 / 255.0 + 0.03, 1e-12);
   assert_near(colour.high[1], 0, 0);

   struct reference_value between = decode("BC4_UNORM", 102 | AT(51, 8) | AT(2, 16), 0, 0);
   assert_near(between.ideal[0] - between.low[0], 1 / 65535.0 + 0.03 * 0.2, 1e-12);

   struct reference_value endpoint = decode("BC4_UNORM", 102 | AT(51, 8), 0, 0);
   assert_near(endpoint.high[0], endpoint.low[0], 0);

   struct reference_value signed_endpoint = decode("BC4_SNORM", 50, 0, 0);
   assert_near(signed_endpoint.low[0], (50 << 8 | 50 << 1) / 32767.0, 0);
   assert_near(signed_endpoint.high[0], 50 / 127.0, 0);
}

static void
border_keeps_to_the_format(void **state)
{
   const double colour[4] = {-3, 3, 0.5, 0.5};
   static const struct {
      const char *format;
      double rgba[4];
   } borders[] = {
      {"R8G8_UNORM", {0, 1, 0, 1}},    {"R8_SNORM", {-1, 0, 0, 1}},
      {"R16G16_FLOAT", {-3, 3, 0, 1}}, {"R11G11B10_FLOAT", {0, 3, 0.5, 1}},
      {"A8_UNORM", {0, 0, 0, 0.5}},    {"BC1_UNORM_SRGB", {0, 1, 0.5, 0.5}},
   };

   for (unsigned i = 0; i < sizeof(borders) / sizeof(*borders); i++) {
      struct reference_value value = reference_border(format_named(borders[i].format), colour);
      for (unsigned c = 0; c < 4; c++)
         assert_near(value.ideal[c], borders[i].rgba[c], 0);
   }
}

int
main(void)
{
   struct CMUnitTest tests[3 + ROW_COUNT] = {
      cmocka_unit_test(srgb_is_within_half_an_encoded_unit),
      cmocka_unit_test(bc_tolerance_grows_with_the_endpoints),
      cmocka_unit_test(border_keeps_to_the_format),
   };

   for (unsigned i = 0; i < ROW_COUNT; i++)
      tests[3 + i] = (struct CMUnitTest){rows[i].name, decodes, .initial_state = (void *)&rows[i]};
   return cmocka_run_group_tests(tests, NULL, NULL);
}
