/* SPDX-License-Identifier: MIT */

#include "play.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "bridge/driver/heap.h"
#include "bridge/driver/server.h"
#include "bridge/driver/sharing.h"

/* The session refuses resources beyond this, which would only take time to clear. */
#define MEMORY_B (32u << 20)

static char *
set_up(void)
{
   static const struct weft_heap heap = {heap_allocate, heap_release};
   static char *answer;

   if (!answer && heap_init(&(struct error){0}) >= 0) {
      setrlimit(RLIMIT_RSS, &(struct rlimit){MEMORY_B, MEMORY_B});
      setenv("WEFT_TIMEOUT_MS", "200", false);
      weft_set_heap(&heap);
      answer = heap_allocate(BRIDGE_MIN_CHANNEL_B);
   }
   return answer;
}

static bool
gives_file(unsigned operation)
{
   return operation == BRIDGE_EXPORT || operation == BRIDGE_CREATE_FILE ||
          operation == BRIDGE_FIND_FILE;
}

unsigned
bridge_play(const uint8_t *messages, size_t size_B)
{
   char *memory = set_up();
   struct server *server = memory ? server_create() : NULL;
   struct bridge_header header;
   unsigned errors = !server;
   int files[16];
   unsigned file_count = 0;

   for (; server && size_B >= sizeof(header) && file_count < ARRAY_SIZE(files);
        messages += header.size_B, size_B -= header.size_B) {
      memcpy(&header, messages, sizeof(header));
      if (header.size_B < sizeof(header) + header.padding_B || header.size_B > size_B)
         break;

      /* In a block of its own, so that AddressSanitizer knows its bounds. */
      const size_t body_B = header.size_B - sizeof(header) - header.padding_B;
      void *body = memcpy(malloc(body_B + !body_B), messages + sizeof(header), body_B);

      server_handle(server, &header, body, body_B);
      if (gives_file(header.operation) && server->answer->returned > 0)
         files[file_count++] = (int)server->answer->returned;
      errors += header.waits ? server->answer->error_count : 0;
      if (header.waits)
         server_answer(server, memory, BRIDGE_MIN_CHANNEL_B);
      free(body);
   }
   while (file_count)
      sharing_close_file(files[--file_count], &(struct error){0});
   server_destroy(server);
   return errors;
}
