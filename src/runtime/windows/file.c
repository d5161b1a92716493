/* SPDX-License-Identifier: MIT */

/* The functions of <fileapi.h>. */

#include "runtime/windows/handle.h"

#include <errno.h>
#include <fcntl.h>
#include <fileapi.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "hlsl/path.h"

struct file {
   struct handle_object base;
   int fd;
   bool readable, writable;
   _Atomic bool delete_on_close;
   char path[PATH_MAX]; /* absolute, since the program may change its folder */
};

static void
destroy(struct handle_object *object)
{
   struct file *file = (struct file *)object;

   if (file->delete_on_close)
      unlink(file->path);
   if (file->fd >= 0)
      close(file->fd);
   free(file);
}

static const struct handle_kind file_kind = {destroy};

static bool
fail(DWORD error)
{
   SetLastError(error);
   return false;
}

/* Takes the result of a system call. */
static bool
check(int64_t result)
{
   static const DWORD errors[] = {
      [EACCES] = ERROR_ACCESS_DENIED,       [EPERM] = ERROR_ACCESS_DENIED,
      [EISDIR] = ERROR_ACCESS_DENIED,       [EROFS] = ERROR_WRITE_PROTECT,
      [ENOENT] = ERROR_FILE_NOT_FOUND,      [ENOTDIR] = ERROR_PATH_NOT_FOUND,
      [EEXIST] = ERROR_FILE_EXISTS,         [EINVAL] = ERROR_INVALID_PARAMETER,
      [ENOSPC] = ERROR_DISK_FULL,           [EDQUOT] = ERROR_DISK_FULL,
      [EMFILE] = ERROR_TOO_MANY_OPEN_FILES, [ENOMEM] = ERROR_NOT_ENOUGH_MEMORY,
   };

   if (result >= 0)
      return true;
   return fail((size_t)errno < _countof(errors) && errors[errno] ? errors[errno]
                                                                 : ERROR_GEN_FAILURE);
}

static bool
resolve(const char *name, char path[PATH_MAX])
{
   struct error error;

   if (!name || !*name)
      return fail(ERROR_PATH_NOT_FOUND);
   return path_resolve("", name, path, &error) || fail(ERROR_INVALID_NAME);
}

static bool
narrow_name(const WCHAR *name, char narrow[PATH_MAX])
{
   if (!name)
      return fail(ERROR_PATH_NOT_FOUND);
   return WideCharToMultiByte(CP_UTF8, 0, name, -1, narrow, PATH_MAX, NULL, NULL) ||
          fail(ERROR_FILENAME_EXCED_RANGE);
}

static bool
open_file(struct file *file, const char *name, DWORD creation)
{
   static const int modes[] = {
      [CREATE_NEW] = O_CREAT | O_EXCL, [CREATE_ALWAYS] = O_CREAT | O_TRUNC, [OPEN_EXISTING] = 0,
      [OPEN_ALWAYS] = O_CREAT,         [TRUNCATE_EXISTING] = O_TRUNC,
   };
   const int direction = !file->writable ? O_RDONLY : file->readable ? O_RDWR : O_WRONLY;
   char path[PATH_MAX];
   struct stat status;

   if (!creation || creation >= _countof(modes) ||
       (creation == TRUNCATE_EXISTING && !file->writable))
      return fail(ERROR_INVALID_PARAMETER);
   if (!resolve(name, path))
      return false;

   const bool existed = !stat(path, &status);

   if (existed && S_ISDIR(status.st_mode))
      return fail(ERROR_ACCESS_DENIED);
   file->fd = file_move_past_standard(open(path, modes[creation] | direction | O_CLOEXEC, 0666));
   if (!check(file->fd))
      return false;

   /* A device such as /dev/null is never deleted. */
   if ((existed && !S_ISREG(status.st_mode)) || !realpath(path, file->path))
      file->path[0] = '\0';
   SetLastError(existed && modes[creation] & O_CREAT ? ERROR_ALREADY_EXISTS : ERROR_SUCCESS);
   return true;
}

