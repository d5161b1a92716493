# SPDX-License-Identifier: MIT

prefix = get_option('prefix')
package_files = {
  'weft.pc' : get_option('libdir') / 'pkgconfig',
  # CMake looks here on every distribution, whatever its folder for libraries is.
  'weft-config.cmake' : get_option('datadir') / 'cmake/weft',
  'weft-config-version.cmake' : get_option('datadir') / 'cmake/weft',
}
if with_runtime
  package_files += {'weft-d3d.pc' : get_option('libdir') / 'pkgconfig'}
endif

# Each file finds Weft from its own place, so the tree may be moved.
foreach name, folder : package_files
  configure_file(
    input : name + '.in',
    output : name,
    configuration : {
      'VERSION' : meson.project_version(),
      'PREFIX' : fs.relative_to(prefix, prefix / folder),
      'BINDIR' : fs.relative_to(prefix / get_option('bindir'), prefix),
      'LIBDIR' : fs.relative_to(prefix / get_option('libdir'), prefix),
      'INCLUDEDIR' : fs.relative_to(prefix / get_option('includedir'), prefix),
    },
    install_dir : folder,
  )
endforeach

install_data(
  'completion.bash',
  rename : 'weft',
  install_dir : get_option('datadir') / 'bash-completion/completions',
)

# The page is made from the command's help, which a cross build cannot run.
if not meson.is_cross_build()
  custom_target(
    input : ['manual.py', 'weft.1.in'],
    output : 'weft.1',
    command : [prog_python, '@INPUT@', weft_command],
    capture : true,
    install : true,
    install_dir : get_option('mandir') / 'man1',
  )
endif
