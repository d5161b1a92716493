# SPDX-License-Identifier: MIT

foreach name, dependencies : {'text' : [idep_shader_text], 'validate' : [idep_shader, idep_vgpu]}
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

render_tests += files(
  'fixed/fixed.test',
  'sm4/compute.test',
  'sm4/geometry.test',
  'sm4/instructions.test',
  'sm4/pixel.test',
)

# The oldest x86-64 CPUs round and convert with other instructions.
if with_runtime and host_machine.cpu_family() == 'x86_64'
  sse2_env = test_env
  sse2_env.set('GALLIUM_OVERRIDE_CPU_CAPS', 'sse2')
  test('shader-instructions-sse2', render, args : files('sm4/instructions.test'), env : sse2_env,
       suite : 'render', timeout : 300)
endif

subdir('sm1')
