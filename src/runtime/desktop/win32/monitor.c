/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/system.h"

#include <string.h>

struct monitor_list {
   struct desktop_monitor *monitors;
   UINT count;
};

static BOOL CALLBACK
add_monitor(HMONITOR handle, HDC dc, RECT *bounds, LPARAM user)
{
   struct monitor_list *list = (struct monitor_list *)user;
   MONITORINFOEXW info = {.cbSize = sizeof(info)};

   if (!GetMonitorInfoW(handle, (MONITORINFO *)&info))
      return TRUE;

   struct desktop_monitor *monitor = &list->monitors[list->count++];

   if (info.dwFlags & MONITORINFOF_PRIMARY) {
      *monitor = list->monitors[0];
      monitor = &list->monitors[0];
   }
   *monitor = (struct desktop_monitor){handle, info.rcMonitor};
   memcpy(monitor->name, info.szDevice, sizeof(monitor->name));
   return list->count < SYSTEM_MAX_MONITORS;
}

UINT
system_list_monitors(struct desktop_monitor monitors[SYSTEM_MAX_MONITORS])
{
   struct monitor_list list = {monitors};

   EnumDisplayMonitors(NULL, NULL, add_monitor, (LPARAM)&list);
   return list.count;
}

HMONITOR
system_monitor_of(HWND window)
{
   return MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST);
}

bool
system_get_mode(const struct desktop_monitor *monitor, int number, struct desktop_mode *mode)
{
   DEVMODEW settings = {.dmSize = sizeof(settings)};
   const DWORD which = number == SYSTEM_CURRENT_MODE ? ENUM_CURRENT_SETTINGS
                       : number == SYSTEM_USERS_MODE ? ENUM_REGISTRY_SETTINGS
                                                     : (DWORD)number;

   if (!EnumDisplaySettingsW(monitor->name, which, &settings))
      return false;

   /* 0 and 1 both mean the hardware's default. */
   *mode = (struct desktop_mode){settings.dmPelsWidth, settings.dmPelsHeight,
                                 settings.dmDisplayFrequency > 1 ? settings.dmDisplayFrequency : 0};
   return true;
}

bool
system_set_mode(const struct desktop_monitor *monitor, const struct desktop_mode *mode)
{
   DEVMODEW settings = {
      .dmSize = sizeof(settings),
      .dmFields = DM_PELSWIDTH | DM_PELSHEIGHT | (mode->refresh_Hz ? DM_DISPLAYFREQUENCY : 0),
      .dmPelsWidth = mode->width,
      .dmPelsHeight = mode->height,
      .dmDisplayFrequency = mode->refresh_Hz,
   };

   return ChangeDisplaySettingsExW(monitor->name, &settings, NULL, CDS_FULLSCREEN, NULL) ==
          DISP_CHANGE_SUCCESSFUL;
}
