# SPDX-License-Identifier: MIT

weft_command_sources = files('main.c')
weft_command_deps = [idep_common]
