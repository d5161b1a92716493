# SPDX-License-Identifier: MIT

# The bare loops rely on the compiler's vectorizer.
libbench_bare = static_library(
  'bench_bare',
  files('bare_mesh.c', 'bare_pixels.c'),
  c_args : ['-O3', '-ffast-math', '-ffp-contract=fast'],
  dependencies : idep_base,
)

libbench_frames = static_library(
  'bench_frames',
  files(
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
  ),
  c_args : bench_folders,
  dependencies : [dep_windows, idep_base],
)

bench_frames = declare_dependency(
  link_whole : [libbench_frames, libbench_bare],
  dependencies : [idep_runtime, idep_shader_text],
)

if with_wine and instrument == 'none'
  libbench_peer = static_library('bench_peer', 'peer_main.c', dependencies : [dep_windows, idep_base])

  bench_peer = custom_target(
    input : [
      libbench_peer.extract_all_objects(recursive : false),
      libbench_frames.extract_all_objects(recursive : false),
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
