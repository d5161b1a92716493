/* SPDX-License-Identifier: MIT */

/*
 * What runs a description. One case is open at a time. Any function may end it with fail(), and
 * close() is called all the same.
 */

#pragma once

#include "render/description.h"

struct backend {
   unsigned apis;
   void (*open)(const struct description *description);
   void (*step)(const struct step *step);

   /* Writes resource_extent().size_B bytes. */
   void (*read)(const struct resource *resource, uint32_t subresource, void *bytes);

   /* The result is laid out as the API's is. Returns its size. */
   size_t (*read_query)(const struct query *query, void *bytes, size_t capacity_B);

   void (*close)(void);
};

extern const struct backend d3d11_backend, d3d9_backend;

/* Reads through the back end, and fails unless it finds what the step expects. */
void probe_check(const struct backend *backend, const struct step *step);
