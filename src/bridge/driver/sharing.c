/* SPDX-License-Identifier: MIT */

#include "bridge/driver/sharing.h"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bridge/driver/server.h"
#include "kernel/allocation.h"
#include "util/bitset.h"

#define MAX_FILES (1 << 16)

static_assert(BRIDGE_STATE_PAGE_B == ALLOCATION_STATE_B, "the program maps the kernel's page");

/* What the opener of a resource needs besides the driver's data. */
struct note {
   struct shape shape;
   uint32_t is_d3d9;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static BITSET_DECLARE(given, MAX_FILES);

static bool
is_given(int fd, struct error *error)
{
   return (fd >= 0 && fd < MAX_FILES && BITSET_TEST(given, fd)) ||
          error_set(error, "%d is no file of a shared object", fd);
}

static int
give(int fd, struct error *error)
{
   struct stat status;

   if (fd < 0 || fd >= MAX_FILES || fstat(fd, &status) ||
       pwrite(fd, &(uint64_t){status.st_ino}, sizeof(uint64_t),
              status.st_size - BRIDGE_STATE_PAGE_B) < 0) {
      if (fd >= 0)
         close(fd);
      error_set(error, "out of memory or file descriptors");
      error->no_memory = true;
      return -1;
   }
   pthread_mutex_lock(&lock);
   BITSET_SET(given, fd);
   pthread_mutex_unlock(&lock);
   return fd;
}

static bool
is_d3d9(const struct object *device)
{
   return device->tables[0].schema == &schema_tables[SCHEMA_TABLE_D3DDDI_DEVICEFUNCS];
}

int
sharing_export(const struct object *resource, struct error *error)
{
   const struct note note = {resource->facts.shape, is_d3d9(resource->owner)};
   int fd;

   if (allocation_export(resource->runtime_handle, &note, sizeof(note), &fd) != E_INVALIDARG)
      return give(fd, error);
   error_set(error, "the resource is not shared");
   return -1;
}

int
sharing_create_file(struct error *error)
{
   return give(allocation_create_file(BRIDGE_STATE_PAGE_B), error);
}

static int
open_if_ours(int folder, const char *name, uint64_t inode)
{
   static const char ours[] = "/memfd:weft (deleted)";
   char link[sizeof(ours)];
   struct stat status;

   if (readlinkat(folder, name, link, sizeof(link)) != sizeof(ours) - 1 ||
       memcmp(link, ours, sizeof(ours) - 1) != 0 || fstatat(folder, name, &status, 0) ||
       status.st_ino != inode)
      return -1;
   return openat(folder, name, O_RDWR | O_CLOEXEC);
}

int
sharing_find_file(int process, uint64_t inode, struct error *error)
{
   char path[32];
   int fd = -1;

   snprintf(path, sizeof(path), "/proc/%d/fd", process);

   DIR *folder = opendir(path);

   for (const struct dirent *entry; folder && fd < 0 && (entry = readdir(folder));)
      fd = open_if_ours(dirfd(folder), entry->d_name, inode);
   if (folder)
      closedir(folder);
   if (fd >= 0)
      return give(fd, error);
   error_set(error, "the handle is not of an object that Weft shares");
   return -1;
}

bool
sharing_close_file(int fd, struct error *error)
{
   pthread_mutex_lock(&lock);

   const bool found = is_given(fd, error);

   if (found) {
      BITSET_CLEAR(given, fd);
      close(fd);
   }
   pthread_mutex_unlock(&lock);
   return found;
}

bool
sharing_open(struct session *session, struct weft_opened_resource *opened, struct error *error)
{
   const struct server *server = session->options->user;
   HANDLE kernel = session->target->device->kernel->device;
   HANDLE resource = session->created->runtime_handle;
   struct allocation_opened found;
   struct note note;

   pthread_mutex_lock(&lock);

   const HRESULT result =
      is_given(server->import_fd, error)
         ? allocation_import(server->import_fd, &note, sizeof(note), kernel, resource, &found)
         : E_INVALIDARG;

   pthread_mutex_unlock(&lock);
   if (result == E_OUTOFMEMORY)
      return error_no_memory(error);
   if (FAILED(result) || note.is_d3d9 != is_d3d9(session->target)) {
      allocation_release(kernel, resource);
      return error_set(error,
                       "it is no resource that this API of Weft " WEFT_VERSION " has shared");
   }
   session->created->facts.shape = note.shape;
   *opened = (struct weft_opened_resource){found.info, found.resource_data, found.resource_data_B};
   return true;
}
