/* SPDX-License-Identifier: MIT */
/*
 * The page is its markup and script, which never vary, and then the stores in base 64. So no word
 * of the trace is ever parsed as HTML.
 */
#include "inspect/page/page.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "inspect/page/record.h"
#include "inspect/page/rows.h"
#include "inspect/tree.h"
#include "page_shell.h"
#include "util/hash_table.h"

#define CALLS_PER_MIB 256
/* For the members of the index that no store pays for. The path is the longest. */
#define HEADER_B (32u << 10)

/* Of the page in hundredths, and of work in times the page's limit. */
static const struct {
   unsigned percent, work;
} shares[STORE_COUNT] = {
   [STORE_INDEX] = {12},
   [STORE_TARGETS] = {50, 6},
   [STORE_TEXTURES] = {22, 2},
   [STORE_STATE] = {12, 2},
};

#define LEDGER_PERCENT 4

/* A ralloc context. */
struct page {
   const struct page_request *request;
   char *path;
   struct store stores[STORE_COUNT], ledger;
   struct recording recording;
   json_object *index;
   const char *failure; /* for which the trace is taken to end early, or NULL */
   uint64_t failed_call;
};

/* The shell's first line names its maker. */
bool
page_is_ours(const char *path)
{
   const size_t size_B = strcspn(page_shell, "\n");
   struct stat status;
   FILE *stream = !stat(path, &status) && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
   size_t same_B = 0;

   while (stream && same_B < size_B && getc(stream) == page_shell[same_B])
      same_B++;
   if (stream)
      fclose(stream);
   return same_B == size_B;
}

static bool
start(struct page *page, struct error *error)
{
   const struct page_request *request = page->request;
   const uint64_t limit_B = (uint64_t)request->limit_MiB << 20;
   const uint64_t percent_B = (limit_B - sizeof(page_shell) - HEADER_B) / 100;
   struct recording *recording = &page->recording;

   store_init(&page->ledger, page, STORE_INDEX, percent_B * LEDGER_PERCENT, 0);
   for (enum store_kind kind = 0; kind < STORE_COUNT; kind++) {
      store_init(&page->stores[kind], page, kind, percent_B * shares[kind].percent,
                 limit_B * shares[kind].work);
   }
   page->path = ralloc_asprintf(page, "%s/" PAGE_NAME, request->folder);
   page->index = model_create();
   *recording = (struct recording){
      {NULL, &page->stores[STORE_TARGETS], &page->stores[STORE_TEXTURES],
       model_array(page->index, "images"), &page->ledger},
      &page->stores[STORE_STATE],
      .max_count = (uint64_t)request->limit_MiB * CALLS_PER_MIB,
      .texts = _mesa_hash_table_u64_create(page),
      .shaders = _mesa_hash_table_u64_create(page),
   };
   if (!model_check(error) || !page->path || !recording->texts || !recording->shaders)
      return error_no_memory(error);
   if (!access(page->path, F_OK) && !page_is_ours(page->path))
      return error_set(error, "%s exists, and is not a page of weft inspect", page->path);
   return album_init(&recording->album, page, MAX2(8 * limit_B, 256u << 20), error);
}

static bool
find_calls(const struct page_request *request, struct survey *calls, struct error *error)
{
   const uint64_t call = request->moment.call;

   if (!survey_run(request->path, request->moment, calls, error))
      return false;
   if (call == SURVEY_NONE)
      return true;

   const bool is_found = survey_run(
      request->path, (struct moment){calls->frame, SURVEY_NONE, request->moment.end}, calls, error);
   calls->first_call = call;
   return (is_found && call <= calls->last_call) ||
          (!is_found && error->no_memory
              ? false
              : error_set(error, "nothing is drawn after call %" PRIu64, call));
}

static bool
record_frame(struct page *page, struct error *error)
{
   struct recording *recording = &page->recording;
   const struct survey *calls = &recording->calls;
   const struct tree_visitor visitor = {record_after, recording, record_before,
                                        recording->max_count};
   struct inspector *inspector = find_calls(page->request, &recording->calls, error)
                                    ? inspector_open(page->request->path, true, error)
                                    : NULL;
   json_object *frame = NULL;

   recording->album.inspector = inspector;
   if (inspector)
      inspector->end = page->request->moment.end;

   const bool is_good =
      inspector &&
      (!calls->first_call || (inspector_seek(inspector, calls->first_call - 1, error) &&
                              inspector_make(inspector, error))) &&
      tree_build(inspector, &visitor, &frame, error) &&
      rows_add(page->index, frame, inspector->call && inspector->call->number < calls->last_call,
               &page->stores[STORE_INDEX], error);
   if (is_good) {
      model_flag(page->index, "isCut",
                 !inspector->call && inspector->reader->cut && !page->failure);
      model_string(page->index, "failure", page->failure);
      if (calls->first_call > inspector->frame_start)
         model_integer(page->index, "startsAt", (int64_t)calls->first_call);
   }
   page->failed_call = inspector ? inspector->failed_call : calls->failed_call;
   json_object_put(frame);
   inspector_close(inspector);
   return is_good || error_prefix(error, "%s", page->request->path);
}

