/* SPDX-License-Identifier: MIT */

/* Keeps what is written to standard error. */

#pragma once

#include <sys/mman.h>
#include <unistd.h>

static int captured, real_error = -1;

static inline void
capture_begin(void)
{
   captured = memfd_create("messages", 0);
   real_error = dup(STDERR_FILENO);
   dup2(captured, STDERR_FILENO);
}

/* The text lasts until the next call. */
static inline const char *
capture_end(void)
{
   static char text[1 << 16];
   const ssize_t size_B = pread(captured, text, sizeof(text) - 1, 0);

   text[size_B > 0 ? size_B : 0] = '\0';
   dup2(real_error, STDERR_FILENO);
   close(real_error);
   close(captured);
   real_error = -1;
   return text;
}
