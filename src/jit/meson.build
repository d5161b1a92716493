# SPDX-License-Identifier: MIT

libjit = static_library(
  'weft_jit',
  files(
    'ir.c',
    'jit.c',
    'jit_address.c',
    'jit_block.c',
    'jit_cube.c',
    'jit_fetch.c',
    'jit_filter.c',
    'jit_format.c',
    'jit_instruction.c',
    'jit_load.c',
    'jit_lod.c',
    'jit_mono.c',
    'jit_state.c',
    'jit_texture.c',
  ),
  dependencies : [idep_sampler, idep_mesa_llvmpipe],
)

idep_jit = declare_dependency(link_with : libjit, dependencies : idep_mesa_llvmpipe)
