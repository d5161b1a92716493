/* SPDX-License-Identifier: MIT */
#include <inttypes.h>

#include "command/trace/explain_trace.h"
#include "command/trace/moment.h"
#include "inspect/contents.h"
#include "inspect/page/page.h"
#include "inspect/place.h"
#include "inspect/tree.h"
#include "inspect/vertices.h"

enum {
   OPTION_FRAME,
   OPTION_CALL,
   OPTION_RESOURCES,
   OPTION_VERTICES,
   OPTION_OUTPUT,
   OPTION_TARGET,
   OPTION_SLICE,
   OPTION_SAMPLE,
   OPTION_HTML,
   OPTION_HTML_LIMIT,
   OPTION_JSON,
};

/* Each frame is printed and freed before the next. */
static bool
print_frames(struct inspector *inspector, bool only_one, bool as_json, struct error *error)
{
   json_object *frame;
   bool is_good;

   fputs(as_json ? "{\"frames\": [\n" : "", stdout);
   for (bool is_first = true; (is_good = tree_build(inspector, NULL, &frame, error)) && frame;
        is_first = false) {
      fputs(as_json && !is_first ? "," : "", stdout);
      if (as_json)
         is_good = model_print(stdout, frame, true, error);
      else
         tree_print(stdout, frame);
      json_object_put(frame);
      if (!is_good || only_one || !inspector->call)
         break;
   }

   const bool is_cut = is_good && !inspector->call && inspector->reader->cut;
   if (as_json)
      printf("], \"cut\": %s}\n", is_cut ? "true" : "false");
   else if (is_cut)
      printf("the trace is cut after call %" PRIu64 "\n", inspector->reader->calls - 1);
   return is_good;
}

static int
show_tree(const char *path, struct moment moment, bool as_json, struct error *error)
{
   const bool only_one = moment.frame != SURVEY_NONE;
   struct survey survey = {0};
   struct inspector *inspector = !only_one || survey_run(path, moment, &survey, error)
                                    ? inspector_open(path, true, error)
                                    : NULL;
   const bool is_good =
      inspector &&
      (!survey.first_call || (inspector_seek(inspector, survey.first_call - 1, error) &&
                              inspector_make(inspector, error))) &&
      print_frames(inspector, only_one, as_json, error);

   inspector_close(inspector);
   return command_status(is_good || error_prefix(error, "%s", path));
}

static bool
save(const struct inspector *inspector, const struct arguments *arguments,
     const struct place_request *request, json_object *model, struct error *error)
{
   const char *output = arguments->values[OPTION_OUTPUT];
   struct view view;

   if (!place_find(inspector, request, &view, error) ||
       !contents_save(inspector, &view, request->sample, output, error))
      return false;
   model_string(model, "saved", output);
   place_describe(inspector, model_object(model, "target"), &view);
   return true;
}

static bool
show_call(struct inspector *inspector, const struct arguments *arguments,
          const struct place_request *request, json_object *model, struct error *error)
{
   const char *const *values = arguments->values;

   describe_call(inspector, model);
   model_integer(model, "frame", (int64_t)inspector->frame);
   describe_events(inspector, model);
   if (!inspector_make(inspector, error))
      return false;
   if (values[OPTION_RESOURCES])
      describe_resources(inspector, model_array(model, "resources"));
   if (values[OPTION_VERTICES] && !vertices_describe(inspector, model, error))
      return false;
   if (values[OPTION_OUTPUT])
      return save(inspector, arguments, request, model, error);
   if (!values[OPTION_RESOURCES] && !values[OPTION_VERTICES])
      describe_state(inspector, model, DESCRIBE_CODE);
   return true;
}

