# SPDX-License-Identifier: MIT

test(
  'format table',
  executable('test_table', 'test_table.c', dependencies : [idep_format_pipe, idep_reference, dep_cmocka]),
  env : test_env,
  suite : 'format',
)
