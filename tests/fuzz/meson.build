# SPDX-License-Identifier: MIT

# Here each target gets a plain main. ci/fuzz builds the same sources with libFuzzer.

fuzz_shaders = []
foreach model : ['cs_5_0', 'ds_5_0', 'gs_4_0', 'gs_5_0', 'hs_5_0', 'ps_1_1', 'ps_1_3', 'ps_1_4',
                 'ps_2_x', 'ps_3_0', 'ps_4_0', 'ps_5_0', 'vs_1_1', 'vs_2_0', 'vs_3_0', 'vs_5_0']
  fuzz_shaders += files('shaders' / model + '.txt')
endforeach
fuzz_bytecode = {'sm1' : [], 'sm4' : []}
foreach text : fuzz_shaders
  family = fs.stem(text).split('_')[1].to_int() < 4 ? 'sm1' : 'sm4'
  bytecode = custom_target(
    input : text,
    output : '@BASENAME@.tokens',
    command : [weft_command, 'asm', '--tokens', '@INPUT@', '-o', '@OUTPUT@'],
    build_by_default : true,
  )
  fuzz_bytecode += {family : fuzz_bytecode[family] + bytecode}
endforeach
fuzz_container = custom_target(
  input : 'shaders/ps_5_0.txt',
  output : '@BASENAME@.dxbc',
  command : [weft_command, 'asm', '@INPUT@', '-o', '@OUTPUT@'],
  build_by_default : true,
)

fuzz_seeds = {}
foreach target, names : {
  'dds' : ['legacy.dds', 'cube.dds', 'volume.dds', 'palette.dds', 'luminance.dds', 'bump.dds',
           'pairs.dds', 'array.dds', 'depth.dds', 'planes.dds', 'masks.dds', 'bits.dds',
           'float.dds'],
  'fixed_state' : ['fixed.state'],
}
  fuzz_seeds += {
    target : custom_target(
      input : 'seeds.py',
      output : names,
      command : [prog_python, '@INPUT@', '@OUTPUT@'],
      build_by_default : true,
    ),
  }
endforeach

fuzz_text_traces = files(
  '../trace/version1/text.trace',
  'traces/d3d10_drawing.trace',
  'traces/d3d10_copies.trace',
  'traces/d3d11.trace',
  'traces/d3d9_drawing.trace',
  'traces/d3d9_copies.trace',
  'traces/names.trace',
)
fuzz_binary_traces = files(
  '../trace/version1/d3d10.trace',
  '../trace/version1/d3d11.trace',
  '../trace/version1/d3d9.trace',
)
fuzz_texture_dep = declare_dependency(
  sources : weft_texture_sources,
  dependencies : [idep_format_pipe, idep_image],
)
fuzz_trace_dep = declare_dependency(sources : 'trace_play.c', dependencies : idep_trace)
fuzz_follow_dep = declare_dependency(sources : 'trace_follow.c', dependencies : idep_inspect,
                                     link_args : '-Wl,--wrap=name_distance')
fuzz_chunks_dep = declare_dependency(sources : 'chunk_changer.c')
fuzz_changer_dep = declare_dependency(sources : 'call_changer.c')

# Dependencies, seeds, and changed copies of each seed. The full suite makes fifty times as many.
fuzz_targets = {
  'dds' : [fuzz_texture_dep, fuzz_seeds['dds'], 100],
  'fixed_state' : [[idep_shader, idep_vgpu], fuzz_seeds['fixed_state'], 200],
  'shader_bytecode' : [[idep_shader, idep_vgpu], [fuzz_bytecode['sm4'], fuzz_container], 100],
  'shader_sm1' : [[idep_shader, idep_vgpu], fuzz_bytecode['sm1'], 100],
  'shader_text' : [idep_shader_text, fuzz_shaders + files('header.txt'), 200],
  'trace_binary' : [[fuzz_follow_dep, fuzz_chunks_dep], fuzz_binary_traces, 300],
  'trace_calls' : [[fuzz_trace_dep, fuzz_changer_dep], [fuzz_text_traces, fuzz_binary_traces[2]], 3],
  'trace_replay' : [[fuzz_trace_dep, fuzz_chunks_dep], [fuzz_text_traces, fuzz_binary_traces], 20],
  'trace_text' : [fuzz_follow_dep, fuzz_text_traces, 100],
}
if with_bridge_tests
  fuzz_records_dep = declare_dependency(
    compile_args : '-DRECORDS="@0@","@1@"'.format(bridge_records[1].full_path(), bridge_records[2].full_path()),
  )
  fuzz_targets += {
    'bridge' : [idep_bridge_play, bridge_records, 10],
    'bridge_calls' : [[idep_bridge_play, fuzz_records_dep], bridge_records, 1000],
  }
endif

executable('slice', 'slice.c', dependencies : idep_trace)

foreach name, target : fuzz_targets
  program = executable(name, [name + '.c', 'main.c'], dependencies : [target[0], idep_base])
  foreach suite, factor : {'fuzz' : 1, 'full' : 50}
    test(
      suite + '-' + name,
      program,
      args : [(target[2] * factor).to_string(), target[1]],
      env : test_env,
      suite : suite,
      timeout : 600 + 60 * factor,
    )
  endforeach
endforeach

test(
  'fuzz-seeds',
  prog_python,
  args : [tap_runner, files('test_seeds.py')],
  depends : [weft_command, fuzz_seeds['dds']],
  env : test_env,
  protocol : 'tap',
  suite : 'fuzz',
  timeout : 600,
)
