# SPDX-License-Identifier: MIT

inspect_deps = [idep_image, idep_reference, idep_sampler, idep_trace]

libinspect = static_library(
  'weft_inspect',
  files(
    'contents.c',
    'contents_save.c',
    'describe.c',
    'describe_d3d9.c',
    'describe_names.c',
    'describe_state.c',
    'difference.c',
    'fragment.c',
    'fragment_describe.c',
    'fragment_judge.c',
    'history.c',
    'history_record.c',
    'inspector.c',
    'item.c',
    'labels.c',
    'model.c',
    'model_print.c',
    'palette.c',
    'place.c',
    'reach.c',
    'rerun.c',
    'rerun_clamp.c',
    'rerun_d3d10.c',
    'rerun_d3d9.c',
    'rerun_span.c',
    'roster.c',
    'settings.c',
    'survey.c',
    'texel.c',
    'tree.c',
    'trim.c',
    'trim_plan.c',
    'values.c',
    'vertices.c',
    'views.c',
  ),
  dependencies : inspect_deps,
)

idep_inspect = declare_dependency(link_with : libinspect, dependencies : inspect_deps)

subdir('page')
