/* SPDX-License-Identifier: MIT */

/*
 * The part of vkd3d-shader's stable ABI that we call. With no need of its header, a build that was
 * made without the library can still be given one.
 */

#pragma once

#include <stddef.h>

#include "base/error.h"

enum {
   VKD3D_FAILED = -1,
   VKD3D_NO_MEMORY = -2,

   VKD3D_COMPILE_INFO = 0,
   VKD3D_HLSL_INFO = 6,
   VKD3D_PREPROCESS_INFO = 7,

   VKD3D_SOURCE_HLSL = 2,

   VKD3D_TARGET_TOKENS = 4,
   VKD3D_TARGET_CONTAINER = 5,
   VKD3D_TARGET_EFFECT = 7,

   VKD3D_LOG_INFO = 3,

   VKD3D_OPTION_API_VERSION = 4,
   VKD3D_API_2_1 = 21,

   VKD3D_OPTION_MATRIX_ORDER = 7,
   VKD3D_ROW_MAJOR = 1,
   VKD3D_COLUMN_MAJOR = 2,

   VKD3D_OPTION_COMPATIBILITY = 8,
   VKD3D_OLD_SEMANTICS = 1,
   VKD3D_CONSTANT_GLOBALS = 4,
   VKD3D_HALF_GLOBALS = 8,

   VKD3D_OPTION_CHILD_EFFECT = 11,
};

struct vkd3d_code {
   const void *data;
   size_t size_B;
};

struct vkd3d_option {
   unsigned name, value;
};

struct vkd3d_compile_info {
   unsigned type;
   const void *next;
   struct vkd3d_code source;
   unsigned source_type, target_type;
   const struct vkd3d_option *options;
   unsigned option_count, log_level;
   const char *source_name;
};

struct vkd3d_preprocess_info {
   unsigned type;
   const void *next;
   const struct hlsl_macro *macros;
   unsigned macro_count;
   int (*open)(const char *name, bool quoted, const char *parent, void *user,
               struct vkd3d_code *text);
   void (*close)(const struct vkd3d_code *text, void *user);
   void *user;
};

struct vkd3d_hlsl_info {
   unsigned type;
   const void *next;
   const char *entry;
   struct vkd3d_code secondary;
   const char *profile;
};

struct vkd3d {
   int (*compile)(const struct vkd3d_compile_info *info, struct vkd3d_code *code, char **messages);
   int (*preprocess)(const struct vkd3d_compile_info *info, struct vkd3d_code *text,
                     char **messages);
   void (*free_code)(struct vkd3d_code *code);
   void (*free_messages)(char *messages);
};

/* Loads the library at the first call, for good. */
const struct vkd3d *vkd3d_load(struct error *error);
