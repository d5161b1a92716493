# SPDX-License-Identifier: MIT

check_sources = files(
  'check9.c',
  'check9_pixels.c',
  'check9_shader.c',
  'check9_state.c',
  'check9_vertices.c',
  'shader_facts.c',
)
check_deps = [idep_format, idep_message, idep_shader_text]

idep_check = declare_dependency(
  link_with : static_library('weft_check', check_sources, dependencies : check_deps),
  dependencies : check_deps,
)
