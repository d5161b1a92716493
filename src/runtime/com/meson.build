# SPDX-License-Identifier: MIT

runtime_sources += custom_target(input : 'interfaces.txt', output : 'com_interfaces.h',
                                 command : methods_command)
runtime_sources += files(
  'assemble.c',
  'guids.c',
  'names.c',
  'object.c',
  'private_data.c',
  'report.c',
)
