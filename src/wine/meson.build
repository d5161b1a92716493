# SPDX-License-Identifier: MIT

subdir('forward')
