# SPDX-License-Identifier: MIT

ddi_schema = custom_target(
  input : [ddi_headers, 'pseudo.h'],
  output : ['ddi_schema.h', 'ddi_schema.c', 'ddi_thunks.c', 'ddi_walk.h'],
  command : gen_command,
  depend_files : gen_modules,
  depfile : 'ddi_schema.d',
)

trace_deps = [idep_message, idep_format, idep_shader_text, idep_mesa_util, dep_dl, dep_json, dep_zstd]

trace_sources = [
  files(
    'bind.c',
    'call.c',
    'changes.c',
    'compare.c',
    'contents.c',
    'encode.c',
    'format.c',
    'perform.c',
    'print.c',
    'print_json.c',
    'reader.c',
    'reader_binary.c',
    'reader_text.c',
    'reader_text_literal.c',
    'recorder.c',
    'replay.c',
    'revise.c',
    'rules.c',
    'rules_d3d10.c',
    'rules_d3d9.c',
    'rules_d3d9_draw.c',
    'scanner.c',
    'session.c',
    'tail.c',
    'watch.c',
    'writer.c',
  ),
  ddi_sources,
  ddi_schema[0],
  ddi_schema[1],
]

libtrace = static_library('weft_trace', trace_sources, dependencies : trace_deps)

idep_trace = declare_dependency(
  link_with : libtrace,
  sources : ddi_schema[0],
  include_directories : include_directories('.'),
  dependencies : [trace_deps, idep_weft],
)

capture_sources = [files('capture.c', 'exported.c'), ddi_schema[2]]
