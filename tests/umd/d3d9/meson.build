# SPDX-License-Identifier: MIT

d3d9_fixture_deps = [dep_cmocka, dep_m, idep_weft]
idep_d3d9_fixture = declare_dependency(
  link_with : static_library(
    'd3d9_fixture',
    'fixture.c',
    include_directories : inc_tests,
    dependencies : d3d9_fixture_deps,
  ),
  include_directories : inc_tests,
  dependencies : d3d9_fixture_deps,
)

d3d9_tests = {}
foreach name, needs : {
  'bounds' : idep_guard,
  'caps' : [],
  'errors' : [],
  'limits' : [],
  'memory' : idep_allocations,
  'pipeline' : [],
  'primary' : [],
  'resources' : [],
  'sampling' : [],
  'variants' : [],
}
  program = executable('test_' + name, 'test_@0@.c'.format(name),
                       dependencies : [idep_d3d9_fixture, needs])
  test(name, program, env : test_env, suite : 'd3d9', timeout : 600)
  d3d9_tests += {name : program}
endforeach

render_tests += files('pipeline.test', 'sampling.test')
