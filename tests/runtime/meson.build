# SPDX-License-Identifier: MIT

if not with_runtime
  subdir_done()
endif

subdir('d3d11')
subdir('dxgi')
subdir('d3d9')
subdir('wine')
