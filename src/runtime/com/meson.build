# SPDX-License-Identifier: MIT

runtime_headers += custom_target(input : 'interfaces.txt', output : 'com_interfaces.h',
                                 command : methods_command)
runtime_sources += files(
  'annotation.c',
  'names.c',
  'object.c',
  'private_data.c',
  'report.c',
)
runtime_linux_sources += files('assemble.c')
guids_source = files('guids.c')
