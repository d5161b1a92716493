# SPDX-License-Identifier: MIT

runtime_sources += files(
  'adapter.c',
  'factory.c',
  'objects.c',
  'output.c',
  'swap_buffers.c',
  'swap_chain.c',
  'swap_fullscreen.c',
  'swap_present.c',
)
