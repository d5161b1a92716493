/* SPDX-License-Identifier: MIT */

/* Each trace gets a process, so that a crash or a hang costs one verdict. */

#include "command/trace/suite.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "command/command.h"
#include "command/trace/comparison.h"
#include "command/trace/folder.h"
#include "command/trace/player.h"
#include "inspect/page/page.h"
#include "util/os_time.h"
#include "util/u_dynarray.h"

#define MAX_LOG_B (1u << 20)

const char *const suite_verdict_names[] = {"pass", "differs", "error"};
const char *const suite_picture_names[] = {"expected", "actual", "difference"};

struct job {
   pid_t pid; /* 0 if the place is free */
   size_t index;
   int64_t start_ns;
   bool killed;
   bool writes_page; /* the second process for a trace that has not passed */
};

/* A ralloc context, which owns every path. */
struct suite {
   const struct suite_options *options;
   const char *work; /* the page's folder, or a temporary one */
   struct util_dynarray cases;
   size_t count;
   bool read_backs_differ;
   struct job jobs[];
};

static const int ending_signals[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
static volatile sig_atomic_t interruption;

static struct suite_case *
case_at(struct suite *suite, size_t index)
{
   return util_dynarray_element(&suite->cases, struct suite_case, index);
}

static bool
find_cases(struct suite *suite, struct error *error)
{
   const struct suite_options *options = suite->options;
   struct util_dynarray paths;
   size_t found = 0;

   util_dynarray_init(&paths, suite);
   if (!folder_find_traces(options->folder, &paths, error))
      return false;

   util_dynarray_foreach(&paths, char *, path) {
      if (found++ % options->shards != options->shard - 1)
         continue;

      struct suite_case *added = util_dynarray_grow(&suite->cases, struct suite_case, 1);

      if (!added)
         return error_no_memory(error);
      *added = (struct suite_case){*path, *path + strlen(options->folder)};
      added->name += strspn(added->name, "/");
      suite->count++;
   }
   return true;
}

/* Files are named by number, so that no trace's name has to be made safe for a link. */
struct case_files {
   char *log, *pictures[SUITE_PICTURES];
   char *reference; /* the expected picture, beside the trace */
   char *page_folder, *page;
};

static bool
name_files(struct suite *suite, size_t index, struct case_files *files, struct error *error)
{
   const char *path = case_at(suite, index)->path;
   size_t number = index * suite->options->shards + suite->options->shard;
   bool named =
      (files->log = ralloc_asprintf(suite, "%s/%zu.log", suite->work, number)) &&
      (files->reference = ralloc_asprintf(suite, "%.*s.png",
                                          (int)(strlen(path) - strlen(FOLDER_EXTENSION)), path)) &&
      (files->page_folder = ralloc_asprintf(suite, "%s/%zu-frame", suite->work, number)) &&
      (files->page = ralloc_asprintf(suite, "%s/" PAGE_NAME, files->page_folder));

   for (unsigned i = 0; named && i < SUITE_PICTURES; i++) {
      files->pictures[i] =
         ralloc_asprintf(suite, "%s/%zu-%s.png", suite->work, number, suite_picture_names[i]);
      named = files->pictures[i];
   }
   return named || error_no_memory(error);
}

static void
remove_pictures(const struct case_files *files)
{
   for (unsigned i = 0; i < SUITE_PICTURES; i++)
      unlink(files->pictures[i]);
}

static bool
spawn(struct job *job, char **words, const char *log, struct error *error)
{
   posix_spawn_file_actions_t actions;

   job->start_ns = os_time_get_nano();
   posix_spawn_file_actions_init(&actions);
   posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
   posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                    0666);

   int failure = posix_spawn(&job->pid, "/proc/self/exe", &actions, NULL, words, environ);

   posix_spawn_file_actions_destroy(&actions);
   return !failure || error_set(error, "%s: %s", log, strerror(failure));
}

static bool
start_job(struct suite *suite, struct job *job, size_t index, struct error *error)
{
   struct case_files files;

   if (!name_files(suite, index, &files, error))
      return false;

   char *words[8] = {"weft", "replay", "-o", files.pictures[SUITE_ACTUAL]}, **word = words + 4;

   if (!suite->options->check_read_backs)
      *word++ = "--no-read-backs";
   *word++ = "--";
   *word = (char *)case_at(suite, index)->path;

   remove_pictures(&files);
   if (page_is_ours(files.page) && unlink(files.page) == 0)
      rmdir(files.page_folder);
   *job = (struct job){.index = index};
   return spawn(job, words, files.log, error);
}

