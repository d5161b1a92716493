# SPDX-License-Identifier: MIT

# Each folder adds its files.
umd_sources = []
subdir('common')
subdir('d3d10')
subdir('d3d9')

idep_umd = declare_dependency()
