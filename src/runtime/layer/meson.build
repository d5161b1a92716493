# SPDX-License-Identifier: MIT

layer_messages = custom_target(
  input : 'messages.txt',
  output : 'layer_messages.h',
  command : [prog_python, files('messages.py'), '@INPUT@', '@OUTPUT@',
             mingw_headers / 'd3d11sdklayers.h'],
)
runtime_headers += [
  layer_messages,
  custom_target(input : 'interfaces.txt', output : 'layer_methods.h', command : methods_command),
]
runtime_sources += files(
  'call.c',
  'check.c',
  'check_access.c',
  'check_bind.c',
  'check_chain.c',
  'check_clear.c',
  'check_copy.c',
  'check_draw.c',
  'check_layout.c',
  'check_map.c',
  'check_output.c',
  'check_query.c',
  'check_resource.c',
  'check_shader.c',
  'check_state.c',
  'debug.c',
  'draw_outputs.c',
  'draw_slots.c',
  'draw_stages.c',
  'filter.c',
  'info_queue.c',
  'objects.c',
  'queue.c',
)
