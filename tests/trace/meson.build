# SPDX-License-Identifier: MIT

trace_client = executable(
  'client',
  files('client.c', 'client_d3d10.c', 'client_d3d9.c', 'client_no_memory.c'),
  dependencies : [dep_dl, dep_threads, idep_weft],
  export_dynamic : true,
)
executable('vocabulary', 'vocabulary.c', dependencies : idep_trace)

foreach name : ['capture', 'folder', 'limits', 'no_memory', 'sharing', 'text', 'threads']
  test(
    'trace-' + name,
    prog_python,
    args : [tap_runner, files('test_' + name + '.py')],
    depends : [d3d9_tests['resources'], trace_client, weft_command],
    env : test_env,
    protocol : 'tap',
    suite : name == 'threads' ? ['trace', 'threads'] : 'trace',
    timeout : 900,
  )
endforeach

test(
  'trace-replay',
  executable('test_replay', 'test_replay.c', dependencies : [idep_allocations, idep_trace]),
  args : files('version1/d3d9.trace'),
  env : test_env,
  suite : 'trace',
  timeout : 900,
)
