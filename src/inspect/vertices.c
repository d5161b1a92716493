/* SPDX-License-Identifier: MIT */
#include "inspect/vertices.h"

#include <inttypes.h>

#include "inspect/fragment.h"
#include "util/ralloc.h"

#define MAX_ROWS 99999

/* Outside every target, so that nothing is rasterized. */
#define NOWHERE_PX UINT16_MAX

struct tables {
   struct rerun *rerun;
   json_object *before, *after;
   uint32_t primitive, instance;
   unsigned rows_before, rows_after;
};

static bool
wants(void *user, uint32_t primitive, uint32_t instance)
{
   struct tables *tables = user;

   tables->primitive = primitive;
   tables->instance = instance;
   return true;
}

static json_object *
add_row(const struct tables *tables, json_object *table)
{
   json_object *row = model_object(table, NULL);

   if (tables->rerun->has_instances)
      model_integer(row, "instance", tables->instance);
   model_integer(row, "primitive", tables->primitive);
   return row;
}

static void
add_input(struct tables *tables, const struct reference_invocation *invocation)
{
   char name[32];

   tables->rows_before++;

   json_object *row = add_row(tables, tables->before);
   model_integer(row, "vertex", invocation->thread[0]);
   for (unsigned i = 0; i < REFERENCE_REGISTERS; i++) {
      if (!rerun_fetches(tables->rerun, i))
         continue;
      rerun_name_register(tables->rerun, RERUN_VERTEX_INPUT, i, name);
      fragment_describe_words(row, name, invocation->inputs->registers[i], 0xf);
   }
}

static void
add_outputs(struct tables *tables, const struct reference_step *step)
{
   char name[32];

   for (unsigned corner = 0; corner < step->primitive.count; corner++, tables->rows_after++) {
      json_object *row = add_row(tables, tables->after);

      for (unsigned i = 0; i < REFERENCE_REGISTERS; i++) {
         if (!step->primitive.outputs[i].mask ||
             !rerun_name_register(tables->rerun, RERUN_VERTEX_OUTPUT, i, name))
            continue;
         fragment_describe_words(row, name, step->primitive.vertices[corner]->registers[i],
                                 step->primitive.outputs[i].mask);
      }
   }
}

static void
observe(void *user, const struct reference_step *step)
{
   const struct tables *tables = user;

   if (MAX2(tables->rows_before, tables->rows_after) >= MAX_ROWS)
      tables->rerun->budget = 0;
   else if (step->kind == REFERENCE_STEP_PRIMITIVE)
      add_outputs(user, step);
   else if (step->kind == REFERENCE_STEP_INVOCATION && step->shader->kind == REFERENCE_VERTEX_STAGE)
      add_input(user, step->invocation);
}

static bool
is_zero(json_object *vector)
{
   for (size_t i = 0;
        json_object_is_type(vector, json_type_array) && i < json_object_array_length(vector); i++) {
      json_object *number = json_object_array_get_idx(vector, i);

      if (!json_object_is_type(number, json_type_double) || json_object_get_double(number) != 0)
         return false;
   }
   return json_object_is_type(vector, json_type_array);
}

/* In Direct3D 9 every register between the stages exists, and has zeros unless it is written. */
static void
drop_unwritten(const struct rerun *rerun, json_object *table)
{
   const size_t count = table ? json_object_array_length(table) : 0;
   char name[32];

   for (unsigned i = 1; i < REFERENCE_REGISTERS; i++) {
      size_t row = 0;

      if (!rerun_name_register(rerun, RERUN_VERTEX_OUTPUT, i, name))
         continue;
      while (row < count &&
             is_zero(json_object_object_get(json_object_array_get_idx(table, row), name)))
         row++;
      for (size_t k = 0; row == count && k < count; k++)
         json_object_object_del(json_object_array_get_idx(table, k), name);
   }
}

bool
vertices_describe(const struct inspector *inspector, json_object *model, struct error *error)
{
   if (inspector->role != ROLE_DRAW) {
      return error_set(error, "call %" PRIu64 " is no draw; weft inspect lists them",
                       inspector->call->number);
   }

   struct rerun *rerun = rerun_create(inspector, false, error);
   if (!rerun)
      return false;

   json_object *before = model_array(model, "before");
   struct tables tables = {rerun, before, model_array(model, "after")};
   const struct reference_observer observer = {observe,    &tables,    true,
                                               NOWHERE_PX, NOWHERE_PX, .wants = wants};
   const bool is_drawn =
      rerun_draw(rerun, &(struct rerun_targets){0}, 0, observer, error) || !rerun->budget;

   if (rerun->d3d9)
      drop_unwritten(rerun, tables.after);
   if (!rerun->budget)
      model_string(model, "note", "the draw goes on, but the tables stop here");
   ralloc_free(rerun);
   return is_drawn;
}
