/* SPDX-License-Identifier: MIT */
#include "inspect/difference.h"

#include <stdlib.h>
#include <string.h>

#include "inspect/contents.h"
#include "inspect/place.h"
#include "inspect/texel.h"
#include "inspect/vertices.h"

#define MAX_OUTPUTS     (INSPECTOR_DEPTH + 1 + 64 + 4)
#define MAX_DIFFERENCES 100
#define MAX_PATH_B      256

struct side {
   const char *path;
   struct inspector *inspector;
   struct view outputs[MAX_OUTPUTS];
   unsigned output_count;
   uint64_t last_draw;
};

/* Where two outputs first differ. */
struct spot {
   bool is_found, has_pixel;
   unsigned output, layer, sample, x, y;
   uint64_t pixels;
};

static void
note_output(void *user, const struct view *view)
{
   struct side *side = user;

   if (side->output_count < MAX_OUTPUTS)
      side->outputs[side->output_count++] = *view;
}

static bool
go_to_draw(struct side *side, struct error *error)
{
   struct inspector *inspector = side->inspector;

   while (inspector_next(inspector, error)) {
      if (!inspector->call || inspector->role == ROLE_DRAW || inspector->role == ROLE_DISPATCH) {
         side->output_count = 0;
         if (inspector->call)
            inspector_visit_written(inspector, note_output, side);
         return true;
      }
      if (!inspector_make(inspector, error))
         break;
   }
   return error_prefix(error, "%s", side->path);
}

static void
compare_parts(const struct weft_access parts[2], struct spot *spot)
{
   const unsigned texel_B = MAX2(parts->row_B / parts->width, 1);

   if (parts[0].row_B != parts[1].row_B || parts[0].rows != parts[1].rows) {
      spot->is_found = true;
      return;
   }
   for (unsigned y = 0; y < parts->rows; y++) {
      const uint8_t *a = contents_row(&parts[0], y), *b = contents_row(&parts[1], y);

      if (!memcmp(a, b, parts->row_B))
         continue;
      for (size_t x = 0; x < parts->row_B / texel_B; x++) {
         if (memcmp(a + x * texel_B, b + x * texel_B, texel_B) != 0 && !spot->pixels++) {
            spot->is_found = spot->has_pixel = true;
            spot->x = x;
            spot->y = y;
         }
      }
   }
}

static bool
compare_at(const struct side sides[2], struct spot *spot, struct error *error)
{
   struct weft_access parts[2] = {0};
   bool is_read = true;

   for (unsigned i = 0; i < 2 && is_read; i++) {
      struct view view = sides[i].outputs[spot->output];

      view.layer += spot->layer;
      is_read = contents_access_view(sides[i].inspector, &view, spot->sample, &parts[i], error);
   }
   if (is_read)
      compare_parts(parts, spot);
   free(parts[0].copy);
   free(parts[1].copy);
   return is_read;
}

static bool
compare_outputs(const struct side sides[2], struct spot *spot, struct error *error)
{
   *spot = (struct spot){sides[0].output_count != sides[1].output_count};
   for (unsigned i = 0; i < sides->output_count && !spot->is_found; i++) {
      const struct view *a = &sides[0].outputs[i], *b = &sides[1].outputs[i];
      const unsigned samples = a->resource->extent.samples;

      *spot = (struct spot){a->layers != b->layers || samples != b->resource->extent.samples,
                            .output = i};
      for (unsigned part = 0; part < a->layers * samples && !spot->is_found; part++) {
         spot->layer = part / samples;
         spot->sample = part % samples;
         if (!compare_at(sides, spot, error))
            return false;
      }
   }
   return true;
}

/* Whether the outputs are as the last pair left them, and so known to be the same. */
static bool
are_untouched(const struct side sides[2])
{
   for (unsigned i = 0; i < 2; i++) {
      for (unsigned k = 0; k < sides[i].output_count; k++) {
         if (sides[i].outputs[k].resource->written != sides[i].last_draw)
            return false;
      }
   }
   return true;
}

/* A pair of values on the way down two models, with the calls that last gave them. */
struct pair {
   json_object *values[2], *calls[2];
   json_object *name; /* of the innermost object that has one */
};

