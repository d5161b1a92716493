/* SPDX-License-Identifier: MIT */

#include "base/debug.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/name.h"

static const struct name flag_names[] = {
   {"compile", DEBUG_FLAG_COMPILE},
   {"errors", DEBUG_FLAG_ERRORS},
   {"info", DEBUG_FLAG_INFO},
   {"interpret", DEBUG_FLAG_INTERPRET},
   {"layer", DEBUG_FLAG_LAYER},
   {"samplers", DEBUG_FLAG_SAMPLERS},
   {"shaders", DEBUG_FLAG_SHADERS},
   {"stock", DEBUG_FLAG_STOCK},
   {"strict", DEBUG_FLAG_STRICT},
   {"help", 0},
   {NULL},
};

static const char help[] =
   "WEFT_DEBUG is a list of flags, separated by commas:\n"
   "  compile   compile all code before its first use\n"
   "  errors    explain each rejected call in one line\n"
   "  info      say what a program asked for that Weft does not offer\n"
   "  interpret compile only what the interpreter cannot run\n"
   "  layer     turn the debug layer on for every device\n"
   "  samplers  say whether Weft or llvmpipe samples, for each sampler state\n"
   "  shaders   print each shader as text and as NIR\n"
   "  stock     sample with llvmpipe's own code\n"
   "  strict    the layer, and also report what is undefined or differs between GPUs\n";

static unsigned flags;

static void
debug_parse(void)
{
   const char *text = getenv("WEFT_DEBUG");
   char *copy = text ? strdup(text) : NULL;
   char *rest = copy;

   for (const char *word; rest && (word = strtok_r(rest, ", \t", &rest));) {
      struct error error;
      uint32_t flag;

      if (!name_parse(flag_names, "flag", word, &flag, &error))
         fprintf(stderr, "weft: WEFT_DEBUG: %s\n", error.message);
      else if (!flag)
         fputs(help, stderr);
      else
         flags |= flag;
   }
   free(copy);
}

bool
debug_enabled(enum debug_flag flag)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, debug_parse);
   return flags & flag;
}
