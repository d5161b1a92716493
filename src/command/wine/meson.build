# SPDX-License-Identifier: MIT

# Where the installed libraries lie, as seen from the command.
wine_layouts = configuration_data()
wine_layouts.set_quoted('WINE_LIBRARY_DIR', fs.relative_to(
  get_option('prefix') / get_option('libdir'),
  get_option('prefix') / get_option('bindir'),
))
configure_file(output : 'wine_layouts.h', configuration : wine_layouts)

weft_command_sources += files('command_wine.c', 'payload.c', 'programs.c', 'receipt.c')
weft_command_deps += declare_dependency(include_directories : '.')
