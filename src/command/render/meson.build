# SPDX-License-Identifier: MIT

weft_command_sources += files(
  'command_demo.c',
  'command_explain.c',
  'command_render.c',
  'font.c',
  'pattern.c',
  'renderer.c',
  'renderer_d3d10.c',
  'renderer_d3d9.c',
  'scene.c',
  'shot.c',
)
