# SPDX-License-Identifier: MIT

test(
  'virtual GPU',
  executable('test_vgpu', 'test_vgpu.c', dependencies : [idep_vgpu, dep_cmocka]),
  env : test_env,
  suite : 'vgpu',
  timeout : 120,
)
