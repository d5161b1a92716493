/* SPDX-License-Identifier: MIT */

#include "host/display.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/name.h"

enum backend {
   BACKEND_NONE,
   BACKEND_PNG,
};

static const struct name backend_names[] = {
   {"none", BACKEND_NONE},
   {"png", BACKEND_PNG},
   {0},
};

static struct display *(*const backends[])(const char *, struct error *) = {
   [BACKEND_NONE] = display_open_none,
   [BACKEND_PNG] = display_open_png,
};

struct display *
display_open(const char *description, struct error *error)
{
   if (!description)
      description = getenv("WEFT_PRESENT");
   if (!description || !*description)
      description = "none";

   size_t length = strcspn(description, ":");
   char name[32];
   uint32_t backend;

   snprintf(name, sizeof(name), "%.*s", (int)length, description);
   if (!name_parse(backend_names, "presentation back end", name, &backend, error))
      return NULL;
   return backends[backend](description + length + (description[length] == ':'), error);
}
