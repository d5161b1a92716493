/* SPDX-License-Identifier: MIT */

#include "reference/format/format.h"

/* clang-format off */
#define UN(bits, shift) {REFERENCE_UNORM, bits, shift}
#define SN(bits, shift) {REFERENCE_SNORM, bits, shift}
#define UI(bits, shift) {REFERENCE_UINT, bits, shift}
#define SI(bits, shift) {REFERENCE_SINT, bits, shift}
#define FL(bits, shift) {REFERENCE_FLOAT, bits, shift}
#define NONE            {REFERENCE_ABSENT}

#define ONE(type, bits)   {type(bits, 0)}
#define TWO(type, bits)   {type(bits, 0), type(bits, bits)}
#define THREE(type, bits) {type(bits, 0), type(bits, bits), type(bits, 2 * (bits))}
#define FOUR(type, bits)  {type(bits, 0), type(bits, bits), type(bits, 2 * (bits)), type(bits, 3 * (bits))}

#define SRGB       REFERENCE_FORMAT_SRGB
#define SRGB_STATE REFERENCE_FORMAT_SRGB_STATE
#define COMPARE    REFERENCE_FORMAT_COMPARE
#define DEPTH      REFERENCE_FORMAT_DEPTH
#define FETCH4     REFERENCE_FORMAT_FETCH4

#define FOURCC(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

