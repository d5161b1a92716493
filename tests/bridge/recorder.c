/* SPDX-License-Identifier: MIT */

/* Linked into weft-bridge, this writes the first messages to WEFT_TEST_RECORD, as seeds for
 * fuzzing. */

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "bridge/driver/server.h"

#define MAX_BODY_B   2048
#define MAX_RECORD_B (24 << 10)

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
__typeof__(server_handle) __real_server_handle, __wrap_server_handle;

void
__wrap_server_handle(struct server *server, const struct bridge_header *header, const void *body,
                     size_t body_B)
{
   static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

   pthread_mutex_lock(&lock);

   FILE *file = fopen(getenv("WEFT_TEST_RECORD"), "ab");

   if (file && body_B <= MAX_BODY_B && ftell(file) < MAX_RECORD_B) {
      fwrite(header, sizeof(*header), 1, file);
      fwrite(body, 1, header->size_B - sizeof(*header), file);
   }
   if (file)
      fclose(file);
   pthread_mutex_unlock(&lock);
   __real_server_handle(server, header, body, body_B);
}
/* NOLINTEND(bugprone-reserved-identifier) */
