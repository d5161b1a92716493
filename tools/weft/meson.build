# SPDX-License-Identifier: MIT

weft_command_sources = files(
  'command.c',
  'command_asm.c',
  'main.c',
  'picture.c',
)

weft_command_deps = [dep_png, idep_common, idep_sampler, idep_shader_text]

subdir('run')
