/* SPDX-License-Identifier: MIT */
/* For a debugger: which primitives come near one pixel. There is one watch in a process. */
#pragma once

#include <stdint.h>

struct batch;
struct mesh;

struct stages_watch {
   unsigned x, y;
   void (*note)(void *user, uint32_t primitive, uint32_t instance); /* NULL turns it off */
   void *user;
};

extern struct stages_watch stages_watch;

/* Of a geometry shader's mesh, those from the first on were made of the primitive with that id. */
void watch_mesh(const struct batch *batch, const struct mesh *mesh, unsigned first,
                const uint32_t *id);
