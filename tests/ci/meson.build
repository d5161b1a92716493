# SPDX-License-Identifier: MIT

foreach name : ['layers', 'setup', 'suites']
  test('ci-' + name, prog_python, args : [tap_runner, files('test_@0@.py'.format(name))],
       env : test_env, protocol : 'tap', suite : 'ci', timeout : 300)
endforeach
