/* SPDX-License-Identifier: MIT */

/* The statements that name a device, resource, view or query, or that stand for several steps. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/parse.h"
#include "render/values.h"
#include "shader/text.h"

#define BOTH             (API_D3D11 | API_D3D9)
#define MAX_SUBRESOURCES (1 << 16)

static void
refuse_body(const struct statement *statement)
{
   if (statement->has_body)
      fail("%s takes no values", statement->command);
}

static void
parse_device(struct parser *parser, struct statement *statement)
{
   static const struct name devices[] = {{"d3d11", 0}, {"d3d9", 1}, {"d3d9ex", 2}, {0}};
   struct description *description = &parser->description;
   struct error error;
   uint32_t device;

   if (!name_parse(devices, "device", statement_take(statement, "d3d11 or d3d9"), &device, &error))
      fail("%s", error.message);

   const enum api api = device ? API_D3D9 : API_D3D11;

   if (description->api && description->api != api)
      fail("the case has begun with another API");
   refuse_body(statement);
   description->api = api;
   description->extended = device == 2;
   description->level = word_parse("D3D_FEATURE_LEVEL_11_0", NULL);
   parse_fields(parser, statement->fields,
                FIELDS(FIELD(struct description, level, "D3D_FEATURE_LEVEL_")), 0, description);
}

static struct view *
add_view(struct parser *parser, struct view view)
{
   struct resource *resource = view.resource;
   uint32_t total =
      resource->kind == KIND_3D ? resource_extent(resource, view.level).slices : resource->layers;

   if (resource->kind == KIND_BUFFER) {
      if (view.flags & VIEW_RAW) {
         view.format = word_parse("DXGI_FORMAT_R32_TYPELESS", NULL);
         resource->misc |= MISC_RAW;
      }
      total = resource->width / (view.format ? format_block(parser->description.api, view.format).size_B
                                             : resource->stride_B ?: 1);
   } else if (!view.format) {
      view.format = resource->format;
   }
   view.count = view.count ?: total - view.first;
   view.levels = view.levels ?: resource->levels - view.level;
   view.index = parser->description.view_count++;
   return memcpy(allocate(1, sizeof(view)), &view, sizeof(view));
}

/* Data that ends early is followed by zeros. */
static struct view *
add_resource(struct parser *parser, struct resource shape, struct values data, struct view view)
{
   struct resource *resource = memcpy(allocate(1, sizeof(shape)), &shape, sizeof(shape));
   const uint64_t subresources = (uint64_t)shape.levels * shape.layers;

   if (!shape.width || !subresources || subresources > MAX_SUBRESOURCES)
      fail("%s is empty, or has more than %u subresources", shape.name, MAX_SUBRESOURCES);

   const size_t size_B = resource_extent(resource, subresources).offset_B;

   if (data.size_B > size_B)
      fail("%s has %zu bytes, and its values %zu", shape.name, size_B, data.size_B);
   if (data.size_B)
      resource->data = memcpy(allocate(size_B, 1), data.bytes, data.size_B);
   resource->index = parser->description.resource_count++;
   parser_add(parser, (struct step){STEP_RESOURCE, .resource = resource});
   view.resource = resource;
   return add_view(parser, view);
}

static struct resource
buffer_shape(const struct parser *parser, const char *name, uint32_t size_B, uint32_t bind)
{
   return (struct resource){
      name,        .block = {1, 1, 1, .bgra = parser->description.api == API_D3D9},
      size_B,      1,
      1,           1,
      1,           1,
      .bind = bind};
}

struct resource_fields {
   struct resource resource;
   struct view view;
};

