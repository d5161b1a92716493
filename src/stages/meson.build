# SPDX-License-Identifier: MIT

libstages = static_library(
  'weft_stages',
  files(
    'arena.c',
    'bindings.c',
    'blit.c',
    'clear.c',
    'compute.c',
    'context.c',
    'geometry/assembly.c',
    'geometry/batch.c',
    'geometry/bin.c',
    'geometry/clip.c',
    'geometry/draw.c',
    'geometry/setup.c',
    'geometry/shade.c',
    'geometry/shape.c',
    'geometry/stream_output.c',
    'geometry/tessellation.c',
    'pixel/line.c',
    'pixel/list.c',
    'pixel/pipeline.c',
    'pixel/polygon.c',
    'pixel/steps.c',
    'pool.c',
    'query.c',
    'resource.c',
    'scene.c',
    'screen.c',
    'shader.c',
    'slots.c',
    'state.c',
    'transfer.c',
    'turn.c',
  ),
  # Results must not depend on whether the CPU can fuse a product and a sum.
  c_args : ['-ffp-contract=off', '-fno-math-errno'],
  dependencies : [idep_base, idep_sampler, idep_jit],
)

idep_stages = declare_dependency(link_with : libstages, dependencies : idep_jit)
