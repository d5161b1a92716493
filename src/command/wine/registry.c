/* SPDX-License-Identifier: MIT */

#include "command/wine/registry.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "command/wine/path.h"
#include "command/wine/wine.h"

#define KEY            "HKEY_CURRENT_USER\\Software\\Wine\\DllOverrides"
#define SAVED_KEY      "\n[Software\\\\Wine\\\\DllOverrides]"
#define SAVED_PROGRAMS "\n[Software\\\\Wine\\\\AppDefaults\\\\"
#define REGISTRY_MAX_B ((size_t)1 << 30)

/* What a value's line starts with. */
struct start {
   char text[32];
   int length;
};

static struct start
start_of(unsigned index)
{
   struct start start;

   start.length = snprintf(start.text, sizeof(start.text), "\"%s%s\"=", index % 2 ? "*" : "",
                           payload_libraries[index / 2]);
   return start;
}

/* Returns OVERRIDE_COUNT for a line of anything else. */
static unsigned
index_of(const char *line)
{
   unsigned index = 0;

   while (index < OVERRIDE_COUNT &&
          strncasecmp(line, start_of(index).text, start_of(index).length) != 0)
      index++;
   return index;
}

static const char *
next_line(const char *line)
{
   const char *end = strchrnul(line, '\n');

   return *end ? end + 1 : end;
}

/* A blank line follows each key's last value. */
static bool
ends_key(const char *line)
{
   return strchr("[\r\n", *line);
}

void
overrides_parse(struct overrides *overrides, const char *text)
{
   for (unsigned i = 0; i < OVERRIDE_COUNT; i++)
      snprintf(overrides->values[i], sizeof(overrides->values[i]), OVERRIDE_ABSENT);

   for (const char *line = text; !ends_key(line); line = next_line(line)) {
      const unsigned index = index_of(line);

      if (index < OVERRIDE_COUNT) {
         const char *value = line + start_of(index).length;

         snprintf(overrides->values[index], sizeof(overrides->values[index]), "%.*s",
                  (int)strcspn(value, "\r\n"), value);
      }
   }
}

void
overrides_print(const struct overrides *overrides, FILE *stream)
{
   for (unsigned i = 0; i < OVERRIDE_COUNT; i++)
      fprintf(stream, "%s%s\n", start_of(i).text, overrides->values[i]);
}

/* The first line after the key's name, or NULL. */
static const char *
values_of(const char *text, const char *key)
{
   const char *found = strcasestr(text, key);

   return found ? next_line(found + 1) : NULL;
}

static char *
read_saved(const char *prefix, char path[PATH_MAX], struct error *error)
{
   size_t size_B;

   return path_join(path, prefix, "user.reg", error)
             ? file_read(path, REGISTRY_MAX_B, &size_B, error)
             : NULL;
}

/* A running server holds the registry in memory, and takes .reg files, which lie in C:\. */
struct exchange {
   char wine[PATH_MAX], path[PATH_MAX], windows_path[64];
};

static bool
exchange_init(struct exchange *exchange, const char *prefix, pid_t server, struct error *error)
{
   char drive[PATH_MAX];

   if (!wine_server_command(server, exchange->wine, error) ||
       !path_join(drive, prefix, "drive_c", error) || !path_temporary(exchange->path, drive, error))
      return false;
   path_sweep(drive);
   snprintf(exchange->windows_path, sizeof(exchange->windows_path), "C:\\%s",
            strrchr(exchange->path, '/') + 1);
   return true;
}

static bool
blame_server(struct error *error)
{
   return error_prefix(error, "end the prefix's programs with 'wineserver -k' and try again");
}

static char *
read_from_server(const char *prefix, pid_t server, struct error *error)
{
   struct exchange with;
   size_t size_B;

   /* The parent key is always there. */
   if (!exchange_init(&with, prefix, server, error) ||
       !wine_run_tool(prefix,
                      (const char *[]){with.wine, "reg", "export", "HKCU\\Software\\Wine",
                                       with.windows_path, "/y", NULL},
                      error)) {
      blame_server(error);
      return NULL;
   }

   char *text = file_read(with.path, REGISTRY_MAX_B, &size_B, error);

   unlink(with.path);
   if (!text)
      return NULL;

   /* It is UTF-16, and all that matters in it is ASCII. */
   for (size_t i = 0; i < size_B / 2; i++)
      text[i] = text[2 * i + 1] ? '?' : text[2 * i];
   text[size_B / 2] = '\0';
   return text;
}

