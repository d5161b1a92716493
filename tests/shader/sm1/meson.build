# SPDX-License-Identifier: MIT

test(
  'sm1 code',
  executable('test_code', 'test_code.c', dependencies : [dep_cmocka, idep_shader]),
  env : test_env,
  suite : 'shader',
  timeout : 120,
)

foreach name : ['instructions', 'fixed']
  test(
    'sm1 ' + name,
    executable(
      'test_' + name,
      ['test_' + name + '.c', 'scene.c'],
      dependencies : [dep_cmocka, dep_m, idep_weft],
    ),
    env : test_env,
    suite : 'shader',
    timeout : 600,
  )
endforeach
