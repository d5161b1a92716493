# SPDX-License-Identifier: MIT

# The identifiers of Direct3D 10 and 11 come from the headers that the runtime needs.
if not with_runtime
  subdir_done()
endif

libcheck_command = static_library(
  'weft_check_command',
  layer_messages,
  files(
    'command_check.c',
    'identifiers.c',
    'logs.c',
    'program.c',
    'report.c',
    'report_write.c',
    'trace.c',
    'trace_d3d10.c',
    'trace_d3d10_slots.c',
    'trace_d3d9.c',
  ),
  dependencies : [idep_check, idep_inspect],
)

weft_command_deps += declare_dependency(link_with : libcheck_command,
                                        compile_args : '-DWEFT_WITH_RUNTIME')
