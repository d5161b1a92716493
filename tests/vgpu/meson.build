# SPDX-License-Identifier: MIT

libgpu = static_library('gpu', 'gpu.c', dependencies : [idep_vgpu, dep_cmocka])

foreach name, title : {
  'vgpu' : 'virtual GPU',
  'compressed' : 'compressed textures',
  'extremes' : 'extreme operands',
  'lanes' : 'vector lengths',
}
  test(
    title,
    executable(
      'test_' + name,
      'test_' + name + '.c',
      link_with : libgpu,
      dependencies : [idep_vgpu, dep_cmocka],
    ),
    env : test_env,
    suite : 'vgpu',
    timeout : 300,
  )
endforeach

test(
  'disk cache',
  prog_python,
  args : [tap_runner, files('test_cache.py')],
  depends : weft_conformance,
  protocol : 'tap',
  env : test_env,
  suite : 'vgpu',
  timeout : 300,
)
