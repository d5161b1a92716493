# SPDX-License-Identifier: MIT

# Here each target gets a plain main. ci/fuzz builds the same sources with libFuzzer.

fuzz_shaders = files(
  'shaders/cs_5_0.txt',
  'shaders/gs_4_0.txt',
  'shaders/ps_1_4.txt',
  'shaders/ps_3_0.txt',
  'shaders/ps_4_0.txt',
  'shaders/vs_2_0.txt',
)
fuzz_bytecode = {'sm1' : [], 'sm4' : []}
foreach text : fuzz_shaders
  family = fs.stem(text).split('_')[1].to_int() < 4 ? 'sm1' : 'sm4'
  bytecode = custom_target(
    input : text,
    output : '@BASENAME@.tokens',
    command : [weft_command, 'asm', '--tokens', '@INPUT@', '-o', '@OUTPUT@'],
  )
  fuzz_bytecode += {family : fuzz_bytecode[family] + bytecode}
endforeach

fuzz_seeds = custom_target(
  input : 'seeds.py',
  output : ['legacy.dds', 'cube.dds', 'volume.dds', 'fixed.state'],
  command : [prog_python, '@INPUT@', '@OUTDIR@'],
)

fuzz_traces = files(
  '../trace/version1/d3d10.trace',
  '../trace/version1/d3d11.trace',
  '../trace/version1/d3d9.trace',
)
fuzz_texture_dep = declare_dependency(
  sources : weft_texture_sources,
  include_directories : inc_weft_command,
  dependencies : [dep_png, idep_mesa_util],
)
fuzz_trace_dep = declare_dependency(sources : 'trace_play.c', dependencies : idep_trace)

# Dependencies, seeds, and changed copies of each seed. The full suite makes fifty times as many.
fuzz_targets = {
  'dds' : [fuzz_texture_dep, [fuzz_seeds[0], fuzz_seeds[1], fuzz_seeds[2]], 200],
  'fixed_state' : [[idep_shader, idep_vgpu], fuzz_seeds[3], 200],
  'shader_bytecode' : [[idep_shader, idep_vgpu], fuzz_bytecode['sm4'], 200],
  'shader_sm1' : [[idep_shader, idep_vgpu], fuzz_bytecode['sm1'], 200],
  'shader_text' : [idep_shader_text, fuzz_shaders, 200],
  'trace_binary' : [fuzz_trace_dep, fuzz_traces, 100],
  'trace_calls' : [fuzz_trace_dep, fuzz_traces, 5],
  'trace_text' : [fuzz_trace_dep, files('../trace/version1/text.trace'), 200],
}

foreach name, target : fuzz_targets
  program = executable(name, [name + '.c', 'main.c'], dependencies : [target[0], idep_common])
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
