/* SPDX-License-Identifier: MIT */

/*
 * The runtime is a Linux library and imports nothing from Windows. Under Wine the DLLs lend it
 * these functions. Call them only on a thread that the program made: the rasterizer's are unknown
 * to Wine.
 */

#pragma once

#include "runtime/com/com.h"

#define WIN32_FUNCTIONS(X)                \
   X(gdi32, CreateBitmap)                 \
   X(gdi32, CreateCompatibleDC)           \
   X(gdi32, DeleteDC)                     \
   X(gdi32, DeleteObject)                 \
   X(gdi32, SetStretchBltMode)            \
   X(gdi32, StretchDIBits)                \
   X(kernel32, CreateEventW)              \
   X(kernel32, QueryPerformanceCounter)   \
   X(kernel32, SetEvent)                  \
   X(user32, AdjustWindowRectEx)          \
   X(user32, CallWindowProcA)             \
   X(user32, CallWindowProcW)             \
   X(user32, ChangeDisplaySettingsExW)    \
   X(user32, ClientToScreen)              \
   X(user32, CreateIconIndirect)          \
   X(user32, DefWindowProcW)              \
   X(user32, DestroyCursor)               \
   X(user32, EnumDisplayMonitors)         \
   X(user32, EnumDisplaySettingsW)        \
   X(user32, GetClientRect)               \
   X(user32, GetCursorPos)                \
   X(user32, GetDCEx)                     \
   X(user32, GetMonitorInfoW)             \
   X(user32, GetPropW)                    \
   X(user32, GetWindowLongW)              \
   X(user32, GetWindowRect)               \
   X(user32, IsIconic)                    \
   X(user32, IsWindow)                    \
   X(user32, IsWindowUnicode)             \
   X(user32, MonitorFromWindow)           \
   X(user32, MsgWaitForMultipleObjectsEx) \
   X(user32, ReleaseDC)                   \
   X(user32, RemovePropW)                 \
   X(user32, SetCursor)                   \
   X(user32, SetCursorPos)                \
   X(user32, SetPropW)                    \
   X(user32, SetWindowLongPtrA)           \
   X(user32, SetWindowLongPtrW)           \
   X(user32, SetWindowLongW)              \
   X(user32, SetWindowPos)                \
   X(user32, ShowWindow)

struct win32 {
#define WIN32_MEMBER(library, name) __typeof__(name) *(name);
   WIN32_FUNCTIONS(WIN32_MEMBER)
#undef WIN32_MEMBER

   /* For a function whose header cannot be included beside Weft's. */
   void *(*find)(const char *library, const char *name);
};

/* NULL in a Linux program. */
extern const struct win32 *win32;

/* Each DLL calls this as it loads, under the loader's lock. Fails if a function is missing. */
COM_EXPORT bool weft_runtime_attach(void *(*find)(const char *library, const char *name));
