# SPDX-License-Identifier: MIT

libreference = static_library(
  'weft_reference',
  files(
    'bc1_to_bc5.c',
    'bc6_bc7.c',
    'cube.c',
    'footprint.c',
    'format.c',
    'format_table.c',
    'sample.c',
    'state.c',
    'tap.c',
    'texel.c',
  ),
  include_directories : inc_weft,
)

idep_reference = declare_dependency(
  link_with : libreference,
  include_directories : inc_weft,
  dependencies : dep_m,
)
