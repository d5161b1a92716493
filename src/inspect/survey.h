/* SPDX-License-Identifier: MIT */
/* Finds, without the driver, the calls that a frame's or a call's number stands for. */
#pragma once

#include "inspect/inspector.h"

#define SURVEY_NONE UINT64_MAX

/*
 * With neither number: the last frame or, if nothing was presented or the trace is cut after it,
 * the last call that draws, as for weft replay -o.
 */
struct moment {
   uint64_t frame, call;
   uint64_t end; /* as an inspector's */
};

/* The calls of that frame, up to the one that was asked for. */
struct survey {
   uint64_t frame, first_call, last_call;
   uint64_t failed_call; /* as an inspector's; this is set whatever the outcome */
};

/* Fails with the range that the trace has. */
bool survey_run(const char *path, struct moment moment, struct survey *survey, struct error *error);

/* The same, with a look at each call that may be the last. A pending one is in no whole frame. */
bool survey_visit(const char *path, struct moment moment, struct survey *survey,
                  void (*visit)(void *user, const struct inspector *inspector, bool is_pending),
                  void *user, struct error *error);
