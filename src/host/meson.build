# SPDX-License-Identifier: MIT

host_deps = [idep_common, idep_shader_text, dep_dl, dep_png]

libhost = static_library(
  'weft_host',
  files(
    'allocation.c',
    'd3d10_device.c',
    'd3d10_object.c',
    'display.c',
    'display_headless.c',
    'image.c',
    'kernel.c',
    'layer.c',
    'shortcuts.c',
  ),
  dependencies : host_deps,
)

idep_host = declare_dependency(link_with : libhost, dependencies : host_deps)
