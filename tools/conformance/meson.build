# SPDX-License-Identifier: MIT

conformance_deps = [idep_base, idep_reference, idep_weft]

# The directed tests draw and judge their own cases with this.
libconformance = static_library(
  'weft_conformance',
  files(
    'd3d10_rig.c',
    'd3d10_shaders.c',
    'd3d9_rig.c',
    'draw.c',
    'fault.c',
    'judge.c',
    'noise.c',
    'operands.c',
    'picture.c',
    'pipeline/check.c',
    'pipeline/d3d11/describe.c',
    'pipeline/d3d11/family_memory.c',
    'pipeline/d3d11/family_numbers.c',
    'pipeline/d3d11/family_ordered.c',
    'pipeline/d3d11/family_output.c',
    'pipeline/d3d11/family_primitives.c',
    'pipeline/d3d11/family_raster.c',
    'pipeline/d3d11/family_shaders.c',
    'pipeline/d3d11/family_tiled.c',
    'pipeline/d3d11/family_vertices.c',
    'pipeline/d3d11/geometry.c',
    'pipeline/d3d11/judge.c',
    'pipeline/d3d11/paint.c',
    'pipeline/d3d11/rig.c',
    'pipeline/d3d11/rig_images.c',
    'pipeline/d3d11/rig_state.c',
    'pipeline/d3d11/rig_tiles.c',
    'pipeline/d3d11/scene.c',
    'pipeline/d3d11/statements.c',
    'pipeline/d3d11/suite.c',
    'pipeline/d3d11/writer.c',
    'pipeline/d3d9/family_extensions.c',
    'pipeline/d3d9/family_fixed.c',
    'pipeline/d3d9/family_patches.c',
    'pipeline/d3d9/family_raster.c',
    'pipeline/d3d9/family_shaders.c',
    'pipeline/d3d9/judge.c',
    'pipeline/d3d9/model_1.c',
    'pipeline/d3d9/rig.c',
    'pipeline/d3d9/scene.c',
    'pipeline/d3d9/statements.c',
    'pipeline/d3d9/suite.c',
    'pipeline/d3d9/writer.c',
    'pipeline/placer.c',
    'pipeline/text.c',
    'trial.c',
    'variant.c',
  ),
  # A seed must give the same case on every CPU.
  c_args : '-ffp-contract=off',
  include_directories : include_directories('..'),
  dependencies : conformance_deps,
)

idep_conformance = declare_dependency(
  link_with : libconformance,
  include_directories : include_directories('..'),
  dependencies : conformance_deps,
)

weft_conformance = executable(
  'weft-conformance',
  files('main.c', 'options.c', 'pipeline/explain.c', 'pipeline/runner.c', 'report.c', 'score.c'),
  dependencies : idep_conformance,
)
