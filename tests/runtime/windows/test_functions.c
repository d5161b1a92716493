/* SPDX-License-Identifier: MIT */

/* The functions of <windows.h>. Expected values are from their pages in Microsoft's reference. */

#include <d3d11.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include "runtime/windows/last_error.h"
#include "support/allocations.h"

static void
an_event_resets_itself_unless_it_is_manual(void **state)
{
   for (BOOL manual = FALSE; manual <= TRUE; manual++) {
      HANDLE event = CreateEventA(NULL, manual, FALSE, NULL);

      assert_int_equal(WaitForSingleObject(event, 0), WAIT_TIMEOUT);
      assert_true(SetEvent(event) && SetEvent(event));
      assert_int_equal(WaitForSingleObject(event, 0), WAIT_OBJECT_0);
      assert_int_equal(WaitForSingleObjectEx(event, 0, TRUE),
                       manual ? WAIT_OBJECT_0 : WAIT_TIMEOUT);
      assert_true(ResetEvent(event));
      assert_int_equal(WaitForSingleObject(event, 0), WAIT_TIMEOUT);
      assert_true(CloseHandle(event));
   }
}

static void
a_wait_lasts_its_time(void **state)
{
   HANDLE event = CreateEventExW(NULL, NULL, 0, EVENT_ALL_ACCESS);
   LARGE_INTEGER start, end, rate;

   assert_true(QueryPerformanceFrequency(&rate) && QueryPerformanceCounter(&start));
   assert_int_equal(WaitForSingleObject(event, 20), WAIT_TIMEOUT);
   Sleep(10);
   assert_true(QueryPerformanceCounter(&end));
   assert_true((end.QuadPart - start.QuadPart) * 1000 >= 30 * rate.QuadPart);
   assert_true(CloseHandle(event));
}

static void
a_wait_takes_the_first_or_all_or_nothing(void **state)
{
   const HANDLE handles[] = {CreateEventW(NULL, FALSE, FALSE, NULL),
                             CreateSemaphoreW(NULL, 2, 2, NULL),
                             CreateEventW(NULL, FALSE, TRUE, NULL)};
   LONG previous;

   assert_int_equal(WaitForMultipleObjects(3, handles, TRUE, 0), WAIT_TIMEOUT);
   assert_int_equal(WaitForMultipleObjects(3, handles, FALSE, 0), WAIT_OBJECT_0 + 1);
   assert_true(SetEvent(handles[0]));
   assert_int_equal(WaitForMultipleObjects(3, handles, TRUE, 0), WAIT_OBJECT_0);
   assert_int_equal(WaitForMultipleObjects(3, handles, FALSE, 0), WAIT_TIMEOUT);

   assert_fails(ReleaseSemaphore(handles[1], 3, NULL), FALSE, ERROR_TOO_MANY_POSTS);
   assert_true(ReleaseSemaphore(handles[1], 2, &previous));
   assert_int_equal(previous, 0);
   assert_fails(SetEvent(handles[1]), FALSE, ERROR_INVALID_HANDLE);
   assert_fails(WaitForMultipleObjects(2, ((HANDLE[]){handles[1], handles[1]}), TRUE, 0),
                WAIT_FAILED, ERROR_INVALID_PARAMETER);
   assert_fails(WaitForMultipleObjects(0, handles, TRUE, 0), WAIT_FAILED, ERROR_INVALID_PARAMETER);
   for (int i = 0; i < 3; i++)
      assert_true(CloseHandle(handles[i]));
}

#define ROUNDS 1000

static void *
answer(void *user)
{
   const HANDLE *events = user;

   for (int i = 0; i < ROUNDS; i++) {
      if (WaitForSingleObject(events[0], INFINITE) != WAIT_OBJECT_0 || !SetEvent(events[1]))
         return user;
   }
   return NULL;
}

static void
threads_take_turns(void **state)
{
   HANDLE events[] = {CreateEventA(NULL, FALSE, FALSE, NULL),
                      CreateEventA(NULL, FALSE, FALSE, NULL)};
   pthread_t thread;
   void *failed;

   assert_int_equal(pthread_create(&thread, NULL, answer, events), 0);
   for (int i = 0; i < ROUNDS; i++) {
      assert_true(SetEvent(events[0]));
      assert_int_equal(WaitForSingleObject(events[1], 60000), WAIT_OBJECT_0);
   }
   assert_int_equal(pthread_join(thread, &failed), 0);
   assert_null(failed);
   assert_true(CloseHandle(events[0]) && CloseHandle(events[1]));
}

static void
an_object_outlives_its_first_handle(void **state)
{
   HANDLE process = GetCurrentProcess(), copies[40] = {CreateEventA(NULL, TRUE, TRUE, NULL)};

   for (size_t i = 1; i < _countof(copies); i++)
      assert_true(DuplicateHandle(process, copies[i - 1], process, &copies[i], 0, FALSE,
                                  DUPLICATE_SAME_ACCESS));
   for (size_t i = 0; i < _countof(copies); i++) {
      assert_int_equal(WaitForSingleObject(copies[i], 0), WAIT_OBJECT_0);
      assert_true(CloseHandle(copies[i]));
      assert_fails(WaitForSingleObject(copies[i], 0), WAIT_FAILED, ERROR_INVALID_HANDLE);
      assert_fails(CloseHandle(copies[i]), FALSE, ERROR_INVALID_HANDLE);
   }
   assert_fails(SetEvent(NULL), FALSE, ERROR_INVALID_HANDLE);
   assert_fails(SetEvent(&process), FALSE, ERROR_INVALID_HANDLE);
}

