/* SPDX-License-Identifier: MIT */

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool
file_fail(const char *verb, const char *path, struct error *error)
{
   const int cause = errno;

   error_set(error, "cannot %s %s: %s", verb, path, strerror(cause));
   error->no_memory = cause == ENOMEM;
   return false;
}

int
file_move_past_standard(int fd)
{
   if (fd < 0 || fd >= FILE_FIRST_OWN_FD)
      return fd;

   const int moved = fcntl(fd, F_DUPFD_CLOEXEC, FILE_FIRST_OWN_FD);

   close(fd);
   return moved;
}

void *
file_read(const char *path, size_t max_B, size_t *size_B, struct error *error)
{
   FILE *stream = fopen(path, "rbe");
   if (!stream) {
      file_fail("read", path, error);
      return NULL;
   }

   struct stat status;
   size_t expected_B = fstat(fileno(stream), &status) ? 0 : status.st_size;
   char *data = NULL;

   for (*size_B = 0; expected_B <= max_B;) {
      /* Asking for more than is expected finds the end, and leaves room for the NUL. */
      const size_t capacity_B = expected_B + *size_B / 2 + 4096;
      char *grown = realloc(data, capacity_B);
      if (!grown)
         break;

      data = grown;
      *size_B += fread(data + *size_B, 1, capacity_B - *size_B, stream);
      expected_B = *size_B;
      if (ferror(stream))
         break;

      if (*size_B < capacity_B && *size_B <= max_B) {
         data[*size_B] = '\0';
         fclose(stream);
         return data;
      }
   }

   if (expected_B > max_B)
      error_set(error, "%s is larger than the limit of %zu bytes", path, max_B);
   else
      file_fail("read", path, error);
   free(data);
   fclose(stream);
   return NULL;
}

/* In the same folder, since only there is a rename certain to be atomic. */
static char *
file_temporary_path(const char *path)
{
   static atomic_uint serial;
   const char *slash = strrchr(path, '/');
   const int folder_length = slash ? (int)(slash + 1 - path) : 0;
   char *result;

   if (asprintf(&result, "%.*s.weft-%d-%u.part", folder_length, path, (int)getpid(), serial++) < 0)
      return NULL;
   return result;
}

/* A write past the limit on file size must only fail. Its signal would end the program. */
static bool
file_block_size_signal(int how)
{
   sigset_t signal, before;

   sigemptyset(&signal);
   sigaddset(&signal, SIGXFSZ);
   if (how == SIG_UNBLOCK)
      sigtimedwait(&signal, NULL, &(struct timespec){0});
   return !pthread_sigmask(how, &signal, &before) && !sigismember(&before, SIGXFSZ);
}

bool
file_output_open(struct file_output *output, const char *path, struct error *error)
{
   struct stat status;
   const bool exists = !stat(path, &status);

   if (exists && !S_ISREG(status.st_mode)) {
      *output = (struct file_output){.path = strdup(path)};
      if (output->path)
         output->stream = fopen(path, "wbe");
   } else {
      /* Replace the file that a link names, and keep the link. One that names nothing fails. */
      const bool named = exists || !lstat(path, &status);

      *output = (struct file_output){.path = named ? realpath(path, NULL) : strdup(path)};
      if (output->path && !(exists && access(path, W_OK)))
         output->temporary_path = file_temporary_path(output->path);
      if (output->temporary_path)
         output->stream = fopen(output->temporary_path, "wbxe");
      if (output->stream && exists)
         fchmod(fileno(output->stream), status.st_mode & 0777);
   }
   if (output->stream) {
      output->blocked_signal = file_block_size_signal(SIG_BLOCK);
      return true;
   }

   file_fail("write", path, error);
   free(output->temporary_path);
   free(output->path);
   return false;
}

static bool
file_output_close(struct file_output *output, bool keep, struct error *error)
{
   bool written = !ferror(output->stream);

   written &= !fclose(output->stream);
   if (output->temporary_path && keep && written)
      written = !rename(output->temporary_path, output->path);
   if (keep && !written)
      file_fail("write", output->path, error);
   if (output->temporary_path && !(keep && written))
      unlink(output->temporary_path);
   if (output->blocked_signal)
      file_block_size_signal(SIG_UNBLOCK);

   free(output->temporary_path);
   free(output->path);
   return written;
}

bool
file_output_commit(struct file_output *output, struct error *error)
{
   return file_output_close(output, true, error);
}

void
file_output_discard(struct file_output *output)
{
   file_output_close(output, false, NULL);
}

bool
file_write(const char *path, const void *data, size_t size_B, struct error *error)
{
   struct file_output output;

   if (!file_output_open(&output, path, error))
      return false;
   fwrite(data, 1, size_B, output.stream);
   return file_output_commit(&output, error);
}
