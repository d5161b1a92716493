# SPDX-License-Identifier: MIT

test('windows of SDL and GLFW', prog_python, args : [tap_runner, files('test_toolkits.py')],
     depends : [weft_command, loader_targets, dxvk_targets, libruntime_guids], env : client_env,
     protocol : 'tap', suite : 'runtime', timeout : 600)
