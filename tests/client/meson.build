# SPDX-License-Identifier: MIT

ddi_layout = custom_target(
  input : ddi_headers,
  output : 'ddi_layout.c',
  command : gen_command,
  depend_files : gen_modules,
  depfile : 'ddi_layout.d',
)

test(
  'client',
  executable('test_client', 'test_client.c', ddi_layout, dependencies : [dep_cmocka, idep_weft]),
  env : test_env,
  protocol : 'tap',
  suite : 'api',
  timeout : 300,
)

test('client-limits',
     executable('test_limits', 'test_limits.c', dependencies : [idep_allocations, idep_weft]),
     env : test_env, suite : 'present', timeout : 300)
