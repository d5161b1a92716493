# SPDX-License-Identifier: MIT

vgpu_forward_c = custom_target(
  input : 'vgpu_forward.py',
  output : 'vgpu_forward.c',
  command : [prog_python, '@INPUT@', mesa_source / 'src/gallium/include/pipe', '@OUTPUT@'],
)

libvgpu = static_library(
  'weft_vgpu',
  files(
    'vgpu_context.c',
    'vgpu_decoded.c',
    'vgpu_sampler.c',
    'vgpu_screen.c',
    'vgpu_threads.c',
    'vgpu_view.c',
    'vgpu_write.c',
  ),
  vgpu_forward_c,
  dependencies : [idep_message, idep_jit, idep_stages, idep_sampler, idep_mesa_llvmpipe],
)

idep_vgpu = declare_dependency(
  link_with : libvgpu,
  dependencies : [idep_message, idep_sampler, idep_mesa_llvmpipe],
)
