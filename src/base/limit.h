/* SPDX-License-Identifier: MIT */

/* The process's resource limits, which are looked at first where passing one would be fatal. */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether the limits on address space and on data leave this much. */
bool limit_allows_memory(size_t size_B);

/*
 * How many CPUs' time the process's control groups allow, rounded up; or UINT_MAX. The arguments
 * are "/proc/self/cgroup" and "/sys/fs/cgroup", or the like.
 */
unsigned limit_cpu_quota(const char *membership, const char *hierarchy);

/* Making a larger file raises SIGXFSZ. A refusal sets errno. */
bool limit_allows_file(uint64_t size_B);