#define RESOURCE(member, ...) \
   NAMED_FIELD(#member, struct resource_fields, resource.member, __VA_ARGS__)
#define VIEW(member, ...) NAMED_FIELD(#member, struct resource_fields, view.member, __VA_ARGS__)
#define USES              RESOURCE(bind, "D3D11_BIND_"), RESOURCE(misc, "D3D11_RESOURCE_MISC_")

static void
parse_buffer(struct parser *parser, struct statement *statement)
{
   struct resource_fields given = {buffer_shape(parser, statement_take(statement, "a name"), 0, 0)};
   struct resource *shape = &given.resource;

   parse_fields(parser, statement->fields,
                FIELDS(NAMED_FIELD("size", struct resource_fields, resource.width),
                       RESOURCE(stride_B), VIEW(format, FORMAT_NAMES), VIEW(flags, "VIEW_"), USES),
                0, &given);

   const struct values data = parse_texels(statement, shape);

   shape->width = shape->width ?: data.size_B;
   shape->misc |= shape->stride_B ? MISC_STRUCTURED : 0;
   parser_name(parser, shape->name, FIELD_VIEW, add_resource(parser, *shape, data, given.view));
}

static void
parse_texture(struct parser *parser, struct statement *statement)
{
   const char *suffix = name_after_prefix(statement->command, "texture");
   struct resource_fields given = {buffer_shape(parser, statement_take(statement, "a name"), 1, 0)};
   struct resource *shape = &given.resource;

   shape->kind = name_equal(suffix, "cube") ? KIND_CUBE : KIND_1D + suffix[0] - '1';
   if (shape->kind == KIND_CUBE) {
      shape->layers = 6;
      shape->misc = MISC_CUBE;
   }
   parse_fields(parser, statement->fields,
                FIELDS(RESOURCE(format, FORMAT_NAMES), RESOURCE(width), RESOURCE(height),
                       RESOURCE(depth), RESOURCE(levels), RESOURCE(layers), RESOURCE(samples),
                       RESOURCE(quality), USES),
                1, &given);
   if (shape->kind == KIND_CUBE)
      shape->height = shape->width;
   shape->block = format_block(parser->description.api, shape->format);
   parser_name(parser, shape->name, FIELD_VIEW,
               add_resource(parser, *shape, parse_texels(statement, shape), given.view));
}

static void
parse_view(struct parser *parser, struct statement *statement)
{
   const char *name = statement_take(statement, "a name");
   struct given {
      struct view *of, view;
   } given = {0};

#define PART(member, ...) NAMED_FIELD(#member, struct given, view.member, __VA_ARGS__)
   refuse_body(statement);
   parse_fields(parser, statement->fields,
                FIELDS(FIELD(struct given, of), PART(format, FORMAT_NAMES), PART(flags, "VIEW_"),
                       PART(level), PART(levels), PART(first), PART(count)),
                1, &given);
   given.view.resource = given.of->resource;
   if (given.view.level >= given.view.resource->levels)
      fail("%s has no level %u", given.view.resource->name, given.view.level);
   parser_name(parser, name, FIELD_VIEW, add_view(parser, given.view));
}

static void
parse_query(struct parser *parser, struct statement *statement)
{
   const char *prefix = parser->description.api == API_D3D9 ? "D3DQUERYTYPE_" : "D3D11_QUERY_";
   struct query *query = allocate(1, sizeof(*query));

   refuse_body(statement);
   parser_name(parser, statement_take(statement, "a name"), FIELD_QUERY, query);
   parse_fields(parser, statement->fields, FIELDS(FIELD(struct query, type, prefix)), 1, query);
   query->index = parser->description.query_count++;
}

/* Binds a new constant buffer. */
static void
parse_constants(struct parser *parser, struct statement *statement)
{
   const struct values data = values_parse(statement->body, VALUE_WORD, false);
   const struct resource shape =
      buffer_shape(parser, "the buffer", (data.size_B + 15) / 16 * 16, BIND_CONSTANTS);
   struct step step = {STEP_CONSTANT_BUFFER};

   parse_fields(parser, statement->fields,
                FIELDS(NAMED_FIELD("stage", struct step, bind.stage, "STAGE_"),
                       NAMED_FIELD("slot", struct step, bind.slot)),
                2, &step);
   step.bind.view = add_resource(parser, shape, data, (struct view){0});
   parser_add(parser, step);
}

/* POSITIONT takes the place of POSITION. */
static bool
is_same_attribute(const struct input_element *a, const struct input_element *b)
{
   return a->index == b->index &&
          (name_equal(a->semantic, b->semantic) || (name_after_prefix(a->semantic, "POSITION") &&
                                                    name_after_prefix(b->semantic, "POSITION")));
}

/* Adds or replaces one element of the input layout, with a vertex buffer of its own. */
static void
parse_attribute(struct parser *parser, struct statement *statement)
{
   static const char *const formats[][2] = {
      {"DXGI_FORMAT_R8G8B8A8_UNORM", "D3DDECLTYPE_D3DCOLOR"},
      {"DXGI_FORMAT_R32_FLOAT", "D3DDECLTYPE_FLOAT1"},
      {"DXGI_FORMAT_R32G32_FLOAT", "D3DDECLTYPE_FLOAT2"},
      {"DXGI_FORMAT_R32G32B32_FLOAT", "D3DDECLTYPE_FLOAT3"},
      {"DXGI_FORMAT_R32G32B32A32_FLOAT", "D3DDECLTYPE_FLOAT4"},
   };
   const bool d3d9 = parser->description.api == API_D3D9;
   struct text rest = statement->body, first;
   struct input_element element = {0};

   parse_fields(parser, statement->fields,
                FIELDS(FIELD(struct input_element, semantic), FIELD(struct input_element, index)),
                1, &element);
   if (!text_take_item(&rest, ",", &first))
      fail("attribute needs values after '='");

   const bool colors = text_trim(first).at->c == '#';
   const enum value_type type = colors ? VALUE_WORD : VALUE_F32;
   const struct values vertex = values_parse(first, type, d3d9);
   const struct values data = values_parse(statement->body, type, d3d9);

   if (!vertex.count || vertex.count > (colors ? 1 : 4) || data.count % vertex.count)
      fail("each vertex needs one colour, or the same 1 to 4 numbers, and then a comma");
   element.format = word_parse(formats[colors ? 0 : vertex.count][d3d9], NULL);
   while (element.slot < parser->attribute_count &&
          !is_same_attribute(&parser->attributes[element.slot], &element))
      element.slot++;
   if (element.slot == MAX_ELEMENTS)
      fail("there are more than %u attributes", MAX_ELEMENTS);
   parser->attributes[element.slot] = element;
   parser->attribute_count += element.slot == parser->attribute_count;

   struct view *buffer =
      add_resource(parser, buffer_shape(parser, "the buffer", data.size_B, BIND_VERTICES), data,
                   (struct view){0});
   const uint32_t stride_B = data.count == vertex.count ? 0 : vertex.size_B;
   const size_t size_B = sizeof(parser->attributes);

   parser_add(parser,
              (struct step){STEP_VERTEX_BUFFER, .bind = {0, element.slot, buffer, stride_B}});
   parser_add(parser,
              (struct step){STEP_INPUT_LAYOUT,
                            .layout = {memcpy(allocate(1, size_B), parser->attributes, size_B),
                                       parser->attribute_count}});
}

static void
add_states(struct parser *parser, struct statement *statement, enum step_kind kind,
           const char *prefix)
{
   const uint32_t index =
      kind == STEP_RENDER_STATE ? 0 : word_parse(statement_take(statement, "a number"), NULL);

   refuse_body(statement);
   for (struct text item; text_take_item(&statement->fields, WORD_ENDS, &item);) {
      char *name = text_string(item), *equals = strchr(name, '=');

      if (!equals)
         fail("expected NAME=VALUE, not '%s'", name);
      *equals = '\0';
      parser_add(parser, (struct step){kind, .state = {0, index, word_parse(name, prefix),
                                                       word_parse(equals + 1, NULL)}});
   }
}

static void
parse_render_state(struct parser *parser, struct statement *statement)
{
   add_states(parser, statement, STEP_RENDER_STATE, "D3DRS_");
}

static void
parse_stage_state(struct parser *parser, struct statement *statement)
{
   add_states(parser, statement, STEP_STAGE_STATE, "D3DTSS_");
}

static void
parse_sampler_state(struct parser *parser, struct statement *statement)
{
   add_states(parser, statement, STEP_SAMPLER_STATE, "D3DSAMP_");
}

static void
add_shader(struct parser *parser, uint32_t stage, const struct shader *shader)
{
   parser->shaders[stage] = shader;
   parser_add(parser, (struct step){STEP_SHADER, .shader = {stage, shader}});
}

static void
parse_no_shader(struct parser *parser, struct statement *statement)
{
   struct step step = {0};

   refuse_body(statement);
   parse_fields(parser, statement->fields,
                FIELDS(NAMED_FIELD("stage", struct step, shader.stage, "STAGE_")), 1, &step);
   if (step.shader.stage >= STAGE_COUNT)
      fail("there is no stage %u", step.shader.stage);
   add_shader(parser, step.shader.stage, NULL);
}

/* The assembler's first line is the version, and its second starts at the brace. */
static _Noreturn void
fail_in_shader(struct text body, const char *message)
{
   const char *number = name_after_prefix(message, "line "), *colon = strchr(message, ':');
   const unsigned long wanted = number ? strtoul(number, NULL, 10) : 0;

   for (unsigned line = 2; body.at < body.end && line <= wanted; body.at++) {
      current_place = body.at->c == ' ' ? current_place : body.at->place;
      line += !!strchr(STATEMENT_ENDS, body.at->c);
   }
   fail("%s", number && colon ? colon + 2 : message);
}

void
parse_shader(struct parser *parser, const struct statement *statement)
{
   const size_t size_B =
      strlen(statement->command) + (statement->body.end - statement->body.at) + 3;
   char *text = allocate(size_B, 1);
   struct shader *shader = allocate(1, sizeof(*shader));
   struct shader_code code;
   struct error error;

   parse_fields(parser, statement->fields, &(struct field){0}, 0, NULL);
   if (!statement->has_body)
      fail("a shader's text goes between braces");
   snprintf(text, size_B, "%s\n%s\n", statement->command, text_string(statement->body));
   for (char *end = text; (end = strchr(end, ';'));)
      *end = '\n';
   if (!shader_assemble(text, strlen(text), SHADER_CONTAINER, &code, &error))
      fail_in_shader(statement->body, error.message);

   shader->size_B = code.count * sizeof(uint32_t);
   shader->code = memcpy(allocate(shader->size_B, 1), code.tokens, shader->size_B);
   free(code.tokens);
   add_shader(parser, word_parse((char[]){text[0], 's', '\0'}, "STAGE_"), shader);
}

const struct declaration declarations[] = {
   {"device", BOTH, parse_device},
   {"buffer", BOTH, parse_buffer},
   {"texture1d", API_D3D11, parse_texture},
   {"texture2d", BOTH, parse_texture},
   {"texture3d", BOTH, parse_texture},
   {"texturecube", BOTH, parse_texture},
   {"view", BOTH, parse_view},
   {"query", BOTH, parse_query},
   {"attribute", BOTH, parse_attribute},
   {"no_shader", BOTH, parse_no_shader},
   {"constants", API_D3D11, parse_constants},
   {"render_state", API_D3D9, parse_render_state},
   {"stage_state", API_D3D9, parse_stage_state},
   {"sampler_state", API_D3D9, parse_sampler_state},
   {0},
};
