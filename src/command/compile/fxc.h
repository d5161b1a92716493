/* SPDX-License-Identifier: MIT */

/* The command line of fxc, Microsoft's compiler. */

#pragma once

#include "hlsl/hlsl.h"

enum fxc_value {
   FXC_PROFILE,
   FXC_ENTRY,
   FXC_ARRAY_NAME,

   /* Files to write. */
   FXC_BYTECODE,
   FXC_LISTING,
   FXC_HEADER,
   FXC_PREPROCESSED,
   FXC_MESSAGES,
   FXC_DEBUG_INFO,

   FXC_VALUE_COUNT,
};

struct fxc {
   const char *input;
   const char *values[FXC_VALUE_COUNT];
   struct hlsl_macro *macros;
   const char **folders;
   uint32_t flags; /* enum hlsl_flag */
   bool child_effect, strips_reflection, wants_help;
};

extern const char fxc_help[];

/* Changes the words, and points into them. Call fxc_finish() even if this fails. */
bool fxc_parse(struct fxc *fxc, char **words, unsigned count, struct error *error);
void fxc_finish(struct fxc *fxc);
