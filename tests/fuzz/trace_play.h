/* SPDX-License-Identifier: MIT */

#pragma once

#include "trace/replay.h"

/* Returns NULL for what is no trace. */
struct reader *trace_open(const uint8_t *data, size_t size_B);

/* With tight limits of memory and time. */
struct replay *trace_create_replay(void);

/* Reads, prints and replays a trace, up to its first fault. */
void trace_play(const uint8_t *data, size_t size_B);
