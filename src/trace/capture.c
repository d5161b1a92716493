/* SPDX-License-Identifier: MIT */

/*
 * The lock is held to record a call, but not while the driver runs, so threads stay as parallel as
 * they were. A call is recorded before it returns, which is before another thread can depend on it;
 * one that destroys an object is recorded before it is made, since the handle may then be reused.
 */

#include "trace/capture.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

#include "ddi_schema.h"
#include "message/message.h"
#include "trace/changes.h"
#include "trace/exported.h"
#include "trace/watch.h"
#include "util/ralloc.h"

static pthread_mutex_t lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static struct recorder recorder;
static bool started;
static uint64_t last_id;
static void *driver_functions[SCHEMA_CALL_COUNT];
static const struct rule no_rule;

/* In a forked child: the parent's session, parts of which the driver and the program still use. */
static struct session *inherited;

/* A call in progress. They nest if a callback calls the driver. */
struct progress {
   const struct schema_call *call;
   const struct rule *rule;
   void *arguments;
   struct object *target, *created, *destroyed;
   struct object *written[2];
   void **created_handle;
   struct table {
      const struct schema_type *type;
      void **functions; /* the program's */
   } tables[OBJECT_MAX_TABLES];

   const struct core_layer *core_layer;
   HRESULT reported;
   bool out_of_memory;
};

/* Stands in for the program's core layer, to see errors on their way. Weft's driver uses no other
 * callback of it.
 */
struct core_layer {
   D3D10DDI_HRTCORELAYER handle;
   const D3D10DDI_CORELAYER_DEVICECALLBACKS *callbacks;
   PFND3D10DDI_SETERROR_CB set_error;
};

static _Thread_local struct progress *current;

static void
set_error(D3D10DDI_HRTCORELAYER core_layer, HRESULT result)
{
   const struct core_layer *program = core_layer.handle;

   if (current)
      current->reported = result;
   if (program->set_error)
      program->set_error(program->handle, result);
}

static void
note_use(struct progress *progress, const struct schema_member *member, struct object *resource)
{
   const struct rule *rule = progress->rule;

   if (rule->only_names)
      return;
   if (resource && resource->exported)
      exported_before_use(&recorder, rule, member, resource);
   if (!resource || list_is_empty(&resource->contents) || rule->keeps_contents ||
       rule->role == RULE_QUESTION)
      return;

   const bool is_source = schema_is_source(member);

   if (is_source && rule->source_rows) {
      const struct source_rows rows = rule->source_rows(progress->arguments);

      changes_before_use(&recorder, resource, &rows);
   } else {
      changes_before_use(&recorder, resource, NULL);
   }
   if (!is_source)
      progress->written[progress->written[0] != NULL] = resource;
}

/* Finds what the call creates, destroys or may write to, and the tables that the driver will fill.
 */
static void
survey(struct progress *progress, const struct schema_type *type, char *owner)
{
   schema_foreach_member(member, type) {
      void **address = (void **)(owner + member->offset_B);

      if (member->flags & SCHEMA_CREATES) {
         progress->created = object_create(recorder.session, member->type);
         progress->created_handle = address;
         progress->out_of_memory = !progress->created;
      } else if (member->flags & SCHEMA_DESTROYS) {
         struct object *object = session_find(recorder.session, *address);

         progress->destroyed = object && object->kind == member->type ? object : NULL;
      } else if (member->type->kind == SCHEMA_HANDLE) {
         if (!schema_is_list(member))
            note_use(progress, member, session_find(recorder.session, *address));
      } else if (member->type->kind == SCHEMA_STRUCT && !schema_is_list(member)) {
         char *inner = member->flags & SCHEMA_POINTER ? *address : address;

         if (inner)
            survey(progress, member->type, inner);
      } else if (member->type->kind == SCHEMA_TABLE && (!member->when || member->when(owner))) {
         struct table *table = &progress->tables[progress->tables[0].type != NULL];

         *table = (struct table){member->type, *address};
      }
   }
}

static bool
intercept_errors(struct progress *progress)
{
   static const D3D10DDI_CORELAYER_DEVICECALLBACKS callbacks = {.pfnSetErrorCb = set_error};
   D3D10DDIARG_CREATEDEVICE *data = progress->rule->device_data(progress->arguments);
   struct core_layer *program = ralloc(progress->created, struct core_layer);

   if (!program)
      return false;

   *program = (struct core_layer){data->hRTCoreLayer, data->pUMCallbacks,
                                  data->pUMCallbacks ? data->pUMCallbacks->pfnSetErrorCb : NULL};
   progress->core_layer = program;
   data->hRTCoreLayer.handle = program;
   data->pUMCallbacks = &callbacks;
   return true;
}

