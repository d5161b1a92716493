/* SPDX-License-Identifier: MIT */

/* A call's arguments as a message, in the form that bridge/protocol.h gives. */

#pragma once

#include "bridge/program/proxy.h"

/* A call names two at most, as a copy does. */
#define ENCODE_MAX_MIRRORS 2

/* The encoding of one call. */
struct walker {
   struct connection *connection;
   struct proxy *created;
   bool overwrites;    /* the resources that it names */
   bool reads_mirrors; /* of the resources that it names, and writes those that are no source */

   /* What the arguments turn out to hold. */
   struct proxy *destroyed;
   struct bridge_outputs outputs;
   struct {
      const struct mirror *mirror;
      bool is_written;
   } mirrors[ENCODE_MAX_MIRRORS];
   unsigned mirror_count;
};

/* Begins the message, and leaves it to be ended. The target may be NULL. */
void encode_call(struct walker *encoding, const struct schema_call *call,
                 const struct proxy *target, void *arguments);
