# SPDX-License-Identifier: MIT

test(
  'limit',
  executable('test_limit', 'test_limit.c', dependencies : [dep_cmocka, idep_base]),
  args : meson.current_source_dir() / 'groups',
  env : test_env,
  protocol : 'tap',
  suite : 'robust',
)