const struct reference_format reference_d3d10_formats[] = {
   {"R32G32B32A32_FLOAT", 2, 16, FOUR(FL, 32), "rgba"},
   {"R32G32B32A32_UINT", 3, 16, FOUR(UI, 32), "rgba"},
   {"R32G32B32A32_SINT", 4, 16, FOUR(SI, 32), "rgba"},
   {"R32G32B32_FLOAT", 6, 12, THREE(FL, 32), "rgb1"},
   {"R32G32B32_UINT", 7, 12, THREE(UI, 32), "rgb1"},
   {"R32G32B32_SINT", 8, 12, THREE(SI, 32), "rgb1"},
   {"R16G16B16A16_FLOAT", 10, 8, FOUR(FL, 16), "rgba"},
   {"R16G16B16A16_UNORM", 11, 8, FOUR(UN, 16), "rgba"},
   {"R16G16B16A16_UINT", 12, 8, FOUR(UI, 16), "rgba"},
   {"R16G16B16A16_SNORM", 13, 8, FOUR(SN, 16), "rgba"},
   {"R16G16B16A16_SINT", 14, 8, FOUR(SI, 16), "rgba"},
   {"R32G32_FLOAT", 16, 8, TWO(FL, 32), "rg01"},
   {"R32G32_UINT", 17, 8, TWO(UI, 32), "rg01"},
   {"R32G32_SINT", 18, 8, TWO(SI, 32), "rg01"},
   {"R32_FLOAT_X8X24_TYPELESS", 21, 8, ONE(FL, 32), "r001", COMPARE | DEPTH},
   {"X32_TYPELESS_G8X24_UINT", 22, 8, {NONE, UI(8, 32)}, "0g01", DEPTH},
   {"R10G10B10A2_UNORM", 24, 4, {UN(10, 0), UN(10, 10), UN(10, 20), UN(2, 30)}, "rgba"},
   {"R10G10B10A2_UINT", 25, 4, {UI(10, 0), UI(10, 10), UI(10, 20), UI(2, 30)}, "rgba"},
   {"R11G11B10_FLOAT", 26, 4, {FL(11, 0), FL(11, 11), FL(10, 22)}, "rgb1"},
   {"R8G8B8A8_UNORM", 28, 4, FOUR(UN, 8), "rgba"},
   {"R8G8B8A8_UNORM_SRGB", 29, 4, FOUR(UN, 8), "rgba", SRGB},
   {"R8G8B8A8_UINT", 30, 4, FOUR(UI, 8), "rgba"},
   {"R8G8B8A8_SNORM", 31, 4, FOUR(SN, 8), "rgba"},
   {"R8G8B8A8_SINT", 32, 4, FOUR(SI, 8), "rgba"},
   {"R16G16_FLOAT", 34, 4, TWO(FL, 16), "rg01"},
   {"R16G16_UNORM", 35, 4, TWO(UN, 16), "rg01"},
   {"R16G16_UINT", 36, 4, TWO(UI, 16), "rg01"},
   {"R16G16_SNORM", 37, 4, TWO(SN, 16), "rg01"},
   {"R16G16_SINT", 38, 4, TWO(SI, 16), "rg01"},
   {"R32_FLOAT", 41, 4, ONE(FL, 32), "r001", COMPARE},
   {"R32_UINT", 42, 4, ONE(UI, 32), "r001"},
   {"R32_SINT", 43, 4, ONE(SI, 32), "r001"},
   {"R24_UNORM_X8_TYPELESS", 46, 4, ONE(UN, 24), "r001", COMPARE | DEPTH},
   {"X24_TYPELESS_G8_UINT", 47, 4, {NONE, UI(8, 24)}, "0g01", DEPTH},
   {"R8G8_UNORM", 49, 2, TWO(UN, 8), "rg01"},
   {"R8G8_UINT", 50, 2, TWO(UI, 8), "rg01"},
   {"R8G8_SNORM", 51, 2, TWO(SN, 8), "rg01"},
   {"R8G8_SINT", 52, 2, TWO(SI, 8), "rg01"},
   {"R16_FLOAT", 54, 2, ONE(FL, 16), "r001"},
   {"R16_UNORM", 56, 2, ONE(UN, 16), "r001", COMPARE},
   {"R16_UINT", 57, 2, ONE(UI, 16), "r001"},
   {"R16_SNORM", 58, 2, ONE(SN, 16), "r001"},
   {"R16_SINT", 59, 2, ONE(SI, 16), "r001"},
   {"R8_UNORM", 61, 1, ONE(UN, 8), "r001"},
   {"R8_UINT", 62, 1, ONE(UI, 8), "r001"},
   {"R8_SNORM", 63, 1, ONE(SN, 8), "r001"},
   {"R8_SINT", 64, 1, ONE(SI, 8), "r001"},
   {"A8_UNORM", 65, 1, {NONE, NONE, NONE, UN(8, 0)}, "000a"},
   {"R1_UNORM", 66, 1, ONE(UN, 1), "r001", 0, REFERENCE_BITS},
   {"R9G9B9E5_SHAREDEXP", 67, 4, THREE(FL, 14), "rgb1", 0, REFERENCE_SHARED_EXPONENT},
   {"R8G8_B8G8_UNORM", 68, 4, {UN(8, 0), UN(8, 8), UN(8, 16)}, "rgb1", 0, REFERENCE_PAIRED},
   {"G8R8_G8B8_UNORM", 69, 4, {UN(8, 8), UN(8, 0), UN(8, 24)}, "rgb1", 0, REFERENCE_PAIRED},
   {"BC1_UNORM", 71, 8, FOUR(UN, 8), "rgba", 0, REFERENCE_BC1},
   {"BC1_UNORM_SRGB", 72, 8, FOUR(UN, 8), "rgba", SRGB, REFERENCE_BC1},
   {"BC2_UNORM", 74, 16, FOUR(UN, 8), "rgba", 0, REFERENCE_BC2},
   {"BC2_UNORM_SRGB", 75, 16, FOUR(UN, 8), "rgba", SRGB, REFERENCE_BC2},
   {"BC3_UNORM", 77, 16, FOUR(UN, 8), "rgba", 0, REFERENCE_BC3},
   {"BC3_UNORM_SRGB", 78, 16, FOUR(UN, 8), "rgba", SRGB, REFERENCE_BC3},
   {"BC4_UNORM", 80, 8, ONE(UN, 16), "r001", 0, REFERENCE_BC4},
   {"BC4_SNORM", 81, 8, ONE(SN, 16), "r001", 0, REFERENCE_BC4},
   {"BC5_UNORM", 83, 16, TWO(UN, 16), "rg01", 0, REFERENCE_BC5},
   {"BC5_SNORM", 84, 16, TWO(SN, 16), "rg01", 0, REFERENCE_BC5},
   {"B5G6R5_UNORM", 85, 2, {UN(5, 11), UN(6, 5), UN(5, 0)}, "rgb1"},
   {"B5G5R5A1_UNORM", 86, 2, {UN(5, 10), UN(5, 5), UN(5, 0), UN(1, 15)}, "rgba"},
   {"B8G8R8A8_UNORM", 87, 4, {UN(8, 16), UN(8, 8), UN(8, 0), UN(8, 24)}, "rgba"},
   {"B8G8R8X8_UNORM", 88, 4, {UN(8, 16), UN(8, 8), UN(8, 0)}, "rgb1"},
   {"B8G8R8A8_UNORM_SRGB", 91, 4, {UN(8, 16), UN(8, 8), UN(8, 0), UN(8, 24)}, "rgba", SRGB},
   {"B8G8R8X8_UNORM_SRGB", 93, 4, {UN(8, 16), UN(8, 8), UN(8, 0)}, "rgb1", SRGB},
   {"BC6H_UF16", 95, 16, THREE(FL, 15), "rgb1", 0, REFERENCE_BC6H_UNSIGNED},
   {"BC6H_SF16", 96, 16, THREE(FL, 16), "rgb1", 0, REFERENCE_BC6H_SIGNED},
   {"BC7_UNORM", 98, 16, FOUR(UN, 8), "rgba", 0, REFERENCE_BC7},
   {"BC7_UNORM_SRGB", 99, 16, FOUR(UN, 8), "rgba", SRGB, REFERENCE_BC7},
   {"B4G4R4A4_UNORM", 115, 2, {UN(4, 8), UN(4, 4), UN(4, 0), UN(4, 12)}, "rgba"},
   {NULL},
};

