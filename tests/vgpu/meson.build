# SPDX-License-Identifier: MIT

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
      dependencies : idep_gallium,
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
