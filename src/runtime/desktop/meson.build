# SPDX-License-Identifier: MIT

runtime_sources += files('dc.c', 'monitor.c', 'win32.c', 'window.c')
