/* SPDX-License-Identifier: MIT */

#pragma once

#include <stddef.h>
#include <stdint.h>

/* Reads, prints and inspects a trace up to its first fault. It makes no device, and so is quick. */
void trace_follow(const uint8_t *data, size_t size_B);
