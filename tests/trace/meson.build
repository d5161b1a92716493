# SPDX-License-Identifier: MIT

trace_client = executable(
  'client',
  files('client.c', 'client_d3d10.c', 'client_d3d9.c'),
  dependencies : [dep_threads, idep_weft],
)
executable('vocabulary', 'vocabulary.c', dependencies : idep_trace)

foreach name : ['capture', 'folder', 'text']
  test(
    'trace-' + name,
    prog_python,
    args : [tap_runner, files('test_' + name + '.py')],
    depends : [trace_client, weft_command],
    env : test_env,
    protocol : 'tap',
    suite : 'trace',
    timeout : 900,
  )
endforeach
