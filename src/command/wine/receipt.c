/* SPDX-License-Identifier: MIT */

#include "command/wine/receipt.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "command/wine/path.h"
#include "command/wine/payload.h"
#include "util/mesa-sha1.h"

static const char heading[] =
   "# 'weft wine remove' takes these files away, unless they have changed.\n";

/* As sha1sum prints it. */
struct line {
   char text[SHA1_DIGEST_STRING_LENGTH + NAME_MAX + 3];
};

static struct line
describe(const char *name, const void *data, size_t size_B)
{
   unsigned char hash[SHA1_DIGEST_LENGTH];
   char digits[SHA1_DIGEST_STRING_LENGTH];
   struct line line;

   _mesa_sha1_compute(data, size_B, hash);
   _mesa_sha1_format(digits, hash);
   snprintf(line.text, sizeof(line.text), "%s  %s\n", digits, name);
   return line;
}

void
receipt_clear(struct receipt *receipt)
{
   memcpy(receipt->text, heading, sizeof(heading));
}

bool
receipt_load(struct receipt *receipt, const char *folder, struct error *error)
{
   struct stat status;
   size_t size_B;

   receipt->folder = folder;
   receipt_clear(receipt);
   if (!path_join(receipt->path, folder, RECEIPT_NAME, error))
      return false;

   receipt->exists = lstat(receipt->path, &status) == 0;
   if (!receipt->exists)
      return errno == ENOENT || path_fail(receipt->path, error);
   if (!S_ISREG(status.st_mode))
      return error_set(error, "%s is not Weft's; move it away first", receipt->path);

   char *text = file_read(receipt->path, sizeof(receipt->text) - 1, &size_B, error);

   if (!text)
      return false;
   memcpy(receipt->text, text, size_B + 1);
   free(text);
   return strncmp(receipt->text, heading, strlen(heading)) == 0 ||
          error_set(error, "%s is not Weft's; move it away first", receipt->path);
}

bool
receipt_add(struct receipt *receipt, const char *name, const void *data, size_t size_B,
            struct error *error)
{
   const struct line line = describe(name, data, size_B);
   const size_t used_B = strlen(receipt->text), line_B = strlen(line.text) + 1;

   if (strstr(receipt->text, line.text))
      return true;
   if (used_B + line_B > sizeof(receipt->text))
      return error_set(error, "%s is full; run 'weft wine remove' first", receipt->path);
   memcpy(receipt->text + used_B, line.text, line_B);
   return true;
}

bool
receipt_save(const struct receipt *receipt, struct error *error)
{
   return file_write(receipt->path, receipt->text, strlen(receipt->text), error);
}

enum receipt_owner
receipt_owner(const struct receipt *receipt, const char *name)
{
   char path[PATH_MAX];
   struct error ignored;
   struct stat status;
   size_t size_B;

   if (!path_join(path, receipt->folder, name, &ignored))
      return RECEIPT_USER;
   if (lstat(path, &status))
      return errno == ENOENT ? RECEIPT_ABSENT : RECEIPT_USER;

   void *data = S_ISREG(status.st_mode) ? file_read(path, PAYLOAD_MAX_B, &size_B, &ignored) : NULL;
   const bool listed = data && strstr(receipt->text, describe(name, data, size_B).text);

   free(data);
   return listed ? RECEIPT_WEFT : RECEIPT_USER;
}

bool
receipt_lists(const struct receipt *receipt, const char *name)
{
   struct line ending;

   snprintf(ending.text, sizeof(ending.text), "  %s\n", name);
   return strstr(receipt->text, ending.text);
}
