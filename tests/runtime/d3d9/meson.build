# SPDX-License-Identifier: MIT

api9_tests = []
foreach name : [
  'device',
  'draws',
  'errors',
  'extensions',
  'frames',
  'layer',
  'locks',
  'memory',
  'names',
  'patches',
  'resources',
  'sampling',
  'state',
  'threads',
  'validator',
]
  api9_tests += executable(
    'test_' + name,
    'test_@0@.c'.format(name),
    dependencies : [idep_api9, name == 'memory' ? idep_allocations : []],
    include_directories : name == 'layer' ? inc_weft : [],
  )
  test(
    'd3d9_' + name,
    api9_tests[-1],
    env : test_env,
    suite : name == 'threads' ? ['runtime', 'threads'] : 'runtime',
    timeout : 300,
  )
  if name == 'memory' and instrument != 'none'
    test('d3d9_memory_strict', api9_tests[-1], env : strict_env, suite : 'runtime', timeout : 600)
  endif
endforeach

test(
  'd3d9_tools',
  prog_python,
  args : [tap_runner, files('test_tools.py')],
  depends : [api9_tests, weft_command],
  env : test_env,
  protocol : 'tap',
  suite : 'runtime',
  timeout : 600,
)

render_tests += files('outputs.test')

# These run the scenes of test_layer.
foreach folder : ['command', 'trace']
  test(
    folder + '_check',
    prog_python,
    args : [tap_runner, files('../..' / folder / 'test_check.py')],
    depends : [api9_tests, dxvk_targets, mistakes, weft_command],
    env : test_env,
    protocol : 'tap',
    suite : folder,
    timeout : 600,
  )
endforeach
