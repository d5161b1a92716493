# SPDX-License-Identifier: MIT

# The weft command writes pictures too, and libweft does not export these names.
idep_image = declare_dependency(
  link_with : static_library('weft_image', 'image.c', dependencies : [idep_common, dep_png]),
  dependencies : [idep_common, dep_png],
)

host_deps = [idep_common, idep_image, idep_shader_text, dep_dl]
host_deps += [dependency('libdrm', version : '>= 2.4.114'), dependency('xcb'), dependency('xcb-shm')]

libhost = static_library(
  'weft_host',
  files(
    'allocation.c',
    'bare_kernel.c',
    'd3d10_device.c',
    'd3d10_object.c',
    'd3d10_shader.c',
    'd3d10_share.c',
    'd3d9_device.c',
    'display.c',
    'display_headless.c',
    'display_kms.c',
    'display_x11.c',
    'kernel.c',
    'kms_output.c',
    'shortcuts.c',
  ),
  dependencies : host_deps,
)

idep_host = declare_dependency(link_with : libhost, dependencies : host_deps)
