# SPDX-License-Identifier: MIT

weft_command_sources += files('command_compile.c', 'fxc.c')
