# SPDX-License-Identifier: MIT

libscene = static_library(
  'scene',
  'scene.c',
  include_directories : inc_tests,
  dependencies : [idep_conformance, dep_cmocka],
)

foreach name : ['coverage', 'defects', 'field_cases', 'invariants']
  program = executable(
    'test_' + name,
    'test_' + name + '.c',
    include_directories : inc_tests,
    link_with : libscene,
    dependencies : [idep_conformance, dep_cmocka],
  )
  test(
    'conformance ' + name,
    program,
    protocol : 'tap',
    env : test_env,
    suite : 'conformance',
    timeout : 600,
  )
endforeach
