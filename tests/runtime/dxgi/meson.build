# SPDX-License-Identifier: MIT

test_dxgi = executable('test_dxgi', 'test_dxgi.c', dependencies : idep_api10_11)
test('dxgi', test_dxgi, env : test_env, protocol : 'tap', suite : 'runtime', timeout : 300)
test('dxgi-output', executable('test_output', 'test_output.c', dependencies : idep_api10_11),
     env : test_env, protocol : 'tap', suite : 'runtime', timeout : 300)
test('render test', example_render_test, env : test_env, suite : 'runtime', timeout : 300)
