# SPDX-License-Identifier: MIT

# Each folder adds its files.
weft_command_sources = files(
  'caps.c',
  'command.c',
  'command_asm.c',
  'command_info.c',
  'main.c',
  'screen.c',
  'xml.c',
)

weft_command_deps = [
  dep_json,
  dep_png,
  idep_base,
  idep_format_pipe,
  idep_hlsl,
  idep_image,
  idep_mesa_util,
  idep_reference,
  idep_sampler,
  idep_shader_text,
  idep_weft,
]

subdir('check')
subdir('compile')
subdir('render')
subdir('run')
subdir('texture')
subdir('trace')
subdir('wine')
