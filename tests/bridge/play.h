/* SPDX-License-Identifier: MIT */

/* Giving the driver's end of the bridge messages, each with its header, with no channel between. */

#pragma once

#include "bridge/driver/server.h"

struct server *bridge_start_server(void);

/* Fails unless a whole message starts there. */
bool bridge_read_header(const uint8_t *messages, size_t size_B, struct bridge_header *header);

/* Both return the number of errors in the answers. The filter may be NULL. */
unsigned bridge_play_some(struct server *server, const uint8_t *messages, size_t size_B,
                          bool (*is_wanted)(const struct bridge_header *header));

/* On a server of its own. */
unsigned bridge_play(const uint8_t *messages, size_t size_B);
