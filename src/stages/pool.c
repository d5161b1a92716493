/* SPDX-License-Identifier: MIT */

#include "stages/pool.h"

#include <signal.h>
#include <time.h>

#include "util/os_time.h"
#include "util/u_cpu_detect.h"
#include "util/u_debug.h"
#include "util/u_thread.h"

#include "base/limit.h"
#include "jit/compiler.h"
#include "stages/stages.h"

#define MAX_THREADS 256

/* Generated code keeps its large things in frames, but any thread may have to compile. */
#define STACK_B ((size_t)8 << 20)

/* About as long as it takes to wake a thread that sleeps. */
#define SPIN_NS 20000

#define DEFAULT_TIMEOUT_MS 10000
#define MAX_TIMEOUT_MS     3600000

/* Mesa counts the CPUs of the affinity. Threads beyond the quota would only be stopped in turn. */
unsigned
stages_thread_count(void)
{
   const unsigned quota = limit_cpu_quota("/proc/self/cgroup", "/sys/fs/cgroup");
   const int64_t count =
      debug_get_num_option("LP_NUM_THREADS", MIN2((unsigned)util_get_cpu_caps()->nr_cpus, quota));

   return CLAMP(count, 1, MAX_THREADS);
}

/* By the thread's own time, so that the machine's load and a debugger have no say. */
static bool
timed_out(struct jit_thread *thread, int64_t *start_ns, uint32_t vectors)
{
   struct pool *pool = container_of(thread, struct worker, jit)->pool;
   struct timespec now;

   if (pool->timeout_ns && !clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now)) {
      const int64_t now_ns = now.tv_sec * INT64_C(1000000000) + now.tv_nsec;

      *start_ns = *start_ns ? *start_ns : now_ns;
      if (now_ns - *start_ns > pool->timeout_ns * vectors)
         pool->timed_out = true;
   }
   return pool->timed_out;
}

/* With the lock held. */
static void
announce(struct pool *pool)
{
   pool->changes++;
   if (pool->sleepers)
      pthread_cond_broadcast(&pool->changed);
}

/* With the lock held. The caller then looks again at what it waits for. */
static void
await_change(struct pool *pool)
{
   const unsigned seen = pool->changes;
   const int64_t end_ns = os_time_get_nano() + SPIN_NS;

   pthread_mutex_unlock(&pool->lock);
   while (atomic_load_explicit(&pool->changes, memory_order_relaxed) == seen &&
          os_time_get_nano() < end_ns)
      ;
   pthread_mutex_lock(&pool->lock);

   pool->sleepers++;
   while (pool->changes == seen)
      pthread_cond_wait(&pool->changed, &pool->lock);
   pool->sleepers--;
}

/*
 * With the lock held; returns false if the slot is empty. The background goes first, since its
 * memory is in the caches, and the foreground would soon have to wait for it.
 */
static bool
help(struct worker *worker, enum pool_slot slot)
{
   struct pool *pool = worker->pool;
   struct job *job = pool->jobs[slot];
   bool more;

   if (!job)
      return false;

   job->helpers++;
   pthread_mutex_unlock(&pool->lock);
   do
      more = job->work(job, worker);
   while (more && (slot == POOL_BACKGROUND || !pool->jobs[POOL_BACKGROUND]));
   pthread_mutex_lock(&pool->lock);

   if (!more)
      pool->jobs[slot] = NULL;
   if (--job->helpers == 0)
      announce(pool);
   return true;
}

static void *
run_worker(void *data)
{
   struct worker *worker = data;
   struct pool *pool = worker->pool;

   guest_adopt_thread();
   u_thread_setname("weft");
   util_fpstate_set_denorms_to_zero(util_fpstate_get());

   pthread_mutex_lock(&pool->lock);
   while (!pool->stopping) {
      if (!help(worker, POOL_BACKGROUND) && !help(worker, POOL_FOREGROUND))
         await_change(pool);
   }
   pthread_mutex_unlock(&pool->lock);
   return NULL;
}

