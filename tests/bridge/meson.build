# SPDX-License-Identifier: MIT

# An emulator would have to start the driver's program too.
with_bridge_tests = with_runtime and not meson.is_cross_build()
if not with_bridge_tests
  subdir_done()
endif

# The Linux runtime over the bridge, as the DLLs have it. Preloaded, it takes the real one's place.
libruntime_bridged = shared_library(
  'weft-d3d',
  [bridge_program_sources, bridge_schema, client_core_sources, kernel_report_source, 'system_linux.c'],
  objects : libruntime.extract_all_objects(recursive : false),
  dependencies : [idep_check, idep_format, idep_hlsl, idep_last_error, idep_shader_text, dep_dl],
  link_args : runtime_link_args,
  soversion : runtime_version.split('.')[0],
)

bridged_env = test_env
bridged_env.set('LD_PRELOAD', libruntime_bridged.full_path())
bridged_env.set('WEFT_TEST_BRIDGE', weft_bridge.full_path())

bridged_tests = {}
foreach name : ['bindings', 'habits', 'level9', 'mapping', 'memory', 'runtime', 'threads', 'video']
  bridged_tests += {'d3d11-' + name : d3d11_tests[name]}
endforeach
foreach program : api9_tests
  # The layer's tests fork, which no Windows program does.
  if not program.name().endswith('layer')
    bridged_tests += {'d3d9-' + program.name().split('_')[1] : program}
  endif
endforeach
foreach name, program : bridged_tests
  test('bridged-' + name, program, depends : [libruntime_bridged, weft_bridge], env : bridged_env,
       suite : name.endswith('threads') ? ['bridge', 'threads'] : 'bridge', timeout : 600)
endforeach

bridge_recorder = executable(
  'recorder',
  'recorder.c',
  objects : weft_bridge.extract_all_objects(recursive : false),
  dependencies : idep_bridge_server,
  link_args : '-Wl,--wrap=server_handle',
)
bridge_records = []
foreach name : ['d3d9-draws', 'd3d9-locks', 'd3d11-bindings', 'd3d11-habits', 'd3d11-mapping']
  bridge_records += custom_target(
    input : ['record.py', libruntime_bridged, bridge_recorder, bridged_tests[name]],
    output : name + '.messages',
    command : [prog_python, '@INPUT@', '@OUTPUT@'],
    build_by_default : true,
  )
endforeach

idep_bridge_play = declare_dependency(sources : files('play.c'), include_directories : inc_tests,
                                      dependencies : idep_bridge_server)
test(
  'bridge-server',
  executable('test_server', 'test_server.c', link_with : libcheck,
             dependencies : [idep_allocations, idep_bridge_play]),
  args : bridge_records[0],
  env : test_env,
  suite : 'bridge',
  timeout : 600,
)
