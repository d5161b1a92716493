/* SPDX-License-Identifier: MIT */

#pragma once

#include "pipe/p_screen.h"

struct stages_screen {
   struct pipe_screen base;
   struct context *context;
};

static inline struct stages_screen *
stages_screen(struct pipe_screen *screen)
{
   return (struct stages_screen *)screen;
}

/* It waits for ever, or not at all. */
bool context_finish_fence(struct pipe_screen *screen, struct pipe_context *unused,
                          struct pipe_fence_handle *fence, uint64_t timeout_ns);
