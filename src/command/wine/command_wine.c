/* SPDX-License-Identifier: MIT */

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "command/command.h"
#include "command/wine/payload.h"
#include "command/wine/programs.h"
#include "command/wine/receipt.h"

enum action {
   ACTION_INSTALL,
   ACTION_REMOVE,
};

struct contents {
   void *data;
   size_t size_B;
};

/* Wine ignores case, so the user's D3D11.DLL is in the way of our d3d11.dll. */
static bool
check_room(const struct receipt *receipt, struct error *error)
{
   DIR *folder = opendir(receipt->folder);
   bool clear = true;

   if (!folder)
      return error_set(error, "%s: %s", receipt->folder, strerror(errno));

   for (const struct dirent *entry; clear && (entry = readdir(folder));) {
      for (unsigned i = 0; i < PAYLOAD_COUNT; i++) {
         if (strcasecmp(entry->d_name, payload_name(i)) == 0 &&
             receipt_owner(receipt, entry->d_name) == RECEIPT_USER)
            clear =
               error_set(error, "%s/%s is not Weft's, so nothing was installed; move it away first",
                         receipt->folder, entry->d_name);
      }
   }
   closedir(folder);
   return clear;
}

/* Meanwhile the receipt lists both the old and the new, so an interruption strands neither. */
static bool
write_files(struct receipt *receipt, const struct contents *files, struct error *error)
{
   struct receipt final = *receipt;
   char path[PATH_MAX];

   receipt_clear(&final);
   for (unsigned i = 0; i < PAYLOAD_COUNT; i++) {
      if (!receipt_add(receipt, payload_name(i), files[i].data, files[i].size_B, error) ||
          !receipt_add(&final, payload_name(i), files[i].data, files[i].size_B, error))
         return false;
   }
   if (!receipt_save(receipt, error))
      return false;

   for (unsigned i = 0; i < PAYLOAD_COUNT; i++) {
      if (!path_join(path, receipt->folder, payload_name(i), error) ||
          !file_write(path, files[i].data, files[i].size_B, error))
         return false;
   }
   return receipt_save(&final, error);
}

static bool
remove_files(const struct receipt *receipt, struct error *error)
{
   char path[PATH_MAX];

   for (unsigned i = PAYLOAD_COUNT; i--;) {
      const enum receipt_owner owner = receipt_owner(receipt, payload_name(i));

      if (!path_join(path, receipt->folder, payload_name(i), error))
         return false;
      if (owner == RECEIPT_USER)
         fprintf(stderr, "weft wine: %s is not the file that was installed, so it stays\n",
                 payload_name(i));
      if (owner == RECEIPT_WEFT && unlink(path))
         return error_set(error, "%s: %s", path, strerror(errno));
   }
   return unlink(receipt->path) == 0 || error_set(error, "%s: %s", receipt->path, strerror(errno));
}

static bool
install(struct receipt *receipt, struct error *error)
{
   struct contents files[PAYLOAD_COUNT] = {0};
   bool done = programs_check(receipt->folder, error) && check_room(receipt, error);
   struct error ignored;

   for (unsigned i = 0; done && i < PAYLOAD_COUNT; i++) {
      files[i].data = payload_read(i, &files[i].size_B, error);
      done = files[i].data;
   }
   if (done) {
      done = write_files(receipt, files, error);
      if (!done && !receipt->exists)
         remove_files(receipt, &ignored);
   }
   for (unsigned i = 0; i < PAYLOAD_COUNT; i++)
      free(files[i].data);

   if (done)
      printf("64-bit programs in %s now use Weft under Wine\n", receipt->folder);
   return done;
}

static bool
uninstall(const struct receipt *receipt, struct error *error)
{
   if (receipt->exists && !remove_files(receipt, error))
      return false;
   printf("Weft is %s installed in %s\n", receipt->exists ? "no longer" : "not", receipt->folder);
   return true;
}

static int
run(const struct arguments *arguments, struct error *error)
{
   static const struct name actions[] = {
      {"install", ACTION_INSTALL}, {"remove", ACTION_REMOVE}, {0}};
   const char *path = arguments->operands[1];
   struct receipt receipt;
   uint32_t action;

   if (!name_parse(actions, "action", arguments->operands[0], &action, error))
      return COMMAND_ERROR;

   DIR *folder = opendir(path);

   if (!folder)
      return command_status(error_set(error, "%s: %s%s", path, strerror(errno),
                                      errno == ENOTDIR ? "; name the program's folder" : ""));
   closedir(folder);

   if (!receipt_load(&receipt, path, error))
      return COMMAND_ERROR;
   return command_status(action == ACTION_INSTALL ? install(&receipt, error)
                                                  : uninstall(&receipt, error));
}

const struct command command_wine = {
   .name = "wine",
   .usage = "install|remove FOLDER",
   .summary = "put Weft's DLLs beside a Windows program, or take them away",
   .description =
      "After 'install', the 64-bit Windows programs in the folder use Weft for Direct3D 9, 10\n"
      "and 11 under Wine. Run it again to update them. 'remove' takes away what was installed.\n"
      "Neither touches a file that you brought or changed.\n",
   .example = "wine install ~/games/demo",
   .min_operands = 2,
   .max_operands = 2,
   .run = run,
};
