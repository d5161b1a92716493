# SPDX-License-Identifier: MIT

# Freed addresses then come back at once, which shows up any pointer that is kept without a hold.
rig_env = test_env
rig_env.set('GLIBC_TUNABLES', 'glibc.malloc.tcache_count=0')

d3d11_tests = {}
foreach name : ['bindings', 'fences', 'habits', 'linkage', 'memory', 'refusals', 'runtime',
                'threads', 'tiles', 'unordered', 'versions']
  program = executable('test_' + name, 'test_@0@.c'.format(name),
                       dependencies : [idep_api10_11, name == 'memory' ? idep_allocations : []])
  test('d3d11-' + name, program, env : rig_env, timeout : 300,
       suite : name in ['fences', 'threads'] ? ['runtime', 'threads'] : 'runtime')
  d3d11_tests += {name : program}
endforeach

# These have random cases, from the generator of the conformance suite.
foreach name : ['level9', 'levels', 'mapping', 'video']
  program = executable('test_' + name, 'test_@0@.c'.format(name),
                       include_directories : '../../../tools',
                       dependencies : [idep_api10_11, name == 'level9' ? idep_reference : []])
  test('d3d11-' + name, program, env : rig_env, timeout : 300, suite : 'runtime')
  d3d11_tests += {name : program}
endforeach

test(
  'd3d11-capture',
  prog_python,
  args : [tap_runner, files('test_capture.py')],
  depends : [d3d11_tests['habits'], d3d11_tests['mapping'], d3d11_tests['runtime'],
             d3d11_tests['tiles'], d3d11_tests['video'], weft_command],
  env : test_env,
  protocol : 'tap',
  suite : 'runtime',
  timeout : 300,
)

if instrument != 'none'
  test('d3d11-memory-strict', d3d11_tests['memory'], env : strict_env, timeout : 600, suite : 'runtime')
endif
