/* SPDX-License-Identifier: MIT */

#include "bridge/driver/heap.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "util/u_dynarray.h"
#include "util/u_math.h"

/* Sizes rise in four steps from each power of two to the next. Addresses cost nothing, and a page
 * only once it is touched, so a span serves one size for ever.
 */
#define SMALLEST_LOG2 8
#define STEPS         4
#define CLASSES       (STEPS * (32 - SMALLEST_LOG2) + 1)

/* Blocks of this size and more are whole pages, which can go back to the system. */
#define PAGED_B (256u << 10)

/* Free blocks keep this much of their pages, since faults cost more than clearing does. */
#define WARM_B (64u << 20)

/* In a free block's offset. */
#define DIRTY 1

static struct {
   pthread_mutex_t lock;
   char *base;
   uint32_t granules, used_granules;
   uint64_t warm_B;
   struct class {
      struct util_dynarray free; /* has room for all blocks, so that releasing cannot fail */
      size_t blocks;
   } classes[CLASSES];
   struct granule {
      uint32_t first : 24, class : 8;
   } spans[BRIDGE_GRANULES];
} heap = {PTHREAD_MUTEX_INITIALIZER};

int
heap_init(struct error *error)
{
   const int fd = memfd_create("weft-heap", MFD_CLOEXEC);

   /* A limit on addresses or on files makes it smaller, and leaves the driver its share. */
   for (uint32_t granules = BRIDGE_GRANULES; fd >= 0 && granules >= 64; granules /= 2) {
      const size_t size_B = (size_t)granules * BRIDGE_GRANULE_B;
      char *base = ftruncate(fd, (off_t)size_B)
                      ? MAP_FAILED
                      : mmap(NULL, 2 * size_B, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

      if (base != MAP_FAILED) {
         munmap(base + size_B, size_B);
         madvise(base, size_B, MADV_DONTDUMP);
         heap.base = base;
         heap.granules = granules;
         return fd;
      }
   }
   error_set(error, "no shared memory: %s", strerror(errno));
   return -1;
}

static uint64_t
size_of_class(unsigned class)
{
   return (uint64_t)(STEPS + class % STEPS) << (class / STEPS + SMALLEST_LOG2 - 2);
}

static unsigned
class_of_size(uint64_t size_B)
{
   if (size_B <= size_of_class(0))
      return 0;

   const unsigned log2 = util_logbase2_64(size_B - 1);

   return (log2 - SMALLEST_LOG2) * STEPS + (((size_B - 1) >> (log2 - 2)) & (STEPS - 1)) + 1;
}

static uint32_t
granules_of_class(unsigned class)
{
   return DIV_ROUND_UP(size_of_class(class), BRIDGE_GRANULE_B);
}

static bool
add_span(unsigned number)
{
   struct class *class = &heap.classes[number];
   const uint32_t first = heap.used_granules, granules = granules_of_class(number);
   const size_t blocks = (uint64_t)granules * BRIDGE_GRANULE_B / size_of_class(number);

   if (granules > heap.granules - first ||
       !util_dynarray_ensure_cap(&class->free, (class->blocks + blocks) * sizeof(uint64_t)))
      return false;

   for (uint32_t i = first; i < first + granules; i++)
      heap.spans[i] = (struct granule){first, number};
   for (size_t i = blocks; i--;) {
      util_dynarray_append(&class->free, uint64_t,
                           (uint64_t)first *BRIDGE_GRANULE_B + i * size_of_class(number));
   }
   class->blocks += blocks;
   heap.used_granules += granules;
   return true;
}

void *
heap_allocate(size_t size_B)
{
   if (size_B > size_of_class(CLASSES - 1))
      return NULL;

   const unsigned class = class_of_size(size_B);
   struct util_dynarray *blocks = &heap.classes[class].free;

   pthread_mutex_lock(&heap.lock);

   const bool found = blocks->size || add_span(class);
   const uint64_t block = found ? util_dynarray_pop(blocks, uint64_t) : 0;

   if (block & DIRTY && size_of_class(class) >= PAGED_B)
      heap.warm_B -= size_of_class(class);
   pthread_mutex_unlock(&heap.lock);

   if (block & DIRTY)
      return memset(heap.base + block - DIRTY, 0, size_B);
   return found ? heap.base + block : NULL;
}

static void
give_back_pages(void)
{
   for (unsigned class = class_of_size(PAGED_B); class < CLASSES; class ++) {
      util_dynarray_foreach(&heap.classes[class].free, uint64_t, block) {
         if (*block & DIRTY &&
             madvise(heap.base + *block - DIRTY, size_of_class(class), MADV_REMOVE) == 0) {
            *block -= DIRTY;
            heap.warm_B -= size_of_class(class);
         }
      }
   }
}

void
heap_release(void *memory)
{
   if (!memory)
      return;

   const uint64_t offset_B = (char *)memory - heap.base;
   const unsigned class = heap.spans[offset_B / BRIDGE_GRANULE_B].class;

   pthread_mutex_lock(&heap.lock);
   util_dynarray_append(&heap.classes[class].free, uint64_t, offset_B | DIRTY);
   if (size_of_class(class) >= PAGED_B)
      heap.warm_B += size_of_class(class);
   if (heap.warm_B > WARM_B)
      give_back_pages();
   pthread_mutex_unlock(&heap.lock);
}

struct bridge_place
heap_place_of(const void *memory)
{
   const uint64_t offset_B = (uintptr_t)memory - (uintptr_t)heap.base;

   if (offset_B / BRIDGE_GRANULE_B >= heap.granules)
      return (struct bridge_place){0};

   const struct granule span = heap.spans[offset_B / BRIDGE_GRANULE_B];

   return (struct bridge_place){span.first, granules_of_class(span.class),
                                offset_B - (uint64_t)span.first * BRIDGE_GRANULE_B};
}

void *
heap_address(uint64_t offset_B, uint64_t size_B)
{
   const uint64_t heap_B = (uint64_t)heap.granules * BRIDGE_GRANULE_B;

   return offset_B < heap_B && size_B <= heap_B - offset_B ? heap.base + offset_B : NULL;
}

uint64_t
heap_use_B(void)
{
   uint64_t used_B = 0;

   pthread_mutex_lock(&heap.lock);
   for (unsigned i = 0; i < CLASSES; i++) {
      const struct class *class = &heap.classes[i];

      used_B +=
         (class->blocks - util_dynarray_num_elements(&class->free, uint64_t)) * size_of_class(i);
   }
   pthread_mutex_unlock(&heap.lock);
   return used_B;
}
