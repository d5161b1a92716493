# SPDX-License-Identifier: MIT

rig_deps = [dep_cmocka, idep_runtime, idep_shader_text, dependency('threads')]
librig = static_library('d3d11-rig', 'habits.c', 'rig.c', dependencies : rig_deps)

# Freed addresses then come back at once, which shows up any pointer that is kept without a hold.
rig_env = test_env
rig_env.set('GLIBC_TUNABLES', 'glibc.malloc.tcache_count=0')

d3d11_tests = {}
foreach name : ['bindings', 'habits', 'linkage', 'memory', 'refusals', 'runtime', 'threads']
  program = executable('test_' + name, 'test_@0@.c'.format(name),
                       dependencies : [rig_deps, name == 'memory' ? idep_allocations : []],
                       link_with : [librig, libruntime_guids])
  test('d3d11-' + name, program, env : rig_env, timeout : 300,
       suite : name == 'threads' ? ['runtime', 'threads'] : 'runtime')
  d3d11_tests += {name : program}
endforeach

test(
  'd3d11-capture',
  prog_python,
  args : [tap_runner, files('test_capture.py')],
  depends : [d3d11_tests['runtime'], weft_command],
  env : test_env,
  protocol : 'tap',
  suite : 'runtime',
  timeout : 300,
)
