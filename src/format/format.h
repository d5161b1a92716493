/* SPDX-License-Identifier: MIT */

/* The facts of Direct3D's formats, from formats.csv. Needs neither Mesa's headers nor Windows'. */

#pragma once

#include <stdbool.h>
#include <stdint.h>

/* What D3DMULTISAMPLE_NONMASKABLE has in any format, at its one level of quality. */
#define FORMAT_NONMASKABLE_SAMPLES 4

#define FORMAT_MAX_PLANES 3

/* Whose numbers a code is among: DXGI_FORMAT, or D3DFORMAT with the vendors' four letters. */
enum format_api {
   FORMAT_DXGI,
   FORMAT_D3D9,
};

/* The unit of a format's layout: a texel, or the texels that are packed together. */
struct format_block {
   uint8_t size_B; /* 0 for a format that nothing here stores */
   uint8_t width, height;
};

enum format_trait {
   /* DXGI */
   FORMAT_TYPELESS = 1 << 0,
   FORMAT_DEPTH = 1 << 1,   /* of a depth-stencil view, and of no other */
   FORMAT_STENCIL = 1 << 2, /* a view of it has stencil */
   FORMAT_PAIRED = 1 << 3,  /* its family stores depth beside stencil */
   FORMAT_FRAME = 1 << 4,   /* displays and PNG files take it as it is */
   FORMAT_VIDEO = 1 << 28,  /* luma and chroma, for 2D textures alone */
   FORMAT_OPAQUE = 1 << 29, /* video that is neither mapped nor viewed */

   /* Direct3D 9 */
   FORMAT_SHADOW = 1 << 5,      /* depth that is compared when sampled */
   FORMAT_RAW_DEPTH = 1 << 6,   /* depth that is sampled as a number */
   FORMAT_NULL = 1 << 7,        /* a render target that receives nothing */
   FORMAT_PACKED = 1 << 8,      /* video: pairs of pixels that share their chroma */
   FORMAT_PLANAR = 1 << 9,      /* video: rows of luma, then half as many rows of chroma */
   FORMAT_INDEXED = 1 << 10,    /* bytes that are filled and copied, but that nothing looks up */
   FORMAT_FEATURE = 1 << 11,    /* not storage: a vendor's way to advertise an extension */
   FORMAT_VENDOR = 1 << 12,     /* not in Microsoft's headers */
   FORMAT_FOREIGN = 1 << 13,    /* blocks that Windows' runtime takes for a byte a texel */
   FORMAT_NO_SCRATCH = 1 << 14, /* the driver lacks it, and the runtime keeps none either */
   FORMAT_DESKTOP = 1 << 15,    /* a desktop may have it */
   FORMAT_WINDOW = 1 << 16,     /* a window's back buffer may have it */
   FORMAT_GDI = 1 << 17,        /* GetDC works on it */
   FORMAT_LOCKABLE = 1 << 18,   /* depth that a program can lock */

   /* Both */
   FORMAT_BGRA = 1 << 19, /* four bytes, with blue in the first */
};

/* Of DXGI formats. Those before INDEX also need the driver's support. */
enum format_use {
   FORMAT_USE_TEXTURE, /* in two dimensions */
   FORMAT_USE_SAMPLE,
   FORMAT_USE_CUBE,
   FORMAT_USE_VOLUME,
   FORMAT_USE_MIP,
   FORMAT_USE_TARGET, /* of colour or of depth */
   FORMAT_USE_AUTOGEN,
   FORMAT_USE_BLEND,
   FORMAT_USE_VERTEX,
   FORMAT_USE_INDEX,
   FORMAT_USE_DISPLAY,
   FORMAT_USE_FLIP, /* in a swap chain of the flip model */
   FORMAT_USE_COMPARE,
   FORMAT_USE_STREAM,
   FORMAT_USE_ATOMIC,
   FORMAT_USE_COUNT,
};

struct format {
   const char *name; /* without its prefix; NULL for a code that names no format */
   enum format_api api;
   uint32_t code;
   struct format_block block;

   /* DXGI: its typeless format, or else itself. Direct3D 9: its twin in DXGI, or 0. */
   uint32_t family;

   uint32_t traits;
   uint16_t levels[FORMAT_USE_COUNT]; /* the first D3D_FEATURE_LEVEL with each use; 0 for none */

   /* DXGI: any planes after the first have chroma, in this block. */
   uint8_t planes;
   struct format_block chroma;

   /* DXGI: if no view has this format, the UNORM one that stands in for it, in each plane. */
   uint32_t views[FORMAT_MAX_PLANES];
};

/* In the order of the table. */
extern const struct format format_table[];
extern const unsigned format_count;

/* Never NULL: any other code gives a format with no name, size, traits or uses. */
const struct format *format_get(enum format_api api, uint32_t code);

static inline bool
format_is(enum format_api api, uint32_t code, uint32_t any_of_traits)
{
   return format_get(api, code)->traits & any_of_traits;
}

static inline bool
format_has_use(const struct format *format, enum format_use use, unsigned feature_level)
{
   return format->levels[use] && format->levels[use] <= feature_level;
}

/* Section 5.3.11: whether a view of a video format's plane can have this format. */
bool format_can_view_plane(const struct format *video, unsigned plane, const struct format *view,
                           bool is_unordered);

struct format_name {
   char text[32];
};

/*
 * For messages: format_name(FORMAT_DXGI, code).text lasts to the end of its expression. A code with
 * no name gives its four letters in quotes, or else its number.
 */
struct format_name format_name(enum format_api api, uint32_t code);
