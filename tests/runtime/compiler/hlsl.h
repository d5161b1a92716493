/* SPDX-License-Identifier: MIT */

#pragma once

#include "support/api10_11.h"

#include <d3dcompiler.h>

#define BYTES(blob) ID3D10Blob_GetBufferPointer(blob), ID3D10Blob_GetBufferSize(blob)

static inline const char *
text_of(ID3DBlob *blob)
{
   return ID3D10Blob_GetBufferPointer(blob);
}

/* Skips the case in a build without the compiler. */
void need_hlsl(void);

/* The entry point is main. The blob is kept. */
ID3DBlob *compile(const char *source, const char *profile);
