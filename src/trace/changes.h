/* SPDX-License-Identifier: MIT */

/*
 * Recording what a program writes to memory that the driver reads, by comparing it with a copy.
 * The resources are session->target's, and the caller holds the layer's lock.
 */

#pragma once

#include "trace/recorder.h"

/* Takes the first copy of a new resource that lives in the program's memory. */
void changes_created(struct recorder *recorder, struct object *resource);

/* Records a read-back. It may give the program other memory than the driver's. */
void changes_mapped(struct recorder *recorder, struct mapping *mapping);

/* Records the last changes, and ends the mapping. */
void changes_unmapped(struct recorder *recorder, struct mapping *mapping);

/* Before a call that names the resource. Without rows, it may touch all of it. */
void changes_before_use(struct recorder *recorder, struct object *resource,
                        const struct source_rows *rows);

/* Before a call that reads what is bound. */
void changes_before_draw(struct recorder *recorder);

/* After a call that may have written to the resource. */
void changes_overwritten(struct object *resource);