bool
overrides_read(struct overrides *overrides, const char *prefix, struct error *error)
{
   const pid_t server = wine_server_find(prefix);
   char path[PATH_MAX];
   char *text = server ? read_from_server(prefix, server, error) : read_saved(prefix, path, error);

   if (!text)
      return false;

   const char *values = values_of(text, server ? "\n[" KEY "]" : SAVED_KEY);

   overrides_parse(overrides, values ? values : "");
   free(text);
   return true;
}

static void
print_unless_absent(const struct overrides *overrides, unsigned index, const char *start,
                    FILE *stream)
{
   if (strcmp(overrides->values[index], OVERRIDE_ABSENT) != 0)
      fprintf(stream, "%.*s%s\n", start_of(index).length, start, overrides->values[index]);
}

/* A value keeps its place, so that writing the old ones gives back the old file. */
static void
print_edited(const struct overrides *overrides, const char *text, FILE *stream)
{
   const char *line = values_of(text, SAVED_KEY);
   bool printed[OVERRIDE_COUNT] = {0};

   if (line) {
      fwrite(text, 1, line - text, stream);
   } else {
      fprintf(stream, "%s" SAVED_KEY "\n", text);
      line = "";
   }
   for (; !ends_key(line); line = next_line(line)) {
      const unsigned index = index_of(line);

      if (index < OVERRIDE_COUNT) {
         print_unless_absent(overrides, index, line, stream);
         printed[index] = true;
      } else {
         fwrite(line, 1, next_line(line) - line, stream);
      }
   }
   for (unsigned i = 0; i < OVERRIDE_COUNT; i++) {
      if (!printed[i])
         print_unless_absent(overrides, i, start_of(i).text, stream);
   }
   fputs(line, stream);
}

static bool
write_saved(const struct overrides *overrides, const char *prefix, struct error *error)
{
   struct file_output output;
   char path[PATH_MAX];
   char *text = read_saved(prefix, path, error);
   const bool opened = text && file_output_open(&output, path, error);

   if (opened)
      print_edited(overrides, text, output.stream);
   free(text);
   return opened && file_output_commit(&output, error);
}

static bool
write_to_server(const struct overrides *overrides, const char *prefix, pid_t server,
                struct error *error)
{
   struct file_output output;
   struct exchange with;

   if (!exchange_init(&with, prefix, server, error) || !file_output_open(&output, with.path, error))
      return false;
   fputs("REGEDIT4\n\n[" KEY "]\n", output.stream);
   overrides_print(overrides, output.stream);

   const bool done =
      file_output_commit(&output, error) &&
      wine_run_tool(prefix, (const char *[]){with.wine, "reg", "import", with.windows_path, NULL},
                    error);

   unlink(with.path);
   return done;
}

/* A server saves over the file, unless it is killed first, so both are told. */
bool
overrides_write(const struct overrides *overrides, const char *prefix, struct error *error)
{
   const pid_t server = wine_server_find(prefix);

   /* One that has just ended has saved the file, which is then all there is to change. */
   if (server && !write_to_server(overrides, prefix, server, error) && wine_server_find(prefix))
      return blame_server(error);
   return (server && !path_exists(prefix, "user.reg")) || write_saved(overrides, prefix, error);
}

void
overrides_warn_of_exceptions(const char *prefix)
{
   char path[PATH_MAX];
   struct error ignored;
   char *text = read_saved(prefix, path, &ignored);

   for (const char *key = text; key && (key = strcasestr(key, SAVED_PROGRAMS));) {
      const char *program = key += strlen(SAVED_PROGRAMS);
      const int length = strcspn(program, "\\]\n");
      static const char ending[] = "\\\\DllOverrides]";
      struct overrides own;

      if (strncasecmp(program + length, ending, strlen(ending)) != 0)
         continue;
      overrides_parse(&own, next_line(program));
      for (unsigned i = 0; i < OVERRIDE_COUNT; i++) {
         if (strncasecmp(own.values[i], "\"b", 2) == 0)
            fprintf(stderr,
                    "weft wine: %.*s has its own override for %s, and will get Wine's Direct3D "
                    "until you take that away in winecfg\n",
                    length, program, payload_libraries[i / 2]);
      }
   }
   free(text);
}
