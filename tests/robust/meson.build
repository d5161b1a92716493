# SPDX-License-Identifier: MIT

if not with_runtime
  subdir_done()
endif

painters = shared_library(
  'painters',
  files('painter_d3d11.c', 'painter_d3d9.c'),
  include_directories : [inc_public, inc_tests],
  dependencies : idep_runtime,
)

test_guest = executable(
  'test_guest',
  'test_guest.c',
  include_directories : inc_tests,
  dependencies : [dep_cmocka, dep_dl, dep_m, dep_threads],
)

# With no threads of its own, the rasterizer runs on the host's.
foreach threads : ['0', '2']
  guest_env = threads == '0' ? compiling_env : test_env
  guest_env.set('LP_NUM_THREADS', threads)
  test('guest-@0@-threads'.format(threads), test_guest, args : painters, env : guest_env,
       suite : ['robust', 'threads'], timeout : 300)
endforeach

test_process = executable(
  'test_process',
  'test_process.c',
  include_directories : inc_tests,
  dependencies : [dep_dl, dep_threads],
  export_dynamic : true,
)

foreach name, usual_env : {'process-' : test_env, 'process-compiled-' : compiling_env}
  process_env = usual_env

  # LeakSanitizer takes the empty contexts of an open database for leaks. Mesa's other cache has none.
  if instrument == 'address'
    process_env.set('MESA_DISK_CACHE_MULTI_FILE', 'true')
  endif
  foreach api : ['d3d9', 'd3d11']
    test(name + api, test_process, args : [painters, 'painter_' + api], env : process_env,
         suite : 'robust', timeout : 600)
  endforeach
endforeach

test(
  'discard',
  executable(
    'test_discard',
    'test_discard.c',
    include_directories : inc_public,
    dependencies : [dep_cmocka, idep_runtime],
  ),
  env : test_env,
  suite : ['robust', 'threads'],
  timeout : 300,
)

soak = executable(
  'soak',
  'soak.c',
  include_directories : inc_tests,
  link_with : painters,
  dependencies : dep_threads,
)

# Its shaders are all different, and would only fill the disk.
soak_env = test_env
soak_env.set('MESA_SHADER_CACHE_DISABLE', 'true')
test('churn', soak, args : '0', env : soak_env, suite : ['robust', 'threads'], timeout : 300)
test('soak', soak, args : '600', env : soak_env, suite : 'full', timeout : 1200)

# Its draws are too small to leave the interpreter by themselves.
compiling_soak_env = soak_env
compiling_soak_env.set('WEFT_DEBUG', 'compile')
test('soak-compiled', soak, args : '600', env : compiling_soak_env,
     suite : 'full', timeout : 1200)
