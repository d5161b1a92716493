/* SPDX-License-Identifier: MIT */

/*
 * The threads of a context. They share at most two jobs: one in the background, and one that the
 * caller waits for. Whoever waits for a job works on it, so no thread of the pool's own is needed.
 */

#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/guest.h"
#include "jit/abi.h"
#include "stages/arena.h"

struct batch;
struct pixel_list;

struct worker {
   struct jit_thread jit;
   struct pool *pool;
   pthread_t thread;

   /* A thread may turn to pixels in the middle of its geometry, so they share nothing. */
   struct batch *batch;
   struct pixel_list *pixels;
   struct scratch pixel_memory, compute_memory;
};

struct job {
   /* Does one piece, or returns false if all have been taken. */
   bool (*work)(struct job *job, struct worker *worker);
   atomic_uint helpers;
};

enum pool_slot {
   POOL_BACKGROUND,
   POOL_FOREGROUND,
};

struct pool {
   pthread_mutex_t lock;
   pthread_cond_t changed;
   atomic_uint changes;
   unsigned sleepers;
   _Atomic(struct job *) jobs[2]; /* those that may have pieces left */
   bool stopping;

   struct worker *workers; /* the first is the caller */
   unsigned count, started;
   struct guest_fork_hook fork_hook;

   int64_t timeout_ns;
   atomic_bool timed_out;
};

bool pool_init(struct pool *pool);

/* The workers remain, for their memory to be freed. */
void pool_stop(struct pool *pool);
void pool_fini(struct pool *pool);

/* The slot's last job must have been finished. Without waking, it waits for pool_finish(). */
void pool_offer(struct pool *pool, enum pool_slot slot, struct job *job, bool wakes);
bool pool_is_done(struct pool *pool, enum pool_slot slot, struct job *job);
void pool_finish(struct worker *worker, enum pool_slot slot, struct job *job);

/*
 * Pieces that must take effect in order wait until a count reaches their number. A piece of the
 * foreground's job may help with the background's meanwhile.
 */
void pool_wait_for(struct worker *worker, const _Atomic uint64_t *count, uint64_t value,
                   bool helps);
void pool_advance(struct pool *pool, _Atomic uint64_t *count, uint64_t value);
