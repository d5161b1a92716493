/* SPDX-License-Identifier: MIT */

#include "hlsl/sources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "hlsl/path.h"
#include "hlsl/scan.h"
#include "shader/text.h"

/* Programs often count the zero byte that ends a string, and DOS editors end with Ctrl-Z. */
static char *
decode(const char *data, size_t size_B, struct error *error)
{
   char *text = malloc(size_B + 1);
   if (!text) {
      error_no_memory(error);
      return NULL;
   }

   if (size_B)
      memcpy(text, data, size_B);
   if (shader_text_is_utf16(text, size_B) && !shader_text_decode_utf16(&text, &size_B, error)) {
      free(text);
      return NULL;
   }
   if (size_B >= 4 && !text[0] != !text[1] && !text[2] != !text[3]) {
      error_set(error, "this looks like UTF-16 with no byte order mark; save it as UTF-8");
      free(text);
      return NULL;
   }
   text[size_B] = '\0';

   char *to = text;

   for (const char *from = text + (strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3);
        *from && *from != '\x1a'; from++) {
      if (*from != '\r')
         *to++ = *from;
      else if (from[1] != '\n')
         *to++ = '\n';
   }
   *to = '\0';
   return text;
}

static bool
has_pragma_once(const char *text)
{
   if (!strstr(text, "once"))
      return false;
   for (struct scan scan = {.end = text}; scan_next(&scan);) {
      if (scan.in_directive && scan_is(&scan, "#") && scan_next(&scan) &&
          scan_is(&scan, "pragma") && scan_next(&scan) && scan_is(&scan, "once"))
         return true;
   }
   return false;
}

/* vkd3d-shader ignores that pragma. An includer gives no path, so the text tells files apart. */
static void
apply_pragma_once(struct sources *sources, struct source *source)
{
   source->once = has_pragma_once(source->text);
   for (unsigned i = 0; source->once && i < sources->count; i++) {
      if (sources->items[i].once && !strcmp(sources->items[i].text, source->text)) {
         source->text[0] = '\0';
         source->once = false;
      }
   }
}

static bool
add(struct sources *sources, const char *name, const void *data, size_t size_B, struct error *error)
{
   const unsigned count = sources->count;

   if (size_B > HLSL_MAX_SOURCE_BYTES - sources->size_B)
      return error_set(error, "the source is larger than the limit of %u bytes",
                       HLSL_MAX_SOURCE_BYTES);

   /* The array is full whenever its count is a power of two. */
   if (!(count & (count - 1))) {
      void *grown = realloc(sources->items, (count ? 2 * count : 1) * sizeof(*sources->items));
      if (!grown)
         return error_no_memory(error);
      sources->items = grown;
   }

   struct source source = {.text = decode(data, size_B, error), .parent = sources->current};

   if (!source.text)
      return count ? error_prefix(error, "%s", name) : false;
   source.name = strdup(name);
   if (!source.name) {
      free(source.text);
      return error_no_memory(error);
   }

   apply_pragma_once(sources, &source);
   sources->size_B += *source.text ? size_B : 0;
   sources->current = count;
   sources->items[sources->count++] = source;
   return true;
}

struct search {
   const char *name;
   char path[PATH_MAX];
   bool found;
   struct error *error;
};

/* These return true to end the search, which an error does too. */
static bool
search_in(struct search *search, const char *folder)
{
   struct stat status;

   if (!path_resolve(folder, search->name, search->path, search->error))
      return true;
   search->found = !stat(search->path, &status) && !S_ISDIR(status.st_mode);
   return search->found;
}

static bool
search_listed(struct search *search, const struct sources *sources)
{
   for (const char *const *folder = sources->job->folders; *folder; folder++) {
      if (search_in(search, *folder))
         return true;
   }
   return false;
}

/* Like Microsoft's compilers: beside each file that is open, from the innermost. */
static bool
search_nearby(struct search *search, const struct sources *sources)
{
   for (unsigned i = sources->current;; i = sources->items[i].parent) {
      const char *name = sources->items[i].name;
      int length = strlen(name);
      char folder[PATH_MAX];

      while (length && !strchr("/\\", name[length - 1]))
         length--;
      snprintf(folder, sizeof(folder), "%.*s", length, name);
      if (search_in(search, folder))
         return true;
      if (!i)
         return false;
   }
}

