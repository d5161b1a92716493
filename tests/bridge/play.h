/* SPDX-License-Identifier: MIT */

#pragma once

#include <stddef.h>
#include <stdint.h>

/* Gives a new server these messages, each with its header. Returns the errors in its answers. */
unsigned bridge_play(const uint8_t *messages, size_t size_B);
