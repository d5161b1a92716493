# SPDX-License-Identifier: MIT

# Windows programs bring a d3dcompiler DLL, or find Wine's.
runtime_linux_sources += custom_target(input : 'interfaces.txt', output : 'compiler_interfaces.h',
                                       command : methods_command)
runtime_linux_sources += files('blob.c', 'compile.c', 'reflection.c', 'reflection_code.c',
                               'reflection_parts.c')
