# SPDX-License-Identifier: MIT

format_rows = custom_target(
  input : ['formats.py', 'formats.csv'],
  output : ['format_facts.inc', 'format_pipe.inc', 'format_d3d10.inc', 'format_d3d9.inc'],
  command : [prog_python, '@INPUT@', '@OUTPUT@'],
)

# Free of Mesa, for the runtime.
format_sources = files('format.c', 'format_image.c', 'patch.c', 'tile_layout.c')
libformat = static_library(
  'weft_format',
  [format_sources, format_rows[0]],
  include_directories : inc_weft,
)
idep_format = declare_dependency(link_with : libformat, include_directories : inc_weft)

libformat_pipe = static_library(
  'weft_format_pipe',
  ['format_pipe.c', format_rows[1]],
  dependencies : [idep_format, idep_mesa_util],
)

# With the rows of the drivers' own tables.
idep_format_pipe = declare_dependency(
  link_with : libformat_pipe,
  sources : [format_rows[2], format_rows[3]],
  include_directories : '.',
  dependencies : [idep_format, idep_mesa_util],
)
