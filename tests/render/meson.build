# SPDX-License-Identifier: MIT

if not with_runtime
  subdir_done()
endif

direct3d_names = custom_target(
  input : 'names.py',
  output : 'names.c',
  command : [prog_python, '@INPUT@', mingw_headers],
  capture : true,
)

render = executable(
  'render',
  direct3d_names,
  files(
    'com.c',
    'commands.c',
    'd3d11_device.c',
    'd3d11_resource.c',
    'd3d11_state.c',
    'd3d9_device.c',
    'd3d9_resource.c',
    'declarations.c',
    'layout.c',
    'main.c',
    'parse.c',
    'probe.c',
    'report.c',
    'text.c',
    'values.c',
  ),
  include_directories : inc_tests,
  dependencies : [idep_format_pipe, idep_kept, idep_shader_text],
  link_with : libruntime_guids,
)

render_tests += files('commands.test', 'commands9.test', 'example.test')

test('render-runner', prog_python, args : [tap_runner, files('test_runner.py')], depends : render,
     env : test_env, protocol : 'tap', suite : 'render', timeout : 300)
