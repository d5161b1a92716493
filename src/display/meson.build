# SPDX-License-Identifier: MIT

display_deps = [
  idep_image,
  idep_last_error,
  dependency('libdrm', version : '>= 2.4.114'),
  dependency('xcb'),
  dependency('xcb-shm'),
]

libdisplay = static_library(
  'weft_display',
  files(
    'display.c',
    'display_headless.c',
    'display_kms.c',
    'display_x11.c',
    'kms_output.c',
  ),
  dependencies : display_deps,
)

idep_display = declare_dependency(link_with : libdisplay, dependencies : display_deps)
