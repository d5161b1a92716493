# SPDX-License-Identifier: MIT

# For the tests that build programs of their own; see support/client.py.
client_env = foreign_env
client_env.set('LDFLAGS', ' '.join(instrument_args + '-fno-sanitize=vptr'))

foreach name : ['headers', 'imgui']
  test('windows-' + name, prog_python, args : [tap_runner, files('test_@0@.py'.format(name))],
       depends : [libruntime, libruntime_guids], env : client_env, protocol : 'tap',
       suite : 'runtime', timeout : 600)
endforeach

foreach name, suites : {'functions' : ['runtime', 'threads'], 'unported' : ['runtime']}
  program = executable('test_' + name, 'test_@0@.c'.format(name),
                       dependencies : [dep_cmocka, dep_threads, idep_allocations, idep_runtime],
                       link_with : libruntime_guids, include_directories : inc_tests)
  test('windows-' + name, program, env : test_env, suite : suites, timeout : 120)
endforeach
