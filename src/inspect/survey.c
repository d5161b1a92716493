/* SPDX-License-Identifier: MIT */
#include "inspect/survey.h"

#include <inttypes.h>

struct surveyor {
   struct inspector *inspector;
   struct moment moment;
   void (*visit)(void *user, const struct inspector *inspector, bool is_pending);
   void *user;
   /* The last frame that was presented, and what has been drawn since. */
   struct survey whole, pending;
   bool has_whole, has_pending;
};

static void
note(struct surveyor *surveyor, bool is_pending)
{
   const struct inspector *inspector = surveyor->inspector;

   *(is_pending ? &surveyor->pending : &surveyor->whole) =
      (struct survey){inspector->frame, inspector->frame_start, inspector->call->number};
   surveyor->has_whole |= !is_pending;
   surveyor->has_pending = is_pending;
   if (surveyor->visit)
      surveyor->visit(surveyor->user, inspector, is_pending);
}

static bool
walk(struct surveyor *surveyor, struct error *error)
{
   struct inspector *inspector = surveyor->inspector;
   const struct moment moment = surveyor->moment;

   if (moment.call != SURVEY_NONE) {
      if (!inspector_seek(inspector, moment.call, error) || !inspector_make(inspector, error))
         return false;
      note(surveyor, false);
      return true;
   }
   while (!surveyor->has_whole || surveyor->whole.frame != moment.frame) {
      if (!inspector_next(inspector, error) ||
          (inspector->call && !inspector_make(inspector, error)))
         return false;
      if (!inspector->call)
         break;
      if (inspector->role >= ROLE_CLEAR && inspector->role <= ROLE_PRESENT &&
          (!surveyor->has_pending || inspector->role == ROLE_DRAW ||
           inspector->role == ROLE_PRESENT))
         note(surveyor, inspector->role != ROLE_PRESENT);
   }
   return true;
}

static bool
choose(const struct surveyor *surveyor, struct survey *survey, struct error *error)
{
   const uint64_t frame = surveyor->moment.frame;
   const bool is_cut = surveyor->inspector->reader->cut;
   const bool takes_pending = frame == SURVEY_NONE ? is_cut || !surveyor->has_whole : true;

   *survey = surveyor->has_pending && takes_pending ? surveyor->pending : surveyor->whole;
   if (!surveyor->has_pending && !surveyor->has_whole)
      return error_set(error, "the trace has no frame: it neither draws nor presents");
   return frame == SURVEY_NONE || frame == survey->frame ||
          error_set(error, "there is no frame %" PRIu64 ": the frames are 0 to %" PRIu64 "%s",
                    frame, survey->frame, is_cut ? ", where the trace is cut" : "");
}

bool
survey_visit(const char *path, struct moment moment, struct survey *survey,
             void (*visit)(void *user, const struct inspector *inspector, bool is_pending),
             void *user, struct error *error)
{
   struct surveyor surveyor = {inspector_open(path, false, error), moment, visit, user};

   survey->failed_call = 0;
   if (!surveyor.inspector)
      return false;
   surveyor.inspector->end = moment.end;

   const bool found = walk(&surveyor, error) && choose(&surveyor, survey, error);
   survey->failed_call = surveyor.inspector->failed_call;
   inspector_close(surveyor.inspector);
   return found;
}

bool
survey_run(const char *path, struct moment moment, struct survey *survey, struct error *error)
{
   return survey_visit(path, moment, survey, NULL, NULL, error);
}
