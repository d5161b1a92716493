# SPDX-License-Identifier: MIT

shader_text_sources += files(
  'sm1_assemble.c',
  'sm1_check.c',
  'sm1_print.c',
  'sm1_tables.c',
  'sm1_tokens.c',
)

shader_sources += files(
  'sm1_arithmetic.c',
  'sm1_flow.c',
  'sm1_nir.c',
  'sm1_registers.c',
  'sm1_shader.c',
  'sm1_state.c',
  'sm1_strict.c',
  'sm1_texture.c',
  'sm1_translate.c',
  'sm1_validate_flow.c',
  'sm1_wrap.c',
)
