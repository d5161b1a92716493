/* SPDX-License-Identifier: MIT */

#pragma once

#include "umd/gallium/blit.h"
#include "weft/escape.h"

/*
 * Finishes a 2D image and hands its pixels to the kernel's side, resolved and converted to 8 bits
 * if need be. The message is empty when the result is that side's, which has its own.
 */
HRESULT umd_present(struct umd_context *context, const struct weft_kernel *kernel,
                    const struct umd_blit_image *image, struct error *error);
