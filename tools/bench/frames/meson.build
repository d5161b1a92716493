# SPDX-License-Identifier: MIT

# The bare loops rely on the compiler's vectorizer.
libbench_bare = static_library(
  'bench_bare',
  files('bare_mesh.c', 'bare_pixels.c'),
  c_args : ['-O3', '-ffast-math', '-ffp-contract=fast'],
  dependencies : idep_base,
)

bench_frame_sources = files(
  'compute.c',
  'fixed_function.c',
  'frame.c',
  'geometry.c',
  'objects.c',
  'scenes.c',
  'screen.c',
  'suite_frames.c',
  'transfers.c',
  'waits.c',
  'world.c',
)

libbench_frames = static_library(
  'bench_frames',
  bench_frame_sources,
  c_args : bench_folders,
  dependencies : [dep_windows, idep_base],
)

bench_frames = declare_dependency(
  link_whole : [libbench_frames, libbench_bare],
  dependencies : [idep_runtime, idep_shader_text],
)

# The peer's program has Windows' calling convention, which Wine's headers give to Linux code.
prog_winegcc = find_program('winegcc-stable', required : false)
wine_headers = '/usr/include/wine/wine/windows'
if (prog_winegcc.found() and fs.is_dir(wine_headers) and host_machine.cpu_family() == 'x86_64' and
    instrument == 'none')
  libbench_peer = static_library(
    'bench_peer',
    'peer_main.c',
    bench_frame_sources,
    c_args : bench_folders + ['-isystem', wine_headers],
    dependencies : idep_base,
    build_by_default : false,
  )

  bench_peer = custom_target(
    input : [
      libbench_peer.extract_all_objects(recursive : false),
      libbench_bare.extract_all_objects(recursive : false),
      libbench_worker.extract_all_objects(recursive : false),
      libshader_text.extract_all_objects(recursive : false),
      libbase.extract_objects('error.c', 'name.c'),
    ],
    output : 'weft-bench-peer.exe.so',
    command : [
      prog_winegcc, '-m64', '-o', '@OUTPUT@', '-Wl,-z,noexecstack', '@INPUT@',
      '-ld3d11', '-ld3d9', '-luser32', '-lm',
    ],
  )
endif
