/* SPDX-License-Identifier: MIT */

#include "render/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

#define MAX_FILE_B  (16 << 20)
#define MAX_NESTING 64

struct output {
   struct letter *letters;
   size_t count;
};

/* A macro, or an argument, which has been expanded already. */
struct symbol {
   const char *name;
   struct text parameters, body;
   bool is_argument;
   const struct symbol *earlier;
};

struct scope {
   const struct symbol **macros, *arguments;
   const struct place *call;
   unsigned depth;
};

static void expand(struct text text, struct scope scope, struct output *output);

struct text
text_trim(struct text text)
{
   while (text.at < text.end && isspace((unsigned char)text.at->c))
      text.at++;
   while (text.at < text.end && isspace((unsigned char)text.end[-1].c))
      text.end--;
   return text;
}

char *
text_string(struct text text)
{
   char *string = allocate(text.end - text.at + 1, 1);

   for (size_t i = 0; text.at + i < text.end; i++)
      string[i] = text.at[i].c;
   return string;
}

struct text
text_take_group(struct text *text)
{
   const struct letter *start = text->at;
   const char open = start->c, close = open == '(' ? ')' : '}';

   for (unsigned depth = 0; text->at < text->end; text->at++) {
      depth += (text->at->c == open) - (text->at->c == close);
      if (!depth)
         return (struct text){start + 1, text->at++};
   }
   current_place = start->place;
   fail("'%c' is never closed", open);
}

bool
text_take_item(struct text *text, const char *separators, struct text *item)
{
   while (text->at < text->end && (strchr(separators, text->at->c) || text->at->c == ' '))
      text->at++;

   item->at = text->at;
   while (text->at < text->end && !strchr(separators, text->at->c)) {
      if (text->at->c == '{')
         text_take_group(text);
      else
         text->at++;
   }
   item->end = text->at;
   return item->at < item->end;
}

static struct text
text_of(const struct output *output)
{
   return output->count ? (struct text){output->letters, output->letters + output->count}
                        : (struct text){0};
}

static struct text
read_letters(const char *path)
{
   struct error error;
   size_t size_B;
   char *contents = file_read(path, MAX_FILE_B, &size_B, &error);

   if (!contents)
      fail("%s", error.message);

   struct output output = {0};
   struct place *place = NULL;
   bool in_comment = false;

   for (const char *c = contents; *c; c++) {
      if (c == contents || c[-1] == '\n') {
         const unsigned line = place ? place->line + 1 : 1;

         place = allocate(1, sizeof(*place));
         *place = (struct place){path, line};
      }
      in_comment = *c != '\n' && (in_comment || (c[0] == '/' && c[1] == '/'));
      if (!in_comment)
         APPEND(output.letters, output.count, {strchr("\t\r", *c) ? ' ' : *c, place});
   }
   free(contents);
   return text_of(&output);
}

static const struct place *
placed_in(const struct place *place, const struct place *call)
{
   if (!call)
      return place;

   struct place *copy = allocate(1, sizeof(*copy));

   *copy = (struct place){place->file, place->line, call};
   return copy;
}

static const char *
take_name(struct text *text)
{
   const struct letter *start = text->at;

   while (text->at < text->end && (isalnum((unsigned char)text->at->c) || text->at->c == '_'))
      text->at++;
   return text_string((struct text){start, text->at});
}

static struct text
take_arguments(struct text *text)
{
   return text->at < text->end && text->at->c == '(' ? text_take_group(text) : (struct text){0};
}

static struct text
take_body(struct text *text)
{
   text->at = text_trim(*text).at;
   if (text->at == text->end || text->at->c != '{')
      fail("expected '{'");
   return text_trim(text_take_group(text));
}

/* Cells are parted by a bar that stands alone, so that flags and |r0| keep theirs. */
static struct text
take_cell(struct text *row)
{
   const struct letter *start = row->at;

   while (row->at < row->end) {
      if (row->at->c == '|' && (row->at == start || row->at[-1].c == ' ') &&
          (row->at + 1 == row->end || row->at[1].c == ' '))
         return text_trim((struct text){start, row->at++});
      if (row->at->c == '(')
         text_take_group(row);
      else
         row->at++;
   }
   return text_trim((struct text){start, row->end});
}

static const struct symbol *
new_symbol(struct symbol symbol)
{
   return memcpy(allocate(1, sizeof(symbol)), &symbol, sizeof(symbol));
}

static const struct symbol *
find(const struct symbol *symbol, const char *name)
{
   while (symbol && strcmp(symbol->name, name) != 0)
      symbol = symbol->earlier;
   return symbol;
}

