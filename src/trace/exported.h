/* SPDX-License-Identifier: MIT */

/*
 * What another process writes to a resource that this one has exported. Nothing announces such a
 * write, so capture reads the resource before a call uses it, and records a change as an update.
 * From a write of this device's own to its next flush, the resource is taken to be its alone.
 *
 * The device is session->target, and the caller holds the layer's lock.
 */

#pragma once

#include "trace/recorder.h"

/* For a new resource with shared memory, which may be exported at any time. */
void exported_add(struct recorder *recorder, struct object *resource);

void exported_before_call(struct recorder *recorder, const struct rule *rule);

/* Before a call that has the resource in this member. */
void exported_before_use(struct recorder *recorder, const struct rule *rule,
                         const struct schema_member *member, struct object *resource);

void exported_after_call(struct recorder *recorder, const struct rule *rule);
