# SPDX-License-Identifier: MIT

wine_install_dir = get_option('libdir') / 'weft/wine'
prog_winegcc = find_program('winegcc-stable', 'winegcc', required : false)
with_wine = prog_winegcc.found() and host_machine.cpu_family() == 'x86_64' and not meson.is_cross_build()
if not with_wine
  message('winegcc (wine64-tools) is absent or this is not x86-64, so the DLLs are left out')
  subdir_done()
endif

libshim = static_library('shim', 'shim.c', c_args : '-fno-sanitize=all', dependencies : dep_windows,
                         include_directories : inc_weft)

# "weft wine install" puts the libraries beside the DLLs. Naming both here finds both there.
wine_dlls = []
foreach name : ['d3d9', 'd3d10core', 'd3d11', 'dxgi']
  wine_dlls += custom_target(
    input : [name + '.spec', libshim.extract_all_objects(recursive : false), libruntime, libweft],
    output : name + '.dll.so',
    command : [
      prog_winegcc, '-m64', '-shared', '-o', '@OUTPUT@', '@INPUT0@', '@INPUT1@',
      '-Wl,-rpath,$ORIGIN', '-Wl,--no-as-needed,@INPUT2@,@INPUT3@', '-Wl,-z,noexecstack',
      instrument == 'coverage' ? '-lgcov' : [],
    ],
    install : true,
    install_dir : wine_install_dir,
  )
endforeach
wine_targets = [wine_dlls, libweft_capture]
alias_target('wine', wine_dlls, libweft_capture)
