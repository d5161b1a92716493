# SPDX-License-Identifier: MIT

if not with_runtime
  subdir_done()
endif

test('runtime-unimplemented', prog_python, args : [tap_runner, files('test_unimplemented.py')],
     env : test_env, protocol : 'tap', suite : 'runtime')

subdir('windows')
subdir('com')
subdir('compiler')
subdir('desktop')
subdir('d3d10_11')
subdir('dxgi')
subdir('layer')
subdir('d3d9')
subdir('wine')
