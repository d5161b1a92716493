# SPDX-License-Identifier: MIT

shader_text_sources = files(
  'buffer.c',
  'level9/assemble.c',
  'level9/instruction.c',
  'level9/interface.c',
  'level9/operand.c',
  'level9/translate.c',
  'lexer.c',
  'listing.c',
  'listing_array.c',
  'names.c',
  'names_text.c',
  'sm4/assemble.c',
  'sm4/container.c',
  'sm4/decode.c',
  'sm4/disassemble.c',
  'sm4/feedback.c',
  'sm4/parse_message.c',
  'sm4/parse_operand.c',
  'sm4/signature.c',
  'sm4/signature_text.c',
  'sm4/tokens.c',
  'text.c',
)
shader_sources = files(
  'backend.c',
  'probe.c',
  'shader.c',
  'sm4/arithmetic.c',
  'sm4/check.c',
  'sm4/check_flow.c',
  'sm4/declare.c',
  'sm4/flow.c',
  'sm4/inputs.c',
  'sm4/memory.c',
  'sm4/outputs.c',
  'sm4/registers.c',
  'sm4/strict.c',
  'sm4/texture.c',
  'sm4/translate.c',
  'utf16.c',
)

# Each adds to the two lists.
subdir('sm1')
subdir('fixed')

# The assemblers and disassemblers, free of Mesa.
libshader_text = static_library(
  'weft_shader_text',
  shader_text_sources,
  dependencies : idep_base,
)
idep_shader_text = declare_dependency(link_with : libshader_text, dependencies : idep_base)

libshader = static_library(
  'weft_shader',
  shader_sources,
  dependencies : [idep_shader_text, idep_mesa_nir],
)
idep_shader = declare_dependency(
  link_with : libshader,
  dependencies : [idep_shader_text, idep_mesa_nir],
)
