/* SPDX-License-Identifier: MIT */

/* The sampling code generator that llvmpipe calls for Weft's sampler states. */

#pragma once

/*
 * Gallium has no unsigned half floats, which BC6H decodes to. A resource of this format, which no
 * API samples, holds them: its views read half floats and clamp the border at zero.
 */
#define JIT_FORMAT_UNSIGNED_HALF PIPE_FORMAT_R16G16B16A16_USCALED

/* States without Weft's bits keep llvmpipe's sampler, so stock screens can share the process. */
void jit_install(void);
