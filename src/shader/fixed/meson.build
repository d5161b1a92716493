# SPDX-License-Identifier: MIT

shader_sources += files(
  'fixed_constants.c',
  'fixed_keys.c',
  'fixed_lighting.c',
  'fixed_pixel.c',
  'fixed_vertex.c',
)
