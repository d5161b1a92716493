# SPDX-License-Identifier: MIT

inspect_deps = [idep_image, idep_reference, idep_trace]

libinspect = static_library(
  'weft_inspect',
  files(
    'contents.c',
    'contents_save.c',
    'describe.c',
    'describe_d3d9.c',
    'describe_state.c',
    'inspector.c',
    'item.c',
    'model.c',
    'model_print.c',
    'place.c',
    'settings.c',
    'survey.c',
    'tree.c',
    'values.c',
    'views.c',
  ),
  dependencies : inspect_deps,
)

idep_inspect = declare_dependency(link_with : libinspect, dependencies : inspect_deps)
