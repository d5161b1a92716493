# SPDX-License-Identifier: MIT

trace_client = executable(
  'client',
  files('client.c', 'client_d3d10.c', 'client_d3d9.c'),
  dependencies : [dep_threads, idep_weft],
)
trace_fuzz = executable('fuzz', 'fuzz.c', dependencies : idep_trace)

foreach name : ['capture', 'folder', 'text']
  test(
    'trace-' + name,
    prog_python,
    args : [tap_runner, files('test_' + name + '.py')],
    depends : [trace_client, trace_fuzz, weft_command],
    env : test_env,
    protocol : 'tap',
    suite : 'trace',
    timeout : 900,
  )
endforeach

foreach seed : [['records', 'd3d10'], ['records', 'd3d9'], ['file', 'text']]
  test(
    'trace-fuzz-' + seed[1],
    trace_fuzz,
    args : [seed[0], '5000', files('version1' / seed[1] + '.trace')],
    env : test_env,
    suite : 'full',
    timeout : 3600,
  )
endforeach
