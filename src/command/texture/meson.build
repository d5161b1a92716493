# SPDX-License-Identifier: MIT

# Reading textures needs no driver, so the fuzzer takes these alone.
weft_texture_sources = files(
  'dds.c',
  'dds_encoding.c',
  'dds_unpack.c',
  'picture.c',
  'plain.c',
  'texture.c',
)
weft_command_sources += weft_texture_sources
