# SPDX-License-Identifier: MIT

# Stand-ins for DXVK Native's libraries, which "weft run" puts on the library path. Each brings in
# the runtime, whose ABI is the same.
dxvk_install_dir = get_option('libdir') / 'weft/dxvk'
libdxvk_extras = static_library('dxvk_extras', 'extras.c', include_directories : inc_weft,
                                dependencies : dep_windows)

dxvk_names = {
  'dxvk_d3d9' : {'soversion' : '0'},
  'dxvk_d3d10core' : {'soversion' : '0'},
  'dxvk_d3d11' : {'soversion' : '0'},
  'dxvk_dxgi' : {'soversion' : '0'},
  # What bgfx asks for.
  'd3d11' : {'name_prefix' : ''},
  'dxgi' : {'name_prefix' : ''},
}

dxvk_targets = []
foreach name, naming : dxvk_names
  dxvk_targets += shared_library(
    name,
    link_whole : libdxvk_extras,
    link_with : libruntime,
    install : true,
    install_dir : dxvk_install_dir,
    install_rpath : '$ORIGIN/../..',
    kwargs : naming,
  )
endforeach

dxvk_targets += shared_library('weft-vulkan', 'vulkan.c', dependencies : dep_dl, install : true,
                               install_dir : dxvk_install_dir)
alias_target('dxvk', dxvk_targets)
