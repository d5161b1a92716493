/* SPDX-License-Identifier: MIT */

/* The threads that follow the channels. */

#pragma once

#include "bridge/protocol.h"

struct listener;

/* The first channel, which can open others of the same size. */
struct listener *listener_create(uint32_t channel_B, struct bridge_ends *ends, struct error *error);

/* Serves it until the program closes it or dies, and frees it. */
void listener_run(struct listener *listener);

/* Waits until the other channels have ended too, with every message in them handled. */
void listener_wait_for_all(void);
