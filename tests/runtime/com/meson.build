# SPDX-License-Identifier: MIT

vtables_env = test_env
vtables_env.set('WEFT_CC', ' '.join(cc.cmd_array()))
vtables_env.set('WEFT_WINDOWS_ARGS', '\n'.join(windows_args))
test('com-vtables', prog_python, args : [tap_runner, files('test_vtables.py')], env : vtables_env,
     protocol : 'tap', suite : 'runtime', timeout : 120)

messages = executable('messages', 'messages.c', include_directories : inc_public,
                      link_with : libruntime_guids, dependencies : idep_runtime)
test('com-messages', prog_python, args : [tap_runner, files('test_messages.py')], env : test_env,
     depends : messages, protocol : 'tap', suite : 'runtime', timeout : 120)
