# SPDX-License-Identifier: MIT

client_deps = [idep_image, idep_kernel, idep_shader_text, dep_dl]


# What the runtime needs of it, in a DLL too.
client_core_sources = files(
  'd3d10_device.c',
  'd3d10_object.c',
  'd3d10_shader.c',
  'd3d10_share.c',
  'd3d9_device.c',
)
libclient = static_library(
  'weft_client',
  [client_core_sources, 'shortcuts.c'],
  dependencies : client_deps,
)

idep_client = declare_dependency(link_with : libclient, dependencies : client_deps)
