# SPDX-License-Identifier: MIT

trace_client = executable(
  'client',
  files('client.c', 'client_d3d10.c', 'client_d3d9.c', 'client_export.c', 'client_no_memory.c'),
  dependencies : [dep_dl, dep_threads, idep_weft],
  export_dynamic : true,
)
executable('vocabulary', 'vocabulary.c', dependencies : idep_trace)

trace_programs = [d3d9_tests['resources'], trace_client, weft_command]
trace_tests = ['accept', 'capture', 'explain', 'folder', 'inspect', 'limits', 'no_memory', 'page', 'sharing',
               'text', 'threads', 'trim']
if with_runtime
  trace_programs += executable(
    'program',
    files('program.c', 'program_d3d10.c', 'program_d3d11.c', 'program_d3d9.c'),
    c_args : '-DWIN32_LEAN_AND_MEAN',
    dependencies : [idep_runtime, idep_weft],
    link_with : libruntime_guids,
  )
  trace_tests += ['names', 'programs']
endif

foreach name : trace_tests
  test(
    'trace-' + name,
    prog_python,
    args : [tap_runner, files('test_' + name + '.py')],
    depends : trace_programs,
    env : test_env,
    protocol : 'tap',
    suite : name == 'threads' ? ['trace', 'threads'] : 'trace',
    timeout : 900,
  )
endforeach

test(
  'trace-replay',
  executable('test_replay', 'test_replay.c', dependencies : [idep_allocations, idep_page]),
  args : files('version1/d3d9.trace', '../fuzz/traces/names.trace', 'version1/text.trace',
               'version1/api9.trace'),
  env : test_env,
  suite : 'trace',
  timeout : 900,
)
