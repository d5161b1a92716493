# SPDX-License-Identifier: MIT

idep_guard = declare_dependency(
  link_whole : static_library('guard', 'guard.c', include_directories : inc_tests),
  include_directories : inc_tests,
  dependencies : dep_threads,
)

count_entries_c = custom_target(
  input : 'count_entries.py',
  output : 'count_entries.c',
  command : [prog_python, '@INPUT@', meson.project_source_root() / 'include/weft', '@OUTPUT@'],
  depends : libweft,
)

# One program, so that its last case can tell which entries no case has called.
test(
  'driver',
  executable(
    'test_driver',
    count_entries_c,
    'rig.c',
    files(
      'test_compute.c',
      'test_coverage.c',
      'test_device.c',
      'test_draw.c',
      'test_dxgi.c',
      'test_lod_clamp.c',
      'test_mips.c',
      'test_oddities.c',
      'test_output.c',
      'test_queries.c',
      'test_resources.c',
      'test_sampling.c',
      'test_timeout.c',
    ),
    dependencies : [idep_fixture, dep_threads],
  ),
  env : test_env,
  suite : 'd3d10',
  timeout : 600,
)

foreach title, program : {
  'guarded' : [['probe.c', 'test_guard_pipeline.c', 'test_guard_shaders.c'], idep_guard],
  'limits' : ['test_limits.c', []],
  'memory' : ['test_memory.c', idep_allocations],
}
  test(
    'driver-' + title,
    executable('test_' + title, 'rig.c', program[0], dependencies : [idep_fixture, program[1]]),
    env : test_env,
    suite : 'd3d10',
    timeout : 600,
  )
endforeach

render_tests += files('draw.test', 'output.test', 'resources.test', 'sampling.test')
