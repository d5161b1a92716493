/* SPDX-License-Identifier: MIT */

/* What libweft-d3d offers a Linux program besides Direct3D, whose own headers declare the rest. */

#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Shader text, in the syntax of Microsoft's listings, to what the API takes: a DXBC container, or
 * tokens for models 1 to 3. The caller frees it with free(). The size may be NULL.
 *
 * A mistake in the text gives NULL and one line on standard error.
 */
__attribute__((visibility("default"))) void *weft_runtime_assemble(const char *text,
                                                                   size_t *size_B);

#ifdef __cplusplus
}
#endif
