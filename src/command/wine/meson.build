# SPDX-License-Identifier: MIT

# Where the installed libraries lie, as seen from the command.
wine_layouts = configuration_data()
wine_layouts.set_quoted('WINE_LIBRARY_DIR', fs.relative_to(
  get_option('prefix') / get_option('libdir'),
  get_option('prefix') / get_option('bindir'),
))
configure_file(output : 'wine_layouts.h', configuration : wine_layouts)

weft_command_sources += files(
  'beside.c',
  'command_wine.c',
  'home.c',
  'image.c',
  'overlay.c',
  'path.c',
  'payload.c',
  'prefix.c',
  'process.c',
  'receipt.c',
  'registry.c',
  'run.c',
  'site.c',
  'wine.c',
  'xserver.c',
)
weft_command_deps += declare_dependency(include_directories : '.')