/* Threads only add speed, so any that cannot be had are done without. None takes a signal. */
static void
start_threads(struct pool *pool)
{
   pthread_attr_t attributes;
   sigset_t blocked, saved;

   sigfillset(&blocked);
   sigdelset(&blocked, SIGSEGV);
   sigdelset(&blocked, SIGBUS);
   pthread_sigmask(SIG_SETMASK, &blocked, &saved);
   pthread_attr_init(&attributes);
   pthread_attr_setstacksize(&attributes, STACK_B);

   for (pool->started = 1; pool->started < pool->count; pool->started++) {
      struct worker *worker = &pool->workers[pool->started];

      if (!limit_allows_memory(2 * JIT_COMPILER_ROOM_B + STACK_B) ||
          pthread_create(&worker->thread, &attributes, run_worker, worker))
         break;
   }
   pthread_attr_destroy(&attributes);
   pthread_sigmask(SIG_SETMASK, &saved, NULL);
}

/* A child of fork() inherits no work, and starts threads of its own when it has some. */
static void
start_afresh(void *data)
{
   struct pool *pool = data;

   pool->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
   pool->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
   pool->sleepers = pool->started = 0;
}

bool
pool_init(struct pool *pool)
{
   const int64_t timeout_ms = debug_get_num_option("WEFT_TIMEOUT_MS", DEFAULT_TIMEOUT_MS);
   const unsigned count = stages_thread_count();

   pool->workers = aligned_alloc(alignof(struct worker), count * sizeof(struct worker));
   if (!pool->workers)
      return false;

   for (unsigned i = 0; i < count; i++)
      pool->workers[i] = (struct worker){
         .jit = {.timed_out = timed_out, .compute_doubles = jit_compute_doubles}, .pool = pool};
   pool->count = count;
   pool->timeout_ns = CLAMP(timeout_ms, 0, MAX_TIMEOUT_MS) * 1000000;
   start_afresh(pool);

   pool->fork_hook = (struct guest_fork_hook){.in_child = start_afresh, .data = pool};
   guest_add_fork_hook(&pool->fork_hook);
   return true;
}

void
pool_stop(struct pool *pool)
{
   pthread_mutex_lock(&pool->lock);
   pool->stopping = true;
   announce(pool);
   pthread_mutex_unlock(&pool->lock);

   for (unsigned i = 1; i < pool->started; i++)
      pthread_join(pool->workers[i].thread, NULL);
}

void
pool_fini(struct pool *pool)
{
   guest_remove_fork_hook(&pool->fork_hook);
   free(pool->workers);
}

void
pool_offer(struct pool *pool, enum pool_slot slot, struct job *job, bool wakes)
{
   pthread_mutex_lock(&pool->lock);
   pool->jobs[slot] = job;
   if (wakes && !pool->started)
      start_threads(pool);
   if (wakes)
      announce(pool);
   pthread_mutex_unlock(&pool->lock);
}

bool
pool_is_done(struct pool *pool, enum pool_slot slot, struct job *job)
{
   return pool->jobs[slot] != job && !job->helpers;
}

void
pool_finish(struct worker *worker, enum pool_slot slot, struct job *job)
{
   struct pool *pool = worker->pool;
   const unsigned float_mode = util_fpstate_get();

   util_fpstate_set_denorms_to_zero(float_mode);
   pthread_mutex_lock(&pool->lock);
   while (!pool_is_done(pool, slot, job)) {
      if (!help(worker, POOL_BACKGROUND) && (slot == POOL_BACKGROUND || !help(worker, slot)))
         await_change(pool);
   }
   pthread_mutex_unlock(&pool->lock);
   util_fpstate_set(float_mode);
}

void
pool_wait_for(struct worker *worker, const _Atomic uint64_t *count, uint64_t value, bool helps)
{
   struct pool *pool = worker->pool;

   if (*count >= value)
      return;

   pthread_mutex_lock(&pool->lock);
   while (*count < value) {
      if (!helps || !help(worker, POOL_BACKGROUND))
         await_change(pool);
   }
   pthread_mutex_unlock(&pool->lock);
}

void
pool_advance(struct pool *pool, _Atomic uint64_t *count, uint64_t value)
{
   pthread_mutex_lock(&pool->lock);
   *count = value;
   announce(pool);
   pthread_mutex_unlock(&pool->lock);
}
