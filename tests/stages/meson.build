# SPDX-License-Identifier: MIT

render_tests += files(
  'conservative.test',
  'geometry.test',
  'hazards.test',
  'huge.test',
  'rasterizer.test',
  'samples.test',
  'samples9.test',
  'scenes.test',
  'scenes9.test',
  'unordered.test',
)

if with_runtime
  test('stages-runs', prog_python, args : [tap_runner, files('test_runs.py')], depends : render,
       env : test_env, protocol : 'tap', suite : 'render', timeout : 600)
  subdir('strict')
endif
