/* SPDX-License-Identifier: MIT */

/*
 * Files, as loaders of textures and models use them. A name may have either slash and any letter
 * case. Sharing modes are not enforced, and nothing is asynchronous.
 */

#pragma once
#pragma GCC system_header

#include "windows.h"

#ifndef WEFT_NO_WIN32_FUNCTIONS

#define DELETE 0x00010000

#define FILE_SHARE_READ   1
#define FILE_SHARE_WRITE  2
#define FILE_SHARE_DELETE 4

#define CREATE_NEW        1
#define CREATE_ALWAYS     2
#define OPEN_EXISTING     3
#define OPEN_ALWAYS       4
#define TRUNCATE_EXISTING 5

#define FILE_ATTRIBUTE_READONLY   0x00000001
#define FILE_ATTRIBUTE_DIRECTORY  0x00000010
#define FILE_ATTRIBUTE_NORMAL     0x00000080
#define FILE_FLAG_DELETE_ON_CLOSE 0x04000000
#define FILE_FLAG_SEQUENTIAL_SCAN 0x08000000
#define FILE_FLAG_RANDOM_ACCESS   0x10000000
#define INVALID_FILE_ATTRIBUTES   0xffffffff
#define INVALID_FILE_SIZE         0xffffffff

#define FILE_BEGIN   0
#define FILE_CURRENT 1
#define FILE_END     2

#ifndef _FILETIME_
#define _FILETIME_
typedef struct _FILETIME {
   DWORD dwLowDateTime;
   DWORD dwHighDateTime;
} FILETIME, *PFILETIME, *LPFILETIME;
#endif

typedef struct _OVERLAPPED OVERLAPPED, *LPOVERLAPPED;

typedef struct _CREATEFILE2_EXTENDED_PARAMETERS {
   DWORD dwSize;
   DWORD dwFileAttributes;
   DWORD dwFileFlags;
   DWORD dwSecurityQosFlags;
   SECURITY_ATTRIBUTES *lpSecurityAttributes;
   HANDLE hTemplateFile;
} CREATEFILE2_EXTENDED_PARAMETERS;

typedef enum _FILE_INFO_BY_HANDLE_CLASS {
   FileStandardInfo = 1,
   FileDispositionInfo = 4
} FILE_INFO_BY_HANDLE_CLASS;

typedef struct _FILE_STANDARD_INFO {
   LARGE_INTEGER AllocationSize;
   LARGE_INTEGER EndOfFile;
   DWORD NumberOfLinks;
   BOOLEAN DeletePending;
   BOOLEAN Directory;
} FILE_STANDARD_INFO;

/* Windows' macro DeleteFile renames this member along with its uses, and so does ours. */
#define DeleteFile __MINGW_NAME_AW(DeleteFile)
typedef struct _FILE_DISPOSITION_INFO {
   BOOLEAN DeleteFile;
} FILE_DISPOSITION_INFO;

typedef enum _GET_FILEEX_INFO_LEVELS {
   GetFileExInfoStandard
} GET_FILEEX_INFO_LEVELS;

typedef struct _WIN32_FILE_ATTRIBUTE_DATA {
   DWORD dwFileAttributes;
   FILETIME ftCreationTime;
   FILETIME ftLastAccessTime;
   FILETIME ftLastWriteTime;
   DWORD nFileSizeHigh;
   DWORD nFileSizeLow;
} WIN32_FILE_ATTRIBUTE_DATA;

WEFT_WIN32(HANDLE, CreateFileA, const char *name, DWORD access, DWORD sharing,
           SECURITY_ATTRIBUTES *security, DWORD creation, DWORD flags, HANDLE model);
WEFT_WIN32(HANDLE, CreateFileW, const WCHAR *name, DWORD access, DWORD sharing,
           SECURITY_ATTRIBUTES *security, DWORD creation, DWORD flags, HANDLE model);
WEFT_WIN32(HANDLE, CreateFile2, const WCHAR *name, DWORD access, DWORD sharing, DWORD creation,
           CREATEFILE2_EXTENDED_PARAMETERS *more);

WEFT_WIN32(BOOL, ReadFile, HANDLE handle, void *data, DWORD size_B, DWORD *done_B,
           OVERLAPPED *overlapped);
WEFT_WIN32(BOOL, WriteFile, HANDLE handle, const void *data, DWORD size_B, DWORD *done_B,
           OVERLAPPED *overlapped);
WEFT_WIN32(BOOL, SetFilePointerEx, HANDLE handle, LARGE_INTEGER distance_B,
           LARGE_INTEGER *position_B, DWORD origin);

WEFT_WIN32(DWORD, GetFileSize, HANDLE handle, DWORD *high);
WEFT_WIN32(BOOL, GetFileSizeEx, HANDLE handle, LARGE_INTEGER *size_B);
WEFT_WIN32(BOOL, GetFileInformationByHandleEx, HANDLE handle, FILE_INFO_BY_HANDLE_CLASS kind,
           void *data, DWORD size_B);
WEFT_WIN32(BOOL, SetFileInformationByHandle, HANDLE handle, FILE_INFO_BY_HANDLE_CLASS kind,
           void *data, DWORD size_B);

WEFT_WIN32(DWORD, GetFileAttributesA, const char *name);
WEFT_WIN32(DWORD, GetFileAttributesW, const WCHAR *name);
WEFT_WIN32(BOOL, GetFileAttributesExA, const char *name, GET_FILEEX_INFO_LEVELS level, void *data);
WEFT_WIN32(BOOL, GetFileAttributesExW, const WCHAR *name, GET_FILEEX_INFO_LEVELS level, void *data);
WEFT_WIN32(BOOL, DeleteFileA, const char *name);
WEFT_WIN32(BOOL, DeleteFileW, const WCHAR *name);

#define CreateFile          __MINGW_NAME_AW(CreateFile)
#define GetFileAttributes   __MINGW_NAME_AW(GetFileAttributes)
#define GetFileAttributesEx __MINGW_NAME_AW(GetFileAttributesEx)

#endif
