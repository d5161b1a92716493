/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/desktop.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/desktop/system.h"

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
   struct desktop_monitor monitors[SYSTEM_MAX_MONITORS];
   UINT count;
};

/* Wine without an X server may have no monitor either. */
static bool
list_monitors(struct monitor_list *list)
{
   list->count = system_list_monitors(list->monitors);
   if (list->count)
      return true;

   const struct desktop_mode *mode = imaginary_mode;

   list->monitors[list->count++] =
      (struct desktop_monitor){(HMONITOR)1, {0, 0, mode->width, mode->height}, L"\\\\.\\DISPLAY1"};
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

   HMONITOR handle = system_monitor_of(window);

   for (UINT i = 0; i < list.count; i++) {
      if (list.monitors[i].handle == handle)
         return i;
   }
   return 0;
}

static bool
get_mode(const struct desktop_monitor *monitor, int number, struct desktop_mode *mode)
{
   if (!system_get_mode(monitor, number, mode))
      return false;
   if (!mode->refresh_Hz)
      mode->refresh_Hz = USUAL_REFRESH_HZ;
   return true;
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
   struct desktop_monitor monitor;
   UINT count = 0;

   if (!find_real_monitor(index, &monitor)) {
      memcpy(modes, imaginary_modes, sizeof(imaginary_modes));
      return COM_COUNT(imaginary_modes);
   }

   for (int i = 0; count < DESKTOP_MAX_MODES && get_mode(&monitor, i, &modes[count]); i++) {
      if (!bsearch(&modes[count], modes, count, sizeof(*modes), compare_modes))
         qsort(modes, ++count, sizeof(*modes), compare_modes);
   }
   return count;
}

struct desktop_mode
desktop_get_mode(UINT index)
{
   struct desktop_monitor monitor;
   struct desktop_mode mode;

   if (find_real_monitor(index, &monitor) && get_mode(&monitor, SYSTEM_CURRENT_MODE, &mode))
      return mode;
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
   struct desktop_monitor monitor;
   struct desktop_mode own;

   if (!find_real_monitor(index, &monitor))
      return set_imaginary_mode(mode);

   if (!mode) {
      if (!get_mode(&monitor, SYSTEM_USERS_MODE, &own))
         return false;
      mode = &own;
   }

   /* A change sends every window a message, even when it changes nothing. */
   const struct desktop_mode current = desktop_get_mode(index);

   return mode_satisfies(&current, mode) || system_set_mode(&monitor, mode);
}