static bool
is_incidental(const char *key)
{
   return name_matches("id name variable call *_by", key);
}

static void
add_difference(json_object *list, const char *path, const struct pair *pair)
{
   static const char *const keys[][2] = {{"first", "second"}, {"first_call", "second_call"}};
   json_object *row = model_object(list, NULL);

   model_string(row, "what", path);
   if (pair->name)
      model_add(row, "name", json_object_get(pair->name));
   for (unsigned i = 0; i < 2; i++) {
      if (pair->values[i])
         model_add(row, keys[0][i], json_object_get(pair->values[i]));
      else
         model_string(row, keys[0][i], "not set");
   }
   for (unsigned i = 0; i < 2; i++) {
      if (pair->calls[i])
         model_add(row, keys[1][i], json_object_get(pair->calls[i]));
   }
}

static bool
is_list_of_records(json_object *value)
{
   return json_object_is_type(value, json_type_array) && json_object_array_length(value) &&
          (json_object_is_type(json_object_array_get_idx(value, 0), json_type_object) ||
           json_object_array_length(value) > 4);
}

static void compare_models(json_object *list, const char *path, struct pair pair);

static void
compare_members(json_object *list, const char *path, struct pair pair)
{
   static const char *const origins[] = {"set_by", "created_by", "written_by"};
   char inner[MAX_PATH_B];

   for (unsigned i = 0; i < 2 * ARRAY_SIZE(origins); i++) {
      json_object *call = json_object_object_get(pair.values[i % 2], origins[i / 2]);

      pair.calls[i % 2] = call ? call : pair.calls[i % 2];
   }
   for (unsigned i = 0; i < 2 && *path; i++) {
      json_object *name = json_object_object_get(pair.values[0], i ? "name" : "variable");

      pair.name = name ? name : pair.name;
   }
   for (unsigned i = 0; i < 2; i++) {
      json_object_object_foreach(pair.values[i], key, child)
      {
         json_object *other = json_object_object_get(pair.values[!i], key);

         if (is_incidental(key) || (i && other) ||
             snprintf(inner, sizeof(inner), "%s%s%s", path, *path ? "." : "", key) < 0)
            continue;
         compare_models(list, inner,
                        (struct pair){{i ? NULL : child, i ? child : other},
                                      {pair.calls[0], pair.calls[1]},
                                      pair.name});
      }
   }
}

static void
compare_models(json_object *list, const char *path, struct pair pair)
{
   json_object *const *values = pair.values;
   char inner[MAX_PATH_B];

   if (!list || json_object_array_length(list) >= MAX_DIFFERENCES ||
       json_object_equal(values[0], values[1]))
      return;
   if (json_object_is_type(values[0], json_type_object) &&
       json_object_is_type(values[1], json_type_object)) {
      compare_members(list, path, pair);
   } else if (is_list_of_records(values[0]) && is_list_of_records(values[1])) {
      for (size_t i = 0;
           i < MAX2(json_object_array_length(values[0]), json_object_array_length(values[1]));
           i++) {
         const char *name = json_object_get_string(
            json_object_object_get(json_object_array_get_idx(values[0], i), "name"));

         if ((name ? snprintf(inner, sizeof(inner), "%s.%s", path, name)
                   : snprintf(inner, sizeof(inner), "%s[%zu]", path, i)) > 0) {
            compare_models(list, inner,
                           (struct pair){{json_object_array_get_idx(values[0], i),
                                          json_object_array_get_idx(values[1], i)},
                                         {pair.calls[0], pair.calls[1]},
                                         pair.name});
         }
      }
   } else {
      add_difference(list, path, &pair);
   }
}

static void
describe_states(const struct side sides[2], json_object *model)
{
   json_object *states[2];

   for (unsigned i = 0; i < 2; i++) {
      states[i] = model_create();
      describe_call(sides[i].inspector, states[i]);
      model_string(states[i], "draw", strchr(sides[i].inspector->call->schema->name, '.') + 1);
      describe_state(sides[i].inspector, states[i], DESCRIBE_CODE | DESCRIBE_HASHES);
   }

   json_object *list = model_array(model, "differences");
   compare_models(list, "", (struct pair){{states[0], states[1]}});

   /* Direct3D 9's vertices may lie in the program's own memory, which is in no state. */
   if (list && !json_object_array_length(list)) {
      struct error ignored;

      for (unsigned i = 0; i < 2; i++)
         vertices_describe(sides[i].inspector, model_object(states[i], "vertices"), &ignored);
      compare_models(list, "", (struct pair){{states[0], states[1]}});
   }
   json_object_put(states[0]);
   json_object_put(states[1]);
}

