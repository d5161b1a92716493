/* SPDX-License-Identifier: MIT */

#pragma once

#include "compiler_interfaces.h"
#include "shader/buffer.h"

/* Takes the buffer's memory, even if it fails, and leaves the buffer empty. */
HRESULT blob_adopt(struct buffer *buffer, ID3DBlob **blob);

/* Tells the cause, but not to the debug layer: a shader's text or a file is no call's mistake. */
HRESULT blob_refuse(HRESULT result, const char *function, const char *format, ...)
   __attribute__((cold, format(printf, 3, 4)));

/* The same, with E_OUTOFMEMORY if that is the cause. */
HRESULT blob_reject(HRESULT result, const char *function, const struct error *error);
