# SPDX-License-Identifier: MIT

subdir('mesa')

# Each folder defines idep_<folder>, and may use only those above it.
subdir('base')
subdir('message')
subdir('format')
subdir('image')
subdir('reference')
subdir('sampler')
subdir('jit')
subdir('stages')
subdir('vgpu')
subdir('shader')
subdir('check')
subdir('hlsl')
subdir('umd')
subdir('display')
subdir('kernel')
subdir('client')

libweft = shared_library(
  'weft',
  link_whole : [libumd, libdisplay, libkernel, libclient],
  dependencies : [idep_umd, idep_client],
  link_args : [
    '-Wl,--version-script=' + (meson.current_source_dir() / 'libweft.map'),
    '-Wl,--gc-sections',
    # The shader cache is keyed on the build ID, which covers our generator.
    '-Wl,--build-id=sha1',
    # Like LLVM, Mesa has tables that it makes once and never frees, so each unloading would leak.
    '-Wl,-z,nodelete',
  ],
  link_depends : 'libweft.map',
  version : meson.project_version(),
  install : true,
)
idep_weft = declare_dependency(link_with : libweft, include_directories : inc_public)

subdir('ddi')
subdir('trace')

# Defined here so that it is built beside libweft, which loads it by name.
libweft_capture = shared_module(
  'weft-capture',
  capture_sources,
  dependencies : idep_trace,
  link_args : [
    '-Wl,--version-script=' + (meson.current_source_dir() / 'libweft.map'),
    '-Wl,--gc-sections',
  ],
  install : true,
)

subdir('inspect')
subdir('loader')
subdir('bridge')
subdir('runtime')
subdir('wine')
subdir('command')
