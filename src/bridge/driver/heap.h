/* SPDX-License-Identifier: MIT */

/*
 * The memory that the program can map: every resource, the channels, and what the program asks for.
 * It may write anywhere in it at any time, so all bookkeeping lies outside. Any thread may call
 * these.
 */

#pragma once

#include "bridge/protocol.h"

/* Returns the file, or -1. */
int heap_init(struct error *error);

/* Zeroed and aligned to 64 bytes, or NULL. */
void *heap_allocate(size_t size_B);

/* Takes NULL. */
void heap_release(void *memory);

/* No place if the memory is not in the heap. */
struct bridge_place heap_place_of(const void *memory);

/* NULL if those bytes are not all in the heap. */
void *heap_address(uint64_t offset_B, uint64_t size_B);

uint64_t heap_use_B(void);
