/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/desktop.h"

#include <stdlib.h>

#include "runtime/desktop/win32.h"

#define MAX_MONITORS 16

/* What a monitor that names no rate is taken to have. */
#define USUAL_REFRESH_HZ 60

static const struct desktop_mode imaginary_modes[] = {
   {640, 480, 60},   {800, 600, 60},   {1024, 768, 60},  {1280, 720, 60},
   {1280, 800, 60},  {1280, 1024, 60}, {1366, 768, 60},  {1600, 900, 60},
   {1600, 1200, 60}, {1920, 1080, 60}, {2560, 1440, 60}, {3840, 2160, 60},
};
static const struct desktop_mode imaginary_default = {1920, 1080, 60};
static const struct desktop_mode *_Atomic imaginary_mode = &imaginary_default;

struct monitor_list {
   struct desktop_monitor monitors[MAX_MONITORS];
   UINT count;
};

static BOOL CALLBACK
add_monitor(HMONITOR handle, HDC dc, RECT *bounds, LPARAM user)
{
   struct monitor_list *list = (struct monitor_list *)user;
   MONITORINFOEXW info = {.cbSize = sizeof(info)};

   if (!win32->GetMonitorInfoW(handle, (MONITORINFO *)&info))
      return TRUE;

   struct desktop_monitor *monitor = &list->monitors[list->count++];

   if (info.dwFlags & MONITORINFOF_PRIMARY) {
      *monitor = list->monitors[0];
      monitor = &list->monitors[0];
   }
   *monitor = (struct desktop_monitor){handle, info.rcMonitor};
   memcpy(monitor->name, info.szDevice, sizeof(monitor->name));
   return list->count < MAX_MONITORS;
}

/* Wine without an X server may have no monitor either. */
static bool
list_monitors(struct monitor_list *list)
{
   *list = (struct monitor_list){0};
   if (win32)
      win32->EnumDisplayMonitors(NULL, NULL, add_monitor, (LPARAM)list);
   if (list->count)
      return true;

   const struct desktop_mode *mode = imaginary_mode;

   list->monitors[list->count++] =
      (struct desktop_monitor){(HMONITOR)1, {0, 0, mode->width, mode->height}, u"\\\\.\\DISPLAY1"};
   return false;
}

/* Returns false for the imaginary monitor. One that has been unplugged gives way to the first. */
static bool
find_real_monitor(UINT index, struct desktop_monitor *monitor)
{
   struct monitor_list list;
   const bool is_real = list_monitors(&list);

   *monitor = list.monitors[index < list.count ? index : 0];
   return is_real;
}

bool
desktop_get_monitor(UINT index, struct desktop_monitor *monitor)
{
   struct monitor_list list;

   list_monitors(&list);
   if (index < list.count)
      *monitor = list.monitors[index];
   return index < list.count;
}

UINT
desktop_monitor_of(HWND window)
{
   struct monitor_list list;

   if (!list_monitors(&list))
      return 0;

   HMONITOR handle = win32->MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST);

   for (UINT i = 0; i < list.count; i++) {
      if (list.monitors[i].handle == handle)
         return i;
   }
   return 0;
}

static struct desktop_mode
mode_of(const DEVMODEW *settings)
{
   const UINT rate = settings->dmDisplayFrequency;

   /* 0 and 1 both mean the hardware's default. */
   return (struct desktop_mode){settings->dmPelsWidth, settings->dmPelsHeight,
                                rate > 1 ? rate : USUAL_REFRESH_HZ};
}

static int
compare_modes(const void *left, const void *right)
{
   const struct desktop_mode *a = left, *b = right;

   if (a->width != b->width)
      return a->width < b->width ? -1 : 1;
   if (a->height != b->height)
      return a->height < b->height ? -1 : 1;
   return (a->refresh_Hz > b->refresh_Hz) - (a->refresh_Hz < b->refresh_Hz);
}

UINT
desktop_get_modes(UINT index, struct desktop_mode modes[DESKTOP_MAX_MODES])
{
   DEVMODEW settings = {.dmSize = sizeof(settings)};
   struct desktop_monitor monitor;
   UINT count = 0;

   if (!find_real_monitor(index, &monitor)) {
      memcpy(modes, imaginary_modes, sizeof(imaginary_modes));
      return COM_COUNT(imaginary_modes);
   }

   for (DWORD i = 0;
        count < DESKTOP_MAX_MODES && win32->EnumDisplaySettingsW(monitor.name, i, &settings); i++) {
      modes[count] = mode_of(&settings);
      if (!bsearch(&modes[count], modes, count, sizeof(*modes), compare_modes))
         qsort(modes, ++count, sizeof(*modes), compare_modes);
   }
   return count;
}

struct desktop_mode
desktop_get_mode(UINT index)
{
   DEVMODEW settings = {.dmSize = sizeof(settings)};
   struct desktop_monitor monitor;

   if (find_real_monitor(index, &monitor) &&
       win32->EnumDisplaySettingsW(monitor.name, ENUM_CURRENT_SETTINGS, &settings))
      return mode_of(&settings);
   return *imaginary_mode;
}

static bool
mode_satisfies(const struct desktop_mode *mode, const struct desktop_mode *wanted)
{
   return mode->width == wanted->width && mode->height == wanted->height &&
          (!wanted->refresh_Hz || mode->refresh_Hz == wanted->refresh_Hz);
}

bool
desktop_has_mode(UINT index, const struct desktop_mode *mode)
{
   struct desktop_mode modes[DESKTOP_MAX_MODES];
   const UINT count = desktop_get_modes(index, modes);

   for (UINT i = 0; i < count; i++) {
      if (mode_satisfies(&modes[i], mode))
         return true;
   }
   return false;
}

static bool
set_imaginary_mode(const struct desktop_mode *mode)
{
   for (size_t i = 0; i < COM_COUNT(imaginary_modes); i++) {
      if (mode_satisfies(&imaginary_modes[i], mode ? mode : &imaginary_default)) {
         imaginary_mode = &imaginary_modes[i];
         return true;
      }
   }
   return false;
}

bool
desktop_set_mode(UINT index, const struct desktop_mode *mode)
{
   DEVMODEW settings = {.dmSize = sizeof(settings)};
   struct desktop_monitor monitor;
   struct desktop_mode own;

   if (!find_real_monitor(index, &monitor))
      return set_imaginary_mode(mode);

   if (!mode) {
      if (!win32->EnumDisplaySettingsW(monitor.name, ENUM_REGISTRY_SETTINGS, &settings))
         return false;
      own = mode_of(&settings);
      mode = &own;
   }

   /* A change sends every window a message, even when it changes nothing. */
   const struct desktop_mode current = desktop_get_mode(index);

   if (mode_satisfies(&current, mode))
      return true;

   settings = (DEVMODEW){
      .dmSize = sizeof(settings),
      .dmFields = DM_PELSWIDTH | DM_PELSHEIGHT | (mode->refresh_Hz ? DM_DISPLAYFREQUENCY : 0),
      .dmPelsWidth = mode->width,
      .dmPelsHeight = mode->height,
      .dmDisplayFrequency = mode->refresh_Hz,
   };
   return win32->ChangeDisplaySettingsExW(monitor.name, &settings, NULL, CDS_FULLSCREEN, NULL) ==
          DISP_CHANGE_SUCCESSFUL;
}
