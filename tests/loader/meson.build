# SPDX-License-Identifier: MIT

loader_test_needs = [weft_command, loader_targets, with_runtime ? dxvk_targets : []]

foreach name : ['run', 'programs', 'piglit_verdict']
  test(name, prog_python, args : [tap_runner, files('test_@0@.py'.format(name))],
       depends : loader_test_needs, env : foreign_env, suite : 'loader', timeout : 900)
endforeach

foreach set : ['slice', 'sampling', 'gl', 'shader']
  test('piglit-' + set, prog_python, args : [files('run_piglit.py'), set],
       depends : loader_test_needs, env : test_env,
       suite : set == 'slice' ? 'piglit' : ['full', 'piglit-full'],
       timeout : set == 'slice' ? 1800 : 0, is_parallel : set == 'slice')
endforeach
