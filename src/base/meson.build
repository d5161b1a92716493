# SPDX-License-Identifier: MIT

libbase = static_library(
  'weft_base',
  files('debug.c', 'error.c', 'file.c', 'guest.c', 'limit.c', 'name.c', 'standard_error.c',
        'utf8.c'),
  include_directories : inc_weft,
  dependencies : dep_threads,
)

idep_base = declare_dependency(
  link_with : libbase,
  include_directories : inc_weft,
  dependencies : [dep_m, dep_threads],
)