HANDLE
CreateFileA(const char *name, DWORD access, DWORD sharing, SECURITY_ATTRIBUTES *security,
            DWORD creation, DWORD flags, HANDLE model)
{
   struct file *file = calloc(1, sizeof(*file));

   if (!file) {
      fail(ERROR_NOT_ENOUGH_MEMORY);
      return INVALID_HANDLE_VALUE;
   }
   file->base.kind = &file_kind;
   file->fd = -1;
   file->readable = access & (GENERIC_READ | GENERIC_ALL);
   file->writable = access & (GENERIC_WRITE | GENERIC_ALL);

   /* The handle comes first, so that a lack of memory empties no file. */
   HANDLE handle = handle_create(&file->base, NULL);

   if (!handle)
      return INVALID_HANDLE_VALUE;
   if (!open_file(file, name, creation)) {
      CloseHandle(handle);
      return INVALID_HANDLE_VALUE;
   }
   file->delete_on_close = flags & FILE_FLAG_DELETE_ON_CLOSE;
   return handle;
}

HANDLE
CreateFileW(const WCHAR *name, DWORD access, DWORD sharing, SECURITY_ATTRIBUTES *security,
            DWORD creation, DWORD flags, HANDLE model)
{
   char narrow[PATH_MAX];

   return narrow_name(name, narrow)
             ? CreateFileA(narrow, access, sharing, security, creation, flags, model)
             : INVALID_HANDLE_VALUE;
}

HANDLE
CreateFile2(const WCHAR *name, DWORD access, DWORD sharing, DWORD creation,
            CREATEFILE2_EXTENDED_PARAMETERS *more)
{
   return CreateFileW(name, access, sharing, NULL, creation, more ? more->dwFileFlags : 0, NULL);
}

static bool
transfer(HANDLE handle, bool writing, char *data, DWORD size_B, DWORD *done_B, bool overlapped)
{
   if (done_B)
      *done_B = 0;
   if (overlapped)
      return fail(ERROR_NOT_SUPPORTED);

   struct file *file = handle_acquire(handle, &file_kind);

   if (!file)
      return false;

   bool ok = (writing ? file->writable : file->readable) || fail(ERROR_ACCESS_DENIED);
   DWORD total_B = 0;

   /* Linux moves less than 2 GiB at a time. The end of the file is no error. */
   for (ssize_t step_B = 1; ok && step_B && total_B < size_B;) {
      step_B = TEMP_FAILURE_RETRY(writing ? write(file->fd, data + total_B, size_B - total_B)
                                          : read(file->fd, data + total_B, size_B - total_B));
      ok = check(step_B);
      total_B += ok ? step_B : 0;
   }
   handle_release(&file->base);

   if (done_B)
      *done_B = total_B;
   return ok;
}

BOOL
ReadFile(HANDLE handle, void *data, DWORD size_B, DWORD *done_B, OVERLAPPED *overlapped)
{
   return transfer(handle, false, data, size_B, done_B, overlapped);
}

BOOL
WriteFile(HANDLE handle, const void *data, DWORD size_B, DWORD *done_B, OVERLAPPED *overlapped)
{
   return transfer(handle, true, (void *)data, size_B, done_B, overlapped);
}

BOOL
SetFilePointerEx(HANDLE handle, LARGE_INTEGER distance_B, LARGE_INTEGER *position_B, DWORD origin)
{
   static const int origins[] = {
      [FILE_BEGIN] = SEEK_SET,
      [FILE_CURRENT] = SEEK_CUR,
      [FILE_END] = SEEK_END,
   };

   if (origin >= _countof(origins))
      return fail(ERROR_INVALID_PARAMETER);

   struct file *file = handle_acquire(handle, &file_kind);

   if (!file)
      return FALSE;

   const off_t reached_B = lseek(file->fd, distance_B.QuadPart, origins[origin]);
   const bool ok = reached_B < 0 && errno == EINVAL ? fail(ERROR_NEGATIVE_SEEK) : check(reached_B);

   handle_release(&file->base);
   if (ok && position_B)
      position_B->QuadPart = reached_B;
   return ok;
}

BOOL
GetFileInformationByHandleEx(HANDLE handle, FILE_INFO_BY_HANDLE_CLASS kind, void *data,
                             DWORD size_B)
{
   if (kind != FileStandardInfo)
      return fail(ERROR_INVALID_PARAMETER);
   if (size_B < sizeof(FILE_STANDARD_INFO))
      return fail(ERROR_BAD_LENGTH);

   struct file *file = handle_acquire(handle, &file_kind);
   struct stat status;

   if (!file)
      return FALSE;

   const bool ok = check(fstat(file->fd, &status));

   if (ok) {
      *(FILE_STANDARD_INFO *)data = (FILE_STANDARD_INFO){
         .AllocationSize.QuadPart = status.st_blocks * S_BLKSIZE,
         .EndOfFile.QuadPart = status.st_size,
         .NumberOfLinks = status.st_nlink,
         .DeletePending = file->delete_on_close,
      };
   }
   handle_release(&file->base);
   return ok;
}

