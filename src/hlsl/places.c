/* SPDX-License-Identifier: MIT */

#include "hlsl/places.h"

#include <stdlib.h>
#include <string.h>

#include "hlsl/scan.h"

/* An identifier, so that it passes the preprocessor: MARK, the source, '_', the offset, '_'. */
#define MARK "_WeftAt"

/* Gives the preprocessor the same files again, without asking the program for them twice. */
struct rerun {
   const struct sources *sources;
   bool marking;
   unsigned opened;
};

/* A mark before a parenthesis or a comma would hide a macro's call, or fill an empty argument. */
static char *
mark(const char *text, unsigned source, bool marking)
{
   struct buffer marked = {0};
   const char *copied = text;

   for (struct scan scan = {.end = text}; marking && scan_next(&scan);) {
      if (!scan.in_directive && !strchr("(),", *scan.start)) {
         buffer_append(&marked, copied, scan.start - copied);
         buffer_printf(&marked, " " MARK "%u_%td_ ", source, scan.start - text);
         copied = scan.start;
      }
   }
   buffer_append(&marked, copied, strlen(copied) + 1);
   if (!marked.failed)
      return marked.data;
   free(marked.data);
   return NULL;
}

static int
open_again(const char *name, bool quoted, const char *parent, void *user, struct vkd3d_code *code)
{
   struct rerun *rerun = user;
   const unsigned index = rerun->opened++;
   const char *text = index < rerun->sources->count
                         ? mark(rerun->sources->items[index].text, index, rerun->marking)
                         : NULL;

   *code = (struct vkd3d_code){text, text ? strlen(text) : 0};
   return text ? 0 : VKD3D_FAILED;
}

static void
close_again(const struct vkd3d_code *code, void *user)
{
   free((void *)code->data);
}

static bool
preprocess(const struct vkd3d *vkd3d, struct sources *sources, bool marking, struct buffer *output)
{
   struct rerun rerun = {sources, marking};
   struct vkd3d_preprocess_info files = sources_preprocess_info(sources);
   struct vkd3d_compile_info info = sources_compile_info(sources, &files);
   struct vkd3d_code text;

   files.open = open_again;
   files.close = close_again;
   files.user = &rerun;
   if (open_again(NULL, true, NULL, &rerun, &info.source) < 0)
      return false;

   const bool done = vkd3d->preprocess(&info, &text, NULL) >= 0;

   if (done) {
      output->size_bytes = 0;
      buffer_append(output, text.data, text.size_B);
      buffer_append(output, "", 1);
      vkd3d->free_code(&text);
   }
   close_again(&info.source, NULL);
   return done && !output->failed;
}

static bool
is_blank(char c)
{
   return c && strchr(" \t\n\v\f", c);
}

/* The last mark that has been passed, and the text since then. */
struct trail {
   unsigned long source, offset;
   const char *start, *end;
};

/*
 * Walks along both outputs, which should differ only in blanks and marks, to a character of the
 * plain one or to its end. Returns false where they part.
 */
static bool
follow(const struct places *places, const char *goal, struct trail *trail)
{
   const char *plain = places->plain.data, *marked = places->marked.data;

   *trail = (struct trail){.start = marked};
   for (;; plain++, marked++) {
      while (is_blank(*plain))
         plain++;
      while (is_blank(*marked) || (*marked == '_' && !strncmp(marked, MARK, strlen(MARK)))) {
         if (*marked == '_') {
            char *rest;

            trail->source = strtoul(marked + strlen(MARK), &rest, 10);
            trail->offset = strtoul(rest + (*rest == '_'), &rest, 10);
            marked = trail->start = rest + (*rest == '_');
         } else {
            marked++;
         }
      }
      trail->end = marked;
      if (*plain != *marked || !*plain || plain >= goal)
         return *plain == *marked;
   }
}

bool
places_init(struct places *places, const struct vkd3d *vkd3d, struct sources *sources)
{
   struct trail trail;

   places->sources = sources;

   /* A later version that passes #line on to its compiler needs no help. */
   if (!preprocess(vkd3d, sources, false, &places->plain) || strstr(places->plain.data, "\n#line "))
      return false;

   const char *end = (const char *)places->plain.data + places->plain.size_bytes;

   return preprocess(vkd3d, sources, true, &places->marked) && follow(places, end, &trail);
}

void
places_finish(struct places *places)
{
   free(places->plain.data);
   free(places->marked.data);
}

/* The compiler does not count the end of a pragma's line as one. */
static const char *
find_in_plain(const char *text, const struct place *place)
{
   for (unsigned line = 1; line < place->line && *text;) {
      line += strncmp(text, "#pragma", 7) != 0;
      text = strchrnul(text, '\n');
      text += *text == '\n';
   }
   return text + strnlen(text, place->column ? place->column - 1 : 0);
}

/* From the mark, the source and the output agree up to a macro, which then takes the blame. */
static const char *
find_in_source(const char *text, const struct trail *trail)
{
   struct scan scan = {.end = text + strnlen(text, trail->offset), .line_has_token = true};
   const char *output = trail->start, *last = scan.end;

   while (scan_next(&scan) && !scan.in_directive) {
      const size_t length = scan.end - scan.start;

      last = scan.start;
      while (is_blank(*output))
         output++;
      if (output + length > trail->end || strncmp(output, scan.start, length) != 0)
         break;
      output += length;
   }
   return last;
}

void
places_find(const struct places *places, struct place *place)
{
   struct trail trail;

   follow(places, find_in_plain(places->plain.data, place), &trail);
   if (trail.source >= places->sources->count)
      return;

   const struct source *source = &places->sources->items[trail.source];
   const char *found = find_in_source(source->text, &trail);

   *place = (struct place){source->name, 1, 1};
   for (const char *at = source->text; at < found; at++) {
      place->line += *at == '\n';
      place->column = *at == '\n' ? 1 : place->column + 1;
   }
}
