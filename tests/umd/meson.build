# SPDX-License-Identifier: MIT

subdir('d3d10_11')
subdir('d3d9')
