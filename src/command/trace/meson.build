# SPDX-License-Identifier: MIT

# A library of its own, so that only these files see the headers of src/trace.
libtrace_commands = static_library(
  'weft_trace_commands',
  files(
    'command_accept.c',
    'command_diff.c',
    'command_dump.c',
    'command_inspect.c',
    'command_replay.c',
    'command_trace.c',
    'command_trim.c',
    'comparison.c',
    'explain_trace.c',
    'folder.c',
    'moment.c',
    'player.c',
    'range.c',
    'suite.c',
    'suite_report.c',
  ),
  dependencies : idep_page,
)

weft_command_deps += declare_dependency(link_with : libtrace_commands, dependencies : idep_weft)
