# SPDX-License-Identifier: MIT

# Each folder adds its files.
umd_sources = []
subdir('gallium')
subdir('d3d10_11')
subdir('d3d9')

umd_deps = [idep_message, idep_format_pipe, idep_sampler, idep_shader, idep_vgpu, idep_mesa_llvmpipe]
libumd = static_library('weft_umd', umd_sources, dependencies : umd_deps)
idep_umd = declare_dependency(link_with : libumd, dependencies : umd_deps)