static void
describe_side(const struct side *side, const struct spot *spot, json_object *model)
{
   const struct inspector *inspector = side->inspector;
   struct view view =
      spot->output < side->output_count ? side->outputs[spot->output] : (struct view){0};
   struct texel texel;
   struct error ignored;

   if (!inspector->call) {
      model_string(model, "note", "it has no more draws");
      return;
   }
   describe_call(inspector, model);
   model_integer(model, "frame", (int64_t)inspector->frame);
   describe_events(inspector, model);
   if (!view.resource)
      return;
   view.layer += spot->layer;
   place_describe(inspector, model_object(model, "target"), &view);

   if (spot->has_pixel &&
       texel_read(inspector, &view, spot->x, spot->y, spot->sample, &texel, &ignored) &&
       texel.format) {
      texel_describe(model, "value", &texel);
      place_describe_command(model, "follow", side->path, &view, inspector->call->number,
                             (int)spot->x, (int)spot->y);
   }
}

static void
describe_pair(const struct side sides[2], uint64_t number, const struct spot *spot, bool differed,
              json_object *model)
{
   const struct item *output = sides->outputs[spot->output].resource;

   model_integer(model, "first_differing_draw", (int64_t)number);
   if (spot->has_pixel && output && output->extent.is_buffer) {
      model_integer(model, "bytes_that_differ", (int64_t)spot->pixels);
      model_integer(model, "first_byte", spot->x);
   } else if (spot->has_pixel) {
      model_integer(model, "pixels_that_differ", (int64_t)spot->pixels);
      model_integers(model, "first_pixel", (int64_t[]){spot->x, spot->y}, 2);
      if (spot->sample)
         model_integer(model, "sample", spot->sample);
   }
   if (differed)
      model_string(model, "note",
                   "its outputs differed before it, from a clear, a copy or their data");
   describe_side(&sides[0], spot, model_object(model, "first"));
   describe_side(&sides[1], spot, model_object(model, "second"));
   if (sides[0].inspector->call && sides[1].inspector->call)
      describe_states(sides, model);
}

static bool
walk(struct side sides[2], uint64_t first_call, json_object *model, struct error *error)
{
   for (uint64_t number = 0;; number++) {
      struct spot before = {0}, after = {0};

      if (!go_to_draw(&sides[0], error) || !go_to_draw(&sides[1], error))
         return false;
      if (!sides[0].inspector->call || !sides[1].inspector->call) {
         if (sides[0].inspector->call || sides[1].inspector->call)
            describe_pair(sides, number, &after, false, model);
         return true;
      }

      const bool may_differ = sides->inspector->call->number >= first_call;
      if (may_differ && !are_untouched(sides) && !compare_outputs(sides, &before, error))
         return false;
      for (unsigned i = 0; i < 2; i++) {
         sides[i].last_draw = sides[i].inspector->call->number;
         if (!inspector_make(sides[i].inspector, error))
            return error_prefix(error, "%s", sides[i].path);
      }
      if (may_differ && !compare_outputs(sides, &after, error))
         return false;
      if (after.is_found) {
         describe_pair(sides, number, &after, before.is_found, model);
         return true;
      }
   }
}

bool
difference_find(const char *const paths[2], uint64_t first_call, json_object *model,
                struct error *error)
{
   struct side sides[2] = {{paths[0]}, {paths[1]}};
   bool is_good = true;

   for (unsigned i = 0; i < 2 && is_good; i++) {
      sides[i].inspector = inspector_open(paths[i], true, error);
      is_good = sides[i].inspector;
      if (!is_good)
         error_prefix(error, "%s", paths[i]);
   }
   is_good = is_good && walk(sides, first_call, model, error);
   inspector_close(sides[0].inspector);
   inspector_close(sides[1].inspector);
   return is_good;
}
