/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/debug.h"
#include "command/command.h"
#include "command/trace/player.h"
#include "command/trace/suite.h"
#include "image/image.h"

#define MAX_JOBS 1024

enum {
   OPTION_STOCK,
   OPTION_NO_READ_BACKS,
   /* For one trace */
   OPTION_OUTPUT,
   OPTION_FRAME,
   OPTION_DRAW,
   OPTION_STOP,
   OPTION_LOOP,
   OPTION_DISPLAY,
   OPTION_WAIT,
   /* For a folder */
   OPTION_JOBS,
   OPTION_SHARD,
   OPTION_TIMEOUT,
   OPTION_TOLERANCE,
   OPTION_JUNIT,
   OPTION_HTML,
   OPTION_UPDATE,
   OPTION_COUNT,
};

/* The driver reads both variables, and a folder's replays inherit them. */
static bool
set_overrides(const struct arguments *arguments, struct error *error)
{
   const char *flags = getenv("WEFT_DEBUG");
   char with_stock[256];

   snprintf(with_stock, sizeof(with_stock), "stock%s%s", flags && *flags ? "," : "",
            flags ? flags : "");
   if (arguments->values[OPTION_STOCK] && setenv("WEFT_DEBUG", with_stock, 1) != 0)
      return error_no_memory(error);
   return command_pass_sampler_options(arguments->sampler_text, error);
}

static bool
choose_pictures(const char *const *values, struct player_options *options, struct error *error)
{
   if (!range_parse("frame", values[OPTION_FRAME], &options->range, error) ||
       !range_parse("draw", values[OPTION_DRAW], &options->range, error))
      return false;
   if (values[OPTION_FRAME] && values[OPTION_DRAW])
      return error_set(error, "give --frame or --draw, not both");
   if (options->output && !strcmp(options->output, "-"))
      return error_set(error, "standard output takes the report, so -o needs a file's name");

   if (!values[OPTION_FRAME] && !values[OPTION_DRAW]) {
      options->pictures = options->output ? PLAYER_LAST : PLAYER_NO_PICTURES;
      return true;
   }

   options->pictures = values[OPTION_FRAME] ? PLAYER_FRAMES : PLAYER_DRAWS;
   if (!options->output)
      options->output = values[OPTION_FRAME] ? "frame-%04d.png" : "draw-%06d.png";
   if (options->range.first != options->range.last && !image_find_number(options->output))
      return error_set(error,
                       "several pictures need a name with %%d in it, such as -o frame-%%04d.png");
   return true;
}

static int
replay_trace(const struct arguments *arguments, struct error *error)
{
   const char *const *values = arguments->values;
   const char *sampler = getenv("WEFT_SAMPLER");
   struct range stop = RANGE_ALL;
   struct player_options options = {
      .trace = arguments->operands[0],
      .display = values[OPTION_DISPLAY],
      .wait = values[OPTION_WAIT],
      .output = values[OPTION_OUTPUT],
      .check_read_backs = !values[OPTION_NO_READ_BACKS] && !(sampler && *sampler) &&
                          !debug_enabled(DEBUG_FLAG_STOCK),
   };

   if (!choose_pictures(values, &options, error) ||
       !range_parse("stop", values[OPTION_STOP], &stop, error) ||
       !command_parse_unsigned("loop", values[OPTION_LOOP], 1, UINT_MAX, &options.loops, error))
      return COMMAND_ERROR;

   options.last_call = stop.last;
   return player_run(&options, error);
}

static bool
parse_shard(const char *text, struct suite_options *options, struct error *error)
{
   char *end;

   if (!text)
      return true;

   unsigned long shard = strtoul(text, &end, 10), shards = 0;

   end += strspn(end, " ");
   if (*end == '/')
      shards = strtoul(end + 1, &end, 10);
   if (*end || !shard || shard > shards || shards > UINT_MAX)
      return error_set(error, "--shard takes K/N with K from 1 to N, not '%s'", text);

   options->shard = shard;
   options->shards = shards;
   return true;
}

