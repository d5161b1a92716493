# SPDX-License-Identifier: MIT

# One rig for each interface under test: its sources, and what they need.
rigs = {
  'ddi10_11' : [['ddi10_11.c', 'ddi11.c'], [dep_m, idep_weft]],
  'ddi9' : [['ddi9.c'], [dep_m, idep_weft]],
  'gallium' : [['gallium.c'], [idep_vgpu]],
}

if with_runtime
  idep_kept = declare_dependency(
    link_with : static_library('kept', 'kept.c', include_directories : inc_tests,
                               dependencies : dep_windows),
    include_directories : inc_tests,
    dependencies : idep_runtime,
  )
  guids = declare_dependency(link_with : libruntime_guids)
  rigs += {
    'api10_11' : [['api10_11.c'], [dep_threads, guids, idep_kept, idep_shader_text]],
    'api9' : [['api9.c'], [dep_threads, idep_kept, idep_weft]],
  }
endif

libcheck = static_library('check', 'check.c', include_directories : inc_tests,
                          dependencies : dep_cmocka)

foreach name, rig : rigs
  needs = declare_dependency(link_with : libcheck, include_directories : inc_tests,
                             dependencies : [dep_cmocka, rig[1]])
  set_variable('idep_' + name, declare_dependency(
    link_with : static_library(name, rig[0], dependencies : needs),
    dependencies : needs,
  ))
endforeach

idep_guard = declare_dependency(
  link_whole : static_library('guard', 'guard.c', include_directories : inc_tests),
  include_directories : inc_tests,
  dependencies : dep_threads,
)

idep_allocations = declare_dependency(
  sources : files('allocations.c'),
  include_directories : inc_tests,
  dependencies : dep_cmocka,
  # A library that is loaded later must find the hook too.
  link_args : '-Wl,--export-dynamic-symbol=allocation_is_refused',
)
