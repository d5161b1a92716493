# SPDX-License-Identifier: MIT

subdir('weft')
subdir('conformance')
subdir('bench')
subdir('examples')