static void
a_name_leads_to_one_object(void **state)
{
   HANDLE first = CreateEventA(NULL, TRUE, TRUE, "caf\xc3\xa9");

   assert_int_equal(GetLastError(), ERROR_SUCCESS);

   HANDLE second = CreateEventW(NULL, TRUE, FALSE, L"caf\xe9");

   assert_int_equal(GetLastError(), ERROR_ALREADY_EXISTS);
   assert_int_equal(WaitForSingleObject(second, 0), WAIT_OBJECT_0);
   assert_true(CloseHandle(first) && CloseHandle(second));

   second = CreateEventW(NULL, TRUE, FALSE, L"caf\xe9");
   assert_int_equal(WaitForSingleObject(second, 0), WAIT_TIMEOUT);
   assert_true(CloseHandle(second));
}

static void
create_named(void *user)
{
   HANDLE event = CreateEventA(NULL, TRUE, TRUE, "name");

   assert_int_equal(GetLastError(), allocation_has_failed() ? ERROR_NOT_ENOUGH_MEMORY : 0);
   assert_int_equal(CloseHandle(event), !allocation_has_failed());
}

static void
a_lack_of_memory_is_reported(void **state)
{
   fail_each_allocation(create_named, NULL);
}

static void
text_converts_both_ways(void **state)
{
   static const char narrow[] = "a\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80";
   static const WCHAR wide[] = {'a', 0xe9, 0x20ac, 0x1f600, 0};
   static const char *const invalid[] = {"\x80", "\xc0\xaf", "\xe2\x82", "\xed\xa0\x80",
                                         "\xf8\x88\x80\x80"};
   char narrowed[sizeof(narrow)];
   WCHAR widened[5];

   assert_int_equal(MultiByteToWideChar(CP_UTF8, 0, narrow, 3, NULL, 0), 2);
   assert_int_equal(MultiByteToWideChar(CP_UTF8, 0, narrow, -1, widened, 5), 5);
   assert_memory_equal(widened, wide, sizeof(wide));
   assert_int_equal(
      WideCharToMultiByte(CP_ACP, 0, wide, -1, narrowed, sizeof(narrowed), NULL, NULL),
      sizeof(narrow));
   assert_string_equal(narrowed, narrow);

   assert_fails(MultiByteToWideChar(CP_UTF8, 0, narrow, -1, widened, 4), 0,
                ERROR_INSUFFICIENT_BUFFER);
   assert_fails(WideCharToMultiByte(CP_UTF8, 0, wide, -1, narrowed, 5, NULL, NULL), 0,
                ERROR_INSUFFICIENT_BUFFER);
   for (size_t i = 0; i < _countof(invalid); i++) {
      assert_fails(MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, invalid[i], -1, NULL, 0), 0,
                   ERROR_NO_UNICODE_TRANSLATION);
      assert_true(MultiByteToWideChar(CP_UTF8, 0, invalid[i], -1, widened, 5));
      assert_int_equal(widened[0], 0xfffd);
   }
}

static void
direct3d_loads_by_its_dlls_name(void **state)
{
   HMODULE module = LoadLibraryExW(L"D3D11.DLL", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
   PFN_D3D11_CREATE_DEVICE create =
      (PFN_D3D11_CREATE_DEVICE)GetProcAddress(module, "D3D11CreateDevice");
   D3D_FEATURE_LEVEL level = 0;

   assert_true(SUCCEEDED(
      create(NULL, D3D_DRIVER_TYPE_WARP, NULL, 0, NULL, 0, D3D11_SDK_VERSION, NULL, &level, NULL)));
   assert_int_equal(level, D3D_FEATURE_LEVEL_11_0);
   assert_fails(GetProcAddress(module, "Nothing"), 0, ERROR_PROC_NOT_FOUND);
   assert_true(FreeLibrary(module));
   assert_fails(LoadLibraryA("d3d12.dll"), 0, ERROR_MOD_NOT_FOUND);
}

int
main(void)
{
   const struct CMUnitTest cases[] = {
      cmocka_unit_test(an_event_resets_itself_unless_it_is_manual),
      cmocka_unit_test(a_wait_lasts_its_time),
      cmocka_unit_test(a_wait_takes_the_first_or_all_or_nothing),
      cmocka_unit_test(threads_take_turns),
      cmocka_unit_test(an_object_outlives_its_first_handle),
      cmocka_unit_test(a_name_leads_to_one_object),
      cmocka_unit_test(a_lack_of_memory_is_reported),
      cmocka_unit_test(text_converts_both_ways),
      cmocka_unit_test(direct3d_loads_by_its_dlls_name),
   };

   return cmocka_run_group_tests(cases, NULL, NULL);
}
