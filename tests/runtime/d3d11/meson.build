# SPDX-License-Identifier: MIT

test_runtime = executable(
  'test_runtime',
  files('rig.c', 'test_runtime.c'),
  dependencies : [dep_cmocka, idep_runtime, idep_shader_text],
)
test('runtime-d3d11', test_runtime, env : test_env, protocol : 'tap', suite : 'runtime', timeout : 300)
test(
  'runtime-d3d11-capture',
  prog_python,
  args : [tap_runner, files('test_capture.py')],
  depends : [test_runtime, weft_command],
  env : test_env,
  protocol : 'tap',
  suite : 'runtime',
  timeout : 300,
)
