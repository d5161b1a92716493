# SPDX-License-Identifier: MIT

test(
  'api-public',
  prog_python,
  args : [tap_runner, files('test_public.py')],
  depends : example_triangle,
  env : test_env,
  protocol : 'tap',
  suite : 'api',
  timeout : 300,
)

test(
  'api-promises',
  prog_python,
  args : [tap_runner, files('test_promises.py')],
  depends : [weft_command, with_runtime ? libruntime : []],
  env : test_env,
  protocol : 'tap',
  suite : 'api',
  timeout : 300,
)
