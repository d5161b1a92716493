/* SPDX-License-Identifier: MIT */

/* What <Windows.h> adds. Expected values are from the functions' pages in Microsoft's reference. */

#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>
#include <weft_unported.h>
#include <wincodec.h>

#include <cmocka.h>

#include "runtime/windows/last_error.h"
#include "support/allocations.h"

static HANDLE
open_file(const WCHAR *name, DWORD access, DWORD creation)
{
   return CreateFile2(name, access, FILE_SHARE_READ, creation, NULL);
}

static void
write_file(const WCHAR *name, const char *text)
{
   HANDLE file = open_file(name, GENERIC_WRITE, CREATE_ALWAYS);
   DWORD done_B;

   assert_true(WriteFile(file, text, strlen(text), &done_B, NULL));
   assert_int_equal(done_B, strlen(text));
   assert_true(CloseHandle(file));
}

static void
a_file_is_found_in_any_spelling(void **state)
{
   FILE_STANDARD_INFO info;
   LARGE_INTEGER position_B;
   char text[8] = "";
   DWORD done_B;

   assert_int_equal(mkdir("Media", 0777), 0);
   write_file(L"media\\Caf\xe9.dds", "texels");
   assert_int_equal(access("Media/Caf\xc3\xa9.dds", F_OK), 0);
   assert_int_equal(GetFileAttributesW(L"MEDIA"), FILE_ATTRIBUTE_DIRECTORY);

   HANDLE file = open_file(L".\\MEDIA/caf\xe9.DDS", GENERIC_READ, OPEN_EXISTING);

   assert_true(GetFileInformationByHandleEx(file, FileStandardInfo, &info, sizeof(info)));
   assert_int_equal(info.EndOfFile.QuadPart, 6);
   assert_true(SetFilePointerEx(file, (LARGE_INTEGER){.QuadPart = -4}, &position_B, FILE_END));
   assert_int_equal(position_B.QuadPart, 2);
   assert_fails(SetFilePointerEx(file, (LARGE_INTEGER){.QuadPart = -3}, NULL, FILE_CURRENT), FALSE,
                ERROR_NEGATIVE_SEEK);
   assert_true(ReadFile(file, text, 7, &done_B, NULL));
   assert_int_equal(done_B, 4);
   assert_string_equal(text, "xels");
   assert_fails(WriteFile(file, text, 1, &done_B, NULL), FALSE, ERROR_ACCESS_DENIED);
   assert_true(CloseHandle(file));
   assert_fails(ReadFile(file, text, 1, &done_B, NULL), FALSE, ERROR_INVALID_HANDLE);

   assert_fails(open_file(L"Media", GENERIC_READ, OPEN_EXISTING), INVALID_HANDLE_VALUE,
                ERROR_ACCESS_DENIED);
   assert_true(DeleteFileW(L"media\\caf\xe9.dds"));
   assert_int_equal(rmdir("Media"), 0);
}

static void
each_way_of_creating_treats_an_old_file_as_it_says(void **state)
{
   static const struct {
      DWORD creation, size_B, error, error_if_absent;
   } rows[] = {
      {CREATE_NEW, INVALID_FILE_SIZE, ERROR_FILE_EXISTS, 0},
      {CREATE_ALWAYS, 0, ERROR_ALREADY_EXISTS, 0},
      {OPEN_EXISTING, 3, 0, ERROR_FILE_NOT_FOUND},
      {OPEN_ALWAYS, 3, ERROR_ALREADY_EXISTS, 0},
      {TRUNCATE_EXISTING, 0, 0, ERROR_FILE_NOT_FOUND},
   };

   for (size_t i = 0; i < _countof(rows); i++) {
      HANDLE file = open_file(L"file", GENERIC_WRITE, rows[i].creation);

      assert_int_equal(GetLastError(), rows[i].error_if_absent);
      CloseHandle(file);

      write_file(L"file", "old");
      file = open_file(L"file", GENERIC_WRITE, rows[i].creation);
      assert_int_equal(GetLastError(), rows[i].error);
      assert_int_equal(GetFileSize(file, NULL), rows[i].size_B);
      CloseHandle(file);
      assert_true(DeleteFileA("file"));
   }
}

static void
a_file_that_is_marked_goes_when_it_is_closed(void **state)
{
   HANDLE file = open_file(L"half", GENERIC_WRITE | DELETE, CREATE_NEW);
   FILE_DISPOSITION_INFO info = {TRUE};

   assert_true(SetFileInformationByHandle(file, FileDispositionInfo, &info, sizeof(info)));
   assert_int_equal(access("half", F_OK), 0);
   assert_true(CloseHandle(file));
   assert_fails(GetFileAttributesA("half"), INVALID_FILE_ATTRIBUTES, ERROR_FILE_NOT_FOUND);
}

static void
replace_file(void *user)
{
   HANDLE file = open_file(L"kept", GENERIC_WRITE, CREATE_ALWAYS);
   WIN32_FILE_ATTRIBUTE_DATA data;

   assert_int_equal(file == INVALID_HANDLE_VALUE, allocation_has_failed());
   assert_true(GetFileAttributesExW(L"kept", GetFileExInfoStandard, &data));
   assert_int_equal(data.nFileSizeLow, allocation_has_failed() ? 3 : 0);
   CloseHandle(file);
}

