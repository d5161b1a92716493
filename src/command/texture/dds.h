/* SPDX-License-Identifier: MIT */

#pragma once

#include "command/texture/texture.h"

bool dds_is_dds(const void *data, size_t size_B);

/* Copies out one element of the file's array, up to so many levels. The data is untrusted. */
bool dds_decode(struct texture *texture, const void *data, size_t size_B, unsigned layer,
                unsigned max_level_count, struct error *error);
