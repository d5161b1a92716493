/* SPDX-License-Identifier: MIT */

/* What weft_last_error() and weft_last_result() give, for each thread. */

#pragma once

#include "base/error.h"
#include "message/message.h"
#include "weft/weft.h"

/* Makes the message the calling thread's last error, and delivers it. */
void last_error_deliver(const struct message *message);

/* The same for a failure of the weft_ API. Returns false. */
bool last_error_set(HRESULT result, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The same for an error, with E_OUTOFMEMORY in place of the result if that is its cause. */
bool last_error_set_from(HRESULT result, const struct error *error);

/* For an entry of the driver's that has failed without naming its cause. */
bool last_error_set_entry(HRESULT result, const char *name);

/* How many failures this thread has had; a call that returns nothing has failed if it grows. */
unsigned last_error_count(void);

/* The same question for a busy path. While no thread fails these touch no thread's own storage,
 * which is slow in a DLL.
 */
uint64_t last_error_mark(void);
bool last_error_is_after(uint64_t mark);