static int
write_page(const struct arguments *arguments, struct moment moment, struct error *error)
{
   const char *const *values = arguments->values;
   struct page_request request = {arguments->operands[0], values[OPTION_HTML], moment,
                                  PAGE_DEFAULT_MIB};

   if (!request.folder)
      return command_status(error_set(error, "--html-limit needs --html"));
   for (unsigned i = OPTION_RESOURCES; i < OPTION_HTML; i++) {
      if (values[i]) {
         return command_status(
            error_set(error, "give --html or --%s, not both", command_inspect.options[i].name));
      }
   }
   if (!command_parse_unsigned("html-limit", values[OPTION_HTML_LIMIT], 1, PAGE_MAX_MIB,
                               &request.limit_MiB, error))
      return COMMAND_ERROR;

   json_object *model = model_create();
   const bool is_good =
      page_write(&request, model, error) && model_print(stdout, model, values[OPTION_JSON], error);

   json_object_put(model);
   return command_status(is_good);
}

static int
run_inspect(const struct arguments *arguments, struct error *error)
{
   const char *const *values = arguments->values, *path = arguments->operands[0];
   struct place_request request = {values[OPTION_TARGET]};
   struct moment moment;
   struct survey survey;

   if (!moment_parse(values[OPTION_FRAME], values[OPTION_CALL], &moment, error) ||
       !moment_parse_part(values[OPTION_SLICE], values[OPTION_SAMPLE], &request, error) ||
       (values[OPTION_OUTPUT] && !command_check_output(values[OPTION_OUTPUT], path, error)))
      return COMMAND_ERROR;
   if (values[OPTION_HTML] || values[OPTION_HTML_LIMIT])
      return write_page(arguments, moment, error);
   for (unsigned i = OPTION_TARGET; i <= OPTION_SAMPLE; i++) {
      if (values[i] && !values[OPTION_OUTPUT])
         return command_status(error_set(error, "--%s needs -o", command_inspect.options[i].name));
   }
   if (values[OPTION_VERTICES] && !values[OPTION_CALL])
      return command_status(error_set(error, "--vertices needs the --call of a draw"));
   if (!values[OPTION_CALL] && !values[OPTION_OUTPUT] && !values[OPTION_RESOURCES])
      return show_tree(path, moment, values[OPTION_JSON], error);

   json_object *model = model_create();
   struct inspector *inspector =
      survey_run(path, moment, &survey, error) ? inspector_open(path, true, error) : NULL;
   const bool is_good = inspector && inspector_seek(inspector, survey.last_call, error) &&
                        show_call(inspector, arguments, &request, model, error);

   inspector_close(inspector);
   return moment_report(path, is_good, model, values[OPTION_JSON], error);
}

const struct command command_inspect = {
   .name = "inspect",
   .usage = "TRACE [OPTION...]",
   .summary = "list a trace's frames and draws, or show the state at a call",
   .description =
      "Lists frames, passes and draws as a tree, with their times. With --call, prints the state\n"
      "after that call. With -o, saves a resource as it is after the call or the frame: as PNG or\n"
      "DDS if the name ends so, and else as its bytes. With --html, writes a page for the last\n"
      "frame, for --frame, or for the rest of a frame from --call on.\n",
   .example = "inspect bug.trace --call 1520 --target @12 -o texture.dds",
   .options =
      {
         [OPTION_FRAME] = {"frame", 0, "N", "only this frame, counted from 0"},
         [OPTION_CALL] = {"call", 0, "N", "the state after this call"},
         [OPTION_RESOURCES] = {"resources", 0, NULL, "list the resources"},
         [OPTION_VERTICES] = {"vertices", 0, NULL,
                              "a draw's vertices before and after its shaders"},
         [OPTION_OUTPUT] = {"output", 'o', "FILE", "save the target"},
         [OPTION_TARGET] = {"target", 0, "WHICH", TARGET_HELP},
         [OPTION_SLICE] = {"slice", 0, "Z", "of a volume, for a PNG (0)"},
         [OPTION_SAMPLE] = {"sample", 0, "N", "of a multisampled target (0)"},
         [OPTION_HTML] = {"html", 0, "DIR", "write a frame browser, DIR/index.html"},
         [OPTION_HTML_LIMIT] = {"html-limit", 0, "MIB", "the most that the page may take (128)"},
         [OPTION_JSON] = {"json", 0, NULL, "print JSON"},
      },
   .min_operands = 1,
   .max_operands = 1,
   .run = run_inspect,
};
