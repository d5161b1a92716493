/* SPDX-License-Identifier: MIT */
#include "inspect/place.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void
keep_first(void *user, const struct view *view)
{
   struct view *first = user;

   if (!first->resource)
      *first = *view;
}

static struct view
find_default(const struct inspector *inspector)
{
   const struct value *arguments = &inspector->call->arguments;
   struct view view = {0};

   if (inspector->role == ROLE_PRESENT) {
      view = inspector_subresource(
         inspector_find(inspector, values_handle(arguments, "hSurfaceToPresent hSrcResource")),
         values_number(arguments, "SrcSubResourceIndex"));
   }
   inspector_visit_written(inspector, keep_first, &view);
   return view.resource ? view : inspector_picture(inspector);
}

/* A name may itself end in a colon and digits. */
static bool
find_resource(const struct inspector *inspector, const char *text, struct view *view,
              struct error *error)
{
   struct item *resource = inspector_find_resource(inspector, text, error);
   const char *colon = strrchr(text, ':');
   unsigned long subresource = 0;
   char *end = NULL;

   if (!resource && colon && isdigit((unsigned char)colon[1]))
      subresource = strtoul(colon + 1, &end, 10);
   if (end && !*end) {
      char *name = strndup(text, colon - text);

      if (!name)
         return error_no_memory(error);
      resource = inspector_find_resource(inspector, name, error);
      free(name);
   }
   if (!resource)
      return false;

   const uint64_t count = (uint64_t)resource->extent.levels * resource->extent.layers;
   *view = inspector_subresource(resource, subresource);
   return subresource < count ||
          error_set(error, "there is no subresource %lu: those of @%" PRIu64 " are 0 to %" PRIu64,
                    subresource, resource->id, count - 1);
}

bool
place_find(const struct inspector *inspector, const struct place_request *request,
           struct view *view, struct error *error)
{
   const char *text = request->target;
   const uint64_t call = inspector->call->number;

   if (!text) {
      *view = find_default(inspector);
      if (!view->resource)
         return error_set(error, "call %" PRIu64 " has no target; name one with --target", call);
   } else if (name_equal(text, "depth") || (*text >= '0' && *text <= '7' && !text[1])) {
      *view = inspector_target(inspector, text[1] ? INSPECTOR_DEPTH : *text - '0');
      if (!view->resource)
         return error_set(error, "call %" PRIu64 " has nothing bound as target %s", call, text);
   } else if (!find_resource(inspector, text, view, error)) {
      return false;
   }
   if (request->slice && request->slice >= view->layers) {
      return error_set(error, "there is no slice %u: the slices are 0 to %u", request->slice,
                       MAX2(view->layers, 1) - 1);
   }
   view->layer += request->slice;
   view->levels = view->layers = 1;
   return true;
}

void
place_describe(const struct inspector *inspector, json_object *model, const struct view *view)
{
   describe_item(inspector, model, view->resource, 0);
   json_object_object_del(model, "written_by");
   if (view->level || view->layer) {
      model_integer(model, "level", view->level);
      model_integer(model, view->resource->extent.is_volume ? "slice" : "layer", view->layer);
   }
}

/* For a POSIX shell, to free(). */
static char *
quote(const char *word)
{
   char *quoted = malloc(4 * strlen(word) + sizeof("'./'")), *end = quoted;
   bool is_plain = true;

   for (const char *at = word; *at; at++)
      is_plain &= isalnum((unsigned char)*at) || strchr("_-+./", *at);
   if (!quoted)
      return NULL;
   end = stpcpy(stpcpy(end, is_plain ? "" : "'"), *word == '-' ? "./" : "");
   for (const char *at = word; *at; at++)
      end = stpcpy(end, *at == '\'' ? "'\\''" : (char[]){*at, '\0'});
   stpcpy(end, is_plain ? "" : "'");
   return quoted;
}

void
place_describe_inspection(json_object *parent, const char *key, const char *path, uint64_t call)
{
   char *quoted = quote(path);

   model_format(quoted ? parent : NULL, key, "weft inspect %s --call %" PRIu64,
                quoted ? quoted : "", call);
   free(quoted);
}

void
place_describe_command(json_object *parent, const char *key, const char *path,
                       const struct view *view, uint64_t call, int x, int y)
{
   const struct extent *extent = &view->resource->extent;
   const uint32_t subresource =
      view->level + (extent->is_volume ? 0 : view->layer * extent->levels);
   char *quoted = quote(path), part[16] = "", slice[24] = "";

   if (subresource)
      snprintf(part, sizeof(part), ":%u", subresource);
   if (extent->is_volume)
      snprintf(slice, sizeof(slice), " --slice %u", view->layer);
   model_format(quoted ? parent : NULL, key,
                "weft explain %s --call %" PRIu64 " --target @%" PRIu64 "%s%s --pixel %d,%d",
                quoted ? quoted : "", call, view->resource->id, part, slice, x, y);
   free(quoted);
}
