# SPDX-License-Identifier: MIT

example_triangle = executable('triangle', 'triangle.c', dependencies : idep_weft)

if with_runtime
  example_render_test = executable(
    'render_test',
    'render_test.c',
    c_args : '-DWIN32_LEAN_AND_MEAN',
    include_directories : inc_public,
    link_with : libruntime_guids,
    dependencies : idep_runtime,
  )
endif

if with_runtime and with_hlsl
  executable('hlsl_test', 'hlsl_test.c', link_with : libruntime_guids, dependencies : idep_runtime)
endif
