/* SPDX-License-Identifier: MIT */

/* The calls that create an object. The caller holds the channel's lock. */

#pragma once

#include "bridge/program/proxy.h"

#define CREATION_MAX_TABLES 2

struct creation {
   struct proxy *proxy;

   /* Within the arguments */
   const struct schema_member *member;
   void **handle;
   HANDLE runtime_handle;
   struct {
      const struct schema_type *type;
      void **functions;
   } tables[CREATION_MAX_TABLES];
   unsigned table_count;
};

/* Makes the proxy, and sends what has to go ahead of the call. Fails with the error reported. */
bool creation_begin(struct creation *creation, struct connection *connection,
                    const struct schema_call *call, void *arguments);

/* Gives the runtime the handle and the tables, or releases the proxy if the call has failed. */
void creation_finish(const struct creation *creation, const struct bridge_answer *answer);
