# SPDX-License-Identifier: MIT

runtime_sources += files('monitor.c')
runtime_linux_sources += files(
  'linux/cursor.c',
  'linux/dc.c',
  'linux/focus.c',
  'linux/glfw.c',
  'linux/machine.c',
  'linux/monitor.c',
  'linux/sdl.c',
  'linux/share.c',
  'linux/toolkit.c',
  'linux/wayland.c',
  'linux/window.c',
  'linux/x11.c',
)
runtime_win32_sources += files(
  'win32/cursor.c',
  'win32/dc.c',
  'win32/focus.c',
  'win32/machine.c',
  'win32/monitor.c',
  'win32/share.c',
  'win32/watch.c',
  'win32/window.c',
)
