/* SPDX-License-Identifier: MIT */
#include "inspect/tree.h"

#include <string.h>
#include <time.h>

#include "inspect/contents.h"

static const struct name kinds[] = {
   {"clear", ROLE_CLEAR},
   {"copy", ROLE_COPY},
   {"draw", ROLE_DRAW},
   {"dispatch", ROLE_DISPATCH},
   {"present", ROLE_PRESENT},
   {"marker", ROLE_MARKER},
   {0},
};

/* The frame, its open events and the pass. */
struct builder {
   struct inspector *inspector;
   struct level {
      json_object *node;
      double ms;
   } levels[INSPECTOR_MAX_EVENTS + 2];
   unsigned depth;
   bool has_pass;
   struct view targets[INSPECTOR_DEPTH + 1];
   uint64_t draws, nodes;
};

static double
now_ms(void)
{
   struct timespec time;

   clock_gettime(CLOCK_MONOTONIC, &time);
   return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

static json_object *
add_node(struct builder *builder, const char *kind)
{
   json_object *node =
      model_object(model_list(builder->levels[builder->depth - 1].node, "children"), NULL);

   model_string(node, "kind", kind);
   return node;
}

static json_object *
open_level(struct builder *builder, const char *kind, const char *name)
{
   json_object *node = add_node(builder, kind);

   model_string(node, "name", name);
   builder->levels[builder->depth++] = (struct level){node};
   return node;
}

static void
close_levels(struct builder *builder, unsigned depth)
{
   for (; builder->depth > depth; builder->depth--) {
      const struct level *level = &builder->levels[builder->depth - 1];

      model_real(level->node, "ms", level->ms);
      model_list(level->node, "children");
   }
   builder->has_pass = false;
}

static void
follow_events(struct builder *builder)
{
   const struct inspector *inspector = builder->inspector;
   const unsigned depth = 1 + MIN2(inspector->event_depth, INSPECTOR_MAX_EVENTS);

   close_levels(builder, MIN2(depth, builder->depth - builder->has_pass));
   while (builder->depth < depth)
      open_level(builder, "event", inspector->events[builder->depth - 1]);
}

static bool
is_same_place(const struct view *a, const struct view *b)
{
   return a->resource == b->resource && a->level == b->level && a->layer == b->layer;
}

static void
enter_pass(struct builder *builder)
{
   bool is_same = builder->has_pass;

   for (unsigned slot = 0; slot <= INSPECTOR_DEPTH; slot++) {
      const struct view view = inspector_target(builder->inspector, slot);

      is_same &= is_same_place(&view, &builder->targets[slot]);
      builder->targets[slot] = view;
   }
   if (is_same)
      return;
   follow_events(builder);

   json_object *pass = open_level(builder, "pass", NULL), *targets = model_array(pass, "targets");
   for (unsigned slot = 0; slot <= INSPECTOR_DEPTH; slot++) {
      const struct view *view = &builder->targets[slot];
      json_object *target = view->resource ? model_object(targets, NULL) : NULL;

      if (!target)
         continue;
      describe_label(target, slot == INSPECTOR_DEPTH ? "depth" : "colour", view->resource);
      model_format(target, "size", "%ux%u", item_minify(view->resource->extent.width, view->level),
                   item_minify(view->resource->extent.height, view->level));
      model_string(target, "format", format_name(view->resource->extent.api, view->format).text);
      if (view->level || view->layer) {
         model_integer(target, "level", view->level);
         model_integer(target, "layer", view->layer);
      }
   }
   builder->has_pass = true;
}

static bool
add_call(struct builder *builder, const struct tree_visitor *visitor, struct error *error)
{
   struct inspector *inspector = builder->inspector;
   const enum role role = inspector->role;
   const char *kind = name_of(kinds, role);

   if (kind && visitor && visitor->before && !visitor->before(visitor->user, inspector, error))
      return false;

   const double start_ms = now_ms();
   if (!inspector_make(inspector, error))
      return false;
   if (kind)
      contents_finish(inspector);

   const double ms = now_ms() - start_ms;
   if (role == ROLE_DRAW)
      enter_pass(builder);
   else if (role > ROLE_UPLOAD && role != ROLE_MARKER)
      follow_events(builder);
   for (unsigned i = 0; i < builder->depth; i++)
      builder->levels[i].ms += kind || !i ? ms : 0;
   if (!kind)
      return true;

   json_object *node = add_node(builder, kind);
   builder->nodes++;
   builder->draws += role == ROLE_DRAW;
   if (role == ROLE_MARKER) {
      model_integer(node, "call", (int64_t)inspector->call->number);
      model_string(node, "name", inspector->label);
   } else {
      describe_call(inspector, node);
   }
   model_real(node, "ms", ms);
   return !visitor || !visitor->call || visitor->call(visitor->user, inspector, node, error);
}

bool
tree_build(struct inspector *inspector, const struct tree_visitor *visitor, json_object **frame,
           struct error *error)
{
   json_object *model = model_create();
   struct builder builder = {inspector, {{model}}, 1};
   bool is_built;

   model_string(model, "kind", "frame");
   follow_events(&builder);
   do {
      is_built = inspector_next(inspector, error) &&
                 (!inspector->call || add_call(&builder, visitor, error));
   } while (is_built && inspector->call && inspector->role != ROLE_PRESENT &&
            !(visitor && visitor->max_calls && builder.nodes == visitor->max_calls));

   model_integer(model, "frame", (int64_t)inspector->frame);
   model_integer(model, "first_call", (int64_t)inspector->frame_start);
   model_integer(model, "last_call", (int64_t)inspector->reader->calls - 1);
   model_integer(model, "draws", (int64_t)builder.draws);
   model_flag(model, "presented", inspector->role == ROLE_PRESENT);
   close_levels(&builder, 0);

   is_built = is_built && model_check(error);
   *frame = is_built && builder.nodes ? model : NULL;
   if (!*frame)
      json_object_put(model);
   return is_built;
}

static void
print_member(FILE *stream, json_object *node, const char *before, const char *key)
{
   json_object *member = json_object_object_get(node, key);

   if (member &&
       (!json_object_is_type(member, json_type_object) || json_object_object_length(member))) {
      fputs(before, stream);
      model_print_brief(stream, member);
   }
}

static void
print_node(FILE *stream, json_object *node, int indent)
{
   json_object *children = json_object_object_get(node, "children");
   json_object *targets = json_object_object_get(node, "targets");
   const char *kind = json_object_get_string(json_object_object_get(node, "kind"));

   fprintf(stream, "%10.3f ms  %*s", json_object_get_double(json_object_object_get(node, "ms")),
           indent, "");
   print_member(stream, node, "", children ? "kind" : "call");
   fputs(strcmp(kind, "marker") ? "" : " marker", stream);
   print_member(stream, node, " ", "name");
   print_member(stream, node, " ", "frame");
   print_member(stream, node, ": calls ", "first_call");
   print_member(stream, node, " to ", "last_call");
   print_member(stream, node, ", draws ", "draws");
   print_member(stream, node, ": ", "arguments");
   for (size_t i = 0; targets && i < json_object_array_length(targets); i++) {
      fputs(i ? "; " : ": ", stream);
      model_print_brief(stream, json_object_array_get_idx(targets, i));
   }
   putc('\n', stream);
   for (size_t i = 0; children && i < json_object_array_length(children); i++)
      print_node(stream, json_object_array_get_idx(children, i), indent + 2);
}

void
tree_print(FILE *stream, json_object *frame)
{
   print_node(stream, frame, 0);
}
