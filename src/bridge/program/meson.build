# SPDX-License-Identifier: MIT

# The program's end, which stands in for libweft and for src/kernel. It needs a system_*.c too.
bridge_schema = custom_target(
  input : ddi_headers,
  output : ['ddi_schema.h', 'ddi_schema.c', 'ddi_bridge.c', 'ddi_walk.h'],
  command : gen_command,
  depend_files : gen_modules,
  depfile : 'ddi_schema.d',
)
bridge_program_sources = [
  files(
    'call.c',
    'channel.c',
    'creation.c',
    'encode.c',
    'habits.c',
    'heap.c',
    'kernel.c',
    'mapping.c',
    'process.c',
    'proxy.c',
  ),
  ddi_sources,
]
bridge_win32_sources = files('system_win32.c')
