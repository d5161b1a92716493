# SPDX-License-Identifier: MIT

shader_text_sources += files(
  'sm1_assemble.c',
  'sm1_check.c',
  'sm1_print.c',
  'sm1_tables.c',
  'sm1_tokens.c',
)
