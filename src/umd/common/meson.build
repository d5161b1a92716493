# SPDX-License-Identifier: MIT

umd_sources += files(
  'blit.c',
  'context.c',
  'format.c',
  'query.c',
  'resource.c',
  'variant.c',
  'view.c',
)
