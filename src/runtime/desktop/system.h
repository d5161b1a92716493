/* SPDX-License-Identifier: MIT */

/* What monitor.c asks of the window system. */

#pragma once

#include "runtime/desktop/desktop.h"

#define SYSTEM_MAX_MONITORS 16

/* Besides the numbers of a monitor's modes, which start at 0. */
#define SYSTEM_CURRENT_MODE (-1)
#define SYSTEM_USERS_MODE   (-2)

/* Returns their number, which may be 0. The primary one is the first. */
UINT system_list_monitors(struct desktop_monitor monitors[SYSTEM_MAX_MONITORS]);

HMONITOR system_monitor_of(HWND window);

/* The rate is 0 if the monitor names none. */
bool system_get_mode(const struct desktop_monitor *monitor, int number, struct desktop_mode *mode);
bool system_set_mode(const struct desktop_monitor *monitor, const struct desktop_mode *mode);