/*
 * The replay's last message about the trace, without the names of the command and of the trace.
 * Progress and debugging lines are passed over, but a replay that fails ends with the cause.
 */
static void
take_log(const char *path, bool failed, const struct suite_case *test, struct error *detail)
{
   struct error ignored;
   size_t size_B;
   char *log = file_read(path, MAX_LOG_B, &size_B, &ignored), *rest = log;
   const char *message = "";

   for (const char *line; (line = strsep(&rest, "\n"));) {
      const char *name = strstr(line, test->path);

      if (name)
         message = name + strlen(test->path) + strspn(name + strlen(test->path), ": ");
      else if (failed && *line)
         message = line;
   }
   error_set(detail, "%s", message);
   free(log);
   unlink(path);
}

static bool
copy_file(const char *from, const char *to, struct error *error)
{
   size_t size_B;
   void *data = file_read(from, PICTURE_MAX_FILE_B, &size_B, error);
   bool copied = data && file_write(to, data, size_B, error);

   free(data);
   return copied;
}

static enum suite_verdict
judge_picture(const struct suite_options *options, const struct case_files *files,
              struct error *detail)
{
   char *const *pictures = files->pictures;
   struct comparison comparison;

   if (options->update && !copy_file(pictures[SUITE_ACTUAL], files->reference, detail))
      return SUITE_ERROR;
   if (access(files->reference, F_OK) != 0) {
      error_set(detail, "there is no expected picture; --update writes it");
      return SUITE_DIFFERS;
   }
   if (!comparison_run(files->reference, pictures[SUITE_ACTUAL], options->tolerance,
                       options->html ? pictures[SUITE_DIFFERENCE] : NULL, &comparison, detail) ||
       (options->html && !copy_file(files->reference, pictures[SUITE_EXPECTED], detail)))
      return SUITE_ERROR;

   if (comparison.differs)
      error_set(detail, "%s", comparison.summary);
   return comparison.differs ? SUITE_DIFFERS : SUITE_PASS;
}

/* Returns whether the process came to an end of its own. */
static bool
take_outcome(const struct suite *suite, const struct job *job, int status, const char *log,
             const struct suite_case *test, struct error *detail)
{
   take_log(log, WEXITSTATUS(status) > COMMAND_DIFFERENT, test, detail);
   if (job->killed)
      return error_set(detail, "it took longer than %g seconds", suite->options->timeout_s);
   return !WIFSIGNALED(status) ||
          error_set(detail, "the replay died: %s", strsignal(WTERMSIG(status)));
}

/* The job may go on with another process. */
static bool
finish_job(struct suite *suite, struct job *job, int status, struct error *error)
{
   struct suite_case *test = case_at(suite, job->index);
   struct case_files files;

   job->pid = 0;
   if (!name_files(suite, job->index, &files, error))
      return false;

   struct error *detail = job->writes_page ? &test->page_problem : &test->detail;
   const bool has_ended = take_outcome(suite, job, status, files.log, test, detail);

   if (job->writes_page) {
      test->page = status == 0 ? files.page + strlen(suite->work) + 1 : NULL;
      return true;
   }

   test->time_s = (double)(os_time_get_nano() - job->start_ns) * 1e-9;
   test->verdict = SUITE_ERROR;
   if (has_ended && WEXITSTATUS(status) <= COMMAND_DIFFERENT) {
      suite->read_backs_differ |= WEXITSTATUS(status) == COMMAND_DIFFERENT;
      test->verdict = judge_picture(suite->options, &files, &test->detail);
      if (test->verdict == SUITE_PASS && WEXITSTATUS(status) == COMMAND_DIFFERENT)
         test->verdict = SUITE_DIFFERS;
   }

   if (!suite->options->html)
      remove_pictures(&files);
   for (unsigned i = 0; i < SUITE_PICTURES; i++)
      test->pictures[i] =
         access(files.pictures[i], F_OK) == 0 ? strrchr(files.pictures[i], '/') + 1 : NULL;

   printf("%-7s %s%s%s\n", suite_verdict_names[test->verdict], test->name,
          test->detail.message[0] ? ": " : "", test->detail.message);
   fflush(stdout);
   if (!suite->options->html || test->verdict == SUITE_PASS || !has_ended)
      return true;

   char *words[] = {"weft", "inspect", "--html", files.page_folder, "--", (char *)test->path, NULL};

   job->writes_page = true;
   return spawn(job, words, files.log, error);
}

static void
note_interruption(int signal)
{
   interruption = signal;
}

/* Until the replays are gone and the temporary folder is removed. What is ignored stays so. */
static void
defer_signals(void)
{
   for (unsigned i = 0; i < ARRAY_SIZE(ending_signals); i++) {
      if (signal(ending_signals[i], note_interruption) == SIG_IGN)
         signal(ending_signals[i], SIG_IGN);
   }
}