static void
before_call(struct progress *progress)
{
   struct session *session = recorder.session;
   const struct rule *rule = progress->rule;

   session->target = progress->target;
   session->created = NULL;
   recorder.faults = 0;
   exported_before_call(&recorder, rule);
   if (rule->role == RULE_DRAW || rule->reads_bound)
      changes_before_draw(&recorder);
   survey(progress, progress->call->arguments, progress->arguments);
   if (rule->device_data && progress->created && !intercept_errors(progress))
      progress->out_of_memory = true;

   struct mapping *mapping = rule->unmaps ? rule->unmaps(session, progress->arguments) : NULL;

   if (mapping)
      changes_unmapped(&recorder, mapping);
   if (progress->destroyed) {
      recorder_call(&recorder, progress->call, progress->arguments, S_OK);
      object_forget_handle(session, progress->destroyed);
      progress->destroyed->allocation_id = 0;
   }
}

/* Keeps the driver's functions, and gives the program thunks in their place. */
static bool
add_created(struct progress *progress)
{
   struct object *object = progress->created;

   for (unsigned i = 0; i < OBJECT_MAX_TABLES && progress->tables[i].functions; i++) {
      const struct schema_table *table = progress->tables[i].type->table;
      void **functions = progress->tables[i].functions;

      object->tables[i] = (struct object_table){
         table, ralloc_memdup(object, functions, progress->tables[i].type->size_B)};
      for (const struct schema_call *call = table->calls;
           object->tables[i].functions && call < table->calls + table->count; call++) {
         if (!functions[call->slot])
            continue;
         driver_functions[call - schema_calls] = functions[call->slot];
         functions[call->slot] = capture_thunks[call - schema_calls];
      }
      progress->out_of_memory |= !object->tables[i].functions;
   }
   object->key.handle = *progress->created_handle;
   object->id = ++last_id;
   return object_add(recorder.session, object) && !progress->out_of_memory;
}

/* What the program put in memory for the call goes ahead of it in the trace. */
static void
record_inputs(const struct progress *progress)
{
   struct user_range ranges[USER_SLOTS];

   if (rule_user_ranges(recorder.session, progress->call, progress->arguments, ranges))
      recorder_user_memory(&recorder, ranges);
}

static void
after_call(struct progress *progress, HRESULT result)
{
   struct session *session = recorder.session;
   const struct rule *rule = progress->rule;

   if (progress->core_layer) {
      D3D10DDIARG_CREATEDEVICE *data = rule->device_data(progress->arguments);

      data->hRTCoreLayer = progress->core_layer->handle;
      data->pUMCallbacks = progress->core_layer->callbacks;
   }
   if (rule->is_unrecorded)
      return;

   if (progress->destroyed) {
      object_remove(session, progress->destroyed);
      if (list_is_empty(&session->adapters))
         recorder_end(&recorder);
      return;
   }

   session->target = progress->target;
   session->created = SUCCEEDED(result) ? progress->created : NULL;
   session->mapped = NULL;
   recorder.faults = 0;
   for (unsigned i = 0; i < ARRAY_SIZE(progress->written) && progress->written[i]; i++)
      changes_overwritten(progress->written[i]);

   const uint64_t allocation_id = progress->created ? weft_take_allocation_id() : 0;
   const struct schema_call *call = progress->call, *creation = NULL;
   void *arguments = progress->arguments;
   struct stand_in stand_in;

   if (FAILED(result)) {
      ralloc_free(progress->created);
   } else {
      if (progress->created && !add_created(progress))
         recorder_stop(&recorder, "out of memory");
      if (allocation_id && !recorder_share(&recorder, allocation_id))
         creation = exported_stand_in(progress->target, call, arguments, &stand_in);
      if (creation) {
         call = creation;
         arguments = &stand_in.arguments;
      }
      record_inputs(progress);
      if (rule != &no_rule && !rule_track(session, call, arguments))
         recorder_stop(&recorder, "out of memory");
   }

   recorder_call(&recorder, call, arguments, result);
   if (session->created)
      changes_created(&recorder, session->created);
   if (session->created && session->created->allocation_id)
      exported_add(&recorder, session->created);
   if (session->mapped)
      changes_mapped(&recorder, session->mapped);
   exported_after_call(&recorder, rule);
}

