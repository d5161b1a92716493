# SPDX-License-Identifier: MIT

host_deps = [idep_common, idep_shader_text, dep_dl, dep_png]
host_deps += [dependency('libdrm', version : '>= 2.4.114'), dependency('xcb'), dependency('xcb-shm')]

libhost = static_library(
  'weft_host',
  files(
    'allocation.c',
    'bare_kernel.c',
    'd3d10_device.c',
    'd3d10_object.c',
    'd3d9_device.c',
    'display.c',
    'display_headless.c',
    'display_kms.c',
    'display_x11.c',
    'image.c',
    'kernel.c',
    'kms_output.c',
    'shortcuts.c',
  ),
  dependencies : host_deps,
)

idep_host = declare_dependency(link_with : libhost, dependencies : host_deps)
