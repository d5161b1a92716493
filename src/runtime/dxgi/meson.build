# SPDX-License-Identifier: MIT

runtime_headers += custom_target(input : 'interfaces.txt', output : 'dxgi_methods.h',
                                 command : methods_command)
runtime_sources += files(
  'adapter.c',
  'factory.c',
  'factory_windows.c',
  'objects.c',
  'output.c',
  'ownership.c',
  'swap_buffers.c',
  'swap_chain.c',
  'swap_fullscreen.c',
  'swap_present.c',
)
