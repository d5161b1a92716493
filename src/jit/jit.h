/* SPDX-License-Identifier: MIT */

/* The sampling code generator that llvmpipe calls for Weft's sampler states. */

#pragma once

/* States without Weft's bits keep llvmpipe's sampler, so stock screens can share the process. */
void jit_install(void);

/* The widest instruction set that generated code uses on this CPU. */
const char *jit_cpu_path(void);
