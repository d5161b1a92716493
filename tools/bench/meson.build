# SPDX-License-Identifier: MIT

# Suites run in the order of this list.
bench_suites = files(
  'suite_sampling.c',
  'suite_budget.c',
  'suite_untextured.c',
  'suite_scene.c',
  'suite_driver.c',
  'suite_d3d9_state.c',
  'suite_first_use.c',
  'suite_trace.c',
)

weft_bench = executable(
  'weft-bench',
  bench_suites,
  files(
    'canvas.c',
    'canvas_d3d10.c',
    'canvas_gallium.c',
    'ceiling.c',
    'ddi_d3d9.c',
    'fill.c',
    'gl.c',
    'main.c',
    'race.c',
    'report.c',
  ),
  c_args : [
    '-DWEFT_BUILD_FOLDER="@0@"'.format(meson.project_build_root()),
    '-DWEFT_SOURCE_FOLDER="@0@"'.format(meson.project_source_root()),
  ],
  dependencies : [idep_base, idep_sampler, idep_trace, idep_vgpu, idep_weft, dependency('egl'),
                  dependency('opengl')],
  link_depends : libweft_capture,
  link_args : '-Wl,--build-id=sha1',
)
