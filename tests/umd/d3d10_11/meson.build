# SPDX-License-Identifier: MIT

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
    files(
      'test_compute.c',
      'test_coverage.c',
      'test_device.c',
      'test_draw.c',
      'test_dxgi.c',
      'test_output.c',
      'test_queries.c',
      'test_resources.c',
      'test_sampling.c',
      'test_tiles.c',
      'test_timeout.c',
    ),
    dependencies : [idep_ddi10_11, dep_threads],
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
    executable('test_' + title, program[0], dependencies : [idep_ddi10_11, program[1]]),
    env : test_env,
    suite : 'd3d10',
    timeout : 600,
  )
endforeach

render_tests += files(
  'draw.test',
  'lod_clamp.test',
  'mips.test',
  'oddities.test',
  'output.test',
  'resources.test',
  'sampling.test',
  'tiled.test',
)
