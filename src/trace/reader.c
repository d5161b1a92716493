/* SPDX-License-Identifier: MIT */

#include "trace/reader.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "shader/text.h"
#include "trace/format.h"
#include "util/ralloc.h"

bool
reader_check_version(uint64_t version, struct error *error)
{
   if (version > FORMAT_VERSION) {
      return error_set(error,
                       "the trace has format version %" PRIu64 ", and Weft %s reads up to "
                       "version %u",
                       version, WEFT_VERSION, FORMAT_VERSION);
   }
   return version || error_set(error, "there is no format version 0");
}

/* Other data is loaded only if its call needs just that much, but a shader states its own size. */
unsigned
reader_bytes_limit_B(const struct schema_member *member)
{
   return member->flags & SCHEMA_SHADER ? SHADER_MAX_CODE_BYTES : FORMAT_MAX_BYTES_B;
}

bool
reader_check_bytes(uint64_t size_B, unsigned limit_B, struct error *error)
{
   return size_B <= limit_B ||
          error_set(error, "it holds more than the limit of %u bytes", limit_B);
}

static bool
is_binary(FILE *stream)
{
   char magic[sizeof(FORMAT_MAGIC) - 1];
   bool binary =
      fread(magic, sizeof(magic), 1, stream) && !memcmp(magic, FORMAT_MAGIC, sizeof(magic));

   fseeko(stream, 0, SEEK_SET);
   return binary;
}

struct reader *
reader_open_stream(FILE *stream, struct error *error)
{
   fseeko(stream, 0, SEEK_END);

   uint64_t size_B = ftello(stream);

   fseeko(stream, 0, SEEK_SET);

   struct reader *reader = is_binary(stream) ? reader_open_binary(stream, size_B, error)
                                             : reader_open_text(stream, error);

   if (!reader) {
      fclose(stream);
      return NULL;
   }
   reader->size_B = size_B;
   reader->call.reader = reader;
   return reader;
}

struct reader *
reader_open(const char *path, struct error *error)
{
   struct stat status;

   if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
      error_set(error, "a trace must be a regular file");
      return NULL;
   }

   FILE *stream = fopen(path, "rbe");

   if (!stream) {
      error_set(error, "%s", strerror(errno));
      return NULL;
   }
   return reader_open_stream(stream, error);
}

void
reader_close(struct reader *reader)
{
   if (!reader)
      return;
   ralloc_free(reader->call.memory);
   fclose(reader->stream);
   reader->close(reader);
}

bool
reader_next(struct reader *reader, struct call **call, struct error *error)
{
   if (!call_reset(&reader->call, error))
      return false;

   reader->call.number = reader->calls;
   reader->call.arguments.kind = VALUE_STRUCT;
   if (!reader->next(reader, error))
      return call_blame(&reader->call, error);

   *call = reader->call.schema ? &reader->call : NULL;
   reader->calls += *call != NULL;
   return true;
}
