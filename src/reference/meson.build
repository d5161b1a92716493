# SPDX-License-Identifier: MIT

libreference = static_library(
  'weft_reference',
  files(
    'format/bc1_to_bc5.c',
    'format/bc6_bc7.c',
    'format/format.c',
    'format/format_table.c',
    'sampler/cube.c',
    'sampler/footprint.c',
    'sampler/sample.c',
    'sampler/state.c',
    'sampler/tap.c',
    'sampler/texel.c',
  ),
  include_directories : inc_weft,
)

idep_reference = declare_dependency(
  link_with : libreference,
  include_directories : inc_weft,
  dependencies : dep_m,
)
