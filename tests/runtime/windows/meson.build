# SPDX-License-Identifier: MIT

# For the tests that build programs of their own; see support/client.py.
client_env = foreign_env
client_env.set('LDFLAGS', ' '.join(instrument_args + '-fno-sanitize=vptr'))

foreach name : ['headers', 'imgui']
  test('windows-' + name, prog_python, args : [tap_runner, files('test_@0@.py'.format(name))],
       depends : [libruntime, libruntime_guids], env : client_env, protocol : 'tap',
       suite : 'runtime', timeout : 600)
endforeach

test_functions = executable('test_functions', 'test_functions.c',
                            dependencies : [dep_cmocka, dep_threads, idep_allocations, idep_runtime],
                            include_directories : inc_tests)
test('windows-functions', test_functions, env : test_env, suite : ['runtime', 'threads'],
     timeout : 120)
