/* SPDX-License-Identifier: MIT */

/*
 * Strict mode, which reports what is undefined or differs between GPUs; docs/strict.md lists it. It
 * sees draws, dispatches, clears, copies and blits by itself. The drivers tell it the rest by these
 * calls, and only if their context has a struct strict. Boxes are as in umd/gallium/resource.h.
 */

#pragma once

#include <stdbool.h>
#include <stddef.h>

struct pipe_box;
struct pipe_context;
struct pipe_resource;
struct strict;

/* Why a part of a resource is undefined. */
enum strict_cause {
   STRICT_NEVER_WRITTEN,
   STRICT_DISCARDED,
   STRICT_PRESENTED, /* by a swap effect that discards */
   STRICT_DRAWN_TO,  /* it stands in for a target of the draw that reads it */
};

/* NULL outside strict mode, and for a context that is not the stages'. */
struct strict *strict_of(struct pipe_context *pipe);

/* Starts a new resource as never written. Others count as written. Fails for lack of memory. */
bool strict_track(struct strict *strict, struct pipe_resource *resource);

/* The same for a buffer that will be mapped without waiting, by the call of that name. */
bool strict_track_uses(struct strict *strict, struct pipe_resource *buffer, const char *call);

/* The buffer is larger than the program's, which has this size. */
void strict_hide_end(struct pipe_resource *buffer, size_t size_B);

/* The program's name for a resource, in UTF-8. Without memory it stays unnamed. */
void strict_set_name(struct strict *strict, struct pipe_resource *resource, const char *text,
                     size_t size_B);
void strict_share_name(struct strict *strict, struct pipe_resource *copy,
                       struct pipe_resource *resource);

/* For the whole process: mappings will get only the bytes that have changed. */
void strict_expect_replay(void);

/* A copy of a texture in another format is defined wherever that is. */
void strict_share_marks(struct pipe_resource *copy, struct pipe_resource *texture);

/* Before each draw and dispatch. A name of a call must last. */
void strict_name_call(struct strict *strict, const char *call);

/* The box may be NULL for the whole level. */
void strict_discard(struct strict *strict, struct pipe_resource *resource, unsigned level,
                    const struct pipe_box *box, enum strict_cause cause);
void strict_note_copy(struct strict *strict, struct pipe_resource *to, unsigned to_level,
                      const struct pipe_box *to_box, struct pipe_resource *from,
                      unsigned from_level, const struct pipe_box *from_box);

/* With PIPE_MAP_READ: the program does not learn from this that earlier draws are done. */
#define STRICT_MAP_TO_PRESENT PIPE_MAP_DRV_PRV

/*
 * After any mapping has been made, with Gallium's usage. All that it may write counts as written,
 * unless it discards or does not wait, and is not persistent.
 */
void strict_note_map(struct strict *strict, struct pipe_resource *resource, unsigned level,
                     const struct pipe_box *box, unsigned usage);
void strict_note_unmap(struct strict *strict, struct pipe_resource *resource);

/* Which bytes the CPU looks at is not known, so this reports only a box that is all undefined. */
void strict_check_read(struct strict *strict, const char *call, struct pipe_resource *resource,
                       unsigned level, const struct pipe_box *box);

/* If all of the frame shows, this reports any pixel that is undefined. */
void strict_check_frame(struct strict *strict, struct pipe_resource *resource, unsigned level,
                        const struct pipe_box *box, bool shows_all);

/* Once for each Present of the program's. */
void strict_end_frame(struct strict *strict);

/* From any thread: each finding that has been published, once and in their order. */
bool strict_take_finding(struct strict *strict, unsigned *severity, unsigned *category, char *text,
                         size_t size_B);
