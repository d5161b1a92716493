# SPDX-License-Identifier: MIT

example_triangle = executable('triangle', 'triangle.c', dependencies : idep_weft)
