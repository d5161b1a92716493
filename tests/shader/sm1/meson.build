# SPDX-License-Identifier: MIT

test(
  'sm1 code',
  executable('test_code', 'test_code.c', dependencies : [dep_cmocka, idep_shader]),
  env : test_env,
  suite : 'shader',
  timeout : 120,
)

render_tests += files('instructions.test')
