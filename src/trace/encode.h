/* SPDX-License-Identifier: MIT */

/* A call's arguments, from the program's memory into a record. */

#pragma once

#include "trace/session.h"
#include "trace/writer.h"

/* The arrays and data of a call that failed may not exist, and are left out. */
void encode_call(struct writer *writer, struct session *session, const struct schema_call *call,
                 void *arguments, uint32_t thread, HRESULT result);
