# SPDX-License-Identifier: MIT

libcommon = static_library(
  'weft_common',
  files('debug.c', 'error.c', 'file.c', 'layer.c', 'name.c'),
  include_directories : inc_weft,
  dependencies : dep_threads,
)

idep_common = declare_dependency(
  link_with : libcommon,
  include_directories : inc_weft,
  dependencies : [dep_m, dep_threads],
)
