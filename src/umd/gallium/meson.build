# SPDX-License-Identifier: MIT

umd_sources += files(
  'allocation.c',
  'annotation.c',
  'blit.c',
  'context.c',
  'format.c',
  'heap.c',
  'info.c',
  'layer.c',
  'mips.c',
  'present.c',
  'probe.c',
  'query.c',
  'resource.c',
  'variant.c',
  'view.c',
)
