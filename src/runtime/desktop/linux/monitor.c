/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/system.h"

UINT
system_list_monitors(struct desktop_monitor monitors[SYSTEM_MAX_MONITORS])
{
   return 0;
}

HMONITOR
system_monitor_of(HWND window)
{
   return NULL;
}

bool
system_get_mode(const struct desktop_monitor *monitor, int number, struct desktop_mode *mode)
{
   return false;
}

bool
system_set_mode(const struct desktop_monitor *monitor, const struct desktop_mode *mode)
{
   return false;
}
