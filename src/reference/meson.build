# SPDX-License-Identifier: MIT

# Only this file sees Mesa, for its tessellator.
libreference_mesh = static_library(
  'weft_reference_mesh',
  files('pipeline/mesh.c'),
  include_directories : inc_weft,
  dependencies : idep_mesa_llvmpipe,
)

libreference = static_library(
  'weft_reference',
  files(
    'format/bc1_to_bc5.c',
    'format/bc6_bc7.c',
    'format/convert.c',
    'format/format.c',
    'format/format_table.c',
    'format/surface.c',
    'pipeline/assembly.c',
    'pipeline/blend.c',
    'pipeline/clip.c',
    'pipeline/coverage.c',
    'pipeline/depth_stencil.c',
    'pipeline/geometry.c',
    'pipeline/inputs.c',
    'pipeline/interpolate.c',
    'pipeline/pixels.c',
    'pipeline/run.c',
    'pipeline/setup.c',
    'pipeline/tessellation.c',
    'sampler/cube.c',
    'sampler/footprint.c',
    'sampler/sample.c',
    'sampler/state.c',
    'sampler/tap.c',
    'sampler/texel.c',
    'sampler/words.c',
    'shader/decode.c',
    'shader/double.c',
    'shader/float.c',
    'shader/flow.c',
    'shader/integer.c',
    'shader/memory.c',
    'shader/registers.c',
    'shader/texture.c',
    'word/arithmetic.c',
    'word/word.c',
  ),
  # Each operation is rounded as it is written.
  c_args : '-ffp-contract=off',
  include_directories : inc_weft,
  link_with : libreference_mesh,
)

idep_reference = declare_dependency(
  link_with : libreference,
  include_directories : inc_weft,
  dependencies : dep_m,
)