static bool
include_file(struct sources *sources, const char *name, bool quoted, struct error *error)
{
   struct search search = {name, .error = error};
   size_t size_B;

   if (!(quoted && search_nearby(&search, sources)) && !search_listed(&search, sources) &&
       !(!quoted && search_nearby(&search, sources)) && !search_in(&search, ""))
      return error_set(error, "%s is not beside %s, in an include folder or in the current one",
                       name, sources->items[sources->current].name);

   void *data = search.found ? file_read(search.path, HLSL_MAX_SOURCE_BYTES, &size_B, error) : NULL;
   const bool added = data && add(sources, search.path, data, size_B, error);

   free(data);
   return added;
}

static bool
include(struct sources *sources, const char *name, bool quoted, struct error *error)
{
   const struct hlsl_includer *includer = &sources->job->includer;
   const void *data = NULL;
   size_t size_B = 0;

   if (sources->depth == HLSL_MAX_INCLUDE_DEPTH)
      return error_set(error, "includes nest deeper than %d; does %s include itself?",
                       HLSL_MAX_INCLUDE_DEPTH, name);
   if (sources->count > HLSL_MAX_INCLUDES)
      return error_set(error, "more than %d files are included", HLSL_MAX_INCLUDES);
   if (sources->job->folders)
      return include_file(sources, name, quoted, error);
   if (!includer->open)
      return error_set(error,
                       "#include needs an ID3DInclude, or D3D_COMPILE_STANDARD_FILE_INCLUDE");

   if (!includer->open(includer->user, name, quoted, sources->items[sources->current].given, &data,
                       &size_B))
      return error_set(error, "the program's ID3DInclude did not open %s", name);
   if (!add(sources, name, data, data ? size_B : 0, error)) {
      includer->close(includer->user, data);
      return false;
   }
   sources->items[sources->current].given = data;
   return true;
}

static int
open_include(const char *name, bool quoted, const char *parent, void *user, struct vkd3d_code *code)
{
   struct sources *sources = user;

   sources->failed = sources->failed || !include(sources, name, quoted, &sources->error);
   if (sources->failed)
      return VKD3D_FAILED;

   const char *text = sources->items[sources->current].text;

   sources->depth++;
   *code = (struct vkd3d_code){text, strlen(text)};
   return 0;
}

static void
close_include(const struct vkd3d_code *code, void *user)
{
   struct sources *sources = user;
   const struct hlsl_includer *includer = &sources->job->includer;
   const struct source *source = &sources->items[sources->current];

   if (includer->open)
      includer->close(includer->user, source->given);
   sources->current = source->parent;
   sources->depth--;
}

bool
sources_init(struct sources *sources, const struct hlsl_job *job, struct error *error)
{
   *sources = (struct sources){job};
   return add(sources, job->name, job->data, job->size_B, error);
}

void
sources_finish(struct sources *sources)
{
   for (unsigned i = 0; i < sources->count; i++) {
      free(sources->items[i].name);
      free(sources->items[i].text);
   }
   free(sources->items);
}

struct vkd3d_preprocess_info
sources_preprocess_info(struct sources *sources)
{
   struct vkd3d_preprocess_info info = {
      .type = VKD3D_PREPROCESS_INFO,
      .macros = sources->job->macros,
      .open = open_include,
      .close = close_include,
      .user = sources,
   };

   while (info.macros && info.macros[info.macro_count].name)
      info.macro_count++;
   return info;
}

struct vkd3d_compile_info
sources_compile_info(const struct sources *sources, const struct vkd3d_preprocess_info *preprocess)
{
   return (struct vkd3d_compile_info){
      .type = VKD3D_COMPILE_INFO,
      .next = preprocess,
      .source = {sources->items[0].text, strlen(sources->items[0].text)},
      .source_type = VKD3D_SOURCE_HLSL,
      .log_level = VKD3D_LOG_INFO,
      .source_name = sources->items[0].name,
   };
}