static struct text
expanded(struct text text, struct scope scope)
{
   struct output output = {0};

   expand(text, scope, &output);
   return text_of(&output);
}

/* The cells are expanded in the scope where they are written. Parameters with none are empty. */
static const struct symbol *
bind_cells(struct text parameters, struct text row, struct scope scope,
           const struct symbol *arguments)
{
   const struct place *place = current_place;

   while (parameters.at < parameters.end) {
      const char *name = text_string(take_cell(&parameters));
      const struct text cell = expanded(take_cell(&row), scope);

      arguments = new_symbol((struct symbol){name, {0}, cell, true, arguments});
   }
   current_place = place;
   if (row.at < row.end)
      fail("nothing takes '%s'", text_string(text_trim(row)));
   return arguments;
}

/* Between braces, or the body of a macro that several tables share. */
static struct text
take_rows(struct text *text, struct scope scope)
{
   text->at = text_trim(*text).at;
   if (text->at == text->end || text->at->c != '$')
      return take_body(text);
   text->at++;

   const char *name = take_name(text);
   const struct symbol *argument = find(scope.arguments, name);
   const struct symbol *macro = find(*scope.macros, argument ? text_string(argument->body) : name);

   if (!macro)
      fail("$%s is not defined", name);
   return macro->body;
}

static void
expand_table(struct text *text, struct scope scope, struct output *output)
{
   const struct text parameters = take_arguments(text), body = take_body(text);
   struct text rows = take_rows(text, scope), row;
   unsigned count = 0;

   for (; text_take_item(&rows, "\n", &row); count++) {
      struct output number = {0};
      struct scope inner = scope;
      char digits[16];

      current_place = inner.call = placed_in(row.at->place, scope.call);
      snprintf(digits, sizeof(digits), "%u", count);
      for (const char *c = digits; *c; c++)
         APPEND(number.letters, number.count, {*c, inner.call});
      inner.arguments = bind_cells(
         parameters, text_trim(row), scope,
         new_symbol((struct symbol){"row", {0}, text_of(&number), true, scope.arguments}));
      expand(body, inner, output);
      APPEND(output->letters, output->count, {'\n', inner.call});
   }
   if (!count)
      fail("the table has no rows");
}

static void
expand_file(struct text *text, struct scope scope, struct output *output)
{
   const char *including = current_place->file;
   const char *name = text_string(text_trim(take_arguments(text)));
   const char *slash = name[0] == '/' ? NULL : strrchr(including, '/');
   const size_t size_B = strlen(including) + strlen(name) + 1;
   char *path = allocate(size_B, 1);

   snprintf(path, size_B, "%.*s%s", slash ? (int)(slash + 1 - including) : 0, including, name);
   expand(read_letters(path), scope, output);
}

static void
expand_symbol(const char *name, struct text *text, struct scope scope, struct output *output)
{
   const struct place *call = current_place;
   const struct symbol *symbol = find(scope.arguments, name) ?: find(*scope.macros, name);

   if (!symbol)
      fail("$%s is not defined", name);

   if (symbol->is_argument) {
      for (const struct letter *letter = symbol->body.at; letter < symbol->body.end; letter++)
         APPEND(output->letters, output->count, {letter->c, letter->place});
      return;
   }

   scope.arguments = bind_cells(symbol->parameters, take_arguments(text), scope, NULL);
   scope.call = call;
   expand(symbol->body, scope, output);
}

static void
expand(struct text text, struct scope scope, struct output *output)
{
   const struct place *written = NULL, *place = NULL;

   if (++scope.depth > MAX_NESTING) {
      current_place = &(struct place){current_place->file, current_place->line};
      fail("macros and files are nested more than %u deep", MAX_NESTING);
   }

   while (text.at < text.end) {
      const struct letter *letter = text.at++;

      if (letter->place != written)
         place = placed_in(written = letter->place, scope.call);
      if (letter->c != '$') {
         APPEND(output->letters, output->count, {letter->c, place});
         continue;
      }

      const char *name = take_name(&text);

      current_place = place;
      if (!strcmp(name, "define")) {
         struct symbol macro = {.earlier = *scope.macros};

         text.at = text_trim(text).at;
         macro.name = take_name(&text);
         macro.parameters = take_arguments(&text);
         macro.body = take_body(&text);
         *scope.macros = new_symbol(macro);
      } else if (!strcmp(name, "for")) {
         expand_table(&text, scope, output);
      } else if (!strcmp(name, "include")) {
         expand_file(&text, scope, output);
      } else {
         expand_symbol(name, &text, scope, output);
      }
   }
}

struct text
text_load(const char *path)
{
   const struct symbol *macros = NULL;

   current_place = NULL;
   return expanded(read_letters(path), (struct scope){&macros});
}
