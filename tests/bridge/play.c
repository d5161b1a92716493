/* SPDX-License-Identifier: MIT */

#include "play.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "bridge/driver/heap.h"
#include "bridge/driver/sharing.h"

/* The session refuses resources beyond this, which would only take time to clear. */
#define MEMORY_B (32u << 20)

static char *answer;

struct server *
bridge_start_server(void)
{
   static const struct weft_heap heap = {heap_allocate, heap_release};

   if (!answer && heap_init(&(struct error){0}) >= 0) {
      setrlimit(RLIMIT_RSS, &(struct rlimit){MEMORY_B, MEMORY_B});
      setenv("WEFT_TIMEOUT_MS", "200", false);
      weft_set_heap(&heap);
      answer = heap_allocate(BRIDGE_MIN_CHANNEL_B);
   }
   return answer ? server_create() : NULL;
}

bool
bridge_read_header(const uint8_t *messages, size_t size_B, struct bridge_header *header)
{
   if (size_B < sizeof(*header))
      return false;
   memcpy(header, messages, sizeof(*header));
   return header->size_B >= sizeof(*header) + header->padding_B && header->size_B <= size_B;
}

static bool
gives_file(unsigned operation)
{
   return operation == BRIDGE_EXPORT || operation == BRIDGE_CREATE_FILE ||
          operation == BRIDGE_FIND_FILE;
}

unsigned
bridge_play_some(struct server *server, const uint8_t *messages, size_t size_B,
                 bool (*is_wanted)(const struct bridge_header *header))
{
   struct bridge_header header;
   unsigned errors = 0, file_count = 0;
   int files[16];

   for (; bridge_read_header(messages, size_B, &header) && file_count < ARRAY_SIZE(files);
        messages += header.size_B, size_B -= header.size_B) {
      if (is_wanted && !is_wanted(&header))
         continue;

      /* In a block of its own, so that AddressSanitizer knows its bounds. */
      const size_t body_B = header.size_B - sizeof(header) - header.padding_B;
      void *body = memcpy(malloc(body_B + !body_B), messages + sizeof(header), body_B);

      server_handle(server, &header, body, body_B);
      if (gives_file(header.operation) && server->answer->returned > 0)
         files[file_count++] = (int)server->answer->returned;
      errors += header.waits ? server->answer->error_count : 0;
      if (header.waits)
         server_answer(server, answer, BRIDGE_MIN_CHANNEL_B);
      free(body);
   }
   while (file_count)
      sharing_close_file(files[--file_count], &(struct error){0});
   return errors;
}

unsigned
bridge_play(const uint8_t *messages, size_t size_B)
{
   struct server *server = bridge_start_server();
   const unsigned errors = server ? bridge_play_some(server, messages, size_B, NULL) : 1;

   server_destroy(server);
   return errors;
}
