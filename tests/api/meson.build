# SPDX-License-Identifier: MIT

ddi_layout = custom_target(
  input : ddi_headers,
  output : 'ddi_layout.c',
  command : gen_command,
  depend_files : gen_modules,
  depfile : 'ddi_layout.d',
)

test(
  'api-host',
  executable('test_host', 'test_host.c', ddi_layout, dependencies : [dep_cmocka, idep_weft]),
  env : test_env,
  protocol : 'tap',
  suite : 'api',
  timeout : 300,
)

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
  'api-layers',
  prog_python,
  args : [tap_runner, files('test_layers.py')],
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
