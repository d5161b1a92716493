# SPDX-License-Identifier: MIT

subdir('windows')
if not with_runtime
  subdir_done()
endif

# For each folder's interfaces.txt; see com/vtable.h.
methods_command = [prog_python, files('com/methods.py'), '@INPUT@', '@OUTPUT@', cc.cmd_array(),
                   windows_args]

runtime_headers = []
runtime_sources = []
runtime_linux_sources = windows_sources
runtime_win32_sources = []
subdir('com')
subdir('desktop')
subdir('d3d10_11')
subdir('dxgi')
subdir('layer')
subdir('d3d9')
subdir('compiler')

runtime_version = '1.0.0'
runtime_link_args = [
  '-Wl,--version-script=' + (meson.current_source_dir() / 'libweft-d3d.map'),
  '-Wl,--gc-sections',
  # A program's own SetEvent takes the symbol of ours, if it has seen our declaration.
  '-Wl,-Bsymbolic-functions',
]

# Like any client of the DDI, it has a kernel of its own, and reaches the driver by its entry points.
libruntime = shared_library(
  'weft-d3d',
  [runtime_headers, runtime_sources, runtime_linux_sources, guids_source],
  dependencies : [dep_windows, idep_check, idep_client, idep_format, idep_hlsl, idep_weft],
  link_args : runtime_link_args,
  link_depends : 'libweft-d3d.map',
  version : runtime_version,
  install : true,
  install_rpath : '$ORIGIN',
)
idep_runtime = declare_dependency(link_with : libruntime, dependencies : dep_windows)
alias_target('runtime', libruntime)

subdir('dxvk')

# A program links the interface identifiers that it uses, as from dxguid.lib.
libruntime_guids = static_library(
  'weft-guids',
  [guids_source, 'windows/codec_guids.c'],
  include_directories : inc_weft,
  dependencies : dep_windows,
  install : true,
)
