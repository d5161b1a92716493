# SPDX-License-Identifier: MIT

runtime_sources += files('guids.c', 'object.c', 'private_data.c', 'report.c')
