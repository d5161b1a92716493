# SPDX-License-Identifier: MIT

vtables_env = test_env
vtables_env.set('WEFT_CC', ' '.join(cc.cmd_array()))
vtables_env.set('WEFT_WINDOWS_HEADERS', windows_headers)
test('com-vtables', prog_python, args : [tap_runner, files('test_vtables.py')], env : vtables_env,
     protocol : 'tap', suite : 'runtime', timeout : 120)
