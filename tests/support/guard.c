/* SPDX-License-Identifier: MIT */

#include "support/guard.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define GUARD_B ((size_t)4 << 30)
#define SLOT_B  (GUARD_B + ((size_t)2 << 30))
#define SLOTS   512
#define ARENA_B (SLOTS * SLOT_B + GUARD_B)

/* The stages ask for storage in lines, and for one spare line, which aligned storage leaves unused.
 */
#define LINE_B 64

#define RESERVED (MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE)
#define EXPORTED __attribute__((visibility("default")))

/* The dynamic linker allocates before a sanitizer has started. */
#define UNSANITIZED __attribute__((no_sanitize("address", "thread", "undefined")))

/* NOLINTBEGIN(bugprone-reserved-identifier): the functions that ours hide have only these names */
void *__libc_calloc(size_t count, size_t size_B);
void *__interceptor_calloc(size_t count, size_t size_B) __attribute__((weak));
void __libc_free(void *memory);
void __interceptor_free(void *memory) __attribute__((weak));
/* NOLINTEND(bugprone-reserved-identifier) */

static struct slot {
   uint8_t *data; /* NULL while the slot is unused */
   size_t size_B, pages_B;
} slots[SLOTS];

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static uint8_t *arena;
static _Atomic enum guard_side guarded_side;
static unsigned overruns;

static uint8_t *
pages_of(const struct slot *slot)
{
   return arena + (slot - slots) * SLOT_B + GUARD_B;
}

static void
check_filler(uint8_t *start, const uint8_t *end)
{
   for (const uint8_t *byte = start; byte < end; byte++) {
      if (*byte != GUARD_FILLER) {
         overruns++;
         memset(start, GUARD_FILLER, end - start);
      }
   }
}

static void
check_slot(const struct slot *slot)
{
   check_filler(pages_of(slot), slot->data);
   check_filler(slot->data + slot->size_B, pages_of(slot) + slot->pages_B);
}

void
guard_resources(enum guard_side side)
{
   if (!arena)
      arena = mmap(NULL, ARENA_B, PROT_NONE, RESERVED, -1, 0);
   if (arena == MAP_FAILED)
      abort();
   guarded_side = side;
}

unsigned
guard_overruns(void)
{
   pthread_mutex_lock(&mutex);
   for (const struct slot *slot = slots; slot < slots + SLOTS; slot++) {
      if (slot->data)
         check_slot(slot);
   }
   const unsigned count = overruns;
   overruns = 0;
   pthread_mutex_unlock(&mutex);
   return count;
}

static void *
allocate_guarded(size_t size_B)
{
   const size_t page_B = sysconf(_SC_PAGESIZE);
   struct slot *slot = slots;

   pthread_mutex_lock(&mutex);
   while (slot < slots + SLOTS && slot->data)
      slot++;

   /* Going on unguarded would let a test pass that checks nothing. */
   const size_t pages_B = (size_B + page_B - 1) / page_B * page_B;
   if (slot == slots + SLOTS || pages_B > SLOT_B - GUARD_B ||
       mprotect(pages_of(slot), pages_B, PROT_READ | PROT_WRITE))
      abort();

   uint8_t *data = memset(pages_of(slot), GUARD_FILLER, pages_B);
   if (guarded_side == GUARD_AFTER)
      data += pages_B - size_B;
   *slot = (struct slot){data, size_B, pages_B};
   pthread_mutex_unlock(&mutex);
   return memset(data, 0, size_B);
}

/* LLVM has arrays whose elements are as large as a line. */
static bool
is_in_driver(const void *code)
{
   Dl_info info;

   return dladdr(code, &info) && strstr(info.dli_fname, "libweft");
}

/* In an instrumented build the name is a macro. */
#undef calloc

EXPORTED UNSANITIZED void *
calloc(size_t count, size_t size_B)
{
   if (size_B == LINE_B && count > 1 && guarded_side && is_in_driver(__builtin_return_address(0)))
      return allocate_guarded((count - 1) * LINE_B);
   return (__interceptor_calloc ? __interceptor_calloc : __libc_calloc)(count, size_B);
}

static void
free_guarded(struct slot *slot)
{
   pthread_mutex_lock(&mutex);
   check_slot(slot);
   if (mmap(pages_of(slot), slot->pages_B, PROT_NONE, RESERVED | MAP_FIXED, -1, 0) == MAP_FAILED)
      abort();
   slot->data = NULL;
   pthread_mutex_unlock(&mutex);
}

EXPORTED UNSANITIZED void
free(void *memory)
{
   const size_t offset_B = (uintptr_t)memory - (uintptr_t)arena;

   if (arena && offset_B < ARENA_B)
      free_guarded(&slots[offset_B / SLOT_B]);
   else
      (__interceptor_free ? __interceptor_free : __libc_free)(memory);
}
