/* SPDX-License-Identifier: MIT */

#pragma once

#include "compiler_interfaces.h"
#include "shader/buffer.h"

/* Takes the buffer's memory, even if it fails, and leaves the buffer empty. */
HRESULT blob_adopt(struct buffer *buffer, ID3DBlob **blob);

/* E_OUTOFMEMORY, or else the given result; com_reject() tells the cause. */
HRESULT blob_reject(HRESULT result, const char *function, const struct error *error);
