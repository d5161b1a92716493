# SPDX-License-Identifier: MIT

# weft-d3d.dll is the runtime, built for Windows, over the program's end of the bridge.
wine_install_dir = get_option('libdir') / 'weft/wine'
wine_targets = [weft_bridge, libweft_capture]
with_wine = false
if not with_runtime or host_machine.cpu_family() != 'x86_64' or meson.is_cross_build()
  subdir_done()
endif

dll_plain_sources = [
  bridge_program_sources,
  bridge_win32_sources,
  check_sources,
  client_core_sources,
  guids_source,
  kernel_report_source,
  shader_text_sources,
  files(
    '../base/debug.c',
    '../base/error.c',
    '../base/name.c',
    '../base/standard_error.c',
    '../message/finding.c',
    '../message/finding_log.c',
    '../message/last_error.c',
    '../message/message.c',
    'exit.c',
  ),
  format_sources,
]

dll_args = [
  '-std=gnu11',
  '-O2',
  '-DNDEBUG',
  '-D_GNU_SOURCE',
  '-D__USE_MINGW_ANSI_STDIO=1',
  '-DWEFT_VERSION="@0@"'.format(meson.project_version()),
  '-DWEFT_UUID_FROM_IID(name)=',
  '-Wall',
  '-Werror=implicit-function-declaration',
  '-Werror=incompatible-pointer-types',
  # The Linux build checks formats, with the types that they are written for. PE has no visibility.
  '-Wno-format',
  '-Wno-attributes',
  # Direct3D 9 lowers the precision of the x87, which must not reach our own arithmetic.
  '-msse2',
  '-mfpmath=sse',
  '-I' + direct3d_headers,
  # Last of all: our supplements to those, and glibc's <sys/queue.h>, which is only macros.
  '-idirafter' + own_windows_headers,
  '-idirafter/usr/include/x86_64-linux-gnu',
  '-idirafter/usr/include',
]
foreach folder : ['include', 'src']
  dll_args += '-I' + meson.project_source_root() / folder
endforeach
foreach header : runtime_headers + [bridge_schema[0], format_rows[0]]
  dll_args += '-I' + fs.parent(header.full_path())
endforeach

foreach cpu, target : {'x86_64' : 'x86_64-w64-mingw32', 'i386' : 'i686-w64-mingw32'}
  mingw = find_program(target + '-gcc-posix', target + '-gcc', required : false)
  if not mingw.found()
    message('@0@-gcc is absent, so the DLLs for @1@ are left out'.format(target, cpu))
    continue
  endif

  precompiled = custom_target(
    input : 'precompiled.h',
    output : cpu + '.h.gch',
    depfile : cpu + '.h.d',
    # For the objects. A generator warns of these, and takes one of their outputs only from Meson 1.5.
    depends : [bridge_schema, format_rows],
    command : [mingw, dll_args, '-MD', '-MF', '@DEPFILE@', '-xc-header', '@INPUT@', '-o', '@OUTPUT@'],
  )
  compile = generator(
    mingw,
    output : '@PLAINNAME@.o',
    depfile : '@PLAINNAME@.d',
    arguments : [dll_args, '@EXTRA_ARGS@', '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'],
    depends : [precompiled, runtime_headers],
  )
  dll_objects = [
    compile.process(runtime_sources, runtime_win32_sources,
                    extra_args : ['-include', meson.current_build_dir() / cpu + '.h'],
                    preserve_path_from : meson.project_source_root()),
    compile.process(dll_plain_sources, extra_args : ['-include', 'wine/glibc.h'],
                    preserve_path_from : meson.project_source_root()),
    compile.process(bridge_schema[1], bridge_schema[2]),
  ]
  wine_targets += custom_target(
    input : dll_objects,
    output : 'weft-d3d-@0@.dll'.format(cpu),
    command : [mingw, '-shared', '-static', '-Wl,--strip-debug,--kill-at,--no-insert-timestamp',
               '-Wl,--wrap=pthread_mutex_lock', '-o', '@OUTPUT@', '@INPUT@', '-lgdi32', '-lntdll',
               '-lpthread'],
    install : true,
    install_dir : wine_install_dir,
  )
  with_wine = with_wine or cpu == 'x86_64'
endforeach

subdir('forward')
wine_targets += wine_forwarders
alias_target('wine', wine_targets)
