# SPDX-License-Identifier: MIT

# Each file finds Weft from its own place, so the tree may be moved.
pkgconfig_dir = get_option('prefix') / get_option('libdir') / 'pkgconfig'
foreach name : with_runtime ? ['weft', 'weft-d3d'] : ['weft']
  configure_file(
    input : name + '.pc.in',
    output : name + '.pc',
    configuration : {
      'VERSION' : meson.project_version(),
      'PREFIX' : fs.relative_to(get_option('prefix'), pkgconfig_dir),
      'LIBDIR' : fs.relative_to(get_option('prefix') / get_option('libdir'), get_option('prefix')),
      'INCLUDEDIR' : fs.relative_to(get_option('prefix') / get_option('includedir'),
                                    get_option('prefix')),
    },
    install_dir : get_option('libdir') / 'pkgconfig',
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