BOOL
SetFileInformationByHandle(HANDLE handle, FILE_INFO_BY_HANDLE_CLASS kind, void *data, DWORD size_B)
{
   if (kind != FileDispositionInfo)
      return fail(ERROR_INVALID_PARAMETER);
   if (size_B < sizeof(FILE_DISPOSITION_INFO))
      return fail(ERROR_BAD_LENGTH);

   struct file *file = handle_acquire(handle, &file_kind);

   if (!file)
      return FALSE;
   file->delete_on_close = ((FILE_DISPOSITION_INFO *)data)->DeleteFile;
   handle_release(&file->base);
   return TRUE;
}

BOOL
GetFileSizeEx(HANDLE handle, LARGE_INTEGER *size_B)
{
   FILE_STANDARD_INFO info;

   if (!GetFileInformationByHandleEx(handle, FileStandardInfo, &info, sizeof(info)))
      return FALSE;
   *size_B = info.EndOfFile;
   return TRUE;
}

DWORD
GetFileSize(HANDLE handle, DWORD *high)
{
   LARGE_INTEGER size_B;

   if (!GetFileSizeEx(handle, &size_B))
      return INVALID_FILE_SIZE;
   if (high)
      *high = size_B.HighPart;
   /* Only the last error tells a size of 0xffffffff from a failure. */
   SetLastError(ERROR_SUCCESS);
   return size_B.LowPart;
}

/* In steps of 100 ns from the year 1601. */
static FILETIME
file_time(struct timespec time)
{
   const uint64_t steps = ((uint64_t)time.tv_sec + 11644473600) * 10000000 + time.tv_nsec / 100;

   return (FILETIME){(DWORD)steps, steps >> 32};
}

BOOL
GetFileAttributesExA(const char *name, GET_FILEEX_INFO_LEVELS level, void *data)
{
   char path[PATH_MAX];
   struct stat status;

   if (level != GetFileExInfoStandard)
      return fail(ERROR_INVALID_PARAMETER);
   if (!resolve(name, path) || !check(stat(path, &status)))
      return FALSE;

   const bool is_folder = S_ISDIR(status.st_mode);
   const uint64_t size_B = is_folder ? 0 : status.st_size;

   *(WIN32_FILE_ATTRIBUTE_DATA *)data = (WIN32_FILE_ATTRIBUTE_DATA){
      .dwFileAttributes = is_folder                  ? FILE_ATTRIBUTE_DIRECTORY
                          : status.st_mode & S_IWUSR ? FILE_ATTRIBUTE_NORMAL
                                                     : FILE_ATTRIBUTE_READONLY,
      .ftCreationTime = file_time(status.st_mtim), /* not every file system keeps one */
      .ftLastAccessTime = file_time(status.st_atim),
      .ftLastWriteTime = file_time(status.st_mtim),
      .nFileSizeHigh = size_B >> 32,
      .nFileSizeLow = (DWORD)size_B,
   };
   return TRUE;
}

BOOL
GetFileAttributesExW(const WCHAR *name, GET_FILEEX_INFO_LEVELS level, void *data)
{
   char narrow[PATH_MAX];

   return narrow_name(name, narrow) && GetFileAttributesExA(narrow, level, data);
}

DWORD
GetFileAttributesA(const char *name)
{
   WIN32_FILE_ATTRIBUTE_DATA data;

   return GetFileAttributesExA(name, GetFileExInfoStandard, &data) ? data.dwFileAttributes
                                                                   : INVALID_FILE_ATTRIBUTES;
}

DWORD
GetFileAttributesW(const WCHAR *name)
{
   char narrow[PATH_MAX];

   return narrow_name(name, narrow) ? GetFileAttributesA(narrow) : INVALID_FILE_ATTRIBUTES;
}

BOOL
DeleteFileA(const char *name)
{
   char path[PATH_MAX];

   return resolve(name, path) && check(unlink(path));
}

BOOL
DeleteFileW(const WCHAR *name)
{
   char narrow[PATH_MAX];

   return narrow_name(name, narrow) && DeleteFileA(narrow);
}
