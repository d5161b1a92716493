/* SPDX-License-Identifier: MIT */

/*
 * What the program's end needs of its operating system. The driver's files are opened through
 * /proc, where only the same user can, and have no name anywhere else.
 */

#pragma once

#include "bridge/protocol.h"

struct system_file;

enum system_use {
   SYSTEM_READ,  /* a pipe */
   SYSTEM_WRITE, /* a pipe */
   SYSTEM_MAP,
};

/* Starts weft-bridge with this greeting, and waits for its half of it. */
bool system_start(struct bridge_greeting *greeting, struct error *error);

/* NULL on failure. */
struct system_file *system_open(int process, int fd, enum system_use use);

/* Takes NULL. */
void system_close(struct system_file *file);

/* Both fail once the other end is closed. */
bool system_ring(struct system_file *pipe);
bool system_wait(struct system_file *pipe);

/* NULL on failure. */
void *system_map(struct system_file *file, uint64_t offset_B, uint64_t size_B);
void system_unmap(void *memory, uint64_t size_B);
