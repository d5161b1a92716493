/* SPDX-License-Identifier: MIT */

/*
 * The bridge's decoder, on one message at a time. Making a device for each input would leave time
 * for few, so they go to servers that already have the objects of RECORDS, and that last for many
 * inputs.
 */

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "bridge/play.h"
#include "fuzz.h"

#define INPUTS_FOR_EACH_SERVER 2000

static const char *const records[] = {RECORDS};
static struct server *servers[ARRAY_SIZE(records)];

static bool
has_flag(const struct bridge_header *header, unsigned flag)
{
   return header->operation < SCHEMA_CALL_COUNT &&
          schema_calls[header->operation].arguments->flags & flag;
}

static bool
creates(const struct bridge_header *header)
{
   return has_flag(header, SCHEMA_CREATES);
}

/* Later inputs need the devices. */
static bool
keeps_devices(const struct bridge_header *header)
{
   return !has_flag(header, SCHEMA_DESTROYS) ||
          !name_matches("*.DestroyDevice *.CloseAdapter", schema_calls[header->operation].name);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_B)
{
   static unsigned inputs;

   /* LeakSanitizer takes the open cache of a live device for a leak. */
   if (!inputs)
      setenv("MESA_SHADER_CACHE_DISABLE", "true", true);

   for (unsigned i = 0; i < ARRAY_SIZE(records); i++) {
      if (inputs % INPUTS_FOR_EACH_SERVER == 0) {
         size_t record_B;
         uint8_t *record = file_read(records[i], 1 << 20, &record_B, &(struct error){0});

         server_destroy(servers[i]);
         servers[i] = bridge_start_server();
         if (!record || !servers[i])
            abort();
         bridge_play_some(servers[i], record, record_B, creates);
         free(record);
      }
      bridge_play_some(servers[i], data, size_B, keeps_devices);
   }
   inputs++;
   return 0;
}

/* Keeps one message of the input, and changes its body or the call that it is for. */
size_t
LLVMFuzzerCustomMutator(uint8_t *data, size_t size_B, size_t max_B, unsigned seed)
{
   struct bridge_header header = {0}, next;
   size_t chosen_B = 0, count = 0;

   for (size_t at_B = 0; bridge_read_header(data + at_B, size_B - at_B, &next);
        at_B += next.size_B) {
      if (rand_r(&seed) % ++count == 0) {
         header = next;
         chosen_B = at_B;
      }
   }

   size_t body_B = count ? header.size_B - sizeof(header) - header.padding_B : 0;
   uint8_t *body = memmove(data + sizeof(header), data + chosen_B + sizeof(header), body_B);

   if (rand_r(&seed) % 8 == 0) {
      const unsigned operation = rand_r(&seed) % (SCHEMA_CALL_COUNT + 32);

      header.operation = operation < SCHEMA_CALL_COUNT ? operation : BRIDGE_PART + operation % 16;
      header.waits = rand_r(&seed) % 2;
      memset(body + body_B, 0, MIN2(64, max_B - sizeof(header) - body_B));
      body_B = MIN2(body_B + 64, MIN2(max_B - sizeof(header), 4096));
   } else if (count == 1 || rand_r(&seed) % 2) {
      body_B = LLVMFuzzerMutate(body, body_B, MIN2(max_B - sizeof(header), body_B + 64));
   }
   header.size_B = sizeof(header) + body_B;
   header.padding_B = 0;
   memcpy(data, &header, sizeof(header));
   return header.size_B;
}
