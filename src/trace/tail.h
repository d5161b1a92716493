/* SPDX-License-Identifier: MIT */

/*
 * The end of a file that is being captured, mapped into memory. What is stored there outlives the
 * process however it dies, and costs no system call.
 */

#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "trace/format.h"

#define TAIL_WINDOW_B  (128u << 10)
#define TAIL_RECORDS_B (TAIL_WINDOW_B - sizeof(struct format_tail))

/* All zeros while there is none. */
struct tail {
   char *window;
   uint64_t offset_B;
   size_t records_B;
};

/* Leaves a gap for further chunks. Fails, with the file as it was, where a mapping is not safe. */
bool tail_open(struct tail *tail, int fd, uint64_t chunks_end_B);

/* Leaves the file as it is. */
void tail_unmap(struct tail *tail);

/* Whether the gap takes a chunk of this size, and then one of all that the tail can hold. */
bool tail_leaves_room(const struct tail *tail, uint64_t chunks_end_B, uint64_t chunk_B);

/* A file system that copies on write needs new blocks for the window, and lacking them is SIGBUS.
 */
bool tail_disk_has_room(int fd);

/* In one step, the trace becomes these chunks and records. The records have only grown, or are
 * none.
 */
void tail_publish(struct tail *tail, uint64_t chunks_end_B, const char *records, size_t records_B);

/* Going beyond RLIMIT_FSIZE raises SIGXFSZ, which would end the program. */
bool tail_size_is_allowed(uint64_t size_B);
