# SPDX-License-Identifier: MIT

runtime_sources += files(
  'create.c',
  'device.c',
  'resource.c',
)
