/* SPDX-License-Identifier: MIT */

/*
 * The program's end of the bridge on Linux, where the sanitizers can watch it and the runtime's own
 * tests can use it. WEFT_TEST_BRIDGE names the driver's program.
 */

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bridge/program/system.h"

/* A file is its descriptor, which is never 0. */
#define FD(file) ((int)(intptr_t)(file))

static bool
start_driver(int greeting_fd, const struct bridge_greeting *shared, struct error *error)
{
   char *path = getenv("WEFT_TEST_BRIDGE");
   posix_spawn_file_actions_t actions;
   pid_t child;

   unsetenv("LD_PRELOAD");
   posix_spawn_file_actions_init(&actions);
   posix_spawn_file_actions_adddup2(&actions, greeting_fd, STDIN_FILENO);

   const int failure = posix_spawn(&child, path, &actions, NULL, (char *[]){path, NULL}, environ);

   posix_spawn_file_actions_destroy(&actions);
   if (failure)
      return error_set(error, "%s: %s", path, strerror(failure));

   while (!shared->is_answered && !waitpid(child, NULL, WNOHANG))
      usleep(1000);
   return shared->is_answered || error_set(error, "%s has ended", path);
}

bool
system_start(struct bridge_greeting *greeting, struct error *error)
{
   const int fd = memfd_create("greeting", MFD_CLOEXEC);
   struct bridge_greeting *shared =
      ftruncate(fd, sizeof(*shared))
         ? MAP_FAILED
         : mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
   bool started = shared != MAP_FAILED || error_no_memory(error);

   if (started) {
      memcpy(shared, greeting, sizeof(*shared));
      started = start_driver(fd, shared, error);
      memcpy(greeting, shared, sizeof(*shared));
      munmap(shared, sizeof(*shared));
   }
   close(fd);
   return started;
}

struct system_file *
system_open(int process, int fd, enum system_use use)
{
   static const int modes[] = {
      [SYSTEM_READ] = O_RDONLY, [SYSTEM_WRITE] = O_WRONLY, [SYSTEM_MAP] = O_RDWR};
   char path[64];

   snprintf(path, sizeof(path), "/proc/%d/fd/%d", process, fd);

   const intptr_t opened = open(path, modes[use] | O_CLOEXEC);

   /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
   return opened > 0 ? (struct system_file *)opened : NULL;
}

void
system_close(struct system_file *file)
{
   if (file)
      close(FD(file));
}

bool
system_ring(struct system_file *pipe)
{
   return TEMP_FAILURE_RETRY(write(FD(pipe), "", 1)) == 1;
}

bool
system_wait(struct system_file *pipe)
{
   return TEMP_FAILURE_RETRY(read(FD(pipe), &(char){0}, 1)) == 1;
}

void *
system_map(struct system_file *file, uint64_t offset_B, uint64_t size_B)
{
   void *memory = mmap(NULL, size_B, PROT_READ | PROT_WRITE, MAP_SHARED, FD(file), (off_t)offset_B);

   return memory == MAP_FAILED ? NULL : memory;
}

void
system_unmap(void *memory, uint64_t size_B)
{
   munmap(memory, size_B);
}
