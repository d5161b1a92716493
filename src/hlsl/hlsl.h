/* SPDX-License-Identifier: MIT */

/*
 * HLSL to bytecode. vkd3d-shader compiles; this folder gives it source as Windows saves it, says
 * where in that source its messages belong, and checks what it returns. Any thread may call.
 */

#pragma once

#include "shader/buffer.h"

#define HLSL_MAX_SOURCE_BYTES  (64u << 20) /* with all that it includes */
#define HLSL_MAX_INCLUDES      16384
#define HLSL_MAX_INCLUDE_DEPTH 128

/* The D3DCOMPILE_ flags that have an effect. */
enum hlsl_flag {
   HLSL_SKIP_VALIDATION = 0x2,
   HLSL_ROW_MAJOR = 0x8,
   HLSL_COLUMN_MAJOR = 0x10,
   HLSL_BACKWARDS_COMPATIBLE = 0x1000,
   HLSL_WARNINGS_ARE_ERRORS = 0x40000,
};

struct hlsl_macro {
   const char *name;
   const char *value; /* may be NULL */
};

/* A program's own source of included files. The parent is NULL, or data that open() has given. */
struct hlsl_includer {
   bool (*open)(void *user, const char *name, bool quoted, const void *parent, const void **data,
                size_t *size_B);
   void (*close)(void *user, const void *data);
   void *user;
};

struct hlsl_job {
   const char *name; /* for messages, and for finding files beside it; may be NULL */
   const void *data;
   size_t size_B;

   const struct hlsl_macro *macros; /* NULL, or ends with a NULL name */

   /* With neither of these, #include is an error. */
   struct hlsl_includer includer;
   const char *const *folders; /* ends with NULL; searched besides those of the including files */

   const char *profile; /* NULL to preprocess only */
   const char *entry;
   uint32_t flags;
   bool child_effect;
};

enum hlsl_status {
   HLSL_DONE,
   HLSL_REFUSED,
   HLSL_NO_MEMORY,
   HLSL_NO_COMPILER,
};

/*
 * Both buffers start zeroed, and the caller frees them whatever the status. Messages are whole
 * lines, most of which start with "FILE:LINE:COLUMN: ". Success may bring warnings.
 */
enum hlsl_status hlsl_run(const struct hlsl_job *job, struct buffer *output,
                          struct buffer *messages);
