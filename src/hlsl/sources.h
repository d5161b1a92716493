/* SPDX-License-Identifier: MIT */

/* The texts of one job: its own, and then each that it includes, in the order of their opening. */

#pragma once

#include "hlsl/hlsl.h"
#include "hlsl/vkd3d.h"

struct source {
   char *name;
   char *text; /* UTF-8 with LF, and a zero byte at its end */
   unsigned parent;
   const void *given; /* by the job's includer, until it is closed */
   bool once;         /* it has "#pragma once" */
};

struct sources {
   const struct hlsl_job *job;
   struct source *items;
   unsigned count;

   unsigned current, depth;
   size_t size_B;

   /* Why a file could not be included. No other is opened after that. */
   struct error error;
   bool failed;
};

/* Call sources_finish() even if this fails. */
bool sources_init(struct sources *sources, const struct hlsl_job *job, struct error *error);
void sources_finish(struct sources *sources);

/* Has the job's macros, and callbacks that add to the sources. */
struct vkd3d_preprocess_info sources_preprocess_info(struct sources *sources);

struct vkd3d_compile_info sources_compile_info(const struct sources *sources,
                                               const struct vkd3d_preprocess_info *preprocess);
