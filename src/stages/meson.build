# SPDX-License-Identifier: MIT

# Results must not depend on whether the CPU can fuse a product and a sum.
stages_args = ['-ffp-contract=off', '-fno-math-errno']
stages_deps = [idep_base, idep_message, idep_sampler, idep_jit]

# wide.h says what these are.
instruction_sets = {'base' : []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'avx2' : ['-mavx2', '-DWIDE_BUILD'],
    'avx512' : ['-mavx512bw', '-mavx512dq', '-mavx512vl', '-DWIDE_BUILD'],
  }
endif

libstages_wide = []
foreach name, flags : instruction_sets
  libstages_wide += static_library(
    'weft_stages_' + name,
    files('geometry/place.c', 'pixel/rasterize.c'),
    c_args : [stages_args, flags, '-Wno-psabi'],
    override_options : ['optimization=3'],
    dependencies : stages_deps,
  )
endforeach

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
    'pixel/conservative.c',
    'pixel/line.c',
    'pixel/list.c',
    'pixel/pipeline.c',
    'pixel/primitive.c',
    'pixel/steps.c',
    'pool.c',
    'query.c',
    'resource.c',
    'scene.c',
    'screen.c',
    'shader.c',
    'slots.c',
    'state.c',
    'strict/findings.c',
    'strict/fixed.c',
    'strict/marks.c',
    'strict/memory.c',
    'strict/poison.c',
    'strict/prepare.c',
    'strict/receive.c',
    'strict/stream.c',
    'strict/strict.c',
    'tiles/access.c',
    'tiles/pool.c',
    'tiles/tiling.c',
    'tiles/transfer.c',
    'transfer.c',
    'turn.c',
    'watch.c',
  ),
  c_args : stages_args,
  link_whole : libstages_wide,
  dependencies : stages_deps,
)

idep_stages = declare_dependency(link_with : libstages, dependencies : [idep_message, idep_jit])