static void
a_lack_of_memory_empties_no_file(void **state)
{
   write_file(L"kept", "old");
   fail_each_allocation(replace_file, NULL);
}

static void
a_string_fits_or_is_emptied(void **state)
{
   WCHAR wide[4];
   char text[4];

   assert_int_equal(wcscpy_s(wide, 4, L"ab") | wcscat_s(wide, 4, L"c"), 0);
   assert_memory_equal(wide, L"abc", sizeof(wide));
   assert_int_equal(wcscat_s(wide, 4, L"d"), ERANGE);
   assert_int_equal(wide[0], 0);

   assert_int_equal(strcpy_s(text, 4, "a") | strcat_s(text, 4, "bc"), 0);
   assert_string_equal(text, "abc");
   assert_int_equal(strcpy_s(text, 4, NULL), EINVAL);
   assert_int_equal(sprintf_s(text, 4, "%d", 123), 3);
   assert_int_equal(sprintf_s(text, 4, "%d", 1234), -1);
   assert_string_equal(text, "");
   assert_int_equal(memcpy_s(text, 4, "wxyz", 4), 0);
   assert_int_equal(memcpy_s(text, 3, "wxyz", 4), ERANGE);
   assert_memory_equal(text, "\0\0\0z", 4);

   assert_true(!_stricmp("Ab", "aB") && _stricmp("_", "A") < 0 && _stricmp("ab", "A") > 0);
   assert_true(!_wcsicmp(L".DDS", L".dds") && _wcsicmp(L"a", L"B") < 0);
}

static void
a_path_is_split(void **state)
{
   WCHAR drive[_MAX_DRIVE], folder[8], stem[8], extension[8];

   assert_int_equal(_wsplitpath_s(L"C:\\a.b/c.d.e", drive, 3, folder, 8, stem, 8, extension, 8), 0);
   assert_true(!wcscmp(drive, L"C:") && !wcscmp(folder, L"\\a.b/") && !wcscmp(stem, L"c.d") &&
               !wcscmp(extension, L".e"));
   assert_int_equal(_wsplitpath_s(L"a.b\\c", NULL, 0, NULL, 0, stem, 8, extension, 8), 0);
   assert_true(!wcscmp(stem, L"c") && !extension[0]);
   assert_int_equal(_wsplitpath_s(L"c.dds", NULL, 0, NULL, 0, stem, 8, extension, 4), ERANGE);
   assert_int_equal(stem[0], 0);
}

static void
memory_is_aligned(void **state)
{
   const BYTE *pages = VirtualAlloc(NULL, 1, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
   void *block = _aligned_malloc(3, 256);

   assert_true(pages && (uintptr_t)pages % 0x10000 == 0 && pages[4095] == 0);
   assert_true(block && (uintptr_t)block % 256 == 0 && !_aligned_malloc(8, 24));
   assert_fails(VirtualFree((void *)pages, 1, MEM_RELEASE), FALSE, ERROR_INVALID_PARAMETER);
   assert_true(VirtualFree((void *)pages, 0, MEM_RELEASE));
   _aligned_free(block);
}

static BOOL
succeed_at_second_call(INIT_ONCE *once, void *parameter, void **context)
{
   *context = parameter;
   return ++*(int *)parameter == 2;
}

static void
an_initialization_runs_until_it_succeeds(void **state)
{
   INIT_ONCE once = INIT_ONCE_STATIC_INIT;
   int calls = 0;

   for (int i = 0; i < 3; i++) {
      void *context = NULL;

      assert_int_equal(InitOnceExecuteOnce(&once, succeed_at_second_call, &calls, &context), i > 0);
      assert_ptr_equal(context, &calls);
   }
   assert_int_equal(calls, 2);
}

static void
there_are_no_codecs(void **state)
{
   void *factory = state;

   assert_int_equal(CoCreateInstance(&CLSID_WICImagingFactory, NULL, CLSCTX_INPROC_SERVER,
                                     &IID_IWICImagingFactory, &factory),
                    REGDB_E_CLASSNOTREG);
   assert_null(factory);
}

int
main(void)
{
   const struct CMUnitTest cases[] = {
      cmocka_unit_test(a_file_is_found_in_any_spelling),
      cmocka_unit_test(each_way_of_creating_treats_an_old_file_as_it_says),
      cmocka_unit_test(a_file_that_is_marked_goes_when_it_is_closed),
      cmocka_unit_test(a_lack_of_memory_empties_no_file),
      cmocka_unit_test(a_string_fits_or_is_emptied),
      cmocka_unit_test(a_path_is_split),
      cmocka_unit_test(memory_is_aligned),
      cmocka_unit_test(an_initialization_runs_until_it_succeeds),
      cmocka_unit_test(there_are_no_codecs),
   };
   char folder[] = "/tmp/weft-files-XXXXXX";

   if (!mkdtemp(folder) || chdir(folder))
      return 2;

   const int failures = cmocka_run_group_tests(cases, NULL, NULL);

   unlink("kept");
   return failures || rmdir(folder);
}
