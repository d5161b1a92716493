/* SPDX-License-Identifier: MIT */

#pragma once

#include "hlsl/sources.h"

/* Appends the compiler's messages, each with its place in the sources. Says if any is a warning. */
bool report_messages(const struct vkd3d *vkd3d, struct sources *sources, const char *text,
                     struct buffer *messages);
