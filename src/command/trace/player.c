/* SPDX-License-Identifier: MIT */

#include "command/trace/player.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "command/command.h"
#include "command/screen.h"
#include "image/image.h"
#include "trace/reader.h"
#include "trace/replay.h"
#include "util/u_dynarray.h"

#define MAX_DIFFERENCES_SHOWN 10

/* A log gets a line now and then, and a terminal one line that changes. */
#define PROGRESS_TERMINAL_s 1
#define PROGRESS_LOG_s      5

struct frame_time {
   double fastest_s, slowest_s, total_s;
};

struct player {
   struct player_options options;
   struct weft_options host;
   struct error *error;
   bool failed; /* in on_frame(), which cannot say so */

   /* Of this pass */
   uint64_t calls, frames, draws, differences, pictures;
   uint64_t last_draw,
      blind_draws; /* the last that has a picture; those asked for that have none */
   const char *last_name;
   double frame_start_s;
   bool cut, wants_draw;
   bool drew_since_frame;

   struct weft_image last_frame;
   struct util_dynarray last_pixels, times;

   bool on_terminal, progress_shown;
   double progress_s;
};

static double
now_s(void)
{
   struct timespec time;

   clock_gettime(CLOCK_MONOTONIC, &time);
   return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static bool
keep_frame(struct player *player, const struct weft_image *frame)
{
   size_t row_B = (size_t)frame->width * 4;

   if (!util_dynarray_resize_bytes(&player->last_pixels, frame->height, row_B))
      return error_no_memory(player->error);

   char *pixels = player->last_pixels.data;

   for (size_t y = 0; y < frame->height; y++)
      memcpy(pixels + y * row_B, (const char *)frame->pixels + y * frame->row_pitch_B, row_B);
   player->last_frame =
      (struct weft_image){pixels, row_B, frame->width, frame->height, frame->format};
   return true;
}

static void
on_frame(void *user, const struct weft_image *frame)
{
   struct player *player = user;
   const struct player_options *options = &player->options;

   if (options->pictures == PLAYER_LAST) {
      player->failed = !keep_frame(player, frame);
   } else if (player->wants_draw ||
              (options->pictures == PLAYER_FRAMES && range_has(options->range, player->frames))) {
      uint64_t number = player->wants_draw ? player->last_draw : player->frames;

      player->failed = !image_save_numbered(frame, options->output, number, player->error);
      player->pictures++;
   }
}

static void
end_progress(struct player *player)
{
   if (player->progress_shown && player->on_terminal)
      fputs("\r\033[K", stderr);
   player->progress_shown = false;
}

static void
show_progress(struct player *player, const struct reader *reader)
{
   double time_s = now_s();

   if (time_s - player->progress_s < (player->on_terminal ? PROGRESS_TERMINAL_s : PROGRESS_LOG_s))
      return;

   player->progress_s = time_s;
   player->progress_shown = true;
   fprintf(stderr, "weft replay: %.0f%%, call %" PRIu64 ", frame %" PRIu64 "%c",
           100.0 * (double)reader->position_B / (double)reader->size_B, player->calls,
           player->frames, player->on_terminal ? '\r' : '\n');
}

static bool
time_frame(struct player *player)
{
   double end_s = now_s(), time_s = end_s - player->frame_start_s;

   player->frame_start_s = end_s;
   if (player->frames == util_dynarray_num_elements(&player->times, struct frame_time)) {
      struct frame_time *added = util_dynarray_grow(&player->times, struct frame_time, 1);

      if (!added)
         return error_no_memory(player->error);
      *added = (struct frame_time){time_s};
   }

   struct frame_time *time =
      util_dynarray_element(&player->times, struct frame_time, player->frames);

   *time = (struct frame_time){MIN2(time->fastest_s, time_s), MAX2(time->slowest_s, time_s),
                               time->total_s + time_s};
   return true;
}

static bool
play_call(struct player *player, struct replay *replay, struct call *call)
{
   const struct player_options *options = &player->options;
   struct replay_outcome outcome;

   if (!replay_call(replay, call, &outcome, player->error) || player->failed)
      return false;

   player->calls++;
   player->last_name = call->schema->name;
   if (outcome.difference.message[0] && player->differences++ < MAX_DIFFERENCES_SHOWN) {
      end_progress(player);
      fprintf(stderr, "weft replay: %s: %s\n", options->trace, outcome.difference.message);
   }
   if (outcome.presented) {
      if (options->loops && !time_frame(player))
         return false;
      player->frames++;
      player->drew_since_frame = false;
   }
   if (!outcome.drew)
      return true;

   const bool wanted = options->pictures == PLAYER_DRAWS && range_has(options->range, call->number);

   player->draws++;
   if (!outcome.has_picture) {
      player->blind_draws += wanted;
      return true;
   }

   player->last_draw = call->number;
   player->drew_since_frame = true;
   player->wants_draw = wanted;
   if (player->wants_draw && !replay_present_target(replay, call, player->error))
      return false;
   player->wants_draw = false;
   return !player->failed;
}

static bool
play_once(struct player *player)
{
   const struct player_options *options = &player->options;
   struct reader *reader = reader_open(options->trace, player->error);
   struct replay *replay = reader ? replay_create(&player->host, options->check_read_backs) : NULL;
   bool played = replay || (reader && error_no_memory(player->error));

   player->calls = player->frames = player->draws = player->blind_draws = 0;
   player->frame_start_s = now_s();
   for (struct call *call; played && player->calls <= options->last_call;) {
      played = reader_next(reader, &call, player->error);
      if (!played || !call)
         break;
      played = play_call(player, replay, call);
      show_progress(player, reader);
   }
   if (played && !player->calls)
      played = error_set(player->error, READER_EMPTY_MESSAGE);

   /* A replay that was told to stop has not come to the cut. */
   player->cut = reader && reader->cut && player->calls <= options->last_call;
   end_progress(player);
   replay_destroy(replay);
   reader_close(reader);
   return played || (!player->failed && error_prefix(player->error, "%s", options->trace));
}

static bool
finish_pictures(struct player *player)
{
   struct player_options *options = &player->options;

   const bool ends_in_draw = player->drew_since_frame && (player->cut || !player->frames);

   if (options->pictures == PLAYER_LAST && player->last_frame.pixels && !ends_in_draw)
      return image_save_numbered(&player->last_frame, options->output, player->frames - 1,
                                 player->error);

   /* Which draw is the last is known only now, when its target is gone. */
   if (options->pictures == PLAYER_LAST && ends_in_draw) {
      options->pictures = PLAYER_DRAWS;
      options->range = (struct range){player->last_draw, player->last_draw};
      options->check_read_backs = false;
      return play_once(player);
   }
   if (player->blind_draws && !player->pictures)
      return error_set(player->error, "%s: no draw of --draw has a 2D target", options->trace);
   if (player->blind_draws) {
      fprintf(stderr, "weft replay: %s: %" PRIu64 " draws have no 2D target, and no picture\n",
              options->trace, player->blind_draws);
   }
   if (options->pictures == PLAYER_NO_PICTURES || player->pictures)
      return true;
   if (options->pictures == PLAYER_DRAWS)
      return error_set(player->error,
                       "%s: no call of --draw is a draw; weft dump --name 'Draw*' lists them",
                       options->trace);
   return error_set(player->error,
                    "%s: there is no such frame to save: the replay had %" PRIu64
                    ", numbered from 0%s",
                    options->trace, player->frames, player->cut ? ", as the trace is cut" : "");
}

static void
print_times(const struct player *player, double total_s)
{
   unsigned loops = player->options.loops, frame = 0;

   puts("frame  fastest ms     mean ms  slowest ms");
   util_dynarray_foreach(&player->times, struct frame_time, time) {
      printf("%5u %11.3f %11.3f %11.3f\n", frame++, time->fastest_s * 1e3,
             time->total_s / loops * 1e3, time->slowest_s * 1e3);
   }
   printf("%u loops in %.3f s: %.1f frames a second\n", loops, total_s,
          (double)player->frames * loops / total_s);
}

static bool
play(struct player *player)
{
   double start_s = player->progress_s = now_s();

   for (unsigned loop = 0; loop < MAX2(player->options.loops, 1); loop++) {
      if (!play_once(player))
         return false;
   }
   if (player->options.loops)
      print_times(player, now_s() - start_s);
   if (player->cut) {
      fprintf(stderr,
              "weft replay: %s: the trace is cut after call %" PRIu64 " (%s), in frame %" PRIu64
              "\n",
              player->options.trace, player->calls - 1, player->last_name, player->frames);
   }
   if (!finish_pictures(player))
      return false;

   printf("%" PRIu64 " calls, %" PRIu64 " draws, %" PRIu64 " frames", player->calls, player->draws,
          player->frames);
   if (player->differences)
      printf("; %" PRIu64 " read-backs differ", player->differences);
   putchar('\n');
   fflush(stdout);
   if (player->differences)
      fputs("weft replay: " PLAYER_ACCEPT_MESSAGE "\n", stderr);
   return true;
}

int
player_run(const struct player_options *options, struct error *error)
{
   struct player player = {
      .options = *options,
      .host = {.on_frame = on_frame,
               .user = &player,
               .display = screen_open(options->display, error)},
      .error = error,
      .on_terminal = isatty(STDERR_FILENO),
   };
   bool played = player.host.display && play(&player);

   if (played && options->wait) {
      fflush(stdout);
      weft_display_wait(player.host.display, -1);
   }
   screen_close(player.host.display);
   util_dynarray_fini(&player.last_pixels);
   util_dynarray_fini(&player.times);
   return played && player.differences ? COMMAND_DIFFERENT : command_status(played);
}