static void
end_jobs(struct suite *suite)
{
   for (struct job *job = suite->jobs; job < suite->jobs + suite->options->jobs; job++) {
      if (job->pid && kill(job->pid, SIGKILL) == 0)
         waitpid(job->pid, NULL, 0);
   }
}

/* A replay that was killed may have left a file half written. */
static void
remove_work_folder(const char *path)
{
   DIR *folder = opendir(path);

   for (const struct dirent *entry; folder && (entry = readdir(folder));)
      unlinkat(dirfd(folder), entry->d_name, 0);
   if (folder)
      closedir(folder);
   rmdir(path);
}

static bool
run_jobs(struct suite *suite, struct error *error)
{
   const struct timespec tick = {.tv_nsec = 10 * 1000 * 1000};
   size_t started = 0, running = 0;
   bool good = true;

   /* An inherited SIG_IGN would reap the replays unseen. */
   signal(SIGCHLD, SIG_DFL);

   for (; running || (good && started < suite->count); nanosleep(&tick, NULL)) {
      if (interruption) {
         end_jobs(suite);
         return false;
      }
      for (struct job *job = suite->jobs; job < suite->jobs + suite->options->jobs; job++) {
         int status;

         if (job->pid && waitpid(job->pid, &status, WNOHANG) == job->pid) {
            good &= finish_job(suite, job, status, error);
            running -= !job->pid;
         }
         if (job->pid &&
             (double)(os_time_get_nano() - job->start_ns) * 1e-9 > suite->options->timeout_s)
            job->killed = kill(job->pid, SIGKILL) == 0;
         if (!job->pid && good && started < suite->count) {
            good = start_job(suite, job, started++, error);
            running += good;
         }
      }
   }
   return good;
}

static bool
open_work_folder(struct suite *suite, struct error *error)
{
   const char *html = suite->options->html, *temporary = getenv("TMPDIR");
   char *path =
      html ? ralloc_strdup(suite, html)
           : ralloc_asprintf(suite, "%s/weft-XXXXXX", temporary && *temporary ? temporary : "/tmp");

   if (!path)
      return error_no_memory(error);
   if (html ? mkdir(path, 0777) != 0 && errno != EEXIST : !mkdtemp(path))
      return error_set(error, "%s: %s", path, strerror(errno));
   suite->work = path;
   return true;
}

/* Finds out now, not after every trace has run. */
static bool
check_junit(const char *path, struct error *error)
{
   struct file_output output;

   if (path && !file_output_open(&output, path, error))
      return false;
   if (path)
      file_output_discard(&output);
   return true;
}

static int
report(struct suite *suite, struct error *error)
{
   const struct suite_options *options = suite->options;
   const char *page = ralloc_asprintf(suite, "%s/index.html", suite->work);
   size_t counts[SUITE_ERROR + 1] = {0};

   for (size_t i = 0; i < suite->count; i++)
      counts[case_at(suite, i)->verdict]++;
   printf("%zu passed, %zu differ, %zu errors\n", counts[SUITE_PASS], counts[SUITE_DIFFERS],
          counts[SUITE_ERROR]);
   fflush(stdout);
   if (suite->read_backs_differ)
      fputs("weft replay: " PLAYER_ACCEPT_MESSAGE "\n", stderr);

   if (!page)
      return command_status(error_no_memory(error));
   if ((options->junit &&
        !suite_write_junit(options->junit, suite->cases.data, suite->count, error)) ||
       (options->html && !suite_write_html(page, suite->cases.data, suite->count, error)) ||
       counts[SUITE_ERROR])
      return COMMAND_ERROR;
   return counts[SUITE_DIFFERS] ? COMMAND_DIFFERENT : COMMAND_SUCCESS;
}

int
suite_run(const struct suite_options *options, struct error *error)
{
   struct suite *suite = rzalloc_size(NULL, sizeof(*suite) + options->jobs * sizeof(struct job));
   int status = COMMAND_ERROR;

   if (!suite)
      return command_status(error_no_memory(error));

   suite->options = options;
   util_dynarray_init(&suite->cases, suite);
   defer_signals();
   if (find_cases(suite, error) && open_work_folder(suite, error) &&
       check_junit(options->junit, error) && run_jobs(suite, error))
      status = report(suite, error);
   if (suite->work && !options->html)
      remove_work_folder(suite->work);
   ralloc_free(suite);
   if (interruption && signal(interruption, SIG_DFL) != SIG_ERR)
      raise(interruption);
   return status;
}
