# SPDX-License-Identifier: MIT

subdir('sm1')
