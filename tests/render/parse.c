/* SPDX-License-Identifier: MIT */

#include "render/parse.h"

#include <string.h>

#include "render/values.h"

struct binding {
   const char *name;
   enum field_type type;
   void *object;
   const struct binding *earlier;
};

struct statement
statement_split(struct text text)
{
   struct statement statement = {.fields = text};

   current_place = text.at->place;
   for (const struct letter *at = text.at + 1; at < text.end && !statement.has_body; at++) {
      if (at->c == '{' || (at->c == '=' && at[-1].c == ' ')) {
         statement.fields.end = at;
         statement.body = text_trim((struct text){at + (at->c == '='), text.end});
         statement.has_body = true;
      }
   }
   if (statement.body.at < statement.body.end && statement.body.at->c == '{') {
      struct text rest = statement.body;

      statement.body = text_take_group(&rest);
      if (rest.at < rest.end)
         fail("'%s' follows the closing brace", text_string(text_trim(rest)));
   }
   statement.command = statement_take(&statement, "a command");
   return statement;
}

const char *
statement_take(struct statement *statement, const char *what)
{
   struct text word;

   if (!text_take_item(&statement->fields, WORD_ENDS, &word))
      fail("expected %s", what);
   return text_string(word);
}

struct step *
parser_add(struct parser *parser, struct step step)
{
   struct step *added = allocate(1, sizeof(step));

   *added = step;
   added->place = current_place;
   *parser->end = added;
   parser->end = &added->next;
   return added;
}

void
parser_name(struct parser *parser, const char *name, enum field_type type, void *object)
{
   struct binding *binding = allocate(1, sizeof(*binding));

   *binding = (struct binding){name, type, object, parser->bindings};
   parser->bindings = binding;
}

static void *
find_object(const struct parser *parser, const struct field *field, const char *name)
{
   if (field->nullable && name_equal(name, "null"))
      return NULL;
   for (const struct binding *binding = parser->bindings; binding; binding = binding->earlier) {
      if (binding->type == field->type && !strcmp(binding->name, name))
         return binding->object;
   }
   fail("no %s is named '%s'", field->type == FIELD_VIEW ? "resource or view" : "query", name);
}

/* Returns how many of the field's elements the word has filled. */
static size_t
set_field(const struct parser *parser, const struct field *field, size_t index, const char *word,
          void *base)
{
   void *member = (char *)base + field->offset_B;
   const bool is_format = field->prefix && !strcmp(field->prefix, FORMAT_NAMES);
   struct view *view;

   switch (field->type) {
   case FIELD_WORD:
      ((uint32_t *)member)[index] =
         word_parse(word, is_format ? format_prefix(parser->description.api) : field->prefix);
      break;
   case FIELD_FLOAT:
      if (field->count == 4 && !index && color_parse(word, member))
         return 4;
      ((float *)member)[index] = float_parse(word);
      break;
   case FIELD_STRING:
      *(const char **)member = field->nullable && name_equal(word, "null") ? NULL : word;
      break;
   case FIELD_VIEW:
      view = ((struct view **)member)[index] = find_object(parser, field, word);
      if (view) {
         view->resource->bind |= field->bind;
         view->resource->misc |= field->misc;
      }
      break;
   case FIELD_QUERY:
      *(struct query **)member = find_object(parser, field, word);
   }
   return 1;
}

/* A unit at the end of a member's name is no part of the field's. */
static const struct field *
find_field(const struct field *fields, const char *name)
{
   const struct field *nearest = fields;

   for (const struct field *field = fields; field->name; field++) {
      const char *rest = name_after_prefix(field->name, name);

      if (rest && (!*rest || !strcmp(rest, "_B")))
         return field;
      if (name_distance(field->name, name) < name_distance(nearest->name, name))
         nearest = field;
   }
   if (!nearest->name)
      fail("the command has no fields");
   fail("unknown field '%s'; did you mean '%.*s'?", name,
        (int)(strlen(nearest->name) - (strstr(nearest->name, "_B") ? 2 : 0)), nearest->name);
}

void
parse_fields(struct parser *parser, struct text text, const struct field *fields, unsigned required,
             void *base)
{
   const struct field *field = fields;
   uint64_t given = 0;
   size_t filled = 0;
   bool named = false;

   for (struct text item; text_take_item(&text, WORD_ENDS, &item);) {
      char *word = text_string(item), *equals = strchr(word, '=');

      if (equals) {
         *equals = '\0';
         field = find_field(fields, word);
         word = equals + 1;
         filled = 0;
         named = true;
      } else if (!named && field->name && filled == field->count) {
         field++;
         filled = 0;
      }
      if (!field->name || filled == field->count)
         fail("no field takes '%s'", word);

      /* A table's empty cell leaves the default. */
      if (*word) {
         filled += set_field(parser, field, filled, word, base);
         given |= 1ull << (field - fields);
      }
   }
   for (unsigned i = 0; i < required; i++) {
      if (!(given >> i & 1))
         fail("'%s' is missing", fields[i].name);
   }
}

struct values
parse_texels(const struct statement *statement, const struct resource *resource)
{
   return values_parse(statement->body, resource->block.floats ? VALUE_F32 : VALUE_WORD,
                       resource->block.bgra);
}

static void
parse_command(struct parser *parser, const struct statement *statement,
              const struct command *command)
{
   struct step *step = parser_add(parser, command->defaults);

   parse_fields(parser, statement->fields, command->fields, command->required, step);
   if (statement->has_body != (command->body != BODY_NONE))
      fail(statement->has_body ? "%s takes no values" : "%s needs values after '='", command->name);
   if (command->body == BODY_FLOATS || command->body == BODY_WORDS)
      step->values = values_parse(statement->body,
                                  command->body == BODY_FLOATS ? VALUE_F32 : VALUE_WORD, false);
   if (command->finish)
      command->finish(parser, statement, step);
}

static void
parse_statement(struct parser *parser, struct statement statement)
{
   const char *name = statement.command, *nearest = "device";
   const unsigned api = parser->description.api;

   if (!api && !name_equal(name, "device"))
      fail("the first statement must be 'device'");

   for (const struct declaration *row = declarations; row->name; row++) {
      if (name_equal(name, row->name) && (!api || row->apis & api)) {
         row->parse(parser, &statement);
         return;
      }
      if (row->apis & api && name_distance(name, row->name) < name_distance(name, nearest))
         nearest = row->name;
   }
   for (const struct command *row = commands; row->name; row++) {
      if (name_equal(name, row->name) && row->apis & api) {
         parse_command(parser, &statement, row);
         return;
      }
      if (row->apis & api && name_distance(name, row->name) < name_distance(name, nearest))
         nearest = row->name;
   }
   if (!name_after_prefix(name + 1, "s_"))
      fail("unknown command '%s'; did you mean '%s'?", name, nearest);
   parse_shader(parser, &statement);
}

struct description
parse_case(const struct text *texts, size_t count)
{
   const struct place *start = current_place;
   struct parser parser = {.end = &parser.description.steps};

   for (size_t i = 0; i < count; i++) {
      struct text text = texts[i], line;

      while (text_take_item(&text, STATEMENT_ENDS, &line))
         parse_statement(&parser, statement_split(line));
   }
   current_place = start;
   if (!parser.probe_count)
      fail("the case probes nothing");
   return parser.description;
}
