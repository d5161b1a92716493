/* SPDX-License-Identifier: MIT */
/*
 * Follows a trace call by call, and knows its objects and each device's state. A live inspector
 * also replays the calls, and so can read resources back (contents.h).
 *
 *    while (inspector_next(inspector, error) && inspector->call &&
 *           inspector_make(inspector, error))
 */
#pragma once

#include "inspect/item.h"
#include "inspect/settings.h"
#include "trace/reader.h"
#include "weft/weft.h"

#define INSPECTOR_MAX_EVENTS 64
#define INSPECTOR_TARGETS    8
/* The slot of the depth buffer, after the colour targets. */
#define INSPECTOR_DEPTH INSPECTOR_TARGETS

enum role {
   ROLE_NONE,
   ROLE_UPLOAD, /* the CPU writes a resource */
   ROLE_CLEAR,
   ROLE_COPY,
   ROLE_DRAW,
   ROLE_DISPATCH,
   ROLE_PRESENT,
   /* The program's annotations. inspector->label has the text. */
   ROLE_BEGIN_EVENT,
   ROLE_END_EVENT,
   ROLE_MARKER,
};

struct inspector {
   struct reader *reader;
   struct replay *replay; /* NULL unless it is live */

   uint64_t end;         /* a call that is taken for the trace's cut, or 0 */
   uint64_t failed_call; /* the one that could not be read or made, or 0 */

   /* The call in hand, which is NULL at the end. */
   struct call *call;
   enum role role;
   bool is_unmap;        /* what was written to a mapping may arrive only now */
   bool is_skipped;      /* it failed when it was captured */
   struct item *device;  /* or NULL */
   const char *label;    /* lasts as long as the call */
   uint64_t frame;       /* which a Present ends */
   uint64_t call_start;  /* the first of the calls just before it that bring its user memory */
   uint64_t frame_start; /* the frame's first call */

   /* The events that are open, outermost first. Deeper ones are only counted. */
   char *events[INSPECTOR_MAX_EVENTS];
   uint64_t event_calls[INSPECTOR_MAX_EVENTS];
   uint64_t event_depth;

   /* The last marker since an event or a frame began or ended, or NULL. */
   char *marker;
   uint64_t marker_call;

   struct hash_table_u64 *items;
   struct list_head adapters;
   struct call_rules *rules;
   struct weft_options options;
   uint64_t shared_id;
   bool has_presented, has_user_memory;
};

/* A ralloc context. Messages do not name the path. */
struct inspector *inspector_open(const char *path, bool is_live, struct error *error);
/* Takes the reader over, or the failure to open one. */
struct inspector *inspector_create(struct reader *reader, bool is_live, struct error *error);
void inspector_close(struct inspector *inspector);

/* Reads a call, which has no effect until it is made. */
bool inspector_next(struct inspector *inspector, struct error *error);
bool inspector_make(struct inspector *inspector, struct error *error);
/* Makes all calls before that one, and leaves it in hand. Fails with the trace's range. */
bool inspector_seek(struct inspector *inspector, uint64_t call, struct error *error);

struct item *inspector_find(const struct inspector *inspector, uint64_t id);
/* By "@ID" or by its name, in which letter case counts only between two. */
struct item *inspector_find_resource(const struct inspector *inspector, const char *text,
                                     struct error *error);

/* Of the device of the call in hand. The item is the first field's, unless it is destroyed. */
const struct setting *inspector_setting(const struct inspector *inspector, enum group group,
                                        enum stage stage, unsigned slot);
struct item *inspector_bound(const struct inspector *inspector, enum group group, enum stage stage,
                             unsigned slot);

static inline bool
inspector_is_d3d9(const struct item *device)
{
   return device->creation->name[3] == '9';
}

/* Part of a resource. A volume's slices count as layers, and a buffer has elements. */
struct view {
   struct item *resource; /* NULL if nothing is bound */
   uint32_t format;
   uint32_t level, levels, layer, layers;
   uint32_t first_element, elements, flags;
};

/* Takes a view, a whole resource or NULL. */
struct view inspector_view(const struct inspector *inspector, struct item *item);
struct view inspector_subresource(struct item *resource, uint32_t subresource);
/* Whether the first has the other's samples, and at least its width and height. */
bool inspector_covers(const struct view *view, const struct view *other);
struct view inspector_target(const struct inspector *inspector, unsigned slot);
/* The first colour target or, without one, the depth buffer. */
struct view inspector_picture(const struct inspector *inspector);

/* Tells of each part of a resource that the call in hand may write. */
void inspector_visit_written(const struct inspector *inspector,
                             void (*visit)(void *user, const struct view *view), void *user);
