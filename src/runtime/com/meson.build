# SPDX-License-Identifier: MIT

runtime_sources += files('assemble.c', 'guids.c', 'object.c', 'private_data.c', 'report.c')
