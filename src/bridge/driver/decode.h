/* SPDX-License-Identifier: MIT */

/* From a call's message to arguments that are safe to hand to the driver. */

#pragma once

#include "bridge/driver/server.h"
#include "trace/bind.h"

/* As bind_call(), and notes the call's outputs in the server. */
bool decode_call(struct server *server, const struct schema_call *call, struct cursor *cursor,
                 struct binding *binding, struct error *error);
