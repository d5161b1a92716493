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
    'trial.c',
    'variant.c',
  ),
  dependencies : conformance_deps,
)

idep_conformance = declare_dependency(
  link_with : libconformance,
  include_directories : include_directories('..'),
  dependencies : conformance_deps,
)

weft_conformance = executable(
  'weft-conformance',
  files('main.c', 'options.c', 'score.c'),
  dependencies : idep_conformance,
)
