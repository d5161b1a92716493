/* SPDX-License-Identifier: MIT */

/* How each call crosses the bridge, where the headers cannot say it. */

#pragma once

#include "bridge/program/mapping.h"

struct habit {
   const struct facts_rule *facts;
   bool is_size; /* of private memory, which here holds a proxy */
   bool waits;   /* for the answer; otherwise the call succeeds, and its error comes late */
   bool draws;   /* so reads what is mapped */
   bool presents;
   bool closes;        /* the adapter, and so the channel */
   bool overwrites;    /* the resources that it names */
   bool reads_mirrors; /* of the resources that it names */
   void (*read_map)(void *arguments, struct map_request *request);
   bool (*end_map)(void *arguments);
};

/* Indexed like schema_calls, once habits_init() has returned. */
extern struct habit habits[SCHEMA_CALL_COUNT];

void habits_init(void);
