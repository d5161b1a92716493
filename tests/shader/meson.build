# SPDX-License-Identifier: MIT

shader_tests = {
  'compute' : [idep_fixture],
  'geometry' : [idep_fixture],
  'instructions' : [idep_fixture, idep_shader_text],
  'pixel' : [idep_fixture],
  'text' : [idep_shader_text],
  'validate' : [idep_shader, idep_vgpu],
}

foreach name, dependencies : shader_tests
  test(
    'shader-' + name,
    executable(
      'test_' + name,
      'test_' + name + '.c',
      include_directories : inc_tests,
      dependencies : [dep_cmocka, dependencies],
    ),
    env : test_env,
    protocol : 'tap',
    suite : 'shader',
    timeout : 300,
  )
endforeach

subdir('sm1')
