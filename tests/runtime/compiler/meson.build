# SPDX-License-Identifier: MIT

foreach name : ['compile', 'names', 'reflect']
  program = executable('test_' + name, 'test_@0@.c'.format(name), 'hlsl.c',
                       c_args : '-DWITH_HLSL=@0@'.format(with_hlsl.to_int()),
                       dependencies : [idep_api10_11, idep_allocations])
  test('compiler-' + name, program, env : test_env, suite : 'runtime', timeout : 300)
endforeach
