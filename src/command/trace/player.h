/* SPDX-License-Identifier: MIT */

/* Replaying one trace for the command: pictures, progress and timing. */

#pragma once

#include "command/trace/range.h"

#define PLAYER_ACCEPT_MESSAGE \
   "if today's read-backs are right, 'weft accept' writes them into the trace"

enum player_pictures {
   PLAYER_NO_PICTURES,
   PLAYER_LAST, /* the last frame or, if there is none or it is cut short, the last draw */
   PLAYER_FRAMES,
   PLAYER_DRAWS,
};

struct player_options {
   const char *trace;
   const char *display; /* or NULL */
   bool wait;           /* leave the last frame showing */
   bool check_read_backs;
   uint64_t last_call;
   unsigned loops; /* 0 replays once, without figures */

   enum player_pictures pictures;
   struct range range; /* of frames, or of the draws' calls */
   const char *output;
};

/* Returns the command's exit status. */
int player_run(const struct player_options *options, struct error *error);
