/* SPDX-License-Identifier: MIT */

/* From statements to a description. A statement is a command, its fields, and perhaps a body. */

#pragma once

#include "render/description.h"
#include "render/text.h"

enum field_type {
   FIELD_WORD,
   FIELD_FLOAT,
   FIELD_STRING,
   FIELD_VIEW,
   FIELD_QUERY,
};

struct field {
   const char *name;
   enum field_type type;
   size_t offset_B, count;
   const char *prefix;  /* of its values' names */
   uint32_t bind, misc; /* what its resource must allow */
   bool nullable;
};

/* clang-format off */
#define FIELD_IS(address, type)                                                                 \
   (__builtin_types_compatible_p(__typeof__(*(address)), type) ||                               \
    __builtin_types_compatible_p(__typeof__(*(address)), __typeof__(type)[]))
#define FIELD_OF(address)                                                                       \
   FIELD_IS(address, float) ? FIELD_FLOAT : FIELD_IS(address, const char *) ? FIELD_STRING :    \
   FIELD_IS(address, struct view *) ? FIELD_VIEW : FIELD_IS(address, struct query *) ? FIELD_QUERY : FIELD_WORD
#define FIELD_COUNT(address)                                                                    \
   (sizeof(*(address)) / (FIELD_IS(address, float) || FIELD_IS(address, uint32_t) ? 4 : sizeof(void *)))

/* The member's type and length are the field's. */
#define NAMED_FIELD(name, type, member, ...) \
   {name, FIELD_OF(&((type *)0)->member), offsetof(type, member), FIELD_COUNT(&((type *)0)->member), __VA_ARGS__}
#define FIELD(type, member, ...) NAMED_FIELD(#member, type, member, __VA_ARGS__)
#define FIELDS(...)              ((const struct field[]){__VA_ARGS__, {0}})
/* clang-format on */

/* The prefix of the case's formats. */
#define FORMAT_NAMES "*"

struct statement {
   const char *command;
   struct text fields, body;
   bool has_body;
};

struct binding;

struct parser {
   struct description description;
   struct step **end;
   const struct binding *bindings;
   const struct shader *shaders[STAGE_COUNT];
   struct input_element attributes[MAX_ELEMENTS];
   unsigned attribute_count, probe_count;
};

enum body {
   BODY_NONE,
   BODY_FLOATS,
   BODY_WORDS,
   BODY_OWN, /* the command's function reads it */
};

/* A command that makes one step out of its fields. */
struct command {
   const char *name;
   unsigned apis;
   const struct field *fields;
   unsigned required; /* how many of the first fields */
   struct step defaults;
   enum body body;
   void (*finish)(struct parser *parser, const struct statement *statement, struct step *step);
};

/* A command that declares something, or makes several steps. */
struct declaration {
   const char *name;
   unsigned apis;
   void (*parse)(struct parser *parser, struct statement *statement);
};

extern const struct command commands[];
extern const struct declaration declarations[];

/* Also makes it the current place. */
struct statement statement_split(struct text text);

/* Takes the first word of the fields. */
const char *statement_take(struct statement *statement, const char *what);

/* Values fill the fields in order, until a NAME= picks one. */
void parse_fields(struct parser *parser, struct text text, const struct field *fields,
                  unsigned required, void *base);

struct step *parser_add(struct parser *parser, struct step step);
void parser_name(struct parser *parser, const char *name, enum field_type type, void *object);
void parse_shader(struct parser *parser, const struct statement *statement);

/* The values of a statement that are the resource's texels. */
struct values parse_texels(const struct statement *statement, const struct resource *resource);

/* Each text is one or more statements. */
struct description parse_case(const struct text *texts, size_t count);