/*
 * Missing colour channels read 1 here, where Direct3D 10 has 0. The 24-bit depth formats have no
 * public layout, so they are given Direct3D 10's.
 */
const struct reference_format reference_d3d9_formats[] = {
   {"A8R8G8B8", 21, 4, {UN(8, 16), UN(8, 8), UN(8, 0), UN(8, 24)}, "rgba", SRGB_STATE},
   {"X8R8G8B8", 22, 4, {UN(8, 16), UN(8, 8), UN(8, 0)}, "rgb1", SRGB_STATE},
   {"R8G8B8", 20, 3, {UN(8, 16), UN(8, 8), UN(8, 0)}, "rgb1"},
   {"R5G6B5", 23, 2, {UN(5, 11), UN(6, 5), UN(5, 0)}, "rgb1", SRGB_STATE},
   {"X1R5G5B5", 24, 2, {UN(5, 10), UN(5, 5), UN(5, 0)}, "rgb1", SRGB_STATE},
   {"A1R5G5B5", 25, 2, {UN(5, 10), UN(5, 5), UN(5, 0), UN(1, 15)}, "rgba", SRGB_STATE},
   {"A4R4G4B4", 26, 2, {UN(4, 8), UN(4, 4), UN(4, 0), UN(4, 12)}, "rgba"},
   {"R3G3B2", 27, 1, {UN(3, 5), UN(3, 2), UN(2, 0)}, "rgb1"},
   {"A8", 28, 1, {NONE, NONE, NONE, UN(8, 0)}, "000a"},
   {"X4R4G4B4", 30, 2, {UN(4, 8), UN(4, 4), UN(4, 0)}, "rgb1"},
   {"A2B10G10R10", 31, 4, {UN(10, 0), UN(10, 10), UN(10, 20), UN(2, 30)}, "rgba"},
   {"A8B8G8R8", 32, 4, FOUR(UN, 8), "rgba", SRGB_STATE},
   {"X8B8G8R8", 33, 4, THREE(UN, 8), "rgb1", SRGB_STATE},
   {"G16R16", 34, 4, TWO(UN, 16), "rg11"},
   {"A2R10G10B10", 35, 4, {UN(10, 20), UN(10, 10), UN(10, 0), UN(2, 30)}, "rgba"},
   {"A16B16G16R16", 36, 8, FOUR(UN, 16), "rgba"},
   {"L8", 50, 1, ONE(UN, 8), "rrr1", SRGB_STATE | FETCH4},
   {"A8L8", 51, 2, {UN(8, 0), NONE, NONE, UN(8, 8)}, "rrra", SRGB_STATE},
   {"A4L4", 52, 1, {UN(4, 0), NONE, NONE, UN(4, 4)}, "rrra"},
   {"V8U8", 60, 2, TWO(SN, 8), "rg11"},
   {"L6V5U5", 61, 2, {SN(5, 0), SN(5, 5), UN(6, 10)}, "rgb1"},
   {"X8L8V8U8", 62, 4, {SN(8, 0), SN(8, 8), UN(8, 16)}, "rgb1"},
   {"Q8W8V8U8", 63, 4, FOUR(SN, 8), "rgba"},
   {"V16U16", 64, 4, TWO(SN, 16), "rg11"},
   {"A2W10V10U10", 67, 4, {SN(10, 0), SN(10, 10), SN(10, 20), UN(2, 30)}, "rgba"},
   {"D16_LOCKABLE", 70, 2, ONE(UN, 16), "rrrr", COMPARE | DEPTH},
   {"D24S8", 75, 4, ONE(UN, 24), "rrrr", COMPARE | DEPTH},
   {"D24X8", 77, 4, ONE(UN, 24), "rrrr", COMPARE | DEPTH},
   {"D16", 80, 2, ONE(UN, 16), "rrrr", COMPARE | DEPTH},
   {"L16", 81, 2, ONE(UN, 16), "rrr1", FETCH4},
   {"D32F_LOCKABLE", 82, 4, ONE(FL, 32), "rrrr", COMPARE | DEPTH},
   {"Q16W16V16U16", 110, 8, FOUR(SN, 16), "rgba"},
   {"R16F", 111, 2, ONE(FL, 16), "r111", FETCH4},
   {"G16R16F", 112, 4, TWO(FL, 16), "rg11"},
   {"A16B16G16R16F", 113, 8, FOUR(FL, 16), "rgba"},
   {"R32F", 114, 4, ONE(FL, 32), "r111", FETCH4},
   {"G32R32F", 115, 8, TWO(FL, 32), "rg11"},
   {"A32B32G32R32F", 116, 16, FOUR(FL, 32), "rgba"},
   {"A1", 118, 1, ONE(UN, 1), "rrrr", 0, REFERENCE_BITS},
   {"DXT1", FOURCC('D', 'X', 'T', '1'), 8, FOUR(UN, 8), "rgba", SRGB_STATE, REFERENCE_BC1},
   {"DXT2", FOURCC('D', 'X', 'T', '2'), 16, FOUR(UN, 8), "rgba", SRGB_STATE, REFERENCE_BC2},
   {"DXT3", FOURCC('D', 'X', 'T', '3'), 16, FOUR(UN, 8), "rgba", SRGB_STATE, REFERENCE_BC2},
   {"DXT4", FOURCC('D', 'X', 'T', '4'), 16, FOUR(UN, 8), "rgba", SRGB_STATE, REFERENCE_BC3},
   {"DXT5", FOURCC('D', 'X', 'T', '5'), 16, FOUR(UN, 8), "rgba", SRGB_STATE, REFERENCE_BC3},
   {"ATI1", FOURCC('A', 'T', 'I', '1'), 8, ONE(UN, 16), "r111", 0, REFERENCE_BC4},
   {"ATI2", FOURCC('A', 'T', 'I', '2'), 16, TWO(UN, 16), "gr11", 0, REFERENCE_BC5},
   {"INTZ", FOURCC('I', 'N', 'T', 'Z'), 4, ONE(UN, 24), "rrrr", DEPTH | FETCH4},
   {"DF16", FOURCC('D', 'F', '1', '6'), 2, ONE(UN, 16), "r001", DEPTH | FETCH4},
   {"DF24", FOURCC('D', 'F', '2', '4'), 4, ONE(UN, 24), "r001", DEPTH | FETCH4},
   {NULL},
};
/* clang-format on */

const struct reference_format *
reference_format_find(enum reference_api api, uint32_t code)
{
   const struct reference_format *format =
      api == REFERENCE_D3D9 ? reference_d3d9_formats : reference_d3d10_formats;
   while (format->name && format->code != code)
      format++;
   return format->name ? format : NULL;
}
