# SPDX-License-Identifier: MIT

project(
  'weft',
  ['c', 'cpp'],
  version : '0.1.0',
  license : 'MIT',
  meson_version : '>= 1.3.0',
  default_options : [
    'buildtype=plain',
    'optimization=2',
    # Mesa's structures change with NDEBUG, so it is one setting for both projects.
    'b_ndebug=true',
    'c_std=c11',
    'cpp_std=c++17',
    'warning_level=2',
  ],
)

cc = meson.get_compiler('c')
fs = import('fs')
prog_python = find_program('python3')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DWEFT_VERSION="@0@"'.format(meson.project_version()),
  '-fvisibility=hidden',
  '-ffunction-sections',
  '-fdata-sections',
  # Callback tables dictate signatures, and zero is every descriptor's default.
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Werror=implicit-function-declaration',
  '-Werror=incompatible-pointer-types',
  '-Wmissing-prototypes',
  language : 'c',
)

instrument = get_option('instrument')
instrument_args = []
if instrument != 'none'
  # Mesa's inline arrays add zero to a null pointer.
  undefined = ['-fsanitize=undefined', '-fno-sanitize=pointer-overflow']
  instrument_args = {
    'address' : ['-fsanitize=address'] + undefined,
    'thread' : ['-fsanitize=thread'],
    # Wine can host UBSan, but leaves no room for ASan's shadow memory.
    'coverage' : ['--coverage'] + undefined,
  }[instrument]
  add_project_arguments(
    instrument_args, '-Og', '-g1', '-fno-omit-frame-pointer',
    '-include' + meson.current_source_dir() / 'tests/support/failing_allocator.h',
    language : 'c',
  )
  add_project_link_arguments(instrument_args, language : ['c', 'cpp'])
endif

inc_public = include_directories('include')
inc_weft = [inc_public, include_directories('src')]

dep_m = cc.find_library('m')
dep_dl = dependency('dl')
dep_threads = dependency('threads')
dep_png = dependency('libpng')
dep_json = dependency('json-c')
dep_zstd = dependency('libzstd')

subdir('include')
subdir('tools/gen')
subdir('src')
subdir('tools')

# Defined here so that it is built as build/weft.
weft_command = executable(
  'weft',
  weft_command_sources,
  dependencies : weft_command_deps,
  link_depends : libweft_capture,
  install : true,
  install_rpath : '$ORIGIN' / fs.relative_to(get_option('prefix') / get_option('libdir'),
                                             get_option('prefix') / get_option('bindir')),
)

subdir('tools/package')
subdir('tests')
