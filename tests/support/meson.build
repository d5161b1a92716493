# SPDX-License-Identifier: MIT

fixture_deps = [dep_cmocka, dep_m, idep_weft]
idep_fixture = declare_dependency(
  link_with : static_library(
    'fixture',
    'fixture.c',
    include_directories : inc_tests,
    dependencies : fixture_deps,
  ),
  include_directories : inc_tests,
  dependencies : fixture_deps,
)

idep_allocations = declare_dependency(
  sources : files('allocations.c'),
  include_directories : inc_tests,
  dependencies : dep_cmocka,
  # A library that is loaded later must find the hook too.
  link_args : '-Wl,--export-dynamic-symbol=allocation_is_refused',
)
