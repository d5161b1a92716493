/* SPDX-License-Identifier: MIT */

/* The driver's process. All devices of a program share one, until that dies. */

#pragma once

#include "bridge/program/channel.h"

struct process {
   int id;
   unsigned generation;
   bool is_observed;
   struct heap heap;
   struct channel control;
   unsigned references; /* one for each open channel, and one while it is the newest */
};

/* Starts one if none is running. Failures here go to the last error and to standard error. */
struct process *process_open_channel(struct channel *channel);
void process_close_channel(struct process *process, struct channel *channel);

/*
 * Files of shared objects. The runtime holds them as it would descriptors, but they are the
 * driver's. These return -1 on failure.
 */
int process_name_file(const struct process *process, const struct bridge_answer *answer);
int process_create_file(void);
int process_find_file(int holder, uint64_t inode);

/* Fails for a file of a process that has died. */
bool process_locate_file(int file, int *process, int *fd);

uint64_t process_heap_use_B(void);
