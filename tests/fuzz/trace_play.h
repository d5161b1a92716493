/* SPDX-License-Identifier: MIT */

#pragma once

#include "trace/replay.h"

typedef void trace_hook(struct replay *replay, struct call *call, void *user);

/* Reads, prints and replays a trace. The hook, if any, sees each call before it is replayed. */
void trace_play(const uint8_t *data, size_t size_B, trace_hook *hook, void *user);
