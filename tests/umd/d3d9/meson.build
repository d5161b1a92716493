# SPDX-License-Identifier: MIT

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
                       dependencies : [idep_ddi9, needs])
  test(name, program, env : test_env, suite : 'd3d9', timeout : 600)
  d3d9_tests += {name : program}
endforeach

render_tests += files('pipeline.test', 'sampling.test')
