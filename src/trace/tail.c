/* SPDX-License-Identifier: MIT */

#include "trace/tail.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>
#include <zstd.h>

#include "util/u_math.h"

#define FULL_CHUNK_B (sizeof(struct format_chunk) + ZSTD_COMPRESSBOUND(TAIL_RECORDS_B))

/* The gap is a hole, which grows with the trace so that a long one seldom needs a new tail. */
#define MAX_GAP_B   (64u << 20)
#define MIN_SPACE_B (16u << 20)

bool
tail_size_is_allowed(uint64_t size_B)
{
   struct rlimit limit;

   return getrlimit(RLIMIT_FSIZE, &limit) != 0 || size_B <= limit.rlim_cur;
}

bool
tail_disk_has_room(int fd)
{
   struct statvfs disk;

   /* A file in memory counts no blocks. */
   return fstatvfs(fd, &disk) == 0 &&
          (!disk.f_blocks || (uint64_t)disk.f_bavail * disk.f_frsize >= MIN_SPACE_B);
}

bool
tail_open(struct tail *tail, int fd, uint64_t chunks_end_B)
{
   /* The window's size is a multiple of any page's. */
   const uint64_t offset_B =
      align64(chunks_end_B + FULL_CHUNK_B + MIN2(chunks_end_B, MAX_GAP_B), TAIL_WINDOW_B);
   const struct format_tail end = {offset_B, chunks_end_B << FORMAT_TAIL_SIZE_BITS,
                                   FORMAT_TAIL_MAGIC};
   void *window = MAP_FAILED;

   if (!tail_size_is_allowed(offset_B + TAIL_WINDOW_B) || !tail_disk_has_room(fd))
      return false;

   /* The last bytes come first, so that the file is a trace at every moment. */
   if (pwrite(fd, &end, sizeof(end), (off_t)(offset_B + TAIL_RECORDS_B)) == sizeof(end) &&
       posix_fallocate(fd, (off_t)offset_B, TAIL_WINDOW_B) == 0)
      window = mmap(NULL, TAIL_WINDOW_B, PROT_READ | PROT_WRITE, MAP_SHARED, fd, (off_t)offset_B);
   if (window == MAP_FAILED) {
      /* A pipe or a device has no size to restore. */
      (void)!ftruncate(fd, (off_t)chunks_end_B);
      return false;
   }
   *tail = (struct tail){window, offset_B};
   return true;
}

void
tail_unmap(struct tail *tail)
{
   if (tail->window)
      munmap(tail->window, TAIL_WINDOW_B);
   *tail = (struct tail){0};
}

bool
tail_leaves_room(const struct tail *tail, uint64_t chunks_end_B, uint64_t chunk_B)
{
   return chunks_end_B + chunk_B + FULL_CHUNK_B <= tail->offset_B;
}

void
tail_publish(struct tail *tail, uint64_t chunks_end_B, const char *records, size_t records_B)
{
   struct format_tail *end = (struct format_tail *)(tail->window + TAIL_RECORDS_B);

   if (records_B > tail->records_B)
      memcpy(tail->window + tail->records_B, records + tail->records_B,
             records_B - tail->records_B);
   tail->records_B = records_B;
   __atomic_store_n(&end->extent, chunks_end_B << FORMAT_TAIL_SIZE_BITS | records_B,
                    __ATOMIC_RELEASE);
}
