/* SPDX-License-Identifier: MIT */

/* What the driver offers, and the monitor's modes. Include this before the other headers here. */

#pragma once

#include "runtime/com/com.h"

#include <d3d9.h>

#include "format/format.h"
#include "runtime/desktop/desktop.h"
#include "weft/weft_d3d9.h"

#define API9_DESKTOP_FORMAT D3DFMT_X8R8G8B8

#define API9_MIN(a, b) ((a) < (b) ? (a) : (b))
#define API9_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Explains a refusal that has no device to tell. Returns the result. */
HRESULT api9_reject(HRESULT result, const char *method, const char *format, ...)
   __attribute__((cold, format(printf, 3, 4)));

/* Asks the driver, unless it has answered before. Nothing below works until then. */
HRESULT api9_adapter_init(void);

const D3DCAPS9 *api9_adapter_caps(void);
bool api9_adapter_has_query(D3DQUERYTYPE type);
bool api9_adapter_has_samples(D3DFORMAT format, D3DMULTISAMPLE_TYPE type);

/* The FORMATOP_ bits of a format; none if the driver lacks it. */
UINT api9_format_operations(D3DFORMAT format);

/* Gives D3D_OK, D3DOK_NOAUTOGEN or D3DERR_NOTAVAILABLE. */
HRESULT api9_format_check(D3DFORMAT format, D3DRESOURCETYPE type, DWORD usage);

bool api9_format_converts(D3DFORMAT source, D3DFORMAT destination);

/* The format of the display mode that shows such a back buffer. */
D3DFORMAT api9_format_without_alpha(D3DFORMAT format);

/* Whether a back buffer's format suits a display's. */
bool api9_format_can_show(D3DFORMAT display, D3DFORMAT back_buffer, bool windowed);

/* Its size is 0 for a format that cannot be in the program's memory. */
struct format_block api9_format_block(D3DFORMAT code);
bool api9_format_is_depth(D3DFORMAT format);
bool api9_format_is_lockable(D3DFORMAT format); /* depth or stencil that a program can read */
bool api9_format_is_planar(D3DFORMAT format);

/* Windows' runtime does not know ATI1 and ATI2, and takes them for formats of a byte a texel. */
bool api9_format_is_foreign(D3DFORMAT format);

/* Returns how many modes have the format, and stores that of the index if there is one. */
UINT api9_modes_list(D3DFORMAT format, UINT index, D3DDISPLAYMODE *mode);

HRESULT api9_mode_get(const char *method, D3DDISPLAYMODE *mode);
HRESULT api9_mode_get_ex(const char *method, D3DDISPLAYMODEEX *mode, D3DDISPLAYROTATION *rotation);
D3DDISPLAYMODEEX api9_mode_extend(const D3DDISPLAYMODE *mode);
