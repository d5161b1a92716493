# SPDX-License-Identifier: MIT

# Suites run in the order of this list.
bench_suites = files(
  'suite_sampling.c',
  'suite_untextured.c',
)

weft_bench = executable(
  'weft-bench',
  bench_suites,
  files('fill.c', 'gallium.c', 'main.c', 'race.c', 'report.c'),
  dependencies : [idep_common, idep_sampler, idep_vgpu, idep_mesa_llvmpipe],
  link_args : '-Wl,--build-id=sha1',
)
