# SPDX-License-Identifier: MIT

# Outside strict mode these show that the pixels which they expect are the usual ones.
render_tests += files('d3d9.test', 'reads.test', 'shaders.test')

strict_programs = [
  executable('test_d3d11', 'test_d3d11.c', dependencies : idep_api10_11),
  executable('test_d3d9', 'test_d3d9.c', dependencies : idep_api9),
]
test('strict', prog_python, args : [tap_runner, files('test_strict.py')],
     depends : [render, strict_programs, weft_command], env : test_env, protocol : 'tap',
     suite : 'render', timeout : 600)
