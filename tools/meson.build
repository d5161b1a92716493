# SPDX-License-Identifier: MIT

subdir('conformance')
subdir('bench')
subdir('examples')
