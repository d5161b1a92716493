# SPDX-License-Identifier: MIT

# Wine's headers declare Direct3D for plain Linux C too, with Windows' calling convention.
windows_headers = ''
foreach folder : ['/usr/include/wine/wine/windows', '/usr/include/wine/windows']
  if windows_headers == '' and fs.is_file(folder / 'd3d11_4.h')
    windows_headers = folder
  endif
endforeach

with_runtime = windows_headers != ''
if not with_runtime
  message('Wine\'s headers (libwine-dev) are absent, so the Direct3D runtime is left out')
  subdir_done()
endif

dep_windows = declare_dependency(compile_args : ['-isystem', windows_headers])

# For each folder's interfaces.txt; see com/vtable.h.
methods_command = [prog_python, files('com/methods.py'), '@INPUT@', '@OUTPUT@', cc.cmd_array(),
                   '-isystem', windows_headers]

runtime_sources = []
runtime_linux_sources = []
runtime_win32_sources = []
subdir('com')
subdir('desktop')
subdir('d3d10_11')
subdir('dxgi')
subdir('d3d9')

# Like any client of the DDI, it has a kernel of its own, and reaches the driver by its entry points.
libruntime = shared_library(
  'weft-d3d',
  runtime_sources + runtime_linux_sources,
  dependencies : [dep_windows, idep_client, idep_format, idep_weft],
  link_args : [
    '-Wl,--version-script=' + (meson.current_source_dir() / 'libweft-d3d.map'),
    '-Wl,--gc-sections',
  ],
  link_depends : 'libweft-d3d.map',
  version : meson.project_version(),
  install : true,
  install_rpath : '$ORIGIN',
)
idep_runtime = declare_dependency(link_with : libruntime, dependencies : dep_windows)
alias_target('runtime', libruntime)

# The headers declare interface identifiers hidden, so a program links its own, as from dxguid.lib.
libruntime_guids = static_library(
  'weft-guids',
  'com/guids.c',
  include_directories : inc_weft,
  dependencies : dep_windows,
  install : true,
)

with_wine = false
wine_install_dir = get_option('libdir') / 'weft/wine'
