# SPDX-License-Identifier: MIT

libjit = static_library(
  'weft_jit',
  files(
    'jit.c',
  ),
  dependencies : [idep_sampler, idep_mesa_llvmpipe],
)

idep_jit = declare_dependency(link_with : libjit, dependencies : idep_mesa_llvmpipe)
