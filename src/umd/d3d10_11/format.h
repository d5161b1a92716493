/* SPDX-License-Identifier: MIT */

/* The DXGI formats that the driver has. Its rows come from format/formats.csv. */

#pragma once

#include "format/format.h"
#include "umd/d3d10_11/device.h"

struct d3d10_format {
   const char *name;
   enum pipe_format pipe; /* for a typeless format, one member of its family */
   DXGI_FORMAT family;    /* the typeless format; itself if there is none */
   bool typeless;
};

/* Returns NULL for a format that the driver lacks. */
const struct d3d10_format *d3d10_format_find(DXGI_FORMAT format);

/* Also reports it. */
const struct d3d10_format *d3d10_format_require(struct d3d10_device *device, DXGI_FORMAT format);

const struct format *d3d10_format_facts(const struct d3d10_format *format);

/* A mask of umd_format_cap. A typeless format has those of all its family. */
unsigned d3d10_format_caps(struct d3d10_device *device, const struct d3d10_format *format);

/* Whether a texture of the format may have unordered access views of single 32-bit values. */
bool d3d10_format_is_editable(const struct d3d10_format *format);

/* Whether a copy may reinterpret one as the other. */
bool d3d10_format_can_copy(const struct d3d10_format *a, const struct d3d10_format *b);
