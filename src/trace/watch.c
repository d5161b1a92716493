/* SPDX-License-Identifier: MIT */

#include "trace/watch.h"

#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "trace/tail.h"
#include "util/ralloc.h"
#include "util/u_math.h"

/* Linux's Documentation/admin-guide/mm/pagemap.rst */
#define PAGE_PRESENT (1ull << 63)
#define PAGE_SWAPPED (1ull << 62)
#define PAGE_OF_FILE (1ull << 61)

/* Each takes two of the 65,530 mappings that a process may have by default. */
#define MAX_WATCHES 8192

/* In comparisons of one page: the fault that follows a page's reset, and the reset itself. */
#define FAULT_COST 8
#define RESET_COST 64

static int pagemap = -1;
static bool probed;
static unsigned watches;

static uint64_t
count_faults(void)
{
   struct rusage usage = {0};

   getrusage(RUSAGE_SELF, &usage);
   return (uint64_t)usage.ru_minflt + usage.ru_majflt;
}

static void
unmap(void *pointer)
{
   const struct watch *watch = pointer;

   if (watch->view != MAP_FAILED)
      munmap(watch->view, watch->size_B);
   if (watch->base != MAP_FAILED)
      munmap(watch->base, watch->size_B);
   watches--;
}

static struct watch *
map(void *context, size_t size_B)
{
   struct watch *watch = ralloc(context, struct watch);
   const size_t page_B = sysconf(_SC_PAGESIZE);

   if (!watch)
      return NULL;

   *watch = (struct watch){MAP_FAILED, MAP_FAILED, size_B, page_B,
                           ralloc_array(watch, uint32_t, DIV_ROUND_UP(size_B, page_B))};
   ralloc_set_destructor(watch, unmap);
   watches++;

   const int fd = memfd_create("weft-capture", MFD_CLOEXEC);

   if (fd >= 0 && tail_size_is_allowed(size_B) && ftruncate(fd, (off_t)size_B) == 0) {
      watch->view = mmap(NULL, size_B, PROT_READ | PROT_WRITE, MAP_PRIVATE, fd, 0);
      watch->base = mmap(NULL, size_B, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
   }
   if (fd >= 0)
      close(fd);
   if (watch->written && watch->view != MAP_FAILED && watch->base != MAP_FAILED)
      return watch;
   ralloc_free(watch);
   return NULL;
}

/* Emulators and sandboxes may lack the page map or the count of faults, or give them wrong. */
static bool
sees_a_write(struct watch *watch)
{
   watch_update(watch, &(uint64_t){0});
   if (watch->written_count)
      return false;

   const uint64_t before = count_faults();

   *(volatile char *)watch->view = 1;

   const bool counted = count_faults() != before;

   watch_update(watch, &(uint64_t){0});

   const bool seen = counted && watch->written_count == 1 && !watch->written[0];

   watch_reset(watch);
   return seen && !*(volatile char *)watch->view;
}

struct watch *
watch_create(void *context, size_t size_B)
{
   struct watch *watch =
      (pagemap >= 0 || !probed) && watches < MAX_WATCHES ? map(context, size_B) : NULL;

   if (!watch || probed)
      return watch;

   probed = true;
   pagemap = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
   if (pagemap >= 0 && sees_a_write(watch))
      return watch;

   if (pagemap >= 0)
      close(pagemap);
   pagemap = -1;
   ralloc_free(watch);
   return NULL;
}

void
watch_update(struct watch *watch, uint64_t *faults)
{
   const size_t pages = DIV_ROUND_UP(watch->size_B, watch->page_B);
   uint64_t entries[512];

   /* No page is copied without a fault, and asking for their count is cheaper than the map. */
   if (!*faults)
      *faults = count_faults();
   if (*faults == watch->faults)
      return;

   watch->faults = *faults;
   watch->written_count = 0;
   for (size_t first = 0; first < pages; first += ARRAY_SIZE(entries)) {
      const size_t count = MIN2(pages - first, ARRAY_SIZE(entries));
      const size_t offset_B = ((uintptr_t)watch->view / watch->page_B + first) * sizeof(*entries);
      const bool known = pread(pagemap, entries, count * sizeof(*entries), (off_t)offset_B) ==
                         (ssize_t)(count * sizeof(*entries));

      for (size_t i = 0; i < count; i++) {
         if (!known || (entries[i] & (PAGE_PRESENT | PAGE_SWAPPED) && !(entries[i] & PAGE_OF_FILE)))
            watch->written[watch->written_count++] = first + i;
      }
   }
}

void
watch_reset(struct watch *watch)
{
   /* A program that has locked its memory keeps the copies, which then all count as written. */
   if (madvise(watch->view, watch->size_B, MADV_DONTNEED) != 0)
      memcpy(watch->view, watch->base, watch->size_B);
   else
      watch->written_count = 0;
   watch->visits = 0;
}

void
watch_rest(struct watch *watch)
{
   watch->visits += watch->written_count;
   if (watch->written_count && watch->visits >= FAULT_COST * watch->written_count + RESET_COST)
      watch_reset(watch);
}

void
watch_after_fork(void)
{
   if (pagemap >= 0)
      close(pagemap);
   pagemap = -1;
   probed = false;
}
