# SPDX-License-Identifier: MIT

rig = declare_dependency(sources : files('../umd/d3d10_11/rig.c'), dependencies : idep_fixture)

shader_tests = {
  'compute' : [rig],
  'geometry' : [rig],
  'instructions' : [idep_fixture, idep_shader_text],
  'pixel' : [idep_fixture],
  'text' : [idep_shader_text],
  'validate' : [idep_shader, idep_vgpu],
}

shader_programs = {}
foreach name, dependencies : shader_tests
  shader_programs += {
    name : executable(
      'test_' + name,
      'test_' + name + '.c',
      include_directories : inc_tests,
      dependencies : [dep_cmocka, dependencies],
    ),
  }
  test(
    'shader-' + name,
    shader_programs[name],
    env : test_env,
    protocol : 'tap',
    suite : 'shader',
    timeout : 300,
  )
endforeach

# llvmpipe rounds and converts differently on the oldest x86-64 CPUs.
if host_machine.cpu_family() == 'x86_64'
  test(
    'shader-instructions-sse2',
    find_program('env'),
    args : ['GALLIUM_OVERRIDE_CPU_CAPS=sse2', shader_programs['instructions']],
    env : test_env,
    protocol : 'tap',
    suite : 'shader',
    timeout : 300,
  )
endif

subdir('sm1')
