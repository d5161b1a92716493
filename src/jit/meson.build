# SPDX-License-Identifier: MIT

libjit = static_library(
  'weft_jit',
  files(
    'compiler.c',
    'ir.c',
    'sampling/jit.c',
    'sampling/jit_address.c',
    'sampling/jit_block.c',
    'sampling/jit_block_cache.c',
    'sampling/jit_bptc.c',
    'sampling/jit_compressed.c',
    'sampling/jit_cube.c',
    'sampling/jit_decode.c',
    'sampling/jit_fetch.c',
    'sampling/jit_filter.c',
    'sampling/jit_format.c',
    'sampling/jit_instruction.c',
    'sampling/jit_load.c',
    'sampling/jit_lod.c',
    'sampling/jit_mono.c',
    'sampling/jit_state.c',
    'sampling/jit_texture.c',
  ),
  dependencies : [idep_base, idep_sampler, idep_mesa_llvmpipe],
)

idep_jit = declare_dependency(link_with : libjit, dependencies : idep_mesa_llvmpipe)