static void
describe_omissions(json_object *model, const struct page *page)
{
   const struct recording *recording = &page->recording;
   json_object *omissions = model_object(model, "calls_without");

   model_integer(omissions, "targets", (int64_t)recording->without_targets);
   model_integer(omissions, "textures", (int64_t)recording->without_textures);
   model_integer(omissions, "state", (int64_t)recording->without_state);
}

static bool
finish_stores(struct page *page, struct error *error)
{
   struct store *store = &page->stores[STORE_INDEX];
   json_object *path = model_array(page->index, "path");
   size_t size_B = 0;
   int64_t address;

   /* As bytes, since a path need not be UTF-8. */
   for (const char *at = page->request->path; *at; at++)
      model_integer(path, NULL, (uint8_t)*at);
   model_integer(page->index, "frame", (int64_t)page->recording.calls.frame);
   model_integer(page->index, "limitMiB", page->request->limit_MiB);
   describe_omissions(page->index, page);
   if (!model_check(error))
      return false;

   const char *text = json_object_to_json_string_length(page->index, 0, &size_B);
   if (!text)
      return error_no_memory(error);

   /* All of it has been paid for. */
   store->limit_B = store->work_limit_B = UINT64_MAX;

   bool is_good = store_add(store, text, size_B + 1, &address, error);
   for (enum store_kind kind = 0; is_good && kind < STORE_COUNT; kind++)
      is_good = store_flush(&page->stores[kind], error);
   return is_good;
}

/* The index comes last, so that the script can tell a file that was cut short. */
static bool
write_file(const struct page *page, struct error *error)
{
   struct file_output output;

   if (!file_output_open(&output, page->path, error))
      return false;
   fputs(page_shell, output.stream);
   for (unsigned kind = STORE_COUNT; kind--;)
      store_write(&page->stores[kind], output.stream);
   return file_output_commit(&output, error);
}

static bool
write_folder(const struct page *page, struct error *error)
{
   const char *folder = page->request->folder;
   const bool is_new = !mkdir(folder, 0777);

   if (!is_new && errno != EEXIST)
      return error_set(error, "cannot create %s: %s", folder, strerror(errno));
   if (write_file(page, error))
      return true;
   if (is_new)
      rmdir(folder);
   return false;
}

static bool
describe_page(json_object *model, const struct page *page, struct error *error)
{
   json_object *last = json_object_object_get(page->index, "endsAfter");

   model_string(model, "saved", page->path);
   model_integer(model, "frame", (int64_t)page->recording.calls.frame);
   model_string(model, "failure", page->failure);
   if (last)
      model_add(model, "ends_after_call", json_object_get(last));
   if (page->recording.without_targets || page->recording.without_textures ||
       page->recording.without_state)
      describe_omissions(model, page);
   return model_check(error);
}

static bool
try_page(const struct page_request *request, const char *failure, json_object *model,
         uint64_t *failed_call, struct error *error)
{
   struct page *page = rzalloc(NULL, struct page);

   *failed_call = 0;
   if (!page)
      return error_no_memory(error);
   page->request = request;
   page->failure = failure;

   const bool is_good = start(page, error) && record_frame(page, error) &&
                        finish_stores(page, error) && describe_page(model, page, error) &&
                        write_folder(page, error);
   *failed_call = page->failed_call;
   json_object_put(page->recording.inputs);
   json_object_put(page->index);
   ralloc_free(page);
   return is_good;
}

/* What was drawn before a call that fails is shown. The driver may refuse one before the reader. */
bool
page_write(const struct page_request *request, json_object *model, struct error *error)
{
   struct page_request shorter = *request;
   struct error failure = {0};
   uint64_t failed_call, *end = &shorter.moment.end;

   if (!*request->folder)
      return error_set(error, "the page's folder has an empty name");
   while (!try_page(&shorter, *end ? failure.message : NULL, model, &failed_call, error)) {
      if (error->no_memory)
         return false;
      if (!failed_call || (*end && failed_call >= *end)) {
         *error = *end ? failure : *error;
         return false;
      }
      failure = *error;
      *end = failed_call;
   }
   return true;
}
