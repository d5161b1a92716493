# SPDX-License-Identifier: MIT

if not with_wine
  subdir_done()
endif

wine_test_needs = [weft_command, dxvk_targets, wine_targets]

# Each start of Wine takes seconds, so ci/test runs only the cases that match. All run in "full".
wine_cases = {
  'bridge' : ['Wide.test_[!m]', 'Narrow.test_more', 'Narrow.test_the_x87', 'Narrow.test_windows'],
  'check' : [],
  'command' : [],
  'prefix' : ['every_way', 'Wide.test_a_folder'],
  'program' : ['Wide', 'Narrow.test_a_trace'],
  'run' : ['OwnPrefix', 'Files', 'Endings', 'Wide.test_a_launcher', 'Narrow.test_the_prefix'],
  'verdict' : [],
}
foreach name, cases : wine_cases
  file = files('test_@0@.py'.format(name))
  test('wine-' + name, prog_python, args : [tap_runner, file, cases], depends : wine_test_needs,
       env : test_env, suite : 'wine', timeout : 1800)

  foreach wine : name in ['command', 'verdict'] ? [] : ['host', '10-old', '10-new']
    chosen_env = test_env
    chosen_env.set('WEFT_TEST_WINE', wine)
    test('wine-@0@-@1@'.format(name, wine), prog_python, args : [tap_runner, file],
         depends : wine_test_needs, env : chosen_env, suite : ['full', 'wine-full'], timeout : 1800)
  endforeach
endforeach

# Sampling, and a function or two of each other kind. The other suites need Wine 10's libraries,
# or take long to build.
wine_slices = {
  'd3d10core' : ['test_texture', 'test_swapchain_flip', 'test_generate_mips', 'test_create_texture2d'],
  'd3d11' : ['test_gather*', 'test_sample_c_lz', 'test_null_sampler', 'test_deferred_context_rendering'],
  'dxgi' : ['test_swapchain_resize', 'test_swapchain_parameters', 'test_output'],
  'visual' : ['test_sanity', 'test_mipmap_autogen', 'srgbtexture_test', 'maxmip_test'],
  'device' : ['test_refcount', 'test_swapchain', 'test_fpu_setup'],
  'd3d9ex' : ['test_qi_*'],
}
foreach name, slice : wine_slices
  foreach bits : ['64', '32']
    test('wine-@0@-@1@-slice'.format(name, bits), prog_python,
         args : [files('run_wine.py'), '--wine=host', '--bits=' + bits, name, slice],
         depends : wine_test_needs, env : test_env, suite : 'wine', timeout : 1800)
  endforeach
endforeach

wine_runs = {
  '64' : ['--wine=10-new', '--bits=64'],
  '32-old' : ['--wine=10-old', '--bits=32'],
  '32-new' : ['--wine=10-new', '--bits=32'],
}
foreach name : wine_slices.keys() + ['d3d10_1', 'stateblock', 'd2d1', 'd3dx9', 'd3dx10', 'sdl_d3d9', 'sdl_d3d11']
  foreach kind, options : wine_runs
    test('wine-@0@-@1@'.format(name, kind), prog_python, args : [files('run_wine.py'), options, name],
         depends : wine_test_needs, env : test_env, suite : ['full', 'wine-full'], timeout : 7200)
  endforeach
endforeach
