# SPDX-License-Identifier: MIT

# Suites run in the order of this list.
bench_suites = files(
  'suite_sampling.c',
  'suite_linear.c',
  'suite_budget.c',
  'suite_untextured.c',
  'suite_scene.c',
  'suite_driver.c',
  'suite_d3d9_state.c',
  'suite_first_use.c',
  'suite_shaders.c',
  'suite_trace.c',
)

bench_folders = [
  '-DWEFT_BUILD_FOLDER="@0@"'.format(meson.project_build_root()),
  '-DWEFT_SOURCE_FOLDER="@0@"'.format(meson.project_source_root()),
]

libbench_worker = static_library('bench_worker', 'bench.c', 'worker.c', dependencies : idep_base)

bench_frames = []
bench_peer = []
if with_runtime
  subdir('frames')
endif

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
  c_args : bench_folders,
  dependencies : [bench_frames, idep_base, idep_inspect, idep_sampler, idep_trace, idep_vgpu,
                  idep_weft, dependency('egl'), dependency('opengl')],
  link_with : libbench_worker,
  link_depends : libweft_capture,
  link_args : '-Wl,--build-id=sha1',
)
alias_target('bench', weft_bench, bench_peer)
