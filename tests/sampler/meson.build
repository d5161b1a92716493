# SPDX-License-Identifier: MIT

test(
  'sampler states',
  executable('test_states', 'test_states.c', dependencies : [idep_sampler, idep_mesa_util, dep_cmocka]),
  env : test_env,
  suite : 'sampler',
)
