# SPDX-License-Identifier: MIT

kernel_deps = [idep_display, idep_format, idep_last_error]

kernel_report_source = files('report.c')
libkernel = static_library(
  'weft_kernel',
  files(
    'allocation.c',
    'bare_kernel.c',
    'kernel.c',
    'memory.c',
  ),
  kernel_report_source,
  dependencies : kernel_deps,
)

idep_kernel = declare_dependency(link_with : libkernel, dependencies : kernel_deps)
