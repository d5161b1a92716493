# SPDX-License-Identifier: MIT

# The cases are long and run once, so optimizing them would only slow the build.
layer_test = executable(
  'test_messages',
  ['access.c', 'bind.c', 'create.c', 'draw.c', 'dxgi.c', 'levels.c', 'objects.c', 'shaders.c',
   'transfer.c', 'twins.c', layer_messages],
  dependencies : idep_api10_11,
  override_options : ['optimization=0'],
)
test('layer-messages', layer_test, env : test_env, timeout : 300, suite : ['runtime', 'threads'])

test('layer-queues',
     executable('test_queues', 'test_queues.c', dependencies : [idep_api10_11, idep_allocations]),
     env : test_env, timeout : 300, suite : 'runtime')

test(
  'layer-identifiers',
  prog_python,
  args : [tap_runner, files('test_identifiers.py')],
  env : [
    'LAYER_HEADER=' + mingw_headers / 'd3d11sdklayers.h',
    'PYTHONDONTWRITEBYTECODE=1',
    'PYTHONPATH=' + meson.project_source_root() / 'src/runtime/layer',
  ],
  protocol : 'tap',
  suite : 'runtime',
)
