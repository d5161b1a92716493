# SPDX-License-Identifier: MIT

if not with_wine
  subdir_done()
endif

wine_test_needs = [weft_command, wine_targets]

foreach name : ['command', 'program', 'verdict']
  test('wine-' + name, prog_python, args : [tap_runner, files('test_@0@.py'.format(name))],
       depends : wine_test_needs, env : test_env, suite : 'wine', timeout : 1800)
endforeach

# About a minute's worth: sampling, and a function or two of each other kind.
wine_slices = {
  'd3d10core' : ['test_texture', 'test_swapchain_flip', 'test_generate_mips', 'test_create_texture2d'],
  'd3d11' : ['test_gather*', 'test_sample_c_lz', 'test_null_sampler', 'test_deferred_context_rendering'],
  'dxgi' : ['test_swapchain_resize', 'test_swapchain_parameters', 'test_output'],
  'visual' : ['test_sanity', 'test_mipmap_autogen', 'srgbtexture_test', 'maxmip_test'],
  'stateblock' : [],
  'device' : ['test_refcount', 'test_swapchain'],
  'd3d9ex' : ['test_qi_*'],
}
foreach name, slice : wine_slices
  test('wine-@0@-slice'.format(name), prog_python, args : [files('run_wine.py'), name, slice],
       depends : wine_test_needs, env : test_env, suite : 'wine', timeout : 1800)
  if slice.length() > 0
    test('wine-' + name, prog_python, args : [files('run_wine.py'), name],
         depends : wine_test_needs, env : test_env, suite : ['full', 'wine-full'], timeout : 7200)
  endif
endforeach
