/* SPDX-License-Identifier: MIT */

/* What the rest of the stages call for strict mode. */

#pragma once

#include "jit/abi.h"

struct context;
struct shadow;
struct strict;

/* For a context that is otherwise complete. Outside strict mode it does nothing. */
bool strict_create(struct context *context);

/* After the last resource is gone. It takes NULL. */
void strict_destroy(struct strict *strict);

/* Before the resource's memory goes. */
void strict_release_shadow(struct shadow *shadow);

/* These are for a thread that has watches. The first comes before a pixel's steps. */
void strict_check_depth(const struct jit_pixel_call *call);
void strict_check_merges(const struct jit_pixel_call *call);
void strict_check_fetch(const struct jit_thread *thread, unsigned fetcher, const uint32_t *indices,
                        const uint32_t *ids, const uint32_t *instances, unsigned count);