/* Takes the lock as held, and releases it. */
static int64_t
forward(const struct schema_call *call, void *arguments, struct object *target, void *function)
{
   struct progress progress = {call, rule_of(recorder.session, call), arguments, target};
   struct progress *outer = current;
   const struct session *session = recorder.session;

   before_call(&progress);
   if (progress.out_of_memory) {
      recorder_stop(&recorder, "out of memory");
      progress.rule = &no_rule;
   }
   pthread_mutex_unlock(&lock);

   current = &progress;
   int64_t returned = call->invoke(function, arguments);
   current = outer;

   /* A callback may have forked. */
   pthread_mutex_lock(&lock);
   if (recorder.session == session)
      after_call(&progress, call->returns_hresult ? (HRESULT)returned : progress.reported);
   pthread_mutex_unlock(&lock);
   return returned;
}

int64_t
capture_call(const struct schema_call *call, void *arguments)
{
   pthread_mutex_lock(&lock);

   struct object *target = NULL;

   if (recorder.session) {
      recorder.session->target = NULL;
      target = session_find(recorder.session, schema_call_target(call, arguments));
   }

   void *function = target ? object_function(target, call) : NULL;

   if (function)
      return forward(call, arguments, target, function);

   /* Such a call is the driver's to judge, and could not be replayed. */
   static bool warned;

   if (!warned) {
      message_send(MESSAGE_CALL_NOT_CAPTURED, call->name,
                   "was called with a handle %s; such calls are not recorded",
                   inherited ? "from before a fork" : "that is not its table's");
   }
   warned = true;
   function = driver_functions[call - schema_calls];
   pthread_mutex_unlock(&lock);
   return call->invoke(function, arguments);
}

static void
lock_for_fork(void)
{
   pthread_mutex_lock(&lock);
}

static void
unlock_in_parent(void)
{
   pthread_mutex_unlock(&lock);
}

/* The file is the parent's, and so is the thread that holds the lock. New adapters get a file of
 * their own.
 */
static void
restart_in_child(void)
{
   recorder_stop(&recorder, NULL);
   if (recorder.session) {
      ralloc_steal(recorder.session, inherited);
      inherited = recorder.session;
   }
   recorder = (struct recorder){.run = recorder.run};
   started = false;
   last_id = 0;
   watch_after_fork();
   lock = (pthread_mutex_t)PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
}

/* An extension has no empty slot, so its calls lie in our arrays as they do in its table. */
static size_t
first_call(unsigned table)
{
   return schema_tables[table].calls - schema_calls;
}

const void *
weft_capture_extension(const char *name, const void *functions)
{
   unsigned table = 0;

   while (strcmp(schema_tables[table].name, name) != 0)
      table++;

   pthread_mutex_lock(&lock);
   memcpy(&driver_functions[first_call(table)], functions,
          schema_tables[table].count * sizeof(void *));
   pthread_mutex_unlock(&lock);
   return &capture_thunks[first_call(table)];
}

static void
start(void)
{
   static bool handles_forks;

   if (!handles_forks)
      handles_forks = pthread_atfork(lock_for_fork, unlock_in_parent, restart_in_child) == 0;

   started = true;
   recorder.session = handles_forks ? session_create() : NULL;
   if (!recorder.session) {
      message_send(MESSAGE_CAPTURE_FAILED, NULL, "out of memory; nothing is captured");
      return;
   }
   recorder.session->extension = (void *)&driver_functions[first_call(SCHEMA_TABLE_WEFT_FUNCS)];
   recorder.session->extension9 = (void *)&driver_functions[first_call(SCHEMA_TABLE_WEFT9_FUNCS)];
   recorder_start(&recorder);
}

HRESULT
weft_capture_open_adapter(const char *name, void *entry_point, void *data)
{
   struct error ignored;
   const struct schema_call *call = schema_find_call(name, &ignored);

   if (!call)
      return E_NOTIMPL;

   pthread_mutex_lock(&lock);
   if (!started)
      start();
   if (recorder.session)
      return forward(call, &data, NULL, entry_point);

   pthread_mutex_unlock(&lock);
   return (HRESULT)call->invoke(entry_point, &data);
}

/* Many programs exit without closing their adapters. */
__attribute__((destructor)) static void
finish(void)
{
   /* A signal handler has called exit() in the middle of a record, so the trace stays cut. */
   if (pthread_mutex_lock(&lock) == EDEADLK)
      return;
   if (recorder.session && !list_is_empty(&recorder.session->adapters))
      recorder_end(&recorder);
   recorder.exiting = true;
   pthread_mutex_unlock(&lock);
}
