# SPDX-License-Identifier: MIT

# Mesa has no option for this. Were it found once piglit brings it, all would be compiled again.
meson.override_dependency('SPIRV-Tools', dependency('', required : false))

# Gallium has no installed headers, so the pinned subproject's own variables
# become the three dependencies that the rest of the tree uses.
mesa = subproject(
  'mesa',
  default_options : [
    'warning_level=0',
    'werror=false',
    'gallium-drivers=llvmpipe',
    'vulkan-drivers=',
    'video-codecs=',
    'platforms=x11',
    'glx=dri',
    'egl=enabled',
    'glvnd=enabled',
    'glvnd-vendor-name=weft',
    'gbm=disabled',
    'gles1=disabled',
    'llvm=enabled',
    'shared-llvm=enabled',
    'gallium-va=disabled',
    'gallium-vdpau=disabled',
    'gallium-xa=disabled',
    'valgrind=disabled',
    'libunwind=disabled',
    'lmsensors=disabled',
  ],
)

mesa_source = meson.project_source_root() / 'subprojects' / 'mesa-25.0.7'

mesa_includes = []
foreach name : ['inc_include', 'inc_src', 'inc_gallium', 'inc_gallium_aux',
                'inc_gallium_drivers', 'inc_gallium_winsys']
  mesa_includes += mesa.get_variable(name)
endforeach

# Mesa's util: hash tables, allocators, formats; and Gallium's types.
idep_mesa_util = declare_dependency(
  compile_args : mesa.get_variable('pre_args'),
  include_directories : mesa_includes,
  dependencies : mesa.get_variable('idep_mesautil'),
).as_system()

idep_mesa_nir = declare_dependency(
  # as_system() does not reach into a nested dependency, and these headers warn.
  include_directories : [mesa.get_variable('inc_nir'), mesa.get_variable('inc_compiler')],
  dependencies : [idep_mesa_util, mesa.get_variable('idep_nir')],
).as_system()

# Gallium's helpers, gallivm, and llvmpipe with a headless window system.
idep_mesa_llvmpipe = declare_dependency(
  link_with : [mesa.get_variable('libgallium'), mesa.get_variable('libws_null')],
  dependencies : [idep_mesa_nir, mesa.get_variable('driver_llvmpipe')],
).as_system()
