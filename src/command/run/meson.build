# SPDX-License-Identifier: MIT

# Where the libraries lie, as seen from the command.
run_layouts = configuration_data()
run_layouts.set_quoted('LOADER_BUILD_DIR', 'src/loader')
run_layouts.set_quoted('LOADER_INSTALL_DIR', fs.relative_to(
  get_option('prefix') / loader_install_dir,
  get_option('prefix') / get_option('bindir'),
))
if with_runtime
  run_layouts.set_quoted('DXVK_BUILD_DIR', 'src/runtime/dxvk')
  run_layouts.set_quoted('DXVK_INSTALL_DIR', fs.relative_to(
    get_option('prefix') / dxvk_install_dir,
    get_option('prefix') / get_option('bindir'),
  ))
endif
configure_file(output : 'loader_layouts.h', configuration : run_layouts)

weft_command_sources += files('command_run.c', 'dxvk_environment.c', 'gl_environment.c',
                              'library_path.c')
weft_command_deps += [dep_dl, declare_dependency(include_directories : '.')]