static int
replay_folder(const struct arguments *arguments, struct error *error)
{
   const char *const *values = arguments->values;
   struct suite_options options = {
      .folder = arguments->operands[0],
      .jobs = 1,
      .shard = 1,
      .shards = 1,
      .timeout_s = 600,
      .check_read_backs = !values[OPTION_NO_READ_BACKS],
      .update = values[OPTION_UPDATE],
      .junit = values[OPTION_JUNIT],
      .html = values[OPTION_HTML],
   };

   if (!command_parse_unsigned("jobs", values[OPTION_JOBS], 1, MAX_JOBS, &options.jobs, error) ||
       !command_parse_float("timeout", values[OPTION_TIMEOUT], 0.001f, 1e6f, &options.timeout_s,
                            error) ||
       !command_parse_float("tolerance", values[OPTION_TOLERANCE], 0, 255, &options.tolerance,
                            error) ||
       !parse_shard(values[OPTION_SHARD], &options, error))
      return COMMAND_ERROR;
   return suite_run(&options, error);
}

static int
run_replay(const struct arguments *arguments, struct error *error)
{
   struct stat status;

   if (stat(arguments->operands[0], &status) != 0)
      return command_status(error_set(error, "%s: %s", arguments->operands[0], strerror(errno)));

   bool is_folder = S_ISDIR(status.st_mode);

   for (unsigned i = OPTION_OUTPUT; i < OPTION_COUNT; i++) {
      if (arguments->values[i] && (i >= OPTION_JOBS) != is_folder) {
         error_set(error, "--%s is for %s", command_replay.options[i].name,
                   is_folder ? "one trace, not a folder" : "a folder of traces");
         return COMMAND_ERROR;
      }
   }
   if (!set_overrides(arguments, error))
      return COMMAND_ERROR;
   return is_folder ? replay_folder(arguments, error) : replay_trace(arguments, error);
}

const struct command command_replay = {
   .name = "replay",
   .usage = "TRACE|FOLDER [OPTION...]",
   .summary = "replay a trace, or check a folder of them",
   .description =
      "Replays a trace, binary or text, and checks what it reads back against the capture. The\n"
      "sampler options override every sampler. Given a folder, replays each NAME.trace in it\n"
      "and compares the last frame with NAME.png. A difference is exit status 1;\n"
      "'weft accept' takes today's read-backs as right.\n",
   .example = "replay bug.trace --frame 12 --filter anisotropic --anisotropy 16 -o frame.png",
   .options =
      {
         [OPTION_STOCK] = {"stock", 0, NULL, "use llvmpipe's sampler in place of Weft's"},
         [OPTION_NO_READ_BACKS] = {"no-read-backs", 0, NULL,
                                   "do not compare read-backs with those captured"},
         [OPTION_OUTPUT] = {"output", 'o', "PNG",
                            "save the last frame here; %d is a picture's number"},
         [OPTION_FRAME] = {"frame", 0, "RANGE", "save these frames instead: 0, 3-7 or all"},
         [OPTION_DRAW] = {"draw", 0, "RANGE",
                          "save the target, or else the depth, after these calls' draws"},
         [OPTION_STOP] = {"stop", 0, "CALL", "stop after this call"},
         [OPTION_LOOP] = {"loop", 0, "N", "replay N times, and print each frame's time"},
         [OPTION_DISPLAY] = {"display", 0, "NAME",
                             "show the frames: x11[:DISPLAY] or kms[:DEVICE]"},
         [OPTION_WAIT] = {"wait", 0, NULL, "keep the last frame on the display until it is closed"},
         [OPTION_JOBS] = {"jobs", 'j', "N", "folder: replay N traces at once (1)"},
         [OPTION_SHARD] = {"shard", 0, "K/N", "folder: replay only the Kth of N parts"},
         [OPTION_TIMEOUT] = {"timeout", 0, "SECONDS", "folder: the limit for each trace (600)"},
         [OPTION_TOLERANCE] = {"tolerance", 0, "N",
                               "folder: allow each channel to differ by N of 255 (0)"},
         [OPTION_JUNIT] = {"junit", 0, "FILE", "folder: write JUnit XML"},
         [OPTION_HTML] = {"html", 0, "DIR", "folder: write DIR/index.html and its pictures"},
         [OPTION_UPDATE] = {"update", 0, NULL, "folder: write the expected pictures"},
      },
   .takes_sampler_options = true,
   .min_operands = 1,
   .max_operands = 1,
   .run = run_replay,
};
