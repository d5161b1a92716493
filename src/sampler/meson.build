# SPDX-License-Identifier: MIT

libsampler = static_library(
  'weft_sampler',
  files(
    'sampler_apply.c',
    'sampler_d3d10.c',
    'sampler_d3d9.c',
    'sampler_filter.c',
    'sampler_options.c',
    'sampler_pipe.c',
    'sampler_print.c',
  ),
  dependencies : [idep_base, idep_mesa_util],
)

idep_sampler = declare_dependency(link_with : libsampler, dependencies : idep_base)
