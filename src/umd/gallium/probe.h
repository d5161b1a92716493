/* SPDX-License-Identifier: MIT */
/* What the two drivers share of weft/probe.h. */
#pragma once

#include "umd/gallium/resource.h"
#include "weft/probe.h"

/* Reads or writes what is mapped. The storage is NULL for memory of the client's. */
HRESULT umd_probe_mapping(const struct pipe_resource *storage, enum pipe_format format,
                          const struct pipe_box *box, struct umd_mapping mapping,
                          struct weft_access *access);
HRESULT umd_probe_resource(struct umd_context *context, struct umd_resource *resource,
                           struct weft_access *access);
