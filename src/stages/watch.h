/* SPDX-License-Identifier: MIT */
/* For a debugger: which primitives come near one pixel. There is one watch in a process. */
#pragma once

#include <stdint.h>

struct mesh;
struct setup;

struct stages_watch {
   unsigned x, y;
   void (*note)(void *user, uint32_t primitive); /* NULL turns it off */
   void *user;
};

extern struct stages_watch stages_watch;

void watch_mesh(const struct setup *setup, const struct mesh *mesh);
