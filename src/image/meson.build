# SPDX-License-Identifier: MIT

image_deps = [idep_base, idep_format, dep_png]

libimage = static_library(
  'weft_image',
  files(
    'image.c',
  ),
  dependencies : image_deps,
)

idep_image = declare_dependency(link_with : libimage, dependencies : image_deps)
